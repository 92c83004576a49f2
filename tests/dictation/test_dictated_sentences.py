"""What one sentence means for a name, a code or a text. The sentences are model-written."""

from datetime import UTC, datetime
from functools import cache

import pytest

from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.keypad import keys_complete
from sokhan.language.understanding import Understander, best_answer, best_values
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask

NOW = datetime(2027, 1, 2, 9, tzinfo=UTC)
SEATS, CODE = {"kind": "number", "min": 1, "max": 9}, {"kind": "code", "pattern": "[A-Z]{2}[0-9]{4}"}
TASKS = {
    "en": {
        "slots": {
            "city": {"values": ["Tehran", "Shiraz"], "phrases": ["to {}"]},
            "seats": SEATS | {"phrases": ["{} seats"]},
            "passenger": {"kind": "name"},
            "reference": CODE,
            "note": {"kind": "text", "optional": True},
        },
        "side_requests": {"pets": {"phrases": ["pet policy"], "answer": "No pets."}},
    },
    "fa": {
        "language": "fa",
        "slots": {
            "city": {"values": ["تهران", "شیراز"], "label": "مقصد", "phrases": ["به {}"]},
            "passenger": {"kind": "name", "label": "نام مسافر"},
            "reference": CODE | {"label": "کد رزرو"},
            "national_id": {"kind": "digits", "check": "iran_national_id", "label": "کد ملی"},
            "mobile": {"kind": "digits", "check": "iran_mobile", "label": "شماره موبایل"},
            "note": {"kind": "text", "optional": True, "label": "توضیحات"},
        },
    },
    "trip": {
        "slots": {
            "city": {"values": ["Yazd", "New York"]},
            "day": {"kind": "date"},
            "passenger": {"kind": "name"},
            "born": {"kind": "date", "max": 0},
        }
    },
    "trip-fa": {
        "language": "fa",
        "slots": {
            "destination": {"values": ["یزد", "تبریز"]},
            "children": {"kind": "number", "max": 8, "default": 0},
            "passenger": {"kind": "name"},
            "born": {"kind": "date", "max": 0},
        },
    },
    "parts": {"slots": {"first_name": {"kind": "name"}, "last_name": {"kind": "name"}, "voucher": {"kind": "code"}}},
    "parts-fa": {
        "language": "fa",
        "slots": {"a": {"kind": "name", "label": "نام"}, "b": {"kind": "name", "label": "نام خانوادگی"}},
    },
}


@cache
def understander(task):
    return Understander(FormTask.model_validate({"name": "trip", "timezone": "UTC", **TASKS[task]}))


def acts(task, text, prompt):
    return understander(task).understand([Hypothesis(text)], prompt, NOW)


def answer_to(task, slots, text):
    return best_values(acts(task, text, Prompt("ask", tuple(slots.split()))))


def at_read_back(task, held, text):
    said = acts(task, text, Prompt("read_back", check=held, held=held))
    return best_answer(said), {slot: value for slot, value in best_values(said).items() if value != held.get(slot)}


@pytest.mark.parametrize(
    ("task", "text", "name"),
    [
        ("en", "john smith", "John Smith"),
        ("en", "JOHN SMITH", "John Smith"),
        ("en", "Yes, it's Sara Karimi, thanks.", "Sara Karimi"),
        ("en", "my name is ronald mcdonald", "Ronald McDonald"),
        ("en", "it's under sean o'brien", "Sean O'Brien"),
        ("en", "anna van der berg", "Anna van der Berg"),
        ("en", "DeShawn MacIntyre-Lee", "DeShawn MacIntyre-Lee"),
        ("en", "mary-jane watson", "Mary-Jane Watson"),
        ("en", "Mr Will Young", "Will Young"),
        ("en", "april may", "April May"),
        ("en", "Mike Oscar", "Mike Oscar"),
        ("en", "José Núñez", "José Núñez"),
        ("en", "John F. Kennedy", "John F. Kennedy"),
        ("en", "Li Na", "Li Na"),
        ("en", "Ali Tehrani", "Ali Tehrani"),
        ("en", "sam", "Sam"),
        ("en", "Anna March", "Anna March"),
        ("en", "it's for john smith", "John Smith"),
        ("fa", "به‌نام بهنام نوری", "بهنام نوری"),
        ("en", "S M Y T H", "Smyth"),
        ("en", "j o h n s m i t h", "John Smith"),
        ("en", "K-A-T-H-R-Y-N-N Z-O-L-L", "Kathrynn Zoll"),
        ("en", "a double n a space l double e", "Anna Lee"),
        ("en", "kilo alpha romeo lima", "Karl"),
        ("en", "T for Tommy, O for orange, M for mother", "Tom"),
        ("en", "John Smith, that's S M Y T H", "John Smyth"),
        ("en", "John, S M I T H", "John Smith"),
        ("en", "Catherine Jones with a K", "Katherine Jones"),
        ("en", "Sarah with an H", "Sarah"),
        ("en", "first name John, last name Smith", "John Smith"),
        ("fa", "علی رضایی", "علی رضایی"),
        ("fa", "اسمم مریم احمدیه", "مریم احمدی"),
        ("fa", "به نام آرش حسن‌زاده لطفا", "آرش حسن‌زاده"),
        ("fa", "من آذر كريمي هستم", "آذر کریمی"),
        ("fa", "رضا تهرانی", "رضا تهرانی"),
        ("fa", "مرضیه", "مرضیه"),
        ("fa", "زهرا محمدی", "زهرا محمدی"),
        ("fa", "بهار", "بهار"),
        ("fa", "به اسم خودمه، نسیم پیام", "نسیم پیام"),
        ("en", "grace", "Grace"),
        ("fa", "صاد الف دال قاف", "صادق"),
        ("fa", "ر ض ا", "رضا"),
    ],
)
def test_a_name_is_said_or_spelt(task, text, name):
    assert answer_to(task, "passenger", text) == {"passenger": name}


NO_NAMES = {
    "en": "I don't know|hold on|Hold On|yes|No|repeat that|goodbye|pet policy|Pet Policy|actually cancel my booking"
    "|why do you need it?|one moment please|hmm|42|can I bring my dog|operator|start again|I need a wheelchair"
    "|Thank You",
    "fa": "نمی‌دونم|یه لحظه|بله|نه|دوباره بگید|خداحافظ|بلیطم رو کنسل کنید|یادم نیست",
}


@pytest.mark.parametrize(("task", "text"), [(task, text) for task in NO_NAMES for text in NO_NAMES[task].split("|")])
def test_other_answers_do_not_become_a_name(task, text):
    assert "passenger" not in answer_to(task, "passenger", text)


@pytest.mark.parametrize(
    ("task", "asked", "text", "values"),
    [
        (
            "en",
            "city",
            "two seats to Shiraz for Sara Karimi",
            {"seats": 2, "city": "Shiraz", "passenger": "Sara Karimi"},
        ),
        ("en", "city", "Shiraz, and my name is sara karimi", {"city": "Shiraz", "passenger": "Sara Karimi"}),
        ("en", "city", "San Marino", {}),
        ("en", "city", "I want to ask about Pizza Euforia", {}),
        ("en", "passenger", "make it Shiraz", {"city": "Shiraz"}),
        ("en", "passenger", "john smith and two seats", {"passenger": "John Smith", "seats": 2}),
        ("en", "city", "I'm going to Bandar Anzali", {}),
        ("en", "city", "cancel AB1234", {"reference": "AB1234"}),
        ("en", "city", "Shiraz at 1030", {"city": "Shiraz"}),
        ("en", "seats passenger", "two, John Smith", {"seats": 2, "passenger": "John Smith"}),
        ("en", "passenger city", "Shiraz", {"city": "Shiraz"}),
        ("en", "reference", "AB1234 and two seats", {"reference": "AB1234", "seats": 2}),
        ("en", "reference", "ab1234, under John Smith", {"reference": "AB1234", "passenger": "John Smith"}),
        ("fa", "city", "به شیراز به نام علی رضایی", {"city": "شیراز", "passenger": "علی رضایی"}),
        ("fa", "city", "رزرو AB1234 رو لغو کنید", {"reference": "AB1234"}),
        ("fa", "city", "کد ملی من ۰۰۱۳۵۴۲۴۱۹ است", {"national_id": "0013542419"}),
        ("fa", "mobile", "+98 912 345 6789", {"mobile": "09123456789"}),
        ("fa", "mobile", "صفر نهصد و دوازده سیصد و چهل و پنج شصت و هفت هشتاد و نه", {"mobile": "09123456789"}),
        ("parts", "first_name", "Mary Ann van Dyke", {"first_name": "Mary Ann", "last_name": "van Dyke"}),
        ("parts", "last_name", "Smith", {"last_name": "Smith"}),
        ("parts", "first_name", "my surname is Smith", {"last_name": "Smith"}),
        ("parts", "first_name last_name", "J-O-N D-O-E", {"first_name": "Jon", "last_name": "Doe"}),
        ("parts", "voucher", "it is save 20", {"voucher": "SAVE20"}),
        ("parts", "voucher", "the code is X9 7Q please", {"voucher": "X97Q"}),
        ("parts", "voucher", "I don't have one", {}),
        ("parts", "first_name", "at 10am on the 25th", {}),
        ("parts-fa", "a", "محمد رضا حسن زاده", {"a": "محمد رضا", "b": "حسن زاده"}),
        ("parts-fa", "a", "فامیلم کریمیه", {"b": "کریمی"}),
    ],
)
def test_each_slot_takes_its_part_of_a_sentence(task, asked, text, values):
    assert answer_to(task, asked, text) == values


@pytest.mark.parametrize(
    ("task", "text", "code"),
    [
        ("en", "ab 1234", "AB1234"),
        ("en", "It's AB-1234, thanks", "AB1234"),
        ("en", "a b one two three four", "AB1234"),
        ("en", "T for Tommy B for Bob double seven oh one", "TB7701"),
        ("en", "t 4 Tommy b 4 Bob 1 2 3 4", "TB1234"),
        ("en", "B for Peter, M as in Nancy, 1234", "PN1234"),
        ("en", "x-ray whiskey twelve thirty four", "XW1234"),
        ("en", "double you see 1 to 3 for", "WC1234"),
        ("en", "double A triple five nine", "AA5559"),
        ("en", "apple banana 1 2 3 4", "AB1234"),
        ("en", "AB1234, sorry, AB1235", "AB1235"),
        ("en", "AB1235 not AB1234", "AB1235"),
        ("en", "SO1234", "SO1234"),
        ("en", "OK 1234", "OK1234"),
        ("en", "AB12345", None),
        ("en", "it is B1234", None),
        ("en", "AB1234 5", None),
        ("fa", "AB۱۲۳۴", "AB1234"),
        ("fa", "ای بی دوازده سی و چهار", "AB1234"),
        ("fa", "بی سی هزار و دویست و سی و چهار", "BC1234"),
        ("fa", "کدم اِم کیو دو تا هفت صفر نه هست", "MQ7709"),
    ],
)
def test_a_code_follows_its_pattern_in_any_spelling_alphabet(task, text, code):
    assert answer_to(task, "reference", text).get("reference") == code


@pytest.mark.parametrize(
    ("task", "slot", "held", "text", "value"),
    [
        ("en", "passenger", "Catherine Clark", "no, Catherine with a K", "Katherine Clark"),
        ("en", "passenger", "Carl Jones", "no, with a K", "Karl Jones"),
        ("en", "passenger", "Jon Smith", "with an H", "John Smith"),
        ("en", "passenger", "Steven Hill", "no, with PH", "Stephen Hill"),
        ("en", "passenger", "Tom Green", "no, with an E at the end", "Tom Greene"),
        ("en", "passenger", "Sarah Lee", "without the H", "Sara Lee"),
        ("en", "passenger", "Jon Smith", "the second letter is A", "Jan Smith"),
        ("en", "passenger", "Jon Smith", "the third letter of the surname is Y", "Jon Smyth"),
        ("en", "passenger", "Alan Jones", "no, double L", "Allan Jones"),
        ("en", "passenger", "Ana Smith", "two Ns", "Anna Smith"),
        ("en", "passenger", "Phillip Jones", "no, one L", "Philip Jones"),
        ("en", "passenger", "John Smith", "Y not I", "John Smyth"),
        ("en", "passenger", "John Smith", "the surname is spelt S M Y T H E", "John Smythe"),
        ("en", "passenger", "John Smith", "no, Smyth", "John Smyth"),
        ("en", "passenger", "John Smith", "no, the first name is Peter", "Peter Smith"),
        ("en", "passenger", "John Smith", "yes, Jane Doe", "Jane Doe"),
        ("en", "passenger", "John Smith", "change the passenger to jane doe", "Jane Doe"),
        ("en", "reference", "AD1234", "B not D", "AB1234"),
        ("en", "reference", "AB1234", "yes but the last digit is 5", "AB1235"),
        ("en", "reference", "AB1234", "no, the first digit is nine", "AB9234"),
        ("en", "reference", "AB1234", "the last two digits are 7 8", "AB1278"),
        ("en", "reference", "AB1234", "it starts with K for kilo", "KB1234"),
        ("en", "reference", "AB1234", "no it's CD5678", "CD5678"),
        ("en", "note", "aisle seat", "change the note to By the window, please", "By the window, please"),
        ("en", "note", "aisle seat", "the note is wrong, it should be no onions", "no onions"),
        ("en", "note", "aisle seat", "note: ring twice", "ring twice"),
        ("fa", "note", "صندلی جلو", "نه، توضیحات کنار پنجره", "کنار پنجره"),
        ("fa", "passenger", "سابر کریمی", "نه، با ص", "صابر کریمی"),
        ("fa", "passenger", "علی تاهری", "با طای دسته‌دار", "علی طاهری"),
        ("fa", "passenger", "علی کریمی", "نه، به نام رضا احمدی", "رضا احمدی"),
        ("fa", "reference", "AB1234", "رقم آخر پنجه", "AB1235"),
        ("fa", "reference", "AD1234", "بی نه دی", "AB1234"),
    ],
)
def test_a_correction_at_the_read_back_reaches_the_slot_and_is_no_yes(task, slot, held, text, value):
    answer, changed = at_read_back(task, {"city": TASKS[task]["slots"]["city"]["values"][0], slot: held}, text)
    assert changed == {slot: value}
    assert answer != "yes"


HELD = {"city": "Tehran", "seats": 2, "passenger": "John Smith", "reference": "AB1234"}


@pytest.mark.parametrize(
    "text",
    [
        "yes, John Smith",
        "yes AB1234",
        "yes, for John Smith",
        "Yes, the name is john smith.",
        "yes, AB1234 is right",
        "yes, John",
    ],
)
def test_a_yes_that_repeats_the_value_stays_a_yes(text):
    assert at_read_back("en", HELD, text) == ("yes", {})


@pytest.mark.parametrize("text", ["yes AB123", "yes, AB1235", "yes, John Smith, but wait", "John Smith", "yes, Smyth"])
def test_a_yes_with_anything_else_is_not_one(text):
    assert at_read_back("en", HELD, text)[0] != "yes"


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("no, Shiraz", {"city": "Shiraz"}),
        ("no, Paris", {}),
        ("with a child", {}),
        ("three seats not two", {"seats": 3}),
        ("the name is wrong", {}),
    ],
)
def test_another_slots_correction_leaves_the_name_and_code_alone(text, changed):
    assert at_read_back("en", HELD, text)[1] == changed


@pytest.mark.parametrize(
    ("task", "text"),
    [
        ("en", "I need help with the stairs, my name is on the door."),
        ("en", "I changed my mind"),
        ("en", "no onions"),
        ("en", "two bags to Shiraz, ref AB1234"),
        ("en", "<b>{city}</b>"),
        ("fa", "لطفاً صندلی کنار پنجره باشد."),
    ],
)
def test_text_is_taken_as_it_was_said(task, text):
    assert answer_to(task, "note", text) == {"note": text}


@pytest.mark.parametrize(
    ("task", "text", "kind"),
    [
        ("en", "no thanks", "dontcare"),
        ("en", "nothing", "dontcare"),
        ("en", "repeat that please", "repeat"),
        ("en", "goodbye", "bye"),
        ("en", "yes please", "opening"),
        ("fa", "بله", "opening"),
        ("en", "pet policy", "side"),
        ("en", "word " * 101, "unfit"),
        ("fa", "نه ممنون", "dontcare"),
        ("fa", "خداحافظ", "bye"),
    ],
)
def test_only_plain_commands_escape_a_text(task, text, kind):
    assert [act.kind for act in acts(task, text, Prompt("ask", ("note",)))] == [kind]


def test_a_name_that_is_called_wrong_is_denied_whatever_its_label():
    assert Act("deny", "passenger") in acts("en", "the name is wrong", Prompt("read_back", check=HELD, held=HELD))


def test_a_wish_in_a_lines_own_words_is_not_taken_for_a_name():
    tasks = {
        "send": {"examples": ["send a parcel", "new shipment"], "slots": {"sender": {"kind": "name"}}},
        "track": {"examples": ["track my parcel", "parcel tracking for John Parcel"], "slots": {"label": CODE}},
    }
    line = Understander(LineTask.model_validate({"name": "post", "timezone": "UTC", "tasks": tasks}))
    asked = Prompt("ask", ("sender",), task="send")
    assert best_values(line.understand([Hypothesis("track parcel")], asked, NOW)) == {"task": "track"}
    assert best_values(line.understand([Hypothesis("John Parcel")], asked, NOW)) == {"sender": "John Parcel"}


def test_a_text_that_is_approved_or_repeated_stays_as_it_is():
    held = {"city": "Tehran", "note": "ring twice"}
    assert at_read_back("en", held, "the note is fine but go to Shiraz")[1] == {"city": "Shiraz"}
    assert at_read_back("en", held, "Yes, the note is ring twice.") == ("yes", {})


def test_a_whole_value_is_read_by_its_kind():
    value = understander("en").value
    assert value("passenger", "sean o'brien", NOW) == "Sean O'Brien"
    assert value("reference", "ab 1234", NOW) == value("reference", "alpha bravo 1234", NOW) == "AB1234"
    assert value("reference", "AB123", NOW) is None
    assert understander("fa").value("national_id", "0013542418", NOW) is None


@pytest.mark.parametrize(
    "piece", ["a ", "1 ", "to 2 ", "double ", "Ab ", "name is ", "a not ", "one ", "بی ", "دو تا "]
)
def test_the_longest_sentence_gives_no_value_that_breaks_a_pattern(piece):
    task = "en" if piece.isascii() else "fa"
    held = {"passenger": "John Smith", "reference": "AB1234"}
    for slot in held:
        said = acts(task, piece * (1000 // len(piece)), Prompt("ask", (slot,), held=held))
        assert len(said) < 30
        assert len(str(best_values(said).get("reference", "AB1234"))) == 6


@pytest.mark.parametrize("city", ["Yazd", "New York"])
def test_other_slots_values_in_capitals_are_no_name(city):
    wanted, opening = {"city": city, "day": "2027-01-08"}, Prompt("ask", ("city", "day"), note="greeting")
    assert best_values(acts("trip", f"{city} Friday", opening)) == wanted
    assert answer_to("trip", "passenger", f"no, {city} Friday") == wanted


@pytest.mark.parametrize(
    ("task", "text", "values"),
    [
        ("trip", "actually make it Yazd", {"city": "Yazd"}),
        ("trip", "sorry, I meant Yazd", {"city": "Yazd"}),
        ("trip", "no, Robin Yazd", {"passenger": "Robin Yazd"}),
        ("trip", "jo li", {"passenger": "Jo Li"}),
        ("trip", "Max Born", {"passenger": "Max Born"}),
        ("trip", "John Smith born 3 March 1990", {"passenger": "John Smith", "born": "1990-03-03"}),
        ("trip-fa", "نه بکنش تبریز", {"destination": "تبریز"}),
        ("trip-fa", "مینا کریمی متولد ۵ تیر ۱۳۶۰", {"passenger": "مینا کریمی", "born": "1981-06-26"}),
        ("trip-fa", "اسم خانمم", {}),
    ],
)
def test_a_name_takes_only_its_own_words_of_the_answer(task, text, values):
    assert answer_to(task, "passenger", text) == values


def test_a_counted_word_is_no_doubled_letter():
    held = {"destination": "یزد", "children": 0, "passenger": "سارا احمدی"}
    assert at_read_back("trip-fa", held, "دو تا بچه")[1] == {"children": 2}


@pytest.mark.parametrize(("task", "text"), [("trip", "hold on"), ("trip-fa", "یه لحظه صبر کنید")])
def test_asking_for_time_at_the_read_back_is_no_miss(task, text):
    held = {"passenger": "Sara Karimi", "born": "1990-03-03"}
    assert acts(task, text, Prompt("read_back", check=held, held=held)) == [Act("wait")]


def test_a_codes_digits_can_be_keyed_after_its_letters_were_said():
    prompt = Prompt("ask", ("reference",), note="so_far", about=("reference",), unplaced=("AB",))
    assert understander("en").keys("1234", prompt, NOW) == [Act("spelt", "reference", "1234")]
    slots = understander("en").grammar.task.slots
    assert [keys_complete(keys, prompt, slots) for keys in ("1", "123", "1234")] == [False, False, True]
