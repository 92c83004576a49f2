"""Rules for a search: thresholds on beliefs and counts, the same for every slot."""

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from sokhan.dialogue.axes import positions, some, total
from sokhan.dialogue.search.beliefs import SearchTracker, Setting
from sokhan.dialogue.search.domain import ENOUGH_TO_OFFER, Intent, SearchKind, SearchState, per_action
from sokhan.dialogue.turn import Greedy

NEVER = 1000.0
PLAIN = {
    "confirm_above": 0.3,
    "confirm_below": 0.8,
    "choose_within": 0.2,
    "offer_after": ENOUGH_TO_OFFER,
    "offer_with": NEVER,
    "offer_within": 0.0,
    "open_below": 0.0,
    "suspects": 0.0,
    "follows_wanted": 0.0,
    "leaves_first": 0.0,
    "leave_above": 0.0,
    "another_above": 0.0,
    "vary_from": NEVER,
}
"""Check what is doubtful, ask for up to four slots that would tell rows apart, and then offer, as PyDial's rules do."""


class SearchRules(Greedy):
    tracker: SearchTracker
    wanted: Float[np.ndarray, "#slots 1"]  # the share of callers who care about a slot
    confirm_above: Setting  # a value that is believed less is as good as unknown
    confirm_below: Setting
    choose_within: Setting  # the lead over the second value
    offer_after: Setting  # with this many slots known, ask for no more
    offer_with: Setting  # nor with this many values to search by
    offer_within: Setting  # nor with so few rows left
    open_below: Setting  # with fewer than this many, let the caller speak freely
    suspects: Setting  # when nothing matches, ask again for a value at fault if no more than this many could be
    follows_wanted: Setting  # from 0, asking in the task's order, to 1
    leaves_first: Setting  # say goodbye on a yes: above 1 to an answer, and above 2 to an offer too
    leave_above: Setting  # the confidence of a goodbye
    another_above: Setting  # the confidence of a request for another row
    vary_from: Setting  # once the line has repeated itself this often, it takes care not to

    @classmethod
    def usual(cls, slots: int = 1) -> "SearchRules":
        """The plain rules. They serve any table, whatever `slots` is, until `wanted` is learned."""
        settings = {name: np.array([setting], np.float32) for name, setting in PLAIN.items()}
        return cls(SearchTracker.usual(), np.zeros((slots, 1), np.float32), **settings)

    def preferences(self, state: SearchState) -> Float[Array, "actions calls"]:
        form, found, last = state.form, state.found, state.last
        in_order = self.follows_wanted * self.wanted - positions(form.belief) / 100
        doubtful = (form.belief >= self.confirm_above) & (form.belief < self.confirm_below)
        torn = doubtful & (form.belief - form.second_belief < self.choose_within)
        helpful = ~state.accepted & found.splits & ~found.stands
        narrowing = total(state.narrows)
        enough = (total(state.accepted) >= self.offer_after) | (narrowing >= self.offer_with)
        enough |= (narrowing > 0) & (found.count > 0) & (found.count <= self.offer_within)
        asking = some(helpful | state.missing)
        at_fault = (found.count == 0) & (found.without > 0) & ~form.confirmed
        suspect = at_fault & (total(at_fault) <= self.suspects) & ~(last.ask & (last.kind == SearchKind.ASK))
        wants = {intent: state.intent == intent for intent in Intent}
        leaving = wants[Intent.BYE] & (state.intent_confidence >= self.leave_above)
        leaving |= state.settled & found.stands & (self.leaves_first > 1 + last.presents)

        # Tens say what comes first, and the fractions pick a slot.
        offer = jnp.where(state.told & found.stands, 10, jnp.where(enough, 44, 30))
        liked = per_action(
            goodbye=jnp.where(leaving, 90, -1),
            answer=jnp.where(found.stands & (state.questions != 0), 80, 0),
            alternative=jnp.where(
                found.stands & wants[Intent.ANOTHER] & (state.intent_confidence >= self.another_above), 70, 0
            ),
            choose=jnp.where(torn, 60 + in_order, 0),
            confirm=jnp.where(doubtful, 50 + in_order, 0),
            ask=jnp.where(
                suspect, 49 - form.belief, jnp.where(state.missing, 46, jnp.where(helpful, 40, 2)) + in_order
            ),
            offer=offer,
            open=jnp.where(asking & (narrowing < self.open_below), 42, 20),
        )
        # An offer or an answer that brings something new is no repeat.
        stale = jnp.where(last.presents, state.told & ~(wants[Intent.ANOTHER] & (last.row >= 0)), True)
        stale &= (last.kind != SearchKind.ANSWER) | (state.questions == last.answers)
        return jnp.where((positions(liked) == last.choice) & stale & (state.repeats >= self.vary_from), 1, liked)
