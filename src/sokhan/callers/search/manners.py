"""The habits of a search's simulated callers."""

import equinox as eqx
import jax
import numpy as np
from jaxtyping import Float

from sokhan.callers.random_numbers import RandomNumbers

Span = Float[np.ndarray, "2"]


class Manners(eqx.Module):
    """Each caller draws their own number from each span. All but the last two are chances."""

    heeds: Span  # the line's first question, and does not open in their own way
    opens: Span  # in that case with a value
    volunteers: Span  # one more than was asked for
    elaborates: Span  # gives two to a later open question
    sidesteps: Span  # asked about what they do not mind, names what they do
    corrects: Span  # gives the right value along with a no, and not only later
    notices: Span  # a wrong value in what is said of a row
    objects: Span  # when nothing matches, to a value that they never asked for
    checks: Span  # asks whether the row has a value that the line left out
    recalls: Span  # after an offer, says again whatever it left out
    presses: Span  # gives what is still unsaid before asking about the row
    wants_another: Span  # when first offered a row that fits
    changes: Span  # a value of the goal, on wanting another
    announces: Span  # such a change
    relaxes: Span  # such a change, or one when nothing matches, is to "I don't mind"
    widens: Span  # the search, when told that no other row matches
    thanks: Span  # on hearing of a row
    declines: Span  # with nothing left to ask, says no to "Anything else?" in place of goodbye
    quits: Span  # over a wrong value, once all patience is spent. With half of it spent, a quarter as often
    hangs_up: Span  # at any turn
    questions: Span  # how many are asked about the row, rounded down
    patience: Span  # the repeats of the line that make them leave, rounded down

    @classmethod
    def of(cls, **spans: float | tuple[float, float]) -> "Manners":
        return cls(**{name: np.broadcast_to(span, 2).astype(np.float32) for name, span in spans.items()})

    def drawn(self, random: RandomNumbers) -> "Manners":
        """One caller's, with a number a call in place of each span."""
        spans = jax.tree.leaves(self)
        return Manners(*[low + (high - low) * random.uniform(place) for place, (low, high) in enumerate(spans)])
