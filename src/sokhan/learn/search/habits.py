"""Counting the habits of a search's callers, and the manners of a simulated caller who has them."""

from collections.abc import Mapping

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array

from sokhan.callers.search.manners import Manners
from sokhan.dialogue.axes import AnyArray, positions, some, total
from sokhan.dialogue.form import NO, NOTHING, YES, Event, Outcome
from sokhan.dialogue.search.domain import Intent, SearchKind, SearchState
from sokhan.dialogue.search.matches import ANY
from sokhan.learn.counting import rate, tally
from sokhan.learn.search.steps import Steps

USUAL = {
    "heeds": (0.6, 4),
    "opens": (0.5, 4),
    "volunteers": (0.3, 8),
    "elaborates": (0.3, 4),
    "sidesteps": (0.15, 6),
    "corrects": (0.5, 6),
    "notices": (0.8, 6),
    "objects": (0.5, 2),
    "checks": (0.2, 4),
    "recalls": (0.5, 2),
    "presses": (0.6, 2),
    "wants_another": (0.2, 8),
    "changes": (0.5, 4),
    "announces": (0.5, 4),
    "relaxes": (0.5, 4),
    "widens": (0.5, 2),
    "thanks": (0.2, 6),
    "declines": (0.6, 4),
    "quits": (0.5, 1),
    "hangs_up": (0.01, 50),
    "questions": (0.5, 4),
    "patience": (3.0, 1),
}
"""What is assumed before any call, as (mean, how many occasions that is worth)."""
_COUNTS = ("questions", "patience")


def fit_manners(habits: Mapping[str, AnyArray]) -> Manners:
    """Each chance has a span as wide as the doubt about it, so a plan is made for all callers who fit the calls."""
    seen, spans = {name: rate(habits[name], *usual) for name, usual in USUAL.items()}, {}
    for name, chance in seen.items():
        if name not in _COUNTS:
            reach = np.sqrt(3 * chance * (1 - chance) / (habits[name][1] + USUAL[name][1] + 1))
            spans[name] = chance + min(reach, chance, 1 - chance) * np.array([-1, 1])
    questions, patience = (seen[name] for name in _COUNTS)
    return Manners.of(**spans, questions=(0, 2 * min(questions, 2) + 1), patience=(patience, patience + 1))


def count_habits(steps: Steps, final: SearchState, succeeded: Array) -> dict[str, Array]:
    return _answering(steps) | _at_a_row(steps, final, succeeded) | _rethinking(steps) | _leaving(steps, final)


def _answering(steps: Steps) -> dict[str, Array]:
    action, loud, cares = steps.action, steps.loud, steps.at_end.narrows
    first = steps.replied & (steps.before.form.turns == 0)
    asked = steps.replied & (action.kind == SearchKind.ASK)
    answered, untold = some(loud & action.ask), cares & ~steps.before.accepted & ~action.ask
    reopened = steps.replied & ~first & (action.kind == SearchKind.OPEN) & some(loud) & (total(untold) > 1)
    return {
        "heeds": tally(answered & ~some(loud & ~action.ask), first & asked),
        "opens": tally(some(loud), first & ~answered),
        "volunteers": tally(some(loud & untold), asked & ~first & some(loud) & some(untold)),
        "elaborates": tally(total(loud) > 1, reopened),
        "sidesteps": tally(~answered, asked & ~first & ~some(action.ask & cares) & some(loud & (action.ask | cares))),
        "corrects": tally(some(loud), (steps.judged & (steps.observation.form.answer == NO)) * (1 - steps.checks_out)),
    }


def _at_a_row(steps: Steps, final: SearchState, succeeded: Array) -> dict[str, Array]:
    action, heard, loud, cares = steps.action, steps.observation, steps.loud, steps.at_end.narrows
    at_row, answer, bits = steps.replied & (action.row != NOTHING), heard.form.answer, 1 << positions(loud)
    unmentioned = ~action.check & (action.answers & bits == 0)
    checks = some(loud & unmentioned & (heard.questions & bits != 0))
    calm = at_row & (answer != NO) & (heard.intent != Intent.ANOTHER)
    brings = some(loud & cares & ~steps.before.accepted & unmentioned) & ~checks
    could_bring = calm & some(cares & ~steps.before.accepted & unmentioned) & ~checks
    # A wish that went unheard either comes up again, or the caller leaves with a wrong row.
    lost = (steps.replied & (action.kind == SearchKind.ASK) & ~some(loud) & (steps.before.form.turns > 0)).any(axis=0)
    misled = (final.form.outcome == Outcome.COMPLETED) & ~succeeded
    recalled, objected = lost & (steps.offered & brings).any(axis=0), (at_row & (answer == NO)).any(axis=0)
    misheard = (steps.offered * (1 - steps.checks_out)).max(axis=0) * misled
    asked_about = jax.lax.reduce(jnp.where(at_row & ~checks, heard.questions, 0), 0, jnp.bitwise_or, [0])
    return {
        "notices": tally(objected, jnp.maximum(objected, misheard)),
        "checks": tally(checks, calm & some(cares & unmentioned)),
        "recalls": tally(~misled, recalled | misled),
        "presses": tally(brings, could_bring & (brings | (heard.questions != 0))),
        "thanks": tally(answer == YES, calm),
        "questions": tally(jax.lax.population_count(asked_about), succeeded),
    }


def _rethinking(steps: Steps) -> dict[str, Array]:
    action, heard, loud = steps.action, steps.observation, steps.loud
    another, value = heard.intent == Intent.ANOTHER, heard.form.values[0]
    restless = steps.offered & another
    first_offer = steps.offered & (jnp.cumsum(steps.offered & (heard.form.answer != NO), axis=0) == 1)
    # A change that was not announced shows as a no to the next row, which has the same values.
    announced, unsaid = restless & some(loud), restless & ~some(loud)
    shown = jnp.roll(unsaid, 1, axis=0) & steps.offered & some(loud & action.check & (value != action.values))
    dead_end = steps.replied & action.presents & (action.row == NOTHING) & some(loud & action.check)
    no_other = steps.replied & (action.kind == SearchKind.ALTERNATIVE) & (action.row == NOTHING)
    indifferent, objection = some(loud & action.check & (value == ANY)), heard.form.answer == NO
    return {
        "wants_another": tally(another, first_offer & (heard.form.answer != NO)),
        "changes": jnp.stack([(announced | shown).sum(), restless.sum()]).astype(jnp.float32),
        "announces": tally(announced, announced | shown),
        "relaxes": tally(indifferent, announced | (dead_end & ~objection)),
        "objects": tally(objection, dead_end & indifferent),
        "widens": tally(some(loud), no_other),
    }


def _leaving(steps: Steps, final: SearchState) -> dict[str, Array]:
    action, heard = steps.action, steps.observation
    parts, says_no = heard.intent == Intent.BYE, (heard.form.answer == NO) & ~some(steps.loud)
    left = steps.taken & (heard.form.event == Event.HANG_UP) & ~parts
    walks_out = steps.taken & action.waits & (parts | left)
    # Nobody who is served leaves before there is a row.
    early = walks_out & ~steps.before.found.stands & (action.row == NOTHING)
    worn_out = (left | early).any(axis=0) & (final.repeats >= 2)
    wrong = (steps.taken & action.waits & (steps.before.repeats > 1)) * (1 - steps.checks_out)
    return {
        "declines": tally(says_no, steps.taken & (action.kind == SearchKind.OPEN) & (says_no | parts)),
        "quits": tally(early, wrong * (steps.before.repeats > 2)),
        "hangs_up": tally(left & ~worn_out, steps.taken & action.waits),
        "patience": tally(final.repeats, worn_out),
    }
