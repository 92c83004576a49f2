"""A `several` slot's whole new value, from the values that a sentence adds, removes or keeps."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from sokhan.language.acts import Prompt
from sokhan.language.nlu.answers import Markers, own_piece
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Chart, Span
from sokhan.language.parsing.misheard import BY_SOUND
from sokhan.language.text import Sentence

_MARKS = {"adding", "only", "excepting"}
EVERY = "every"
_OBJECTIONS = {"no", "correction"}


def several_pieces(
    grammar: TaskGrammar, sentence: Sentence, chart: Chart, prompt: Prompt, phrases: Sequence[Chunk]
) -> Iterator[Chunk]:
    """The words that bear on such a slot, if the sentence names one of its values or answers its question."""
    markers = Markers(sentence, chart)
    for slot in grammar.several_slots:
        readings = chart.get(grammar.value_rules[slot], {})
        for span, (_, marks) in readings.items():
            for wider in markers.around("refusing", span) + markers.around("replacing", span):
                if marks[-1].tag.name != BY_SOUND:
                    piece = own_piece(wider, values={slot: marks[0].tag.value})
                    piece.denied, piece.spans = True, {span: slot}
                    yield piece
            yield from (own_piece(wider, ["doubt"]) for wider in markers.around("enquiring", span))
        every = list(_wishes_for_all(slot, grammar, markers, prompt, phrases, bool(readings)))
        yield from every
        for rule in sorted(_MARKS if every else _MARKS - {"excepting"}) if readings else ():
            yield from (own_piece(span, [rule, "filler"]) for span in markers.spans(rule))


def _wishes_for_all(
    slot: str, grammar: TaskGrammar, markers: Markers, prompt: Prompt, phrases: Sequence[Chunk], names_one: bool
) -> Iterator[Chunk]:
    """Away from the slot's own question, "everything" needs the slot's name or an exception, and "both" a clause."""
    values = tuple(entry.value for entry in grammar.task.slots[slot].values)
    both = markers.spans("both") if len(values) == 2 else []
    named = {chunk.start: chunk.end for chunk in phrases if chunk.about == slot}
    excepted = {start for start, _ in markers.spans("excepting")} if names_one else set()
    plain = markers.clauses("both") if prompt.yes_or_no and len(grammar.several_slots) == 1 else []
    for start, end in markers.spans(EVERY) + both:
        if slot in prompt.ask or end in named or end in excepted or (start, end) in plain:
            yield own_piece((start, named.get(end, end)), [EVERY], {slot: values})


def claim_values(chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar) -> None:
    """One such slot takes any number of bare values, where another slot takes one."""
    understood = not any(chunk.skipped for chunk in chunks)
    marked = any(chunk.signals & _MARKS for chunk in chunks)
    for chunk in chunks:
        fitting = [slot for slot in chunk.options if slot in prompt.ask] or list(chunk.options)
        meant = "weak" not in chunk.signals or understood or marked
        if len(fitting) == 1 and (slot := fitting[0]) in grammar.several_slots and (meant or slot in prompt.ask):
            chunk.values, chunk.options = {slot: chunk.options[slot]}, {}


def gather_values(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar, chart: Chart) -> None:
    """Gives each piece that names one of a slot's values the slot's whole new value instead."""
    markers = Markers(sentence, chart)
    for slot in grammar.several_slots:
        every = next((chunk for chunk in chunks if EVERY in chunk.signals and slot in chunk.values), None)
        named = [chunk for chunk in chunks if isinstance(chunk.values.get(slot), str)]
        if every and (every.denied or (not named and _runs_on(every, chunks, sentence))):  # "all I know is..."
            every.values, every.denied, every.signals, every = {}, False, {"doubt"}, None
        if not named:
            continue
        _spread_refusals(named, slot, markers, every)
        if _offers_a_choice(named, chunks):
            for chunk in named:
                chunk.values[slot] = (str(chunk.values[slot]),)
            continue
        chosen = _chosen(slot, _not_taken_back(named, chunks), chunks, prompt, every)
        whole = tuple(entry.value for entry in grammar.task.slots[slot].values if entry.value in chosen)
        declines = slot in prompt.ask and all(chunk.spans for chunk in named)  # "no meal", and not "allergic to nuts"
        if not (whole or declines or slot in prompt.held | prompt.check):  # what is wanted is yet to be asked
            for chunk in named:
                chunk.values, chunk.denied, chunk.signals = {}, False, {"filler", "opening"}
            continue
        trust = min(chunk.trust * _share(chunk, slot) for chunk in named)
        for chunk in filter(None, (*named, every)):
            chunk.values[slot], chunk.denied, chunk.trust, chunk.doubts = whole, False, trust, {}


def _chosen(slot: str, named: list[Chunk], chunks: list[Chunk], prompt: Prompt, every: Chunk | None) -> Set[object]:
    """Values are added to those held, unless they answer the question, follow a no, or go over the list again."""
    last = {chunk.values[slot]: not chunk.denied for chunk in named}
    wanted, unwanted = ({value for value in last if last[value] == side} for side in (True, False))
    before = (prompt.held | prompt.check).get(slot)
    held = set(before) if isinstance(before, tuple) else set()
    signals = set().union(*(chunk.signals for chunk in chunks))
    if every and isinstance(everything := every.values[slot], tuple):
        return {*everything} - unwanted
    if wanted and "only" in signals and "adding" not in signals:
        return {*wanted}
    restates = slot in prompt.ask or bool(signals & _OBJECTIONS) or bool(wanted & held and wanted - held)
    return {*wanted} if restates and not unwanted and "adding" not in signals else {*(held - unwanted), *wanted}


def _spread_refusals(named: list[Chunk], slot: str, markers: Markers, every: Chunk | None) -> None:
    """ "No meal or blanket" and "all but the meal and a blanket" refuse both."""
    spans = [_own_words(chunk, slot) for chunk in named]
    exception = min((start for start, _ in markers.spans("excepting") if every and start >= every.end), default=None)
    neither = len(named) > 1 and all(markers.around("nor", span) for span in spans)
    for chunk, (start, _) in zip(named, spans, strict=True):
        chunk.denied |= neither or (exception is not None and start > exception)
    sharing = markers.spans("sharing")
    linked = [(at, at + 1) for at in range(len(named) - 1) if (spans[at][1], spans[at + 1][0]) in sharing]
    for first, second in (*linked, *linked[::-1]):
        named[first].denied = named[second].denied = named[first].denied or named[second].denied


def _own_words(chunk: Chunk, slot: str) -> Span:
    return next((span for span, owner in chunk.spans.items() if owner == slot), (chunk.start, chunk.end))


def _between(first: Chunk, second: Chunk, chunks: list[Chunk]) -> set[str]:
    return set().union(*(chunk.signals for chunk in chunks if first.end <= chunk.start < second.start))


def _offers_a_choice(named: list[Chunk], chunks: list[Chunk]) -> bool:
    return len(named) == 2 and not (named[0].denied or named[1].denied) and "or" in _between(named[0], named[1], chunks)


def _not_taken_back(named: list[Chunk], chunks: list[Chunk]) -> list[Chunk]:
    """In "a meal, sorry, a blanket" the meal goes."""
    taken_back = [
        first
        for first, second in pairwise(named)
        if not (first.denied or second.denied)
        and (between := _between(first, second, chunks)) & _OBJECTIONS
        and "adding" not in between
    ]
    return [chunk for chunk in named if all(chunk is not other for other in taken_back)]


def _runs_on(every: Chunk, chunks: list[Chunk], sentence: Sentence) -> bool:
    clause_end = min((pause for pause in sentence.pauses if pause >= every.end), default=len(sentence.words))
    return any(chunk.skipped for chunk in chunks if every.end <= chunk.start < clause_end)


def _share(chunk: Chunk, slot: str) -> float:
    """How sure it is that its words mean its value."""
    return chunk.doubts.get((slot, chunk.values[slot]), {}).get(chunk.values[slot], 1.0)
