"""The turns that a live line takes without its policy, in arrays, so that simulation takes and charges them too.

Meanwhile the beliefs and the policy's last decision stand still. In a live call these turns are frames of their own.
"""

from collections.abc import Callable
from dataclasses import replace

import jax.numpy as jnp
from jaxtyping import Array, Bool, Int

from sokhan.dialogue.axes import every, largest, looked_up, positions, select, some
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NO, NOTHING, YES, Event
from sokhan.dialogue.search.answers import FAINT, NO_MEANS, SURE_GOODBYE, YES_MEANS, Meaning, Question
from sokhan.dialogue.search.domain import (
    Aside,
    Asides,
    Intent,
    Search,
    SearchAction,
    SearchKind,
    SearchObservation,
    SearchState,
    action_index,
)
from sokhan.dialogue.search.matches import ANY

Track = Callable[[Search, SearchState, SearchAction, SearchObservation], SearchState]


def with_asides(
    track: Track, domain: Search, state: SearchState, action: SearchAction, observation: SearchObservation
) -> SearchState:
    """`track` what the policy is to hear of, and meet the rest with an aside."""
    assert domain.line and state.asides
    checking = action.kind == Aside.LEAVING_CHECK
    going_on = (action.kind == Aside.GO_ON) | (checking & state.asides.going_on)
    decided = replace(action, kind=domain.kind_of(action.choice))
    cell = 2 * jnp.where(going_on, Question.GO_ON, _question(state, decided)) + domain.line.books
    yes_means, no_means = looked_up(YES_MEANS, cell), looked_up(NO_MEANS, cell)

    in_booking = action.kind == Aside.BOOKING
    observation, answered, still_booking = once(_in_booking(domain, state.asides, observation, in_booking))
    observation, resumes = once(_after_leaving_check(observation, checking))
    observation = once(_bare_no_as(no_means, observation, decided))
    observation, doubts = once(_without_faint_goodbye(observation))
    books = still_booking | (~doubts & (yes_means == Meaning.BOOK) & _takes_row(domain, state, decided, observation))
    goes_on = ~doubts & (yes_means == Meaning.GO_ON) & _is_bare(observation, YES)
    lists = _asks_for_values(domain, state, decided, observation)

    after = once(track(domain, state, decided, observation))
    # The tracker takes a no to an open question for a goodbye, which is never sure enough to end a call.
    answers_first = after.told & after.found.stands & (after.questions != 0)
    doubts |= (after.intent == Intent.BYE) & (observation.intent != Intent.BYE) & ~answers_first

    holds = once(resumes | doubts | books | goes_on | lists)
    going_on = holds & (going_on | goes_on)
    spent = state.asides.spent + (in_booking & (observation.questions == 0))
    too_late = books & (state.form.turns + spent >= domain.form.max_turns)
    kind = jnp.where(doubts, Aside.LEAVING_CHECK, jnp.where(books & ~too_late, Aside.BOOKING, going_on * Aside.GO_ON))
    choice = jnp.where(too_late, action_index(SearchKind.HAND_OFF, domain.slots), action.choice)
    asides = Asides(kind, going_on, jnp.where(holds, choice, NOTHING), answered * books, spent)
    return replace(select(holds, state, after), asides=asides)


def _question(state: SearchState, action: SearchAction) -> Int[Array, " calls"]:
    stands = state.found.stands
    offers = action.presents & ((action.row != NOTHING) | (stands & ~some(action.ask)))
    opens = (action.kind == SearchKind.OPEN) & stands
    question = jnp.where(action.kind == SearchKind.ASK, Question.SLOT, offers * Question.OFFER)
    question = jnp.where(opens | (action.kind == SearchKind.ANSWER), Question.ANSWER, question)
    return jnp.where(opens & state.settled, Question.ANYTHING_ELSE, question)


def _only_answers(observation: SearchObservation) -> Bool[Array, " calls"]:
    """Nothing was heard but, perhaps, a yes or no."""
    heard = observation.form
    wishes = (observation.intent != Intent.NONE) | (observation.questions != 0) | (heard.event != Event.NONE)
    return ~some(heard.said) & ~wishes


def _is_bare(observation: SearchObservation, answer: int) -> Bool[Array, " calls"]:
    return _only_answers(observation) & (observation.form.answer == answer)


def _without_answer(observation: SearchObservation, where: Array) -> SearchObservation:
    heard = observation.form
    answer, confidence = jnp.where(where, 0, heard.answer), jnp.where(where, 0, heard.answer_confidence)
    return replace(observation, form=replace(heard, answer=answer, answer_confidence=confidence))


def _intending(
    observation: SearchObservation, where: Array, intent: Array | int, sure: Array | int
) -> SearchObservation:
    intent, sure = jnp.where(where, intent, observation.intent), jnp.where(where, sure, observation.intent_confidence)
    return replace(observation, intent=intent, intent_confidence=sure)


def _in_booking(
    domain: Search, asides: Asides, observation: SearchObservation, booking: Array
) -> tuple[SearchObservation, Array, Array]:
    """What the search is to hear, how many questions are answered, and whether the booking goes on."""
    assert domain.line
    answers = booking & (observation.form.answer == YES)
    answered = asides.answered + answers
    booked = answers & (answered == domain.line.booking_turns)
    goes_on = booking & ~booked & (answers | (observation.questions != 0))
    return _intending(_without_answer(observation, booking), booked, Intent.BYE, 1), answered, goes_on


def _after_leaving_check(observation: SearchObservation, checking: Array) -> tuple[SearchObservation, Array]:
    """What is left for the search of the answer to "Do you want to end the call?", and whether that is nothing."""
    heard = observation.form
    leaves = checking & ((observation.intent == Intent.BYE) | ((heard.answer == YES) & ~some(heard.said)))
    values, questions = jnp.where(leaves, NOTHING, heard.values), jnp.where(leaves, 0, observation.questions)
    observation = replace(observation, form=replace(heard, values=values), questions=questions)
    observation = _intending(_without_answer(observation, checking), leaves, Intent.BYE, 1)
    return observation, checking & _only_answers(observation)


def _bare_no_as(meaning: Array, observation: SearchObservation, action: SearchAction) -> SearchObservation:
    heard, sure = observation.form, observation.form.answer_confidence
    meaning = once(jnp.where(_is_bare(observation, NO), meaning, Meaning.PLAIN))
    free = (meaning == Meaning.DONT_CARE) & action.ask & (positions(heard.values) == 0)
    heard = replace(
        heard, values=jnp.where(free, ANY, heard.values), confidences=jnp.where(free, sure, heard.confidences)
    )
    observation = _without_answer(replace(observation, form=heard), meaning != Meaning.PLAIN)
    observation = _intending(observation, meaning == Meaning.ANOTHER, Intent.ANOTHER, sure)
    return _intending(observation, meaning == Meaning.BYE, Intent.BYE, sure)


def _without_faint_goodbye(observation: SearchObservation) -> tuple[SearchObservation, Array]:
    """It is to be checked if nothing was heard better, and is otherwise dropped."""
    heard, sure = observation.form, observation.intent_confidence
    faint = (observation.intent == Intent.BYE) & (sure < SURE_GOODBYE)
    leads = sure >= jnp.maximum(largest(heard.confidences[0]), heard.answer_confidence)
    return _intending(observation, faint, Intent.NONE, 0), faint & leads


def _takes_row(domain: Search, state: SearchState, action: SearchAction, observation: SearchObservation) -> Array:
    """A yes, with nothing beside it but what the row has or was found by."""
    assert domain.index is not None
    heard, cells = observation.form, domain.index.row(jnp.where(action.row == NOTHING, state.query.row, action.row))
    best = jnp.maximum(largest(heard.confidences[0]), heard.answer_confidence)
    leading = (heard.values != NOTHING) & ((positions(heard.values) == 0) | (heard.confidences >= best / 2))
    keeps = every(~leading | (heard.values == cells) | (state.narrows & (heard.values == state.query.values)))
    plain = (observation.intent == Intent.NONE) & (observation.questions == 0)
    return (heard.answer == YES) & plain & every(keeps)


def _asks_for_values(domain: Search, state: SearchState, action: SearchAction, observation: SearchObservation) -> Array:
    """With no row on offer, a question about a slot gets a list of its values, and then the same prompt."""
    assert domain.line
    heard, questions = observation.form, observation.questions
    alone = ~some(heard.confidences[0] >= FAINT) & (heard.answer == 0) & (observation.intent == Intent.NONE)
    no_row = ~state.found.stands & (action.row == NOTHING)
    return no_row & alone & (questions != 0) & (questions & ~domain.line.listed == 0)
