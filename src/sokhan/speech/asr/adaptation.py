"""What a line's own recordings teach: which of their phrases a sound is likeliest to be.

It only moves chance among those phrases, so any other words keep the score that they had.
"""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import log_softmax, logsumexp

from sokhan.errors import InputError
from sokhan.regression import minimum
from sokhan.speech.asr.beam import FINISHED_SPREAD, Sentence

FORMAT = 1
_PENALTY = 0.04  # on the weights' squares, for impressions of about unit length
_UNFOUND = FINISHED_SPREAD + 2  # how far behind a phrase is taken to be that the search did not keep


class Heard(NamedTuple):
    """One sound's search."""

    sentences: Sequence[Sentence]
    phrases: Sequence[str]  # of each, however it is written
    impression: np.ndarray  # the decoder's state before the first word


@dataclass(frozen=True)
class Adaptation:
    model: str
    phrases: tuple[str, ...]
    centre: np.ndarray
    weights: np.ndarray  # a column a phrase

    @classmethod
    def fitted(cls, model: str, heard: Sequence[Heard], said: Sequence[str]) -> Self:
        """A logistic regression on top of the search's own scores."""
        phrases = tuple(sorted(set(said)))
        impressions = np.array([each.impression for each in heard], float)
        centre = impressions.mean(axis=0)
        scale = np.linalg.norm(impressions - centre, axis=1).mean() or 1.0
        inputs, truth = (impressions - centre) / scale, np.array(said)[:, None] == np.array(phrases)
        found = np.array([_scores(each, phrases) for each in heard])
        floors = np.array([[each.sentences[0].score - _UNFOUND] for each in heard])
        scores = np.where(np.isfinite(found), found, floors)

        def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
            chances = log_softmax(scores + inputs @ flat.reshape(len(centre), -1), axis=1)
            slope = (inputs.T @ (np.exp(chances) - truth)).ravel() + 2 * _PENALTY * flat
            return _PENALTY * flat @ flat - chances[truth].sum(), slope

        weights = minimum(loss_and_slope, len(centre) * len(phrases), 200).reshape(len(centre), -1) / scale
        return cls(model, phrases, centre.astype(np.float32), weights.astype(np.float32))

    def rescored(self, heard: Heard) -> list[Sentence]:
        """Best first."""
        if not np.isfinite(scores := _scores(heard, self.phrases)).any():
            return list(heard.sentences)
        gains = (heard.impression - self.centre) @ self.weights
        gain = dict(zip(self.phrases, (gains + logsumexp(scores) - logsumexp(scores + gains)).tolist(), strict=True))
        pairs = zip(heard.sentences, heard.phrases, strict=True)
        return sorted(
            (replace(each, score=each.score + gain.get(key, 0)) for each, key in pairs), key=lambda each: -each.score
        )

    def to_bytes(self) -> bytes:
        np.savez(
            file := io.BytesIO(),
            format=FORMAT,
            model=self.model,
            phrases=self.phrases,
            centre=self.centre,
            weights=self.weights,
        )
        return file.getvalue()

    @classmethod
    def read(cls, path: str | Path, model: str) -> Self:
        try:
            with np.load(path) as parts:
                if parts["format"] > FORMAT:
                    raise InputError(f"{path}: this adaptation needs a newer Sokhan.")
                found = cls(str(parts["model"]), tuple(parts["phrases"].tolist()), parts["centre"], parts["weights"])
        except InputError:
            raise
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            raise InputError(f"{path}: this is missing, damaged, or not a file from 'sokhan adapt'.") from None
        if found.model != model:
            raise InputError(f"{path} was made for another speech model. Run 'sokhan adapt' again with this one.")
        return found


def _scores(heard: Heard, phrases: Sequence[str]) -> np.ndarray:
    found = dict[str, float]()
    for sentence, phrase in zip(heard.sentences, heard.phrases, strict=True):
        found[phrase] = np.logaddexp(found.get(phrase, -np.inf), sentence.score)
    return np.array([found.get(phrase, -np.inf) for phrase in phrases])
