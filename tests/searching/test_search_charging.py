"""Every exchange of a search costs a turn, whichever frame it is in."""

import numpy as np
from line.ringing import Caller, rows
from searching.buses import DAWN, hear, write_task
from serving import client_of

from sokhan import api
from sokhan.callers.search.world import search_world
from sokhan.learn.learner import learn_from
from sokhan.learn.search.default import SearchLearner
from sokhan.line.episode_log import read_episode
from sokhan.line.line import Line, Settings
from sokhan.line.store import schema

SEVEN = ("from Tehran to Shiraz", "after eight", "yes", "how much is it", "two", "say that again", "yes")
"""Three in the search, and four in the booking."""


def score(call):
    return call.episode().rewards.sum()


def test_a_booking_of_seven_exchanges_costs_seven(tmp_path):
    call = hear(api.ring(write_task(tmp_path), started=DAWN), *SEVEN).accepted()
    assert (call.outcome, call.turns, call.unseen_turns, score(call)) == ("completed", 7, 4, 20 - 7)


def test_it_does_on_a_line_that_restarts_at_every_turn(database, tmp_path):
    task, caller = write_task(tmp_path), None
    for sentence in SEVEN:
        line = Line(task, database, Settings(learner="rules", rules_share=0, now=DAWN))
        with client_of(line) as client:
            caller = caller or Caller(client)
            caller.client = client
            caller.say(sentence)
            calls, lessons = rows(client, schema.calls), rows(client, schema.lessons)
        line.db.close()
    assert [(call.outcome, call.score) for call in calls] == [("completed", 13)]
    assert read_episode(line.serving.operator.script.domain, lessons[0].episode).rewards.sum() == 13


def test_a_learner_cannot_gain_by_moving_turns_out_of_its_sight(tmp_path):
    start = api.ring(write_task(tmp_path), started=DAWN)
    offer, rest = "from Tehran to Shiraz after eight", ("two", "yes")
    ways = {
        "in the search": (offer, "how much is it", "say that again", "yes", *rest),
        "in the booking": (offer, "yes", "how much is it", "say that again", *rest),
        "in a leaving check": (offer, ("goodbye", 0.5), "no", "yes", *rest),
        "in a dropped booking": (offer, "yes", "another one", "yes", *rest),
    }
    calls = [hear(start, *sentences).accepted() for sentences in ways.values()]
    assert [score(call) for call in calls] == [14] * 4 and len({call.unseen_turns for call in calls}) > 1

    script = start.operator.script
    learner = SearchLearner.start(search_world(script.task).domain)
    for call in calls:
        learner = learn_from(learner, script.domain, call.episode())
    assert [call.episode().rewards.sum() for call in calls] == [14] * 4
    assert np.asarray(learner.evidence.cares).any(axis=0).sum() == 4
