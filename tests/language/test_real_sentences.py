import gzip
import json

import pytest
from language.speaking import STARTED, example

from sokhan.language.acts import Hypothesis
from sokhan.studies import atis, understanding_speed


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


@pytest.mark.parametrize(("name", "locale"), [("ticket", "en-US"), ("ticket-fa", "fa-IR")])
def test_everyday_requests_seldom_yield_a_city_or_a_yes(shared, name, locale):
    with gzip.open(shared / f"data/massive/{locale}.jsonl.gz") as file:
        texts = [row["utt"] for row in map(json.loads, file) if "place_name" not in row["annot_utt"]]
    acts = [act for text in texts for act in example(name).understand([Hypothesis(text)], None, STARTED)]
    assert len(texts) > 10_000
    assert sum(act.slot in ("origin", "destination") for act in acts) <= 10
    assert sum(act.kind == "yes" for act in acts) <= 10
    assert sum(act.kind == "side" for act in acts) <= 10


def test_the_speed_study_reads_its_sentences_right_and_reports_its_ratios():
    figures = understanding_speed.measure(sentences=5, rounds=1)
    assert set(figures) >= {"times_faster_than_lark", "values_10000_over_100"}
