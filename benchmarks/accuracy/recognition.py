"""How often a spoken turn is understood rightly, on recordings of people and on synthetic voices.

    python -m benchmarks.accuracy.recognition DATA [SET...] [--model NAME] [--clips N] [--baseline]

DATA holds digits/ and persian-words/. docs/results/speech.md says which clips were used in tuning.
"""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander, best_answer, best_values
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import Sound, read_sound, through_telephone
from sokhan.speech.tts.synthesis import synthesise
from sokhan.studies.timing import cpu_seconds
from sokhan.task.form import FormTask
from sokhan.task.loading import load_task
from sokhan.task.slots import SlotValue

STARTED = datetime(2027, 1, 2, 9, tzinfo=UTC)
EXAMPLES = {"en": "ticket", "fa": "ticket-fa"}
VOICES = {
    "en": ["en_US-ljspeech-medium", "espeak:en-us+m2", "en_GB-cori-high", "espeak:en-us+f4"],
    "fa": [f"espeak:fa+{variant}" for variant in ("m2", "f2", "m4", "f4", "m6", "f5", "m7")],
}
HELD_OUT_DIGITS = re.compile(r"\d_(lucas|nicolas|yweweler)_[34]")
PERSIAN_WORDS = {"Dasti": "دستی", "Garm": "گرم", "Khodkar": "خودکار", "Roshan": "روشن", "Sard": "سرد", "Tarik": "تاریک"}
OFF_TOPIC = {
    "en": [
        *("The kettle is boiling.", "Sydney", "Put that down!", "Vancouver", "Pineapple", "It rained all night."),
        *("Who left the door open?", "Elephant", "From Lisbon", "Dinner is on the table."),
    ],
    "fa": [
        *("کتری جوش آمد.", "سیدنی", "در را ببند!", "ونکوور", "آناناس", "تمام شب باران بارید."),
        *("کلیدها کجاست؟", "زرافه", "از لیسبون", "غذا روی میز است."),
    ],
}


@dataclass(frozen=True)
class Clip:
    sound: Sound
    prompt: Prompt
    values: dict[str, SlotValue]
    """What it says, which is nothing if it is off the topic."""


@dataclass(frozen=True)
class Result:
    clips: int
    right: float
    not_understood: float
    false_yes: int
    confidence_if_right: float
    confidence_if_wrong: float
    seconds: list[float]
    """Each clip's CPU time."""


Trial = tuple[FormTask, list[Clip]]


def cities(language: str, listed: int | None, count: int) -> Trial:
    """Synthetic, over μ-law: the example's first cities in turn, said alone or after "from"."""
    task = load_task(EXAMPLES[language])
    slots = {name: slot.model_copy(update={"values": slot.values[:listed]}) for name, slot in task.slots.items()}
    origin, voices, clips = slots["origin"], VOICES[language], []
    for number in range(count):
        lap, place = divmod(number, len(origin.values))
        city = origin.values[place].value
        text = origin.phrases[0].format(city) if (lap + place // len(voices)) % 2 else city
        sound = through_telephone(synthesise(text, voices[(place + lap) % len(voices)]))
        clips.append(Clip(sound, Prompt("ask", ("origin",)), {"origin": city}))
    return task.model_copy(update={"slots": slots}), clips


def off_topic(language: str, count: int) -> Trial:
    """Synthetic, over μ-law: each sentence in answer to a question, and then to a confirmation."""
    task, _ = cities(language, 30, 0)
    texts, voices = OFF_TOPIC[language], VOICES[language]
    prompts = Prompt("ask", ("origin",)), Prompt("confirm", check={"origin": task.slots["origin"].values[0].value})
    sounds = (synthesise(texts[number // 2 % len(texts)], voices[number % len(voices)]) for number in range(count))
    return task, [Clip(through_telephone(sound), prompts[number % 2], {}) for number, sound in enumerate(sounds)]


def digits(data: Path, held_out: bool, count: int) -> Trial:
    """Real. The slot is a number from 0 to 9."""
    files = [
        file
        for file in sorted((data / "digits").glob("*_*_*.wav"))
        if bool(HELD_OUT_DIGITS.fullmatch(file.stem)) == held_out
    ]
    files.sort(key=lambda file: file.stem.split("_")[2])  # so that a few clips cover every digit and speaker
    task = FormTask.model_validate({"name": "digits", "slots": {"digit": {"kind": "number", "max": 9}}})
    prompt = Prompt("ask", ("digit",))
    return task, [Clip(read_sound(file), prompt, {"digit": int(file.name[0])}) for file in files[:count]]


def persian_words(data: Path, count: int) -> Trial:
    """Real, over μ-law."""
    slots = {"word": {"values": list(PERSIAN_WORDS.values())}}
    task = FormTask.model_validate({"name": "words", "language": "fa", "slots": slots})
    sounds = {word: read_sound(data / "persian-words" / f"{name}.wav") for name, word in PERSIAN_WORDS.items()}
    clips = [Clip(through_telephone(sound), Prompt("ask", ("word",)), {"word": word}) for word, sound in sounds.items()]
    return task, clips[:count]


def judge(task: FormTask, clips: Iterable[Clip], hear: Callable[[Clip], list[Hypothesis]]) -> Result:
    """A clip is right if its top hypothesis gives the values said, and no other, and no yes."""
    understander = Understander(task)
    seconds, right, wrong, missed, false_yes = [], [], [], 0, 0
    for clip in clips:
        spent, heard = cpu_seconds(partial(hear, clip))
        acts = understander.understand(heard[:1], clip.prompt, STARTED)
        agreed = best_answer(acts) == "yes"
        seconds.append(spent)
        missed, false_yes = missed + (not acts), false_yes + agreed
        if best_values(acts) == clip.values and not agreed and bool(acts) == bool(clip.values):
            right.append(heard[0].confidence if acts else 0.0)
        elif acts:
            wrong.append(heard[0].confidence)
    total = len(seconds)
    return Result(total, len(right) / total, missed / total, false_yes, mean(right or [0]), mean(wrong or [0]), seconds)


def ours(task: FormTask, model: str | None) -> Callable[[Clip], list[Hypothesis]]:
    transcriber = Transcriber(task, model)
    return lambda clip: transcriber.hear(clip.sound, clip.prompt, STARTED)


def theirs(task: FormTask, model: str | None) -> Callable[[Clip], list[Hypothesis]]:
    from benchmarks.accuracy.recognition_baseline import FasterWhisper

    baseline = FasterWhisper(task.language, model)
    return lambda clip: [Hypothesis(baseline.hear(clip.sound))]


def main(
    data: Path,
    sets: Annotated[list[str] | None, typer.Argument(help="[default: all]")] = None,
    model: Annotated[str | None, typer.Option(help="[default: each language's]")] = None,
    clips: Annotated[int | None, typer.Option(min=1, help="How many clips of each set.")] = None,
    baseline: Annotated[bool, typer.Option("--baseline", help="Measure faster-whisper instead.")] = False,
) -> None:
    """Measure recognition."""
    trials: dict[str, Callable[[], Trial]] = {
        "digits": lambda: digits(data, True, clips or 60),
        "digits-tuning": lambda: digits(data, False, clips or 240),
        "persian-words": lambda: persian_words(data, clips or 6),
        "en-cities": lambda: cities("en", 30, clips or 60),
        "fa-cities": lambda: cities("fa", 30, clips or 90),
        "fa-all-cities": lambda: cities("fa", None, clips or 127),
        "en-off-topic": lambda: off_topic("en", clips or 20),
        "fa-off-topic": lambda: off_topic("fa", clips or 20),
    }
    try:
        for name in sets or trials:
            if name not in trials:
                raise InputError(f"there is no set '{name}'. {suggest(name, trials)}")
            task, chosen = trials[name]()
            if not chosen:
                raise InputError(f"{data}: there are no clips for '{name}'.")
            result = judge(task, chosen, (theirs if baseline else ours)(task, model))
            print(
                f"{name}: {result.right:.1%} of {result.clips} right, {result.not_understood:.1%} not understood, "
                f"{result.false_yes} false yes; confidence {result.confidence_if_right:.2f} if right and "
                f"{result.confidence_if_wrong:.2f} if wrong; {mean(result.seconds):.2f} CPU s a clip",
                flush=True,
            )
    except InputError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None


if __name__ == "__main__":
    typer.run(main)
