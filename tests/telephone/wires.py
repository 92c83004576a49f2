"""Twilio's side of a call, as its documentation gives it."""

import asyncio
import hashlib
import hmac
import json
from base64 import b64decode, b64encode
from collections import deque
from contextlib import suppress
from xml.etree.ElementTree import fromstring

from websockets import ConnectionClosed, connect

from benchmarks.harness.telephone_clients import TelephoneClient
from sokhan.speech.sound import from_mulaw, to_mulaw

PUBLIC, AUTH_TOKEN = "https://line.example", "a-made-up-auth-token"
PROXY = {"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "https"}


def signed(url, form=None, token=AUTH_TOKEN):
    text = url + "".join(name + form[name] for name in sorted(form or {}))
    return PROXY | {
        "X-Twilio-Signature": b64encode(hmac.new(token.encode(), text.encode(), hashlib.sha1).digest()).decode()
    }


class TwilioClient(TelephoneClient):
    """`client` stands for the TLS proxy: what Twilio would send to PUBLIC goes to its address on loopback."""

    def __init__(self, client, sid="CA1", number="+15005550006"):
        super().__init__()
        self.client, self.form = client, {"CallSid": sid, "From": number, "To": "+15005550001", "CallerCity": ""}
        self.buffer, self.sent, self.clears = deque(), 0, 0

    async def post(self, url):
        response = await self.client.post(url.removeprefix(PUBLIC), data=self.form, headers=signed(url, self.form))
        return fromstring(response.raise_for_status().content)

    async def dial(self):
        self.twiml = await self.post(f"{PUBLIC}/v1/twilio")
        self.stream = self.twiml.find("Connect/Stream").get("url")
        self.call = self.stream.rpartition("/")[2]
        return self

    async def routed(self):
        """The verb that follows the stream, and its text."""
        (self.verb,) = await self.post(self.twiml.find("Redirect").text)
        return self.verb.tag, self.verb.findtext("Number")

    async def dialled(self, status):
        """The verb that follows a <Dial> that ended so."""
        self.form["DialCallStatus"] = status
        (self.verb,) = await self.post(self.verb.get("action"))
        return self.verb.tag

    async def follow(self):
        """Listen to the stream that the latest verb connects, to its end."""
        again = TwilioClient(self.client, self.form["CallSid"])
        again.twiml, again.stream = self.verb, self.verb.find("Stream").get("url")
        async with again.connected():
            await until(again.closed.is_set)
        assert again.audible

    def connect(self, headers):
        path = self.stream.removeprefix(PUBLIC.replace("https", "wss"))
        return connect(f"ws://127.0.0.1:{self.client.base_url.port}{path}", additional_headers=headers, proxy=None)

    async def open(self):
        self.socket = await self.connect(signed(self.stream))
        await self.socket.send(json.dumps({"event": "connected", "protocol": "Call", "version": "1.0.0"}))
        await self.tell(
            "start",
            streamSid="MZ1",
            callSid=self.form["CallSid"],
            tracks=["inbound"],
            mediaFormat={"encoding": "audio/x-mulaw", "sampleRate": 8000, "channels": 1},
            customParameters={each.get("name"): each.get("value") for each in self.twiml.iter("Parameter")},
        )

    async def tell(self, event, **body):
        self.sent += 1
        with suppress(ConnectionClosed):
            message = {"event": event, "sequenceNumber": str(self.sent), "streamSid": "MZ1", event: body}
            await self.socket.send(json.dumps(message))

    async def send(self, samples):
        payload = b64encode(to_mulaw(samples)).decode()
        await self.tell("media", track="inbound", chunk=str(self.sent), timestamp=str(20 * self.sent), payload=payload)
        while self.buffer and isinstance(self.buffer[0], str):
            await self.tell("mark", name=self.buffer.popleft())
        if self.buffer:
            self.played(from_mulaw(self.buffer.popleft()))

    async def receive(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = json.loads(text)
                assert isinstance(text, str) and message["streamSid"] == "MZ1"
                if message["event"] == "media":
                    audio = b64decode(message["media"]["payload"])
                    self.buffer.extend(audio[start : start + 160] for start in range(0, len(audio), 160))
                elif message["event"] == "mark":
                    self.buffer.append(message["mark"]["name"])
                else:
                    assert message["event"] == "clear"
                    dropped, self.buffer, self.clears = self.buffer, deque(), self.clears + 1
                    for name in [each for each in dropped if isinstance(each, str)]:
                        await self.tell("mark", name=name)

    async def close(self):
        await self.tell("stop", callSid=self.form["CallSid"])
        await self.socket.close()


async def until(condition):
    async with asyncio.timeout(60):
        while not (met := condition()):
            await asyncio.sleep(0.01)
    return met
