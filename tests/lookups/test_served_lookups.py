"""Lookups on a live line, over HTTP."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from line.ringing import Caller, results, rows, until
from lookups.desk import HOOK, LINE, NOW, TUESDAY
from serving import client_of

from sokhan.line.guesses import PER_NUMBER
from sokhan.line.line import Line, Settings
from sokhan.line.store.schema import lessons

DESK = """
import pathlib, time
here = pathlib.Path(__file__).parent
def ask(query):
    values = query["values"]
    if query["slot"] is None:
        return [{"date": values["date"], "time": time, "id": 7} for time in ("09:00", "14:00")]
    while values.get("reference") == "9999" and not (here / "release").exists():
        (here / "arrived").touch()
        time.sleep(0.01)
    return {"status": "accepted" if "1234" in values.values() else "refused"}
"""


@contextmanager
def served(folder, data):
    (folder / "desk.py").write_text(DESK)
    (folder / "task.yaml").write_text(LINE.replace(HOOK, "{function: 'desk.py:ask', timeout: 60}"))
    line = Line(folder, data, Settings(learner="rules", rules_share=0, now=NOW))
    with closing(line.db), client_of(line) as client:
        yield client


def test_a_lookup_leads_into_a_search_that_books_across_a_restart(tmp_path, database):
    with served(tmp_path, database) as client:
        caller = Caller(client)
        for sentence in ("move my appointment", "1111", "1234", "yes"):
            caller.say(sentence)
        assert "2:00 pm" in caller.say("what do you have on Tuesday?")["say"]
    with served(tmp_path, database) as caller.client:
        for sentence in ("the earliest", "yes", "1234", "yes"):
            caller.say(sentence)
        booked = {row["task"]: row["result"] for row in results(caller.client)}
        assert booked["visit"] == {"date": TUESDAY, "time": "09:00", "card": "1234", "id": "7"}
        assert len(rows(caller.client, lessons)) == 1  # the task with the refusal teaches nothing


def test_a_slow_lookup_holds_up_no_other_call_and_a_number_runs_out_of_guesses(tmp_path, database):
    def guess(reference, **body):
        caller = Caller(client, **body)
        caller.say("move my appointment")
        return caller.say(reference)

    with served(tmp_path, database) as client, ThreadPoolExecutor(1) as pool:
        slow = pool.submit(guess, "9999")
        try:
            until((tmp_path / "arrived").exists)
            for _ in range(PER_NUMBER.most):
                assert guess("1111", caller="09121234567")["ask"] == ["reference"]
            assert guess("1234", caller="09121234567")["outcome"] == "handed_off"
            assert guess("1234")["check"] == {"reference": "1234"}
            assert not slow.done()
        finally:
            (tmp_path / "release").touch()
        assert slow.result()["ask"] == ["reference"]
