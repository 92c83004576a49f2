"""What the placer sees of a candidate: the words round it, each slot's own words, and what the call knows."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED, LOOSE
from sokhan.language.nlu.party import number_slots
from sokhan.language.nlu.task_grammar import TaskGrammar, label
from sokhan.language.pack import COMMON_CENTIBELS
from sokhan.language.placer.candidates import KINDS, Candidate
from sokhan.language.text import Sentence
from sokhan.language.vectors import load_vectors, unit

BEFORE, AFTER = 11, 8  # tokens
WINDOW = BEFORE + 1 + AFTER
DIMENSIONS = 64  # of the word vectors, that the network reads
MARKS = len(KINDS) + 8
FACTS = 43
RULED = slice(0, 4)
"""The facts that tell what the rules did. Training hides them at times, so that the network can also do without."""
_PRESENT, _PAUSE, _STOP, _QUESTION, _RIVAL, _RARITY, _PEOPLE, _UNIT = range(len(KINDS), MARKS)
_CONTENT_CENTIBELS = 290  # commoner words say nothing of what a description is about
_MOST_SLOT_WORDS = 30
_SAME_WORD = 0.7  # the least cosine of two forms of one word


class Inputs(NamedTuple):
    """Of a few candidates. Each has as many slots as the one that fits most, in the order of its `fits`."""

    tokens: Float[np.ndarray, "candidates window dimensions+marks"]
    slots: Float[np.ndarray, "candidates slots 2*dimensions"]  # the mean vectors of its name and its description
    likeness: Float[np.ndarray, "candidates slots window 2"]  # of each token to the nearest word of those two
    facts: Float[np.ndarray, "candidates slots facts"]
    fits: Bool[np.ndarray, "candidates slots"]


class Features:
    def __init__(self, grammar: TaskGrammar) -> None:
        self._grammar, self._vectors = grammar, load_vectors(grammar.task.language)
        self._people = number_slots(grammar)
        self._slot_words = {name: self._words_of(name) for name, kind in grammar.kinds.items() if kind in KINDS}
        self._slot_means = {
            name: np.concatenate([unit(part.sum(0)[:DIMENSIONS]) for part in parts])
            for name, parts in self._slot_words.items()
        }

    def of(self, candidates: Sequence[Candidate], sentence: Sentence, prompt: Prompt) -> Inputs:
        vectors, marks, places = self._tokens(candidates, sentence)
        count, most = len(candidates), max(len(each.fits) for each in candidates)
        windows = np.array(places)[:, None] + np.arange(-BEFORE, AFTER + 1)
        tokens = np.concatenate([vectors[:, :DIMENSIONS], marks], axis=1)[windows]
        shapes = (2 * DIMENSIONS,), (WINDOW, 2), (FACTS,)
        slots, likeness, facts = (np.zeros((count, most, *shape), np.float32) for shape in shapes)
        nearest = {
            slot: np.stack([(vectors @ part.T).max(1, initial=0) for part in self._slot_words[slot]], axis=1)
            for slot in {slot for each in candidates for slot in each.fits}
        }
        for row, candidate in enumerate(candidates):
            for place, other in zip(places, candidates, strict=True):
                if 0 <= (at := place - places[row] + BEFORE) < WINDOW and not other.spare:
                    tokens[row, at, DIMENSIONS + _RIVAL] = not candidate.fits.keys().isdisjoint(other.fits)
            tokens[row, BEFORE, DIMENSIONS + KINDS.index(self._kind(candidate))] = 1
            own = self._own_facts(candidate, sentence, prompt)
            noun = places[row] + 1 if self._counts_a_thing(candidate, sentence) else None
            for column, slot in enumerate(candidate.fits):
                slots[row, column], likeness[row, column] = self._slot_means[slot], nearest[slot][windows[row]]
                counted = self._counted(slot, nearest[slot][noun], marks[noun]) if noun else [0] * 5
                facts[row, column] = [*self._slot_facts(candidate, slot, candidates, prompt), *own, *counted]
        fits = np.arange(most) < np.array([len(each.fits) for each in candidates])[:, None]
        return Inputs(tokens, slots, likeness, facts, fits)

    def _words_of(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The vectors of what names the slot, and of what describes it."""
        slot, language = self._grammar.task.slots[name], self._grammar.language
        words_of = language.normaliser.words
        named = words_of(" | ".join((name.replace("_", " "), label(name, slot), *slot.phrases)))
        told = words_of(" | ".join((slot.description or "", *slot.ask[:1])))
        named = tuple(word for word in named if word not in language.context.counts)
        told = tuple(word for word in told if language.centibels.get(word, COMMON_CENTIBELS) > _CONTENT_CENTIBELS)
        first, second = (self._vectors.of([*dict.fromkeys(words)][:_MOST_SLOT_WORDS]) for words in (named, told))
        return first, second

    def _tokens(self, candidates: Sequence[Candidate], sentence: Sentence) -> tuple[np.ndarray, np.ndarray, list[int]]:
        """A value is one token, and a name's own words are hidden. Also gives each candidate's place among them."""
        words, starts = sentence.words, {each.span[0]: each for each in candidates}
        said, context = self._vectors.of(words), self._grammar.language.context
        vectors = np.zeros((BEFORE + len(words) + AFTER, said.shape[1]), np.float32)
        marks = np.zeros((len(vectors), MARKS), np.float32)
        places, start, place = [], 0, BEFORE
        while start < len(words):
            candidate = starts.get(start)
            end = candidate.span[1] if candidate else start + 1
            is_word = candidate is None or candidate.spare
            if candidate:
                places.append(place)
                marks[place, KINDS.index(self._kind(candidate))] = not candidate.spare
            if is_word or (candidate and self._kind(candidate) != "list"):
                vectors[place] = said[start:end].mean(0)
            last = end == len(words)
            marks[place, _PRESENT:_RIVAL] = 1, end in sentence.pauses and not last, last, end in sentence.questions
            marks[place, _RARITY] = self._rarity(words[start:end])
            marks[place, _PEOPLE] = words[start] in context.people
            marks[place, _UNIT] = any(context.after["figure"].starting(words, start))
            start, place = end, place + 1
        return vectors, marks, places

    def _counts_a_thing(self, candidate: Candidate, sentence: Sentence) -> bool:
        """Whether it is a number that runs on into a word such as "rooms", and not "for"."""
        end, language = candidate.span[1], self._grammar.language
        if self._kind(candidate) != "number" or end == len(sentence.words) or end in sentence.pauses:
            return False
        word = sentence.words[end]
        rare = language.centibels.get(word, COMMON_CENTIBELS) > _CONTENT_CENTIBELS
        return word in language.context.people or (rare and word not in language.ordinary_words)

    def _counted(self, slot: str, likeness: np.ndarray, marks: np.ndarray) -> list[float]:
        """How well the thing that a number counts suits the slot."""
        people = marks[_PEOPLE] and bool(self._people.get(slot))
        return [1, *likeness, likeness.max() > _SAME_WORD, people]

    def _own_facts(self, candidate: Candidate, sentence: Sentence, prompt: Prompt) -> list[float]:
        chunk, (start, end) = candidate.chunk, candidate.span
        return [
            prompt.kind in ("read_back", "confirm"),
            not (prompt.ask or prompt.check),
            bool(prompt.ask) and candidate.fits.keys().isdisjoint(prompt.ask),
            len(candidate.fits) > 1,
            bool(chunk.groups),
            candidate.spare,
            bool(chunk.why),
            end - start > 1,
            end - start > 2,
            any(word.isdecimal() for word in sentence.words[start:end]),
            self._rarity(sentence.words[start:end]),
            any(place >= end for place in sentence.questions),
        ]

    def _slot_facts(self, candidate: Candidate, slot: str, all_: Sequence[Candidate], prompt: Prompt) -> list[float]:
        grammar, chunk, value = self._grammar, candidate.chunk, candidate.fits[slot]
        settings, known = grammar.task.slots[slot], prompt.held | prompt.check
        in_line = [each for each in all_ if slot in each.fits and (each is candidate or not each.spare)]
        rank = next(at for at, each in enumerate(in_line) if each is candidate)
        rivals = [each for each in in_line if each.fits[slot] != value]
        asked = [each for each in prompt.ask if each in candidate.fits]
        others = [each.fits[slot] for each in rivals] + [known[each] for each in candidate.fits if each in known]
        timed = [str(each) for each in others if settings.kind in ("date", "time")]
        return [
            1,
            candidate.ruled == slot,
            candidate.ruled not in (None, slot),
            any(each.ruled == slot for each in rivals),
            any(each.ruled == slot and each.settled for each in rivals),
            slot in asked,
            slot in asked and asked.index(slot) == rank,
            bool(asked) and slot not in asked,
            slot in prompt.check and prompt.kind != "read_back",
            slot in known and known[slot] != value,
            known.get(slot) == value,
            any(known.get(each) == value for each in candidate.fits if each != slot),
            bool(rivals),
            rank > 0,
            any(each < str(value) for each in timed),
            any(each > str(value) for each in timed),
            chunk.needs.get(slot) == LOOSE,
            chunk.needs.get(slot) == ASKED,
            slot in chunk.by_sound,
            1 - chunk.doubts.get((slot, value), {}).get(value, 1) if settings.kind == "list" else 0,
            settings.kind == "list" and chunk.cost > 0,
            slot in grammar.earlier_dates,
            bool(self._people.get(slot)),
            value == 1,
            min(log1p(abs(value)) / 5, 2) if isinstance(value, int) else 0,
            min(log1p(len(settings.values)) / 5, 1),
        ]

    def _kind(self, candidate: Candidate) -> str:
        return self._grammar.kinds[next(iter(candidate.fits))]

    def _rarity(self, words: Sequence[str]) -> float:
        """Of the rarest, from 0 to 1."""
        centibels = self._grammar.language.centibels
        return max(centibels.get(word, COMMON_CENTIBELS) for word in words) / COMMON_CENTIBELS
