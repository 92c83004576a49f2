"""Trying a line out: written test conversations, and a call by hand that can be saved as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sokhan.api import PolicyLike, ring
from sokhan.call.call import Call
from sokhan.errors import InputError
from sokhan.files.writing import check_writable
from sokhan.inputs import Moment, TaskLike, open_task, start_of_call
from sokhan.language.understanding import task_zone
from sokhan.line.courier import Courier
from sokhan.line.testing.conversations import FOLDER, Written, files_in, read_conversations, write_conversation
from sokhan.line.testing.playing import Played, play
from sokhan.line.testing.writing import Scribe
from sokhan.task.bundled import find_task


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
    manager, zone = cache(lambda own: ring(line, policy or own).line), task_zone(line)

    def played(each: Written) -> Played:
        own = None if policy or not each.conversation.policy else each.file.parent / each.conversation.policy
        return play(each, manager(own), start_of_call(each.conversation.started, zone))

    return Tested([*map(played, written)])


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
        call = ring(task, policy, started, seed)
        own = call.line.script.understander.own
        self._scribe = Scribe(call, Courier(own.runner.functions if own else None))  # so that one file is run once

    @property
    def call(self) -> Call:
        return self._scribe.call

    def hear(self, text: str, confidence: float = 1.0) -> None:
        """Take one turn."""
        self._scribe.hear(text, confidence)

    def hang_up(self) -> None:
        self._scribe.hang_up()

    def save(self) -> None:
        """Write the call so far, expecting of each reply just what the line did."""
        if self._file is None:
            raise InputError("this call was begun with no 'save_to'")
        write_conversation(self._file, self._file.stem, self._scribe.conversation)
