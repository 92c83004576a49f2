"""Synthetic callers book on a coach line, and then cancel or ask after that booking, by speech over AudioSocket.

    python -m benchmarks.accuracy.two_task_calls EXAMPLE CALLS [--seed N] [--at-once N] [--show]

The calls are in real time, to a real `sokhan serve` under the rules. The callers never press a key.
"""

import asyncio
import tempfile
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import httpx
import typer

from benchmarks.harness.servers import Serving, free_port
from benchmarks.harness.telephone_clients import ring_asterisk
from sokhan.speech.sound import Sound
from sokhan.speech.tts.caller import Utterance
from sokhan.speech.tts.line_caller import SyntheticLineCaller
from sokhan.task.line import LineTask
from sokhan.task.loading import load_task

TOKENS = {"SOKHAN_OPERATOR_TOKEN": "o" * 16, "SOKHAN_CALLER_TOKEN": "c" * 16}
MOST_TURNS = 40


class TwoTaskCaller:
    """In its second task it gives the values and the reference of its first."""

    def __init__(self, line: LineTask, seed: int, tasks: tuple[str, str], voices: Sequence[str] = ()) -> None:
        self._first, self._second = (SyntheticLineCaller(line, seed, datetime.now(UTC), voices, each) for each in tasks)
        self._caller, self.voice = self._first, self._first.voice
        self.verdicts = dict.fromkeys(tasks, "unfinished")
        self._noted = 0
        self.turns: list[tuple[str, str]] = []

    def answer(self, reply: Mapping[str, Any]) -> Utterance:
        self.note(reply)
        self.turns.append((reply["say"], (said := self._caller.answer(reply)).text))
        return said

    def note(self, reply: Mapping[str, Any]) -> None:
        if reply["turn"] <= self._noted:  # a reply is read again if the line has not heard the answer
            return
        self._noted = reply["turn"]
        if (finished := reply["finished"]) and (result := finished["result"]):
            self.verdicts[finished["task"]] = (
                "right" if self._caller.is_served_in(finished["task"], result) else "wrong"
            )
            if self._caller is self._first:
                self._caller = self._second
                self._caller.knows({**result, "reference": finished["reference"]})

    def speak(self, text: str) -> Sound:
        return self._caller.speak(text)


def ring_line(task: object, callers: Sequence[TwoTaskCaller], folder: Path, at_once: int = 1) -> str:
    """Gives the server's output. Each caller keeps its own verdicts."""
    port, lines = free_port(), asyncio.Semaphore(at_once)

    async def ring(number: int, caller: TwoTaskCaller, client: httpx.AsyncClient) -> None:
        async with lines:
            rung = await ring_asterisk(caller, client, port, f"+150055500{number:02}", MOST_TURNS)
        if rung.reply and rung.reply["done"]:
            caller.note(rung.reply)
            caller.turns.append((rung.reply["say"], ""))

    async def ring_all(url: str) -> None:
        headers = {"Authorization": f"Bearer {TOKENS['SOKHAN_OPERATOR_TOKEN']}"}
        async with httpx.AsyncClient(base_url=url, headers=headers, trust_env=False, timeout=60) as client:
            await asyncio.gather(*(ring(number, caller, client) for number, caller in enumerate(callers)))

    for caller in callers:
        caller.speak("1")  # loads its voice, which the line would not wait for
    options = "--audiosocket", port, "--learner", "rules", "--rules-share", 0
    with Serving(task, folder / "data", *options, env=TOKENS | {"COACH_BOOKINGS": str(folder / "desk.db")}) as server:
        asyncio.run(ring_all(server.url))
        return server.output


def main(example: str, calls: int, seed: int = 0, at_once: int = 2, show: bool = False) -> None:
    """Ring a coach line with two tasks in each call."""
    line = load_task(example)
    if not isinstance(line, LineTask):
        raise typer.BadParameter(f"'{example}' has only one task")
    callers = [
        TwoTaskCaller(line, each, ("book", ("cancel", "status")[each % 2])) for each in range(seed, seed + calls)
    ]
    with tempfile.TemporaryDirectory() as folder:
        output = ring_line(example, callers, Path(folder), at_once)
    for caller in callers:
        print(caller.voice, caller.verdicts, f"{len(caller.turns)} turns")
        if show:
            print(*(f"  {say}\n    > {said}" for say, said in caller.turns), sep="\n")
    if show:
        print(output)


if __name__ == "__main__":
    typer.run(main)
