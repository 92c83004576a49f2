"""Whether a caller who has paused has finished, going by what they said and what they were asked."""

import re
from collections.abc import Sequence

from sokhan.call.call import Call
from sokhan.language.acts import Act, leading_acts
from sokhan.language.dictation.slots import shape
from sokhan.speech.asr.heard_language import load_heard_language
from sokhan.speech.vad.endpointing import PATIENCE
from sokhan.task.line import TASK_SLOT
from sokhan.task.slots import DICTATED, Slot

HALTING_PATIENCE, LONG_PATIENCE = 1.0, 1.5
_ENOUGH_ALONE = {"yes", "inform", "request", "alternatives", "side", "repeat"}  # a no usually leads to a correction


def is_complete(call: Call, text: str, acts: Sequence[Act], after: Call) -> bool:
    """It answers all that was asked, and nothing of it could well go on."""
    acts, asked = leading_acts(acts), _asked(call)
    if not acts or call.line.script.lead or _breaks_off(call, text, after):
        return False
    if not asked:
        return any(act.kind in _ENOUGH_ALONE for act in acts)
    answered = {act.slot for act in acts} & after.held.keys()
    return all(name in answered and name != TASK_SLOT and _has_an_end(slot) for name, slot in asked.items())


def patience(call: Call, text: str, acts: Sequence[Act], after: Call) -> float:
    """The seconds of quiet that end this turn. People stop within a number, and halt as they spell or list."""
    if after.prompt.holding or is_complete(call, text, acts, after):
        return PATIENCE
    slots = _asked(call)
    asked = [slots[act.slot] for act in acts if act.slot in slots] or slots.values()
    if _breaks_off(call, text, after) or any(slot.kind in ("digits", "code") and slot.length != 1 for slot in asked):
        return LONG_PATIENCE
    return HALTING_PATIENCE if any(slot.kind in DICTATED or slot.several for slot in asked) else PATIENCE


def _asked(call: Call) -> dict[str, Slot]:
    slots = call.script.task.slots
    return {name: slots[name] for name in call.prompt.ask if name in slots}


def _breaks_off(call: Call, text: str, after: Call) -> bool:
    last_word = re.findall(r"\w+", text.casefold())[-1:]
    leading_on = load_heard_language(call.script.task.language).leading_on
    return after.prompt.note == "so_far" or any(word in leading_on for word in last_word)


def _has_an_end(slot: Slot) -> bool:
    if slot.kind in ("digits", "code"):
        return len(shape(slot).pattern.lengths) == 1
    return slot.kind not in DICTATED and not slot.several
