"""The policy-reuse paper's whole story on a real `sokhan serve`, with Whisper. The caller's voice is synthetic."""

import asyncio
from importlib.util import find_spec

import httpx
from line.counselling import OLD, correct_four_calls, knows_the_new_actions, write_health
from line.ringing import ok, until
from serving import Server

from benchmarks.harness.servers import free_port
from benchmarks.harness.telephone_clients import ring_asterisk
from sokhan.line.audio.dictating import Dictating
from sokhan.speech.sound import Sound, through_telephone
from sokhan.speech.tts.caller import Utterance
from sokhan.speech.tts.clips import RATE, levelled
from sokhan.speech.tts.synthesis import synthesise
from sokhan.task.conversation import ConversationTask


class Patient:
    def answer(self, reply):
        return Utterance("Why would that be good for me?" if reply["turn"] == 1 else "Yes, I will try that.")

    def speak(self, text):
        return through_telephone(Sound(levelled(synthesise(text, "en_US-john-medium")), RATE))


def test_a_spoken_call_completes_and_then_split_actions_are_taught_by_four_corrected_calls(tmp_path):
    brief = {name: action | {"say": [f"{name}, then."]} for name, action in OLD["actions"].items()}
    file, port, patient = write_health(tmp_path, actions=brief), free_port(), Patient()
    patient.speak("1")  # loads its voice, which the line would not wait for

    async def ring(server):
        async with httpx.AsyncClient(base_url=server.url, headers=server.client.headers, trust_env=False) as client:
            return await ring_asterisk(patient, client, port)

    with Server(file, tmp_path / "data", "--audiosocket", port) as server:
        client, reply = server.client, asyncio.run(ring(server)).reply
        assert (reply["outcome"], reply["result"]) == ("completed", {"action": "End"})
        asked = ok(client.get(f"/v1/operator/calls/{reply['call']}"))["turns"][1]
        assert (asked["acts"][0]["value"], asked["action"]) == ("Question", "Framing")

        write_health(tmp_path, split=True)
        until(lambda: "reply" in ok(client.get("/v1/line"))["actions"])
        assert not knows_the_new_actions(client)
        correct_four_calls(client)
        assert knows_the_new_actions(client)
        assert server.stop() == 0 and "Traceback" not in server.output


def test_a_turn_brings_its_acoustic_features_where_opensmile_is_installed():
    said = Dictating(ConversationTask.model_validate(OLD), None).hear(Patient().speak("Yes, I will try that."))
    assert "try" in said.heard[0].text
    assert len(said.features.get("acoustic", ())) == (384 if find_spec("opensmile") else 0)
