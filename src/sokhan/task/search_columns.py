"""Fills in what a search task's file leaves to its table: each column's kind, values and role, and the fields."""

import re
from collections.abc import Iterable, Iterator

from sokhan.errors import InputError
from sokhan.files.outline import Node
from sokhan.files.spelling import suggest
from sokhan.task.cells import may_be, resembles, units_of
from sokhan.task.layout import DATE_SUFFIX
from sokhan.task.limits import MAX_NUMBER
from sokhan.task.problems import Problem
from sokhan.task.search import ORDERED_KINDS
from sokhan.task.search_roles import identifies, is_personal, schedule_of, title_of
from sokhan.task.sheet import Sheet, column_name, folded, read_sheet
from sokhan.task.slots import MAX_VALUES
from sokhan.task.table_words import table_words, words_in

_SAMPLE = 100  # cells that spare reading a long column as a kind that it plainly is not
_DIGITS = re.compile(r"\+?[\d ().-]{4,30}")
_NAMED = re.compile(r"\{([^{}]+)\}")


def attach_table(root: Node, language: str) -> Iterator[Problem]:
    """Changes nothing in a task that names no table. Lists of values must be read in already."""
    if not (table := root.get("table")):
        return
    slots, fields = _by_name(root.get("slots")), _by_name(root.get("fields"))
    book = root.trail(("book",))[-1]
    booked = [item.content for item in book.items() or [book]]
    searched = {name: slot for name, slot in slots.items() if name not in booked and isinstance(slot.content, dict)}
    if table.get("webhook") or table.get("function"):
        yield from _without_a_file(root, table, searched, fields)
        return
    try:
        sheet = _sheet(root, table, (*searched,), language)
    except InputError as error:
        for slot in searched.values():
            slot.set_aside = True
        yield Problem(("table",), str(error))
        return
    for name, slot in searched.items():
        if identifies(sheet, column_name(name), _text(slot, "label")):
            _default(slot, "identifies", "true")
    personal = any(map(_is_identifying, searched.values()))
    if not root.get("fields"):
        fields = {name: Node({}, root.file, table.line) for name in _named_columns(root, sheet, personal)}
        root.entries()["fields"] = Node(fields, root.file, table.line)
        if not root.get("withheld"):
            root.entries()["withheld"] = _the_rest(table, sheet, [*slots, *fields])
    for name, field in fields.items():
        if is_personal(sheet, column_name(name), _text(field, "label")):
            _default(field, "identifies", "true")
    columns = searched | fields
    if not (root.get("schedule") or personal):  # a person's own trip is still theirs once it has begun
        _add_schedule(root, table, sheet, searched, columns)
    yield from _time_columns(root, sheet, columns)
    for slot in slots.values():  # a number, even while most rows say "full"
        if (name := _text(slot, "up_to")) in columns and _counts(sheet.columns.get(column_name(name), ())):
            _default(columns[name], "kind", "number")
    for section, named in (("slots", searched), ("fields", fields), ("withheld", _by_name(root.get("withheld")))):
        for name, column in named.items():
            if problem := _fill(column, column_name(name), sheet, section):
                yield Problem((section, name), *problem)


def _without_a_file(root: Node, table: Node, searched: dict[str, Node], fields: dict[str, Node]) -> Iterator[Problem]:
    """A backend is asked only in mid-call, so all that there is to go by is the task."""
    slots = root.trail(("slots",))[-1].entries()
    _by_name(root.get("withheld"))
    columns = searched | fields
    for name in columns.keys() & {_text(slot, "up_to") for slot in slots.values()}:
        _default(columns[name], "kind", "number")
    for slot in searched.values():
        if _text(slot, "kind") in ("code", "digits", "name"):
            _default(slot, "identifies", "true")
    days, times = ([name for name in columns if _text(columns[name], "kind") == kind] for kind in ("date", "time"))
    books = bool(root.get("book")) and _text(root, "book").casefold() != "false"
    if schedule := root.get("schedule"):
        for role, name in ((role, _text(schedule, role)) for role in ("day", "leaves", "arrives")):
            if name and name not in columns:
                yield Problem(("schedule", role), f"there is no slot or field '{name}'", suggest(name, columns))
    elif books and len(days) == 1 and not any(map(_is_identifying, searched.values())):
        roles = {"day": days[0]} | ({"leaves": times[0]} if len(times) == 1 else {})
        roles_in = {role: Node(name, table.file, table.line) for role, name in roles.items()}
        root.entries()["schedule"] = Node(roles_in, table.file, table.line)


def _sheet(root: Node, table: Node, wanted: tuple[str, ...], language: str) -> Sheet:
    file = table.get("file") or table
    if not isinstance(file.content, str):
        raise InputError("name the table's file, as in 'table: buses.csv'")
    path = (root.file.parent / file.content.strip().replace("\\", "/")).absolute()
    sheet = read_sheet(path, _text(table, "name") or None, wanted, language)
    if not sheet.lines:
        raise InputError(f"{path}: the table has no rows. Add at least one under the header.")
    file.content = str(path)
    return sheet.stated(_text(table, "decimal"), _text(table, "dates"))


def _text(node: Node, key: str) -> str:
    return entry.content.strip() if (entry := node.get(key)) and isinstance(entry.content, str) else ""


def _default(node: Node, key: str, text: str) -> None:
    node.entries().setdefault(key, Node(text, node.file, node.line))


def _is_identifying(slot: Node) -> bool:
    return any(_text(slot, key).casefold() in ("true", "yes", "on", "1") for key in ("identifies", "private"))


def _named_columns(root: Node, sheet: Sheet, personal: bool) -> list[str]:
    """With no `fields`, those that the task's sentences and limits name. The default offer names a row's title."""
    slots = root.trail(("slots",))[-1].entries()
    sentences = [root.get("offer"), root.get("read_back"), *(slot.get("tell") for slot in slots.values())]
    sentences += [prompts.get("completed")] if (prompts := root.get("prompts")) else []
    named = {name for node in sentences if node for name in _NAMED.findall(str(node.plain()))}
    named |= {_text(slot, "up_to") for slot in slots.values()} | {column_name(name) + DATE_SUFFIX for name in slots}
    named |= {title_of(sheet) or ""} if not (personal or root.get("offer")) else set()
    taken = set(map(column_name, slots))
    return [name for name in sheet.columns if name in named and name not in taken]


def _the_rest(table: Node, sheet: Sheet, named: list[str]) -> Node:
    """The columns that a task does not name. It has not asked for them, so one that cannot be read is kept as text."""
    rest, taken = {}, set(map(column_name, named))
    for name in (name for name in sheet.columns if name not in taken):
        kind = _likely_kind(name, cells := sheet.first_lines(name), is_slot=False)
        rest[name] = Node({}, table.file, table.line)
        _default(rest[name], "kind", kind if kind and not _first_mistake(sheet, kind, cells) else "text")
    return Node(rest, table.file, table.line)


def _add_schedule(root: Node, table: Node, sheet: Sheet, searched: dict[str, Node], columns: dict[str, Node]) -> None:
    names = {column_name(name): name for name in columns}
    labels = {column_name(name): _text(column, "label") for name, column in columns.items()}
    books = bool(root.get("book")) and _text(root, "book").casefold() != "false"
    found = schedule_of(sheet, [*map(column_name, searched)], labels, books)
    if found:
        roles = {role: Node(names.get(name, name), table.file, table.line) for role, name in found.items()}
        root.entries()["schedule"] = Node(roles, table.file, table.line)


def _time_columns(root: Node, sheet: Sheet, columns: dict[str, Node]) -> Iterator[Problem]:
    """Checks the schedule's columns. Those that callers are not told are checked only here."""
    if not (schedule := root.get("schedule")):
        return
    for role in ("day", "leaves", "arrives"):
        if not (name := _text(schedule, role)):
            continue
        if column_name(name) not in sheet.columns:
            yield Problem(("schedule", role), f"{sheet.path.name} has no column '{name}'", suggest(name, sheet.columns))
            continue
        cells, kind = sheet.first_lines(column_name(name)), "date" if role == "day" else "time"
        if kind == "date" and not any(may_be(kind, cell) for cell in cells):  # weekdays
            continue
        if name in columns and not (columns[name].get("values") or _text(columns[name], "kind") in ("list", "text")):
            _default(columns[name], "kind", kind)
        elif role != "arrives" and (wrong := _first_mistake(sheet, kind, cells)):
            yield Problem(("schedule", role), wrong, "If rows never leave, write 'schedule: false'.")


def _by_name(section: Node | None) -> dict[str, Node]:
    """A list of names, or a name with nothing under it, leaves everything to the defaults."""
    if section is None:
        return {}
    names = [section] if isinstance(section.content, str) else section.items()
    if section.content == [] or (names and all(isinstance(name.content, str) for name in names)):
        section.content = {str(name.content): Node(None, name.file, name.line) for name in names}
    for entry in section.entries().values():
        entry.content = {} if entry.content is None else entry.content
    return section.entries()


def _fill(column: Node, name: str, sheet: Sheet, section: str) -> tuple[str, str] | None:
    """Gives what is wrong and how to mend it, if anything is."""
    is_slot = section == "slots"
    if name not in sheet.columns:
        hint = " A slot that only a booking needs goes under 'book' too." * is_slot
        return f"{sheet.path.name} has no column '{name}'", suggest(name, sheet.columns) + hint
    keys, cells = column.entries(), sheet.first_lines(name)
    if "kind" not in keys and "values" not in keys:
        if is_slot and _is_identifying(column) and _are_digits(cells):
            _default(column, "kind", "digits")
            if len(lengths := {sum(map(str.isdecimal, cell)) * ("+" not in cell) for cell in cells}) == 1 and min(
                lengths
            ):
                _default(column, "length", str(min(lengths)))
        elif kind := _likely_kind(name, cells, is_slot):
            _default(column, "kind", kind)
    given = keys["kind"].content if "kind" in keys else "list"
    if given in ORDERED_KINDS:
        if wrong := _first_mistake(sheet, str(given), cells):
            return wrong, f"Or give the column 'kind: {'list' if is_slot else 'text'}'."
        if given == "number" and is_slot:
            _default(column, "max", str(MAX_NUMBER))
        for unit in units_of(cells) if given == "number" and section != "withheld" else ():
            _default(column, "unit", unit)
    elif given == "list" and is_slot:
        if len(cells) > MAX_VALUES:
            return f"the column has {len(cells):,} values, and the limit is {MAX_VALUES:,}", "Make it a field."
        _add_values(keys.setdefault("values", Node([], column.file, column.line)), cells, sheet)
        if keys["values"].content == []:
            return f"the column '{name}' is empty in every row", "Fill it in, or remove the slot."
    return None


def _first_mistake(sheet: Sheet, kind: str, cells: dict[str, int]) -> str | None:
    wrong = (text for text, value in sheet.read_as(kind, cells).items() if value is None)
    return next((sheet.mistake(kind, text, cells[text]) for text in wrong), None)


def _counts(cells: Iterable[str]) -> bool:
    texts = {" ".join(words_in(cell)) for cell in set(cells)}
    return texts == {""} or any(text in table_words().sold_out or text[:1].isdecimal() for text in texts)


def _are_digits(cells: dict[str, int]) -> bool:
    figured = [cell for cell in cells if any(map(str.isdecimal, cell))]
    plain = all(_DIGITS.fullmatch(cell) and not resembles("date", cell) for cell in figured)
    return plain and 2 * len(figured) > len(cells)


def _likely_kind(name: str, cells: dict[str, int], is_slot: bool) -> str | None:
    """A slot goes by most of its cells, so that a slip in one is reported rather than turning times into a list."""
    figured = [cell for cell in cells if any(map(str.isdecimal, cell))]
    is_amount = table_words().is_header("amount", name)
    if set(figured) <= {"0", "1"} or (2 * len(figured) <= len(cells) and not is_amount):
        return None
    if any(cell.isdecimal() and len(cell) > len(str(MAX_NUMBER)) for cell in figured):  # telephone numbers
        return None
    if figured and table_words().is_header("day", name) and all(may_be("date", cell) for cell in figured):
        return "date"
    for kind in ORDERED_KINDS:
        if not any(resembles(kind, cell) for cell in figured[:: len(figured) // _SAMPLE + 1]):
            continue
        alike = sum(resembles(kind, cell) for cell in figured)
        if 2 * alike > len(figured) if is_slot else alike == len(figured) and len(units_of(figured)) < 2:
            return kind
    return "number" if is_slot and is_amount and 2 * len(figured) > len(cells) else None


def _add_values(values: Node, cells: dict[str, int], sheet: Sheet) -> None:
    """A cell that the task lists already, as a value or an alias, adds nothing."""
    if not isinstance(values.content, list):
        return
    entries = [*values.content]  # slots may share one list
    names = [
        node.content
        for entry in entries
        for part in entry.entries().values() or [entry]
        for node in part.items() or [part]
    ]
    seen = {folded(name) for name in names if isinstance(name, str)}
    for text, line in sorted(cells.items()):  # so that moving rows about does not change the task
        if (key := folded(text)) not in seen:
            seen.add(key)
            entries.append(Node(text, sheet.path, line))
    values.content = entries
