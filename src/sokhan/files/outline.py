"""YAML read as a tree of text that remembers where each part was written.

Nothing is turned into a number, a date or a truth value here, so `No`, `007` and `08:30` stay as typed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from sokhan.errors import InputError

MAX_DEPTH = 20
MAX_NODES = 500_000
"""Counted with every alias expanded."""
MAX_CHARACTERS = 20_000_000
"""Of text, counted in the same way."""


@dataclass(eq=False, slots=True)
class Node:
    content: "str | list[Node] | dict[str, Node] | None"
    file: Path
    line: int
    """For a mapping's entry, the line of its key."""
    text_line: int | None = None
    """Where the text starts, if its lines are the file's own lines."""
    set_aside: bool = False
    """Left out of `plain`, because it is wrong."""

    def get(self, key: str) -> "Node | None":
        return self.entries().get(key)

    def entries(self) -> "dict[str, Node]":
        return self.content if isinstance(self.content, dict) else {}

    def items(self) -> "list[Node]":
        return [item for item in self.content if not item.set_aside] if isinstance(self.content, list) else []

    def plain(self) -> Any:
        if isinstance(self.content, dict):
            return {key: node.plain() for key, node in self.content.items() if not node.set_aside}
        return [item.plain() for item in self.items()] if isinstance(self.content, list) else self.content

    def trail(self, path: Sequence[str | int]) -> "list[Node]":
        """The nodes from here down a path into `plain()`, as far as they exist."""
        if not path:
            return [self]
        step = path[0]
        below = self.get(step) if isinstance(step, str) else next(iter(self.items()[step : step + 1]), None)
        return [self, *(below.trail(path[1:]) if below else [])]


@dataclass(frozen=True)
class RepeatedKey:
    key: str
    line: int
    first_line: int


def read_outline(text: str, file: Path) -> tuple[Node | None, list[RepeatedKey]]:
    """The file's one document, or None if it is empty, and the keys that it gives twice."""
    text = text.replace("\xa0", " ")  # as comes of copying from a web page
    builder = _Builder(YAML(typ="base", pure=True).parse(text), file)
    try:
        return builder.document(), builder.repeated
    except MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{file}:{line}: the control character U+{error.character:04X} is here. Remove it.") from None
    except (AssertionError, ValueError, OverflowError) as error:  # the parser's way with bad directives and escapes
        if isinstance(error, InputError):
            raise
        raise InputError(f"{file}: this is not valid YAML ({error}).") from None


def _syntax_error(error: MarkedYAMLError, text: str, file: Path) -> InputError:
    mark = error.problem_mark
    # An unclosed quote or bracket is only noticed further down; the place to mend is where it opened.
    if error.context_mark and any(word in error.context for word in ("quoted", "flow", "simple key")):
        mark = error.context_mark
    lines = text.split("\n")
    written = lines[min(mark.line, len(lines) - 1)]
    if "\t" in written:
        return InputError(f"{file}:{mark.line + 1}: this line has a tab. Use spaces instead.")
    if written.startswith("```"):
        hint = "Remove the ``` lines that were copied with it."
    elif "](" in written:
        hint = 'Put "quotes" round a sentence that marks a value, as in "to [Shiraz](destination)".'
    elif "{" in written or written.count(": ") > 1:
        hint = 'Put "quotes" round text that holds a brace or a colon, and close every bracket and quote.'
    else:
        hint = "Check the indentation, the space after each colon, and that every bracket and quote is closed."
    return InputError(f"{file}:{mark.line + 1}: this is not valid YAML ({error.problem}). {hint}")


class _Builder:
    """Works from the parser's events, so that a limit stops the reading as soon as it is passed."""

    def __init__(self, stream: Iterator[Any], file: Path) -> None:
        self.stream, self.file = stream, file
        self.repeated: list[RepeatedKey] = []
        self.anchors: dict[str, Node] = {}
        self.nodes = self.characters = 0

    def document(self) -> Node | None:
        root = None
        for event in self.stream:
            if isinstance(event, events.NodeEvent) and (node := self.node(event, 0)).content is not None:
                if root is not None:
                    raise self.refusal(node.line, "a second document starts here. Remove the '---' above it.")
                root = node
        return root

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refusal(line, f"'*{event.anchor}' refers to nothing above it. If it is text, quote it.")
            return self.copy(self.anchors[event.anchor], depth, line)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self.refusal(line, f"YAML tags such as '{event.tag}' are not read. If it is text, quote it.")
        node = Node(None, self.file, line)
        self.count(getattr(event, "value", None), depth, line)
        if isinstance(event, events.ScalarEvent):
            node.content = event.value if event.style or event.value not in ("", "~", "null") else None
            node.text_line = line + 1 if event.style == "|" else None
        elif isinstance(event, events.SequenceStartEvent):
            node.content = [self.node(item, depth + 1) for item in self.until_end()]
        else:
            node.content = self.mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for event in self.until_end():
            key, value = self.node(event, depth), self.node(next(self.stream), depth)
            if not isinstance(key.content, str):
                raise self.refusal(key.line, 'a key must be a word. Put "quotes" round text that starts with a brace.')
            value.line = key.line
            if key.content == "<<" and all(isinstance(part.content, dict) for part in value.items() or [value]):
                for part in value.items() or [value]:
                    merged = part.entries() | merged
            elif key.content in entries:
                self.repeated.append(RepeatedKey(key.content, key.line, entries[key.content].line))
            else:
                entries[key.content] = value
        return merged | entries

    def copy(self, node: Node, depth: int, line: int) -> Node:
        content = node.content
        self.count(content, depth, line)
        if isinstance(content, dict):
            content = {key: self.copy(value, depth + 1, line) for key, value in content.items()}
        elif isinstance(content, list):
            content = [self.copy(item, depth + 1, line) for item in content]
        return Node(content, node.file, node.line, node.text_line)

    def count(self, content: object, depth: int, line: int) -> None:
        self.nodes += 1
        self.characters += len(content) if isinstance(content, str) else 0
        if depth > MAX_DEPTH:
            raise self.refusal(line, f"this is nested deeper than the limit of {MAX_DEPTH} levels.")
        if self.nodes > MAX_NODES or self.characters > MAX_CHARACTERS:
            limits = f"{MAX_NODES:,} entries or {MAX_CHARACTERS:,} characters"
            raise self.refusal(line, f"with its aliases expanded, the file is over the limit of {limits}.")

    def refusal(self, line: int, message: str) -> InputError:
        return InputError(f"{self.file}:{line}: {message}")
