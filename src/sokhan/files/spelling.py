"""Suggestions for misspelt names."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne


def closest(given: str, known: Iterable[str]) -> str | None:
    """The known name that is at most one slip in three letters away."""
    match = extractOne(given, list(known), scorer=OSA.normalized_similarity, processor=str.casefold, score_cutoff=0.65)
    return match[0] if match else None


def did_you_mean(given: str, known: Iterable[str]) -> str | None:
    match = closest(given, known)
    return None if match is None else f"Did you mean '{match}'?"


def suggest(given: str, known: Iterable[str]) -> str:
    """The nearest of a few known names, or else all of them."""
    names = list(known)
    return did_you_mean(given, names) or f"Choose from: {', '.join(names)}."
