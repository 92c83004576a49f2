from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from sokhan.task.constraints import Constraint, constraint_problems
from sokhan.task.slots import Slot

NAMES = "abcd"
ranges = st.tuples(st.integers(0, 6), st.integers(0, 5)).map(lambda pair: range(pair[0], pair[0] + pair[1] + 1))
rules = st.tuples(st.sampled_from(["differ", "in_order"]), st.permutations(range(len(NAMES))))


@given(st.tuples(*[ranges] * len(NAMES)), st.lists(rules, min_size=1, max_size=6))
def test_constraints_are_refused_exactly_when_brute_force_finds_no_values(ranges, rules):
    slots = {name: Slot(kind="number", min=span[0], max=span[-1]) for name, span in zip(NAMES, ranges, strict=True)}
    constraints = [Constraint(**{rule: (NAMES[a], NAMES[b])}) for rule, (a, b, *_) in rules]
    possible = any(
        all(values[a] != values[b] if rule == "differ" else values[a] <= values[b] for rule, (a, b, *_) in rules)
        for values in product(*ranges)
    )
    assert possible == (not list(constraint_problems(constraints, slots)))


def test_three_slots_cannot_all_differ_over_two_values():
    slots = {name: Slot(values=["Qom", "Yazd"]) for name in "abc"}
    constraints = [Constraint(differ=tuple(pair)) for pair in ["ab", "bc", "ac"]]
    assert [problem.path for problem in constraint_problems(constraints, slots)] == [("constraints", 2, "differ")]
