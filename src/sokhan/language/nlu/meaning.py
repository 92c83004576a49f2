"""What a sentence's pieces mean together: its values, its corrections, and whether it is a yes or a no."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import cast

from sokhan.language.acts import Act, ActKind, Prompt
from sokhan.language.nlu.agreement import AGAINST_YES, chance_of_yes, repeats
from sokhan.language.nlu.answers import NOTHING, flip_denied_sides, slot_to_answer, take_answer, with_declines
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.cues import follow_cues, narrow_options
from sokhan.language.nlu.leaving import leaving, undoing
from sokhan.language.nlu.mentions import withdraw_mentions
from sokhan.language.nlu.naming import judge_named_slots
from sokhan.language.nlu.negation import MAX_GAP, NEGATIONS, negate
from sokhan.language.nlu.placing import place_bare_values
from sokhan.language.nlu.several import claim_values, gather_values
from sokhan.language.nlu.signals import COMMANDS
from sokhan.language.nlu.task_grammar import ABOUT, SIDE, TaskGrammar
from sokhan.language.parsing.chart import Chart
from sokhan.language.text import Sentence
from sokhan.task.slots import SlotValue

EQUAL_COST = 0.05
HALF_HEARD_YES = 0.4  # to a question other than the read-back, beside words that were not understood
_PLAIN = {"filler", "cue", "ignore", "weak", "opening"}
_UNDOING = ("cancel", "amend", "existing", SIDE)


def acts_of(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar, chart: Chart) -> list[Act]:
    """The acts, each with the share of the sentence's confidence that it deserves. Changes the pieces."""
    if not (grammar.answerable or grammar.several_slots):
        return _acts_of(chunks, sentence, prompt, grammar, chart)
    if prompt.kind == "read_back":  # what it leaves out was declined, so "yes, no extras" only says that again
        declined = {slot: NOTHING for slot in grammar.answerable if grammar.kinds[slot] != "yes_no"}
        prompt = replace(prompt, check=declined | prompt.check)
    return with_declines(_acts_of(chunks, sentence, prompt, grammar, chart), grammar)


def _acts_of(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar, chart: Chart) -> list[Act]:
    if grammar.topics:
        follow_cues(chunks, sentence, prompt, grammar)
    signals = set().union(*[chunk.signals for chunk in chunks])  # most sentences need few of the steps
    if not signals.isdisjoint(NEGATIONS):
        negate(chunks, sentence, prompt)
        flip_denied_sides(chunks)
    # The sentence that chose one of a line's tasks is about that task, whatever booking it speaks of.
    routed = bool(grammar.task.part_of) and prompt.note == "greeting" and not (prompt.ask or prompt.check)
    if not (routed or signals.isdisjoint(_UNDOING)) and (wish := undoing(chunks, prompt, grammar)):
        if wish.kind != "undo":
            return [wish]
        _place(chunks, sentence, prompt, grammar, chart, signals - {"cancel", "amend", "existing"}, routed=True)
        values = (act for act in _value_acts(chunks, {}, None, offers_both=False) if act.kind == "inform")
        return [wish, *(replace(act, kind="mention") for act in values)]
    if ABOUT in signals:
        judge_named_slots(chunks, sentence, prompt)
    _place(chunks, sentence, prompt, grammar, chart, signals, routed)
    asked = slot_to_answer(prompt, grammar)
    may_assent = not asked and ("yes" in signals or prompt.kind in ("read_back", "confirm"))
    if may_assent and (chance := chance_of_yes(chunks, sentence, prompt, grammar, chart)):
        repeated = [chunk for chunk in chunks if repeats(chunk, prompt) and NOTHING not in chunk.values.values()]
        return [Act("yes", confidence=chance), *_value_acts(repeated, prompt.check, "yes", offers_both=False)]
    if not signals <= _PLAIN:
        _apply_self_corrections(chunks)
    awaited = asked is not None and take_answer(asked, chunks, sentence, prompt, grammar, chart)
    all_understood = not any(chunk.skipped for chunk in chunks)
    answer = None if signals <= _PLAIN else _answer(chunks, sentence, prompt, all_understood)
    acts = list(_value_acts(chunks, prompt.check, answer.kind if answer else None, "or" in signals))
    acts += [act for act in _misses(chunks, prompt, all_understood, answer == Act("no")) if act not in acts]
    sides = dict.fromkeys(chunk.side_request for chunk in chunks if SIDE in chunk.signals)
    if asked and not prompt.check:  # a no that is left was about something else, and must not pass for the answer
        answer = None
    acts = [*filter(None, [answer]), *acts, *(Act("side", value=name) for name in sides)]
    # A weak command, such as "sorry?" or "again", counts only on its own.
    alone = all_understood and not acts and not any(chunk.options or "doubt" in chunk.signals for chunk in chunks)
    said = {signal for chunk in chunks if alone or "weak" not in chunk.signals for signal in chunk.signals}
    acts += [Act(cast(ActKind, command)) for command in COMMANDS if command in said]
    agrees = "yes" in said and not all("weak" in chunk.signals for chunk in chunks if "yes" in chunk.signals)
    if "bye" in signals and not (agrees and prompt.check and not answer) and (bye := leaving(chunks, prompt)):
        acts.append(bye)
    if not acts and prompt.kind == "read_back" and "yes" in signals:
        return [Act("unsure")]
    return acts or ([Act("opening")] if awaited or _only_opens(chunks, all_understood, prompt) else [])


def _place(
    chunks: list[Chunk],
    sentence: Sentence,
    prompt: Prompt,
    grammar: TaskGrammar,
    chart: Chart,
    signals: set[str],
    routed: bool,
) -> None:
    """Leaves each piece with the values that the caller means to give, in their slots."""
    if grammar.has_conditions or len(grammar.date_slots) > 1:
        narrow_options(chunks, prompt, grammar)
    if grammar.several_slots:
        claim_values(chunks, prompt, grammar)
        gather_values(chunks, sentence, prompt, grammar, chart)
    if not signals <= _PLAIN:
        withdraw_mentions(chunks, sentence, prompt, routed, grammar.counts_with_defaults)
    place_bare_values(chunks, prompt)
    if grammar.several_slots:  # a value that two lists share is placed only now
        gather_values(chunks, sentence, prompt, grammar, chart)


def _only_opens(chunks: list[Chunk], all_understood: bool, prompt: Prompt) -> bool:
    """True of "hello" and "I want a ticket". In a first sentence, what is wanted need not be understood."""
    signals = set().union(*[chunk.signals for chunk in chunks])
    tried = "impossible" in signals or any(chunk.options for chunk in chunks)
    return "opening" in signals and not tried and (all_understood or prompt.note == "greeting") and not prompt.check


def _apply_self_corrections(chunks: list[Chunk]) -> None:
    """In "from A, sorry, from B" the first value goes, and the "sorry" is no answer to the line."""
    holders: dict[str, list[Chunk]] = defaultdict(list)
    markers: list[Chunk] = []
    for chunk in chunks:
        if chunk.signals & {"correction", "no"} and not chunk.values:
            markers.append(chunk)
        if chunk.denied or not chunk.values:
            continue
        for slot in list(holders) if markers else ():
            for earlier in [each for each in holders[slot] if each.end <= markers[-1].start]:
                if slot in chunk.values or any(_is_same(earlier.values[slot], each) for each in chunk.values.values()):
                    del earlier.values[slot]
                    holders[slot].remove(earlier)
                    for marker in markers:
                        if marker.start >= earlier.end:
                            marker.signals = {"doubt"}
        for slot in chunk.values:
            holders[slot].append(chunk)


def _is_same(first: SlotValue, second: SlotValue) -> bool:
    """Whether a value has been moved to another slot. Two slots that are both true have nothing in common."""
    return first == second and not any(isinstance(each, bool | tuple) for each in (first, second))


def _value_acts(
    chunks: list[Chunk], said_back: Mapping[str, SlotValue], answer: ActKind | None, offers_both: bool
) -> Iterator[Act]:
    """Rival values for one slot share its confidence, unless the grammar's weights prefer one or one drew a no."""
    denied = dict.fromkeys(pair for chunk in chunks if chunk.denied for pair in chunk.values.items())
    said: dict[str, dict[SlotValue, Chunk]] = defaultdict(dict)
    for chunk in chunks:
        for slot, value in chunk.values.items():
            if (slot, value) not in denied:
                said[slot].setdefault(value, chunk)
    for slot, values in said.items():
        held = said_back.get(slot)
        if len(values) > 1:
            values = {value: chunk for value, chunk in values.items() if value != held or answer != "no"}
            values = values if offers_both else _plainest(slot, values)
        for value, chunk in values.items():
            if not (shares := chunk.doubts.get((slot, value))):
                yield Act("inform", slot, value, chunk.trust / len(values))
                continue
            # Words that may mean the value said back do mean it after a yes, and do not after a no.
            left = {
                each: share for each, share in shares.items() if answer is None or (each == held) == (answer == "yes")
            }
            scale = chunk.trust / len(values) * sum(shares.values()) / sum((left or shares).values())
            yield from (Act("inform", slot, each, share * scale) for each, share in (left or shares).items())
    for slot, value in denied:
        yield Act("deny", slot, value)
    for slot in dict.fromkeys(chunk.about for chunk in chunks if chunk.denied and chunk.about):
        if all(slot != other for other, _ in denied):
            yield Act("deny", slot)


def _plainest(slot: str, values: dict[SlotValue, Chunk]) -> dict[SlotValue, Chunk]:
    values = {value: chunk for value, chunk in values.items() if slot not in chunk.by_sound} or values
    lowest = min(chunk.cost for chunk in values.values())
    return {value: chunk for value, chunk in values.items() if chunk.cost <= lowest + EQUAL_COST}


def _misses(chunks: list[Chunk], prompt: Prompt, all_understood: bool, refused: bool) -> list[Act]:
    """The values in an answer that could not be used, where the line can say why."""
    acts = []
    for chunk in chunks:
        if chunk.unfit and chunk.unfit not in chunk.values and not (chunk.options and chunk.values):
            acts.append(Act("unfit", chunk.unfit))
            if chunk.unfit in prompt.check and (chunk.spans or refused):  # what was said back is not wanted either
                acts.append(Act("deny", chunk.unfit))
        elif not (prompt.ask or prompt.check):
            continue
        elif len(chunk.options) > 1 and not chunk.values and (all_understood or "weak" not in chunk.signals):
            acts += [Act("unplaced", slot, value) for slot, value in chunk.options.items()]
    return list(dict.fromkeys(acts))


def _answer(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, all_understood: bool) -> Act | None:
    """Of a sentence that is no whole assent: a no, or a yes that comes with more and so cannot book."""
    yes = no = None
    against = corrected = retracted = False
    unknown = 0
    for index, chunk in enumerate(chunks):
        weak = "weak" in chunk.signals
        counts = all_understood if weak else unknown <= MAX_GAP
        if "yes" in chunk.signals and counts:
            yes = index
            against |= chunk.end in sentence.questions
        ends_clause = index + 1 == len(chunks) or not chunks[index + 1].skipped or chunk.end in sentence.pauses
        if "no" in chunk.signals and (counts or (ends_clause and not weak)):
            no = index
        if chunk.denied and chunk.about in prompt.check:
            no = index
        if corrected and not chunk.denied and any(_is_news(*pair, prompt) for pair in chunk.values.items()):
            no = index
        # A correction that follows the caller's own "not Yazd" is of that, and not of what the line said.
        retracted |= chunk.denied and any(prompt.check.get(slot) != value for slot, value in chunk.values.items())
        if "correction" in chunk.signals:
            corrected = not retracted
            against |= yes is not None or "change" in chunk.signals
        else:
            against |= chunk.denied or bool(chunk.signals & AGAINST_YES)
        # A value that could not be used may have been a correction: "yes, thirty seats".
        against |= bool(prompt.check and ("impossible" in chunk.signals or (chunk.options and not chunk.values)))
        unknown += (chunk.end - chunk.start) * chunk.skipped
    if no is not None:
        return Act("no") if yes is None or yes < no else None
    said = [pair for chunk in chunks if not chunk.denied for pair in chunk.values.items()]
    if prompt.yes_or_no and not said and any("change" in chunk.signals for chunk in chunks):  # "please correct that"
        return Act("no")
    if yes is None or against:
        return None
    if prompt.kind == "read_back":
        return Act("no") if any(_is_news(*pair, prompt) for pair in said) else None
    if all_understood and (said or prompt.offer or (prompt.ask and not prompt.check)):
        return Act("yes")
    firm = any("yes" in chunk.signals and "weak" not in chunk.signals for chunk in chunks)
    return Act("yes", confidence=HALF_HEARD_YES) if firm and (unknown or prompt.check or prompt.yes_or_no) else None


def _is_news(slot: str, value: SlotValue, prompt: Prompt) -> bool:
    """False where "actually, ..." only answers the question or repeats what was said back."""
    return not prompt.check or (slot not in prompt.ask and prompt.check.get(slot) != value)
