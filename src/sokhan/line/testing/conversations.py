"""A file of test conversations: what it may hold, reading it, and writing a call down as one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from ruamel.yaml import YAML

from sokhan.errors import InputError
from sokhan.files.outline import Node, read_outline
from sokhan.files.text import MEGABYTE, read_text
from sokhan.files.writing import write_atomically
from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS
from sokhan.line.hearing import Guess, Said
from sokhan.task.problems import Mistake, Problem, TaskError, refuse
from sokhan.task.section import Section, Text, Variants, listed
from sokhan.task.wording import problems_in

FOLDER = "tests"
"""Beside the task file."""
NO_ANSWER = "no answer"
MAX_FILE_BYTES = 2 * MEGABYTE
MAX_TURNS = 500
_SUFFIXES = (".yaml", ".yml")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]*[1-9])?")
_INPUTS = ("caller", "heard", "keys", "hangs_up")


def typed(written: Any) -> Any:
    """As JSON would have it. Only what is written just as a number prints is one, so that 007 stays as it is."""
    if isinstance(written, dict):
        return {key: typed(part) for key, part in written.items()}
    if isinstance(written, list | tuple):
        return [typed(part) for part in written]
    if isinstance(written, str) and _NUMBER.fullmatch(written):
        return float(written) if "." in written else int(written)
    return {"true": True, "false": False}.get(written.lower(), written) if isinstance(written, str) else written


def _answers(given: Any) -> Any:
    answers = given if isinstance(given, list) else [given]
    for answer in answers:
        if not (answer == NO_ANSWER or (isinstance(answer, dict) and isinstance(answer.get("when", {}), dict))):
            hint = f"Write it as the backend would, such as {{status: accepted}}, or write '{NO_ANSWER}'."
            refuse([Problem((), "this is not a backend's answer", hint)])
    return typed(answers)


def _moment(text: str) -> str:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        refuse([Problem((), f"'{text}' is not a time", "Write it like 2027-03-05T09:30.")])
    return text


Answers = Annotated[list[Any], BeforeValidator(_answers)]
"""The first is given whose `when` agrees with the values that were sent."""


class Canned(Section):
    """A file's answers hold for its calls, a call's for its turns, and a turn's from then on."""

    lookups: dict[str, Answers] = Field(default={}, description="By slot, by side request, or under 'table'.")
    backend: Answers | None = Field(default=None, description="The answer to a submission.")

    def overlaid(self, other: "Canned") -> "Canned":
        return Canned.model_construct(lookups=self.lookups | other.lookups, backend=other.backend or self.backend)


class Expected(Section):
    """Of a reply. Only what is written is compared."""

    says: Variants = Field(default=(), description="Words that it must hold.")
    never_says: Variants = Field(default=(), description="Words that it must not hold.")
    task: Text | None = Field(default=None, description="The task in hand.")
    ask: Annotated[tuple[Text, ...], BeforeValidator(listed)] = Field(default=(), description="The slots asked for.")
    check: dict[str, Any] = Field(default={}, description="All the values said back.")
    offer: dict[str, Any] = Field(default={}, description="Some cells of the row on offer.")
    outcome: Literal["completed", "pending", "failed", "handed_off", "hung_up"] | None = Field(
        default=None, description="Of the task that has just ended, or else of the call."
    )
    result: dict[str, Any] | None = Field(default=None, description="All the values that were submitted.")
    done: bool = Field(default=False, description="Whether the call is over.")


class Turn(Canned, Expected):
    caller: Annotated[str, Field(max_length=MAX_SENTENCE_CHARACTERS)] | None = Field(
        default=None, description="What the caller types."
    )
    heard: Annotated[list[Guess], Field(max_length=100)] | None = Field(
        default=None, description="A recogniser's ranked hypotheses."
    )
    keys: Annotated[str, Field(pattern=r"^[0-9*#A-D]{0,100}$")] | None = Field(
        default=None, description="Keys pressed."
    )
    hangs_up: Literal["true"] | None = Field(default=None, description="The caller hangs up.")

    @model_validator(mode="after")
    def _one_input(self) -> Self:
        if sum(getattr(self, key) is not None for key in _INPUTS) != 1:
            refuse(
                [Problem((), f"a turn has exactly one of {', '.join(_INPUTS)}", "Start each turn with '- caller:'.")]
            )
        return self

    @property
    def said(self) -> Said | None:
        """None for a hang-up."""
        return None if self.hangs_up else Said(text=self.caller, heard=self.heard, keys=self.keys)


class Setting(Canned):
    started: Annotated[Text, AfterValidator(_moment)] | None = Field(
        default=None, description="The call's start, in the line's time zone."
    )
    number: Text | None = Field(default=None, description="The caller's telephone number.")
    seed: int = Field(default=0, ge=0, lt=2**32, description="Picks among a prompt's wordings.")
    policy: Text | None = Field(default=None, description="A policy file beside this one, in place of the rules.")


class Conversation(Setting):
    greeting: Expected = Field(default=Expected(), description="What is expected of the line's first reply.")
    turns: tuple[Turn, ...] = Field(min_length=1, max_length=MAX_TURNS, description="In order.")

    @model_validator(mode="before")
    @classmethod
    def _from_turns(cls, given: Any) -> Any:
        return {"turns": given} if isinstance(given, list) else given


class ConversationFile(Setting):
    format: Literal["1"] = Field(default="1", description="The version of this file's format.")
    calls: dict[str, Conversation] = Field(min_length=1, description="The conversations, by name.")


@dataclass(frozen=True)
class Written:
    """A conversation with its file's settings filled in, and the lines on which it and its turns stand."""

    name: str
    conversation: Conversation
    file: Path
    lines: list[int]


def files_in(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        found = sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES) if path.is_dir() else [path]
        if not (found and path.exists()):
            raise InputError(f"{path}: there are no test conversations here. 'sokhan chat --save' writes one.")
        files += [file for file in found if not file.name.startswith(".")]
    return files


def read_conversations(file: Path, language: str) -> Iterator[Written]:
    root, repeated = read_outline(read_text(file, MAX_FILE_BYTES, language), file)
    if root is None or not isinstance(root.content, dict):
        raise InputError(f"{file}:1: a file of test conversations has them under 'calls:'.")
    mistakes = [
        Mistake(
            str(file), key.line, Problem((), f"'{key.key}' is given twice, first on line {key.first_line}", "Keep one.")
        )
        for key in repeated
    ]
    try:
        whole = ConversationFile.model_validate(root.plain())
    except ValidationError as error:
        mistakes += [Mistake(str(file), _line(root, each), each) for each in problems_in(error, ConversationFile)]
    if mistakes:
        raise TaskError(mistakes)
    for name, own in whole.calls.items():
        node = root.trail(("calls", name))[-1]
        shared = {
            key: getattr(whole, key)
            for key in ("started", "number", "seed", "policy")
            if key not in own.model_fields_set
        }
        filled = own.model_copy(update=shared | dict(whole.overlaid(own)))
        yield Written(name, filled, file, [node.line, *(turn.line for turn in (node.get("turns") or node).items())])


def _line(root: Node, problem: Problem) -> int:
    """A conversation may be a bare list of turns."""
    path = problem.path
    is_bare = path[2:3] == ("turns",) and isinstance(root.trail(path[:2])[-1].content, list)
    return root.trail((*path[:2], *path[3:]) if is_bare else path)[-1].line


def write_conversation(file: Path, name: str, conversation: Mapping[str, Any]) -> None:
    writer = YAML()
    writer.width, writer.default_flow_style = 2**31 - 1, None
    writer.indent(mapping=2, sequence=4, offset=2)
    with write_atomically(file) as written:
        writer.dump({"calls": {name: conversation}}, written)
