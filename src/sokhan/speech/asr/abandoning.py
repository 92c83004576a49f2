"""Stopping a recognition whose caller has gone on speaking."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_UNWANTED = ContextVar[Callable[[], bool]]("is_unwanted", default=lambda: False)


class Abandoned(Exception):
    pass


@contextmanager
def abandoned_when(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    token = _IS_UNWANTED.set(is_unwanted)
    try:
        yield
    finally:
        _IS_UNWANTED.reset(token)


def go_on_if_wanted() -> None:
    if _IS_UNWANTED.get()():
        raise Abandoned
