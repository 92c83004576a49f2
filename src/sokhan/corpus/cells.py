"""Numbers in a table's cells."""

import re
import unicodedata

from sokhan.corpus.dialogues import LARGEST_NUMBER
from sokhan.errors import InputError


def number_in(cell: str, place: str, groupers: str = "") -> float:
    """With a decimal point or comma. A number like 1,000 is refused if its mark is among `groupers`."""
    text = unicodedata.normalize("NFKC", cell).replace("\u2212", "-").replace("٫", ".")
    if groupers and re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}[{groupers}]\d{{3}}", text):
        raise InputError(f"{place}: '{cell}' could have thousands or decimals. Write it like 1200 or 1.2.")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        raise InputError(f"{place}: '{cell}' is not a number. Write it like -10 or 0.25.") from None
    if not abs(number) < LARGEST_NUMBER:
        raise InputError(f"{place}: '{cell}' is not an ordinary number.")
    return number


def seconds_in(cell: str, place: str) -> float:
    """From 83.5, 1:23.5 or 0:01:23.5."""
    parts = reversed(cell.split(":", 2))
    return sum(number_in(part, place) * 60**power for power, part in enumerate(parts))
