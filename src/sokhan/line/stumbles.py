"""The questions that a call was asked, and at which of them its caller had to repeat, left or went to a person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sqlalchemy import Row

from sokhan.language.acts import Act, is_understood, leading_acts
from sokhan.line.replies import Reply

TROUBLES = ("repeated", "left", "person")
WHOLE_TASK = ""
"""Stands for any of a task's questions."""
Place = tuple[str, str]
"""A task's name, which is empty between tasks and on a line of one, and a question: `ask SLOT`, `confirm SLOT`,
`read_back`, `offer`, `more` or `open`."""

_ENDINGS = {"handed_off": "person", "hung_up": "left", "failed": "left"}
_MISSED = {"unfit", "unplaced", "past", "unsure", "invalid"}
_BY_ACT = {"read_back": "read_back", "request_more": "more", "offer_resume": "more", "confirm_offer": "offer"}
_ASIDES = {"confirm_leave", "offer_retry"}  # the question before these still stands


def stumbles(rows: Sequence[Row]) -> dict[Place, set[str]]:
    """`rows` are a call's turns, in order."""
    found, places = defaultdict[Place, set[str]](set), list[Place]()
    for asking, answered in pairwise(rows):
        if asking.reply["done"] or asking.action == "handed_off":
            break
        task = asking.reply.get("task") or ""
        if _ASIDES.isdisjoint(act["act"] for act in asking.reply.get("acts", ())):
            places = [(task, question) for question in _questions(asking.reply)]
        met = [(place, _ending(place, answered)) for place in places]
        met += [((task, question), "repeated") for question in _repeated(asking.reply, answered)]
        for place, trouble in met:
            for each in (place, (place[0], WHOLE_TASK)):
                found[each].update(filter(None, [trouble]))
    return found


def _questions(reply: Reply) -> list[str]:
    named = [_BY_ACT[act["act"]] for act in reply.get("acts", ()) if act["act"] in _BY_ACT]
    if named or reply["ask"]:
        return named[:1] or [f"ask {slot}" for slot in reply["ask"]]
    return ["read_back"] if len(reply["check"]) > 1 else [f"confirm {slot}" for slot in reply["check"]] or ["open"]


def _ending(place: Place, answered: Row) -> str | None:
    """To leave when asked whether there is anything else is no trouble."""
    trouble = _ENDINGS.get(answered.action)
    return None if (place[1], trouble) == ("more", "left") else trouble


def _repeated(reply: Reply, answered: Row) -> Iterator[str]:
    """The questions whose answers were missed, or were taken wrongly."""
    if answered.confidence is None:  # the caller did not speak
        return
    acts, questions = leading_acts([*map(Act.from_json, answered.acts)]), _questions(reply)
    kinds, said = {act.kind for act in acts}, {act.slot for act in acts if act.kind in ("inform", "deny")}
    refuses = "no" in kinds and not reply["ask"] and bool(reply["check"])
    if not is_understood(acts) or kinds <= _MISSED or refuses:
        yield from questions
    again = said & {*reply["ask"]} & {*answered.reply["ask"]} if answered.reply.get("task") == reply.get("task") else ()
    changed = (slot for slot in said & reply["check"].keys() if _is_put_right(slot, reply, acts))
    yield from (f"ask {slot}" for slot in (*again, *changed))


def _is_put_right(slot: str, reply: Reply, acts: Sequence[Act]) -> bool:
    own = next(act for act in acts if act.slot == slot and act.kind in ("inform", "deny"))
    return own.kind == "deny" or not (
        "yes" in {act.kind for act in acts} or own.as_json()["value"] == reply["check"][slot]
    )
