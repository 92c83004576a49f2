"""What a line with several tasks says between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sokhan.language.acts import Prompt
from sokhan.language.routing.pack import load_routing_pack
from sokhan.speech.tts.call_back_repertoire import CallBackRepertoire
from sokhan.speech.tts.conversation_repertoire import ConversationRepertoire
from sokhan.speech.tts.repertoire import Repertoire
from sokhan.speech.tts.search_repertoire import repertoire_of
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT, LineTask
from sokhan.task.slots import SlotValue


def repertoires_of(task: FormTask) -> list[Repertoire]:
    """The first is what every call may hear."""
    if isinstance(task, ConversationLine):
        return [ConversationRepertoire(task), CallBackRepertoire(task)]
    own = LineRepertoire(task) if isinstance(task, LineTask) else repertoire_of(task)
    return [own, *map(repertoire_of, task.subtasks.values()), *[CallBackRepertoire(task)] * task.hand_off.call_back]


class LineRepertoire(Repertoire):
    _task: LineTask

    def __init__(self, task: LineTask) -> None:
        super().__init__(task)
        self._books = False

    def listed_values(self) -> Iterator[tuple[str, bool]]:
        yield from ((self._prompter.value(TASK_SLOT, name), False) for name in self._task.tasks)

    def _samples(self) -> dict[str, SlotValue]:
        return {TASK_SLOT: self._task.offered[0]}

    def _wordings(self) -> Iterator[Sequence[str]]:
        yield from super()._wordings()
        yield from load_routing_pack(self._task.language).between_tasks.values()

    def _questions(self, plain: Prompt, values: dict[str, SlotValue]) -> Iterator[Prompt]:
        name = str(values[TASK_SLOT])
        yield from (replace(plain, note=note) for note in ("tasks", "dropped"))
        yield from (replace(plain, kind="more"), replace(plain, kind="resume", about=(name,)))
        yield from (Prompt("confirm", check=values), replace(plain, kind="choose", choices=(name, name)))
