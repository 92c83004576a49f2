"""A sample of EVI's telephone calls, from the speakers that the rules were written from."""

from itertools import islice

import pytest

from benchmarks.accuracy import evi
from sokhan.call.kinds import compile_task
from sokhan.call.manager import DialogueManager
from sokhan.task.form import FormTask


@pytest.mark.parametrize("item", ["postcode", "name"])
def test_real_calls_are_read_back_right_more_often_than_by_the_first_hypothesis_that_fits(shared, item):
    task = FormTask.model_validate({"name": "evi", "timezone": "UTC", "slots": {item: evi.SLOTS[item]}})
    manager = DialogueManager(compile_task(task))
    cases = list(islice(evi.read_cases(shared / "data/evi", item, evi.Speakers.TUNING), 60))
    offers = [evi.said_back(manager, item, case, evi.Confidences.HALVING, evi.MOST_NOES)[-1] for case in cases]
    right = sum(evi.plain(case.truth, item) in last for case, last in zip(cases, offers, strict=True))
    assert right > sum(evi.baseline(item, case) for case in cases)
    assert right >= 0.7 * len(cases)
