"""The keys of a task file that only a serving line uses."""

import pytest

from sokhan.errors import InputError
from sokhan.language.checking import load_checked
from sokhan.task.form import FormTask

TASK = "name: t\nslots:\n  phone: {kind: digits, from_caller: true, private: true}\n"


@pytest.fixture
def load(tmp_path):
    def load(more):
        (tmp_path / "book.py").write_text("raise SystemExit('imported')")
        (tmp_path / "task.yaml").write_text(f"{TASK}{more}\n")
        return load_checked(tmp_path)

    return load


def test_a_function_is_found_beside_the_task_and_not_imported(load, tmp_path):
    task = load("backend: {function: 'book.py:book', timeout: 0.5}")
    assert (task.backend.function, task.backend.timeout) == (f"{tmp_path.resolve() / 'book.py'}:book", 0.5)
    assert task.slots["phone"].from_caller and task.slots["phone"].private
    assert FormTask.model_validate_json(task.model_dump_json()) == task


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("backend: {timeout: 2}", "exactly one of"),
        ("backend: {function: 'book.py:book', webhook: 'https://example.com'}", "exactly one of"),
        ("backend: {function: 'gone.py:book'}", "no such Python file"),
        ("backend: {function: book.py}", "does not name a function"),
        ("backend: {function: 'book.py:book', token_env: TOKEN}", "only a webhook"),
        ("backend: {webhook: 'ftp://example.com'}", "not an http or https"),
        ("backend: {webhook: 'https://example.com', token_env: a-secret}", "not an environment variable"),
        ("backend: {webhook: 'https://example.com', timeout: 0}", "timeout"),
        ("side_requests: {pets: {phrases: dog}}", "nothing is done"),
        ("side_requests: {pets: {phrases: [], hand_off: true}}", "phrases"),
        ("side_requests: {pets: {phrases: dog, hand_off: true}}\nactions: [ask]", "may not do"),
        ("  seats: {kind: number, from_caller: true}", "only a digits slot"),
    ],
)
def test_mistakes_are_reported_once_at_their_line(load, more, message):
    with pytest.raises(InputError, match=rf"^\S+task.yaml:4: .*{message}"):
        load(more)
