"""Rules for a form: thresholds on calibrated beliefs, the same for every slot."""

from dataclasses import replace
from typing import Self

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import first, positions, some
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.form import Form, FormState, per_action
from sokhan.dialogue.needs import DECLINED
from sokhan.dialogue.padding import resized, resized_slots
from sokhan.dialogue.turn import Greedy

MISSES_BEFORE_ONE_AT_A_TIME = 2

Threshold = Float[np.ndarray, " #calls"]
"""One for all calls, or one a call so that a search can try many rules in one batch."""


class Rules(Greedy):
    """Ask for what is missing, check what is doubtful, read back."""

    tracker: SlotTracker
    ask_again_below: Threshold
    confirm_below: Threshold
    echo_below: Threshold
    choose_above: Threshold  # the second value's belief
    pairs: Threshold  # above a half, ask for two slots at once, until twice running nothing is understood
    read_back_above: Threshold  # all values' joint belief; below it the weakest is confirmed first
    submit_above: Threshold  # the joint belief after a yes; below it the read-back is repeated
    offers_keys: Bool[np.ndarray, "slots 1"]  # once speech keeps failing

    @classmethod
    def usual(cls, form: Form) -> "Rules":
        """A search over the three presets with errors found nothing better."""
        thresholds = {
            "ask_again_below": 0.5,
            "confirm_below": 0.85 if form.judged else 0.5,  # under the paper's ending nothing catches a wrong value
            "echo_below": 0.98,
            "choose_above": 0.3,
            "pairs": 0.6,
            "read_back_above": 0.3,
            "submit_above": 0.95,
        }
        arrays = {name: np.array([threshold], np.float32) for name, threshold in thresholds.items()}
        return cls(SlotTracker.usual(form.slots), **arrays, offers_keys=np.ones((form.slots, 1), bool))

    def resized(self, slots: int) -> Self:
        return replace(self, tracker=resized(self.tracker, slots), offers_keys=resized_slots(self.offers_keys, slots))

    def preferences(self, state: FormState) -> Float[Array, "actions calls"]:
        known, belief = state.known, state.belief
        weakest_first, earliest_first = 1 - belief, 1 - positions(belief) / len(belief)
        hopeless = known & (belief < self.ask_again_below)
        doubtful = known & (belief < self.confirm_below)
        unready = state.joint < self.read_back_above

        # Tens say what comes first; the units pick a way of asking, and the fractions a slot.
        ask = jnp.where(hopeless, 50 + weakest_first, jnp.where(known, 10 + weakest_first, 30 + earliest_first))
        several = jnp.where((self.pairs > 0.5) & (state.failures < MISSES_BEFORE_ONE_AT_A_TIME), 2, -2)
        worth_echoing = some(state.fresh & known & ~hopeless & (belief < self.echo_below)) & ~some(
            state.fresh & hopeless
        )
        echo = jnp.where(worth_echoing, jnp.where(known, 4, 14), -4)
        if state.opens is not None:
            # Asking about a decline stands in for confirming it.
            ask = jnp.where((state.best == DECLINED) & ~state.confirmed & ~hopeless, 20 + weakest_first, ask)
            # A slot that must be asked plainly is not passed over for one that need not be.
            in_turn = known | first(~known)
            several, echo = jnp.where(in_turn, several, -2), jnp.where(in_turn, echo, -4)
        confirm = jnp.where(doubtful | hopeless, 40, 20) + weakest_first
        torn = state.second_belief > self.choose_above
        return per_action(
            ask=ask,
            ask_several=ask + several,
            echo=ask + echo,
            echo_several=ask + echo + several,
            confirm=confirm,
            choose=jnp.where(torn, 60 + weakest_first, 0),
            keypad=jnp.where(self.offers_keys, ask + 3, 0),
            read_back=jnp.where(unready, 19, 25),
            submit=jnp.where(state.joint < self.submit_above, 0, 100),
            hand_off=-1.0,
        )
