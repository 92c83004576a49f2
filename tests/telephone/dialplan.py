"""A stand-in for Asterisk that runs deploy/asterisk.conf. It knows only what that file uses, and hurries its waits."""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote
from uuid import UUID

import httpx
from telephone.wires import until

from benchmarks.harness.telephone_clients import AsteriskClient

DIALPLAN = Path(__file__).parents[2] / "deploy" / "asterisk.conf"
_INNERMOST = re.compile(r"\$\{([^{}]*)\}|\$\[([^\[\]{}]*)\]")
_HASTE = 20


class HungUp(Exception):
    pass


class Pbx:
    """One call. `person` is "free", "busy", or None if there is nobody. While `frozen`, requests time out."""

    def __init__(self, exchange, token, number="+15005550006", person="free"):
        text = DIALPLAN.read_text().replace(":8000", f":{exchange.client.base_url.port}")
        text = text.replace(":9092", f":{exchange.port}").replace("PJSIP/operator", "PJSIP/operator" * bool(person))
        self.plan, self.environment = _parsed(text), {"SOKHAN_CALLER_TOKEN": token}
        self.number, self.person, self.frozen, self.held, self.gone = number, person, False, False, False
        self.log, self.reached, self.legs, self.live, self.watchers = [], [], [], {}, []

    async def __aenter__(self):
        self.http = httpx.AsyncClient(trust_env=False, timeout=60)
        self.running = asyncio.create_task(self._call())
        return self

    async def __aexit__(self, error, *_):
        self.gone = self.gone or bool(error)
        await asyncio.wait_for(asyncio.gather(self.running, *self.watchers), 60)
        await self.http.aclose()

    async def answered(self):
        return (await until(lambda: self.legs))[0]

    def close_socket(self):
        """With the caller still there, as some versions do on comfort noise."""
        self.live.clear()

    async def _call(self):
        variables = defaultdict(str)
        for extension in ("s", "h"):
            await self._channel("sokhan", extension, variables)

    async def _channel(self, context, extension, variables):
        with suppress(HungUp):
            await self._run(context, extension, variables)

    async def _run(self, context, extension, variables):
        steps, at = self.plan[context, extension], 0
        while at < len(steps) and steps[at][1] != "Return":
            _, application, data = steps[at]
            while found := _INNERMOST.search(data):
                value = _truth(found[2]) if found[1] is None else await self._value(found[1], variables)
                data = f"{data[: found.start()]}{value}{data[found.end() :]}"
            self.log.append(f"{application}({data})")  # as at verbose 3
            label = await self._execute(application, data, variables)
            at = [step[0] for step in steps].index(label) if label else at + 1

    async def _execute(self, application, data, variables):
        """Gives the label to go to, if any."""
        match application, data.split(","):
            case "Set", _:
                await self._value(f"SET({data})", variables)
            case "GotoIf", _:
                condition, yes, no = re.fullmatch(r"(\d+)\?(\w*):?(\w*)", data).groups()
                return yes if int(condition) else no
            case "Gosub", [context, extension, "1"]:
                await self._run(context, extension, variables)
            case "Dial", ["PJSIP/operator", _] if self.person == "free":
                self.reached.append("person")
                raise HungUp
            case "Dial", [target, _, options] if target.startswith("AudioSocket/"):
                await self._bridge(target, options)
            case "Originate", _:
                extension, context, given = re.fullmatch(r"Local/(\w+)@([\w-]+)/n,.*,av\((.*)\)", data).groups()
                inherited = defaultdict(str, (each.split("=") for each in given.split("^")))
                self.watchers.append(asyncio.create_task(self._channel(context, extension, inherited)))
            case "ChannelRedirect", [leg, *_]:
                self.live.pop(leg, None)
            case "Wait", [seconds]:
                await asyncio.sleep(int(seconds) / _HASTE)
            case "Playback", [sounds]:
                self.reached.append(sounds)
            case "Hangup", _:
                raise HungUp
            case _:
                assert application in ("Answer", "NoOp") or data.startswith("PJSIP/"), (application, data)
        return None

    async def _bridge(self, target, options):
        port, uuid = re.fullmatch(r"AudioSocket/127\.0\.0\.1:(\d+)/([\w-]+)/c\(slin\)", target).groups()
        async with AsteriskClient(int(port), UUID(uuid)).connected() as handset:
            self.live[leg := f"leg{len(self.legs)}"] = handset
            self.legs.append(handset)
            if before := re.search(r"b\(([\w-]+)\^(\w+)\^1\((.*)\)\)", options):
                await self._run(before[1], before[2], defaultdict(str, ARG1=before[3], UNIQUEID=leg))
            await until(lambda: self.gone or handset.closed.is_set() or leg not in self.live)
            self.live.pop(leg, None)
        if self.gone or not options.startswith("g"):
            raise HungUp

    async def _value(self, text, variables):
        name, _, inner = text.removesuffix(")").partition("(")
        first, comma, rest = inner.partition(",")
        match name:
            case "CURL":
                return await self._curl(first, rest if comma else None, variables["CURLOPT(httpheader)"])
            case "SET":
                name, _, variables[name] = inner.lstrip("_").partition("=")  # underscores have it inherited
                return variables[name]
            case "FILTER":
                return re.sub(f"[^{first}]", "", rest)
        functions = {
            "CALLERID": self.number,
            "CHANNEL_EXISTS": int(inner in self.live),
            "ENV": self.environment.get(inner),
            "EXISTS": int(bool(inner)),
            "IMPORT": int(self.held),
            "ISNULL": int(not inner),
            "LEN": len(inner),
            "URIENCODE": quote(inner, safe=""),
        }
        return functions[name] if "(" in text else variables[name]

    async def _curl(self, url, form, header):
        """What the server says, whatever its status, with the braces that would upset this stand-in taken out."""
        if self.frozen:
            return ""
        headers = [header.strip().split(": ")]
        response = await self.http.request("GET" if form is None else "POST", url, content=form, headers=headers)
        return re.sub(r"[{}\[\]]", " ", response.text)


def _parsed(text):
    plan = defaultdict(list)
    for line in filter(None, (line.partition(";")[0].strip() for line in text.splitlines())):
        if line.startswith("["):
            context = line.strip("[]")
            continue
        first, *step = re.fullmatch(r"(?:exten => (\w+),1|same => n(?:\((\w+)\))?),(\w+)\((.*)\)", line).groups()
        if first:
            steps = plan[context, first]
        steps.append(step)
    return dict(plan)


def _truth(expression):
    """Comparisons of words and numbers, joined by & and |."""
    for theirs, ours in {" = ": " == ", " & ": " and ", " | ": " or "}.items():
        expression = expression.replace(theirs, ours)
    return int(eval(expression, {"__builtins__": {}}))
