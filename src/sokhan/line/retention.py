"""Removing from stored calls what is no longer to be kept."""

from collections.abc import Sequence, Set
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, update

from sokhan.call.moves import Move
from sokhan.language.acts import Act, is_understood
from sokhan.line.call_store import changed
from sokhan.line.lineages import tasks_of
from sokhan.line.masking import masked_reply, masked_speech, values_in
from sokhan.line.people.hand_offs import IN_A_CHAT
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.privacy import MASK, Privacy, privacy_of
from sokhan.line.replies import Reply, up_to_date
from sokhan.line.scrubbing import Scrubber, note_deletion
from sokhan.line.store.database import Database
from sokhan.line.store.schema import audio, calls, hand_offs, messages, submissions, turns
from sokhan.task.line import private_slots

_BATCH = 200  # calls in one transaction, so that turns do not wait long behind it
_PARSED_BATCH = 20  # likewise, where each sentence must be read again
_BACKLOG_BATCHES = 5  # in one sweep, as a month of calls would hold up the line's other chores


class _Slots(NamedTuple):
    names: set[str]
    private: frozenset[str]
    from_caller: set[str]

    def private_with(self, later: "_Slots") -> frozenset[str]:
        return self.private | (self.names & later.private)


class Retention:
    """A call's `kept` goes from "all" to "masked" once it cannot be taken up again, and then to "nothing"."""

    def __init__(self, db: Database, registry: PolicyRegistry) -> None:
        self._db, self._registry, self._scrubber = db, registry, Scrubber(db)
        self._slots = lru_cache(1024)(self._read_slots)
        self._version = 0
        self._backlog: list[int] = []  # tasks whose calls may have been masked for fewer slots than are private now
        self._masked_up_to: dict[str, tuple[int, str | None]] = {}  # in calls that can still get turns

    def sweep(self, version: int, idle_since: float, expired: float) -> bool:
        """Do a batch of each chore, with `version` as the current task. True if there may be more to do.

        The times are those before which a call must have ended to be masked, and to lose its transcript.
        """
        if version != self._version:
            self._backlog, self._masked_up_to, self._version = self._with_private_slots(version), {}, version
        if self._mask_recent() | self._mask_ended(idle_since, expired) | self._expire(expired):
            return True
        for _ in range(_BACKLOG_BATCHES):
            if self._backlog:
                self._mask_backlog()
        self._scrubber.scrub()
        return False

    def _mask_ended(self, idle_since: float, expired: float) -> bool:
        """Drop what was kept only to take calls up again and to repeat their replies."""
        over = calls.c.ended < max(idle_since, expired)
        chatting = select(hand_offs).where(hand_offs.c.call == calls.c.id, hand_offs.c.status.in_(IN_A_CHAT)).exists()
        rows = self._calls("all", _BATCH, over, ~chatting, ~_has("pending") | (calls.c.ended < expired))
        if rows:
            ids = [row.id for row in rows]
            to_mask = [(row, private) for row in rows if (private := self._slots(row.task).private)]
            masked = [(row, private, self._masked_replies(row, private)) for row, private in to_mask]
            with self._db.write() as connection:
                for row, private, replies in masked:
                    self._store_replies(connection, row, private, replies)
                connection.execute(update(turns).where(turns.c.call.in_(ids)).values(moves=None))
                refused = submissions.c.status == "refused"
                connection.execute(delete(submissions).where(submissions.c.call.in_(ids), refused))
                connection.execute(update(calls).where(calls.c.id.in_(ids)).values(kept="masked"))
            self._backlog += {row.task for row in rows if self._newly_private(row.task)} - set(self._backlog)
        return len(rows) == _BATCH

    def _expire(self, expired: float) -> bool:
        """Delete old transcripts. Results, scores and lessons stay, and so does whatever has yet to be answered."""
        if ids := [row.id for row in self._calls("masked", _BATCH, calls.c.ended < expired)]:
            these, unbooked = update(calls).where(calls.c.id.in_(ids)), ~_has("accepted", "pending")
            with self._db.write() as connection:
                connection.execute(delete(turns).where(turns.c.call.in_(ids)))
                connection.execute(delete(messages).where(messages.c.call.in_(ids)))
                connection.execute(delete(hand_offs).where(hand_offs.c.call.in_(ids), hand_offs.c.number.is_(None)))
                connection.execute(these.values(kept="nothing", **changed()))
                connection.execute(these.where(unbooked).values(caller=None))
            note_deletion(self._db)
        return len(ids) == _BATCH

    def _mask_recent(self) -> bool:
        """Mask newly private slots in the calls that go on under an older task, each time that they have moved on."""
        if not self._private(self._version):
            return False
        latest = select(func.max(turns.c.number)).where(turns.c.call == calls.c.id).scalar_subquery()
        query = select(calls, latest.label("latest")).where(calls.c.kept == "all", calls.c.task < self._version)
        with self._db.read() as connection:
            rows = [row for row in connection.execute(query).all() if self._newly_private(row.task)]
        due = [row for row in rows if self._masked_up_to.get(row.id) != (row.latest, row.outcome)][:_PARSED_BATCH]
        for row in due:
            self._mask_transcript(row)
            self._masked_up_to[row.id] = row.latest, row.outcome
        return len(due) == _PARSED_BATCH

    def _mask_backlog(self) -> None:
        task = self._backlog[-1]
        unmasked = func.coalesce(calls.c.masked_slots, "") != _listed(self._private(task))
        rows = self._calls("masked", _PARSED_BATCH, calls.c.task == task, unmasked)
        for row in rows:
            self._mask_transcript(row)
            replies = self._masked_replies(row, self._private(task))
            with self._db.write() as connection:
                self._store_replies(connection, row, self._private(task), replies)
        if len(rows) < _PARSED_BATCH:
            with self._db.write() as connection:
                self._forget_callers(connection, task, calls.c.kept == "nothing", calls.c.task == task)
            self._backlog.pop()

    def _mask_transcript(self, call: Row) -> None:
        rows, started = self._turns(call), datetime.fromtimestamp(call.started, UTC)
        masked = _transcript_again(self._privacy(call.task, self._private(call.task)), rows, started)
        with self._db.write() as connection:
            for row, columns in zip(rows, masked, strict=True):
                this = (turns.c.call == call.id) & (turns.c.number == row.number)
                connection.execute(update(turns).where(this, turns.c.said == row.said).values(columns))
                if not is_understood([*map(Act.from_json, row.acts)]) or MASK in (columns["heard"] or MASK):
                    connection.execute(delete(audio).where(audio.c.call == call.id, audio.c.number == row.number))
        note_deletion(self._db)

    def _turns(self, call: Row) -> Sequence[Row]:
        with self._db.read() as connection:
            return connection.execute(select(turns).where(turns.c.call == call.id).order_by(turns.c.number)).all()

    def _masked_replies(self, call: Row, private: Set[str]) -> list[Reply]:
        """Worked out before the write, as a backend's words have to be parsed."""
        return _replies_again(self._privacy(call.task, private), self._turns(call))

    def _privacy(self, task: int, private: Set[str]) -> Privacy:
        return privacy_of(self._registry.script(task), frozenset(private))

    def _store_replies(self, connection: Connection, call: Row, private: Set[str], replies: Sequence[Reply]) -> None:
        for reply in replies:
            this = (turns.c.call == call.id) & (turns.c.number == reply["turn"])
            connection.execute(update(turns).where(this).values(reply=reply, said=reply["say"]))
        connection.execute(
            update(calls).where(calls.c.id == call.id).values(masked_slots=_listed(private), **changed())
        )
        connection.execute(update(messages).where(messages.c.call == call.id).values(text=MASK))  # free words
        self._forget_callers(connection, call.task, calls.c.id == call.id)
        note_deletion(self._db)

    def _forget_callers(self, connection: Connection, task: int, *which: ColumnElement[bool]) -> None:
        """Where the number fills a private slot. A pending order keeps it, as it must be sent again unchanged."""
        if self._private(task) & self._slots(task).from_caller:
            known = update(calls).where(*which, ~_has("pending"), calls.c.caller.is_not(None))
            if connection.execute(known.values(caller=None, **changed())).rowcount:
                note_deletion(self._db)

    def _calls(self, kept: str, most: int, *which: ColumnElement[bool]) -> Sequence[Row]:
        with self._db.read() as connection:
            return connection.execute(select(calls).where(calls.c.kept == kept, *which).limit(most)).all()

    def _with_private_slots(self, version: int) -> list[int]:
        """The tasks that have calls, and slots that were private in them, or are in this version."""
        with self._db.read() as connection:
            used = connection.scalars(select(calls.c.task).distinct()).all()
        return [task for task in used if self._slots(task).private_with(self._slots(version))]

    def _private(self, task: int) -> frozenset[str]:
        """The slots of a task that were private in it, or are in the current one."""
        return self._slots(task).private_with(self._slots(self._version))

    def _newly_private(self, task: int) -> frozenset[str]:
        return self._private(task) - self._slots(task).private

    def _read_slots(self, version: int) -> _Slots:
        task = self._registry.task(version)
        slots = [entry for each in tasks_of(task).values() for entry in each.slots.items()]
        numbers = {name for name, slot in slots if slot.from_caller}
        return _Slots({name for name, _ in slots}, private_slots(task), numbers)


def _has(*statuses: str) -> ColumnElement[bool]:
    """Whether a call has such a submission. Its outcome does not tell, if it had several tasks."""
    return (
        select(submissions.c.number)
        .where(submissions.c.call == calls.c.id, submissions.c.status.in_(statuses))
        .exists()
    )


def _listed(slots: Set[str]) -> str:
    return ", ".join(sorted(slots))


def _replies_again(privacy: Privacy, rows: Sequence[Row]) -> list[Reply]:
    """A call's stored replies, masked as if these slots had been private from its start."""
    moves = [move for row in rows for move in row.moves or ()]
    acts = [*(act for row in rows for act in row.acts), *(act for move in moves for act in move.get("acts", ()))]
    values = [(act["slot"], act["value"]) for act in acts if act["kind"] in ("inform", "deny")]
    values += [entry for row in rows for entry in values_in(row.reply)]
    values = [(slot, value) for slot, value in values if value not in (None, MASK)]
    masked, brought = [], set[str]()
    for row in rows:
        if row.reply.get("task") in privacy.followers:
            brought |= _facts_in(moves) if moves else privacy.script.task.subtasks[row.reply["task"]].slots.keys()
        # A reply with no segments can only be searched, so that starts from the sentence as the transcript has it.
        reply = up_to_date(row.reply | {"say": row.said})
        masked.append(masked_reply(privacy, reply, values, [*map(Act.from_json, row.acts)], brought))
    return masked


def _facts_in(moves: Sequence[Move]) -> set[str]:
    return {name for move in moves for name in (move.get("answer") or {}).get("facts", ())}


def _transcript_again(privacy: Privacy, rows: Sequence[Row], now: datetime) -> list[dict[str, Any]]:
    """A call's stored sentences and acts, masked as if these slots had been private from its start."""
    masked, said_back = [], list[str]()
    for row, reply in zip(rows, _replies_again(privacy, rows), strict=True):
        acts = [Act.from_json(act) for act in row.acts]
        heard, acts = masked_speech(privacy, row.heard, acts, [*row.asked, *said_back], now)
        masked.append({"heard": heard, "acts": [act.as_json() for act in acts], "said": reply["say"]})
        masked[-1]["recognised"] = {k: v for k, v in (row.recognised or {}).items() if k not in privacy.slots} or None
        said_back = [*row.reply["check"]]
    return masked
