"""What the person who takes a call is told: who is ringing, why, and what is known already."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row, select

from sokhan.language.desk import desk_words
from sokhan.language.wording.written import Writer
from sokhan.line import call_store
from sokhan.line.insight.masks import Masks
from sokhan.line.insight.transcripts import submitted
from sokhan.line.people.hand_offs import NEWS
from sokhan.line.policy_registry import PolicyRegistry
from sokhan.line.privacy import MASK
from sokhan.line.store.schema import calls, hand_offs, turns
from sokhan.task.hand_off import CALL_BACK
from sokhan.task.line import TASK_SLOT

MOST_LISTED = 200
BRIEFED = select(hand_offs, calls.c.caller, calls.c.task).join(calls)
_OPEN = hand_offs.c.status.in_([*NEWS, "taken"]) & ((hand_offs.c.status != "missed") | calls.c.caller.is_not(None))

Brief = dict[str, Any]


def open_briefs(connection: Connection, masks: Masks) -> list[Brief]:
    """Those who are waiting now come first, and then the oldest."""
    later = hand_offs.c.status != "waiting", hand_offs.c.status == "missed"
    rows = connection.execute(BRIEFED.where(_OPEN).order_by(*later, hand_offs.c.created).limit(MOST_LISTED)).all()
    return [brief_of(connection, row, masks) for row in rows]


def brief_for(connection: Connection, call_id: str, masks: Masks) -> Brief | None:
    row = connection.execute(BRIEFED.where(hand_offs.c.call == call_id)).first()
    return brief_of(connection, row, masks) if row else None


def brief_of(connection: Connection, row: Row, masks: Masks | None) -> Brief:
    """Without `masks` it has the private values too, as a backend does."""
    turn = call_store.turn_row(connection, row.call, row.turn)
    reply = turn.reply if turn else {}
    known = {slot: value for slot, value in (reply.get("known") or {}).items() if slot != CALL_BACK}
    spoke = select(turns.c.heard).where(turns.c.call == row.call, turns.c.number <= row.turn, turns.c.heard != "")
    brief = {key: getattr(row, key) for key in ("call", "created", "status", "reason", "request", "caller", "number")}
    brief |= {"task": reply.get("task"), "said": connection.scalar(spoke.order_by(turns.c.number.desc()).limit(1))}
    brief |= {"known": known, "results": submitted(connection, [row.call], masks)[row.call]}
    if masks:
        brief |= {"caller": masks.caller(row.task, row.caller), "known": masks.values(row.task, brief["task"], known)}
    return brief


def in_words(brief: Brief, registry: PolicyRegistry, version: int) -> str:
    """In the line's language, for a telephone's display or a voice. `version` is the call's."""
    line = registry.script(version)
    script, words = line.subtask(brief["task"]) if brief["task"] else line, desk_words(line.task.language)
    writer = Writer(line.understander.grammar.language)

    def parts() -> Iterator[str]:
        yield words.reasons[brief["reason"]].format(request=(brief["request"] or "").replace("_", " "))
        yield (script.task.description or "").rstrip(".") if brief["task"] else ""
        known = {slot: value for slot, value in brief["known"].items() if slot != TASK_SLOT and value != MASK}
        if not script.lead:
            said = (script.prompter.phrase(slot, tuple(v) if isinstance(v, list) else v) for slot, v in known.items())
            yield line.understander.grammar.language.comma.join(said)
        for result in (each for each in brief["results"] if each["reference"] != MASK):
            yield words.results[result["outcome"]].format(reference=writer.value("code", result["reference"]))

    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts() if part)
