"""The page's files, and the routes with which it tries the line out, reports on its learning and adds to its task."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from anyio import to_thread
from fastapi import APIRouter, FastAPI, HTTPException, Query, Request
from fastapi.responses import FileResponse
from pydantic import Field

from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.language.shapes import Sentence, Shape
from sokhan.learn.learners import learner_name, new_learner
from sokhan.line import journal
from sokhan.line.call_store import call_row
from sokhan.line.edits import RELOAD
from sokhan.line.insight import corrections, misses, rehearsal
from sokhan.line.insight.buttons import buttons
from sokhan.line.insight.description import describe_line
from sokhan.line.insight.finding import Period
from sokhan.line.insight.gain import gain
from sokhan.line.insight.learned import habits_of, learned
from sokhan.line.insight.performance import performance
from sokhan.line.insight.q_curves import stored_q_curves
from sokhan.line.insight.reasons import beliefs, reasons
from sokhan.line.line import Line
from sokhan.line.replies import reply_to
from sokhan.line.testing.stored import keep_as_test
from sokhan.line.web.access import CallersLine, CallId, CallsLine, Day, OperatorsLine
from sokhan.task.additions import remove_alias
from sokhan.task.side_files import ALIASES

STATIC = Path(__file__).with_name("static")
# Named here because some systems' own tables call a script text/plain, which a browser refuses to run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FILES = {path.name: path for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
Task = Annotated[Sentence | None, Field(description="One of the line's tasks, if it has several.")]


@asynccontextmanager
async def _with_a_stage(app: FastAPI) -> AsyncIterator[None]:
    app.state.stage = rehearsal.Stage()
    yield
    await to_thread.run_sync(app.state.stage.close)


router = APIRouter(tags=["page"], lifespan=_with_a_stage)


class Alias(Shape):
    slot: Sentence
    value: Sentence
    alias: Sentence
    task: Task = None


class Expected(Shape):
    text: Sentence
    slots: dict[Sentence, Sentence] = Field(default={}, description="The value that each slot should get.")
    answer: Literal["yes", "no"] | None = None
    asking: list[Sentence] = Field(default=[], description="The slots that the line has just asked for.")
    task: Task = None


class Simulation(Shape):
    callers: rehearsal.Callers = "low"
    afresh: bool = Field(default=True, description="Start with nothing learned, rather than as the line now is.")
    calls: int = Field(default=100, ge=1, le=rehearsal.MAX_CALLS)
    seed: int = Field(default=0, ge=0, lt=2**32)
    task: Sentence | None = Field(default=None, description="On a line with several. By default the first.")


def _lineage(line: Line, task: str | None) -> int | None:
    serving = line.serving
    return None if task is None else line.registry.lineages(serving.task)[serving.named(task)]


def _script(line: Line, task: str | None) -> CompiledTask:
    """One of the line's tasks, or with none the line itself."""
    serving = line.serving
    return serving.operator.script if task is None else line.registry.compiled(serving.task, serving.named(task))


def _refuse_a_conversation(line: Line, instead: str) -> None:
    if line.serving.operator.leader:
        raise InputError(f"this is for a task with slots, and the line is a conversation. {instead}")


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    """It holds no data, so it needs no token."""
    return FileResponse(STATIC / "index.html")


@router.get("/static/{name}", include_in_schema=False)
async def page_file(name: str) -> FileResponse:
    if name not in _FILES:
        raise HTTPException(404, "there is no such file")
    return FileResponse(_FILES[name], media_type=_MEDIA_TYPES[_FILES[name].suffix])


@router.get("/v1/line")
def about_line(line: CallersLine, request: Request) -> dict[str, Any]:
    return describe_line(line.serving.operator.script.task) | {
        "speaks": request.app.state.speaks,
        "has_chat": request.app.state.visitors is not None,
    }


@router.get("/v1/calls/{call}/mind")
def mind(line: CallsLine, call: CallId) -> dict[str, Any]:
    """What an open call believes, and the grounds for its latest action. Private values are masked."""
    standing = line.call(call)
    with line.db.read() as connection:
        row = call_row(connection, call)
    between_tasks = bool(standing.operator.script.task.subtasks)
    policy = None if between_tasks else (row.policies or {}).get(standing.task, row.policy)
    chosen = {"task": standing.task, "policy": policy, "probability": standing.decision.probability.item()}
    offered = buttons(standing.line.script, reply_to(call, 0, standing))
    return {"beliefs": beliefs(standing), "reasons": reasons(standing), "buttons": offered} | chosen


@router.get("/v1/operator/line")
def about_line_with_notices(line: OperatorsLine, request: Request) -> dict[str, Any]:
    """`task` is the task's version. `edit_waits` says that an edit of it needs the operator's word."""
    notices = line.notices
    waits = any(RELOAD in each for each in notices)
    return about_line(line, request) | {"task": line.serving.task, "notices": notices, "edit_waits": waits}


@router.get("/v1/operator/performance")
def how_calls_went(
    line: OperatorsLine,
    since: Day = None,
    hours: Annotated[float | None, Query(gt=0, le=1e6, description="How far back.")] = None,
    task: Sentence | None = None,
) -> dict[str, Any]:
    """Success, turns and score over time, and the gain over the starting rules with its 95% interval."""
    first = Period.of(since, None, line.serving.operator.script.understander.timezone).since
    start = first if hours is None else time.time() - hours * 3600
    lineage = _lineage(line, task)
    with line.db.read() as connection:
        return asdict(performance(connection, start, lineage)) | {"gain": gain(connection, start, lineage)}


@router.get("/v1/operator/policy")
def serving_policy(line: OperatorsLine, task: Sentence | None = None) -> dict[str, Any]:
    """The best policy of a task, by default the first, in words and, if it is a table, its Q curves."""
    serving = line.serving
    name = serving.named(task)
    learner = line.registry.saved(serving.policies[name]).learner
    with line.db.read() as connection:
        curves = stored_q_curves(connection, line.registry, serving, name)
    about = {
        "task": name,
        "version": serving.policies[name],
        "learner": learner_name(learner),
        "calls": int(learner.calls),
    }
    habits = habits_of(line.registry, serving.policies[name], serving.task, name)
    return about | {
        "words": [each.words for each in habits],
        "habits": [each._asdict() for each in habits],
        "q": curves,
    }


@router.get("/v1/operator/learned")
def what_was_learned(line: OperatorsLine, task: Sentence | None = None) -> dict[str, Any]:
    """How each task's policy has changed, since its first version and at each of its latest promotions."""
    line.refresh()
    return {"learned": learned(line.db, line.registry, line.serving, task and line.serving.named(task))}


@router.get("/v1/operator/misses")
def not_understood(line: OperatorsLine, task: Sentence | None = None) -> dict[str, Any]:
    serving = line.serving
    name = task if _script(line, task).task.part_of else None
    with line.db.read() as connection:
        found = misses.commonest_misses(connection, serving.operator.script, serving.task, name)
    return {"misses": found, "latest_calls": misses.LATEST_CALLS}


@router.get("/v1/operator/values")
def suggest_values(
    line: OperatorsLine, slot: Sentence, like: Sentence = "", task: Sentence | None = None
) -> dict[str, list[str]]:
    return {"values": corrections.values_like(_script(line, task), slot, like)}


@router.get("/v1/operator/aliases")
def list_aliases(line: OperatorsLine) -> dict[str, Any]:
    """Those that were added beside the task file."""
    return {"aliases": [*ALIASES.rows(line.task_file, line.serving.operator.script.task.language).values()]}


@router.delete("/v1/operator/aliases")
def drop_alias(line: OperatorsLine, slot: Sentence, value: Sentence, alias: Sentence) -> dict[str, str]:
    remove_alias(line.task_file, slot, value, alias, line.serving.operator.script.task.language)
    journal.note_done(line.db, "alias_removed", slot=slot, value=value, alias=alias)
    return {"removed": alias}


@router.post("/v1/operator/aliases")
def add_alias(line: OperatorsLine, body: Alias) -> dict[str, str]:
    _refuse_a_conversation(line, "Add the sentence to its act's 'examples' in the task file.")
    file = corrections.keep_alias(line.task_file, _script(line, body.task), **body.model_dump(exclude={"task"}))
    journal.note_done(line.db, "alias_added", slot=body.slot, value=body.value, alias=body.alias)
    return {"file": file.name}


@router.post("/v1/operator/sentences")
def add_test_sentence(line: OperatorsLine, body: Expected) -> dict[str, str]:
    file = corrections.keep_sentence(line.task_file, _script(line, body.task), **body.model_dump(exclude={"task"}))
    journal.note_done(line.db, "sentence_added", file=file.name)
    return {"file": file.name}


@router.post("/v1/operator/calls/{call}/test")
def add_test_conversation(line: OperatorsLine, call: CallId) -> dict[str, Any]:
    """`differs_at` is the reply at which the line no longer goes as the call did, and the test stops."""
    file, differs_at = keep_as_test(line, call)
    journal.note_done(line.db, "test_added", call, file=file.name)
    return {"file": f"{file.parent.name}/{file.name}", "differs_at": differs_at}


@router.post("/v1/operator/rehearsal", status_code=202)
def start_rehearsal(line: OperatorsLine, request: Request, body: Simulation) -> dict[str, Any]:
    """Ring simulated callers on a scratch copy of the serving learner."""
    _refuse_a_conversation(line, "Use 'sokhan learn' to watch one learn from simulated users.")
    serving = line.serving
    name = serving.named(body.task)
    task, learner = line.registry.compiled(serving.task, name).task, line.registry.saved(serving.policies[name]).learner
    learner = new_learner(learner_name(learner), task) if body.afresh else learner
    if not request.app.state.stage.start(task, learner, body.callers, body.calls, body.seed):
        raise HTTPException(409, "simulated callers are ringing already. Wait for them to finish")
    return latest_rehearsal(line, request)


@router.get("/v1/operator/rehearsal")
def latest_rehearsal(line: OperatorsLine, request: Request) -> dict[str, Any]:
    return {"rehearsal": request.app.state.stage.latest}
