import gzip
import json
from contextlib import ExitStack

import pytest
from line.ringing import Caller, Webhook, ok, results, rows
from searching.buses import DAWN, ROWS, changed, write_rows, write_task
from serving import client_of

from sokhan.learn.saving import policy_from_bytes
from sokhan.line.insight.rehearsal import rehearse
from sokhan.line.line import Line, Settings
from sokhan.line.store import schema
from sokhan.line.upkeep import Upkeep

NINE = {"origin": "Tehran", "destination": "Shiraz", "departs": "09:00", "price": 20, "company": "Star"}


@pytest.fixture
def serve(database, tmp_path):
    """Opening a line again restarts it. No background work runs."""
    with ExitStack() as running:

        def serve(learner="rules"):
            running.close()
            line = Line(tmp_path, database, Settings(learner=learner, rules_share=0, now=DAWN))
            running.callback(line.db.close)
            return running.enter_context(client_of(line))

        yield serve


def acts(*given, confidence=1.0):
    return {
        "heard": [
            {
                "acts": [dict(zip(("act", "slot", "value"), act, strict=False)) for act in given],
                "confidence": confidence,
            }
        ]
    }


def at_the_offer(client):
    caller = Caller(client)
    assert caller.say("from Tehran to Shiraz after eight")["offer"] == NINE | {"seats_left": 2}
    return caller


def test_a_search_by_acts_alone(serve, tmp_path):
    write_task(tmp_path, books=False)
    client = serve()
    caller = Caller(client)
    reply = caller.send(**acts(("inform", "origin", "Tehran"), ("inform", "destination", "Shiraz")))
    assert (reply["ask"], reply["offer"]) == (["departs"], None)
    assert caller.send(**acts(("dontcare",)))["offer"]["departs"] == "07:30"
    assert "25.50" in caller.send(**acts(("request", "price")))["say"]
    assert caller.send(**acts(("alternatives",)))["offer"]["departs"] == "09:00"
    assert caller.send(**acts(("inform", "departs", ">=12:00 <15:00")))["offer"]["departs"] == "14:00"
    assert caller.send(**acts(("inform", "departs", "dontcare"), ("least", "price")))["offer"]["price"] == 12
    assert caller.send(**acts(("inform", "departs", "~3 <9")))["say"].startswith("Sorry, I did not")
    wrong = caller.post(**acts(("request", "prize")))
    assert wrong.status_code == 422 and "Did you mean 'price'" in wrong.text
    assert not caller.send(**acts(("bye",), confidence=0.3))["done"]
    reply = caller.send(**acts(("bye",)))
    assert (reply["outcome"], reply["result"]["departs"]) == ("completed", "11:00")
    assert [each["result"] for each in results(client)] == [reply["result"]]


def test_acts_name_a_row_check_a_value_and_acknowledge(serve, tmp_path):
    write_task(tmp_path, books=False)
    caller = Caller(serve())
    caller.send(**acts(("inform", "origin", "Tehran"), ("inform", "destination", "Shiraz")))
    assert caller.send(**acts(("dontcare",)))["offer"]["company"] == "Arrow"
    assert caller.send(**acts(("reqalts",)))["offer"] == NINE | {"seats_left": 2}
    assert caller.send(**acts(("request", "price"), ("inform", "company", "Star")))["offer"]["departs"] == "09:00"
    assert caller.send(**acts(("inform", "company", "Comet")))["offer"]["departs"] == "09:00"
    assert caller.send(**acts(("inform", "company", "arrow")))["offer"]["departs"] == "07:30"
    assert caller.send(**acts(("confirm", "destination", "Yazd")))["say"].startswith("No")
    assert caller.send(**acts(("confirm", "destination", "Shiraz")))["say"].startswith("Yes")
    assert "else" in caller.send(**acts(("ack",)))["say"]


def test_a_no_after_go_on_ends_a_call_that_has_its_row(serve, tmp_path):
    write_task(tmp_path, books=False)
    caller = at_the_offer(serve())
    caller.say("how much is it")
    assert "ask about this one" in caller.say("yes")["say"]
    assert caller.say("no")["outcome"] == "completed"


def test_a_booking_reaches_the_backend_once_across_restarts_and_a_changed_table(serve, tmp_path):
    with Webhook() as hook:
        write_task(tmp_path, backend={"webhook": hook.url})
        caller = at_the_offer(serve())
        write_rows(tmp_path, ["Tehran,Shiraz,08:30,9,New,9", "Qom,Yazd,08:30,9,New,9", *ROWS])
        for sentence in ("how much is it", "yes", "two"):
            caller.client = serve()
            caller.say(sentence)
        assert caller.reply["check"] == NINE | {"seats": 2}
        first, again = (ok(caller.post(text="yes")) for _ in range(2))
        assert first == again and first["outcome"] == "completed"
        assert [order["result"] for order in hook.orders] == [NINE | {"seats": 2}] == [first["result"]]

        hook.respond = lambda order: (200, {"status": "refused", "say": "It has just left."})
        other = Caller(caller.client)
        for sentence in ("from Tehran to Shiraz after eight", "one seat", "yes"):
            reply = other.say(sentence)
        assert reply["say"].startswith("It has just left.") and reply["offer"]["departs"] == "09:00"


def test_new_rows_and_values_are_taken_up_and_a_broken_table_is_not(serve, tmp_path):
    write_task(tmp_path)
    client = serve()
    line, waiting = client.app.state.line, at_the_offer(client)
    upkeep = Upkeep(line)
    write_rows(tmp_path, [*changed("09:00,20", "09:00,24"), "Qom,Rasht,10:00,5,Star,9"])
    upkeep.watch_task()
    assert Caller(client).say("from Qom to Rasht")["offer"]["price"] == 5
    reply = waiting.say("yes")
    assert reply["say"].startswith("Sorry, that one has just changed") and reply["offer"]["price"] == 24
    write_rows(tmp_path, ['Tehran,"Shi'])
    upkeep.watch_task()
    assert "buses.csv:2" in line.notices[0]
    assert Caller(client).say("from Qom to Rasht")["offer"]["price"] == 5


def test_the_line_learns_and_the_operator_sees_it(serve, tmp_path):
    write_task(tmp_path)
    client = serve("default")
    line, callers = client.app.state.line, [at_the_offer(client) for _ in range(3)]
    write_rows(tmp_path, changed("Star,2", "Star,6"))
    for caller in callers:
        assert ok(client.get(f"{caller.path}/mind"))["reasons"][0]["name"] == "offer"
        caller.say("who is the driver")
        caller.say("two seats")
        assert ok(client.get(f"{caller.path}/mind"))["reasons"][0]["name"] == "read_back"
        assert caller.say("yes")["outcome"] == "completed"
    ok(client.post(f"{callers[0].path}/verdict", json={"right": False}))
    assert sorted(call.score for call in rows(client, schema.calls)) == [-4, 16, 16]
    assert "Tehran" not in json.dumps([lesson.episode for lesson in rows(client, schema.lessons)])
    version = line.trainer.rebuild()
    line.refresh()
    saved = policy_from_bytes(client.get(f"/v1/operator/policies/{version}").content, "policy")
    assert saved.learner.calls == 3
    assert ok(client.get("/v1/operator/policy"))["words"]
    assert ok(client.get("/v1/operator/performance"))["overall"]["turns"] == 4
    assert ok(client.get("/v1/operator/misses"))["misses"][0]["text"] == "who is the driver"
    dialogue = json.loads(gzip.decompress(client.get("/v1/operator/corpus").content).splitlines()[1])
    assert [turn["action"].split()[0] for turn in dialogue["turns"]] == [
        "ask",
        "offer",
        "answer",
        "read_back",
        "completed",
    ]
    assert sum(turn["reward"] for turn in dialogue["turns"]) == 16


def test_a_rehearsal(tmp_path):
    line = Line(write_task(tmp_path), tmp_path / "data", Settings(learner="rules"))
    *_, report = rehearse(line.serving.operator.script.task, line.registry.saved(1).learner, "low", 2)
    line.db.close()
    assert report.status == "done" and report.curve[-1].test == report.rules and report.rules.success > 0.5
