"""What a caller wants of a search that the turn's arrays do not hold, and the acts that are left for the turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sokhan.call.table.finding import Conditions
from sokhan.call.table.lookup import Condition, Order
from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.task.ranges import ANY, NEAR, Bound, bounds_of, written
from sokhan.task.search import ORDERINGS, Row, SearchTask
from sokhan.task.slots import SlotValue

SURE_DENIAL = 0.5


@dataclass(frozen=True)
class Constraints:
    order: Order | None = None
    order_is_passing: bool = False  # it came of "earlier" or "cheaper", and lasts until the search changes
    unwanted: tuple[tuple[str, SlotValue], ...] = ()
    extras: dict[str, Act] = field(default_factory=dict)  # for a booking's slots

    def conditions(self, values: Mapping[str, SlotValue]) -> Conditions:
        wanted = [Condition(name, value) for name, value in values.items() if value != ANY]
        return (*wanted, *(Condition(name, value, negated=True) for name, value in self.unwanted))

    def order_for(self, task: SearchTask, wanted: Conditions) -> Order | None:
        bounds = (
            (each.column, bound) for each in wanted for bound in bounds_of(task.slots[each.column].kind, each.value)
        )
        return next((Order(name, near=bound.value) for name, bound in bounds if bound.sign == NEAR), self.order)

    @property
    def extra_values(self) -> dict[str, SlotValue]:
        return {name: act.value for name, act in self.extras.items() if act.value is not None}

    def from_caller(self, task: SearchTask) -> dict[str, Act]:
        """The extras that came with the call, and so outlast a fresh start."""
        return {name: act for name, act in self.extras.items() if task.slots[name].from_caller}

    def with_extras(self, task: SearchTask, acts: Sequence[Act]) -> "Constraints":
        said = [act for act in leading_acts(acts) if act.kind == "inform" and act.slot in (task.book or ())]
        return replace(self, extras=self.extras | {str(act.slot): act for act in reversed(said)})


@dataclass(frozen=True)
class Reading:
    """One turn's acts, sorted out."""

    constraints: Constraints
    acts: list[Act]  # for the turn
    reordered: bool = False
    beyond: tuple[Condition, Order] | None = None  # the next row is to be past the one on offer


@dataclass(frozen=True)
class Scene:
    """Where a search stands as the caller speaks."""

    task: SearchTask
    prompt: Prompt
    held: Mapping[str, SlotValue]  # what the call believes of each searched slot
    row: Row | None  # on offer
    earlier: Row | None  # offered before that


def needs_of(task: SearchTask, values: Mapping[str, SlotValue]) -> dict[str, int]:
    """How much must be left in each column that a booking of these values draws on."""
    drawn = ((task.slots[name].up_to, amount) for name, amount in values.items())
    return task.least_booked | {column: int(str(amount)) for column, amount in drawn if column}


def read_constraints(constraints: Constraints, acts: Sequence[Act], scene: Scene) -> Reading:
    task = scene.task
    acts = [replace(act, kind="inform", value=ANY) if act.kind == "dontcare" and act.slot else act for act in acts]
    leading = leading_acts(acts)
    if any(act.kind == "restart" for act in leading):
        constraints = Constraints(extras=constraints.from_caller(task))
    informed = {str(act.slot) for act in leading if act.kind == "inform" and act.slot in task.searched}
    if constraints.order and (constraints.order.column in informed or (informed and constraints.order_is_passing)):
        constraints = replace(constraints, order=None)

    # A no to "did you say A?" only corrects a hearing, but "not A" otherwise rules A out.
    checking = scene.prompt.kind in ("confirm", "choose")
    denials = [act for act in leading if _rules_out(act, task) and act.slot not in informed and not checking]
    unwanted = [pair for pair in constraints.unwanted if pair[0] not in informed]
    unwanted += [(str(act.slot), act.value) for act in denials if act.value is not None]
    constraints = replace(constraints.with_extras(task, acts), unwanted=tuple(dict.fromkeys(unwanted)))
    freed = [act for act in denials if scene.held.get(str(act.slot), act.value) == act.value]
    acts += [replace(act, kind="inform", value=ANY) for act in freed]

    for act in leading:
        if act.kind in ORDERINGS:
            return _ordered(Reading(constraints, acts), act, informed, scene)
        # "Later" has ruled the earlier row out, so going back means wanting its time again.
        column = constraints.order.column if constraints.order and constraints.order_is_passing else ""
        if act.kind == "previous" and scene.earlier and column in scene.earlier:
            near = Act("inform", column, written([Bound(NEAR, scene.earlier[column])]), act.confidence)
            return Reading(replace(constraints, order=None), [*acts, near])
    return Reading(constraints, acts)


def _ordered(reading: Reading, act: Act, informed: set[str], scene: Scene) -> Reading:
    """ "The cheapest" orders the rows, and "a later one" also starts past the row on offer."""
    task, prompt, column = scene.task, scene.prompt, str(act.slot)
    held = scene.held.get(column, ANY)
    bounds = bounds_of(task.columns[column].kind, held)

    def setting(order: Order, values: Mapping[str, SlotValue], passing: bool) -> Reading:
        acts = [Act("inform", name, value, act.confidence) for name, value in values.items() if name not in informed]
        return Reading(replace(reading.constraints, order=order, order_is_passing=passing), reading.acts + acts, True)

    # With no row on offer, "earlier" is earlier than what was asked for.
    start = scene.row.get(column, ANY) if scene.row else bounds[-(act.kind == "more")].value if bounds else held
    if act.kind in ("less", "more") and start != ANY:
        bound, order = written([Bound("<" if act.kind == "less" else ">", start)]), Order(column, act.kind == "less")
        if held == ANY and not informed:
            return replace(reading, beyond=(Condition(column, bound), order))
        if column in task.searched:  # it takes the place of what was asked of that slot
            return setting(order, {column: bound}, passing=True)
    # An order answers the question that was put, and outdoes one exact value of its own column.
    is_range = any(bound.sign != NEAR for bound in bounds)
    answered = [*(prompt.ask if prompt.kind == "ask" or column in prompt.ask else ()), *[column] * (not is_range)]
    free = {name: ANY for name in answered if name in task.searched and not task.slots[name].required}
    return setting(Order(column, descending=act.kind in ("most", "more")), free, passing=False)


def _rules_out(act: Act, task: SearchTask) -> bool:
    slot = task.searched.get(str(act.slot))
    return (
        act.kind == "deny"
        and act.value is not None
        and act.confidence >= SURE_DENIAL
        and bool(slot and not slot.required)
    )
