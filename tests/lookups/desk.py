"""A backend in memory, and calls to it that are replayed from their stored moves after every turn."""

import json
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import sokhan
from sokhan.call import moves
from sokhan.call.call import Call
from sokhan.files.functions import NoAnswer
from sokhan.language.acts import Act, Hypothesis
from sokhan.line.lookups import answer_queries

NOW = datetime(2027, 1, 2, 9, 30, tzinfo=UTC)  # a Saturday
TUESDAY, WEDNESDAY = "2027-01-05", "2027-01-06"
UNKNOWN = {"status": "refused", "say": "I have no such booking."}
BOOKINGS = {"1234": ("Karimi", "Shiraz"), "5678": ("Ahmadi", "Yazd")}
HOOK = "{webhook: 'http://127.0.0.1/never-called'}"  # `Desk` answers in its place

LINE = f"""
name: coach
timezone: UTC
side_requests:
  fare: {{phrases: [how much], lookup: {HOOK}, answer: "It is {{price}} dollars."}}
tasks:
  cancel:
    examples: [cancel my ticket]
    slots:
      reference: {{kind: digits, length: 4}}
      surname: {{private: true, values: [Karimi, Ahmadi, Moradi], lookup: {HOOK}}}
    read_back: "That is {{reference}} for {{surname}}, to {{city}}. Shall I cancel it?"
  move:
    examples: [move my appointment]
    then: visit
    slots:
      reference: {{kind: digits, length: 4, lookup: {HOOK}}}
  book:
    examples: [book a seat]
    slots:
      date: {{kind: date, lookup: {HOOK}}}
      seats: {{kind: number, min: 1, max: 9}}
  visit:
    examples: [see a doctor]
    table: {HOOK}
    slots:
      date: {{kind: date, required: true}}
      time: {{kind: time}}
      card: {{kind: digits, length: 4, lookup: {HOOK}}}
    withheld: [id]
    book: [card]
"""


@cache
def manager_of(text):
    with TemporaryDirectory() as folder:
        (Path(folder) / "task.yaml").write_text(text, encoding="utf-8")
        return sokhan.ring(folder, started=NOW).line


class Desk:
    """`next` holds answers, or exceptions, that go ahead of its own."""

    def __init__(self):
        self.asked, self.next, self.free = [], [], ["09:00", "10:30", "14:00"]

    def ask(self, backend, body):
        self.asked.append(body)
        answer = self.next.pop(0) if self.next else self.answer(body["slot"], body["values"], body.get("request"))
        if isinstance(answer, Exception):
            raise answer
        return answer

    def answer(self, slot, values, request):
        if request:
            return {"facts": {"price": 10 * values.get("seats", 1)}}
        if slot is None:
            return {"rows": [{"date": values["date"], "time": time, "id": f"at {time}"} for time in self.free]}
        if slot == "date":
            return {"status": "accepted"} if values["date"] == TUESDAY else {"status": "refused", "say": "It is full."}
        name, city = BOOKINGS.get(values.get("card") or values["reference"], (None, None))
        return (
            {"status": "accepted", "facts": {"city": city}} if name and values.get("surname", name) == name else UNKNOWN
        )

    def fail(self, times=1):
        self.next += [NoAnswer("no answer within 5 s")] * times


class Talk:
    def __init__(self, *said, task=LINE, desk=None, known=(), transfers=True):
        self.desk, self.moves, self.booked = desk or Desk(), [], []
        self._start = lambda found=(): Call.start(manager_of(task), NOW, 0, known, found, transfers=transfers)
        self.call = self._start()
        self._found = self.call.stack.findings
        self.settle()
        self.say(*said)

    def say(self, *said):
        """Each is a sentence, a hypothesis, or slots' values that are heard for sure."""
        for one in said:
            if isinstance(one, dict):
                acts = [Act("inform", slot, value) for slot, value in one.items()]
            else:
                acts = self.call.understand([Hypothesis(one) if isinstance(one, str) else one])
            self.make(moves.taking(acts))
            if self.call.submitting:
                self.booked.append(self.call.record)
                self.make({"do": "accepted", "reference": "77"})
        assert self.replayed().say == self.call.say
        return self.call.say

    def make(self, move):
        self.call = moves.make(self.call, move)
        self.moves.append(moves.noted(move, self.call))
        self.settle()

    def replayed(self):
        call = self._start(self._found)
        for move in json.loads(json.dumps(self.moves)):
            call = moves.make(call, move)
        return call

    @property
    def sent(self):
        return [body["values"] for body in self.desk.asked]

    def settle(self):
        self.call, made = answer_queries(self.call, "c1", self.desk)
        self.moves += made
