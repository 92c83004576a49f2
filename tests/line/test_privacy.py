"""Private values are masked in transcripts, and nothing else is."""

from datetime import UTC, datetime

import pytest
from line.keeping import PIN, WITH_PIN, holding, on_disk, shown, tidy, transcript
from line.ringing import CITIES, SLOTS, Caller, results, rows, write_task

from sokhan.call.kinds import compile_task
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.line.masking import masked_speech
from sokhan.line.privacy import privacy_of
from sokhan.line.quoting import without_quotes
from sokhan.line.store.schema import turns
from sokhan.line.upkeep import Upkeep
from sokhan.task.form import FormTask

NOW = datetime(2027, 1, 2, 9, tzinfo=UTC)
ILLNESSES = {"values": ["diabetes", "asthma", "high blood pressure"], "phrases": ["I have {}"], "private": True}
CLINIC = {
    "en": {"origin": SLOTS["origin"], "illness": ILLNESSES},
    "fa": {
        "origin": {"values": ["قم", "یزد"], "phrases": ["از {}"]},
        "illness": {"values": ["دیابت", "آسم"], "label": "بیماری", "private": True},
    },
}
AGE = {"kind": "number", "max": 120, "private": True}
BORN = {"kind": "date", "max": 0, "private": True}


@pytest.fixture
def database(tmp_path):
    """Masking is the same on either kind."""
    return str(tmp_path / "data")


def test_a_private_value_is_kept_only_in_the_result(serve, webhook, later, caplog):
    caplog.set_level("DEBUG", "sokhan")
    blocked = f"{PIN[:-1]}0"
    answers = iter([{"status": "refused", "say": f"{blocked} is blocked.", "slots": ["pin"]}, {"status": "accepted"}])
    webhook.respond = lambda order: (200, next(answers))
    caller = Caller(client := serve(slots=WITH_PIN, backend={"webhook": webhook.url}))
    assert blocked in caller.say("from Qom, pin seven three five one nine oh four oh")["say"]
    caller.say("yes")
    caller.send(keys=PIN)
    assert caller.say("yes")["result"] == {"origin": "Qom", "pin": PIN}
    handed_off = Caller(client)
    handed_off.say(f"my pin is {PIN}")
    assert handed_off.say(f"operator, it was {PIN[:5]}")["known"] == {"pin": PIN}

    transcript = repr([(turn.heard, turn.acts, turn.said) for turn in rows(client, turns)])
    assert "Qom" in transcript and PIN[:5] not in transcript and "seven" not in transcript
    later(601)
    Upkeep(client.app.state.line).tidy()
    assert holding(client, PIN) == {"submissions"} and not holding(client, blocked) and PIN not in caplog.text
    assert caller.latest()["result"] == {"origin": "Qom", "pin": "•••"}
    assert results(client)[0]["result"]["pin"] == PIN


@pytest.mark.parametrize("words", ["it starts seven three five one", "from Qom, and it starts seven three five one"])
def test_part_of_a_private_value_is_masked_though_it_was_not_asked_for(serve, words):
    caller = Caller(client := serve(slots=WITH_PIN, actions=["ask", "hand_off"]))
    assert caller.reply["ask"] == ["origin"]
    caller.say(words)
    assert rows(client, turns)[-1].heard == "•••"


def test_a_value_that_may_be_for_a_private_slot_is_masked_under_the_others_too(serve):
    slots = {"seats": {"kind": "number"}, **SLOTS, "home": {"values": CITIES, "private": True}}
    caller = Caller(client := serve(slots=slots, actions=["ask", "hand_off"]))
    assert "Karaj" in caller.say("Karaj")["say"]
    turn = rows(client, turns)[-1]
    assert {act["kind"] for act in turn.acts} == {"unplaced"}
    assert "Karaj" not in repr((turn.heard, turn.acts, turn.said))


@pytest.mark.parametrize(
    ("language", "slot", "value", "says", "kept"),
    [
        *[
            ("en", WITH_PIN["pin"], PIN, f"Card {spelt} is blocked.", "Card ••• is blocked.")
            for spelt in (
                "7351 9046",
                "73-51-90-46",
                "7, 3, 5, 1, 9, 0, 4, 6",
                "7351 / 9046",
                "۷۳۵۱ ۹۰۴۶",
                "٧٣٥١٩٠٤٦",
                "7351\u00a09046",
                "xxxx9046",
                "seven three five one nine oh four six",
                "0073519046",
            )
        ],
        ("en", WITH_PIN["pin"], PIN, "The card ending 46 allows 3 trips.", "The card ending ••• allows 3 trips."),
        ("en", WITH_PIN["pin"], PIN, "No bus leaves Qom after 9.", "No bus leaves Qom after 9."),
        ("en", AGE, 10, "At 10, you need 2 adults for bus 1001.", "At •••, you need 2 adults for bus 1001."),
        ("en", AGE, 10, "Ten is too young.", "••• is too young."),
        ("en", {**AGE, "max": 99_999}, 45_000, "45,000.00 is too little.", "••• is too little."),
        ("en", BORN, "1990-03-05", "Nobody was born 5 Mar 1990.", "Nobody was born •••."),
        ("en", BORN, "1990-03-05", "We have 05.03.90 already.", "We have ••• already."),
        ("en", ILLNESSES, "high blood pressure", "Qom treats no High Blood-Pressure.", "Qom treats no •••."),
        ("en", {"values": CITIES, "private": True}, "Yazd", "Qom is far from YAZD.", "Qom is far from •••."),
        ("fa", WITH_PIN["pin"], PIN, "کارت ۷۳۵۱-۹۰۴۶ مسدود است.", "کارت ••• مسدود است."),
        ("fa", WITH_PIN["pin"], PIN, "کارت هفتاد و سه، پنجاه و یک مسدود است.", "کارت ••• مسدود است."),
        ("fa", BORN, "1990-03-05", "متولد ۱۳۶۸/۱۲/۱۴ نداریم.", "متولد ••• نداریم."),
    ],
)
def test_a_backends_words_lose_a_private_value_however_it_is_written(language, slot, value, says, kept):
    task = FormTask(name="desk", language=language, slots={"origin": SLOTS["origin"], "secret": slot})
    privacy = privacy_of(compile_task(task), frozenset({"secret"}))
    assert without_quotes(privacy, says, [("origin", "Qom"), ("secret", value)]) == kept


@pytest.mark.parametrize("status", ["refused", "accepted"])
def test_a_backends_answer_is_said_whole_and_stored_masked(serve, webhook, status):
    webhook.respond = lambda order: (200, {"status": status, "say": "Noted 7351 9046.", "reference": f"K-{PIN}"})
    caller = Caller(serve(slots=WITH_PIN, backend={"webhook": webhook.url}))
    caller.say(f"from Qom, pin {PIN}")
    assert "Noted 7351 9046." in caller.say("yes")["say"]
    assert "Noted •••." in transcript(caller)[-1]["said"] and "9046" not in shown(caller)


def test_only_the_value_is_masked_in_the_lines_own_words(serve, webhook):
    webhook.respond = lambda order: (200, {"status": "accepted", "reference": "100010"})
    slots = {"seats": {"kind": "number", "phrases": ["{} seats"]}, "age": AGE | {"phrases": ["{} years"]}}
    sides = {"luggage": {"phrases": "luggage", "answer": "Up to 10 kilos."}}
    client = serve(slots=slots, side_requests=sides, backend={"webhook": webhook.url})
    caller = Caller(client)
    for text in ("10 seats, 10 years", "luggage", "yes"):
        caller.say(text)
    assert [turn["said"] for turn in transcript(caller)[1:]] == [
        "10 seats, ••• years. Is that right?",
        "Up to 10 kilos. 10 seats, ••• years. Is that right?",
        "Your reference number is 100010. Thank you, that is done. Goodbye.",
    ]
    baby = Caller(client)
    assert "1 year." in baby.say("2 seats, 1 years")["say"] and "••• years" in transcript(baby)[-1]["said"]


@pytest.mark.parametrize(
    ("language", "sentences", "secrets"),
    [
        (
            "en",
            [
                "I have hepatitis",
                "hepatitis",
                "from Qom and I'm HIV positive",
                "low blood sugar",
                "I don't have asthma",
            ],
            ["hepatitis", "HIV", "blood", "sugar", "asthma"],
        ),
        ("fa", ["هپاتیت دارم", "از قم، سرطان هم دارم", "صرع", "دیابتی‌ام"], ["هپاتیت", "سرطان", "صرع", "دیابتی"]),
    ],
)
@pytest.mark.parametrize("asked", ["origin", "illness"])
def test_an_answer_that_a_private_list_lacks_is_masked_asked_or_not(serve, language, sentences, secrets, asked):
    slots = {asked: CLINIC[language][asked]} | CLINIC[language]
    client = serve(slots=slots, language=language, actions=["ask", "hand_off"])
    for sentence in sentences:
        caller = Caller(client)
        assert caller.reply["ask"] == [asked]
        caller.say(sentence)
        caller.hang_up()
        assert "•••" in transcript(caller)[1]["heard"]
        assert not [secret for secret in secrets if secret in shown(caller)]
    assert not [secret for secret in secrets if secret not in repr(slots) and on_disk(client, secret)]


def said_when_asked_for_the_origin(slot, text):
    script = compile_task(FormTask(name="desk", slots={"origin": SLOTS["origin"], "secret": slot}))
    acts = script.understander.understand([Hypothesis(text)], Prompt("ask", ("origin",)), NOW)
    return masked_speech(privacy_of(script, frozenset({"secret"})), text, acts, ["origin"], NOW)[0]


@pytest.mark.parametrize(
    ("slot", "text", "kept"),
    [
        (ILLNESSES, "from Qom, please", "from Qom, please"),
        (ILLNESSES, "I have hepatitis, sorry", "I have •••, sorry"),
        (WITH_PIN["pin"], "the old bazaar", "the old bazaar"),
        (AGE, "I want a ticket", "I want a ticket"),
    ],
)
def test_a_sentence_about_something_else_keeps_its_harmless_words(slot, text, kept):
    assert said_when_asked_for_the_origin(slot, text) == kept


@pytest.mark.parametrize(
    ("slot", "text", "secret"),
    [
        (AGE, "he is forty or fifty something", "forty"),
        (AGE, "just over sixty and a half", "sixty"),
        (AGE, "he turned 47 last week, I think", "47"),
        (BORN, "born around March 5th maybe", "March"),
        (BORN, "two weeks before or after the 9th of June", "June"),
        (WITH_PIN["pin"], "it ends in double nine six", "nine"),
    ],
)
def test_a_private_value_too_vague_to_take_is_masked_all_the_same(slot, text, secret):
    assert secret not in said_when_asked_for_the_origin(slot, text)


def test_a_search_masks_its_private_slots(serve, tmp_path, later):
    (tmp_path / "trips.csv").write_text("member,destination\n55501234,Shiraz\n55509876,Yazd\n")
    slots = {"member": {"kind": "digits", "length": 8, "private": True}, "pin": WITH_PIN["pin"]}
    task = write_task(tmp_path, table="trips.csv", slots=slots, fields=["destination"], book=["pin"])
    caller = Caller(client := serve(task))
    assert caller.say("member 55501234")["offer"]["member"] == "55501234"
    caller.say("yes")
    assert PIN in caller.say(PIN)["say"]
    assert caller.say("yes")["result"]["pin"] == PIN
    assert PIN not in shown(caller) and "5550" not in shown(caller)
    later(601)
    tidy(client)
    assert holding(client, PIN) == holding(client, "55501234") - {"tasks", "sales"} == {"submissions"}
