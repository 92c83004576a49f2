"""Making a task file the line's newest version, with a policy for each task that is new or has changed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from sokhan.errors import InputError
from sokhan.learn.learner import Learner, with_policy_of
from sokhan.learn.learners import kind_of, learner_name, new_learner, served
from sokhan.learn.saving import SavedPolicy, check_fit, load_policies, misfits
from sokhan.line import journal
from sokhan.line.digests import forget_terms
from sokhan.line.lineages import Lineages, predecessors, same_kind, tasks_of
from sokhan.line.policy_registry import PolicyRegistry, store_policy, store_task
from sokhan.line.store.database import Database
from sokhan.line.task_trainer import TaskTrainer, carried, last_position
from sokhan.line.trials.standings import GUARDED, Standing, read_standings, store_standing
from sokhan.line.vocabularies import forget
from sokhan.nbest.lessons import fitting
from sokhan.reuse.sharing import informed
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.line import private_slots


class _Version(NamedTuple):
    saved: SavedPolicy
    about: dict[str, Any]
    done: list[str]
    standing: Standing | None = None  # if the task keeps its best version and its trial


def starting_policies(files: Iterable[Path], line: FormTask) -> dict[str, SavedPolicy]:
    """By task. A file is for the task that it was learned on, or else for the only one that it fits."""
    tasks, starts = tasks_of(line), dict[str, SavedPolicy]()
    for file, saved in ((path, each) for path in files for each in load_policies(path)):
        fitting = [name for name, task in tasks.items() if not misfits(saved.task, task)]
        names = [saved.task.name] if saved.task.name in tasks else list(tasks) if len(tasks) == 1 else fitting
        if len(names) != 1:
            fits = f"it fits each of {', '.join(names)}" if names else "it fits none of them"
            raise InputError(f"{file} was learned on '{saved.task.name}', which is not one of the tasks, and {fits}")
        check_fit(saved, tasks[names[0]], str(file))
        if starts.setdefault(names[0], saved) is not saved:
            raise InputError(f"{file} is a second policy for the task '{names[0]}'. Give one for each task at most.")
    return starts


def check_learner(name: str, line: FormTask) -> None:
    """It is enough that one of the line's tasks can have it."""
    tasks = list(tasks_of(line).values())
    new_learner(name, next((task for task in tasks if name in kind_of(task).learners), tasks[0]))


class Succession:
    """One try at it. If another server stores a version meanwhile, this raises `IntegrityError`."""

    def __init__(
        self,
        db: Database,
        registry: PolicyRegistry,
        trainer_of: Callable[[int], TaskTrainer],
        line: FormTask,
        learner: str | None,
    ) -> None:
        self._db, self._registry, self._trainer_of = db, registry, trainer_of
        self._line, self._tasks, self._learner = line, tasks_of(line), learner
        self._current = registry.current_task()

    def open(self, starts: Mapping[str, SavedPolicy]) -> list[str]:
        """Gives what was done, in sentences."""
        if not self._current:
            return self._begin(starts)
        old, place = self._registry.task(self._current), self._db.name
        if starts:
            raise InputError(f"{place} already has a policy of its own. --policy is for starting a new line.")
        if old.name != self._line.name:
            raise InputError(f"{place} holds the calls of '{old.name}', not '{self._line.name}'. Give another --data.")
        if not (old.subtasks or self._line.subtasks or same_kind(old, self._line)):
            raise InputError(f"{place}: tasks of different kinds cannot share their calls. Give another --data.")
        done = self._change_learners(self._current)
        return done if old == self._line else self._follow(old, done)

    def _begin(self, starts: Mapping[str, SavedPolicy]) -> list[str]:
        given = {name: _given(saved.learner, self._tasks[name]) for name, saved in starts.items()}
        versions = {
            name: _first(given[name], "Started from a saved policy.", [])
            if name in given
            else self._fresh(task, self._learner, list(given.values()))
            for name, task in self._tasks.items()
        }
        self._store({name: number for number, name in enumerate(self._tasks)}, versions, newest=0, done=[])
        return self._told(versions)

    def _change_learners(self, version: int) -> list[str]:
        if not (learner := self._learner):
            return []
        heads, done = self._registry.heads(self._registry.newest()[1]), []
        for name, lineage in self._registry.lineages(version).items():
            task = self._registry.subtask(version, lineage)
            if learner != heads[lineage].learner and learner in kind_of(task).learners:
                done += _about(name, task, [self._trainer_of(lineage).change_learner(learner)])
                journal.note_done(self._db, "learner", task=name, learner=learner)
        return done

    def _follow(self, old: FormTask, done: list[str]) -> list[str]:
        _, newest = self._registry.newest()
        heads, before, was = self._registry.heads(newest), tasks_of(old), predecessors(old, self._line)
        lineages = {name: self._registry.lineages(self._current)[was[name]] for name in was}
        lineages |= self._returning(lineages)
        done = [*done, "The task changed."]
        versions = {
            name: self._carried(lineage, self._tasks[name], done)
            for name, lineage in lineages.items()
            if name not in was or before[was[name]] != self._tasks[name]
        }
        if added := [name for name in self._tasks if name not in lineages]:
            others = [self._trainer_of(each).caught_up()[0] for each in self._registry.lineages(self._current).values()]
            learner = self._learner or max(heads.values(), key=lambda head: head.version).learner
            versions |= {name: self._fresh(self._tasks[name], learner, others) for name in added}
            lineages |= zip(added, count(max(heads) + 1))
        done += [f"The task {name} goes on from {was[name]}." for name in was if was[name] != name]
        done += [f"The task {name} was dropped." for name in before if name not in was.values()]
        done += [f"The task {name} was added." for name in self._tasks if name not in was]
        done += self._told(versions)
        self._store({name: lineages[name] for name in self._tasks}, versions, newest, done)
        return done

    def _returning(self, going_on: Lineages) -> dict[str, int]:
        """A task that was dropped and comes back under its name has all that it had learned."""
        found, missing = dict(going_on), [name for name in self._tasks if name not in going_on]
        for version in range(self._current - 1, 0, -1) if missing else ():
            for name, lineage in self._registry.lineages(version).items():
                is_free = name in missing and name not in found and lineage not in found.values()
                if is_free and same_kind(self._registry.subtask(version, lineage), self._tasks[name]):
                    found[name] = lineage
        return found

    def _carried(self, lineage: int, task: FormTask, before: Sequence[str]) -> _Version:
        trainer = self._trainer_of(lineage)
        saved, checkpoint = trainer.caught_up()
        with self._db.read() as connection:
            standing = read_standings(connection)[lineage]
        best = self._registry.saved(standing.best)
        fits = not misfits(best.task, task) and not misfits(saved.task, task)
        if not fits and checkpoint.name == GUARDED and type(best.learner) is type(saved.learner):
            saved = SavedPolicy(saved.task, with_policy_of(saved.learner, best.learner))
        saved, done = carried(saved, task)
        about = {"learner": checkpoint.name, "position": checkpoint.position, "stale": trainer.head().stale}
        about |= {"vocabulary": checkpoint.vocabulary if fits else trainer.about(standing.best).vocabulary}
        about |= {"root": False, "note": " ".join([*before, *done])}
        # The edit may change how calls go, which is no cause for alarm.
        return _Version(saved, about, done, replace(standing, watched=checkpoint.position) if fits else None)

    def _fresh(self, task: FormTask, learner: str | None, others: Sequence[SavedPolicy]) -> _Version:
        started = new_learner(learner if learner and learner in kind_of(task).learners else "default", task)
        started, done = informed(started, task, others)
        return _first(SavedPolicy(task, started), "The starting policy.", done)

    def _store(self, lineages: Lineages, versions: Mapping[str, _Version], newest: int, done: list[str]) -> None:
        task = self._current + 1
        last = last_position(self._db)
        newly_private = self._current and private_slots(self._line) - private_slots(self._registry.task(self._current))
        with self._db.write() as connection:
            before = read_standings(connection)
            store_task(connection, task, self._line, lineages)
            journal.note(connection, "edit", version=task, done=done)
            if newly_private:
                forget_terms(connection)
            for number, (name, version) in enumerate(versions.items(), newest + 1):
                store_policy(
                    connection, version.saved, version=number, task=task, lineage=lineages[name], **version.about
                )
                forget(connection, partial(fitting, task=self._tasks[name]), lineages[name])
                doubting = lineages[name] in before and before[lineages[name]].doubting
                store_standing(connection, lineages[name], version.standing or Standing.anew(number, last, doubting))

    def _told(self, versions: Mapping[str, _Version]) -> list[str]:
        return [said for name, version in versions.items() for said in _about(name, self._tasks[name], version.done)]


def _given(learner: Learner, task: FormTask) -> SavedPolicy:
    """A conversation's own learners need simulated users, so on a line its policy gets another."""
    return SavedPolicy(task, served(learner.policy, task) if isinstance(task, ConversationLine) else learner)


def _first(saved: SavedPolicy, note: str, done: list[str]) -> _Version:
    about = {"learner": learner_name(saved.learner), "position": 0, "root": True, "note": " ".join([note, *done])}
    return _Version(saved, about, done)


def _about(name: str, task: FormTask, sentences: list[str]) -> list[str]:
    return [f"{name}: {' '.join(sentences)}"] if task.part_of and sentences else sentences
