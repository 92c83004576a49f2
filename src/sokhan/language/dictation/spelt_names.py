"""Where in a sentence a name is spelt, and what its letters are."""

from collections import Counter
from collections.abc import Sequence

from sokhan.language.dictation.name_forms import MAX_NAME_LETTERS
from sokhan.language.dictation.spelling import Readings, Spelling
from sokhan.language.dictation.words import Span, Words

_SHORT, _FEWEST_SPELT, _MOST_RUNS = 2, 3, 6


class SpeltNames:
    def __init__(self, words: Words) -> None:
        self._words, self._spelling = words, Spelling(words, for_names=True)

    def runs(self, first: int, cues: Sequence[Span]) -> list[Span]:
        """From the word `first` on. A few letters before a word are initials, and no spelling."""
        runs, words = [], self._words
        limit = max([first, *(cue[1] for cue in cues[:1] if cue[0] <= first + 1)])
        for start, end in self._spelling.runs(limit):
            letters = [at for at in range(start, end) if self._spells_a_letter(at)]
            start, end = self._spelling.widened((start, end), limit, longest=_FEWEST_SPELT)
            all_of_it = start <= limit and end == len(words)
            initials = len(letters) <= _FEWEST_SPELT and end < len(words) and words[end].raw.istitle()
            if len(letters) >= _FEWEST_SPELT - all_of_it and not initials:
                for cue in cues:  # "first name J O N, last name D O E"
                    if start < cue[0] and cue[1] < end:
                        runs.append((start, cue[0]))
                        start = cue[1]
                    start = cue[1] if cue[0] <= start < cue[1] else start
                runs.append((start, end))
        return [run for run in runs if run[0] < run[1]][:_MOST_RUNS]

    def _spells_a_letter(self, at: int) -> bool:
        key, edges = self._words[at].key, self._spelling.edges[at]
        if len(key) == 1 or (len(key) == _SHORT and self._spelling.firm[at] and self._may_be_letters(at)):
            return key.isalpha()
        several = len(self._words) > _SHORT  # two words such as "Mike Oscar" are a name
        return several and any(edge.firm and len(edge.symbols) <= 1 + (edge.end > at + 1) for edge in edges)

    def _may_be_letters(self, at: int) -> bool:
        """Short words in small letters are a name, as "jo li" is, unless something else in the sentence is spelt."""
        words = self._words
        return not words[at].raw.istitle() and (not words[at].raw.islower() or any(len(w.key) == 1 for w in words))

    def letters(self, run: Span) -> Readings:
        """With a space where the caller plainly broke off, as in "J-O-N D-O-E"."""
        words, spelling = self._words, self._spelling
        gaps = {at: words[at].gap.strip() for at in range(run[0] + 1, run[1])}
        usual = Counter(gaps.values()).most_common(1)[0][0] if gaps else ""
        breaks = [at for at, gap in gaps.items() if gap != usual and (usual == "-" or gap in (",", "،"))]
        if len(breaks) == 1 and min(breaks[0] - run[0], run[1] - breaks[0]) > 1:
            first, last = spelling.readings((run[0], breaks[0])), spelling.readings((breaks[0], run[1]))
            readings = {
                f"{one} {other}": a * b for one, a in first.items() for other, b in last.items() if a * b > 0.01
            }
        else:
            readings = spelling.readings(run)
        ranked = sorted(readings.items(), key=lambda entry: -entry[1])
        return {" ".join(letters.split()): share for letters, share in ranked if len(letters) <= MAX_NAME_LETTERS}
