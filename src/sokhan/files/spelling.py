"""Suggestions for misspelt names."""

from collections.abc import Iterable
from difflib import get_close_matches


def closest(given: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(given.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(given: str, known: Iterable[str]) -> str | None:
    match = closest(given, known)
    return None if match is None else f"Did you mean '{match}'?"


def suggest(given: str, known: Iterable[str]) -> str:
    """The nearest of a few known names, or else all of them."""
    names = list(known)
    return did_you_mean(given, names) or f"Choose from: {', '.join(names)}."
