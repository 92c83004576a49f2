from datetime import timedelta

import pytest
from language.speaking import STARTED, asking, example

from benchmarks.accuracy import atis, dates, massive, names, recognizers
from benchmarks.accuracy.reference_days import english_day, persian_day
from benchmarks.speed import understanding
from sokhan.language.acts import Hypothesis
from sokhan.language.understanding import Understander


@pytest.mark.parametrize("language", atis.EXAMPLES)
def test_atis_origins_and_destinations(shared, language):
    result = atis.measure(shared / "data/atis", language, "train")
    assert result.listed > 2900
    assert result.right / result.listed >= 0.98


def test_atis_scoring_on_sentences_of_our_own(tmp_path):
    tags = "O B-fromloc.city_name O B-toloc.city_name I-toloc.city_name"
    right, swapped, rare = "from alba to port bree", "to alba from port bree", "from cree to port bree"
    for split, sentences in {"train": [right] * 2, "dev": [right, swapped, rare]}.items():
        (folder := tmp_path / "en" / split).mkdir(parents=True)
        (folder / "seq.in").write_text("\n".join(sentences))
        (folder / "seq.out").write_text("\n".join([tags] * len(sentences)))
    result = atis.measure(tmp_path, "en")
    assert (result.sentences, result.listed, result.right) == (3, 2, 1)


def test_atis_scoring_of_whole_requests_leaves_no_sentence_out(tmp_path):
    ends = "O B-fromloc.city_name O B-toloc.city_name"
    tagged = {
        "from alba to bree on fifth of may": f"{ends} O B-depart_date.day_number O B-depart_date.month_name",
        "from alba to bree on monday": f"{ends} O O",  # a value that no label has
        "from alba to bree soon": f"{ends} B-depart_date.date_relative",  # no reference
        "from alba to cree": ends,  # too rare for the list
        "what is a fare": "O O O O",
    }
    (folder := tmp_path / "en" / "train").mkdir(parents=True)
    (folder / "seq.in").write_text("\n".join(tagged))
    (folder / "seq.out").write_text("\n".join(tagged.values()))
    scored = atis.measure_whole(tmp_path, "en", "train")
    assert [each.wrong for each in scored] == [[], ["departure_date"], ["departure_date"], ["destination"], []]
    assert scored[0].request.marked_whole().endswith("[bree](destination) on [fifth of may](departure_date)")
    assert [each.readable for each in scored] == [True, True, False, False, True]
    assert len(atis.measure_whole(tmp_path, "en", "train", examples=2)) == 3


def test_examples_teach_a_task_with_no_phrases(shared):
    result = atis.measure(shared / "data/atis", "fa", "dev", atis.Cues.NONE, examples=100)
    assert result.right / result.listed >= 0.9


@pytest.mark.parametrize("language", atis.EXAMPLES)
def test_everyday_requests_seldom_yield_a_city_or_a_yes(shared, language):
    utterances = massive.read_utterances(shared / "data/massive", language, massive.Half.EVEN)
    texts = [each.text for each in utterances if "place_name" not in dict(each.labels)]
    understander = example(atis.EXAMPLES[language])
    acts = [
        act for text in texts for act in understander.understand([Hypothesis(text)], asking("destination"), STARTED)
    ]
    assert len(texts) > 5_000
    assert sum(act.kind == "inform" and act.slot in ("origin", "destination") for act in acts) < len(texts) / 100
    assert sum(act.kind == "yes" or act.value == "luggage" for act in acts) <= 10
    # Some of them do ask to cancel or to change something, such as an alarm.
    assert sum(act.value == "cancelling" for act in acts) < len(texts) / 50


@pytest.mark.parametrize("language", atis.EXAMPLES)
def test_atis_dates(shared, language):
    cases = [case for case in dates.atis_cases(shared / "data/atis", language, "train") if case.day]
    assert len(cases) > 900
    misses = dates.missed(language, cases)
    # The reference reads "next Sunday" as this week's. The line offers both, and next week's first.
    offered = [miss for miss in misses if miss.got == str(miss.day + timedelta(7)) and "next" in miss.text.split()]
    for miss in offered:
        acts = example(atis.EXAMPLES[language]).understand([Hypothesis(miss.text)], None, dates.STARTED)
        assert str(miss.day) in [act.value for act in acts if act.slot == "date"]
    assert len(misses) - len(offered) < len(cases) / 100


def test_the_reference_days_on_words_of_our_own():
    days = [english_day("tuesday the twenty first of march"), english_day("fridays")]
    days += [persian_day("بیست و دوم بهمن"), persian_day("سه شنبه پنج ژوئن"), english_day("soon")]
    assert list(map(str, days)) == ["2027-03-21", "2027-01-08", "2027-02-11", "2027-06-05", "None"]


def test_a_public_suite_of_dates_times_and_numbers(shared):
    halves = recognizers.score(shared / "data/recognizers/cases.jsonl")
    for counts in (halves["seen"], halves["held out"]):
        assert counts.total() > 150
        assert counts["right"] >= 0.75 * counts.total()
        assert counts["wrong"] < 0.03 * counts.total()


@pytest.mark.parametrize(
    ("values", "verdict"),
    [({"date": "a"}, "right"), ({}, "missed"), ({"date": "c"}, "wrong"), ({"date": "a", "time": "a"}, "wrong")],
)
def test_how_the_suite_is_scored(values, verdict):
    assert recognizers.verdict({"date": ["a", "b"], "time": []}, values) == verdict


def test_every_city_in_every_shape(shared):
    cities = names.read_names(shared / "data/cities/cities.csv")
    assert len(cities) == 1354
    assert list(names.misread(Understander(atis.with_cities("ticket-fa", cities)), cities)) == []


def test_the_speed_study_reads_its_sentences_right_and_reports_its_ratios():
    figures = understanding.measure(sentences=5, rounds=1)
    assert set(figures) >= {"times_faster_than_lark", "values_10000_over_100"}
