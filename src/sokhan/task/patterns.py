"""A code's pattern as an automaton over capitals and digits, so that no pattern or input can make matching slow."""

import re
from collections.abc import Iterable
from functools import lru_cache
from re import _constants as op
from re import _parser
from string import ascii_uppercase as LETTERS
from string import digits as DIGITS
from typing import Any

from sokhan.errors import InputError

ALPHABET = LETTERS + DIGITS
SEPARATORS = " -./_"
"""A pattern may allow them, and a code is kept without them."""
MAX_CODE_LENGTH = 64
MAX_PATTERN_CHARACTERS, MAX_NODES = 500, 1000
ANY_CODE = "[A-Z0-9]+"

State = frozenset[int]
"""The places in the pattern that the symbols so far may have led to. Empty, if they fit nowhere."""

_END = 0
_CATEGORIES = {
    op.CATEGORY_DIGIT: DIGITS,
    op.CATEGORY_NOT_DIGIT: LETTERS,
    op.CATEGORY_WORD: ALPHABET,
    op.CATEGORY_NOT_WORD: SEPARATORS,
    op.CATEGORY_SPACE: " ",
    op.CATEGORY_NOT_SPACE: ALPHABET,
}
_EDGES = (op.AT_BEGINNING, op.AT_BEGINNING_STRING, op.AT_END, op.AT_END_STRING, op.AT_BOUNDARY)


class Pattern:
    """Thompson's construction, run on sets of nodes. Raises `InputError` for what it cannot take."""

    def __init__(self, source: str) -> None:
        if len(source) > MAX_PATTERN_CHARACTERS:
            raise InputError(f"the pattern has {len(source):,} characters; the limit is {MAX_PATTERN_CHARACTERS}")
        self.source = source
        self._symbols: list[str] = [""]  # what each node takes; one that takes nothing is only a junction
        self._onward: list[list[int]] = [[]]
        self.moves = lru_cache(maxsize=4096)(self._moves)
        try:
            self.start = self._reached([self._series(_parser.parse(source), _END)])
        except (re.error, OverflowError, RecursionError) as error:
            raise InputError(f"the pattern is not a regular expression: {error}") from None
        self.symbols = "".join(sorted(set("".join(self._symbols))))
        self.lengths = self._lengths()
        if not self.lengths:
            raise InputError(f"the pattern matches no code of 1 to {MAX_CODE_LENGTH} letters and digits")

    @property
    def digits_only(self) -> bool:
        return self.symbols.isdecimal()

    def after(self, symbols: str) -> State:
        state = self.start
        for symbol in symbols:
            if not (state := self.moves(state).get(symbol, frozenset())):
                break
        return state

    def accepts(self, state: State) -> bool:
        return _END in state

    def matches(self, code: str) -> bool:
        return 0 < len(code) <= MAX_CODE_LENGTH and self.accepts(self.after(code))

    def may_go_on(self, symbols: str) -> bool:
        """Whether a longer code begins with these."""
        return len(symbols) < MAX_CODE_LENGTH and bool(self.moves(self.after(symbols)))

    def example(self) -> str:
        """A shortest code, with its symbols varied."""
        codes = dict.fromkeys(sorted(self.start), "")
        while not codes.get(_END):
            codes = {
                reached: code + symbols[(len(code) + 1) % len(symbols)]
                for node, code in codes.items()
                if (symbols := self._symbols[node])
                for reached in sorted(self._reached(self._onward[node]))
            }
        return codes[_END]

    def _moves(self, state: State) -> dict[str, State]:
        """The symbols that may come next, each with where it leads."""
        takers = {symbol: frozenset(node for node in state if symbol in self._symbols[node]) for symbol in self.symbols}
        reached = {nodes: self._beyond(nodes) for nodes in set(takers.values())}
        return {symbol: reached[nodes] for symbol, nodes in takers.items() if nodes}

    def _lengths(self) -> tuple[int, ...]:
        state, lengths = self.start, []
        for length in range(1, MAX_CODE_LENGTH + 1):
            state = self._beyond(state)
            lengths += [length] * self.accepts(state)
        return tuple(lengths)

    def _beyond(self, nodes: Iterable[int]) -> State:
        return self._reached([onward for node in nodes for onward in self._onward[node]])

    def _reached(self, nodes: list[int]) -> State:
        seen, waiting = set(nodes), list(nodes)
        while waiting:
            if not self._symbols[node := waiting.pop()]:
                fresh = set(self._onward[node]) - seen
                seen |= fresh
                waiting += fresh
        return frozenset(node for node in seen if self._symbols[node] or node == _END)

    def _node(self, symbols: str, *onward: int) -> int:
        if len(self._symbols) >= MAX_NODES:
            raise InputError(f"the pattern is too large: written out, it has over {MAX_NODES:,} parts")
        self._symbols.append(symbols)
        self._onward.append(list(onward))
        return len(self._symbols) - 1

    def _series(self, items: Any, then: int) -> int:
        """Built from the back: the node that starts these items, which go on to `then`."""
        for kind, argument in reversed(list(items)):
            then = self._item(kind, argument, then)
        return then

    def _item(self, kind: Any, argument: Any, then: int) -> int:
        if kind in (op.LITERAL, op.NOT_LITERAL, op.ANY, op.IN):
            taken = _characters(kind, argument)
            symbols = "".join(symbol for symbol in ALPHABET if symbol in taken)
            ways = [self._node(symbols, then)] if symbols else []
            return self._node("", *ways, then) if taken.intersection(SEPARATORS) else (ways or [self._node("")])[0]
        if kind is op.SUBPATTERN:
            return self._series(argument[-1], then)
        if kind is op.BRANCH:
            return self._node("", *(self._series(branch, then) for branch in argument[1]))
        if kind in (op.MAX_REPEAT, op.MIN_REPEAT):
            least, most, items = argument
            return self._repeat(least, most, items, then)
        if kind is op.AT and argument in _EDGES:
            return then
        raise InputError(
            "the pattern may have letters, digits, classes, counts, groups and |, "
            "but no back-reference, look-around, condition or possessive count"
        )

    def _repeat(self, least: int, most: int, items: Any, then: int) -> int:
        first = then
        if most is op.MAXREPEAT:
            first = self._node("", then)
            self._onward[first].append(self._series(items, first))
        else:
            for _ in range(most - least):
                first = self._node("", self._series(items, first), then)
        for _ in range(least):  # the junction makes even an empty group count towards the limit
            first = self._node("", self._series(items, first))
        return first


def _characters(kind: Any, argument: Any) -> set[str]:
    if kind is op.ANY:
        return set(ALPHABET)
    if kind is op.NOT_LITERAL:
        return set(ALPHABET) - {chr(argument).upper()}
    if kind is op.CATEGORY:
        return set(_CATEGORIES[argument])
    if kind is op.IN:
        listed = set[str]().union(*(_characters(*item) for item in argument if item[0] is not op.NEGATE))
        return set(ALPHABET) - listed if argument[0][0] is op.NEGATE else listed
    first, last = argument if kind is op.RANGE else (argument, argument)
    for code in (first, last):
        if code > 127 or chr(code).upper() not in ALPHABET + SEPARATORS:
            raise InputError(f"the pattern has '{chr(code)}', and a code has only the letters A to Z and digits 0 to 9")
    return {chr(code).upper() for code in range(first, last + 1)}


@lru_cache(maxsize=256)
def compile_pattern(source: str) -> Pattern:
    return Pattern(source)
