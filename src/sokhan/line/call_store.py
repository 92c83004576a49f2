"""Finding calls and their turns in the database.

A reply's number is unique within its call, and that is all the locking that a turn needs: of racing requests, on one
server or several, one stores the next reply and the others find it stored. Whatever books, or ends the call, also
holds the call's row.
"""

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from sokhan.errors import InputError
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, turns

# Built once, as building a statement costs more than running it.
OPEN = (calls.c.kept == "all") & calls.c.ended.is_(None)
_CALL = select(calls).where(calls.c.id == bindparam("call"))
_HELD_CALL = _CALL.with_for_update(key_share=True)  # which lets a racing turn get as far as its collision
_TURNS = select(*turns.c["number", "created", "reply", "provisional", "moves", "acts"]).where(
    turns.c.call == bindparam("call")
)
_TURN = _TURNS.where(turns.c.number == bindparam("number"))
_LATEST_TURN = _TURNS.order_by(turns.c.number.desc()).limit(1)


class NoSuchCall(InputError):
    pass


class OutOfTurn(InputError):
    """The request does not fit where the call stands."""


class Overtaken(Exception):
    """Another request has moved the call on."""


def call_row(connection: Connection, call_id: str, held: bool = False) -> Row:
    """If it is `held`, others that want to hold it wait for this transaction."""
    row = connection.execute(_HELD_CALL if held else _CALL, {"call": call_id}).first()
    if row is None:
        raise NoSuchCall("there is no such call")
    return row


def changed() -> dict[str, Any]:
    """What to set in the row of a call that has gained or lost anything that it could be found by."""
    return {"terms": None, "changed": time.time()}


def turn_row(connection: Connection, call_id: str, number: int | None = None) -> Row | None:
    """One reply's row, or the latest."""
    return connection.execute(_LATEST_TURN if number is None else _TURN, {"call": call_id, "number": number}).first()


def stored_turn(db: Database, call_id: str, number: int | None = None) -> Row | None:
    with db.read() as connection:
        return turn_row(connection, call_id, number)


def latest_turn(db: Database, call_id: str) -> Row:
    if row := stored_turn(db, call_id):
        return row
    raise NoSuchCall("there is no such call, or its transcript has expired")


def open_calls(db: Database) -> set[str]:
    with db.read() as connection:
        return set(connection.scalars(select(calls.c.id).where(OPEN)))


def silent_calls(db: Database, since: float) -> list[tuple[str, int]]:
    """The open calls with no turn since then, each with the number of its latest reply."""
    own = turns.c.call == calls.c.id
    latest = select(func.max(turns.c.number)).where(own).scalar_subquery()
    spoke = select(turns.c.number).where(own, turns.c.created >= since).exists()
    with db.read() as connection:
        return [(call, number) for call, number in connection.execute(select(calls.c.id, latest).where(OPEN, ~spoke))]


def all_exist(connection: Connection, call_ids: Collection[str]) -> bool:
    found = select(func.count()).select_from(calls).where(calls.c.id.in_(call_ids))
    return connection.execute(found).scalar_one() == len(call_ids)
