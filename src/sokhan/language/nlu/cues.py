"""Narrows down the slots that a bare date or number may fill: by the words near it, and by which slots apply."""

from collections.abc import Iterator, Mapping

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED, REPLACING, Chunk
from sokhan.language.nlu.task_grammar import TaskGrammar
from sokhan.language.parsing.chart import Span
from sokhan.language.text import Sentence
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

GUESS_COST = 0.1  # "two seats, for me and my son" is what the party says
_RESTATING_REACH = 1  # words between two dates


def follow_cues(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar) -> None:
    """Gives a value the slot that nearby words point to, and reads those words as saying no more than that."""
    reach = 0  # the words before this place belong to an earlier date
    for index, chunk in enumerate(chunks):
        cues = [
            (distance, span, slot)
            for slot in chunk.options
            if slot in grammar.topics
            for distance, span in (
                _date_cues(chunks, index, slot, sentence, grammar, reach)
                if grammar.kinds[slot] == "date"
                else _count_cues(chunks, index, slot, sentence, prompt, grammar)
            )
        ]
        if _dates(chunk, grammar):
            reach = chunk.end
        if cues:
            _, (start, end), slot = min(cues, key=lambda cue: (cue[0], cue[1][0]))
            reach = max(reach, end) if grammar.kinds[slot] == "date" else reach
            chunk.spans, chunk.values = {(chunk.start, chunk.end): slot}, {slot: chunk.options[slot]}
            chunk.options, chunk.needs, chunk.signals, chunk.cost = {}, {}, set(), GUESS_COST
            for word in chunks:
                if start <= word.start and word.end <= end and not (word.values or word.options or word.denied):
                    word.signals, word.about = {"filler"}, None


def _date_cues(
    chunks: list[Chunk], index: int, slot: str, sentence: Sentence, grammar: TaskGrammar, reach: int
) -> Iterator[tuple[int, Span]]:
    """A cue may stand anywhere since the last date, or later in the clause. Each comes with its distance."""
    chunk, topic, words = chunks[index], grammar.topics[slot], sentence.words
    if chunk.needs.get(slot) == ASKED:
        return
    yield from ((-1, joint) for joint in _range_joints(chunks, index, slot, sentence, grammar))
    for end in range(chunk.start, reach, -1):
        for span in topic.before.ending(words, end):
            if span[0] >= reach and not _is_taken(span, chunks[:index]):
                yield chunk.start - end, span
    for later in chunks[index + 1 :]:
        if later.start in sentence.pauses or _dates(later, grammar):
            break
        yield from ((later.start - chunk.end, span) for span in topic.after.starting(words, later.start))


def _range_joints(chunks: list[Chunk], index: int, slot: str, sentence: Sentence, grammar: TaskGrammar) -> list[Span]:
    """The "to" of "the 3rd to the 9th", if this date is the slot's end of that stay, and replaces nothing."""
    if any(chunk.signals & REPLACING for chunk in chunks):
        return []
    dated = [each for each in chunks if not (each.options | each.values).keys().isdisjoint(grammar.date_slots)]
    chunk, joints = chunks[index], grammar.language.topics.range_joints
    if slot in grammar.earlier_dates:
        return [span for span in joints.ending(sentence.words, chunk.start) if any(e.end == span[0] for e in dated)]
    if slot in grammar.earlier_dates.values():
        return [span for span in joints.starting(sentence.words, chunk.end) if any(e.start == span[1] for e in dated)]
    return []


def _is_taken(span: Span, before: list[Chunk]) -> bool:
    """The "return" of "a return on Monday" and of "return to Yazd on Monday" is the kind of ticket."""
    valued = [chunk for chunk in before if chunk.values or chunk.options]
    owner = next((chunk for chunk in valued if chunk.start < span[1] and span[0] < chunk.end), None)
    return owner is not None and (owner is not valued[-1] or owner.end - owner.start > 1)


def _count_cues(
    chunks: list[Chunk], index: int, slot: str, sentence: Sentence, prompt: Prompt, grammar: TaskGrammar
) -> Iterator[tuple[int, Span]]:
    chunk, topic, words = chunks[index], grammar.topics[slot], sentence.words
    if slot in chunk.needs:
        return
    if chunk.end not in sentence.pauses:
        if after := next(topic.after.starting(words, chunk.end), None):
            yield 0, after
            return
        named = any(each.about not in (None, slot) for each in chunks[index + 1 : index + 2])
        if named or any(grammar.language.context.after["figure"].starting(words, chunk.end)):  # "for two nights"
            return
    yield from ((0, span) for span in topic.before.ending(words, chunk.start))
    if all(other == slot or other not in (*prompt.ask, *prompt.check) for other in chunk.options):
        yield from ((0, span) for span in topic.leads.ending(words, chunk.start))


def narrow_options(chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar) -> None:
    """A bare value is for no slot that does not apply, and a bare number for none that can do without one."""
    task = grammar.task
    known = prompt.held | prompt.check | _answered(chunks, prompt, grammar)
    known |= {slot: value for chunk in chunks if not chunk.denied for slot, value in chunk.values.items()}
    in_question = {*prompt.ask, *prompt.check, *(chunk.about for chunk in chunks)}
    for chunk in chunks:
        if not chunk.options:
            continue
        for slot in [slot for slot in chunk.options if slot not in in_question]:
            settings = task.slots[slot]
            dispensable = settings.optional or settings.default is not None
            if settings.kind == "number" and (dispensable or not applies(task, slot, known)):
                chunk.withdraw(slot)
        unfitting = [
            slot
            for slot in chunk.options
            if slot not in in_question and task.slots[slot].kind != "date" and not applies(task, slot, known)
        ]
        for slot in unfitting if len(unfitting) < len(chunk.options) else ():
            chunk.withdraw(slot)
    if len(grammar.date_slots) > 1:
        _order_dates(chunks, prompt, grammar, known)


def applies(task: FormTask, slot: str, known: Mapping[str, SlotValue]) -> bool:
    def values(other: str) -> tuple[SlotValue, ...]:
        return value if isinstance(value := known.get(other, ()), tuple) else (value,)

    return all(any(each in wanted for each in values(other)) for other, wanted in task.conditions(slot).items())


def _answered(chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar) -> dict[str, SlotValue]:
    """In "yes, on Friday", the yes may be what makes a slot for Friday apply."""
    agrees = any("yes" in chunk.signals for chunk in chunks)
    return {slot: True for slot in prompt.ask if agrees and grammar.kinds.get(slot) == "yes_no"}


def _order_dates(chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar, known: Mapping[str, SlotValue]) -> None:
    """Dates with no cue fill their slots in order, from the one asked for or the first that applies."""
    taken = {slot for chunk in chunks if not chunk.denied for slot in chunk.values}
    named = {chunk.about for chunk in chunks}
    bare = [chunk for chunk in chunks if not chunk.values and not chunk.denied and _dates(chunk, grammar)]
    corrects = any(chunk.denied or chunk.signals & {"no", "correction"} for chunk in chunks)
    previous, replaces, last = None, False, None
    for chunk in chunks:
        dates = _dates(chunk, grammar)
        replaces = replaces or bool(chunk.signals & REPLACING)
        if not dates or chunk.denied:
            continue
        lone = len(dates) == 1 and len(bare) == 1 and not (chunk.values or previous) and named.isdisjoint(dates)
        if not chunk.values and len(dates) > 1 and named.isdisjoint(dates):
            wanted = [slot for slot in dates if slot in prompt.ask or slot not in grammar.past_slots] or dates
            free = [slot for slot in wanted if slot not in taken] or wanted
            if previous in dates and (replaces or _restates(chunk, last, str(previous))):
                fitting = [str(previous)]
            elif asked := [slot for slot in free if slot in prompt.ask]:
                fitting = asked[:1]
            elif previous or len(bare) > 1:
                fitting = free[:1]
            else:
                fitting = _unasked(free, prompt, grammar.task, known, corrects)
            for slot in set(dates) - set(fitting):
                chunk.withdraw(slot)
            dates = fitting
        if lone and _is_too_far_off(dates[0], prompt, grammar, known):
            chunk.unfit = grammar.earlier_dates[dates[0]]
            chunk.withdraw(dates[0])
            continue
        taken.update(dates)
        previous, replaces, last = dates[0], False, chunk


def _restates(chunk: Chunk, last: Chunk | None, slot: str) -> bool:
    """True of "today, so the 1st"."""
    same = last is not None and chunk.options[slot] == (last.values or last.options).get(slot)
    return last is not None and same and chunk.start - last.end <= _RESTATING_REACH


def _is_too_far_off(slot: str, prompt: Prompt, grammar: TaskGrammar, known: Mapping[str, SlotValue]) -> bool:
    """A day that only the way back could take is a day of leaving that is out of range, until that one is given."""
    first = grammar.earlier_dates.get(slot)
    wanted = applies(grammar.task, slot, known) or is_pending(grammar.task, slot, prompt)
    return first is not None and slot not in prompt.ask and not (first in known and wanted)


def _unasked(
    slots: list[str], prompt: Prompt, task: FormTask, known: Mapping[str, SlotValue], corrects: bool
) -> list[str]:
    """Where more than one is left, the line asks which was meant."""
    applying = [slot for slot in slots if applies(task, slot, known)] or slots[:1]
    held = [slot for slot in applying if slot in known]
    if corrects and held:
        return held
    if empty := [slot for slot in applying if slot not in held]:
        return empty[:1]
    return [slot for slot in slots if is_pending(task, slot, prompt)][:1] or held


def is_pending(task: FormTask, slot: str, prompt: Prompt) -> bool:
    """Asked whether it is a return trip, a caller who says "on Friday" gives the day of coming back."""
    return any(other in prompt.ask and task.slots[other].kind == "yes_no" for other in task.slots[slot].when)


def _dates(chunk: Chunk, grammar: TaskGrammar) -> list[str]:
    """The date slots that it fills or may fill, in order of time. A bare figure is too doubtful to count."""
    said = chunk.values or chunk.options
    slots = [slot for slot in grammar.date_slots if slot in said and chunk.needs.get(slot) != ASKED]
    return slots[::-1] if len(slots) == 2 and grammar.earlier_dates.get(slots[0]) == slots[1] else slots
