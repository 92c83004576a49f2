"""Playing a test conversation against a line, and saying how the line's part differs from it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from sokhan.call.call import Call
from sokhan.call.manager import DialogueManager
from sokhan.call.queries import Query
from sokhan.errors import InputError
from sokhan.files.functions import NoAnswer
from sokhan.line.backend import read_answer
from sokhan.line.caller_id import known_from, telephone_number
from sokhan.line.hearing import understand
from sokhan.line.replies import Reply, reply_to
from sokhan.line.testing.conversations import NO_ANSWER, Canned, Expected, Turn, Written, typed

TABLE = "table"
"""What a search's rows are canned under."""
_ACCEPTED = {"status": "accepted"}


@dataclass(frozen=True)
class Played:
    """One test conversation. It has passed if there are no `differences`, which are of the turn on `line`.

    `transcript` is the call up to there, with the caller's turns after "> ".
    """

    name: str
    file: Path
    line: int
    transcript: list[str]
    differences: list[str] = field(default_factory=list)


def play(written: Written, operator: DialogueManager, started: datetime) -> Played:
    """It stops at the first turn that differs, as what follows would only be an echo of that."""
    conversation, transcript = written.conversation, list[str]()
    canned, call, line = Canned().overlaid(conversation), None, written.lines[0]
    try:
        for line, expected in zip(written.lines, (conversation.greeting, *conversation.turns), strict=True):
            if call and isinstance(expected, Turn):
                transcript.append(f"> {_shown(expected)}")
                canned, call = canned.overlaid(expected), taken(call, expected)
            else:
                known = known_from(conversation.number, operator.script, started)
                call = Call.start(
                    operator, started, conversation.seed, known, number=telephone_number(conversation.number)
                )
            call, submitted = _settled(call, canned)
            transcript.append(call.say)
            if differences := list(_differences(expected, reply_to("", 0, call), submitted)):
                return Played(written.name, written.file, line, transcript, differences)
    except InputError as error:
        return Played(written.name, written.file, line, transcript, [str(error)])
    return Played(written.name, written.file, written.lines[0], transcript)


def canned_name(query: Query) -> str:
    return str(query.body.get("request") or query.body["slot"] or TABLE)


def _shown(turn: Turn) -> str:
    if turn.heard is not None:
        return " | ".join(guess.text or _written(guess.model_dump()["acts"]) for guess in turn.heard)
    return "(hangs up)" if turn.hangs_up else f"(keys) {turn.keys}" if turn.keys is not None else str(turn.caller)


def taken(call: Call, turn: Turn) -> Call:
    if call.done:
        raise InputError("the call was over before this turn")
    return call.take((heard := understand(call, turn.said)).acts, heard.typed) if turn.said else call.hang_up()


def _settled(call: Call, canned: Canned) -> tuple[Call, dict[str, Any] | None]:
    """The call once the backend has given all its answers, and what was submitted to it, if anything."""
    submitted = None
    while call.query or call.submitting:
        if query := call.query:
            name = canned_name(query)
            call = call.answered(_answer(canned.lookups.get(name, []), query.body["values"], f"the lookup '{name}'"))
        else:
            submitted = call.record
            call = _judged(call, _answer(canned.backend or [_ACCEPTED], submitted, "the backend"))
    return call, submitted


def _answer(answers: list[Any], values: Mapping[str, Any], asked: str) -> dict[str, Any] | None:
    for answer in answers:
        if answer == NO_ANSWER:
            return None
        if _holds(answer.get("when", {}), values):
            return {key: part for key, part in answer.items() if key != "when"}
    raise InputError(f"{asked} was sent {_written(values)}, and the test has no answer to that")


def _judged(call: Call, body: dict[str, Any] | None) -> Call:
    if body is None:
        return call.unanswered()
    try:
        answer = read_answer(body)
    except NoAnswer as error:
        raise InputError(f"the backend's answer cannot be used: {error}") from None
    if answer.status == "accepted":
        return call.accepted(answer.reference, answer.say)
    return call.refused([slot for slot in answer.slots if slot in call.checked], answer.say)


def _differences(expected: Expected, reply: Reply, submitted: dict[str, Any] | None) -> Iterator[str]:
    ended = reply.get("finished") or reply
    found = reply | {"task": reply.get("task"), "outcome": ended["outcome"], "result": submitted or ended["result"]}
    for key in ("task", "ask", "check", "offer", "outcome", "result", "done"):
        wanted = getattr(expected, key)
        agrees = _holds(wanted, found[key] or {}) if key == "offer" else _same(wanted, found[key])
        if key in expected.model_fields_set and not agrees:
            yield f"{key}:\n  expected {_written(wanted)}\n  found    {_written(found[key])}"
    if submitted is not None and "result" not in expected.model_fields_set:
        yield f"the line submitted {_written(submitted)}, and this turn has no 'result'"
    said = _spaced(reply["say"])
    yield from (f"the line did not say “{words}”" for words in expected.says if _spaced(words) not in said)
    yield from (f"the line said “{words}”" for words in expected.never_says if _spaced(words) in said)


def _holds(wanted: Mapping[str, Any], values: Mapping[str, Any]) -> bool:
    return all(_same(value, values.get(name)) for name, value in wanted.items())


def _same(one: Any, other: Any) -> bool:
    """As JSON, in which true is not 1."""
    return json.dumps(typed(one), sort_keys=True) == json.dumps(typed(other), sort_keys=True)


def _written(value: Any) -> str:
    """As it would be written in the file."""
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{name}: {_written(part)}' for name, part in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    return value if isinstance(value, str) else json.dumps(value)


def _spaced(text: str) -> str:
    return " ".join(text.casefold().split())
