"""The files that a task file names: value lists, a grammar, hearings and functions."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from symtable import symtable

from sokhan.errors import InputError
from sokhan.files.outline import Node
from sokhan.files.spelling import did_you_mean, suggest
from sokhan.files.tables import read_table
from sokhan.files.text import read_text
from sokhan.task.form import ERROR_PRESETS, NO_ENCODER, error_source
from sokhan.task.hearings import read_hearings
from sokhan.task.language_files import MAX_GRAMMAR_BYTES, imported_grammars, sentence_lines
from sokhan.task.problems import Problem, ProblemsFound
from sokhan.task.slots import MAX_VALUES

Reader = Callable[[Node, str], None]


def attach_files(root: Node, places: Iterable[tuple[str, ...]], language: str) -> Iterator[Problem]:
    """Put what each named file holds in the place of its name, in the task at each of these paths."""
    value_list = cache(lambda path: _value_list(path, language))  # slots and tasks often share a list
    for place in places:
        for problem in _attach(root.trail(place)[-1], language, value_list):
            yield problem.under(*place)


def _attach(root: Node, language: str, value_list: Callable[[Path], list[Node]]) -> Iterator[Problem]:
    def values(node: Node, name: str) -> None:
        if not _beside(node, name).suffix and not _beside(node, name).is_file():
            raise InputError(f"'{name}' is not a file. Write [{name}] for a list, or name a CSV file.")
        node.content = value_list(_beside(node, name))

    def grammar(node: Node, name: str) -> None:
        if not re.search(r"[\n;=<]", name):  # every JSGF rule has these, and a file's name does not
            node.content = read_text(_beside(node, name), MAX_GRAMMAR_BYTES, language)
            node.file, node.line, node.text_line = _beside(node, name), 1, 1
        if imported := imported_grammars(node, language):
            root.entries()["imports"] = Node(imported, node.file, node.line)

    def examples(node: Node, name: str) -> None:
        if (path := _beside(node, name)).suffix != ".txt":
            raise InputError(f"'{name}' is not a .txt file. Name one with a sentence a line, or write a list.")
        node.content = [Node(text, path, line) for line, text in sentence_lines(path, language).items()]

    slots, errors = root.trail(("slots",))[-1], root.trail(("callers", "errors"))[-1]
    readers: dict[tuple[str, ...], Reader] = {("grammar",): grammar, ("callers", "errors"): _hearings}
    readers |= {("examples",): examples, ("callers", "corpus"): _corpus}
    readers |= {("speech", "recordings"): _path, ("speech", "model"): _model, ("speech", "voice"): _model}
    readers |= {("speech", "adaptation"): _path}
    readers |= {("speech", part, "function"): _defined_function for part in ("recogniser", "synthesiser")}
    readers |= {("encoder",): _encoder, ("understanding", "function"): _defined_function}
    readers |= {("backend", "function"): _function, ("table", "function"): _function}
    readers |= {("hand_off", "notify", "function"): _function}
    for section in ("slots", "side_requests"):
        readers |= {(section, name, "lookup", "function"): _function for name in root.trail((section,))[-1].entries()}
    readers |= {("slots", slot, "values"): values for slot in slots.entries()}
    readers |= {("callers", "errors", slot): _hearings for slot in errors.entries()}
    for path, read in readers.items():
        trail = root.trail(path)
        if len(trail) > len(path) and isinstance(name := trail[-1].content, str):
            try:
                read(trail[-1], name.strip())
            except InputError as error:
                yield Problem(path, str(error))
            except OSError as error:  # as for a name that is too long
                yield Problem(path, f"this file cannot be read: {error.strerror}")


def _beside(node: Node, name: str) -> Path:
    return node.file.parent / name.replace("\\", "/")


def _value_list(path: Path, language: str) -> list[Node]:
    rows = [row for row in read_table(path, ["value"], ["aliases", "keypad"], language).rows if not row.empty]
    if not rows:
        raise InputError(f"{path}: there are no values under the header. Add a row for each.")
    if len(rows) > MAX_VALUES:
        raise InputError(f"{path}: the list is over the limit of {MAX_VALUES:,} values.")
    found: dict[tuple[str, str], tuple[int, list[Node]]] = {}
    for line, cells, *_ in rows:
        # An unclosed quote takes in the rows below it.
        if any("\n" in cell for cell in cells.values()):
            raise InputError(f"{path}:{line}: a cell runs over several lines. Close its quote, or remove the break.")
        # An export may name a value on several rows. Only different codes make them different things.
        _, aliases = found.setdefault((cells["value"], cells["keypad"]), (line, []))
        aliases += [Node(alias, path, line) for alias in cells["aliases"].split("|") if alias.strip()]
    entries = []
    for (value, code), (line, aliases) in found.items():
        entry = {"value": value, "aliases": aliases, "keypad": code or None}
        whole = {key: Node(content, path, line) for key, content in entry.items()} if aliases or code else None
        entries.append(Node(whole or value, path, line))  # a bare name, as most are, is far cheaper to carry
    return entries


def _path(node: Node, name: str) -> None:
    node.content = str(_beside(node, name).resolve())


def _model(node: Node, name: str) -> None:
    if _beside(node, name).exists():  # otherwise it is a name on the hub
        _path(node, name)


def _encoder(node: Node, name: str) -> None:
    if name.casefold() == NO_ENCODER:
        node.content = NO_ENCODER
    elif (path := _beside(node, name)).is_dir():
        _path(node, name)
    elif path.exists() or not re.fullmatch(r"\w[\w.-]*/[\w.-]+", name):
        raise InputError(f"{path}: there is no such folder. Name one, a model on the hub as OWNER/NAME, or 'none'.")


def _corpus(node: Node, name: str) -> None:
    if not (path := _beside(node, name)).is_file():
        raise InputError(f"{path}: there is no such corpus file.")
    _path(node, name)


def _function(node: Node, name: str) -> None:
    file, _, function = name.rpartition(":")
    if not file.endswith(".py"):
        return  # validation reports it
    if not (path := _beside(node, file)).is_file():
        raise InputError(f"{path}: there is no such Python file.")
    node.content = f"{path.parent.resolve() / path.name}:{function}"  # a linked file keeps its own folder


def _defined_function(node: Node, name: str) -> None:
    """The file is read, and not run."""
    _function(node, name)
    path, _, function = str(node.content).rpartition(":")
    if not (path.endswith(".py") and function.isidentifier()):
        return  # validation reports it
    source = Path(path).read_bytes()
    try:
        symbols = symtable(decode_source(source), path, "exec").get_symbols()
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path}: this is not Python: {error}") from None
    names = [each.get_name() for each in symbols if each.is_local() or each.is_declared_global()]
    if function not in names and not re.search(rb"import\s*\*", source):
        raise InputError(f"{path} has no function '{function}'. {did_you_mean(function, names) or ''}".strip())


def _hearings(node: Node, name: str) -> None:
    try:
        if name in ERROR_PRESETS or isinstance(error_source(name), float):
            return
    except ProblemsFound:
        return  # validation reports it
    path = _beside(node, name)
    if not path.suffix and not path.is_file():
        raise InputError(f"'{name}' is not a preset, a share such as 0.15 or a file. {suggest(name, ERROR_PRESETS)}")
    read_hearings(path)
    _path(node, name)
