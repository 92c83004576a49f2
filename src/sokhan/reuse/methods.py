"""The reuse methods by name. A new one is a function and a line here."""

import runpy
from functools import partial
from pathlib import Path

from sokhan.dialogue.turn import Policy
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.reuse.clone import clone
from sokhan.reuse.default import default
from sokhan.reuse.dpra import BY_MDN, BY_REGRESSION, dpra, tuned
from sokhan.reuse.method import Chooser, Known, Method, Reused
from sokhan.reuse.retraining import action_embedding, from_scratch

METHODS: dict[str, Method] = {
    "default": default,
    "clone": clone,
    "dpra-regression": partial(dpra, settings=BY_REGRESSION),
    "dpra-mdn": partial(dpra, settings=BY_MDN),
    "action-embedding": action_embedding,
    "from-scratch": from_scratch,
    "dpra-regression-tuned": partial(dpra, settings=tuned(BY_REGRESSION)),
    "dpra-mdn-tuned": partial(dpra, settings=tuned(BY_MDN)),
    "action-embedding-2k": partial(action_embedding, episodes=2_000),
    "from-scratch-2k": partial(from_scratch, episodes=2_000),
}


def find_method(name: str) -> Method:
    """A method of the table, or the user's own as FILE.py:FUNCTION. That runs the file."""
    if name in METHODS:
        return METHODS[name]
    file, _, function = name.rpartition(":")
    if not file.endswith(".py"):
        raise InputError(f"there is no reuse method '{name}'. {suggest(name, [*METHODS, 'FILE.py:FUNCTION'])}")
    if not Path(file).is_file():
        raise InputError(f"{file}: there is no such file.")
    defined = runpy.run_path(file)
    if not callable(defined.get(function)):
        raise InputError(f"{file}: it defines no function or class '{function}'.")
    return defined[function]


def run_method(method: Method, known: Known, name: str) -> Reused:
    """Run a method, and refuse a result that could not be saved, loaded or run with the new actions."""
    made = checked(method(known), known, name)
    if not (isinstance(made, Reused) and type(made.policy).__module__.startswith("sokhan.")):
        raise InputError(
            f"{name}: a policy file runs no code, so it can hold only the policies in sokhan.dialogue. "
            "'compare' takes any."
        )
    return made


def checked(made: object, known: Known, name: str) -> Reused | Chooser:
    if isinstance(made, Chooser):
        return made
    if not isinstance(made, Reused) or not isinstance(made.policy, Policy):
        raise InputError(
            f"{name}: a method returns Reused(policy), or an object with choose(earlier, turn), "
            f"and this gave {type(made).__name__}."
        )
    shape = (len(known.source_task.actions), len(known.actions))
    if made.relation is not None and made.relation.shape != shape:
        raise InputError(f"{name}: the relation's shape is {made.relation.shape}, and should be {shape}.")
    return made
