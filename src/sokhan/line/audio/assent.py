"""Barge-in: a yes counts only once the values or the question that it answers have been played."""

from collections.abc import Collection, Sequence

from sokhan.call.call import Call
from sokhan.language.acts import HEDGES, Act, leading_acts
from sokhan.language.understanding import best_answer
from sokhan.language.wording.segments import Segment, text_of
from sokhan.speech.tts.phrasebook import QUESTION_MARKS, SENTENCE_END
from sokhan.task.slots import DICTATED

PLAINLY_DICTATED = 0.5
"""Any noise or echo passes for a name, so one that is less sure than this may not cut its question short."""
_SECONDS_A_LETTER = 0.03  # about twice as fast as anyone speaks
_AGREEING = ("yes", "book")


def must_hear(call: Call, segments: Sequence[Segment]) -> int:
    """How many characters of the call's prompt must be played before any answer to it counts."""
    # Checking a booking and cancelling it tell the same facts, and only their questions differ.
    is_one_of_several = call.task and any(segment.fact for segment in segments)
    if not call.prompt.check or call.prompt.brief or is_one_of_several or _asked(call, ("yes_no",)):
        text = text_of(segments)
        return max(map(text.rfind, QUESTION_MARKS)) + 1 or len(text)
    return values_end(segments, call.prompt.check)


def values_end(segments: Sequence[Segment], checked: Collection[str]) -> int:
    """How many characters must be heard: up to the last value or fact, or all of them if it has none."""
    said = {segment.slot for segment in segments}
    if said.isdisjoint(checked) and not any(segment.fact for segment in segments):
        return len(text_of(segments))
    last = max(place for place, each in enumerate(segments, 1) if each.slot in checked or each.kind != "wording")
    end = len(text_of(segments[:last]))
    if said >= set(checked):
        return end
    # A row has cells that no segment says, and the rest of the sentence may stand for them, as "today" does.
    return end + len(SENTENCE_END.split(text_of(segments[last:]), maxsplit=1)[0])


def least_seconds(text: str) -> float:
    """Saying this takes at least so long."""
    return _SECONDS_A_LETTER * sum(map(str.isalpha, text))


def needs_hearing(call: Call, acts: Sequence[Act], after: Call) -> bool:
    """Whether the answer that takes `call` to `after` could have been meant for something else, or for nothing."""
    sides, dictated = _asked(call, ("yes_no",)), _asked(call, DICTATED)
    doubtful = all(act.confidence < PLAINLY_DICTATED for act in acts if act.slot in dictated)
    slots = {act.slot for act in leading_acts(acts) if not act.task}
    return bool(slots & sides or (doubtful and slots & dictated)) or _rests_on_yes(call, acts, after)


def _asked(call: Call, kinds: Collection[str]) -> set[str]:
    slots = call.script.task.slots
    return {name for name in call.prompt.ask if name in slots and slots[name].kind in kinds}


def _rests_on_yes(call: Call, acts: Sequence[Act], after: Call) -> bool:
    """A yes that comes with a correction plays no part."""
    if after.submitting:
        return True
    prompt, others = call.prompt, [act for act in acts if act.kind not in _AGREEING]
    if prompt.kind == "read_back" and all(act.value in HEDGES for act in acts if act not in others):
        return False  # it books nothing, and the reply says again what went unheard
    if prompt.kind == "leave":
        return after.done and not call.take(others).done
    if not (prompt.check or (prompt.yes_or_no and not prompt.offer)) or len(others) == len(acts):
        return False
    corrects = after.held != call.held and any(act.slot and not act.task for act in others)
    return best_answer(acts) != "no" and not corrects and after.next != call.take(others).next
