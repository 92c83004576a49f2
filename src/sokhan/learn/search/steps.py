"""Finished searches, step by step, as they look in the light of how each call ended."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array

from sokhan.dialogue.axes import product, some
from sokhan.dialogue.beliefs import chance_of
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import NO, NOTHING, Event
from sokhan.dialogue.search.beliefs import FAINT
from sokhan.dialogue.search.domain import Intent, SearchAction, SearchObservation, SearchState
from sokhan.learn.counting import under_last_goal


class Steps(NamedTuple):
    """Some calls' steps, on the axis just before the calls', so that what is per call broadcasts against them."""

    action: SearchAction
    observation: SearchObservation
    before: SearchState
    at_end: SearchState
    taken: Array
    loud: Array  # the values that were heard clearly enough to count
    replied: Array
    offered: Array
    judged: Array  # the end of the call tells what was true at these
    checks_out: Array  # the chance that all that the line said back was right

    @classmethod
    def of(cls, episodes: Episodes, before: SearchState, final: SearchState) -> "Steps":
        action, observation, before = jax.tree.map(
            lambda leaf: jnp.moveaxis(leaf, 0, -2), (episodes.decisions.action, episodes.observations, before)
        )
        at_end = jax.tree.map(lambda leaf: leaf[..., None, :], final)
        heard, taken = observation.form, episodes.taken
        loud = heard.said & (heard.confidences[0] >= FAINT)
        replied = taken & action.waits & (heard.event == Event.NONE)
        another = observation.intent == Intent.ANOTHER
        offered = replied & action.presents & (action.row != NOTHING)
        # Without a no, another value in place of one that was offered may be a change of mind.
        rethinks = some(loud & action.check & (heard.values[0] != action.values)) & (heard.answer != NO)
        new_goal = taken & ((heard.event == Event.RESTART) | (another & some(loud)) | (offered & rethinks))
        judged = replied & under_last_goal(new_goal)
        checks_out = product(jnp.where(action.check, chance_of(at_end.form, action.values), 1))
        return cls(action, observation, before, at_end, taken, loud, replied, offered, judged, checks_out)
