"""The tracker for searches: a form's beliefs, and what has been offered and asked."""

from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from sokhan.dialogue.axes import AnyArray, every, positions, select, some, total
from sokhan.dialogue.beliefs import MAX_ODDS, SlotTracker
from sokhan.dialogue.compiling import once
from sokhan.dialogue.form import NO, NOTHING, YES, Event, FormAction, FormObservation, FormState, Kind, Outcome
from sokhan.dialogue.search.answers import FAINT
from sokhan.dialogue.search.asides import with_asides
from sokhan.dialogue.search.domain import (
    MOST_IN_AN_OFFER,
    Asides,
    Intent,
    Search,
    SearchAction,
    SearchKind,
    SearchObservation,
    SearchState,
    silent_action,
)
from sokhan.dialogue.search.matches import ANY, Found, Offered, Query
from sokhan.dialogue.turn import Tracker

Setting = Float[np.ndarray, " #calls"]
"""One for all calls, or one a call so that a search can try many in one batch."""


class SearchTracker(Tracker):
    """It holds nothing about any one slot, so it serves any table."""

    reliability: Float[np.ndarray, "2 2 confidences"]  # of a value and of a yes or no, each alone and crowded
    accepts: Setting  # the belief from which a value is searched by
    passes: Setting  # what a caller's going on from an offer does to the odds of the values behind it
    yields: Setting  # the most odds that a value keeps when the caller, told a result, names another
    no_wants_another: Setting  # how surely a bare no to an offer asks for another row, and does not correct it
    describes: Setting  # how many slots an offer tells unasked, so that a wish that went unheard comes out
    strays: Setting  # what is left of a value's confidence if it comes in place of the one that was asked for

    @classmethod
    def usual(cls) -> "SearchTracker":
        return cls(SlotTracker.usual(1).reliability, *np.array([[0.5], [3.0], [1.0], [1.0], [0.0], [1.0]], np.float32))

    def for_slots(self, slots: int) -> SlotTracker:
        rows: AnyArray = jnp.asarray(self.reliability)[np.array([0] * slots + [1])]
        return replace(SlotTracker.usual(slots), reliability=rows, notices=np.array(0, np.float32))

    def start(self, domain: Search, calls: int) -> SearchState:
        form = self.for_slots(domain.slots).start(domain.form, calls)
        none, zero, no = form.broken, form.turns, form.repairing
        state = SearchState(
            form,
            Query(form.best, none),
            jax.tree.map(jnp.asarray, Found.nothing(domain.slots, calls)),
            askable=domain.askable | form.fresh,
            required=domain.required | form.fresh,
            questions=zero,
            intent=zero,
            intent_confidence=form.joint,
            told=no,
            settled=no,
            repeats=zero,
            last=silent_action(domain.slots, calls),
            description=zero,
        )
        if domain.index is None or not domain.simulates_line:
            return state
        offered = Offered(form.best, jnp.zeros((len(domain.index.sets), calls), jnp.uint32))
        found, asides = domain.index.find(state.query, offered), Asides(zero, no, none, zero, zero)
        # A live call opens by listening, which counts as a repeat. Policies in service depend on that.
        state = replace(state, found=found, description=self._description(domain, form.best, found))
        return replace(state, repeats=zero + 1, offered=offered, asides=asides)

    def track(
        self, domain: Search, state: SearchState, action: SearchAction, observation: SearchObservation
    ) -> SearchState:
        if domain.simulates_line:
            return with_asides(self._track, domain, state, action, observation)
        return self._track(domain, state, action, observation)

    def _track(
        self, domain: Search, state: SearchState, action: SearchAction, observation: SearchObservation
    ) -> SearchState:
        heard, event = observation.form, observation.form.event
        restarts = event == Event.RESTART
        bare = ~some((heard.said & (heard.confidences[0] >= FAINT)) | (heard.denies != NOTHING))
        yes, no = once([~some(heard.said) & bare & (heard.answer == answer) for answer in (YES, NO)])
        offers = action.presents & (action.row != NOTHING)
        intent = jnp.where(no & offers, Intent.ANOTHER, jnp.where(no & (action.kind == SearchKind.OPEN), Intent.BYE, 0))
        intent = once(jnp.where(observation.intent != Intent.NONE, observation.intent, intent))
        implied = heard.answer_confidence * jnp.where(offers, self.no_wants_another, 1)
        confidence = jnp.where(observation.intent != Intent.NONE, observation.intent_confidence, implied * no)
        goes_on = (observation.questions != 0) | (intent != Intent.NONE)
        understood = once(some(heard.said) | ~bare | goes_on | yes | no)

        form = self._beliefs(domain, state, action, heard, yes, offers & bare & (goes_on | yes))
        values = once(jnp.where(form.belief >= self.accepts, form.best, NOTHING))
        row = jnp.where(restarts, NOTHING, jnp.where(offers, action.row, state.query.row))
        query = Query(values, once(row))
        offered = state.offered and once(select(offers, state.offered.after(state.query, action.row), state.offered))
        found = observation.found if domain.index is None else once(domain.index.find(query, offered))

        # "I don't mind" about a slot that was not searched by changes nothing.
        same = every(jnp.where(values == ANY, NOTHING, values) == jnp.where(state.narrows, state.query.values, NOTHING))
        told = (state.told | action.presents) & same & ~restarts & (found.stands | (found.count == 0))
        accepts = yes & (action.row != NOTHING)
        declines = no & ((action.kind == SearchKind.ANSWER) | (action.presents & ~offers))
        waiting = ~understood & ~restarts & ~action.presents & (state.intent == Intent.ANOTHER)
        agreed = (action.kind == SearchKind.GOODBYE) & (action.row != NOTHING)
        agreed |= (event == Event.HANG_UP) & (intent == Intent.BYE) & found.stands
        return SearchState(
            replace(
                form,
                event=jnp.where(goes_on & ((event == Event.REPEAT) | (event == Event.HELP)), Event.NONE, form.event),
                failures=jnp.where(understood, 0, form.failures),
                outcome=jnp.where(
                    agreed,
                    Outcome.COMPLETED,
                    jnp.where(action.kind == SearchKind.GOODBYE, Outcome.HUNG_UP, form.outcome),
                ),
            ),
            query,
            found,
            state.askable,
            state.required,
            questions=jnp.where(restarts, 0, state.questions & ~action.answers) | observation.questions,
            intent=jnp.where(waiting, state.intent, intent),
            intent_confidence=jnp.where(waiting, state.intent_confidence, confidence),
            told=told,
            settled=told & jnp.where(understood, accepts | declines, state.settled),
            repeats=state.repeats + says_again(state.last, action),
            last=action,
            description=self._description(domain, values, found),
            offered=offered,
            asides=state.asides,
        )

    def _description(self, domain: Search, values: Array, found: Found) -> Array:
        """First the unknown slots in which the matches differ, and then any other that is not searched by."""
        if domain.line is None:
            return jnp.zeros_like(found.count)
        bits, narrows = 1 << positions(values), (values != NOTHING) & (values != ANY)
        spare = (domain.line.described & bits != 0) & ~narrows
        telling = spare & (values == NOTHING) & found.splits
        room, chosen = jnp.minimum(self.describes, MOST_IN_AN_OFFER - total(narrows)), jnp.zeros_like(found.count)
        for tier in (telling, spare & ~telling):
            for bit, eligible in zip(bits, tier, strict=True):
                chosen |= jnp.where(eligible & (jax.lax.population_count(chosen) + 1 <= room), bit, 0)
        return once(chosen)

    def _beliefs(
        self,
        domain: Search,
        state: SearchState,
        action: SearchAction,
        heard: FormObservation,
        yes: Array,
        passed: Array,
    ) -> FormState:
        """An offer is no yes-or-no question on its values, so what it shows about them is weighed here."""
        form = state.form
        stray = (action.kind == SearchKind.ASK) & ~some(action.ask & heard.said)
        heard = replace(heard, confidences=heard.confidences * jnp.where(stray, self.strays, 1))
        held = form.candidates.values == action.values
        replaced = heard.said & (heard.confidences[0] >= FAINT) & (heard.values[0] != action.values)
        asked_again = action.ask & (action.kind == SearchKind.ASK) & (state.found.count == 0)
        replaced &= (
            action.presents | state.told | asked_again | ((heard.answer == NO) & (action.kind != SearchKind.CONFIRM))
        )
        odds = form.candidates.odds
        odds = jnp.where(held & action.check & passed, jnp.minimum(odds * self.passes, MAX_ODDS), odds)

        # A yes to relaxing a slot is "I don't mind", whatever was believed of it.
        relaxes = once(yes & action.presents & action.ask)
        top = relaxes & (positions(heard.values) == 0)
        heard = replace(
            heard,
            values=jnp.where(top, ANY, heard.values),
            confidences=jnp.where(top, heard.answer_confidence, heard.confidences),
            answer=jnp.where((action.kind == SearchKind.CONFIRM) | (action.kind == SearchKind.CHOOSE), heard.answer, 0),
        )
        odds = jnp.where(relaxes | (held & replaced), jnp.minimum(odds, self.yields), odds)
        form = replace(form, candidates=replace(form.candidates, odds=once(odds)))
        return self.for_slots(domain.slots).track(domain.form, form, once(as_form_action(action)), once(heard))


def as_form_action(action: SearchAction) -> FormAction:
    kind = jnp.where(action.waits, Kind.ASK, Kind.SUBMIT)  # which is no turn, and ends nothing by itself
    for same in (SearchKind.CONFIRM, SearchKind.CHOOSE, SearchKind.HAND_OFF):
        kind = jnp.where(action.kind == same, Kind[same.name], kind)
    ask, check = action.ask & ~action.presents, action.check & ~action.presents
    return FormAction(action.choice, kind, ask, check, action.values, action.other)


def says_again(last: SearchAction, action: SearchAction) -> Bool[Array, " calls"]:
    same_values = every((action.check == last.check) & (~action.check | (action.values == last.values)))
    return (action.choice == last.choice) & (action.row == last.row) & (action.answers == last.answers) & same_values
