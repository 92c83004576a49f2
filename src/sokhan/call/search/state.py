"""Where a search stands: its beliefs, each turn's lookup, and the rows that have been offered."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from sokhan.call.dialogue_state import DialogueState
from sokhan.call.frame import Lookup
from sokhan.call.search.constraints import Constraints, Reading, needs_of
from sokhan.call.table.finding import Conditions, Enquiry, Finding
from sokhan.call.table.lookup import Condition
from sokhan.dialogue.form import NOTHING, Event
from sokhan.dialogue.search.domain import Intent, SearchAction, SearchKind, SearchObservation, SearchState, action_index
from sokhan.dialogue.search.matches import Found
from sokhan.language.acts import Act, Note, leading_acts
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.nbest.observations import Numbering, next_id
from sokhan.task.ranges import ANY
from sokhan.task.search import ORDERINGS, Row, SearchTask
from sokhan.task.slots import SlotValue

MOVING_ON = {"dontcare", "alternatives", "previous", "restart", *ORDERINGS}
_BEFORE_THE_TIME = (SearchKind.ASK, SearchKind.OPEN, SearchKind.OFFER)
_INTENTS = {"alternatives": Intent.ANOTHER, "previous": Intent.ANOTHER, "bye": Intent.BYE}


@dataclass(frozen=True)
class Offers:
    """Rows are numbered as the call meets them."""

    rows: tuple[Row, ...] = ()
    made: tuple[int, ...] = ()  # in order
    made_for: Conditions | None = None  # what the caller wanted at the last one
    passed: tuple[Row, ...] = ()  # those offered for that
    refused: tuple[Row, ...] = ()  # by the backend


@dataclass(frozen=True)
class Searching:
    task: SearchTask
    dialogue: DialogueState
    constraints: Constraints
    offers: Offers = Offers()
    enquiry: Enquiry = field(default_factory=Enquiry)
    finding: Finding | None = None
    note: Note | None = None  # for what the turn's state does not show
    beyond: Condition | None = None  # what "cheaper" or "later" has just asked for

    @property
    def state(self) -> SearchState:
        return self.dialogue.standing[0]

    @property
    def action(self) -> SearchAction:
        return self.dialogue.action

    @property
    def row(self) -> Row | None:
        """The one on offer."""
        standing = self.state.query.row.item() if self.state.found.stands.item() else NOTHING
        number = standing if self.action.row.item() == NOTHING else self.action.row.item()
        return None if number == NOTHING else self.offers.rows[number]

    @property
    def offer(self) -> Row | None:
        """What the caller may know of that row. Giving one thing that identifies it does not bring the others."""
        if not (row := self.row) or not self.task.identifying:
            return row
        worded = PLACEHOLDER.findall(" ".join((*self.task.offer, *self.task.read_back)))
        said = (name for name, slot in self.task.searched.items() if name in worded and not slot.private)
        return without(row, set(self.task.identifying) - {*self.wanted, *said})

    def withheld(self, finding: Finding | None) -> Row:
        """The rest of that row, for the backend. `finding` answers a lookup of the whole of it."""
        untold = without(self.row or {}, {*(self.offer or ()), *self.task.stocks})
        return untold | (finding.get("withheld", {}) if finding else {})

    @property
    def earlier(self) -> Row | None:
        """The row that was offered before the one on offer."""
        made = self._offers_now().made
        return self.offers.rows[made[at - 1]] if made and (at := made.index(made[-1])) else None

    @property
    def wanted(self) -> dict[str, SlotValue]:
        return {name: value for name, value in self.dialogue.named(self.state.query.values).items() if value != ANY}

    def named_by(self, act: Act) -> Row | None:
        """The latest of the rows offered that has the act's value in its column."""
        offered, name = (
            (self.offers.rows[number] for number in self._offers_now().made[::-1]),
            str(act.value).casefold(),
        )
        return next((row for row in offered if act.slot in row and str(row[act.slot]).casefold() == name), None)

    def is_changed_by(self, act: Act) -> bool:
        """ "Yes, the 8:30" names what the row on offer has, and changes nothing."""
        if act.kind not in ("inform", "deny", "unplaced") or act.slot not in self.task.searched:
            return act.kind in MOVING_ON and act.slot not in (self.task.book or ())
        return act.kind != "inform" or act.value not in (self.wanted.get(act.slot), (self.row or {}).get(act.slot))

    def lookup(self, enquiry: Enquiry, settled: bool = False) -> Lookup:
        """In a daily table, the row on offer stands for the day on which it was found."""
        dated = replace(enquiry, day=self.finding.get("day")) if self.finding and enquiry.row else enquiry
        return Lookup(dated, settled, (enquiry if enquiry.slots else self.enquiry).wanted)

    def step(self, reading: Reading) -> tuple[Lookup, Callable[[Finding], "Searching"]]:
        """The turn is run twice: here for what to ask the table, and then with the answer."""
        search, observation = self._observing(reading, Event.NONE)
        coming = search.dialogue.foreseen(observation)[0]
        offers = replace(search.offers, made_for=None, passed=()) if reading.reordered else search.offers
        enquiry = passing = search._enquiry(coming, offers, listing=not reading.acts)
        if time := self._time_to_list(reading, enquiry):
            enquiry = passing = replace(enquiry, listing=[*enquiry.listing, time])
        if reading.beyond:
            passing = replace(enquiry, beyond=reading.beyond[0], order=reading.beyond[1])
        back = next((act for act in leading_acts(reading.acts) if act.kind == "previous"), None)
        if enquiry.row and back:
            passing = replace(passing, back_to=self.named_by(back) or self.earlier or enquiry.row)

        def found(finding: Finding) -> "Searching":
            note = self._news(reading, enquiry, finding)
            looked = replace(search, offers=offers, enquiry=enquiry, finding=finding, note=note, beyond=passing.beyond)
            return looked._after(observation)._asking_the_time(reading)

        parting = {act.kind for act in leading_acts(reading.acts)} <= {"bye", "thanks"} and bool(reading.acts)
        return replace(search.lookup(passing), parting=parting and coming.intent.item() == Intent.BYE), found

    def closed(self, acts: Sequence[Act] = (), event: Event = Event.NONE) -> Self:
        """A turn at the end of a call, which needs no lookup."""
        search, observation = self._observing(Reading(self.constraints, list(acts)), event)
        return search._after(observation)

    def _time_to_list(self, reading: Reading, enquiry: Enquiry) -> str | None:
        time = self.task.free_time
        is_open = all(each.column != time or each.negated for each in enquiry.wanted)
        return time if time and (is_open or Act("request", time) in _bare(reading.acts)) else None

    def _asking_the_time(self, reading: Reading) -> Self:
        """A caller who names a day or asks what is free hears the times, whatever the policy would have done first."""
        time, slots = self.task.free_time, self.task.searched
        if not (time and self.finding and len(self.finding["options"].get(time, ())) > 1) or self.dialogue.outcome:
            return self
        acts, kind = _bare(reading.acts), self.action.kind.item()
        days = any(Act("inform", name) in acts for name, slot in slots.items() if slot.kind == "date")
        is_open = time not in self.dialogue.held and not self.enquiry.order and not self.state.missing.any()
        if not (is_open and (days or Act("request", time) in acts) and kind in _BEFORE_THE_TIME):
            return self
        asking = action_index(SearchKind.ASK, len(slots), list(slots).index(time))
        return replace(self, dialogue=self.dialogue.deciding(asking))

    def _news(self, reading: Reading, enquiry: Enquiry, finding: Finding) -> Note | None:
        """What a lookup has shown that the turn's state does not."""
        row = finding["row"]
        if enquiry.row and self.row and (row is None or any(row.get(name) == 0 for name in self.task.stocks)):
            return "gone"
        if reading.beyond and not finding["following"]:
            return "none_beyond"
        return "best" if reading.reordered and finding["stands"] else None

    def _observing(self, reading: Reading, event: Event) -> tuple[Self, SearchObservation]:
        leading, columns = leading_acts(reading.acts), list(self.task.columns)
        intents = ((_INTENTS[act.kind], act.confidence) for act in leading if act.kind in _INTENTS)
        intent, confidence = next(intents, (Intent.NONE, 0.0))
        if reading.reordered or reading.beyond:
            intent, confidence = Intent.ANOTHER, leading[0].confidence
        asked = {columns.index(act.slot) for act in leading if act.kind == "request" and act.slot}
        requests = _one_call(intent), _one_call(confidence, np.float32), _one_call(sum(1 << column for column in asked))
        dialogue, heard = self.dialogue.observing(reading.acts, event, _number)
        search = replace(self, dialogue=dialogue, constraints=reading.constraints, offers=self._offers_now(), note=None)
        return search, SearchObservation(heard, *requests, Found.nothing(len(self.task.searched)))

    def _after(self, observation: SearchObservation) -> Self:
        offers, found = self._numbered()
        search = replace(self, offers=offers, dialogue=self.dialogue.after(replace(observation, found=found)))
        return search.closed() if not (search.dialogue.outcome or search.action.waits.item()) else search

    def _offers_now(self) -> Offers:
        """With the row that the line has just presented."""
        if not self.action.presents.item() or (number := self.action.row.item()) == NOTHING:
            return self.offers
        passed = (*self.enquiry.passed, self.offers.rows[number])
        return replace(self.offers, made=(*self.offers.made, number), made_for=self.enquiry.wanted, passed=passed)

    def _enquiry(self, coming: SearchState, offers: Offers, listing: bool) -> Enquiry:
        """Simulation passes rows over by the same rule, in `matches.Offered`."""
        wanted = self.constraints.conditions(self.dialogue.named(coming.query.values))
        order = self.constraints.order_for(self.task, wanted)
        row = None if (number := coming.query.row.item()) == NOTHING else offers.rows[number]
        before, now = set(offers.made_for or ()), set(wanted)
        narrowed = offers.made_for is not None and before <= now and order == self.enquiry.order
        return Enquiry(
            list(self.task.searched),
            wanted,
            tuple(needs_of(self.task, self.constraints.extra_values).items()),
            order,
            row,
            row_may_stay=narrowed or (offers.made_for is not None and before == now),
            passed=offers.passed if now <= before and row else [row] if narrowed and row else (),
            refused=offers.refused,
            # A caller who was not understood hears what there is to choose from.
            listing=[name for name in self.dialogue.marked(self.action.ask) if listing and name in self.task.listed],
            identifying=self.task.identifying,
            whole=self.task.book is None and coming.intent.item() == Intent.BYE,
        )

    def _numbered(self) -> tuple[Offers, Found]:
        """The latest finding as the turn takes it."""
        if not (finding := self.finding):  # the backend never answered
            return self.offers, Found.nothing(len(self.task.searched))
        rows, stocks = list(self.offers.rows), self.task.stocks

        def number(row: Row | None) -> int:
            if row is None:
                return NOTHING
            same = (at for at, known in enumerate(rows) if without(known, stocks) == without(row, stocks))
            at = next(same, len(rows))
            rows[at : at + 1] = [row]
            return at

        number(finding["row"])  # keeps what is left of it up to date
        found = Found(
            count=_one_call(finding["count"]),
            first=_one_call(number(finding["first"])),
            stands=_one_call(finding["stands"], bool),
            following=_one_call(number(finding["following"])),
            splits=_one_call(finding["splits"], bool),
            without=_one_call(finding["without"]),
        )
        return replace(self.offers, rows=tuple(rows)), found


def without(row: Mapping[str, Any], columns: Container[str]) -> dict[str, Any]:
    return {name: cell for name, cell in row.items() if name not in columns}


def _bare(acts: Sequence[Act]) -> list[Act]:
    return [Act(act.kind, act.slot) for act in leading_acts(acts)]


def _number(kind: str, value: SlotValue, values: Numbering) -> int:
    """A range has no place in any order, and a search needs none."""
    values[kind, number := next_id(kind, value, values)] = value
    return number


def _one_call(value: object, dtype: type = np.int32) -> Any:
    return np.array(value, dtype)[..., None]
