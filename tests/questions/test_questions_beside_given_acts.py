"""Neither a task's own function nor a recogniser's acts can turn a question or "hold on" into a booking."""

import pytest
from line.ringing import SLOTS
from own.functions import NOW, inform, puppet_of, write
from pydantic import ValidationError

import sokhan
from sokhan.language.acts import ASKING, Hypothesis
from sokhan.language.given_acts import GivenAct

YES, BAGS = {"act": "yes"}, {"act": "side", "value": "bags"}


@pytest.fixture(scope="module")
def read_back(tmp_path_factory):
    sides = {"bags": {"phrases": "luggage", "answer": "One bag."}}
    task = write(tmp_path_factory.mktemp("own"), slots=SLOTS, side_requests=sides)
    return sokhan.ring(task, started=NOW).hear("from Tehran to Shiraz")


def with_function(call, returned, *texts):
    puppet_of(call.line.script.understander).does = lambda sentence, context: returned
    for text in texts:
        call = call.hear(text)
    return call


@pytest.mark.parametrize(
    "returned",
    [[YES], [YES | {"value": ASKING}], [YES, BAGS], [YES, inform("origin", "Tehran")], [{"act": "book"}]],
)
@pytest.mark.parametrize(
    "texts",
    [["yes, how much is it?"], ["yes, how much is it?", "mumble"], ["hold on", "okay"], ["thanks", "is it far?"]],
)
def test_a_function_cannot_book_by_them(read_back, returned, texts):
    call = with_function(read_back, returned, *texts)
    assert not call.submitting and call.prompt.kind == "read_back"


def test_a_function_can_say_what_a_question_asks_for(read_back):
    call = with_function(read_back, [BAGS], "yes, can I bring my trunk?")
    assert call.say == "One bag. Shall I go ahead?"
    assert with_function(call, None, "yes").submitting


def test_a_recognisers_yes_does_not_book_beside_words_that_ask(read_back):
    with_function(read_back, None)
    for text in ("yes, how much is it?", "hold on"):
        assert not read_back.take(read_back.understand([Hypothesis(text)], {("yes", None, None): 1.0})).submitting


@pytest.mark.parametrize("kind", ["question", "fact", "wait"])
def test_they_cannot_be_given(kind):
    with pytest.raises(ValidationError):
        GivenAct(act=kind)
