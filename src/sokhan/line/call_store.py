"""Reading and writing calls in the database.

A reply's number is unique within its call, and that is all the locking there is: of racing requests, on one server or
several, one stores the next reply and the others find it stored.
"""

import time
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from sokhan.call import moves
from sokhan.call.call import Call
from sokhan.call.moves import Move
from sokhan.errors import InputError
from sokhan.line.clock import Clock
from sokhan.line.episode_log import logged_episode, read_episode
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.replies import Heard, Reply, transcript_of
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, lessons, turns

_OPEN = (calls.c.kept == "all") & calls.c.ended.is_(None)
# Built once, as building a statement costs more than running it.
_ADD_CALL, _ADD_TURN, _ADD_EPISODE = insert(calls), insert(turns), insert(lessons)
_CALL = select(calls).where(calls.c.id == bindparam("call"))
_END_CALL = update(calls).where(calls.c.id == bindparam("call"))


class NoSuchCall(InputError):
    pass


class OutOfTurn(InputError):
    """The request does not fit where the call stands."""


class Overtaken(Exception):
    """Another request has moved the call on."""


@dataclass(frozen=True)
class Session:
    """A call as of one of its replies."""

    id: str
    task: int
    caller: str | None
    number: int
    call: Call
    reply: Reply

    def after(self, call: Call, reply: Reply) -> "Session":
        return replace(self, number=reply["turn"], call=call, reply=reply)


def call_row(connection: Connection, call_id: str) -> Row:
    row = connection.execute(_CALL, {"call": call_id}).first()
    if row is None:
        raise NoSuchCall("there is no such call")
    return row


def stored_turn(db: Database, call_id: str, number: int | None = None) -> Row | None:
    """One reply's row, or the latest."""
    query = select(*turns.c["number", "created", "reply", "provisional"]).where(turns.c.call == call_id)
    query = query.order_by(turns.c.number.desc()).limit(1) if number is None else query.where(turns.c.number == number)
    with db.read() as connection:
        return connection.execute(query).first()


def open_calls(db: Database) -> set[str]:
    with db.read() as connection:
        return set(connection.scalars(select(calls.c.id).where(_OPEN)))


def silent_calls(db: Database, since: float) -> list[tuple[str, int]]:
    """The open calls with no turn since then, each with the number of its latest reply."""
    own = turns.c.call == calls.c.id
    latest = select(func.max(turns.c.number)).where(own).scalar_subquery()
    spoke = select(turns.c.number).where(own, turns.c.created >= since).exists()
    with db.read() as connection:
        return [(call, number) for call, number in connection.execute(select(calls.c.id, latest).where(_OPEN, ~spoke))]


def take_up(db: Database, registry: PolicyRegistry, clock: Clock, call_id: str) -> Session:
    """Rebuild a call from its moves, with the task and the policy that it began with, each move at its own time."""
    with db.read() as connection:
        row = call_row(connection, call_id)
        query = select(turns.c.number, turns.c.moves, turns.c.reply).where(turns.c.call == call_id)
        rows = connection.execute(query.order_by(turns.c.number)).all()
    if row.kept != "all" or not rows:
        raise OutOfTurn("the call has ended")
    made = [move for turn in rows for move in turn.moves]
    opening, operator = made[0], registry.operator(row.task, row.policy)
    known, found, transfers = moves.acts_of(opening), opening.get("found", ()), opening.get("transfers", True)
    with clock.stopped(opening.get("at", row.started)) as at:
        call = Call.start(operator, clock(), row.seed, known, found, clock, transfers)
    for move in made:
        with clock.stopped(move.get("at", at)) as at:
            call = moves.make(call, move)
    return Session(call_id, row.task, row.caller, rows[-1].number, call, rows[-1].reply)


def add_call(connection: Connection, session: Session, policy: int | None, spoken: bool) -> None:
    row = {"id": session.id, "started": time.time(), "task": session.task, "policy": policy}
    row |= {"seed": session.call.seed, "caller": session.caller, "kept": "all", "played_out": False if spoken else None}
    connection.execute(_ADD_CALL, row)


def turn_row(session: Session, heard: Heard, made: list[Move], provisional: bool = False) -> dict[str, Any]:
    row = {"call": session.id, "number": session.number, "created": time.time(), "moves": made, "reply": session.reply}
    return row | {"provisional": provisional} | transcript_of(session.call, heard, session.reply)


def add_turn(
    connection: Connection, session: Session, heard: Heard, made: list[Move], provisional: bool = False
) -> None:
    connection.execute(_ADD_TURN, turn_row(session, heard, made, provisional))


def close(connection: Connection, session: Session, teaches: bool) -> None:
    """Mark a call as ended and, unless something other than the policy ended it, log it for the learner."""
    call, score = session.call, None
    if teaches and not call.stack.passed_on:
        logged = logged_episode(call)
        score = float(read_episode(call.operator.script.domain, logged).rewards.sum())
        connection.execute(
            _ADD_EPISODE, {"call": session.id, "task": session.task, "revised": False, "episode": logged}
        )
    ending = {
        "ended": time.time(),
        "outcome": session.reply["outcome"],
        "turns": call.turns,
        "score": score,
    }
    connection.execute(_END_CALL, ending | {"call": session.id})
