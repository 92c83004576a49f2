import json
import logging
import random
from pathlib import Path

import pytest
from searching.buses import DAWN, ROWS, changed, hear, write_rows, write_task

from sokhan import api
from sokhan.call import moves
from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import DialogueManager
from sokhan.language.acts import Hypothesis
from sokhan.line.episode_log import logged_episode, read_episode
from sokhan.line.policy_registry import stored_task
from sokhan.task.rows import read_rows

ROUTE = "from Tehran to Shiraz"
NINE = {"origin": "Tehran", "destination": "Shiraz", "departs": "09:00", "price": 20, "company": "Star"}


@pytest.fixture
def ring(tmp_path):
    def ring(*sentences, **keys):
        return hear(api.ring(write_task(tmp_path, **keys), started=DAWN), *sentences)

    return ring


def offered(call):
    assert call.prompt.kind == "offer", call.say
    return call.prompt.offer["departs"]


@pytest.mark.parametrize(
    ("sentences", "departs"),
    [
        (["I don't mind"], "07:30"),
        (["after nine"], "14:00"),  # the 11:00 is sold out
        (["the last one"], "22:15"),
        (["the cheapest"], "14:00"),
        (["around 1 pm"], "14:00"),
        (["any", "another one"], "09:00"),
        (["any", "no", "no"], "14:00"),
        (["any", "anything cheaper?"], "09:00"),
        (["any", "another", "another", "go back"], "09:00"),
        (["in the morning", "later", "later"], "14:00"),
        (["after eight", "later", "go back"], "09:00"),
        (["after nine", "anything earlier?"], "09:00"),
        (["after nine", "after seven"], "07:30"),
        (["after nine", "how much is it", "no, to Yazd, at any time"], "08:00"),
        (["any", "another", "under 26 dollars"], "09:00"),
        (["any", "change the time", "in the afternoon"], "14:00"),
        (["after eight", "two seats", "no, the time is wrong", "at night"], "22:15"),
        (["at ten", "yes"], "09:00"),
        (["at ten", "yes", "another"], "07:30"),
        (["three seats after eight"], "14:00"),
        (["the cheapest", "start again", ROUTE, "any"], "07:30"),
    ],
)
def test_the_row_that_is_offered(ring, sentences, departs):
    assert offered(ring(ROUTE, *sentences)) == departs


def test_questions_are_answered_even_if_asked_early(ring):
    call = ring(f"who runs it {ROUTE}", "after eight")
    assert "It is run by Star." in call.say
    assert call.hear("how many seats are left?").say.startswith("It has 2 seats left.")
    assert hear(call, "the last one", "who runs it").say.startswith("I do not have the company for that one.")


def test_nothing_matches_and_what_to_relax(ring):
    call = ring("from Yazd to Shiraz")
    assert call.say.startswith("Sorry, I have nothing from Yazd to Shiraz. The destination can be Tehran.")
    assert (call.prompt.ask, call.prompt.offer) == (("destination",), None)
    call = hear(call, "to Tehran, under ten dollars")
    assert call.say.endswith("The nearest is for 15 dollars. Would that do?")
    call = call.hear("yes")
    assert offered(call) == "16:45"
    assert call.hear("another").say.startswith("I have no other that matches.")


def test_a_required_slot_takes_no_indifference(ring):
    call = ring("I don't mind")
    assert (call.prompt.ask, call.prompt.note) == (("origin",), "required")


def test_a_booking_needs_a_yes_to_its_read_back(ring):
    call = ring(ROUTE, "after eight", "yes")
    assert call.prompt.ask == ("seats",)
    call = call.hear("two")
    assert (call.prompt.kind, call.prompt.check) == ("read_back", NINE | {"seats": 2})
    for sentence in ("no", "yes, one seat", "yes, but how much is it", "yes, a later one", "okay bye", "thanks"):
        assert not call.hear(sentence).submitting, sentence
    assert call.hear("yes").accepted().result == NINE | {"seats": 2}
    assert call.hang_up().outcome == call.hear("goodbye").outcome == "hung_up"
    assert call.hear("a person please").outcome == "handed_off"
    later = hear(call, "no, a later one", "yes")
    assert (later.prompt.check["departs"], later.prompt.check["seats"]) == ("14:00", 2)


def test_more_seats_than_are_left(ring):
    call = ring(ROUTE, "after eight", "yes", "three")
    assert call.say.startswith("That one has only 2 left.") and offered(call) == "14:00"


@pytest.mark.parametrize(
    ("rows", "settled"),
    [
        (changed("09:00,20", "09:00,21"), True),
        (changed("09:00,20", "09:00,21"), False),
        (changed("Star,2", "Star,1"), True),
        (ROWS[:2] + ROWS[3:], True),
        ([], True),
    ],
)
def test_a_row_that_changed_after_the_read_back_is_not_booked(ring, tmp_path, rows, settled):
    call = ring(ROUTE, "after eight", "two seats")
    write_rows(tmp_path, rows, settled=settled)
    call = call.hear("yes")
    assert not call.submitting and call.prompt.note in ("gone", "too_few")
    assert call.prompt.offer != NINE | {"seats_left": 2}


def test_other_changes_leave_the_booking_alone(ring, tmp_path):
    call = ring(ROUTE, "after eight", "one seat")
    write_rows(tmp_path, changed("Star,2", "Star,1")[:0:-1])
    assert call.hear("yes").checked == NINE | {"seats": 1}


def test_a_broken_or_half_written_table_leaves_the_last_good_one(ring, tmp_path, caplog):
    call = ring(ROUTE)
    write_rows(tmp_path, ROWS[:1], settled=False)
    assert offered(call.hear("any")) == "07:30"
    with caplog.at_level(logging.WARNING, "sokhan"):
        for rows in ([ROWS[0], "Tehran,Shi"], changed("7:30", "7:99")):
            write_rows(tmp_path, rows)
            assert offered(call.hear("any")) == offered(call.hear("any")) == "07:30"
        (tmp_path / "buses.csv").unlink()
        assert offered(call.hear("any")) == "07:30"
    assert [message.count("last good one stays") for message in caplog.messages] == [1, 1, 1]
    assert offered(hear(api.ring(call.operator.script.task, started=DAWN), ROUTE, "any")) == "07:30"
    write_rows(tmp_path, changed("7:30", "6:00"))
    assert offered(call.hear("any")) == "06:00"


def test_the_backend_refuses_the_row_or_the_seats(ring):
    call = ring(ROUTE, "after eight", "two seats", "yes")
    assert call.refused(["seats"]).prompt.ask == ("seats",)
    assert offered(call.refused()) == offered(call.refused().hear("the earliest")) == "14:00"
    assert call.unanswered().outcome == "pending"


def test_a_line_that_only_informs_completes_on_a_goodbye(ring):
    call = ring(ROUTE, "after eight", books=False)
    assert hear(call, "how much", "no").result == hear(call, "thanks", "bye").result == NINE | {"seats_left": 2}
    assert call.hang_up().outcome == ring("bye", books=False).outcome == "hung_up"


SENTENCES = [
    *(ROUTE, "to Yazd", "from Yazd", "any", "after eight", "at ten", "the cheapest", "later", "cheaper", "another"),
    *("go back", "how much", "tell me more", "two seats", "nine", "book it", "no", "no", "thanks", "mumble", "repeat"),
    *("start again", "not Shiraz", "which destinations are there", "the time is wrong", "help", *["yes"] * 8),
    *("is it at nine?", "how much is luggage", "tomorrow", "ok bye"),
]


def test_random_calls_on_a_changing_table_are_safe_end_and_replay(tmp_path):
    draw, operator, booked = random.Random(0), api.ring(write_task(tmp_path)).operator, 0
    tables = [ROWS, changed(",20,", ",22,"), changed("Arrow,9", "Arrow,1"), ROWS[2:]]
    for seed in range(80):
        call = Call.start(operator, DAWN, seed)
        log, said = [moves.noted({"do": "start", "at": 0}, call)], [call.say]
        while not call.done:
            assert len(log) < 150
            if draw.random() < 0.1:
                write_rows(tmp_path, draw.choice(tables))
            sentence, before = draw.choice(SENTENCES) if len(log) > 1 else ROUTE, call
            move = {"do": draw.choice(["accepted", "refused"]), "slots": []}
            move = move if call.submitting else moves.taking(call.understand([Hypothesis(sentence)]))
            call = moves.make(call, move)
            log, said = [*log, json.loads(json.dumps(moves.noted(move | {"at": 0}, call)))], [*said, call.say]
            assert "{" not in call.say
            if call.submitting:
                rows, booked = read_rows(operator.script.task), booked + 1
                assert before.prompt.kind == "read_back" and call.checked == before.prompt.check
                assert sentence in ("yes", "book it")
                assert any(
                    row.pop("seats_left") >= call.checked["seats"]
                    and row | {"seats": call.checked["seats"]} == call.checked
                    for row in map(rows.__getitem__, range(len(rows)))
                )
        write_rows(tmp_path, ROWS[-1:])
        again = Call.start(operator, call.started, seed, recalled=log[0]["found"])
        assert [(again := moves.make(again, move)).say for move in log] == said
        write_rows(tmp_path)
        episode = read_episode(operator.script.domain, json.loads(json.dumps(logged_episode(call))))
        assert episode.rewards.sum() == call.episode().rewards.sum()
        assert (episode.rewards.max() > 0) == (call.outcome == "completed") or call.prompt.kind == "left"
    assert booked > 10


def test_calls_stored_by_database_0002_replay_to_what_was_agreed(tmp_path):
    """Their buses have since left, one has no count of seats, and a faint goodbye was not yet checked."""
    stored = json.loads((Path(__file__).parent / "calls-0002.json").read_text())
    stored["task"]["table"]["file"] = str(write_rows(tmp_path, ROWS[-1:]))
    operator = DialogueManager(compile_task(stored_task(json.dumps(stored["task"]))))
    for each in stored["calls"]:
        call = Call.start(operator, DAWN.replace(hour=23), recalled=each["moves"][0]["found"])
        for move in each["moves"]:
            call = moves.make(call, move)
        assert call.submitting and call.accepted().result == each["agreed"]
