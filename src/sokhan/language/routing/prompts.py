"""NLG between a line's tasks: asking what the caller wants, and saying what the line can do."""

import re
from collections.abc import Mapping, Sequence

from sokhan.language.acts import Note, Prompt
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.wording.filling import continuing
from sokhan.language.wording.prompts import Prompter
from sokhan.language.wording.segments import Segment, Segments, SystemUtterance, joined
from sokhan.language.wording.system_acts import act, note_acts, plain_acts, requests
from sokhan.task.line import TASK_SLOT, LineTask
from sokhan.task.search import Cell

MOST_TASKS_TOLD = 6


class RoutingPrompter(Prompter):
    """A task is said by its description, which is wording: it tells nothing of the caller."""

    _task: LineTask

    def __init__(self, task: LineTask) -> None:
        super().__init__(task)
        self._routing = load_routing_pack(task.language)
        own = {name: given for name, given in task.prompts.items() if given}
        pattern, described = self._routing.noun_phrase, (each.description or "" for each in task.tasks.values())
        nouns = self._routing.with_nouns if pattern and any(re.match(pattern, each, re.I) for each in described) else {}
        self._templates |= self._routing.prompts | self._routing.between_tasks | nouns | own

    def value_segments(self, slot: str, value: Cell) -> Segments:
        task = self._task.tasks[str(value)]
        described = re.sub("^A ", "a ", task.description or task.name.replace("_", " "))
        words = continuing((Segment(described.rstrip(".")),))
        return (words[0]._replace(kind="text", slot=slot, value=value),)

    def _note(self, note: Note, prompt: Prompt, variant: int) -> SystemUtterance:
        if note != "tasks":
            return super()._note(note, prompt, variant)
        names = self._task.offered[:MOST_TASKS_TOLD]
        *others, last = (self.value_segments(TASK_SLOT, name) for name in names)
        listed = joined(self._routing.last_choice, [joined(self._language.comma, others), last])
        template = "tasks" if names == self._task.offered else "some_tasks"
        return SystemUtterance(
            self._word(template, {"tasks": listed}, variant), note_acts(note, (TASK_SLOT,) * len(names), names)
        )

    def _main_sentence(self, prompt: Prompt, variant: int) -> SystemUtterance:
        asking = requests(prompt.ask)
        if prompt.kind == "more":
            return SystemUtterance(self._word("more", {}, variant), (*plain_acts("more"), *asking))
        if prompt.kind == "resume":
            said = self._word("resume", {"task": self.value_segments(TASK_SLOT, prompt.about[0])}, variant)
            return SystemUtterance(said, (act("offer_resume", slot=TASK_SLOT, value=prompt.about[0]), *asking))
        return super()._main_sentence(prompt, variant)

    def _question(self, slots: Sequence[str], variant: int) -> Segments:
        return self._word("ask_task", {}, variant)

    def _about_value(self, name: str, values: Mapping[str, Cell], variant: int) -> Segments:
        return self._word("confirm_task", self._values(values), variant)

    def _choice(self, slot: str, choices: Sequence[Cell], variant: int) -> Segments:
        first, second = (self.value_segments(slot, value) for value in choices)
        return self._word("choose_task", {"first": first, "second": second}, variant)

    def _keypad(self, prompt: Prompt, variant: int) -> Segments:
        if prompt.kind != "ask":
            return super()._keypad(prompt, variant)
        codes = {entry.value: str(entry.keypad).translate(self._digits) for entry in self._task.slots[TASK_SLOT].values}
        options = ({"task": self.value_segments(TASK_SLOT, name), "code": (Segment(codes[name]),)} for name in codes)
        return joined(" ", (self._word("keypad_task", fields, variant) for fields in options))
