"""A language's `context.yaml`: the words round a number, a date or a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ruamel.yaml import YAML

from sokhan.language.parsing.chart import Span

ANY_WORD = "*"


class Phrases:
    """Short runs of words, to be looked for just before or just after a place in a sentence."""

    def __init__(self, phrases: Iterable[tuple[str, ...]]) -> None:
        self._phrases = frozenset(phrases)
        self._lengths = sorted(set(map(len, self._phrases)), reverse=True)
        self._firsts, self._lasts = ({phrase[at] for phrase in self._phrases} for at in (0, -1))

    def starting(self, words: Sequence[str], start: int) -> Iterator[Span]:
        if start < len(words) and (words[start] in self._firsts or ANY_WORD in self._firsts):
            for end in (start + length for length in self._lengths if start + length <= len(words)):
                if not self._phrases.isdisjoint((tuple(words[start:end]), (ANY_WORD, *words[start + 1 : end]))):
                    yield start, end

    def ending(self, words: Sequence[str], end: int) -> Iterator[Span]:
        if end and words[end - 1] in self._lasts:
            for start in (end - length for length in self._lengths if length <= end):
                if tuple(words[start:end]) in self._phrases:
                    yield start, end


class Context:
    """The fields are explained in docs/adding-a-language.md."""

    def __init__(self, file: Path, words_of: Callable[[str], tuple[str, ...]]) -> None:
        def phrases(texts: Iterable[str]) -> Phrases:
            # A sign is a word of its own.
            return Phrases(tuple(word for part in text.split() for word in words_of(part) or (part,)) for text in texts)

        def words(texts: Iterable[str]) -> frozenset[str]:
            return frozenset(words_of(" | ".join(texts)))

        lists = YAML(typ="safe").load(file)
        self.before, self.after = (
            {kind: phrases(texts) for kind, texts in lists[side].items()} for side in ("before", "after")
        )
        self.askable, self.harmless, self.links, self.counting, self.none_before, self.none_after = (
            phrases(lists[key]) for key in ("askable", "harmless", "links", "counting", "none_before", "none_after")
        )
        self.one_before, self.add_before, self.add_after = (
            phrases(lists.get(key, ())) for key in ("one_before", "add_before", "add_after")
        )
        self.gaps, self.counts = words(lists["gaps"]), words(lists["counts"])
        self.people = {word: group for group, texts in lists["people"].items() for word in words(texts)}
