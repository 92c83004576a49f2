"""A past date from its figures alone, however a caller or a recogniser has grouped them: "27 09 79", "2709 1979"."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product

from sokhan.language.quantities.dates import Fields

_WIDTHS = {"d": (2, 1), "m": (2, 1, 3), "y": (4, 2, 3)}
_NAMES = {"d": "day", "m": "month", "y": "year"}
FEWEST_FIGURES, MOST_FIGURES = 5, 9  # "1987" is a year, and not 1 September 87


def splittings(groups: Sequence[str], orders: Sequence[str]) -> list[tuple[int, Fields]]:
    """Each way to cut the figures into a day, a month and a year, with how far it strains their grouping.

    The least strained come first, and among those the earlier of `orders`, which are such as "dmy".
    """
    figures, gaps = "".join(groups), set(accumulate(map(len, groups)))
    if not (len(groups) == 3 or len(figures) >= FEWEST_FIGURES) or len(figures) > MOST_FIGURES:
        return []
    found = [each for order in orders for each in _splittings(figures, gaps, order)]
    if len(groups[-1]) == 4 and int(groups[-1][:2]) > 12:
        found = [each for each in found if each[1]["year"] >= 100]  # "8th 1982" has lost a part, and is no 8/19/82
    return sorted(found, key=lambda each: each[0])


def _splittings(figures: str, gaps: set[int], order: str) -> Iterator[tuple[int, Fields]]:
    for widths in product(*(_WIDTHS[part] for part in order)):
        if sum(widths) != len(figures):
            continue
        fields, strain = {}, 0
        for part, (start, end) in zip(order, pairwise([0, *accumulate(widths)]), strict=True):
            text, is_a_group = figures[start:end], {start, end} <= {0, *gaps}
            if len(text) == 3 and not (text.startswith("00") if part == "m" else is_a_group):
                break  # "fourteen oh one" is often written 14001, and a year said without its thousand
            fields[_NAMES[part]] = int(text) + 1000 * (part == "y" and len(text) == 3)
            strain += len(text) == 3 or (len(text) == 1 and not is_a_group)
            strain += start + 1 in gaps and len(text) == 2 and text[0] != "0"
        else:
            yield strain, fields
