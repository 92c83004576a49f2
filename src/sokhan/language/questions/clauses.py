"""Cuts a sentence into clauses, with or without punctuation, and finds those that have the form of a question."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from sokhan.language.questions.pack import ClauseKind, QuestionPack

FEWEST_WORDS = 3
"""Of a question that only its mark shows. A shorter one is an answer given with a doubt: "Shiraz?"."""

_TOKEN = re.compile(
    r"[^\W_](?:[^\W_]|[\u0300-\u036f\u064b-\u0655\u200c]|['’](?=\w)|(?<=\d)[.:,/](?=\d))*|[?؟]|[.!;؛\n]|[,،:—–]"
)
_MARKS = {"?": "?", "؟": "?", **dict.fromkeys(".!;؛\n", "."), **dict.fromkeys(",،:—–", ",")}
_LOOKED_BACK = 8  # words, for a clause that is not finished


class Clause(NamedTuple):
    kind: ClauseKind
    start: int  # in words and marks
    end: int
    text: str  # as it was written


class Clauses:
    def __init__(self, text: str, pack: QuestionPack) -> None:
        self._text, self._pack, self._patterns = text, pack, pack.compiled
        self._tokens = list(_TOKEN.finditer(text))
        self._keys = [_MARKS.get(token[0]) or pack.key(token[0]) or token[0] for token in self._tokens]
        self._joined = " ".join(self._keys)
        self._offsets = [0, *accumulate(len(key) + 1 for key in self._keys)]

    def has(self, phrase: str) -> bool:
        return bool(self._patterns[phrase].search(self._joined))

    def is_only(self, phrase: str) -> bool:
        """Whether the sentence is one of the pack's phrases, and politeness."""
        rest, found = self._patterns[phrase].subn("", self._joined)
        return bool(found) and not self._patterns["polite"].sub("", rest).strip()

    def questions(self) -> list[Clause]:
        """A piece of no kind goes on with the question before it, if that is in the same sentence."""
        found: list[Clause] = []
        wishing = False  # the mark at the end of "can you make it Friday, for two?" is that wish's
        for start, end in pairwise(self._cuts()):
            first = self._past_links(start, end)
            kind = self._kind(first, end)
            follows = bool(found) and found[-1].end == start
            if follows and not kind and self._keys[start - 1] not in ".?":
                kind, first = found[-1].kind, found.pop().start
            elif not (kind or wishing) and self._keys[end - 1] == "?" and (follows or end - first > FEWEST_WORDS):
                kind = "maybe"
            wishing = (wishing or (kind == "wish" and self._asks(first, end))) and self._keys[end - 1] not in ".?"
            if kind and kind != "wish":
                found.append(Clause(kind, first, end, self._written(first, end)))
        return found

    def without(self, clauses: Sequence[Clause]) -> str:
        """The rest of the sentence, less the words that only led to those clauses."""
        edges = [0, *(edge for clause in clauses for edge in (clause.start, clause.end)), len(self._keys)]
        *earlier, last = zip(edges[::2], edges[1::2], strict=True)
        spans = [*((start, self._before_links(start, end)) for start, end in earlier), last]
        return ", ".join(filter(None, (self._written(*span) for span in spans)))

    def _cuts(self) -> list[int]:
        cuts = {0, len(self._keys), *(at for at, key in enumerate(self._keys, 1) if key in _MARKS)}
        ends = {self._place(found.end()) for found in self._patterns["ends"].finditer(self._joined)}
        return sorted(cuts | ends | set(self._starts()))

    def _starts(self) -> Iterator[int]:
        for found in self._patterns["starts"].finditer(self._joined):
            at = self._place(found.start())
            if not self._patterns["unfinished"].search(" ".join(self._keys[max(at - _LOOKED_BACK, 0) : at])):
                yield at

    def _kind(self, start: int, end: int) -> ClauseKind | None:
        keys = " ".join(self._keys[start:end])
        return next((kind for kind, pattern in self._pack.kinds_of_clause if pattern.match(keys)), None)

    def _asks(self, start: int, end: int) -> bool:
        return bool(self._patterns["requests"].match(" ".join(self._keys[start:end])))

    def _past_links(self, start: int, end: int) -> int:
        link = self._patterns["link"].match
        while start < end and (found := link(self._joined, self._offsets[start], self._offsets[end] - 1)):
            start = self._place(found.end())
        return start

    def _before_links(self, start: int, end: int) -> int:
        for at in range(max(start, end - _LOOKED_BACK), end):
            if not self._patterns["link"].sub("", " ".join(self._keys[at:end])).strip(" ,"):
                return at
        return end

    def _place(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)

    def _written(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[end - 1].end()] if start < end else ""
