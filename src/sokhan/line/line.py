"""A live line: calls that are stored turn by turn. It is safe to use from many threads, and knows nothing of HTTP."""

import logging
import random
import re
import secrets
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from sqlalchemy import exc

from sokhan.call import moves
from sokhan.call.agenda import Finished
from sokhan.call.call import Call
from sokhan.call.moves import Move
from sokhan.errors import InputError
from sokhan.files.settling import Settling
from sokhan.language.checking import problems
from sokhan.language.own.function import Runner
from sokhan.language.text import Normaliser
from sokhan.language.understanding import task_zone
from sokhan.line import call_store, conflicts
from sokhan.line.call_store import NoSuchCall, OutOfTurn, Overtaken
from sokhan.line.caller_id import known_from, telephone_number
from sokhan.line.clock import Clock
from sokhan.line.edits import Edits, Reading, TaskFiles, starting_task
from sokhan.line.guesses import Guesses
from sokhan.line.hearing import Said, understand
from sokhan.line.insight.masks import Masks
from sokhan.line.insight.trials import recent_alarms
from sokhan.line.lineages import names_among, tasks_of
from sokhan.line.lookups import answer_query
from sokhan.line.metrics import Metrics
from sokhan.line.people import hand_offs
from sokhan.line.pins import lapsed_pins, pin_changes
from sokhan.line.policy_registry import Arm, PolicyRegistry, Serving
from sokhan.line.recording import Recorder
from sokhan.line.replies import Heard, Reply, reply_to, up_to_date
from sokhan.line.sessions import Session, Sessions
from sokhan.line.store.database import Database
from sokhan.line.submitting import Submitter
from sokhan.line.succession import check_learner, starting_policies
from sokhan.line.trainer import Trainer
from sokhan.line.trials.standings import Ruling
from sokhan.task.bundled import find_task
from sokhan.task.form import FormTask
from sokhan.task.loading import Check

MAX_REPLIES = 500
"""In one call. Side requests are not turns of the task, so they need a limit of their own."""
_SHORT_TURN = 200  # characters

log = logging.getLogger("sokhan")


class Busy(Exception):
    """Too many calls are open."""


@dataclass(frozen=True)
class Settings:
    learner: str | None = None  # None keeps the stored one, or starts `default`
    policy: Path | Sequence[Path] | None = None  # for a new line to start from, at most one a task
    rules_share: float = 0.05  # of calls that stay on the starting rules, to measure the gain against
    idle_seconds: float = 600
    keep_days: float = 30  # transcripts
    max_open_calls: int = 10_000
    seed: int = 0
    now: datetime | None = None  # where the callers' calendar starts; a naive one is in the task's time zone
    check: Check = problems  # finds the mistakes in a task, at the start and after each edit


class Line:
    """`Upkeep` does its background work: learning, retries, idle calls and expiry."""

    def __init__(self, task: str | Path, data: str | Path | None = None, settings: Settings | None = None) -> None:
        self.task_file, self.settings = find_task(task), settings or Settings()
        files = Settling(TaskFiles(self.task_file, self.settings.check).read, Reading.same)
        form, learner = files.settled.checked(), self.settings.learner
        given = self.settings.policy or ()
        starts = starting_policies([Path(given)] if isinstance(given, str | Path) else given, form)
        if starts and learner:
            raise InputError("a saved policy goes on with its own learner, so give --policy or --learner")
        if learner:
            check_learner(learner, form)  # refuses an unknown name before anything is created
        now = self.settings.now
        self.clock = Clock(now and now.replace(tzinfo=now.tzinfo or task_zone(form)))
        self.db = Database(data or Path("sokhan-data", re.sub(r"[^\w-]", "_", form.name)), serving=True)
        self.registry, self.metrics, self.guesses = PolicyRegistry(self.db, self.clock), Metrics(), Guesses(self.db)
        self._sessions = Sessions(self.db, self.registry, self.clock)
        self._asking: dict[str, object] = {}  # the calls for which a thread here waits on a backend
        self._recorder = Recorder(self.db, self.registry, self.clock, self._stored)
        self.trainer = Trainer(self.db, self.registry, self._ruled)
        self.submitter = Submitter(self.db, self.registry, self.clock, self._sessions, self._recorder, self._settled)
        counted = self.metrics.own_understanding.labels
        self._runner = Runner(self.submitter.courier.functions, lambda outcome: counted(outcome).inc())
        try:
            with self.db.joining() as beside_others:
                form = starting_task(files, self.registry, beside_others)
                self.submitter.courier.prepare_all(form)
                done = self.trainer.open(form, learner, starts)
            self.edits = Edits(files, self.registry, self._change_task, done)
            self.submitter.hurry()
            self.refresh()
            self.count_open_calls()
        except BaseException:
            self.db.close()
            raise
        # The version keeps a restarted line from making the same draws again.
        self._random = random.Random(f"{self.settings.seed} {self.serving.policy}")
        self.lesson_ready = threading.Event()

    @property
    def notices(self) -> list[str]:
        """What the operator should know."""
        alarms, pins = recent_alarms(self.db, self.registry), lapsed_pins(self.serving)
        return [*map(conflicts.in_words, conflicts.listed(self.db)), *self.edits.notices, *pins, *alarms]

    @property
    def masks(self) -> Masks:
        return Masks(self.registry, self.serving.task)

    @property
    def normaliser(self) -> Normaliser:
        return self.serving.operator.script.understander.grammar.language.normaliser

    def refresh(self) -> None:
        """Give new calls the newest task, and its best policies and those on trial."""
        serving = self.registry.serving()
        if self._rules_share(serving):
            self._rules = self.registry.prepared(serving.task, {})  # held, so that it stays prepared
        if serving is not getattr(self, "serving", None):
            self.metrics.show(serving)
        self.serving = serving

    def start(
        self, caller: str | None = None, call_id: str | None = None, transfers: bool = True, spoken: bool = False
    ) -> Reply:
        """`call_id` is for an exchange that must know the id beforehand. A used one raises `IntegrityError`.

        `transfers` says whether there is a person to pass the call to.
        """
        begun = self.begin(caller, call_id, transfers, spoken)
        return self.final_reply(begun, 1) if isinstance(begun, str) else begun

    def begin(
        self,
        caller: str | None = None,
        call_id: str | None = None,
        transfers: bool = True,
        spoken: bool = False,
        keypad: bool = True,
        chat: bool = False,
    ) -> Reply | str:
        """The quick part of `start`. It gives only the call's id if `final_reply` has to wait for the first reply.

        `keypad` says whether the caller has one. A `chat` has a person for as long as somebody is at the desk.
        """
        if self.open_calls >= self.settings.max_open_calls:
            raise Busy(f"the line is at its limit of {self.settings.max_open_calls:,} open calls")
        serving, seed, call_id = self.serving, self._random.getrandbits(31), call_id or secrets.token_hex(16)
        on_rules = self._random.random() < self._rules_share(serving)
        versions, operator = (
            Arm({}, self.registry.operator(serving.task, {})) if on_rules else serving.drawn(self._random)
        )
        with self.clock.stopped() as at:
            known = known_from(caller, operator.script, self.clock())
            call = Call.start(
                operator, self.clock(), seed, known, (), self.clock, transfers, keypad, telephone_number(caller)
            )
            channel = {"transfers": transfers, "keypad": keypad, "chat": chat}
            made = (moves.noted(moves.taking(known) | {"do": "start", "at": at} | channel, call),)
            reply = reply_to(call_id, 1, call)
            session = Session(call_id, serving.task, caller, 1, call, reply, made, versions=versions, chat=chat)
        session = self._recorder.open(session, Heard(acts=known), spoken)
        self.open_calls += 1
        self.metrics.started.inc()
        return call_id if session.waits else session.reply

    def turn(self, call_id: str, number: int, said: Said) -> Reply:
        """The reply after reply `number`. Asking again gives the same one, and changes nothing."""
        return self.answer(call_id, number, said) or self.final_reply(call_id, number + 1)

    def is_quick(self, call_id: str, number: int, said: Said) -> bool:
        """Whether `answer` has only a short parse and one local write to do."""
        session = self._sessions.at_reply(call_id, number)
        short = self.db.is_sqlite and said.characters <= _SHORT_TURN
        return bool(short and session and self.registry.is_ready(session.call.line) and not session.call.may_wait)

    def may_ask_a_function(self, call_id: str, number: int) -> bool:
        """Whether `answer` may wait for the task's own function."""
        session = self._sessions.at_reply(call_id, number)
        return (session.call.line if session else self.serving.operator).script.understander.own is not None

    def answer(self, call_id: str, number: int, said: Said) -> Reply | None:
        """The quick part of `turn`. None means that the reply is stored, and `final_reply` has it or waits for it."""
        if (session := self._sessions.at_reply(call_id, number)) is None:
            latest = call_store.latest_turn(self.db, call_id)
            if number < latest.number:
                return None
            if latest.provisional:
                raise OutOfTurn(f"reply {latest.number} is still being made")
            if number > latest.number or latest.reply["done"]:
                raise OutOfTurn(
                    "the call has ended" if latest.reply["done"] else f"the latest reply is {latest.number}"
                )
            session = self._sessions.current(call_id)
            if session.number != number:
                return None
        began = time.perf_counter()
        if said.heard is not None and session.typed:
            session = replace(session, typed=False)
        with self.clock.stopped():
            heard = understand(session.call, said, self._runner)
            reply = self._respond(session, heard)
        self.metrics.not_understood.inc(not heard.acts)
        self.metrics.turns.observe(time.perf_counter() - began)
        return reply

    def final_reply(self, call_id: str, number: int | None = None) -> Reply:
        """A stored reply, or the latest. If a backend is being asked, this waits for it, up to its time limit."""
        while True:
            row = call_store.stored_turn(self.db, call_id, number)
            if row is None:
                raise NoSuchCall("there is no such call, or its transcript has expired")
            if not row.provisional:
                return up_to_date(row.reply)
            if not self._carry_on(call_id):
                time.sleep(0.02)

    def hang_up(self, call_id: str, outage: bool = False, idle_at: int | None = None, silent: bool = False) -> Reply:
        """`outage` says that the caller was cut off, and `silent` that they stopped answering.

        With `idle_at`, only if that is still the latest reply.
        """
        while not (reply := self.final_reply(call_id))["done"] and idle_at in (None, reply["turn"]):
            session = self._sessions.current(call_id)
            if session.number == reply["turn"]:
                cut_off = outage or self._was_lost(call_id, idle=idle_at is not None)
                move: Move = {"do": "hang_up", "silent": silent or idle_at is not None}
                self._store(session, Heard(), move, teaches=not cut_off)
        return reply

    def nobody_came(self, call_id: str) -> Reply:
        """No person took a call that was passed on, so the line asks for a number. Asking again changes nothing."""
        session = self._sessions.current(call_id)
        if session.call.done and not session.call.call_back and session.call.line.script.task.hand_off.call_back:
            with suppress(Overtaken, exc.IntegrityError):
                self._recorder.reopen(session.next_turn().after({"do": "nobody_came"}, self.clock))
        else:
            hand_offs.miss(self.db, call_id)
        return self.final_reply(call_id)

    def call(self, call_id: str) -> Call:
        """Where a call stands now."""
        return self._sessions.current(call_id).call

    def count_open_calls(self) -> None:
        """Count those of every server, and drop from memory the calls that are no longer open."""
        held, still_open = self._sessions.ids(), call_store.open_calls(self.db)
        for call_id in held - still_open:
            self._sessions.forget(call_id)
        self.open_calls = len(still_open)
        self.metrics.open_calls.set(self.open_calls)

    def _rules_share(self, serving: Serving) -> float:
        """A conversation has no rules that every task could be trusted to."""
        return 0 if serving.operator.leader else self.settings.rules_share

    def _carry_on(self, call_id: str) -> bool:
        """Ask the backend what a turn waits for. False if someone else is asking, or has been answered."""
        if self._asking.setdefault(call_id, mine := object()) is not mine:
            return False
        try:
            session = self._sessions.current(call_id)
            if session.call.query is None:
                return session.waits and self.submitter.attempt_latest(call_id)
            move = answer_query(session.call, call_id, self.submitter.courier, self.guesses.of(session.caller))
            with suppress(Overtaken):  # by another server, whose answer stands
                self._recorder.amend(session, session.after(move, self.clock))
            return True
        finally:
            del self._asking[call_id]

    def _change_task(self, task: FormTask) -> list[str]:
        before, served = self.serving.operator.script.task, self.serving
        if task != before:
            log.info("Reading the edited task. A change of slots compiles, which can take half a minute.")
        self.submitter.courier.prepare_all(task)
        done = self.trainer.open(task)
        self.refresh()
        done += pin_changes(self.db, served, self.serving)
        old, new = ([each.backend for each in tasks_of(line).values()] for line in (before, task))
        if old != new:
            self.submitter.hurry()
        return done

    def _was_lost(self, call_id: str, idle: bool) -> bool:
        """A spoken call ends its own silences, so one that is found idle went down with its server."""
        with self.db.read() as connection:
            spoken = call_store.call_row(connection, call_id).played_out is not None
        return (idle and spoken) or call_store.latest_turn(self.db, call_id).created < self.db.last_outage

    def _respond(self, session: Session, heard: Heard) -> Reply | None:
        if session.number >= MAX_REPLIES:
            return self._store(session, heard, {"do": "hand_off"}, teaches=False)
        move = moves.taking(heard.acts, heard.typed)
        return self._store(
            session, heard, move | {"transfers": hand_offs.is_attended(self.db)} if session.chat else move
        )

    def _store(self, session: Session, heard: Heard, move: Move, teaches: bool = True) -> Reply | None:
        after = session.next_turn().after(move, self.clock)
        try:
            after = self._recorder.add(after, heard, teaches)
        except (exc.IntegrityError, Overtaken):  # another request got there first
            self._sessions.forget(session.id)
            return None
        return None if after.waits else after.reply

    def _stored(self, session: Session, finished: Sequence[Finished]) -> None:
        self._sessions.keep(session)
        for each in finished:
            self._count_task(each.task, each.outcome)
        if session.call.done:
            self.open_calls = max(self.open_calls - 1, 0)
        if session.call.done and not (session.call.call_back and session.call.call_back.late):
            self.metrics.ended.labels(session.reply["outcome"]).inc()

    def _ruled(self, lineage: int, ruling: Ruling) -> None:
        task = names_among(self.registry.lineages(self.registry.current_task()))[lineage]
        self.metrics.rulings.labels(task, ruling.kind).inc()
        if ruling.cause:
            self.metrics.alarms.labels(task, ruling.cause).inc()
            log.warning("%s: %s", task, ruling.why)

    def _settled(self, task: str, outcome: str, call_outcome: str | None) -> None:
        self._count_task(task, outcome)
        if call_outcome:
            self.metrics.ended.labels(call_outcome).inc()

    def _count_task(self, task: str, outcome: str) -> None:
        self.metrics.finished.labels(task, outcome).inc()
        self.lesson_ready.set()
