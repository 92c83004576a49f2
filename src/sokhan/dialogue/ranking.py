"""From the odds of a slot's candidates to their chances, and to the best two of each slot."""

from dataclasses import replace

import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from sokhan.dialogue.axes import first, largest, positions, product, row_at, some, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NOTHING, Candidates, Form, FormState, Rejection, Rule
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT

_CONFLICT_ODDS = 20.0  # against a value that was dropped for breaking a constraint
_LEAST_SUSPECT = 1e-3  # a floor for a rejected value's chance, which is a divisor


def weights(state: FormState) -> Float[Array, "kept slots calls"]:
    """The chance of each candidate, given all that the call has shown."""
    odds = discounted(state.candidates, state.rejection)
    return odds / (1 + total(odds))


def discounted(candidates: Candidates, rejection: Rejection) -> Array:
    return candidates.odds * jnp.where(candidates.values == rejection.values, rejection.discount, 1)


def scale(candidates: Candidates, which: Array, gain: Array) -> Candidates:
    return replace(candidates, odds=jnp.where(which, candidates.odds * gain, candidates.odds))


def refuse(candidates: Candidates, which: Array, odds_against: Array | float) -> Candidates:
    which &= candidates.values != NOTHING
    return replace(scale(candidates, which, jnp.reciprocal(odds_against)), refused=candidates.refused | which)


def ranked(form: Form, state: FormState, defaults: Int[Array, "slots calls"] | None = None) -> FormState:
    """Work out each slot's two best values that were not refused, and their chances. `defaults` are DEFAULT's ids."""
    candidates, rejection = state.candidates, state.rejection
    mass = 1 + total(candidates.odds)
    suspect = total(jnp.where(candidates.values == rejection.values, candidates.odds, 0)) / mass
    suspect = jnp.where(rejection.values == NOTHING, 1, jnp.maximum(suspect, _LEAST_SUSPECT))
    ruled_out = (1 - rejection.weight) * product(suspect)
    state = replace(state, rejection=replace(rejection, discount=once(1 - ruled_out / suspect)))

    standing = once(jnp.where(candidates.refused | (candidates.values == NOTHING), -1, weights(state)))
    best, belief, top = _leader(candidates, standing)
    second, second_belief, _ = _leader(candidates, jnp.where(top, -1, standing))

    chances = total(jnp.where(top, candidates.odds, 0)) / mass
    if form.needs is None:
        dropped, broken = _break_conflicts(form, best, belief)
    else:
        opens = once(total(jnp.where(top, state.opens, 0)))  # type: ignore[arg-type]
        compared = jnp.where(best == DEFAULT, NOTHING if defaults is None else defaults, best)
        compared = jnp.where(form.needs.applies(opens) & (best != DECLINED), compared, NOTHING)
        dropped, broken = _break_conflicts(form, once(compared), jnp.where(best == DEFAULT, 0, belief))
        # The candidates of a slot that does not apply are kept, and count again once it does.
        absent = once(~form.needs.applies(jnp.where(dropped, 0, opens)))
        best, second = jnp.where(absent, ABSENT, best), jnp.where(absent, NOTHING, second)
        belief, second_belief = jnp.where(absent, 1, belief), jnp.where(absent, 0, second_belief)
        chances, dropped = jnp.where(absent, 1, chances), dropped & ~absent

    still_rejected = replace(state, best=best).still_rejected
    joint = product(form.own_factors(chances)) * jnp.where(still_rejected, rejection.weight, 1) / (1 - ruled_out)
    return replace(
        state,
        candidates=refuse(candidates, top & dropped, _CONFLICT_ODDS) if form.may_conflict else candidates,
        best=jnp.where(dropped, NOTHING, best),
        second=jnp.where(dropped, NOTHING, second),
        belief=jnp.where(dropped, 0, belief),
        second_belief=jnp.where(dropped, 0, second_belief),
        joint=jnp.where(some(dropped), 0, joint),
        broken=broken,
    )


def _leader(candidates: Candidates, standing: Array) -> tuple[Array, Array, Array]:
    chance = largest(standing)
    top = once(first(standing == chance) & (chance >= 0))
    return largest(jnp.where(top, candidates.values, NOTHING)), jnp.maximum(chance, 0), top


def _break_conflicts(form: Form, best: Array, belief: Array) -> tuple[Bool[Array, "slots calls"], Int[Array, " calls"]]:
    """Of two values that break a constraint the less believed is dropped, so known slots never conflict."""

    def enforce(found: tuple[Array, Array], rule: Rule) -> tuple[Array, Array]:
        (dropped, broken), a, b = found, rule.first, rule.second
        one, other = (jnp.where(row_at(dropped, slot), NOTHING, row_at(best, slot)) for slot in (a, b))
        conflict = (one != NOTHING) & (other != NOTHING) & jnp.where(rule.differ, one == other, one > other)
        weaker = jnp.where(row_at(belief, a) < row_at(belief, b), a, b)
        return dropped | (conflict & (positions(best) == weaker)), jnp.where(conflict, rule.place, broken)

    return form.fold_rules(enforce, (jnp.zeros(best.shape, bool), jnp.full(best.shape[1:], NOTHING, jnp.int32)))
