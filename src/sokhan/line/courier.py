"""Carrying orders and queries to a webhook or a function, without waiting past the task's time limit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sokhan.errors import InputError
from sokhan.files.functions import Functions, NoAnswer
from sokhan.line.backend import Answer, Order, read_answer
from sokhan.task.backend import Backend
from sokhan.task.form import FormTask
from sokhan.task.lookups import backends_of


class Courier:
    def __init__(self, functions: Functions | None = None) -> None:
        self.functions = functions or Functions()

    def prepare(self, backend: Backend) -> None:
        """Refuse now what would otherwise fail with a caller waiting."""
        if backend.function:
            self.functions.load(backend.function)
        else:
            from sokhan.line import webhook  # httpx is slow to import, and only a webhook needs it

            webhook.prepare(backend)

    def prepare_all(self, task: FormTask) -> None:
        """Every backend, lookup and function of a task, or of a line and its tasks."""
        for each in (task, *task.subtasks.values()):
            for backend in backends_of(each):
                self.prepare(backend)
            if each.understanding:
                self.functions.load(each.understanding.function)

    def deliver(self, backend: Backend, order: Order, late: Callable[[Answer], object]) -> Answer:
        """`late` gets an answer that comes after this has raised `NoAnswer`."""
        with _faults():
            if backend.function:
                return self.functions.deliver(backend.function, backend.timeout, order["key"], order, _returned, late)
            from sokhan.line import webhook

            return webhook.post(backend, order)

    def ask(self, backend: Backend, body: dict[str, Any]) -> object:
        """A lookup's answer, as yet unread. Raises `NoAnswer`."""
        with _faults():
            if backend.function:
                return self.functions.ask(backend.function, backend.timeout, body)
            from sokhan.line import webhook

            return webhook.ask(backend, body)


def _returned(body: object) -> Answer:
    return read_answer({} if body is None else body)


@contextmanager
def _faults() -> Iterator[None]:
    try:
        yield
    except NoAnswer:
        raise
    except Exception as error:
        raise NoAnswer(str(error) if isinstance(error, InputError) else type(error).__name__) from None
