import pytest
from lines import CITIES, coach, ring, says

from sokhan.callers.model import form_caller
from sokhan.callers.simulation import run_calls
from sokhan.dialogue.form import Form, Kind
from sokhan.dialogue.rules import Rules
from sokhan.language.acts import Act, Prompt
from sokhan.language.keypad import acts_of_keys, keys_complete
from sokhan.learn.learners import new_learner
from sokhan.learn.practice import practise
from sokhan.task.slots import Slot

CODED = {"values": [{"value": city, "keypad": str(code)} for code, city in enumerate(CITIES, 11)]}
SLOTS = {
    "city": Slot(
        values=[{"value": "Qom", "keypad": "۰۲۵"}, {"value": "Bam", "keypad": "3"}, {"value": "Ray", "keypad": "34"}]
    ),
    "seats": Slot(kind="number", min=1, max=12),
    "pin": Slot(kind="digits", length=3),
    "hour": Slot(kind="time"),
}


def coded(**changes):
    return coach(slots={"origin": CODED, "destination": CODED}, **changes)


def test_a_code_gives_its_value_with_its_leading_zero():
    asking = Prompt("ask", ("city",))
    assert acts_of_keys("025#", asking, SLOTS) == [Act("inform", "city", "Qom")]
    assert acts_of_keys("25#", asking, SLOTS) == []


@pytest.mark.parametrize(
    ("slot", "unfinished", "finished"),
    [
        ("city", ["", "0", "02", "3"], ["025", "34", "3#", "9", "*"]),
        ("seats", ["1"], ["2", "12", "1#"]),
        ("pin", ["0", "00"], ["007"]),
        ("hour", ["083"], ["0830"]),
    ],
)
def test_an_entry_is_complete_once_no_key_could_extend_it(slot, unfinished, finished):
    complete = [keys for keys in unfinished + finished if keys_complete(keys, Prompt("ask", (slot,)), SLOTS)]
    assert complete == finished


@pytest.mark.parametrize(("task", "offered"), [(coded(), True), (coach(), False), (coded(actions=["ask"]), False)])
def test_the_keypad_is_offered_after_two_failures_where_it_can_be_used(task, offered):
    call, kinds = ring(task), []
    for _ in range(3):
        kinds.append(call.decision.action.kind.item() == Kind.KEYPAD)
        call = call.take(says())
    assert kinds == [False, False, offered]


def test_the_keypad_rescues_badly_heard_callers():
    def score(task):
        form = Form.of(task)
        return run_calls(form, Rules.usual(form), form_caller(task, 0.6), 20_000, 0).score

    assert score(coded()) > score(coach()) + 1


@pytest.mark.parametrize(("uses_keys", "keys_puzzle", "offers"), [(0.8, 0.1, True), (0.05, 0.8, False)])
def test_the_learner_finds_out_whether_its_callers_can_use_it(uses_keys, keys_puzzle, offers):
    task = coded(callers={"errors": "noisy", "uses_keys": uses_keys, "keys_puzzle": keys_puzzle})
    learner = practise(Form.of(task), new_learner("default", task), form_caller(task), 300).learner
    assert learner.policy.offers_keys.ravel().tolist() == [offers, offers]
