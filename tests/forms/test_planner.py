import itertools

import numpy as np
import pytest
from lines import PAPER, coach
from pytest import approx

from sokhan.callers.model import CallerModel
from sokhan.callers.ranges import Ranges
from sokhan.callers.recogniser import Hearings
from sokhan.callers.simulation import run_calls
from sokhan.dialogue.form import Form
from sokhan.dialogue.plan import BELIEFS
from sokhan.dialogue.rules import Rules
from sokhan.learn.fitting import fit_callers
from sokhan.learn.learners import new_learner
from sokhan.learn.planner import Planner, best_score, exact_plan
from sokhan.learn.practice import practise
from sokhan.task.loading import load_task


def brute_force(hearings, flips, hangs_up, turns):
    """Every action after every history, carrying the weight of each truth behind it. It has no beliefs and no table."""

    def best(worlds, marks, left):
        def then(outcomes):
            return -sum(worlds.values()) + (1 - hangs_up) * sum(best(*outcome, left - 1) for outcome in outcomes)

        def put(row, slot, value):
            return (*row[:slot], value, *row[slot + 1 :])

        def heard(slot, rows):
            after = dict.fromkeys(worlds, 0.0)
            for (truth, weight), (_, right) in itertools.product(worlds.items(), rows):
                after[put(truth, slot, right)] += weight / len(hearings[slot])
            return after, put(marks, slot, 1)

        def answered(slot, yes):
            after = {truth: weight * (1 - flips if truth[slot] == yes else flips) for truth, weight in worlds.items()}
            return after, put(marks, slot, 2 * yes)

        if not left:
            return 0.0
        options = [-sum(worlds.values()) + (1 - hangs_up) * 20 * worlds[True, True]] if all(marks) else []
        for slot, mark in enumerate(marks):
            rows = hearings[slot]
            if mark == 0:
                missed = {truth: weight * rows.count(None) / len(rows) for truth, weight in worlds.items()}
                levels = {row[0] for row in rows if row}
                options.append(
                    then([(missed, marks), *(heard(slot, [r for r in rows if r and r[0] == c]) for c in levels)])
                )
            elif mark == 1:
                options.append(then([answered(slot, True), answered(slot, False)]))
        return max(options)

    return best(dict.fromkeys(itertools.product((False, True), repeat=2), 0.25), (0, 0), turns)


@pytest.mark.parametrize("seed", range(4))
def test_the_planner_equals_brute_force(seed):
    generator = np.random.default_rng(seed)
    hearings = [
        [None] + [(c, bool(generator.random() < c)) for c in (0.5, 0.9) for _ in range(generator.integers(4, 9))]
        for _ in range(2)
    ]
    task = coach(**PAPER | {"max_turns": 6, "callers": PAPER["callers"] | {"answer_flips": 0.05, "hangs_up": 0.03}})
    model = CallerModel.of(task)
    model = CallerModel([(Hearings.of_rows(rows),) * 2 for rows in hearings] + model.rows[-1:], model.habits)
    assert best_score(Form.of(task), model) == approx(brute_force(hearings, 0.05, 0.03, 6), abs=1e-5)


@pytest.mark.parametrize(("calls", "expected"), [("letsgo", 9.11), ("dstc2", 13.91)])
def test_the_optimum_on_real_hearings(shared, calls, expected):
    task = load_task("ticket-paper")
    assert best_score(Form.of(task), CallerModel.of(task, shared / "data" / calls / "hearings.csv")) == approx(
        expected, abs=0.005
    )


def test_there_is_no_exact_optimum_for_a_richer_line():
    assert best_score(Form.of(coach()), CallerModel.of(coach())) is None


def test_a_plan_scores_in_simulation_about_what_it_expects_and_more_than_the_rules():
    task = coach(callers={"errors": "noisy", "long_is_lost": 0.7})
    form, caller = Form.of(task), CallerModel.of(task).caller(Ranges.of(task))
    model = fit_callers(practise(form, new_learner("default", task), caller, 1500).learner.evidence)
    score = run_calls(form, exact_plan(form, model), caller, 50_000).score
    assert Planner(form, model, BELIEFS).solve().max(axis=0).flat[0] == approx(score, abs=0.6)
    assert score > run_calls(form, Rules.usual(form), caller, 50_000).score + 0.3
