"""Writing a call down as a test conversation while it is made, expecting of each reply just what the line did."""

import logging
from typing import Any

from sokhan.call.call import Call
from sokhan.errors import InputError
from sokhan.files.functions import NoAnswer
from sokhan.language.acts import Hypothesis
from sokhan.language.understanding import refuse_bad
from sokhan.line.courier import Courier
from sokhan.line.replies import Reply, reply_to
from sokhan.line.testing.conversations import NO_ANSWER, Turn
from sokhan.line.testing.playing import canned_name, taken

log = logging.getLogger("sokhan")


class Scribe:
    """Lookups are really made, and every submission is taken as accepted without being sent."""

    def __init__(self, call: Call, courier: Courier, number: str | None = None) -> None:
        local = call.line.script.understander.local(call.started).replace(tzinfo=None)
        given = {"started": local.isoformat(timespec="minutes"), "seed": call.seed, "number": number}
        self._courier, self._turns = courier, list[dict[str, Any]]()
        self._setting: dict[str, Any] = {key: part for key, part in given.items() if part}
        self._settle(call, self._setting)

    @property
    def conversation(self) -> dict[str, Any]:
        return self._setting | {"turns": self._turns}

    def hear(self, text: str, confidence: float) -> Reply:
        if confidence == 1:
            return self._note(self.call.hear(text), {"caller": text})
        refuse_bad(Hypothesis(text, confidence), 1)
        turn = {"heard": [{"text": text, "confidence": confidence}]}
        return self._note(taken(self.call, Turn.model_validate(turn)), turn)

    def press(self, keys: str) -> Reply:
        return self._note(taken(self.call, Turn(keys=keys)), {"keys": keys})

    def hang_up(self) -> Reply:
        return self._note(self.call.hang_up(), {"hangs_up": True})

    def _note(self, call: Call, turn: dict[str, Any]) -> Reply:
        self._settle(call, turn)
        reply = reply_to("", 0, self.call)
        ended = reply.get("finished") or reply
        turn |= {"says": reply["say"], **{key: reply[key] for key in ("task", "ask", "check") if reply.get(key)}}
        turn |= {"outcome": ended["outcome"]} if ended["outcome"] else {}
        self._turns.append(turn | ({"done": True} if reply["done"] else {}))
        return reply

    def _settle(self, call: Call, noted: dict[str, Any]) -> None:
        while call.query or call.submitting:
            if query := call.query:
                call, answer = self._asked(call)
                when = {"when": dict(query.body["values"])}
                canned = (
                    NO_ANSWER if answer is None else when | (answer if isinstance(answer, dict) else {"rows": answer})
                )
                noted.setdefault("lookups", {}).setdefault(canned_name(query), []).append(canned)
            else:
                noted["result"], call = call.record, call.accepted()
        self.call = call

    def _asked(self, call: Call) -> tuple[Call, Any]:
        assert call.query
        try:
            answer = self._courier.ask(call.query.backend, {"call": "chat", **call.query.body})
            return call.answered(answer), answer
        except (NoAnswer, InputError) as problem:
            log.warning("The lookup '%s' failed: %s", canned_name(call.query), problem)
            return call.answered(None), None
