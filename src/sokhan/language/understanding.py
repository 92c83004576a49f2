"""Natural language understanding (NLU): an N-best list in, ranked acts out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tzlocal import get_localzone_name

from sokhan.errors import InputError
from sokhan.language.acts import Act, ActKind, Hypothesis, Prompt
from sokhan.language.dictation.interjections import is_no_change, is_none
from sokhan.language.dictation.reader import DictationReader
from sokhan.language.dictation.slots import is_code, takes_dictation
from sokhan.language.keypad import acts_of_keys
from sokhan.language.nlu.chunking import Chunker, whole_value
from sokhan.language.nlu.examples import learn_examples
from sokhan.language.nlu.meaning import acts_of
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.pack import load_language
from sokhan.language.parsing.chart import Budget
from sokhan.language.placer.placer import Placer
from sokhan.language.questions.reader import QuestionReader, beside_wishes
from sokhan.language.routing.encoders import encoder_for
from sokhan.language.routing.router import Router
from sokhan.language.routing.sides import side_chooser
from sokhan.language.routing.wishes import TAKEN_ALONG, in_place_of_waiting, tasks_meant, wish_in, wished
from sokhan.language.search.grammar import SearchGrammar
from sokhan.language.search.meaning import search_acts
from sokhan.language.shapes import MAX_SENTENCE_CHARACTERS, MAX_TURN_CHARACTERS
from sokhan.language.user_acts import ActClassifier
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask
from sokhan.task.search import SearchTask
from sokhan.task.slots import DICTATED, SlotValue

if TYPE_CHECKING:
    from sokhan.language.own.function import OwnUnderstanding

MAX_HYPOTHESES = 100

_NO_QUESTION, _OPENING = Prompt("ask"), Prompt("ask", note="greeting")

Meaning = tuple[ActKind, str | None, SlotValue | None]
"""An act without its confidence."""
Scores = Mapping[Meaning, float]


class Understander:
    """Compiles a task's grammar once. It keeps nothing between calls to `understand`."""

    def __init__(self, task: FormTask, line_router: Router | None = None) -> None:
        self.grammar: TaskGrammar
        self._parse: Callable[..., list[Act]]
        self.grammar, self._parse = (
            (SearchGrammar(task), search_acts) if isinstance(task, SearchTask) else (TaskGrammar(task), _form_acts)
        )
        self.placer = learn_examples(self.grammar)
        dictated = any(map(takes_dictation, task.slots.values()))
        self.dictation = DictationReader(self.grammar.task) if dictated else None
        self.questions = QuestionReader(self.grammar)
        self.timezone = task_zone(task)
        self.router = Router(task, encoder_for(task)) if isinstance(task, LineTask) else None
        self.user_acts = (
            ActClassifier(task.conversation, self._as_an_answer) if isinstance(task, ConversationLine) else None
        )
        self.sides = side_chooser(task, self.router or line_router)
        self.subtask: Callable[[str], Understander] = cache(lambda name: Understander(task.subtasks[name], self.router))

    def understand(
        self, hypotheses: Sequence[Hypothesis], prompt: Prompt | None, started: datetime, given: Scores | None = None
    ) -> list[Act]:
        """What the caller did, likeliest first. `prompt` is what the line just said, and `started` the call's start.

        `given` has the acts that the recogniser sent beside its words, if it sent any.
        """
        acts, prompt = self.parse(hypotheses, prompt, started, given), prompt or _NO_QUESTION
        if not self.own:
            return acts
        offering = [prompt.task or self.grammar.task.name] * bool(prompt.offer)
        return self.own.revised(acts, hypotheses, prompt, started, offering, None)

    @cached_property
    def own(self) -> "OwnUnderstanding | None":
        """If the task, or any of the line's, names a function. None of its code runs until a sentence needs it."""
        if not any(task.understanding for task in (self.grammar.task, *self.grammar.task.subtasks.values())):
            return None
        from sokhan.language.own.function import OwnUnderstanding  # slow to import, and few tasks need it

        return OwnUnderstanding(self)

    def in_hand(self, task: str | None) -> "Understander":
        """That of one of a line's tasks, or with None this one."""
        return self.subtask(task) if task and self.router else self

    def parse(
        self, hypotheses: Sequence[Hypothesis], prompt: Prompt | None, started: datetime, given: Scores | None = None
    ) -> list[Act]:
        """As `understand`, but with none of the user's code: what Sokhan itself makes of the turn."""
        if len(hypotheses) > MAX_HYPOTHESES:
            raise InputError(f"{len(hypotheses)} hypotheses in one turn; the limit is {MAX_HYPOTHESES}")
        for rank, hypothesis in enumerate(hypotheses, 1):
            refuse_bad(hypothesis, rank)
        if (length := sum(len(hypothesis.text) for hypothesis in hypotheses)) > MAX_TURN_CHARACTERS:
            raise InputError(f"{length:,} characters in one turn's hypotheses; the limit is {MAX_TURN_CHARACTERS:,}")
        now, prompt, budget = self.local(started), prompt or _NO_QUESTION, Budget()
        in_hand = self.subtask(prompt.task) if self.router and prompt.task else self
        parse = partial(in_hand._acts, prompt=prompt, now=now, budget=budget)
        if self.user_acts:
            totals = summed((self.user_acts.read(one.text), one.confidence) for one in hypotheses)
            return ranked(merged(totals, given or {}))
        reader = in_hand.dictation if in_hand.dictation and in_hand.dictation.applies(prompt) else None
        typed = len(hypotheses) == 1 and hypotheses[0].confidence == 1
        read = partial(reader.read, prompt=prompt, parse=parse, typed=typed) if reader else parse
        heard = reader.weighted(hypotheses, prompt) if reader else hypotheses
        totals = summed(
            (in_hand.questions.read(one.text, prompt, parse, read, budget), one.confidence) for one in heard
        )
        # Sorted before `merged` caps them, so that totals above 1 keep their order.
        acts = ranked(merged(dict(_likeliest_first(totals)), given or {}))
        acts = reader.settled(acts, prompt) if reader else acts
        acts = in_hand.sides.added_to(acts, self.grammar.romanised.written(hypotheses)) if in_hand.sides else acts
        return self.with_wishes(acts, hypotheses, prompt, started) if self.router else acts

    def with_wishes(
        self, acts: Sequence[Act], hypotheses: Sequence[Hypothesis], prompt: Prompt, started: datetime
    ) -> list[Act]:
        """On a line with several tasks: what the task in hand made of a turn, any wish for another, and its values."""
        as_typed, hypotheses = hypotheses, self.grammar.romanised.written(hypotheses)
        assert self.router
        nameless = self._without_a_name(acts, hypotheses, prompt)
        with_any = partial(wished, self.router, hypotheses=hypotheses, prompt=prompt)
        acts = nameless or in_place_of_waiting(acts, prompt, with_any) or beside_wishes(acts, with_any)
        for name in tasks_meant(acts, prompt):
            acts += self.taken_along(name, as_typed, started)
        return acts

    def taken_along(self, task: str, hypotheses: Sequence[Hypothesis], started: datetime) -> list[Act]:
        """What a wish for one of the line's tasks tells that task."""
        said = self.subtask(task).parse(hypotheses, _OPENING, started)
        return [replace(act, task=task) for act in said if act.kind in TAKEN_ALONG]

    def _without_a_name(self, acts: Sequence[Act], hypotheses: Sequence[Hypothesis], prompt: Prompt) -> list[Act]:
        """The turn as a wish, where what was taken for a name is in the line's own words, as "track parcel" may be."""
        assert self.router
        said = next((act for act in acts if act.kind == "said"), None)
        if not said or not self._own_words.issuperset(self.grammar.language.normaliser.words(str(said.value))):
            return []
        others = wished(self.router, [act for act in acts if act.slot != said.slot], hypotheses, prompt)
        return others if wish_in(others) else []

    @cached_property
    def _own_words(self) -> set[str]:
        """Those of a line's examples and descriptions, but for names in them."""
        texts = (text for task in self.grammar.task.subtasks.values() for text in (task.description, *task.examples))
        plain = (word for text in texts for at, word in enumerate((text or "").split()) if not (at and word.istitle()))
        return set(self.grammar.language.normaliser.words(" ".join(plain)))

    def keys(self, keys: str, prompt: Prompt, started: datetime) -> list[Act]:
        """What pressing these keys does. `started` is taken as by `understand`, though no key depends on it."""
        return acts_of_keys(keys, prompt, self.grammar.task.slots)

    def as_keys(self, hypotheses: Sequence[Hypothesis], prompt: Prompt, given: Scores | None = None) -> list[Act]:
        """What typed digits do while the keypad is offered, as a chat has no other keypad. Nothing for other input."""
        typed = hypotheses[0].text.strip() if len(hypotheses) == 1 and hypotheses[0].confidence == 1 else ""
        if not prompt.keypad or not (digits := typed.removesuffix("#")).isdecimal():
            return []
        acts = acts_of_keys("".join(str(int(digit)) for digit in digits), prompt, self.grammar.task.slots)
        return ranked(merged(summed([(acts, 1)]), given or {})) if acts else []

    def value(self, slot: str, text: str, started: datetime) -> SlotValue | None:
        """The slot's value, if `text` is one and nothing more."""
        refuse_bad(Hypothesis(text), 1)
        if self.user_acts:
            return self.grammar.task.slots[slot].typed(text)
        if self.dictation and (self.grammar.kinds[slot] in DICTATED or is_code(self.grammar.task.slots[slot])):
            return self.dictation.value(slot, text)
        return self.grammar.variants.as_written(
            slot, whole_value(self.grammar, slot, text, self.local(started).date()), text
        )

    def nearest(self, slot: str, text: str, count: int) -> list[str]:
        """The `count` values of a list slot that sound most like some words of `text`, nearest first."""
        refuse_bad(Hypothesis(text), 1)
        index = self.grammar.by_sound.indexes[self.grammar.value_rules[slot]]
        return index.nearest(self.grammar.language.normaliser.words(text), count)

    def local(self, moment: datetime) -> datetime:
        """On the callers' clock."""
        if moment.utcoffset() is None:
            raise InputError(f"the call's start, {moment}, has no time zone")
        return moment.astimezone(self.timezone)

    def _as_an_answer(self, text: str) -> list[Act]:
        return self._acts(text, Prompt("confirm"), datetime.now(self.timezone), Budget())

    def _needs_one_or_more(self, prompt: Prompt) -> bool:
        if prompt.kind != "ask" or len(prompt.ask) != 1 or prompt.check:
            return False
        return prompt.ask[0] in self.grammar.several_slots and not self.grammar.task.slots[prompt.ask[0]].optional

    def _acts(self, text: str, prompt: Prompt, now: datetime, budget: Budget) -> list[Act]:
        language = self.grammar.task.language
        if prompt.changing and is_no_change(text, language):
            return [Act("unsure")]
        acts = self._parse(self.grammar, self.placer, text, prompt, now.date(), budget, now)
        if self._needs_one_or_more(prompt) and not any(act.slot for act in acts) and is_none(text, language):
            return [Act("unfit", prompt.ask[0])]
        agrees = prompt.kind == "read_back" and any(act.kind == "yes" for act in acts)
        if agrees and self.grammar.assent.trails_off(text):
            return [Act("unsure")]
        if self.router and not prompt.choices:  # the router reads a wish better than a task's name shows it
            return [act for act in acts if act.slot is None]
        as_written = self.grammar.variants.as_written
        return [Act(act.kind, act.slot, as_written(act.slot, act.value, text), act.confidence) for act in acts]


def _form_acts(
    grammar: TaskGrammar, placer: Placer, text: str, prompt: Prompt, today: date, budget: Budget, now: datetime
) -> list[Act]:
    chunker = Chunker(grammar, text, prompt, today, budget=budget, now=now)
    return acts_of(chunker.chunks(placer), chunker.sentence, prompt, grammar, chunker.chart)


def summed(hypotheses: Iterable[tuple[Iterable[Act], float]]) -> dict[Meaning, float]:
    """Each meaning's confidence over an N-best list, from each hypothesis's acts and its weight."""
    totals: dict[Meaning, float] = {}
    for acts, weight in hypotheses:
        for act in acts:
            meaning = act.kind, act.slot, act.value
            totals[meaning] = totals.get(meaning, 0.0) + act.confidence * weight
    return totals


def given_scores(hypotheses: Sequence[tuple[Iterable[Act | None], float]]) -> Scores | None:
    """The same for the hypotheses that a recogniser sent as acts, if any. An act of None is one with no use here."""
    return summed((filter(None, dict.fromkeys(acts)), weight) for acts, weight in hypotheses) if hypotheses else None


def merged(parsed: Scores, given: Scores) -> dict[Meaning, float]:
    """A recogniser's words and its acts are two views of the same speech, so they do not add up."""
    return {meaning: min(max(parsed.get(meaning, 0.0), given.get(meaning, 0.0)), 1.0) for meaning in (*parsed, *given)}


def ranked(scores: Scores) -> list[Act]:
    return [Act(*meaning, score) for meaning, score in _likeliest_first(scores)]


def _likeliest_first(scores: Scores) -> list[tuple[Meaning, float]]:
    return sorted(scores.items(), key=lambda entry: -entry[1])


def task_zone(task: FormTask) -> ZoneInfo:
    """Where the callers are: as the task says, or where its language is spoken, or else where this machine is."""
    return time_zone(task.timezone or load_language(task.language).timezone or machine_zone())


def zone_is_known(task: FormTask) -> bool:
    """Whether `task_zone` is more than a guess."""
    return bool(task.timezone or load_language(task.language).timezone)


def machine_zone() -> str:
    return get_localzone_name() or "UTC"


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"unknown time zone '{name}'") from None


def best_values(acts: Sequence[Act]) -> dict[str, SlotValue]:
    """Each slot's likeliest value among ranked acts."""
    values: dict[str, SlotValue] = {}
    for act in acts:
        if act.kind in ("inform", "mention") and act.slot is not None and act.value is not None:
            values.setdefault(act.slot, act.value)
    return values


def best_answer(acts: Sequence[Act]) -> ActKind | None:
    """The likelier of yes and no among ranked acts."""
    return next((act.kind for act in acts if act.kind in ("yes", "no")), None)


def refuse_bad(hypothesis: Hypothesis, rank: int) -> None:
    if (length := len(hypothesis.text)) > MAX_SENTENCE_CHARACTERS:
        raise InputError(f"a sentence of {length:,} characters; the limit is {MAX_SENTENCE_CHARACTERS:,}")
    if not 0 <= hypothesis.confidence <= 1:
        raise InputError(f"hypothesis {rank} has confidence {hypothesis.confidence}; it must be from 0 to 1")
