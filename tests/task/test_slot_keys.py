from datetime import date

import pytest

import sokhan

FORM = """\
name: x
slots:
  trip: {values: [single, return]}
  back: {kind: yes_no, when: {trip: return}}
  day: {kind: date}
  tried: %s
  last: {kind: number}
"""


@pytest.mark.parametrize(
    ("slot", "message"),
    [
        ("{kind: number, several: true}", "only a list slot takes 'several'"),
        ("{kind: name, pattern: A}", "only a code slot takes 'pattern'"),
        ("{kind: date, check: card}", "only a digits or code slot takes 'check'"),
        ("{pattern: A}", "Add 'kind: code'"),
        ("{kind: digits, check: iran_moble}", "Did you mean 'iran_mobile'?"),
        ("{kind: yes_no, yes: [on], no: [On]}", "under 'yes' too"),
        ("{kind: code, pattern: '[A-Z'}", "not a regular expression"),
        ("{kind: code, pattern: '[0-9]{4}', check: card}", "passes the check card"),
        ("{kind: code, pattern: '[A-Z][0-9]{9}', check: iran_national_id}", "passes the check"),
        ("{kind: code, pattern: '08[0-9]{9}', check: iran_mobile}", "passes the check"),
        ("{kind: digits, length: 9, check: iran_national_id}", "is for 10 digits"),
        ("{kind: number, max: 8, default: 9}", "from 0 to 8"),
        ("{kind: yes_no, default: maybe}", "true or false"),
        ("{kind: date, default: tomorrow}", "days from today"),
        ("{kind: date, max: 5, default: 6}", "cannot hold '6'"),
        ("{kind: date, default: -1}", "cannot hold '-1'"),
        ("{kind: time, hours: [09:00, 17:00], default: 08:00}", "from 09:00 to 17:00"),
        ("{kind: digits, check: iran_mobile, default: 08123456789}", "passing the check"),
        ("{kind: code, pattern: '[A-Z]{2}', default: A1}", "that match"),
        ("{values: [a, b], default: [a, b]}", "add 'several: true'"),
        ("{values: [meal], several: true, default: [meal, wine]}", "cannot hold 'wine'"),
        ("{values: [a], default: {a: b}}", "not a value or a list"),
        ("{values: [a], default: a, optional: true}", "nothing to decline"),
        ("{values: gone.csv, default: Yazd}", "gone.csv"),
        ("{kind: text, when: {tripp: return}}", "Did you mean 'trip'?"),
        ("{kind: text, when: {tried: a}}", "depend on itself"),
        ("{kind: text, when: {last: 1}}", "Move 'last' above 'tried'"),
        ("{kind: text, when: {day: 2027-03-21}}", "list, yes_no or number"),
        ("{kind: text, when: {trip: [single, retrun]}}", "Did you mean 'return'?"),
        ("{kind: text, when: {trip: []}}", "this is empty"),
        ("{kind: text, when: {trip: }}", "not a value"),
        ("{kind: text, when: {trip: single, back: true}}", "can never hold"),
        ("{kind: text, ask: 'Why {city}?', lookup: {function: 'desk.py:find'}}", "before the lookup of 'tried'"),
    ],
)
def test_a_slot_whose_keys_do_not_fit_is_one_mistake_on_its_line(refused, slot, message):
    (mistake,) = refused(FORM % slot)
    assert mistake.startswith("task.yaml:6: slots.tried")
    assert message in mistake


@pytest.mark.parametrize(
    ("slot", "value"),
    [
        ("{kind: number, default: 0}", 0),
        ("{kind: yes_no, default: No}", False),
        ("{kind: date, default: 1}", "2027-03-22"),
        ("{kind: date, default: 2027-05-01}", "2027-05-01"),
        ("{kind: time, default: 8:30}", "08:30"),
        ("{kind: digits, default: ۰۰۷}", "007"),
        ("{kind: code, pattern: '[A-Z]{2}-[0-9]', default: ab-1}", "AB1"),
        ("{kind: code, pattern: '6037[0-9]{12}', check: card, default: 6037 0000 0000 0004}", "6037000000000004"),
        ("{values: [Meal, Rug], several: true, default: [rug, meal]}", ("Meal", "Rug")),
        ("{values: [Meal, Rug], several: true, default: rug}", ("Rug",)),
        ("{values: [Meal, Rug], several: true, default: []}", ()),
    ],
)
def test_a_default_is_what_a_result_would_hold(written, slot, value):
    default = sokhan.load(written(FORM % slot)).slots["tried"].default_value(date(2027, 3, 21))
    assert (default, type(default)) == (value, type(value))


@pytest.mark.parametrize(
    ("slot", "fits", "too_much"),
    [
        ("{kind: number, max: 8}", "two", "twenty"),
        ("{kind: date, max: 0}", "yesterday", "in three days"),
        ("{kind: time, hours: [09:00, 17:00]}", "10 am", "10 pm"),
        ("{values: [{value: Yazd, aliases: windy city}]}", "Windy City", "windy village"),
    ],
)
def test_an_example_marks_only_what_its_slot_can_hold(refused, slot, fits, too_much):
    (mistake,) = refused(FORM % slot + f"examples: ['[{fits}](tried)', '[{too_much}](tried)']")
    assert f"'{too_much}' is not a value" in mistake


def test_a_condition_on_a_list_that_cannot_be_read_is_no_second_mistake(refused):
    (mistake,) = refused(FORM.replace("[single, return]", "gone.csv") % "{kind: text}")
    assert "gone.csv" in mistake


def test_a_condition_that_a_constraint_rules_out_is_refused(refused):
    slots = "{a: {values: [x, y]}, b: {values: [x, y]}, c: {kind: text, when: {a: x, b: x}}}"
    (mistake,) = refused(f"name: x\nslots: {slots}\nconstraints: [differ: [a, b]]")
    assert "a constraint rules out" in mistake


def test_a_fact_does_not_stand_in_for_the_slot_that_it_resembles(refused):
    text = FORM % "{kind: code, lookup: {function: 'desk.py:find'}}" + "read_back: '{trips} {day} {last}?'"
    (mistake,) = refused(text)
    assert "would not hear {trip}" in mistake


def test_a_slots_name_is_never_a_fact(refused):
    text = FORM.replace("{kind: number}", "{kind: number, ask: 'How many to {city} on {day}?'}")
    (mistake,) = refused(text % "{kind: code, lookup: {function: 'desk.py:find'}}")
    assert "{day} is not a placeholder" in mistake


@pytest.mark.parametrize("key", ["then: other", "part_of: other"])
def test_a_file_of_one_task_has_no_others(refused, key):
    (mistake,) = refused(FORM % "{kind: text}" + key)
    assert mistake.startswith(f"task.yaml:8: {key.split(':')[0]}")


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        ("{town: {optional: true}, seats: {kind: number}}", "does not take 'optional'"),
        ("{town: {default: Yazd}, seats: {kind: number}}", "does not take 'default'"),
        ("{town: {several: true}, seats: {kind: number}}", "does not take 'several'"),
        ("{town: {lookup: {function: 'desk.py:find'}}, seats: {kind: number}}", "looked up in the table"),
        ("{town: {kind: name}, seats: {kind: number}}", "cannot be searched by a name slot"),
        ("{town: {}, seats: {kind: number, when: {town: Yazd}}}", "'town' is a column"),
    ],
)
def test_a_searched_column_takes_none_of_a_forms_keys(refused, slots, message):
    (mistake,) = refused(f"name: x\ntable: t.csv\nbook: [seats]\nslots: {slots}", t_csv="town\nYazd\nQom\n")
    assert message in mistake
