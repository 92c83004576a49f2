"""Improving the recogniser from a line's own recordings, and measuring that on speakers who are left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sokhan.errors import InputError
from sokhan.files.tables import read_table
from sokhan.files.writing import write_atomically
from sokhan.inputs import TaskLike, asked_of, check_output, name_of, open_with_slots, start_of_call
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import best_answer, best_values, task_zone
from sokhan.library.progress import ProgressBar, no_bar
from sokhan.task.form import FormTask

if TYPE_CHECKING:
    from sokhan.speech.asr.adaptation import Adaptation
    from sokhan.speech.asr.transcriber import Searched, Transcriber

LABELS = "labels.csv"
MOST_RECORDINGS, MOST_PHRASES, MOST_FOLDS = 20_000, 1000, 5


@dataclass(frozen=True, kw_only=True)
class Adapted:
    """How many of the recordings were understood rightly `before` and `after`, each with its speaker left out.

    `speakers` has the same for each, as `recordings`, `before` and `after`. `phrases` is how many were learned.
    `output` is None if there was no gain, and nothing was written.
    """

    recordings: int
    before: int
    after: int
    speakers: dict[str, dict[str, int]]
    phrases: int
    output: str | None


class _Recording(NamedTuple):
    file: Path
    text: str
    speaker: str
    prompt: Prompt | None


def adapt(
    task: TaskLike,
    folder: str | Path,
    output: str | Path,
    *,
    model: str | None = None,
    progress_bar: ProgressBar = no_bar,
) -> Adapted:
    """Learn how a line's callers say its short answers, for `speech.adaptation`. This needs the `speech` extra.

    The folder's `labels.csv` has each recording's `file`, its `text`, its `speaker`, and the slots that the line was
    `asking` for. It needs two speakers or more.
    """
    from sokhan.speech.asr.transcriber import Transcriber
    from sokhan.speech.sound import read_sound

    labels = Path(folder, LABELS)
    check_output(output, task, labels)
    form = open_with_slots(task)
    recordings = _labelled(labels, form, name_of(task, form.name))
    unadapted = form.model_copy(update={"speech": form.speech.model_copy(update={"adaptation": None})})
    judge = _Judge(Transcriber(unadapted, model), start_of_call(None, task_zone(form)))
    for each in recordings:
        if not judge.meaning([Hypothesis(each.text)], each):
            raise InputError(f"{labels}: the task does not understand '{each.text}', the text of {each.file.name}.")
    heard = []
    with progress_bar("Listening", len(recordings)) as progress:
        for each in recordings:
            heard.append((each, judge.transcriber.searched(read_sound(each.file), each.prompt)))
            progress(1)

    speakers = {
        name: Counter(recordings=0, before=0, after=0) for name in sorted({each.speaker for each in recordings})
    }
    for fold in range(min(len(speakers), MOST_FOLDS)):
        left_out = [*speakers][fold::MOST_FOLDS]
        learned = judge.fitted([pair for pair in heard if pair[0].speaker not in left_out])
        for each, found in (pair for pair in heard if pair[0].speaker in left_out):
            speakers[each.speaker].update(
                recordings=1, before=judge.is_right(each, found, None), after=judge.is_right(each, found, learned)
            )
    before, after = (sum(counts[when] for counts in speakers.values()) for when in ("before", "after"))
    learned = judge.fitted(heard)
    if after > before:
        with write_atomically(output) as file:
            file.write(learned.to_bytes())
    return Adapted(
        recordings=len(recordings),
        before=before,
        after=after,
        speakers={name: dict(counts) for name, counts in speakers.items()},
        phrases=len(learned.phrases),
        output=str(output) if after > before else None,
    )


class _Judge(NamedTuple):
    transcriber: "Transcriber"
    started: datetime

    def meaning(self, heard: Sequence[Hypothesis], recording: _Recording) -> object:
        acts = self.transcriber.understander.understand(heard[:1], recording.prompt, self.started)
        return acts and (best_values(acts), best_answer(acts) if not best_values(acts) else None, acts[0].kind)

    def is_right(self, recording: _Recording, found: "Searched", adaptation: "Adaptation | None") -> int:
        heard = self.transcriber.chosen(found, recording.prompt, self.started, adaptation)
        return int(self.meaning(heard, recording) == self.meaning([Hypothesis(recording.text)], recording))

    def fitted(self, heard: Sequence[tuple[_Recording, "Searched"]]) -> "Adaptation":
        from sokhan.speech.asr.adaptation import Adaptation

        transcriber = self.transcriber
        if not (heard := [(each, found) for each, found in heard if found.sentences]):
            raise InputError("no speech was found in the recordings, or in those of all but one speaker.")
        said = [transcriber.phrase(each.text) for each, _ in heard]
        return Adaptation.fitted(
            transcriber.model, [transcriber.phrased(found, each.prompt) for each, found in heard], said
        )


def _labelled(labels: Path, task: FormTask, name: str) -> list[_Recording]:
    rows = [
        row for row in read_table(labels, ["file", "text", "speaker"], ["asking"], task.language).rows if not row.empty
    ]
    if len(rows) > MOST_RECORDINGS or len({row.cells["text"] for row in rows}) > MOST_PHRASES:
        raise InputError(
            f"{labels}: the limits are {MOST_RECORDINGS:,} recordings, of {MOST_PHRASES:,} different texts."
        )
    recordings = []
    for row in rows:
        file = labels.parent / row.cells["file"].replace("\\", "/")
        try:
            if not (row.cells["text"] and row.cells["speaker"]):
                raise InputError("a recording needs its text and its speaker.")
            if not file.is_file():
                raise InputError(f"there is no file '{row.cells['file']}'.")
            prompt = asked_of(task, row.cells["asking"].split(), name)
        except InputError as error:
            raise InputError(f"{labels}:{row.line}: {str(error).removeprefix('--')}") from None
        recordings.append(_Recording(file, row.cells["text"], row.cells["speaker"].casefold(), prompt))
    if len({each.speaker for each in recordings}) < 2:
        raise InputError(f"{labels}: it needs two speakers or more, as the gain is measured on one who is left out.")
    return recordings
