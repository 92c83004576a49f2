import subprocess
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lines import coach
from persiantools.digits import to_word

from sokhan.language.understanding import Understander
from sokhan.speech.tts.spelling import Speller
from sokhan.task.form import FormTask
from sokhan.task.limits import MAX_NUMBER

SPELLERS = {code: Speller(coach(language=code)) for code in ("en", "fa")}
COUNT = {"name": "count", "slots": {"count": {"kind": "number", "max": MAX_NUMBER}}}
ENGLISH = Understander(FormTask.model_validate(COUNT))


def phonemes(text):
    done = subprocess.run(["espeak-ng", "-v", "fa", "-q", "-x", "--stdin"], input=text, capture_output=True, text=True)
    return " ".join(done.stdout.translate(str.maketrans("", "", "',:")).split())


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Saturday 2 January 2027", "Saturday the second of January two thousand twenty seven"),
        ("Sunday 31 March 1985.", "Sunday the thirty-first of March one thousand nine hundred eighty five."),
        ("at 9:00 am I am", "at nine o'clock AM I am"),
        ("12:05 pm, 18:45", "twelve oh five PM, eighteen forty five"),
        ("1,250.05 or 0 or 0.5", "one thousand two hundred fifty point zero five or zero or zero point five"),
        ("0912 345 6789", "zero nine one, two three four, five six seven, eight nine"),
        ("4155551234", "four one five, five five five, one two three four"),
        ("AB-12 on the 21st", "A- B- one two on the 21st"),
        ("Friday 39 May 2027", "Friday thirty nine May two thousand twenty seven"),
    ],
)
def test_english_figures(written, said):
    assert SPELLERS["en"].spell(written) == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("۹ نفر", "noh nafaR"),
        ("۱۲۹", "sado bisto noh"),
        ("۱۲۵۰۰۰۰", "jek milijuno devisto pandZAh hezAR"),
        ("شنبه ۱۲ دی ۱۴۰۵", "Sanbe davAzdahome deje hezARo tSAhARsado pandZ"),
        ("جمعه ۳۰ مهر ۱۳۹۹", "dZom?e siome mehRe hezARo sisado navado noh"),
        ("یکشنبه ۲۳ آبان ۱۴۰۰", "jekSanbe bisto sevvome AbAne hezARo tSAhARsad"),
        ("۹:۳۵ صبح", "noho sio pandZ daq1iq1eje sobh"),
        ("۸:۰۰ شب", "haSt Sab"),
        ("۰۹۱۰", "sefR noh jek sefR"),
        ("نه، تهران و قم", "na tehRAn va q1om"),
    ],
)
@pytest.mark.espeak
def test_persian_figures_by_their_phonemes(written, said):
    assert phonemes(SPELLERS["fa"].spell(written)) == said


@given(st.integers(0, MAX_NUMBER) | st.integers(0, 3000))
def test_numbers_agree_with_independent_readers(number):
    assert ENGLISH.value("count", " ".join(SPELLERS["en"].number(number)), datetime.now(UTC)) == number
    ours, theirs = " ".join(SPELLERS["fa"].number(number)).replace("نُه", "نه"), to_word(number)
    assert ours.replace("یک هزار", "هزار") == theirs.replace("یکصد", "صد").replace("یک هزار", "هزار")


def test_a_name_is_respelt_whole_and_in_any_case():
    speller = Speller(coach(speech={"pronounce": {"Qom": "Kome", "Qom 2": r"Kome \1 too", "Arak": "Qom"}}))
    assert speller.spell("QOM, Qom 2, Qomsheh, Arak") == r"Kome, Kome \one too, Qomsheh, Qom"
