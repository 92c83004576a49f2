from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language.speaking import CITIES, coach, form, heard

from sokhan.errors import InputError
from sokhan.language.chart import MAX_PHRASE_WORDS, parse
from sokhan.language.grammar import Grammar
from sokhan.language.jsgf import read_jsgf
from sokhan.language.lexicon import Lexicon
from sokhan.language.text import Normaliser
from sokhan.language.understanding import Understander

PLAIN = Normaliser({}, ())


def spans(grammar, text):
    """Where the grammar's first root matches."""
    lexicon = Lexicon(grammar.terminals, {}, {}, (), ())
    return set(parse(grammar, lexicon.matches(PLAIN.words(text))).get(grammar.roots[0], ()))


def compiled(text):
    return Grammar({"g": read_jsgf(text)}, ["g.s"], PLAIN)


@pytest.mark.parametrize(
    ("rules", "matched", "unmatched"),
    [
        ("<s> = a [b] (c | d);", ["a c", "a b d"], ["a b", "a c d"]),
        ("<s> = a b* c+;", ["a c", "a b b c c"], ["a b"]),
        ("<s> = <s> and a | a;", ["a", "a and a and a"], ["a and"]),
        ("<s> = a <s> b | <NULL>;", ["a b", "a a a b b b"], ["a a b"]),
        ("<s> = <t> | a; <t> = <s> | b;", ["a", "b"], ["a b"]),
        ("<s> = a <VOID> | /0/ b | /2.5f/ c;", ["c"], ["a", "b"]),
        ('#JSGF V1.0;\ngrammar x.y; /* <s> = b; */ <s> = "a; b" {x\\}} // c\n public;', ["a b public"], ["b"]),
    ],
)
def test_jsgf(rules, matched, unmatched):
    grammar = compiled(rules)
    assert [text for text in matched + unmatched if (0, len(text.split())) in spans(grammar, text)] == matched


LONGEST = 4


def joined(left, right):
    return {one + two for one in left for two in right if len(one + two) <= LONGEST}


def repeated(language):
    found = language
    for _ in range(LONGEST):
        found = found | joined(found, language)
    return found


# Each expansion is its JSGF text, and a function from the rules' languages to its own.
LEAVES = st.sampled_from(
    [(word, lambda _, word=word: {word}) for word in "ab"]
    + [(f"<{rule}>", lambda rules, rule=rule: rules[rule]) for rule in "st"]
    + [("<NULL>", lambda _: {""}), ("<VOID>", lambda _: set())]
)


def combined(inner):
    return st.one_of(
        st.builds(lambda x, y: (f"({x[0]} {y[0]})", lambda r: joined(x[1](r), y[1](r))), inner, inner),
        st.builds(lambda x, y: (f"({x[0]} | {y[0]})", lambda r: x[1](r) | y[1](r)), inner, inner),
        st.builds(lambda x: (f"[{x[0]}]", lambda r: x[1](r) | {""}), inner),
        st.builds(lambda x: (f"{x[0]}+", lambda r: repeated(x[1](r))), inner),
        st.builds(lambda x: (f"{x[0]} {{tag}}", x[1]), inner),
    )


EXPANSIONS = st.recursive(LEAVES, combined, max_leaves=8)


@given(EXPANSIONS, EXPANSIONS)
def test_the_parser_finds_exactly_what_the_grammar_generates(s, t):
    languages, before = {"s": set(), "t": set()}, None
    while languages != before:
        languages, before = {"s": s[1](languages), "t": t[1](languages)}, languages
    grammar = compiled(f"<s> = {s[0]}; <t> = {t[0]};")
    for words in map("".join, product("ab", repeat=LONGEST)):
        generated = {(i, j) for j in range(LONGEST + 1) for i in range(j) if words[i:j] in languages["s"]}
        assert spans(grammar, " ".join(words)) == generated


def test_phrases_are_capped_so_that_work_stays_linear():
    assert max(end - start for start, end in spans(compiled("<s> = a+;"), "a " * 200)) == MAX_PHRASE_WORDS


@pytest.mark.parametrize(
    ("grammar", "text", "acts"),
    [
        ("public <a> = <destination> bound;", "well Yazd bound", "destination=Yazd"),
        ("public <a> = (the capital) {origin=Tehran};", "the capital", "origin=Tehran"),
        ("public <a> = off <c> {origin}; <c> = Yazd | Karaj;", "off Karaj", "origin=Karaj"),
        ("public <a> = (make it so) {yes};", "make it so", "yes"),
        ("public <a> = (close to <origin>) {ignore};", "close to Yazd", ""),
        ("public <a> = /1/ near <origin> | /9/ out of <origin>;", "near Yazd out of Karaj", "origin=Karaj"),
        ("<a> = <destination> bound; public <b> = hello;", "Yazd bound", ""),
    ],
)
def test_a_tasks_own_grammar(grammar, text, acts):
    assert heard(Understander(coach(grammar=grammar)), text) == acts


def test_a_grammar_imports_from_its_language_whatever_the_slots_are_called():
    slots = {"day": {"kind": "number"}, "date": {"kind": "date"}, "help": {"values": CITIES}}
    grammar = "import <numbers.*>; public <a> = <number> {day} nights | asap {date=tomorrow};"
    understander = Understander(form(slots, grammar=grammar))
    assert heard(understander, "twenty one nights asap, Yazd") == "date=2027-01-03 day=21 help=Yazd"
    assert heard(understander, "I need help, the fifth of May") == "date=2027-05-05 help"


def test_a_broken_grammar_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"line 2: the rule <b> is not defined"):
        Understander(coach(grammar="\npublic <a> = <b>;"))
    with pytest.raises(InputError, match="nests more than"):
        read_jsgf("<a> = " + "[" * 5000 + "x" + "]" * 5000 + ";")


def test_sphinx_grammars_load_and_parse(shared):
    for folder, count in {"pocketsphinx": 5, "sphinx4": 4}.items():
        sources = {path.stem: read_jsgf(path.read_text()) for path in (shared / "data/jsgf" / folder).glob("*.gram")}
        assert len(sources) == count
        grammar = Grammar(sources, ["test.command"], PLAIN)
        assert (0, 5) in spans(grammar, "kindly stop stop thank you")
