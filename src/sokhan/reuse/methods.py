"""The reuse methods by name. A new one is a function and a line here."""

from functools import partial

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.reuse.clone import clone
from sokhan.reuse.default import default
from sokhan.reuse.dpra import BY_MDN, BY_REGRESSION, dpra, tuned
from sokhan.reuse.method import Method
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
    if name not in METHODS:
        raise InputError(f"there is no reuse method '{name}'. {suggest(name, METHODS)}")
    return METHODS[name]
