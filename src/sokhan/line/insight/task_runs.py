"""One task's part of a call with several: the turns of each time that the caller went through it, and its score."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Row, Select, select

from sokhan.line.store.schema import lessons, submissions, turns

IN_HAND = (
    turns.c.reply["task"].as_string().label("task"),
    turns.c.reply["finished", "task"].as_string().label("finished"),
)
"""The columns that `runs` needs of each turn."""


def episodes(calls: Sequence[str], lineage: int | None) -> Select:
    """Those of one task or of all, each with the turn that submitted its result, if it has one."""
    query = select(*lessons.c["call", "turns", "score", "policy", "episode", "verdict", "doubted"], submissions.c.turn)
    query = query.outerjoin(submissions, submissions.c.number == lessons.c.submission)
    query = query if lineage is None else query.where(lessons.c.lineage == lineage)
    return query.where(lessons.c.call.in_(calls)).order_by(lessons.c.number)


def runs(task: str, rows: Sequence[Row], scored: Sequence[Row]) -> Iterator[tuple[list[Row], Row | None]]:
    """A run that taught nothing has no episode. The turns of a try that was dropped before it are left out."""
    found, by_turn = list(_runs(task, rows)), {each.turn: each for each in scored}
    # An episode with no result is known only by its place among the others that have none.
    unbooked = [run[-1].number for run in found if run[-1].action not in ("completed", "pending")]
    unbooked, others = [turn for turn in unbooked if turn not in by_turn], [one for one in scored if one.turn is None]
    by_turn |= zip(unbooked, others, strict=True) if len(unbooked) == len(others) else ()
    for run in found:
        episode = by_turn.get(run[-1].number)
        yield (run[-episode.turns - 1 :], episode) if episode else (run, None)


def _runs(task: str, rows: Sequence[Row]) -> Iterator[list[Row]]:
    run: list[Row] = []
    for row in rows:
        if task == (row.finished or row.task):
            run.append(row)
        if task == row.finished:
            yield run
            run = []
