"""Whole calls from a user simulator that speaks through TTS and is heard through ASR.

The speech modules are imported where they are used, so that these names can be listed without the `speech` extra.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sokhan.api import PolicyLike, ring
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.files.writing import write_atomically
from sokhan.inputs import Moment, TaskLike, check_output, check_range, listed, name_of, open_with_slots, start_of_call
from sokhan.language.understanding import task_zone
from sokhan.library.progress import ProgressBar, no_bar
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask

if TYPE_CHECKING:
    from sokhan.line.ringing import RungCall


@dataclass(frozen=True)
class SpokenCalls:
    """How calls in synthetic voices ended, and for each slot how often a value was heard right, wrong or not at all.

    `hearings` counts the values that were said. After Ctrl-C, `interrupted` is true and only ended calls are counted.
    """

    audio: str
    calls: int
    right: int
    wrong: int
    unfinished: int
    turns: int
    hearings: int
    slots: dict[str, dict[str, int]]
    interrupted: bool


def simulate_speech(
    task: TaskLike,
    calls: int = 30,
    *,
    output: str | Path | None = None,
    wanted: str | None = None,
    voices: str | Sequence[str] = (),
    model: str | None = None,
    policy: PolicyLike | None = None,
    keep: str | Path | None = None,
    started: Moment = None,
    seed: int = 0,
    progress_bar: ProgressBar = no_bar,
) -> SpokenCalls:
    """Make whole calls in synthetic voices over 8 kHz μ-law, as `sokhan ring` does. This needs the `speech` extra.

    Nothing is booked or learned. `output` is a hearings file to write, which `simulate` and `learn` take as `errors`.
    `voices` are the callers', by default the language's. `keep` is a new folder for each call's transcript and audio.
    On a line with several tasks each caller asks for one of them, which is `wanted` if that is given.
    """
    from sokhan.line.ringing import Tally, ring_many
    from sokhan.speech.asr.recognisers import recogniser_for

    check_range("calls", calls, 1)
    check_output(output, task, policy)
    form = open_with_slots(task)
    _check_wanted(wanted, form, name_of(task, form.name))
    start = start_of_call(started, task_zone(form))
    folder = _new_folder(Path(keep)) if keep else None
    callers = _loaded_voices(listed(voices), form.language)
    manager = ring(form, policy).line
    transcriber = recogniser_for(manager.script.task, model, manager.script.understander)
    tally, interrupted = Tally(), False
    with progress_bar("Ringing", calls) as progress:
        try:
            for number, call in enumerate(ring_many(manager, transcriber.hear, calls, start, seed, callers, wanted), 1):
                tally.add(call)
                if folder:
                    _keep(folder / f"{number:0{len(str(calls))}}-{call.verdict}", call)
                progress(1)
        except KeyboardInterrupt:  # each call took seconds, so those that ended are worth having
            if not tally.turns:
                raise
            interrupted = True
    if output:
        if not any(hearing for _, hearing in tally.hearings):
            raise InputError(f"{output} was not written, as no value was understood. Listen to the calls with --keep.")
        tally.write_hearings(Path(output))
    return SpokenCalls(**tally.summary(), interrupted=interrupted)


def _check_wanted(wanted: str | None, task: FormTask, name: str) -> None:
    offered = task.offered if isinstance(task, LineTask) else []
    if wanted and wanted not in offered:
        hint = suggest(wanted, offered) if offered else "It is one task, so leave this out."
        raise InputError(f"--task: {name} has no task '{wanted}' that a caller can ask for. {hint}")


def _new_folder(folder: Path) -> Path:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"--keep: {folder} is there already. Name a new or empty folder.")
    return folder


def _loaded_voices(named: Sequence[str], language: str) -> Sequence[str]:
    """Loaded before any call, so that an unknown one is refused at once."""
    from sokhan.speech.tts.spoken_language import load_spoken_language
    from sokhan.speech.tts.synthesis import load_voice

    voices = named or load_spoken_language(language).callers.voices
    for name in voices:
        load_voice(name)
    return voices


def _keep(folder: Path, call: "RungCall") -> None:
    from sokhan.speech.sound import write_sound

    folder.mkdir(parents=True)
    for turn, exchange in enumerate(call.exchanges, 1):
        write_sound(folder / f"{turn:02}.wav", exchange.sound)
    with write_atomically(folder / "call.json") as file:
        record = {"format": 1, "audio": "synthetic"} | call.record()
        file.write(json.dumps(record, ensure_ascii=False, indent=1).encode())
