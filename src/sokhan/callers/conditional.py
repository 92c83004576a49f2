"""The user simulator for a form with slots that may not apply, may be declined, or have a default."""

from dataclasses import replace
from typing import NamedTuple

import jax.numpy as jnp
from jaxtyping import Array, Bool

from sokhan.callers.form_caller import FormCaller
from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.ranges import NEIGHBOURS, Goal
from sokhan.callers.rollout import Response
from sokhan.dialogue.axes import first, largest, positions, some
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NOTHING, Form, FormAction, FormObservation
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT, Needs, is_tacit
from sokhan.dialogue.padding import resized

DECLINES = 0.5
"""The share of callers who decline an optional slot."""
KEEPS_DEFAULT = 0.7
"""The share who want a slot's default. The others' values are drawn from the whole range."""
_CONTENT, _HEARD_AS_DECLINE = 400, 500  # streams of random numbers, one a slot


class Wishes(NamedTuple):
    values: Goal  # one for every slot, even those that the caller has no use for
    declines: Bool[Array, "slots calls"]


class ConditionalCaller(FormCaller):
    def resized(self, slots: int) -> "ConditionalCaller":
        return ConditionalCaller(resized(self.ranges, slots), self.habits, resized(self.recogniser, slots))

    def start(self, domain: Form, random: RandomNumbers) -> Wishes:  # type: ignore[override]
        needs, slot = _needs(domain), positions(self.ranges.sizes)
        content = random.uniform(_CONTENT + slot)
        drawn = self.ranges.draw(random.uniform(slot))
        values = jnp.where(needs.defaulted & (content < KEEPS_DEFAULT), self._defaults(drawn), drawn)
        return Wishes(self._within_constraints(domain, values), needs.optional & (content < DECLINES))

    def step(self, domain: Form, user_state: Wishes, action: FormAction, random: RandomNumbers) -> Response:  # type: ignore[override]
        needs, (values, declines), slot = _needs(domain), user_state, positions(user_state.values)
        goal = jnp.where(declines, DECLINED, self._as_tracked(values))
        goal = once(jnp.where(needs.applies(self._opened_by(needs, goal)), goal, ABSENT))

        misheard = self._as_tracked(self.ranges.neighbour(values, self._slips(values, random)))
        as_decline = needs.optional & ~declines & (random.uniform(_HEARD_AS_DECLINE + slot) < 1 / NEIGHBOURS)
        submitted = action.check & (action.values != DECLINED)
        last = submitted & (slot == largest(jnp.where(submitted, slot, NOTHING)))
        sold_out, response = self._respond(
            domain, goal, jnp.where(as_decline, DECLINED, misheard), last, action, random
        )
        return replace(
            response,
            user_state=Wishes(self._settled_for(domain, values, sold_out), declines),
            observation=self.completed(domain, response.observation),
        )

    def completed(self, form: Form, heard: FormObservation) -> FormObservation:
        """With what a live line adds to the values that it hears."""
        values = jnp.stack([self._as_tracked(row) for row in heard.values])
        opens = jnp.stack([self._opened_by(_needs(form), row) for row in values])
        denies = self._as_tracked(heard.denies)
        return replace(heard, values=values, denies=denies, opens=opens, defaults=self._defaults(denies))

    def _intend(
        self, form: Form, goal: Goal, action: FormAction, wrong: Array, random: RandomNumbers
    ) -> tuple[Array, Array]:
        answer, says = super()._intend(form, goal, action, wrong, random)
        # Callers do not run ahead to what the line does not need yet, nor volunteer that they want nothing special.
        says &= action.ask | wrong | ~(is_tacit(goal) | (action.values == ABSENT))
        # Asked about what does not apply to them, they put right the slot that led the line there.
        astray = some(says & (action.ask | wrong) & (goal == ABSENT))
        misled = first((_needs(form).dependents != 0) & (action.values != goal))
        return answer, jnp.where(astray, misled, says) & (goal != ABSENT)

    def _defaults(self, like: Goal) -> Goal:
        assert self.ranges.defaults is not None
        return jnp.broadcast_to(self.ranges.defaults, like.shape)

    def _as_tracked(self, values: Goal) -> Goal:
        return jnp.where((values == self._defaults(values)) & (values != NOTHING), DEFAULT, values)

    def _opened_by(self, needs: Needs, ids: Goal) -> Array:
        opens = jnp.where((ids == NOTHING) | (ids >= DEFAULT), 0, self.ranges.opened_by(ids))
        return once(jnp.where(ids == DEFAULT, needs.default_opens, opens))


def _needs(form: Form) -> Needs:
    assert form.needs is not None
    return form.needs
