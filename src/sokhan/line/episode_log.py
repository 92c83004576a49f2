"""A finished call as the learner's log keeps it: ids and confidences, with nothing that the caller said."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Row

from sokhan.call.call import Call, episode_of
from sokhan.call.conversation.frame import ConversationFrame
from sokhan.call.manager import LineDomain
from sokhan.call.stack import Stack
from sokhan.dialogue.episodes import Episodes
from sokhan.dialogue.form import NO, NOTHING, YES, Event
from sokhan.dialogue.needs import DEFAULT
from sokhan.dialogue.search.domain import Intent
from sokhan.dialogue.stored_names import STORED_KINDS, ActionOrder, actions_in, choices_in, member_names, stored_kind
from sokhan.dialogue.turn import Decision
from sokhan.errors import InputError
from sokhan.line.conversation_log import is_conversation, logged_conversation, score_by_worth

VERSION = 2

LoggedEpisode = dict[str, Any]
"""Each field of the `action` and the `observation` as nested lists, steps first, with slots in the task's order.
An action is its `kind` and `slot`, and these and the fields in `_NAMES` hold names where the arrays hold numbers."""

_Names = Mapping[str, Mapping[int, str]]
_NAMES: _Names = {
    "answer": {YES: "yes", NO: "no", 0: "none"},
    "event": member_names(Event),
    "intent": member_names(Intent),
}
_NUMBERS = {field: {name: number for number, name in names.items()} for field, names in _NAMES.items()}
_FIRST_EVENTS = ("none", "repeat", "help", "restart", "person", "hang_up", "accepted", "refused", "no_answer")
_FIRST_NAMES: _Names = {
    "answer": {1: "yes", -1: "no", 0: "none"},
    "event": dict(enumerate(_FIRST_EVENTS)),
    "intent": dict(enumerate(("none", "another", "bye"))),
}
_TYPES = {"b": bool, "i": np.int32, "f": np.float32}


def logged_episode(call: Call | Stack) -> LoggedEpisode:
    if isinstance(frame := call.frames[0], ConversationFrame):
        return {"version": VERSION} | logged_conversation(frame)
    decisions, observations = call.dialogues[0].record()
    kind = stored_kind(decisions.action)
    parts = {
        "action": vars(decisions.action) | {"probability": decisions.probability},
        "observation": dict(vars(observations)),
    }
    if revealing := [(part, name) for part, name in _KINDS[kind.name].revealing if parts[part][name] is not None]:
        # Their ranks keep all that learning needs.
        ids = np.unique(np.concatenate([[NOTHING], *(parts[part][name].ravel() for part, name in revealing)]))
        for part, name in revealing:
            own = parts[part][name]
            parts[part][name] = np.where(own >= DEFAULT, own, np.searchsorted(ids, own) + NOTHING)
    numbered = _lists(parts) | {"unseen_turns": call.unseen_turns}
    if kind.name == "search":  # for judging other policies, and absent from older episodes
        numbered["searched"] = [step.searched[:, 0].tolist() for step in call.dialogues[0].steps]
    return _named(numbered, kind.name, kind.order, _NAMES)


def upgraded(logged: LoggedEpisode) -> LoggedEpisode:
    """In today's version. Version 1 had no `version`, and held the arrays' numbers."""
    if "version" not in logged:
        kind = STORED_KINDS["search" if "row" in logged["action"] else "form"]
        return _named({"unseen_turns": 0} | logged, kind.name, kind.first_order, _FIRST_NAMES)
    if logged["version"] > VERSION:
        raise InputError("a newer Sokhan stored this call")
    return logged


def with_verdict(
    logged: LoggedEpisode, right: bool, wrong_slots: Sequence[bool], completed: bool, worth: float | None = None
) -> LoggedEpisode:
    """The backend's word on a completed task, as its answer to the last step. On any other it is only a reward.

    A caller's rating of a conversation has a `worth`, from -1 to 1.
    """
    logged = upgraded(logged)
    if is_conversation(logged):
        return logged | {"worth": (1.0 if right else -1.0) if worth is None else worth}
    if not completed:
        return logged | {"satisfied": True} if right else logged
    return _KINDS[logged["task"]].judged(logged, right, wrong_slots)


def is_believed(row: Row) -> bool:
    """Whether a row of the log has a verdict that the learner is to take."""
    return bool(row.verdict and not row.doubted)


def as_taught(row: Row) -> LoggedEpisode:
    return with_verdict(row.episode, **row.verdict) if is_believed(row) else upgraded(row.episode)


def score_of(domain: LineDomain, logged: LoggedEpisode) -> float:
    return score_by_worth(logged) if is_conversation(logged) else float(read_episode(domain, logged).rewards.sum())


def read_episode(domain: LineDomain, logged: LoggedEpisode) -> Episodes:
    logged = upgraded(logged)
    kind, fields = STORED_KINDS[logged["task"]], dict(logged["action"])
    choices, kinds = choices_in(kind.order, domain.slots), kind.order.kinds
    fields["choice"] = [choices[action] for action in zip(fields["kind"], fields.pop("slot"), strict=True)]
    fields["kind"] = [kinds.index(name) for name in fields["kind"]]
    arrays = {name: _array(rows) for name, rows in fields.items()}
    probability = arrays.pop("probability")
    decisions = Decision(arrays["choice"], kind.action(**arrays), probability)
    episode = episode_of(domain, decisions, _like(domain.silence(), logged["observation"]), logged["unseen_turns"])
    if logged.get("satisfied"):
        np.asarray(episode.rewards)[len(probability) - 1] += domain.form.success_reward
    return episode


def _judged_form(logged: LoggedEpisode, right: bool, wrong_slots: Sequence[bool]) -> LoggedEpisode:
    heard, submitted = dict(logged["observation"]), logged["action"]["values"][-1]
    denied = [value if wrong else NOTHING for value, wrong in zip(submitted, wrong_slots, strict=True)]
    for name, last in {"answer": "yes" if right else "no", "answer_confidence": 1.0, "denies": denied}.items():
        heard[name] = [*heard[name][:-1], last]
    return logged | {"observation": heard}


def _judged_search(logged: LoggedEpisode, right: bool, wrong_slots: Sequence[bool]) -> LoggedEpisode:
    """A search that was wrong settled on no row."""
    rows = logged["action"]["row"]
    return logged | {"action": logged["action"] | {"row": [*rows[:-1], max(*rows, 0) if right else NOTHING]}}


class _Kind(NamedTuple):
    judged: Callable[[LoggedEpisode, bool, Sequence[bool]], LoggedEpisode]
    revealing: Sequence[tuple[str, str]] = ()  # the fields in which a date's or a number's id is the value itself


_KINDS = {
    "form": _Kind(
        _judged_form,
        (
            ("action", "values"),
            ("action", "other"),
            *(("observation", name) for name in ("values", "denies", "defaults")),
        ),
    ),
    "search": _Kind(_judged_search),
}


def _named(numbered: LoggedEpisode, task: str, order: ActionOrder, names: _Names) -> LoggedEpisode:
    action = dict(numbered["action"])
    actions = actions_in(order, len(action["ask"][0]))
    action["kind"], action["slot"] = map(list, zip(*(actions[choice] for choice in action.pop("choice")), strict=True))
    observation = _with_names(numbered["observation"], names)
    return {"version": VERSION, "task": task} | numbered | {"action": action, "observation": observation}


def _with_names(observation: dict[str, Any], names: _Names) -> dict[str, Any]:
    named = dict(observation)
    for field, rows in observation.items():
        if isinstance(rows, dict):
            named[field] = _with_names(rows, names)
        elif field in names:
            named[field] = [names[field][number] for number in rows]
    return named


def _lists(part: Any) -> Any:
    if isinstance(part, np.ndarray):
        return part[..., 0].tolist()
    members = part if isinstance(part, dict) else vars(part)
    return {name: _lists(inner) for name, inner in members.items() if inner is not None}


def _like(example: Any, stored: Any, field: str = "") -> Any:
    if isinstance(stored, dict):
        shared = {name: inner for name, inner in vars(example).items() if inner is not None and name in stored}
        return type(example)(**{name: _like(inner, stored[name], name) for name, inner in shared.items()})
    return _array([_NUMBERS[field][name] for name in stored] if field in _NUMBERS else stored)


def _array(rows: list[Any]) -> Any:
    array = np.array(rows)
    return array.astype(_TYPES[array.dtype.kind])[..., None]
