"""A date of birth, or another past date, that is said as a run of figures."""

from collections.abc import Iterator, Sequence

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED_BONUS, BARE_CHARGE, IGNORED_CHARGE, Chunk
from sokhan.language.nlu.task_grammar import IN_FIGURES, PART_OF_DATE, TaskGrammar
from sokhan.language.parsing.chart import Chart
from sokhan.language.quantities.values import ValueReader, has

FIGURES_CHARGE = BARE_CHARGE + 0.02  # any other reading of the same words comes first
PARTS = 3  # of a date


def figure_pieces(
    grammar: TaskGrammar, chart: Chart, prompt: Prompt, reader: ValueReader, phrases: Sequence[Chunk]
) -> Iterator[Chunk]:
    """Only a whole run counts, though it may begin with a word such as "oh" that is no figure here."""
    slot = next((slot for slot in (*prompt.ask, *prompt.check) if slot in grammar.past_slots), None)
    if slot is None or any(has(marks, "month") for _, marks in chart.get(PART_OF_DATE, {}).values()):
        return
    runs, reach = chart.get(IN_FIGURES, {}), 0
    asides = {chunk.start for chunk in phrases if chunk.end == chunk.start + 1 and chunk.signals & {"no", "filler"}}
    for first, end in sorted(runs, key=lambda span: (span[0], -span[1])):
        if end <= reach:
            continue
        reach = end
        if (
            prompt.ask == (slot,) and first not in asides and len(runs[first, end][1]) >= PARTS
        ):  # so that no part of it passes for a day
            yield Chunk(first, end, {"ignore", "impossible"}, score=end - first - IGNORED_CHARGE)
        for start in (first, first + 1) if first in asides else (first,):
            if (start, end) in runs and (days := reader.days_in_figures(slot, runs[start, end][1])):
                day = next(iter(days))
                score = end - start - FIGURES_CHARGE + ASKED_BONUS * (slot in prompt.ask)
                yield Chunk(
                    start, end, options={slot: day}, score=score, doubts={(slot, day): days} if len(days) > 1 else {}
                )
