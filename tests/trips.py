"""A form with every sort of slot that is not simply asked for."""

from lines import CITIES, coach

SLOTS = {
    "destination": {"values": CITIES},
    "leaving": {"kind": "date"},
    "round_trip": {"kind": "yes_no"},
    "returning": {"kind": "date", "when": {"round_trip": True}},
    "children": {"kind": "number", "max": 8, "default": 0},
    "extras": {"values": ["meal", "blanket"], "several": True, "optional": True},
    "diet": {"values": ["vegan", "halal", "plain"], "when": {"extras": "meal"}},
    "passenger": {"kind": "name"},
}
CONSTRAINTS = [{"in_order": ["leaving", "returning"]}]


def trip(**changes):
    return coach(**{"slots": SLOTS, "constraints": CONSTRAINTS} | changes)


TRIP = trip()
