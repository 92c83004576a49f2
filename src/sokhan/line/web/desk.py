"""The routes of the operator's desk that are about calls: what needs attention, finding one, and taking one over."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import FileResponse
from pydantic import Field
from sqlalchemy import select
from starlette.background import BackgroundTask

from sokhan.files.text import storable
from sokhan.language.pack import languages
from sokhan.language.shapes import Sentence, Shape
from sokhan.line import conflicts, journal, records
from sokhan.line.action_corrections import actions_taken
from sokhan.line.digests import digest
from sokhan.line.edits import RELOAD
from sokhan.line.insight import finding, transcripts
from sokhan.line.insight.bookings_sheet import BookingsSheet
from sokhan.line.insight.export import export_corpus
from sokhan.line.insight.finding import Period
from sokhan.line.insight.trials import recent_alarms
from sokhan.line.insight.troubles import troubles
from sokhan.line.people import hand_offs, messages
from sokhan.line.people.briefs import MOST_LISTED, brief_for, open_briefs
from sokhan.line.pins import lapsed_pins
from sokhan.line.store.schema import audio
from sokhan.line.web.access import CallId, Day, OperatorsLine
from sokhan.line.web.calls import Outcome
from sokhan.line.web.chat import Message

router = APIRouter(prefix="/v1/operator", tags=["page"])

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Number = Annotated[int, Field(ge=1, le=2**31 - 1)]


class Presence(Shape):
    here: bool


async def _period(line: OperatorsLine, since: Day = None, until: Day = None) -> Period:
    return Period.of(since, until, line.serving.operator.script.understander.timezone)


Days = Annotated[Period, Depends(_period)]


@router.get("/attention")
def needs_attention(line: OperatorsLine) -> dict[str, Any]:
    """Callers who wait for a person, pending bookings, conflicts, alarms, lapsed pins and an edit that was refused."""
    masks, refusal = line.masks, line.edits.refusal
    with line.db.read() as connection:
        waiting = {"hand_offs": open_briefs(connection, masks)}
        waiting["pending"] = transcripts.pending(connection, masks, MOST_LISTED)
    return waiting | {
        "all_pending": records.count_pending(line.db),
        "conflicts": conflicts.listed(line.db),
        "alarms": recent_alarms(line.db, line.registry),
        "pins": lapsed_pins(line.serving),
        "edit": refusal and {"why": refusal, "waits": RELOAD in refusal},
        "task": line.serving.task,
    }


@router.get("/pending", tags=["operator"])
def pending(line: OperatorsLine) -> dict[str, Any]:
    """`conflicts` are the backend's late answers that go against how their calls were settled."""
    with line.db.read() as connection:
        waiting = transcripts.pending(connection, line.masks)
    return {"pending": waiting, "conflicts": conflicts.listed(line.db)}


@router.post("/presence")
def attend(line: OperatorsLine, body: Presence) -> Presence:
    """Somebody is there to take chats, for the next 90 seconds."""
    hand_offs.attend(line.db, body.here)
    return body


@router.get("/calls")
def list_calls(
    line: OperatorsLine,
    period: Days,
    q: Annotated[str, Query(max_length=200, description="A reference, a phone number, a name or a value.")] = "",
    outcome: Literal[Outcome, "open"] | None = None,
    task: Sentence | None = None,
    trouble: Literal["repeated", "left", "person"] | None = None,
    question: Annotated[Sentence, Query(description="Where they met that `trouble`. By default anywhere.")] = "",
    before: Annotated[float | None, Query(allow_inf_nan=False, description="A call's `started`, to page back.")] = None,
    before_id: Annotated[str, Query(pattern=r"^[\w-]{0,64}$", description="That call's `id`.")] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = transcripts.PAGE,
) -> dict[str, Any]:
    """The calls that meet every condition, newest first."""
    masks = line.masks
    if q or trouble:
        digest(line.db, line.normaliser, masks)

    def conditions() -> Iterator[finding.Condition]:
        yield from period.holds(finding.STARTED)
        yield from [finding.ending_as(outcome)] if outcome else []
        yield from [finding.holding(connection, line.normaliser, masks, q)] if q.strip() else []
        if trouble:
            yield finding.stumbling(storable(task or ""), storable(question), trouble)
        elif task:
            yield finding.of_task(task, line.registry.lineages(line.serving.task)[line.serving.named(task)])

    with line.db.read() as connection:
        after = None if before is None else (before, before_id)
        return transcripts.latest_calls(connection, masks, *conditions(), before=after, limit=limit)


@router.get("/calls/{call}")
def read_transcript(line: OperatorsLine, call: CallId) -> dict[str, Any]:
    """`audio` lists the turns whose speech was kept, and `results` has each task that was completed or is pending."""
    masks = line.masks
    with line.db.read() as connection:
        told = transcripts.transcript(connection, call, masks)
        told["audio"] = connection.scalars(select(audio.c.number).where(audio.c.call == call)).all()
        told |= {"hand_off": brief_for(connection, call, masks), "messages": messages.of_chat(connection, call)}
        told["journal"] = journal.entries(connection, MOST_LISTED, call=call)
        return told | ({"actions": actions_taken(connection, call)} if line.serving.operator.leader else {})


@router.get("/calls/{call}/audio/{number}", response_class=Response)
def download_audio(line: OperatorsLine, call: CallId, number: Number) -> Response:
    """What the caller said before that reply, as a WAV file, if the task keeps audio."""
    with line.db.read() as connection:
        wav = connection.scalar(select(audio.c.wav).where(audio.c.call == call, audio.c.number == number))
    if wav is None:
        raise HTTPException(404, "no audio is kept for that turn")
    return Response(wav, media_type="audio/wav")


@router.post("/calls/{call}/take")
def take_chat(line: OperatorsLine, call: CallId) -> dict[str, str]:
    """Take over a chat that waits for an operator."""
    hand_offs.take(line.db, call)
    return {"taken": call}


@router.post("/calls/{call}/messages")
def write_to_visitor(line: OperatorsLine, call: CallId, body: Message) -> dict[str, str]:
    messages.send(line.db, call, "operator", body.key, body.text)
    return {"sent": body.key}


@router.post("/calls/{call}/close")
def close_hand_off(line: OperatorsLine, call: CallId) -> dict[str, str]:
    """A hand-off has been dealt with: the chat is over, or the caller has been rung back."""
    hand_offs.close(line.db, call)
    return {"closed": call}


@router.get("/troubles")
def where_calls_fail(line: OperatorsLine, period: Days, task: Sentence | None = None) -> dict[str, Any]:
    """By task and by question: the calls that met it, and those that repeated, left or went to a person there."""
    digest(line.db, line.normaliser, line.masks)
    with line.db.read() as connection:
        return {"troubles": troubles(connection, period, task and storable(task))}


@router.get("/journal")
def read_journal(
    line: OperatorsLine,
    part: Literal["line", "bookings"] | None = None,
    before: Annotated[Number | None, Query(description="An entry's `number`, to page back.")] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> dict[str, Any]:
    """What has changed the line or a booking, newest first."""
    with line.db.read() as connection:
        entries = journal.entries(connection, limit + 1, before, part)
    return {"entries": entries[:limit], "more": len(entries) > limit}


@router.get("/bookings", response_class=FileResponse)
def download_bookings(
    line: OperatorsLine, period: Days, task: Sentence | None = None, language: Sentence | None = None
) -> FileResponse:
    """The completed and pending tasks of a period as an Excel workbook, by default in the line's language."""
    served, folder = line.serving.operator.script.task, tempfile.TemporaryDirectory(prefix="sokhan-")
    sheet = BookingsSheet(line.db, served, line.masks, language if language in languages() else served.language)
    rows = sheet.write(path := Path(folder.name, "bookings.xlsx"), period, task and line.serving.named(task))
    journal.note_done(line.db, "export", rows=rows)
    return FileResponse(path, media_type=_XLSX, filename=path.name, background=BackgroundTask(folder.cleanup))


@router.get("/corpus", response_class=FileResponse)
def download_corpus(line: OperatorsLine, task: Sentence | None = None) -> FileResponse:
    """The stored calls, or one task's part of them, as gzipped JSON Lines."""
    folder = tempfile.TemporaryDirectory(prefix="sokhan-")
    export_corpus(line.db, path := Path(folder.name, "calls.jsonl.gz"), task)
    return FileResponse(
        path, media_type="application/gzip", filename=path.name, background=BackgroundTask(folder.cleanup)
    )
