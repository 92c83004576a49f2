"""A bottom-up chart parser: every phrase of the grammar, wherever it lies in the sentence.

Work starts only from words that were said, and a half-read production is kept only if the next word can
continue it. With the cap on a phrase's length, time is linear in the sentence's.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from sokhan.language.grammar import Grammar, Mark, Reading
from sokhan.language.lexicon import Match

MAX_PHRASE_WORDS = 72  # room for the longest digit string and its cue

Span = tuple[int, int]
Chart = dict[str, dict[Span, Reading]]
"""The cheapest reading of each symbol over each span of words."""

Marks = tuple[Mark, ...]
_Waiting = dict[str, dict[tuple[int, int, int], tuple[float, Marks]]]
"""By the symbol wanted next: (production, place after that symbol, start) to the cost and marks so far."""


def parse(grammar: Grammar, matches: Iterable[Match]) -> Chart:
    ending: dict[int, list[Match]] = defaultdict(list)
    beginning: dict[int, set[str]] = defaultdict(set)
    for match in matches:
        ending[match.end].append(match)
        beginning[match.start] |= grammar.begun_by(match.symbol)
    chart: Chart = {}
    waiting: dict[int, _Waiting] = {}
    for end in sorted(ending):
        _complete(grammar, chart, waiting, ending[end], end, beginning[end])
    return chart


def _complete(
    grammar: Grammar, chart: Chart, waiting: dict[int, _Waiting], matches: list[Match], end: int, ahead: set[str]
) -> None:
    """Adds all that ends at `end`: short spans first and cheap readings first, so the first found is the best."""
    productions, empty = grammar.productions, grammar.empty
    here = waiting[end] = {}
    agenda = [(-match.start, match.reading.cost, -1, match.symbol, match.reading.marks) for match in matches]
    heapify(agenda)

    def advance(index: int, place: int, start: int, cost: float, marks: Marks) -> None:
        production = productions[index]
        for symbol in production.body[place:]:
            place += 1
            if symbol in ahead:
                rivals = here.setdefault(symbol, {})
                rival = rivals.get((index, place, start))
                if rival is None or cost < rival[0]:
                    rivals[index, place, start] = cost, marks
            if symbol not in empty:
                return
            cost, marks = cost + empty[symbol].cost, marks + empty[symbol].marks
        heappush(agenda, (-start, cost + production.cost, index, production.head, production.mark(marks, start, end)))

    while agenda:
        minus_start, cost, _, symbol, marks = heappop(agenda)
        start = -minus_start
        spans = chart.setdefault(symbol, {})
        if (start, end) in spans:
            continue
        spans[start, end] = Reading(cost, marks)
        for index, place, before in grammar.openers.get(symbol, ()):
            advance(index, place + 1, start, before.cost + cost, before.marks + marks)
        if start in waiting and symbol in waiting[start]:
            for (index, place, first), (cost_before, marks_before) in waiting[start][symbol].items():
                if end - first <= MAX_PHRASE_WORDS:
                    advance(index, place, first, cost_before + cost, marks_before + marks)
