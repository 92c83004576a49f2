"""Each caller's wrong guesses at references, counted across calls and servers."""

import hmac
import secrets
import time
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from sokhan.line.caller_id import same_caller
from sokhan.line.store.database import Database
from sokhan.line.store.schema import guesses, settings


class Limit(NamedTuple):
    most: int
    seconds: float


PER_NUMBER = Limit(10, 24 * 3600)
WITHOUT_A_NUMBER = Limit(300, 3600)
"""For all such callers together, as nothing tells them apart."""
_GUESSING = 0x6E55  # any number that all servers agree on


class Guesses:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, caller: str | None) -> "CallerGuesses":
        return CallerGuesses(self, same_caller(caller))

    def take(self, number: str | None) -> int | None:
        """A guess is stored before it is tried, one at a time, so calls at once cannot pass the limit together."""
        limit, digits = PER_NUMBER if number else WITHOUT_A_NUMBER, [*map(int, number or "")]
        caller, now = hmac.digest(self._key, bytes(digits), "sha256"), time.time()
        recent = (guesses.c.caller == caller.hex()) & (guesses.c.created > now - limit.seconds)
        with self._db.write() as connection:
            if not self._db.is_sqlite:
                own = int.from_bytes(caller[:4], signed=True)
                connection.execute(select(func.pg_advisory_xact_lock(_GUESSING, own)))
            if connection.execute(select(func.count()).where(recent)).scalar_one() >= limit.most:
                return None
            adding = insert(guesses).values(caller=caller.hex(), created=now).returning(guesses.c.number)
            return connection.execute(adding).scalar_one()

    def give_back(self, guess: int) -> None:
        with self._db.write() as connection:
            connection.execute(delete(guesses).where(guesses.c.number == guess))

    def expire(self) -> None:
        old = guesses.c.created <= time.time() - max(PER_NUMBER.seconds, WITHOUT_A_NUMBER.seconds)
        with self._db.write() as connection:
            connection.execute(delete(guesses).where(old))

    @cached_property
    def _key(self) -> bytes:
        """The first server to need one makes it."""
        with self._db.write() as connection:
            unset = update(settings).where(settings.c.guess_key.is_(None))
            connection.execute(unset.values(guess_key=secrets.token_hex(32)))
            return bytes.fromhex(connection.execute(select(settings.c.guess_key)).scalar_one())


@dataclass(frozen=True)
class CallerGuesses:
    guesses: Guesses
    number: str | None

    def take(self) -> int | None:
        return self.guesses.take(self.number)

    def give_back(self, number: int) -> None:
        self.guesses.give_back(number)
