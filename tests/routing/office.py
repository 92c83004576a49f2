"""A line with a form, a search and a task that leads into another, and a caller who types to it."""

import json
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import sokhan
from sokhan.call import moves
from sokhan.line.lookups import answer_queries
from sokhan.line.replies import reply_to

NOW = datetime.fromisoformat("2027-03-01T09:00+00:00")
CITY = {"values": ["Shiraz", "Tehran", "Yazd"], "phrases": ["to {}"]}
REFERENCE = {"kind": "digits", "length": 4}
LOOKED_UP = REFERENCE | {"lookup": {"webhook": "http://127.0.0.1:9/never-sent"}}
TASKS = {
    "book": {
        "description": "Book a ticket",
        "examples": ["I need a ticket", "reserve a seat to [Yazd](destination)", "I want to travel"],
        "slots": {
            "destination": CITY,
            "round_trip": {"kind": "yes_no"},
            "returning": {"kind": "date", "when": {"round_trip": True}},
            "passenger": {"kind": "name"},
        },
    },
    "cancel": {
        "description": "Cancel a booking",
        "examples": ["cancel my ticket", "I want a refund"],
        "slots": {"reference": REFERENCE, "name": {"kind": "name"}},
        "give_reference": False,
    },
    "move": {
        "description": "Move a booking",
        "examples": ["change my booking", "can I reschedule"],
        "slots": {"reference": LOOKED_UP},
        "give_reference": False,
        "then": "new_day",
    },
    "new_day": {"slots": {"reference": REFERENCE, "destination": CITY, "day": {"kind": "date"}}},
    "times": {
        "description": "Hear the timetable",
        "examples": ["when does the bus leave", "what time is the coach"],
        "table": "buses.csv",
        "slots": {"destination": {"phrases": ["to {}"], "required": True}},
        "fields": {"platform": {"kind": "number"}},
    },
}
SIDE_REQUESTS = {"luggage": {"phrases": ["luggage"], "answer": "You may bring one bag."}}
_FOLDER = TemporaryDirectory()


@cache
def office():
    folder = Path(_FOLDER.name)
    (folder / "buses.csv").write_text("destination,platform\nShiraz,1\nTehran,2\nYazd,3\n")
    line = {"name": "office", "timezone": "UTC", "side_requests": SIDE_REQUESTS, "tasks": TASKS}
    (folder / "task.yaml").write_text(json.dumps(line))
    return sokhan.ring(folder).line


class Desk:
    def ask(self, backend, body):
        known = body["values"]["reference"] in ("1111", "2222")
        return {"status": "accepted", "facts": {"destination": "Yazd"}} if known else {"status": "refused"}


class Talk:
    """`submitted` has each task's name with what went to its backend."""

    def __init__(self, *said, line=None):
        self.line, self.moves, self.submitted = line or office(), [], []
        self.call = sokhan.Call.start(self.line, NOW)
        self.say(*said)

    def say(self, *said):
        for one in said:
            heard = [sokhan.Hypothesis(one) if isinstance(one, str) else one]
            self.take(self.call.understand(heard))
        return self.reply

    def take(self, acts, verdict=None):
        self._make(moves.taking(acts))
        if self.call.submitting:
            self.submitted.append((self.call.task, self.call.record))
            self._make(verdict or {"do": "accepted", "reference": "1111"})

    @property
    def reply(self):
        return reply_to("", 0, self.call)

    def replayed(self):
        call = sokhan.Call.start(self.line, NOW)
        for move in json.loads(json.dumps(self.moves)):
            call = moves.make(call, move)
        return reply_to("", 0, call)

    def _make(self, move):
        call = moves.make(self.call, move)
        self.moves.append(moves.noted(move, call))
        self.call, answered = answer_queries(call, "c1", Desk())
        self.moves += answered
