"""The answers that a page can offer as buttons. Each is a sentence that the line understands."""

from sokhan.call.manager import CompiledTask
from sokhan.language.acts import MOST_OPTIONS
from sokhan.line.replies import Reply
from sokhan.task.line import TASK_SLOT

MOST_BUTTONS = 6
_YES_OR_NO = {"confirm_leave", "request_more", "offer_resume", "offer_retry", "confirm_offer", "confirm", "relax"}


def buttons(line: CompiledTask, reply: Reply) -> list[str]:
    if reply["done"] or line.lead:
        return []
    script, prompts = (
        line.subtask(reply["task"]) if reply.get("task") else line,
        line.understander.grammar.language.prompts,
    )
    slot = script.task.slots.get(reply["ask"][0]) if len(reply["ask"]) == 1 else None
    suggested = [act["value"] for act in reply["acts"] if act["act"] == "suggest" and [act["slot"]] == reply["ask"]]
    if values := reply["choices"] or suggested[:MOST_OPTIONS]:
        return [_capitalised(script.prompter.value(reply["ask"][0], value)) for value in values]
    if any(act["act"] in _YES_OR_NO for act in reply["acts"]) or (slot and slot.kind == "yes_no"):
        return [_capitalised(prompts[side][0]) for side in ("true", "false")]
    # A table's values may be other customers', and a private list is not for bystanders.
    is_open = slot and not (slot.private or slot.several or reply["ask"][0] in script.task.searched)
    if not (slot and is_open and 1 < len(slot.values) <= MOST_BUTTONS):
        return []
    name = reply["ask"][0]
    said = [script.prompter.value(name, entry.value) for entry in slot.values]
    return [*map(_capitalised, said)] if name == TASK_SLOT else said


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
