from functools import cache

import equinox as eqx
import jax
import numpy as np
import pytest
from conversations.talks import narrow
from lines import CITIES, coach, ring, says
from networks.desks import desks, write_desks
from scipy.linalg import block_diag
from typer.testing import CliRunner

from sokhan.callers.rollout import record_calls
from sokhan.cli.main import app
from sokhan.dialogue.episodes import replay, steps_as_calls
from sokhan.dialogue.gaussian_policy import inputs
from sokhan.errors import InputError
from sokhan.learn.environment import Environment
from sokhan.learn.learner import learn_from
from sokhan.learn.learners import learner_name, new_learner
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy, load_policy, save_policy
from sokhan.reuse.forms import carry_over
from sokhan.studies.protocol import score

CASES = [("form", "ppo"), ("form", "reinforce"), ("search", "ppo"), ("conversation", "ppo")]
CASES += [(kind, name) for kind in ("form", "search") for name in ("dqn", "gp-sarsa")]


@cache
def environment(kind):
    return Environment.of({"form": coach, "search": desks, "conversation": lambda: narrow("health")}[kind]())


def go_on(kind, learner, calls, seed=0):
    return practise(environment(kind).domain, learner, environment(kind).caller, calls, seed).learner


@cache
def trained(kind, name):
    return go_on(kind, environment(kind).learner(name), 2000)


def reward(kind, learner):
    return score(environment(kind).domain, learner.policy, environment(kind).caller, 2000, seed=0).score


def same(one, other):
    return bool(eqx.tree_equal(*jax.device_get((one, other))))


@pytest.mark.parametrize(("kind", "name"), CASES)
def test_it_learns(kind, name):
    floor = {
        "form": 13,
        "search": 11 if name == "dqn" else 12,
        "conversation": 0.6 * environment("conversation").users.behaviour.best_score(20),
    }[kind]
    assert reward(kind, trained(kind, name)) > max(floor, reward(kind, environment(kind).learner(name)) + 1)


@pytest.mark.parametrize(("kind", "name"), CASES)
def test_it_repeats_under_a_seed_and_goes_on_after_saving(kind, name, tmp_path):
    task, start = environment(kind).task, environment(kind).learner(name)
    save_policy(tmp_path / "half", SavedPolicy(task, go_on(kind, start, 80)))
    resumed, whole = go_on(kind, load_policy(tmp_path / "half", task).learner, 80), go_on(kind, start, 160)
    assert same(resumed, whole) and learner_name(resumed) == name
    assert not same(whole.policy, go_on(kind, start, 160, seed=1).policy)
    assert name == "gp-sarsa" or not same(start.policy, environment(kind).learner(name, 1).policy)


def test_calls_taken_one_at_a_time_teach_the_same_as_their_batch(tmp_path):
    form, start = environment("form"), trained("form", "ppo")
    episodes, _ = record_calls(
        form.domain, start.policy, form.caller, np.uint32(0), start.calls + np.arange(start.batch)
    )
    single, episodes = start, jax.device_get(episodes)
    for index in range(start.batch):
        assert same(single.policy, start.policy)
        save_policy(tmp_path / "midway", SavedPolicy(form.task, learn_from(single, form.domain, episodes.call(index))))
        single = load_policy(tmp_path / "midway").learner
    assert not same(single.policy, start.policy)
    assert eqx.tree_equal(single.policy, jax.device_get(go_on("form", start, start.batch).policy), atol=1e-4)


def test_it_answers_a_live_call_and_learns_from_one_that_an_operator_ended():
    learner = trained("form", "ppo")
    call = first = ring(policy=learner.policy).take(says(origin="Tehran", destination="Shiraz"))
    for _ in range(10):
        call = call.accepted() if call.submitting else call if call.done else call.take(says(answer="yes"))
    assert call.result == {"origin": "Tehran", "destination": "Shiraz"}

    # Handing off before the first turn is no choice that the policy had.
    for ended in [call, first.hang_up(), ring(policy=learner.policy).hand_off(), first.hand_off()] * 10:
        learner = learn_from(learner, environment("form").domain, ended.episode())
    assert not same(learner.policy, trained("form", "ppo").policy)
    assert reward("form", learner) > 12


def test_a_network_carries_over_to_a_changed_form_and_not_to_a_search():
    saved = SavedPolicy(coach(), trained("form", "ppo"))
    renamed = coach(slots={name: {"values": CITIES, "phrases": [f"{name} {{}}"]} for name in ("home", "work")})
    carried, done = carry_over(saved, renamed)
    assert (
        same(carried.learner.policy, saved.learner.policy) and "The new slot home is handled by that network." in done
    )
    with pytest.raises(InputError, match="another kind of task"):
        carry_over(saved, desks())


def test_reuse_moves_a_search_policy_to_a_table_with_other_slots(tmp_path):
    old, new, there = (
        tmp_path / "old",
        tmp_path / "new",
        Environment.of(write_desks(tmp_path, "maker", "size", "colour")),
    )
    save_policy(old, SavedPolicy(desks(), trained("search", "ppo")))
    with pytest.raises(InputError, match="sokhan reuse"):
        load_policy(old, there.task)

    done = CliRunner().invoke(app, ["reuse", str(old), "--task", str(tmp_path), "-o", str(new)], catch_exceptions=False)
    assert "The new slot maker" in done.output
    reused, fresh = (
        score(there.domain, learner.policy, there.caller, 1000, 0).score
        for learner in (load_policy(new, there.task).learner, there.learner("ppo"))
    )
    assert reused > max(10, fresh + 2)


@pytest.mark.parametrize("setting", [{"rate": 0}, {"batch": 2.5}, {"minibatch": 1}, {"epochs": np.nan}, {"seed": 1}])
def test_a_bad_setting_is_refused_by_name(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        new_learner("ppo", coach(), **setting)


def test_gp_sarsa_has_the_posterior_of_the_full_gaussian_process():
    """By Engel's own equations: rewards are differences of Q under noise, with a matrix H to take them."""
    form, start = environment("form"), environment("form").learner("gp-sarsa")
    episodes = jax.device_get(record_calls(form.domain, start.policy, form.caller, np.uint32(0), np.arange(6))[0])
    learner, points, actions, rewards, blocks = start, [], [], [], []
    for call in map(episodes.call, range(6)):
        learner, steps = learn_from(learner, form.domain, call), call.length[0]
        points += [*np.asarray(inputs(steps_as_calls(replay(form.domain, start.policy.tracker, call)[0]))).T[:steps]]
        actions, rewards = [*actions, *call.decisions.choice[:steps, 0]], [*rewards, *call.rewards[:steps, 0]]
        blocks.append(np.eye(steps) - np.eye(steps, k=1))
    points, actions, h = np.array(points, float), np.array(actions), block_diag(*blocks)
    kernel = points @ points.T * (actions[:, None] == actions)
    q = kernel @ h.T @ np.linalg.solve(h @ kernel @ h.T + 25 * h @ h.T, rewards)
    assert (np.asarray(learner.policy.mean)[actions] * points).sum(axis=1) == pytest.approx(q, abs=0.01)


def test_dqn_explores_less_and_less_and_remembers_no_more_than_its_capacity():
    start = new_learner("dqn", coach(), capacity=300, exploring=200)
    learner = go_on("form", start, 100)
    assert learner.policy.epsilon == pytest.approx(0.15) and learner.stored > len(learner.memory) == len(start.memory)
    assert go_on("form", learner, 100).policy.epsilon == 0


@pytest.mark.parametrize("name", ["dqn", "gp-sarsa"])
def test_a_value_learner_goes_on_with_one_more_slot(name):
    wider = coach(slots={slot: {"values": CITIES, "phrases": [f"{slot} {{}}"]} for slot in ("origin", "via", "to")})
    there, carried = Environment.of(wider), carry_over(SavedPolicy(coach(), trained("form", name)), wider)[0]
    assert practise(there.domain, carried.learner, there.caller, 600).scores[-200:].mean() > 3
