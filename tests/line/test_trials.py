"""A new policy earns its calls, and loses them again. The tests run the learner's chores, on both databases."""

import numpy as np
import pytest
from line.ringing import Caller, ok, rows
from line.test_teaching import LEARNING, line_of, ring, teach

from sokhan.learn.changes import excess, sudden_change
from sokhan.learn.comparing import RISK, Comparison
from sokhan.line import verdicts
from sokhan.line.store.schema import calls, lessons, policies
from sokhan.line.trials import pruning


def policies_of(client):
    return ok(client.get("/v1/operator/policies"))


def learner_of(client):
    teach(client)
    return line_of(client).trainer._of(0).caught_up()[0].learner


def rulings(client, kind):
    return [each for each in policies_of(client)["rulings"] if each["kind"] == kind]


def ring_until(client, kind, call, most=300):
    """Gives how many calls it took for there to be one more such ruling."""
    before = len(rulings(client, kind))
    for made in range(5, most + 1, 5):
        for _ in range(5):
            call()
        teach(client)
        if len(rulings(client, kind)) > before:
            return made
    raise AssertionError(f"no {kind} in {most} calls")


@pytest.fixture
def promoted(serve):
    """A line that has learned to trust a timid recogniser."""
    client = serve(settings=LEARNING)
    assert ring_until(client, "promoted", lambda: ring(client, 0.3)) >= 40
    return client


def test_a_better_policy_takes_a_share_and_then_the_line(serve):
    client = serve(settings=LEARNING)
    ring_until(client, "trial", lambda: ring(client, 0.3))
    (trial,) = (listed := policies_of(client))["trials"]
    assert (listed["serving"], trial["best"], trial["share"]) == (1, 1, 0.3)
    ring_until(client, "promoted", lambda: ring(client, 0.3))
    (promotion,) = rulings(client, "promoted")
    assert policies_of(client)["serving"] == promotion["version"] and "more a call than version 1" in promotion["why"]
    assert [ring(client, 0.3).reply["turn"] for _ in range(20)].count(3) >= 14


def test_a_policy_that_callers_hang_up_on_is_withdrawn_and_never_the_best(serve):
    client = serve(settings=LEARNING)

    def call():
        caller = Caller(client)
        if next(row.policy for row in rows(client, calls) if row.id == caller.id) == 1:
            caller.send(heard=[{"text": "from Tehran to Shiraz", "confidence": 0.9}])
            caller.say("yes")
        caller.hang_up()

    ring_until(client, "withdrawn", call)
    assert policies_of(client)["serving"] == 1 and not rulings(client, "promoted")


def test_changed_confidences_put_the_line_back_on_the_rules_and_it_says_so(promoted):
    assert ring_until(promoted, "alarm", lambda: ring(promoted, 1.0)) <= 20
    (alarm,), line = rulings(promoted, "alarm"), line_of(promoted)
    assert alarm["cause"] == "confidences" and line.notices == [alarm["why"]]
    assert type(line.serving.operator.policy).__name__ == "Rules" and not line.serving.trials
    assert 'sokhan_learning_alarms_total{cause="confidences",task="coach"} 1.0' in promoted.get("/metrics").text


def test_callers_who_change_raise_an_alarm_and_the_old_best_gets_another_chance(promoted):
    best = policies_of(promoted)["serving"]
    ring_until(promoted, "alarm", lambda: ring_lost(promoted), most=40)
    assert rulings(promoted, "alarm")[0]["cause"] == "callers"
    assert [trial["version"] for trial in policies_of(promoted)["trials"]] == [best]


def ring_lost(client):
    caller = Caller(client)
    caller.send(heard=[{"text": "from Tehran", "confidence": 0.3}])
    return caller.hang_up()


def test_untrue_verdicts_teach_nothing_until_they_stop(promoted):
    best, line = policies_of(promoted)["serving"], line_of(promoted)
    ring_until(
        promoted, "alarm", lambda: ok(promoted.post(f"{ring(promoted, 0.3).path}/verdict", json={"right": False}))
    )
    assert rulings(promoted, "alarm")[0]["cause"] == "verdicts" and "Check the backend" in line.notices[0]
    assert 'sokhan_verdicts_doubted{task="coach"} 1.0' in promoted.get("/metrics").text
    evidence = teach(promoted).evidence
    assert np.sum(evidence.right) > 0.9 * np.sum(evidence.heard)
    assert policies_of(promoted)["serving"] in (best, rulings(promoted, "alarm")[0]["version"])
    ring_until(promoted, "recovered", lambda: ring(promoted, 0.3))
    assert not line.notices


def test_a_trial_goes_on_after_a_restart_and_waits_under_a_pin(serve):
    client = serve(settings=LEARNING)
    ring_until(client, "trial", lambda: ring(client, 0.3))
    before = policies_of(client)["trials"]
    client = serve(settings=LEARNING)
    assert policies_of(client)["trials"] == before
    ok(client.post("/v1/operator/pin", json={"version": 1}))
    made = {ring(client, 0.3).id for _ in range(15)}
    assert {row.policy for row in rows(client, calls) if row.id in made} == {1} and not policies_of(client)["trials"]


def test_behind_counts_the_calls_and_verdicts_that_the_learner_has_yet_to_see(serve):
    client = serve(settings=LEARNING)
    callers = [ring(client) for _ in range(3)]
    assert policies_of(client)["behind"] == 3
    teach(client)
    ok(client.post(f"{callers[0].path}/verdict", json={"right": False}))
    assert policies_of(client)["behind"] == 1
    teach(client)
    assert policies_of(client)["behind"] == 0


def test_a_call_that_did_not_complete_can_have_a_verdict(serve):
    caller = Caller(client := serve(settings=LEARNING))
    caller.say("from Tehran")
    assert client.post(f"{caller.path}/verdict", json={"right": True}).status_code == 409
    caller.hang_up()
    before = rows(client, calls)[0].score
    ok(client.post(f"{caller.path}/verdict", json={"right": True}))
    assert rows(client, calls)[0].score == before + 20


def test_a_verdict_on_an_old_call_adds_one_episode_and_relearns_none(serve, monkeypatch):
    monkeypatch.setattr(verdicts, "RELEARNED", 3)
    client = serve(settings=LEARNING)
    first, *_ = [ring(client) for _ in range(6)]
    before = learner_of(client)
    for _ in range(2):
        ok(client.post(f"{first.path}/verdict", json={"right": False, "wrong_slots": ["origin"]}))
    after = learner_of(client)
    assert [row.amends for row in rows(client, lessons)][5:] == [None, 1] and after.calls == before.calls
    assert not any(row.stale for row in rows(client, policies))
    wrong = [np.sum(each.evidence.heard[0] - each.evidence.right[0]) for each in (before, after)]
    assert wrong[1] == pytest.approx(wrong[0] + 1, abs=0.1)


def test_old_versions_are_pruned_but_not_one_in_use(serve, monkeypatch):
    monkeypatch.setattr(pruning, "LATEST", 3)
    client = serve(settings={"learner": "monte-carlo"})
    for number in range(25):
        ring(client, 0.3 + number / 50)
        teach(client)
    with line_of(client).db.write() as connection:
        connection.execute(calls.update().values(kept="masked"))
    ok(client.post("/v1/operator/pin", json={"version": 7}))
    pruning.prune(line_of(client).db, 0)
    kept = [each["version"] for each in policies_of(client)["policies"]]
    gone = next(row for row in rows(client, policies) if row.pruned)
    assert 7 in kept and len(kept) < 12 and not gone.content
    assert "pruned" in client.post("/v1/operator/pin", json={"version": gone.version}).text
    assert teach(client).calls == 25


def test_the_bound_holds_however_often_it_is_looked_at():
    generator, broken = np.random.default_rng(0), 0
    for _ in range(200):
        scores = 15 - 25 * (generator.random((2, 600)) < 0.08) + generator.normal(0, 2, (2, 600))
        broken += any(Comparison.of(*scores[:, :calls], 20).at_least > 0 for calls in range(20, 600, 10))
    assert broken / 200 <= RISK
    assert Comparison.of(scores[0] + 2, scores[1], 20).at_least > 0


def test_a_change_is_found_soon_and_none_where_there_is_none():
    signals = 1.0 * (np.random.default_rng(0).random((3000, 7)) < 0.3)
    assert not any(sudden_change(signals[:calls]) for calls in range(30, 3000, 7))
    assert not any(excess(signals[:calls, 0] == 1, 0.3) for calls in range(30, 3000, 7))
    signals[-15:, 4] = 1
    assert sudden_change(signals).signal == 4 and excess(signals[:, 4] == 1, 0.3).after > 0.8
