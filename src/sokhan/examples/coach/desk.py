"""The coach company's own system: bookings in a SQLite file. desk.toml has its routes, its prices and its words.

The file is sokhan-data/NAME-bookings.db in the current folder, unless COACH_BOOKINGS names another.
"""

import math
import os
import secrets
import sqlite3
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

DESK = tomllib.loads(Path(__file__).with_name("desk.toml").read_text("utf-8"))
SAY = DESK["say"]
LETTERS = "ABCEFHJKLRSTUWXY"  # few of them sound alike
ALIKE = 0.85  # how close two spellings of a word must be
KILOMETRES_A_DEGREE = 125  # by road

Json = dict[str, Any]


def book(order: Json) -> Json:
    """An order may come twice. Its key then finds the booking that it made the first time."""
    trip = order["result"]
    seats = trip["adults"] + trip["children"]
    journeys = {"leaving": (trip["origin"], trip["destination"]), "returning": (trip["destination"], trip["origin"])}
    with _bookings() as db:
        if made := db.execute("SELECT reference FROM bookings WHERE key = ?", [order["key"]]).fetchone():
            return {"status": "accepted", "reference": made["reference"]}
        for day, (start, end) in journeys.items():
            if day in trip and _seats_taken(db, start, end, trip[day]) + seats > DESK["seats"]:
                return {"status": "refused", "say": SAY["full"], "slots": [day]}
        row = {"returning": None, **trip, "seats": seats, "key": order["key"], "reference": _new_reference(db)}
        db.execute(
            "INSERT INTO bookings VALUES "
            "(:reference, :key, :passenger, :origin, :destination, :leaving, :returning, :seats, NULL)",
            row,
        )
    return {"status": "accepted", "reference": row["reference"]}


def find(query: Json) -> Json:
    """One answer for a wrong reference and a wrong name, so that neither can be guessed alone."""
    with _bookings() as db:
        booking = _booking(db, query["values"])
    if booking is None:
        return {"status": "refused", "say": SAY["not_found"], "slots": ["reference", "passenger"]}
    facts = {name: booking[name] for name in ("origin", "destination", "leaving", "seats")}
    return {
        "status": "accepted",
        "facts": facts | {"standing": SAY["cancelled" if booking["cancelled_by"] else "confirmed"]},
    }


def cancel(order: Json) -> Json:
    with _bookings() as db:
        if (booking := _booking(db, order["result"])) is None:
            return {"status": "refused", "say": SAY["not_found"], "slots": ["reference", "passenger"]}
        if booking["cancelled_by"] not in (None, order["key"]):
            return {"status": "accepted", "say": SAY["cancelled_before"]}
        db.execute("UPDATE bookings SET cancelled_by = ? WHERE reference = ?", [order["key"], booking["reference"]])
    return {"status": "accepted"}


def fare(query: Json) -> Json:
    trip = query["values"]
    if "origin" not in trip or "destination" not in trip:
        return {"status": "refused", "say": SAY["route_first"]}
    kilometres = KILOMETRES_A_DEGREE * math.dist(DESK["cities"][trip["origin"]], DESK["cities"][trip["destination"]])
    adult = int(round(kilometres * DESK["tomans_a_kilometre"], -4))
    return {"status": "accepted", "facts": {"adult_fare": adult, "child_fare": adult // 2}}


@contextmanager
def _bookings() -> Iterator[sqlite3.Connection]:
    """One transaction, which no other writer can enter."""
    file = Path(os.environ.get("COACH_BOOKINGS") or f"sokhan-data/{DESK['name']}-bookings.db")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o600)
    with closing(sqlite3.connect(file)) as db, db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN IMMEDIATE")
        db.execute(
            "CREATE TABLE IF NOT EXISTS bookings (reference TEXT PRIMARY KEY, key TEXT UNIQUE, passenger TEXT, "
            'origin TEXT, destination TEXT, leaving TEXT, "returning" TEXT, seats INTEGER, cancelled_by TEXT)'
        )
        yield db


def _booking(db: sqlite3.Connection, given: Json) -> sqlite3.Row | None:
    booking = db.execute("SELECT * FROM bookings WHERE reference = ?", [given.get("reference")]).fetchone()
    return booking if booking and _is_same_person(given.get("passenger", ""), booking["passenger"]) else None


def _is_same_person(said: str, booked: str) -> bool:
    """The whole name or the surname will do, and a recogniser may have spelt it another way."""
    words = zip(reversed(said.casefold().split()), reversed(booked.casefold().split()), strict=False)
    return min((SequenceMatcher(a=one, b=other).ratio() for one, other in words), default=0) >= ALIKE


def _seats_taken(db: sqlite3.Connection, start: str, end: str, day: str) -> int:
    taken = db.execute(
        "SELECT total(seats) FROM bookings WHERE cancelled_by IS NULL AND "
        '((origin, destination, leaving) = (?, ?, ?) OR (destination, origin, "returning") = (?, ?, ?))',
        [start, end, day] * 2,
    )
    return int(taken.fetchone()[0])


def _new_reference(db: sqlite3.Connection) -> str:
    """At random, so that one booking's reference says nothing of another's."""
    while True:
        reference = "".join(secrets.choice(LETTERS if mark == "A" else "0123456789") for mark in DESK["reference"])
        if not db.execute("SELECT 1 FROM bookings WHERE reference = ?", [reference]).fetchone():
            return reference
