"""Dialogue state tracking for forms: Bayes' rule over a few candidate values a slot.

Each candidate has odds against "none of those heard". Evidence multiplies them, so its order does not matter.
"""

from dataclasses import replace
from typing import NamedTuple, Self

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int
from scipy.special import expit, logit

from sokhan.dialogue.axes import every, first, largest, looked_up, positions, select, some, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.conditional import also_confirmed, assuming_defaults, opened, without_superseded
from sokhan.dialogue.form import (
    NO,
    NOTHING,
    YES,
    Candidates,
    Event,
    Form,
    FormAction,
    FormObservation,
    FormState,
    Kind,
    Outcome,
    Rejection,
)
from sokhan.dialogue.needs import ABSENT
from sokhan.dialogue.padding import resized_rows
from sokhan.dialogue.ranking import discounted, ranked, refuse, scale, weights
from sokhan.dialogue.rescorer import Rescorer
from sokhan.dialogue.turn import Tracker

KEPT = 4
"""Candidates a slot."""
CONFIDENCES = np.linspace(0, 1, 51)
"""The recogniser's confidences are calibrated at these points, and rounded to the nearest."""
CONFIDENCE_LOGITS = logit(CONFIDENCES.clip(0.005, 0.995))

# Before anything is learned, a confidence is taken nearly at its word, and a yes or no is easier to hear than a value.
USUAL_VALUE_RELIABILITY = expit(0.6 + 0.8 * CONFIDENCE_LOGITS)
USUAL_ANSWER_RELIABILITY = expit(2.3 + 1.2 * CONFIDENCE_LOGITS)
USUAL_NOTICES = 0.7

SAME_MISTAKE = 0.2
"""The chance that a second mishearing gives the same wrong value, as recognisers confuse a word with few others."""
CHANGE_OF_MIND = 0.03
"""Keeps old evidence, however strong, from outweighing a caller who now clearly says something else."""
BACKEND_ODDS = 1e9
"""A backend's refusal or verdict is not misheard."""
MAX_ODDS = 1e6

_ANSWER_RELIABILITY = 0.55, 0.999  # a yes or no always counts for something, and never for everything
_LEAST_REPEAT_GAIN = 1.5
_LEAST_DOUBT, _MOST_DOUBT_FROM_RIVALS = 0.005, 0.045  # the chance that a whole N-best list is wrong
_LIST_HEADROOM = 1.25  # so that the lower ranks never take all of the top's doubt


def confidence_bin(confidence: Array) -> Array:
    return (jnp.clip(confidence, 0, 1) * (len(CONFIDENCES) - 1) + 0.5).astype(jnp.int32)


def _repeat_gain(odds: Array) -> Array:
    """What hearing a candidate again does to its odds. It always helps, so a badly heard caller can get through."""
    return jnp.maximum(odds / SAME_MISTAKE, _LEAST_REPEAT_GAIN)


def _sharing_the_rest(right: Array, confidences: Array) -> Array:
    """Lower ranks take the same share of the top's calibrated doubt as the recogniser gave them of its own."""
    doubt = jnp.maximum(1 - confidences[0], _LIST_HEADROOM * total(confidences[1:]) + 1e-6)
    return jnp.where(positions(right) == 0, right, (1 - right[0]) * confidences / doubt)


class _Reply(NamedTuple):
    """What an observation says of the action that it answers."""

    said: Bool[Array, "slots calls"]
    differs: Bool[Array, "slots calls"]  # said, and not the value held
    yes: Bool[Array, " calls"]
    no: Bool[Array, " calls"]
    blamed: Bool[Array, "slots calls"]  # the held values that a no or a denial points at
    odds: Float[Array, " calls"]  # that the yes or no was heard right
    denied: Bool[Array, "slots calls"]  # the held value, by name
    turned_down: Bool[Array, " calls"]  # by the backend


class SlotTracker(Tracker):
    """`reliability` is P(heard right | confidence): a row a slot and one for yes or no, each alone and crowded."""

    reliability: Float[np.ndarray, "slots+1 2 confidences"]
    notices: Float[np.ndarray, ""]  # the chance that a caller objects to a wrong echo
    remembers: Bool[np.ndarray, ""]  # if not, a slot holds only the value last heard, as in the paper
    top_only: Bool[np.ndarray, ""] | None = (
        None  # `reliability` was measured on top hypotheses, and says nothing of the rest
    )
    # These two come from an existing line's logs.
    changes: Float[np.ndarray, ""] | None = None  # the chance that a caller who speaks of a slot again has a new goal
    rescorer: Rescorer | None = None

    @classmethod
    def usual(cls, slots: int, remembers: bool = True) -> "SlotTracker":
        rows = np.stack([USUAL_VALUE_RELIABILITY] * slots + [USUAL_ANSWER_RELIABILITY])
        return cls(
            rows[:, None].repeat(2, 1).astype(np.float32), np.array(USUAL_NOTICES, np.float32), np.array(remembers)
        )

    def resized(self, slots: int) -> Self:
        return replace(self, reliability=resized_rows(self.reliability, slots))

    def start(self, domain: Form, calls: int) -> FormState:
        def full(value: float, *shape: int) -> Array:
            return jnp.full((*shape, calls), value, {bool: bool, int: jnp.int32, float: jnp.float32}[type(value)])

        slots = domain.slots
        state = FormState(
            Candidates(full(NOTHING, KEPT, slots), full(0.0, KEPT, slots), full(False, KEPT, slots)),
            Rejection(full(NOTHING, slots), full(1.0), full(1.0, slots)),
            best=full(NOTHING, slots),
            second=full(NOTHING, slots),
            belief=full(0.0, slots),
            second_belief=full(0.0, slots),
            joint=full(0.0),
            confirmed=full(False, slots),
            fresh=full(False, slots),
            tries=full(0, slots),
            assent=full(0.0),
            repairing=full(False),
            broken=full(NOTHING),
            event=full(0),
            previous=full(0),
            turns=full(0),
            failures=full(0),
            refusals=full(0),
            outcome=full(0),
        )
        return state if domain.needs is None else assuming_defaults(domain, domain.needs, state)

    def track(self, domain: Form, state: FormState, action: FormAction, observation: FormObservation) -> FormState:
        state, action = self._restart_if_asked(domain, state, action, observation.event)
        reply = self._read_reply(action, observation)
        candidates, rejection = once(_take_no(state, action, reply))
        candidates = refuse(candidates, (candidates.values == observation.denies) & ~reply.denied, reply.odds)
        candidates = self._take_assent(candidates, action, reply)
        if domain.needs is not None:
            candidates = once(without_superseded(domain.needs, candidates, observation))
        candidates = self._take_values(candidates, observation, reply.differs)
        believed = replace(
            state, candidates=candidates, rejection=rejection, opens=opened(state, candidates, observation)
        )
        believed = once(ranked(domain, believed, observation.defaults))
        return _note_progress(domain, state, believed, action, observation, reply)

    def _restart_if_asked(
        self, form: Form, state: FormState, action: FormAction, event: Array
    ) -> tuple[FormState, FormAction]:
        restarted = replace(self.start(form, len(event)), turns=state.turns, refusals=state.refusals)
        state = once(select(event == Event.RESTART, restarted, state))
        return state, replace(action, check=action.check & (event != Event.RESTART))

    def _read_reply(self, action: FormAction, heard: FormObservation) -> _Reply:
        said, turned_down = heard.said, heard.event == Event.REFUSED
        differs = said & (heard.values[0] != action.values) & (action.values != NOTHING)
        denied = (heard.denies == action.values) & (action.values != NOTHING)
        # A yes that carries another value is a correction.
        no = (heard.answer == NO) | ((heard.answer == YES) & some(differs & action.check)) | turned_down
        no |= some(denied & action.check)
        yes = (heard.answer == YES) & ~no & some(action.check)
        odds = jnp.where(action.kind == Kind.SUBMIT, BACKEND_ODDS, self._answer_odds(heard))
        blamed = denied | (no & jnp.where(turned_down, heard.values[0] != NOTHING, differs))
        return _Reply(*once((said, differs, yes, no, blamed, odds)), denied, turned_down)

    def _take_assent(self, candidates: Candidates, action: FormAction, reply: _Reply) -> Candidates:
        """A yes speaks for the values said back, and so, more weakly, does an echo that the caller lets pass."""
        let_pass = some(reply.said) & ~reply.no & ~action.yes_or_no
        gain = once(jnp.where(reply.yes, reply.odds, jnp.where(let_pass, 1 / (1 - self.notices), 1)))
        return once(scale(candidates, action.check & (candidates.values == action.values), gain))

    def _reliability(self, row: np.ndarray | int, crowded: Array, confidence: Array) -> Array:
        cell = (row * 2 + crowded) * len(CONFIDENCES) + confidence_bin(confidence)
        return once(looked_up(self.reliability, cell))

    def _answer_odds(self, heard: FormObservation) -> Float[Array, " calls"]:
        right = self._reliability(len(self.reliability) - 1, heard.crowded, heard.answer_confidence)
        right = jnp.clip(right, *_ANSWER_RELIABILITY)
        return right / (1 - right)

    def _value_odds(self, heard: FormObservation, listed: Array) -> Float[Array, "ranks slots calls"]:
        """The odds of each hypothesis in the N-best list, against none of them being right."""
        right = jnp.where(listed, self._reliability(positions(heard.denies), heard.crowded, heard.confidences), 0)
        if self.top_only is not None and len(listed) > 1:
            right = jnp.where(self.top_only, _sharing_the_rest(right, heard.confidences * listed), right)
        # The ranks exclude one another, and some chance always remains that all are wrong.
        # A grammar recogniser's list adds up to 1 even when the truth is not in it, so rivals add to that chance.
        doubt = _LEAST_DOUBT + (jnp.minimum(total(right[1:]), _MOST_DOUBT_FROM_RIVALS) if len(right) > 1 else 0)
        return right / jnp.maximum(1 - total(right), doubt)

    def _make_way(self, candidates: Candidates, said: Array, top: Array, differs: Array) -> Candidates:
        """Weaken what is held of each slot that has been spoken of again."""
        wiped = said & ~self.remembers
        faded = candidates.odds / jnp.where(differs, 1 + CHANGE_OF_MIND * total(candidates.odds), 1)
        # A refused value, however strongly it was believed, does not stand in the way of the next one.
        outdated = said & candidates.refused & (candidates.values != top)
        faded = jnp.where(outdated, jnp.minimum(faded, 1), faded)
        return Candidates(
            jnp.where(wiped, NOTHING, candidates.values), jnp.where(wiped, 0, faded), candidates.refused & ~wiped
        )

    def _take_values(self, candidates: Candidates, heard: FormObservation, differs: Array) -> Candidates:
        said = heard.said
        listed = said & (heard.values != NOTHING)
        odds = self._value_odds(heard, listed)
        candidates = before = self._make_way(candidates, said, heard.values[0], differs)
        for rank in range(len(listed)):
            counts = listed[rank] if rank == 0 else listed[rank] & self.remembers
            value, inherited = heard.values[rank], None
            if self.changes is not None:  # a new goal takes its share of the belief in the old one
                inherited = self.changes * odds[rank] * total(jnp.where(before.values == value, 0, before.odds))
            candidates = once(_hear(*once((candidates, counts, value, odds[rank], inherited)), on_top=rank == 0))
        # All of a slot's odds shrink together, so that evidence still tells between strong rivals.
        return replace(candidates, odds=candidates.odds * (MAX_ODDS / jnp.maximum(largest(candidates.odds), MAX_ODDS)))


def chance_of(state: FormState, values: Int[Array, "slots calls"]) -> Float[Array, "slots calls"]:
    """The chance that each of these values is the caller's."""
    return total(jnp.where(state.candidates.values == values, weights(state), 0))


def _take_no(state: FormState, action: FormAction, reply: _Reply) -> tuple[Candidates, Rejection]:
    """Refuse the values that a no points at. A bare no to several values rejects them only as a set."""
    candidates, old, no, blamed = state.candidates, state.rejection, reply.no, reply.blamed
    bare = no & ~some(blamed & action.check)
    as_a_set = bare & (total(action.check) > 1)
    neither = no & (action.kind == Kind.CHOOSE) & action.ask
    refused = blamed | neither | (bare & ~as_a_set & action.check)
    refused, neither, as_a_set = once((refused, neither, as_a_set))
    which = (refused & (candidates.values == action.values)) | (neither & (candidates.values == action.other))

    # One rejected set is kept whole. The one before it stays only as its effect on each slot.
    candidates = replace(candidates, odds=jnp.where(as_a_set, discounted(candidates, old), candidates.odds))
    new = Rejection(jnp.where(action.check, action.values, NOTHING), 1 / reply.odds, old.discount)
    return refuse(candidates, which, reply.odds), select(as_a_set, new, old)


def _hear(
    candidates: Candidates, heard: Array, value: Array, odds: Array, inherited: Array | None, on_top: bool
) -> Candidates:
    again = heard & (candidates.values == value)
    repeated = scale(candidates, again, _repeat_gain(odds)).odds
    if on_top:  # however often it was refused, a value that is said clearly twice more gets through
        repeated = jnp.where(again & candidates.refused, jnp.maximum(repeated, SAME_MISTAKE * odds), repeated)
    if inherited is not None:
        odds, repeated = odds + inherited, repeated + again * inherited
    # A refusal is worth remembering as much as a value that is as likely as not.
    worth = jnp.where(candidates.refused, 1, jnp.where(candidates.values == NOTHING, -1, candidates.odds))
    least = -largest(-worth)
    new = once(first(worth == least) & heard & ~some(again) & (on_top | (odds > least)))
    return Candidates(
        jnp.where(new, value, candidates.values),
        jnp.where(new, odds, repeated),
        candidates.refused & ~new & ~(again & on_top),
    )


def _note_progress(
    form: Form, before: FormState, believed: FormState, action: FormAction, heard: FormObservation, reply: _Reply
) -> FormState:
    """The new beliefs, with the flags and counts that say how the call is going."""
    event, yes, no, unchanged = heard.event, reply.yes, reply.no, believed.best == action.values
    answered = yes | (no & (some(action.check) | (action.kind == Kind.CHOOSE)))
    understood = some(reply.said | (heard.denies != NOTHING)) | answered
    asks_again = (event == Event.REPEAT) | (event == Event.HELP)
    read_back = action.kind == Kind.READ_BACK
    agreed = yes & read_back & every(unchanged) & (event == Event.NONE)
    needs_repair = no & (read_back | reply.turned_down) & (every(unchanged) | (form.judged & read_back))
    confirmed = unchanged & believed.known & jnp.where(action.check & (yes | no), yes, before.confirmed)
    if form.needs is not None:
        confirmed |= also_confirmed(form.needs, believed, action, heard)
        agreed &= ~some(reply.said & (believed.best == ABSENT))  # the caller expects more than was read back
    return replace(
        believed,
        confirmed=confirmed,
        fresh=jnp.where(understood, reply.said, before.fresh),
        tries=before.tries + ((action.ask & (event == Event.NONE)) | (action.check & no & ~unchanged)),
        assent=jnp.where(agreed, jnp.minimum(jnp.maximum(before.assent, 1) * reply.odds, MAX_ODDS), 0),
        repairing=jnp.where(understood, needs_repair, before.repairing),
        event=jnp.where(asks_again & (understood | (believed.broken != NOTHING)), Event.NONE, event),
        previous=action.choice,
        turns=before.turns + action.waits,
        failures=jnp.where(understood | (event != Event.NONE) | ~action.waits, 0, before.failures + 1),
        refusals=before.refusals + reply.turned_down,
        outcome=_outcome(form, before, action, event),
    )


def _outcome(form: Form, state: FormState, action: FormAction, event: Array) -> Int[Array, " calls"]:
    submitted = action.kind == Kind.SUBMIT
    to_a_person = form.has["hand_off"] & ~(form.judged & state.repairing)
    outcome = jnp.where(event == Event.HANG_UP, Outcome.HUNG_UP, Outcome.OPEN)
    outcome = jnp.where(submitted & (event == Event.ACCEPTED), Outcome.COMPLETED, outcome)
    outcome = jnp.where(submitted & (event == Event.NO_ANSWER), Outcome.PENDING, outcome)
    ended = jnp.where(to_a_person, Outcome.HANDED_OFF, Outcome.FAILED)
    return jnp.where(action.kind == Kind.HAND_OFF, ended, outcome).astype(jnp.int32)
