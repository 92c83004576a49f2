"""Call databases of revisions 0002 and 0003. `database-0002` has the rows that two lines of that time wrote."""

import base64
import json
from datetime import datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from line.ringing import ok, pending, results
from sqlalchemy import MetaData, create_engine, insert, make_url, text

from sokhan.line.store.database import FILE
from sokhan.line.upkeep import Upkeep

FORM = {"name": "coach", "slots": {"origin": {"values": ["Tehran", "Shiraz"]}, "day": {"kind": "date"}}}
SEATS = {"kind": "number", "min": 1, "max": 9, "up_to": "seats_left"}
SEARCH = {"name": "buses", "table": "buses.csv", "book": ["seats"]}
SEARCH["slots"] = {"origin": {"required": True}, "departs": {}, "seats": SEATS}


@pytest.fixture
def upgraded(serve, database, tmp_path):
    def upgraded(sample, task, *in_0003):
        if "://" in database:
            engine = create_engine(make_url(database).set(drivername="postgresql+psycopg"))
        else:
            Path(database).mkdir()
            engine = create_engine(f"sqlite:///{database}/{FILE}")
        with engine.begin() as connection:
            restore(connection, Path(__file__).with_name("database-0002") / f"{sample}.jsonl", tmp_path)
            for statement in in_0003:
                migrate(connection, "0003")
                connection.execute(text(statement))
        engine.dispose()
        (tmp_path / "book.py").write_text("def book(order): pass")
        (tmp_path / "buses.csv").write_text("origin,departs,seats_left\nTehran,09:00,5\nYazd,23:59,9\n")
        settings = {"now": datetime(2030, 1, 1, 12)}
        client = serve(
            settings=settings, timezone="UTC", side_requests={}, backend={"function": "book.py:book"}, **task
        )
        Upkeep(client.app.state.line).retry()
        return client

    return upgraded


def migrate(connection, revision):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sokhan.line.store:migrations")
    command.upgrade(config, revision)


def restore(connection, file, folder):
    migrate(connection, "0002")
    (schema := MetaData()).reflect(connection)
    readers = {"JSON": json.loads, "BOOLEAN": bool, "BLOB": base64.b64decode, "BYTEA": base64.b64decode}
    for line in map(json.loads, file.read_text().replace("FOLDER/", f"{folder}/").splitlines()):
        table, row = schema.tables[line["table"]], {}
        for name, cell in line["row"].items():
            if cell is not None:
                row[name] = readers.get(str(table.c[name].type), lambda same: same)(cell)
        connection.execute(insert(table).values(row))
    for table in ("submissions", "lessons") if connection.dialect.name == "postgresql" else ():
        connection.execute(text(f"SELECT setval('{table}_number_seq', max(number)) FROM {table}"))


def test_a_forms_references_pending_bookings_and_open_calls_survive(upgraded):
    client = upgraded("form", FORM)
    assert pending(client) == []
    assert [(each["call"], each["reference"], each["result"]["day"]) for each in results(client)] == [
        ("ours", "100001", "2060-03-05"),
        ("theirs", "AB12", "2060-03-05"),
        ("pending", "100003", "2060-03-06"),
        ("pending-past", "100004", "2020-03-05"),
    ]
    told = ok(client.get("/v1/calls/pending-past"))
    assert (told["reference"], told["result"]) == ("100004", {"origin": "Tehran", "day": "2020-03-05"})
    reply = ok(client.post("/v1/calls/open/turns", json={"turn": 2, "text": "yes"}))
    assert reply["result"] == {"origin": "Shiraz", "day": "2060-03-07"} and len(reply["reference"]) > 6
    assert client.app.state.line.trainer.teach()


def test_a_pin_a_conflict_and_what_a_verdict_needs_survive(upgraded):
    conflict = "INSERT INTO conflicts VALUES ('theirs', 1, 'refused', 'AB12')"
    client = upgraded("form", FORM, conflict, "UPDATE settings SET pinned = 1")
    assert ok(client.get("/v1/operator/policies"))["tasks"] == {"coach": {"serving": 1, "pinned": 1}}
    assert {each["task"] for each in results(client)} == {"coach"}
    (listed,) = ok(client.get("/v1/operator/pending"))["conflicts"]
    assert (listed["call"], listed["task"], listed["reference"]) == ("theirs", "coach", "AB12")
    ok(client.delete("/v1/operator/conflicts/theirs"))
    before = ok(client.get("/v1/operator/calls/ours"))["call"]["score"]
    ok(client.post("/v1/calls/ours/verdict", json={"right": False}))
    assert ok(client.get("/v1/operator/calls/ours"))["call"]["score"] == before - 40


def test_a_searchs_pending_booking_and_open_call_survive(upgraded):
    client = upgraded("search", SEARCH)
    assert ok(client.get("/v1/calls/pending"))["result"] == {"origin": "Tehran", "departs": "09:00", "seats": 2}
    assert [each["reference"] for each in results(client)] == ["100001"]
    reply = ok(client.post("/v1/calls/open/turns", json={"turn": 4, "text": "yes"}))
    assert reply["result"] == {"origin": "Yazd", "departs": "23:59", "seats": 2}
