"""Whole sentences that give no value, and that the line should not take for a miss. Any task may meet them."""

from sokhan.language.dictation.pack import load_dictation
from sokhan.language.dictation.words import Words


def is_none(text: str, language: str) -> bool:
    pack = load_dictation(language)
    return Words(text, pack).is_only(pack.nothing)


def is_no_change(text: str, language: str) -> bool:
    """ "Nothing, sorry", where the line has asked what to change."""
    pack = load_dictation(language)
    words = Words(text, pack)
    return bool(words.spans(pack.no_change)) and words.is_only(f"{pack.no_change}|{pack.nothing}")
