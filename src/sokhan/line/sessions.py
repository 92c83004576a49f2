"""Calls in memory, and rebuilding one from its stored moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from sokhan.call import moves
from sokhan.call.call import Call
from sokhan.call.moves import Move
from sokhan.line import call_store
from sokhan.line.call_store import OutOfTurn
from sokhan.line.caller_id import telephone_number
from sokhan.line.clock import Clock
from sokhan.line.policy_registry import PolicyRegistry, Versions
from sokhan.line.replies import Reply, reply_to
from sokhan.line.store.database import Database
from sokhan.line.store.schema import turns

_VERDICTS = ("accepted", "refused", "unanswered")


@dataclass(frozen=True)
class Session:
    """A call as of one of its replies."""

    id: str
    task: int  # the version of the line's file
    caller: str | None
    number: int
    call: Call
    reply: Reply
    made: tuple[Move, ...] = ()  # that led to this reply from the last
    recorded: int = 0  # how many of the call's finished tasks are stored
    versions: Versions = field(default_factory=dict)
    typed: bool = True  # none of its turns that this server took came from a recogniser
    chat: bool = False  # it is on the customer's page, where the desk is the person

    @property
    def waits(self) -> bool:
        """Whether it rests on the user's own system, so that its reply is not yet final."""
        return self.call.submitting or self.call.query is not None

    def next_turn(self) -> "Session":
        return replace(self, number=self.number + 1, made=())

    def after(self, move: Move, clock: Clock) -> "Session":
        """With one more move in this turn."""
        with clock.stopped() as at:
            call = moves.make(self.call, move)
            reply = reply_to(self.id, self.number, call) | ({"timed_out": True} if move.get("silent") else {})
        return replace(self, call=call, reply=reply, made=(*self.made, moves.noted(move | {"at": at}, call)))


def has_verdict(made: Sequence[Move]) -> bool:
    """Whether a turn is past its submission. It has one at most, as each needs a yes of its own."""
    return any(move["do"] in _VERDICTS for move in made)


class Sessions:
    """What is held here may be behind the database, as another server may have moved the call on."""

    def __init__(self, db: Database, registry: PolicyRegistry, clock: Clock) -> None:
        self._db, self._registry, self._clock = db, registry, clock
        self._held: dict[str, Session] = {}

    def ids(self) -> set[str]:
        return set(self._held)

    def keep(self, session: Session) -> None:
        if session.call.done:
            self.forget(session.id)
        else:
            self._held[session.id] = session

    def forget(self, call_id: str) -> None:
        self._held.pop(call_id, None)

    def at_reply(self, call_id: str, number: int) -> Session | None:
        """From memory alone, if it is there and waits for the caller."""
        session = self._held.get(call_id)
        return session if session and session.number == number and not session.waits else None

    def current(self, call_id: str) -> Session:
        session, latest = self._held.get(call_id), call_store.latest_turn(self._db, call_id)
        if not (session and session.number == latest.number and len(session.made) == len(latest.moves or ())):
            self.keep(session := self.rebuilt(call_id))
        return session

    def rebuilt(self, call_id: str, submitted: int | None = None) -> Session:
        """With the task and the policies that it began with, each move at its own time.

        Given the turn in which something was `submitted`, it is as it stood at that moment.
        """
        with self._db.read() as connection:
            row = call_store.call_row(connection, call_id)
            query = select(turns.c.number, turns.c.moves, turns.c.reply).where(turns.c.call == call_id)
            query = query.where(turns.c.number <= submitted) if submitted else query
            rows = connection.execute(query.order_by(turns.c.number)).all()
        if row.kept != "all" or not rows or rows[-1].moves is None:
            raise OutOfTurn("the call has ended")
        last = rows[-1].moves
        while submitted and has_verdict(last):
            last = last[:-1]
        made, clock = [*(move for turn in rows[:-1] for move in turn.moves), *last], self._clock
        versions = row.policies or (dict.fromkeys(self._registry.lineages(row.task), row.policy) if row.policy else {})
        opening, operator = made[0], self._registry.operator(row.task, versions)
        known, found, transfers = moves.acts_of(opening), opening.get("found", ()), opening.get("transfers", True)
        keypad, number = opening.get("keypad", True), telephone_number(row.caller)
        with clock.stopped(opening.get("at", row.started)) as at:
            call = Call.start(operator, clock(), row.seed, known, found, clock, transfers, keypad, number)
        for move in made:
            with clock.stopped(move.get("at", at)) as at:
                call = moves.make(call, move)
        reply, over = rows[-1].reply, len(call.agenda.over)
        stands = rows[-1].number, call, reply, tuple(last), over, versions
        return Session(call_id, row.task, row.caller, *stands, chat=opening.get("chat", False))
