import pytest
from language.speaking import coach, form

from sokhan.errors import InputError
from sokhan.language.checking import load_checked, problems


def found(task):
    return [(problem.path, problem.suggestion) for problem in problems(task)]


def test_every_mistake_in_the_wording_is_reported_once():
    city = {"values": ["Yazd"], "phrases": ["from", "to {city}"], "confirm": "Is that so?", "choose": "{first}?"}
    task = form(
        {"city": city, "seats": {"kind": "number", "ask": "How {many?"}},
        language="eng",
        read_back=["{city}?", "{city}, {seets}?", "{summary}?"],
        prompts={"greting": "Hi", "failed": "No {city}", "ask city seat": "Well?"},
    )
    assert found(task) == [
        (("language",), "Did you mean 'en'?"),
        (("prompts", "greting"), "Did you mean 'greeting'?"),
        (("prompts", "ask city seat"), "Did you mean 'seats'?"),
        (("read_back", 1), "Did you mean 'seats'?"),
        (("read_back", 0), "Add {seats}."),
        (("prompts", "failed", 0), "This prompt takes no placeholders."),
        (("slots", "city", "confirm", 0), "Add {value}."),
        (("slots", "city", "choose", 0), "Add {second}."),
        (("slots", "seats", "ask", 0), "Write each placeholder as {name}."),
        (("slots", "city", "phrases", 0), 'Write it like "from {}".'),
        (("slots", "city", "phrases", 1), 'Write it like "to {}".'),
    ]


def test_values_that_cannot_be_told_apart_or_said():
    values = ["خط ۱", "خط ۱+", "کیش", {"value": "قشم", "aliases": ["كيش"]}, "اوم"]
    task = form({"city": {"values": values}}, language="fa")
    assert [path for path, _ in found(task)] == [("slots", "city", "values", index) for index in (1, 3, 4)]


GRAMMAR = """import <numbers.numbr>;
public <a> = (from <origin>;
public <b> = to <destinaton> | <a>;
public <c> = here {orign} | there {Yasd};
public <d> = home {origin=Teheran} | Paris {origin};
<b> = <number>;
public <e> = no end
"""


def test_every_mistake_in_a_grammar_is_reported_with_its_line():
    assert [(problem.line, problem.suggestion) for problem in problems(coach(grammar=GRAMMAR))] == [
        (1, "Did you mean 'numbers.number'?"),
        (2, "Is a ')' missing before it?"),
        (3, "Did you mean 'destination'?"),
        (4, "Did you mean 'origin'?"),
        (4, "Did you mean 'Yazd'?"),
        (5, "Did you mean 'Tehran'?"),
        (5, None),
        (6, "Join the two with |."),
        (6, "Add 'import <numbers.number>;'."),
        (7, "Is a ';' missing before it?"),
    ]


def test_a_task_with_mistakes_does_not_load(tmp_path):
    (tmp_path / "task.yaml").write_text(
        "name: x\nslots:\n  a:\n    values: [b]\n    phrases: [from]\ngrammar: x.gram\n"
    )
    (tmp_path / "x.gram").write_text("\n\npublic <r> = <missing>;")
    with pytest.raises(InputError, match=r"(?s)task\.yaml:5: .*x\.gram:3: "):
        load_checked(tmp_path)
