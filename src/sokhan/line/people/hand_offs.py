"""Where each call that has gone to a person stands."""

import time
from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import Connection, Row, func, insert, select, update

from sokhan.call.call import Call
from sokhan.call.moves import Move, acts_of
from sokhan.language.acts import leading_acts
from sokhan.line import call_store, journal
from sokhan.line.call_store import NoSuchCall, OutOfTurn
from sokhan.line.scrubbing import note_deletion
from sokhan.line.sessions import Session
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, hand_offs, settings

Status = Literal["ringing", "waiting", "taken", "asking", "call_back", "missed", "closed"]
"""An exchange is `ringing` a person, or a chat is `waiting` for an operator until it is `taken`. With nobody there the
line is `asking` for a number, which leaves a `call_back` or else the caller is `missed`."""
Reason = Literal["asked", "request", "not_understood", "refused", "lookup", "too_long", "failed", "cut_off"]

UNANSWERED: tuple[Status, ...] = ("ringing", "waiting")
IN_A_CHAT: tuple[Status, ...] = ("waiting", "taken")
NEWS: tuple[Status, ...] = (*UNANSWERED, "call_back", "missed")
"""Those that the task's `notify` is told of."""
ATTENDED_SECONDS = 90
"""After a desk last said that it was. A browser lets a hidden tab speak only once a minute."""
_RINGING_SECONDS, _GONE_SECONDS, _QUIET_SECONDS = 600, 90, 3600
_REASONS: dict[str, Reason] = {"refused": "refused", "answered": "lookup", "barred": "lookup", "hand_off": "too_long"}


def find(connection: Connection, call_id: str) -> Row | None:
    return connection.execute(select(hand_offs).where(hand_offs.c.call == call_id)).first()


def follow(connection: Connection, session: Session) -> None:
    """With the turn that hands a call off, and each that asks for a number."""
    call, status = session.call, _status(session)
    state = _moved_to(status) | {"number": call.call_back and call.call_back.agreed}
    if state["number"] and state["number"] == call.number:
        state["number"] = session.caller  # which has any plus
    if not connection.execute(update(hand_offs).where(hand_offs.c.call == session.id).values(state)).rowcount:
        reason, request = _reason(call, session.made)
        row = {"call": session.id, "turn": session.number, "created": time.time(), "reason": reason, "request": request}
        connection.execute(insert(hand_offs), row | state)


def passing_on(db: Database, call_id: str) -> None:
    """An exchange is about to ring a person, also for a call that failed or was cut off."""
    with db.write() as connection:
        row = call_store.call_row(connection, call_id, held=True)
        if not find(connection, call_id) and (latest := call_store.turn_row(connection, call_id)):
            reason = "failed" if row.played_out and row.outcome == "failed" else "cut_off"
            about = {"call": call_id, "turn": latest.number, "created": time.time(), "reason": reason}
            connection.execute(insert(hand_offs), about | _moved_to("ringing"))


def take(db: Database, call_id: str) -> None:
    """An operator takes a chat over."""
    with db.write() as connection:
        if not _move(connection, call_id, ["waiting"], "taken"):
            raise OutOfTurn("the chat is no longer waiting: it has been taken, or its visitor has gone on")
        journal.note(connection, "chat_taken", call_id)


def close(db: Database, call_id: str) -> None:
    """The operator has dealt with it. Its number is forgotten."""
    with db.write() as connection:
        if _move(connection, call_id, [*NEWS, "taken"], "closed", number=None):
            connection.execute(update(calls).where(calls.c.id == call_id).values(call_store.changed()))
            journal.note(connection, "hand_off_closed", call_id)
    note_deletion(db)


def miss(db: Database, call_id: str) -> None:
    """If nobody has taken the call yet, nobody will."""
    with db.write() as connection:
        _move(connection, call_id, UNANSWERED, "missed")


def leave(db: Database, call_id: str) -> None:
    """The visitor ends a chat, which may have gone to the desk."""
    with db.write() as connection:
        if find(connection, call_id) and not _move(connection, call_id, UNANSWERED, "missed"):
            _move(connection, call_id, ["taken"], "closed")


def lapse(db: Database, wait: float) -> None:
    """A call that rang was presumably answered, and a visitor who no longer asks how their wait goes has left."""
    lapses: list[tuple[Status, float, Status]] = [
        ("ringing", _RINGING_SECONDS, "closed"),
        ("waiting", wait + _GONE_SECONDS, "missed"),
        ("taken", _QUIET_SECONDS, "closed"),
    ]
    for status, seconds, then in lapses:
        over = (hand_offs.c.status == status) & (hand_offs.c.updated < time.time() - seconds)
        with db.read() as connection:
            any_over = connection.scalar(select(hand_offs.c.call).where(over).limit(1))
        if any_over:
            with db.write() as connection:
                connection.execute(update(hand_offs).where(over).values(_moved_to(then)))


def attend(db: Database, here: bool) -> None:
    with db.write() as connection:
        connection.execute(update(settings).values(attended_until=time.time() + ATTENDED_SECONDS if here else 0))


def is_attended(db: Database) -> bool:
    with db.read() as connection:
        return connection.execute(select(func.max(settings.c.attended_until))).scalar_one() > time.time()


def _move(connection: Connection, call_id: str, among: Sequence[Status], status: Status, **also: Any) -> bool:
    call_store.call_row(connection, call_id, held=True)
    if not find(connection, call_id):
        raise NoSuchCall("that call did not go to a person")
    this = update(hand_offs).where(hand_offs.c.call == call_id, hand_offs.c.status.in_(among))
    return connection.execute(this.values(_moved_to(status) | also)).rowcount > 0


def _moved_to(status: Status) -> dict[str, Any]:
    now = time.time()
    return {"status": status, "updated": now, "due": now if status in NEWS else None, "attempts": 0}


def _status(session: Session) -> Status:
    if call_back := session.call.call_back:
        return "asking" if not call_back.ending else "call_back" if call_back.agreed else "missed"
    return "missed" if not session.reply["transfer"] else "waiting" if session.chat else "ringing"


def _reason(call: Call, made: Sequence[Move]) -> tuple[Reason, str | None]:
    """And the side request's name, if it was one."""
    requests = call.operator.script.task.side_requests
    for act in (act for move in made if move["do"] == "take" for act in leading_acts(acts_of(move))):
        if act.kind == "side" and act.value in requests and requests[str(act.value)].hand_off:
            return "request", str(act.value)
        if act.kind == "person":
            return "asked", None
    return _REASONS.get(made[-1]["do"], "not_understood"), None
