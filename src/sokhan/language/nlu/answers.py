"""Yes and no as values: a yes_no slot's two sides, and declining an optional slot."""

from collections.abc import Iterator, Sequence

from sokhan.language.acts import Act, Prompt
from sokhan.language.nlu.cover import ASKED_BONUS, PHRASE_CHARGE, Chunk
from sokhan.language.nlu.task_grammar import ANSWERS, TaskGrammar
from sokhan.language.parsing.chart import Chart, Span
from sokhan.language.text import Sentence
from sokhan.task.slots import DICTATED, SlotValue

NOTHING: tuple[str, ...] = ()
"""The value of a declined slot, until it becomes a `dontcare`."""
OWN_CHARGE = PHRASE_CHARGE - 0.05  # these words mean more here than on any line
HEDGED_TRUST = 0.6  # "maybe yes"


class Markers:
    """Where the rules of answers.jsgf stand in one sentence."""

    def __init__(self, sentence: Sentence, chart: Chart) -> None:
        self._sentence, self._chart = sentence, chart

    def spans(self, rule: str) -> list[Span]:
        return list(self._chart.get(f"{ANSWERS}.{rule}", ()))

    def around(self, rule: str, span: Span) -> list[Span]:
        """The span, widened to take in the rule just before it or its `_after` form just after it, with no pause."""
        start, end = span
        wider = [(first, end) for first, last in self.spans(rule) if last == start]
        wider += [(start, last) for first, last in self.spans(f"{rule}_after") if first == end]
        return [each for each in wider if self._sentence.pauses.isdisjoint(range(each[0] + 1, each[1]))]

    def clauses(self, rule: str) -> list[Span]:
        """Its spans that are whole clauses."""
        return [span for span in self.closing(rule) if span[0] == 0 or span[0] in self._sentence.pauses]

    def closing(self, rule: str) -> list[Span]:
        """Its spans that end a clause."""
        ends = {len(self._sentence.words), *self._sentence.pauses, *(start for start, _ in self.spans("joining"))}
        return [(start, end) for start, end in self.spans(rule) if end in ends]


def own_piece(span: Span, signals: Sequence[str] = (), values: dict[str, SlotValue] | None = None) -> Chunk:
    return Chunk(*span, set(signals), values or {}, score=span[1] - span[0] - OWN_CHARGE)


def slot_to_answer(prompt: Prompt, grammar: TaskGrammar) -> str | None:
    """The asked slot that a yes or a no would answer."""
    asked = (slot for slot in prompt.ask if slot in grammar.answerable)
    return next((slot for slot in asked if not prompt.choices or grammar.kinds[slot] == "yes_no"), None)


def answer_pieces(
    grammar: TaskGrammar, sentence: Sentence, chart: Chart, prompt: Prompt, phrases: Sequence[Chunk]
) -> Iterator[Chunk]:
    markers, slots = Markers(sentence, chart), grammar.task.slots
    for slot in grammar.answerable:
        if grammar.kinds[slot] == "yes_no":
            yield from _side_pieces(slot, grammar, markers, chart, phrases)
    for named in phrases:
        if named.about and slots[named.about].optional and grammar.kinds[named.about] != "yes_no":  # "no extras"
            for span in markers.around("refusing", (named.start, named.end)):
                yield own_piece(span, values={named.about: NOTHING})
    if asked := slot_to_answer(prompt, grammar):
        refusals = markers.clauses("denying") + markers.clauses("declining") * slots[asked].optional
        listed = chart.get(grammar.value_rules[asked], {}) if slots[asked].kind in ("list", "yes_no") else {}
        pieces = [own_piece(span, ["no"]) for span in refusals if span not in listed]
        pieces += [own_piece(span, ["yes", "weak"]) for span in markers.clauses("affirming")]
        for piece in pieces:
            piece.score += ASKED_BONUS
        yield from pieces


def _side_pieces(
    slot: str, grammar: TaskGrammar, markers: Markers, chart: Chart, phrases: Sequence[Chunk]
) -> Iterator[Chunk]:
    """ "Is there wifi?" only asks, and "the wifi is wrong" only names the slot."""
    names = {(chunk.start, chunk.end) for chunk in phrases if chunk.about == slot}
    changes = {chunk.end for chunk in phrases if "change" in chunk.signals}
    faults = {chunk.start for chunk in phrases if chunk.signals == {"no", "not_before"}}
    having = {start for start, _ in markers.spans("having")}
    for span, (_, marks) in chart.get(grammar.value_rules[slot], {}).items():
        if markers.around("enquiring", span):
            yield from (own_piece(wider, ["doubt"]) for wider in markers.around("enquiring", span))
        elif span not in names or not (span[0] in changes or span[1] in faults):
            side = bool(grammar.task.slots[slot].typed(marks[0].tag.value))
            yield from (own_piece(each, values={slot: side}) for each in (span, *markers.around("having", span)))
            if side and span in names:  # "wifi: no"
                closing = (end for start, end in markers.closing("denying") if start == span[1])
                yield from (own_piece((span[0], end), values={slot: False}) for end in closing)
            if side and span[0] not in having:  # "no, a return" may come without its comma
                yield from (own_piece(wider, values={slot: False}) for wider in markers.around("refusing", span))


def flip_denied_sides(chunks: list[Chunk]) -> None:
    """ "Not a return" gives the other side."""
    for chunk in chunks:
        if chunk.denied and chunk.values and all(isinstance(side, bool) for side in chunk.values.values()):
            chunk.values, chunk.denied = {slot: not side for slot, side in chunk.values.items()}, False


def take_answer(
    slot: str, chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar, chart: Chart
) -> bool:
    """Makes the yes or the no the slot's value. True if it is a yes to an optional slot, whose value is yet to come."""
    settings, markers = grammar.task.slots[slot], Markers(sentence, chart)
    replies = [chunk for chunk in chunks if chunk.signals & {"yes", "no"} and "bye" not in chunk.signals]
    if _corrects_another(slot, chunks, prompt, grammar) or (prompt.check and markers.spans("objecting")):
        replies = [chunk for chunk in replies if "no" not in chunk.signals]
    counted = [chunk for chunk in replies if _counts(chunk, chunks, sentence)]
    hedged = any("doubt" in chunk.signals and chunk.start < reply.start for chunk in chunks for reply in counted)
    agrees = bool(counted) and "yes" in counted[-1].signals
    for chunk in replies:
        chunk.signals = {"filler"} if chunk in counted else {"doubt"}
    if not counted or any(slot in chunk.values or chunk.unfit == slot for chunk in chunks):
        return False
    reply = counted[-1]
    if settings.kind == "yes_no":
        reply.values = {slot: agrees}
    elif not agrees and _stands_alone(reply, chunks, sentence, settings.kind in DICTATED):
        reply.values = {slot: NOTHING}
    elif agrees and len(settings.values) == 1:
        only = settings.values[0].value
        reply.values = {slot: (only,) if settings.several else only}
    reply.trust = HEDGED_TRUST if hedged else 1.0
    return agrees and not reply.values and not any(chunk.skipped for chunk in chunks if settings.kind in DICTATED)


def _corrects_another(slot: str, chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar) -> bool:
    """The no of "no, to Yazd" is about what was given before."""
    slots = grammar.task.slots
    given = {name: value for name, value in prompt.held.items() if name in slots and slots[name].default is None}
    given = {name: value for name, value in (given | prompt.check).items() if name != slot}
    return any(
        (chunk.denied and chunk.about in given)
        or any(name in given and (given[name] == value) == chunk.denied for name, value in chunk.values.items())
        for chunk in chunks
    )


def _counts(reply: Chunk, chunks: list[Chunk], sentence: Sentence) -> bool:
    """A weak word, such as "fine", answers only alone, and a firm one only ahead of what is not understood."""
    if reply.end in sentence.questions:
        return False
    if "weak" in reply.signals:
        alone = not any(chunk.skipped or chunk.values or chunk.options for chunk in chunks)
        return alone and "not_before" not in reply.signals
    unknown_before = any(chunk.skipped for chunk in chunks if chunk.end <= reply.start)
    return not unknown_before or _stands_alone(reply, chunks, sentence, dictated=False)


def _stands_alone(reply: Chunk, chunks: list[Chunk], sentence: Sentence, dictated: bool) -> bool:
    """ "No onions" declines nothing. Where the value is free text, nor does "no, leave it at the door"."""
    end = min((pause for pause in sentence.pauses if pause >= reply.end), default=len(sentence.words))
    return not any(chunk.skipped for chunk in chunks if dictated or reply.end <= chunk.start < end)


def with_declines(acts: list[Act], grammar: TaskGrammar) -> list[Act]:
    """A slot that may not be declined is asked for again when nothing is left in it."""
    slots = grammar.task.slots
    return [
        Act("dontcare" if slots[act.slot].optional else "deny", act.slot, None, act.confidence)
        if act.slot and act.value == NOTHING and (slots[act.slot].optional or slots[act.slot].default is None)
        else act
        for act in acts
    ]
