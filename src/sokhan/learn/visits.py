"""One call as the table learners see it: the states that it decided in, and what it chose."""

import equinox as eqx
from jaxtyping import Array, Bool, Int

from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.episodes import Episodes, replay, steps_as_calls
from sokhan.dialogue.form import Form
from sokhan.dialogue.tables import column_of, open_columns, repeats, row_of


class Visits(eqx.Module):
    decided: Bool[Array, " steps"]  # false for repeats, for what follows a yes to the read-back, and in the padding
    row: Int[Array, " steps"]
    chosen: Bool[Array, "steps columns"]
    is_open: Bool[Array, "steps columns"]

    @classmethod
    def of(cls, form: Form, tracker: SlotTracker, episode: Episodes) -> "Visits":
        state, action, taken = steps_as_calls(
            (replay(form, tracker, episode)[0], episode.decisions.action, episode.taken)
        )
        decided = taken & action.waits & ~repeats(state) & (state.assent == 0)
        is_open = open_columns(state, form.allowed(state)) & decided
        return cls(decided, row_of(state), (column_of(action) & is_open).T, is_open.T)

    @property
    def same_state(self) -> Bool[Array, "steps steps"]:
        return self.row[:, None] == self.row[None]
