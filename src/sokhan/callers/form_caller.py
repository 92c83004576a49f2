"""The user simulator for forms: a caller with a goal, the ASR that hears them, and the backend behind the line."""

from dataclasses import replace

import equinox as eqx
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.ranges import Goal, Ranges
from sokhan.callers.recogniser import Recogniser
from sokhan.callers.rollout import Caller, Response, Results
from sokhan.dialogue.axes import first, positions, row_at, some, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NO, NOTHING, YES, Event, Form, FormAction, FormObservation, Kind, Rule
from sokhan.dialogue.padding import resized

Chance = Float[np.ndarray, ""]


class _Stream:
    """The stream of random numbers that decides each thing in a step. From CAUGHT on, there is one a slot."""

    HANGS_UP, LONG_IS_LOST, BACKEND_REFUSES, NOTICES, CORRECTS = range(5)
    VOLUNTEERS, ANSWERS_SEVERAL, USES_KEYS, KEYS_PUZZLE = range(5, 9)
    CAUGHT, HEARD, NEIGHBOUR = 100, 200, 300


class Habits(eqx.Module):
    """Chances for each occasion, named as in the task file."""

    hangs_up: Chance
    volunteers: Chance
    answers_several: Chance
    corrects: Chance
    notices: Chance
    long_is_lost: Chance
    uses_keys: Chance
    keys_puzzle: Chance
    backend_refuses: Chance

    @classmethod
    def of(cls, **chances: float) -> "Habits":
        return cls(**{name: np.array(chances[name], np.float32) for name in cls.__dataclass_fields__})


class FormCaller(Caller):
    ranges: Ranges
    habits: Habits
    recogniser: Recogniser

    def resized(self, slots: int) -> "FormCaller":
        return FormCaller(resized(self.ranges, slots), self.habits, resized(self.recogniser, slots))

    def start(self, domain: Form, random: RandomNumbers) -> Goal:
        return self._within_constraints(domain, self.ranges.draw(random.uniform(positions(self.ranges.sizes))))

    def step(self, domain: Form, user_state: Goal, action: FormAction, random: RandomNumbers) -> Response:
        goal = user_state
        misheard, last = self.ranges.neighbour(goal, self._slips(goal, random)), positions(goal) == domain.own_slots - 1
        sold_out, response = self._respond(domain, goal, misheard, last, action, random)
        return replace(response, user_state=self._settled_for(domain, goal, sold_out))

    def completed(self, form: Form, heard: FormObservation) -> FormObservation:
        """With what a live line adds to the values that it hears."""
        return heard

    def _slips(self, goal: Goal, random: RandomNumbers) -> Array:
        """The draws that say what each slot would be misheard as."""
        return random.uniform(_Stream.NEIGHBOUR + positions(goal))

    def _settled_for(self, form: Form, goal: Goal, sold_out: Array) -> Goal:
        return self._within_constraints(form, self.ranges.shift(goal, sold_out * self.ranges.movable))

    def _respond(
        self,
        domain: Form,
        goal: Goal,
        misheard: Goal,
        last: Array | np.ndarray,
        action: FormAction,
        random: RandomNumbers,
    ) -> tuple[Array, Response]:
        """The slot that the backend refuses, which is the `last` if any, and the response."""
        habits = self.habits
        wrong = action.check & (action.values != goal)
        stays = action.waits & (random.uniform(_Stream.HANGS_UP) >= habits.hangs_up)
        answer, says = once(self._intend(domain, goal, action, wrong, random))
        heard = self._recognise(domain, goal, misheard, action, answer, says, stays, random)

        submitted = action.kind == Kind.SUBMIT
        refused = submitted & (random.uniform(_Stream.BACKEND_REFUSES) < habits.backend_refuses)
        sold_out = refused & last
        backend = jnp.where(refused, Event.REFUSED, jnp.where(submitted, Event.ACCEPTED, Event.NONE))
        observation = replace(
            heard,
            values=jnp.where(sold_out, action.values, heard.values[0])[None],
            event=jnp.where(action.waits & ~stays, Event.HANG_UP, backend).astype(jnp.int32),
        )

        reward, booked = domain.reward(action, observation), submitted & ~refused
        score = reward + (booked & some(wrong)) * (domain.wrong_reward - domain.success_reward)
        truth = Results(action.waits.astype(jnp.int32), (booked & ~some(wrong)).astype(jnp.int32), score)
        return sold_out, Response(goal, observation, reward, truth)

    def _intend(
        self, form: Form, goal: Goal, action: FormAction, wrong: Array, random: RandomNumbers
    ) -> tuple[Array, Array]:
        """The caller's yes or no, and the slots whose values they say."""
        habits = self.habits
        wrong |= (action.kind == Kind.CHOOSE) & action.ask & (action.values != goal) & (action.other != goal)
        plain_to_hear = action.yes_or_no | (action.kind == Kind.CHOOSE)
        objects = once(some(wrong) & (plain_to_hear | (random.uniform(_Stream.NOTICES) < habits.notices)))
        corrects = random.uniform(_Stream.CORRECTS) < habits.corrects
        corrects &= ~(form.judged & (action.kind == Kind.READ_BACK))

        asked_first = once(first(action.ask))
        following = once(_next_slot(form, asked_first)) & (random.uniform(_Stream.VOLUNTEERS) < habits.volunteers)
        all_asked = action.ask & (random.uniform(_Stream.ANSWERS_SEVERAL) < habits.answers_several)
        more = jnp.where(total(action.ask) > 1, all_asked, following)
        answer = jnp.where(objects, NO, jnp.where(action.yes_or_no, YES, 0)).astype(jnp.int32)
        return answer, jnp.where(objects, first(wrong) & corrects, asked_first | more)

    def _recognise(
        self,
        form: Form,
        goal: Goal,
        misheard: Goal,
        action: FormAction,
        answer: Array,
        says: Array,
        stays: Array,
        random: RandomNumbers,
    ) -> FormObservation:
        """What reaches the line of the caller's answer and values, by speech or by the keypad."""
        # The last row is the yes or no, whose random numbers must not move with the padding.
        habits, row = self.habits, jnp.minimum(positions(self.recogniser.missed), form.own_slots)
        lost = (total(says) > 1) & (random.uniform(_Stream.LONG_IS_LOST) < habits.long_is_lost)
        caught = once(stays & (random.uniform(_Stream.CAUGHT + row) >= self.recogniser.missed))
        judges = form.judged & (action.kind == Kind.READ_BACK)  # the paper's closing judgement is taken as given
        offered = stays & (action.kind == Kind.KEYPAD)
        keys = once(offered & (random.uniform(_Stream.USES_KEYS) < habits.uses_keys))
        lost |= offered & (random.uniform(_Stream.KEYS_PUZZLE) < habits.keys_puzzle)
        says = jnp.where(keys, action.ask, says & ~lost & caught[:-1])
        says, answer = once((says, jnp.where(caught[-1] | (judges & stays), answer, 0)))

        right, confidence = self.recogniser.hear(total(says) + (answer != 0) > 1, random.uniform(_Stream.HEARD + row))
        return FormObservation(
            values=jnp.where(says, jnp.where(right[:-1] | keys, goal, misheard), NOTHING)[None],
            confidences=jnp.where(says, jnp.where(keys, 1, confidence[:-1]), 0)[None],
            denies=jnp.full_like(goal, NOTHING),
            answer=jnp.where(right[-1] | judges, answer, -answer),
            answer_confidence=jnp.where(answer == 0, 0, jnp.where(judges, 1, confidence[-1])),
            event=jnp.zeros_like(answer),
        )

    def _within_constraints(self, form: Form, goal: Goal) -> Goal:
        """Mend a goal. Mending one constraint can break another, so there are as many rounds as constraints."""
        slot, ranges = positions(goal), self.ranges

        def mend(goal: Goal, rule: Rule) -> Goal:
            a, b = rule.first, rule.second
            one, other = row_at(goal, a), row_at(goal, b)
            moved = (slot == jnp.where(row_at(ranges.sizes, b) > 1, b, a)) & (one == other)
            ordered = jnp.where(slot == a, jnp.minimum(one, other), jnp.where(slot == b, jnp.maximum(one, other), goal))
            ordered = jnp.clip(ordered, ranges.lowest, ranges.lowest + ranges.sizes - 1)
            return jnp.where(rule.differ, ranges.shift(goal, moved * ranges.movable), ordered)

        return form.fold_rules(mend, goal, repeat=True)


def _next_slot(form: Form, marked: Bool[Array, "slots calls"]) -> Bool[Array, "slots calls"]:
    """Each mark moved on by one slot. After the form's last comes its first."""
    return form.own & jnp.concatenate([row_at(marked, form.own_slots - 1)[None], marked[:-1]])
