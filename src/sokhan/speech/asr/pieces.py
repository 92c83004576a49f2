"""Hearing a long number a piece at a time, where Whisper loses its place in a whole one.

A piece is what lies between two gaps. It is recognised once, while the caller says the next.
"""

import hashlib
import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from sokhan.language.acts import Hypothesis
from sokhan.language.dictation.pack import DictationPack
from sokhan.language.dictation.spelling import Spelling
from sokhan.language.dictation.words import Words
from sokhan.speech.asr.abandoning import abandoned_when, go_on_if_wanted
from sokhan.speech.sound import Sound
from sokhan.speech.vad.words import Burst

FEWEST_PIECES, MOST_PIECES = 3, 24
_KEPT_PIECES, _WIDTH = 512, 200
_MISFIT = 0.03  # how much less likely a number is if it has the wrong length or fails its check


class Reading(NamedTuple):
    text: str
    digits: str
    chance: float


class Piece(NamedTuple):
    readings: Sequence[Reading]  # likeliest first
    belief: float  # that it is any of them


class Pieces:
    """Remembers the latest by their sound."""

    def __init__(self) -> None:
        self._heard: OrderedDict[Hashable, Future[Piece]] = OrderedDict()
        self._lock = threading.Lock()

    def heard(self, burst: Burst, setting: Hashable, hear: Callable[[Sound], Piece]) -> Piece:
        go_on_if_wanted()
        key, mine = (hashlib.sha256(burst.core.tobytes()).digest(), setting), Future[Piece]()
        with self._lock:
            piece = self._heard.setdefault(key, mine)
            if len(self._heard) > _KEPT_PIECES:
                self._heard.popitem(last=False)
        if piece is mine:
            try:
                with abandoned_when(lambda: False):  # a longer number will need it too
                    mine.set_result(hear(burst.sound))
            except Exception as error:
                mine.set_exception(error)
        return piece.result()


def digits_in(text: str, pack: DictationPack) -> str:
    """Empty unless that is all that it says."""
    words = Words(text, pack)
    if not all(word.key.isdecimal() or word.key in pack.language.words_of_numbers for word in words):
        return ""
    return next(filter(str.isdecimal, Spelling(words, for_names=False).readings((0, len(words)))), "")


def joined(pieces: Sequence[Piece], fits: Callable[[str], bool]) -> list[Hypothesis]:
    """The likeliest numbers. Where some of them fit the slot, those come first."""
    numbers = [Reading("", "", 1.0)]
    for piece in pieces:
        longer = (
            Reading(f"{first.text} {then.text}".strip(), first.digits + then.digits, first.chance * then.chance)
            for first in numbers
            for then in piece.readings
        )
        numbers = sorted(longer, key=lambda reading: -reading.chance)[:_WIDTH]
    weights = [each.chance * (1 if fits(each.digits) else _MISFIT) for each in numbers]
    belief = math.fsum(piece.belief for piece in pieces) / len(pieces)
    heard = [
        Hypothesis(each.text, belief * weight / sum(weights)) for each, weight in zip(numbers, weights, strict=True)
    ]
    return sorted(heard, key=lambda each: -each.confidence)
