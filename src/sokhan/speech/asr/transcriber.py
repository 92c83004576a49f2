"""A sound in, ranked hypotheses out."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from sokhan.language.acts import HEDGES, Act, Hypothesis, Prompt
from sokhan.language.dictation.pack import load_dictation
from sokhan.language.dictation.slots import shape
from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS, MAX_TURN_CHARACTERS, Understander
from sokhan.speech.asr.adaptation import Adaptation, Heard
from sokhan.speech.asr.beam import Sentence, search
from sokhan.speech.asr.biasing import Biasing, Question
from sokhan.speech.asr.listening import Acoustics
from sokhan.speech.asr.pieces import FEWEST_PIECES, MOST_PIECES, Piece, Pieces, Reading, digits_in, joined
from sokhan.speech.asr.predictor import Predictor
from sokhan.speech.asr.steering import UNSTEERED, Steering
from sokhan.speech.asr.wishes import Wishes
from sokhan.speech.sound import Sound
from sokhan.speech.vad.words import bursts
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT
from sokhan.task.slots import DICTATED, Slot

GRAVE = {"yes", "person", "restart", "bye", "drop"}
"""The acts that a caller cannot take back, which need more evidence."""
MAX_SENTENCES, MAX_HYPOTHESES, MAX_DICTATED = 40, 5, 8
MAX_WISHES = 12  # between a line's tasks the sentence encoder reads each, and more change nothing
HARMLESS_SHORTFALL = 4.5
PLAINNESS = 12, 0.5, -6  # the weights of a token's mean chance and of the shortfall, and a constant
UNDERSTOOD = 0.4  # the least chance that the caller said something in the grammar
PLAINLY, OWN_TRUST = 0.8, 0.8  # the least chance of Whisper's own words, and how much of it is passed on
NAME_SHORTFALL, FAR_SHORTFALL = 8, 20  # what one unusual name may cost, and what no mishearing does
SHARED_WORDS = 4
KEPT_STEERINGS = 3  # of each task: the best version's, that on trial, and one of calls still under way
SURE_ENOUGH, FAINTEST_LEADER = 0.5, 0.03  # the least confidence of a grave act, and of any first hypothesis
FAINTEST, SUREST = 0.005, 0.995
CLARITY, SURENESS = 0.35, 0.6  # the powers of a listed name's mean token chance, and of the chance of Whisper's own


@dataclass(frozen=True)
class _Meaning:
    acts: frozenset[Act]
    ways: list[Sentence]  # best first
    score: float
    share: float  # among all that were found

    @property
    def grave(self) -> bool:
        return any(act.kind in GRAVE for act in self.acts)

    @property
    def clearest(self) -> Sentence:
        return max(self.ways, key=lambda sentence: sentence.heard)

    @property
    def is_spelt(self) -> bool:
        return any(act.kind == "spelt" for act in self.acts)

    def names(self, slots: list[str]) -> bool:
        return any(act.kind == "inform" and act.slot in slots for act in self.acts)

    def is_about(self, slots: list[str]) -> bool:
        return any(act.slot in slots for act in self.acts)

    def answers(self, prompt: Prompt | None) -> bool:
        own = [act for act in self.acts if not act.task]
        return prompt is not None and all(act.kind == "inform" and act.slot in prompt.ask for act in own)


class Searched(NamedTuple):
    sentences: list[Sentence]  # best first
    free: Sentence  # what Whisper would write with no grammar
    impression: np.ndarray


class Transcriber:
    """Any number of threads may use one at once. On a line with several tasks, it follows each prompt's `task`."""

    def __init__(self, task: FormTask, model: str | None = None, understander: Understander | None = None) -> None:
        self._listener = Acoustics(task.language, model or task.speech.model)
        self._tuning, self.model = self._listener.tuning, self._listener.vocabulary.model.fingerprint
        self._adaptation = Adaptation.read(task.speech.adaptation, self.model) if task.speech.adaptation else None
        self.understander = understander or Understander(task)
        self._task, self._wishes = task, Wishes(task, self._tuning) if task.subtasks else None
        self._prepared: dict[tuple[str | None, Steering], tuple[Biasing, Predictor]] = {}
        self._preparing, self._pieces = threading.Lock(), Pieces()
        self.prepare(None)

    def prepare(self, task: str | None, steering: Steering = UNSTEERED) -> tuple[Biasing, Predictor]:
        """What is expected in one of a line's tasks, or with None between them. It is made when first needed."""
        if prepared := self._prepared.get((task, steering)):
            return prepared
        with self._preparing:
            if (task, steering) not in self._prepared:
                for stale in [key for key in self._prepared if key[0] == task and any(key[1])][: 1 - KEPT_STEERINGS]:
                    del self._prepared[stale]
                understander = self.understander.subtask(task) if task else self.understander
                biasing = Biasing(understander.grammar, self._tuning, self._wishes, steering)
                predictor = Predictor(biasing, self._listener.vocabulary, self._tuning.endings)
                self._prepared[task, steering] = biasing, predictor
            return self._prepared[task, steering]

    def hear(
        self, sound: Sound, prompt: Prompt | None, started: datetime, steering: Steering = UNSTEERED
    ) -> list[Hypothesis]:
        """One for each meaning, likeliest first, with the chance that it is right. Empty if nothing was understood."""
        if prompt and (number := self._in_pieces(sound, prompt)):
            return number
        return self.chosen(self.searched(sound, prompt, steering), prompt, started, self._adaptation)

    def _in_pieces(self, sound: Sound, prompt: Prompt) -> list[Hypothesis]:
        """Empty unless a long number was asked for, and said with gaps."""
        slot = self._slots(prompt).get(prompt.ask[0]) if len(prompt.ask) == 1 else None
        if not (slot and slot.kind in ("digits", "code") and self._tuning.numbers_in_pieces):
            return []
        if not (shape(slot).pattern.digits_only and FEWEST_PIECES <= len(found := bursts(sound)) <= MOST_PIECES):
            return []
        pieces = [self._pieces.heard(each, prompt.task, partial(self._piece, prompt=prompt)) for each in found]
        digits = [each for each in pieces if each.readings]
        if len(digits) < FEWEST_PIECES or sum(each.belief for each in digits) < UNDERSTOOD * len(pieces):
            return []
        heard = joined(digits, lambda number: shape(slot).takes(shape(slot).usual(number)))
        return [each for each in heard if each.confidence > FAINTEST][:MAX_DICTATED]

    def _piece(self, sound: Sound, prompt: Prompt) -> Piece:
        """It has no readings if it is some other words, such as "my number is"."""
        found = self._search(sound, prompt, UNSTEERED, Biasing.piece)
        sentences, free = self._adapted(found, prompt, self._adaptation), found.free
        pack, ways = load_dictation(self._task.language), defaultdict[str, list[Sentence]](list)
        for sentence in sentences[:MAX_SENTENCES]:
            ways[digits_in(self.text(sentence, prompt), pack)].append(sentence)
        meanings = sorted(
            zip(self._weighed({(frozenset(), digits): each for digits, each in ways.items()}), ways, strict=True),
            key=lambda pair: -pair[0].score,
        )
        if not (meanings and meanings[0][1]):
            return Piece((), 0.0)
        marks = dict.fromkeys(map(ord, self._tuning.marks))
        readings = [
            Reading(self.text(each.ways[0], prompt).translate(marks), digits, each.share)
            for each, digits in meanings
            if digits
        ]
        return Piece(readings[:MAX_HYPOTHESES], self._belief(meanings[0][0], free.heard))

    def chosen(
        self, found: Searched, prompt: Prompt | None, started: datetime, adaptation: Adaptation | None
    ) -> list[Hypothesis]:
        """What `hear` makes of a search."""
        sentences, free = self._adapted(found, prompt, adaptation), found.free
        dictated = list(self._dictated(prompt))
        in_hand = prompt.task if prompt else None
        most = MAX_WISHES if self._task.subtasks and not in_hand else MAX_SENTENCES
        meanings = self._meanings(sentences[:most], prompt, started, bool(dictated))
        # Whose a row is, or that the caller wants out of this task, must be heard outright and never be a second guess.
        staying = bool(in_hand and meanings and not meanings[0].names([TASK_SLOT]))
        outright = [*self.prepare(in_hand)[0].identifying, *[TASK_SLOT] * staying]
        meanings[1:] = [each for each in meanings[1:] if not each.names(outright)]
        # Any sound can pass for a name or a code, so one that was not asked for is no second guess either.
        unasked = [name for name in self._dictated_slots(prompt) if name not in dictated]
        if meanings and not meanings[0].is_about(unasked):
            meanings = [each for each in meanings if not each.is_about(unasked)]
        open_ones = [each for each in meanings if not each.grave and (each.is_about(dictated) or not each.acts)]
        if dictated and open_ones and open_ones[0] is meanings[0]:
            belief = self._belief(open_ones[0], free.heard)
            if self._asks_listed_name(prompt):
                open_ones = self._beyond_the_list(open_ones, free, prompt, started)
            return self._hypotheses(open_ones, belief, prompt)[:MAX_DICTATED]
        own = self._plainly_heard(free, prompt, started)
        if own and meanings and _overrules(own, meanings[0]):
            return self._unsteered(own, prompt)
        for rank, leader in enumerate(meanings):
            # Where the likeliest reading comes to nothing, a lesser one counts only if it answers the question.
            if leader.acts and (not rank or leader.answers(prompt)):
                belief = max(self._belief(leader, free.heard), UNDERSTOOD * _mends_a_value(leader, free))
                if belief >= UNDERSTOOD and belief * leader.share >= (SURE_ENOUGH if leader.grave else FAINTEST_LEADER):
                    rivals = [each for each in meanings[rank + 1 :] if each.acts and not each.grave]
                    return self._hypotheses([leader, *rivals], belief, prompt)[:MAX_HYPOTHESES]
        return self._unsteered(own, prompt) if own else []

    def _plainly_heard(self, free: Sentence, prompt: Prompt | None, started: datetime) -> _Meaning | None:
        """Whisper's own sentence, if it is sure of it. Its share is that chance."""
        if self._listener.vocabulary.end not in free.tokens or (chance := _plainness(free, free.heard)) < PLAINLY:
            return None
        return replace(self._meanings([free], prompt, started, dictating=False)[0], share=chance)

    def _unsteered(self, own: _Meaning, prompt: Prompt | None) -> list[Hypothesis]:
        """Each unexpected word costs, so the search may not believe a sentence that is no harder to hear than to read.

        It never does what cannot be taken back. Words that mean nothing here may yet to the task's own function.
        """
        has_function = self.understander.in_hand(prompt.task if prompt else None).grammar.task.understanding
        if any(act.kind in GRAVE and act.value not in HEDGES for act in own.acts) or not (own.acts or has_function):
            return []
        return self._hypotheses([own], OWN_TRUST, prompt)

    def _beyond_the_list(
        self, meanings: list[_Meaning], free: Sentence, prompt: Prompt | None, started: datetime
    ) -> list[_Meaning]:
        """Some listed name is near any sound, so the list's share goes by how clearly Whisper hears its choice.

        Whisper's own reading, which may be a rare name, gets a share by how sure Whisper is of that.
        """
        clarity = max(each.heard / len(each.tokens) for each in meanings[0].ways)
        (own,) = self._meanings([free], prompt, started, dictating=True)
        is_a_name = self._listener.vocabulary.end in free.tokens and own.is_about([*self._dictated(prompt)])
        sure = math.exp(SURENESS * free.heard) if is_a_name and not own.grave else 0.0
        scale = (1 - sure) * math.exp(CLARITY * clarity)
        shared = [replace(each, share=scale * each.share + sure * (each.acts == own.acts)) for each in meanings]
        if all(each.acts != own.acts for each in meanings):
            shared.append(replace(own, share=sure))
        shared.sort(key=lambda each: -each.share)
        # A name was either said or spelt. Guesses of both kinds would count as two tries at it.
        return [each for each in shared if each.is_spelt == shared[0].is_spelt]

    def _hypotheses(self, meanings: list[_Meaning], belief: float, prompt: Prompt | None) -> list[Hypothesis]:
        kept = [meanings[0], *(each for each in meanings[1:] if each.share > FAINTEST)]
        heard = [Hypothesis(self.text(each.ways[0], prompt), belief * each.share) for each in kept]
        return heard[: MAX_TURN_CHARACTERS // max(1, *(len(each.text) for each in heard))]

    def _dictated(self, prompt: Prompt | None) -> dict[str, str]:
        """The kind of each slot that is asked for and that no grammar lists. Any words may be its value."""
        kinds = self._dictated_slots(prompt)
        return {name: kinds[name] for name in (prompt.ask if prompt else ()) if name in kinds}

    def _asks_listed_name(self, prompt: Prompt | None) -> bool:
        return (
            self.prepare(prompt.task if prompt else None)[0].lists_names and "name" in self._dictated(prompt).values()
        )

    def _dictated_slots(self, prompt: Prompt | None) -> dict[str, str]:
        return {name: slot.kind for name, slot in self._slots(prompt).items() if slot.kind in DICTATED}

    def _slots(self, prompt: Prompt | None) -> dict[str, Slot]:
        return (self._task.subtasks[prompt.task] if prompt and prompt.task else self._task).slots

    def _meanings(
        self, sentences: list[Sentence], prompt: Prompt | None, started: datetime, dictating: bool
    ) -> list[_Meaning]:
        """Likeliest first. While `dictating`, words that mean nothing alone stay apart, as they may yet add up."""
        groups: dict[tuple[frozenset[Act], str], list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            acts = self.understander.parse([Hypothesis(self.text(sentence, prompt))], prompt, started)
            meant = frozenset(Act(act.kind, act.slot, act.value, task=act.task) for act in acts)
            groups[meant, sentence.folded if dictating and not acts else ""].append(sentence)
        return sorted(self._weighed(groups), key=lambda meaning: -meaning.score)

    def _weighed(self, groups: dict[tuple[frozenset[Act], str], list[Sentence]]) -> list[_Meaning]:
        scores = np.array([np.logaddexp.reduce([each.score for each in ways]) for ways in groups.values()])
        shares = np.exp(scores / self._tuning.temperature - np.logaddexp.reduce(scores / self._tuning.temperature))
        return [*map(_Meaning, (acts for acts, _ in groups), groups.values(), scores.tolist(), shares.tolist())]

    def _belief(self, leader: _Meaning, free: float) -> float:
        """The chance that the caller said something in the grammar, from the leading meaning's sentences.

        Either they explain the sound well, or Whisper hears one plainly, however little the task expected it.
        """
        shortfall = min(leader.clearest.heard - free, 0)
        # Falling short of Whisper's own reading matters as far as Whisper is sure of that.
        against = min(shortfall + HARMLESS_SHORTFALL, 0) * math.exp(free / 2)
        explained = np.dot(
            self._tuning.belief_in_grave if leader.grave else self._tuning.belief, [leader.score, against, 1]
        )
        return SUREST * max(float(expit(explained)), _plainness(leader.clearest, free))

    def phrase(self, text: str) -> str:
        """The same for a number in words and in figures, and for any spacing, case or marks."""
        pack = load_dictation(self._task.language)
        return digits_in(text, pack) or "".join(pack.language.normaliser.words(text))

    def phrased(self, found: Searched, prompt: Prompt | None) -> Heard:
        sentences = found.sentences[:MAX_SENTENCES]
        return Heard(sentences, [self.phrase(self.text(each, prompt)) for each in sentences], found.impression)

    def _adapted(self, found: Searched, prompt: Prompt | None, adaptation: Adaptation | None) -> list[Sentence]:
        return adaptation.rescored(self.phrased(found, prompt)) if adaptation else found.sentences

    def searched(self, sound: Sound, prompt: Prompt | None, steering: Steering = UNSTEERED) -> Searched:
        return self._search(sound, prompt, steering, lambda biasing: biasing.sentence(Question.of(prompt)))

    def _search(
        self, sound: Sound, prompt: Prompt | None, steering: Steering, expected: Callable[[Biasing], str]
    ) -> Searched:
        if not (tree := self._listener.listen(sound)):
            return Searched([], Sentence(), np.zeros(0))
        biasing, predictor = self.prepare(prompt.task if prompt else None, steering)
        start = predictor.start(expected(biasing))
        spelt = not {"name", "code"}.isdisjoint(self._dictated(prompt).values())
        return Searched(*search(predictor, start, tree, self._tuning, spelt), tree.impression)

    def text(self, sentence: Sentence, prompt: Prompt | None = None) -> str:
        biasing, _ = self.prepare(prompt.task if prompt else None)
        text = self._listener.vocabulary.text(sentence.tokens)
        if self._asks_listed_name(prompt):  # a pause for breath among its letters would part a name in two
            text = text.translate(dict.fromkeys(map(ord, self._tuning.marks)))
        asked = (self._slots(prompt).get(name) for name in (prompt.ask or prompt.check if prompt else ()))
        text = biasing.as_meant(text, any(slot and slot.kind in ("number", "digits", "code") for slot in asked))
        return biasing.as_listed(text)[:MAX_SENTENCE_CHARACTERS]


def _plainness(sentence: Sentence, free: float) -> float:
    """The chance that it was said, by Whisper alone."""
    shortfall = min(sentence.heard - free, 0)
    return float(expit(np.dot(PLAINNESS, [math.exp(sentence.heard / len(sentence.tokens)), shortfall, 1])))


def _overrules(own: _Meaning, leader: _Meaning) -> bool:
    """Whether the leader is far from a sound that has other values, or stops short, as "Sure" of "Sure, if..."."""
    is_far = leader.clearest.heard < own.clearest.heard - FAR_SHORTFALL and any(act.slot for act in own.acts)
    return own.acts != leader.acts and (is_far or own.clearest.folded.startswith(f"{leader.ways[0].folded} "))


def _mends_a_value(leader: _Meaning, free: Sentence) -> bool:
    """Whether it is Whisper's own sentence but for a value: "She is now in Tabriz" for "She is now in tapas"."""
    shared = set(leader.clearest.folded.split()).intersection(free.folded.split())
    is_near = len(shared) >= SHARED_WORDS and leader.clearest.heard > free.heard - NAME_SHORTFALL
    return is_near and not leader.grave and any(act.kind in ("inform", "unplaced") for act in leader.acts)
