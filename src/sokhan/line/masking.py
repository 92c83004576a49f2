"""Taking private values out of a turn. The line's own segments name their slots, and other words are searched."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from datetime import datetime
from itertools import accumulate
from typing import Any

from sokhan.call.call import Call
from sokhan.language.acts import Act
from sokhan.language.wording.phrasing import Said
from sokhan.language.wording.segments import Segment, SystemAct, SystemUtterance, segments_of, text_of
from sokhan.line.privacy import MASK, Privacy
from sokhan.line.quoting import Values, is_telling, without_quotes, without_unasked

_SLOT_PARTS = ("check", "offer", "result", "known")  # of a reply
_PLACED = ("inform", "deny", "side")  # acts whose values are known to be for their own slots


def masked_speech(
    privacy: Privacy, text: str | None, acts: Sequence[Act], about: Sequence[str], now: datetime
) -> tuple[str | None, list[Act]]:
    """A caller's turn. `about` are the slots that the line had just asked for or said back."""
    hidden, is_about = _hidden_slots(privacy.slots, acts), {*about, *(act.slot for act in acts)}
    # A value can be said in too many ways to find it in the sentence.
    kept = text and (without_unasked(privacy, text, acts, now) if privacy.slots.isdisjoint(is_about) else MASK)

    def masked(act: Act) -> Act:
        is_own_words = act.slot in privacy.texts or act.kind not in _PLACED
        is_private = act.slot in hidden or (is_own_words and act.value is not None and MASK in (kept or ""))
        return replace(act, value=MASK) if is_private else act

    return kept, [*map(masked, acts)]


def masked_reply(
    privacy: Privacy, reply: Mapping[str, Any], values: Values, heard: Sequence[Act], brought: Set[str] = frozenset()
) -> dict[str, Any]:
    """A reply with nothing private left in it. `heard` are the acts that it answers.

    `brought` names the facts about a caller that have filled slots in this call.
    """
    tasks, reference = _tasks_in(privacy, reply), reply["reference"]
    hidden = _hidden_slots(privacy.slots, heard).union(brought, *map(privacy.columns, tasks))
    telling = bool(reference) and is_telling(privacy, reference, values)
    # Between tasks, a reply may still tell of the one before.
    confidential = bool(privacy.confidential & tasks if tasks else privacy.confidential)

    def shown(slot: str | None, value: Any) -> Any:
        is_text = slot in privacy.texts and isinstance(value, str)
        return MASK if slot in hidden else without_quotes(privacy, value, values) if is_text else value

    def searched(segment: Segment) -> Segment:
        if segment.kind == "free":
            text = MASK if confidential else without_quotes(privacy, segment.text, values, reference)
            return segment._replace(text=text)
        if segment.slot in privacy.texts - hidden:
            return segment._replace(text=shown(segment.slot, segment.text), value=shown(segment.slot, segment.value))
        return segment._replace(text=MASK) if segment.kind == "reference" and telling else segment

    def each_shown(part: Mapping[str, Any] | None) -> Mapping[str, Any] | None:
        return part and {slot: shown(slot, value) for slot, value in part.items()}

    said = segments_of(reply)
    segments = [*map(searched, _without_slots(said, hidden))]
    acts = tuple(_masked_act(act, shown, telling) | _masked_words(act, said, segments) for act in reply["acts"])
    parts = {part: each_shown(reply[part]) for part in _SLOT_PARTS if part in reply}
    if finished := reply.get("finished"):
        parts["finished"] = (
            finished | {"result": each_shown(finished["result"])} | ({"reference": MASK} if telling else {})
        )
    choices = [shown(reply["ask"][0], value) for value in reply["choices"]]
    utterance = SystemUtterance(tuple(each for each in segments if each.text), acts).as_json()
    return {**reply, **parts, **utterance, "choices": choices, "reference": MASK if telling else reference}


def masked_say(privacy: Privacy, call: Call, reply: Mapping[str, Any], heard: Sequence[Act], checked: Values) -> str:
    """A reply's sentence as it is made. `checked` are the values that the one before it said back."""
    stacks = (call.stack, *call.agenda.parked.values(), *(each.stack for each in call.agenda.over))
    values = [*(entry for stack in stacks for entry in stack.held.items()), *values_in(reply), *checked]
    brought = {name for stack in stacks if stack.task.name in privacy.followers for name in stack.brought}
    return str(masked_reply(privacy, reply, values, heard, brought)["say"])


def masked_result(privacy: Privacy, task: str, result: Mapping[str, Any], reference: str) -> dict[str, Any]:
    """A submission's `result` and `reference`, for a report."""
    if not privacy.slots:
        return {"result": result, "reference": reference}
    reply = {"task": task, "result": result, "reference": reference, "segments": [], "acts": [], "choices": []}
    masked = masked_reply(privacy, reply, result.items(), (), result.keys() if task in privacy.followers else set())
    return {"result": masked["result"], "reference": masked["reference"]}


def values_in(reply: Mapping[str, Any]) -> list[tuple[str, Said]]:
    values = [entry for part in _SLOT_PARTS for entry in (reply.get(part) or {}).items()]
    values += ((reply.get("finished") or {}).get("result") or {}).items()
    return values + [(reply["ask"][0], value) for value in reply["choices"]]


def _tasks_in(privacy: Privacy, reply: Mapping[str, Any]) -> set[str]:
    if not privacy.script.task.subtasks:
        return {privacy.script.task.name}
    return set(filter(None, (reply.get("task"), (reply.get("finished") or {}).get("task"))))


def _hidden_slots(private: frozenset[str], heard: Sequence[Act]) -> frozenset[str | None]:
    """A value that may be for a private slot is as private under the other slots that it may be for."""
    secrets = [act for act in heard if act.slot in private]
    unplaced = {act.slot for act in heard if act.kind == "unplaced"}
    rivals = (act.slot for act in heard if any(act.value == one.value and act.task != one.task for one in secrets))
    return frozenset({*private, *filter(None, rivals), *(unplaced if unplaced & private else ())})


def _without_slots(segments: Sequence[Segment], hidden: Set[str | None]) -> Iterator[Segment]:
    """One mask for all the words of a value. The word after it goes back to its plural, which would tell of a 1."""
    before = None
    for segment in segments:
        if segment.slot not in hidden:
            yield segment._replace(text=segment.plural, plural=None) if segment.plural and before in hidden else segment
        else:
            yield Segment(MASK, "text", segment.slot, MASK) if segment.slot != before else Segment("")
        before = segment.slot


def _masked_act(act: SystemAct, shown: Callable[[str | None, Any], Any], telling_reference: bool) -> SystemAct:
    if act["act"] == "reference" and telling_reference:
        return act | {"value": MASK}
    return act | {"value": shown(act.get("slot"), act["value"])} if "value" in act else act


def _masked_words(act: SystemAct, said: Sequence[Segment], masked: Sequence[Segment]) -> SystemAct:
    """An act's `text` is some of the reply's segments, and loses what they have lost."""
    if "text" not in act:
        return {}
    starts, whole = [0, *accumulate(len(segment.text) for segment in said)], text_of(said)
    for first, start in enumerate(starts):
        if whole.startswith(act["text"], start) and (end := start + len(act["text"])) in starts:
            return {"text": text_of(masked[first : starts.index(end)])}
    return {"text": MASK}
