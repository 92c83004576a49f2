"""How names are written: their capitals, their parts, and how alike two are."""

import re
import unicodedata

from rapidfuzz.distance import Indel

from sokhan.language.dictation.pack import DictationPack

MAX_NAME_LETTERS = 60
ALIKE = 0.6
"""The `likeness` from which one word is taken for another try at the same name."""


def capitalised(name: str, pack: DictationPack) -> str:
    """With its usual capitals. A word that has both capitals and small letters stays as it was written."""
    own = {old: new for old, new in pack.language.letters.items() if old.isalpha() and new in pack.own_letters}
    words = unicodedata.normalize("NFC", name).translate(str.maketrans(own)).split()
    particles = pack.listed(pack.names.particles)
    return " ".join(
        word
        if not (word.islower() or word.isupper()) or (word.isupper() and not name.isupper())
        else word.lower()
        if pack.key(word) in particles and at + 1 < len(words) and (at or len(words) > 2 or word.lower() == "van")
        else "-".join(_capital_first(part, pack) for part in word.split("-"))
        for at, word in enumerate(words)
    )


def _capital_first(word: str, pack: DictationPack) -> str:
    word = word.capitalize()
    for prefix in pack.names.capitals:
        if found := re.match(prefix, word):
            return found[0] + word[found.end() :].capitalize()
    return word


def parts(name: str, pack: DictationPack) -> tuple[str, str]:
    """The given names, and the family name with its particles. One word alone counts as a family name."""
    words = name.split()
    keys = [pack.key(word) for word in words]
    start = len(words) - 1
    while start > 0 and keys[start] in pack.listed(pack.names.suffixes):
        start -= 1
    while start > 0 and keys[start - 1] in pack.listed(pack.names.particles) and (start > 1 or words[0].islower()):
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:])


def letters_of(name: str, pack: DictationPack) -> str:
    return pack.key(name).upper()


def likeness(one: str, other: str, pack: DictationPack) -> float:
    """From 0 to 1, by letters or by sound."""
    keys = pack.key(one), pack.key(other)
    sounds = pack.language.sound_rules.sounds([[key] for key in keys])
    return max(Indel.normalized_similarity(*keys), 0.95 * Indel.normalized_similarity(sounds[0][0], sounds[1][0]))


def completed(name: str, earlier: str, pack: DictationPack) -> str:
    """ "Smyth" after "John Smith" is "John Smyth". A name that is like no one part of the earlier stays as it is."""
    given, family = parts(earlier, pack)
    if not given or len(name.split()) >= len(earlier.split()):
        return name
    as_given, as_family, as_whole = (likeness(name, part, pack) for part in (given, family, earlier))
    if max(as_given, as_family) < max(ALIKE, as_whole):
        return name
    return f"{name} {family}" if as_given > as_family else f"{given} {name}"
