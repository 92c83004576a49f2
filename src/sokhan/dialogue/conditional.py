"""The steps that tracking adds for a form with `needs`."""

from dataclasses import replace

import jax.numpy as jnp
from jaxtyping import Array, Bool, Int

from sokhan.dialogue.axes import positions, product
from sokhan.dialogue.form import NOTHING, Candidates, Form, FormAction, FormObservation, FormState
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT, Needs, is_tacit

DEFAULT_ODDS = 200.0
"""Above those of any value that was heard once, so that a default is the last to be doubted after a bare no."""


def assuming_defaults(form: Form, needs: Needs, blank: FormState) -> FormState:
    """The state before anything is heard. A default is a candidate, so it can be refused like any other."""
    values, odds, refused = blank.candidates.values, blank.candidates.odds, blank.candidates.refused
    assumed = jnp.broadcast_to(needs.defaulted & (positions(values) == 0), values.shape)
    opens = jnp.where(assumed, needs.default_opens, 0)
    absent = ~needs.applies(opens[0])
    belief = jnp.where(absent, 1, jnp.where(assumed[0], DEFAULT_ODDS / (1 + DEFAULT_ODDS), blank.belief))
    return replace(
        blank,
        candidates=Candidates(jnp.where(assumed, DEFAULT, values), jnp.where(assumed, DEFAULT_ODDS, odds), refused),
        best=jnp.where(absent, ABSENT, jnp.where(assumed[0], DEFAULT, blank.best)),
        belief=belief,
        joint=product(form.own_factors(belief)),
        confirmed=absent,
        opens=opens,
    )


def without_superseded(needs: Needs, candidates: Candidates, heard: FormObservation) -> Candidates:
    """Where rivals cannot be put to the caller as a choice, the latest word stands. So does the latest dictation."""
    top = heard.values[0]
    latest_stands = needs.unchosen | needs.dictated | (top == DECLINED) | is_tacit(candidates.values)
    gone = heard.said & latest_stands & (candidates.values != top) & ~candidates.refused
    return Candidates(
        jnp.where(gone, NOTHING, candidates.values), jnp.where(gone, 0, candidates.odds), candidates.refused
    )


def opened(before: FormState, candidates: Candidates, heard: FormObservation) -> Int[Array, "kept slots calls"] | None:
    """The dependents that each candidate satisfies. One that is new was just heard."""
    if before.opens is None or heard.opens is None:
        return before.opens
    opens = before.opens
    for rank in range(len(heard.values)):
        opens = jnp.where(heard.said & (candidates.values == heard.values[rank]), heard.opens[rank], opens)
    return opens


def also_confirmed(
    needs: Needs, believed: FormState, action: FormAction, heard: FormObservation
) -> Bool[Array, "slots calls"]:
    """What needs no yes: a slot that does not apply, typed words, and a decline that was asked about again."""
    holds = heard.said & (heard.values[0] == believed.best)
    typed = needs.dictated & (heard.confidences[0] >= 1)
    declined_again = action.ask & (action.values == DECLINED) & (believed.best == DECLINED)
    return (believed.best == ABSENT) | (holds & (typed | declined_again))
