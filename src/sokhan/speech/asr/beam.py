"""A beam search for the sentences that best explain a sound.

Whisper's chance for a sentence mixes what it heard with what it is used to writing, and it is not used to a task's
names. So the search divides by its chance when it hears nothing, and multiplies by the task's own.
"""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from sokhan.speech.asr.heard_language import HeardLanguage
from sokhan.speech.asr.predictor import Predictor, Prospect
from sokhan.speech.asr.whisper import Tokens, Tree, Vocabulary

LETTERS_A_DIGIT, SHORTEST_WORD = 4, 0.15
FINISHED_SPREAD, LOSING_SPREAD = 5.0, 3.0  # how far behind a finished sentence another may go on: gaining, and not
FULL_WIDTH_SECONDS, NARROWEST = 2.5, 4
SLOWEST, SPARE_SECONDS = 2.0, 2.5  # a sentence accounts for this many times its usual length, and some more
SKIPPED_SECOND = 8.0  # the cost of each second of speech beyond that
TINY = 1e-100
PLAUSIBLE = -4.0  # the log-probability from which a token is tried outside the grammar
_LETTER_BY_NAME = re.compile("[A-Z](?![a-z'])")


@dataclass(frozen=True)
class Sentence:
    """The numbers are logarithms: the search's score, and Whisper's own chance for the words in their best style."""

    tokens: Tokens = ()
    folded: str = ""  # without capitals and marks
    score: float = 0.0
    heard: float = 0.0


def search(
    predictor: Predictor, start: Prospect, tree: Tree, tuning: HeardLanguage, spelt: bool = False
) -> tuple[list[Sentence], Sentence]:
    """The sentences, best first; and what Whisper would write with no grammar, as far as the search went.

    Where the answer may be `spelt`, a capital that is no word's first letter takes as long to say as a digit.
    """
    vocabulary = predictor.vocabulary
    silent = vocabulary.silent_tree()
    beam, finished, best = [(Sentence(), start)], [], -np.inf
    free = Sentence()
    # Long talk gets a narrower beam, so that one caller cannot hold a core.
    width = max(round(tuning.width * FULL_WIDTH_SECONDS / max(tree.seconds, FULL_WIDTH_SECONDS)), NARROWEST)
    for _ in range(tree.most_tokens):
        paths = [sentence.tokens for sentence, _ in beam]
        unfinished = [] if vocabulary.end in free.tokens else [free.tokens]
        tree.keep(paths + unfinished)
        silent.keep(paths)
        following = tree.following(paths + unfinished)
        if unfinished:
            token, heard = int(following[-1].argmax()), float(following[-1].max())
            free = Sentence((*free.tokens, token), free.folded + vocabulary.folded[token], heard=free.heard + heard)
        rows = zip(beam, following[: len(beam)], vocabulary.habits(paths, silent), strict=True)
        steps = [_steps(*each, heard, habit, vocabulary, tuning) for each, heard, habit in rows]
        table = np.concatenate(steps, axis=1)
        parents = np.repeat(np.arange(len(beam)), [each.shape[1] for each in steps])
        floor = max(best - FINISHED_SPREAD, table[0].max() - tuning.spread)
        longer: dict[tuple[str, int], tuple[Sentence, Prospect]] = {}
        for index in np.argsort(-table[0]):
            score, number, heard, as_unknown, chance = table[:, index].tolist()
            if score < floor or not chance or len(longer) == width:
                break
            (parent, prospect), token = beam[parents[index]], int(number)
            if score < min(parent.score, best - LOSING_SPREAD) and token != vocabulary.end:
                continue
            folded = parent.folded + vocabulary.folded[token]
            sentence = Sentence((*parent.tokens, token), folded, score, parent.heard + heard)
            if token == vocabulary.end:
                text = _LETTER_BY_NAME.sub("0", vocabulary.text(parent.tokens)) if spelt else folded
                finished.append(replace(sentence, score=score - _misfit(text, tree.seconds, tuning)))
                best = max(best, finished[-1].score)
            elif same := longer.get((parent.folded, token)):  # or the beam fills with one sentence in several styles
                longer[parent.folded, token] = replace(same[0], heard=max(same[0].heard, sentence.heard)), same[1]
            else:
                longer[parent.folded, token] = sentence, predictor.after(prospect, token, as_unknown, chance)
        if not (beam := list(longer.values())):
            break
    return sorted(finished, key=lambda sentence: -sentence.score), free


def _misfit(text: str, seconds: float, tuning: HeardLanguage) -> float:
    """How far a sentence's length is from the sound's. Whisper passes over what it cannot make out, at no cost."""
    letters = sum(LETTERS_A_DIGIT if character.isdigit() else character.isalpha() for character in text)
    usual = letters / tuning.letters_a_second
    ratio = (seconds + SHORTEST_WORD) / (usual + SHORTEST_WORD)
    pace = 4 * math.log1p((math.log(ratio) / 0.9) ** 2)  # Student's t: most paces are within a third of the usual
    return pace + SKIPPED_SECOND * max(seconds - SLOWEST * usual - SPARE_SECONDS, 0)


def _steps(
    sentence: Sentence,
    prospect: Prospect,
    heard: np.ndarray,
    habit: np.ndarray,
    vocabulary: Vocabulary,
    tuning: HeardLanguage,
) -> np.ndarray:
    """A column for each token that might come next."""
    offered, chances = prospect.offers
    likely = np.flatnonzero(heard > PLAUSIBLE)
    marks = vocabulary.closes[likely] & (likely != vocabulary.end)
    others = likely[~marks & (offered[np.searchsorted(offered, likely)] != likely)]
    mark = likely[marks][np.argsort(heard[likely[marks]])[-1:]]  # the likeliest, if there is one
    tokens = np.concatenate([offered, others, mark])
    closing = likely[vocabulary.closes[likely]]
    slack = tuning.slack * max(1 - np.exp(heard[closing]).sum(), 0) * ~vocabulary.closes[tokens]
    heard, habit = heard[tokens], habit[tokens].astype(float)
    # Of words outside the grammar, Whisper's habits are all that is known.
    as_unknown = np.exp(tuning.habit_weight * habit)
    chance = np.concatenate([chances, np.zeros(len(others)), np.full(len(mark), prospect.pause)])
    chance += prospect.unknown_shares(tokens) * as_unknown
    # One misheard token must not rule out a word, so it is never much less likely than by habit.
    forgiven = np.log(np.exp(heard) + slack * np.exp(habit) + TINY)
    score = sentence.score + forgiven + np.log(chance / as_unknown + TINY)
    return np.array([score, tokens, heard, as_unknown, chance])
