"""Whole calls by synthetic voices, to find how the recogniser errs on a task before anyone real rings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from sokhan.call.call import Call
from sokhan.call.manager import DialogueManager
from sokhan.call.stand_in import MOST_EXCHANGES, past_the_backend
from sokhan.files.writing import write_atomically
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.wording.segments import Segments, segments_of, text_of
from sokhan.line.replies import reply_to
from sokhan.speech.sound import Sound
from sokhan.speech.tts.caller import SyntheticCaller, Utterance
from sokhan.speech.tts.line_caller import SyntheticLineCaller
from sokhan.speech.tts.search_caller import caller_for
from sokhan.task.hearings import COLUMNS, Hearing
from sokhan.task.line import LineTask
from sokhan.task.slots import SlotValue

Recogniser = Callable[[Sound, Prompt, datetime], Sequence[Hypothesis]]
"""A recogniser, such as `Transcriber.hear`."""
Verdict = Literal["right", "wrong", "unfinished"]
Caller = SyntheticCaller | SyntheticLineCaller


@dataclass(frozen=True)
class Exchange:
    """One of the line's prompts, and what came of it."""

    segments: Segments
    said: Utterance
    sound: Sound
    heard: Sequence[Hypothesis]
    acts: Sequence[Act]
    hearings: dict[str, Hearing]
    """How each value that the caller said was heard."""


@dataclass(frozen=True)
class RungCall:
    voice: str
    goal: dict[str, SlotValue]
    exchanges: list[Exchange]
    outcome: str | None
    result: dict[str, SlotValue] | None
    verdict: Verdict

    def record(self) -> dict[str, Any]:
        """All but the sound, for JSON."""
        turns = [
            {"say": text_of(turn.segments), "said": turn.said.text, "heard": [vars(guess) for guess in turn.heard]}
            | {"acts": [act.as_json() for act in turn.acts]}
            for turn in self.exchanges
        ]
        return {key: value for key, value in vars(self).items() if key != "exchanges"} | {"turns": turns}


def ring_once(
    operator: DialogueManager,
    recognise: Recogniser,
    started: datetime,
    seed: int,
    voices: Sequence[str] = (),
    wanted: str | None = None,
) -> RungCall:
    """Nothing is stored or learned, and no backend is reached. On a line, `wanted` is the task to ask for."""
    task = operator.script.task
    caller: Caller = (
        SyntheticLineCaller(task, seed, started, voices, wanted)
        if isinstance(task, LineTask)
        else caller_for(task, seed, started, voices)
    )
    call = past_the_backend(Call.start(operator, started, seed))
    exchanges: list[Exchange] = []
    while not call.done:
        reply = reply_to("", len(exchanges) + 1, call)
        said = caller.answer(reply)
        sound = caller.speak(said.text)
        heard = recognise(sound, call.context, started)
        acts = call.understand(heard)
        exchanges.append(Exchange(segments_of(reply), said, sound, heard, acts, _hearings(caller, said, acts)))
        call = past_the_backend(call.take(acts) if len(exchanges) < MOST_EXCHANGES else call.hang_up())
    return RungCall(caller.voice, caller.goal, exchanges, call.outcome, call.result, _verdict(caller, call))


def _verdict(caller: Caller, call: Call) -> Verdict:
    if call.result is None:
        return "unfinished"
    if isinstance(caller, SyntheticCaller):
        return "right" if caller.is_served_by(call.result) else "wrong"
    results = [(each.task, each.result) for each in call.agenda.over if each.result is not None]
    if not all(caller.is_served_in(*each) for each in results):
        return "wrong"
    return "right" if results[-1][0] == caller.wanted[-1] else "unfinished"


def _hearings(caller: Caller, said: Utterance, acts: Sequence[Act]) -> dict[str, Hearing]:
    hearings: dict[str, Hearing] = dict.fromkeys(said.values)
    for act in sorted(acts, key=lambda act: act.confidence):
        if act.kind == "inform" and act.slot in said.values and not act.task and act.value is not None:
            hearings[act.slot] = act.confidence, caller.accepts(act.slot, act.value)
    return hearings


def ring_many(
    operator: DialogueManager,
    recognise: Recogniser,
    calls: int,
    started: datetime,
    seed: int = 0,
    voices: Sequence[str] = (),
    wanted: str | None = None,
) -> Iterator[RungCall]:
    """The voices take turns, and two seeds share no caller."""
    for number in range(calls):
        yield ring_once(operator, recognise, started, (seed << 32) + number, voices, wanted)


class Tally:
    """What a run of calls came to."""

    def __init__(self) -> None:
        self.verdicts = {"right": 0, "wrong": 0, "unfinished": 0}
        self.turns = 0
        self.hearings: list[tuple[str, Hearing]] = []

    def add(self, call: RungCall) -> None:
        self.verdicts[call.verdict] += 1
        self.turns += len(call.exchanges)
        self.hearings += [entry for exchange in call.exchanges for entry in exchange.hearings.items()]

    def summary(self) -> dict[str, Any]:
        slots: dict[str, dict[str, int]] = {}
        for slot, hearing in self.hearings:
            counts = slots.setdefault(slot, {"right": 0, "wrong": 0, "missed": 0})
            counts["missed" if hearing is None else "right" if hearing[1] else "wrong"] += 1
        totals = {"audio": "synthetic", "calls": sum(self.verdicts.values()), **self.verdicts, "turns": self.turns}
        return totals | {"hearings": len(self.hearings), "slots": slots}

    def write_hearings(self, path: Path) -> None:
        rows = [f"{hearing[0]:.4f},{hearing[1]:d}" if hearing else "," for _, hearing in self.hearings]
        rows.sort(key=lambda row: row != ",")  # at the end of a file, misses would look like a spreadsheet's padding
        with write_atomically(path) as file:
            file.write("\n".join([",".join(COLUMNS), *rows, ""]).encode())
