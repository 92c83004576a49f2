"""What was said in a corpus as numbers: the user's words become one more modality."""

from collections.abc import Sequence
from dataclasses import replace

import jax
import numpy as np
from jaxtyping import Float

from sokhan.corpus.dialogues import Dialogue, Turn, all_turns
from sokhan.dialogue.turn import Policy
from sokhan.language.routing.encoders import encoder_for
from sokhan.task.conversation import ConversationTask

WORDS = "(words)"
"""The modality's name."""
_LENGTHS = (3, 7, 21, 51)  # words, from which a sentence counts as longer
_SHAPE = 0.5  # beside its meaning


def sentence_vectors(task: ConversationTask, texts: Sequence[str | None]) -> Float[np.ndarray, "texts width"]:
    """The meaning of each, its length, and how it ends. The width is 0 if there are no words, or no encoder."""
    said = {place: text.strip() for place, text in enumerate(texts) if text and text.strip()}
    if not (said and (encoder := encoder_for(task))):
        return np.zeros((len(texts), 0), np.float32)
    lengths = np.eye(len(_LENGTHS) + 1)[
        np.searchsorted(_LENGTHS, [len(text.split()) for text in said.values()], "right")
    ]
    endings = [(text[-1] in "?؟", text[-1] not in ".!?؟") for text in said.values()]
    found = np.hstack([encoder.of_corpus(list(said.values())), _SHAPE * np.hstack([lengths, endings])])
    vectors = np.zeros((len(texts), found.shape[1]), np.float32)
    vectors[list(said)] = found
    return vectors


def worded(task: ConversationTask, dialogues: Sequence[Dialogue]) -> tuple[ConversationTask, Sequence[Dialogue]]:
    """With the user's words among the features of each turn that has any."""
    vectors = sentence_vectors(task, [turn.text for turn in all_turns(dialogues)])
    if not (width := vectors.shape[1]):
        return task, dialogues
    rows = iter(vectors)

    def with_words(turn: Turn) -> Turn:
        return replace(turn, features=turn.features | {WORDS: row}) if (row := next(rows)).any() else turn

    dialogues = [replace(each, turns=tuple(map(with_words, each.turns))) for each in dialogues]
    return task.model_copy(update={"features": task.features | {WORDS: width}}), dialogues


def reads_words(policy: Policy) -> bool:
    return any(jax.tree_util.DictKey(WORDS) in path for path, _ in jax.tree.leaves_with_path(policy))
