"""The operator's word on which action a conversation's stored turn should have had, and where that is most wanted."""

from collections import Counter, defaultdict
from typing import Any

from sqlalchemy import Connection, insert, select, update

from sokhan.call.conversation.frame import Step
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.learn.conversation.on_line import LineLearner
from sokhan.learn.saving import misfits
from sokhan.line import journal
from sokhan.line.call_store import OutOfTurn, call_row
from sokhan.line.conversation_log import is_conversation, steps_of
from sokhan.line.line import Line
from sokhan.line.store.schema import calls, lessons, turns
from sokhan.task.conversation import ConversationTask
from sokhan.task.conversation_line import ConversationLine

LATEST_CALLS = 500
_SETTLED = 2  # corrections of one kind of turn
_AMONG_SIBLINGS, _ILL_RATED = 4, 2  # how many times as much such a turn is in doubt

_Kind = tuple[str | None, int]
"""Of a turn: the user's act, and the action of the policy beneath."""


def correct(line: Line, call_id: str, reply: int, action: str) -> int:
    """Gives the version that has learned it, which new calls get at once."""
    task, learner = _served(line)
    if action not in task.actions:
        raise InputError(f"the task has no action '{action}'. {suggest(action, task.actions)}")
    with line.db.write() as connection:
        call_row(connection, call_id, held=True)
        if not (row := connection.execute(select(lessons).where(lessons.c.call == call_id)).first()):
            raise OutOfTurn("a call can be corrected once it has ended, unless it was cut off")
        *before, step = [each for each in steps_of(row.episode) if each.reply <= reply]
        if step.reply != reply:
            raise InputError(f"reply {reply} of that call took no action of its own")
        is_alike = not misfits(line.registry.task(row.task), line.serving.operator.script.task)
        if (source := step.source if is_alike and step.source >= 0 else learner.source_of(step.action)) is None:
            raise InputError(
                f"that call is from before the task's last two changes of actions, and took '{step.action}'"
            )
        noted = row.episode | {"corrected": row.episode.get("corrected", {}) | {str(reply): action}}
        connection.execute(update(lessons).where(lessons.c.number == row.number).values(episode=noted))
        steps = [*map(list, (*before, step._replace(action=action, source=source)))]
        own = row.episode | {"steps": steps, "corrects": f"{row.number} {reply}"}
        connection.execute(
            insert(lessons), {"task": line.serving.task, "lineage": row.lineage, "episode": own, "revised": False}
        )
        journal.note(connection, "correction", call_id, turn=reply, action=action)
    version = line.trainer.take_corrections(row.lineage)
    line.refresh()
    return version


def actions_taken(connection: Connection, call_id: str) -> list[dict[str, Any]]:
    """Of an ended conversation, each with any correction."""
    logged = connection.scalar(select(lessons.c.episode).where(lessons.c.call == call_id))
    if not (logged and is_conversation(logged)):
        return []
    corrected = logged.get("corrected", {})
    return [
        {"turn": step.reply, "action": step.action, "corrected": corrected.get(str(step.reply))}
        for step in steps_of(logged)
    ]


def most_wanted(line: Line, limit: int) -> list[dict[str, Any]]:
    """The latest turn of each kind that is common, in doubt and not yet corrected. It `settles` all of its kind."""
    task, learner = _served(line)
    latest = select(lessons).join(calls).where(calls.c.kept != "nothing").order_by(lessons.c.number.desc())
    with line.db.read() as connection:
        rows = connection.execute(latest.limit(LATEST_CALLS)).all()
    heirs = Counter(parent for _, parent in learner.policy.parents)
    doubt, done, found = Counter[_Kind](), Counter[_Kind](), defaultdict[_Kind, list[tuple[str, Step]]](list)
    for row, step in ((each, step) for each in rows for step in steps_of(each.episode)):
        if (source := learner.source_of(step.action)) is None:
            continue
        kind = step.act, source
        if row.episode.get("corrected", {}).get(str(step.reply)) in task.actions:
            done[kind] += 1
        else:
            found[kind].append((row.call, step))
            doubt[kind] += _AMONG_SIBLINGS ** (heirs[learner.sources[source]] > 1) * _ILL_RATED ** (row.score < 0)
    open_kinds = (kind for kind in found if done[kind] < _SETTLED)
    wanted = []
    with line.db.read() as connection:
        for kind in sorted(open_kinds, key=lambda kind: (done[kind], -doubt[kind]))[:limit]:
            call_id, step = found[kind][0]
            said = select(*turns.c["heard", "said"]).where(turns.c.call == call_id, turns.c.number == step.reply)
            if turn := connection.execute(said).first():
                about = {"call": call_id, "turn": step.reply, "act": step.act, "action": step.action}
                wanted.append(about | turn._asdict() | {"settles": len(found[kind])})
    return wanted


def _served(line: Line) -> tuple[ConversationTask, LineLearner]:
    line.refresh()
    if not isinstance(task := line.serving.operator.script.task, ConversationLine):
        raise InputError("actions are corrected in a conversation, and this line has slots")
    head = line.registry.head()
    if not (head and isinstance(learner := line.registry.saved(head.version).learner, LineLearner)):
        raise InputError("the learner 'rules' never changes. Serve with --learner default to correct actions.")
    return task.conversation, learner
