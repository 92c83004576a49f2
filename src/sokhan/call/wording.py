"""A call's NLG: all that one reply says, from a remark or the backend's words to the prompt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.manager import CompiledTask
from sokhan.language.acts import Note, Prompt
from sokhan.language.wording.segments import Segment, SystemUtterance, in_turn, text_of
from sokhan.language.wording.system_acts import STANDING, act
from sokhan.task.search import Cell
from sokhan.task.slots import SlotValue

Remark = Note | SystemUtterance
"""Said ahead of a prompt, in place of its note."""


class Setting(NamedTuple):
    """What a prompt's words depend on that its frame does not know."""

    script: CompiledTask
    dialogue: DialogueState
    transfers: bool
    now: datetime
    facts: Mapping[str, Cell]


def word(
    setting: Setting, prompt: Prompt, variant: int, first: Remark | None, reference: str | None
) -> SystemUtterance:
    task, prompter, ahead = setting.script.task, setting.script.prompter, []
    if setting.facts:
        prompter = prompter.knowing(setting.facts)
    if first:
        ahead.append(prompter.utter_note(first) if isinstance(first, str) else first)
        prompt = prompt if prompt.about else replace(prompt, note=None)  # a hint on a value is still due
    given = [prompter.utter_reference(reference)] if reference and task.give_reference else []
    if task.then and prompt.kind == "completed" and "completed" not in task.prompts:  # nothing is over yet
        return in_turn([*ahead, *given])
    said = prompter.utter(_suited(prompt, setting), variant)
    if not (ahead or given):
        return said
    if prompt.holding:
        said = SystemUtterance((), tuple(each for each in said.acts if each["act"] in STANDING))
    # Where the call ends with the task, the closing has the goodbye, which must come last.
    return in_turn([*ahead, said, *given] if task.part_of and not prompt.ask else [*ahead, *given, said])


def filled_answer(
    script: CompiledTask,
    request: str,
    wordings: Sequence[str],
    variant: int,
    facts: Mapping[str, Cell],
    held: Mapping[str, SlotValue],
) -> SystemUtterance | None:
    """A side request's answer. None if each wording names a fact or a value that is missing."""
    said = script.prompter.knowing(facts).answer(wordings, held, variant)
    return SystemUtterance(said, (act("answer", request=request, text=text_of(said)),)) if said else None


def backend_words(text: str | None) -> SystemUtterance | None:
    return SystemUtterance((Segment(text, "free"),), (act("message", text=text),)) if text else None


def _suited(prompt: Prompt, setting: Setting) -> Prompt:
    task = setting.script.task
    if prompt.note == "greeting" and task.part_of and "greeting" not in task.prompts:  # the line has said hello
        prompt = replace(prompt, note=None)
    if prompt.kind == "handed_off" and not setting.transfers:
        prompt = replace(prompt, kind="no_person")
    if prompt.note == "help" and not (setting.transfers and "hand_off" in task.actions):
        prompt = replace(prompt, note="help" if "help" in task.prompts else "help_alone")
    if prompt.note in ("not_understood", "unsure") and setting.dialogue.struggling:
        prompt = replace(prompt, way_out=True)  # they may have been trying to leave, in words that we lack
    if prompt.note == "range":
        prompt = replace(prompt, today=setting.script.understander.local(setting.now).date())
    return prompt
