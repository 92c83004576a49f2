"""JSGF trees compiled to plain productions, indexed for parsing from the words upwards."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from sokhan.errors import InputError
from sokhan.language.parsing.jsgf import Choice, Expansion, Reference, Repeat, Series, Source, Tagged, Words
from sokhan.language.parsing.scope import Scope
from sokhan.language.text import Normaliser

REPEAT_COST = 0.001  # of two readings, the one with fewer repeats wins: "twenty one" is 21, not 20 and 1
MAX_WEIGHT_RATIO = 1e9
MAX_EMPTY_TAGS = 32
MAX_REMEMBERED = 2_000_000  # symbols, in what `begun_by` keeps


class Tag(NamedTuple):
    grammar: str
    name: str
    value: str


@dataclass(slots=True, unsafe_hash=True)  # never changed; a frozen class is slower to make
class Mark:
    """A tag met in a parse, with the words that it covers and the marks within them."""

    tag: Tag
    start: int
    end: int
    inner: tuple[Mark, ...]


Marks = tuple[Mark, ...]
Reading = tuple[float, Marks]
"""One way to parse some words: its cost, which is minus the logarithm of its weight, and its marks."""


class Production(NamedTuple):
    head: str
    body: tuple[str, ...]
    cost: float
    tag: Tag | None


class Opener(NamedTuple):
    """A production that some symbol can open, with the cost and marks of the empty symbols before it."""

    production: int
    place: int  # just after that symbol
    needed: str | None  # the symbol that must come next, if one must
    cost: float
    marks: Marks
    inner_head: str | None = None  # the head, unless a root can begin with it


class Grammar:
    """Symbols are strings: `grammar.rule` for a rule, and a quote and the words for a terminal.

    Only what `roots` can reach is kept. A rule may also be matched by the lexicon, as a slot's names are.
    """

    def __init__(
        self,
        sources: Mapping[str, Source],
        roots: Iterable[str],
        normaliser: Normaliser,
        ready: Mapping[str, Compiled] | None = None,
    ) -> None:
        """`ready` has those of the sources that are compiled already, as a language's are for all its tasks."""
        compiler = Compiled(normaliser)
        for name in sources:
            compiler.merge((ready or {}).get(name) or compile_source(name, sources, normaliser))
        self.roots = tuple(roots)
        self.symbols = _reachable(self.roots, {h: [s for p in ps for s in p.body] for h, ps in compiler.rules.items()})
        self.productions = [p for head, rules in compiler.rules.items() if head in self.symbols for p in rules]
        self.terminals = {symbol: words for symbol, words in compiler.terminals.items() if symbol in self.symbols}
        self.written = compiler.written
        self.empty = _empty_readings(self.productions)
        openers = self._openers()
        self._heads = {first: [self.productions[o.production].head for o in rest] for first, rest in openers.items()}
        self.openers = self._with_inner_heads(openers)
        self._begun: dict[str, set[str]] = {}
        self._remembered = 0

    def begun_by(self, symbol: str) -> set[str]:
        """The symbols that can begin with this one, itself included."""
        if (begun := self._begun.get(symbol)) is None:
            begun = _reachable([symbol], self._heads)
            if self._remembered < MAX_REMEMBERED:
                self._begun[symbol] = begun
                self._remembered += len(begun)
        return begun

    def _with_inner_heads(self, openers: dict[str, list[Opener]]) -> dict[str, list[Opener]]:
        firsts = defaultdict(list)
        for first, heads in self._heads.items():
            for head in heads:
                firsts[head].append(first)
        outer = _reachable(self.roots, firsts)
        return {
            first: [
                opener if head in outer else opener._replace(inner_head=head)
                for opener, head in zip(rest, self._heads[first], strict=True)
            ]
            for first, rest in openers.items()
        }

    def _openers(self) -> dict[str, list[Opener]]:
        openers = defaultdict(list)
        for index, production in enumerate(self.productions):
            before: Reading = (0.0, ())
            for place, symbol in enumerate(production.body):
                following = production.body[place + 1 : place + 2]
                needed = following[0] if following and following[0] not in self.empty else None
                openers[symbol].append(Opener(index, place + 1, needed, *before))
                if (empty := self.empty.get(symbol)) is None:
                    break
                before = before[0] + empty[0], _few(before[1] + empty[1])
        return dict(openers)


def compile_source(name: str, sources: Mapping[str, Source], normaliser: Normaliser) -> Compiled:
    scope, compiled = Scope(name, sources), Compiled(normaliser)
    for mistake in chain(sources[name].mistakes, scope.mistakes()):
        raise InputError(f"{name} grammar, line {mistake.line}: {mistake.message}")
    compiled.add(name, sources[name], scope.visible)
    return compiled


class Compiled:
    """The productions and terminals of some grammars."""

    def __init__(self, normaliser: Normaliser) -> None:
        self.rules: dict[str, list[Production]] = {}
        self.terminals: dict[str, tuple[str, ...]] = {}
        self.written: dict[str, str] = {}  # each terminal as the grammar spells it
        self._normaliser = normaliser
        self._grammar = ""
        self._visible: Mapping[str, str] = {}

    def add(self, name: str, source: Source, visible: Mapping[str, str]) -> None:
        self._grammar, self._visible = name, visible
        for rule in source.rules:
            self._define(f"{name}.{rule.name}", rule.expansion)

    def merge(self, later: Compiled) -> None:
        self.rules |= later.rules
        self.terminals |= later.terminals
        self.written = later.written | self.written

    def _define(self, head: str, expansion: Expansion) -> str:
        productions = self.rules[head] = []
        if isinstance(expansion, Repeat):
            body = self._body(expansion.item)
            productions += [Production(head, body, 0.0, None), Production(head, (head, *body), REPEAT_COST, None)]
            return head
        choice = _as_choice(expansion)
        weights = [min(weight, MAX_WEIGHT_RATIO) for weight in choice.weights] or [1.0] * len(choice.alternatives)
        heaviest = max(weights, default=1.0)
        for item, weight in zip(choice.alternatives, weights, strict=True):
            if weight > 0:
                tag = Tag(self._grammar, item.name, item.value) if isinstance(item, Tagged) else None
                body = self._body(item.item if isinstance(item, Tagged) else item)
                productions.append(Production(head, body, math.log(heaviest) - math.log(weight), tag))
        return head

    def _body(self, expansion: Expansion) -> tuple[str, ...]:
        body: list[str] = []
        items = expansion.items if isinstance(expansion, Series) else (expansion,)
        for are_words, run in groupby(items, lambda item: isinstance(item, Words)):
            if are_words:
                body += self._terminal(" ".join(item.text for item in run if isinstance(item, Words)))
            else:
                body += map(self._symbol, run)
        return tuple(body)

    def _terminal(self, text: str) -> list[str]:
        """A run of words is one terminal, so it also matches when written without its spaces."""
        words = _words(self._normaliser, text)
        if not words and text in ("-", ":", "/", "."):
            words = (text,)
        if not words:
            return []
        symbol = '"' + " ".join(words)
        self.terminals[symbol] = words
        self.written.setdefault(symbol, text)
        return [symbol]

    def _symbol(self, item: Expansion) -> str:
        if isinstance(item, Reference):
            return self._visible[item.name]
        return self._define(f"#{self._grammar} {len(self.rules)}", item)


@lru_cache(maxsize=20_000)  # a line's tasks have most of their phrases in common
def _words(normaliser: Normaliser, text: str) -> tuple[str, ...]:
    return normaliser.words(text)


def _as_choice(expansion: Expansion) -> Choice:
    """Reads `(a | b) {tag}` as `a {tag} | b {tag}`, which is one step less to parse."""
    if isinstance(expansion, Tagged) and isinstance(choice := expansion.item, Choice):
        return Choice(tuple(replace(expansion, item=item) for item in choice.alternatives), choice.weights)
    return expansion if isinstance(expansion, Choice) else Choice((expansion,))


def _reachable(starts: Iterable[str], links: Mapping[str, list[str]]) -> set[str]:
    found = set(starts)
    stack = list(found)
    while stack:
        fresh = set(links.get(stack.pop(), ())) - found
        found |= fresh
        stack += fresh
    return found


def _empty_readings(productions: list[Production]) -> dict[str, Reading]:
    """The symbols that can match no words at all, each with the tags that it then carries, none inside another."""
    users = defaultdict(list)
    unsettled = [len(set(production.body)) for production in productions]
    for index, production in enumerate(productions):
        for symbol in set(production.body):
            users[symbol].append(index)
    empty: dict[str, Reading] = {}
    ready = [production for production in productions if not production.body]
    for head, body, cost, tag in ready:  # grows as symbols turn out to be empty
        if head in empty:
            continue
        own = (Mark(tag, 0, 0, ()),) if tag else ()
        marks = _few((*own, *(mark for symbol in body for mark in empty[symbol][1])))
        empty[head] = min(cost + sum(empty[symbol][0] for symbol in body), MAX_WEIGHT_RATIO), marks
        for index in users[head]:
            unsettled[index] -= 1
            if not unsettled[index]:
                ready.append(productions[index])
    return empty


def _few(marks: Marks) -> Marks:
    if len(distinct := tuple(dict.fromkeys(marks))) > MAX_EMPTY_TAGS:
        raise InputError(
            f"the grammar puts over {MAX_EMPTY_TAGS} tags on words that may all be left out, which is the limit"
        )
    return distinct
