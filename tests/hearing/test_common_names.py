"""A language's list of names steers the recogniser, and shuts out no other. The voices are synthetic."""

import pytest
from hearing.test_transcriber import said

from benchmarks.accuracy.recognition import STARTED
from benchmarks.accuracy.spoken_lines import coach_line
from sokhan.language.acts import Prompt
from sokhan.language.understanding import best_values
from sokhan.speech.asr import biasing, spelling
from sokhan.speech.asr.listening import Acoustics
from sokhan.speech.asr.names import CommonNames, NamesFile, load_common_names
from sokhan.speech.asr.transcriber import Transcriber

PASSENGER = Prompt("ask", ("passenger",), task="book")


@pytest.fixture(scope="module")
def transcriber():
    """English with a list, as Whisper hears an English voice well enough to know better than one."""
    names = CommonNames(NamesFile(given=("Julia Peter Rachael",), family=("Stowe Novak Browne",)))
    with pytest.MonkeyPatch.context() as patch:
        for module in (biasing, spelling):
            patch.setattr(module, "load_common_names", lambda _: names)
        transcriber = Transcriber(coach_line("en"))
        transcriber.prepare("book")
    return transcriber


def test_a_listed_spelling_is_offered(transcriber):
    heard = transcriber.hear(said("Rachel Brown."), PASSENGER, STARTED)
    assert "Rachael Browne" in [each.text.strip(".") for each in heard]


def test_a_clear_name_is_not_forced_into_a_listed_one(transcriber):
    heard = transcriber.hear(said("Julia Stone."), PASSENGER, STARTED)
    assert best_values(transcriber.understander.understand(heard, PASSENGER, STARTED)) == {"passenger": "Julia Stone"}
    assert sum(each.confidence for each in heard) <= 1


def test_a_bare_no_brings_no_name_with_it(transcriber):
    prompt = Prompt("confirm", check={"passenger": "Peter Novak"}, task="book", held={"passenger": "Peter Novak"})
    acts = transcriber.understander.understand(transcriber.hear(said("Nope."), prompt, STARTED), prompt, STARTED)
    assert acts[0].kind == "no" and not any(act.kind in ("said", "spelt") for act in acts)


def test_family_names_are_also_made_with_the_usual_endings():
    assert {"کاظم‌نژاد", "کریم‌پور", "احمدیان", "مرادزاده"} <= load_common_names("fa").lists["*listed family"].keys()


def test_a_token_that_ends_halfway_through_a_letter_is_kept():
    vocabulary = Acoustics("fa", "openai/whisper-base").vocabulary
    for word in (" ظهر", " کاظمی"):
        usual = vocabulary.model.tokenizer.encode(word, add_special_tokens=False).ids
        assert vocabulary.originals[list(vocabulary.spell(word))].tolist() == usual
