"""A form in arrays: what a line can hear and do, and which actions are safe when."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import reduce
from typing import ClassVar, NamedTuple

import equinox as eqx
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from sokhan.dialogue.action_space import ActionSpace
from sokhan.dialogue.axes import AnyArray, every, first, positions, record, rounded_up, some, total
from sokhan.dialogue.compiling import Tree, once
from sokhan.dialogue.needs import ABSENT, DECLINED, Needs, is_tacit
from sokhan.dialogue.turn import Domain
from sokhan.task.form import FormTask

NOTHING = -1
"""The id that stands for no value."""
MAX_REFUSALS = 3
"""How often a backend may refuse one call's form before the line gives up."""
TRIES_BEFORE_KEYPAD = 2
RANKS = 3
"""How many of a slot's hypotheses in one turn reach the tracker on a live line."""


class Kind(IntEnum):
    """The action space has an action a slot for each kind before READ_BACK, and one for each of the rest."""

    ASK = 0
    ASK_SEVERAL = 1  # this slot and the first other unknown one
    ECHO = 2  # ASK, saying back what was just heard
    ECHO_SEVERAL = 3
    CONFIRM = 4
    CHOOSE = 5
    KEYPAD = 6  # ASK, offering the keypad
    READ_BACK = 7
    SUBMIT = 8
    HAND_OFF = 9


class Event(IntEnum):
    """What came back besides values and a yes or no. The last three are the backend's."""

    NONE = 0
    REPEAT = 1
    HELP = 2
    RESTART = 3
    PERSON = 4
    HANG_UP = 5
    ACCEPTED = 6
    REFUSED = 7
    NO_ANSWER = 8


class Outcome(IntEnum):
    OPEN = 0
    COMPLETED = 1
    PENDING = 2
    FAILED = 3
    HANDED_OFF = 4
    HUNG_UP = 5


YES, NO = 1, -1


@record
class FormObservation:
    """Ranked values for each slot. When the backend refuses, `values` has the ones that it objects to, if it says.

    When it accepts, `answer` is its later verdict on whether the form was right, if it gave one.
    """

    values: Int[Array, "ranks slots calls"]
    confidences: Float[Array, "ranks slots calls"]
    denies: Int[Array, "slots calls"]  # as in "not that one"
    answer: Int[Array, " calls"]  # YES, NO or 0
    answer_confidence: Float[Array, " calls"]
    event: Int[Array, " calls"]
    # Only for a form with `needs`.
    opens: Int[Array, "ranks slots calls"] | None = None  # the dependents whose `when` each value meets, a bit each
    defaults: Int[Array, "slots calls"] | None = None  # the id that DEFAULT stands for, which constraints compare

    @classmethod
    def nothing(cls, slots: int, ranks: int, calls: int = 1) -> "FormObservation":
        """In NumPy arrays, for the host to fill in."""

        def full(value: float, *shape: int) -> AnyArray:
            return np.full((*shape, calls), value, np.float32 if isinstance(value, float) else np.int32)

        values = full(NOTHING, ranks, slots), full(0.0, ranks, slots), full(NOTHING, slots)
        return cls(*values, full(0), full(0.0), full(0))

    @property
    def form(self) -> "FormObservation":
        """Itself, as a search has a form inside it."""
        return self

    @property
    def said(self) -> Bool[Array, "slots calls"]:
        return (self.values[0] != NOTHING) & (self.event != Event.REFUSED)

    @property
    def crowded(self) -> Bool[Array, " calls"]:
        """Several things came in one sentence, so that its confidence says less about each."""
        return total(self.said) + (self.answer != 0) > 1


@record
class FormAction:
    choice: Int[Array, " calls"]  # its place in the action space
    kind: Int[Array, " calls"]
    ask: Bool[Array, "slots calls"]
    check: Bool[Array, "slots calls"]
    values: Int[Array, "slots calls"]  # the ones checked, submitted or offered first
    other: Int[Array, " calls"]  # the second of a choice

    @property
    def waits(self) -> Bool[Array, " calls"]:
        """The caller is to answer. Only these steps count as turns."""
        return self.kind <= Kind.READ_BACK

    @property
    def yes_or_no(self) -> Bool[Array, " calls"]:
        return (self.kind == Kind.CONFIRM) | (self.kind == Kind.READ_BACK)


@record
class Candidates:
    """The few values that each slot may have, in no order."""

    values: Int[Array, "kept slots calls"]
    odds: Float[Array, "kept slots calls"]  # against the value being none that was heard
    refused: Bool[Array, "kept slots calls"]


@record
class Rejection:
    """The last set of values that drew a bare no. At least one of them is wrong, which no one slot's odds can say."""

    values: Int[Array, "slots calls"]
    weight: Float[Array, " calls"]  # what is left of the odds that all of them are right
    discount: Float[Array, "slots calls"]  # what that does to each value's own odds, given the other slots


@record
class FormState:
    candidates: Candidates
    rejection: Rejection
    best: Int[Array, "slots calls"]
    second: Int[Array, "slots calls"]
    # Policies read from here on: the same scores and flags for every slot, and no values.
    belief: Float[Array, "slots calls"]
    second_belief: Float[Array, "slots calls"]
    joint: Float[Array, " calls"]  # the chance that every best value is right
    confirmed: Bool[Array, "slots calls"]
    fresh: Bool[Array, "slots calls"]  # heard in the last turn that was understood
    tries: Int[Array, "slots calls"]  # how often it has been asked for, or its value turned down
    assent: Float[Array, " calls"]  # the odds behind the yeses just given to a read-back of `best`; 0 without one
    repairing: Bool[Array, " calls"]  # the read-back drew a no, and nothing has been heard since
    broken: Int[Array, " calls"]  # the constraint that the last turn broke, or NOTHING
    event: Int[Array, " calls"]
    previous: Int[Array, " calls"]  # the last choice
    turns: Int[Array, " calls"]
    failures: Int[Array, " calls"]  # turns running with nothing understood
    refusals: Int[Array, " calls"]
    outcome: Int[Array, " calls"]
    opens: Int[Array, "kept slots calls"] | None = None  # of each candidate, as it was heard

    @property
    def form(self) -> "FormState":
        """Itself, as a search has a form inside it."""
        return self

    @property
    def known(self) -> Bool[Array, "slots calls"]:
        return self.best != NOTHING

    @property
    def still_rejected(self) -> Bool[Array, " calls"]:
        """No value of the rejected set has changed."""
        return every((self.rejection.values == self.best) | (self.rejection.values == NOTHING))


SURE_ASSENT = 9.0
"""A yes that is less than 90% sure is asked again."""
CERTAIN_ASSENT = 1000.0
"""After yeses this sure, the form is submitted, whatever the policy would rather do."""
_STEP_ROOM = 32  # episodes are padded to a multiple of this


def steps_for(max_turns: int) -> int:
    """Room for the turns, the submissions, and a call's first and last steps."""
    return rounded_up(max_turns + MAX_REFUSALS + 2, _STEP_ROOM)


class Rule(NamedTuple):
    """A constraint: two slots that must differ, or else be in order."""

    place: Array | int  # among the task's constraints
    differ: Array | int
    first: Array | int
    second: Array | int


class Form(Domain):
    """The task's numbers are arrays, so that editing them compiles nothing. `PaddedForm` does so for the rest."""

    elementwise: ClassVar[bool] = True  # for `compiled`

    slots: int = eqx.field(static=True)
    constraints: tuple[tuple[str, int, int], ...] = eqx.field(static=True)
    steps: int = eqx.field(static=True)
    has: dict[str, np.ndarray]  # which of the task file's actions exist
    keyable: Bool[np.ndarray, "slots 1"]
    judged: np.ndarray  # the paper's ending
    max_turns: np.ndarray
    max_failures: np.ndarray
    success_reward: np.ndarray
    wrong_reward: np.ndarray
    turn_reward: np.ndarray
    needs: Needs | None  # a plain form is spared them, unless it is to share a line's compiled programs

    @classmethod
    def of(cls, task: FormTask) -> "Form":
        order = list(task.slots)
        optional = ("ask_again", "ask_several", "confirm", "echo", "choose", "hand_off")
        needs = Needs.of(task)
        return cls(
            slots=len(order),
            constraints=tuple(
                (name, order.index(pair[0]), order.index(pair[1]))
                for constraint in task.constraints
                for name, pair in constraint
                if pair
            ),
            steps=steps_for(task.max_turns),
            has={name: np.array(name in task.actions) for name in optional},
            keyable=np.array([[slot.keyable and "keypad" in task.actions] for slot in task.slots.values()]),
            judged=np.array(task.ending == "judgement"),
            max_turns=np.array(task.max_turns, np.int32),
            max_failures=np.array(task.max_failures, np.int32),
            success_reward=np.array(task.rewards.success, np.float32),
            wrong_reward=np.array(task.rewards.wrong, np.float32),
            turn_reward=np.array(task.rewards.turn, np.float32),
            needs=needs if task.part_of or task.subtasks or not needs.plain else None,
        )

    @property
    def plain(self) -> bool:
        return self.needs is None or self.needs.plain

    @property
    def form(self) -> "Form":
        """Itself, as a search has a form inside it."""
        return self

    @property
    def own_slots(self) -> AnyArray:
        """How many of the slots are the task's."""
        return self.slots

    @property
    def own(self) -> Bool[AnyArray, "slots 1"]:
        """False in any padding, where nothing is ever asked, checked or heard."""
        return positions(self.keyable) < self.own_slots

    def own_factors(self, chances: Float[Array, "slots calls"]) -> Float[Array, "slots calls"]:
        """With 1 in any padding, which a product then leaves out."""
        return chances

    @property
    def rules(self) -> list[Rule]:
        return [Rule(place, name == "differ", a, b) for place, (name, a, b) in enumerate(self.constraints)]

    @property
    def may_conflict(self) -> bool:
        return bool(self.constraints)

    def fold_rules(self, step: Callable[[Tree, Rule], Tree], carried: Tree, repeat: bool = False) -> Tree:
        """Take `step` for each constraint in order. With `repeat`, there are as many rounds as constraints."""
        return reduce(step, self.rules * (len(self.rules) if repeat else 1), carried)

    @property
    def listening(self) -> int:
        return listening(self.slots)

    def silence(self) -> FormObservation:
        heard = FormObservation.nothing(self.slots, RANKS)
        if self.needs is None:
            return heard
        none: AnyArray = np.zeros_like(heard.values)
        return replace(heard, opens=none, defaults=heard.denies.copy())

    @property
    def max_steps(self) -> int:
        return self.steps

    def over(self, state: FormState) -> Bool[Array, " calls"]:
        return state.outcome != Outcome.OPEN

    def cut_off(self, state: FormState) -> Bool[Array, " calls"]:
        gave_up = state.previous == action_index(Kind.HAND_OFF, self.slots)
        return self.over(state) & gave_up & (state.turns >= self.max_turns)

    def allowed(self, state: FormState) -> Bool[Array, "actions calls"]:
        """Giving up comes first, then what must follow a yes to the read-back, then a request to repeat."""
        questions = self._questions(state)
        entry = positions(questions)
        only = {kind: entry == action_index(kind, self.slots) for kind in (Kind.READ_BACK, Kind.SUBMIT, Kind.HAND_OFF)}
        in_time = state.turns < self.max_turns
        sure = (state.assent >= SURE_ASSENT) | self.judged
        may_doubt = ~self.judged & in_time & (state.assent < CERTAIN_ASSENT)
        after_yes = (only[Kind.SUBMIT] & sure) | (only[Kind.READ_BACK] & may_doubt)
        gives_up = (
            (self.has["hand_off"] & ((state.event == Event.PERSON) | (state.failures >= self.max_failures)))
            | (~in_time & ~((state.assent > 0) & sure))
            | (state.refusals >= MAX_REFUSALS)
            | (self.judged & state.repairing)
        )
        repeats = (state.event == Event.REPEAT) | (state.event == Event.HELP)
        allowed = jnp.where(repeats, entry == state.previous, questions)
        return jnp.where(gives_up, only[Kind.HAND_OFF], jnp.where(state.assent > 0, after_yes, allowed))

    def _questions(self, state: FormState) -> Bool[Array, "actions calls"]:
        """What the policy may choose from while nothing is forced on it."""
        known, has = state.known, self.has
        ask = self.own & (~known | has["ask_again"])
        several = has["ask_several"] & _another(self.own & ~known)
        echo = has["echo"] & _another(self._echoable(state))
        confirmable = known & ~state.confirmed & has["confirm"]
        choosable = known & (state.second != NOTHING) & has["choose"]
        if (needs := self.needs) is not None:
            declined, tacit = state.best == DECLINED, is_tacit(state.best)
            rejected = state.still_rejected & (state.rejection.values == state.best) & ~state.confirmed
            doubted = state.repairing | rejected
            # A decline cannot be said back, so asking is the only way to check it.
            ask = jnp.where(tacit, doubted & (ask | declined), ask & (state.best != ABSENT))
            confirmable &= ~declined & (doubted | ~tacit)
            choosable &= ~needs.unchosen & ~tacit & (state.second != DECLINED)
            several, echo = needs.pairable(self.own & ~known) & has["ask_several"], echo & ~needs.unechoed
        several &= ask
        # A recogniser that could not tell two values apart will seldom do so a turn later.
        just_chosen = state.previous == action_index(Kind.CHOOSE, self.slots) + positions(known)
        # With nothing left to ask or confirm, reading back again is the only way on.
        read_back = every(known | ~self.own) & ~(state.repairing & some(ask | confirmable))
        return per_action(
            ask=ask,
            ask_several=several,
            echo=ask & echo,
            echo_several=several & echo,
            confirm=confirmable,
            choose=choosable & ~just_chosen,
            keypad=ask & self.keyable & (state.tries >= TRIES_BEFORE_KEYPAD),
            read_back=read_back,
            hand_off=has["hand_off"] & (state.turns > 0),
        )

    def _echoable(self, state: FormState) -> Bool[Array, "slots calls"]:
        heard = state.fresh & state.known
        return heard if self.needs is None else heard & (state.best != DECLINED) & (state.best != ABSENT)

    def action(self, state: FormState, choice: Int[Array, " calls"]) -> FormAction:
        whole = action_index(Kind.READ_BACK, self.slots)
        kind = once(jnp.where(choice < whole, choice // self.slots, choice - whole + Kind.READ_BACK))
        slot = (positions(state.best) == choice - kind * self.slots) & (choice < whole)
        several = (kind == Kind.ASK_SEVERAL) | (kind == Kind.ECHO_SEVERAL)
        echoes = (kind == Kind.ECHO) | (kind == Kind.ECHO_SEVERAL)
        ask = (slot & (kind != Kind.CONFIRM)) | (several & first(self.own & ~state.known & ~slot))
        check = (
            (slot & (kind == Kind.CONFIRM))
            | (echoes & self._echoable(state) & ~slot)
            | (kind == Kind.READ_BACK)
            | (kind == Kind.SUBMIT)
        )
        if self.needs is not None:  # a decline is checked by a read-back that leaves it out
            check &= state.best != ABSENT
        return FormAction(choice, kind, ask, self.own & check, state.best, total(jnp.where(slot, state.second, 0)))

    def reward(self, action: FormAction, observation: FormObservation) -> Float[Array, " calls"]:
        """The step's score as far as the line can tell: it takes the caller's yes for the truth."""
        judged_wrong = self.judged & (action.kind == Kind.READ_BACK) & (observation.answer == NO)
        accepted = observation.event == Event.ACCEPTED
        wrong = judged_wrong | (accepted & (observation.answer == NO))
        return action.waits * self.turn_reward + (accepted & ~wrong) * self.success_reward + wrong * self.wrong_reward


_ACTIONS = ActionSpace(Kind.READ_BACK)
action_index, listening, per_action, rows_of = _ACTIONS.index, _ACTIONS.listening, _ACTIONS.per_action, _ACTIONS.rows_of


def _another(mask: Bool[Array, "slots calls"]) -> Bool[Array, "slots calls"]:
    """For each slot, whether some other slot is set."""
    return total(mask) > mask
