"""ASR on its own: what audio files say, and what that means to a task.

The speech modules are imported where they are used, so that these names can be listed without the `speech` extra.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sokhan.errors import InputError
from sokhan.inputs import Moment, TaskLike, asked_of, load, name_of, question, start_of_call
from sokhan.language.acts import Act, ActKind, Hypothesis, Prompt
from sokhan.language.asking import meant_by
from sokhan.language.understanding import best_answer, task_zone
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

if TYPE_CHECKING:
    from sokhan.speech.sound import Sound


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """One audio file's likeliest text, and its confidence.

    For a form or a search, `heard` is the N-best list, and `slots`, `answer` and `acts` are what its first entry means.
    On a line with several tasks, `task` is the one that it asks for, or else the one in hand.
    For a conversation those are empty or None, and `features` has the acoustic features, if its task takes them.
    """

    file: str
    task: str | None = None
    slots: dict[str, SlotValue] = field(default_factory=dict)
    answer: ActKind | None = None
    text: str
    confidence: float
    acts: list[Act] | None = None
    heard: list[Hypothesis] | None = None
    features: dict[str, list[float]] | None = None


_Hear = Callable[[str, "Sound"], Transcript]


def transcribe(
    task: TaskLike,
    file: str | Path,
    *,
    asking: str | Sequence[str] = (),
    in_hand: str | None = None,
    model: str | None = None,
    started: Moment = None,
) -> Transcript:
    """Recognise an audio file, at any rate or channel count, as one turn. This needs the `speech` extra.

    `asking`, `in_hand` and `started` are as for `understand`. `model` is a Whisper model's hub name or folder, by
    default the task's or its language's. This loads the model each time, so for many files use
    `transcribe_each`.
    """
    return next(transcribe_each(task, [file], asking=asking, in_hand=in_hand, model=model, started=started))


def transcribe_each(
    task: TaskLike,
    files: Sequence[str | Path],
    *,
    asking: str | Sequence[str] = (),
    in_hand: str | None = None,
    model: str | None = None,
    started: Moment = None,
) -> Iterator[Transcript]:
    """As `transcribe`, for each file in turn."""
    from sokhan.speech.sound import read_sound

    if isinstance(files, str | Path):
        raise InputError("transcribe_each takes a list of files. For one, use transcribe.")
    loaded, paths = load(task), [Path(file) for file in files]
    name = name_of(task, loaded.name)
    prompt = asked_of(loaded, asking, name, in_hand) if isinstance(loaded, FormTask) else question(asking, [], name)
    if not paths:
        return iter(())
    read_sound(paths[0])  # a mistyped name should not wait for a download
    hear = _form_turn(loaded, prompt, model, started) if isinstance(loaded, FormTask) else _dictated(loaded, model)

    def transcript(file: Path) -> Transcript:
        sound = read_sound(file)
        try:
            return hear(str(file), sound)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None

    return map(transcript, paths)


def _form_turn(task: FormTask, prompt: Prompt | None, model: str | None, started: Moment) -> _Hear:
    from sokhan.speech.asr.recognisers import recogniser_for

    start = start_of_call(started, task_zone(task))
    transcriber = recogniser_for(task, model)

    def hear(file: str, sound: "Sound") -> Transcript:
        heard = transcriber.hear(sound, prompt, start)
        acts = transcriber.understander.understand(heard[:1], prompt, start)
        best = heard[0] if heard else Hypothesis("", 0.0)
        name, slots = meant_by(task, acts, prompt)
        return Transcript(
            file=file,
            task=name,
            slots=slots,
            answer=best_answer([act for act in acts if not act.task]),
            text=best.text,
            confidence=best.confidence,
            acts=acts,
            heard=list(heard),
        )

    return hear


def _dictated(task: ConversationTask, model: str | None) -> _Hear:
    from sokhan.speech.asr.acoustics import MODALITY, WIDTH, acoustic_features
    from sokhan.speech.asr.recognisers import dictation_for

    if (width := task.features.get(MODALITY, WIDTH)) != WIDTH:
        raise InputError(f"'{task.name}' takes {width} acoustic features, and audio gives openSMILE's {WIDTH}.")
    dictation = dictation_for(task, model)

    def hear(file: str, sound: "Sound") -> Transcript:
        features = {MODALITY: list(acoustic_features(sound).values())} if MODALITY in task.features else {}
        best = dictation(sound)
        return Transcript(file=file, text=best.text, confidence=best.confidence, features=features)

    return hear
