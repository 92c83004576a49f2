import json
import zlib
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from lines import CITIES, coach, ring, says

from sokhan.callers.model import form_caller
from sokhan.dialogue.form import Form
from sokhan.errors import InputError
from sokhan.learn.fitting import fit_callers
from sokhan.learn.learners import new_learner
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy, load_policy, policy_bytes, policy_from_bytes, save_policy
from sokhan.reuse.forms import carry_over

SLOTS = coach().model_dump()["slots"]


@pytest.fixture
def path(tmp_path):
    save_policy(tmp_path / "policy", SavedPolicy(coach(), new_learner("default", coach())))
    return tmp_path / "policy"


def test_a_policy_carries_its_task_and_fits_one_with_other_values(path):
    assert load_policy(path).task == coach()
    assert load_policy(path, coach(slots=SLOTS | {"origin": {"values": [*CITIES, "Bam"]}}, max_turns=9))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"slots": SLOTS | {"seats": {"kind": "number"}}}, "seats"),
        ({"slots": dict(reversed(SLOTS.items()))}, "slots"),
        ({"actions": ["ask"]}, "actions"),
        ({"ending": "judgement"}, "ending"),
    ],
)
def test_it_refuses_a_task_that_it_does_not_fit(path, change, cause):
    with pytest.raises(InputError, match=f"does not fit.*{cause}"):
        load_policy(path, coach(**change))


def test_damaged_foreign_and_newer_files_are_refused(path):
    whole = path.read_bytes()
    newer = safetensors.numpy.save({}, {"sokhan": json.dumps({"format": 99})})
    damaged = [b"", b"hello", whole[:-9], whole[:-9] + b"\x55" * 9, safetensors.numpy.save({"w": np.ones(2)})]
    for content, cause in [*((content, "not a Sokhan policy") for content in damaged), (newer, "newer Sokhan")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            load_policy(path)


@pytest.mark.parametrize("name", ["default", "rules", "paper", "monte-carlo"])
def test_files_of_format_1_still_open_and_take_calls(name):
    content = zlib.decompress((Path(__file__).parent / "format-1" / f"{name}.zlib").read_bytes())
    saved = policy_from_bytes(content, name)
    call = ring(saved.task, saved.learner.policy).take(says(origin="Qom", destination="Yazd"))
    while not call.submitting:
        call = call.take(says(answer="yes"))
    assert (int(saved.learner.calls), call.checked) == (30, {"origin": "Qom", "destination": "Yazd"})


def learned(name, task, calls=400):
    return SavedPolicy(task, practise(Form.of(task), new_learner(name, task), form_caller(task), calls).learner)


def test_a_new_slot_starts_from_what_the_others_taught():
    saved = learned("default", coach(callers={"errors": 0.45, "hangs_up": 0.08}))
    task = coach(slots={"via": SLOTS["origin"], "origin": SLOTS["origin"]})
    carried, done = carry_over(saved, task)
    before, model = fit_callers(saved.learner.evidence), fit_callers(carried.learner.evidence)
    assert model.rows[0][0].wrong_share == pytest.approx(0.45, abs=0.08)
    assert model.rows[1][0].wrong_share == pytest.approx(before.rows[0][0].wrong_share, abs=0.03)
    assert model.habits.hangs_up == before.habits.hangs_up
    assert "The slot destination was dropped." in done and any("new slot via" in line for line in done)
    assert policy_from_bytes(policy_bytes(carried), "carried").task == task


def test_a_new_kind_of_question_is_planned_with_at_once():
    saved = learned("default", coach(actions=["ask", "confirm"]))
    carried, done = carry_over(saved, coach())
    assert ring(saved.task, saved.learner.policy).prompt.ask == ("origin",)
    assert len(ring(coach(), carried.learner.policy).prompt.ask) == 2
    assert "It can now use echo." in done


@pytest.mark.parametrize("name", ["paper", "monte-carlo"])
def test_a_table_follows_its_slots(name):
    saved = learned(name, coach())
    carried, _ = carry_over(saved, coach(slots={"seats": {"kind": "number"}} | dict(reversed(SLOTS.items()))))
    old, new = np.asarray(saved.learner.policy.q).reshape(3, 3, 3), carried.learner.policy.q.reshape(3, 3, 3, 4)
    assert new[2, 1, 2, [2, 1, 3]].tolist() == old[2, 1].tolist()
