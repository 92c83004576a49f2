"""One task's learning: feeding its episodes to its learner, and storing what comes of that as policy versions.

The newest version and the episodes after it are the learner's whole state, so a crash loses nothing, and any server can
take the work over.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import equinox as eqx
import jax
import numpy as np
from sqlalchemy import ColumnElement, Row, bindparam, func, select, true, update

from sokhan.call.call import Call
from sokhan.call.manager import DialogueManager, LineDomain
from sokhan.learn.conversation.on_line import LineLearner
from sokhan.learn.learner import Fixed, Learner, learn_from
from sokhan.learn.learners import afresh, new_learner
from sokhan.learn.saving import SavedPolicy, misfits
from sokhan.learn.vocabulary.learning import lessons_from
from sokhan.line import call_store
from sokhan.line.bookings import LATEST, latest_bookings
from sokhan.line.conversation_log import taught_conversation
from sokhan.line.episode_log import as_taught, is_believed, read_episode
from sokhan.line.lineages import names_among
from sokhan.line.policy_registry import ABOUT_POLICY, PolicyRegistry, store_policy
from sokhan.line.store.database import Database
from sokhan.line.store.schema import lessons, policies
from sokhan.line.trials.pruning import prune
from sokhan.line.trials.standings import Standing, read_standings, store_standing
from sokhan.line.verdicts import RELEARNED
from sokhan.line.vocabularies import forgettings, read_vocabulary, store_vocabulary, wanted
from sokhan.nbest.lessons import PHRASES, Lesson
from sokhan.reuse.forms import carry_over
from sokhan.reuse.live import carry_conversation
from sokhan.reuse.sharing import informed, outdated
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask

_BATCH = 200
_SECONDS_BETWEEN_WORDS = 600  # on a busy line, whose turns would wait while so many transcripts are read
_RELEARNED_NOTE = "Learned again after verdicts."
_MOST_CALLS_BETWEEN_VERSIONS = 200
_VERSIONS_BETWEEN_PRUNINGS = 20
_GROWTH_BETWEEN_VERSIONS = 50  # a new one is due when the calls have grown by one part in so many

# Built once, as building a statement costs more than running it, and callers' turns wait for the trainer's thread.
_LAST_POSITION = select(func.max(lessons.c.position))
_JUDGED = lessons.c["position", "verdict", "doubted", "unjudged"]
_BETWEEN = (
    select(lessons)
    .where(lessons.c.lineage == bindparam("lineage"), lessons.c.position.between(bindparam("first"), bindparam("last")))
    .order_by(lessons.c.position)
    .limit(_BATCH)
)


@dataclass(frozen=True)
class Checkpoint:
    """A learner that has been through the episodes up to `position`. `task` is a version of the line."""

    name: str
    learner: Learner
    task: int
    position: int
    vocabulary: int | None = None


def last_position(db: Database) -> int:
    with db.read() as connection:
        return connection.scalar(_LAST_POSITION) or 0


class TaskTrainer:
    """`Trainer` numbers the episodes first, and lets one thread in at a time."""

    def __init__(self, db: Database, registry: PolicyRegistry, lineage: int) -> None:
        self._db, self._registry, self._lineage = db, registry, lineage
        self._ahead: tuple[int, Checkpoint] | None = None  # the newest version, and how far learning has gone since
        self._before_revision: tuple[int, Checkpoint] | None = None  # a root, and its last that no verdict touched
        self._words_learned = 0, 0.0  # last, by this server: after how many calls, and when
        self._stored = 0  # versions, by this server

    def head(self) -> Row:
        head = self._registry.head(self._lineage)
        assert head
        return head

    def warm_up(self, version: int) -> None:
        """Compile what the first episodes will need, on a made-up call whose effect is thrown away."""
        script = self._registry.compiled(version, self._name(version))
        learner = self._registry.saved(self.head().version).learner
        for _ in range(0 if script.lead else 2):  # a conversation's learner compiles nothing
            learner = learn_from(
                learner, script.domain, Call.start(DialogueManager(script, learner.policy)).hang_up().episode()
            )

    def teach(self, others: Callable[[], Sequence[SavedPolicy]]) -> bool:
        """Go through one batch of new episodes, and what the line's `others` have learned. True if either was new."""
        head = self.head()
        before = self._current(head)
        checkpoint = self._batch(before, last_position(self._db))
        borrows = not head.stale and (lenders := others()) and outdated(checkpoint.learner, lenders)
        if checkpoint is before and not borrows:
            return False
        due = head.calls + min(max(head.calls // _GROWTH_BETWEEN_VERSIONS, 1), _MOST_CALLS_BETWEEN_VERSIONS)
        if borrows:
            learner, done = informed(checkpoint.learner, self._task(checkpoint.task), lenders)
            self._publish(head, checkpoint := replace(checkpoint, learner=learner), " ".join(done))
        elif int(checkpoint.learner.calls) >= due and self._is_worth_storing(checkpoint.learner, head):
            self._publish(head, checkpoint)
        self._ahead = head.version, checkpoint  # last, so that a version that was not stored is tried again
        return True

    def learner(self, head: Row) -> Learner:
        """As far as it has got."""
        self._ahead = head.version, self._current(head)
        return self._ahead[1].learner

    def position(self) -> int:
        return self._current(self.head()).position

    def about(self, version: int) -> Row:
        return self._newest(policies.c.version == version, pruned=True)

    def proposal(self, best: int, tried: int | None) -> int | None:
        """The newest version, with what words bookings have taught, if it is neither the best nor the last tried."""
        self._learn_words()
        head = self.head()
        learner, others = self._registry.saved(head.version).learner, (best, tried or best)
        is_new = all(self._differs(learner, each) or self.about(each).vocabulary != head.vocabulary for each in others)
        return head.version if is_new else None

    def _learn_words(self) -> None:
        head, registry, (calls, at) = self.head(), self._registry, self._words_learned
        if calls > LATEST and calls <= head.calls < 2 * calls and time.monotonic() < at + _SECONDS_BETWEEN_WORDS:
            return
        self._words_learned = head.calls, time.monotonic()
        line, lineages, root = registry.task(head.task), registry.lineages(head.task), self._newest(policies.c.root)
        with self._db.read() as connection:
            old, seen = read_vocabulary(connection, head.vocabulary), forgettings(connection)
        bookings = latest_bookings(self._db, line, lineages, root.position, registry.clock)
        learned = lessons_from(self._task(head.task), bookings, old)
        with self._db.write() as connection:
            taught_by = {call for lesson in learned for call in lesson.calls} & {each.call for each in bookings}
            is_whole = forgettings(connection, held=True) == seen and call_store.all_exist(connection, taught_by)
            if not is_whole or _alike(learned := wanted(connection, self._lineage, learned), old):
                return
            number = store_vocabulary(connection, self._lineage, learned)
        self._publish(head, replace(self._current(head), vocabulary=number))

    def revise(self) -> list[int]:
        """Learn again from just before the earliest episode that a verdict has changed. Gives their positions."""
        head, reached = self.head(), self.position()
        with self._db.write() as connection:
            marked = update(lessons).where(lessons.c.revised, lessons.c.lineage == self._lineage)
            root, recent = self._newest(policies.c.root), last_position(self._db) - 2 * RELEARNED
            rows = connection.execute(marked.values(revised=False).returning(*_JUDGED)).all()
            # Until revision 0005 a verdict was written into its episode.
            teaching = (row.position or 0 for row in rows if is_believed(row) or row.unjudged is None)
            if changed := [at for at in teaching if max(root.position, recent) < at <= reached]:
                # Until a fresh version is stored the newest is stale too, so a crash here loses no verdict.
                taught = (policies.c.version > root.version) & (policies.c.position >= min(changed))
                connection.execute(update(policies).where(self._own, taught).values(stale=True))
        if changed:
            self._ahead = None
            if self._before_revision and self._before_revision[1].position >= min(changed):
                self._before_revision = None
        if self.head().stale:
            self._relearn(head, root.version, min(changed, default=0))
        elif changed:
            relearned = self._through(self._last_sound(root.version, min(changed)), reached)
            self._ahead = head.version, (relearned := replace(relearned, vocabulary=head.vocabulary))
            if self._differs(relearned.learner, head.version):
                self._publish(head, relearned, _RELEARNED_NOTE)
        return [row.position for row in rows if row.position]

    def start_afresh(self, position: int, note: str, phrases_of: int | None = None) -> int:
        """Forget all that came up to `position`, but for one version's phrases. Gives the new one, on the rules."""
        head, earned = self.head(), self.about(phrases_of).vocabulary if phrases_of else None
        with self._db.write() as connection:
            forgettings(connection, held=True)
            kept = [lesson for lesson in read_vocabulary(connection, earned) if lesson.kind in PHRASES]
            number = store_vocabulary(connection, self._lineage, kept) if kept else None
        learner = afresh(head.learner, self._task(head.task), self._current(head).learner)
        fresh = Checkpoint(head.learner, learner, head.task, position, number)
        return self._publish(head, self._not_far_behind(fresh), note, root=True)

    def start_again(self, note: str) -> int:
        """From the last start or rollback, with the latest episodes. Gives the new version."""
        head = self.head()
        first = self._onto(self._checkpoint(self._newest(policies.c.root)), head.task)
        return self._publish(head, self._not_far_behind(first), note, root=True)

    def rebuild(self) -> int:
        """Learn everything again from the log, from the last start or rollback. Gives the new version."""
        head = self.head()
        checkpoint = self._onto(self._through(self._checkpoint(self._newest(policies.c.root))), head.task)
        return self._publish(head, replace(checkpoint, vocabulary=head.vocabulary), "Rebuilt from the log.")

    def roll_back(self, version: int) -> int:
        """Go back to a version, and learn on from it, forgetting the calls since. Gives the new version."""
        head = self.head()
        old = self._onto(self._checkpoint(self._newest(policies.c.version == version)), head.task)
        old = replace(old, position=last_position(self._db))
        return self._make_best(self._publish(head, old, f"Rolled back to {version}.", root=True))

    def take_corrections(self) -> int:
        """On the operator's word, with no trial. What ratings have taught lately still needs one."""
        head, (saved, checkpoint) = self.head(), self.caught_up()
        with self._db.read() as connection:
            best = self._registry.saved(read_standings(connection)[self._lineage].best).learner
        assert isinstance(saved.task, ConversationLine) and isinstance(saved.learner, LineLearner)
        learner = replace(saved.learner, shunned=getattr(best, "shunned", ())).suited_to(saved.task.conversation)
        return self._make_best(self._publish(head, replace(checkpoint, learner=learner), "Corrected by the operator."))

    def change_learner(self, name: str) -> str:
        head = self.head()
        with self._db.read() as connection:
            first = connection.execute(select(func.min(policies.c.task)).where(self._own)).scalar_one()
        fresh = Checkpoint(name, new_learner(name, self._task(first)), task=first, position=0)
        note = f"The learner is now '{name}', taught from the log."
        self._make_best(head.version)  # which `default` then has to beat
        self._publish(head, self._onto(self._through(fresh), head.task), note, root=True)
        return note

    def caught_up(self) -> tuple[SavedPolicy, Checkpoint]:
        """The learner once it has been through every episode so far."""
        head = self.head()
        checkpoint = self._through(self._current(head))
        self._ahead = head.version, checkpoint
        return SavedPolicy(self._task(checkpoint.task), checkpoint.learner), checkpoint

    @property
    def _own(self) -> ColumnElement[bool]:
        return policies.c.lineage == self._lineage

    def _name(self, version: int) -> str:
        return names_among(self._registry.lineages(version))[self._lineage]

    def _task(self, version: int) -> FormTask:
        return self._registry.subtask(version, self._lineage)

    def _domain(self, version: int) -> LineDomain:
        return self._registry.compiled(version, self._name(version)).domain

    def _differs(self, learner: Learner, version: int) -> bool:
        pair = learner.policy, self._registry.saved(version).learner.policy
        return not eqx.tree_equal(*jax.device_get(pair))  # NumPy compares small arrays far faster than JAX

    def _is_worth_storing(self, learner: Learner, head: Row) -> bool:
        """A new policy is, and so is a learner that would otherwise have far to catch up after a verdict."""
        far = int(learner.calls) >= head.calls + _MOST_CALLS_BETWEEN_VERSIONS and not isinstance(learner, Fixed)
        return far or self._differs(learner, head.version)

    def _not_far_behind(self, checkpoint: Checkpoint) -> Checkpoint:
        latest = select(lessons.c.position).where(lessons.c.lineage == self._lineage, lessons.c.position > 0)
        with self._db.read() as connection:
            earliest = connection.scalar(latest.order_by(lessons.c.position.desc()).offset(RELEARNED).limit(1))
        return replace(checkpoint, position=max(checkpoint.position, earliest or 0))

    def _last_sound(self, root: int, changed_at: int) -> Checkpoint:
        """The learner just before an episode that has changed."""
        checkpoint = self._checkpoint(self._newest((policies.c.version >= root) & ~policies.c.stale))
        if self._before_revision and self._before_revision[0] == root:
            checkpoint = max(checkpoint, self._before_revision[1], key=lambda candidate: candidate.position)
        checkpoint = self._through(checkpoint, changed_at - 1)
        self._before_revision = root, checkpoint
        return checkpoint

    def _relearn(self, head: Row, root: int, changed_at: int) -> None:
        checkpoint = self._through(self._last_sound(root, changed_at))
        checkpoint = replace(self._onto(checkpoint, head.task), vocabulary=head.vocabulary)
        self._publish(head, checkpoint, _RELEARNED_NOTE)

    def _through(self, checkpoint: Checkpoint, last: int | None = None) -> Checkpoint:
        """The checkpoint after the episodes up to `last`, or all of them."""
        last = last_position(self._db) if last is None else last
        while (further := self._batch(checkpoint, last)) is not checkpoint:
            checkpoint = further
        return checkpoint

    def _batch(self, checkpoint: Checkpoint, last: int) -> Checkpoint:
        """It follows the line's versions forwards."""
        following = {"lineage": self._lineage, "first": checkpoint.position + 1, "last": last}
        with self._db.read() as connection:
            rows = connection.execute(_BETWEEN, following).all()
        for row in rows:
            checkpoint = self._after(self._onto(checkpoint, max(row.task, checkpoint.task)), row)
        return checkpoint

    def _after(self, checkpoint: Checkpoint, row: Row) -> Checkpoint:
        then, now, learner, domain = row.task, checkpoint.task, checkpoint.learner, self._domain(checkpoint.task)
        # A call that began before the task changed its shape has nothing to teach the new one.
        if then == now or (
            not misfits(self._task(then), self._task(now)) and self._domain(then).max_steps <= domain.max_steps
        ):
            learner = _taught(learner, self._task(now), domain, row)
        return replace(checkpoint, learner=learner, position=row.position)

    def _onto(self, checkpoint: Checkpoint, task: int) -> Checkpoint:
        if task != checkpoint.task and (old := self._task(checkpoint.task)) != (new := self._task(task)):
            checkpoint = replace(checkpoint, learner=carried(SavedPolicy(old, checkpoint.learner), new)[0].learner)
        return replace(checkpoint, task=task)

    def _publish(self, head: Row, checkpoint: Checkpoint, note: str | None = None, root: bool = False) -> int:
        saved, version = SavedPolicy(self._task(checkpoint.task), checkpoint.learner), int(head.newest) + 1
        about = {"version": version, "lineage": self._lineage, "task": checkpoint.task, "learner": checkpoint.name}
        about |= {"vocabulary": checkpoint.vocabulary}
        about |= {"position": checkpoint.position, "root": root, "note": note, "stale": head.stale and note is None}
        with self._db.write() as connection:
            store_policy(connection, saved, **about)
        self._stored += 1
        if self._stored % _VERSIONS_BETWEEN_PRUNINGS == 1:
            prune(self._db, self._lineage)
        return version

    def _make_best(self, version: int) -> int:
        """On the operator's word, with no trial."""
        with self._db.write() as connection:
            doubting = read_standings(connection)[self._lineage].doubting
            store_standing(connection, self._lineage, Standing.anew(version, last_position(self._db), doubting))
        return version

    def _current(self, head: Row) -> Checkpoint:
        return self._ahead[1] if self._ahead and self._ahead[0] == head.version else self._checkpoint(head)

    def _checkpoint(self, row: Row) -> Checkpoint:
        return Checkpoint(
            row.learner, self._registry.saved(row.version).learner, row.task, row.position, row.vocabulary
        )

    def _newest(self, condition: ColumnElement[bool], pruned: bool = False) -> Row:
        query = select(*ABOUT_POLICY).where(self._own, condition, true() if pruned else ~policies.c.pruned)
        with self._db.read() as connection:
            return connection.execute(query.order_by(policies.c.version.desc()).limit(1)).one()


def _alike(lessons: Sequence[Lesson], others: Sequence[Lesson]) -> bool:
    return [(each.key, each.weight) for each in lessons] == [(each.key, each.weight) for each in others]


def _taught(learner: Learner, task: FormTask, domain: LineDomain, row: Row) -> Learner:
    """An episode that only brings a late verdict is not another call."""
    if row.amends and not is_believed(row):
        return learner
    if isinstance(task, ConversationLine):
        return taught_conversation(learner, task.conversation, as_taught(row), is_a_call=not row.amends)
    episode = read_episode(domain, as_taught(row))
    return learn_from(replace(learner, calls=learner.calls - np.int32(bool(row.amends))), domain, episode)


def carried(saved: SavedPolicy, task: FormTask) -> tuple[SavedPolicy, list[str]]:
    """A search's values come and go with its rows, and its learner reads none of them."""
    if isinstance(task, ConversationLine) and isinstance(saved.task, ConversationLine):
        learner, done = carry_conversation(saved.learner, saved.task.conversation, task.conversation)
        return SavedPolicy(task, learner), done
    if task.searched and not misfits(saved.task, task):
        return SavedPolicy(task, saved.learner), []
    return carry_over(saved, task)
