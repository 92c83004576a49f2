"""Stored calls as a corpus. It is made from the transcripts, so private slots are masked in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from sqlalchemy import ColumnElement, Row, Select, func, select, tuple_

from sokhan.call.conversation.frame import Step
from sokhan.corpus.dialogues import Dialogue, Served, Turn, write_corpus
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.line.conversation_log import steps_of
from sokhan.line.episode_log import as_taught
from sokhan.line.insight.task_runs import IN_HAND, episodes, runs
from sokhan.line.lineages import Lineages, names_among
from sokhan.line.policy_registry import stored_task
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, lessons, tasks, turns
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT

_BATCH = 500  # calls in memory at once


@dataclass
class Exported:
    """How many of a line's calls were written as a corpus, and how many were left out."""

    dialogues: int = 0
    turns: int = 0
    left_out: int = 0  # open, cut short or expired


def export_corpus(db: Database, path: str | Path, task: str | None = None) -> Exported:
    """Write the calls that have a score and a transcript, oldest first. A line may be serving meanwhile.

    With a `task`, a dialogue is each time that a caller went through it.
    """
    exported, lineage = Exported(), None if task is None else _lineage(db, task)
    is_fit = (calls.c.score if lineage is None else calls.c.ended).is_not(None) & (calls.c.kept != "nothing")

    def counted() -> Iterator[Dialogue]:
        for dialogue in _dialogues(db, is_fit, lineage):
            exported.left_out += dialogue is None
            if dialogue:
                exported.dialogues += 1
                exported.turns += len(dialogue.turns)
                yield dialogue

    write_corpus(path, counted())
    unfit = select(func.count()).select_from(calls).where(~is_fit)
    with db.read() as connection:
        unfit = unfit if lineage is None else unfit.join(lessons).where(lessons.c.lineage == lineage)
        exported.left_out += connection.execute(unfit).scalar_one()
    return exported


def _stored(db: Database, version: int | None = None) -> tuple[FormTask, Lineages]:
    """One version of the line, or the newest."""
    query = select(tasks).where(tasks.c.version == version) if version else select(tasks)
    with db.read() as connection:
        if not (row := connection.execute(query.order_by(tasks.c.version.desc()).limit(1)).first()):
            raise InputError(f"{db.name}: no line has been served from this database")
    line = stored_task(row.body)
    return line, row.lineages or {line.name: 0}


def _lineage(db: Database, task: str) -> int:
    if task not in (lineages := _stored(db)[1]):
        raise InputError(f"the line has no task '{task}'. {suggest(task, lineages)}")
    return lineages[task]


def _dialogues(db: Database, is_fit: ColumnElement[bool], lineage: int | None) -> Iterator[Dialogue | None]:
    """None for one that has no score."""
    stored = cache(partial(_stored, db))
    for batch in _batches(db, is_fit):
        ids = [call.id for call in batch]
        query = select(*turns.c["call", "number", "heard", "confidence", "acts", "said", "action", "probability"])
        query = query if lineage is None else query.add_columns(*IN_HAND)
        rows_of = _by_call(
            db, query.where(turns.c.call.in_(ids), turns.c.action != "call_back").order_by(turns.c.number)
        )
        episodes_of = _by_call(db, episodes(ids, lineage))
        for call in (call for call in batch if call.id in rows_of):
            (line, lineages), rows = stored(call.task), rows_of[call.id]
            name = None if lineage is None else names_among(lineages).get(lineage)
            if isinstance(line, ConversationLine):
                yield next((_conversation(call.id, rows, each) for each in episodes_of.get(call.id, ())), None)
            elif name and line.subtasks:
                for own, episode in runs(name, rows, episodes_of.get(call.id, ())):
                    task, made = line.subtasks[name], f"{call.id}-{own[0].number}"
                    yield (
                        Dialogue(made, _turns(own, task, episode.score), served=_served(task, episode))
                        if episode
                        else None
                    )
            elif name or lineage is None:
                only = () if line.subtasks else episodes_of.get(call.id, ())
                served = next((_served(line, episode) for episode in only), None)
                yield None if call.score is None else Dialogue(call.id, _turns(rows, line, call.score), served=served)


def _conversation(call_id: str, rows: Sequence[Row], episode: Row) -> Dialogue:
    """With the operator's actions in place of the line's. Its words are left out where they were for another."""
    by_reply, steps = {row.number: row for row in rows}, steps_of(episode.episode)

    def turn(step: Step) -> Turn:
        row, action = by_reply[step.reply], episode.episode.get("corrected", {}).get(str(step.reply), step.action)
        reward = episode.score or None if step == steps[-1] else None
        return Turn(
            (step.act,) if step.act else (),
            action,
            row.heard,
            reward=reward,
            say=row.said if action == step.action else None,
        )

    return Dialogue(call_id, tuple(map(turn, steps)))


def _served(task: FormTask, row: Row) -> Served:
    return Served(row.policy, task.learned_slots, as_taught(row))


def _by_call(db: Database, query: Select) -> dict[str, list[Row]]:
    rows_of = defaultdict(list)
    with db.read() as connection:
        for row in connection.execute(query):
            rows_of[row.call].append(row)
    return rows_of


def _batches(db: Database, is_fit: ColumnElement[bool]) -> Iterator[Sequence[Row]]:
    """A query for each, so that no long read keeps SQLite from emptying its log."""
    fit = select(*calls.c["id", "started", "task", "score"]).where(is_fit)
    query = first = fit.order_by(calls.c.started, calls.c.id).limit(_BATCH)
    while True:
        with db.read() as connection:
            batch = connection.execute(query).all()
        if not batch:
            return
        yield batch
        last = batch[-1]
        after = tuple_(calls.c.started, calls.c.id) > (last.started, last.id)
        query = first.where(calls.c.started >= last.started, after)


def _turns(rows: Sequence[Row], task: FormTask, score: float) -> tuple[Turn, ...]:
    """Each question costs a turn, and the closing earns the rest of the call's score."""
    rewards = [task.rewards.turn] * (len(rows) - 1)
    return tuple(
        Turn(
            _acts(row, task), row.action, row.heard, features=_features(row), reward=reward, probability=row.probability
        )
        for row, reward in zip(rows, [*rewards, score - sum(rewards)], strict=True)
    )


def _acts(row: Row, task: FormTask) -> tuple[str, ...]:
    if row.acts or row.number == 1:
        own = (act for act in row.acts if act["slot"] != TASK_SLOT and act.get("task") in (None, task.name))
        return tuple(dict.fromkeys(map(_act_name, own if task.part_of else row.acts)))
    if row.confidence is not None:
        return ("not_understood",)
    return ("hang_up",) if row.action == "hung_up" else ("backend",)


def _act_name(act: dict[str, str]) -> str:
    about = act["value"] if act["kind"] == "side" else act["slot"]
    return f"{act['kind']}({about})" if about else act["kind"]


def _features(row: Row) -> dict[str, np.ndarray]:
    return {} if row.confidence is None else {"confidence": np.array([row.confidence], np.float32)}
