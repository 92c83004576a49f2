"""Sentences that the grammar does not have. The voices are synthetic, and the searches' results are model-written."""

import pytest
from hearing.test_transcriber import READ_BACK, ask, said
from own.functions import write

from benchmarks.accuracy.recognition import STARTED
from benchmarks.accuracy.spoken_sentences import meant
from sokhan.language.acts import Hypothesis
from sokhan.speech.asr.beam import Sentence
from sokhan.speech.asr.transcriber import Searched, Transcriber
from sokhan.task.loading import load_task


@pytest.fixture(scope="module")
def ticket():
    return Transcriber(load_task("ticket"))


@pytest.mark.parametrize(
    ("text", "prompt"),
    [
        ("That sounds wonderful, thank you.", READ_BACK),
        ("Correct, and where do I get on?", READ_BACK),
        ("Hang on.", READ_BACK),
        ("That's right, almost.", READ_BACK),
        ("Next Tuesday would be best, for two of us.", ask("destination")),
        ("My mother is waiting for me in Tabriz.", ask("destination")),
        ("My mother is waiting for me in Lisbon.", ask("destination")),
    ],
)
def test_a_spoken_sentence_means_what_it_does_when_typed(ticket, text, prompt):
    heard = ticket.hear(said(text), prompt, STARTED)
    spoken, typed = (ticket.understander.understand(each, prompt, STARTED) for each in (heard[:1], [Hypothesis(text)]))
    assert meant(spoken) == meant(typed)


@pytest.fixture
def passed_on(ticket, monkeypatch):
    """The first hypothesis, from the search's sentence with its score and chance, and Whisper's own with its."""

    def hear(steered, score, heard, own, own_heard, prompt=READ_BACK, transcriber=ticket):
        vocabulary = transcriber._listener.vocabulary

        def sentence(text, *numbers):
            tokens = (*vocabulary.spell(f" {text}"), vocabulary.end)
            return Sentence(tokens, "".join(vocabulary.folded[token] for token in tokens), *numbers)

        found = Searched([sentence(steered, score, heard)], sentence(own, 0, own_heard), None)
        monkeypatch.setattr(transcriber, "searched", lambda *_: found)
        return next(iter(transcriber.hear(None, prompt, STARTED)), None)

    return hear


def test_a_yes_gives_way_to_the_rest_of_its_sentence(passed_on):
    assert passed_on("Sure", 2, -4, "Sure, if it's cheap.", -1).text == "Sure, if it's cheap."
    assert passed_on("Sure", 2, -4, "Sure, go ahead.", -1).text == "Sure"
    assert passed_on("Sure", 2, -12, "Sure, if it's cheap.", -9).text == "Sure"


@pytest.mark.parametrize("own", ["Yes, please.", "Goodbye.", "Let me talk to a person."])
def test_whispers_own_words_do_nothing_that_cannot_be_taken_back(passed_on, own):
    assert passed_on("Yazd", -30, -15, own, -0.1) is None


def test_whispers_own_words_are_passed_on_with_doubt(passed_on):
    heard = passed_on("correct", -30, -15, "Yes, how do I pay?", -0.1)
    assert heard.text == "Yes, how do I pay?" and 0.7 < heard.confidence < 0.8


def test_a_name_that_the_search_puts_into_whispers_sentence_is_to_be_confirmed(passed_on):
    steered, own = "She is waiting in Tabriz.", "She is waiting in tapas."
    heard = passed_on(steered, -12, -8, own, -1, ask("destination"))
    assert (heard.text, heard.confidence) == (steered, 0.4)
    assert passed_on("In Tabriz.", -12, -8, "In therapy.", -1, ask("destination")) is None


def test_a_value_is_not_made_up_from_words_that_are_plainly_others(passed_on):
    own = "I'm calling from Gorgan and I need a bus."
    assert passed_on("I'm going from Gorgan to Bandar Abbas.", 5, -37, own, -1, ask("origin")).text == own


def test_words_that_mean_nothing_to_sokhan_reach_only_a_tasks_own_function(passed_on, tmp_path):
    with_one = Transcriber(load_task(write(tmp_path, slots={"origin": {"values": ["Yazd", "Qom"]}})))
    heard = "Yazd", -30, -15, "The windy city.", -0.5, ask("origin")
    assert passed_on(*heard) is None
    assert passed_on(*heard, with_one).text == "The windy city."
