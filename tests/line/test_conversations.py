"""A conversation as a line, on both databases."""

import random
from dataclasses import replace

import pytest
from line.counselling import (
    SENTENCES,
    action_in,
    correct,
    correct_four_calls,
    knows_the_new_actions,
    talk,
    write_health,
)
from line.ringing import Caller, ok, results, rows
from line.test_teaching import LEARNING, line_of, teach

import sokhan
from sokhan.corpus.dialogues import Dialogue, Turn
from sokhan.errors import InputError
from sokhan.learn.saving import policy_from_bytes
from sokhan.line.insight.export import export_corpus
from sokhan.line.store.schema import lessons, turns

GREETER = {
    "name": "greeter",
    "acts": ["Hello", "Joke"],
    "examples": {"Hello": ["Hello there."], "Joke": ["Tell me a joke."]},
    "actions": {
        "Open": {"say": "Hi.", "rewards": {"start": 1}},
        "Lecture": {"say": "Jokes are bad for you.", "rewards": {"Joke": 2}},
        "Jest": {"say": "Knock knock.", "rewards": {"Joke": 1}},
        "Close": {"say": "Bye.", "ends": True, "rewards": {"Hello": 1}},
    },
    **{key: {} for key in ("callers", "situations", "labels", "features")},
}


def completed(client):
    caller = Caller(client)
    for _ in range(5):
        if not caller.reply["done"]:
            caller.say(SENTENCES["Accept"])
    assert caller.reply["outcome"] == "completed"
    return caller


def split(client, folder):
    write_health(folder, split=True)
    return " ".join(ok(client.post("/v1/operator/reload"))["notices"])


def test_a_call_survives_a_restart_and_ends_with_a_result(serve):
    caller = Caller(client := serve("health", settings=LEARNING))
    assert (action_in(caller.reply), caller.reply["ask"]) == ("Offer", ["act"])
    asked = caller.say("why should I")
    assert action_in(asked) == "Framing" and caller.say("say that again")["say"] == asked["say"]
    assert caller.say("xqzt")["say"].endswith(f". {asked['say']}")
    caller.client = client = serve("health", settings=LEARNING)
    assert caller.send(heard=[{"acts": [{"act": "inform", "slot": "act", "value": "Question"}]}])["say"] != asked["say"]
    assert caller.say("goodbye")["outcome"] == "hung_up"
    done = completed(client)
    assert [(each["call"], each["result"]) for each in results(client)] == [(done.id, {"action": "End"})]
    assert len(rows(client, lessons)) == 2 and "why" not in str(rows(client, lessons))
    assert "After Question: Framing." in ok(client.get("/v1/operator/policy"))["words"]


def test_three_misses_end_the_call_and_so_does_the_limit_on_turns(serve, tmp_path):
    client = serve(write_health(tmp_path, max_turns=3))
    for text in ("xqzt", "Why?"):
        caller = Caller(client)
        assert [caller.say(text)["outcome"] for _ in range(3)] == [None, None, "failed"]


def test_a_task_with_no_words_says_what_it_lacks(tmp_path):
    with pytest.raises(InputError, match="needs 'examples'"):
        sokhan.ring(write_health(tmp_path, examples={}))
    with pytest.raises(InputError, match="These have none: b"):
        sokhan.ring(write_health(tmp_path, actions={"a": {"say": "A."}, "b": None}, callers={}))
    with pytest.raises(InputError, match="no act 'Acept'"):
        sokhan.ring(write_health(tmp_path, examples={"Acept": ["Yes."]}))


def test_a_policy_reads_the_features_and_words_of_a_turn_and_no_transcript_keeps_the_features(serve, tmp_path):
    def dialogue(number):
        smiles, dog = number % 2, number // 2 % 2
        text, action = (
            ("Tell me a joke about dogs.", "Close") if dog else ("Tell me a joke.", ["Lecture", "Jest"][smiles])
        )
        return Dialogue(
            str(number), (Turn((), "Open"), Turn(("Joke",), action, text, features={"visual": [smiles, 7.25]}))
        )

    actions = {name: {"say": each["say"]} for name, each in GREETER["actions"].items()}
    file = write_health(tmp_path, **GREETER | {"actions": actions, "features": {"visual": 2}})
    sokhan.write_corpus(corpus := tmp_path / "calls.jsonl", map(dialogue, range(40)))
    sokhan.learn_corpus(corpus, task=file, output=(policy := tmp_path / "p.policy"))
    client = serve(file, settings={"learner": None, "policy": policy})

    def taken(text, smile):
        return action_in(Caller(client).send(text=text, features={"visual": [smile, 7.25]}))

    said = [("Tell me a joke.", 0), ("Tell me a joke.", 1), ("Tell me a joke about dogs.", 1)]
    assert [taken(*each) for each in said] == ["Lecture", "Jest", "Close"]
    assert "7.25" not in str([row.acts for row in rows(client, turns)])
    for features, cause in (({"visual": [1]}, "takes 2 visual features, not 1"), ({"visaul": [1, 2]}, "no 'visaul'")):
        refused = Caller(client).post(text="Hello there.", features=features)
        assert refused.status_code == 422 and cause in refused.text


def test_features_ratings_and_corrections_are_refused_on_a_form(serve):
    caller = Caller(client := serve())
    assert caller.post(text="to Qom", features={"visual": [1]}).status_code == 422
    caller.book()
    assert client.post(f"{caller.path}/rating", json={"stars": 5}).status_code == 422
    assert correct(client, caller.id, 1, "ask").status_code == 422


def test_split_actions_go_on_from_their_parents_and_four_corrected_calls_tell_them_apart(serve, tmp_path):
    client = serve(write_health(tmp_path), settings=LEARNING)
    before, _ = talk(client, "Question")
    assert "Framing became argue and reply." in split(client, tmp_path)
    opening, answer = talk(client, "Question")[1]
    assert opening in ("open", "change") and answer in ("argue", "reply") and not knows_the_new_actions(client)
    wanted = ok(client.get("/v1/operator/corrections"))["wanted"]
    assert [(each["act"], each["settles"]) for each in wanted] == [
        ("Question", 4),
        (None, 3),
        ("Reject", 1),
        ("Hesitate", 1),
    ]

    correct_four_calls(client)
    assert knows_the_new_actions(client) and completed(client).reply["result"] == {"action": "close"}
    assert [each["act"] for each in ok(client.get("/v1/operator/corrections"))["wanted"]] == ["Accept", "Accept"]
    ok(correct(client, before, 2, "reply"))  # a call from before the split
    client = serve(tmp_path / "task.yaml", settings=LEARNING)
    assert knows_the_new_actions(client)

    export_corpus(line_of(client).db, corpus := tmp_path / "calls.jsonl")
    first = sokhan.read_corpus(corpus)[0]
    assert [(turn.acts, turn.text, turn.action) for turn in first.turns] == [
        ((), None, "Offer"),
        (("Question",), "Why?", "reply"),
    ]
    saved = policy_from_bytes(client.get(f"/v1/operator/policies/{line_of(client).serving.policy}").content, "it")
    assert isinstance(saved.task, sokhan.ConversationTask)
    assert sokhan.evaluate(saved, [replace(first, turns=(Turn((), "open"), first.turns[1]))]).accuracy == 1


def test_a_correction_can_be_changed_rolled_back_and_carried_through_a_later_edit(serve, tmp_path):
    client = serve(write_health(tmp_path, **GREETER), settings=LEARNING)

    def after_a_joke():
        return action_in(Caller(client).say("Tell me a joke."))

    caller = Caller(client)
    caller.say("Tell me a joke.")
    assert correct(client, caller.id, 2, "Jest").status_code == 409
    caller.say("xqzt"), caller.hang_up()
    assert [correct(client, caller.id, *wrong).status_code for wrong in ((3, "Jest"), (2, "Jets"))] == [422, 422]
    for action in ("Close", "Lecture", "Jest"):
        version = ok(correct(client, caller.id, 2, action))["version"]
        assert after_a_joke() == action
    assert ok(client.get(f"/v1/operator/calls/{caller.id}"))["actions"][1] == {
        "turn": 2,
        "action": "Lecture",
        "corrected": "Jest",
    }
    write_health(
        tmp_path,
        **GREETER | {"actions": GREETER["actions"] | {"Sing": {"say": "La."}}, "acts": ["Cry", "Joke", "Hello"]},
    )
    ok(client.post("/v1/operator/reload"))
    assert after_a_joke() == "Jest"
    ok(client.post("/v1/operator/rollback", json={"version": version - 1}))
    assert after_a_joke() == "Lecture"


@pytest.mark.parametrize("judge", ["rating", "verdict", None])
def test_an_action_that_callers_dislike_is_given_up_after_a_trial_and_never_without_their_word(serve, tmp_path, judge):
    client, rng = serve(write_health(tmp_path, **GREETER), settings=LEARNING), random.Random(0)
    for _ in range(200 if judge else 40):
        caller = Caller(client)
        pleased = rng.random() < 0.5 or action_in(caller.say("Tell me a joke.")) == "Jest"
        caller.say("Hello there.")
        if judge:
            ok(
                client.post(
                    f"{caller.path}/{judge}",
                    json={"right": pleased} if judge == "verdict" else {"stars": 1 + 4 * pleased},
                )
            )
        teach(client)
        if line_of(client).serving.policy > 1:
            break
    rulings = [each["kind"] for each in ok(client.get("/v1/operator/policies"))["rulings"]]
    assert rulings[:1] == (["promoted"] if judge else []) and "alarm" not in rulings
    assert f"After Joke: {'Jest' if judge else 'Lecture'}." in ok(client.get("/v1/operator/policy"))["words"]


def test_a_rating_waits_for_the_end_and_never_replaces_a_verdict(serve):
    caller = Caller(client := serve("health", settings=LEARNING))
    assert client.post(f"{caller.path}/rating", json={"stars": 5}).status_code == 409
    caller, scores = completed(client), []
    for route, body in (("rating", {"stars": 4}), ("verdict", {"right": False}), ("rating", {"stars": 5})):
        ok(client.post(f"{caller.path}/{route}", json=body))
        scores.append(ok(client.get(f"/v1/operator/calls/{caller.id}"))["call"]["score"])
    assert scores == [10, -20, -20]
