import json

import numpy as np
import pytest
from conversations.talks import health, narrow, trained
from scipy.stats import t

from sokhan.callers.conversation.synthetic import synthesise
from sokhan.reuse.methods import METHODS
from sokhan.studies.policy_reuse import study
from sokhan.studies.policy_reuse.claims import defaults_claims, papers_claims
from sokhan.studies.policy_reuse.protocol import Protocol, Score
from sokhan.studies.policy_reuse.results import Results
from sokhan.studies.policy_reuse.runs import FULL, QUICK, Plan, Run, Runs

SECONDS = {"default": 1.0, "dpra-regression": 1.0, "dpra-mdn": 2.0, "action-embedding": 10.0}


@pytest.fixture(scope="module")
def protocol():
    target = narrow("health-new")
    return Protocol(health()[0], target, health()[1], synthesise(target, 24), trained().learner.policy, seed=0)


def made_up(plan, reward):
    """Results in which each run's reward and accuracy come from `reward(method, k, draw, run)`."""
    figures = ("reward", "disjoint_reward", "accuracy", "seconds")
    keys = ("method", "k", "draw", "run")
    runs = [Run(**dict(zip(keys, cell, strict=True)), **dict.fromkeys(figures, reward(*cell))) for cell in plan.cells()]
    return Results(plan, runs)


def test_a_method_is_handed_no_test_dialogue_no_recipe_and_no_rewards(protocol):
    handed = []

    def spy(known):
        handed.append(known)
        return METHODS["clone"](known)

    protocol.score(spy, k=4, draw=1)
    (known,), (examples, tested) = handed, protocol.split(4, 1)
    seen = {dialogue.id for dialogue in (*known.source, *known.examples)}
    assert [one.id for one in known.examples] == [one.id for one in examples]
    assert len(tested) == 20
    assert seen.isdisjoint(dialogue.id for dialogue in tested)
    assert not any(task.callers.synthetic for task in (known.source_task, known.target_task))
    assert not known.task.has_rewards
    assert protocol.known(4, 1, rewards=True).task.has_rewards


def test_an_interrupted_study_makes_only_the_missing_runs(protocol, tmp_path, monkeypatch):
    made = []

    def score(self, method, k, draw, run, rewards):
        if len(made) == 3:
            made.append("interrupted")
            raise KeyboardInterrupt
        made.append((k, draw))
        return Score(k + draw, 0, 0, 0)

    monkeypatch.setattr(Protocol, "prepare", lambda seed, policy=None: protocol)
    monkeypatch.setattr(Protocol, "score", score)
    plan = Plan(["clone"], draws=2, runs=1, ks=[1, 2, 4])
    with pytest.raises(KeyboardInterrupt):
        Runs(tmp_path, 0).complete(plan, print)
    assert [run.reward for run in Runs(tmp_path, 0).complete(plan, print)] == [1, 2, 4, 2, 3, 5]
    assert made == [(1, 0), (2, 0), (4, 0), "interrupted", (1, 1), (2, 1), (4, 1)]
    Runs(tmp_path, 1).complete(plan, print)
    assert len(made) == 13


def test_intervals_are_over_draws_and_not_over_runs():
    results = made_up(Plan(["clone"], draws=5, runs=10, ks=[1]), lambda method, k, draw, run: draw + 100 * run)
    (row,) = results.rows()
    assert (row["reward"], row["reward_interval"]) == pytest.approx((452, t.ppf(0.975, 4) * np.sqrt(2.5 / 5)))


@pytest.mark.parametrize(("lead", "verdict"), [(20, "Holds"), (0.1, "Does not hold"), (-20, "Does not hold")])
def test_a_claim_holds_only_on_a_significant_lead(lead, verdict):
    def reward(method, k, draw, run):
        return lead + (draw - 2) if method == "dpra-mdn" else 0

    results = made_up(FULL, reward)
    verdicts = {claim: holds for claim, holds, _ in papers_claims(results, SECONDS)}
    assert verdicts["`dpra-mdn` has higher reward than the baselines at every k"] == verdict
    assert verdicts["DPRA adapts about 8 times faster than action embedding"] == "Does not hold"
    assert [holds for _, holds, _ in defaults_claims(results, SECONDS)][-1] == "Holds"


def test_the_report_has_a_row_for_each_method_and_k(protocol, tmp_path, monkeypatch):
    monkeypatch.setattr(Protocol, "prepare", lambda seed, policy=None: protocol)
    monkeypatch.setattr(Protocol, "score", lambda self, method, k, draw, run, rewards: Score(k + rewards, 0, draw, 1))
    monkeypatch.setattr(study, "adapt", lambda method, known: (1.0, None))
    report = study.reproduce(QUICK, tmp_path, 0, lambda count: None)
    rows = json.loads((tmp_path / "rows.json").read_text())
    assert {(row["method"], row["k"]): row["reward"] for row in rows} == {
        (method, k): k + ("+" in method or "true" in method) for method in QUICK.methods for k in (1, 2, 4, 8, 16)
    }
    assert "| `default+rewards` | 2.0 ± 0.0 |" in report.markdown
    assert (tmp_path / "against-k.png").read_bytes().startswith(b"\x89PNG")
