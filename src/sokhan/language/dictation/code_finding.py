"""Where in a sentence a code is."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from sokhan.language.acts import Prompt
from sokhan.language.dictation.slots import DictatedSlots, Found, in_question, shape
from sokhan.language.dictation.spelling import Readings, Spelling
from sokhan.language.dictation.words import Span, Words
from sokhan.task.codes import Shape
from sokhan.task.patterns import ANY_CODE, MAX_CODE_LENGTH

_PLAIN_READING = 0.1  # of the best one: a fainter reading does not show that the words are a code
_WRITTEN_GROUP, _FIRM_WORDS, _MOST_BLOCKS, _MOST_RUNS = 4, 3, 6, 8
_DISTINCT_MIXED, _DISTINCT_DIGITS = 4, 6


class CodeFinder:
    def __init__(self, slots: DictatedSlots, words: Words, prompt: Prompt) -> None:
        self._slots, self._words, self._prompt, self._pack = slots, words, prompt, words.pack
        self._readings: dict[Span, Readings] = {}
        self._taken: set[int] = set()

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._words, for_names=False)

    @cached_property
    def _start(self) -> int:
        """Past "yes, it's". A no is one only after a value was said back, as it may also be a digit."""
        pack = self._pack
        words = self._words
        start = words.past(f"{pack.lead_in}|{pack.refusal}" if self._prompt.check else pack.lead_in, 0)
        if not 0 < start < len(words) or words[start].after_pause or not words[start].key.isdecimal():
            return start
        lettered = any(not shape(self._slots.task.slots[name]).pattern.digits_only for name in self._slots.codes)
        return start - (lettered and words[start - 1].raw.isupper())  # "OK 1234"

    def find(self, names: list[str]) -> list[Found]:
        """Cued codes are taken first, then the one asked for, then any that their patterns give away."""
        found: dict[str, Found] = {}
        for way in (self._cued, self._asked, self._unasked):
            for name in names:
                if name not in found and (one := way(name, shape(self._slots.task.slots[name]))):
                    found[name] = one
                    self._taken.update(at for span in one.spans for at in range(*span))
        return list(found.values())

    def _cued(self, name: str, shape: Shape) -> Found | None:
        for cue in reversed(self._words.spans(self._slots.cues[name])[-_MOST_RUNS:]):
            start = self._words.past(self._pack.lead_in, cue[1])
            for run in self._runs(start)[:1]:
                if self._spelling.widened(run, start)[0] <= start:
                    fit = self._fitting(run, shape, start)
                    if fit or run[1] - run[0] >= _FIRM_WORDS or self._is_written(run):
                        span = fit or self._widened(run, start)
                        return self._found(name, shape, span, True)._replace(spans=((cue[0], span[1]),))
        return None

    def _asked(self, name: str, shape: Shape) -> Found | None:
        if name not in in_question(self._prompt):
            return None
        runs, words = self._runs(self._start), self._words
        for run in reversed(runs):  # "AB1234, sorry, AB1235"
            fit = self._fitting(run, shape, self._start)
            if fit and (self._is_distinct(fit, shape) or self._is_all(fit) or self._is_long(fit)):
                others = [each for each in runs if each[1] <= run[0] and self._is_distinct(each, shape)]
                found = self._found(name, shape, fit, self._is_distinct(fit, shape))
                return found._replace(spans=(fit, *others))
        if not runs:  # a code in small letters looks like any word
            word = self._start, self._start + 1
            lone = word[0] < len(words) and self._is_all(word) and words[word[0]].key not in self._pack.not_names
            lone = lone and words[word[0]].key not in self._pack.language.common_words
            fits = lone and shape.takes(code := words[word[0]].key.upper())
            return Found(name, {code: 1.0}, (word,), written=True) if fits else None
        run = self._widened(max(runs, key=lambda run: run[1] - run[0]), self._start)
        return self._found(name, shape, run, False) if self._is_all(run) or self._is_long(run) else None

    def _unasked(self, name: str, shape: Shape) -> Found | None:
        slots, prompt = self._slots.task.slots, self._prompt
        open_ended = shape.pattern.source == ANY_CODE and name not in prompt.check
        if open_ended or (slots[name].kind == "digits" and not shape.check):
            return None
        takes_digits = any(slots[each].kind in ("number", "digits") for each in prompt.ask if each in slots)
        for run in reversed(self._runs(self._start)):
            fit = self._fitting(run, shape, self._start)
            if fit and self._is_distinct(fit, shape) and not self._is_negated(fit):
                found = self._found(name, shape, fit, True)
                if not (takes_digits and next(iter(found.readings)).isdecimal() and self._is_all(fit)):
                    return found
            elif name in prompt.check and not fit and self._is_mistyped(run):
                return self._found(name, shape, run, True)
        return None

    def _is_mistyped(self, run: Span) -> bool:
        """Capitals and digits in one word, as in "no, AB12", are a try at the code and not some other number."""
        written = self._words.written(*run)
        return bool(re.fullmatch(r"[A-Z]+\d+[A-Z\d]*", written)) and len(written) >= _FIRM_WORDS

    def _runs(self, start: int) -> list[Span]:
        runs = [run for run in self._spelling.runs(start) if self._taken.isdisjoint(range(*run))]
        return [run for run in runs if not self._is_negated(run)][:_MOST_RUNS]

    def _is_negated(self, span: Span) -> bool:
        return span[0] > self._start - 1 and any(end == span[0] for _, end in self._negations)

    @cached_property
    def _negations(self) -> list[Span]:
        return self._words.spans(self._pack.negation)

    def _fitting(self, run: Span, shape: Shape, limit: int) -> Span | None:
        """The longest part of the run that is plainly a code of this shape, whether or not it passes the check."""
        for span in self._parts(run, limit):
            readings = self._read(span, shape)
            best = max(readings.values(), default=0)
            if any(shape.pattern.matches(code) and share >= _PLAIN_READING * best for code, share in readings.items()):
                return span
        return None

    def _parts(self, run: Span, limit: int) -> Iterator[Span]:
        """A run may take in its neighbours, as "AB1234 and two seats" does. It is cut only where that could be so."""
        words, firm = self._words, self._spelling.firm
        yield self._widened(run, limit)
        goes_on = words.past(self._pack.tail, run[1]) < len(words) or run[0] > limit
        cuts = [
            at
            for at in range(run[0] + 1, run[1])
            if firm[at] != firm[at - 1] or (goes_on and (words[at].after_pause or self._ends_a_group(at)))
        ]
        blocks = [block for block in pairwise([run[0], *cuts, run[1]]) if firm[block[0]]][:_MOST_BLOCKS]
        spans = [(first[0], last[1]) for index, first in enumerate(blocks) for last in blocks[index:]]
        for span in sorted(spans, key=lambda span: (span[0] - span[1], -span[0])):
            if goes_on or self._is_written(span) or span == run:
                yield span

    def _ends_a_group(self, at: int) -> bool:
        return bool(self._words[at].gap) and max(self._group(at - 1), self._group(at)) >= _WRITTEN_GROUP

    def _group(self, at: int) -> int:
        """How many symbols are written without a space around this word."""
        words, start, end = self._words, at, at + 1
        while start and not words[start].gap and at - start < _WRITTEN_GROUP:
            start -= 1
        while end < len(words) and not words[end].gap and end - at < _WRITTEN_GROUP:
            end += 1
        alone = end - start == 1 and not (words[at].key.isdecimal() or words[at].raw.isupper())
        return 0 if alone else len(words.written(start, end))

    def _widened(self, run: Span, limit: int) -> Span:
        start, end = self._spelling.widened(run, limit)
        whole_start = self._group(run[0]) >= _WRITTEN_GROUP and not self._words[run[0]].key.isdecimal()
        whole_end = self._group(run[1] - 1) >= _WRITTEN_GROUP and whole_start
        return run[0] if whole_start else start, run[1] if whole_end else end

    def _read(self, span: Span, shape: Shape) -> Readings:
        if span not in self._readings:
            self._readings[span] = self._spelling.readings(span)
        usual: Readings = {}
        for symbols, share in self._readings[span].items():
            symbols = shape.usual(symbols)[: MAX_CODE_LENGTH + 1]
            usual[symbols] = usual.get(symbols, 0) + share
        return usual

    def _found(self, name: str, shape: Shape, span: Span, firm: bool) -> Found:
        """Where the words can be read in several ways, those that fit the pattern are meant."""
        readings = self._read(span, shape)
        least = 0.3 * _PLAIN_READING * max(readings.values(), default=0)
        fits = {code: share for code, share in readings.items() if shape.pattern.matches(code) and share >= least}
        begun = {code: share for code, share in readings.items() if shape.begins(code) and share >= 10 * least}
        readings = fits or (begun if shape.pattern.digits_only else None) or readings
        if shape.pattern.source == ANY_CODE:
            readings = self._with_words(span) or {code: share**2 for code, share in readings.items()}
        total = sum(readings.values())
        shares = {code: share / total for code, share in readings.items()}
        return Found(name, shares, (span,), firm=firm, written=self._is_written(span))

    def _with_words(self, span: Span) -> Readings:
        """With no pattern to say otherwise, "save 20" is SAVE20."""
        keys = {at: self._words[at].key for at in range(*span) if not self._spelling.firm[at]}
        loose = [at for at, key in keys.items() if len(key) >= _WRITTEN_GROUP and self._spelling.edges[at]]
        if len(loose) != 1 or not keys[loose[0]].isascii() or keys[loose[0]] in self._pack.not_names:
            return {}
        before, after = (self._spelling.readings(part) for part in ((span[0], loose[0]), (loose[0] + 1, span[1])))
        return {next(iter(before), "") + self._words[loose[0]].key.upper() + next(iter(after), ""): 1.0}

    def _is_written(self, span: Span) -> bool:
        words = self._words.all[span[0] : span[1]]
        symbols = max(map(len, self._spelling.readings(span)), default=0) if len(words) > 1 else len(words[0].key)
        spaces = sum(bool(word.gap) for word in words[1:])
        return sum(len(word.key) for word in words) <= symbols and 2 * spaces < symbols

    def _is_distinct(self, span: Span, shape: Shape) -> bool:
        """Whether it could hardly be a count, a time or a word."""
        code = next((code for code in self._read(span, shape) if shape.pattern.matches(code)), "")
        if code.isalpha():
            return len(code) >= _DISTINCT_MIXED and code == self._words.written(*span) != self._words.text.upper()
        if code.isdecimal():
            return len(code) >= _DISTINCT_DIGITS and not re.search(r"[/:]", self._words.written(*span))
        firm = self._spelling.firm
        has_letter = any(firm[at] and any(e.symbols.isalpha() for e in self._spelling.edges[at]) for at in range(*span))
        return has_letter and len(code) >= _DISTINCT_MIXED and not re.fullmatch(self._pack.not_codes, code)

    def _is_all(self, span: Span) -> bool:
        return span[0] <= self._start and self._words.past(self._pack.tail, span[1]) == len(self._words)

    def _is_long(self, span: Span) -> bool:
        firm = sum(self._spelling.firm[span[0] : span[1]])
        return firm >= _FIRM_WORDS or self._group(span[0]) >= _WRITTEN_GROUP
