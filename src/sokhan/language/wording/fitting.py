"""Cutting a template down to what can be said, when a value does not apply or a fact did not come."""

import re
from collections.abc import Collection, Set
from functools import lru_cache

from sokhan.language.wording.templates import PLACEHOLDER

_PART = re.compile(r"\[([^\[\]{}]*\{[^\[\]]*)\]")
_OPENED, _CLOSED = "\ue010", "\ue011"  # stand for brackets that are ordinary text, while the parts are found
_PLAIN_BRACKETS = re.compile(r"\[([^\[\]{}]*)\]")
_SENTENCE_END = re.compile(r"(?<=[.!?؟])\s+")
_CLAUSE_START = re.compile(r"(?=[,،;؛] )")
_STOPS, _QUESTION_MARKS = ".!?؟", ("?", "؟")


@lru_cache(4096)
def named_in(template: str) -> frozenset[str]:
    return frozenset(PLACEHOLDER.findall(template))


def with_parts(template: str, worth_saying: Set[str]) -> str:
    """A part in square brackets is said only if all that it names is. Parts may be nested."""
    if "[" not in template:
        return template
    template, found = _PLAIN_BRACKETS.sub(rf"{_OPENED}\1{_CLOSED}", template), 1
    while found:
        template, found = _PART.subn(lambda part: part[1] if named_in(part[1]) <= worth_saying else "", template)
    tidy = re.sub(r" +(?= |[.,?!،؟](\s|$))", "", template).strip().lstrip(",، ")
    return tidy.replace(_OPENED, "[").replace(_CLOSED, "]")


def fitted(template: str, missing: Set[str], facts: Set[str], links: Collection[str], keep_statements: bool) -> str:
    """Without each clause that names something missing, or else without its sentence. Empty if that is a question.

    A question can do without one of the missing `facts` that a link such as "to" joins to it, and with
    `keep_statements` so can any sentence.
    """
    kept = []
    for sentence in sentences_of(template):
        shorter = sentence if named_in(sentence).isdisjoint(missing) else _without_clauses(sentence, missing)
        if not shorter and (keep_statements or is_question(sentence)):
            shorter = _without_links(sentence, facts, links)
        if shorter and named_in(shorter).isdisjoint(missing):
            kept.append(shorter)
        elif is_question(sentence):
            return ""
    return " ".join(kept)


def before_the_question(template: str, sentence: str) -> str:
    """The template with a sentence put in ahead of its last question, or else ahead of it all."""
    sentences = sentences_of(template)
    place = max((place for place, each in enumerate(sentences) if is_question(each)), default=0)
    return " ".join([*sentences[:place], sentence, *sentences[place:]])


def sentences_of(template: str) -> list[str]:
    return _SENTENCE_END.split(template)


def is_question(sentence: str) -> bool:
    return sentence.endswith(_QUESTION_MARKS)


def _without_clauses(sentence: str, missing: Set[str]) -> str:
    """The first clause carries the sentence, and one with no value of its own may lean on the clause before it."""
    body = sentence.rstrip(_STOPS)
    clauses = _CLAUSE_START.split(body)
    lost = [place for place, clause in enumerate(clauses) if not named_in(clause).isdisjoint(missing)]
    may_ask = is_question(sentence) and lost[-1] == len(clauses) - 1
    if lost[0] == 0 or may_ask or not all(map(named_in, clauses[lost[0] :])):
        return ""
    return "".join(clause for place, clause in enumerate(clauses) if place not in lost) + sentence[len(body) :]


def _without_links(sentence: str, facts: Set[str], links: Collection[str]) -> str:
    """ "Shall I cancel the trip to {city}?" still asks the same without "to {city}"."""
    link = "|".join(map(re.escape, links))
    # The value must end its phrase, as the fare in "for {fare} dollars" does not.
    linked = re.compile(rf"[,،]? (?:{link}) {PLACEHOLDER.pattern}(?=[.!?؟,،]| (?:{link}) )")
    return linked.sub(lambda found: "" if found[1] in facts else found[0], sentence)
