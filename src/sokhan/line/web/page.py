"""The web page, and the routes that it reads."""

import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from anyio import to_thread
from fastapi import APIRouter, FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field
from sqlalchemy import select
from starlette.background import BackgroundTask

from sokhan.call.manager import CompiledTask
from sokhan.errors import InputError
from sokhan.language.shapes import Sentence, Shape
from sokhan.learn.learners import describe, learner_name, new_learner
from sokhan.line.action_corrections import actions_taken
from sokhan.line.call_store import call_row
from sokhan.line.edits import RELOAD
from sokhan.line.insight import corrections, misses, rehearsal, transcripts
from sokhan.line.insight.description import describe_line
from sokhan.line.insight.export import export_corpus
from sokhan.line.insight.gain import gain
from sokhan.line.insight.performance import performance
from sokhan.line.insight.q_curves import stored_q_curves
from sokhan.line.insight.reasons import beliefs, reasons
from sokhan.line.line import Line
from sokhan.line.privacy import privacy_of
from sokhan.line.store.schema import audio
from sokhan.line.web.access import CallersLine, CallId, CallsLine, OperatorsLine

_STATIC = Path(__file__).with_name("static")
# Named here because some systems' own tables call a script text/plain, which a browser refuses to run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FILES = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
TurnNumber = Annotated[int, Field(ge=1, le=1_000_000)]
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
    return FileResponse(_STATIC / "index.html")


@router.get("/static/{name}", include_in_schema=False)
async def page_file(name: str) -> FileResponse:
    if name not in _FILES:
        raise HTTPException(404, "there is no such file")
    return FileResponse(_FILES[name], media_type=_MEDIA_TYPES[_FILES[name].suffix])


@router.get("/v1/line")
def about_line(line: CallersLine, request: Request) -> dict[str, Any]:
    return describe_line(line.serving.operator.script.task) | {"speaks": request.app.state.speaks}


@router.get("/v1/calls/{call}/mind")
def mind(line: CallsLine, call: CallId) -> dict[str, Any]:
    """What an open call believes, and the grounds for its latest action. Private values are masked."""
    standing = line.call(call)
    with line.db.read() as connection:
        row = call_row(connection, call)
    between_tasks = bool(standing.operator.script.task.subtasks)
    policy = None if between_tasks else (row.policies or {}).get(standing.task, row.policy)
    chosen = {"task": standing.task, "policy": policy, "probability": standing.decision.probability.item()}
    return {"beliefs": beliefs(standing), "reasons": reasons(standing)} | chosen


@router.get("/v1/operator/line")
def about_line_with_notices(line: OperatorsLine, request: Request) -> dict[str, Any]:
    """`task` is the task's version. `edit_waits` says that an edit of it needs the operator's word."""
    notices = line.notices
    waits = any(RELOAD in each for each in notices)
    return about_line(line, request) | {"task": line.serving.task, "notices": notices, "edit_waits": waits}


@router.get("/v1/operator/performance")
def how_calls_went(
    line: OperatorsLine,
    hours: Annotated[float | None, Query(gt=0, le=1e6, description="How far back.")] = None,
    task: Sentence | None = None,
) -> dict[str, Any]:
    """Success, turns and score over time, and the gain over the starting rules with its 95% interval."""
    since = None if hours is None else time.time() - hours * 3600
    lineage = _lineage(line, task)
    with line.db.read() as connection:
        return asdict(performance(connection, since, lineage)) | {"gain": gain(connection, since, lineage)}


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
    return about | {"words": describe(line.registry.compiled(serving.task, name).task, learner), "q": curves}


@router.get("/v1/operator/calls")
def list_calls(
    line: OperatorsLine,
    outcome: Literal["completed", "pending", "failed", "handed_off", "hung_up"] | None = None,
    before: Annotated[float | None, Query(allow_inf_nan=False, description="A call's `started`, to page back.")] = None,
    before_id: Annotated[str, Query(pattern=r"^[\w-]{0,64}$", description="That call's `id`.")] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = transcripts.PAGE,
    task: Sentence | None = None,
) -> dict[str, Any]:
    after = None if before is None else (before, before_id)
    chosen = None if task is None else (task, _lineage(line, task) or 0)
    with line.db.read() as connection:
        return transcripts.latest_calls(connection, outcome, after, limit, chosen)


@router.get("/v1/operator/calls/{call}")
def read_transcript(line: OperatorsLine, call: CallId) -> dict[str, Any]:
    """`audio` lists the turns whose speech was kept, and `results` has each task that was completed or is pending."""
    with line.db.read() as connection:
        version = call_row(connection, call).task
    script = line.registry.script(version)
    privacy = privacy_of(script, privacy_of(script).slots | privacy_of(line.serving.operator.script).slots)
    with line.db.read() as connection:
        results = transcripts.results(connection, call, privacy)
        kept = connection.scalars(select(audio.c.number).where(audio.c.call == call)).all()
        return (
            transcripts.transcript(connection, call)
            | {"audio": kept, "results": results}
            | ({"actions": actions_taken(connection, call)} if script.lead else {})
        )


@router.get("/v1/operator/calls/{call}/audio/{number}", response_class=Response)
def download_audio(line: OperatorsLine, call: CallId, number: TurnNumber) -> Response:
    """What the caller said before that reply, as a WAV file, if the task keeps audio."""
    with line.db.read() as connection:
        wav = connection.scalar(select(audio.c.wav).where(audio.c.call == call, audio.c.number == number))
    if wav is None:
        raise HTTPException(404, "no audio is kept for that turn")
    return Response(wav, media_type="audio/wav")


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


@router.post("/v1/operator/aliases")
def add_alias(line: OperatorsLine, body: Alias) -> dict[str, str]:
    _refuse_a_conversation(line, "Add the sentence to its act's 'examples' in the task file.")
    file = corrections.keep_alias(line.task_file, _script(line, body.task), **body.model_dump(exclude={"task"}))
    return {"file": file.name}


@router.post("/v1/operator/sentences")
def add_test_sentence(line: OperatorsLine, body: Expected) -> dict[str, str]:
    file = corrections.keep_sentence(line.task_file, _script(line, body.task), **body.model_dump(exclude={"task"}))
    return {"file": file.name}


@router.get("/v1/operator/corpus", response_class=FileResponse)
def download_corpus(line: OperatorsLine, task: Sentence | None = None) -> FileResponse:
    """The stored calls, or one task's part of them, as gzipped JSON Lines."""
    folder = tempfile.TemporaryDirectory(prefix="sokhan-")
    export_corpus(line.db, path := Path(folder.name, "calls.jsonl.gz"), task)
    return FileResponse(
        path, media_type="application/gzip", filename=path.name, background=BackgroundTask(folder.cleanup)
    )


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
