import json
import subprocess
import sys

import pytest

RUN = "import sys; from sokhan.cli.main import main\ntry: main()\nfinally: assert 'jax' not in sys.modules"


def understand(*arguments, text):
    command = [sys.executable, "-c", RUN, "understand", *arguments]
    return subprocess.run(command, input=text, capture_output=True, check=False)


def test_one_object_for_each_line_and_no_jax():
    text = "\ufeffکرج\r\n\nنه، فردا".encode()
    done = understand("ticket-fa", "--asking", "origin", "--started", "2027-03-05T23:30", "--json", text=text)
    assert done.returncode == 0, done.stderr
    assert [(each["slots"], each["answer"]) for each in map(json.loads, done.stdout.splitlines())] == [
        ({"origin": "کرج"}, None),
        ({}, None),
        ({"date": "2027-03-06"}, "no"),
    ]


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["--asking", "orign"], b"", "Did you mean 'origin'?"),
        (["--started", "soon"], b"", "--started"),
        ([], b"yes\n" + b"a " * 600, "line 2: a sentence of 1,200 characters"),
        ([], b"\xff\n", "line 1: this is not UTF-8"),
    ],
)
def test_bad_input_exits_2_and_names_the_place(arguments, text, message):
    done = understand("ticket", *arguments, text=text)
    assert done.returncode == 2
    assert message in done.stderr.decode()
