"""Learning callers' words from confirmed bookings, on both databases."""

from datetime import datetime
from itertools import count, cycle

import pytest
from line.desk import Customer, write_line
from line.keeping import holding, on_disk
from line.ringing import CITIES, SLOTS, Caller, ok
from line.test_teaching import LEARNING, line_of, teach

from sokhan.learn.vocabulary.bookings import CALLERS
from sokhan.line.hearing import Said, Steered, steering_of, understand

NICKNAME = "zorvan"
_numbers, _cities = count(2_000_000), cycle(CITIES[2:])


def newcomer(client, kind=Caller):
    return kind(client, caller=f"+1555{next(_numbers)}")


def booked(caller, *sentences):
    for sentence in sentences:
        caller.send(**sentence) if isinstance(sentence, dict) else caller.say(sentence)
    while not (caller.reply["done"] or caller.reply.get("finished")):
        assert caller.reply["check"] and not caller.reply["ask"], caller.reply["say"]
        caller.say("yes")
    return caller


def others_book(client, calls=20, *more):
    for _ in range(calls):
        booked(newcomer(client), f"from Tehran to {next(_cities)}", *more)


def by_nickname(caller):
    return booked(caller, "from Tehran", f"to {NICKNAME} please", "to Shiraz")


def newest(client):
    """Pins the version with all that has been learned, and gives it."""
    ok(client.post("/v1/operator/pin", json={"version": None}))
    teach(client)
    line = line_of(client)
    for lineage in line.registry.lineages(line.serving.task).values():
        line.trainer._of(lineage).proposal(1, None)
        ok(client.post("/v1/operator/pin", json={"version": line.registry.head(lineage).version}))
    return line.serving.policy


def words(client, *kinds):
    listed = ok(client.get("/v1/operator/words"))["words"]
    return [each for each in listed if each["kind"] in (kinds or ("name", "marker", "wish", "mishearing"))]


def understood(client, text=f"from Tehran to {NICKNAME}"):
    caller = Caller(client)
    caller.say(text)
    return line_of(client).call(caller.id).held


@pytest.fixture
def taught(serve):
    """A line on which some callers say Shiraz in their own way."""
    client = serve(settings=LEARNING)
    others_book(client)
    client.teachers = [by_nickname(newcomer(client)) for _ in range(CALLERS)]
    client.version = newest(client)
    return client


def test_a_new_name_is_learned_for_every_slot_that_lists_its_value(taught):
    assert [(each["words"], each["value"]) for each in words(taught)] == [(NICKNAME, "Shiraz")]
    assert understood(taught) == {"origin": "Tehran", "destination": "Shiraz"}
    assert understood(taught, f"from {NICKNAME.title()} to Yazd") == {"origin": "Shiraz", "destination": "Yazd"}
    assert understood(taught, f"to Yazd, not to {NICKNAME}") == {"destination": "Yazd"}


def test_it_is_tried_like_a_policy_and_a_pin_or_a_rollback_brings_that_versions_words(taught):
    ok(taught.post("/v1/operator/pin", json={"version": None}))
    assert line_of(taught).serving.policy == 1 and [each["serving"] for each in words(taught)] == [False]
    ok(taught.post("/v1/operator/rollback", json={"version": taught.version}))
    assert "destination" in understood(taught)
    ok(taught.post("/v1/operator/rollback", json={"version": 1}))
    newest(taught)
    assert "destination" not in understood(taught) and not words(taught)


def test_it_outlasts_an_edit_but_not_its_value(taught, serve):
    ok(taught.post("/v1/operator/rollback", json={"version": taught.version}))
    ok(taught.post("/v1/operator/pin", json={"version": None}))
    client = serve(settings=LEARNING, slots=SLOTS | {"seats": {"kind": "number"}})
    assert understood(client)["destination"] == "Shiraz"
    client = serve(
        settings=LEARNING, slots={name: slot | {"values": ["Tehran", "Qom"]} for name, slot in SLOTS.items()}
    )
    assert "destination" not in understood(client) and "vocabularies" not in holding(client, NICKNAME)


def test_a_name_that_has_earned_its_place_outlasts_an_alarm(taught):
    ok(taught.post("/v1/operator/rollback", json={"version": taught.version}))
    ok(taught.post("/v1/operator/pin", json={"version": None}))
    for confidence in (0.8, 1.0):
        for _ in range(30):
            booked(newcomer(taught), heard("from Tehran to Yazd", confidence))
    teach(taught)
    assert line_of(taught).notices and understood(taught)["destination"] == "Shiraz"


def test_it_is_not_read_into_a_callers_own_name(taught, serve):
    ok(taught.post("/v1/operator/rollback", json={"version": taught.version}))
    ok(taught.post("/v1/operator/pin", json={"version": None}))
    client = serve(settings=LEARNING, slots={"passenger": {"kind": "name"}} | SLOTS)
    assert understood(client, f"Ali {NICKNAME.title()}") == {"passenger": "Ali Zorvan"}


def test_it_never_gives_the_yes_that_books(taught):
    for text in (f"yes, {NICKNAME}", NICKNAME, f"yes to {NICKNAME}"):
        assert not Caller(taught).to_read_back().say(text)["done"]


def test_a_removed_lesson_leaves_every_version_and_is_not_learned_again(taught):
    (lesson,) = words(taught)
    ok(taught.delete(f"/v1/operator/words/{lesson['id']}"))
    assert "destination" not in understood(taught) and "vocabularies" not in holding(taught, NICKNAME)
    for _ in range(CALLERS):
        by_nickname(newcomer(taught))
    newest(taught)
    assert not words(taught) and taught.delete(f"/v1/operator/words/{lesson['id']}").status_code == 422


def test_erasing_a_call_erases_its_words(taught):
    ok(taught.delete(taught.teachers[0].path))
    assert not words(taught) and not holding(taught, taught.teachers[0].id)
    for caller in taught.teachers[1:]:
        ok(taught.delete(caller.path))
    assert not on_disk(taught, NICKNAME)
    assert "destination" not in understood(taught)


@pytest.mark.parametrize(
    "numbers", [[None], [f"+1555000000{n}" for n in range(CALLERS - 1)], ["+989121234567", "09121234567"]]
)
def test_a_few_callers_cannot_plant_a_name_however_often_they_ring(serve, numbers):
    others_book(client := serve(settings=LEARNING))
    for number, _ in zip(cycle(numbers), range(20)):
        by_nickname(Caller(client, caller=number))
    newest(client)
    assert not words(client)


def test_nobody_can_give_a_listed_name_another_meaning_by_typing(serve):
    others_book(
        client := serve(settings=LEARNING, slots={k: v | {"values": [*CITIES, "Bam"]} for k, v in SLOTS.items()})
    )
    for _ in range(2 * CALLERS):
        booked(newcomer(client), "from Tehran to Bam", "no, to Shiraz")
    newest(client)
    assert understood(client, "from Tehran to Bam")["destination"] == "Bam"


def test_the_rules_learn_no_words_and_wrong_bookings_teach_none(serve):
    others_book(client := serve())
    callers = [by_nickname(newcomer(client)) for _ in range(CALLERS)]
    teach(client)
    assert not words(client)
    ok(client.post(f"{callers[0].path}/verdict", json={"right": False}))
    newest(client := serve(settings=LEARNING))
    assert not words(client)


@pytest.mark.parametrize("slot", [{"private": True}, {"kind": "text"}])
def test_nothing_is_learned_from_what_is_a_callers_own(serve, slot):
    own = {"ask": "Where to?"} | slot if "kind" in slot else SLOTS["destination"] | slot
    client = serve(settings=LEARNING, slots={"destination": own, "origin": SLOTS["origin"]})
    for number in range(30):
        said = (NICKNAME, "from Shiraz") if "kind" in slot else (f"to {NICKNAME}", "to Yazd", "from Shiraz")
        booked(newcomer(client), *(said if number < 10 else ("Qom", "from Tehran")))
    newest(client)
    assert not ok(client.get("/v1/operator/words"))["words"] and "vocabularies" not in holding(client, NICKNAME)


def heard(text, confidence=0.8):
    return {"heard": [{"text": text, "confidence": confidence}]}


def test_a_city_that_is_always_misheard_comes_right_but_not_when_typed(serve):
    others_book(
        client := serve(settings=LEARNING, slots={k: v | {"values": [*CITIES, "Bam"]} for k, v in SLOTS.items()})
    )
    for _ in range(2 * CALLERS):
        booked(newcomer(client), "from Tehran", heard("to Bam"), "no, to Shiraz")
    newest(client)
    caller = Caller(client)
    caller.say("from Tehran")
    assert caller.send(**heard("to Bam"))["check"]["destination"] == "Shiraz"
    assert understood(client, "from Tehran to Bam")["destination"] == "Bam"


def test_a_common_value_wins_a_near_tie_and_so_does_one_that_goes_with_the_others(serve):
    client = serve(settings=LEARNING)
    for number in range(60):
        origin, destination = ("Karaj", "Qom") if number % 5 == 0 else ("Tehran", "Shiraz")
        booked(newcomer(client), heard(f"from {origin} to {destination}", 0.99))
    newest(client)

    def taken(origin, first, second):
        caller = Caller(client)
        caller.say(f"from {origin}")
        caller.send(heard=[{"text": f"to {first}", "confidence": 0.5}, {"text": f"to {second}", "confidence": 0.4}])
        return line_of(client).call(caller.id).held["destination"]

    assert (taken("Yazd", "Rasht", "Shiraz"), taken("Karaj", "Shiraz", "Qom")) == ("Shiraz", "Qom")


def test_our_own_recogniser_is_steered_by_the_odds_and_they_do_not_count_twice(serve):
    client = serve(settings=LEARNING)
    for _ in range(30):
        booked(newcomer(client), heard("from Tehran to Shiraz", 0.99))
    newest(client)
    caller = Caller(client)
    caller.say("from Yazd")
    call = line_of(client).call(caller.id)
    odds = steering_of(call).odds_in("destination")
    assert odds["Shiraz"] > 2 * odds[None]
    outside, own = (understand(call, kind(**heard("to Shiraz", 0.5))).acts[0] for kind in (Said, Steered))
    assert outside.confidence > 0.7 and own.confidence == pytest.approx(0.5)


def test_a_date_beyond_those_that_callers_book_loses_a_near_tie_and_is_still_taken(serve):
    client = serve(
        settings=LEARNING | {"now": datetime(2027, 1, 4, 9)}, slots={"day": {"kind": "date"}}, read_back="{day}?"
    )
    for day in range(5, 5 + 2 * CALLERS):
        booked(newcomer(client), f"January {day}")
    newest(client)
    assert [each["weight"] for each in words(client, "horizon")] == [19]
    rivals = [{"text": "June 9", "confidence": 0.5}, {"text": "January 9", "confidence": 0.4}]
    for said, day in (({"heard": rivals}, "2027-01-09"), (heard("June 9", 0.99), "2027-06-09")):
        (caller := Caller(client)).send(**said)
        assert line_of(client).call(caller.id).held == {"day": day}
    assert steering_of(line_of(client).call(caller.id)).months == (1, *[0.03] * 11)


def after_callers_marked_destinations(serve, words):
    client = serve(settings=LEARNING)
    for city, _ in zip(cycle(CITIES[2:]), range(14)):
        booked(newcomer(client), f"from {city}", "to Tehran")
        booked(newcomer(client), f"{city} {words}", f"no, to {city}", "from Tehran")
    newest(client)
    return client


def test_a_month_marks_no_slot(serve):
    client = after_callers_marked_destinations(serve, "march")
    assert not words(client, "marker")


def test_a_new_way_to_mark_a_slot(serve):
    client = after_callers_marked_destinations(serve, "is my goalpost")
    assert understood(client, "Shiraz is my goalpost") == {"destination": "Shiraz"}


def test_a_new_way_to_ask_for_a_task_is_confirmed(serve, tmp_path):
    client = serve(write_line(tmp_path), settings=LEARNING)
    for _ in range(20):
        newcomer(client, Customer).books()
    for _ in range(CALLERS + 1):
        caller = newcomer(client, Customer)
        assert caller.say(NICKNAME)["task"] is None
        caller.cancels()
    newest(client)
    assert Caller(client).say(f"about the {NICKNAME}")["check"] == {"task": "cancel"}
