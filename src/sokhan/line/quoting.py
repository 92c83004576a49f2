"""Finding private values in a caller's or a backend's words.

They are compared as the grammar reads them, so that spelling hides none.
"""

import re
from collections.abc import Collection, Iterable, Sequence, Set
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import accumulate, groupby

from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Budget
from sokhan.language.wording.phrasing import Said
from sokhan.line.privacy import KNOWN_BY_THEIR_CUES, MASK, Privacy

Values = Collection[tuple[str, Said]]
"""Slots, each with a value that it has had in a call."""

_LONG_NUMBER = 4  # digits, from which any number may be part of a private one
_NO_ACCIDENT = 6  # digits, from which a reference that holds a private value does not do so by chance
_OPEN_ENDED = {"list", "name", "text"}  # kinds whose values may be words that the task does not know
_OPENING = Prompt("ask", note="greeting")
_WORD = re.compile(r"\w(?:\S*\w)?")
_MASKS = re.compile(f"{MASK}(?:\\W*?{MASK})+")


def without_quotes(privacy: Privacy, text: str, values: Values, reference: str | None = None) -> str:
    """Free text, such as a backend's, less all that may quote a private value."""
    try:
        for script, _ in privacy.readers:
            text = text and _without_quotes(privacy, script, text, values, reference)
    except InputError:  # it is too long or tangled to read
        return MASK
    return text


def without_unasked(privacy: Privacy, text: str, acts: Sequence[Act], now: datetime) -> str:
    """A caller's sentence in which no private value was understood. One may be there all the same."""
    try:
        for script, own in privacy.readers:
            if _would_answer(privacy, script, own, text, now):
                return MASK
            text = _without_unasked(privacy, script, text, acts)
    except InputError:
        return MASK
    return text


def is_telling(privacy: Privacy, reference: str, values: Values) -> bool:
    """Whether a reference holds a private value: a long one however it is grouped, or a short one as a whole word."""

    def words(text: object) -> list[str]:
        return [word for word in _words(privacy.script, text) if word.isalnum()]

    parts, secrets = words(reference), [(slot, value) for slot, value in values if slot in privacy.slots]
    run_together = ("".join(words(value)) for _, value in secrets)
    is_inside = any(len(secret) >= _NO_ACCIDENT and secret in "".join(parts) for secret in run_together)
    is_among = any(not _spellings(script, secrets).isdisjoint(parts) for script, _ in privacy.readers)
    return is_inside or is_among or privacy.takes_reference(reference)


def _without_quotes(privacy: Privacy, script: CompiledTask, text: str, values: Values, reference: str | None) -> str:
    parsed, secrets = _Parsed(script, text), [entry for entry in values if entry[0] in privacy.slots]
    kinds = {name: slot.kind for name, slot in script.task.slots.items() if name in privacy.slots}
    # A short numeral may be anything, so it is judged by the values themselves.
    counting = {name for name, kind in kinds.items() if kind in ("number", "digits")}
    hidden = parsed.values_of(kinds.keys() - counting) | {w for w in parsed.values_of(counting) if not w.isdecimal()}
    for number in parsed.numbers():
        is_long = len("".join(number)) >= _LONG_NUMBER and not {*kinds.values()} <= {"number", "list"}
        if is_long or any(_quotes(number, kinds.get(slot, "digits"), str(value)) for slot, value in secrets):
            hidden.update(number)
    hidden -= _spellings(script, [entry for entry in values if entry[0] not in privacy.slots | privacy.texts])
    if reference:
        words = set(parsed.split(reference))
        hidden = hidden | words if is_telling(privacy, reference, values) else hidden - words
    return parsed.without(hidden | _spellings(script, secrets))


def _words(script: CompiledTask, text: object) -> Sequence[str]:
    return script.understander.grammar.language.normaliser.words(str(text))


def _spellings(script: CompiledTask, values: Iterable[tuple[str, Said]]) -> set[str]:
    """The words of these values, as a backend is sent them and as the line says them."""
    words = set[str]()
    for slot, value in values:
        words.update(_words(script, value))
        with suppress(KeyError, TypeError, ValueError):  # it is another task's, where the name may be of another kind
            words.update(_words(script, script.prompter.value(slot, value)))
    return words


def _would_answer(privacy: Privacy, script: CompiledTask, own: Set[str], text: str, now: datetime) -> bool:
    """Whether the sentence gives a private slot a value, had that been asked for."""
    asking = [(name,) * (script.task.slots[name].kind not in KNOWN_BY_THEIR_CUES) for name in own]
    prompts = (Prompt("ask", slots) if slots else _OPENING for slots in set(asking))
    acts = (act for prompt in prompts for act in script.understander.parse([Hypothesis(text)], prompt, now))
    return any(act.slot in privacy.slots and act.kind != "dontcare" and act.value != () for act in acts)


def _without_unasked(privacy: Privacy, script: CompiledTask, text: str, acts: Sequence[Act]) -> str:
    parsed, slots = _Parsed(script, text), script.task.slots
    private, listed = privacy.slots & slots.keys(), {name for name, slot in slots.items() if slot.kind == "list"}
    given = {act.slot: act.value for act in acts if act.kind == "inform" and act.slot and act.value is not None}
    hidden = parsed.values_of(private & listed) - parsed.values_of(given.keys() & listed)
    if not (given.keys() & slots.keys()) - listed:
        hidden |= parsed.values_of(private - listed)
    if any(slots[name].kind in _OPEN_ENDED for name in private):
        harmless = _spellings(script, [entry for entry in given.items() if entry[0] not in privacy.texts])
        unknown = {word for word in parsed.words if word.isalpha()} - _vocabulary(script.understander.grammar)
        hidden |= unknown - parsed.values_of(listed) - harmless - privacy.example_words
    for number in parsed.numbers():
        if len("".join(number)) >= _LONG_NUMBER:
            hidden.update(number)
    return parsed.without(hidden)


def _quotes(number: Sequence[str], kind: str, value: str) -> bool:
    """Whether some groups of digits are a private number however it is grouped, or a piece of private digits."""
    digits = "".join(number)
    if kind in ("digits", "code"):
        return len(digits) > 1 and digits in value
    edges = {0, *accumulate(map(len, number))}
    return kind == "number" and any(digits.startswith(value, edge) and edge + len(value) in edges for edge in edges)


@lru_cache(32)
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
