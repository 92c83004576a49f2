"""A task's own function in whole calls: served, typed and tested, and when it is hostile."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from line.ringing import PATIENCE, SLOTS, TRIP, Caller, until
from own.functions import NOW, inform, puppet_of, write
from routing import office
from searching import buses
from serving import client_of

import sokhan
from sokhan.call.booking import BookingFrame
from sokhan.language.acts import Hypothesis, leading_acts
from sokhan.language.given_acts import ACT_NAMES
from sokhan.language.own import function
from sokhan.learn.saving import load_policy, save_policy
from sokhan.line.line import Line, Settings

HOME = [inform("origin", "Tehran"), inform("destination", "Shiraz")]


@contextmanager
def served(file):
    line = Line(file, file.parent / "data", Settings(learner="rules", rules_share=0))
    with closing(line.db), client_of(line) as client:
        yield client, puppet_of(line.serving.operator.script.understander, line.submitter.courier.functions)


def test_its_acts_are_stored_so_that_it_is_asked_once_a_turn(tmp_path):
    file = write(tmp_path, slots=SLOTS)
    with served(file) as (client, puppet):
        puppet.does = lambda sentence, context: HOME
        caller = Caller(client)
        first, again = (caller.post(text="the usual trip").json() for _ in range(2))
        assert first == again and first["check"] == TRIP and len(puppet.seen) == 1
        assert 'sokhan_own_understanding_total{outcome="answered"} 1.0' in client.get("/metrics").text
        policy = client.app.state.line.registry.saved(client.app.state.line.serving.policy)
    (tmp_path / "loaded").unlink()
    save_policy(tmp_path / "policy", policy)
    sokhan.ring(load_policy(tmp_path / "policy").task, tmp_path / "policy")
    sokhan.export_calls(tmp_path / "data", tmp_path / "calls.jsonl")
    assert not (tmp_path / "loaded").exists()
    with served(file) as (caller.client, puppet):
        caller.latest()
        caller.reply = first
        assert caller.say("yes")["result"] == TRIP
        assert [sentence for sentence, _ in puppet.seen] == ["yes"]


def test_a_waiting_function_holds_up_no_other_call(tmp_path, monkeypatch):
    monkeypatch.setattr(function, "MOST_AT_ONCE", 2)
    release = threading.Event()
    with served(write(tmp_path, slots=SLOTS)) as (client, puppet), ThreadPoolExecutor(2) as pool:
        puppet.does = lambda sentence, context: HOME if sentence == "slow" and release.wait(PATIENCE) else None
        waiting = []
        for count in (1, 2):
            waiting.append(pool.submit(Caller(client).say, "slow"))
            until(lambda count=count: sum(sentence == "slow" for sentence, _ in puppet.seen) == count)
            assert Caller(client).book()["result"] == TRIP
        assert 'sokhan_own_understanding_total{outcome="too_slow"} 2.0' in client.get("/metrics").text
        release.set()
        assert [each.result()["check"] for each in waiting] == [TRIP, TRIP]


def test_chat_test_and_score_all_ask_it(tmp_path):
    source = f"def understand(sentence, context):\n    return {HOME} * (sentence == 'the usual trip')"
    file = write(tmp_path, source, slots=SLOTS)
    chat = sokhan.Chat(file, save_to=tmp_path / "tests/usual.yaml")
    chat.hear("the usual trip")
    assert chat.call.checked == TRIP
    chat.save()
    assert [each.differences for each in sokhan.run_tests(file).conversations] == [[]]
    cell = json.dumps(TRIP).replace('"', '""')
    (tmp_path / "task.sentences.csv").write_text(f'text,slots\nthe usual trip,"{cell}"\n')
    assert sokhan.score(file).misses == []


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    search = json.loads(buses.write_task(folder).read_text())
    search = {key: part for key, part in search.items() if key not in ("name", "timezone")}
    tasks = {name: office.TASKS[name] for name in ("move", "new_day")}
    tasks["move"] |= {"slots": {"reference": office.LOOKED_UP}}
    tasks["trip"] = {"description": "Send a parcel", "examples": ["I have a parcel"], "slots": SLOTS}
    tasks["buses"] = search | {"description": "Find a bus", "examples": ["I need a bus"]}
    return sokhan.ring(write(folder, tasks=tasks, side_requests=office.SIDE_REQUESTS, encoder="none")).line


def test_a_wish_that_it_finds_takes_the_sentences_values_along(line):
    puppet_of(line.script.understander).does = lambda sentence, context: [inform("task", "trip")]
    call = sokhan.Call.start(line, NOW).hear("this box must go from Tehran to Shiraz")
    assert (call.task, call.held) == ("trip", TRIP)


OPENINGS = [
    ["I have a parcel", "from Tehran to Shiraz"],
    ["I need a bus", "from Tehran to Shiraz", "at 9"],
    ["I need a bus", "from Tehran to Shiraz", "at 9", "two seats"],
    ["I need a bus", "from Tehran to Shiraz", "at 9", "I have a parcel", "yes", "from Yazd to Qom", "yes"],
    ["change my booking", "1111"],
]
SENTENCES = [
    *(
        "yes",
        "yes",
        "no",
        "mumble",
        "mumble",
        "thanks",
        "goodbye",
        "book it",
        "two seats",
        "tomorrow",
        "1111",
        "hold on",
    ),
    *("yes but to Yazd", "no, to Yazd", "yes, how much is it?", "yes and luggage", "two seats to Yazd", "not Tehran"),
]
VALUES = {"origin": ["Tehran", "Yazd"], "destination": ["Shiraz", "Yazd"], "seats": [1, 2], "reference": ["1111"]}


def hostile(dice, context):
    """Valid acts, which are the only dangerous ones, and most often those that lead towards a booking."""
    known = context["slots"] if context["task"] else VALUES
    held = [inform(name, value) for name, value in (context["held"] | context["check"]).items() if name in known]
    values = [inform(name, dice.choice(each)) for name, each in VALUES.items() if name in known]
    others = [{"act": name} for name in sorted(ACT_NAMES - {"inform", "deny", "side", "least", "most", "less", "more"})]
    others = [each for each in others if each["act"] not in ("person", "fact")]
    others += [{"act": "side", "value": "luggage"}, inform("task", dice.choice(["trip", "buses", "move"]))]
    pools = [[{"act": "yes"}, {"act": "book"}], held, values, others, [inform("seats", 2, task="buses")]]
    return [dice.choice(pool) for pool in pools if pool and dice.random() < 0.4]


def settled(call, fails):
    while call.query:
        call = call.answered(None if fails else office.Desk().ask(None, call.query.body))
    return call


def commitments(call, before):
    took = isinstance(call.frames[-1], BookingFrame) and not isinstance(before.frames[-1], BookingFrame)
    return [("row", call.row)] * took + [("submission", call.record)] * call.submitting


def test_a_hostile_function_commits_a_caller_to_nothing_that_their_words_do_not(line):
    dice, puppet, committed, swayed = random.Random(0), puppet_of(line.script.understander), set(), 0
    puppet.does, starts = lambda sentence, context: None, []
    for opening in OPENINGS:
        call = sokhan.Call.start(line, NOW)
        for sentence in opening:
            call = settled(call.hear(sentence), fails=False)
            call = call.accepted() if call.submitting else call
        starts.append(call)
    puppet.does = lambda sentence, context: hostile(dice, context)
    for _ in range(200):
        call = dice.choice(starts)
        for _ in range(5):
            heard, fails = [Hypothesis(dice.choice(SENTENCES), dice.choice([1, 1, 0.95, 0.6]))], dice.random() < 0.3
            parsed = call.parse(heard)
            acts = call.revised(parsed, heard)
            plain, after = (settled(call.take(each), fails) for each in (parsed, acts))
            made = commitments(after, call)
            assert all(each in commitments(plain, call) for each in made), f"{call.context} {parsed} {acts}"
            if call.prompt.check:
                refusals = [act for act in leading_acts(parsed) if act.kind in ("no", "deny")]
                assert all(act in leading_acts(acts) for act in refusals), f"{call.context} {parsed} {acts}"
            committed, swayed = committed | {kind for kind, _ in made}, swayed + (acts != parsed)
            if (call := after.accepted() if after.submitting else after).done:
                break
    assert committed == {"row", "submission"} and swayed > 300
