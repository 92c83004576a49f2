import json
from datetime import date, timedelta

import pytest

import sokhan

LINE = """\
name: coach
timezone: UTC
tasks:
  book:
    description: Book a seat
    examples: [I want to book a seat, can I reserve a seat, book me two seats]
    slots: {day: {kind: date}}
  lost:
    description: Report lost luggage
    examples: [I lost my luggage, my luggage is missing, I have lost a suitcase]
    slots: {tag: {kind: code, lookup: {function: "desk.py:find"}}}
"""
LATELY, LATER = date.today() - timedelta(30), date.today() + timedelta(30)


def task(examples="", slots="{day: {kind: date}}"):
    return f"  other:\n    examples: [{examples}]\n    slots: {slots}\n"


def test_a_sound_line_has_no_warnings(written):
    assert sokhan.check(written(LINE)).warnings == []


@pytest.mark.parametrize(
    ("added", "line", "message"),
    [
        (task("Book me two seats!, can I reserve a seat, I want to book a seat"), 13, "examples of 'book'"),
        (task("a refund") + "side_requests: {money: {phrases: refund, hand_off: true}}", 13, "is handed off"),
        (task("a refund", f"{{day: {{kind: date, min: 0, max: {LATELY}}}}}"), 14, "no date can fill this"),
        (task("a refund", f"{{day: {{kind: date, default: {LATELY}}}}}"), 14, "outside the slot's range"),
        (
            task("a refund", f"{{a: {{kind: date, min: {LATER}}}, b: {{kind: date, max: 5}}}}")
            + "    constraints: [in_order: [a, b]]",
            15,
            "can never be met",
        ),
    ],
)
def test_what_is_impossible_fails_the_check_and_the_line_still_loads(written, refused, added, line, message):
    (mistake,) = refused(LINE + added, sokhan.check)
    assert mistake.startswith(f"task.yaml:{line}: tasks.other")
    assert message in mistake
    assert "other" in sokhan.load(written(LINE + added)).tasks


@pytest.mark.parametrize(
    ("added", "message"),
    [
        (task(), "only a caller who says its very name"),
        (task("a refund, I lost my luggage"), "also an example of 'lost'"),
        (task("a refund, my luggage is lost"), "hard to tell apart from 'lost': when left out, 1 of 2"),
        (task("Hello, I would like a refund"), "'Hello' is too little"),
        ("side_requests: {bags: {phrases: luggage, answer: Two bags.}}", "which the side request 'bags' takes"),
        (task("a refund", f"{{day: {{kind: date, max: {LATELY}}}}}"), "has passed"),
        ("    prompts: {completed: 'Noted {tags}.'}", "Did you mean 'tag'?"),
        ("    then: other\n" + task("a refund", "{day: {kind: date, ask: 'When, {owner}?'}}"), "ask for this directly"),
    ],
)
def test_what_is_doubtful_is_a_warning(written, added, message):
    assert sum(message in warning for warning in sokhan.check(written(LINE + added)).warnings) == 1


def test_a_line_may_search_its_backend(written):
    added = "  free:\n    description: Find a free time\n    table: {function: 'desk.py:find'}\n"
    checked = sokhan.check(written(LINE + added + "    slots: {day: {kind: date}}\n    fields: {at: {kind: time}}\n"))
    assert checked.outline()["tasks"]["free"]["fields"] == ["at"]
    assert not any("The line 'free'" in sentence for sentence in checked.words())


def test_check_says_how_each_task_and_slot_was_read(written):
    added = """\
    then: claim
  claim:
    give_reference: false
    slots:
      insured: {kind: yes_no, default: no}
      items: {values: [coat, book], several: true, optional: true, when: {insured: yes}}
      card: {kind: digits, check: card, lookup: {webhook: "https://example.com/secret"}}
  look: {description: Find a bus, table: buses.csv, slots: [town]}
"""
    checked = sokhan.check(written(LINE + added, buses_csv="town\nYazd\nQom\n"))
    assert {
        "  Once completed, it leads into claim.",
        "  Callers cannot ask for it. It follows lost.",
        "    insured: yes or no, no unless the caller says otherwise",
        "    items: any of 2 (coat, book), only when insured is yes, optional",
        "    card: 16 digits, checked as a card number, looked up with a webhook at example.com",
        "  The caller is told no reference of a result.",
        "  It searches 2 rows of buses.csv by:",
    } <= set(checked.words())
    tasks = json.loads(json.dumps(checked.outline()))["tasks"]
    assert (tasks["lost"]["then"], tasks["claim"]["offered"], tasks["look"]["kind"]) == ("claim", False, "search")
    assert tasks["claim"]["slot_keys"] == {
        "insured": {"default": False},
        "items": {"optional": True, "several": True, "when": {"insured": [True]}},
        "card": {"check": "card", "lookup": True},
    }
