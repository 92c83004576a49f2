"""A booking's slots may be conditional, optional or have a default, as any form's."""

import pytest
from searching.buses import DAWN, SEATS, SLOTS, hear, write_task

from sokhan import api
from sokhan.language.acts import Act

BOOKING = {
    "seats": SEATS["seats"] | {"default": 1},
    "collected": {"kind": "date", "default": 1},
    "bags": {"kind": "yes_no"},
    "weight": {"kind": "number", "max": 50, "when": {"bags": True}},
    "extras": {"values": ["meal", "blanket"], "several": True, "optional": True},
}


@pytest.fixture(scope="module")
def booking(tmp_path_factory):
    task = write_task(tmp_path_factory.mktemp("buses"), slots=SLOTS | BOOKING, book=list(BOOKING))
    return hear(api.ring(task, started=DAWN), "from Tehran to Yazd", "book it")


def booked(call):
    result = hear(call, "yes").accepted().result
    assert result == call.checked
    return {name: result[name] for name in BOOKING if name in result}


def test_only_what_is_needed_is_asked_and_the_defaults_are_booked(booking):
    assert booking.prompt.ask == ("bags",)
    call = hear(booking, "no")
    assert call.prompt.ask == ("extras",)
    assert booked(hear(call, "no")) == {"seats": 1, "collected": "2027-01-03", "bags": False}


def test_a_default_can_be_changed_and_a_condition_corrected_at_the_read_back(booking):
    call = hear(booking, "yes")
    assert call.prompt.ask == ("weight",)
    call = hear(call, "20", "a meal and a blanket").take([Act("inform", "seats", 3)])
    expected = {"seats": 3, "collected": "2027-01-03", "bags": True, "weight": 20, "extras": ("meal", "blanket")}
    assert booked(call) == expected
    call = call.take([Act("inform", "bags", False), Act("dontcare", "extras")])
    assert booked(call) == {"seats": 3, "collected": "2027-01-03", "bags": False}
