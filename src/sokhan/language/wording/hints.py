"""Tells a caller why a value was not taken, in place of "I did not understand"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sokhan.language.acts import Act, Note, Prompt
from sokhan.task.slots import Slot

_MISFITS: dict[str, Note] = {"digits": "length", "code": "pattern", "name": "not_understood", "text": "too_long"}


def with_hint(prompt: Prompt, acts: Sequence[Act], slots: Mapping[str, Slot]) -> Prompt:
    """The prompt that follows `acts`, with a note on the value that could not be used, if there was one."""
    if prompt.kind == "read_back" and any(act.kind == "unsure" for act in acts) and prompt.note == "not_understood":
        prompt = replace(prompt, note="unsure")
    best = max((act.confidence for act in acts), default=0)
    if prompt.kind == "ask" and len(prompt.ask) == 1 and slots[prompt.ask[0]].optional and not prompt.note:
        prompt = replace(prompt, wanted={act.kind for act in acts if act.confidence == best} == {"opening"})
    filled = {act.slot for act in acts if act.kind == "inform"}
    unplaced = {}
    for act in acts:
        if act.slot is None or act.slot in filled or act.confidence < best:
            continue
        if act.kind == "past":
            return replace(prompt, note="past", about=(act.slot,))
        if act.kind == "unfit" and slots[act.slot].several:
            return replace(prompt, note="one_or_more", about=(act.slot,))
        if act.kind == "unfit":
            return replace(prompt, note=_MISFITS.get(slots[act.slot].kind, "range"), about=(act.slot,))
        if act.kind == "invalid":
            return replace(prompt, note="invalid", about=(act.slot,))
        if act.kind == "unplaced" and act.value is not None and not slots[act.slot].private:
            unplaced[act.slot] = act.value
    if len(unplaced) < 2:
        return prompt
    return replace(prompt, note="which", about=tuple(unplaced)[:2], unplaced=tuple(unplaced.values())[:2])
