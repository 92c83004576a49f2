"""Policy files: a learner's arrays in safetensors, with its task and its structure as JSON. Loading runs no code."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import jax
import numpy as np
import safetensors
import safetensors.numpy

from sokhan.dialogue.stored_names import STORED_KINDS, ActionOrder, StoredKind
from sokhan.dialogue.turn import Stored
from sokhan.errors import InputError
from sokhan.files.writing import write_atomically
from sokhan.learn import format_1, parts
from sokhan.learn.learner import Learner
from sokhan.learn.learners import kind_of
from sokhan.learn.reordering import reordered
from sokhan.task.conversation_line import as_written
from sokhan.task.form import FormTask
from sokhan.task.kinds import Task, task_model
from sokhan.task.slots import Slot

FORMAT = 2


@dataclass(frozen=True)
class SavedPolicy:
    """A policy with the task that it was learned on. The learner holds it, and what it needs to go on learning."""

    task: Task
    learner: Learner


def policy_bytes(saved: SavedPolicy) -> bytes:
    arrays: dict[str, np.ndarray] = {}
    header = {
        "format": FORMAT,
        "task": saved.task.model_dump(mode="json"),
        "actions": asdict(kind.order) if (kind := _stored_kind(saved.task)) else None,
        "learner": _pack(saved.learner, "learner", arrays),
    }
    return _file(header, arrays)


def save_policy(path: str | Path, saved: SavedPolicy) -> None:
    """Write a policy with its task and its learner's state. An interruption leaves any old file as it was."""
    with write_atomically(path) as file:
        file.write(policy_bytes(saved))


def save_policies(path: str | Path, policies: Iterable[SavedPolicy]) -> None:
    """A line's, in one file, which has each task's own policy file as an array."""
    arrays = {saved.task.name: np.frombuffer(policy_bytes(saved), np.uint8) for saved in policies}
    with write_atomically(path) as file:
        file.write(_file({"format": FORMAT, "tasks": list(arrays)}, arrays))


def load_policies(path: str | Path) -> list[SavedPolicy]:
    """All that a file has: one, or one for each of a line's tasks."""
    content = Path(path).read_bytes()
    with _reading(str(path)):
        header, arrays = _opened(content, str(path))
        if "tasks" not in header:
            return [_saved(header, arrays)]
        return [policy_from_bytes(arrays[task].tobytes(), str(path)) for task in header["tasks"]]


def load_policy(path: str | Path, task: Task | None = None) -> SavedPolicy:
    """Read a policy file, which runs no code. Given a task, refuse a policy that does not fit it.

    Of a whole line's file, it gives the policy of that task.
    """
    policies = load_policies(path)
    own = policies if len(policies) == 1 else [each for each in policies if task and each.task.name == task.name]
    if not own:
        names = ", ".join(each.task.name for each in policies)
        raise InputError(f"{path} has the policies of a line's tasks ({names}), and this needs one task's.")
    saved = own[0]
    if task:
        check_fit(saved, task, str(path))
    return saved


def check_fit(saved: SavedPolicy, task: Task, name: str) -> None:
    if found := misfits(saved.task, task):
        raise InputError(
            f"{name} does not fit the task '{task.name}': {'; '.join(found)}. 'sokhan reuse' can carry it over."
        )


def policy_from_bytes(content: bytes, name: str) -> SavedPolicy:
    with _reading(name):
        return _saved(*_opened(content, name))


def _file(header: dict[str, Any], arrays: dict[str, np.ndarray]) -> bytes:
    return safetensors.numpy.save(arrays, {"sokhan": json.dumps(header | {"checksum": _checksum(arrays)})})


def _opened(content: bytes, name: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    arrays = safetensors.numpy.load(content)
    # The library reads metadata only from files on disk. It is JSON, after its length in 8 bytes.
    header = json.loads(json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])["__metadata__"]["sokhan"])
    if header["format"] > FORMAT:
        raise InputError(f"{name}: policy format {header['format']} needs a newer Sokhan. This one reads {FORMAT}.")
    if header["checksum"] != _checksum(arrays):
        raise ValueError("its checksum is wrong")
    return header, arrays


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except parts.Unreadable as error:
        raise InputError(f"{name}: {error}.") from None
    except (safetensors.SafetensorError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(f"{name}: this is not a Sokhan policy file, or it is damaged ({error}).") from error


def misfits(learned_on: Task, task: Task) -> list[str]:
    """Values, wording, rewards and callers may change under a policy. Its slots, actions and ending may not."""
    learned_on, task = as_written(learned_on), as_written(task)
    if kind_of(learned_on) is not kind_of(task):
        return [f"it was learned on a {kind_of(learned_on).name}, not a {kind_of(task).name}"]
    old, new = _shape(learned_on), _shape(task)
    if not isinstance(learned_on, FormTask) and not isinstance(task, FormTask):
        for name in learned_on.features.keys() & task.features.keys():  # any other is just absent
            old[f"{name} width"], new[f"{name} width"] = str(learned_on.features[name]), str(task.features[name])
    return [f"it was learned with the {part} {old[part]}, not {new[part]}" for part in old if old[part] != new[part]]


def _shape(task: Task) -> dict[str, str]:
    if not isinstance(task, FormTask):
        return {"actions": ", ".join(task.actions)}
    slots = ", ".join(f"{name} ({_sort(slot)})" for name, slot in task.slots.items())
    if task.searched:
        return {"slots": slots, "searched slots": ", ".join(task.searched)}
    return {"slots": slots, "actions": ", ".join(sorted(set(task.actions))), "ending": task.ending}


def _sort(slot: Slot) -> str:
    marks = [key for key in ("several", "optional", "default") if slot.has(key)]
    return ", ".join([slot.kind, *marks, *(f"when {other}" for other in sorted(slot.when))])


def _stored_kind(task: Task) -> StoredKind | None:
    return STORED_KINDS.get(kind_of(task).name)


def _saved(header: dict[str, Any], arrays: dict[str, np.ndarray]) -> SavedPolicy:
    task = task_model(header["task"]).model_validate(header["task"])
    packed = format_1.relabelled(header["learner"]) if header["format"] == 1 else header["learner"]
    learner = _unpack(packed, arrays, task)
    if kind := _stored_kind(task):
        listed = header.get("actions")
        order = ActionOrder(tuple(listed["per_slot"]), tuple(listed["whole"])) if listed else kind.first_order
        learner = reordered(learner, order, kind.order)
    return SavedPolicy(task, learner)


def _checksum(arrays: dict[str, np.ndarray]) -> int:
    return zlib.crc32(b"".join(arrays[name].tobytes() for name in sorted(arrays)))


def _pack(part: Any, place: str, arrays: dict[str, np.ndarray]) -> Any:
    if isinstance(part, np.ndarray | np.generic | jax.Array):
        arrays[place] = np.array(part, order="C")
        return {"array": place}
    if isinstance(part, Stored):
        members = {name: getattr(part, name) for name in parts.field_names(type(part))}
        return parts.label(type(part)) | _pack(members, place, arrays)
    if isinstance(part, dict):
        return {"members": {key: _pack(member, f"{place}.{key}", arrays) for key, member in part.items()}}
    if isinstance(part, tuple):
        return [_pack(member, f"{place}.{index}", arrays) for index, member in enumerate(part)]
    return part


def _unpack(part: Any, arrays: dict[str, np.ndarray], task: Task) -> Any:
    if isinstance(part, list):
        return tuple(_unpack(member, arrays, task) for member in part)
    if not isinstance(part, dict):
        return part
    if "array" in part:
        return arrays[part["array"]]
    members = {key: _unpack(member, arrays, task) for key, member in part["members"].items()}
    return parts.built(part, members, task) if "version" in part else members
