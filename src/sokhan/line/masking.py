"""Taking private values out of what was said.

The line's own segments name their slots. A caller's or a backend's words have to be searched, and are compared as the
grammar reads them, so that spelling hides none.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any

from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Budget
from sokhan.language.wording.segments import Segment, SystemAct, SystemUtterance, segments_of, text_of
from sokhan.line.lineages import tasks_of
from sokhan.task.form import FormTask
from sokhan.task.search import Cell

MASK = "•••"
Values = Collection[tuple[str, Cell]]
"""Slots, each with a value that it has had in a call."""

_LONG_NUMBER = 4  # digits, from which any number may be part of a private one
_NO_ACCIDENT = 6  # digits, from which a reference that holds a private value does not do so by chance
_SLOT_PARTS = ("check", "offer", "result", "known")  # of a reply
_WORD = re.compile(r"\w(?:\S*\w)?")
_MASKS = re.compile(f"{MASK}(?:\\W*?{MASK})+")


def private_slots(task: FormTask) -> set[str]:
    """A name that is private in one of a line's tasks is so in all, as values pass between them by name."""
    return {name for each in tasks_of(task).values() for name, slot in each.slots.items() if slot.private}


def masked_speech(
    script: CompiledTask, private: Set[str], text: str | None, acts: Sequence[Act], about: Sequence[str], now: datetime
) -> tuple[str | None, list[Act]]:
    """A caller's turn. `about` are the slots that the line had just asked for or said back."""
    for task, own in _with_private_slots(script, private):
        text, acts = _masked_speech(task, own, text, acts, about, now)
    return text, list(acts)


def masked_reply(
    script: CompiledTask, private: Set[str], reply: Mapping[str, Any], values: Values, heard: Sequence[Act]
) -> dict[str, Any]:
    """A reply with nothing private left in it. `heard` are the acts that it answers."""
    for task, own in _with_private_slots(script, private):
        reply = _masked_reply(task, own, reply, [entry for entry in values if _is_for(task, entry)], heard)
    return dict(reply)


def _with_private_slots(script: CompiledTask, private: Set[str]) -> Iterator[tuple[CompiledTask, Set[str]]]:
    """A caller may say any task's value at any time, so each task that has a secret looks for it."""
    for name, task in tasks_of(script.task).items():
        if own := private & task.slots.keys():
            yield script.subtask(name) if script.task.subtasks else script, own


def _is_for(script: CompiledTask, entry: tuple[str, Cell]) -> bool:
    return not script.task.part_of or entry[0] in getattr(script.task, "parts", script.task.slots)


def _masked_speech(
    script: CompiledTask, private: Set[str], text: str | None, acts: Sequence[Act], about: Iterable[str], now: datetime
) -> tuple[str | None, list[Act]]:
    hidden = _hidden_slots(private, acts)
    if text and private.isdisjoint([*about, *(act.slot for act in acts)]):
        text = _or_all(lambda: _unasked(script, private, text or "", acts, now))
    elif text:  # a value can be said in too many ways to find it in the sentence
        text = MASK
    return text, [replace(act, value=MASK) if act.slot in hidden else act for act in acts]


def _masked_reply(
    script: CompiledTask, private: Set[str], reply: Mapping[str, Any], values: Values, heard: Sequence[Act]
) -> dict[str, Any]:
    hidden, reference = _hidden_slots(private, heard), reply["reference"]
    telling = bool(reference) and _is_telling(script, private, reference, values)

    def searched(segment: Segment) -> Segment:
        if segment.kind == "free":
            return segment._replace(text=masked_quotes(script, private, segment.text, values, reference))
        return segment._replace(text=MASK) if segment.kind == "reference" and telling else segment

    segments = tuple(map(searched, _without_slots(segments_of(reply), hidden)))
    message = text_of(segment for segment in segments if segment.kind == "free" and not segment.fact)
    acts = tuple(
        act | {"text": masked_quotes(script, private, act["text"], values, reference)}
        if act["act"] == "answer" and "text" in act
        else _masked_act(act, hidden, message, telling)
        for act in reply["acts"]
    )
    parts = {
        part: {slot: MASK if slot in private else value for slot, value in reply[part].items()}
        for part in _SLOT_PARTS
        if reply.get(part)
    }
    if finished := reply.get("finished"):
        result = finished["result"] and {
            slot: MASK if slot in private else value for slot, value in finished["result"].items()
        }
        parts["finished"] = finished | {"result": result} | ({"reference": MASK} if telling else {})
    choices = [MASK if reply["ask"][0] in private else value for value in reply["choices"]]
    said = SystemUtterance(segments, acts).as_json()
    return {**reply, **parts, **said, "choices": choices, "reference": MASK if telling else reference}


def masked_quotes(script: CompiledTask, private: Set[str], text: str, values: Values, reference: str | None) -> str:
    """Free text, such as a backend's, less all that may quote a private value."""

    def mask() -> str:
        parsed = _Parsed(script, text)
        secrets = [(script.task.slots[slot].kind, str(value)) for slot, value in values if slot in private]
        kinds = {script.task.slots[slot].kind for slot in private}
        # A short numeral may be anything, so it is judged by the values themselves.
        counting = {slot for slot in private if script.task.slots[slot].kind in ("number", "digits")}
        hidden = parsed.values_of(private - counting) | {w for w in parsed.values_of(counting) if not w.isdecimal()}
        for number in parsed.numbers():
            is_long = len("".join(number)) >= _LONG_NUMBER and not kinds <= {"number", "list"}
            if is_long or any(_quotes(number, *secret) for secret in secrets):
                hidden.update(number)
        hidden -= _spellings(script, [entry for entry in values if entry[0] not in private])
        if reference:
            words = set(parsed.split(reference))
            hidden = hidden | words if _is_telling(script, private, reference, values) else hidden - words
        return parsed.without(hidden | _spellings(script, [entry for entry in values if entry[0] in private]))

    return text and _or_all(mask)


def values_in(reply: Mapping[str, Any]) -> list[tuple[str, Cell]]:
    values = [entry for part in _SLOT_PARTS for entry in (reply.get(part) or {}).items()]
    values += ((reply.get("finished") or {}).get("result") or {}).items()
    return values + [(reply["ask"][0], value) for value in reply["choices"]]


def _hidden_slots(private: Set[str], heard: Sequence[Act]) -> Set[str | None]:
    """A value that may be for a private slot is as private under the other slots that it may be for."""
    unplaced = {act.slot for act in heard if act.kind == "unplaced"}
    return private | unplaced if unplaced & private else private


def _without_slots(segments: Sequence[Segment], hidden: Set[str | None]) -> Iterator[Segment]:
    """One mask for all the words of a value. The word after it goes back to its plural, which would tell of a 1."""
    before = None
    for segment in segments:
        if segment.slot not in hidden:
            yield segment._replace(text=segment.plural, plural=None) if segment.plural and before in hidden else segment
        elif segment.slot != before:
            yield Segment(MASK, "text", segment.slot, MASK)
        before = segment.slot


def _masked_act(act: SystemAct, hidden: Set[str | None], message: str, telling_reference: bool) -> SystemAct:
    if act["act"] == "message":
        return act | {"text": message}
    is_private = telling_reference if act["act"] == "reference" else act.get("slot") in hidden
    return act | {"value": MASK} if is_private and "value" in act else act


def _is_telling(script: CompiledTask, private: Set[str], reference: str, values: Values) -> bool:
    """Whether a reference holds a private value: a long one however it is grouped, or a short one as a whole word."""

    def words(text: object) -> list[str]:
        return [word for word in script.understander.grammar.language.normaliser.words(str(text)) if word.isalnum()]

    parts, secrets = words(reference), [(slot, value) for slot, value in values if slot in private]
    run_together = ("".join(words(value)) for _, value in secrets)
    is_inside = any(len(secret) >= _NO_ACCIDENT and secret in "".join(parts) for secret in run_together)
    return is_inside or not _spellings(script, secrets).isdisjoint(parts)


def _spellings(script: CompiledTask, values: Iterable[tuple[str, Cell]]) -> set[str]:
    """The words of these values, as the line says them and as a backend is sent them."""
    said, split = script.prompter.value, script.understander.grammar.language.normaliser.words
    return {word for slot, value in values for word in split(f"{said(slot, value)}, {value}")}


def _unasked(script: CompiledTask, private: Set[str], text: str, acts: Sequence[Act], now: datetime) -> str:
    """A sentence in which no private value was understood. One may be there all the same."""
    for slot in private:
        if_asked = script.understander.understand([Hypothesis(text)], Prompt("ask", (slot,)), now)
        if any(act.slot in private for act in if_asked):
            return MASK
    parsed, slots = _Parsed(script, text), script.task.slots
    listed = {name for name, slot in slots.items() if slot.kind == "list"}
    given = {act.slot for act in acts if act.kind == "inform" and act.slot}
    hidden = parsed.values_of(private & listed) - parsed.values_of(given & listed)
    if not given - listed:
        hidden |= parsed.values_of(private - listed)
    if private & listed:  # any word that the task does not know may be a value that its list lacks
        known = _vocabulary(script.understander.grammar)
        hidden |= {word for word in parsed.words if word.isalpha() and word not in known} - parsed.values_of(listed)
    for number in parsed.numbers():
        if len("".join(number)) >= _LONG_NUMBER:
            hidden.update(number)
    return parsed.without(hidden)


def _quotes(number: Sequence[str], kind: str, value: str) -> bool:
    """Whether some groups of digits are a private number however it is grouped, or a piece of private digits."""
    digits = "".join(number)
    if kind == "digits":
        return len(digits) > 1 and digits in value
    edges = {0, *accumulate(map(len, number))}
    return kind == "number" and any(digits.startswith(value, edge) and edge + len(value) in edges for edge in edges)


def _or_all(mask: Callable[[], str]) -> str:
    try:
        return mask()
    except InputError:  # it is too long or tangled to read
        return MASK


@lru_cache(8)
def _vocabulary(grammar: TaskGrammar) -> frozenset[str]:
    return frozenset(word for words in grammar.grammar.terminals.values() for word in words)


class _Parsed:
    """A sentence as the task's grammar reads it."""

    def __init__(self, script: CompiledTask, text: str) -> None:
        self._text, self._grammar = text, script.understander.grammar
        sentence, self._chart = self._grammar.parse(text, True, Budget())
        self.words, self.split = sentence.words, self._grammar.language.normaliser.words

    def values_of(self, slots: Iterable[str]) -> set[str]:
        """The words that could be part of a value of these slots."""
        spans = (span for slot in slots for span in self._chart.get(self._grammar.value_rules[slot], ()))
        return {word for start, end in spans for word in self.words[start:end]}

    def numbers(self) -> list[list[str]]:
        """Each run of numerals, whatever parts them."""
        runs = groupby((word for word in self.words if word.isalnum()), str.isdecimal)
        return [list(run) for is_number, run in runs if is_number]

    def without(self, hidden: Set[str]) -> str:
        if hidden.isdisjoint(word for word in self.words if word.isalnum()):
            return self._text
        # A word can read differently on its own, so only what is found to be harmless stays.
        shown = set(self.words) - hidden
        text = _WORD.sub(lambda word: word[0] if shown.issuperset(self.split(word[0])) else MASK, self._text)
        return _MASKS.sub(MASK, text)
