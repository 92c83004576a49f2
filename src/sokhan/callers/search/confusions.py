"""How a search's caller is misheard: ranked hypotheses, each wrong in its act, a slot or a value."""

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.recogniser import Recogniser
from sokhan.dialogue.axes import fold, largest, positions, record, select, some, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NO, NOTHING, YES, FormObservation
from sokhan.dialogue.search.domain import Intent, SearchObservation
from sokhan.dialogue.search.matches import ANY, Found

HYPOTHESES = 5
RANKS = 2
"""How many of one slot's values reach the tracker. A third would have a confidence of a few hundredths."""
ACT_SHARE, SLOT_SHARE = 0.2, 0.3
"""Of errors. The other half hit a value."""
IDLE_ACTS = 4
"""Further acts that one can be taken for, such as a greeting or a pause, and that the line makes nothing of."""
_NOTHING, _VALUE, _YES, _NO, _ANOTHER, _QUESTION = _ACTS = range(6)


@record
class Sentence:
    """What a caller says in one turn. Hypotheses about it have one more axis, before the calls."""

    slots: Int[Array, "2 calls"]  # NOTHING where there is no value; the first is filled first
    values: Int[Array, "2 calls"]
    answer: Int[Array, " calls"]
    intent: Int[Array, " calls"]
    questions: Int[Array, " calls"]


def below(draw: Array, limit: Array | np.ndarray | int) -> Array:
    """A uniform draw as a whole number under `limit`."""
    return jnp.minimum((draw * limit).astype(jnp.int32), limit - 1)


class Confusions(eqx.Module):
    recogniser: Recogniser  # the top hypothesis, by the first slot named; the last row is for sentences with none
    recovers: Float[np.ndarray, ""]  # when the top is wrong, the chance that the truth is further down a list
    columns: Int[np.ndarray, ""]  # that can be asked about. The slots are the first of them
    goodbyes: Float[np.ndarray, ""]  # the share of wrong acts that are heard as one

    def hear(self, said: Sentence, sizes: Int[np.ndarray, "slots 1"], random: RandomNumbers) -> SearchObservation:
        rows = positions(self.recogniser.missed)
        row = once(rows == jnp.where(said.slots[0] == NOTHING, len(sizes), said.slots[0]))
        crowded = (said.slots[1] != NOTHING) | ((said.slots[0] != NOTHING) & (said.answer != 0))
        right, confidence = self.recogniser.hear(crowded, jnp.broadcast_to(random.uniform(0), row.shape))
        right, top = some(right & row), total(jnp.where(row, confidence, 0))
        top = jnp.where(some(row & (random.uniform(1) < self.recogniser.missed)), 0, top)

        # Each rival has half of what those above it leave.
        rank = np.arange(HYPOTHESES, dtype=np.int32)[:, None]
        rivals = below(random.uniform(2), HYPOTHESES)
        lower = jnp.where(rank <= rivals, jnp.minimum((1 - top) * 0.5**rank, top * 0.9**rank), 0)
        lower_truth = jnp.where(
            random.uniform(3) < self.recovers, 1 + below(random.uniform(4) ** 2, rivals + (rivals == 0)), -1
        )
        truthful = once(rank == jnp.where(right, 0, lower_truth))
        listed = jax.tree.map(lambda leaf: leaf[..., None, :], said)
        hypotheses = select(truthful, listed, self._confused(listed, sizes, random.split(0), rank))
        return _merged(*once((hypotheses, jnp.where(rank == 0, top, lower).astype(jnp.float32))), len(sizes))

    def _confused(self, said: Sentence, sizes: np.ndarray, random: RandomNumbers, rank: np.ndarray) -> Sentence:
        where, which, choice, other = (random.uniform(rank + HYPOTHESES * stream) for stream in range(4))
        parts = random.uniform(rank + HYPOTHESES * 4) < self.goodbyes
        has_value, slots = said.slots[0] != NOTHING, len(sizes)
        asks = said.questions != 0
        second = (said.slots[1] != NOTHING) & (which < 0.5)
        slot, value = (jnp.where(second, pair[1], pair[0]) for pair in (said.slots, said.values))
        hits_act = once((where < ACT_SHARE) | ~(has_value | asks))
        hits_slot = ~hits_act & (where < ACT_SHARE + SLOT_SHARE)

        true_act = jnp.where(has_value, _VALUE, jnp.where(asks, _QUESTION, _NOTHING))
        true_act = jnp.where(said.answer == YES, _YES, jnp.where(said.answer == NO, _NO, true_act))
        true_act = jnp.where(said.intent == Intent.ANOTHER, _ANOTHER, true_act)
        act = below(choice, len(_ACTS) + IDLE_ACTS - 1)
        act = act + (act >= true_act)
        act = once(jnp.where((act < len(_ACTS)) & ~parts, act, _NOTHING))
        invents = hits_act & (act == _VALUE)

        # A value that is heard for a column that is no slot is lost.
        moved = slot + 1 + below(jnp.where(invents, which, choice), jnp.maximum(self.columns - 1, 1))
        moved = jnp.where(moved >= self.columns, moved - self.columns, moved)
        slot = once(jnp.where(hits_slot | invents, jnp.where(moved < slots, moved, NOTHING), slot))
        size = once(jnp.ravel(sizes).at[jnp.maximum(slot, 0)].get(mode="promise_in_bounds"))
        # "I don't mind" stands after a slot's last value, and is confused like any of them.
        rival = jnp.minimum(value, size) + 1 + below(other, size)
        rival = jnp.where(rival > size, rival - size - 1, rival)
        value = jnp.where(rival == size, ANY, rival)

        whole = hits_act | hits_slot  # such an error leaves nothing of a second value
        struck = once((positions(said.slots) == (second & ~whole)) & ((has_value & ~hits_act) | invents))
        lowest_question = jax.lax.population_count((said.questions & -said.questions) - 1)
        question = jnp.where(asks, lowest_question + 1, 0) + below(other, jnp.maximum(self.columns - asks, 1))
        question = 1 << jnp.where(question >= self.columns, question - self.columns, question)
        new_intent = jnp.where(act == _ANOTHER, Intent.ANOTHER, jnp.where(parts, Intent.BYE, Intent.NONE))
        return Sentence(
            slots=jnp.where(struck, slot, jnp.where(whole, NOTHING, said.slots)),
            values=jnp.where(struck, value, said.values),
            answer=jnp.where(hits_act, jnp.where(act == _YES, YES, jnp.where(act == _NO, NO, 0)), said.answer),
            intent=jnp.where(hits_act, new_intent, said.intent),
            questions=jnp.where(
                hits_act,
                (act == _QUESTION) * question,
                jnp.where(has_value & ~hits_slot, said.questions, asks * question),
            ),
        )


def _merged(heard: Sentence, confidence: Float[Array, "hypotheses calls"], slots: int) -> SearchObservation:
    """As on a live line: an act has the confidence of all the hypotheses that hold it, and faint ones only rank."""

    def support(holds: Array) -> Array:
        return total(jnp.where(holds, confidence, 0))

    slot, value = (pair.reshape(2 * HYPOTHESES, -1) for pair in (heard.slots, heard.values))
    weight = once(jnp.where(slot == NOTHING, 0, jnp.tile(confidence, (2, 1))))
    weight = fold(jnp.add, jnp.where((slot[:, None] == slot) & (value[:, None] == value), weight[:, None], 0))
    yes, no = support(heard.answer == YES), support(heard.answer == NO)
    another, bye = support(heard.intent == Intent.ANOTHER), support(heard.intent == Intent.BYE)
    leads = once(jnp.maximum(largest(jnp.concatenate([weight, jnp.stack([yes, no, another, bye])])), confidence[0]) / 2)
    answer = jnp.where(jnp.maximum(yes, no) > leads, jnp.where(yes > no, YES, NO), 0)
    intent = jnp.where(jnp.maximum(another, bye) > leads, jnp.where(another > bye, Intent.ANOTHER, Intent.BYE), 0)

    here = slot[:, None] == np.arange(slots, dtype=np.int32)[:, None]
    values, confidences = [], []
    for _ in range(RANKS):
        best = largest(jnp.where(here, weight[:, None], 0))
        values.append(largest(jnp.where(here & (weight[:, None] == best) & (best > 0), value[:, None], NOTHING)))
        confidences.append(jnp.minimum(best, 1))
        here &= value[:, None] != values[-1]
    stands = (confidences[0] > leads) | (answer == 0)
    form = FormObservation(
        values=jnp.where(stands, jnp.stack(values), NOTHING),
        confidences=jnp.where(stands, jnp.stack(confidences), 0),
        denies=jnp.full_like(values[0], NOTHING),
        answer=answer,
        answer_confidence=jnp.where(answer == 0, 0, jnp.abs(yes - no)),
        event=jnp.zeros_like(answer),
    )
    questions = fold(jnp.bitwise_or, jnp.where(confidence > leads, heard.questions, 0))
    found = jax.tree.map(jnp.asarray, Found.nothing(slots, len(answer)))
    return SearchObservation(form, intent, jnp.where(intent == 0, 0, jnp.maximum(another, bye)), questions, found)
