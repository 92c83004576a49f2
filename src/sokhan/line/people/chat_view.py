"""A chat as its visitor sees it: words, offers and results, and nothing of how the line came by them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Row, select

from sokhan.call.manager import CompiledTask
from sokhan.line import call_store
from sokhan.line.call_store import NoSuchCall
from sokhan.line.insight.buttons import buttons
from sokhan.line.insight.description import describe_line
from sokhan.line.insight.masks import Masks
from sokhan.line.line import Line
from sokhan.line.lineages import tasks_of
from sokhan.line.people import hand_offs, messages
from sokhan.line.store.schema import submissions, turns

Entry = dict[str, Any]
"""With a `key` that stays the same in every later view: some `text` `from` somebody, or a `card`."""

_OUTCOMES = {"accepted": "completed", "pending": "pending", "refused": "failed"}
_TURNS = select(*turns.c["number", "created", "heard", "reply"]).where(~turns.c.provisional).order_by(turns.c.number)


def chat_view(line: Line, call_id: str) -> dict[str, Any]:
    """`state` is `talking` to the line, `waiting` for an operator, `taken` by one, or `ended`."""
    with line.db.read() as connection:
        call, hand_off = call_store.call_row(connection, call_id), hand_offs.find(connection, call_id)
        rows = connection.execute(_TURNS.where(turns.c.call == call_id)).all()
        sent = {row.turn: row for row in connection.execute(select(submissions).where(submissions.c.call == call_id))}
        written = messages.of_chat(connection, call_id) if hand_off else []
    if not rows:
        raise NoSuchCall("there is no such call, or its transcript has expired")
    script, last = line.registry.script(call.task), rows[-1].reply
    masks = None if call.kept == "all" else line.masks
    timed = [*_from_turns(script, rows, sent, call.task, masks)]
    timed += [(each["created"], {"key": each["key"], "from": each["sender"], "text": each["text"]}) for each in written]
    entries = [entry for _, entry in sorted(timed, key=lambda pair: pair[0])]
    with_a_person = hand_off.status if hand_off and hand_off.status in hand_offs.IN_A_CHAT else None
    view = {"turn": last["turn"], "state": with_a_person or ("ended" if last["done"] else "talking")}
    view |= {"entries": entries, "buttons": buttons(script, last), "timed_out": last.get("timed_out", False)}
    return view | {"takes_rating": bool(script.lead), "calls_back": script.task.hand_off.call_back}


def _from_turns(
    script: CompiledTask, rows: Sequence[Row], sent: Mapping[int, Row], version: int, masks: Masks | None
) -> Iterator[tuple[float, Entry]]:
    offered, at = None, 0.0
    for row in rows:
        reply, entries = row.reply, list[Entry]()
        entries += [{"key": f"said-{row.number}", "from": "visitor", "text": row.heard}] * bool(row.heard)
        entries += [{"key": f"reply-{row.number}", "from": "line", "text": reply["say"]}] * bool(reply["say"])
        if reply["offer"] and reply["offer"] != offered:
            cells = _rows(script, reply.get("task"), reply["offer"])
            entries.append({"key": f"offer-{row.number}", "card": "offer", "rows": cells})
        ended = reply.get("finished") or ({} if script.task.subtasks else reply)
        if ended.get("outcome") == "pending" or (ended.get("outcome") == "completed" and row.number in sent):
            card = _result(script, ended.get("task"), sent.get(row.number), version, masks)
            entries += [{"key": f"result-{row.number}", **card}] * (not script.lead)
        offered, at = reply["offer"] or offered, max(at, row.created)  # servers' clocks may differ
        yield from ((at, entry) for entry in entries)


def _result(script: CompiledTask, task: str | None, sent: Row | None, version: int, masks: Masks | None) -> Entry:
    """As it stands now, since a backend may answer late. A refused submission is not kept."""
    card: Entry = {"card": _OUTCOMES[sent.status] if sent else "failed", "title": _parts(script, task)[0], "rows": []}
    if not sent or sent.status == "refused":
        return card
    values = {name: value for name, value in sent.result.items() if name not in (sent.withheld or ())}
    shown = {"result": values, "reference": sent.reference}
    shown = masks.result(version, task, values, sent.reference) if masks else shown
    is_given = sent.status == "accepted" and tasks_of(script.task)[sent.task_name].give_reference
    return card | {"reference": shown["reference"] if is_given else None, "rows": _rows(script, task, shown["result"])}


def _rows(script: CompiledTask, task: str | None, values: Mapping[str, Any]) -> list[dict[str, Any]]:
    parts = _parts(script, task)[1]
    return [
        {key: parts[name].get(key) for key in ("label", "kind", "unit")} | {"value": value}
        for name, value in values.items()
        if name in parts
    ]


@lru_cache(256)
def _parts(script: CompiledTask, task: str | None) -> tuple[str | None, dict[str, dict[str, Any]]]:
    """A task's label, and its slots and fields by name."""
    line = describe_line(script.task)
    own = next((each for each in line["tasks"] if each["name"] == task), line)
    return own.get("label"), {part["name"]: part for part in (*own["slots"], *own["fields"])}
