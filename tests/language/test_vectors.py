import numpy as np
import pytest

from sokhan.language.pack import load_language
from sokhan.language.vectors import DIMENSIONS, load_vectors


def cosine(code, first, second):
    rows = load_vectors(code).of([first, second])
    return float(rows[0] @ rows[1])


def test_known_words_have_unit_rows_and_others_zeros():
    rows = load_vectors("en").of(["from", "dont", "250", ":", "xqzzyk", "x" * 900])
    assert rows.shape == (6, DIMENSIONS) and rows.dtype == np.float32
    assert np.linalg.norm(rows, axis=1) == pytest.approx([1, 1, 1, 1, 0, 0], abs=1e-5)
    assert load_vectors("en").of([]).shape == (0, DIMENSIONS)


@pytest.mark.parametrize(
    ("code", "word", "near", "far"), [("en", "until", "till", "from"), ("fa", "برگشت", "بازگشت", "رفت")]
)
def test_words_of_like_meaning_are_nearer(code, word, near, far):
    assert cosine(code, word, near) > cosine(code, word, far) + 0.2


@pytest.mark.parametrize(
    ("code", "word", "part"), [("en", "dropoff", "drop"), ("en", "sporting", "sport"), ("fa", "صندلیشو", "صندلی")]
)
def test_an_unlisted_word_borrows_from_its_stem_or_halves(code, word, part):
    assert word not in load_vectors(code).ranks
    assert cosine(code, word, part) > 0.6


@pytest.mark.parametrize(("code", "words"), [("en", "from to until for with"), ("fa", "از به تا برای با")])
def test_function_words_are_told_apart(code, words):
    rows = load_vectors(code).of(words.split())
    assert np.triu(rows @ rows.T, 1).max() < 0.7


def test_a_language_without_vectors_knows_no_word(tmp_path):
    bare = load_language("en").model_copy(update={"folder": tmp_path})
    assert not load_vectors(bare).of(["from", "3"]).any()
