"""What can be recorded of a task: its wordings between values, its listed values, and the words of its figures."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from sokhan.speech.tts.line_repertoire import repertoires_of
from sokhan.speech.tts.repertoire import GAPS, Repertoire
from sokhan.speech.tts.spelling import LETTER, Speller
from sokhan.task.form import FormTask

QUESTION_MARKS = "?؟"
STOPS, COMMAS = f".!{QUESTION_MARKS}…", ",;:،؛"

_WORD = rf"(?:(?!\d){LETTER}){{1,40}}"
_SYMBOL = r"""[^\s\w"'“”‘’«»()\[\]{}–—\u200e\u200f-]"""
TOKEN = re.compile(rf"\d{{1,64}}(?:[A-Za-z]\w{{0,40}})?|{_WORD}(?:['’.]{_WORD}){{0,3}}|{_SYMBOL}")
"""Each is short, so that a piece of any text is soon said."""
SENTENCE_END = re.compile(rf"(?<=[{STOPS}])\s+")

Kind = Literal["prompt", "value", "number"]


@dataclass(frozen=True)
class Phrase:
    """Something to record."""

    text: str
    kind: Kind
    private: bool = False


def key_of(text: str) -> str:
    """What is the same in two spellings of one phrase."""
    return unicodedata.normalize("NFC", " ".join(TOKEN.findall(text)).casefold()).strip(f"{STOPS}{COMMAS} ")


class Phrasebook:
    def __init__(self, task: FormTask) -> None:
        self.speller = Speller(task)
        self.phrases: dict[str, Phrase] = {}
        """By key: prompts, then values, then the words of numbers."""
        self.neighbours: dict[str, set[tuple[int, str]]] = {gap: set() for gap in GAPS}
        """For each kind of gap, the wordings that come before (-1) and after (1) one."""
        slots = [slot for each in (task, *task.subtasks.values()) for slot in each.slots.values()]
        self.digit_lengths = {slot.length for slot in slots if slot.kind == "digits"}
        repertoires = repertoires_of(task)
        sentences = [_sentences(repertoire) for repertoire in repertoires]
        self.fixed = dict.fromkeys(map(_opening, sentences[0]))
        """The sentences that hold no value, and the others up to their first. Of a line, those between its tasks."""
        for sentence in dict.fromkeys(chain(*sentences)):
            self._add_sentence(sentence)
        for value, private in dict.fromkeys(chain(*(each.listed_values() for each in repertoires))):
            self._add(value, "value", private)
        self.beginnings = {key[: space.start()] for key in self.phrases for space in re.finditer(" ", key)}
        for word in dict.fromkeys(chain(*(each.figure_words(self.speller) for each in repertoires))):
            self._add(word, "number")

    def _add_sentence(self, sentence: str) -> None:
        parts = re.split(f"([{GAPS}])", sentence)
        for fragment in parts[::2]:
            self._add(fragment, "prompt")
        for index in range(1, len(parts), 2):
            self.neighbours[parts[index]] |= {(side, key) for side in (-1, 1) if (key := key_of(parts[index + side]))}

    def _add(self, text: str, kind: Kind, private: bool = False) -> None:
        if key := key_of(text):
            phrase = self.phrases.setdefault(key, Phrase(_without_edges(text) if kind == "prompt" else text, kind))
            if private:
                self.phrases[key] = replace(phrase, private=True)


def _sentences(repertoire: Repertoire) -> list[str]:
    return [sentence for text in dict.fromkeys(repertoire.sentences()) for sentence in SENTENCE_END.split(text)]


def _opening(sentence: str) -> str:
    first, *rest = re.split(f"[{GAPS}]", sentence)
    opening = first.rstrip(" “«")
    return f"{opening}," if rest and opening[-1:].isalpha() else opening


def _without_edges(fragment: str) -> str:
    """Drops the quotes and commas that a value left behind, and keeps the closing mark for the speaker's tone."""
    return re.sub(rf"^[\s{STOPS}{COMMAS}”»]+|[\s“«]+$", "", fragment)
