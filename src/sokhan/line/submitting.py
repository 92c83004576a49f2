"""From the caller's yes to a booking: stored before it is sent, and sent under one key until the backend answers."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from sokhan.call import moves
from sokhan.call.moves import Move
from sokhan.language.acts import Prompt
from sokhan.line import call_store, conflicts
from sokhan.line.backend import Answer, NoAnswer, Order
from sokhan.line.call_store import OutOfTurn, Overtaken, Session
from sokhan.line.clock import Clock
from sokhan.line.courier import Courier
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.references import References
from sokhan.line.replies import Heard, reply_to
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, submissions, turns

LONGEST_WAIT = 600
"""Seconds between tries, which double up to this and never stop."""
OUTCOMES = {"accepted": "completed", "refused": "failed"}
_LEASE_MARGIN = 2  # seconds past the time limit, before another server takes a try for lost
_ADD = insert(submissions)

log = logging.getLogger("sokhan")


class Submitter:
    def __init__(self, db: Database, registry: PolicyRegistry, clock: Clock, ended: Callable[[Session], None]) -> None:
        self._db, self._registry, self._clock, self._ended = db, registry, clock, ended
        self.courier, self._references = Courier(), References()

    def begin(self, connection: Connection, session: Session, heard: Heard, made: list[Move]) -> Session:
        """Store the agreed form with its turn. With no backend, storing it is the booking."""
        if call_store.call_row(connection, session.id).ended:  # its turns may have expired, and so cannot collide
            raise Overtaken
        if self._registry.backend_for(connection, session.task):
            self.keep(connection, session, pending=True)
            call_store.add_turn(connection, session, heard, made, provisional=True)
            return session
        if self._registry.sales.take(connection, session.call):
            answer = Answer(status="accepted", reference=self.keep(connection, session))
        else:  # another caller has just had the last of it
            answer = Answer(status="refused")
        session, move = self._answered(session, session.number, answer)
        call_store.add_turn(connection, session, heard, [*made, move])
        if session.call.done:
            call_store.close(connection, session, teaches=True)
        return session

    def keep(self, connection: Connection, session: Session, pending: bool = False) -> str:
        """Store a call's result, and give its reference."""
        now, result, reference = time.time(), session.call.record, self._references.next(connection)
        row = {"call": session.id, "turn": session.number, "created": now, "result": result, "attempts": 0}
        row |= {"status": "pending", "due": now} if pending else {"status": "accepted"}
        connection.execute(_ADD, row | {"reference": reference})
        return reference

    def due(self, most: int) -> list[str]:
        """The calls whose submissions are to be tried now."""
        query = select(submissions.c.call).where(submissions.c.due <= time.time()).order_by(submissions.c.due)
        with self._db.read() as connection:
            return list(connection.scalars(query.limit(most)))

    def hurry(self) -> None:
        """Try everything that is pending now, as its backend may have been mended."""
        now = time.time()
        with self._db.write() as connection:
            connection.execute(update(submissions).where(submissions.c.due > now, _at_rest()).values(due=now))

    def attempt(self, call_id: str) -> bool:
        """Try a call's pending submission once. False if it is not due, or someone else is trying it."""
        pending = self._latest(call_id)
        if pending is None or pending.status != "pending" or pending.due > time.time():
            return False
        session = self._session(pending)
        with self._db.write() as connection:
            backend = self._registry.backend_for(connection, pending.task)
            assert backend
            until = time.time() + backend.timeout + _LEASE_MARGIN
            lease = {"attempts": pending.attempts + 1, "due": until, "in_flight_until": until}
            if not connection.execute(update(submissions).where(_after_tries(pending, 0)).values(lease)).rowcount:
                return False
        order: Order = {
            "key": f"{call_id}-{pending.turn}",
            "call": call_id,
            "task": self._registry.task(pending.task).name,
        }
        order |= {"reference": pending.reference, "caller": pending.caller, "result": pending.result}
        heed = partial(self._heed, session, pending)
        try:
            heed(self.courier.deliver(backend, order, late=heed))
        except NoAnswer as problem:
            log.warning("call %s is pending: %s", call_id, problem)
            self._postpone(session, pending, str(problem))
        return True

    def settle(self, call_id: str, answer: Answer) -> str:
        """Take the operator's word once any try that is in flight has come to nothing. Gives the reference."""
        while (latest := self._latest(call_id)) and latest.status == "pending":
            in_flight = (latest.in_flight_until or 0) >= time.time()
            if not in_flight and self._record(self._session(latest), latest, answer, _at_rest()):
                return answer.reference or latest.reference
            time.sleep(0.05)
        with self._db.read() as connection:
            call_store.call_row(connection, call_id)
        raise OutOfTurn(f"the call has nothing pending{f': it has been {latest.status}' if latest else ''}")

    def _session(self, pending: Row) -> Session | None:
        """None once its transcript has expired, which a submission outlives."""
        with suppress(OutOfTurn):
            return call_store.take_up(self._db, self._registry, self._clock, pending.call)
        return None

    def _latest(self, call_id: str) -> Row | None:
        """A call's last submission, with the call's task and caller."""
        query = select(submissions, calls.c.task, calls.c.caller).join(calls).where(calls.c.id == call_id)
        with self._db.read() as connection:
            return connection.execute(query.order_by(submissions.c.number.desc()).limit(1)).first()

    def _answered(self, session: Session, number: int, answer: Answer) -> tuple[Session, Move]:
        accepted = answer.status == "accepted"
        blamed = [slot for slot in answer.slots if slot in session.call.checked]
        move: Move = (
            {"do": "accepted", "reference": answer.reference} if accepted else {"do": "refused", "slots": blamed}
        )
        move |= {"say": answer.say} if answer.say else {}
        with self._clock.stopped() as at:
            call = moves.make(session.call, move)
            reply = reply_to(session.id, number, call)
        return session.after(call, reply), moves.noted(move | {"at": at}, call)

    def _heed(self, session: Session | None, pending: Row, answer: Answer) -> None:
        """The backend's answer is never dropped, even if the submission has been settled meanwhile."""
        if not self._record(session, pending, answer):
            conflicts.note(self._db, pending, answer)

    def _record(self, session: Session | None, pending: Row, answer: Answer, *only_if: ColumnElement[bool]) -> bool:
        """False if it is no longer pending."""
        answer = answer.model_copy(update={"reference": answer.reference or pending.reference})
        settled = {"status": answer.status, "reference": answer.reference}
        settled |= dict.fromkeys(("due", "problem", "in_flight_until"))
        with self._db.write() as connection:
            settling = update(submissions).where(_still_pending(pending), *only_if).values(settled)
            if not connection.execute(settling).rowcount:
                return False
            # An expired call is marked "all" to be swept again.
            expired = update(calls).where(calls.c.id == pending.call, calls.c.kept == "nothing")
            if connection.execute(expired.values(outcome=OUTCOMES[answer.status], kept="all")).rowcount:
                return True
            assert session
            after = self._tell(connection, session, pending.turn, answer)
        if after.reply["done"]:
            self._ended(after)
        return True

    def _tell(self, connection: Connection, session: Session, number: int, answer: Answer) -> Session:
        """While the caller still waits, the answer becomes that turn's reply. Afterwards it is a reply of its own."""
        this_turn, heard = (turns.c.call == session.id) & (turns.c.number == number), Heard(prompt=session.call.prompt)
        turn = connection.execute(select(turns.c.provisional, turns.c.moves).where(this_turn)).one()
        after, move = self._answered(session, number + (not turn.provisional), answer)
        if turn.provisional:
            row = call_store.turn_row(after, heard, [*turn.moves, move])
            final = {name: row[name] for name in ("moves", "reply", "provisional", "said", "action", "probability")}
            connection.execute(update(turns).where(this_turn).values(final))
        elif answer.status == "accepted":
            call_store.add_turn(connection, after, heard, [move])
        else:  # the caller has gone, so there is no dialogue to go on with
            said = session.call.operator.script.prompter.utter(Prompt("failed")).as_json()
            after = session.after(session.call, session.reply | said | {"turn": after.number, "outcome": "failed"})
            call_store.add_turn(connection, after, Heard(), [])
        if after.reply["done"]:
            call_store.close(connection, after, teaches=answer.status == "accepted")
        return after

    def _postpone(self, session: Session | None, pending: Row, problem: str) -> None:
        later = {"due": time.time() + min(2 ** min(pending.attempts, 20), LONGEST_WAIT), "problem": problem}
        waiting = (turns.c.call == pending.call) & turns.c.provisional
        with self._db.write() as connection:
            resting = update(submissions).where(_after_tries(pending, 1)).values(later | {"in_flight_until": None})
            if not connection.execute(resting).rowcount:
                return
            if not (session and connection.execute(update(turns).where(waiting).values(provisional=False)).rowcount):
                return
            call_store.close(connection, session, teaches=False)
        self._ended(session)


def _still_pending(pending: Row) -> ColumnElement[bool]:
    return (submissions.c.number == pending.number) & (submissions.c.status == "pending")


def _after_tries(pending: Row, more: int) -> ColumnElement[bool]:
    """Still pending, with just so many more tries begun since it was read."""
    return _still_pending(pending) & (submissions.c.attempts == pending.attempts + more)


def _at_rest() -> ColumnElement[bool]:
    return func.coalesce(submissions.c.in_flight_until, 0) < time.time()
