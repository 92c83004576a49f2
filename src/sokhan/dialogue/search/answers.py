"""A yes or a no on a live line, by the question that it answers. Live calls and simulation read the same tables."""

from enum import IntEnum

import numpy as np

SURE_GOODBYE = 0.75
"""Leaving loses all that was said, so a goodbye that is less sure than this is checked."""
FAINT = 0.25
"""A value heard with less confidence is taken for a rival hypothesis, and not for a reply to an offer."""


class Question(IntEnum):
    OTHER = 0
    SLOT = 1  # "Which area?"
    OFFER = 2  # a row, or that there is no other
    OFFER_AGAIN = 3  # the same row, in an aside
    ANSWER = 4  # about the row, and then "Anything else?" or "Shall I book it?"
    ANYTHING_ELSE = 5
    GO_ON = 6  # after a yes to that


class Meaning(IntEnum):
    PLAIN = 0  # the tracker weighs it as it is
    DONT_CARE = 1
    ANOTHER = 2
    BYE = 3
    GO_ON = 4  # they have more to say
    BOOK = 5


def _table(**meanings: tuple[Meaning, Meaning]) -> np.ndarray:
    return np.array([meanings.get(question.name.lower(), (Meaning.PLAIN,) * 2) for question in Question], np.int32)


# A row a question. The columns are for a line that only informs, and for one that books.
NO_MEANS = _table(
    slot=(Meaning.DONT_CARE, Meaning.DONT_CARE),
    offer_again=(Meaning.ANOTHER, Meaning.ANOTHER),
    answer=(Meaning.BYE, Meaning.ANOTHER),
    anything_else=(Meaning.BYE, Meaning.BYE),
    go_on=(Meaning.BYE, Meaning.PLAIN),
)
YES_MEANS = _table(
    offer=(Meaning.PLAIN, Meaning.BOOK),
    offer_again=(Meaning.PLAIN, Meaning.BOOK),
    answer=(Meaning.GO_ON, Meaning.BOOK),
    anything_else=(Meaning.GO_ON, Meaning.GO_ON),
)
