"""The limits on a lookup's time and size, and on one caller's guesses."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from line.ringing import Webhook
from lookups.desk import Talk

from sokhan.files import functions
from sokhan.files.functions import MAX_HUNG, NoAnswer
from sokhan.language.acts import Act
from sokhan.line.courier import Courier
from sokhan.line.guesses import PER_NUMBER, Guesses
from sokhan.line.lookups import answer_queries
from sokhan.line.store.database import Database
from sokhan.line.store.schema import guesses as stored
from sokhan.task.backend import Backend

NUMBER = "+989121234567"
FUNCTIONS = """
import threading
seen, release = [], threading.Event()
def hang(body):
    seen.append(body)
    release.wait()
    return {"status": "accepted"}
def end(body):
    release.set()
    return len(seen)
"""


@pytest.fixture
def db(database):
    with closing(Database(database, serving=True)) as opened:
        yield opened


def test_a_function_that_hangs_does_not_pile_up_threads_and_is_used_again_once_it_returns(tmp_path, monkeypatch):
    monkeypatch.setattr(functions, "PATIENCE", 1_000_000)
    (tmp_path / "desk.py").write_text(FUNCTIONS)
    courier, before = Courier(), set(threading.enumerate())
    hang, end = Backend(function=f"{tmp_path}/desk.py:hang", timeout=0.001), Backend(function=f"{tmp_path}/desk.py:end")
    for _ in range(3 * MAX_HUNG):
        with pytest.raises(NoAnswer):
            courier.ask(hang, {})
    hung = set(threading.enumerate()) - before
    assert len(hung) == MAX_HUNG
    courier.ask(end, {})  # which shares the file's variables
    for thread in hung:
        thread.join()
    assert courier.ask(hang.model_copy(update={"timeout": 30}), {}) == {"status": "accepted"}


def test_a_webhook_gets_its_token_and_only_a_clear_refusal_counts_beside_an_error(monkeypatch):
    monkeypatch.setenv("DESK_TOKEN", "s3cret")
    with Webhook() as hook:
        backend, refusal = Backend(webhook=hook.url, token_env="DESK_TOKEN"), {"status": "refused"}
        hook.respond = lambda body: (404, refusal)
        assert Courier().ask(backend, {"key": "k"}) == refusal
        assert hook.headers[0]["Authorization"] == "Bearer s3cret"
        for response in [(404, {"error": "no route"}), (500, refusal), (302, ""), (200, "x" * 1_100_000)]:
            hook.respond = lambda body, response=response: response
            with pytest.raises(NoAnswer):
                Courier().ask(backend, {"key": "k"})


def guess(guesses, caller, reference, fails=False):
    talk = Talk("move my appointment")
    talk.desk.fail(fails)
    call = talk.call.take([Act("inform", "reference", reference)])
    return answer_queries(call, "c1", talk.desk, guesses.of(caller))[0], talk.desk.asked


def test_wrong_guesses_add_up_across_calls_and_servers_for_a_day(db, monkeypatch):
    for number in range(PER_NUMBER.most):
        assert guess(Guesses(db), NUMBER, "1234")[0].prompt.kind == "read_back"  # which wipes nothing out
        assert guess(Guesses(db), NUMBER, "1234", fails=True)[0].prompt.kind == "retry"
        assert guess(Guesses(db), [NUMBER, "0912 123 4567"][number % 2], "0000")[0].prompt.kind == "ask"
    call, asked = guess(Guesses(db), NUMBER, "1234")
    assert (call.outcome, asked) == ("handed_off", [])
    assert all(guess(Guesses(db), other, "1234")[1] for other in ("+989120000000", None))
    with db.read() as connection:
        assert "1234567" not in str(connection.execute(stored.select().with_only_columns(stored.c.caller)).all())

    tomorrow = time.time() + PER_NUMBER.seconds
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert guess(Guesses(db), NUMBER, "1234")[0].prompt.kind == "read_back"
    Guesses(db).expire()
    with db.read() as connection:
        assert connection.execute(stored.select()).all() == []


def test_calls_at_once_share_the_limit(db):
    with ThreadPoolExecutor(8) as pool:
        taken = list(pool.map(lambda _: Guesses(db).of(NUMBER).take(), range(4 * PER_NUMBER.most)))
    assert sum(each is not None for each in taken) == PER_NUMBER.most
