"""A search in arrays: a form whose slots narrow a table, and the offers and answers that follow.

The table itself enters only as `Found`. Booking the row is an ordinary form, which the line runs afterwards.
"""

from dataclasses import replace
from enum import IntEnum
from typing import ClassVar

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.dialogue.action_space import ActionSpace
from sokhan.dialogue.axes import AnyArray, largest, positions, record, some, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NOTHING, RANKS, Event, Form, FormObservation, FormState, Outcome
from sokhan.dialogue.search.matches import ANY, Found, Index, Offered, Query
from sokhan.dialogue.turn import Domain
from sokhan.task.search import SearchTask

ENOUGH_TO_OFFER = 4
"""Under the benchmark's masks, with fewer slots known a row is offered only if no other slot would help."""
MOST_IN_AN_OFFER = 5
"""An offer describes its row by further slots only while it names fewer values than this."""


class SearchKind(IntEnum):
    """The menu has an entry a slot for each move before OPEN, and one for each of the rest."""

    ASK = 0
    CONFIRM = 1
    CHOOSE = 2
    OPEN = 3  # "How can I help?" at first, and later "Anything else?"
    OFFER = 4  # with no row, nothing matches
    ALTERNATIVE = 5  # with no row, nothing else matches
    ANSWER = 6  # about the row on offer
    GOODBYE = 7
    HAND_OFF = 8


class Aside(IntEnum):
    """The kind of a simulated turn that the line takes without its policy. The rest of the action is the policy's."""

    NONE = 0
    LEAVING_CHECK = -1
    GO_ON = -2
    BOOKING = -3  # a question of the booking's, where a yes stands for any answer


class Intent(IntEnum):
    NONE = 0
    ANOTHER = 1
    BYE = 2


class Masks(IntEnum):
    """How much is left to the policy."""

    OFF = 0
    SENSIBLE = 1  # no move that has nothing to work on
    OBLIGING = 2  # and what a caller plainly asks for is done next, as a live line must


@record
class SearchObservation:
    form: FormObservation  # "I don't mind" is the value ANY
    intent: Int[Array, " calls"]
    intent_confidence: Float[Array, " calls"]
    questions: Int[Array, " calls"]  # a bit a column
    found: Found  # the host's answer to the query that this turn leads to; unread where the domain has an index


@record
class SearchAction:
    choice: Int[Array, " calls"]  # its place in the menu
    kind: Int[Array, " calls"]
    ask: Bool[Array, "slots calls"]  # when nothing matches, the slot to relax
    check: Bool[Array, "slots calls"]  # said back; in an offer, what the search was for
    values: Int[Array, "slots calls"]
    other: Int[Array, " calls"]  # the second of a choice
    row: Int[Array, " calls"]  # offered, described or settled on; or NOTHING
    answers: Int[Array, " calls"]  # the questions answered, a bit a column

    @property
    def waits(self) -> Bool[Array, " calls"]:
        """The caller is to answer. Only these steps count as turns."""
        return self.kind < SearchKind.GOODBYE

    @property
    def presents(self) -> Bool[Array, " calls"]:
        """It tells the result of a search, be that a row or none."""
        return (self.kind == SearchKind.OFFER) | (self.kind == SearchKind.ALTERNATIVE)


@record
class Asides:
    kind: Int[Array, " calls"]  # of the one that comes next
    going_on: Bool[Array, " calls"]  # GO_ON is the prompt to come back to
    choice: Int[Array, " calls"]  # the decision that stands meanwhile, or NOTHING
    answered: Int[Array, " calls"]  # of the questions of the booking in hand
    spent: Int[Array, " calls"]  # of the call's turns, on bookings


@record
class Line:
    """What decides a live line's asides."""

    books: Int[np.ndarray, ""]  # 0 or 1
    booking_turns: Int[np.ndarray, ""]  # a question for each slot that is always asked, and the read-back
    listed: Int[np.ndarray, ""]  # a bit for each column whose values may be read out
    described: Int[np.ndarray, ""]  # and for those of them that an offer leaves out, unless they were searched by

    @classmethod
    def of(cls, task: SearchTask) -> "Line":
        booked = [task.slots[name] for name in task.book or ()]
        asked = sum(not (slot.from_caller or slot.when or slot.has("default")) for slot in booked)
        listed = sum(1 << bit for bit, name in enumerate(task.columns) if name in task.listed)
        worded = sum(1 << bit for bit, name in enumerate(task.columns) if f"{{{name}}}" in " ".join(task.offer))
        numbers = task.book is not None, asked + 1, listed, listed & ~worded
        return cls(*(np.array(number, np.int32) for number in numbers))


@record
class SearchState:
    form: FormState  # the beliefs, and the counts of turns and failures
    query: Query
    found: Found
    # Policies read from here on, with the scores and counts of `form` and `found`.
    askable: Bool[Array, "slots calls"]
    required: Bool[Array, "slots calls"]  # no offer without it
    questions: Int[Array, " calls"]  # still to answer
    intent: Int[Array, " calls"]  # still to act on
    intent_confidence: Float[Array, " calls"]
    told: Bool[Array, " calls"]  # the caller has heard the result of this very query
    settled: Bool[Array, " calls"]  # and has said yes to the row, or no to relaxing a slot
    repeats: Int[Array, " calls"]  # how often the line has said the same thing twice running
    last: SearchAction
    description: Int[Array, " calls"]  # the columns that an offer would tell unasked, a bit each
    # Only where the domain simulates a live line. A live call keeps these in its frames.
    offered: Offered | None = None
    asides: Asides | None = None

    @property
    def accepted(self) -> Bool[Array, "slots calls"]:
        """Believed enough to search by."""
        return self.query.values != NOTHING

    @property
    def narrows(self) -> Bool[Array, "slots calls"]:
        return self.accepted & (self.query.values != ANY)

    @property
    def missing(self) -> Bool[Array, "slots calls"]:
        return self.required & ~self.narrows


class Search(Domain):
    elementwise: ClassVar[bool] = True  # for `compiled`

    form: Form
    askable: Bool[np.ndarray, "slots 1"]
    required: Bool[np.ndarray, "slots 1"]
    masks: Int[np.ndarray, ""]
    index: Index | None  # without one, each observation brings its own `found`, so a live table may change
    line: Line | None  # under the live masks

    @classmethod
    def of(cls, task: SearchTask, index: Index | None = None, masks: Masks = Masks.OBLIGING) -> "Search":
        slots = task.searched
        return cls(
            replace(Form.of(task.model_copy(update={"slots": slots, "constraints": ()})), needs=None),
            askable=np.array([[slot.asked] for slot in slots.values()]),
            required=np.array([[slot.required] for slot in slots.values()]),
            masks=np.array(masks, np.int32),
            index=index,
            line=Line.of(task) if masks == Masks.OBLIGING else None,
        )

    @property
    def simulates_line(self) -> bool:
        """Whether the turn itself does what a live call's frames would: pick rows, and take asides."""
        return self.index is not None and self.line is not None

    @property
    def slots(self) -> int:
        return self.form.slots

    @property
    def listening(self) -> int:
        return listening(self.slots)

    def silence(self) -> SearchObservation:
        return silence(self.slots, RANKS)

    @property
    def max_steps(self) -> int:
        return self.form.max_steps

    def over(self, state: SearchState) -> Bool[Array, " calls"]:
        return state.form.outcome != Outcome.OPEN

    def cut_off(self, state: SearchState) -> Bool[Array, " calls"]:
        """Over because the turns ran out."""
        return self.over(state) & (state.last.kind == SearchKind.HAND_OFF) & (state.form.turns >= self.form.max_turns)

    def allowed(self, state: SearchState) -> Bool[Array, "actions calls"]:
        form, has, stands = state.form, self.form.has, state.found.stands
        free, obliging = self.masks == Masks.OFF, self.masks == Masks.OBLIGING
        narrowed = (total(state.accepted) >= ENOUGH_TO_OFFER) | ~some(state.found.splits & ~state.accepted)
        ready = ~some(state.missing) & (obliging | stands | (some(state.accepted) & narrowed))
        leaving = state.intent == Intent.BYE
        answering = stands & (state.questions != 0)
        another = stands & ready & (state.intent == Intent.ANOTHER)
        sensible = per_action(
            ask=self.askable & (free | state.missing | ~form.confirmed),
            confirm=free | (form.known & ~form.confirmed & has["confirm"]),
            choose=free | ((form.second != NOTHING) & has["choose"]),
            open=True,
            offer=free | ready,
            alternative=free | another | (stands & ~obliging),
            answer=free | answering | (stands & ~obliging),
            goodbye=free | leaving,
        )

        def place(kind: SearchKind) -> int:
            return action_index(kind, self.slots)

        # Asked to say it again, the line names the row that it has, and does not move on to the next.
        repeated = state.last.choice - ((state.last.kind == SearchKind.ALTERNATIVE) & (state.last.row != NOTHING))
        gives_up = (form.turns >= self.form.max_turns) & ~(obliging & leaving)
        gives_up |= has["hand_off"] & ((form.event == Event.PERSON) | (form.failures >= self.form.max_failures))
        duties = [
            (gives_up, place(SearchKind.HAND_OFF)),
            (~obliging & (form.turns == 0), place(SearchKind.OPEN)),
            (obliging & _asks_again(state) & (stands | (state.last.row == NOTHING)), repeated),
            (obliging & another, place(SearchKind.ALTERNATIVE)),
            (obliging & answering & state.told, place(SearchKind.ANSWER)),
            (obliging & leaving, place(SearchKind.GOODBYE)),
            (obliging & state.settled, place(SearchKind.OPEN)),
        ]
        duty = jnp.full_like(form.turns, NOTHING)
        for holds, entry in reversed(duties):
            duty = jnp.where(holds, entry, duty)
        if state.asides:
            duty = jnp.where(state.asides.choice == NOTHING, duty, state.asides.choice)
        return jnp.where(once(duty) == NOTHING, sensible, positions(sensible) == duty)

    def kind_of(self, choice: Int[Array, " calls"]) -> Int[Array, " calls"]:
        whole = action_index(SearchKind.OPEN, self.slots)
        return once(jnp.where(choice < whole, choice // self.slots, choice - whole + SearchKind.OPEN))

    def action(self, state: SearchState, choice: Int[Array, " calls"]) -> SearchAction:
        form, found, kind = state.form, state.found, self.kind_of(choice)
        slot = (positions(form.best) == choice - kind * self.slots) & (kind < SearchKind.OPEN)
        presents = (kind == SearchKind.OFFER) | (kind == SearchKind.ALTERNATIVE)
        standing = jnp.where(found.stands, state.query.row, NOTHING)
        offered = jnp.where(found.stands, jnp.where(kind == SearchKind.OFFER, standing, found.following), found.first)
        names_row = (kind == SearchKind.ANSWER) | (kind == SearchKind.GOODBYE)
        row = once(jnp.where(presents, offered, jnp.where(names_row, standing, NOTHING)))
        asked = jnp.where(_asks_again(state), state.last.answers, state.questions | presents * state.description)
        relaxed = presents & (row == NOTHING) & _to_relax(state)
        return SearchAction(
            choice,
            jnp.where(state.asides.kind == Aside.NONE, kind, state.asides.kind) if state.asides else kind,
            ask=(slot & ((kind != SearchKind.CONFIRM) | ~form.known)) | relaxed,
            check=(slot & (kind == SearchKind.CONFIRM) & form.known) | (presents & state.narrows),
            values=form.best,
            other=total(jnp.where(slot, form.second, 0)),
            row=row,
            answers=jnp.where((row != NOTHING) & (kind != SearchKind.GOODBYE), asked, 0),
        )

    def reward(self, action: SearchAction, observation: SearchObservation) -> Float[Array, " calls"]:
        """The step's score as far as a live line can tell: it takes a goodbye with a row on offer for success."""
        settled = (action.kind == SearchKind.GOODBYE) & (action.row != NOTHING)
        return action.waits * self.form.turn_reward + settled * self.form.success_reward


def _asks_again(state: SearchState) -> Bool[Array, " calls"]:
    return (state.form.event == Event.REPEAT) | (state.form.event == Event.HELP)


def _to_relax(state: SearchState) -> Bool[Array, "slots calls"]:
    """Of the optional slots the last whose loss brings rows, or if nothing matches and none would, the last."""
    frees = state.found.without > state.found.count
    loose = state.narrows & ~state.required & (frees | (state.found.count == 0))
    worth = jnp.where(loose, len(frees) * frees + positions(frees), NOTHING)
    return loose & (worth == largest(worth))


_ACTIONS = ActionSpace(SearchKind.OPEN)
action_index, listening, per_action = _ACTIONS.index, _ACTIONS.listening, _ACTIONS.per_action


def silent_action(slots: int, calls: int) -> SearchAction:
    """What stands for the last action before there was any."""
    zero, no = jnp.zeros(calls, jnp.int32), jnp.zeros((slots, calls), bool)
    none = zero + NOTHING
    return SearchAction(zero + listening(slots), zero + len(SearchKind), no, no, none + no, none, none, zero)


def silence(slots: int, ranks: int, calls: int = 1) -> SearchObservation:
    """An observation of nothing, in NumPy arrays for the host to fill in."""
    zero: AnyArray = np.zeros(calls, np.int32)
    form, found = FormObservation.nothing(slots, ranks, calls), Found.nothing(slots, calls)
    return SearchObservation(form, zero, zero.astype(np.float32), zero.copy(), found)


def features(state: SearchState) -> tuple[Float[Array, "features slots calls"], Float[Array, "features calls"]]:
    """What a network reads, of each slot and of the whole call. Their meaning and number are the same for any table."""
    form, found, last = state.form, state.found, state.last
    touched = last.ask | last.check
    each = [
        *(form.known, form.belief, form.second_belief, form.confirmed, form.fresh, jnp.minimum(form.tries, 3) / 3),
        *(state.accepted, state.narrows, state.missing, state.askable, found.splits, found.without > found.count),
        *(touched & (last.kind == kind) for kind in (SearchKind.ASK, SearchKind.CONFIRM, SearchKind.CHOOSE)),
    ]
    narrowing, weakest = total(state.narrows), -largest(jnp.where(state.narrows, -form.belief, -1))
    whole = [
        *(form.turns / 25, jnp.minimum(form.failures, 3) / 3, jnp.minimum(state.repeats, 5) / 5),
        *(found.count == 0, found.count <= 3, jnp.log1p(jnp.minimum(found.count, 1000)) / 7),
        *(found.stands, found.following != NOTHING, state.told, state.questions != 0, state.settled),
        *(narrowing >= 1, narrowing >= 2, narrowing >= 3, weakest, some(form.fresh & state.narrows)),
        *((state.intent == intent) * state.intent_confidence for intent in (Intent.ANOTHER, Intent.BYE)),
        *(last.kind == kind for kind in (SearchKind.OPEN, SearchKind.ANSWER)),
        last.presents,
    ]
    return jnp.stack(each, dtype=jnp.float32), jnp.stack(whole, dtype=jnp.float32)
