"""A line with several tasks, for the tests of a live line."""

import json

from line.ringing import SIDE_REQUESTS, SLOTS, TRIP, Caller

TICKET = {"ticket": "4821"}
BOOK = {"description": "Book a ticket", "examples": ["I need a ticket", "book a seat"], "slots": SLOTS}
CANCEL = {"description": "Cancel a booking", "examples": ["cancel my booking", "call off my trip"]}
CANCEL["slots"] = {"ticket": {"kind": "digits", "length": 4}}


def write_line(folder, backend=None, **tasks):
    """`book` and `cancel`, with `tasks` laid over them. None leaves one out. Each has its own path at a `backend`."""
    usual = {"book": BOOK, "cancel": CANCEL}
    written = {
        name: usual.get(name, {}) | keys
        for name, keys in ({name: {} for name in usual} | tasks).items()
        if keys is not None
    }
    for name, task in written.items() if backend else ():
        task.setdefault("backend", backend | {"webhook": f"{backend['webhook']}/{name}"})
    file = folder / "task.yaml"
    file.write_text(json.dumps({"name": "coach", "side_requests": SIDE_REQUESTS, "tasks": written}))
    return file


def inform(**values):
    return [{"act": "inform", "slot": slot, "value": value} for slot, value in values.items()]


class Customer(Caller):
    def does(self, *acts):
        return self.send(heard=[{"acts": list(acts)}])

    def asks_for(self, task, **values):
        """As far as the read-back."""
        assert self.does(*inform(task=task, **values))["check"] == values
        return self

    def books(self):
        return self.asks_for("book", **TRIP).say("yes")

    def cancels(self):
        return self.asks_for("cancel", **TICKET).say("yes")
