"""A later word on whether a task ended rightly: in its scores at once, and for its learner at a bounded cost."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.line import journal
from sokhan.line.call_store import OutOfTurn, call_row
from sokhan.line.episode_log import score_of, upgraded, with_verdict
from sokhan.line.lineages import names_among
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.records import among, the_one
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, lessons, submissions
from sokhan.line.trials.outcomes import WINDOW
from sokhan.line.trials.standings import read_standings

RELEARNED = 300
"""The learner goes back so many episodes at most. An older one is logged once more, with its verdict."""


def give_verdict(
    db: Database,
    registry: PolicyRegistry,
    call_id: str,
    right: bool,
    wrong_slots: Sequence[str] = (),
    task: str | None = None,
    number: int | None = None,
) -> None:
    """Say whether the caller got what they wanted of a task. A later verdict replaces an earlier one."""
    if right and wrong_slots:
        raise InputError("a result with wrong slots is not right")
    with db.read() as connection:
        version = call_row(connection, call_id).task
        accepted = select(submissions).where(submissions.c.call == call_id, submissions.c.status == "accepted")
        completed = among(connection.execute(accepted).all(), task, number)
        logged = connection.execute(select(lessons).where(lessons.c.call == call_id).order_by(lessons.c.number)).all()
    result, names = the_one(completed, "results") if completed else None, names_among(registry.lineages(version))
    if result:
        name, episode = result.task_name, next((row for row in logged if row.submission == result.number), None)
    else:
        episode = _unfinished([row for row in logged if number is None and task in (None, names[row.lineage])], task)
        name = names[episode.lineage]
    script = registry.compiled(version, name)
    for slot in set(wrong_slots) - set(script.slots):
        raise InputError(f"the task has no slot '{slot}'. {suggest(slot, script.slots)}")
    verdict = {
        "right": right,
        "wrong_slots": [slot in wrong_slots for slot in script.tracked],
        "completed": bool(result),
    }
    with db.write() as connection:
        call_row(connection, call_id, held=True)
        if result:
            connection.execute(update(submissions).where(submissions.c.number == result.number).values(verdict=right))
        gained = _judge(connection, script, episode.number, verdict) if episode else 0.0  # not every task teaches
        wrong = select(submissions.c.number).where(submissions.c.call == call_id, submissions.c.verdict.is_(False))
        whole = {"verdict": ~wrong.exists() if result or right else False, "score": calls.c.score + gained}
        connection.execute(update(calls).where(calls.c.id == call_id).values(whole))
        journal.note(connection, "verdict", call_id, task=name, right=right, wrong_slots=list(wrong_slots))


def give_rating(db: Database, registry: PolicyRegistry, call_id: str, stars: int) -> None:
    """A caller's own word on a conversation, from 1 to 5. It never replaces a verdict."""
    with db.read() as connection:
        version = call_row(connection, call_id).task
    if not (script := registry.script(version)).lead:
        raise InputError(
            "ratings are for a conversation. A task with slots is judged by its caller's yes, and verdicts"
        )
    worth = (stars - 3) / 2
    with db.write() as connection:
        if call_row(connection, call_id, held=True).verdict is not None:
            return
        if (number := connection.scalar(select(lessons.c.number).where(lessons.c.call == call_id))) is None:
            raise OutOfTurn("a call can be rated once it has ended, unless it was cut off")
        rating = {"right": worth >= 0, "wrong_slots": [], "completed": True, "worth": worth}
        score = calls.c.score + _judge(connection, script, number, rating)
        connection.execute(update(calls).where(calls.c.id == call_id).values(score=score))


def _unfinished(episodes: Sequence[Row], task: str | None) -> Row:
    """The last try at a task that ended with no result."""
    if not episodes:
        raise OutOfTurn(f"the call has not ended {f'the task {task!r}' if task else 'a task'} that can have a verdict")
    if len({row.lineage for row in episodes}) > 1:
        raise InputError("the call left several tasks unfinished. Say which with 'task'.")
    return episodes[-1]


def _judge(connection: Connection, script: CompiledTask, number: int, verdict: dict[str, Any]) -> float:
    """Gives what the verdict adds to the episode's score."""
    row = connection.execute(select(lessons).where(lessons.c.number == number)).one()
    judged = with_verdict(row.episode, **verdict)
    score = score_of(script.domain, judged)
    if verdict == row.verdict or (row.verdict is None and score == row.score and judged == upgraded(row.episode)):
        return 0.0
    last = connection.scalar(select(func.max(lessons.c.position))) or 0
    age, doubted = last - (row.position or last), read_standings(connection)[row.lineage].doubting
    changes: dict[str, Any] = {"score": score, "doubted": doubted, "revised": age <= WINDOW}
    if age <= RELEARNED:
        changes["verdict"] = verdict
    elif age <= WINDOW:
        earlier = lessons.c.position.is_(None) | (lessons.c.position > row.position)
        amended = select(lessons.c.verdict).where(lessons.c.lineage == row.lineage, earlier)
        latest = amended.where(lessons.c.amends == row.position).order_by(lessons.c.number.desc())
        if connection.scalar(latest) != verdict:
            again = {"task": row.task, "lineage": row.lineage, "episode": row.episode, "verdict": verdict}
            connection.execute(insert(lessons), again | {"amends": row.position, "doubted": doubted, "revised": False})
    connection.execute(update(lessons).where(lessons.c.number == number).values(changes))
    return score - float(row.score or 0)
