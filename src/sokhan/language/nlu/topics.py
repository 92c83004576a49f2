"""A language's `cues.yaml`: what a slot is about, as its own words show, and how callers then speak of it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from sokhan.language.nlu.context import Phrases
from sokhan.task.slots import Slot

WordsOf = Callable[[str], tuple[str, ...]]


class Topic:
    """Such as the day of coming back. The fields are explained in docs/adding-a-language.md."""

    def __init__(self, given: Mapping[str, Any], words_of: WordsOf) -> None:
        self.kind: str = given["kind"]
        self.follows: bool = given.get("follows", False)
        self.needs_year: bool = given.get("needs_year", False)
        self.yes: list[str] = given.get("yes", [])
        self.no: list[str] = given.get("no", [])
        self.called: list[str] = given.get("called", [])
        self.names = set(map(words_of, given.get("names", ())))
        self.words, self.before, self.after, self.leads = (
            Phrases(map(words_of, given.get(key, ()))) for key in ("words", "before", "after", "leads")
        )

    def is_in(self, words: tuple[str, ...]) -> bool:
        return any(any(self.words.starting(words, start)) for start in range(len(words)))


class Topics:
    def __init__(self, file: Path, words_of: WordsOf, counts: frozenset[str]) -> None:
        """`counts` are the words, such as "number of", that say nothing in a slot's name."""
        given = YAML(typ="safe").load(file)
        self._topics = [Topic(each, words_of) for each in given["topics"]]
        self._words_of, self._counts = words_of, counts
        self.day_leads = Phrases(map(words_of, given["day_leads"]))
        self.range_joints = Phrases(map(words_of, given.get("range_joints", ())))

    def of(self, name: str, slot: Slot) -> Topic | None:
        """Told by its name, or else its label, its description or its question: the first that fits just one topic."""
        topics = [topic for topic in self._topics if topic.kind == slot.kind]
        for text in filter(None, (name, slot.label, slot.description, *slot.ask)) if topics else ():
            words = self._words_of(text)
            whole = tuple(word for word in words if word not in self._counts)
            if len(fitting := [topic for topic in topics if whole in topic.names or topic.is_in(words)]) == 1:
                return fitting[0]
        return None
