"""Storing a turn with all that comes of it, in one transaction: results, episodes, a submission, the call's end."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Double, bindparam, func, insert, select, update

from sokhan.call.agenda import Finished
from sokhan.call.moves import Move
from sokhan.call.stack import Stack
from sokhan.language.acts import Act
from sokhan.line import call_store
from sokhan.line.backend import Answer
from sokhan.line.call_store import Overtaken
from sokhan.line.clock import Clock
from sokhan.line.episode_log import logged_episode, score_of
from sokhan.line.people import hand_offs
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.references import References
from sokhan.line.replies import Heard, transcript_of
from sokhan.line.sessions import Session
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, lessons, submissions, turns

Stored = Callable[[Session, Sequence[Finished]], None]
"""Told of a call, and the tasks that have just ended in it, once that is on disk."""

# Built once, as building a statement costs more than running it.
_ADD_CALL, _ADD_TURN, _ADD_EPISODE, _ADD_SUBMISSION = map(insert, (calls, turns, lessons, submissions))
_AMEND_TURN = update(turns).where(turns.c.call == bindparam("this_call"), turns.c.number == bindparam("this_turn"))
_OF_THE_REPLY = ("moves", "reply", "provisional", "said", "action", "probability")
# A call scores what its episodes do, and each of its other turns is charged at `cost`. With no cost it has no score.
_COST = bindparam("cost", type_=Double)
_EARNED = select(func.coalesce(func.sum(lessons.c.score - _COST * lessons.c.turns), 0.0))
_SCORE = _EARNED.where(lessons.c.call == calls.c.id).scalar_subquery() + _COST * bindparam("charged", type_=Double)
_END_CALL = update(calls).where(calls.c.id == bindparam("call")).values(score=_SCORE)


class Standing(NamedTuple):
    """What a call's submissions have come to so far."""

    outcome: str
    result: dict[str, Any] | None
    logged: bool  # whether each that may have booked has its episode, without which the call's score would be unfair


def standing(connection: Connection, call_id: str, outcome: str) -> Standing:
    """For a call that ended with `outcome`, or would have, had none of its submissions been answered since."""
    its_own = (lessons.c.call == submissions.c.call) & (lessons.c.submission == submissions.c.number)
    query = select(*submissions.c["status", "result", "withheld"], lessons.c.number).outerjoin(lessons, its_own)
    query = query.where(submissions.c.call == call_id, submissions.c.status != "refused")
    rows = connection.execute(query.order_by(submissions.c.number)).all()
    logged = all(row.number is not None for row in rows)
    if outcome == "handed_off":
        return Standing(outcome, None, logged)
    if not rows or any(row.status == "pending" for row in rows):
        return Standing("pending" if rows else "failed", None, logged=False)
    told = {name: value for name, value in rows[-1].result.items() if name not in (rows[-1].withheld or ())}
    return Standing("completed", told, logged)


def answer_move(session: Session, answer: Answer) -> Move:
    blamed = [slot for slot in answer.slots if slot in session.call.checked]
    accepted = answer.status == "accepted"
    move: Move = {"do": "accepted", "reference": answer.reference} if accepted else {"do": "refused", "slots": blamed}
    return move | ({"say": answer.say} if answer.say else {})


class Recorder:
    def __init__(self, db: Database, registry: PolicyRegistry, clock: Clock, stored: Stored) -> None:
        self._db, self._registry, self._clock, self._stored = db, registry, clock, stored
        self._references = References()

    def open(self, session: Session, heard: Heard, spoken: bool) -> Session:
        """A new call, with its first turn."""
        row = {"id": session.id, "started": time.time(), "task": session.task, "seed": session.call.seed}
        row |= {"policy": max(session.versions.values(), default=None), "policies": session.versions or None}
        row |= {"caller": session.caller, "kept": "all", "played_out": False if spoken else None}
        with self._db.write() as connection:
            connection.execute(_ADD_CALL, row)
            after = self._carried_out(connection, session, teaches=True)
            connection.execute(_ADD_TURN, _turn_row(after, heard))
        return self._on_disk(session, after)

    def add(self, session: Session, heard: Heard, teaches: bool) -> Session:
        """Its next turn. Raises `IntegrityError` or `Overtaken` if another request got there first."""
        call = session.call
        with self._db.write() as connection:
            has_effects = call.submitting or call.done or len(call.agenda.over) > session.recorded
            # An ended call's turns may have expired, and so cannot collide.
            if has_effects and call_store.call_row(connection, session.id, held=True).ended:
                raise Overtaken
            after = self._carried_out(connection, session, teaches)
            connection.execute(_ADD_TURN, _turn_row(after, heard))
        return self._on_disk(session, after)

    def reopen(self, session: Session) -> Session:
        """The next turn of a call that had ended. Raises `Overtaken` if a person has taken it meanwhile."""
        with self._db.write() as connection:
            row = call_store.call_row(connection, session.id, held=True)
            hand_off = hand_offs.find(connection, session.id)
            if not (row.ended and row.kept == "all" and hand_off and hand_off.status in hand_offs.UNANSWERED):
                raise Overtaken
            going_on = {"ended": None, "outcome": None, "played_out": row.played_out and False} | call_store.changed()
            connection.execute(update(calls).where(calls.c.id == session.id).values(going_on))
            hand_offs.follow(connection, session)
            connection.execute(_ADD_TURN, _turn_row(session, Heard()))
        return self._on_disk(session, session)

    def amend(
        self,
        before: Session,
        session: Session,
        teaches: bool = True,
        first: Callable[[Connection], bool] = lambda _: True,
        accepted: int | None = None,
    ) -> bool:
        """Store how a turn that waited has gone on, unless `first`, in the same transaction, gives False.

        `accepted` is the submission that has just been accepted. Raises `Overtaken` if the turn has moved on.
        """
        with self._db.write() as connection:
            call_store.call_row(connection, before.id, held=True)
            if not first(connection):
                return False
            turn = call_store.turn_row(connection, before.id, before.number)
            if not (turn and turn.provisional and len(turn.moves) == len(before.made)):
                raise Overtaken
            after = self._carried_out(connection, session, teaches, accepted)
            row = _turn_row(after, Heard(acts=[*map(Act.from_json, turn.acts)], prompt=before.call.prompt))
            this = {"this_call": before.id, "this_turn": before.number}
            connection.execute(_AMEND_TURN, this | {name: row[name] for name in _OF_THE_REPLY})
        self._on_disk(session, after)
        return True

    def add_last_word(
        self, connection: Connection, session: Session, heard: Heard, call_turns: int, scored: bool
    ) -> None:
        """A reply of its own for a call that has ended, which ends it anew."""
        connection.execute(_ADD_TURN, _turn_row(session, heard))
        self._close(connection, session, call_turns, scored)

    def log_episode(self, connection: Connection, session: Session, stack: Stack, submission: int | None) -> None:
        logged = logged_episode(stack)
        score = score_of(stack.manager.script.domain, logged)
        row = {
            "call": session.id,
            "task": session.task,
            "lineage": self._registry.lineages(session.task)[stack.task.name],
        }
        row |= {"submission": submission, "turns": min(stack.turns, session.call.turns), "score": score}
        row |= {"policy": session.versions.get(stack.task.name), "typed": session.typed, "unjudged": score}
        connection.execute(_ADD_EPISODE, row | {"revised": False, "episode": logged})

    def _on_disk(self, before: Session, after: Session) -> Session:
        self._db.once_on_disk(partial(self._stored, after, after.call.agenda.over[before.recorded :]))
        return after

    def _carried_out(
        self, connection: Connection, session: Session, teaches: bool, accepted: int | None = None
    ) -> Session:
        """Store the tasks that have ended and what the caller has agreed to. With no backend, that is the booking."""
        session = self._finishing(connection, session, teaches, accepted)
        if (call := session.call).submitting:
            name = call.stack.task.name
            if self._registry.backend_for(connection, session.task, name):
                self._keep(connection, session, call.stack, call.record, pending=True)
                return session
            lineage = self._registry.lineages(session.task)[name]
            if self._registry.sales(session.task, name).take(connection, call, lineage):
                accepted, reference = self._keep(connection, session, call.stack, call.record)
                answer = Answer(status="accepted", reference=reference)
            else:  # another caller has just had the last of it
                accepted, answer = None, Answer(status="refused")
            session = session.after(answer_move(session, answer), self._clock)
            session = self._finishing(connection, session, teaches, accepted)
        if session.call.call_back or session.call.outcome == "handed_off":
            hand_offs.follow(connection, session)
        return self._ending(connection, session, teaches) if session.call.done else session

    def _finishing(self, connection: Connection, session: Session, teaches: bool, accepted: int | None) -> Session:
        """A task is logged for its learner unless something other than its policy ended it."""
        over = session.call.agenda.over
        for finished in over[session.recorded :]:
            if finished.result is not None and accepted is None:  # a search that ends on a row, with nothing to book
                accepted, _ = self._keep(connection, session, finished.stack, finished.record)
            if teaches and finished.outcome != "pending" and finished.stack.teaches:
                self.log_episode(connection, session, finished.stack, accepted)
            accepted = None
        return session if session.recorded == len(over) else replace(session, recorded=len(over))

    def _ending(self, connection: Connection, session: Session, teaches: bool) -> Session:
        call = session.call
        scored = teaches and call.stack.teaches and all(finished.stack.teaches for finished in call.agenda.over)
        if any(finished.outcome == "pending" for finished in call.agenda.over):
            now = standing(connection, session.id, session.reply["outcome"])
            session = replace(session, reply=session.reply | {"outcome": now.outcome, "result": now.result})
            scored = scored and now.logged
        self._close(connection, session, call.turns, scored)
        return session

    def _close(self, connection: Connection, session: Session, call_turns: int, scored: bool) -> None:
        cost = session.call.line.script.task.rewards.turn if scored else None
        ending = {"ended": time.time(), "outcome": session.reply["outcome"], "turns": call_turns} | call_store.changed()
        connection.execute(_END_CALL, ending | {"call": session.id, "cost": cost, "charged": call_turns})

    def _keep(
        self, connection: Connection, session: Session, stack: Stack, record: dict[str, Any], pending: bool = False
    ) -> tuple[int, str]:
        """Store a task's result. Gives its number and its reference."""
        now, reference = time.time(), self._references.next(connection)
        row = {"call": session.id, "turn": session.number, "task_name": stack.task.name}
        row |= {"created": now, "result": record, "attempts": 0, "reference": reference}
        row |= {"earlier": dict(stack.earlier) or None, "withheld": list(stack.frames[-1].withheld) or None}
        row |= {"status": "pending", "due": now} if pending else {"status": "accepted"}
        return connection.execute(_ADD_SUBMISSION, row).inserted_primary_key[0], reference  # type: ignore[index]


def _turn_row(session: Session, heard: Heard) -> dict[str, Any]:
    row = {"call": session.id, "number": session.number, "created": time.time(), "moves": session.made}
    return (
        row | {"reply": session.reply, "provisional": session.waits} | transcript_of(session.call, heard, session.reply)
    )
