"""All that some bookings teach one task."""

from collections.abc import Sequence

from sokhan.learn.vocabulary.bookings import Booking
from sokhan.learn.vocabulary.odds import odds_lessons
from sokhan.learn.vocabulary.phrases import Phrases
from sokhan.nbest.lessons import Lesson, fitting
from sokhan.task.form import FormTask


def lessons_from(task: FormTask, bookings: Sequence[Booking], old: Sequence[Lesson] = ()) -> list[Lesson]:
    """`bookings` may be of any of the line's tasks. Odds are worked out afresh, and words add to the `old` ones."""
    own = [booking for booking in bookings if booking.task == task.name]
    lessons = [*Phrases(task, bookings).lessons(fitting(old, task)), *odds_lessons(task, own)]
    return sorted(lessons, key=lambda lesson: lesson.key)
