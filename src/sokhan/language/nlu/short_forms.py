"""A listed name in short: its initials ("LA"), its start ("Philly"), or some of its words ("Vegas")."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from sokhan.language.nlu.guesses import Guess
from sokhan.language.text import Sentence
from sokhan.language.thesaurus import FUNCTION_WORD, VERY_COMMON, Term, Thesaurus

MOST_ABBREVIATED = 500  # values; in a longer list, any two letters are somebody's initials
MAX_ALIKE = 24  # a word in more names than this tells none of them
MAX_INITIALS = 4
PARTICLE, CLIPPED = 3, 3  # letters: the most of "Las" or "St", and the fewest that a clipped word keeps
NEAR_INITIALS, NEAR_CLIPPED = 0.45, 0.6  # cosines
RARE = 520  # centibels


class _Match(NamedTuple):
    start: int
    end: int
    name: Term
    close: bool | None  # None if the words do not stand for the name, though they keep others from taking them
    whole: bool = False  # each of its words was said, if only in part


class ShortForms:
    """Each must fit just one value."""

    def __init__(self, spellings: Mapping[Term, str], general: Set[str], thesaurus: Thesaurus) -> None:
        self._spellings, self._thesaurus = spellings, thesaurus
        self._general = general
        self._by_word: dict[str, list[Term]] = defaultdict(list)
        self._by_initials: dict[str, list[Term]] = defaultdict(list)
        self._by_start: dict[str, list[Term]] = defaultdict(list)
        for name in spellings:
            for word in dict.fromkeys(name) if len(name) > 1 else ():
                self._by_word[word].append(name)
        for name in spellings if len(set(spellings.values())) <= MOST_ABBREVIATED else ():
            telling = [word for word in name if not thesaurus.is_slight(word)]
            if len(name) == 1:
                self._by_start[name[0][:CLIPPED]].append(name)
            elif 1 < len(telling) <= MAX_INITIALS and all(map(str.isalpha, name)):
                self._by_initials["".join(word[0] for word in telling)].append(name)

    def guesses(self, sentence: Sentence, unread: Sequence[int]) -> Iterator[Guess]:
        for at in unread:
            matches = [*self._parts(sentence, at, unread)] or [*self._abbreviated(sentence.words, at)]
            best = max(((each.end - each.start, each.whole) for each in matches), default=None)
            widest = [each for each in matches if (each.end - each.start, each.whole) == best]
            if len({self._spellings[each.name] for each in widest}) != 1:
                continue
            start, end, name, close, _ = max(widest, key=lambda each: (each.close is not None, each.close))
            beside = (*[start - 1] * (start not in sentence.pauses), *[end] * (end not in sentence.pauses))
            # Beside an unknown name, the words are a part of that.
            if close is not None and all(self._thesaurus.is_plain(sentence.words[at]) for at in beside if at in unread):
                yield Guess(start, end, self._spellings[name], close, short=True)

    def _abbreviated(self, words: Term, start: int) -> Iterator[_Match]:
        """One that the word vectors do not bear out has to be a rare word, and is not close."""
        end, thesaurus = start + 1, self._thesaurus
        while len(words[start]) == 1 and end < len(words) and len(words[end]) == 1:  # spelt out: "L A"
            end += 1
        word = "".join(words[start:end])
        if thesaurus.rarity(word) < VERY_COMMON and end - start == 1:
            return
        code = len(word) <= CLIPPED and thesaurus.rarity(word) >= RARE
        for name in self._by_initials.get(word, ()):
            if (near := thesaurus.nearness(word, name) >= NEAR_INITIALS) or not thesaurus.is_plain(word):
                yield _Match(start, end, name, near)
        for name in self._by_initials.get(word[:-1], ()):  # "NYC" for New York
            if (near := thesaurus.nearness(word, name) >= NEAR_INITIALS and not thesaurus.is_plain(word)) or code:
                yield _Match(start, end, name, near)
        for name in self._by_start.get(word[:CLIPPED], ()):
            clipped = 2 * len(word) <= len(name[0]) and name[0].startswith(word[:-2])
            if clipped and ((near := thesaurus.nearness(word, name) >= NEAR_CLIPPED) or code):
                yield _Match(start, end, name, near and not thesaurus.is_plain(word))

    def _parts(self, sentence: Sentence, at: int, unread: Sequence[int]) -> Iterator[_Match]:
        """For each name with this word, the run around it whose words are in the name, in their order."""
        words, names = sentence.words, self._by_word.get(sentence.words[at], ())
        for name in names if len(names) <= MAX_ALIKE else ():
            kept, start, end = [name.index(words[at])], at, at + 1
            while start and start not in sentence.pauses and words[start - 1] in name[: kept[0]]:
                start -= 1
                kept.insert(0, name.index(words[start]))
            while end < len(words) and end not in sentence.pauses:
                later = (place for place in range(kept[-1] + 1, len(name)) if self._is_said(name[place], words[end]))
                if (place := next(later, None)) is None:
                    break
                kept.append(place)
                end += 1
            close = self._closeness(name, kept)
            sides = (start, start - 1, -1, name[: kept[0]]), (end, end, 1, name[kept[-1] + 1 :])
            for border, place, step, left_out in sides:
                open_side = border not in sentence.pauses and 0 <= place < len(words)
                if open_side and (close is False or not all(map(self._is_particle, left_out))):
                    close = None if self._differs(words, place, step, left_out, unread) else close
            yield _Match(start, end, name, close, len(kept) == len(name))

    def _differs(self, words: Term, place: int, step: int, left_out: Term, unread: Sequence[int]) -> bool:
        """Whether the word beside a run makes it another name: "Santa Cruz" is no Santa Rosa."""
        word = words[place]
        if word.isdecimal():
            return any(map(str.isdecimal, left_out))
        if left_out and self._thesaurus.is_slight(words[place - step]):  # "Taste of the Himalayas"
            return place in unread or place + step in unread
        return place in unread and word not in self._general and self._thesaurus.rarity(word) >= FUNCTION_WORD

    def _closeness(self, name: Term, kept: list[int]) -> bool | None:
        """People keep the start of a name, and its rare words."""
        thesaurus = self._thesaurus
        telling = [at for at, word in enumerate(name) if not (thesaurus.is_slight(word) or word in self._general)]
        said = [name[at] for at in telling if at in kept]
        before = [name[at] for at in telling if at < kept[0]]
        if not said or any(thesaurus.rarity(word) < VERY_COMMON for word in before):  # York is not New York
            return None
        begins, whole = all(map(self._is_particle, before)), len(said) == len(telling)
        if any(len(word) > PARTICLE and not thesaurus.is_plain(word) for word in said):
            return begins
        rare = max(map(thesaurus.rarity, said)) >= VERY_COMMON
        if len(said) > 1:
            return begins and (whole or rare)
        return False if whole or (rare and begins and len(said[0]) > PARTICLE) else None

    def _is_particle(self, word: str) -> bool:
        short = len(word) <= PARTICLE and not (word.isdecimal() or self._thesaurus.is_plain(word))
        return short or self._thesaurus.is_slight(word)

    def _is_said(self, listed: str, word: str) -> bool:
        """Whole, or clipped as in "San Fran"."""
        clipped = len(word) > CLIPPED and listed.startswith(word)
        return listed == word or (clipped and not self._thesaurus.is_plain(word))
