"""A form's constraints: whether they make sense, and can all be met at once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Protocol, Self

from pydantic import Field, model_validator

from sokhan.files.spelling import suggest
from sokhan.task.problems import Problem, refuse
from sokhan.task.section import Section

ORDERED_KINDS = ("number", "date", "time")
MAX_TRIALS = 5_000

Rule = tuple[str, str, str]
"""`differ` or `in_order`, and its two slots."""


class Constraint(Section):
    """Exactly one of the two is set."""

    differ: tuple[str, str] | None = Field(default=None, description="Two slots that may not hold the same value.")
    in_order: tuple[str, str] | None = Field(
        default=None, description="Two slots, of which the first is not after the second."
    )

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if (self.differ is None) == (self.in_order is None):
            hint = "Write '- differ: [a, b]' or '- in_order: [a, b]', each with its own dash."
            refuse([Problem((), "a constraint has exactly one rule", hint)])
        return self

    def may_hold(self, firsts: Collection[Any], seconds: Collection[Any]) -> bool:
        """Whether one each of these values of its two slots meets it."""
        return len({*firsts, *seconds}) > 1 if self.differ else bool(min(firsts) <= max(seconds))


class Constrained(Protocol):
    """What the check needs of a slot."""

    @property
    def kind(self) -> str: ...

    @property
    def several(self) -> bool: ...

    def candidates(self, linked: Sequence[Any]) -> Sequence[str | int]: ...


def constraint_problems(constraints: Sequence[Constraint], slots: Mapping[str, Constrained]) -> Iterator[Problem]:
    accepted: list[Rule] = []
    for index, constraint in enumerate(constraints):
        name = "differ" if constraint.differ else "in_order"
        first, second = getattr(constraint, name)
        rule, path = (name, first, second), ("constraints", index, name)
        if unknown := [slot for slot in (first, second) if slot not in slots]:
            yield from (Problem(path, f"there is no slot '{slot}'", suggest(slot, slots)) for slot in unknown)
        elif first == second:
            yield Problem(path, f"'{first}' is compared with itself", "Name two different slots.")
        elif (kind := slots[first].kind) != slots[second].kind:
            message = f"'{first}' is a {kind} slot and '{second}' is a {slots[second].kind} slot"
            yield Problem(path, message, "Compare two slots of one kind.")
        elif slots[first].several or slots[second].several:
            yield Problem(path, "a slot that takes several values cannot be compared", "Remove the constraint.")
        elif name == "in_order" and kind not in ORDERED_KINDS:
            yield Problem(path, f"{kind} slots have no order", "Use in_order on numbers, dates or times.")
        elif _impossible([*accepted, rule], slots):
            message = f"no values of '{first}' and '{second}' can meet this and the constraints above it"
            yield Problem(path, message, "Remove a constraint, or give the slots more values.")
        else:
            accepted.append(rule)


def _impossible(rules: list[Rule], slots: Mapping[str, Constrained]) -> bool:
    """Search for values that meet the rules. A search that runs too long gives the task the benefit of the doubt."""
    names = _linked(rules)
    candidates = {name: slots[name].candidates([slots[other] for other in names]) for name in names}
    rules_of = {name: [rule for rule in rules if name in rule[1:]] for name in names}

    def trials(chosen: dict[str, str | int]) -> Iterator[bool]:
        if len(chosen) == len(names):
            yield True
            return
        name = names[len(chosen)]
        for value in candidates[name]:
            extended = chosen | {name: value}
            yield False
            if all(_holds(rule, extended) for rule in rules_of[name]):
                yield from trials(extended)

    search = trials({})
    return not any(islice(search, MAX_TRIALS)) and next(search, None) is None


def _linked(rules: list[Rule]) -> list[str]:
    """The last rule's slots, then all that are tied to them, nearest first so that a conflict shows early."""
    names = list(rules[-1][1:])
    for name in names:
        for rule in rules:
            if name in rule[1:]:
                names += [other for other in rule[1:] if other not in names]
    return names


def _holds(rule: Rule, chosen: Mapping[str, str | int]) -> bool:
    name, first, second = rule
    if first not in chosen or second not in chosen:
        return True
    return chosen[first] != chosen[second] if name == "differ" else int(chosen[first]) <= int(chosen[second])
