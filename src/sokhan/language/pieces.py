"""Partial parsing: the phrases that best cover a sentence, with the other words skipped."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from sokhan.language.acts import Prompt
from sokhan.language.chart import Span
from sokhan.language.grammar import Mark, Reading
from sokhan.language.task_grammar import SLOTS, TASK, TaskGrammar
from sokhan.language.text import Sentence
from sokhan.language.values import read_value
from sokhan.task.form import SlotValue

COMMANDS = ("repeat", "help", "restart", "person")
SIGNALS = ("yes", "no", *COMMANDS, "correction", "doubt", "not", "not_before", "or", "weak", "filler", "ignore")
"""The tags that say what a phrase does, as docs/language.md lists them."""

# A piece scores 1 a word, less a charge. Every charge is above the bonus, so that a number or a name is
# never cut in two to make a part of it fit the question.
PHRASE_CHARGE, BARE_CHARGE, IGNORED_CHARGE = 0.4, 0.5, 0.6
ASKED_BONUS, PAUSE_CHARGE, WEIGHT_CHARGE = 0.15, 0.1, 0.1
FILLER_SCORE = 0.3
DISTINCT_DIGITS = 4  # a digit string this long is not said by accident


@dataclass
class Piece:
    """A run of words. `values` came with their slots; `options` are the slots that a bare value could fill."""

    start: int
    end: int
    signals: set[str] = field(default_factory=set)
    values: dict[str, SlotValue] = field(default_factory=dict)
    options: dict[str, SlotValue] = field(default_factory=dict)
    cost: float = 0.0
    score: float = 0.0
    denied: bool = False
    trust: float = 1.0

    @property
    def skipped(self) -> bool:
        return "ignore" in self.signals


class PieceFinder:
    """Reads one sentence, as an answer to `prompt`."""

    def __init__(self, grammar: TaskGrammar, text: str, prompt: Prompt, today: date) -> None:
        self._grammar, self._prompt, self._today = grammar, prompt, today
        self._slots = grammar.task.slots
        self.sentence, self._chart = grammar.parse(text)

    def pieces(self) -> list[Piece]:
        """In order, covering every word."""
        phrases = list(self._phrases())
        pieces = _best_cover(self._spare_answers(phrases, list(self._bare_values())), self.sentence)
        for piece, following in pairwise(pieces):
            # "On the first" is a date, but not in "on the first train".
            if "loose" in piece.signals and following.skipped and following.start not in self.sentence.pauses:
                piece.signals, piece.values = {"ignore"}, {}
        return pieces

    def whole_value(self, slot: str) -> SlotValue | None:
        """The slot's value, if the sentence is that and nothing more."""
        reading = self._readings(slot).get((0, len(self.sentence.words)))
        return self._value(slot, reading) if reading else None

    def _phrases(self) -> Iterator[Piece]:
        for rule in self._grammar.phrase_rules:
            if rule in self._chart:
                for (start, end), reading in self._chart[rule].items():
                    piece = Piece(start, end, cost=reading.cost)
                    if all(self._take(mark, piece) for mark in _flatten(reading.marks)):
                        yield self._scored_phrase(piece)

    def _take(self, mark: Mark, piece: Piece) -> bool:
        """Adds what a mark says to its piece. False if the phrase cannot be meant here."""
        grammar, name, given = mark.tag
        if grammar in (SLOTS, TASK) and name in self._slots:
            if given:
                value = PieceFinder(self._grammar, given, self._prompt, self._today).whole_value(name)
            elif found := _widest(self._readings(name), mark.start, mark.end):
                (_, end), reading = found
                if name not in self._prompt.ask:
                    if _has(reading, "asked"):
                        return False
                    if _has(reading, "loose") and end == piece.end:
                        piece.signals.add("loose")
                value = self._value(name, reading)
            else:
                return True
            if value is None:
                piece.signals.add("impossible")
            else:
                piece.values[name] = value
        elif name == "choice":
            if int(given) > len(self._prompt.choices):
                return False
            piece.values[self._prompt.ask[0]] = self._prompt.choices[int(given) - 1]
        elif name in SIGNALS:
            piece.signals.add(name)
        return True

    def _scored_phrase(self, piece: Piece) -> Piece:
        words = piece.end - piece.start
        if piece.skipped or not (piece.values or piece.signals):
            piece.signals, piece.values, piece.score = {"ignore"}, {}, words - IGNORED_CHARGE
        elif piece.signals == {"filler"} and not piece.values:
            piece.score = FILLER_SCORE * words
        elif "impossible" in piece.signals and not piece.values:
            piece.signals, piece.score = {"ignore", "impossible"}, words - IGNORED_CHARGE
        else:
            asked = any(slot in self._prompt.ask for slot in piece.values)
            piece.score = words - PHRASE_CHARGE + ASKED_BONUS * asked - WEIGHT_CHARGE * min(piece.cost, 1)
            piece.score -= WEIGHT_CHARGE * ("loose" in piece.signals)
        return piece

    def _bare_values(self) -> Iterator[Piece]:
        """A value that no slot can take is still a piece, so that no part of it passes for a value."""
        fits: dict[Span, dict[str, Reading]] = defaultdict(dict)
        for rule in self._grammar.kind_rules:
            for span, reading in self._chart.get(rule, {}).items():
                if not _has(reading, "loose", "asked"):
                    fits[span] = {}
        for slot in self._slots:
            for span, reading in self._readings(slot).items():
                if slot in self._prompt.ask or slot in self._prompt.check or not _has(reading, "loose", "asked"):
                    fits[span][slot] = reading
        for (start, end), readings in fits.items():
            firm = {slot for slot, reading in readings.items() if not _has(reading, "loose", "asked")}
            options = {
                slot: value
                for slot, reading in readings.items()
                if (slot in firm or slot in self._prompt.ask or not firm)
                and (value := self._value(slot, reading)) is not None
            }
            if not options:
                yield Piece(start, end, {"ignore", "impossible"}, score=end - start - IGNORED_CHARGE)
                continue
            asked = any(slot in self._prompt.ask for slot in options)
            distinct = any(slot in firm and self._is_distinct(slot) for slot in options)
            score = end - start - BARE_CHARGE + ASKED_BONUS * asked
            yield Piece(start, end, set() if distinct else {"weak"}, options=options, score=score)

    def _spare_answers(self, phrases: list[Piece], bare: list[Piece]) -> Iterator[Piece]:
        """Drops values that would swallow a yes or a no, for languages where "no" is also "nine"."""
        answers = {piece.start: piece.end for piece in phrases if piece.signals & {"yes", "no"}}
        for piece in (*phrases, *bare):
            end = answers.get(piece.start)
            if end is None:
                yield piece
            elif piece.options and piece.end == end:
                alone = piece.end - piece.start == len(self.sentence.words)
                if not self._prompt.check and (alone or "weak" not in piece.signals):
                    yield piece
            elif "impossible" not in piece.signals or not (self._prompt.check or end in self.sentence.pauses):
                yield piece

    def _is_distinct(self, name: str) -> bool:
        slot = self._slots[name]
        return slot.kind != "number" and (slot.kind != "digits" or (slot.length or 0) >= DISTINCT_DIGITS)

    def _readings(self, slot: str) -> dict[Span, Reading]:
        return self._chart.get(self._grammar.value_rules[slot], {})

    def _value(self, slot: str, reading: Reading) -> SlotValue | None:
        return read_value(self._slots[slot], reading.marks, self.sentence.words, self._today, self._grammar.language)


def _best_cover(candidates: Iterator[Piece], sentence: Sentence) -> list[Piece]:
    ending = defaultdict(list)
    for piece in candidates:
        ending[piece.end].append(piece)
    totals, last = [0.0], []
    for end in range(1, len(sentence.words) + 1):
        best, chosen = totals[-1], None
        for piece in ending.get(end, ()):
            broken = not sentence.pauses.isdisjoint(range(piece.start + 1, end))
            total = totals[piece.start] + piece.score - PAUSE_CHARGE * broken
            if total > best + 1e-9:
                best, chosen = total, piece
        totals.append(best)
        last.append(chosen)
    cover, end = [], len(last)
    while end:
        cover.append(last[end - 1] or Piece(end - 1, end, {"ignore"}))
        end = cover[-1].start
    return cover[::-1]


def _flatten(marks: tuple[Mark, ...]) -> Iterator[Mark]:
    stack = list(marks[::-1])
    while stack:
        mark = stack.pop()
        yield mark
        stack += mark.inner[::-1]


def _widest(readings: dict[Span, Reading], start: int, end: int) -> tuple[Span, Reading] | None:
    for width in range(end - start, 0, -1):
        for first in range(start, end - width + 1):
            if reading := readings.get((first, first + width)):
                return (first, first + width), reading
    return None


def _has(reading: Reading, *names: str) -> bool:
    return any(mark.tag.name in names for mark in reading.marks)
