"""The user simulator for searches: it wants a row, speaks from an agenda, and is misheard."""

from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Int

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.rollout import Caller, Response, Results
from sokhan.callers.search.agenda import Agenda, listen, rethink, speak, succeeded
from sokhan.callers.search.confusions import Confusions, Sentence, below
from sokhan.callers.search.manners import Manners
from sokhan.dialogue.axes import select, some
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NO, NOTHING, YES, Event
from sokhan.dialogue.search.domain import (
    Aside,
    Intent,
    Search,
    SearchAction,
    SearchKind,
    SearchObservation,
    silent_action,
)
from sokhan.dialogue.search.matches import ANY

GOALS = 4096
"""Any distribution of goals is resampled to this many, so that another compiles nothing."""


class SearchCaller(Caller):
    goals: Int[np.ndarray, "slots goals"]
    manners: Manners
    confusions: Confusions

    def start(self, domain: Search, random: RandomNumbers) -> Agenda:
        goal = once(jnp.asarray(self.goals).at[:, below(random.uniform(0), GOALS)].get(mode="promise_in_bounds"))
        zero = jnp.zeros_like(goal[0])
        no, last = zero != 0, replace(silent_action(*goal.shape), choice=zero + NOTHING)
        return Agenda(random.split(ANY), goal, goal != ANY, zero + NOTHING, zero, no, no, no, no, zero, last)

    def step(self, domain: Search, user_state: Agenda, action: SearchAction, random: RandomNumbers) -> Response:
        assert domain.index is not None
        manners = once(_taking_care(domain, self.manners.drawn(user_state.random)))
        first = user_state.last.kind > SearchKind.HAND_OFF
        unheeded = first & action.waits & (random.uniform(0) >= manners.heeds)
        question = _as_open(action, unheeded | (action.kind < Aside.NONE))
        columns = jnp.asarray(self.confusions.columns)
        agenda, reaction = once(listen(domain.index, user_state, question, manners, columns, random.split(3)))
        success = succeeded(domain.index, agenda)
        agenda, reaction = once(rethink(domain, agenda, reaction, manners, random.split(0)))
        opening = first & (question.kind == SearchKind.OPEN)
        agenda, said = once(speak(agenda, reaction, opening, manners, random.split(1)))
        if domain.simulates_line:
            agenda, said = once(_on_a_line(domain, action, user_state, agenda, said))

        satisfied, spent = said.intent == Intent.BYE, agenda.repeats / jnp.floor(manners.patience)
        gives_up = manners.hangs_up + some(reaction.wrong) * manners.quits * spent**2
        ends = once(satisfied | (spent >= 1) | (random.uniform(1) < gives_up) | ~action.waits)
        heard = self.confusions.hear(said, domain.index.sizes, random.split(2))
        # Putting the receiver down is not misheard.
        parting = _surely(heard, (satisfied & action.waits) * Intent.BYE, action.waits * Event.HANG_UP)
        if domain.simulates_line:
            agenda, heard = select(action.kind == Aside.BOOKING, _in_booking(agenda, heard), (agenda, heard))
        reward = action.waits * domain.form.turn_reward + (ends & success) * domain.form.success_reward
        truth = Results(action.waits.astype(jnp.int32), (ends & success).astype(jnp.int32), reward)
        return Response(agenda, select(ends, parting, heard), reward, truth)


def _taking_care(domain: Search, manners: Manners) -> Manners:
    """Where a yes books the row, nobody says one in passing, or before the line has all that they want."""
    if not domain.simulates_line:
        return manners
    assert domain.line
    careful = replace(manners, recalls=1.0, presses=1.0, thanks=0.0, declines=0.0)  # type: ignore[arg-type]
    return select(jnp.asarray(domain.line.books == 1), careful, manners)


def _surely(like: SearchObservation, intent: Array, event: Array) -> SearchObservation:
    """An observation of just this, with no doubt about it."""
    blank = jax.tree.map(jnp.zeros_like, like)
    form = replace(blank.form, values=blank.form.values + NOTHING, denies=like.form.denies, event=event)
    return SearchObservation(form, intent, (intent != Intent.NONE).astype(jnp.float32), blank.questions, like.found)


def _as_open(action: SearchAction, where: Array) -> SearchAction:
    """An aside says nothing of the decision that waits beneath it. "Go on" is an open question."""
    blank = silent_action(*action.ask.shape)
    return select(where, replace(blank, kind=jnp.full_like(blank.kind, SearchKind.OPEN)), action)


def _on_a_line(
    domain: Search, action: SearchAction, before: Agenda, agenda: Agenda, said: Sentence
) -> tuple[Agenda, Sentence]:
    """Where rows are booked, a user who is done says yes. Asked whether they are leaving, one who is not says no."""
    assert domain.line
    takes = (said.intent == Intent.BYE) & (domain.line.books == 1)
    said = replace(said, answer=jnp.where(takes, YES, said.answer), intent=jnp.where(takes, Intent.NONE, said.intent))
    zero, checking = jnp.zeros_like(said.answer), action.kind == Aside.LEAVING_CHECK
    leaves = checking & before.finished & (domain.line.books == 0)
    reply = Sentence(jnp.full_like(said.slots, NOTHING), said.values, ~leaves * NO, leaves * Intent.BYE, zero)
    return select(checking | (action.kind == Aside.BOOKING), (before, reply), (agenda, said))


def _in_booking(agenda: Agenda, like: SearchObservation) -> tuple[Agenda, SearchObservation]:
    """A user who wants the row asks what is left to ask, and then answers. Any other asks for another row.

    Nothing in a booking is misheard: it follows a form's rules, which the search's policy has no part in.
    """
    wants = agenda.content & ~agenda.seeking
    answers = wants & (agenda.unanswered == 0)
    heard = _surely(like, ~wants * Intent.ANOTHER, jnp.zeros_like(like.intent))
    form = replace(heard.form, answer=answers * YES, answer_confidence=answers.astype(jnp.float32))
    heard = replace(heard, form=form, questions=wants * agenda.unanswered)
    return replace(agenda, unanswered=~wants * agenda.unanswered), heard
