"""The values that the grammar found in a sentence, each with the slots that could take it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import REPLACING, Chunk
from sokhan.language.nlu.cues import applies, follow_cues, narrow_options
from sokhan.language.nlu.negation import negate
from sokhan.language.nlu.placing import place_bare_values
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Span
from sokhan.language.text import Sentence
from sokhan.task.slots import SlotValue

KINDS = ("list", "number", "date", "time")
MARKER_REACH = 4  # words, from a "sorry" or an "or" to the value that it brings
MOST_FILLER = 2  # words beside the values, in a sentence that the rules can be left with


@dataclass(slots=True)
class Candidate:
    span: Span
    fits: dict[str, SlotValue]
    chunk: Chunk  # that it is read from
    ruled: str | None  # the slot that the rules give it
    settled: bool = False  # by a phrase or a correction, so it only tells the placer about the others
    answers: bool = False  # its slot was asked for, and the sentence has no other value for it
    spare: bool = False  # the cover has no piece for it, as its words need more context than the rules found


def needs_the_placer(chunks: Sequence[Chunk], prompt: Prompt) -> bool:
    """Not where the grammar knows every word, unless some may mean something else: "that's all for today"."""
    if any(chunk.skipped for chunk in chunks):
        return True
    unasked = (chunk for chunk in chunks if chunk.options and chunk.options.keys().isdisjoint(prompt.ask))
    if len(chunks) > 1 and any(chunk.cost or chunk.by_sound or chunk.why for chunk in unasked):
        return True
    idle = sum(chunk.end - chunk.start for chunk in chunks if "filler" in chunk.signals)
    return idle > MOST_FILLER and any(chunk.options for chunk in chunks)


def place_by_rules(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar) -> None:
    """Their verdict is the placer's first clue."""
    follow_cues(chunks, sentence, prompt, grammar)
    negate(chunks, sentence, prompt)
    narrow_options(chunks, prompt, grammar)
    place_bare_values(chunks, prompt)


def candidates_in(
    chunks: Sequence[Chunk], ruled: Sequence[Chunk], bare: Mapping[Span, Chunk], grammar: TaskGrammar, prompt: Prompt
) -> list[Candidate]:
    """In order. `ruled` are the pieces as the rules would leave them, and `bare` all values, in the cover or not."""
    found = [each for pair in zip(chunks, ruled, strict=True) for each in _of_a_piece(*pair, bare)]
    found += _spares(chunks, bare)
    known = prompt.held | prompt.check | {slot: value for chunk in ruled for slot, value in chunk.values.items()}
    for candidate in found:
        takers = {slot: value for slot, value in candidate.fits.items() if _may_take(slot, grammar, prompt, known)}
        candidate.settled |= candidate.ruled is not None and candidate.ruled not in takers
        candidate.fits = takers
    found = sorted((each for each in found if each.fits), key=lambda each: each.span)
    for candidate in (each for each in found if each.ruled in prompt.ask):
        candidate.answers = sum(candidate.ruled in each.fits and not each.spare for each in found) == 1
    markers = [chunk.end for chunk in chunks if chunk.signals & REPLACING]
    for first, second in combinations([each for each in found if not each.spare], 2) if markers else ():
        rivals = not first.fits.keys().isdisjoint(second.fits)
        earliest = max(first.span[1] + 1, second.span[0] - MARKER_REACH)
        if rivals and any(earliest <= marker <= second.span[0] for marker in markers):  # "Yazd, sorry, Qom"
            first.settled = second.settled = True
    return found


def _of_a_piece(chunk: Chunk, ruled: Chunk, bare: Mapping[Span, Chunk]) -> Iterator[Candidate]:
    whole, given = (chunk.start, chunk.end), () if ruled.denied else ruled.values
    slot = next(iter(given), None)
    if chunk.spans:
        for span, slot in chunk.spans.items():
            if slot in chunk.values:
                fits = (bare[span].options if span in bare else {}) | {slot: chunk.values[slot]}
                yield Candidate(span, fits, chunk, slot if slot in given else None, settled=True)
    elif chunk.values:  # of which only a party is no more than a guess: "I'm taking my wife"
        settled = ruled.denied or len(chunk.values) > 1 or not chunk.groups or not ruled.values
        yield Candidate(whole, dict(chunk.values), chunk, slot, settled)
    elif chunk.options:
        cued = ruled.values if ruled.spans else None  # "back on the 9th" is for that slot, if it is for any
        yield Candidate(whole, dict(cued or chunk.options), chunk, slot, ruled.denied or len(ruled.values) > 1)


def _spares(chunks: Sequence[Chunk], bare: Mapping[Span, Chunk]) -> list[Candidate]:
    """The longest first, on words that say nothing else."""
    idle = [chunk for chunk in chunks if chunk.signals <= {"ignore", "filler", "cue", "impossible"}]
    idle = [chunk for chunk in idle if not (chunk.values or chunk.options or chunk.unfit or chunk.groups)]
    spares = []
    for (start, end), chunk in sorted(bare.items(), key=lambda each: each[0][0] - each[0][1]):
        beneath = [each for each in idle if start <= each.start and each.end <= end]
        sounds_as_a_word = 0 in chunk.by_sound.values()
        if chunk.options and not sounds_as_a_word and sum(each.end - each.start for each in beneath) == end - start:
            spares.append(Candidate((start, end), dict(chunk.options), chunk, None, spare=True))
            idle = [each for each in idle if not start <= each.start < end]
    return spares


def _may_take(slot: str, grammar: TaskGrammar, prompt: Prompt, known: Mapping[str, SlotValue]) -> bool:
    """A date may be what makes its own slot apply: "back on Friday"."""
    settings = grammar.task.slots[slot]
    if settings.kind not in KINDS or settings.several:
        return False
    return settings.kind == "date" or slot in prompt.ask or not settings.when or applies(grammar.task, slot, known)
