"""Which values are common, which go together, how far ahead dates lie, and what the recogniser mishears."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

import numpy as np
from scipy.special import bdtrc

from sokhan.learn.vocabulary.bookings import CALLERS, CALLERS_FOR_ODDS, Booking, Witnesses
from sokhan.nbest.lessons import Lesson, listed, teachable
from sokhan.nbest.vocabulary import days_ahead
from sokhan.task.form import FormTask

_ODDS = 0.15, 20.0  # a rare value must still get through
_WORTH_A_LESSON = 1.25  # times the usual odds, or that much less
_LEAST_MISHEARD = 0.15  # of the times that a value is heard
_PAIR_BY_CHANCE, _PAIR_PRIOR = 1e-3, 5
_WITHIN_HORIZON, _FURTHEST_HORIZON = 0.95, 240  # of the callers; and days, past which it would rule out little

ByValue = Mapping[str, Witnesses]


def odds_lessons(task: FormTask, bookings: Sequence[Booking]) -> list[Lesson]:
    lists, lessons = listed(task), list[Lesson]()
    booked = {slot: _by_value(slot, bookings, values) for slot, values in lists.items()}
    for slot, values in lists.items():
        hearings = _hearings(slot, bookings, values)
        lessons += [*_popularity(slot, len(values), booked[slot], hearings), *_mishearings(slot, hearings)]
    for slot, beside in permutations(lists, 2):
        for other in (other for other, seen in booked[beside].items() if seen.callers >= CALLERS):
            together = _by_value(slot, [each for each in bookings if each.values.get(beside) == other], lists[slot])
            lessons += _pairs(slot, beside, other, together, booked[slot])
    dates = (name for name, slot in teachable(task).items() if slot.kind == "date")
    return lessons + [lesson for slot in dates for lesson in _horizon(slot, bookings)]


def _horizon(slot: str, bookings: Sequence[Booking]) -> Iterator[Lesson]:
    """It is drawn wider while callers are few, since the furthest of those is seldom the furthest of all."""
    dated = {each.caller: each for each in bookings if days_ahead(each.values.get(slot), each.day) is not None}
    ahead = np.array([days_ahead(each.values[slot], each.day) for each in dated.values()])
    if len(dated) >= 2 * CALLERS and ahead.min() >= 0:
        days = np.ceil(np.quantile(ahead, _WITHIN_HORIZON, method="higher") * (1 + CALLERS / len(dated)) + 1)
        if days <= _FURTHEST_HORIZON:
            yield Lesson("horizon", slot, None, "", float(days), Witnesses.of(dated.values()).calls(CALLERS), CALLERS)


def _by_value(slot: str, bookings: Sequence[Booking], values: set[str]) -> ByValue:
    found = defaultdict[str, Witnesses](Witnesses.of)
    for booking in bookings:
        if (value := booking.values.get(slot)) in values:
            found[str(value)].add(booking)
    return found


def _hearings(slot: str, bookings: Sequence[Booking], values: set[str]) -> Mapping[str, ByValue]:
    """By what was heard, and then by what was booked."""
    found = defaultdict[str, defaultdict[str, Witnesses]](lambda: defaultdict(Witnesses.of))
    for booking in bookings:
        for turn in booking.exchanges:
            if (heard := turn.recognised.get(slot)) in values and (truth := booking.values.get(slot)) in values:
                found[str(heard)][str(truth)].add(booking)
    return found


def _popularity(slot: str, size: int, booked: ByValue, hearings: Mapping[str, ByValue]) -> Iterator[Lesson]:
    """By Bayes' rule, a value's share of the right hearings over its share of the wrong ones.

    Values that too few callers have booked or been taken to say share one lesson.
    """
    wrong = {heard: _joined([seen for truth, seen in by.items() if truth != heard]) for heard, by in hearings.items()}
    witnesses = {
        value: _joined([each[value] for each in (booked, wrong) if value in each]) for value in {*booked, *wrong}
    }
    own = sorted(value for value, seen in witnesses.items() if seen.callers >= CALLERS_FOR_ODDS)
    if not (own and hearings):
        return
    odds = (_shares(booked, own, size) / _shares(wrong, own, size)).clip(*_ODDS).round(2)
    if np.abs(np.log(odds)).max() >= np.log(_WORTH_A_LESSON):
        everyone = _joined(list(booked.values()))
        for value, weight in zip([*own, None], odds.tolist(), strict=True):
            calls = (witnesses[value] if value else everyone).calls(CALLERS_FOR_ODDS)
            if len(calls) >= CALLERS_FOR_ODDS:
                yield Lesson("popularity", slot, value, "", weight, calls, CALLERS_FOR_ODDS)


def _shares(counted: ByValue, own: Sequence[str], size: int) -> np.ndarray:
    """Of each of the `own` values, and last of any other. They are uneven only as far as chance cannot explain."""
    counts = np.array([seen.callers for seen in counted.values()], float)
    total = max(counts.sum(), 1)
    dispersion = ((counts**2).sum() * size / total - counts.sum()) / max(size - 1, 1)  # chi-squared, for each degree
    trust = max(1 - 1.5 / max(dispersion, 1e-9), 0) * total / (total + 10)
    listed_counts = np.array([counted[value].callers if value in counted else 0 for value in own], float)
    other = (counts.sum() - listed_counts.sum() + 1) / max(size - len(own), 1)
    return trust * np.append(np.maximum(listed_counts, other), other) / total + (1 - trust) / size


def _mishearings(slot: str, hearings: Mapping[str, ByValue]) -> Iterator[Lesson]:
    for heard, by_truth in hearings.items():
        times = sum(seen.callers for seen in by_truth.values()) + 2
        for truth, seen in by_truth.items():
            if truth != heard and seen.callers >= max(CALLERS, _LEAST_MISHEARD * times):
                share = round(seen.callers / times, 2)
                yield Lesson("mishearing", slot, truth, heard, share, seen.calls(CALLERS), CALLERS)


def _pairs(slot: str, beside: str, other: str, together: ByValue, alone: ByValue) -> list[Lesson]:
    times, total = (sum(seen.callers for seen in each.values()) for each in (together, alone))
    lessons, raised, usual_rest = [], 0.0, 1.0
    for value, seen in together.items():
        usual = alone[value].callers / total
        if seen.callers >= CALLERS_FOR_ODDS and bdtrc(seen.callers - 1, times, usual) < _PAIR_BY_CHANCE:
            share = (seen.callers + _PAIR_PRIOR * usual) / (times + _PAIR_PRIOR)
            raised, usual_rest = raised + share, usual_rest - usual
            lessons.append((value, share / usual, seen))
    rest = [(None, (1 - raised) / max(usual_rest, 1e-9), _joined(list(together.values())))] if lessons else []
    return [
        Lesson(
            "pair",
            slot,
            value,
            other,
            round(float(np.clip(odds, *_ODDS)), 2),
            seen.calls(CALLERS_FOR_ODDS),
            CALLERS_FOR_ODDS,
            beside,
        )
        for value, odds, seen in (*lessons, *rest)
    ]


def _joined(groups: Sequence[Witnesses]) -> Witnesses:
    return Witnesses({caller: call for group in groups for caller, call in group.by_caller.items()})
