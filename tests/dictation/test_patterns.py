import re
from itertools import product

import pytest

from sokhan.errors import InputError
from sokhan.task.patterns import compile_pattern


@pytest.mark.parametrize("source", ["[AB]{2}[0-9]?", r"^(A|B1)+\d$", "(A*)*B", "[^A]1{1,3}", r"A\w{2}|B", "(?:A1?){2}"])
def test_a_pattern_matches_what_python_matches(source):
    pattern = compile_pattern(source)
    codes = ["".join(symbols) for length in range(1, 6) for symbols in product("AB1", repeat=length)]
    assert list(filter(pattern.matches, codes)) == [code for code in codes if re.fullmatch(source, code)]
    assert re.fullmatch(source, pattern.example())


def test_separators_and_small_letters_in_a_pattern_are_not_kept():
    pattern = compile_pattern(r"inv-[a-z] ?\d{2}")
    assert (pattern.matches("INVA12"), pattern.lengths) == (True, (6,))
    assert pattern.may_go_on("INV")
    assert not pattern.may_go_on("INVA12")


def test_a_pattern_that_stalls_a_backtracking_matcher_is_matched():
    assert not compile_pattern("(A+)+(A|AA)+B").matches("A" * 64)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("[A-Z", "not a regular expression"),
        (r"(A)\1", "back-reference"),
        ("(?=A)A", "look-around"),
        ("A#1", "'#'"),
        ("((A{99}){99}){99}", "too large"),
        ("(){99999999}", "too large"),
        ("A{65}", "matches no code"),
        ("A" * 501, "the limit is 500"),
    ],
)
def test_a_pattern_that_cannot_be_used_is_refused_with_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        compile_pattern(source)
