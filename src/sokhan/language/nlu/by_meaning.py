"""Listed values that words which the grammar left unread may mean: "a gig" for Music, "Vegas" for Las Vegas."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import BARE_CHARGE, PHRASE_CHARGE, Chunk
from sokhan.language.nlu.guesses import Categories, Guess, shared_words
from sokhan.language.nlu.short_forms import ShortForms
from sokhan.language.pack import load_language
from sokhan.language.parsing.chart import Span
from sokhan.language.text import Sentence
from sokhan.language.thesaurus import Term, load_thesaurus
from sokhan.task.form import FormTask
from sokhan.task.slots import DICTATED

# The rules say back a value whose confidence is from 0.32 to 0.8, and ask again below that.
SHORT_FORM_SHARE, MEANING_SHARE = 0.75, 0.65
GUESS_CHARGE = 0.09  # a guess gives way to any other reading of its words
MOST_VALUES = 2000  # in a longer list, most words are a part of some name
MAX_UNREAD = 24  # words that are looked up in one sentence
MAX_BESIDE_ASKED, MAX_BESIDE_UNASKED = 4, 0  # other unread words in a guess's clause
FINDERS = (ShortForms, Categories)  # the earlier has the first say about a word
_EXAMPLES = re.compile("[,:(،]")  # after which a description may name values
_PUTTING_RIGHT = {"no", "correction", "change"}


class Guesser:
    """For a task's list slots, but for those that are private or tell whose a row is."""

    def __init__(self, task: FormTask) -> None:
        self.task, self._words = task, load_language(task.language).normaliser.words
        self._slots = {
            name: slot
            for name, slot in task.slots.items()
            if slot.kind == "list" and 0 < len(slot.values) <= MOST_VALUES
            if not (slot.private or name in task.identifying or task.subtasks)
        }

    def pieces(self, chunks: list[Chunk], sentence: Sentence, prompt: Prompt) -> list[Chunk]:
        """Candidates for a second cover, given the first. None is sure enough to be taken without being said back."""
        unread = [at for chunk in chunks if chunk.signals == {"ignore"} for at in range(chunk.start, chunk.end)]
        if not (unread and self._slots):
            return []
        context = _Context(self.task, chunks, sentence, prompt, unread)
        free = set(filter(context.is_open, self._slots))
        fits: dict[Span, dict[str, Guess]] = defaultdict(dict)
        for finder, slots in self.finders if free else ():
            for guess in () if free.isdisjoint(slots) else finder.guesses(sentence, unread[:MAX_UNREAD]):
                for slot in slots:
                    if slot in free and context.allows(slot, guess, bool(self._phrases(slot, guess, sentence))):
                        fits[guess.start, guess.end].setdefault(slot, guess)
        return [piece for span, guesses in fits.items() for piece in self._pieces(span, guesses, sentence)]

    @cached_property
    def finders(self) -> list[tuple[Categories | ShortForms, list[str]]]:
        """Each with the slots that share its list."""
        sharing: dict[tuple[tuple[str, ...], ...], list[str]] = defaultdict(list)
        for name, slot in self._slots.items():
            sharing[tuple((entry.value, *entry.aliases) for entry in slot.values)].append(name)
        found: list[tuple[Categories | ShortForms, list[str]]] = []
        for values, slots in sharing.items():
            spellings = {words: names[0] for names in values for words in map(self._words, names) if words}
            about = [self.task.name, self.task.description or "", *(self._slots[each].label or each for each in slots)]
            about += [_EXAMPLES.split(self._slots[each].description or "")[0] for each in slots]
            said = [words for words in map(self._words, about) if not _lists_values(words, spellings)]
            general = {word for words in said for word in words} | shared_words(spellings)
            thesaurus = load_thesaurus(self.task.language)
            found += [(kind(spellings, general, thesaurus), slots) for kind in FINDERS]
        return found

    @cached_property
    def _cues(self) -> dict[str, list[tuple[Term, Term]]]:
        """The words before and after the value, in each of a slot's phrases."""
        sides = {name: [each.partition("{}") for each in slot.phrases] for name, slot in self._slots.items()}
        return {name: [(self._words(before), self._words(after)) for before, _, after in sides[name]] for name in sides}

    def _phrases(self, slot: str, guess: Guess, sentence: Sentence) -> list[Span]:
        words, (start, end, *_) = sentence.words, guess
        return [
            (start - len(before), end + len(after))
            for before, after in self._cues[slot]
            if (before or after)
            and words[:start][start - len(before) :] == before
            and words[end:][: len(after)] == after
        ]

    def _pieces(self, span: Span, guesses: dict[str, Guess], sentence: Sentence) -> Iterator[Chunk]:
        """The bare value, and the value in each phrase."""
        pieces = [Chunk(*span, options={slot: guess.value for slot, guess in guesses.items()})]
        for slot, guess in guesses.items():
            phrases = self._phrases(slot, guess, sentence)
            pieces += [Chunk(*phrase, values={slot: guess.value}, spans={span: slot}) for phrase in phrases]
        for piece in pieces:
            piece.score = piece.end - piece.start - (PHRASE_CHARGE if piece.values else BARE_CHARGE) - GUESS_CHARGE
            for slot, guess in guesses.items():
                piece.doubts[slot, guess.value] = {guess.value: SHORT_FORM_SHARE if guess.short else MEANING_SHARE}
                piece.why = "it may be short for the name" if guess.short else "it is guessed from what the words mean"
            yield piece


def _lists_values(words: Term, spellings: Mapping[Term, str]) -> bool:
    """ "Concerts and sports" goes through the values, so its words do not speak of them all at once."""
    return any((word,) in spellings for word in words)


class _Context:
    """What the question and the rest of the sentence allow."""

    def __init__(
        self, task: FormTask, chunks: list[Chunk], sentence: Sentence, prompt: Prompt, unread: list[int]
    ) -> None:
        self._slots, self._chunks, self._pauses = task.slots, chunks, sentence.pauses
        self._prompt, self._unread = prompt, unread
        signals = set().union(*(chunk.signals for chunk in chunks))
        self._corrects = "yes" not in signals and not signals.isdisjoint(_PUTTING_RIGHT)

    def is_open(self, slot: str) -> bool:
        """Whether the caller may be giving its value, and has not named one outright."""
        prompt = self._prompt
        named = any(slot in chunk.values or chunk.options.keys() == {slot} for chunk in self._chunks)
        if named and not (self._corrects or self._slots[slot].several):
            return False
        if slot in prompt.ask:
            return True
        asked = [self._slots[each] for each in prompt.ask if each in self._slots]
        if any(each.private or each.kind in DICTATED for each in asked):  # the unread words are its value
            return False
        return self._corrects or not (prompt.yes_or_no or slot in prompt.held or slot in prompt.check)

    def allows(self, slot: str, guess: Guess, in_a_phrase: bool) -> bool:
        prompt, said_back = self._prompt, self._prompt.check.get(slot)
        if guess.value in (said_back if isinstance(said_back, tuple) else (said_back,)):
            return False  # a guess is no support for what was said back
        before = (chunk for chunk in self._chunks if chunk.end == guess.start)
        if guess.short and guess.start in self._pauses and any(map(self._is_a_name, before)):
            return False  # it says which one: the "WA" of "Seattle, WA"
        if slot in prompt.ask:
            return guess.close or self._unread_beside(guess) <= MAX_BESIDE_ASKED
        if guess.short:
            return guess.close or in_a_phrase
        return guess.close and (prompt.note == "greeting" or self._unread_beside(guess) <= MAX_BESIDE_UNASKED)

    def _is_a_name(self, chunk: Chunk) -> bool:
        return any(self._slots[slot].kind == "list" for slot in chunk.values or chunk.options)

    def _unread_beside(self, guess: Guess) -> int:
        """In its clause."""
        first = max((pause for pause in self._pauses if pause <= guess.start), default=0)
        last = min((pause for pause in self._pauses if pause >= guess.end), default=self._chunks[-1].end)
        return sum(first <= at < guess.start or guess.end <= at < last for at in self._unread)
