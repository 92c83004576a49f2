"""Learning on line. The tests run the learner's chores themselves, on both databases."""

import json
import time

import equinox as eqx
import jax
import numpy as np
import pytest
from line.ringing import SLOTS, TRIP, Caller, ok, rows, write_task

from sokhan.errors import InputError
from sokhan.learn.saving import policy_from_bytes
from sokhan.line.store.schema import calls, lessons, policies
from sokhan.line.trainer import hold_lease
from sokhan.line.upkeep import Upkeep

LEARNING = {"learner": "default"}


def line_of(client):
    return client.app.state.line


def teach(client):
    line = line_of(client)
    line.trainer.revise()
    while line.trainer.teach():
        pass
    line.refresh()
    return line.registry.saved(line.registry.head().version).learner


def ring(client, confidence=1.0):
    """A caller who is always heard right, at this confidence. Gives the caller, once the call has ended."""
    caller = Caller(client)
    while not caller.reply["done"]:
        text = " ".join({"origin": "from Tehran", "destination": "to Shiraz"}[slot] for slot in caller.reply["ask"])
        caller.send(heard=[{"text": text or "yes", "confidence": confidence}])
    assert caller.reply["result"] == TRIP
    return caller


def same(one, other):
    return bool(eqx.tree_equal(*jax.device_get((one, other))))


def test_the_line_learns_to_trust_a_timid_recogniser(serve):
    client = serve(settings=LEARNING)
    before = ring(client, 0.3).reply["turn"]
    for _ in range(25):
        ring(client, 0.3)
        teach(client)
    line_of(client).registry.pin(line_of(client).registry.head().version)
    teach(client)
    assert before >= 5 and ring(client, 0.3).reply["turn"] == 3


def test_a_call_keeps_its_policy_and_its_task(serve, tmp_path):
    client = serve(settings=LEARNING)
    early = Caller(client)
    ring(client)
    teach(client)
    client = early.client = serve(settings=LEARNING, slots=SLOTS | {"origin": SLOTS["origin"] | {"values": ["Bam"]}})
    assert early.book()["result"] == TRIP
    assert Caller(client).say("from Bam to Qom")["check"] == {"origin": "Bam", "destination": "Qom"}
    versions = {row.id: (row.task, row.policy) for row in rows(client, calls)}
    assert versions[early.id] == (1, 1) and max(versions.values()) == (2, 1)


@pytest.mark.parametrize("learner", ["default", "paper", "monte-carlo"])
def test_a_rebuild_from_the_log_gives_the_same_learner_across_a_restart(serve, learner):
    for confidences in ((0.9, 0.4), (0.6, 1.0, 0.8)):
        client = serve(settings={"learner": learner})
        for confidence in confidences:
            ring(client, confidence)
            learned = teach(client)
    rebuilt = ok(client.post("/v1/operator/rebuild", json={}))["version"]
    assert learned.calls == 5
    assert same(policy_from_bytes(client.get(f"/v1/operator/policies/{rebuilt}").content, "rebuilt").learner, learned)


def test_pinning_holds_the_policy_while_learning_goes_on(serve):
    client = serve(settings=LEARNING)
    ok(client.post("/v1/operator/pin", json={"version": 1}))
    ring(client)
    assert teach(client).calls == 1
    assert ok(client.get("/v1/operator/policies"))["serving"] == 1
    assert ok(client.post("/v1/operator/pin", json={"version": 2})) == {"serving": 2}
    assert ok(client.post("/v1/operator/pin", json={"version": None})) == {"serving": 1}
    assert client.post("/v1/operator/pin", json={"version": 77}).status_code == 422


def test_a_rollback_forgets_the_calls_since_even_after_a_rebuild(serve):
    client = serve(settings=LEARNING)
    for _ in range(3):
        ring(client)
        teach(client)
    ok(client.post("/v1/operator/rollback", json={"version": 2}))
    ring(client)
    ok(client.post("/v1/operator/rebuild", json={}))
    assert teach(client).calls == 2


def test_a_late_verdict_teaches_what_an_early_one_would_have(serve):
    client = serve(settings={"learner": "monte-carlo"})
    callers = []
    for _ in range(4):
        callers.append(ring(client))
        before = teach(client)
    for caller in (callers[2], callers[1]):
        ok(client.post(f"{caller.path}/verdict", json={"right": False}))
        revised = teach(client)
    # Every call went through the first state, and two of four now end on -20 in place of +20.
    assert (revised.calls, revised.policy.q[0, -1]) == (4, pytest.approx(before.policy.q[0, -1] - 20))
    ok(client.post("/v1/operator/rebuild", json={}))
    assert same(teach(client), revised)


def test_a_verdict_that_names_a_slot_counts_that_hearing_as_wrong(serve):
    client = serve(settings=LEARNING)
    caller = ring(client)
    teach(client)
    ok(client.post(f"{caller.path}/verdict", json={"right": False, "wrong_slots": ["destination"]}))
    assert np.asarray(teach(client).evidence.right).sum(axis=(1, 2))[:2] == pytest.approx([1, 0], abs=0.1)


def test_hang_ups_teach_but_side_requests_and_outages_do_not(serve):
    client = serve(settings=LEARNING)
    Caller(client).say("a refund")
    Caller(client).hang_up(outage=True)
    assert not rows(client, lessons)
    asking = Caller(client)
    asking.say("what about luggage")
    asking.hang_up()
    assert np.asarray(teach(client).evidence.habits["hangs_up"]).tolist() == [1, 1]


def test_a_lesson_holds_no_value(serve):
    client = serve(slots={"code": {"kind": "number"}})
    caller = Caller(client)
    caller.say("73519")
    assert caller.say("yes")["result"] == {"code": 73519}
    assert "73519" not in json.dumps(rows(client, lessons)[0].episode)


def test_an_edited_task_is_taken_up_with_what_was_learned_and_a_broken_one_is_not(serve, tmp_path):
    client = serve(settings=LEARNING)
    line = line_of(client)
    upkeep = Upkeep(line)
    ring(client)
    write_task(tmp_path, slots={"origin": {"vales": []}})
    upkeep.watch_task()
    assert line.serving.task == 1 and "vales" in line.notices[0]
    write_task(tmp_path, slots=SLOTS | {"via": SLOTS["destination"] | {"ask": "By way of?", "phrases": ["via {}"]}})
    upkeep.watch_task()
    assert Caller(client).say("from Tehran to Shiraz")["ask"] == ["via"]
    assert "what 1 call taught, for origin" in rows(client, policies)[-1].note


def test_another_learner_is_taught_from_the_log(serve):
    ring(serve(settings=LEARNING))
    client = serve(settings={"learner": "paper"})
    assert (rows(client, policies)[-1].learner, teach(client).calls) == ("paper", 1)


def test_another_tasks_calls_are_not_mixed_in(serve):
    serve()
    with pytest.raises(InputError, match="holds the calls of 'coach'"):
        serve(name="clinic")


def test_a_share_of_calls_stays_on_the_rules(serve):
    client = serve(settings=LEARNING | {"rules_share": 0.25})
    for _ in range(120):
        Caller(client)
    assert sum(row.policy is None for row in rows(client, calls)) == pytest.approx(30, abs=14)


def test_one_server_holds_the_learner_until_its_lease_ends(serve):
    db, now = line_of(serve()).db, time.time()
    assert [
        hold_lease(db, name, now + at, 10) for name, at in [("a", 0), ("b", 5), ("a", 8), ("b", 19), ("a", 20)]
    ] == [True, False, True, True, False]
