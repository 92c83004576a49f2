"""Gives each bare value its slot, from the question and the rest of the sentence."""

from collections.abc import Mapping

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import FIRM, REPLACING, Chunk
from sokhan.task.slots import SlotValue

GUESS_TRUST = 0.6  # for a value that gets the last free slot although an unknown word introduced it


def place_bare_values(chunks: list[Chunk], prompt: Prompt) -> None:
    """Moves each piece's `options` into its `values`, where the slot can be told."""
    if not any(chunk.options for chunk in chunks):
        return
    _withdraw_guesses(chunks)
    placer = _Placer(chunks, prompt)
    for chunk in chunks:
        if chunk.options and chunk.denied:
            chunk.values = {slot: chunk.options[slot] for slot in placer.denied_slots(chunk)}
    placer.place_the_rest()


def _withdraw_guesses(chunks: list[Chunk]) -> None:
    """Beside "tomorrow" a bare 3 is no date, unless it is offered in its place or taken back."""
    if not any(chunk.needs for chunk in chunks):
        return
    firmest: dict[str, int] = {}
    for chunk in chunks:
        for slot in () if chunk.denied else (*chunk.values, *chunk.options):
            need = chunk.needs.get(slot, FIRM)
            firmest[slot] = min(need, firmest.get(slot, need))
    offered = False
    for chunk, following in zip(chunks, [*chunks[1:], None], strict=True):
        replaced = following is not None and bool(following.signals & REPLACING)
        for slot, need in chunk.needs.items():
            if slot in chunk.options and need > firmest.get(slot, need) and not (offered or replaced or chunk.denied):
                chunk.withdraw(slot)
        offered = bool(chunk.signals & REPLACING) or (offered and "filler" in chunk.signals)


class _Placer:
    def __init__(self, chunks: list[Chunk], prompt: Prompt) -> None:
        self._chunks, self._prompt = chunks, prompt
        self._cued = {slot: value for chunk in chunks if not chunk.denied for slot, value in chunk.values.items()}
        self._filled = dict(self._cued)
        self._unknown = sum(chunk.skipped for chunk in chunks)
        self._all_understood = not self._unknown
        self._agrees = any("yes" in chunk.signals for chunk in chunks)
        self._corrects = any(chunk.denied or chunk.signals & {"no", "correction"} for chunk in chunks)
        self._bare = [chunk for chunk in chunks if chunk.options and not chunk.denied]

    def denied_slots(self, chunk: Chunk) -> list[str]:
        options = chunk.options
        asked = [slot for slot in self._prompt.ask if slot in options]
        return (
            self._repeated(chunk, self._prompt.check)
            or self._repeated(chunk, self._cued)
            or self._repeated(chunk, self._prompt.held)
            or [slot for slot in self._cued if slot in options]
            or asked
            or [slot for slot in self._prompt.check if slot in options]
            or (list(options) if self._all_understood or "weak" not in chunk.signals else [])
        )

    def place_the_rest(self) -> None:
        denied = [chunk for chunk in self._chunks if chunk.denied and len(chunk.values) == 1]
        named = [chunk.about for chunk in self._chunks if chunk.about]
        vacated = list(dict.fromkeys([*named, *(slot for chunk in denied for slot in chunk.values)]))
        said: dict[str, None] = {}  # the slots so far, latest last
        replaces, introduced = False, False
        for chunk in self._chunks:
            if chunk.options and not chunk.denied:
                earlier = [slot for slot in reversed(said) if replaces and slot in chunk.options]
                if slot := next(iter(earlier), None) or self._slot_for(chunk, vacated, introduced and bool(said)):
                    # "In an hour" answers for the day and the time together.
                    both = [each for each in chunk.moment_slots if each in chunk.options and each not in self._filled]
                    chunk.values = {each: chunk.options[each] for each in (slot, *both)}
                    self._filled |= chunk.values
                self._bare.pop(0)
            if chunk.values and not chunk.denied:
                said = {slot: None for slot in said if slot not in chunk.values} | dict.fromkeys(chunk.values)
                replaces = False
            replaces = replaces or bool(chunk.signals & REPLACING)
            introduced = chunk.skipped

    def _slot_for(self, chunk: Chunk, vacated: list[str], introduced: bool) -> str | None:
        if again := self._repeated(chunk, self._filled):
            return again[0]
        free = [slot for slot in chunk.options if slot not in self._filled]
        asked = [slot for slot in self._prompt.ask if slot in free]
        checked = [slot for slot in self._prompt.check if slot in free]
        if replaced := [slot for slot in vacated if slot in free]:
            return replaced[0]
        if not self._corrects:
            same = self._repeated(chunk, self._prompt.check)
            if same and (self._agrees or not asked):
                return same[0]
        if asked and not (self._corrects and checked):
            if "weak" in chunk.signals and chunk.cost and self._unknown > 1:  # an everyday word, among others
                chunk.trust = GUESS_TRUST
            return self._likeliest(chunk, asked)
        # The "nice" of "York would be nice".
        aside = chunk.cost and (self._filled != self._cued or any(not other.cost for other in self._bare))
        if "weak" in chunk.signals and not ((self._all_understood and not aside) or (self._corrects and checked)):
            return None
        if not free:  # a second value for a slot that a bare value has filled
            return next((slot for slot in chunk.options if slot not in self._cued), None)
        fitting = checked or free
        in_line = sum(other.options.keys() >= set(fitting) for other in self._bare[: 2 * len(chunk.options)])
        if len(fitting) not in (1, in_line) and not chunk.moment_slots:
            return None
        if introduced and len(free) < len(chunk.options):
            chunk.trust = GUESS_TRUST
        return fitting[0]

    def _likeliest(self, chunk: Chunk, asked: list[str]) -> str:
        """Asked for a day and a count, "two" is the count, unless a later value can be."""
        later = {slot for other in self._bare[1:] for slot in other.options}
        return next((slot for slot in asked if slot not in chunk.needs and slot not in later), asked[0])

    @staticmethod
    def _repeated(chunk: Chunk, values: Mapping[str, SlotValue]) -> list[str]:
        """A bare 3 that happens to be the day already given does not repeat it, if it can be anything else."""
        same = [slot for slot, value in values.items() if chunk.options.get(slot) == value]
        return [slot for slot in same if slot not in chunk.needs or len(chunk.options) == 1]
