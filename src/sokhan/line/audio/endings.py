"""How a spoken call ended, for an exchange that still has the caller. It is stored, so any server can answer."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import update

from sokhan.call.agenda import Finished
from sokhan.call.call import Call
from sokhan.language.wording.segments import Segments, segments_of
from sokhan.line.call_store import NoSuchCall, OutOfTurn, call_row, stored_turn
from sokhan.line.line import Line
from sokhan.line.replies import up_to_date
from sokhan.line.store.database import Database, Unavailable
from sokhan.line.store.schema import calls

BOOKED = ("completed", "pending")


def note_played_out(db: Database, call_id: str) -> None:
    with db.write() as connection:
        connection.execute(update(calls).where(calls.c.id == call_id).values(played_out=True))


def ending(db: Database, call_id: str) -> str:
    """The outcome if the caller heard the call to its end, `busy` if it never began, and otherwise `cut_off`.

    `played_out` is stored before the line closes, so the exchange's question cannot overtake it.
    """
    try:
        with db.read() as connection:
            row = call_row(connection, call_id)
    except NoSuchCall:
        return "busy"
    except Unavailable:
        return "cut_off"
    return (row.played_out and row.outcome) or "cut_off"


def news_of(call: Call, finished: Finished | None) -> Segments:
    """The words that tell how one of a line's tasks has ended. They come ahead of the next prompt."""
    if finished is None:
        return ()
    told, rest = (replace(call, agenda=replace(call.agenda, told=each)).utterance.segments for each in (finished, None))
    return told[: len(told) - len(rest)]


def unheard_booking(line: Line, call_id: str) -> Segments | None:
    """The words that confirm a booking, if the caller was cut off before they could answer them.

    An earlier booking is not told again, as the caller would take it for the task that they were cut off in.
    """
    with suppress(Unavailable):
        if ending(line.db, call_id) != "cut_off" or not (last := stored_turn(line.db, call_id)):
            return None
        if "finished" not in last.reply or last.provisional:
            return segments_of(up_to_date(last.reply)) if last.reply["outcome"] in BOOKED else None
        before = stored_turn(line.db, call_id, last.number - 1) if last.reply["done"] else None
        for reply in (row.reply for row in (last, before) if row):
            if reply["finished"] and reply["finished"]["outcome"] in BOOKED:
                with suppress(OutOfTurn):  # it can no longer be rebuilt, so the whole reply must do
                    call = line.call(call_id)
                    return news_of(call, next(each for each in reversed(call.agenda.over) if each.outcome in BOOKED))
                return segments_of(reply)
    return None


def is_left_open(db: Database, call_id: str) -> bool:
    """Whether this is a spoken call that has not ended, as one is whose server was killed."""
    with suppress(NoSuchCall, Unavailable), db.read() as connection:
        row = call_row(connection, call_id)
        return row.played_out is False and row.ended is None
    return False
