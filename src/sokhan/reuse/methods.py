"""The reuse methods by name. A new one is a function and a line here."""

from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.reuse.clone import clone
from sokhan.reuse.default import default
from sokhan.reuse.method import Method

METHODS: dict[str, Method] = {
    "default": default,
    "clone": clone,
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"there is no reuse method '{name}'. {suggest(name, METHODS)}")
    return METHODS[name]
