"""Typing slips in a short reply: "yse", "pefect", "yesss", "isperfect"."""

import re
from collections.abc import Set

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sokhan.language.pack import Language

FEWEST_LETTERS = 3
RIVAL_CENTIBELS = 50  # a word that is three times as common is likelier to have been meant


def meant_by(word: str, expected: Set[str], language: Language) -> tuple[str, ...]:
    """The expected words that it is a slip for, or else itself. A real word is no slip."""
    rarity = language.centibels
    if word in expected or word in rarity or word in language.ordinary_words or not word.isalpha():
        return (word,)
    for unstretched in (re.sub(r"(.)\1+$", r"\1", word), re.sub(r"(.)\1{2,}", r"\1", word)):
        if unstretched in expected:
            return (unstretched,)
    if len(word) < FEWEST_LETTERS:
        return (word,)
    # The first letter must stand, as a prefix can negate a word.
    alike = [each for each in (*expected, *rarity) if each[0] == word[0]]
    near = [each for each, _, _ in process.extract(word, alike, scorer=OSA.distance, score_cutoff=1, limit=None)]
    if near:
        rarest = max(rarity.values())
        best = min(near, key=lambda each: (rarity.get(each, rarest) - RIVAL_CENTIBELS * (each in expected), each))
        return (best if best in expected else word,)
    halves = ((word[:at], word[at:]) for at in range(2, len(word) - 1))
    return next((pair for pair in halves if expected >= set(pair)), (word,))
