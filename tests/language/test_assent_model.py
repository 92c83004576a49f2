"""A yes in words that the grammar lacks, and what keeps the model from giving one. The sentences are model-written."""

import random

import pytest
from language.speaking import STARTED, form
from language.test_assent import books, read_back

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.nlu.assent import SURE
from sokhan.language.nlu.assent_model import load_assent_model
from sokhan.language.nlu.slips import meant_by
from sokhan.language.pack import load_language
from sokhan.language.understanding import Understander
from training import assent_replies


def call_for(text):
    return read_back("en" if text.isascii() else "fa")


@pytest.mark.parametrize(
    "text",
    [
        "Yep, you have all the details right.",
        "That fits my schedule perfectly.",
        "That sounds like it will work out great.",
        "I agree with that.",
        "Yes, I think that will work.",
        "Yes, that makes sense.",
        "Yes, can't wait!",
        "yes that is corect",
        "yesss pefect",
        "all the detials are fine",
        "بله میخوام رزرو کنم",
        "بله این دفعه درسته",
        "بله به نظرم درسته",
    ],
)
def test_the_model_books_a_yes_that_the_grammar_lacks(text):
    call = call_for(text)
    (yes,) = call.understand([Hypothesis(text)])
    assert yes.kind == "yes" and SURE <= yes.confidence < 1 and call.hear(text).submitting


@pytest.mark.parametrize(
    "text",
    [
        "that would have been great",
        "that's what you think",
        "that's a lot",
        "it has to be right",
        "the date is right",
        "okay so what I want",
        "get it right this time",
        "the correct details please",
        "oh that's just great",
        "I want to hear the details",
        "I need to confirm with my wife",
        "Thank you, that was really helpful.",
        "Thanks a lot for your help with this.",
        "yes and one for my wife",
        "yes book the hotel",
        "yes cancle it",
        "thats nto right",
        "yeah rihgt",
        "uncorrect",
        "yes that works provided it has wifi",
        "تاریخش درسته",
        "رزرو کنم",
        "عالی شد دیگه",
        "همونی که گفتم رو بگیر",
        "بله هتل رزرو کنید",
    ],
)
def test_agreeable_words_in_another_order_do_not_book(text):
    assert not books(call_for(text), text)


def test_a_thing_or_a_deed_must_be_the_tasks_own():
    def agreeing(*texts, **keys):
        understander = Understander(form({"code": {"kind": "digits"}}, **keys))
        prompt = Prompt("read_back", check={"code": "100042"})
        acts = {text: understander.understand([Hypothesis(text)], prompt, STARTED) for text in texts}
        return [text for text in texts if any(act.kind == "yes" for act in acts[text])]

    texts = "yes, please reserve that car for me", "yes, please play it now", "yes, I want that ticket"
    assert agreeing(*texts, description="Rent a car") == [texts[0], texts[2]]
    assert agreeing(*texts, description="Watch a film") == [texts[1], texts[2]]
    assert agreeing(*texts, read_back="Booking {code}. Shall I cancel it?") == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("yse", "yes"), ("yesss", "yes"), ("isperfect", "is perfect"), ("yet", "yet"), ("imperfect", "imperfect")],
)
def test_a_slip_is_mended_and_a_real_word_is_not(typed, meant):
    assert meant_by(typed, {"yes", "is", "perfect"}, load_language("en")) == tuple(meant.split())


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_weights_know_what_their_sources_say(language, monkeypatch):
    """It fails when assent.jsgf's classes or the training clauses have changed, and the model was not trained again."""
    monkeypatch.setattr(assent_replies, "DRAWS", 60)
    clauses, model = assent_replies.written_clauses(language, random.Random(1)), load_assent_model(language)
    assert {term for terms in clauses["firm"] for term in terms} <= model.rows.keys()
    assert sum(model.chance(terms) >= SURE for terms in clauses["firm"]) > 0.9 * len(clauses["firm"])
