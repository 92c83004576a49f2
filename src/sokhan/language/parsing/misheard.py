"""Finds misspelt and misheard names among the words that the lexicon does not know."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sokhan.language.pack import Language
from sokhan.language.parsing.grammar import Mark, Reading, Tag
from sokhan.language.parsing.lexicon import PLAIN, Match
from sokhan.language.parsing.numbered import NumberedNames
from sokhan.language.parsing.sounds import MAX_NAME_WORDS, Near, Sound, SoundIndex
from sokhan.language.text import Sentence

BY_SOUND = "by_sound"
"""The last mark of a name that was matched by sound. Its value is how many unknown words the match can bear."""

SLIGHT_STRAIN, PARTLY_MATCHED_STRAIN = 0.5, 0.75
BORNE_IF_REAL, BORNE_IF_STRAINED, BORNE_IF_SLIGHT = 0, 2, 99
SURE, DOUBT_OF_STRAIN, DOUBT_OF_REAL_WORDS = 0.9, 0.2, 0.1
NEAR_TIE = 0.31  # less than a vowel
MAX_RUNS = 60  # looked up in one sentence
COST = 0.5
LONG_WORD, DATE_WORD_STRAIN = 6, 0.6  # a date's words of so many letters are matched too, as in "Wednsday"


class _Run(NamedTuple):
    start: int
    end: int
    real: bool  # all its words are common ones


class SoundMatcher:
    def __init__(
        self,
        names: Mapping[str, Mapping[tuple[str, ...], str]],
        terminals: Mapping[str, tuple[str, ...]],
        language: Language,
    ) -> None:
        self._language, self._numbered = language, NumberedNames(names, language)
        # The same few real words come up in call after call.
        self._near_real = lru_cache(maxsize=4096)(lambda words: self._near(language.sound_rules.sounds([words])[0]))
        long = {words: symbol for symbol, words in terminals.items() if len("".join(words)) >= LONG_WORD}
        dated = {words: symbol for words, symbol in long.items() if language.date_words.issuperset(words)}
        self._date_words = SoundIndex(dated, language.sound_rules)
        self.indexes: dict[str, SoundIndex] = {}
        """By symbol. Slots with the same list share one."""
        self._symbols: dict[SoundIndex, list[str]] = {}
        for symbol, spellings in names.items():
            same = next((index for other, index in self.indexes.items() if names[other] == spellings), None)
            if spellings:
                self.indexes[symbol] = same or SoundIndex(spellings, language.sound_rules)
                self._symbols.setdefault(self.indexes[symbol], []).append(symbol)

    def matches(self, sentence: Sentence, exact: Sequence[Match]) -> list[Match]:
        numbered = self._numbered.matches(sentence.words, exact)
        return numbered + self._by_sound(sentence, [*exact, *numbered])

    def _by_sound(self, sentence: Sentence, exact: Sequence[Match]) -> list[Match]:
        unknown = set(range(len(sentence.words)))
        for _, start, end, _ in exact:
            unknown.difference_update(range(start, end))
        if not unknown:
            return []
        found: list[Match] = []
        runs = {
            run: sentence.words[run.start : run.end] for run in islice(self._runs(sentence, sorted(unknown)), MAX_RUNS)
        }
        rare = [run for run in runs if not run.real]
        sounds = dict(zip(rare, self._language.sound_rules.sounds([runs[run] for run in rare]), strict=True))
        nears = {run: self._near_real(words) if run.real else self._near(sounds[run]) for run, words in runs.items()}
        for run, sound in sounds.items():
            if len(runs[run]) == 1 and (symbol := self._date_word(sound)):
                found.append((symbol, run.start, run.end, PLAIN))
        for place, symbols in enumerate(self._symbols.values()):
            if near := {run: each[place] for run, each in nears.items() if each[place]}:
                named = {
                    (start, end): marks[0].tag.value for symbol, start, end, (_, marks) in exact if symbol in symbols
                }
                cues = set(range(len(sentence.words))).difference(unknown, *(range(*span) for span in named))
                for run, reading in _readings(near, named, cues):
                    found += [(symbol, run.start, run.end, reading) for symbol in symbols]
        return found

    def _near(self, sound: Sound) -> list[list[Near]]:
        return [index.near(sound) for index in self._symbols]

    def _date_word(self, sound: Sound) -> str | None:
        """None if it is as near to two, as "Thusday" is. Two that sound just alike are one word."""
        near = [each for each in self._date_words.near(sound) if each.strain <= DATE_WORD_STRAIN]
        torn = len(near) > 1 and near[0].distance == near[1].distance > 0
        return near[0].name if near and not torn else None

    def _runs(self, sentence: Sentence, unknown: list[int]) -> Iterator[_Run]:
        """Shortest first. Real words pass for a name only if nothing else is unknown, so not among many."""
        words, common = sentence.words, self._language.common_words
        rare = [place for place in unknown if words[place] not in common]
        for width in range(1, MAX_NAME_WORDS + 1):
            suspects = unknown if len(unknown) <= MAX_NAME_WORDS and width < MAX_NAME_WORDS else rare
            for start in dict.fromkeys(place - back for place in suspects for back in range(width)):
                end = start + width
                if start >= 0 and end <= len(words) and sentence.pauses.isdisjoint(range(start + 1, end)):
                    yield _Run(start, end, not any(start <= place < end for place in rare))


def _readings(
    nears: Mapping[_Run, list[Near]], named: Mapping[tuple[int, int], str], cues: set[int]
) -> Iterator[tuple[_Run, Reading]]:
    """A run gives way to a part that is nearer to the same name, or to any name if the run would swallow a cue."""
    closest = {span: Near(0, 0, name) for span, name in named.items()}
    for run, near in nears.items():
        spans = ((start, end) for start in range(run.start, run.end) for end in range(start + 1, run.end + 1))
        parts = [closest[span] for span in spans if span in closest]
        strain = SLIGHT_STRAIN if run.real else PARTLY_MATCHED_STRAIN if parts else 1
        cued = not cues.isdisjoint(range(run.start, run.end))
        near = [
            each
            for each in near
            if each.strain <= strain
            and not any(part.distance < each.distance and (cued or part.name == each.name) for part in parts)
        ]
        if near and (run.start, run.end) not in named:
            closest[run.start, run.end] = near[0]
            yield run, sound_reading(near, run.real)


def sound_reading(near: Sequence[Near], real: bool) -> Reading:
    """The nearest name, and the next if it is nearly as near. The two share the confidence."""
    best = near[0]
    rival = next((each for each in near if each.name != best.name), None)
    if rival and (lead := rival.distance - best.distance) <= NEAR_TIE:
        shares = {best.name: (SURE + lead / 2) / 2, rival.name: (SURE - lead / 2) / 2}
    else:
        shares = {best.name: SURE - DOUBT_OF_STRAIN * best.strain - DOUBT_OF_REAL_WORDS * real}
    borne = BORNE_IF_REAL if real else BORNE_IF_SLIGHT if best.strain <= SLIGHT_STRAIN else BORNE_IF_STRAINED
    names = (_mark("name", name, _mark("share", f"{share:.2f}")) for name, share in shares.items())
    return COST, (*names, _mark(BY_SOUND, str(borne)))


def _mark(name: str, value: str, *inner: Mark) -> Mark:
    return Mark(Tag("", name, value), 0, 0, inner)
