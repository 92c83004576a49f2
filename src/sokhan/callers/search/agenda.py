"""A searching caller's agenda of what is still to say (after Schatzmann): listening, rethinking and speaking."""

from dataclasses import replace
from typing import NamedTuple

import jax.numpy as jnp
from jaxtyping import Array, Bool, Int

from sokhan.callers.random_numbers import RandomNumbers
from sokhan.callers.search.confusions import Sentence, below
from sokhan.callers.search.manners import Manners
from sokhan.dialogue.axes import every, first, first_index, largest, positions, record, select, some, total
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NO, NOTHING, YES
from sokhan.dialogue.search.beliefs import says_again
from sokhan.dialogue.search.domain import Intent, Search, SearchAction, SearchKind
from sokhan.dialogue.search.matches import ANY, Index

Slots = Bool[Array, "slots calls"]
Calls = Bool[Array, " calls"]


@record
class Agenda:
    random: RandomNumbers  # for what stays the same all through the call
    goal: Int[Array, "slots calls"]  # ANY where any value will do
    untold: Slots
    row: Int[Array, " calls"]  # the last that the line offered
    unanswered: Int[Array, " calls"]  # the questions left about it, a bit a column
    content: Calls  # nothing that was said of it was found wrong
    seeking: Calls  # and yet they have asked for another
    decided: Calls  # whether to do that, which is decided once
    finished: Calls  # they have said that they need no more
    repeats: Int[Array, " calls"]
    last: SearchAction


class Reaction(NamedTuple):
    """To the line's latest sentence."""

    again: Calls  # it was the same as the one before
    wrong: Slots
    checked: Slots  # the value that they will ask whether the row has
    rethought: Slots  # the value that they have just changed, if they are to say so
    announces: Calls  # a change, by asking for another row


def succeeded(index: Index, agenda: Agenda) -> Calls:
    """The one judge, of reward and of success: the row on offer meets the goal, and no question is left."""
    fits = every((agenda.goal == ANY) | (index.row(agenda.row) == agenda.goal))
    return (agenda.row != NOTHING) & fits & (agenda.unanswered == 0)


def listen(
    index: Index, agenda: Agenda, action: SearchAction, manners: Manners, columns: Array, random: RandomNumbers
) -> tuple[Agenda, Reaction]:
    goal, about_a_row = agenda.goal, action.row != NOTHING
    cares, offers, dead_end = goal != ANY, action.presents & about_a_row, action.presents & ~about_a_row
    mentioned = action.check | (about_a_row & (action.answers >> positions(goal) & 1 == 1))
    differs = mentioned & (jnp.where(action.check, action.values, index.row(action.row)) != goal)
    # A row that was found by a value that the caller does not mind about is as good as any.
    minds = jnp.where(about_a_row, cares & (random.uniform(0) < manners.notices), True)
    wrong = once(differs & minds & (cares | ~dead_end | (random.uniform(1) < manners.objects)))
    left_out = once(about_a_row & cares & ~mentioned & ~some(wrong))
    recalled = left_out & offers & (random.uniform(2) < manners.recalls)
    checked = _one_of(left_out & ~some(recalled) & (random.uniform(3) < manners.checks), random, 1)

    again = says_again(agenda.last, action)
    new, row = offers & (action.row != agenda.row), jnp.where(offers, action.row, agenda.row)
    unanswered = jnp.where(new, _questions(manners, columns, agenda.random), agenda.unanswered)
    agenda = replace(
        agenda,
        untold=agenda.untold | recalled,
        row=row,
        unanswered=unanswered & ~jnp.where(action.row == row, action.answers, 0),
        content=jnp.where(about_a_row, ~some(wrong) & (offers | agenda.content), agenda.content),
        seeking=agenda.seeking & ~new,
        finished=agenda.finished & ~new,
        repeats=agenda.repeats + again,
        last=action,
    )
    return agenda, Reaction(again, wrong, checked, wrong & False, new & False)


def _questions(manners: Manners, columns: Array, random: RandomNumbers) -> Int[Array, " calls"]:
    one = below(random.uniform(100), columns)
    two = one + 1 + below(random.uniform(101), jnp.maximum(columns - 1, 1))
    two = jnp.where(two >= columns, two - columns, two)
    return jnp.where(manners.questions >= 1, 1 << one, 0) | jnp.where(manners.questions >= 2, 1 << two, 0)


def rethink(
    domain: Search, agenda: Agenda, reaction: Reaction, manners: Manners, random: RandomNumbers
) -> tuple[Agenda, Reaction]:
    """Second thoughts, on a first row that fits and whenever the line finds none."""
    assert domain.index is not None
    action, calm = agenda.last, ~some(reaction.wrong | reaction.checked)
    decides = calm & (action.row != NOTHING) & agenda.content & ~agenda.decided & ~some(agenda.untold & action.check)
    restless = once(decides & (random.uniform(0) < manners.wants_another))
    dead_end = calm & action.presents & (action.row == NOTHING)
    no_other = dead_end & agenda.content & (action.kind == SearchKind.ALTERNATIVE)
    forced = (dead_end & ~no_other) | (no_other & agenda.seeking & (random.uniform(1) < manners.widens))

    changing = forced | (restless & (random.uniform(2) < manners.changes))
    slot = _one_of(action.check & ~domain.required & changing, random, 1)
    other = below(random.uniform(3), domain.index.sizes)
    relaxed = no_other | (random.uniform(4) < manners.relaxes) | (agenda.goal == ANY) | (other == agenda.goal)
    replaced = once(some(slot & ~relaxed))
    announces = some(slot) & (forced | (random.uniform(5) < manners.announces))
    agenda = replace(
        agenda,
        goal=jnp.where(slot, jnp.where(relaxed, ANY, other), agenda.goal),
        content=agenda.content & ~replaced & ~(dead_end & ~no_other),
        seeking=restless | (agenda.seeking & ~dead_end) | (no_other & some(slot)),
        decided=agenda.decided | decides,
    )
    return agenda, reaction._replace(rethought=slot & announces, announces=announces | restless)


def speak(
    agenda: Agenda, reaction: Reaction, opening: Calls, manners: Manners, random: RandomNumbers
) -> tuple[Agenda, Sentence]:
    action, goal, (again, wrong, checked, rethought, announces) = agenda.last, agenda.goal, reaction
    kind, cares = action.kind, goal != ANY
    confirms, is_open = (kind == SearchKind.CONFIRM) & some(action.check), kind == SearchKind.OPEN
    asked = action.ask & (kind < SearchKind.OPEN)
    neither = (kind == SearchKind.CHOOSE) & asked & (action.values != goal) & (action.other != goal)
    terse = once(some(wrong) & (random.uniform(0) >= manners.corrects))
    terse |= opening & (random.uniform(1) >= manners.opens)
    evades = (kind == SearchKind.ASK) & ~again & some(asked & ~cares) & some(cares)
    evades &= random.uniform(2) < manners.sidesteps
    owed = once(jnp.where(evades, cares, asked) | rethought | checked | (wrong & ~terse))
    free = once(~some(owed) & ~confirms & ~terse & ~announces)

    at_ease = once(free & agenda.content & ~agenda.seeking)
    thanks = at_ease & ~is_open & (random.uniform(3) < manners.thanks)
    asks_first = at_ease & ~is_open & (agenda.unanswered != 0) & (random.uniform(4) >= manners.presses)
    # With nothing left to tell and still no row that fits, a caller starts over.
    starts_over = free & ~agenda.content & ~some(agenda.untold)
    untold = once(agenda.untold | wrong | (starts_over & cares))
    lead = _one_of(jnp.where(free & ~agenda.seeking & ~thanks & ~asks_first, untold, owed), random, 1)
    adds = random.uniform(5) < jnp.where(is_open & ~opening & ~starts_over, manners.elaborates, manners.volunteers)
    adds = once(adds & (some(lead) | confirms) & ~terse & ~announces & ~some(checked))
    more = _one_of(untold & ~lead & adds, random, 2)
    lead, more = select(some(lead), (lead, more), (more, lead))

    asks = at_ease & ~thanks & ~some(lead) & (agenda.unanswered != 0)
    done = once(at_ease & ~thanks & ~some(lead) & ~asks)
    declines = done & is_open & (random.uniform(6) < manners.declines)
    questions = agenda.unanswered & jnp.where(random.uniform(7) < manners.volunteers, -1, -agenda.unanswered)
    another = announces | (free & agenda.seeking)
    said = Sentence(
        slots=jnp.stack([jnp.where(some(item), first_index(item), NOTHING) for item in (lead, more)]),
        values=jnp.stack([total(jnp.where(item, goal, 0)) for item in (lead, more)]),
        answer=jnp.where(some(wrong | neither) | declines, NO, jnp.where(confirms | thanks, YES, 0)),
        intent=jnp.where(done & ~declines, Intent.BYE, jnp.where(another, Intent.ANOTHER, 0)),
        questions=jnp.where(asks, questions, total(jnp.where(checked, 1 << positions(checked), 0))),
    )
    return replace(agenda, untold=untold & ~lead & ~more, finished=done), said


def _one_of(slots: Slots, random: RandomNumbers, stream: int) -> Slots:
    draws = once(jnp.where(slots, random.uniform(100 * stream + positions(slots)), -1))
    return once(first(slots & (draws == largest(draws))))
