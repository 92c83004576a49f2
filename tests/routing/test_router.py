import pytest

from benchmarks.accuracy import routing
from benchmarks.accuracy.massive import Half


@pytest.mark.parametrize("name", ["CLINC", "MASSIVE en", "MASSIVE fa"])
def test_other_peoples_sentences_go_to_their_task_and_seldom_to_another_unconfirmed(shared, name):
    intents = dict(routing.read_intents(shared / "data", Half.EVEN))[name]
    found = routing.shares(intents, routing.sokhan_route, lines=2)
    assert found["right"] > 0.8 and found["wrong at once"] < 0.04 and found.get("out of scope at once", 0) < 0.1
