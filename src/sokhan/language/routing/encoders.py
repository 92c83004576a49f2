"""Which sentence encoder a task uses, and doing without one that cannot be had."""

import logging
import threading
from functools import cache
from pathlib import Path

from sokhan.errors import InputError
from sokhan.language.encoder.model import load_encoder
from sokhan.language.encoder.remembering import RememberingEncoder
from sokhan.language.routing.pack import load_routing_pack
from sokhan.pretrained.store import Unreachable
from sokhan.task.form import NO_ENCODER
from sokhan.task.kinds import Task

log = logging.getLogger("sokhan")

_LOADING = threading.Lock()


def find_encoder(task: Task) -> tuple[RememberingEncoder | None, str | None]:
    """The encoder, or else why it is missing, unless it is turned off. A process tries each once."""
    if task.encoder == NO_ENCODER:
        return None, None
    with _LOADING:
        try:
            return _attempt(task.encoder, task.language)
        except InputError as error:
            raise InputError(f"the 'encoder' of {getattr(task, 'part_of', None) or task.name}: {error}") from None


def encoder_for(task: Task) -> RememberingEncoder | None:
    """The same, with a warning in the log."""
    encoder, lack = find_encoder(task)
    if lack:
        _warn_once(lack)
    return encoder


@cache
def _attempt(named: str | None, language: str) -> tuple[RememberingEncoder | None, str | None]:
    pack = load_routing_pack(language).encoder
    try:
        if named and Path(named).is_absolute() and not Path(named).exists():  # a stored task outlives its files
            raise Unreachable(f"the folder {named} has gone.")
        return RememberingEncoder(load_encoder(named or pack.name, pack.script), pack.letters), None
    except (InputError, OSError) as error:
        if named and not isinstance(error, Unreachable | OSError):
            raise
        return None, (
            "there is no sentence encoder, so tasks and side requests are chosen by spelling alone (n-grams), "
            f"which misses more, and a conversation's policy reads no words: {error}"
        )


@cache
def _warn_once(lack: str) -> None:
    log.warning("Warning: %s", lack)
