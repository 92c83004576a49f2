"""A sentence's pieces, and the choice among them that covers it best."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from sokhan.language.acts import Prompt
from sokhan.language.nlu.context_model import ContextModel, features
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
PLACING_CHANCE, OVERRULING_CHANCE, MOST_MODEL_TRUST = 0.75, 0.95, 0.9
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

    @property
    def skipped(self) -> bool:
        return "ignore" in self.signals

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


def cover(
    candidates: list[Chunk], sentence: Sentence, prompt: Prompt, model: ContextModel | None, kinds: Mapping[str, str]
) -> list[Chunk]:
    """In order, with a skipped piece for each word that nothing covers."""
    while True:
        chunks = _best_cover(candidates, sentence)
        if model:
            _place_by_examples(chunks, sentence, prompt, model, kinds)
        sounded = [chunk for chunk in chunks if chunk.by_sound]
        meant = [chunk for chunk in sounded if _sounds_meant(chunk, chunks, prompt)]
        if len(meant) == len(sounded):
            return chunks
        candidates = [*(chunk for chunk in candidates if not chunk.by_sound), *meant]


def value_spans(chunks: list[Chunk], kinds: Mapping[str, str]) -> dict[Span, str]:
    """Where the values are, bare or in phrases, each with its kind."""
    spans = {span: kinds[slot] for chunk in chunks for span, slot in chunk.spans.items()}
    return spans | {(chunk.start, chunk.end): kinds[next(iter(chunk.options))] for chunk in chunks if chunk.options}


def _place_by_examples(
    chunks: list[Chunk], sentence: Sentence, prompt: Prompt, model: ContextModel, kinds: Mapping[str, str]
) -> None:
    """Gives bare values the slots that no phrase has filled, where the examples make that likely."""
    if not any(chunk.options for chunk in chunks):
        return
    spans, guesses = value_spans(chunks, kinds), []
    unknown = any(chunk.skipped for chunk in chunks)
    replaces = said = False
    for chunk in chunks:
        certain = len(chunk.options) == 1 and "weak" not in chunk.signals  # examples could only add doubt
        for slot in () if replaces or chunk.values or certain else chunk.options:
            seen = features(sentence.words, spans, (chunk.start, chunk.end), kinds[slot])
            rivals = (other for other in chunk.options if kinds[other] == kinds[slot])
            chance = model.chances(seen, kinds[slot])[slot] if model.can_tell(slot, rivals, seen) else 0.0
            # The question tells a bare value's slot, unless other words say plainly that it is for another.
            answers = slot not in prompt.ask and not chunk.options.keys().isdisjoint((*prompt.ask, *prompt.check))
            if chance >= (OVERRULING_CHANCE if answers else PLACING_CHANCE) and (
                unknown or not (prompt.ask or prompt.check)
            ):
                guesses.append((chance, slot, chunk))
        valued = bool(chunk.values or chunk.options)
        said |= valued
        replaces = said and not valued and (replaces or bool(chunk.signals & REPLACING))
    filled = {slot for chunk in chunks for slot in chunk.values}
    for chance, slot, chunk in sorted(guesses, key=lambda guess: -guess[0]):
        if slot not in filled and not chunk.values:
            filled.add(slot)
            chunk.spans, chunk.values = {(chunk.start, chunk.end): slot}, {slot: chunk.options[slot]}
            chunk.trust = 1.0 if slot in prompt.ask or len(chunk.options) == 1 else min(chance, MOST_MODEL_TRUST)
            chunk.options, chunk.needs, chunk.signals = {}, {}, set()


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
