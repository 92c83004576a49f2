"""NLU for a conversation: which of its acts a sentence is, by likeness to the task's examples."""

from collections.abc import Callable, Sequence

import numpy as np

from sokhan.language.acts import Act
from sokhan.language.pack import load_language
from sokhan.language.routing.encoders import encoder_for
from sokhan.language.routing.spelling import Spelling
from sokhan.task.conversation import ConversationTask
from sokhan.task.conversation_line import ACT_SLOT

SPELLING_SHARE, SHAPE_WEIGHT, PENALTY, TEMPERATURE = 0.3, 0.3, 0.3, 0.12
LEAST_LEAD, LIKE_AN_EXAMPLE = 0.25, 0.35
"""A sentence is understood if its act is that much likelier than by chance, or if it is that like an example."""
AS_AN_EXAMPLE = 0.7
"""From this likeness on, it is no request to the line itself."""
_REQUESTS, _LONGEST_REQUEST = ("repeat", "person", "bye"), 8  # words
_FAINTEST = 0.05


class ActClassifier:
    """Kernel ridge regression. An encoder finds "I will" and "I won't" much alike, so a yes or a no counts apart.

    `by_grammar` finds those in a sentence, and what any line's callers may ask for, such as to hear it again.
    """

    def __init__(self, task: ConversationTask, by_grammar: Callable[[str], Sequence[Act]]) -> None:
        from sokhan.regression import kernel_ridge  # SciPy is slow to import

        self._acts, self._encoder, self._spelling = list(task.examples), encoder_for(task), Spelling(task.language, [])
        self._words, self._by_grammar = load_language(task.language).normaliser.words, by_grammar
        texts = [text for examples in task.examples.values() for text in examples]
        self._rows: dict[str, dict[int, float]] = {}
        for row, text in enumerate(texts):
            for feature, weight in self._spelling.features(text).items():
                self._rows.setdefault(feature, {})[row] = weight
        self._shapes = np.array([_shape(text, by_grammar(text)) for text in texts])
        self._vectors = self._encoder.of_examples(texts) if self._encoder else np.zeros(0)
        kernel = np.array([*map(self._likeness, texts)]) + self._shapes @ self._shapes.T
        members = np.repeat(np.eye(len(self._acts)), [*map(len, task.examples.values())], axis=0)
        self._weights = kernel_ridge(kernel, members - members.mean(axis=0), PENALTY)

    def read(self, text: str) -> list[Act]:
        if not (words := self._words(text)):
            return []
        likeness, parsed = self._likeness(text), self._by_grammar(text)
        is_plain = len(words) <= _LONGEST_REQUEST and all(
            act.kind in _REQUESTS and act.confidence == 1 for act in parsed
        )
        if parsed and is_plain and likeness.max() < AS_AN_EXAMPLE:
            return list(parsed)
        scores = (likeness + self._shapes @ _shape(text, parsed)) @ self._weights / TEMPERATURE
        chances = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        if max(chances) < 1 / len(chances) + LEAST_LEAD and likeness.max() < LIKE_AN_EXAMPLE:
            return []
        least = min(_FAINTEST, max(chances))
        return [Act("inform", ACT_SLOT, act, p) for act, p in zip(self._acts, chances, strict=True) if p >= least]

    def _likeness(self, text: str) -> np.ndarray:
        spelt = np.zeros(len(self._shapes))
        for feature, weight in self._spelling.features(text).items():
            for row, its_weight in self._rows.get(feature, {}).items():
                spelt[row] += weight * its_weight
        if not self._encoder:
            return spelt
        cosines = np.einsum("ed,d->e", self._vectors, self._encoder.of_sentence(text))  # BLAS would wake its threads
        return SPELLING_SHARE * spelt + (1 - SPELLING_SHARE) * cosines


def _shape(text: str, acts: Sequence[Act]) -> np.ndarray:
    kinds = {act.kind for act in acts}
    return np.sqrt(SHAPE_WEIGHT) * np.array(["yes" in kinds, "no" in kinds, text.rstrip().endswith(("?", "؟"))], float)
