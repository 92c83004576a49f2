"""A call as the moves that made it. Stored with each turn, they let any server take the call up again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sokhan.call.call import Call
from sokhan.call.leaving import goodbye_in
from sokhan.call.search.frame import SearchFrame
from sokhan.dialogue.stored_names import actions_in, choices_in, stored_kind
from sokhan.errors import InputError
from sokhan.language.acts import Act, ActKind, Prompt, leading_acts

VERSION = 2
_SURE_GOODBYE_OF_0002 = 0.5

Move = dict[str, Any]
"""`do` names one of the call's methods. `action`, its `slot` and `probability` are the decision that followed.
`found` is what a search's table answered, and `answer` what a lookup did, less any rows. `typed` says that the
caller's words were, and `transfers` whether a person could then take the call, where that changes from turn to turn.
Version 1 had no `version`, and a number, `choice`, for the action."""


def taking(acts: Sequence[Act], typed: bool = False) -> Move:
    return {"do": "take", "acts": [act.as_json() for act in acts]} | ({"typed": True} if typed else {})


def acts_of(move: Move) -> list[Act]:
    return [Act.from_json(act) for act in move["acts"]]


def make(call: Call, move: Move) -> Call:
    if move.get("version", VERSION) > VERSION:
        raise InputError("a newer Sokhan stored this call")
    if move["do"] != "start" and "found" in move:
        call = call.recalling(move["found"])
    if move.get("transfers", call.transfers) != call.transfers:
        call = replace(call, transfers=move["transfers"])
    match move["do"]:
        case "take":
            is_of_0002 = "choice" in move and "at" not in move
            acts = acts_of(move)
            call = _taken_as_in_0002(call, acts) if is_of_0002 else call.take(acts, move.get("typed", False))
        case "refused":
            call = call.refused(move["slots"], move.get("say"))
        case "accepted":
            call = call.accepted(move.get("reference"), move.get("say"))
        case "unanswered":
            call = call.unanswered()
        case "answered":
            call = call.answered(move["answer"])
        case "barred":
            call = call.barred()
        case "hand_off":
            call = call.hand_off()
        case "hang_up":
            call = call.hang_up()
        case "nobody_came":
            call = call.nobody_came()
    return call.deciding(_choice(move, call), move["probability"]) if "probability" in move and not call.done else call


def noted(move: Move, after: Call) -> Move:
    """The move as it is stored, with what came of it."""
    dialogue = after.dialogues[-1]
    decision, slots = dialogue.decision, tuple(dialogue.manager.script.tracked)
    found: Move = {"found": list(after.stack.findings)} if after.stack.findings else {}
    if "rows" in (answer := move.get("answer") or {}):
        found["answer"] = {key: part for key, part in answer.items() if key != "rows"}
    if decision.choice.item() == dialogue.manager.script.domain.listening:  # a search has yet to get its first rows
        return {"version": VERSION} | move | found
    kind, slot = actions_in(stored_kind(decision.action).order, len(decision.action.ask))[decision.choice.item()]
    decided = {
        "action": kind,
        "slot": None if slot is None else slots[slot],
        "probability": decision.probability.item(),
    }
    return {"version": VERSION} | move | found | decided


def _choice(move: Move, call: Call) -> int:
    """The stored action's place in today's action space of the frame in hand."""
    dialogue = call.dialogues[-1]
    stored, slots = stored_kind(dialogue.action), tuple(dialogue.manager.script.tracked)
    if "version" in move:
        action = move["action"], None if move["slot"] is None else slots.index(move["slot"])
    else:
        action = actions_in(stored.first_order, len(slots))[move["choice"]]
    return choices_in(stored.order, len(dialogue.action.ask))[action]


def _taken_as_in_0002(call: Call, acts: Sequence[Act]) -> Call:
    """That database's calls checked no faint goodbye: a search asked "Anything else?", and a booking went on.

    They also took `book` at a read-back for a yes.
    """
    now: dict[str, ActKind] = {"book": "yes"} if call.prompt.kind == "read_back" else {}
    if (goodbye_in(acts) or 0) < _SURE_GOODBYE_OF_0002:
        now["bye"] = "thanks"
        if isinstance(search := call.frames[-1], SearchFrame) and acts and leading_acts(acts)[0].kind == "bye":
            asking = call.stack.moving(call.now, turns=1).become(search.saying(Prompt("anything_else")))
            return replace(call, agenda=replace(call.agenda, stack=asking))
    return call.take([replace(act, kind=now.get(act.kind, act.kind)) for act in acts])
