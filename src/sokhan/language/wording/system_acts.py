"""The dialogue acts that the line's questions, notes and endings perform."""

from collections.abc import Mapping, Sequence
from typing import Literal

from sokhan.language.acts import Note
from sokhan.language.wording.segments import SystemAct, in_json
from sokhan.task.search import Cell

SystemActName = Literal[
    "greet",
    "notify",
    "request",
    "open_request",
    "request_more",
    "select",
    "implicit_confirm",
    "confirm",
    "read_back",
    "offer",
    "confirm_offer",
    "inform",
    "inform_count",
    "affirm",
    "negate",
    "no_match",
    "no_other",
    "suggest",
    "relax",
    "offer_keypad",
    "confirm_leave",
    "offer_resume",
    "offer_retry",
    "answer",
    "message",
    "reference",
    "notify_success",
    "notify_pending",
    "notify_failure",
    "hand_off",
    "goodbye",
    "action",
]
Notice = Literal[Note, "way_out", "no_person", "nobody_free", "busy", "nobody_in", "opens", "call_back"]
"""What `notify` may tell."""

STANDING = {"request", "open_request", "request_more", "select", "confirm", "read_back", "confirm_offer", "relax"}
STANDING |= {"confirm_leave", "offer_resume", "offer_retry"}
"""The acts that wait for an answer."""

_BY_KIND: dict[str, tuple[SystemActName, ...]] = {
    "leave": ("confirm_leave",),
    **dict.fromkeys(("anything_else", "more"), ("request_more",)),
    "retry": ("offer_retry",),
    **dict.fromkeys(("go_on", "change"), ("open_request",)),
    "completed": ("notify_success", "goodbye"),
    "pending": ("notify_pending", "goodbye"),
    "failed": ("notify_failure", "goodbye"),
    "handed_off": ("hand_off",),
    **dict.fromkeys(("left", "hung_up", "farewell"), ("goodbye",)),
}
_LAST_NOTICES = ("no_person", "nobody_free", "busy", "call_back")


def act(name: SystemActName, **about: object) -> SystemAct:
    return {"act": name, **about}


def for_each(name: SystemActName, values: Mapping[str, Cell]) -> tuple[SystemAct, ...]:
    return tuple([{"act": name, "slot": slot, "value": in_json(value)} for slot, value in values.items()])


def requests(ask: Sequence[str], choices: Sequence[Cell] = ()) -> tuple[SystemAct, ...]:
    return (*(act("request", slot=slot) for slot in ask), *(act("select", slot=ask[0], value=one) for one in choices))


def plain_acts(kind: str) -> tuple[SystemAct, ...]:
    """Of an ending, or of a question that is about no slot."""
    if kind in _LAST_NOTICES:
        return act("notify", note=kind), act("goodbye")
    if kind == "one_moment":
        return (act("notify", note=kind),)
    return tuple(map(act, _BY_KIND.get(kind, ())))


def note_acts(note: Note, about: Sequence[str] = (), values: Sequence[Cell] = ()) -> tuple[SystemAct, ...]:
    """One for each slot that the note is about, with the value that it names there, if it does."""
    if note == "greeting":
        return (act("greet"),)
    noted = act("notify", note="help" if note == "help_alone" else note)
    if values:
        return tuple(noted | {"slot": slot, "value": value} for slot, value in zip(about, values, strict=True))
    return tuple(noted | {"slot": slot} for slot in about) or (noted,)
