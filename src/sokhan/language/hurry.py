"""Keeping slow understanding off a server's event loop, where a turn is tried first as most are quick."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")

_HURRIED = ContextVar("hurried", default=False)


class TakesTime(Exception):
    """The work has changed nothing, and is to be done again on a thread."""


def hurried(work: Callable[[], Result]) -> Result:
    """Raises `TakesTime` if the work comes to a slow step."""
    before = _HURRIED.set(True)
    try:
        return work()
    finally:
        _HURRIED.reset(before)


def take_time() -> None:
    """To be called ahead of a slow step."""
    if _HURRIED.get():
        raise TakesTime
