"""Answering a call's queries. It waits for the backend, so it must be off the event loop and outside transactions."""

import json
import logging
from typing import Any, Protocol

from sokhan.call import moves
from sokhan.call.call import Call
from sokhan.call.moves import Move
from sokhan.errors import InputError
from sokhan.files.functions import NoAnswer
from sokhan.line.privacy import privacy_of
from sokhan.task.backend import Backend

log = logging.getLogger("sokhan")


class Asker(Protocol):
    def ask(self, backend: Backend, body: dict[str, Any]) -> object:
        """The backend's JSON. Raises `NoAnswer`."""


class Allowance(Protocol):
    """One caller's guesses at references."""

    def take(self) -> int | None:
        """Count one as wrong before it is tried, and give its number. None if the caller has none left."""

    def give_back(self, number: int) -> None: ...


def answer_queries(
    call: Call, call_id: str, courier: Asker, guesses: Allowance | None = None
) -> tuple[Call, list[Move]]:
    """The call once it rests on something else, and the moves that took it there, as they are to be stored."""
    made = []
    while call.query:
        call = moves.make(call, move := answer_query(call, call_id, courier, guesses))
        made.append(moves.noted(move, call))
    return call, made


def answer_query(call: Call, call_id: str, courier: Asker, guesses: Allowance | None = None) -> Move:
    """The move that answers the query on which the call rests. A backend's fault is logged, and never raised."""
    query, guess, answer = call.query, None, None
    assert query
    if guesses and query.is_guess and (guess := guesses.take()) is None:
        log.warning("call %s: the caller is over the limit of wrong guesses at references", call_id)
        return {"do": "barred"}
    body = json.loads(json.dumps({"call": call_id, **query.body}))  # a function gets what a webhook would, in a copy
    try:
        answer = call.stack.read(courier.ask(query.backend, body))
    except (NoAnswer, InputError) as problem:
        about = query.body["slot"] or query.body.get("request", "table")
        may_quote = isinstance(problem, InputError) and privacy_of(call.line.script).columns(call.stack.task.name)
        cause = "its answer does not fit the table, and is too private to quote" if may_quote else problem
        log.warning("call %s: the lookup for '%s' failed: %s", call_id, about, cause)
    if guesses and guess is not None and (answer is None or answer["status"] == "accepted"):
        guesses.give_back(guess)
    return {"do": "answered", "answer": answer}
