"""Persian typed in Latin letters. The spellings are model-written."""

import pytest
from language.speaking import STARTED, asking, coach, example, form, heard

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.pack import word_bands
from sokhan.language.understanding import Understander, best_values

READ_BACK = Prompt("read_back", (), {"origin": "تهران", "destination": "شیراز", "seats": 2})


def ticket(text, prompt=None):
    return heard(example("ticket-fa"), text, prompt)


def shares(values, text):
    understander = Understander(form({"city": {"values": values}}, language="fa"))
    acts = understander.understand([Hypothesis(text)], asking("city"), STARTED)
    return {act.value: act.confidence for act in acts if act.kind == "inform"}


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "تهران": "tehran, Teheran, tehraan, tehroon",
        "مشهد": "mashhad, Mashad, meshed",
        "اصفهان": "esfahan, Isfahan, esfehan",
        "قم": "ghom, Qom, qum",
        "اهواز": "ahvaz, ahwaz",
        "بوشهر": "bushehr, booshehr, boushehr",
        "ارومیه": "orumiye, oroumieh, urmia",
        "خرم‌آباد": "khorramabad, khoram abad, xoramabad",
        "بندرعباس": "bandarabbas, bandar abas, Bandar-e Abbas",
        "کرمانشاه": "kermanshah, kerman shah",
    }.items(),
)
def test_a_name_is_read_in_its_usual_spellings(name, spellings):
    assert {ticket(each, asking("origin")) for each in spellings.split(", ")} == {f"origin={name}"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("az tehran be mashhad", "destination=مشهد origin=تهران"),
        ("salam, ye bilit mikham az تهران be qazvin", "destination=قزوین origin=تهران"),
        ("mikham beram yazd pas farda 3ta bilit", "date=2027-01-04 destination=یزد seats=3"),
        ("bisto panjom bahman do nafar", "date=2027-02-14 seats=2"),
        ("seshanbe dota bilit", "date=2027-01-05 seats=2"),
        ("panjome mahe bad", "date=2027-01-25"),
        ("az shiraz na, az yazd", "origin!=شیراز origin=یزد"),
    ],
)
def test_a_sentence_is_read_with_its_cues(text, meant):
    assert ticket(text) == meant


@pytest.mark.parametrize(
    ("text", "seats"), {"yeki": 1, "do": 2, "seta": 3, "4nafar": 4, "shish nafarim": 6, "noh": 9, "no nafar": 9}.items()
)
def test_a_count_is_read(text, seats):
    assert ticket(text, asking("seats")) == f"seats={seats}"


@pytest.mark.parametrize("text", ["na", "no", "ne"])
def test_a_no_is_not_nine(text):
    assert ticket(text, asking("seats")) == "no"


@pytest.mark.parametrize(
    "text", ["bale", "Baleh.", "baleee", "are", "areh mersi", "bale doroste", "bashe", "ok", "yes", "y"]
)
def test_a_yes_books(text):
    assert ticket(text, READ_BACK) == "yes"


@pytest.mark.parametrize("text", ["na", "naaa", "kheyr", "nakheir", "eshtebahe", "dorost nist", "bale nemikham"])
def test_a_no_refuses(text):
    assert ticket(text, READ_BACK) == "no"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "ball",
            "blah",
            "belly",
            "hole",
            "area",
            "bala",
            "ali",
            "are you sure",
            "are there seats",
            "bale?",
            "bale vali",
            "bale xyzq",
        ),
        *("bale se nafar", "are ama farda", "bale az shiraz be tehran", "bale sabr kon", "are joone khodet", "ok wait"),
    ],
)
def test_what_is_only_like_a_yes_does_not_book(text):
    assert "yes" not in ticket(text, READ_BACK).split()


def test_of_the_commonest_english_words_only_a_yes_books():
    words = [word for band in word_bands("en")[:400] for word in band]
    assert len(words) > 900
    assert {word for word in words if ticket(word, READ_BACK) == "yes"} == {"are", "ok", "okay", "y", "yeah", "yes"}


@pytest.mark.parametrize("text", ["do you have any", "see you", "what do i say"])
def test_english_words_are_no_persian_numbers(text):
    assert "seats" not in ticket(text, asking("seats"))


def test_names_that_are_typed_alike_are_offered_as_a_choice():
    assert shares(["آبادان", "آبدان", "یزد"], "abadan") == {"آبادان": 0.45, "آبدان": 0.45}


def test_a_name_is_sure_only_in_a_usual_spelling():
    assert shares(["قزوین", "یزد"], "ghazvin") == {"قزوین": 1}
    assert 0.5 < shares(["قزوین", "یزد"], "gazvin")["قزوین"] < 0.9


def test_a_name_that_is_listed_in_latin_letters_stays_as_it_is():
    assert shares(["Sari", "ساری‌کلا", "سری"], "sari") == {"Sari": 1}


def dictated(text, slot):
    slots = {"who": {"kind": "name"}, "code": {"kind": "code", "pattern": "[A-Z]{2}[0-9]{2}"}, "note": {"kind": "text"}}
    understander = Understander(form(slots | {"seats": {"kind": "number"}}, language="fa"))
    return best_values(understander.understand([Hypothesis(text)], asking(slot), STARTED))


@pytest.mark.parametrize("name", ["Ali Rezaei", "Sara Noori", "Bahman Sadeghi", "Ali", "Saber Azar", "John Smith"])
def test_a_dictated_name_keeps_its_letters_and_loses_the_words_round_it(name):
    shapes = "{}", "be name {}", "esmam {} hast", "man {} hastam", "bale, {} lotfan"
    assert [dictated(shape.format(name), "who") for shape in shapes] == [{"who": name}] * len(shapes)


@pytest.mark.parametrize("text", ["na", "Bale", "nemidunam", "sabr kon", "ye lahze", "farda", "khodafez"])
def test_small_words_are_no_name(text):
    assert "who" not in dictated(text, "who")


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("bale vali jome", {"leaving": "2027-01-08"}),
        ("na miram shiraz", {"destination": "شیراز"}),
        ("kheili khube", {}),
        ("na, Reza Moradi", {"passenger": "Reza Moradi"}),
        ("na be name reza moradi", {"passenger": "Reza Moradi"}),
    ],
)
def test_at_a_read_back_a_new_name_needs_a_cue_or_capitals(text, changed):
    held = {"destination": "یزد", "leaving": "2027-01-04", "passenger": "Ali Karimi"}
    acts = example("coach-fa").understand([Hypothesis(text)], Prompt("read_back", (), held, task="book"), STARTED)
    assert best_values(acts) == changed


@pytest.mark.parametrize("code", ["DO 12", "NA12", "se 12", "na12", "be 12", "az-12"])
def test_a_code_keeps_its_letters(code):
    assert dictated(code, "code") == {"code": code[:2].upper() + "12"}


def test_free_text_keeps_its_letters():
    assert dictated("lotfan do ta sandali kenare ham bashe", "note") == {
        "note": "lotfan do ta sandali kenare ham bashe"
    }


@pytest.mark.parametrize(
    ("text", "task", "slots"),
    [
        ("ye bilit mikham be mashhad", "book", {"destination": "مشهد"}),
        ("man miram shiraz bilit mikham", "book", {"destination": "شیراز"}),
        ("laghve bilit", "cancel", {}),
        ("gheymate bilit chande", "fares", {}),
    ],
)
def test_a_wish_is_routed_with_its_values(text, task, slots):
    line = example("coach-fa")
    acts = line.understand([Hypothesis(text)], Prompt("ask", ("task",), note="greeting"), STARTED)
    assert best_values(acts) == {"task": task, **slots}


def test_other_sentences_build_no_table_of_spellings():
    persian, english = Understander(form({"city": {"values": ["یزد"]}}, language="fa")), Understander(coach())
    assert heard(persian, "یزد") == "city=یزد"
    assert heard(english, "from Yazd") == "origin=Yazd"
    assert all("_listed" not in vars(each.grammar.romanised) for each in (persian, english))


def test_a_long_list_of_hypotheses_is_read_from_the_top_and_not_refused():
    hypotheses = [Hypothesis("az tehran", 0.5), *[Hypothesis("aeiohy " * 140, 0.1)] * 5]
    acts = example("ticket-fa").understand(hypotheses, None, STARTED)
    assert (acts[0].slot, acts[0].value) == ("origin", "تهران")
