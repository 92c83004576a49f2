"""The kinds of task that a call can hold, and what each needs prepared. Nothing else in a call tells them apart."""

from functools import partial

from sokhan.call.booking import booking_form
from sokhan.call.changes import LongFormFrame
from sokhan.call.conversation.frame import ConversationFrame
from sokhan.call.conversation.leader import Leader
from sokhan.call.form import FormFrame
from sokhan.call.manager import CompiledTask, DialogueManager
from sokhan.call.routing import RoutingFrame
from sokhan.call.search.frame import SearchFrame
from sokhan.call.table.catalogue import Catalogue
from sokhan.dialogue.form import Form
from sokhan.dialogue.rules import Rules
from sokhan.dialogue.search.domain import Search
from sokhan.dialogue.search.rules import SearchRules
from sokhan.dialogue.turn import Policy
from sokhan.language.understanding import Understander
from sokhan.learn.conversation.starting import starting_policy
from sokhan.task.conversation_line import ConversationLine
from sokhan.task.form import FormTask
from sokhan.task.search import SearchTask


def compile_task(task: FormTask, understander: Understander | None = None) -> CompiledTask:
    if isinstance(task, ConversationLine):
        return _conversation(task)
    return _search(task, understander) if isinstance(task, SearchTask) else _form(task, understander)


def _form(task: FormTask, understander: Understander | None = None) -> CompiledTask:
    form = Form.of(task)
    # A plain form on its own has no turns but the policy's, exactly as in simulation.
    frame = RoutingFrame if task.subtasks else FormFrame if form.needs is None else LongFormFrame
    return CompiledTask(
        task,
        form,
        Rules.usual(form),
        frame.open,
        tracked=task.slots,
        dated=task.slots,
        understander=understander,
        compile_subtask=compile_task,
    )


def _search(task: SearchTask, understander: Understander | None) -> CompiledTask:
    search, booking = Search.of(task), None
    if task.book is not None:
        booking = DialogueManager(_form(booking_form(task)))
        booking.turn(booking.opening, booking.script.domain.silence(), 0)  # compiles it
    return CompiledTask(
        task,
        search,
        SearchRules.usual(search.slots),
        partial(SearchFrame.open, task),
        tracked=task.searched,
        dated={name: slot for name, slot in task.slots.items() if name not in task.searched},
        catalogue=Catalogue(task) if task.table.file else None,
        booking=booking,
        understander=understander,
    )


def _conversation(line: ConversationLine) -> CompiledTask:
    form, task = Form.of(line), line.conversation

    def lead(policy: Policy | None) -> Leader:
        return Leader(task, policy or starting_policy(task))

    return CompiledTask(line, form, Rules.usual(form), ConversationFrame.open, line.slots, dated={}, lead=lead)
