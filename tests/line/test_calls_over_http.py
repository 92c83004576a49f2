from concurrent.futures import ThreadPoolExecutor

import pytest
from line.ringing import CITIES, SLOTS, TRIP, Caller, ok, results, rows

from sokhan.line.store.schema import calls, lessons, turns
from sokhan.line.upkeep import Upkeep
from sokhan.line.web.calls import Reply

PHONE = {"phone": {"kind": "digits", "length": 11, "from_caller": True}}


def test_a_call_from_greeting_to_result(serve):
    client = serve()
    caller = Caller(client)
    first = caller.reply
    assert (first["turn"], first["ask"][0], first["check"], first["done"]) == (1, "origin", {}, False)
    assert first["outcome"] is first["result"] is None
    second = caller.send(
        heard=[{"text": "from Tehran to Shiraz", "confidence": 0.9}, {"text": "to Qom", "confidence": 0.05}]
    )
    assert (second["turn"], second["ask"], second["check"], results(client)) == (2, [], TRIP, [])
    last = caller.say("yes")
    assert (last["done"], last["outcome"], last["result"], last["ask"]) == (True, "completed", TRIP, [])
    assert f"reference number is {last['reference']}" in last["say"]
    assert caller.latest() == caller.hang_up() == last
    assert [(each["call"], each["result"], each["reference"]) for each in results(client)] == [
        (caller.id, TRIP, last["reference"])
    ]
    for reply in (first, second, last):
        assert Reply.model_validate(reply).model_dump(exclude_unset=True) == reply
    assert [(turn.number, turn.probability) for turn in rows(client, turns)] == [(1, 1), (2, 1), (3, 1)]
    assert rows(client, calls)[0].policy == 1


def test_persian_dates_are_gregorian_in_a_result(serve):
    caller = Caller(serve("ticket-fa"))
    assert "۲۲ بهمن ۱۴۱۰" in caller.say("دو بلیت از تهران به شیراز برای ۲۲ بهمن ۱۴۱۰")["say"]
    assert caller.say("بله")["result"] == {"origin": "تهران", "destination": "شیراز", "date": "2032-02-11", "seats": 2}


@pytest.mark.parametrize(("judgement", "booked"), [("yes", [TRIP]), ("no", [])])
def test_the_papers_ending_books_only_what_was_judged_right(serve, judgement, booked):
    client = serve(ending="judgement")
    caller = Caller(client)
    caller.say("from Tehran to Shiraz")
    while caller.reply["check"] != TRIP:
        caller.say("yes")
    assert caller.say(judgement)["done"]
    assert [each["result"] for each in results(client)] == booked


def test_a_repeated_request_gets_the_same_reply_and_changes_nothing(serve):
    client = serve()
    caller = Caller(client).to_read_back()
    read_back, booked = caller.reply, caller.say("yes")
    before = [rows(client, table) for table in (calls, turns, lessons)]
    assert ok(caller.post(turn=1, text="from Qom")) == read_back
    assert ok(caller.post(turn=2, text="no")) == booked
    assert caller.post(text="hello?").status_code == 409
    assert [rows(client, table) for table in (calls, turns, lessons)] == before
    assert len(results(client)) == 1


def test_racing_requests_all_get_the_one_reply_that_was_stored(serve):
    client = serve()
    with ThreadPoolExecutor(6) as pool:
        for _ in range(3):
            caller = Caller(client)
            replies = list(pool.map(lambda city, caller=caller: ok(caller.post(text=f"from {city} to Qom")), CITIES))
            assert replies == [caller.latest()] * 6
            caller.reply = replies[0]
            replies = list(pool.map(lambda _, caller=caller: ok(caller.post(text="yes")), range(6)))
            assert replies == [caller.latest()] * 6
    assert (len(results(client)), len(rows(client, turns)), len(rows(client, lessons))) == (3, 9, 3)


def test_a_yes_that_races_a_hang_up_is_booked_only_if_the_caller_is_told_so(serve):
    client = serve()
    with ThreadPoolExecutor(2) as pool:
        for _ in range(6):
            caller = Caller(client).to_read_back()
            yes, gone = pool.submit(caller.post, text="yes"), pool.submit(caller.hang_up)
            assert ok(yes.result()) == gone.result()
            assert (caller.id in {each["call"] for each in results(client)}) == (gone.result()["result"] == TRIP)


def test_a_call_goes_on_after_a_restart_with_the_task_that_it_began_with(serve):
    caller = Caller(serve())
    caller.say("from Tehran")
    caller.say("what about luggage")
    caller.client = serve(slots=SLOTS | {"origin": SLOTS["origin"] | {"values": ["Ilam", "Arak"]}})
    assert caller.latest() == caller.reply
    assert caller.say("to Shiraz")["check"] == TRIP
    assert caller.say("yes")["result"] == TRIP
    assert Caller(caller.client).say("from Ilam to Qom")["check"]["origin"] == "Ilam"


def test_an_idle_call_ends_as_hung_up(serve, later):
    client = serve(settings={"idle_seconds": 100})
    silent, talking, upkeep = Caller(client), Caller(client), Upkeep(client.app.state.line)
    later(60)
    talking.say("from Tehran")
    later(60)
    upkeep.tidy()
    assert (silent.latest()["outcome"], talking.latest()["outcome"]) == ("hung_up", None)
    assert silent.say("from Tehran")["outcome"] == "hung_up"
    assert [lesson.call for lesson in rows(client, lessons)] == [silent.id]


def test_a_call_cut_by_an_outage_has_time_to_come_back_and_teaches_nothing(serve, later):
    client = serve()
    idle, dropped, reported = Caller(client), Caller(client), Caller(client)
    assert reported.hang_up(outage=True)["outcome"] == "hung_up"
    later(1000)
    idle.client = dropped.client = client = serve()
    upkeep = Upkeep(client.app.state.line)
    upkeep.tidy()
    assert not idle.latest()["done"]
    dropped.hang_up()
    later(601)
    upkeep.tidy()
    assert idle.latest()["outcome"] == "hung_up"
    assert rows(client, lessons) == []


def test_the_line_hands_off_with_what_it_knows(serve):
    client = serve(max_failures=3)
    for ending in (["a person, please"], ["blah"] * 3, ["I want a refund"]):
        caller = Caller(client)
        caller.say("from Tehran")
        outcomes = [caller.say(text)["outcome"] for text in ending]
        assert outcomes == [*[None] * (len(ending) - 1), "handed_off"]
        assert (caller.reply["known"], caller.reply["result"]) == ({"origin": "Tehran"}, None)
    assert results(client) == []
    assert caller.id not in {lesson.call for lesson in rows(client, lessons)}


def test_a_side_request_is_answered_and_is_no_part_of_the_lesson(serve):
    client = serve()
    Caller(client).book()
    caller = Caller(client)
    question = caller.reply["ask"]
    for _ in range(30):  # more than the task's turns
        assert caller.say("and luggage?")["say"].startswith("One bag each. Where from?")
    assert caller.reply["ask"] == question
    assert caller.say("from Tehran to Shiraz, with luggage")["check"] == TRIP
    assert not caller.say("yes, and luggage")["done"]
    caller.say("yes")
    plain, sidetracked = rows(client, lessons)
    assert sidetracked.episode == plain.episode | {"unseen_turns": 31}  # which are charged, and teach nothing else


def test_side_requests_cannot_keep_a_call_open_for_ever(serve, monkeypatch):
    monkeypatch.setattr("sokhan.line.line.MAX_REPLIES", 3)
    caller = Caller(serve())
    assert [caller.say("luggage")["outcome"] for _ in range(3)] == [None, None, "handed_off"]


def test_the_callers_number_fills_its_slot_if_it_fits(serve):
    client = serve(slots={"origin": SLOTS["origin"]} | PHONE)
    caller, withheld = Caller(client, caller="(0912) 345-6789"), Caller(client, caller="anonymous")
    assert "phone" in withheld.reply["ask"] and "phone" in Caller(client, caller="123").reply["ask"]
    assert "phone" not in Caller(client, caller="sip:09123456789@10.0.0.5").reply["ask"]
    caller.client = client = serve(slots={"origin": SLOTS["origin"]} | PHONE)
    caller.say("from Qom")
    assert caller.say("yes")["result"] == {"origin": "Qom", "phone": "09123456789"}
    assert results(client)[0]["caller"] == "(0912) 345-6789"


def test_a_call_by_keys(serve):
    client = serve(slots={"seats": {"kind": "number", "min": 1, "max": 9}} | PHONE)
    caller = Caller(client)
    caller.send(keys="3")
    question = caller.send(keys="09123456789#")
    assert caller.send(keys="*")["say"] == question["say"]
    assert caller.send(keys="1")["result"] == {"seats": 3, "phone": "09123456789"}
    assert Caller(client).send(keys="0")["outcome"] == "handed_off"


def test_a_call_by_acts(serve):
    def informing(**values):
        return [{"acts": [{"act": "inform", "slot": slot, "value": value} for slot, value in values.items()]}]

    caller = Caller(serve())
    assert caller.send(heard=informing(origin="Atlantis"))["check"] == {}
    assert caller.send(heard=informing(origin="tehran", destination="Shiraz"))["check"] == TRIP
    assert caller.send(heard=[{"acts": [{"act": "affirm"}], "confidence": 0.95}])["result"] == TRIP


def test_bad_requests_are_refused_by_place_and_change_nothing(serve):
    caller = Caller(serve())
    for body, status, named in [
        ({}, 422, "exactly one of"),
        ({"text": "a", "keys": "1"}, 422, "exactly one of"),
        ({"txt": "a"}, 422, "txt"),
        ({"text": "a" * 1001}, 422, "text"),
        ({"keys": "one"}, 422, "keys"),
        ({"heard": [{"text": "a", "confidence": 1.5}]}, 422, "heard.0.confidence"),
        ({"heard": [{"text": "a"}] * 101}, 422, "heard"),
        ({"heard": [{"text": "a" * 1000}] * 6}, 422, "5,000"),
        ({"heard": [{"acts": [{"act": "inform", "slot": "orign", "value": "Qom"}]}]}, 422, "origin"),
        ({"turn": 0, "text": "a"}, 422, "turn"),
        ({"turn": 10**30, "text": "a"}, 422, "turn"),
        ({"turn": 2, "text": "a"}, 409, "latest reply is 1"),
    ]:
        response = caller.post(**body)
        assert (response.status_code, named in response.json()["detail"]) == (status, True), body
    odd = [b"", b"{", b"\xff", b"[" * 30_000, b'{"turn": 1, "heard": [{"text": "a", "confidence": NaN}]}']
    for content in [*odd, b'{"turn": 1, "\\ud800": 1}']:
        headers = {"Content-Type": "application/json"}
        assert caller.client.post(f"{caller.path}/turns", content=content, headers=headers).status_code in (400, 422)
    assert caller.latest() == caller.reply
    assert caller.client.get("/v1/calls/nobody").status_code == 404
    assert caller.client.post("/v1/calls/nobody/hangup", json={}).status_code == 404
    assert caller.client.post("/v1/calls/nobody/turns", json={"turn": 1, "text": "a"}).status_code == 404


def test_any_text_is_heard_and_silence_is_not_understood(serve):
    caller = Caller(serve())
    assert "did not" in caller.send(heard=[])["say"]
    assert caller.say("\0<script>'); DROP TABLE turns; -- 😀 from Tehran to Shiraz")["check"] == TRIP


def test_results_page_back_from_the_latest(serve):
    client = serve()
    booked = [Caller(client).book()["call"] for _ in range(3)]
    Caller(client).to_read_back().hang_up()
    latest = ok(client.get("/v1/results?limit=2"))["results"]
    earlier = ok(client.get(f"/v1/results?limit=2&before={latest[0]['number']}"))["results"]
    assert [each["call"] for each in earlier + latest] == booked
    assert len({each["reference"] for each in earlier + latest}) == 3
    assert client.get("/v1/results?limit=100001").status_code == 422


def test_a_form_goes_on_past_a_hypothesis_that_only_a_search_could_use(serve):
    origin = {"acts": [{"act": "inform", "slot": "origin", "value": "Tehran"}], "confidence": 0.95}
    reply = Caller(serve()).send(heard=[origin, {"acts": [{"act": "thankyou"}], "confidence": 0.05}])
    assert reply["ask"] == ["destination"]
