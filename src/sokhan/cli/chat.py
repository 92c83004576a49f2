"""`sokhan chat`: ring a line by typing."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import sokhan
from sokhan.cli.common import Json, PolicyOption, Seed, Started, TaskArgument, print_json


def chat(
    task: TaskArgument,
    policy: PolicyOption = None,
    confidence: Annotated[float, typer.Option(min=0, max=1, help="How sure the line is of what you type.")] = 1.0,
    explain: Annotated[bool, typer.Option("--explain", help="Show what the line believes after each turn.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the call as a test conversation.")] = None,
    started: Started = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Make one call from the keyboard. Lookups are made, but nothing is booked or learned. End the input to hang up."""
    session = sokhan.Chat(task, policy, started, seed, save)
    screen, turns = sys.stderr if as_json else sys.stdout, []
    while True:
        call = session.call
        print(*(_beliefs(call) if explain else ()), call.say, sep="\n", file=screen, flush=True)
        turns.append(_as_data(call))
        if call.finished and (result := call.finished.result) is not None and not as_json:
            print(f"[completed: {', '.join(f'{slot} = {_shown(value)}' for slot, value in result.items())}]")
        if call.done:
            break
        _take_turn(session, confidence, screen)
    if save:
        session.save()
        print(f"Saved in {save}, for 'sokhan test'.", file=screen)
    if as_json:
        print_json({"outcome": call.outcome, "result": call.result, "turns": turns})


def _take_turn(session: "sokhan.Chat", confidence: float, screen: Any) -> None:
    while True:
        print("> ", end="", file=screen, flush=True)
        typed = sys.stdin.readline()
        if not sys.stdin.isatty() or not typed:
            print(typed.strip(), file=screen)
        try:
            return session.hear(typed.strip(), confidence) if typed else session.hang_up()
        except sokhan.InputError as error:
            print(f"sokhan: {error}", file=sys.stderr)


def _as_data(call: "sokhan.Call") -> dict[str, Any]:
    turn: dict[str, Any] = {"say": call.say, "acts": call.utterance.acts}
    turn |= {"ask": call.prompt.ask, "check": call.prompt.check}
    turn |= {"offer": call.prompt.offer} if call.prompt.offer else {}
    if call.line.script.task.subtasks:
        turn |= {"task": call.task, "finished": call.finished and call.finished.as_json()}
    return turn


def _shown(value: object) -> str:
    return " + ".join(value) if isinstance(value, tuple) else str(value)


def _beliefs(call: "sokhan.Call") -> list[str]:
    return [
        f"  ({slot}: {', '.join(f'{_shown(value)} {chance:.0%}' for value, chance in ranked)})"
        for slot, ranked in call.beliefs().items()
        if ranked
    ]
