import subprocess
import sys

import pytest

import sokhan
from sokhan.task import attachments
from sokhan.task.loading import load_task

LINE = """\
name: coach
timezone: Asia/Tehran
tasks:
  book:
    description: Book a coach ticket
    examples: [I want to travel, "a seat to [Shiraz](destination)"]
    slots:
      destination: {values: cities.csv}
      round_trip: {kind: yes_no, ask: Will you come back?}
      returning: {kind: date, when: {round_trip: true}}
      extras: {values: [meal, blanket], several: true, default: [blanket]}
  cancel:
    description: Cancel a booking
    slots:
      reference: {kind: code, pattern: "[A-Z]{2}[0-9]{4}", lookup: {function: "desk.py:find"}}
    read_back: "Cancel the trip to {city}?"
"""
BUSES = "town,price\nYazd,10\nQom,20\n"
SEARCH = "  look:\n    table: buses.csv\n    slots: [town]\n"


def test_files_named_inside_a_task_are_found_beside_the_line(written, tmp_path):
    text = LINE + SEARCH + "    side_requests: {fare: {phrases: fare, lookup: {function: 'desk.py:find'}}}\n"
    text += "side_requests: {hours: {phrases: hours, lookup: {function: 'desk.py:find'}, answer: 'From {opens}.'}}\n"
    line, find = sokhan.load(written(text, buses_csv=BUSES)), f"{tmp_path}/desk.py:find"
    assert line.tasks["cancel"].slots["reference"].lookup.function == find
    assert [request.lookup.function for request in line.tasks["look"].side_requests.values()] == [find, find]
    assert [entry.value for entry in line.tasks["look"].slots["town"].values] == ["Qom", "Yazd"]


def test_a_list_that_tasks_share_is_read_once(written, monkeypatch):
    reads, read_table = [], attachments.read_table
    monkeypatch.setattr(attachments, "read_table", lambda *given: reads.append(given[0].name) or read_table(*given))
    load_task(written(LINE + "  fares:\n    slots: {city: {values: cities.csv}}\n"))
    assert reads == ["cities.csv"]


def test_a_stored_line_is_the_same_line(written):
    shared = "backend: {function: 'desk.py:find'}\nmax_turns: 9\ncallers: {errors: {destination: noisy}}\n"
    line = sokhan.load(written(LINE + SEARCH + shared, buses_csv=BUSES))
    assert sokhan.LineTask.model_validate_json(line.model_dump_json()) == line
    assert sokhan.load(written(line.model_dump_json())) == line


def test_the_lines_settings_hold_for_each_task_without_its_own(written):
    own = "    backend: null\n    rewards: {turn: -2}\n"
    shared = "backend: {function: 'desk.py:find'}\nrewards: {success: 5}\ncallers: {errors: {destination: noisy}}\n"
    shared += "prompts: {no_match: Nothing., ask destination round_trip: Well?}\n"
    book, cancel, look = sokhan.load(written(LINE + own + SEARCH + shared, buses_csv=BUSES)).tasks.values()
    assert (book.backend.function[-12:], cancel.backend, look.backend) == ("desk.py:find", None, None)
    assert [(task.rewards.success, task.rewards.turn) for task in (book, cancel)] == [(5, -1), (5, -2)]
    assert (book.callers.errors, cancel.callers.errors) == ({"destination": "noisy"}, {})


def test_the_real_callers_line_loads(shared, written):
    names = ["Buses_1", "Hotels_1", "Events_1"]
    text = subprocess.check_output([sys.executable, shared / "tools" / "people.py", "task", *names], text=True)
    assert sokhan.load(written(text)).offered == names


def test_mistakes_in_several_tasks_come_together_at_their_own_lines(refused):
    text = (
        LINE.replace("description: Book", "descripton: Book")
        .replace("[Shiraz]", "[Shirazz](origin) or [Paris]")
        .replace("round_trip: true", "round_trp: true")
        .replace("desk.py", "gone.py")
        .replace("[blanket]", "[blankit]")
    ) + f"    then: bok\n{SEARCH}    ofer: A bus to {{town}}.\n"
    found = refused(text, buses_csv=BUSES)
    assert [int(mistake.split(":")[1]) for mistake in found] == [5, 6, 6, 10, 11, 15, 17, 21]
    meant = ["description", "round_trip", "blanket", "book", "offer"]
    assert [mistake.split("Did you mean ")[1][1:-2] for mistake in found if "Did you" in mistake] == meant


@pytest.mark.parametrize(
    "top",
    [
        "language: eng",
        "max_turns: 1",
        "actions: [confirm]",
        "rewards: {wrong: 30}",
        "backend: {function: 'gone.py:book'}",
        "backend: {webhok: 'https://example.com'}",
        "prompts: {greting: Hello}",
        "prompts: {failed: 'Sorry {'}",
        "side_requests: {bags: {phrase: bags, answer: Two.}}",
        "side_requests: {bags: {phrases: bags, answer: '{two bags}.'}}",
        "callers: {errors: {nowhere: noisy}}",
        "read_back: Is that right?",
        "examples: [hello]",
        "slots: {seats: {kind: number}}",
        "table: buses.csv",
        "then: book",
        "part_of: other",
    ],
)
def test_a_mistake_at_the_top_is_reported_once(refused, top):
    (mistake,) = refused(f"{LINE}{top}\n")
    assert mistake.startswith(f"task.yaml:17: {top.split(':')[0]}")


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ("    language: fa", "same for the whole line"),
        ("    timezone: UTC", "same for the whole line"),
        ("    name: Cancelling", "named by its key"),
        ("    part_of: other", "sets this itself"),
        ("    then: cancel", "circle with no way out: cancel, cancel"),
        ("  opening hours: {slots: {day: {kind: date}}}", "cannot name a task"),
        ("  Book: {slots: {day: {kind: date}}}", "only in its capitals"),
        ("  repair: {slots: {task: {values: [tyre]}}}", "Choose another name"),
        ("  empty: {description: Nothing}", "slots: this is missing"),
        ("  empty:", "this is empty"),
        ("  look: {table: buses.csv, slots: [town], then: book}", "books nothing"),
        ("  ask: {slots: {x: {kind: yes_no, ask: One way, or return?}}}", "a comma ends the text"),
        ("  ask: {slots: {x: {kind: date}}, read_back: '{x} in {city}?'}", "{city} is not a placeholder"),
    ],
)
def test_what_a_task_cannot_have_is_refused(refused, added, message):
    (mistake,) = refused(f"{LINE}{added}\n", buses_csv=BUSES)
    assert mistake.startswith("task.yaml:17: ")
    assert message in mistake


def test_a_circle_of_tasks_that_nobody_can_ask_for_is_one_mistake(refused):
    task = "{slots: {day: {kind: date}}, then: %s}"
    (mistake,) = refused(f"name: x\ntasks:\n  a: {task % 'b'}\n  b: {task % 'a'}\n")
    assert "no way out: a, b, a" in mistake


@pytest.mark.parametrize("tasks", ["tasks:", "tasks: {}", "tasks: [book]", "task: {a: {slots: {day: {kind: date}}}}"])
def test_a_line_without_proper_tasks_is_told_only_that(refused, tasks):
    (mistake,) = refused(f"name: x\n{tasks}\n")
    assert mistake.startswith("task.yaml:2: task")


def test_facts_reach_the_tasks_that_follow_a_lookup(written):
    text = LINE + "    then: move\n  move:\n    slots: {day: {kind: date, ask: 'When to {city}?'}}\n"
    assert sokhan.load(written(text)).offered == ["book", "cancel"]


def test_a_lines_side_answer_may_name_a_slot_of_any_task(written, refused):
    plain = LINE[: LINE.index("  cancel:")] + "  hours: {slots: {day: {kind: date}}}\n"
    side = "side_requests: {far: {phrases: how far, answer: 'It is far to {destination}.'}}"
    assert "far" in sokhan.load(written(plain + side)).tasks["hours"].side_requests
    (mistake,) = refused(plain + side.replace("destination", "destinaton"))
    assert "Did you mean 'destination'?" in mistake


def test_a_read_back_need_not_name_what_the_line_can_add(written):
    template = "    read_back: 'To {destination}[, back on {returning}]?'\n"
    assert sokhan.load(written(LINE.replace("  cancel:", f"{template}  cancel:"))).tasks["book"].read_back


def test_an_unquoted_mark_is_told_to_be_quoted(written):
    with pytest.raises(sokhan.InputError, match=r'task.yaml:6: .*"quotes" round a sentence that marks a value'):
        sokhan.load(written(LINE.replace('"a seat to [Shiraz](destination)"', "a seat to [Shiraz](destination)")))


@pytest.mark.parametrize(
    ("count", "task", "limit"),
    [
        (101, "{slots: {day: {kind: date}}}", "101 tasks, and the limit is 100"),
        (4, "{examples: many.txt, slots: {day: {kind: date}}}", "4,000 examples in all, and the limit is 3,000"),
        (61, "{slots: {a: {values: long.csv}, b: {values: long.csv}}}", "the limit is 1,200,000"),
    ],
)
def test_a_line_past_a_limit_is_refused_for_that_alone(refused, count, task, limit):
    text = "name: x\ntasks:\n" + "".join(f"  t{number}: {task}\n" for number in range(count))
    long = "value\n" + "".join(f"v{number}\n" for number in range(10_000))
    (mistake,) = refused(text, many_txt="a sentence\n" * 1000, long_csv=long)
    assert limit in mistake
