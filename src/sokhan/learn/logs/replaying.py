"""Logged turns as arrays, and the live line's tracker run over them. Labels reach the scoring, and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.compiling import Tree, compiled
from sokhan.dialogue.form import NOTHING, Event, Form, FormAction, FormObservation, FormState, Kind, action_index
from sokhan.dialogue.ranking import weights
from sokhan.dialogue.turn import Policy
from sokhan.language.acts import Prompt
from sokhan.learn.logs.reading import LoggedCall
from sokhan.nbest.observations import Numbering, number_of, observe
from sokhan.nbest.rescoring import RescoringUnderstander
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

BATCH = 512
NOT_AN_ACTION = -1


@dataclass(frozen=True)
class Steps:
    """Every turn of some calls, one after another, on the last axis."""

    actions: FormAction
    observations: FormObservation
    calls: Sequence[LoggedCall]
    names: list[Numbering]  # for each call, what its ids stand for
    task: FormTask

    @classmethod
    def of(cls, task: FormTask, calls: Sequence[LoggedCall], understanders: Sequence[RescoringUnderstander]) -> "Steps":
        """Each call is heard by its own understander."""
        steps, names = [], []
        for call, understander in zip(calls, understanders, strict=True):
            names.append(values := Numbering())
            for step, answer in enumerate(call.answers, 1):
                prompt = answer.prompt
                # The log says whether the line did start again, which it may have asked about first.
                acts = [act for act in understander.acts(answer) if act.kind != "restart"]
                silent = not answer.given and not any(hypothesis.words for hypothesis in answer.parsed)
                gone = step == len(call.answers) and silent and bool(prompt.ask or prompt.check)
                event = Event.RESTART if prompt.note == "restart" else Event.HANG_UP if gone else Event.NONE
                steps.append(
                    (_action(task, prompt, values), observe(task.slots, acts, event, values, prompt.check.copy))
                )
        actions, observations = (_joined(parts) for parts in zip(*steps, strict=True))
        return cls(actions, observations, calls, names, task)

    @property
    def lengths(self) -> np.ndarray:
        return np.array([len(call.answers) for call in self.calls])

    @property
    def labelled(self) -> np.ndarray:
        return np.repeat([bool(call.goals) for call in self.calls], self.lengths)

    def following(self, turns: Any, last: int) -> np.ndarray:
        """For each turn, the entry of the next one in its call."""
        shifted = np.roll(turns, -1, axis=-1)
        shifted[..., self.lengths.cumsum() - 1] = last
        return shifted

    def named(self, ids: np.ndarray) -> Iterator[list[SlotValue | None]]:
        """For each turn, the value behind an id a slot."""
        kinds, columns = [slot.kind for slot in self.task.slots.values()], iter(np.asarray(ids).T.tolist())
        for call, names in zip(self.calls, self.names, strict=True):
            for _ in call.answers:
                yield [names.get(key) for key in zip(kinds, next(columns), strict=True)]

    def right(self, ids: np.ndarray) -> np.ndarray:
        """Whether each id, a row a slot, is what the turn's label says. NOTHING is right for a slot not yet said."""
        goals = (goal for call in self.calls for goal in call.goals or [{}] * len(call.answers))
        return np.array(
            [
                [value in goal.get(slot, (None,)) for slot, value in zip(self.task.slots, values, strict=True)]
                for goal, values in zip(goals, self.named(ids), strict=True)
            ]
        ).T


def _joined(records: Sequence[Any]) -> Any:
    fields = [name for name, array in vars(records[0]).items() if array is not None]
    return type(records[0])(**{name: np.concatenate([vars(one)[name] for one in records], axis=-1) for name in fields})


def _action(task: FormTask, prompt: Prompt, names: Numbering) -> FormAction:
    """A question about nothing on the form, such as "How may I help you?", is an ASK of no slot."""
    slots = list(task.slots)
    said = prompt.check | ({prompt.ask[0]: prompt.choices[0]} if prompt.choices else {})
    values = [number_of(slot.kind, said[name], names) if name in said else NOTHING for name, slot in task.slots.items()]
    other = number_of(task.slots[prompt.ask[0]].kind, prompt.choices[1], names) if prompt.choices else NOTHING
    if prompt.kind == "ask":
        kind = [[Kind.ASK, Kind.ASK_SEVERAL], [Kind.ECHO, Kind.ECHO_SEVERAL]][bool(prompt.check)][len(prompt.ask) > 1]
    else:
        kind = Kind[prompt.kind.upper()]
    about = [*prompt.ask, *prompt.check]
    choice = action_index(kind, len(slots), slots.index(about[0])) if about else NOT_AN_ACTION
    arrays: list[Any] = [
        *(np.array([number], np.int32) for number in (choice, kind)),
        *(np.array([[slot in named] for slot in slots]) for named in (prompt.ask, prompt.check)),
        np.array(values, np.int32)[:, None],
        np.array([other], np.int32),
    ]
    return FormAction(*arrays)


def at(turns: Tree, places: np.ndarray) -> Tree:
    return jax.tree.map(lambda leaf: leaf[..., places], turns)


@compiled
def _start(form: Form, tracker: SlotTracker) -> FormState:
    return tracker.start(form, BATCH)


@compiled
def _track(form: Form, tracker: SlotTracker, state: FormState, action: FormAction, heard: FormObservation) -> FormState:
    # A live action carries the tracker's best values. A logged one has only those that the line said.
    action = replace(action, values=jnp.where(action.values == NOTHING, state.best, action.values))
    return tracker.track(form, state, action, heard)


def replay_steps(form: Form, tracker: SlotTracker, steps: Steps) -> FormState:
    """The state after each turn. Calls of like length go together, so that padding costs little."""
    tracker = replace(tracker, rescorer=None)  # it has been used, and would only be compiled for
    form = replace(form, needs=None)  # labels are of what was said, whether it applies or not
    lengths = steps.lengths
    starts, order = lengths.cumsum() - lengths, np.argsort(-lengths, kind="stable")
    states, places = [], []
    for batch in np.split(order, range(BATCH, len(order), BATCH)):
        state, filled = _start(form, tracker), np.resize(batch, BATCH)
        for step in range(lengths[batch[0]]):
            turns = starts[filled] + np.minimum(step, lengths[filled] - 1)
            state = _track(form, tracker, state, *at((steps.actions, steps.observations), turns))
            going = np.flatnonzero(lengths[batch] > step)
            states.append(at(jax.device_get(state), going))
            places.append(turns[going])
    joined = jax.tree.map(lambda *leaves: np.concatenate(leaves, axis=-1), *states)
    return at(joined, np.argsort(np.concatenate(places)))


def in_batches(function: Callable[..., Tree], fixed: Any, *turns: Any) -> Iterator[tuple[Tree, int]]:
    """`function(fixed, *batch, which turns are not padding)` for each batch, and the count of those turns."""
    count = jax.tree.leaves(turns)[0].shape[-1]
    for start in range(0, count, BATCH):
        places = np.arange(start, start + BATCH)
        yield jax.device_get(function(fixed, *at(turns, places % count), places < count)), min(BATCH, count - start)


_weights = compiled(lambda _, state, taken: weights(state))


def chances(states: FormState) -> np.ndarray:
    """Each candidate's, after each turn."""
    return np.concatenate([found[..., :count] for found, count in in_batches(_weights, None, states)], axis=-1)


def best_values(states: FormState) -> np.ndarray:
    """Each slot's likeliest value, or NOTHING where "not yet said" is likelier than any."""
    return np.where(states.belief > 1 - chances(states).sum(axis=0), states.best, NOTHING)


@compiled
def _likeliest(form: Form, policy: Policy, state: FormState) -> jax.Array:
    allowed = form.allowed(state)
    return jnp.where(allowed, policy.probabilities(state, allowed), -1).argmax(axis=0)


def likeliest_choices(form: Form, policy: Policy, states: FormState) -> np.ndarray:
    batches = in_batches(lambda fixed, state, taken: _likeliest(form, fixed, state), policy, states)
    return np.concatenate([found[:count] for found, count in batches])
