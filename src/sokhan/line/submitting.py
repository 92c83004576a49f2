"""From the caller's yes to a booking: stored before it is sent, and sent under one key until the backend answers."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, update

from sokhan.files.functions import NoAnswer
from sokhan.language.acts import Prompt
from sokhan.line import call_store, conflicts, journal
from sokhan.line.backend import Answer, Order
from sokhan.line.call_store import NoSuchCall, OutOfTurn, Overtaken
from sokhan.line.clock import Clock
from sokhan.line.courier import Courier
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.recording import Recorder, answer_move, standing
from sokhan.line.records import among, the_one
from sokhan.line.replies import Heard, reply_to
from sokhan.line.sessions import Session, Sessions, has_verdict
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, submissions

LONGEST_WAIT = 600
"""Seconds between tries, which double up to this and never stop."""
OUTCOMES = {"accepted": "completed", "refused": "failed"}
_LEASE_MARGIN = 2  # seconds past the time limit, before another server takes a try for lost
_WITH_CALL = select(submissions, calls.c.task, calls.c.caller).join(calls)
_NUMBERED = _WITH_CALL.where(submissions.c.number == bindparam("number"))
_OF_CALL = _WITH_CALL.where(calls.c.id == bindparam("call")).order_by(submissions.c.number)

log = logging.getLogger("sokhan")


class Submitter:
    def __init__(
        self,
        db: Database,
        registry: PolicyRegistry,
        clock: Clock,
        sessions: Sessions,
        recorder: Recorder,
        settled: Callable[[str, str, str | None], None],
    ) -> None:
        """`settled` is told of each late answer: the task, its outcome, and the call's new one if it had ended."""
        self._db, self._registry, self._clock = db, registry, clock
        self._sessions, self._recorder, self._settled = sessions, recorder, settled
        self.courier = Courier()

    def due(self, most: int) -> list[int]:
        """The submissions that are to be tried now."""
        query = select(submissions.c.number).where(submissions.c.due <= time.time()).order_by(submissions.c.due)
        with self._db.read() as connection:
            return list(connection.scalars(query.limit(most)))

    def hurry(self) -> None:
        """Try everything that is pending now, as its backend may have been mended."""
        now = time.time()
        with self._db.write() as connection:
            connection.execute(update(submissions).where(submissions.c.due > now, _at_rest()).values(due=now))

    def attempt(self, number: int) -> bool:
        """Try a pending submission once. False if it is not due, or someone else is trying it."""
        return self._attempt(self._numbered(number))

    def attempt_latest(self, call_id: str) -> bool:
        """The same for the one that a caller waits on."""
        return any(self._attempt(row) for row in self._of_call(call_id)[-1:])

    def settle(self, call_id: str, answer: Answer, task: str | None = None, number: int | None = None) -> str:
        """Take the operator's word once any try that is in flight has come to nothing. Gives the reference."""
        own = among(self._of_call(call_id), task, number)
        waiting = [row for row in own if row.status == "pending"]
        row = the_one(waiting, "pending submissions") if waiting else own[-1] if own else None
        while row and row.status == "pending":
            in_flight = (row.in_flight_until or 0) >= time.time()
            if not in_flight and self._record(row, answer, by_the_operator=True):
                return answer.reference or row.reference
            time.sleep(0.05)
            row = self._numbered(row.number)
        with self._db.read() as connection:
            call_store.call_row(connection, call_id)
        about = f" for '{task}'" if task else ""
        raise OutOfTurn(f"the call has nothing pending{about}{f': it has been {row.status}' if row else ''}")

    def _numbered(self, number: int) -> Row | None:
        with self._db.read() as connection:
            return connection.execute(_NUMBERED, {"number": number}).first()

    def _of_call(self, call_id: str) -> Sequence[Row]:
        with self._db.read() as connection:
            return connection.execute(_OF_CALL, {"call": call_id}).all()

    def _attempt(self, pending: Row | None) -> bool:
        if pending is None or pending.status != "pending" or pending.due > time.time():
            return False
        with self._db.write() as connection:
            backend = self._registry.backend_for(connection, pending.task, pending.task_name)
            assert backend
            until = time.time() + backend.timeout + _LEASE_MARGIN
            lease = {"attempts": pending.attempts + 1, "due": until, "in_flight_until": until}
            if not connection.execute(update(submissions).where(_after_tries(pending, 0)).values(lease)).rowcount:
                return False
        heed = partial(self._heed, pending)
        try:
            heed(self.courier.deliver(backend, _order(pending), late=heed))
        except NoAnswer as problem:
            log.warning("call %s is pending: %s", pending.call, problem)
            self._postpone(pending, str(problem))
        return True

    def _waiting_on(self, pending: Row) -> Session | None:
        """The call, if its caller has yet to be told anything of this submission."""
        turn = call_store.stored_turn(self._db, pending.call, pending.turn)
        if not (turn and turn.provisional) or has_verdict(turn.moves):
            return None
        session = self._sessions.current(pending.call)
        return session if session.number == pending.turn and not has_verdict(session.made) else None

    def _heed(self, pending: Row, answer: Answer) -> None:
        """The backend's answer is never dropped, even if the submission has been settled meanwhile."""
        with suppress(NoSuchCall):  # it was settled, and then erased
            if self._record(pending, answer):
                return
        conflicts.note(self._db, pending, answer)

    def _record(self, pending: Row, answer: Answer, by_the_operator: bool = False) -> bool:
        """While the caller waits, the answer goes into that turn's reply. False if it is no longer pending."""
        answer = answer.model_copy(update={"reference": answer.reference or pending.reference})
        settled = {"status": answer.status, "reference": answer.reference}
        settled |= dict.fromkeys(("due", "problem", "in_flight_until"))

        def settle(connection: Connection) -> bool:
            this = update(submissions).where(_still_pending(pending), *[_at_rest()] * by_the_operator)
            if not connection.execute(this.values(settled)).rowcount:
                return False
            if by_the_operator or pending.attempts:  # the first try's answer is the booking itself
                about = {"task": pending.task_name, "status": answer.status}
                journal.note(connection, "settled" if by_the_operator else "answered", pending.call, **about)
            return True

        if session := self._waiting_on(pending):
            accepted = pending.number if answer.status == "accepted" else None
            with suppress(Overtaken):
                after = session.after(answer_move(session, answer), self._clock)
                return self._recorder.amend(session, after, answer.status == "accepted", settle, accepted)
        return self._record_late(pending, answer, settle)

    def _record_late(self, pending: Row, answer: Answer, settle: Callable[[Connection], bool]) -> bool:
        """A call that goes on is not interrupted. One that has ended gets a reply of its own for the answer."""
        told, outcome = self._as_if_in_time(pending, answer), None
        with self._db.write() as connection:
            row = call_store.call_row(connection, pending.call, held=True)
            if not settle(connection):
                return False
            latest = call_store.turn_row(connection, pending.call) if row.kept == "all" else None
            if told and latest and answer.status == "accepted" and told.call.stack.teaches:
                self._recorder.log_episode(connection, told, told.call.stack, pending.number)
            if row.ended:
                now = standing(connection, pending.call, row.outcome)
                if told and latest:
                    reply = told.reply | {"turn": latest.number + 1, "known": latest.reply.get("known")}
                    reply |= {"outcome": (outcome := now.outcome), "result": now.result}
                    last = replace(told, number=reply["turn"], reply=reply)
                    self._recorder.add_last_word(
                        connection, last, Heard(prompt=told.call.prompt), row.turns, now.logged
                    )
                else:  # an expired call is marked "all" to be swept again
                    kept = "all" if row.kept == "nothing" else row.kept
                    ending = {"outcome": now.outcome, "kept": kept} | call_store.changed()
                    connection.execute(update(calls).where(calls.c.id == row.id).values(ending))
        self._settled(pending.task_name, OUTCOMES[answer.status], outcome)
        return True

    def _as_if_in_time(self, pending: Row, answer: Answer) -> Session | None:
        """The call, had it ended on this answer. None once its transcript has expired, which a submission outlives."""
        try:
            then = self._sessions.rebuilt(pending.call, pending.turn)
        except OutOfTurn:
            return None
        accepted = answer.status == "accepted"  # after a late refusal there is no dialogue to go on with
        call = then.after(answer_move(then, answer) if accepted else {"do": "unanswered"}, self._clock).call
        finished = call.agenda.over[then.recorded]
        call = replace(call, agenda=replace(call.agenda, stack=finished.stack, finished=finished, told=None))
        reply = reply_to(then.id, then.number, call)
        if not accepted:
            reply |= call.operator.script.prompter.utter(Prompt("failed")).as_json()
            reply |= {"finished": reply["finished"] | {"outcome": "failed"}} if "finished" in reply else {}
        return replace(then, call=call, reply=reply, made=())

    def _postpone(self, pending: Row, problem: str) -> None:
        """A caller who waits is told that it is pending."""
        later = {"due": time.time() + min(2 ** min(pending.attempts, 20), LONGEST_WAIT), "problem": problem}

        def rest(connection: Connection) -> bool:
            resting = update(submissions).where(_after_tries(pending, 1)).values(later | {"in_flight_until": None})
            return connection.execute(resting).rowcount > 0

        if session := self._waiting_on(pending):
            with suppress(Overtaken):
                self._recorder.amend(session, session.after({"do": "unanswered"}, self._clock), True, rest)
                return
        with self._db.write() as connection:
            rest(connection)


def _order(pending: Row) -> Order:
    order: Order = {"key": f"{pending.call}-{pending.turn}", "call": pending.call, "task": pending.task_name}
    order |= {"reference": pending.reference, "caller": pending.caller, "result": pending.result}
    return order | ({"earlier": pending.earlier} if pending.earlier else {})


def _still_pending(pending: Row) -> ColumnElement[bool]:
    return (submissions.c.number == pending.number) & (submissions.c.status == "pending")


def _after_tries(pending: Row, more: int) -> ColumnElement[bool]:
    """Still pending, with just so many more tries begun since it was read."""
    return _still_pending(pending) & (submissions.c.attempts == pending.attempts + more)


def _at_rest() -> ColumnElement[bool]:
    return func.coalesce(submissions.c.in_flight_until, 0) < time.time()
