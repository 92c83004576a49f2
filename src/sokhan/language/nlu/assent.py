"""Whether a sentence, as a whole, is a finished yes to what the line said back: by the grammar, or else by a model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cache, cached_property
from itertools import accumulate

from sokhan.language.nlu.assent_model import AssentModel, load_assent_model
from sokhan.language.nlu.slips import meant_by
from sokhan.language.pack import MODEL_RULES, load_language
from sokhan.language.parsing.chart import Budget, Chart, Span, parse
from sokhan.language.parsing.grammar import Grammar, Marks
from sokhan.language.parsing.jsgf import VOID, Rule, Source
from sokhan.language.parsing.lexicon import PLAIN, Lexicon
from sokhan.language.text import Sentence
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.task.form import FormTask

ASSENT, HOLLOW, OFFER, KNOWN_VERB = (f"assent.{rule}" for rule in ("assent", "hollow", "offer", "known_verb"))
SUBJECT, CLASS = "assent.subject", "assent.as_"
THING, VERB = "<thing>", "<verb>"
GIVEN = ("start", "end", "word", "verb", "thing", "said_back", "own_yes", "own_filler")
"""The rules that assent.jsgf imports, which are matched here."""
MAX_WORDS, MOST_SLIPS = 40, 2
SURE = 0.9
"""The model gives no fainter yes, as a call would add two of those up to a sure one."""
MENDED = 0.97
"""Of a yes that the grammar takes once its typing slips are mended."""

_QUESTION = re.compile(r"[^.!?؟,،;:]*[?؟]")
_TRAILING_OFF = re.compile(r"(\.\.|…|[-–—,،])\s*$")
_LAST_WORD = re.compile(r"(?<!\S)(\w+)\W*$")

Given = Sequence[tuple[str, Span]]
"""Where the values that were said back stand, and the phrases of the task's own grammar."""


class Assent:
    """A read-back's own verb may be said back: "cancel it" is a yes to "Shall I cancel it?", and to nothing else."""

    def __init__(self, task: FormTask) -> None:
        self._task = task
        self._language = language = load_language(task.language)
        wordings = task.read_back or task.prompts.get("read_back") or language.prompts["read_back"]
        self._verbs, self._deeds = set[str](), set[str]()
        for words in map(language.normaliser.words, questions_in(wordings)):
            chart = self._parse(words, [("word", (at, at + 1)) for at in range(len(words))])
            for _, marks in chart.get(OFFER, {}).values():
                self._deeds |= _tagged(marks, "deed")
                self._verbs |= {words[mark.start] for mark in marks if mark.tag.name == "verb"}
        self._verbs -= language.ordinary_words
        self._deeds = self._deeds or self._first_deed(task.description or "") or self._first_deed(task.name) or {"book"}

    def _first_deed(self, text: str) -> set[str]:
        """Where the read-back offers nothing, the task's own "Cancel an order" tells what a yes does."""
        verbs = self._parse(self._language.normaliser.words(text)[:MAX_WORDS], ()).get(KNOWN_VERB, {})
        return _tagged(verbs[min(verbs)][1], "deed") if verbs else set()

    def chance(self, sentence: Sentence, given: Given, objections: Sequence[Span] | None) -> float:
        """`objections` spoil the model's yes unless they lie in a set phrase, as "can't wait" does. None bars it."""
        words = sentence.words
        if (verdict := self._by_grammar(words, given)) is not None:
            return float(verdict)
        if objections is None or not (model := load_assent_model(self._task.language)):
            return 0.0
        terms = self.terms(sentence, given)
        phrases = [span for span, term in terms.items() if term != words[span[0]]]
        if not all(any(start <= first and last <= end for start, end in phrases) for first, last in objections):
            return 0.0
        if 0 < sum(term not in model.rows for term in terms.values()) <= MOST_SLIPS:
            mended, given = self._without_slips(sentence, given, terms, model)
            if (verdict := self._by_grammar(mended.words, given)) is not None:
                return MENDED * verdict
            terms = self.terms(mended, given)
        if "book" not in self._deeds and THING in terms.values() and VERB not in terms.values():
            return 0.0  # to "Shall I cancel it?", "yes, I want the ticket" may be a refusal
        chance = model.chance(list(terms.values()))
        return chance if chance >= SURE else 0.0

    def _by_grammar(self, words: Sequence[str], given: Given) -> bool | None:
        """None where it has no view."""
        if len(words) > MAX_WORDS:
            return False
        chart = self._parse(words, [*given, *_places("verb", self._verbs, words)])
        if chart.get(HOLLOW):
            return False
        reading = chart.get(ASSENT, {}).get((-1, len(words)))
        return _tagged(reading[1], "deed") <= self._deeds if reading else None

    def terms(self, sentence: Sentence, given: Given) -> dict[Span, str]:
        """What the model reads: each longest phrase as its class, such as <good>, and the other words as they are."""
        words, classes = sentence.words, defaultdict[Span, list[str]](list)
        own = [*given, *_places("verb", self._verbs, words), *_places("thing", self._things, words)]
        for rule, readings in sorted(self._parse(words, own, classes=True).items()):
            for (start, end), (_, marks) in readings.items() if rule.startswith(CLASS) else ():
                suits = _tagged(marks, "deed") <= self._deeds and _tagged(marks, "subject") <= self._subjects
                if suits and sentence.pauses.isdisjoint(range(start + 1, end)):
                    classes[start, end].append(rule.removeprefix(CLASS))
        ends, terms, start = dict(sorted(classes)), {}, 0
        while start < len(words):
            span = start, ends.get(start, start + 1)
            terms[span] = f"<{'+'.join(classes[span])}>" if span in classes else words[start]
            start = span[1]
        return terms

    def _without_slips(
        self, sentence: Sentence, given: Given, terms: dict[Span, str], model: AssentModel
    ) -> tuple[Sentence, Given]:
        strange = {term for term in terms.values() if term not in model.rows}
        known = _single_words(self._task.language) | model.rows.keys()
        meant = [meant_by(word, known, self._language) if word in strange else (word,) for word in sentence.words]
        moved = [0, *accumulate(map(len, meant))]
        pauses = frozenset(moved[at] for at in sentence.pauses)
        mended = Sentence(tuple(word for words in meant for word in words), pauses, frozenset())
        return mended, [(name, (moved[start], moved[end])) for name, (start, end) in given]

    @cached_property
    def _subjects(self) -> set[str]:
        """ "Play it" is a yes where the task speaks of a film, and "book the hotel" is none on a coach line."""
        task = self._task
        texts = [task.name, task.description or "", *task.read_back]
        texts += [f"{name} {slot.label or ''} {slot.description or ''}" for name, slot in task.slots.items()]
        charts = (self._parse(self._language.normaliser.words(text)[:MAX_WORDS], (), classes=True) for text in texts)
        return {
            each
            for chart in charts
            for _, marks in chart.get(SUBJECT, {}).values()
            for each in _tagged(marks, "subject")
        }

    @cached_property
    def _things(self) -> set[str]:
        """What a task is named for: "yes, order the pizza"."""
        return (
            set(self._language.normaliser.words(self._task.name)[-1:])
            - self._language.ordinary_words
            - {*self._task.slots}
        )

    def trails_off(self, text: str) -> bool:
        """True of "yes..." and "yes, um", whose endings the words alone do not show."""
        last = _LAST_WORD.search(text)
        return bool(_TRAILING_OFF.search(text) or (last and not self._language.normaliser.words(last[1])))

    def _parse(self, words: Sequence[str], given: Given, classes: bool = False) -> Chart:
        grammar, lexicon = _compiled(self._task.language, classes)
        edges = ("start", (-1, 0)), ("end", (len(words), len(words) + 1))
        matches = [(f"given.{name}", *span, PLAIN) for name, span in (*edges, *given)]
        return parse(grammar, [*matches, *lexicon.matches(words)], Budget())


def questions_in(wordings: Iterable[str]) -> list[str]:
    """The clauses that ask, without what a template only states."""
    return [found for text in wordings for found in _QUESTION.findall(PLACEHOLDER.sub("0", text))]


def _tagged(marks: Marks, name: str) -> set[str]:
    return {mark.tag.value for mark in marks if mark.tag.name == name}


def _places(rule: str, wanted: Set[str], words: Sequence[str]) -> Given:
    return [(rule, (at, at + 1)) for at, word in enumerate(words) if word in wanted]


@cache
def _single_words(code: str) -> frozenset[str]:
    return frozenset(word for words in _compiled(code, classes=True)[0].terminals.values() for word in words)


@cache
def _compiled(code: str, classes: bool) -> tuple[Grammar, Lexicon]:
    """Kept apart from a task's grammar, where its many small words would slow every sentence and hide names."""
    language = load_language(code)
    for_model = [f"assent.{rule.name}" for rule in language.assent.rules if rule.name.startswith(MODEL_RULES)]
    given = Source("given", (), tuple(Rule(name, VOID, public=True) for name in GIVEN))
    sources = {"assent": language.assent, "given": given}
    grammar = Grammar(sources, for_model if classes else (ASSENT, HOLLOW, OFFER, KNOWN_VERB), language.normaliser)
    return grammar, Lexicon(grammar.terminals, {}, {}, (), ())
