"""Decides which slot each candidate is for, and how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp

import numpy as np

from sokhan.language.acts import Prompt
from sokhan.language.nlu.by_meaning import Guesser
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.placer.candidates import Candidate
from sokhan.language.placer.features import Features
from sokhan.language.placer.network import load_networks, logits
from sokhan.language.placer.refinement import Refinement, features
from sokhan.language.text import Sentence

PLACING_CHANCE = 0.6  # for a slot that the rules did not give
KEEPING_CHANCE = 0.3  # for the one that they did, as a call still says that back
ANSWERING_CHANCE = 0.15  # for the only answer to the question, which is better doubted than lost
SURE_CHANCE = 0.9  # with which a value that the rules place too keeps the sentence's whole confidence
CUE_SHIFT = 2.0  # in log-odds
MOST_CANDIDATES = 24  # more make a list, and no sentence
_RULES_LOGIT = 3.0  # what the rules' verdict is worth, in a language with no weights

Logits = dict[str, float]


@dataclass(frozen=True)
class Placement:
    candidate: Candidate
    slot: str | None
    chance: float


class Placer:
    def __init__(self, grammar: TaskGrammar) -> None:
        self._grammar, self.guesser = grammar, Guesser(grammar.task)
        self.refinement: Refinement | None = None

    @cached_property
    def features(self) -> Features:
        return Features(self._grammar)

    def warm_up(self) -> None:
        if load_networks(self._grammar.task.language):
            _ = self.features

    def placed(
        self, chunks: list[Chunk], candidates: Sequence[Candidate], sentence: Sentence, prompt: Prompt
    ) -> list[Chunk]:
        """The pieces, with each value that is not settled put in its slot or set aside."""
        if all(each.settled for each in candidates) or len(candidates) > MOST_CANDIDATES:
            return chunks
        scores = self.general(candidates, sentence, prompt)
        if self.refinement:
            for each, own, cues in zip(candidates, scores, self.cues(candidates, sentence), strict=True):
                shifts = self.refinement.shifts(cues)
                if each.spare and each.chunk.by_sound:  # a misspelt name lacks only a cue, which examples may teach
                    own |= {slot: max(own[slot], 0) for slot in own if shifts[slot] > CUE_SHIFT}
                own |= {slot: own[slot] + shifts[slot] for slot in own}
        for placement in _placements(candidates, scores):
            chunks = self._applied(placement, chunks, prompt)
        return chunks

    def general(self, candidates: Sequence[Candidate], sentence: Sentence, prompt: Prompt) -> list[Logits]:
        if not (networks := load_networks(self._grammar.task.language)):
            return [
                {slot: _RULES_LOGIT * (1 if slot == each.ruled else -1) for slot in each.fits} for each in candidates
            ]
        inputs = self.features.of(candidates, sentence, prompt)
        rows = np.mean([logits(network, inputs) for network in networks], axis=0).tolist()
        return [dict(zip(each.fits, row, strict=False)) for each, row in zip(candidates, rows, strict=True)]

    def cues(self, candidates: Sequence[Candidate], sentence: Sentence) -> list[list[str]]:
        """What examples are compared by."""
        kinds = {each.span: self._grammar.kinds[next(iter(each.fits))] for each in candidates}
        values = {each.span: kinds[each.span] for each in candidates if not each.spare}
        return [features(sentence.words, values, span, kind) for span, kind in kinds.items()]

    def _applied(self, placement: Placement, chunks: list[Chunk], prompt: Prompt) -> list[Chunk]:
        candidate, slot, chance = placement.candidate, placement.slot, placement.chance
        chunk, (start, end) = candidate.chunk, candidate.span
        # In a search the same words may be a question or a range, which the placer has never seen.
        if self._grammar.task.searched and (slot is None or self._grammar.kinds[slot] != "list"):
            return chunks
        if slot is None:
            if len(candidate.fits) > 1 and chance <= PLACING_CHANCE:  # for some slot, and the line can ask which
                chunk.trust *= round(1 - chance, 2)
            elif not candidate.spare:
                # Beside a read-back, a value that was not used must still spoil a yes.
                chunk.signals = {"ignore", "impossible"} if prompt.check else {"ignore"}
                chunk.values, chunk.options, chunk.groups, chunk.unfit = {}, {}, {}, None
                chunk.chance = chance
            return chunks
        if candidate.spare:
            chunks = [
                *(each for each in chunks if each.end <= start),
                chunk,
                *(each for each in chunks if each.start >= end),
            ]
        if chunk.options:
            chunk.spans, chunk.values, chunk.options = {candidate.span: slot}, {slot: candidate.fits[slot]}, {}
            chunk.signals, chunk.needs = set(), {each: need for each, need in chunk.needs.items() if each == slot}
        if slot != candidate.ruled or not (chance >= SURE_CHANCE or chunk.why):  # a guess has its own doubt
            chunk.trust *= round(chance, 2)
        chunk.chance = chance
        return chunks


def _placements(candidates: Sequence[Candidate], scores: Sequence[Logits]) -> list[Placement]:
    """The surest first, since a slot that one value has taken is no longer open to another."""
    taken = {each.ruled: each.fits.get(each.ruled) for each in candidates if each.settled and each.ruled}
    waiting = [(each, own) for each, own in zip(candidates, scores, strict=True) if not each.settled]
    placements = []
    while waiting:
        offers = [_offer(each, own, taken) for each, own in waiting]
        best = max(range(len(offers)), key=lambda at: (offers[at].slot is not None, offers[at].chance))
        placements.append(placement := offers[best])
        if placement.slot:
            taken[placement.slot] = placement.candidate.fits[placement.slot]
        del waiting[best]
    return placements


def _offer(candidate: Candidate, own: Logits, taken: Mapping[str, object]) -> Placement:
    """With no slot, the chance is that of its being for none."""
    odds = {slot: exp(min(own[slot], 30)) for slot, value in candidate.fits.items() if taken.get(slot, value) == value}
    total = 1 + sum(odds.values())
    best = max(odds, key=odds.__getitem__, default=None)
    least = PLACING_CHANCE if best != candidate.ruled else ANSWERING_CHANCE if candidate.answers else KEEPING_CHANCE
    if best and odds[best] / total >= least:
        return Placement(candidate, best, odds[best] / total)
    return Placement(candidate, None, 1 / total)
