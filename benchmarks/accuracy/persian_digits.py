"""Real Persian digits: alone, and joined into mobile numbers and national IDs that are given in whole calls.

    python -m benchmarks.accuracy.persian_digits DATA [--calls N] [--seed N]

DATA holds persian-digits/, whose files are named digit_speaker_take. All sound goes through μ-law and the line's own
endpointer. A caller's yes and no are typed, as there are no recordings of them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np
import typer
from scipy.ndimage import uniform_filter1d

import sokhan
from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import best_values
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import TELEPHONE_RATE, Sound, read_sound, through_telephone
from sokhan.speech.vad.endpointing import Ended, Endpointer
from sokhan.studies.report import markdown_table
from sokhan.task.codes import CHECKS
from sokhan.task.form import FormTask

STARTED = datetime(2027, 1, 2, 9, tzinfo=UTC)
SURE, MOST_TRIES = 0.8, 3
GROUPS = {"iran_mobile": (4, 3, 2, 2), "iran_national_id": (3, 3, 4)}
WITHIN_A_GROUP, BETWEEN_GROUPS, NOISE_BELOW = (0.05, 0.3), (0.4, 0.9), (20, 35)  # seconds, seconds, dB

Takes = Mapping[int, Sequence[np.ndarray]]
"""One speaker's recordings of each digit."""


def task_of(**slot: object) -> FormTask:
    actions = ["ask", "confirm", "hand_off"]  # and so no keypad
    return FormTask.model_validate(
        {"name": "number", "language": "fa", "actions": actions, "slots": {"number": {"kind": "digits", **slot}}}
    )


def heard_on_a_line(transcriber: Transcriber, samples: np.ndarray, prompt: Prompt) -> list[Hypothesis]:
    endpointer = Endpointer(TELEPHONE_RATE)
    events = endpointer.feed(through_telephone(Sound(samples, TELEPHONE_RATE)).samples) + endpointer.finish()
    said = [event.sound.samples for event in events if isinstance(event, Ended)]
    return transcriber.hear(Sound(np.concatenate(said), TELEPHONE_RATE), prompt, STARTED) if said else []


def alone(transcriber: Transcriber, file: Path) -> tuple[bool, bool]:
    """Whether it is right, and whether it is another digit with confidence."""
    prompt = Prompt("ask", ("number",))
    heard = heard_on_a_line(transcriber, read_sound(file).at(TELEPHONE_RATE).samples, prompt)
    value = best_values(transcriber.understander.understand(heard[:1], prompt, STARTED)).get("number")
    return value == file.name[0], value not in (None, file.name[0]) and heard[0].confidence > SURE


def trimmed(samples: np.ndarray) -> np.ndarray:
    """The word, by loudness alone: what stands 6 dB over the room, with no gap of over 0.2 s from its peak."""
    level = uniform_filter1d(samples.astype(float) ** 2, TELEPHONE_RATE // 50)
    loud = np.flatnonzero(level > max(4 * np.quantile(level, 0.25), level.max() / 10**4))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > TELEPHONE_RATE // 5) + 1)
    word = max(runs, key=lambda run: level[run].sum())
    return samples[word[0] : word[-1] + 1]


def spoken(number: str, groups: Sequence[int], takes: Takes, chance: np.random.Generator) -> np.ndarray:
    def parts() -> Iterator[np.ndarray]:
        for place, digit in enumerate(number):
            pause = BETWEEN_GROUPS if place in np.cumsum([0, *groups]) else WITHIN_A_GROUP
            yield np.zeros(round(chance.uniform(*pause) * TELEPHONE_RATE))
            yield takes[int(digit)][int(chance.integers(len(takes[int(digit)])))]

    clean = np.concatenate([*parts(), np.zeros(TELEPHONE_RATE)])
    noise = chance.normal(0, clean[clean != 0].std() * 10 ** (-chance.uniform(*NOISE_BELOW) / 20), len(clean))
    return (clean + noise).clip(-1, 1).astype(np.float32)


def ring(task: FormTask, transcriber: Transcriber, takes: Takes, seed: tuple[int, ...]) -> tuple[str, int]:
    """How a call ends, and after how many tries. The caller says it whole each time, three times at most."""
    chance, check, tries, number = np.random.default_rng(seed), str(task.slots["number"].check), 0, ""
    while not (number and CHECKS[check].passes(number)):
        number = "".join(map(str, chance.integers(10, size=CHECKS[check].length)))
    call = sokhan.ring(task, started=STARTED)
    while not (call.done or call.submitting):
        if call.prompt.check and not call.prompt.ask:
            call = call.hear("بله" if call.prompt.check["number"] == number else "خیر")
        elif tries == MOST_TRIES:
            break
        else:
            tries += 1
            call = call.hear(heard_on_a_line(transcriber, spoken(number, GROUPS[check], takes, chance), call.context))
    booked = call.record["number"] if call.submitting else None
    return "unfinished" if booked is None else "right" if booked == number else "wrong", tries


def main(data: Path, calls: int = 15, seed: int = 0, singly: bool = True, level: bool = True) -> None:
    """`calls` is for each speaker and each kind of number. Takes differ by up to 25 dB unless they are made `level`."""
    files = sorted((data / "persian-digits").glob("*_*_*.*"))
    takes = defaultdict[str, dict[int, list[np.ndarray]]](lambda: defaultdict(list))
    for file in files:
        word = trimmed(read_sound(file).at(TELEPHONE_RATE).samples)
        takes[file.stem.split("_")[1]][int(file.name[0])].append(word * (0.3 / np.abs(word).max() if level else 1))
    with ThreadPoolExecutor(2) as pool:
        if singly:
            results = np.array([*pool.map(partial(alone, Transcriber(task_of(length=1))), files)])
            speakers = np.array([file.stem.split("_")[1] for file in files])
            groups = {name: results[speakers == name] for name in takes} | {"all": results}
            rows = [
                [name, len(each), *(f"{share:.1%}" for share in each.mean(axis=0))] for name, each in groups.items()
            ]
            print(markdown_table(["Speaker", "Clips", "Right", "Wrong with confidence"], rows))
        rows = []
        for check in GROUPS if calls else ():
            task = task_of(check=check)
            work = [
                (each, (seed, speaker, call)) for speaker, each in enumerate(takes.values()) for call in range(calls)
            ]
            ended = [*pool.map(partial(ring, task, Transcriber(task)), *zip(*work, strict=True))]
            counts = (sum(how == each for how, _ in ended) for each in ("right", "wrong", "unfinished"))
            rows.append([check, len(ended), *counts, ended.count(("right", 1))])
        print(markdown_table(["Number", "Calls", "Right", "Wrong", "Unfinished", "Right at the first try"], rows))


if __name__ == "__main__":
    typer.run(main)
