"""The lessons about callers' words, as the operator is shown them."""

from typing import Any

from sokhan.line.lineages import names_among
from sokhan.line.policy_registry import PolicyRegistry, Serving
from sokhan.line.vocabularies import lesson_id

_SHOWN = ("kind", "slot", "value", "words", "beside", "weight", "calls")


def words_learned(
    registry: PolicyRegistry, serving: Serving, task: str | None, version: int | None
) -> list[dict[str, Any]]:
    """Each is `serving` if its task's best version has it, and is otherwise on trial or of the `version` asked for."""
    names, rows = list(serving.policies) if task is None else [serving.named(task)], {}
    if version:
        names = [names_among(registry.lineages(serving.task))[registry.owner(version, task)]]
    for name in names:
        best, trial = serving.policies[name], serving.trials[name].version if name in serving.trials else None
        served = {lesson.key for lesson in registry.lessons(best)}
        for lesson in (each for held in ([version] if version else [trial, best]) for each in registry.lessons(held)):
            about = {"id": lesson_id(lesson), "task": name, "serving": lesson.key in served}
            rows[name, lesson.key] = about | {key: getattr(lesson, key) for key in _SHOWN}
    return list(rows.values())
