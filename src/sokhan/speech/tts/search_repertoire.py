"""What a search can say besides all that a form can: its offers, answers and cells."""

from collections.abc import Iterator, Sequence

from sokhan.language.acts import Prompt, Results
from sokhan.language.search.pack import flag_values, load_search_pack, unit_words, with_defaults
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.speech.tts.repertoire import SAMPLES, VALUE, Repertoire
from sokhan.speech.tts.spelling import Speller
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.task.form import FormTask
from sokhan.task.limits import MAX_NUMBER
from sokhan.task.ranges import Bound, written
from sokhan.task.rows import read_rows
from sokhan.task.search import ORDERED_KINDS, SearchTask
from sokhan.task.slots import SlotValue

_WORDED = ("tell", "read_back_row", "leave_search")
_OFFERS = ("offer", "offer_title", "offer_titled")


def repertoire_of(task: FormTask) -> Repertoire:
    return SearchRepertoire(task) if isinstance(task, SearchTask) else Repertoire(task)


class SearchRepertoire(Repertoire):
    _task: SearchTask

    def __init__(self, task: SearchTask) -> None:
        super().__init__(task)
        self._columns, self._books = task.parts, task.book is not None

    def listed_values(self) -> Iterator[tuple[str, bool]]:
        yield from super().listed_values()
        task, cells = self._task, read_rows(self._task).values
        for name, column in with_defaults(task).columns.items():
            yield column.label or name, False
            yield from ((unit, False) for unit in (unit_words(task, column.unit)[:1] if column.unit else ()))
            # Where a row is somebody's, so is all that it holds.
            yield from ((str(cell), bool(task.identifying)) for cell in cells[name] if column.kind == "text")

    def figure_words(self, speller: Speller) -> Iterator[str]:
        yield load_spoken_language(self._task.language).point
        yield from super().figure_words(speller)

    def _largest_number(self) -> int:
        return MAX_NUMBER  # it says cells, counts of rows, and whatever bound a caller gave

    def _wordings(self) -> Iterator[Sequence[str]]:
        yield from super()._wordings()
        yield from (self._task.offer, *(column.tell for column in self._task.columns.values()))

    def _prompts(self, values: dict[str, SlotValue]) -> Iterator[Prompt]:
        yield from super()._prompts(values)
        yield Prompt("offer", offer={**values})
        yield Prompt("answer", offer={**values}, results=Results(tell=tuple(self._task.columns)))

    def _templates(self) -> Iterator[str]:
        """A search says ranges and any set of columns, which are too many to word. Their parts are recorded apart."""
        yield from super()._templates()
        yield from (PLACEHOLDER.sub(VALUE, template) for template in self._pack_templates())
        for name, slot in self._task.slots.items():
            if not flag_values(self._task, name):
                sample = SAMPLES[slot.kind]
                for value in (sample, written([Bound(">", sample)])) if slot.kind in ORDERED_KINDS else (sample,):
                    yield "".join(
                        VALUE if each.slot else each.text for each in self._prompter.phrase_segments(name, value)
                    )

    def _pack_templates(self) -> Iterator[str]:
        task, pack = self._task, load_search_pack(self._task.language)
        kinds = {slot.kind for slot in task.searched.values()}
        as_in_a_form = self._language.prompts.keys() - {"change"}  # which a search asks at other times
        for name in sorted(pack.prompts.keys() - {*as_in_a_form, *_WORDED, *(_OFFERS if task.offer else ())}):
            yield from task.prompts.get(name) or pack.prompts[name]
        for name in ("free_times", "some_free_times") if task.free_time else ():
            yield from task.prompts.get(name) or self._language.prompts[name]
        for kind in sorted(kinds & pack.bounds.keys()):
            yield from pack.bounds[kind].values()
        if "time" in kinds:
            yield from (span.say for span in pack.spans.values())
        yield f"{VALUE}{pack.last_choice}{VALUE}"
