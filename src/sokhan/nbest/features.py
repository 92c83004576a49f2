"""The values that an N-best list may have held, and hashed features for and against each."""

import math
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sokhan.language.acts import Act, Prompt
from sokhan.language.understanding import Meaning, Scores, merged, summed
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

BOTH, TEXT, ACTS = "both", "text", "acts"
FAINTEST_WORDS = 0.08
"""Words with a smaller share of the hypotheses are no feature."""
GENERAL = 3.0
"""Features that hold for every value are this much stronger, which is to say less penalised, than a word's."""
_GOLDEN = np.uint32(0x9E3779B1)  # mixes one hash into another

Candidate = tuple[str, SlotValue]
Cues = Mapping[int, Sequence[Candidate]]
"""The values that hashed words often stand for."""


class ParsedHypothesis(NamedTuple):
    """A hypothesis, and what the task's grammar makes of it."""

    words: tuple[str, ...]
    confidence: float
    acts: Sequence[Act]


@dataclass(frozen=True)
class NBest:
    """All that a live line has of one turn."""

    prompt: Prompt
    parsed: tuple[ParsedHypothesis, ...]  # likeliest first
    given: Scores | None  # the recogniser's own understanding, if it has one

    @property
    def source(self) -> str:
        return ACTS if not self.parsed else TEXT if self.given is None else BOTH

    def only(self, source: str) -> "NBest":
        """The turn as a line with just this source would have had it."""
        return replace(self, parsed=()) if source == ACTS else replace(self, given=None) if source == TEXT else self

    @cached_property
    def read(self) -> dict[Meaning, float]:
        return self.summed([hypothesis.confidence for hypothesis in self.parsed])

    @cached_property
    def merged(self) -> dict[Meaning, float]:
        return merged(self.read, self.given or {})

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """Callers often nbest just part of a double question: the part that was heard, or else the first."""
        heard, ask = {slot for kind, slot, _ in self.merged if kind == "inform"}, self.prompt.ask
        return tuple(slot for slot in ask if slot in heard) or ask[:1]

    def summed(self, weights: Sequence[float]) -> dict[Meaning, float]:
        return summed(zip((hypothesis.acts for hypothesis in self.parsed), weights, strict=False))

    def flattened(self, power: float) -> list[float]:
        """Recognisers are too sure of their first guess. This shares the same confidence out more evenly."""
        weights = [hypothesis.confidence**power for hypothesis in self.parsed]
        scale = min(sum(hypothesis.confidence for hypothesis in self.parsed), 1) / max(sum(weights), 1e-9)
        return [weight * scale for weight in weights]

    @cached_property
    def phrases(self) -> dict[str, float]:
        """Each word and pair of words, with its share of the hypotheses. A question counts as a word of its own."""
        shares: dict[str, float] = defaultdict(float)
        for hypothesis, weight in zip(self.parsed, self.flattened(0.5), strict=True):
            for phrase in dict.fromkeys((*hypothesis.words, *map(" ".join, pairwise(hypothesis.words)))):
                shares[phrase] += weight
        kept = {phrase: share for phrase, share in shares.items() if share >= FAINTEST_WORDS}
        return kept | dict.fromkeys((f"?{slot}" for slot in self.asked if kept), 1.0)


class Features(NamedTuple):
    """A row for each candidate."""

    candidates: list[Candidate]
    odds: np.ndarray  # the log-odds that the recogniser itself gives it
    keys: np.ndarray
    strengths: np.ndarray


@lru_cache(2**16)
def hashed(*parts: object) -> int:
    return zlib.crc32("\0".join(map(str, parts)).encode(errors="replace"))


def features_of(nbest: NBest, task: FormTask, cues: Cues) -> Features:
    phrases = np.array([hashed(phrase) for phrase in nbest.phrases], np.uint32)
    found = [(slot, value) for kind, slot, value in nbest.merged if kind == "inform" and slot and value is not None]
    cued = [candidate for phrase in phrases.tolist() for candidate in cues.get(phrase, ())]
    candidates = list(dict.fromkeys([*found, *cued]))
    if not candidates:
        return Features([], np.zeros(0), np.zeros((0, 0), np.uint32), np.zeros((0, 0), np.float32))

    scores, source = _Sums(nbest), nbest.source
    odds, named, strengths, contexts = [], [], [], []
    for slot, value in candidates:
        # Only listed names get weights of their own: not dates, numbers or anything private.
        name = value if task.slots[slot].kind == "list" and not task.slots[slot].private else ""
        asked, general, own = slot in nbest.asked, scores.general(slot, value), scores.own(slot, value, name)
        odds.append(scores.odds(slot, value))
        named.append([*_general_keys(source, tuple(general)), *(hashed(source, *key) for key, _ in own)])
        strengths.append([*(GENERAL * strength for strength in general.values()), *(strength for _, strength in own)])
        settings = [("value", slot, name), ("slot", slot), ("asked", name, asked), ("any", asked)]
        contexts.append([hashed(source, *setting) for setting in settings])
    # Each phrase is a feature in each of the settings.
    crossed = (np.array(contexts, np.uint32)[:, :, None] * _GOLDEN + phrases).reshape(len(odds), -1)
    shares = np.tile(np.array(list(nbest.phrases.values()), np.float32), (len(odds), len(contexts[0])))
    keys = np.hstack([np.array(named, np.uint32), crossed])
    return Features(candidates, np.array(odds), keys, np.hstack([np.array(strengths, np.float32), shares]))


@lru_cache
def _general_keys(source: str, names: tuple[str, ...]) -> list[int]:
    return [hashed(source, "general", name) for name in names]


class _Sums:
    """An N-best list's confidences, summed in each way that tells something."""

    def __init__(self, nbest: NBest) -> None:
        self.nbest, self.given, self.read = nbest, nbest.given or {}, nbest.read
        self.flat, self.top = nbest.summed(nbest.flattened(0.3)), nbest.summed([1.0])
        self.given_by_slot, self.read_by_slot, self.by_slot = map(_by_slot, (self.given, self.read, nbest.merged))

    def odds(self, slot: str, value: SlotValue) -> float:
        chance = self.nbest.merged.get(("inform", slot, value), 0)
        return math.log((chance + 0.02) / (max(1 - self.by_slot[slot], 0) + 0.02))

    def own(self, slot: str, value: SlotValue, name: SlotValue) -> list[tuple[tuple[object, ...], float]]:
        """How often this slot and this value come up, and how far each can be trusted when heard."""
        given, flat = (scores.get(("inform", slot, value), 0) for scores in (self.given, self.flat))
        return [
            (("slot", slot), 1),
            (("slot given", slot), given),
            (("slot read", slot), flat),
            (("value", slot, name), 1),
            (("value given", slot, name), given),
            (("value read", slot, name), flat),
            (("value asked", name, slot in self.nbest.asked), 1),
        ]

    def general(self, slot: str, value: SlotValue) -> dict[str, float]:
        nbest, prompt = self.nbest, self.nbest.prompt
        inform: Meaning = "inform", slot, value
        given, read, flat = self.given.get(inform, 0), self.read.get(inform, 0), self.flat.get(inform, 0)
        yes, no = nbest.merged.get(("yes", None, None), 0), nbest.merged.get(("no", None, None), 0)
        asked, checked, refused = slot in nbest.asked, prompt.check.get(slot) == value, prompt.note == "refused"
        first = nbest.parsed[0] if nbest.parsed else ParsedHypothesis((), 0, ())
        return {
            "always": 1,
            "odds": self.odds(slot, value) / 4,
            "given": given,
            "given at all": given > 0,
            "log given": math.log1p(100 * given) / 4,
            "read": read,
            "read at all": read > 0,
            "log read": math.log1p(100 * read) / 4,
            "flat": flat,
            "log flat": math.log1p(20 * flat) / 3,
            "top": self.top.get(inform, 0),
            "both agree": given * read,
            "flat and clear": flat * first.confidence,
            "rivals given": self.given_by_slot[slot] - given,
            "rivals read": self.read_by_slot[slot] - read,
            "other slots": min(sum(self.by_slot.values()) - self.by_slot[slot], 3),
            "denied": nbest.merged.get(("deny", slot, value), 0),
            "asked": asked,
            "asked another": bool(nbest.asked) and not asked,
            "checked": checked,
            "checked and yes": checked * yes,
            "checked and no": checked * no,
            "checked a rival": slot in prompt.check and not checked,
            "a choice": asked and bool(prompt.choices),
            "one of the choice": asked and value in prompt.choices,
            "refused": refused,
            "refused this slot": refused and slot in prompt.about,
            "greeting": prompt.note == "greeting",
            "yes": yes,
            "no": no,
            "clear": first.confidence,
            "length": min(len(first.words) / 8, 3),
        }


def _by_slot(scores: Scores) -> dict[str | None, float]:
    totals: dict[str | None, float] = defaultdict(float)
    for (kind, slot, _), score in scores.items():
        totals[slot] += score * (kind == "inform")
    return totals
