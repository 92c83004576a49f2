"""Words with their spelling folded away, and the regular expressions of a language's pack that run on them."""

import re
from functools import cache, lru_cache

from sokhan.language.pack import load_language
from sokhan.language.text import HALF_SPACE, Normaliser


def word_key(code: str, text: str) -> str:
    """Case, accents and spaces folded away, with none of the language's rewrites."""
    return text.lower() if text.isascii() and text.isalnum() else _folding(code).key(text)


@lru_cache(maxsize=2048)
def phrase_pattern(code: str, source: str) -> re.Pattern[str]:
    """A regular expression for whole words, to be run on their keys with a space between each two."""
    folded = re.sub(r"[^\x00-\x7f]+", lambda run: word_key(code, run[0]), source.replace(HALF_SPACE, " ?"))
    return re.compile(rf"(?<!\S)(?:{folded})(?!\S)")


@cache
def _folding(code: str) -> Normaliser:
    return Normaliser(load_language(code).letters, ())
