import pytest
from lines import coach, doing, ring

from sokhan.errors import InputError
from sokhan.language.acts import Hypothesis


def heard(call, *guesses):
    return call.hear([Hypothesis(*guess) for guess in guesses])


@pytest.fixture
def reading():
    call = ring().hear("from Tehran to Shiraz")
    assert call.prompt.kind == "read_back"
    return call


def test_a_yes_submits_and_only_the_backend_completes(reading):
    agreed = reading.hear("yes")
    assert agreed.submitting and agreed.result is None
    assert agreed.accepted().result == {"origin": "Tehran", "destination": "Shiraz"}
    assert (agreed.unanswered().outcome, agreed.unanswered().result) == ("pending", None)
    with pytest.raises(InputError):
        reading.accepted()


@pytest.mark.parametrize("text", ["no, from Karaj", "yes, from Karaj", "from Karaj"])
def test_a_correction_keeps_the_other_value_and_is_read_back(reading, text):
    corrected = reading.hear(text)
    assert (corrected.prompt.kind, corrected.checked) == ("read_back", {"origin": "Karaj", "destination": "Shiraz"})


def test_a_doubtful_yes_is_asked_again(reading):
    doubted = heard(reading, ("yes", 0.4))
    assert (doubted.prompt.kind, doubted.prompt.note) == ("read_back", "unsure")
    assert heard(doubted, ("yes", 0.4)).submitting
    assert not heard(reading, ("yes", 0.5), ("no", 0.45)).submitting


def test_a_faint_rival_hypothesis_neither_spoils_nor_makes_a_yes(reading):
    assert heard(reading, ("yes", 0.9), ("from Karaj", 0.05)).submitting
    assert not heard(reading, ("from Tehran", 0.9), ("yes", 0.05)).submitting


def test_a_bare_no_leads_to_repair(reading):
    call = reading.hear("no")
    assert call.prompt.note == "repair" and call.prompt.kind != "read_back"
    goal = {"origin": "Tehran", "destination": "Yazd"}
    while not call.submitting:
        check = call.prompt.check
        call = call.hear(
            goal[call.prompt.ask[0]] if call.prompt.ask else "yes" if check.items() <= goal.items() else "no"
        )
    assert call.checked == goal and call.state.turns <= 6


def test_a_near_tie_becomes_a_choice_of_two():
    call = heard(doing(ring(), "ASK"), ("Tehran", 0.36), ("Karaj", 0.34))
    assert (call.prompt.ask, call.prompt.choices) == (("origin",), ("Tehran", "Karaj"))
    assert call.hear("the second one").held == {"origin": "Karaj"}
    assert call.hear("neither").held == {}


def test_repeat_help_and_starting_again(reading):
    assert reading.hear("say that again").say == reading.say
    assert (reading.hear("help").prompt.note, reading.hear("help").checked) == ("help", reading.checked)
    assert reading.hear("start again").held == {}


def test_it_hands_off_on_request_and_after_repeated_failure(reading):
    assert reading.hear("a person, please").outcome == "handed_off"
    for _ in range(5):
        assert not reading.done
        reading = reading.hear("mumble")
    assert (reading.outcome, reading.held["origin"]) == ("handed_off", "Tehran")


def test_with_nobody_to_hand_off_to_it_fails_at_the_turn_limit():
    call = ring(coach(actions=["ask"], max_turns=7))
    while not call.done:
        call = call.hear("mumble")
    assert (call.outcome, call.state.turns) == ("failed", 7)


def test_a_refusal_asks_again_for_what_was_refused(reading):
    call = reading.hear("yes").refused(["destination"])
    assert (call.prompt.note, call.prompt.ask, call.held) == ("refused", ("destination",), {"origin": "Tehran"})
