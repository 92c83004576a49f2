"""What the audio loop asks of whatever carries a call."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from sokhan.speech.sound import TELEPHONE_RATE, Sound

KEYS = frozenset("0123456789*#ABCD")
OPENING_SECONDS = 5.0
"""A peer must say who it is within this."""
STALL_SECONDS = 5.0
"""A peer that takes no audio for this long, or is this late in playing it, has gone."""
WORD_SECONDS = 3.0
"""When a stream ends, an exchange that still has the caller asks where to send them within this."""
WORK_SECONDS = 20.0
"""Recognition, synthesis or the database has hung if it takes this long."""


@dataclass(frozen=True)
class Key:
    key: str


@dataclass(frozen=True)
class Typed:
    """On the page, where the reply numbered `turn` can be read as well as heard."""

    turn: int
    text: str


@dataclass(frozen=True)
class Typing:
    """On the page, the caller is in the middle of a sentence."""


@dataclass(frozen=True)
class Played:
    """The caller's side has played everything that was sent before this mark."""

    mark: str


@dataclass(frozen=True)
class Held:
    """Whether the caller has the line on hold."""

    on: bool


Incoming = Sound | Key | Typed | Typing | Played | Held | None
"""None is a message that means nothing to the loop."""


class CutOff(Exception):
    """The audio was lost, and not because the caller hung up."""


class Channel(ABC):
    """Sending to a peer that has left does nothing: `incoming` is what reports it."""

    rate = TELEPHONE_RATE  # of what it plays
    waits_out_a_freeze = True  # of this server. If not, the caller has been passed on by the time that it thaws
    is_all_of_the_call = True  # if not, as in a chat, the call goes on without it

    @abstractmethod
    def incoming(self) -> AsyncIterator[Incoming]:
        """Ends as a hang-up would, or raises `CutOff`."""

    async def hung_up(self) -> bool:
        """Once `incoming` has ended: whether the caller did hang up. The exchange may take a moment to tell."""
        return True

    @abstractmethod
    async def drop(self) -> None:
        """Let go of a caller who has been cut off, so that the exchange can pass them on."""

    @abstractmethod
    async def play(self, samples: np.ndarray) -> None:
        """Queue audio behind what is still playing."""

    @abstractmethod
    async def mark(self, name: str) -> None:
        """Ask for a `Played` once the queue has got this far."""

    @abstractmethod
    async def clear(self) -> None:
        """Drop the queue. Its marks may still come back, as Twilio's do."""

    async def show(self, message: dict[str, Any]) -> None:  # noqa: B027
        """The call in writing, for a channel that has a screen."""
