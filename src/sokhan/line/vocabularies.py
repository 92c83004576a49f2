"""The lessons that go with policy versions, as stored. A vocabulary changes only when something must be forgotten."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace

from sqlalchemy import Connection, Text, cast, delete, insert, select, update

from sokhan.line import journal
from sokhan.line.store.schema import policies, settings, unwanted, vocabularies
from sokhan.nbest.lessons import Lesson

_FORGETTINGS = select(settings.c.forgettings)


def lesson_id(lesson: Lesson) -> str:
    """The same in every version that has it."""
    return hashlib.sha256(json.dumps(lesson.key).encode()).hexdigest()[:16]


def read_vocabulary(connection: Connection, number: int | None) -> list[Lesson]:
    stored = number and connection.scalar(select(vocabularies.c.lessons).where(vocabularies.c.number == number))
    return [*map(Lesson.from_json, stored or ())]


def store_vocabulary(connection: Connection, lineage: int, lessons: Sequence[Lesson]) -> int:
    adding = insert(vocabularies).values(lineage=lineage, lessons=[*map(asdict, lessons)])
    return connection.execute(adding.returning(vocabularies.c.number)).scalar_one()


def wanted(connection: Connection, lineage: int, lessons: Iterable[Lesson]) -> list[Lesson]:
    removed = set(connection.scalars(select(unwanted.c.lesson).where(unwanted.c.lineage == lineage)))
    return [lesson for lesson in lessons if lesson_id(lesson) not in removed]


def forgettings(connection: Connection, held: bool = False) -> int:
    """How often anything has been forgotten, so that servers know to read again. `held` keeps that from happening."""
    return connection.execute(_FORGETTINGS.with_for_update() if held else _FORGETTINGS).scalar_one()


def forget(
    connection: Connection, keep: Callable[[list[Lesson]], list[Lesson]], lineage: int | None = None, having: str = ""
) -> bool:
    """Rewrite every version's lessons, or only those `having` some text. True if any changed."""
    forgettings(connection, held=True)
    query = select(vocabularies).where(cast(vocabularies.c.lessons, Text).contains(having, autoescape=True))
    changed = False
    for row in connection.execute(query if lineage is None else query.where(vocabularies.c.lineage == lineage)).all():
        if (kept := keep(before := [*map(Lesson.from_json, row.lessons)])) != before:
            this = update(vocabularies).where(vocabularies.c.number == row.number)
            changed = bool(connection.execute(this.values(lessons=[*map(asdict, kept)])))
    if changed:
        connection.execute(update(settings).values(forgettings=settings.c.forgettings + 1))
    return changed


def forget_call(connection: Connection, call_id: str) -> None:
    """A lesson stays only if enough other callers taught it too."""

    def without(lessons: list[Lesson]) -> list[Lesson]:
        left = (replace(each, calls=tuple(call for call in each.calls if call != call_id)) for each in lessons)
        return [lesson for lesson in left if len(lesson.calls) >= lesson.needs]

    forget(connection, without, having=json.dumps(call_id))


def remove_lesson(connection: Connection, lineage: int, its_id: str) -> bool:
    """From every version, and for good. False if there is none such."""
    if found := forget(connection, lambda lessons: [each for each in lessons if lesson_id(each) != its_id], lineage):
        connection.execute(insert(unwanted).values(lineage=lineage, lesson=its_id))
        journal.note(connection, "lesson_removed", lesson=its_id)
    return found


def drop_unused(connection: Connection, lineage: int) -> None:
    used = select(policies.c.vocabulary).where(~policies.c.pruned, policies.c.vocabulary.is_not(None))
    connection.execute(
        delete(vocabularies).where(vocabularies.c.lineage == lineage, vocabularies.c.number.not_in(used))
    )
