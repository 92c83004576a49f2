"""A sentence's words with their places in it, so that a name or a text can be taken as it was written."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from sokhan.language.dictation.pack import DictationPack
from sokhan.language.text import HALF_SPACE

Span = tuple[int, int]

_LETTERS = r"(?:[^\W\d_][\u0300-\u036f\u064b-\u0655]*)+"
_WORD = re.compile(rf"{_LETTERS}(?:['’\u200c]{_LETTERS})*|\d+|[+&]")
_PAUSE = re.compile(r"[,.;:!?،؛؟\n]")
_DIGITS_NEXT = re.compile(r"-?\d| \d\d")
_LOOSE_ENDS = ' \t\n,;:،؛-–—"“”«»'


class Word(NamedTuple):
    raw: str
    key: str
    start: int
    end: int
    gap: str  # what stands between it and the word before

    @property
    def after_pause(self) -> bool:
        return self.gap != " " and bool(_PAUSE.search(self.gap))


def _meant(found: re.Match[str], pack: DictationPack) -> str:
    """The "be name" of "be name Ali Karimi" is «به نام». Beside digits such letters are part of a code."""
    typed, language = found[0], pack.language
    if not (typed.isascii() and typed.isalpha() and language.has_latin):
        return typed
    is_in_a_code = found.string[: found.start()][-1:].isdigit() or _DIGITS_NEXT.match(found.string, found.end())
    return typed if is_in_a_code else language.latin.small_word(typed) or typed


class Words:
    def __init__(self, text: str, pack: DictationPack) -> None:
        self.text, self.pack = text, pack
        for joined in pack.apart:
            text = text.replace(joined, joined.replace(HALF_SPACE, " "))
        self.all: list[Word] = []
        for found in _WORD.finditer(text):
            gap = text[self.all[-1].end : found.start()] if self.all else " "
            self.all.append(Word(found[0], pack.key(_meant(found, pack)) or found[0], *found.span(), gap))
        self._keys = " ".join(word.key for word in self.all)
        self._offsets = [0, *accumulate(len(word.key) + 1 for word in self.all)]

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, index: int) -> Word:
        return self.all[index]

    def __iter__(self) -> Iterator[Word]:
        return iter(self.all)

    def written(self, start: int, end: int) -> str:
        return self.text[self.all[start].start : self.all[end - 1].end] if start < end else ""

    def matches(self, source: str) -> Iterator[re.Match[str]]:
        return self.pack.phrase(source).finditer(self._keys)

    def span(self, match: re.Match[str], group: str | int = 0) -> Span:
        return bisect_left(self._offsets, match.start(group)), bisect_left(self._offsets, match.end(group))

    def spans(self, source: str) -> list[Span]:
        return [self.span(match) for match in self.matches(source)]

    def end_of(self, source: str, start: int) -> int | None:
        """Where a phrase ends, if it starts at this word."""
        match = self.pack.phrase(source).match(self._keys, self._offsets[start]) if start < len(self) else None
        end = self.span(match)[1] if match else None
        begins_a_code = end and end < len(self) and not self.all[end].gap  # as the "so" of SO1234 does
        return None if begins_a_code else end

    def past(self, source: str, start: int) -> int:
        """The first word from `start` that is not part of one such phrase after another."""
        while end := self.end_of(source, start):
            start = end
        return start

    def is_only(self, source: str) -> bool:
        """Whether the sentence is such phrases, and politeness."""
        polite = f"{source}|{self.pack.tail}|{self.pack.lead_in}"
        return self.past(polite, 0) == len(self) and bool(self.spans(source))

    def without(self, spans: Iterable[Span], stand_in: str = ",") -> str:
        text, done = "", 0
        for start, end in sorted(span for span in spans if span[0] < span[1]):
            text += f"{self.text[done : self.all[start].start]} {stand_in} " if self.all[start].start >= done else ""
            done = max(done, self.all[end - 1].end)
        return re.sub(r"^[\s,.]+|[\s,،]+\.?\s*$", "", text + self.text[done:]).strip(_LOOSE_ENDS)

    def after(self, index: int) -> str:
        """The text that follows so many words, as it was written."""
        return self.text[self.all[index - 1].end if index else 0 :].lstrip(" ,.:;،؛").strip()
