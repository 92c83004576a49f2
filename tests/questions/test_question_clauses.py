"""Which clauses are questions, and what is left for the grammar. The sentences are model-written."""

import re

import pytest
from language.speaking import STARTED, example, form

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander, best_answer, best_values

FRIDAY, MONDAY = "2027-01-08", "2027-01-04"
CITIES = {"ticket": ("Tehran", "Shiraz"), "ticket-fa": ("تهران", "شیراز")}


def route(text):
    task = "ticket" if text.isascii() else "ticket-fa"
    return example(task), dict(zip(("origin", "destination"), CITIES[task], strict=True))


def at_the_read_back(text):
    """As typed, and as a recogniser may give it."""
    understander, cities = route(text)
    held = cities | {"date": FRIDAY, "seats": 2}
    for said in (text, re.sub(r"[,.?،؟]", "", text).lower()):
        yield understander.understand([Hypothesis(said)], Prompt("read_back", check=held, held=held), STARTED)


def questions(acts):
    return {act.slot for act in acts if act.kind == "question"}


@pytest.mark.parametrize(
    "text",
    [
        "Yes, and how much is it?",
        "Sounds good. Tell me the address.",
        "Yes, does it stop in Qom?",
        "That's right, but how much for three?",
        "Yes please, can I get their phone number?",
        "Yes, is there a bus back on Monday?",
        "Correct. What time does it leave, and is the ticket refundable?",
        "Yes, but first, can I bring my dog?",
        "Yes. Does it have wifi? Air conditioning?",
        "Yes, I'd like to know where it stops.",
        "Yes, can you help me with the address?",
        "بله، چنده؟",
        "بله، قیمتش چنده؟",
        "آره، فقط تو قم توقف داره؟",
        "درسته، برای سه نفر چقدر میشه؟",
        "باشه، آدرس ترمینال رو بگید.",
        "بله، ساعت چند حرکت می‌کنه؟",
        "آره، اتوبوسش کولر داره؟",
    ],
)
def test_a_yes_with_a_question_is_both_and_gives_no_value(text):
    for acts in at_the_read_back(text):
        assert (best_answer(acts), questions(acts), best_values(acts)) == ("yes", {None}, {})


@pytest.mark.parametrize(
    "text",
    [
        "Is it cheaper on Monday?",
        "How much for three?",
        "What's the weather like in Yazd?",
        "How many seats are left?",
        "What day does it arrive?",
        "دوشنبه ارزون‌تره؟",
        "برای سه نفر چقدر میشه؟",
        "هوای یزد چطوریه؟",
    ],
)
def test_a_value_inside_a_question_is_no_correction_and_no_answer_to_it(text):
    for acts in at_the_read_back(text):
        assert [(act.kind, act.slot) for act in acts] == [("question", None)]


@pytest.mark.parametrize(
    "text",
    [
        "Can you make it Monday?",
        "How about Monday?",
        "Is it possible to go on Monday?",
        "Would Monday work?",
        "Can it be on Monday?",
        "Who said Friday? Monday.",
        "What no Monday",
        "I wouldn't mind Monday.",
        "I'm not busy on Monday.",
        "دوشنبه چی؟",
        "با دوشنبه مشکلی ندارم.",
        "دوشنبه بدم نمیاد.",
        "نه، دوشنبه راحت‌تره.",
        "Are there any buses on Monday?",
        "No, can we go on Monday?",
        "میشه دوشنبه باشه؟",
        "دوشنبه چطوره؟",
        "برای دوشنبه جا داره؟",
    ],
)
def test_a_request_in_the_form_of_a_question_is_a_correction(text):
    for acts in at_the_read_back(text):
        assert (best_values(acts), questions(acts)) == ({"date": MONDAY}, set())


@pytest.mark.parametrize(
    "text",
    [
        "No, three seats, and does it stop in Qom?",
        "Does it stop in Qom? Actually, make it three seats.",
        "How much is it? Oh, and it's three seats, not two.",
        "Why two? I said three seats.",
        "چرا دو نفر؟ گفتم سه نفر.",
        "نه، سه نفر، قیمتش چنده؟",
        "قیمتش چنده؟ راستی سه نفریم.",
    ],
)
def test_a_correction_beside_a_question_is_taken(text):
    for acts in at_the_read_back(text):
        assert (best_values(acts), questions(acts)) == ({"seats": 3}, {None}) and best_answer(acts) != "yes"


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("Which day was that?", {"date"}),
        ("Sorry, what was the date again?", {"date"}),
        ("Did you say Shiraz?", {"destination"}),
        ("Did you say from Yazd?", {"origin"}),
        ("Did you say Yazd?", {"origin", "destination"}),
        ("How many seats?", {"seats"}),
        ("Is that for two?", {"seats"}),
        ("Where am I going?", {"destination"}),
        ("چه روزی بود؟", {"date"}),
        ("گفتید شیراز؟", {"destination"}),
        ("چند نفر؟", {"seats"}),
        ("مقصدش کجا بود؟", {"destination"}),
    ],
)
def test_a_question_about_what_is_held_names_its_slot(text, slots):
    for acts in at_the_read_back(text):
        assert (questions(acts), best_values(acts)) == (slots, {})


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Hold on.", "wait"),
        ("Yes, wait a second, please.", "wait"),
        ("Hang on, let me check my diary.", "wait"),
        ("Yes, I need to check with my wife.", "wait"),
        ("I'll think about it.", "wait"),
        ("یه لحظه صبر کنید.", "wait"),
        ("بذار تقویممو نگاه کنم.", "wait"),
        ("Thank you very much.", "thanks"),
        ("خیلی ممنون.", "thanks"),
        ("What was that?", "repeat"),
        ("چی گفتید؟", "repeat"),
    ],
)
def test_a_sentence_that_answers_nothing_is_no_yes(text, kind):
    for acts in at_the_read_back(text):
        assert [act.kind for act in acts] == [kind]


@pytest.mark.parametrize(
    ("text", "values", "asks"),
    [
        ("could you find me a bus to Yazd?", {"destination": "Yazd"}, False),
        ("are there any buses on Monday?", {"date": MONDAY}, False),
        ("what goes to Yazd on Monday?", {"destination": "Yazd", "date": MONDAY}, False),
        ("how much is it to Yazd for two people?", {"destination": "Yazd"}, True),
        ("I need a bus to Yazd does it stop in Qom", {"destination": "Yazd"}, True),
        ("I want to know if a bus goes to Yazd", {"destination": "Yazd"}, False),
        ("hold on, to Yazd", {"destination": "Yazd"}, False),
        ("can I bring my dog?", {}, True),
        ("برای دوشنبه اتوبوس دارید؟", {"date": MONDAY}, False),
        ("به یزد چقدر میشه", {"destination": "یزد"}, True),
    ],
)
def test_an_opening_in_the_form_of_a_question_keeps_its_values(text, values, asks):
    opening = Prompt("ask", ("origin", "destination"), note="greeting")
    acts = route(text)[0].understand([Hypothesis(text)], opening, STARTED)
    assert (best_values(acts), bool(questions(acts))) == (values, asks)


@pytest.mark.parametrize(
    "text",
    [
        "I need to find a bus.",
        "I need to check my calendar.",
        "I need help finding a bus.",
        "I have a trip soon. Would you be able to help me find a bus?",
        "Please search me a bus?",
        "Can you call me a cab? I'm ok with a shared one.",
    ],
)
def test_a_first_sentence_that_only_says_what_is_wanted_is_no_aside_and_no_command(text):
    opening = Prompt("ask", ("origin", "destination"), note="greeting")
    assert {act.kind for act in route(text)[0].understand([Hypothesis(text)], opening, STARTED)} <= {"opening"}


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Monday. Is there anything available?", False),
        ("Can you make it Monday, if that is no trouble to you?", False),
        ("Does it run on Monday?", True),
    ],
)
def test_an_answer_keeps_its_value_in_the_form_of_a_question(text, asks):
    acts = route(text)[0].understand([Hypothesis(text)], Prompt("ask", ("date",)), STARTED)
    assert (best_values(acts), bool(questions(acts))) == ({"date": MONDAY}, asks)


def test_a_listed_name_or_a_note_may_have_the_form_of_a_question():
    understander = Understander(form({"film": {"values": ["What Men Want", "Us"]}, "note": {"kind": "text"}}))

    def values(text, prompt):
        return best_values(understander.understand([Hypothesis(text)], prompt, STARTED))

    assert values("no, What Men Want", Prompt("confirm", check={"film": "Us"})) == {"film": "What Men Want"}
    assert values("is it near the door?", Prompt("ask", ("note",))) == {"note": "is it near the door?"}


@pytest.mark.parametrize("text", ["not Shiraz, to Yazd", "who said Shiraz, to Yazd"])
def test_a_refused_value_and_its_replacement_are_no_refused_journey(text):
    typed, _ = at_the_read_back(text)
    assert [(act.kind, act.slot, act.value) for act in typed] == [("inform", "destination", "Yazd")]
