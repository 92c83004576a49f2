"""Trying a line out: written test conversations, and a call by hand that can be saved as one."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sokhan.api import PolicyLike, ring
from sokhan.call.call import Call
from sokhan.errors import InputError
from sokhan.files.functions import NoAnswer
from sokhan.files.writing import check_writable
from sokhan.inputs import Moment, TaskLike, open_task, start_of_call
from sokhan.language.acts import Hypothesis
from sokhan.language.understanding import task_zone
from sokhan.line.courier import Courier
from sokhan.line.replies import reply_to
from sokhan.line.testing.conversations import FOLDER, NO_ANSWER, files_in, read_conversations, write_conversation
from sokhan.line.testing.playing import Played, canned_name, play
from sokhan.task.bundled import find_task

log = logging.getLogger("sokhan")


@dataclass(frozen=True)
class Tested:
    """How each of a line's test conversations went."""

    conversations: list[Played]

    @property
    def failed(self) -> list[Played]:
        return [each for each in self.conversations if each.differences]


def run_tests(
    task: TaskLike, files: str | Path | Sequence[str | Path] = (), policy: PolicyLike | None = None
) -> Tested:
    """Play written conversations against a line, with their canned answers in place of its backend.

    `files` are files or folders of them, by default the folder `tests` beside the task file. `policy` is as for `ring`.
    """
    paths = [Path(each) for each in ([files] if isinstance(files, str | Path) else files)]
    if not paths and not isinstance(task, str | Path):
        raise InputError(f"the task '{task.name}' was not given as a file, so name the files of its tests")
    line = open_task(task)
    found = files_in(paths or [find_task(str(task)).parent / FOLDER])
    written = [each for file in found for each in read_conversations(file, line.language)]
    operator, zone = ring(line, policy).line, task_zone(line)
    return Tested([play(each, operator, start_of_call(each.conversation.started, zone)) for each in written])


class Chat:
    """One call by hand, as `sokhan chat` holds it. Lookups are really made, and nothing is booked, stored or learned.

    `call` is where it stands. `save_to` is the new file in which `save` writes it as a test conversation. The rest
    are as for `ring`.
    """

    def __init__(
        self,
        task: TaskLike,
        policy: PolicyLike | None = None,
        started: Moment = None,
        seed: int = 0,
        save_to: str | Path | None = None,
    ) -> None:
        self._file = Path(save_to) if save_to else None
        if self._file and self._file.exists():
            raise InputError(f"{self._file}: this exists already. Choose a new name.")
        if self._file:
            self._file.parent.mkdir(exist_ok=True, parents=True)
            check_writable(self._file)
        call, self._turns = ring(task, policy, started, seed), list[dict[str, Any]]()
        own = call.line.script.understander.own
        self._courier = Courier(own.runner.functions if own else None)  # so that one file is run once
        local = call.line.script.understander.local(call.started).replace(tzinfo=None)
        self._setting: dict[str, Any] = {"started": local.isoformat(timespec="minutes")} | (
            {"seed": seed} if seed else {}
        )
        self._settle(call, self._setting)

    def hear(self, text: str, confidence: float = 1.0) -> None:
        """Take one turn."""
        call = self.call.hear([Hypothesis(text, confidence)])
        self._note(call, {"caller": text} if confidence == 1 else {"heard": [{"text": text, "confidence": confidence}]})

    def hang_up(self) -> None:
        self._note(self.call.hang_up(), {"hangs_up": True})

    def save(self) -> None:
        """Write the call so far, expecting of each reply just what the line did."""
        if self._file is None:
            raise InputError("this call was begun with no 'save_to'")
        write_conversation(self._file, self._file.stem, self._setting | {"turns": self._turns})

    def _note(self, call: Call, turn: dict[str, Any]) -> None:
        self._settle(call, turn)
        reply = reply_to("", 0, self.call)
        ended = reply.get("finished") or reply
        turn |= {"says": reply["say"], **{key: reply[key] for key in ("task", "ask", "check") if reply.get(key)}}
        turn |= {"outcome": ended["outcome"]} if ended["outcome"] else {}
        self._turns.append(turn | ({"done": True} if reply["done"] else {}))

    def _settle(self, call: Call, noted: dict[str, Any]) -> None:
        while call.query or call.submitting:
            if query := call.query:
                call, answer = self._asked(call)
                when = {"when": dict(query.body["values"])}
                canned = (
                    NO_ANSWER if answer is None else when | (answer if isinstance(answer, dict) else {"rows": answer})
                )
                noted.setdefault("lookups", {}).setdefault(canned_name(query), []).append(canned)
            else:
                noted["result"], call = call.record, call.accepted()
        self.call = call

    def _asked(self, call: Call) -> tuple[Call, Any]:
        assert call.query
        try:
            answer = self._courier.ask(call.query.backend, {"call": "chat", **call.query.body})
            return call.answered(answer), answer
        except (NoAnswer, InputError) as problem:
            log.warning("The lookup '%s' failed: %s", canned_name(call.query), problem)
            return call.answered(None), None
