"""Reading a file's bytes, and turning them into text."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from sokhan.errors import InputError
from sokhan.files.spelling import did_you_mean

MEGABYTE = 2**20
MAX_CHAOS = 0.2
"""Of Western text, which tells it from Persian read as Western. A short Persian list can rightly score worse."""
CODE_PAGES = {"en": "cp1252", "fa": "cp1256"}
"""What Windows saves each language in, where it does not use Unicode."""
_STAND_INS = {"cp1256": str.maketrans("ي", "ی")}
"""Windows-1256 has no Persian yeh, and writes the Arabic one for it."""


def read_bytes(path: Path, limit: int) -> bytes:
    if path.is_dir():
        raise InputError(f"{path}: this is a folder, not a file.")
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        guess = did_you_mean(path.name, (neighbour.name for neighbour in path.parent.glob("*")))
        raise InputError(f"{path}: there is no such file. {guess or 'Check its name and folder.'}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read ({error}).") from None
    if len(content) > limit:
        raise InputError(f"{path}: the file is over the limit of {limit // MEGABYTE} MB.")
    return content


def decode(content: bytes, path: Path, language: str = "en") -> str:
    """Text with plain line ends, from UTF-8, UTF-16 or the language's code page."""
    encodings = ["utf_8", "utf_16", CODE_PAGES.get(language, "utf_8")]
    matches = from_bytes(content, cp_isolation=encodings, preemptive_behaviour=False, threshold=math.inf)
    # Valid Unicode is taken however odd it looks: on a few words in mixed scripts, a code page can score better.
    match = max(matches, key=lambda match: match.encoding.startswith("utf"), default=None)
    if match is None or "\0" in str(match) or (match.encoding == "cp1252" and match.chaos > MAX_CHAOS):
        raise InputError(f"{path}: this is not text in a known encoding. Save it as UTF-8.")
    text = str(match).translate(_STAND_INS[match.encoding]) if match.encoding in _STAND_INS else str(match)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int, language: str = "en") -> str:
    return decode(read_bytes(path, limit), path, language)


def storable(text: str) -> str:
    """PostgreSQL stores no NUL, and UTF-8 no lone surrogate."""
    return text.replace("\0", " ").encode(errors="replace").decode()
