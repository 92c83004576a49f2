"""What a task's slots are called, how they are asked for and what is said round their values, where it gives no words.

NLG and NLU both read this, so a caller who repeats the line's words is understood.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sokhan.language.pack import load_language
from sokhan.language.wording.filling import singular
from sokhan.language.wording.slot_names import Clues, Meaning, SlotNames, load_slot_names, rewritten
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.task.form import FormTask
from sokhan.task.slots import Slot

Task = TypeVar("Task", bound=FormTask)
Words = tuple[str, ...]
Found = Sequence[tuple[Meaning, dict[str, str]]]
"""The rules that are about a slot, in the language's order, each with its groups."""

_RANK_OF_A_PHRASE, _RANK_OF_A_CLAUSE = 55, 90
_MARKUP = re.compile(r"[{}\[\]]")
_QUESTION_MARKS = ("?", "؟")


@dataclass(frozen=True)
class Terms:
    """A slot's, from its language. The slot's own `ask`, `phrases`, `yes` and `no` come before these."""

    label: str
    ask: Words = ()
    phrases: Words = ()
    say: str | None = None  # round the value, in place of the first phrase
    none: str | None = None  # for 0, or for no item of several
    yes: Words = ()
    no: Words = ()
    rank: int = _RANK_OF_A_CLAUSE  # a summary goes from the lowest to the highest
    runs_on: bool = False  # from the rank just below, with no comma: "from Tehran to Shiraz"
    weekday: bool = True
    may_decline: bool = False  # its question shows that it is optional

    @property
    def around(self) -> str | None:
        """What is said round a value."""
        return self.say or next(iter(self.phrases), None)

    @property
    def marks_its_slot(self) -> bool:
        """Whether that is a phrase, as "from {}" is, and not a clause."""
        return bool(self.phrases and not self.say)


def worded(task: Task) -> Task:
    """The task with each slot's missing label, question, phrases and sides filled in."""
    if task.subtasks or all(has_own_words(task, name) for name in task.slots):
        return task
    slots = {}
    for name, terms in terms_of(task).items():
        slot = task.slots[name]
        changes: dict[str, Any] = {
            key: getattr(slot, key) or getattr(terms, key) for key in ("ask", "phrases", "yes", "no")
        }
        slots[name] = slot.model_copy(update={"label": terms.label, **changes})
    return task.model_copy(update={"slots": slots})


def has_own_words(task: FormTask, name: str) -> bool:
    """Then nothing need be read from its language, which saves time as a line starts."""
    slot = task.slots[name]
    has_question = slot.ask or _is_asked_as_a_search_asks(task, name)
    return bool(slot.label and has_question and (slot.phrases or speaks_for_itself(task, name)))


def _is_asked_as_a_search_asks(task: FormTask, name: str) -> bool:
    """ "Which class would you like?" suits a column that the task or its language has phrases for."""
    slot = task.slots[name]
    return name in task.searched and bool(slot.phrases) and slot.kind not in ("date", "time")


def speaks_for_itself(task: FormTask, name: str) -> bool:
    """A task's only date needs no words to tell its slot, nor its only time."""
    kind = task.slots[name].kind
    return kind in ("date", "time") and sum(other.kind == kind for other in task.slots.values()) == 1


def label_for(language: str, name: str, kind: str) -> str:
    """What to call a table's column that has no label."""
    names = load_slot_names(language)
    return next(_labels(names, Clues(_term(language, Clues(name, kind)) or _spaced(name), kind)))


def terms_of(task: FormTask) -> dict[str, Terms]:
    names, clues = load_slot_names(task.language), _clues(task)
    given = {name: [label] for name, slot in task.slots.items() if (label := _own_label(name, slot))}
    best = _distinct({name: given.get(name) or [*_labels(names, clues[name]), _spaced(name)] for name in clues})
    labels = {name: best[name] or slot.label or _spaced(name) for name, slot in task.slots.items()}
    found = {name: _rules(names, clues[name], labels[name]) for name in clues}

    def marking(name: str) -> list[Words]:
        own = task.slots[name].phrases
        return [(each,) for each in own] or _offered(names, found[name], "phrases")

    asks = _distinct({name: _offered(names, found[name], "ask") for name in clues})
    phrases: dict[str, Words | None] = {}
    for kind in {slot.kind for slot in task.slots.values()}:  # a value's kind tells the rest apart
        alike = [name for name in clues if clues[name].kind == kind]
        phrases |= _distinct({name: marking(name) for name in alike})
    return {
        name: _terms(task, name, labels[name], asks[name] or (), phrases[name] or (), found[name]) for name in clues
    }


def _terms(task: FormTask, name: str, label: str, ask: Words, phrases: Words, found: Found) -> Terms:
    slot, language, names = task.slots[name], load_language(task.language), load_slot_names(task.language)

    def first(key: str) -> Words:
        return next(iter(_offered(names, found, key)), ())

    if slot.phrases or has_own_words(task, name):
        phrases = ()
    says = _said_round(names, found, phrases, slot.kind not in ("date", "time") or speaks_for_itself(task, name))
    phrases += tuple(one for each in phrases if (one := _for_one(each, language.after_one)) != each)
    written = next((text for text in (slot.label, slot.description) if text and text.endswith(_QUESTION_MARKS)), None)
    if _is_asked_as_a_search_asks(task, name):
        ask = ()
    ranks = [rule.rank for rule, _ in found if rule.rank]
    return Terms(
        label,
        ask=(_MARKUP.sub("", written),) if written else ask,
        phrases=phrases,
        say=None if slot.phrases else says,
        none=next(iter(first("none")), None),
        yes=first("yes"),
        no=first("no"),
        rank=ranks[0] if ranks else _RANK_OF_A_PHRASE if slot.phrases else _RANK_OF_A_CLAUSE,
        runs_on=any(rule.runs_on for rule, _ in found),
        weekday=all(rule.weekday for rule, _ in found),
        may_decline=bool(written) or next((rule.optional for rule, _ in found if rule.ask), False),
    )


def _said_round(names: SlotNames, found: Found, phrases: Words, needs_none: bool) -> str | None:
    """The `say` of the rule that gave the phrases, or of one with none, if the slot `needs_none` to be told apart."""
    for match in found:
        given, says = (next(iter(_offered(names, [match], key)), ()) for key in ("phrases", "say"))
        if given == phrases != () or (says and not given and needs_none):
            return says[0] if says else None
    return None


def _clues(task: FormTask) -> dict[str, Clues]:
    names, clues = load_slot_names(task.language), {}
    for name, slot in task.slots.items():
        asked = next(
            (text for text in (*slot.ask, slot.label, slot.description) if text and text.endswith(_QUESTION_MARKS)), ""
        )
        values = "|".join(entry.value for entry in slot.values) if len(slot.values) == 2 else ""
        plain = Clues(name, slot.kind, slot.several, slot.optional, slot.description or "", asked, values)
        term = _own_label(name, slot) or _term(task.language, plain)
        clues[name] = plain._replace(name=term or names.kinds.get(slot.kind) or _spaced(name))
    about = [task.name, task.part_of or "", task.description or "", *task.slots]
    about += [text for each in clues.values() for text in (each.name, each.description, each.question)]
    context = " | ".join(about).replace("_", " ")
    return {name: each._replace(context=context) for name, each in clues.items()}


def _own_label(name: str, slot: Slot) -> str | None:
    """A label that only repeats the name adds nothing to it, and a question is no name for anything."""
    if not slot.label or slot.label.endswith(_QUESTION_MARKS):
        return None
    return None if slot.label in (name, _spaced(name)) else slot.label


def _term(language: str, clues: Clues) -> str | None:
    """A slot's name as words of the language, or else its description. None if the language has neither."""
    names = load_slot_names(language)
    if names.names_in and clues.name.isascii():
        foreign = clues._replace(name=_term(names.names_in, clues) or clues.name)
        labels = (*_labels(load_slot_names(names.names_in), foreign), foreign.name)
        return next(filter(None, map(names.translated, labels)), None) or names.in_description(clues.description)
    words = names.spelt_out(clues.name)
    is_opaque = names.opaque and re.fullmatch(names.opaque, words) and not _is_known(names, clues._replace(name=words))
    return (is_opaque and names.in_description(clues.description)) or words


def _is_known(names: SlotNames, clues: Clues) -> bool:
    return any(rule.name and rule.ask for rule, _ in _rules(names, clues, clues.name))


def _labels(names: SlotNames, clues: Clues) -> Iterator[str]:
    """The best first."""
    yield from (label for label, *_ in _offered(names, _rules(names, clues, clues.name), "label"))
    yield clues.name


def _rules(names: SlotNames, clues: Clues, label: str) -> Found:
    """Those about its name, and those about the label that one of them has made of it."""
    both = dict.fromkeys((clues, clues._replace(name=label)))
    matches = ((rule, rule.groups(each)) for rule in names.meanings for each in both)
    return [(rule, {"label": label, **groups}) for rule, groups in matches if groups is not None]


def _offered(names: SlotNames, found: Found, key: str) -> list[Words]:
    """What each rule gives for a key, filled in."""

    def filled(template: str, groups: Mapping[str, str]) -> str:
        text = PLACEHOLDER.sub(lambda place: _MARKUP.sub("", groups[place[1]]) if place[1] else "{}", template)
        return rewritten(text, names.tidying)

    return [tuple(filled(each, groups) for each in given) for rule, groups in found if (given := getattr(rule, key))]


Choice = TypeVar("Choice", str, Words)


def _distinct(choices: Mapping[str, Sequence[Choice]]) -> dict[str, Choice | None]:
    """Each slot's first choice that would not also fit another, so that a caller can tell which is meant."""

    def key(choice: Choice) -> str:
        return choice if isinstance(choice, str) else choice[0]

    wanted = Counter(text for each in choices.values() for text in set(map(key, each)))
    return {name: next((choice for choice in each if wanted[key(choice)] == 1), None) for name, each in choices.items()}


def _for_one(phrase: str, after_one: Sequence[tuple[str, str]]) -> str:
    before, _, after = phrase.partition("{}")
    return f"{before}{{}}{singular(after, after_one)}"


def _spaced(name: str) -> str:
    return " ".join(name.split("_")).strip() or name
