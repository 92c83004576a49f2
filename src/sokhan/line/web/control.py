"""The routes for the operator and the backend."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field
from sqlalchemy import select

from sokhan.errors import InputError
from sokhan.language.shapes import Sentence, Shape
from sokhan.learn.saving import policy_bytes
from sokhan.line import action_corrections, conflicts, records, verdicts
from sokhan.line.backend import Answer
from sokhan.line.call_store import NoSuchCall
from sokhan.line.insight.trials import on_trial, rulings_made
from sokhan.line.insight.words import words_learned
from sokhan.line.lineages import names_among
from sokhan.line.scrubbing import note_deletion
from sokhan.line.store.schema import policies
from sokhan.line.submitting import OUTCOMES
from sokhan.line.vocabularies import remove_lesson
from sokhan.line.web.access import CallId, OperatorsLine
from sokhan.line.web.calls import Reply, Value

router = APIRouter(tags=["operator"])

_LARGEST = 2**31 - 1
Version = Annotated[int, Field(ge=1, le=_LARGEST)]
LessonId = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
Task = Annotated[Sentence | None, Field(description="Which of the line's tasks is meant.")]
Number = Annotated[Version | None, Field(description="The submission's, if the call has two of that task.")]


class Result(BaseModel):
    call: str
    task: str
    result: dict[str, Value]
    reference: str
    caller: str | None
    number: int
    created: float


class Results(BaseModel):
    results: list[Result]


class Verdict(Shape):
    right: bool
    wrong_slots: tuple[str, ...] = ()
    task: Task = None
    number: Number = None


class Settlement(Answer):
    task: Task = None
    number: Number = None


class Correction(Shape):
    turn: Version = Field(description="The number of the reply that took the action.")
    action: Sentence


class Pin(Shape):
    version: Version | None
    task: Task = None


class Rollback(Shape):
    version: Version
    task: Task = None


class Rebuild(Shape):
    task: Task = None


@router.get("/v1/results", response_model=Results)
def results(
    line: OperatorsLine,
    limit: Annotated[int, Query(ge=1, le=records.MAX_RESULTS)] = 100,
    before: Annotated[int | None, Query(ge=1, le=_LARGEST, description="A result's `number`, to page back.")] = None,
) -> JSONResponse:
    """The latest completed tasks, oldest first."""
    return JSONResponse({"results": records.results(line.db, limit, before)})


@router.post("/v1/calls/{call}/verdict", response_model_exclude_none=True)
def give_verdict(line: OperatorsLine, call: CallId, body: Verdict) -> Verdict:
    """Whether the caller got what they wanted, of a task that was completed or that ended with no result."""
    verdicts.give_verdict(line.db, line.registry, call, body.right, body.wrong_slots, body.task, body.number)
    return body


@router.post("/v1/calls/{call}/settle", response_model=Reply)
def settle(line: OperatorsLine, call: CallId, body: Settlement) -> JSONResponse:
    """Answer for the backend on a pending call. This waits for a try that is in flight, whose answer comes first."""
    reference = line.submitter.settle(call, body, body.task, body.number)
    try:
        return JSONResponse(line.final_reply(call))
    except NoSuchCall:  # its transcript has expired
        ending = {"call": call, "done": True, "outcome": OUTCOMES[body.status]}
        return JSONResponse(ending | {"reference": reference if body.status == "accepted" else None})


@router.delete("/v1/calls/{call}")
def erase(line: OperatorsLine, call: CallId) -> dict[str, str]:
    """Remove a call's transcript, caller and result for good."""
    records.erase(line.db, call)
    line.refresh()
    return {"erased": call}


@router.delete("/v1/operator/conflicts/{call}")
def dismiss_conflict(line: OperatorsLine, call: CallId, task: Task = None, number: Number = None) -> dict[str, str]:
    conflicts.dismiss(line.db, call, task, number)
    return {"dismissed": call}


@router.post("/v1/operator/reload")
def reload_task(line: OperatorsLine) -> dict[str, list[str]]:
    """Take up the task's files once they have settled, even if that drops a backend, a slot or a task."""
    return {"notices": line.edits.accept()}


@router.get("/v1/operator/policies")
def list_policies(
    line: OperatorsLine, limit: Annotated[int, Query(ge=1, le=10_000)] = 200, task: Task = None
) -> dict[str, Any]:
    """The latest versions of one task or of all, newest first. `tasks` has the best of each."""
    behind = line.trainer.behind()
    line.refresh()  # so that what is served is no older than that count
    serving = line.serving
    lineages = line.registry.lineages(serving.task)
    chosen = list(lineages) if task is None else [serving.named(task)]
    names = names_among({name: lineages[name] for name in chosen})
    columns = ("version", "created", "task", "learner", "calls", "note")
    shown = select(*policies.c[columns], policies.c.lineage).where(policies.c.lineage.in_(names), ~policies.c.pruned)
    with line.db.read() as connection:
        rows = connection.execute(shown.order_by(policies.c.version.desc()).limit(limit)).all()
    return {
        "policies": [dict(zip(columns, row, strict=False)) | {"task_name": names[row.lineage]} for row in rows],
        "serving": max(serving.policies[name] for name in chosen),
        "pinned": max((serving.pinned[name] for name in chosen if name in serving.pinned), default=None),
        "tasks": {name: {"serving": serving.policies[name], "pinned": serving.pinned.get(name)} for name in chosen},
        "pins": {name: serving.pins[name] for name in chosen if name in serving.pins},
        "behind": behind,
        "trials": [on_trial(line.db, line.registry, serving, name) for name in chosen if name in serving.trials],
        "rulings": rulings_made(line.db, names, limit),
    }


@router.get("/v1/operator/policies/{version}", response_class=Response)
def download_policy(line: OperatorsLine, version: Version) -> Response:
    """A policy file, as `--policy` takes."""
    return Response(policy_bytes(line.registry.saved(version)), media_type="application/octet-stream")


@router.get("/v1/operator/words")
def list_words(line: OperatorsLine, task: Task = None, version: Version | None = None) -> dict[str, Any]:
    """What has been learned of callers' words: in one version, or else in those that are served or on trial."""
    line.refresh()
    return {"words": words_learned(line.registry, line.serving, task, version)}


@router.delete("/v1/operator/words/{lesson}")
def remove_word(line: OperatorsLine, lesson: LessonId, task: Task = None) -> dict[str, str]:
    """From every version, and it is not learned again."""
    lineages = line.registry.lineages(line.serving.task)
    with line.db.write() as connection:
        names = list(lineages) if task is None else [line.serving.named(task)]
        if not [name for name in names if remove_lesson(connection, lineages[name], lesson)]:
            raise InputError(f"there is no lesson {lesson}")
    note_deletion(line.db)
    line.refresh()
    return {"removed": lesson}


@router.get("/v1/operator/corrections")
def wanted_corrections(line: OperatorsLine, limit: Annotated[int, Query(ge=1, le=100)] = 5) -> dict[str, Any]:
    """The stored turns of a conversation whose correction would settle most."""
    return {"wanted": action_corrections.most_wanted(line, limit)}


@router.post("/v1/operator/calls/{call}/corrections")
def correct_action(line: OperatorsLine, call: CallId, body: Correction) -> dict[str, int]:
    """Say which action a turn should have had, which may be the one that it had. New calls get that at once."""
    return {"version": action_corrections.correct(line, call, body.turn, body.action)}


@router.post("/v1/operator/pin")
def pin(line: OperatorsLine, body: Pin) -> dict[str, int]:
    """A version's number says which task it is for. With no version, this unpins `task`, or all."""
    if body.version:
        line.registry.pin(body.version, body.task)
    else:
        line.registry.unpin(None if body.task is None else line.registry.lineage_named(body.task))
    line.refresh()
    return {"serving": body.version or (line.serving.policies[body.task] if body.task else line.serving.policy)}


@router.post("/v1/operator/rollback")
def roll_back(line: OperatorsLine, body: Rollback) -> dict[str, int | None]:
    """`unpinned` is the version of its task that was pinned until now, if one was."""
    pinned = line.registry.pins().get(line.registry.owner(body.version, body.task))
    version = line.trainer.roll_back(body.version, body.task)
    line.refresh()
    return {"version": version, "unpinned": pinned}


@router.post("/v1/operator/rebuild")
def rebuild(line: OperatorsLine, body: Rebuild | None = None) -> dict[str, int]:
    """One task, or all. Gives the last new version."""
    version = line.trainer.rebuild(body.task if body else None)
    line.refresh()
    return {"version": version}


@router.get("/metrics", response_class=Response)
def metrics(line: OperatorsLine) -> Response:
    return Response(generate_latest(line.metrics.registry), media_type=CONTENT_TYPE_LATEST)
