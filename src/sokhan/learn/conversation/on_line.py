"""The learner `default` for a conversation on a line. It refines one policy by ratings and by corrections."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import equinox as eqx
import numpy as np
from jaxtyping import Float

from sokhan.corpus.dialogues import Dialogue, Turn, all_turns
from sokhan.corpus.episodes import read_through
from sokhan.dialogue.conversation.domain import LatestActs
from sokhan.dialogue.conversation.linear import Projection, RecentActs, RecentTurns, RefinedPolicy
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.turn import Domain, Policy
from sokhan.learn.conversation.columns import act_columns, action_columns, earlier_actions
from sokhan.learn.conversation.correcting import corrections
from sokhan.learn.conversation.liking import behind_siblings
from sokhan.learn.habits import Habit
from sokhan.learn.learner import UNPLANNED, Learner
from sokhan.task.conversation import ConversationTask

MOST_RATED, MOST_CORRECTED = 1_000, 1_000
RATINGS_A_PLAN = 5
LEAST_DESCENT, LIKING, SHUNNED = 0.08, 1.0, 4.0
"""The first puts 2.6 between a source action's heirs and the rest. Liking picks among heirs. Shunning overrules."""
_USUAL_WORTH, _SPREAD, _NOISE, _SURE = 0.5, 0.5, 0.8, 2.0  # of a call, of a choice's effect, of a rating; and in errors
_PENALTY, _HISTORY, _ANY_ACT = 0.03, 0.3, 0.3

Choice = tuple[str | None, str]
"""The user's act, if there was one, and the action that answered it."""
Rated = tuple[tuple[Choice, ...], float]
"""A call's choices, and its worth from -1 to 1."""
Corrected = tuple[str, tuple[Choice, ...], int]
"""A name for the turn; its call up to there, with the right action last; and what the source policy chose in it."""


class LineLearner(Learner):
    """All that it keeps is by name, so that it outlives a change to the task's acts."""

    policy: RefinedPolicy
    sources: tuple[str, ...] = eqx.field(static=True)  # the actions of the policy beneath
    rated: tuple[Rated, ...] = eqx.field(static=True, default=())
    ratings: int = eqx.field(static=True, default=0)
    shunned: tuple[tuple[Choice, float], ...] = eqx.field(static=True, default=())  # with how much worse its calls are
    corrected: tuple[Corrected, ...] = eqx.field(static=True, default=())
    expected: Float[np.ndarray, ""] = eqx.field(default_factory=lambda: UNPLANNED)

    @classmethod
    def over(
        cls, source: Policy, sources: Sequence[str], task: ConversationTask, descent: np.ndarray | None = None
    ) -> Self:
        """`descent` is from each of the task's actions to the source's. Without it they are the same."""
        descent = np.eye(len(sources)) if descent is None else descent
        parents = tuple((name, sources[int(row.argmax())]) for name, row in zip(task.actions, descent, strict=True))
        nothing = np.zeros((len(sources), len(task.actions)), np.float32)
        parts = source, _tracker(task), (descent + LEAST_DESCENT).astype(np.float32), nothing, nothing, parents
        return cls(RefinedPolicy(*parts), tuple(sources)).suited_to(task)  # type: ignore[arg-type]

    def observe(self, domain: Domain, episode: Episodes) -> Self:
        """Simulated calls have no rating and no correction."""
        return self

    def after_rating(self, task: ConversationTask, choices: Sequence[Choice], worth: float) -> Self:
        rated = (*self.rated, (tuple(dict.fromkeys(choices)), worth))[-MOST_RATED:]
        learner = replace(self, rated=rated, ratings=self.ratings + 1)
        return (
            learner if learner.ratings % RATINGS_A_PLAN else replace(learner, shunned=_harmful(rated)).suited_to(task)
        )

    def after_correction(self, task: ConversationTask, turn: str, choices: Sequence[Choice], source: int) -> Self:
        others = (each for each in self.corrected if each[0] != turn)
        return replace(self, corrected=(*others, (turn, tuple(choices), source))[-MOST_CORRECTED:]).suited_to(task)

    def source_of(self, action: str) -> int | None:
        """What the policy beneath will have chosen, where a call took this action and did not log that."""
        name = dict(self.policy.parents).get(action, action)
        return self.sources.index(name) if name in self.sources else None

    def unrated(self, task: ConversationTask) -> Self:
        return replace(self, rated=(), ratings=0, shunned=(), calls=self.calls * 0).suited_to(task)

    def suited_to(self, task: ConversationTask) -> Self:
        """With its policy made anew. Corrections come last, so that they overrule ratings."""
        acts, actions, block = [*task.acts, None], list(task.actions), len(task.acts) + 1
        weights = np.zeros((len(self.sources), len(actions), 3 * block + 3 * (len(actions) + 1)), np.float32)
        descent = self.policy.descent.T
        weights[:, :, :block] = LIKING * behind_siblings(task, descent > 0.5).T
        for (act, action), harm in (each for each in self.shunned if each[0][0] in acts):
            weights[:, actions.index(action), acts.index(act)] -= SHUNNED + harm
        for source in {each[2] for each in self.corrected}:
            calls = [_dialogue(choices) for _, choices, its in self.corrected if its == source]
            taken, last = action_columns(actions, calls), np.cumsum([len(each.turns) for each in calls]) - 1
            heard = act_columns(task.acts, [turn.acts for turn in all_turns(calls)])[last]
            history, scores = earlier_actions(task.acts, calls, taken)[last], heard @ weights[source, :, :block].T
            inputs = np.hstack([heard, np.full((len(last), 1), _ANY_ACT), _HISTORY * history])
            fitted = corrections(inputs, taken[last], scores + np.log(descent[source]), [_PENALTY]).T
            weights[source, :, :block] += fitted[:, :block] + _ANY_ACT * fitted[:, block, None]
            weights[source, :, 3 * block :] = _HISTORY * fitted[:, block + 1 :]
        return replace(self, policy=replace(self.policy, own=_tracker(task), weights=weights))


def describe_on_line(task: ConversationTask, policy: Policy) -> list[Habit]:
    """What it does first, and after each act: at once, and when that is said again."""
    actions, acts = list(task.actions), list(task.examples)

    def chosen(calls: Sequence[Sequence[Choice]]) -> list[str]:
        chances = read_through(policy, task, [*map(_dialogue, calls)]).probabilities
        return [actions[row.argmax()] for row in chances[np.cumsum([*map(len, calls)]) - 1]]

    opening = (None, chosen([[(None, "")]])[0])
    first = chosen([[opening, (act, "")] for act in acts])
    again = chosen([[opening, (act, action), (act, "")] for act, action in zip(acts, first, strict=True)])
    habits = [Habit(f"At the start: {opening[1]}.", "first_action", figures={"action": opening[1]})]
    for act, one, two in zip(acts, first, again, strict=True):
        then = None if one == two or task.actions[one].ends else two
        words = f"After {act}: {one}{f', and a second time {then}' if then else ''}."
        habits.append(Habit(words, "action", act, {"action": one, "again": then}))
    return habits


def _tracker(task: ConversationTask) -> RecentTurns:
    return RecentTurns(RecentActs(LatestActs(task.acts), Projection({}, {}, 0)), tuple(task.actions))


def _dialogue(choices: Sequence[Choice]) -> Dialogue:
    return Dialogue("", tuple(Turn((act,) if act else (), action) for act, action in choices))


def _harmful(rated: Sequence[Rated]) -> tuple[tuple[Choice, float], ...]:
    """The choices whose calls are surely rated worse, by Bayesian regression. A trial shows if others do better."""
    columns = {choice: None for choices, _ in rated for choice in choices}
    made = np.array([[True, *(choice in own for choice in columns)] for own in (set(each[0]) for each in rated)], float)
    covariance = np.linalg.inv(made.T @ made / _NOISE**2 + np.eye(made.shape[1]) / _SPREAD**2)
    effects = covariance @ made.T @ (np.array([worth for _, worth in rated]) - _USUAL_WORTH) / _NOISE**2
    found = zip(columns, effects[1:].tolist(), np.sqrt(covariance.diagonal()[1:]), strict=True)
    return tuple((choice, round(-effect, 1)) for choice, effect, error in found if effect < -_SURE * error)
