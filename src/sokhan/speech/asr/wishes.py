"""How callers may ask for a line's tasks: a bigram model of its descriptions, examples and phrases."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from sokhan.language.marking import read_marked
from sokhan.language.routing.pack import load_routing_pack
from sokhan.speech.asr.heard_language import HeardLanguage
from sokhan.speech.asr.rules import UNKNOWN, Body, Rules, scaled, sharing
from sokhan.task.form import FormTask
from sokhan.task.slots import Slot, Value

MOST_LISTED = 5_000  # a longer list is expected only once its slot is asked for
FOLLOWING_SHARE = 0.6  # how often a wish goes on as one of the examples does
GOES_ON = 0.6
_WORD = re.compile(r"\w[\w\u064b-\u065f\u200c']*")
_FIGURES = ("number", "date", "time")


class Wishes:
    """A wish is runs of those words, with any others among them. A value stands for all of its list or kind."""

    def __init__(self, line: FormTask, heard: HeardLanguage) -> None:
        self._letter = re.compile(f"[{heard.alphabet}]")
        self._symbols: dict[tuple[Value, ...], str] = {}
        self.lists: dict[str, Slot] = {}
        self.rules = rules = Rules()
        routing = load_routing_pack(line.language)
        runs = [*map(self._words, (*heard.wishing, *routing.instead))]
        runs += (run for task in line.subtasks.values() for run in self._runs(task))
        counts, following = Counter[str](), defaultdict[str, Counter[Body]](Counter)
        for run in dict.fromkeys(map(tuple, filter(None, runs))):
            counts.update([run[0], *run])  # a run's first word is the likeliest to begin another
            for symbol, after in zip_longest(run, run[1:], fillvalue=""):
                following[symbol][_going_on(after) if after else ()] += 1
        for symbol, ways in following.items():
            rules.define(f"*after {symbol}", [*scaled(ways.items(), FOLLOWING_SHARE), ((), 1 - FOLLOWING_SHARE)])
        known = scaled(((_going_on(symbol), count) for symbol, count in counts.items()), 1 - heard.stray)
        rules.repeated("*wish", [*known, ((UNKNOWN,), heard.stray)], GOES_ON)
        rules.define("*nothing_more", sharing(filter(None, map(tuple, map(self._words, routing.nothing_more))), 1))

    def _runs(self, task: FormTask) -> Iterator[list[str]]:
        value = cache(lambda name: self._value(task, name))
        yield self._words(task.description or task.name.replace("_", " "))
        for plain, marks in map(read_marked, task.examples):
            run, read = list[str](), 0
            for mark in marks:
                run, read = [*run, *self._words(plain[read : mark.start]), *value(mark.slot)], mark.end
            yield [*run, *self._words(plain[read:])]
        for name, slot in task.slots.items():
            for before, _, after in (phrase.partition("{}") for phrase in (*slot.phrases, "{}")):
                yield [*self._words(before), *value(name), *self._words(after)]

    def _value(self, task: FormTask, name: str) -> list[str]:
        slot = task.slots.get(name)
        if slot is None or name in task.identifying:
            return []
        if not 0 < len(slot.values) <= MOST_LISTED:
            return [f"*{slot.kind}"] * (slot.kind in _FIGURES)
        symbol = self._symbols.setdefault(slot.values, f"*list {len(self._symbols)}")
        self.lists.setdefault(symbol, slot)
        return [symbol]

    def _words(self, text: str) -> list[str]:
        text = text[:1].lower() + text[1:]  # each word is expected with a capital too
        return [f'"{word}' for word in _WORD.findall(text) if self._letter.search(word)]


def _going_on(symbol: str) -> Body:
    return symbol, f"*after {symbol}"
