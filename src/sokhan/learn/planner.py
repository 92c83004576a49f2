"""Exact planning for small forms: value iteration (equation 1 of the on-line learning paper) over slot beliefs.

A state gives each slot a level, and `values` has an axis a slot. What the caller says about one slot moves only that
slot's level, so each expectation is a small matrix applied along one axis.
"""

from dataclasses import replace
from functools import reduce

import numpy as np
from scipy.special import logit

from sokhan.callers.form_caller import Habits
from sokhan.callers.model import CallerModel
from sokhan.callers.recogniser import Hearings
from sokhan.dialogue.beliefs import SAME_MISTAKE
from sokhan.dialogue.form import Form, Kind, action_index
from sokhan.dialogue.plan import BELIEFS, Plan
from sokhan.learn.fitting import keypad_helps, tracker_for

MAX_EXACT_SLOTS = 2
_IMPOSSIBLE = -1e30


class Levels:
    """One slot's levels: unknown, then each belief, then each belief again as confirmed."""

    def __init__(self, beliefs: np.ndarray) -> None:
        self.beliefs = beliefs
        self.belief = np.concatenate([[0], beliefs, beliefs])
        self.known = np.arange(len(self.belief)) > 0
        self.confirmed = np.arange(len(self.belief)) > len(beliefs)

    def moves(self, chance: np.ndarray, belief: np.ndarray, confirmed: np.ndarray | bool) -> np.ndarray:
        """A transition matrix from arrays over (level, case). A belief between levels is split, keeping its mean."""
        place = np.interp(belief, self.beliefs, np.arange(len(self.beliefs)))
        lower = np.minimum(place.astype(int), len(self.beliefs) - 2)
        size = len(self.belief)
        cell = np.arange(size)[:, None] * size + 1 + lower + len(self.beliefs) * np.asarray(confirmed)
        shares = [(cell, chance * (1 + lower - place)), (cell + 1, chance * (place - lower))]
        return sum(np.bincount(to.ravel(), share.ravel(), size * size) for to, share in shares).reshape(size, size)  # type: ignore[union-attr]

    def after_saying(self, hearings: Hearings) -> np.ndarray:
        """The caller says the slot's value, which may be missed, agree with the one held, or not."""
        held, heard, confirmed = self.belief[:, None], hearings.reliability, self.confirmed[:, None]
        agrees = held * heard + self.known[:, None] * (1 - held) * (1 - heard) * SAME_MISTAKE
        old_right, new_right = held * (1 - heard), (1 - held) * heard
        stronger = self.moves(hearings.weights * agrees, _share(held * heard, agrees), confirmed)
        winner = _share(np.maximum(old_right, new_right), 1 - agrees)
        contested = self.moves(hearings.weights * (1 - agrees), winner, confirmed & (old_right > new_right))
        return hearings.missed * np.eye(len(held)) + (1 - hearings.missed) * (stronger + contested)

    def after_assent(self, if_right: np.ndarray, if_wrong: np.ndarray, confirms: bool) -> np.ndarray:
        """The caller accepts the value, in ways that have these chances when it is right and when it is wrong."""
        held = self.belief[:, None]
        accepts = held * if_right + (1 - held) * if_wrong
        return self.moves(accepts, _share(held * if_right, accepts), confirms | self.confirmed[:, None])


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.maximum(whole, 1e-12)


class Planner:
    def __init__(self, form: Form, model: CallerModel, beliefs: np.ndarray) -> None:
        self.form, self.levels, self.slots = form, Levels(beliefs), range(form.slots)
        self.habits: Habits = model.habits
        self.alone, self.crowded = ([self.levels.after_saying(row[n]) for row in model.rows[:-1]] for n in (0, 1))
        answers = model.rows[-1][0]
        self.answers = answers = answers.pooled(logit(answers.reliability.clip(1e-3, 1 - 1e-3)).round())
        self.flips = answers.wrong_share
        right, wrong = answers.weights * answers.reliability, answers.weights * (1 - answers.reliability)
        self.after_yes = self.levels.after_assent(right, wrong, confirms=True)
        self.after_silence = self.levels.after_assent(np.ones(1), np.full(1, 1 - self.habits.notices), confirms=False)
        self.belief = [self._on_axis(self.levels.belief, slot) for slot in self.slots]
        self.known = [self._on_axis(self.levels.known, slot) for slot in self.slots]
        self.joint = reduce(np.multiply, self.belief)

    def solve(self) -> np.ndarray:
        """Q for each action and each state, with all of the call's turns still to come."""
        values = np.zeros(self.joint.shape)
        for _ in range(int(self.form.max_turns)):
            q = self._backup(values)
            values, before = q.max(axis=0), values
            if np.abs(values - before).max() < 1e-4:
                break
        return q

    def _backup(self, values: np.ndarray) -> np.ndarray:
        form, has = self.form, self.form.has
        q = np.full((action_index(Kind.HAND_OFF, form.slots) + 1, *values.shape), _IMPOSSIBLE)

        def offer(kind: Kind, slot: int, allowed: np.ndarray, then: np.ndarray) -> None:
            q[action_index(kind, form.slots, slot)] = np.where(allowed, self._turn(then), _IMPOSSIBLE)

        for slot in self.slots:
            other = (slot + 1) % form.slots
            may_ask = ~self.known[slot] | has["ask_again"]
            one = _along(self.alone[slot], values, slot)
            both = self._says_both(values, slot, other) if other != slot else one
            asked = _mix(self.habits.volunteers, both, one)
            offer(Kind.ASK, slot, may_ask, asked)
            if other != slot and has["ask_several"]:
                offer(
                    Kind.ASK_SEVERAL, slot, may_ask & ~self.known[other], _mix(self.habits.answers_several, both, one)
                )
            if other != slot and has["echo"]:
                objects = (1 - self.belief[other]) * self.habits.notices * self._corrected(values, other)
                offer(Kind.ECHO, slot, may_ask & self.known[other], objects + _along(self.after_silence, asked, other))
            if has["confirm"]:
                unconfirmed = self.known[slot] & ~self._on_axis(self.levels.confirmed, slot)
                offer(Kind.CONFIRM, slot, unconfirmed, self._confirmed(values, slot))
        offer(Kind.READ_BACK, 0, reduce(np.logical_and, self.known), self._read_back(values))
        return q

    def _turn(self, then: np.ndarray) -> np.ndarray:
        return self.form.turn_reward + (1 - self.habits.hangs_up) * then

    def _says_both(self, values: np.ndarray, slot: int, other: int) -> np.ndarray:
        heard = _along(self.crowded[slot], _along(self.crowded[other], values, other), slot)
        return _mix(self.habits.long_is_lost, values, heard)

    def _corrected(self, values: np.ndarray, slot: int) -> np.ndarray:
        """The caller says no to a wrong value, and perhaps gives the right one."""
        return _mix(self.habits.corrects, _along(self.crowded[slot][:1], values, slot), values.take([0], slot))

    def _confirmed(self, values: np.ndarray, slot: int) -> np.ndarray:
        right = self.belief[slot]
        no = (1 - right) * (1 - self.flips) * self._corrected(values, slot) + right * self.flips * values.take(
            [0], slot
        )
        return _mix(self.answers.missed, values, _along(self.after_yes, values, slot) + no)

    def _submitted(self, right: np.ndarray) -> np.ndarray:
        return _mix(right, self.form.success_reward, self.form.wrong_reward)

    def _read_back(self, values: np.ndarray) -> np.ndarray:
        if self.form.judged:
            return self._submitted(self.joint)
        repair, answered = self._repair(values), np.zeros(values.shape)
        for weight, reliability in zip(self.answers.weights, self.answers.reliability, strict=True):
            yes = _mix(self.joint, reliability, 1 - reliability)
            right = _share(self.joint * reliability, yes)
            asked_again = self._turn(_mix(right, self.form.success_reward, repair))
            answered += weight * _mix(yes, np.maximum(self._submitted(right), asked_again), repair)
        return _mix(self.answers.missed, values, answered)

    def _repair(self, values: np.ndarray) -> np.ndarray:
        """After a no to the read-back: the caller corrects the first wrong slot, or the line has to find it."""
        wrong = np.maximum(1 - self.joint, 1e-12)
        corrected, earlier_right = np.zeros(values.shape), np.ones(values.shape)
        searched = np.full(values.shape, values.flat[0])
        for slot in self.slots:
            corrected += earlier_right * (1 - self.belief[slot]) / wrong * _along(self.crowded[slot][:1], values, slot)
            earlier_right = earlier_right * self.belief[slot]
            if self.form.has["confirm"] and self.form.slots > 1:
                only_this_right = values[tuple(-1 if axis == slot else 0 for axis in self.slots)]
                this_right = (self.belief[slot] - self.joint) / wrong
                searched = np.maximum(
                    searched, self._turn(_mix(this_right, only_this_right, self._corrected(values, slot)))
                )
        return _mix(self.habits.corrects, corrected, searched)

    def submit_above(self, values: np.ndarray) -> float:
        """The joint belief at which submitting is worth as much as reading back once more."""
        right = np.linspace(0, 1, 1001)
        asked_again = self._turn(_mix(right, self.form.success_reward, np.median(self._repair(values))))
        return float(right[np.argmax(self._submitted(right) >= asked_again)])

    def _on_axis(self, by_level: np.ndarray, slot: int) -> np.ndarray:
        return by_level.reshape([-1 if axis == slot else 1 for axis in self.slots])


def _along(moves: np.ndarray, values: np.ndarray, slot: int) -> np.ndarray:
    """The expected value after one slot's level moves. With at most two slots, that is a product on either side."""
    return moves @ values if slot == 0 else values @ moves.T


def _mix(chance: np.ndarray | float, then: np.ndarray | float, otherwise: np.ndarray | float) -> np.ndarray:
    return np.asarray(chance * then + (1 - chance) * otherwise)


def exact_plan(form: Form, model: CallerModel) -> Plan:
    planner = Planner(form, model, BELIEFS)
    q = planner.solve()
    submit_above = np.array(planner.submit_above(q.max(axis=0)), np.float32)
    return Plan(tracker_for(model), q.reshape(len(q), -1).astype(np.float32), submit_above, keypad_helps(model))


def best_score(form: Form, model: CallerModel) -> float | None:
    """The optimum for a policy that knows the error rates and sees only each slot's latest confidence, in fifths.

    It is exact for the paper's kind of line, and None for any other: there the beliefs that can be reached are endless.
    """
    has, habits = form.has, model.habits
    richer = any(has[name] for name in ("ask_again", "ask_several", "echo", "choose"))
    talkative = habits.volunteers or habits.corrects or habits.backend_refuses
    if form.slots > MAX_EXACT_SLOTS or not form.plain or not form.judged or form.constraints or richer or talkative:
        return None
    slots = [alone.pooled(np.minimum(alone.confidences * 5, 4).astype(int)) for alone, _ in model.rows[:-1]]
    answers = model.rows[-1][0].pooled(np.zeros_like(model.rows[-1][0].confidences))
    heard, flips = np.concatenate([hearings.reliability for hearings in slots]), answers.wrong_share
    confirmed = _share(heard * (1 - flips), _mix(heard, 1 - flips, flips))
    in_fifths = replace(model, rows=[(row, row) for row in (*slots, answers)])
    q = Planner(form, in_fifths, np.unique([0, *heard, *confirmed, 1])).solve()
    return float(q.max(axis=0).flat[0])
