"""A sentence's pieces, and the choice among them that covers it best."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field

from sokhan.language.acts import Prompt
from sokhan.language.parsing.chart import Span
from sokhan.language.quantities.values import Shares
from sokhan.language.text import Sentence
from sokhan.task.slots import SlotValue

# A piece scores 1 a word, less a charge. Every charge is above the bonus, so that a number or a name is
# never cut in two to make a part of it fit the question.
PHRASE_CHARGE, BARE_CHARGE, IGNORED_CHARGE, FILLER_CHARGE = 0.4, 0.5, 0.6, 0.7
ASKED_BONUS, WEIGHT_CHARGE, PAUSE_CHARGE = 0.15, 0.1, 0.1
FIRM, LOOSE, ASKED = range(3)  # how much context a reading needs: none, a cue or a question, a question
MAX_UNKNOWN_BESIDE_MISSPELT = 1  # words, where no cue marks the name
REPLACING = {"correction", "no", "or"}


@dataclass(slots=True)
class Chunk:
    """A run of words. `values` came with their slots; `options` are the slots that a bare value could fill."""

    start: int
    end: int
    signals: set[str] = field(default_factory=set)
    values: dict[str, SlotValue] = field(default_factory=dict)
    options: dict[str, SlotValue] = field(default_factory=dict)
    cost: float = 0.0
    score: float = 0.0
    denied: bool = False
    moment_slots: tuple[str, ...] = ()  # those that it fills together, as its words are a date and a time at once
    trust: float = 1.0
    side_request: str | None = None
    about: str | None = None  # the slot that these words name
    unfit: str | None = None  # the slot whose range or length they miss
    needs: dict[str, int] = field(default_factory=dict)  # by slot, where the reading is not firm
    spans: dict[Span, str] = field(default_factory=dict)  # of a phrase's values, with their slots
    doubts: dict[tuple[str, SlotValue], Shares] = field(default_factory=dict)  # what else a value's words may mean
    by_sound: dict[str, int] = field(default_factory=dict)  # by slot, the unknown words that such a match can bear
    groups: dict[str, frozenset[str]] = field(default_factory=dict)  # by slot, whom a party's words count
    chance: float | None = None  # that the placer is right about it, if it has judged it
    why: str = ""  # how the words were matched to a value, if not by their spelling

    @property
    def skipped(self) -> bool:
        return "ignore" in self.signals

    @property
    def set_aside(self) -> bool:
        """A value that the placer gave to no slot. It may be wrong, so beside a read-back the value spoils a yes."""
        return self.skipped and self.chance is not None

    def copied(self) -> "Chunk":
        twin = copy(self)
        twin.signals, twin.values, twin.options = set(self.signals), dict(self.values), dict(self.options)
        return twin

    def withdraw(self, slot: str) -> None:
        """These words are not for that slot after all."""
        self.values.pop(slot, None)
        self.options.pop(slot, None)
        if not (self.values or self.options):
            self.signals = {"ignore", "impossible"}

    def withdraw_numbers(self) -> None:
        said = self.values | self.options
        if any(type(value) is int for value in said.values()):
            for slot in said:
                self.withdraw(slot)


def cover(candidates: list[Chunk], sentence: Sentence, prompt: Prompt) -> list[Chunk]:
    """In order, with a skipped piece for each word that nothing covers."""
    while True:
        chunks = _best_cover(candidates, sentence)
        sounded = [chunk for chunk in chunks if chunk.by_sound]
        meant = [chunk for chunk in sounded if _sounds_meant(chunk, chunks, prompt)]
        if len(meant) == len(sounded):
            return chunks
        candidates = [*(chunk for chunk in candidates if not chunk.by_sound), *meant]


def _sounds_meant(chunk: Chunk, chunks: list[Chunk], prompt: Prompt) -> bool:
    """Much that people say sounds like some name, so the less a name is marked, the less else may be unknown."""
    unknown = sum(other.end - other.start for other in chunks if other.skipped and other is not chunk)
    borne = min(chunk.by_sound.values())
    if chunk.values or chunk.skipped:
        return unknown <= borne
    if not chunk.options.keys().isdisjoint(prompt.ask):
        return unknown <= min(borne, MAX_UNKNOWN_BESIDE_MISSPELT)
    return not unknown and (borne > 0 or any("no" in other.signals for other in chunks))


def _best_cover(candidates: list[Chunk], sentence: Sentence) -> list[Chunk]:
    ending = defaultdict(list)
    for chunk in candidates:
        ending[chunk.end].append(chunk)
    totals, last = [0.0], []
    for end in range(1, len(sentence.words) + 1):
        best, chosen = totals[-1], None
        for chunk in ending.get(end, ()):
            broken = bool(sentence.pauses) and not sentence.pauses.isdisjoint(range(chunk.start + 1, end))
            total = totals[chunk.start] + chunk.score - PAUSE_CHARGE * broken
            if total > best + 1e-9:
                best, chosen = total, chunk
        totals.append(best)
        last.append(chosen)
    cover, end = [], len(last)
    while end:
        cover.append(last[end - 1] or Chunk(end - 1, end, {"ignore"}))
        end = cover[-1].start
    return cover[::-1]
