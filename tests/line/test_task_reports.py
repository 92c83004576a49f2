"""One task's figures, misses and dialogues, out of calls with several."""

import gzip
import json

from line.desk import Customer, inform, write_line
from line.ringing import ok


def exported(client, task):
    corpus = gzip.decompress(client.get("/v1/operator/corpus", params={"task": task}).content)
    return [json.loads(line)["turns"] for line in corpus.splitlines()]


def test_a_task_is_reported_without_the_one_that_interrupted_it_or_the_try_that_was_dropped(serve, tmp_path):
    caller = Customer(client := serve(write_line(tmp_path)))
    for text in ("I need a ticket from Qom", "never mind", "I need a ticket from Tehran", "the old bazaar"):
        caller.say(text)
    assert caller.cancels()["finished"]["task"] == "cancel"
    for text in ("yes", "to Shiraz", "yes"):
        caller.say(text)
    caller.does(*inform(task="cancel"))
    caller.hang_up()

    (booking,), cancellings = exported(client, "book"), exported(client, "cancel")
    texts = [turn["user"].get("text") for turn in booking]
    assert texts == ["I need a ticket from Tehran", "the old bazaar", "yes", "to Shiraz", "yes"]
    assert [turn["reward"] for turn in booking] == [-1, -1, -1, -1, 20]
    assert [turns[-1]["action"] for turns in cancellings] == ["completed", "hung_up"]

    def report(route, task):
        return ok(client.get(f"/v1/operator/{route}", params={"task": task}))

    figures = [report("performance", task)["overall"] for task in ("book", "cancel")]
    assert [(each["calls"], each["success"]) for each in figures] == [(1, 1), (2, 0.5)]
    assert [[miss["text"] for miss in report("misses", task)["misses"]] for task in ("book", "cancel")] == [
        ["the old bazaar"],
        [],
    ]
    assert [call["tasks"] for call in report("calls", "book")["calls"]] == [["cancel", "book"]]
    assert client.get("/v1/operator/corpus?task=fly").status_code == 422
