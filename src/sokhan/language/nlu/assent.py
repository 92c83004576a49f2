"""Whether a sentence, as a whole, is a finished yes to what the line said back."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from sokhan.language.pack import load_language
from sokhan.language.parsing.chart import Budget, Chart, Span, parse
from sokhan.language.parsing.grammar import Grammar, Marks
from sokhan.language.parsing.jsgf import VOID, Rule, Source, read_jsgf
from sokhan.language.parsing.lexicon import PLAIN, Lexicon
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.task.form import FormTask

ASSENT, HOLLOW, OFFER, KNOWN_VERB = (f"assent.{rule}" for rule in ("assent", "hollow", "offer", "known_verb"))
GIVEN = ("start", "word", "verb", "said_back", "own_yes", "own_filler")
"""The rules that assent.jsgf imports, which are matched here."""
MAX_WORDS = 40

_QUESTION = re.compile(r"[^.!?؟,،;:]*[?؟]")
_TRAILING_OFF = re.compile(r"(\.\.|…|[-–—,،])\s*$")
_LAST_WORD = re.compile(r"(?<!\S)(\w+)\W*$")


class Assent:
    """A read-back's own verb may be said back: "cancel it" is a yes to "Shall I cancel it?", and to nothing else."""

    def __init__(self, task: FormTask) -> None:
        self._language = language = load_language(task.language)
        self._grammar, self._lexicon = _compiled(task.language)
        wordings = task.read_back or task.prompts.get("read_back") or language.prompts["read_back"]
        self._verbs, self._deeds = set[str](), set[str]()
        for words in map(language.normaliser.words, questions_in(wordings)):
            chart = self._parse(words, [("word", (at, at + 1)) for at in range(len(words))])
            for _, marks in chart.get(OFFER, {}).values():
                self._deeds |= _deeds(marks)
                self._verbs |= {words[mark.start] for mark in marks if mark.tag.name == "verb"}
        self._verbs -= language.ordinary_words
        self._deeds = self._deeds or self._first_deed(task.description or "") or self._first_deed(task.name) or {"book"}

    def _first_deed(self, text: str) -> set[str]:
        """Where the read-back offers nothing, the task's own "Cancel an order" tells what a yes does."""
        verbs = self._parse(self._language.normaliser.words(text)[:MAX_WORDS], ()).get(KNOWN_VERB, {})
        return _deeds(verbs[min(verbs)][1]) if verbs else set()

    def is_whole(self, words: Sequence[str], given: Iterable[tuple[str, Span]]) -> bool:
        """`given` places the values that were said back, and the phrases of the task's own grammar."""
        if len(words) > MAX_WORDS:
            return False
        verbs = [("verb", (at, at + 1)) for at, word in enumerate(words) if word in self._verbs]
        chart, whole = self._parse(words, [*given, *verbs]), (-1, len(words))
        reading = chart.get(ASSENT, {}).get(whole)
        return reading is not None and _deeds(reading[1]) <= self._deeds and whole not in chart.get(HOLLOW, ())

    def trails_off(self, text: str) -> bool:
        """True of "yes..." and "yes, um", whose endings the words alone do not show."""
        last = _LAST_WORD.search(text)
        return bool(_TRAILING_OFF.search(text) or (last and not self._language.normaliser.words(last[1])))

    def _parse(self, words: Sequence[str], given: Iterable[tuple[str, Span]]) -> Chart:
        matches = [(f"given.{name}", *span, PLAIN) for name, span in [("start", (-1, 0)), *given]]
        return parse(self._grammar, [*matches, *self._lexicon.matches(words)], Budget())


def questions_in(wordings: Iterable[str]) -> list[str]:
    """The clauses that ask, without what a template only states."""
    return [found for text in wordings for found in _QUESTION.findall(PLACEHOLDER.sub("0", text))]


def _deeds(marks: Marks) -> set[str]:
    return {mark.tag.value for mark in marks if mark.tag.name == "deed"}


@cache
def _compiled(code: str) -> tuple[Grammar, Lexicon]:
    """Kept apart from a task's grammar, where its many small words would slow every sentence and hide names."""
    language = load_language(code)
    sources = {
        "assent": read_jsgf((language.folder / "assent.jsgf").read_text("utf-8")),
        "given": Source("given", (), tuple(Rule(name, VOID, public=True) for name in GIVEN)),
    }
    grammar = Grammar(sources, (ASSENT, HOLLOW, OFFER, KNOWN_VERB), language.normaliser)
    return grammar, Lexicon(grammar.terminals, {}, {}, (), ())
