"""The latest confirmed bookings with their transcripts, as lessons are drawn from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Row, select

from sokhan.language.acts import Act
from sokhan.language.pack import load_language
from sokhan.language.understanding import task_zone
from sokhan.learn.vocabulary.bookings import Booking, Exchange
from sokhan.line.caller_id import same_caller
from sokhan.line.clock import Clock
from sokhan.line.lineages import Lineages, names_among, tasks_of
from sokhan.line.privacy import MASK
from sokhan.line.store.database import Database
from sokhan.line.store.schema import calls, lessons, submissions, turns
from sokhan.nbest.lessons import teachable
from sokhan.task.form import FormTask

LATEST = 2000
_MOST_OF_ONE_CALLER = 20
_BATCH = 200  # calls' transcripts in one query

_BOOKED = (
    select(*submissions.c["call", "turn", "result", "created"], calls.c.caller, lessons.c.lineage)
    .select_from(
        lessons.join(submissions, lessons.c.submission == submissions.c.number).join(
            calls, calls.c.id == submissions.c.call
        )
    )
    .where(submissions.c.verdict.is_not(False) | lessons.c.doubted, calls.c.kept != "nothing")
    .order_by(lessons.c.position.desc())
    .limit(LATEST)
)
_TURNS = select(
    *turns.c["call", "number", "heard", "confidence", "acts", "asked", "recognised"],
    *(turns.c.reply[key].label(key) for key in ("task", "check", "finished")),
).order_by(turns.c.number)


def latest_bookings(db: Database, line: FormTask, lineages: Lineages, after: int, clock: Clock) -> list[Booking]:
    """Those past a position in the log, oldest first. A search with nothing to book confirms nothing."""
    tasks, names = tasks_of(line), names_among(lineages)
    confirming = [lineage for lineage, name in names.items() if tasks[name].reads_back]
    with db.read() as connection:
        rows = connection.execute(_BOOKED.where(lessons.c.lineage.in_(confirming), lessons.c.position > after)).all()
    rows = [*_a_few_of_each_caller(rows)]
    reader, zone, found = _Reader(line), task_zone(line), list[Booking]()
    for start in range(0, len(rows), _BATCH):
        batch, transcripts = rows[start : start + _BATCH], defaultdict(list)
        with db.read() as connection:
            for turn in connection.execute(_TURNS.where(turns.c.call.in_({row.call for row in batch}))):
                transcripts[turn.call].append(turn)
        for row in batch:
            values = {slot: tuple(value) if isinstance(value, list) else value for slot, value in row.result.items()}
            exchanges = [*reader.exchanges(transcripts[row.call][: row.turn], values)][::-1]
            day = clock.then(row.created).astimezone(zone).date()
            found.append(Booking(row.call, same_caller(row.caller), names[row.lineage], values, exchanges, day))
    return found[::-1]


def _a_few_of_each_caller(rows: Sequence[Row]) -> Iterator[Row]:
    """A caller counts once for any lesson, so a line whose callers are not known has next to nothing to read."""
    taken = Counter[str | None]()
    for row in rows:
        taken[caller := same_caller(row.caller)] += 1
        if taken[caller] <= _MOST_OF_ONE_CALLER:
            yield row


class _Reader:
    def __init__(self, line: FormTask) -> None:
        self._words, self._has_tasks = load_language(line.language).normaliser.words, bool(line.subtasks)
        self._personal = {name for task in tasks_of(line).values() for name in task.slots.keys() - teachable(task)}

    def exchanges(self, rows: Sequence[Row], values: Mapping[str, object]) -> Iterator[Exchange]:
        """Backwards from the yes, to where the caller began to ask for this task."""
        task = rows[-2].task if len(rows) > 1 else None
        own = {word for slot in self._personal & values.keys() for word in self._words(str(values[slot]))}
        for question, row in zip(rows[-2::-1], rows[::-1], strict=False):
            between = self._has_tasks and question.task != task
            if between and question.task is not None:
                return
            acts = [replace(act, task=None) for act in map(Act.from_json, row.acts) if act.task in (None, task)]
            asked, words = (*row.asked, *(question.check or ())), self._words(row.heard or "")
            is_personal = not self._personal.isdisjoint((*row.asked, *(act["slot"] for act in row.acts)))
            if is_personal or MASK in (row.heard or "") or not own.isdisjoint(words):
                words = ()
            yield Exchange(words, row.confidence or 0, acts, asked, row.recognised or {}, between)
            if question.finished:
                return
