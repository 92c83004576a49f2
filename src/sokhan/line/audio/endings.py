"""How a spoken call ended, for an exchange that still has the caller. It is stored, so any server can answer."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import update

from sokhan.call.agenda import Finished
from sokhan.call.call import Call
from sokhan.errors import InputError
from sokhan.language.wording.segments import Segments, segments_of
from sokhan.line.call_store import NoSuchCall, OutOfTurn, call_row, stored_turn
from sokhan.line.line import Line
from sokhan.line.people import hand_offs
from sokhan.line.people.briefs import brief_for, in_words
from sokhan.line.replies import Reply, up_to_date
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
            row, hand_off = call_row(connection, call_id), hand_offs.find(connection, call_id)
    except NoSuchCall:
        return "busy"
    except Unavailable:
        return "cut_off"
    if row.played_out and hand_off and hand_off.status in ("call_back", "missed"):
        return "hung_up"  # nobody is there, and the line has said goodbye
    return (row.played_out and row.outcome) or "cut_off"


def brief_in_words(line: Line, call_id: str) -> str:
    """For the person who is about to be rung, of whom the desk and the task's `notify` now learn too."""
    with suppress(NoSuchCall, Unavailable):
        hand_offs.passing_on(line.db, call_id)
        with line.db.read() as connection:
            brief = brief_for(connection, call_id, line.masks)
            version = call_row(connection, call_id).task
        return in_words(brief, line.registry, version) if brief else ""
    return ""


def asking_for_a_number(line: Line, call_id: str) -> Reply | None:
    """No person answered. None unless the call can go on, for a number to ring back."""
    with suppress(InputError, Unavailable):
        line.hang_up(call_id, outage=True)  # if its server was killed
        hand_offs.passing_on(line.db, call_id)
        return None if (reply := line.nobody_came(call_id))["done"] else reply
    return None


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
