"""What crosses between the language layer and a call: hypotheses in, acts out, prompts back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, Self

from sokhan.task.search import Cell, Row
from sokhan.task.slots import SlotValue

Ordering = Literal["least", "most", "less", "more"]
SearchAct = Literal["request", "dontcare", "alternatives", "previous", "book", "thanks", "bye", Ordering]
ActKind = Literal[
    "inform",
    "deny",
    "yes",
    "no",
    "repeat",
    "help",
    "restart",
    "person",
    "side",
    "unfit",
    "unplaced",
    "past",
    "unsure",
    "undo",
    "mention",
    "unknown",
    "other_day",
    "opening",
    "drop",
    "spelt",
    "said",
    "invalid",
    "question",
    "fact",
    "wait",
    "words",
    "features",
    SearchAct,
]
SearchPrompt = Literal["offer", "answer", "no_match", "no_other", "anything_else", "go_on", "farewell"]
Ending = Literal[
    "completed", "pending", "failed", "handed_off", "no_person", "left", "hung_up", "busy", "nobody_free", "call_back"
]
LookupPrompt = Literal["retry", "one_moment"]
PromptKind = Literal[
    "ask", "confirm", "choose", "read_back", "change", "leave", Ending, SearchPrompt, "more", "resume", LookupPrompt
]
Hint = Literal[
    "range", "length", "which", "past", "future", "too_early", "too_late", "pattern", "too_long", "one_or_more"
]
LookupNote = Literal["one_moment", "not_accepted", "unavailable", "too_many_tries", "no_answer"]
DictationNote = Literal["so_far", "spell", "invalid"]
SearchNote = Literal["gone", "too_few", "required", "best", "none_beyond", "cannot_say", "only_today", "no_dates"]
Note = Literal[
    "greeting",
    "not_understood",
    "help",
    "help_alone",
    "restart",
    "repair",
    "unsure",
    "differ",
    "in_order",
    "refused",
    "cannot_undo",
    "resumed",
    "as_before",
    "tasks",
    "dropped",
    "left_out",
    "take_your_time",
    "welcome",
    "no_other_answer",
    Hint,
    LookupNote,
    DictationNote,
    SearchNote,
]


MAX_TEXT_CHARACTERS = 500
"""Of a `text` slot's value."""
MOST_OPTIONS = 4
"""That a prompt lists."""
EVIDENCE = ("words", "features")
"""The kinds of act that only a policy reads. No transcript keeps them."""
UNANSWERED = ("question", "unknown")
"""The kinds of act that, with no slot, are a question that the line cannot answer."""
ASKING, DOUBTING = HEDGES = ("with a question", "with a value in question")
"""The values of a yes or a no that came with a question. Such a yes never books, as the answer may matter.
After the second the whole read-back is said again, since the value may have been meant as a correction."""


@dataclass(frozen=True)
class Hypothesis:
    """One of a recogniser's ranked guesses. Typed text has confidence 1."""

    text: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Act:
    """`inform` and `deny` ("not Shiraz") have a slot and a value; `side` has a side request's name as its value.

    A `deny` with no value ("the date is wrong") refuses whatever the slot holds. Four acts only explain a miss:
    `unfit` names a slot that could not take the value said, `past` one whose time has gone by, `unplaced` is one slot
    that a value might be for, and `unsure` is an answer to the read-back that sounded like a yes but was not one.
    `opening` is a greeting, or a wish with no value in it. `bye` is a wish to leave, and `undo` a wish to cancel or
    change an earlier booking. Each `mention` beside it is a value of that booking, which fills no slot in a call.
    `dontcare` declines an optional slot.

    `question` asks what the line holds for a slot, or with none is a question that it cannot answer. `fact` asks for
    the lookup's fact that its value names. `wait` is "hold on".

    `spelt` is one reading of the letters and digits heard for a slot, and `said` one reading of a spoken name: they are
    evidence, which a call adds up. `invalid` names a slot whose value failed its built-in check.

    In a conversation, what the user does is an `inform` of the slot `act`. `words` and `features` bring its policy the
    sentence itself, and the numbers of the modality in `slot`.

    On a line with several tasks, a wish for one is an `inform` of the slot `task`, and `drop` gives up the one in hand.
    A value that was said for a task other than the one in hand names it in `task`.

    In a search, `slot` may be any column. `request` asks for it, or with none for the whole row. `least` and `most`
    want the row where it is lowest or highest, and `less` and `more` one where it is lower or higher than in the row
    offered. The value of an `inform` may be a range, as `task.ranges` writes them. A `request` with a value asks
    whether the row has it, and a `previous` with one names a row that was offered. `unknown` is a question that the
    table cannot answer, and `other_day` a date that it has no column for.
    """

    kind: ActKind
    slot: str | None = None
    value: SlotValue | None = None
    confidence: float = 1.0
    task: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name != "task" or part}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        value = stored.get("value")
        return cls(**{**stored, "value": tuple(value) if isinstance(value, list) else value})


def is_unanswerable(act: Act) -> bool:
    return act.kind in UNANSWERED and act.slot is None


def is_understood(acts: Sequence[Act]) -> bool:
    """False where the words may have been about anything."""
    return bool(acts) and not any(map(is_unanswerable, acts))


def leading_acts(acts: Sequence[Act]) -> list[Act]:
    """Likeliest first. Those far below the best came from rival hypotheses, and may not stand alone."""
    ranked = sorted(acts, key=lambda act: -act.confidence)
    return [act for act in ranked if act.confidence >= ranked[0].confidence / 2]


@dataclass(frozen=True)
class Results:
    """What a search's prompt tells, besides its row."""

    wanted: dict[str, SlotValue] = field(default_factory=dict)
    unwanted: tuple[tuple[str, SlotValue], ...] = ()
    count: int = 0  # of the rows that match, where that is news
    tell: tuple[str, ...] = ()  # the columns that were asked about
    options: dict[str, list[Cell]] = field(default_factory=dict)  # for a slot, values that would bring rows
    relaxes: bool = False  # a yes would loosen the slot that is asked for
    verdict: bool | None = None  # the answer to "is it in the west?"


@dataclass(frozen=True)
class Prompt:
    """What the line says next, before it is worded. It is also the context for understanding the answer.

    `ask` with values in `check` echoes them inside the question. `choose` has its slot in `ask`.
    A note is a sentence said first; `differ` and `in_order` name their two slots in `about`.
    So does `which`, with the value that each might take in `unplaced`; `range` and `length` name one.
    `more` ("anything else?") and `resume` ask for a line's `task`, and `resume` names an unfinished one in `about`.
    `so_far` and `spell` stand in place of the question for the slot in `about`. The first has its part in `unplaced`.
    `change` asks what is wrong in a refused read-back, and has in `ask` the slots that may be given again.
    `retry` offers a failed lookup again, and `one_moment` is said while one is awaited.
    """

    kind: PromptKind
    ask: tuple[str, ...] = ()
    check: dict[str, SlotValue] = field(default_factory=dict)
    choices: tuple[SlotValue, ...] = ()
    note: Note | None = None
    about: tuple[str, ...] = ()
    unplaced: tuple[SlotValue, ...] = ()
    keypad: bool = False  # the keypad is offered
    way_out: bool = False  # the caller is told how to leave
    offer: Row | None = None  # in a search, the row under discussion
    results: Results = Results()
    held: dict[str, SlotValue] = field(default_factory=dict)  # what the caller has given so far, said back or not
    today: date | None = None  # for saying a date's limits
    task: str | None = None  # the one in hand, on a line with several
    facts: Mapping[str, Cell] = field(default_factory=dict)  # what lookups have brought, for templates to use
    wanted: bool = False  # the caller has said yes to the optional slot that is asked for, and not what it is
    changing: bool = False  # this read-back was refused, and the line has asked what to change
    spelt: tuple[str, ...] = ()  # the slots whose names are spelt out as they are said back
    unchanged: tuple[str, ...] = ()  # the words of those names that a correction left alone, which are not
    brief: bool = False  # the caller has agreed to this read-back and asked something, so its values go unsaid
    action: str | None = None  # in a conversation, the one that is taken
    typed: bool = False  # what it answers was typed, so it was not misheard
    holding: bool = False  # the caller has asked the line to wait, so the question stands unsaid

    @property
    def alternatives(self) -> Sequence[SlotValue]:
        """The values that the question names, which "the first" and "the last one" pick from."""
        listed = self.results.options.get(self.ask[0], ()) if self.kind == "ask" and len(self.ask) == 1 else ()
        return self.choices or [str(each) if isinstance(each, float) else each for each in listed[:MOST_OPTIONS]]

    @property
    def yes_or_no(self) -> bool:
        always = self.kind in ("read_back", "leave", "more", "resume", "retry")
        return always or (bool(self.check or self.offer) and not self.ask)
