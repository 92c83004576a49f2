"""One task's guard. After each batch of calls it raises any alarm, judges the trial, and takes up a new proposal."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from sqlalchemy import Row, func, update

from sokhan.learn.comparing import Comparison
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.store.database import Database
from sokhan.line.store.schema import lessons
from sokhan.line.task_trainer import TaskTrainer
from sokhan.line.trials import alarms
from sokhan.line.trials.alarms import Alarm
from sokhan.line.trials.outcomes import RULES, Outcomes
from sokhan.line.trials.standings import GUARDED, Ruling, Standing, read_standings, store_standing
from sokhan.line.trials.trial import FIRST_SHARE, Trial, in_words
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask

Told = Callable[[int, Ruling], None]
"""Of each ruling, with its task's lineage, once it is stored."""
Ruled = tuple[Standing, list[Ruling]]

_GROWTH, _FEWEST_BETWEEN, _MOST_BETWEEN = 0.2, 10, 1000  # of the calls, between proposals
_SECOND_CHANCE = 100  # calls, in which a policy that an alarm has put back on trial is not replaced


class Referee:
    def __init__(self, db: Database, registry: PolicyRegistry, trainer: TaskTrainer, lineage: int, told: Told) -> None:
        self._db, self._registry, self._trainer, self._lineage, self._told = db, registry, trainer, lineage, told
        self._outcomes = Outcomes(db, lineage)
        self._left: Standing | None = None

    def look(self, revised: Sequence[int] = ()) -> None:
        """`revised` are the positions of episodes that verdicts have changed."""
        with self._db.read() as connection:
            before = read_standings(connection)[self._lineage]
        head, standing, made = self._trainer.head(), before, list[Ruling]()
        if head.learner == GUARDED:
            if before != self._left:  # another server may have refereed meanwhile
                self._outcomes = Outcomes(self._db, self._lineage)
            if revised:
                self._outcomes.reread(revised)
            standing, made = self._ruled(before, head, self._outcomes.latest())
        standing = replace(standing, position=self._trainer.position())
        if standing != before or made:
            with self._db.write() as connection:
                store_standing(connection, self._lineage, standing, made)
        self._left = standing
        for ruling in made:
            self._told(self._lineage, ruling)

    def _ruled(self, standing: Standing, head: Row, outcomes: np.ndarray) -> Ruled:
        task, last = self._registry.subtask(head.task, self._lineage), int(outcomes["position"].max(initial=0))
        stake, alike = stake_of(task), outcomes[outcomes["position"] > standing.watched]
        usual = alarms.WRONG_YESES if task.reads_back else alarms.WRONG_GOODBYES
        if standing.doubting and alarms.verdicts_are_sound(alike, usual):
            why = "Verdicts agree with the callers again, and new ones are believed."
            return replace(standing, doubting=False), [Ruling("recovered", standing.best, why)]
        # Where nothing is read back, many wrong results may be the fault of the policy on trial.
        vouched = outcomes if task.reads_back else outcomes[outcomes["policy"] != (standing.trial or -1)]
        may_doubt = not (standing.doubting or isinstance(task, ConversationLine))  # where no yes speaks against them
        if may_doubt and (alarm := alarms.untrue_verdicts(vouched, usual)):
            return self._doubt(standing, alarm, last)
        best = alike[alike["policy"] == standing.best]
        alarm = alarms.changed_calls(alike, {standing.best, standing.trial or standing.best})
        if alarm := alarm or alarms.failing_model(best, self._registry.expected(standing.best), stake):
            return self._fall_back(standing, alarm, last)
        if self._lineage in self._registry.pins():
            return replace(standing, since=last), []
        if made := self._below_the_rules(standing, alike, best, stake):
            safe = self._trainer.start_afresh(last, "Back on the starting rules, which scored more.")
            return Standing.anew(safe, last, standing.doubting), made
        if standing.trial:
            standing, made = Trial(standing, outcomes, stake, self._registry.expected(standing.trial)).judged()
        return (standing, made) if made else self._next_proposal(standing, head, outcomes, last)

    def _below_the_rules(self, standing: Standing, alike: np.ndarray, best: np.ndarray, stake: float) -> list[Ruling]:
        if not len(best) or not self._registry.saved(standing.best).learner.calls:
            return []
        rules = alike[(alike["policy"] == RULES) & (alike["position"] > best["position"][0])]
        lead = Comparison.of(rules["score"], best["score"], stake)
        if lead.calls < _FEWEST_BETWEEN or lead.at_least <= 0:
            return []
        why = in_words(Comparison.of(best["score"], rules["score"], stake), standing.best, None)
        return [Ruling("withdrawn", standing.best, why)]

    def _fall_back(self, standing: Standing, alarm: Alarm, last: int) -> Ruled:
        """To the starting rules. Unless confidences now mean something else, the old best may win its calls back."""
        safe = self._trainer.start_afresh(alarm.position, f"Started afresh. {alarm.why}", standing.best)
        why = f"{alarm.why} Calls are back on the starting rules, and learning has begun afresh."
        after, made = Standing.anew(safe, last, standing.doubting), [Ruling("alarm", safe, why, alarm.cause)]
        if alarm.cause == "confidences" or not self._registry.saved(standing.best).learner.calls:
            return after, made
        again = Ruling("trial", standing.best, "It was the best before the alarm.")
        return replace(after, trial=standing.best, share=FIRST_SHARE), [*made, again]

    def _doubt(self, standing: Standing, alarm: Alarm, last: int) -> Ruled:
        """Whatever was learned from the doubtful verdicts is set aside."""
        judged = lessons.c.verdict.is_not(None) | (lessons.c.score != lessons.c.unjudged)
        since = lessons.c.position > alarm.position, func.coalesce(lessons.c.amends, last) > alarm.position
        with self._db.write() as connection:
            own = update(lessons).where(lessons.c.lineage == self._lineage, *since, judged)
            doubted = connection.scalars(own.values(doubted=True).returning(lessons.c.position)).all()
        self._outcomes.reread(doubted)
        safe = self._trainer.start_again(f"Started again without the verdicts. {alarm.why}")
        best = standing.best if self._trainer.about(standing.best).position <= alarm.position else safe
        why = f"{alarm.why} Check the backend. Nothing is learned from verdicts until they agree with callers again."
        return Standing.anew(best, last, doubting=True), [Ruling("alarm", best, why, "verdicts")]

    def _next_proposal(self, standing: Standing, head: Row, outcomes: np.ndarray, last: int) -> Ruled:
        running = standing.trial and not standing.displaced
        second_chance = running and standing.trial != standing.tried
        due = _SECOND_CHANCE if second_chance else np.clip(_GROWTH * head.calls, _FEWEST_BETWEEN, _MOST_BETWEEN)
        if head.stale or (outcomes["position"] > standing.proposed).sum() < due:
            return standing, []
        if (version := self._trainer.proposal(standing.best, standing.tried)) is None:
            return standing, []
        after = replace(standing, trial=version, tried=version, proposed=last, displaced=False)
        why = f"It has learned from {self._trainer.about(version).calls:,} calls"
        if running and not second_chance:
            return after, [Ruling("trial", version, f"{why}, and takes the place of version {standing.trial}.")]
        return replace(after, since=last, share=FIRST_SHARE), [Ruling("trial", version, f"{why}.")]


def stake_of(task: FormTask) -> float:
    """The scale of a task's scores."""
    return max(abs(task.rewards.success), abs(task.rewards.turn), 1e-6)
