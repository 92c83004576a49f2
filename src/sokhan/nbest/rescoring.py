"""N-best rescoring: hypotheses as acts, with learned confidences. The live line and the replay of logs share it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from sokhan.dialogue.rescorer import Rescorer
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.pack import load_language
from sokhan.language.understanding import Meaning, Scores, Understander, ranked
from sokhan.nbest.features import Candidate, Cues, NBest, ParsedHypothesis, features_of, hashed
from sokhan.task.form import FormTask

MAX_PARSED = 10
FAINTEST_VALUE = 0.15
"""A slot whose best value is less likely than this was not spoken of, unless that value was heard in reply to it."""
_FAINTEST_RIVAL = 0.02
_CLEAR_REQUEST = 0.4
_REQUESTS = ("repeat", "help", "restart", "person", "side")


class RescoringUnderstander:
    """Understands as an `Understander` does, and then gives each value the chance that a rescorer finds for it."""

    def __init__(self, task: FormTask, understander: Understander, rescorer: Rescorer | None) -> None:
        self._task, self._understander, self._rescorer = task, understander, rescorer
        self._words = load_language(task.language).normaliser.words
        if rescorer:
            self._keys, self._weights = np.asarray(rescorer.features), np.asarray(rescorer.weights)
            self._cues = cues_for(task, np.asarray(rescorer.cues))

    def understand(
        self, hypotheses: Sequence[Hypothesis], prompt: Prompt, started: datetime, given: Scores | None = None
    ) -> list[Act]:
        parsed = [self.parse(hypothesis, prompt, started) for hypothesis in likeliest(hypotheses)]
        return self.acts(NBest(prompt, tuple(parsed), given))

    def parse(self, heard: Hypothesis, prompt: Prompt, started: datetime) -> ParsedHypothesis:
        acts = self._understander.parse([Hypothesis(heard.text)], prompt, started)
        return ParsedHypothesis(self._words(heard.text), heard.confidence, acts)

    def acts(self, nbest: NBest) -> list[Act]:
        scores = nbest.merged
        if self._has_a_say(nbest):
            scores = {same: score for same, score in scores.items() if same[0] != "inform"} | self._informs(nbest)
        return ranked(scores)

    def _has_a_say(self, nbest: NBest) -> bool:
        """It may not explain away a correction to the read-back, or hear a value in a request for help."""
        top = max(nbest.merged, key=nbest.merged.__getitem__, default=None)
        requests = top is not None and top[0] in _REQUESTS and nbest.merged[top] > _CLEAR_REQUEST
        known = self._rescorer is not None and nbest.source in self._rescorer.sources
        return known and nbest.prompt.kind != "read_back" and not requests

    def _informs(self, nbest: NBest) -> dict[Meaning, float]:
        features = features_of(nbest, self._task, self._cues)
        places = np.searchsorted(self._keys, features.keys) % len(self._keys)
        weights = np.where(self._keys[places] == features.keys, self._weights[places], 0)
        odds: dict[str, dict[Meaning, float]] = defaultdict(dict)
        for (slot, value), own in zip(
            features.candidates, odds_of(features.odds + (weights * features.strengths).sum(axis=1)), strict=True
        ):
            odds[slot]["inform", slot, value] = float(own)
        informs: dict[Meaning, float] = {}
        for slot, rivals in odds.items():
            mass, best = 1 + sum(rivals.values()), max(rivals, key=rivals.__getitem__)
            if rivals[best] / mass >= FAINTEST_VALUE or (slot in nbest.prompt.ask and best in nbest.merged):
                informs |= {
                    same: own / mass for same, own in rivals.items() if same == best or own / mass >= _FAINTEST_RIVAL
                }
        return informs


def likeliest(texts: Sequence[Hypothesis]) -> list[Hypothesis]:
    return sorted(texts, key=lambda text: -text.confidence)[:MAX_PARSED]


def odds_of(scores: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(scores, -30, 30))


def listed_values(task: FormTask) -> dict[int, Candidate]:
    """The values that words can be a cue for, by hash."""
    slots = [(name, slot) for name, slot in task.slots.items() if not slot.private]
    return {hashed(name, entry.value): (name, entry.value) for name, slot in slots for entry in slot.values}


def cues_for(task: FormTask, hashes: np.ndarray) -> Cues:
    """Cues for values that have since left the task are dropped."""
    values, cues = listed_values(task), defaultdict[int, list[Candidate]](list)
    for phrase, value in hashes.tolist():
        cues[phrase] += [values[value]] if value in values else []
    return dict(cues)
