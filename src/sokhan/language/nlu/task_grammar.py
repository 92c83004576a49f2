"""One grammar for a task: its language's, its slots' values and phrases, and its own JSGF."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, cached_property
from itertools import dropwhile, pairwise

from sokhan.errors import InputError
from sokhan.language.marking import read_marked
from sokhan.language.nlu.assent import Assent, questions_in
from sokhan.language.nlu.signals import TOPICS
from sokhan.language.nlu.spelling_variants import SpellingVariants
from sokhan.language.nlu.topics import Topic
from sokhan.language.nlu.value_tags import ValueTags
from sokhan.language.pack import PATTERNS, Language, load_language
from sokhan.language.parsing.chart import Budget, Chart, parse
from sokhan.language.parsing.grammar import Grammar
from sokhan.language.parsing.jsgf import (
    MAX_CHARACTERS,
    Choice,
    Expansion,
    Reference,
    Rule,
    Series,
    Source,
    Tagged,
    Words,
    read_leniently,
)
from sokhan.language.parsing.lexicon import Lexicon, Match
from sokhan.language.parsing.misheard import SoundMatcher
from sokhan.language.parsing.romanised import RomanisedReader
from sokhan.language.parsing.scope import IMPORTED, TASK
from sokhan.language.text import Sentence
from sokhan.language.wording.filling import singular
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.language.wording.terms import worded
from sokhan.task.form import FormTask
from sokhan.task.slots import Slot

SLOTS, NAMES, PHRASES, SIDES, ACTS, ANSWERS = "slots", "names", "phrases", "sides", "acts", "answers"
KIND_RULES = {"number": "numbers.number", "digits": "numbers.digits", "date": "dates.date", "time": "times.time"}
SIDE, ABOUT, OLD = "side", "about", "old"
PART_OF_DAY, PART_OF_DATE, IN_FIGURES = "times.part_of_day", "dates.part", "dates.in_figures"
BEFORE_NAME = "words.before_name"
WORD_STEPS = 40  # what looking a word up costs, beside a step of parsing
MOST_TOPIC_VALUES, MAX_TOPIC_CHARACTERS = 30, 200
MOST_TOPIC_EXAMPLES, MOST_INFLECTED = 12, 500
MOST_WORDS_OF_A_NAME = 3  # a longer description says what a slot is for, and does not name it


class TaskGrammar:
    exact_only: frozenset[str] = frozenset()  # the rules of names that are never matched by sound

    def __init__(
        self, task: FormTask, more: Mapping[str, Source] | None = None, more_roots: Sequence[str] = ()
    ) -> None:
        as_written, task = task, worded(task)
        self.task = task
        self.kinds: dict[str, str] = {name: slot.kind for name, slot in task.slots.items()}
        self.language = language = load_language(task.language)
        slots = task.slots.items()
        self.date_slots = [name for name, slot in slots if slot.kind == "date" and name not in task.searched]
        self.past_slots = {name for name in self.date_slots if _is_past(task.slots[name])}
        timed = [name for name, slot in slots if slot.kind in ("date", "time") and name not in self.past_slots]
        one_of_each = sorted(self.kinds[name] for name in timed) == ["date", "time"] and not task.searched
        self.day_and_time = timed if one_of_each else []
        # Their phrases are only what their names suggest.
        self.loosely_marked = {
            name for name in timed if self.kinds[name] == "time" and not as_written.slots[name].phrases
        }
        self.several_slots = [name for name, slot in slots if slot.several]
        # Those whose question a yes or a no may answer.
        self.answerable = [name for name, slot in slots if slot.kind == "yes_no" or slot.optional]
        self.counts_with_defaults = {name for name, slot in slots if slot.kind == "number" and slot.default is not None}
        self.has_conditions = any(slot.when or slot.optional or slot.default is not None for _, slot in slots)
        sources = task_sources(task, language) | dict(more or {})
        if self.answerable or self.several_slots:
            sources[ANSWERS] = language.answers
            more_roots = [*more_roots, *(f"{ANSWERS}.{rule.name}" for rule in language.answers.rules if rule.public)]
        self.phrase_rules = [
            f"{name}.{rule.name}"
            for name in (TASK, PHRASES, SIDES, ACTS)  # the earlier wins a tie
            for rule in sources[name].rules
            if rule.public
        ]
        self.own_rules = [rule for rule in self.phrase_rules if rule.startswith(f"{TASK}.")]
        self.value_rules = {name: _value_rule(name, slot) for name, slot in task.slots.items()}
        # Read even where no slot takes them, so that the 5 of "5 pm" is not taken for a number.
        self.kind_rules = [KIND_RULES[kind] for kind in ("number", "date", "time")]
        roots = [
            *self.phrase_rules,
            *self.value_rules.values(),
            *self.kind_rules,
            *language.beside_values,
            *more_roots,
            *[IN_FIGURES] * bool(self.past_slots),
        ]
        self.grammar = Grammar(sources, roots, language.normaliser, language.compiled)
        words_of = cache(language.normaliser.words)  # slots often share a list
        self.variants = SpellingVariants(task, words_of)
        names = {f"{NAMES}.{name}": _spellings(slot, words_of, language) for name, slot in task.slots.items()}
        self.by_sound = SoundMatcher(names, self.grammar.terminals, language)
        before = (phrase.partition("{}")[0] for slot in task.slots.values() if slot.values for phrase in slot.phrases)
        self._cue_words = tuple(dict.fromkeys(word for text in before for word in language.normaliser.words(text)[-1:]))
        self._lexicon = Lexicon(
            self.grammar.terminals,
            names,
            {f"{PATTERNS}.{name}": pattern for name, pattern in language.patterns.items()},
            language.name_suffixes,
            language.everyday_words,
        )
        self.romanised = RomanisedReader(names, self.grammar.terminals, self._lexicon, language)
        own = self._own_topics(as_written)
        self.plain_rules = [f"{ACTS}.cancel"] * ("cancel" in own)  # read as fillers
        if own & {"cancel", "amend"}:  # an earlier booking is then what the caller is expected to speak of
            own |= {"amend_kept", "existing"}
        dropped = tuple(f"{ACTS}.{topic}" for topic in own)
        self.phrase_rules = [rule for rule in self.phrase_rules if not rule.startswith(dropped)]

    @cached_property
    def topics(self) -> dict[str, Topic]:
        """For the slots whose bare values need cues. A task's own grammar has its own for numbers."""
        kinds = ["date"] * (len(self.date_slots) > 1 or bool(self.past_slots)) + ["number"] * (
            self.task.grammar is None
        )
        slots = {name: slot for name, slot in self.task.slots.items() if name not in self.task.searched}
        found = {name: self.language.topics.of(name, slot) for name, slot in slots.items() if slot.kind in kinds}
        firsts = {topic: name for name, topic in reversed(found.items()) if topic}
        return {name: topic for topic, name in firsts.items()}

    @cached_property
    def earlier_dates(self) -> dict[str, str]:
        """For a day of coming back or checking out, the slot that it is reckoned from."""
        ahead = [name for name in self.date_slots if name not in self.past_slots]
        later = [name for name in ahead if name in self.topics and self.topics[name].follows]
        if ahead[:1] == later[:1] != []:  # the task asks for the way back first
            ahead[:2] = ahead[1::-1]
        return {name: first for first, name in pairwise(ahead) if name in later}

    @cached_property
    def assent(self) -> Assent:
        return Assent(self.task)

    @cached_property
    def side_topics(self) -> dict[str, set[str]]:
        return {name: self._topics_of([name, *side.phrases]) for name, side in self.task.side_requests.items()}

    def _own_topics(self, task: FormTask) -> set[str]:
        """On a line, examples are ways to ask for the task, so what a third of them say is its subject too."""
        examples = [read_marked(each)[0] for each in task.examples[:MOST_TOPIC_EXAMPLES] if task.part_of]
        counts = Counter(topic for example in examples for topic in self._topics_of([example]))
        if task.description and f"{ACTS}.change" in self._chart_of(task.description):  # "Book or change"
            counts["amend"] = len(examples)
        return self._topics_of(_own_words(task)) | {each for each in counts if 3 * counts[each] >= len(examples)}

    def _topics_of(self, texts: Sequence[str]) -> set[str]:
        charts = list(map(self._chart_of, texts))
        return {topic for topic in TOPICS if any(f"{ACTS}.{topic}" in chart for chart in charts)}

    def _chart_of(self, text: str) -> Chart:
        return self.parse(text[:MAX_TOPIC_CHARACTERS], exactly=True, budget=Budget())[1]

    def parse(self, text: str, exactly: bool, budget: Budget) -> tuple[Sentence, Chart]:
        sentence = self.language.normaliser.sentence(text)
        budget.spend(WORD_STEPS * len(sentence.words))
        for index, word in reversed([*enumerate(sentence.words)]):
            if word.startswith(self._cue_words) and word not in self._cue_words:
                cue = next((cue for cue in self._cue_words if self._lexicon.is_glued(word, cue)), None)
                if cue and word not in self.language.common_words:
                    sentence = sentence.split(index, len(cue))
        if exactly or not self.romanised.applies(text):
            matches, doubtful = self._lexicon.matches(sentence.words, sentence.pauses), list[Match]()
        else:
            sentence, matches, doubtful = self.romanised.read(text, budget)
        if not exactly:
            doubtful += self.by_sound.matches(sentence, matches + doubtful)
            matches += [each for each in doubtful if each[0] not in self.exact_only]
        return sentence, parse(self.grammar, matches, budget)


def _own_words(task: FormTask) -> list[str]:
    """Where a task shows what it is about: its name, its description, its questions and its short lists of values."""
    texts = [task.name, task.description or "", *questions_in(task.read_back)]
    for name, slot in task.slots.items():
        values = slot.values if len(slot.values) <= MOST_TOPIC_VALUES else ()
        texts += [label(name, slot), *slot.ask, *slot.phrases, *(each.value for each in values)]
    return texts


def _is_past(slot: Slot) -> bool:
    """Whether a date slot takes no day to come, as a date of birth does."""
    today = date.today()
    return (slot.date_range(today)[1] or date.max) <= today


def task_sources(task: FormTask, language: Language) -> dict[str, Source]:
    """Every grammar by name. The task's own sees each slot as a rule, with no import."""
    texts = {TASK: task.grammar or "", **{IMPORTED + name: text for name, text in task.imports.items()}}
    if (length := sum(map(len, texts.values()))) > MAX_CHARACTERS:
        raise InputError(f"the grammar has {length:,} characters with its imports; the limit is {MAX_CHARACTERS:,}")
    tags = ValueTags(task, language.normaliser, {name: read_leniently(text) for name, text in texts.items()})
    own = tags.sources
    slots = task.slots.items()

    def made(name: str, expansions: dict[str, Expansion]) -> Source:
        return Source(name, (), tuple(Rule(slot, expansion, public=True) for slot, expansion in expansions.items()))

    return language.grammars | {
        NAMES: made(NAMES, {name: _sides(name, slot, language) or tags.spellings(name) for name, slot in slots}),
        SLOTS: made(SLOTS, {name: _slot_rule(name, slot) for name, slot in slots}),
        PHRASES: made(PHRASES, {name: _phrase_rule(name, task, language) for name in task.slots}),
        SIDES: made(SIDES, {"request": _side_rule(task)} if task.side_requests else {}),
        **{name: replace(each, imports=(Reference(f"{SLOTS}.*"), *each.imports)) for name, each in own.items()},
    }


def label(name: str, slot: Slot) -> str:
    return slot.label or name.replace("_", " ")


def _names(name: str, slot: Slot, language: Language) -> list[str]:
    """What callers may call a slot."""
    described = language.normaliser.words(slot.description or "")
    noun = " ".join(dropwhile(language.ordinary_words.__contains__, described))
    short = [noun] if noun and len(described) <= MOST_WORDS_OF_A_NAME else []
    nouns = [phrase[3:] for phrase in slot.phrases if slot.kind == "number" and phrase.startswith("{} ")]
    counted = [noun for noun in nouns if slot.default is not None or label(name, slot).endswith(f" {noun}")]
    return list(dict.fromkeys((label(name, slot), name.replace("_", " "), *short, *counted)))


def _sides(name: str, slot: Slot, language: Language) -> Expansion | None:
    """A yes_no slot's own name is its true side, unless it is a word such as "confirm", which says something else."""
    if slot.kind != "yes_no":
        return None
    words_of, topic = language.normaliser.words, language.topics.of(name, slot)
    names = [each for each in _names(name, slot, language) if not language.ordinary_words.issuperset(words_of(each))]
    sides: dict[tuple[str, ...], Expansion] = {}
    for yes, no in ((slot.yes, slot.no), (topic.yes, topic.no) if topic else ((), ()), (names, ())):
        for side, phrases in (("true", yes), ("false", no)):
            for phrase in filter(words_of, phrases):
                sides.setdefault(words_of(phrase), Tagged(Words(phrase), "name", side))
    return Choice(tuple(sides.values()))


def _value_rule(name: str, slot: Slot) -> str:
    return KIND_RULES.get(slot.kind, f"{NAMES}.{name}")


def _slot_rule(name: str, slot: Slot) -> Expansion:
    value = Tagged(Reference(_value_rule(name, slot)), name)
    if slot.kind != "list":
        return value
    # Slightly lighter, so that a name which itself starts with "the" is read whole.
    return Choice((value, Series((Reference(BEFORE_NAME), value))), (1, 0.99))


def _swaps(name: str, names: list[str], language: Language) -> Iterator[Expansion]:
    """Phrases such as "change Shiraz to Yazd", where only the old value tells the slot."""
    value = Reference(f"{SLOTS}.{name}")
    places: dict[str, Expansion] = {"": value, OLD: Tagged(value, OLD, name), "label": Choice(tuple(map(Words, names)))}
    for phrase in language.swap_phrases:
        parts = enumerate(PLACEHOLDER.split(phrase))
        yield Tagged(Series(tuple(places[part] if index % 2 else Words(part) for index, part in parts)), "no")


def _phrase_rule(name: str, task: FormTask, language: Language) -> Expansion:
    slot = task.slots[name]
    own = _names(name, slot, language)
    if slot.kind == "date" and sum(other.kind == "date" for other in task.slots.values()) > 1:
        own += topic.called if (topic := language.topics.of(name, slot)) else ()
    # A kind's words, such as "day", name a slot if no other is of that kind.
    only_one = sum(other.kind == slot.kind for other in task.slots.values()) == 1
    names = [*own, *(language.kind_labels.get(slot.kind, ()) if only_one else ())]
    by_label = [phrase.replace("{label}", each) for each in own for phrase in language.label_phrases]
    forms = [form.replace("{label}", each) for each in names for form in language.label_forms]
    phrases: list[Expansion] = [*(Tagged(Words(form), ABOUT, name) for form in forms), *_swaps(name, names, language)]
    for phrase in (*slot.phrases, *by_label):
        before, _, after = phrase.partition("{}")
        if language.normaliser.words(f"{before} {after}"):  # a bare value is placed by the question instead
            phrases.append(Series((Words(before), Reference(f"{SLOTS}.{name}"), Words(after))))
        if language.normaliser.words(before):
            phrases.append(Tagged(Words(before), "cue"))
    return Choice(tuple(phrases))


def _side_rule(task: FormTask) -> Expansion:
    requests = task.side_requests.items()
    return Choice(tuple(Tagged(Words(phrase), SIDE, name) for name, side in requests for phrase in side.phrases))


def _forms(spelling: tuple[str, ...], language: Language) -> list[tuple[str, ...]]:
    *rest, last = spelling
    one = singular(f" {last}", language.after_one).strip()
    return [(*rest, form) for form in (one, *(last + ending for ending in language.item_endings))]


def _spellings(slot: Slot, words: Callable[[str], tuple[str, ...]], language: Language) -> dict[tuple[str, ...], str]:
    """Of values that are one name written two ways, the first stands for both."""
    spellings = [(words(spelling), each.value) for each in slot.values for spelling in (each.value, *each.aliases)]
    if slot.several and len(slot.values) <= MOST_INFLECTED:  # items are common nouns: "mushroom", "two meals"
        spellings += [(form, value) for spelling, value in spellings if spelling for form in _forms(spelling, language)]
    owners = {"".join(spelling): value for spelling, value in reversed(spellings)}
    return {spelling: owners["".join(spelling)] for spelling, _ in spellings if spelling}
