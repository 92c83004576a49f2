import json

import pytest
from typer.testing import CliRunner

import sokhan
from sokhan.api import policies_by_task
from sokhan.cli.main import app
from sokhan.language.checking import problems
from sokhan.line.succession import starting_policies
from sokhan.task import bundled
from sokhan.task.additions import add_alias, add_sentence

LINE = """\
name: coach
timezone: UTC
tasks:
  book:
    description: Book a coach ticket
    examples: [I need a ticket, "two seats to [Shiraz](city) please"]
    slots: {city: {values: cities.csv}, seats: {kind: number, phrases: ["{} seats"]}}
  weather:
    description: Hear the weather forecast
    examples: [will it rain, what is the weather like]
    slots: {city: {values: cities.csv}, days: {kind: number}}
"""


@pytest.fixture
def line(written):
    return written(LINE)


def understood(line, text, *options):
    printed = CliRunner().invoke(app, ["understand", str(line), *options], input=text, catch_exceptions=False).stdout
    return [(each["task"], each["slots"]) for each in map(json.loads, printed.splitlines())]


def test_understand_gives_the_task_and_its_values(line):
    assert understood(line, "a ticket to Yazd with 3 seats\nwill it rain in Tehran\nmy cat is orange") == [
        ("book", {"city": "Yazd", "seats": 3}),
        ("weather", {"city": "Tehran"}),
        (None, {}),
    ]


@pytest.mark.parametrize(
    "options", [("--asking", "seats"), ("--asking", "book.seats"), ("--task", "book", "--asking", "seats")]
)
def test_an_answer_goes_to_the_task_that_asked_unless_it_wants_another(line, options):
    found = understood(line, "four\nwhat is the weather like in Yazd", *options)
    assert found == [("book", {"seats": 4}), ("weather", {"city": "Yazd"})]


@pytest.mark.parametrize(
    ("asking", "message"),
    [
        ("city", "as in book.city"),
        ("seat", "Did you mean 'seats'"),
        ("bok.city", "Did you mean 'book'"),
        (["seats", "days"], "no one task has"),
        (["book.city", "weather.city"], "one question cannot"),
    ],
)
def test_a_question_must_be_one_tasks(line, asking, message):
    with pytest.raises(sokhan.InputError, match=message):
        sokhan.understand(line, "Yazd", asking=asking)


def test_simulating_a_line_adds_up_its_tasks(line):
    whole = sokhan.simulate(line, 201, seed=3)
    book, weather = sokhan.simulate(f"{line}:book", 101, seed=3), sokhan.simulate(f"{line}:weather", 100, seed=3)
    assert whole.tasks == {"book": book, "weather": weather}
    assert (whole.calls, whole.turns) == (201, book.turns + weather.turns)
    assert whole.score == pytest.approx((101 * book.score + 100 * weather.score) / 201)


def test_a_policy_is_learned_for_one_task_and_serves_that_one(line):
    for work in (lambda: sokhan.learn(line, 5), lambda: sokhan.learn_corpus([], sokhan.load(line))):
        with pytest.raises(sokhan.InputError, match="several tasks, and this works on one: book, weather"):
            work()
    sokhan.learn(f"{line}:weather", 5, "rules", output=line / "p")
    saved = sokhan.load_policy(line / "p")
    assert saved.task == sokhan.load(line).tasks["weather"]
    manager = sokhan.ring(line, saved).line
    assert manager.subtask("weather").policy is saved.learner.policy
    assert manager.subtask("book").policy is not saved.learner.policy
    with pytest.raises(sokhan.InputError, match="several tasks"):
        sokhan.reuse(saved, task=line)
    with pytest.raises(sokhan.InputError, match="would replace"):
        sokhan.learn(f"{line}/task.yaml:book", 5, output=line / "task.yaml")


def test_learning_a_whole_line_saves_a_policy_for_each_task(line):
    file = line / "p"
    ran = CliRunner().invoke(app, ["learn", str(line), "--calls", "9", "--learner", "rules", "-o", str(file), "--json"])
    figures, book = json.loads(ran.stdout), sokhan.learn(f"{line}:book", 5, "rules")
    assert figures["tasks"]["book"]["score"] == book.score
    assert figures["score"] == pytest.approx((5 * book.score + 4 * figures["tasks"]["weather"]["score"]) / 9)
    loaded = sokhan.load(line)
    for by_task in (policies_by_task(file, loaded), starting_policies([file], loaded)):
        assert {name: saved.task for name, saved in by_task.items()} == loaded.tasks
    assert sokhan.load_policy(file, loaded.tasks["weather"]).task.name == "weather"
    with pytest.raises(sokhan.InputError, match=r"policies of a line's tasks \(book, weather\)"):
        sokhan.load_policy(file)


def test_resuming_a_line_keeps_the_policy_of_a_task_that_gets_no_call(line):
    sokhan.learn_line(line, 2, "rules", output=line / "p")
    assert list(sokhan.learn_line(line, 1, resume=line / "p", output=line / "p").tasks) == ["book"]
    assert list(policies_by_task(line / "p", sokhan.load(line))) == ["book", "weather"]


def test_one_task_of_a_line_can_be_rung_alone(line):
    call = sokhan.ring(f"{line}:book").hear("Yazd, two seats").hear("yes").accepted()
    assert (call.done, call.result) == (True, {"city": "Yazd", "seats": 2})


def test_an_alias_reaches_every_task_with_the_list(line):
    add_alias(line, "city", "Yazd", "the windy city", check=problems, task="book")
    assert understood(line, "the windy city", "--asking", "weather.city") == [("weather", {"city": "Yazd"})]
    with pytest.raises(sokhan.InputError, match="Did you mean 'book'"):
        add_alias(line, "city", "Yazd", "other", check=problems, task="bok")


def test_test_sentences_are_held_to_their_task(line):
    add_sentence(line, "I need a ticket to Yazd", {"city": "Yazd"}, task="book")
    add_sentence(line, "three", {"days": 3}, asking=["days"])
    add_sentence(line, "will it rain", {}, asking=["book.seats"], task="weather")
    assert sokhan.check(line).sentences == 3
    add_sentence(line, "I need a ticket", {}, task="weather")
    with pytest.raises(sokhan.TaskError, match="understood as the task book, and should be the task weather"):
        sokhan.check(line)


def test_a_score_counts_the_choice_of_task_and_each_tasks_slots(line):
    (line / "said.txt").write_text("book: a ticket to [Yazd](city)\nbook: will it rain in [Yazd](city)\nmy cat\n")
    scored = sokhan.score(line, line / "said.txt")
    assert (scored.sentences, scored.right) == (3, 2)
    counts = {slot: tuple(vars(scored.slots[slot]).values()) for slot in ("task", "book.city", "weather.city")}
    assert counts == {"task": (1, 1, 0, 0), "book.city": (1, 0, 1, 0), "weather.city": (0, 0, 0, 1)}


def test_an_example_is_copied_with_its_folders_and_without_what_running_it_left(tmp_path, monkeypatch):
    kept = ["desk.py", "task.yaml", "tests/book.yaml"]
    for name in [*kept, "__pycache__/desk.pyc", "desk.sqlite", "desk.db-wal", ".task.yaml.lock"]:
        (file := tmp_path / "examples" / "desk" / name).parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    monkeypatch.setattr(bundled, "EXAMPLES", tmp_path / "examples")
    bundled.copy_example("desk", tmp_path / "new")
    assert sorted(str(file.relative_to(tmp_path / "new")) for file in (tmp_path / "new").rglob("*.*")) == kept
