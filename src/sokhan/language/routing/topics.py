"""Words that ask for much the same thing, so that a task's few examples stand for more than their own spelling."""

from collections.abc import Iterator, Sequence, Sized
from functools import cache

from sokhan.language.pack import Language, load_language
from sokhan.language.parsing.chart import Span

_LONGEST = 4  # words


class Topics:
    def __init__(self, language: Language) -> None:
        self._phrases: dict[tuple[str, ...], list[str]] = {}
        self._stems: list[tuple[str, str]] = []
        lines = (language.folder / "topics.txt").read_text("utf-8").splitlines()
        for number, line in enumerate(line for line in lines if not line.startswith("#")):
            for phrase in line.split(", "):
                words, topic = language.normaliser.words(phrase), f"[{number}]"
                if phrase.endswith("*"):
                    self._stems.append((words[0], topic))
                else:
                    self._phrases.setdefault(words, []).append(topic)
        self._beginnings = tuple(stem for stem, _ in self._stems)

    def of(self, words: Sequence[str]) -> Iterator[str]:
        for start, end in spans_of(words):
            yield from self._phrases.get(tuple(words[start:end]), ())
        for word in (word for word in words if word.startswith(self._beginnings)):
            yield from (topic for stem, topic in self._stems if word.startswith(stem))


def spans_of(words: Sized) -> Iterator[Span]:
    """Those short enough to be a phrase or a name."""
    return (
        (start, end) for start in range(len(words)) for end in range(start + 1, min(start + _LONGEST, len(words)) + 1)
    )


@cache
def load_topics(language: str) -> Topics:
    return Topics(load_language(language))
