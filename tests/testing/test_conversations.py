import json

import pytest
from typer.testing import CliRunner

import sokhan
from sokhan.cli.main import app

TASK = """name: desk
timezone: UTC
slots:
  reference: {kind: digits, length: 4, lookup: {function: "desk.py:find"}}
  day: {kind: date}
read_back: "To {city} on {day}, for {reference}?"
"""
DESK = """def find(query):
    known = query["values"]["reference"] == "0042"
    return {"status": "accepted", "facts": {"city": "Yazd"}} if known else {"status": "refused", "say": "No such."}
"""
CALLS = """started: 2027-03-01T09:00
lookups:
  reference:
    - {when: {reference: 0042}, status: accepted, facts: {city: Qom}}
    - {when: {reference: 1111}, status: refused, say: Not that one.}
calls:
  moving:
    - caller: "1111"
      says: not that ONE
    - keys: "0042"
    - heard: [{text: tomorrow, confidence: 0.95}]
      check: {reference: 0042, day: 2027-03-02}
      says: [Qom]
      never_says: Yazd
    - caller: yes
      backend: {status: accepted, reference: R7}
      result: {reference: 0042, day: 2027-03-02}
      says: R7
      done: true
"""


@pytest.fixture
def line(tmp_path):
    (tmp_path / "tests").mkdir()
    for name, text in {"task.yaml": TASK, "desk.py": DESK, "tests/calls.yaml": CALLS}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def edited(line, old, new):
    assert old in CALLS
    (line / "tests/calls.yaml").write_text(CALLS.replace(old, new, 1))
    return line


def test_a_conversation_passes_on_its_canned_answers_and_runs_no_function(line):
    (line / "desk.py").write_text("raise SystemExit")
    ran = CliRunner().invoke(app, ["test", str(line), "--json"])
    printed = json.loads(ran.stdout)
    assert (ran.exit_code, printed["ok"], printed["passed"], printed["failed"]) == (0, True, 1, 0)


@pytest.mark.parametrize(
    ("old", "new", "place", "difference"),
    [
        ("day: 2027-03-02", "day: 2027-03-03", 11, "expected {reference: 0042, day: 2027-03-03}"),
        ("check: {reference: 0042", "check: {reference: 42", 11, "found    {reference: 0042"),
        ("says: [Qom]", "says: [Qom, Rasht]", 11, "did not say “Rasht”"),
        ("never_says: Yazd", "never_says: Qom", 11, "said “Qom”"),
        ("      result: {reference: 0042, day: 2027-03-02}\n", "", 15, "this turn has no 'result'"),
        ("{status: accepted, reference: R7}", "{status: refused}", 15, "done:"),
        ("{status: accepted, reference: R7}", "no answer\n      outcome: completed", 15, "found    pending"),
        ('caller: "1111"', 'caller: "2222"', 8, "was sent {reference: 2222}, and the test has no answer"),
        ("done: true\n", "done: true\n    - caller: thanks\n", 20, "the call was over"),
    ],
)
def test_a_difference_is_told_at_its_turn(line, old, new, place, difference):
    (failed,) = sokhan.run_tests(edited(line, old, new)).failed
    assert failed.line == place and difference in "\n".join(failed.differences)


def test_the_command_prints_the_call_up_to_a_difference_and_exits_1(line):
    ran = CliRunner().invoke(app, ["test", str(edited(line, "says: [Qom]", "says: Rasht"))])
    assert ran.exit_code == 1 and "calls.yaml:11: FAILED: moving" in ran.stdout
    assert "> tomorrow\n    To Qom" in ran.stdout and "> yes" not in ran.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("never_says", "never_say", r"calls\.yaml:14: .*never_says"),
        ('- keys: "0042"', "- says: hello", r"calls\.yaml:10: .*exactly one of"),
        ("2027-03-01T09:00", "Monday", r"calls\.yaml:1: .*not a time"),
        ("{status: accepted, reference: R7}", "accepted", r"calls\.yaml:16: .*not a backend's answer"),
        ("  moving:\n", "  moving: [{caller: hi}]\n  moving:\n", r"calls\.yaml:8: .*given twice"),
        (CALLS, "", r"calls\.yaml:1: .*under 'calls:'"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_line(line, old, new, message):
    with pytest.raises(sokhan.InputError, match=message):
        sokhan.run_tests(edited(line, old, new))


def test_having_no_tests_is_no_pass(line):
    (line / "tests/calls.yaml").unlink()
    with pytest.raises(sokhan.InputError, match="no test conversations"):
        sokhan.run_tests(line)


def test_a_saved_chat_passes_until_the_line_changes(line):
    saved, typed = line / "saved/new.yaml", "1111\n0042\nnull\n# a: [b\ntomorrow\nyes\n"
    assert "To Yazd" in CliRunner().invoke(app, ["chat", str(line), "--save", str(saved)], input=typed).stdout
    tested = sokhan.run_tests(line, saved)
    assert not tested.failed and "> # a: [b" in tested.conversations[0].transcript
    (line / "task.yaml").write_text(TASK.replace("To {city}", "For {city}"))
    assert sokhan.run_tests(line, saved).failed
    with pytest.raises(sokhan.InputError, match="exists already"):
        sokhan.Chat(line, save_to=saved)
