"""yes_no, several and optional slots, and forms with two counts or two dates. The sentences are model-written."""

from functools import cache

import pytest
from language.speaking import CITIES, STARTED, form

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander

WORDS = {
    "en": (CITIES, ["meal", "blanket", "pillow"], None, None),
    "fa": (["تهران", "شیراز", "یزد"], ["غذا", "پتو", "بالش"], "خدمات", "وای‌فای"),
}
GIVEN = {"destination": "Shiraz", "leaving": "2027-01-15", "adults": 1, "children": 0}  # a Friday
OPENING = Prompt("ask", note="greeting")


def slots(language):
    cities, extras, extras_label, wifi_label = WORDS[language]
    return {
        "destination": {"values": cities},
        "leaving": {"kind": "date", "max": 90},
        "round_trip": {"kind": "yes_no"},
        "returning": {"kind": "date", "when": {"round_trip": True}},
        "adults": {"kind": "number", "min": 1, "max": 8, "default": 1},
        "children": {"kind": "number", "max": 8, "default": 0},
        "extras": {"values": extras, "several": True, "optional": True, "label": extras_label},
        "wifi": {"kind": "yes_no", "label": wifi_label},
        "promo": {"kind": "code", "pattern": "[A-Z]{2}[0-9]{2}", "optional": True},
        "born": {"kind": "date", "max": 0},
    }


@cache
def coach(language):
    return Understander(form(slots(language), language=language))


def did(text, prompt, understander=None):
    """Each slot's likeliest value, and each other act as True."""
    understander = understander or coach("en" if text.isascii() else "fa")
    acts = understander.understand([Hypothesis(text)], prompt, STARTED)[::-1]
    return {
        act.slot if act.kind == "inform" else " ".join(filter(None, (act.kind, act.slot))): act.value
        if act.kind == "inform"
        else True
        for act in acts
    }


def asking(slot, **more):
    return Prompt("ask", (slot,), held=GIVEN | more)


def read_back(**more):
    return Prompt("read_back", check=GIVEN | more, held=GIVEN | more)


def cases(table):
    return pytest.mark.parametrize(("texts", "meant"), table.items())


def each_gives(texts, prompt, meant, understander=None):
    found = {text: did(text, prompt, understander) for text in texts.split("|")}
    assert found == dict.fromkeys(found, meant)


@cases(
    {
        "yes|it is|sure|return|a round trip please|yes but I don't know when|بله|رفت و برگشت": {"round_trip": True},
        "no|no, one way|no one way|no thanks|I'm not coming back|just a single|نه|نه یک‌طرفه|فقط رفت": {
            "round_trip": False
        },
        "yes, back on Monday|yes, on Monday|آره، دوشنبه برمی‌گردم": {"round_trip": True, "returning": "2027-01-18"},
        "Monday|the 18th": {"returning": "2027-01-18"},
        "no, to Yazd": {"destination": "Yazd"},
        "actually two adults": {"adults": 2},
        "not sure|yes?": {},
    }
)
def test_a_yes_or_no_to_its_question_is_a_slots_value(texts, meant):
    each_gives(texts, asking("round_trip"), meant)


@cases(
    {
        "no wifi|without wifi|I don't need wifi|yes but no wifi|wifi: no|بدون وای‌فای|وای‌فای نمی‌خوام": {"wifi": False},
        "not a return trip|one way|یک‌طرفه": {"round_trip": False},
        "yes, one way": {"no": True, "round_trip": False},
        "the wifi is wrong": {"no": True, "deny wifi": True},
        "change the return date": {"no": True, "deny returning": True},
        "is there wifi?": {"question": True},
        "yes|yes, no extras|بله": {"yes": True},
        "yes, with wifi": {"yes": True, "wifi": True},
        "no|نه": {"no": True},
    }
)
def test_a_side_is_put_right_at_the_read_back_and_a_yes_stays_one(texts, meant):
    each_gives(texts, read_back(round_trip=True, returning="2027-01-20", wifi=True), meant)


def test_a_files_own_sides_are_understood_and_a_slot_named_like_a_yes_takes_none():
    seat = {"kind": "yes_no", "yes": ["window"], "no": ["aisle"]}
    understander = Understander(form({"by_window": seat, "confirm": {"kind": "yes_no"}}))
    prompt = Prompt("read_back", check={"by_window": True, "confirm": False})
    each_gives("aisle|not the window", prompt, {"by_window": False}, understander)
    each_gives("confirm|yes, confirm", prompt, {"yes": True}, understander)


@cases(
    {
        "a meal and a blanket|blanket, meal|everything but the pillow|yes, a meal and a blanket": {
            "extras": ("meal", "blanket")
        },
        "all of them|everything": {"extras": ("meal", "blanket", "pillow")},
        "no, just a blanket|a meal, sorry, a blanket|a blanket but no meal|all except a meal and a pillow": {
            "extras": ("blanket",)
        },
        "غذا و پتو|همه به جز بالش": {"extras": ("غذا", "پتو")},
        "no|none|no thanks|nothing|skip that|no extras|I'm fine|that's all|نه|هیچی|لازم نیست|نه غذا نه پتو": {
            "dontcare extras": True
        },
        "yes|yes please|بله": {"opening": True},
        "how much is a meal?": {"question": True},
        "all I know is Latin": {},
    }
)
def test_several_values_answer_their_question_or_are_declined(texts, meant):
    each_gives(texts, asking("extras"), meant)


@cases(
    {
        "add blankets|also a blanket|a blanket too|all the extras": {"extras": ("meal", "blanket", "pillow")},
        "yes, and a blanket": {"no": True, "extras": ("meal", "blanket", "pillow")},
        "no meal|cancel the meal|take the meal off|just the pillow": {"extras": ("pillow",)},
        "a blanket instead of the meal|swap the meal for a blanket|everything but the meal": {
            "extras": ("blanket", "pillow")
        },
        "no, a blanket": {"no": True, "extras": ("blanket",)},
        "no extras|remove the meal and the pillow": {"dontcare extras": True},
        "yes, a meal and a pillow": {"yes": True, "extras": ("meal", "pillow")},
        "everything is fine": {"yes": True},
    }
)
def test_a_change_to_a_list_gives_the_whole_new_list(texts, meant):
    each_gives(texts, read_back(extras=("meal", "pillow")), meant)


@cases(
    {
        "پتو هم اضافه کن|پتو هم می‌خوام": {"extras": ("غذا", "پتو", "بالش")},
        "غذا نمی‌خوام|غذا رو حذف کن|غذاش رو بردارید|فقط بالش": {"extras": ("بالش",)},
        "به جای غذا پتو|پتو به جای غذا": {"extras": ("پتو", "بالش")},
    }
)
def test_a_change_to_a_list_in_persian(texts, meant):
    each_gives(texts, read_back(extras=("غذا", "بالش")), meant)


def test_both_takes_a_list_of_two_and_a_required_list_cannot_be_emptied():
    understander = Understander(form({"toppings": {"values": ["ham", "olives"], "several": True}}))
    assert did("both", Prompt("ask", ("toppings",)), understander) == {"toppings": ("ham", "olives")}
    assert did("no ham", Prompt("read_back", check={"toppings": ("ham",)}), understander) == {"deny toppings": True}
    assert did("ham and olive", Prompt("ask", ("toppings",)), understander) == {"toppings": ("ham", "olives")}
    assert did("both", asking("extras")) == {}


def test_an_optional_code_is_declined_only_by_the_whole_sentence():
    each_gives("no|I don't have one|no I don't|I don't have a promo|ندارم", asking("promo"), {"dontcare promo": True})
    assert "dontcare promo" not in did("no, wait, it's somewhere in my email", asking("promo"))


@cases(
    {
        "two adults and a child|دو بزرگسال و یک بچه": {"adults": 2, "children": 1},
        "me and my two kids|من و دو تا بچه‌ام": {"adults": 1, "children": 2},
        "two people with two kids|دو نفر با دو تا بچه": {"adults": 2, "children": 2},
        "برای یزد، یه نفر": {"destination": "یزد", "adults": 1},
        "no children|بدون بچه": {"children": 0},
        "a ticket for a child": {"children": 1},
        "two seats|a ticket for two|دو تا بلیت": {"adults": 2},
        "two|for two nights": {},
        "out on Friday and back on Monday|جمعه میرم و دوشنبه برمی‌گردم|رفت جمعه برگشت دوشنبه": {
            "leaving": "2027-01-08",
            "returning": "2027-01-11",
        },
        "from the 3rd to the 9th|tomorrow, back six days later": {"leaving": "2027-01-03", "returning": "2027-01-09"},
        "از سوم تا نهم": {"leaving": "2027-01-23", "returning": "2027-01-29"},
        "on Monday|Sunday, no, Monday|4 January": {"leaving": "2027-01-04"},
        "a return on Monday": {"round_trip": True, "leaving": "2027-01-04"},
        "5 March 1980|I was born on 5 March 1980": {"born": "1980-03-05"},
        "5 December": {"unfit leaving": True},
    }
)
def test_counts_and_dates_in_a_first_sentence_find_their_slots(texts, meant):
    each_gives(texts, OPENING, meant)


@cases(
    {
        "add a child|plus one child|another child|یک بچه اضافه کن": {"children": 2},
        "yes, and add a child": {"no": True, "children": 2},
        "yes, and a child": {"children": 1},
        "yes, two adults and a child": {"yes": True, "adults": 2, "children": 1},
        "just me|خودم تنها": {"adults": 1},
        "add eight children": {"unfit children": True, "deny children": True},
        "don't add a child": {"deny children": True},
    }
)
def test_a_count_with_a_default_is_added_to(texts, meant):
    each_gives(texts, read_back(adults=2, children=1), meant)


def test_a_no_to_how_many_children_is_none():
    each_gives("no|none|نه", asking("children"), {"children": 0})
    assert did("no", asking("adults")) == {"no": True}


def test_a_refused_value_does_not_decline_the_rest_of_its_list():
    each_gives("I'm allergic to the blanket|anything but a meal", asking("extras"), {"opening": True})
    assert did("to Yazd without a meal", OPENING) == {"destination": "Yazd"}


def test_the_way_back_is_reckoned_from_the_day_of_leaving():
    prompt = asking("returning", round_trip=True)
    each_gives("Monday|the 18th|three days later|after three days|دوشنبه", prompt, {"returning": "2027-01-18"})
    assert did("the same day", prompt) == {"returning": "2027-01-15"}


@cases(
    {
        "27th of the 9th 1979|twenty seven oh nine seventy nine|27091979|2709 79|27091 979|9 27 79|oh, 27 09 79": {
            "born": "1979-09-27"
        },
        "پنج مهر شصت|۶۰/۷/۵|پنج هفت شصت|سال شصت ماه هفت روز پنج|۱۳۶۰۰۷۰۵|پنج هفت هزار و سیصد و شصت|۲۷ ۹ ۱۹۸۱": {
            "born": "1981-09-27"
        },
        "31 02 1980|1987|۳۱ ۷ ۱۳۶۰": {},
    }
)
def test_a_date_of_birth_is_read_however_its_figures_are_grouped(texts, meant):
    each_gives(texts, asking("born"), meant)


def test_a_date_of_birth_with_its_year_outranks_one_without():
    heard = [Hypothesis("5 March", 0.6), Hypothesis("5 March 1980", 0.4)]
    assert coach("en").understand(heard, asking("born"), STARTED)[0].value == "1980-03-05"


def test_a_short_description_names_its_slot():
    understander = Understander(form({"cover": {"kind": "yes_no", "description": "The excess waiver"}}))
    assert did("no excess waiver", Prompt("read_back", check={"cover": True}), understander) == {"cover": False}


def test_a_few_examples_make_no_value_go_worse():
    examples = ["I need a ticket", "two seats to [Shiraz](destination) please", "I travel on [Friday](leaving)"]
    taught = Understander(form(slots("en"), examples=examples))
    for text in ("Yazd please", "to Yazd tomorrow and back on Friday", "two seats for Monday", "I live at 3 Mill Lane"):
        heard = [Hypothesis(text)]
        assert taught.understand(heard, OPENING, STARTED) == coach("en").understand(heard, OPENING, STARTED)


def test_a_table_is_booked_in_a_diners_own_words():
    understander = Understander(
        form({"day": {"kind": "date"}, "at": {"kind": "time"}, "people": {"kind": "number"}}, timezone="UTC")
    )
    meant = {"people": 4, "day": "2027-01-27", "at": "20:00"}
    each_gives("a patio table for 4 on the 27th, around 8pm", OPENING, meant, understander)
    each_gives("any tables free in half an hour?", OPENING, {"day": "2027-01-02", "at": "09:30"}, understander)
    assert "at" not in did("I'll call back in ten minutes", OPENING, understander)


@pytest.mark.parametrize(
    ("language", "words", "wish", "yes", "refusal"),
    [
        (
            "en",
            {"description": "Cancel a booking"},
            "cancel my booking to Shiraz",
            "yes, cancel it",
            "no, don't cancel it",
        ),
        (
            "en",
            {"read_back": "{destination}. Shall I cancel it?"},
            "I booked to Shiraz, cancel it",
            "cancel it",
            "don't cancel it",
        ),
        ("fa", {"description": "لغو رزرو"}, "بلیت شیراز رو لغو کنید", "بله لغوش کنید", "نه لغوش نکنید"),
    ],
)
def test_a_task_about_cancelling_takes_its_own_words_plainly(language, words, wish, yes, refusal):
    destination = {"destination": slots(language)["destination"]}
    cancelling = Understander(form(destination, language=language, **words))
    city = WORDS[language][0][1]
    prompt = Prompt("read_back", check={"destination": city})
    assert did(wish, OPENING, cancelling) == {"destination": city}
    assert did(yes, prompt, cancelling) == {"yes": True}
    assert did(refusal, prompt, cancelling) == {"no": True}
    assert did(wish, OPENING, coach(language)) == {"undo": True, "mention destination": True}
    assert "yes" not in did(yes, prompt, coach(language))
