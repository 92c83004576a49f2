"""The benchmark's 18 tasks: three of PyDial's tables, each under six kinds of caller and noise.

The numbers here are frozen. Those that its description leaves open were set so that plain rules score as PyDial's.
"""

import json
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, entr

from sokhan.callers.recogniser import Hearings
from sokhan.callers.search.caller import GOALS, SearchCaller
from sokhan.callers.search.manners import Manners
from sokhan.callers.search.world import World, confusions_of
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.search.domain import Masks, Search
from sokhan.dialogue.search.matches import ANY, Index
from sokhan.errors import InputError
from sokhan.files.spelling import suggest
from sokhan.task.rows import read_rows, read_sheet
from sokhan.task.search import SearchTask

SOURCE = "the folder ontology/ontologies of PyDial (https://github.com/lgessler/pydial, Apache-2.0)"

PYDIAL_RULES = {
    "CamRestaurants": (14.1, 14.1, 10.4, 10.4, 9.2, 9.2),
    "SFRestaurants": (12.7, 12.7, 8.2, 8.2, 6.3, 4.8),
    "Laptops11": (12.3, 12.3, 7.3, 7.3, 4.9, 6.0),
}
"""The reward of PyDial's own rules in each environment. The second and fourth repeat the first and third."""


class Conditions(NamedTuple):
    wrong: float  # the share of top hypotheses
    masks: Masks
    friendly: bool
    confidences: tuple[tuple[float, float], ...] = ((0.755, 0.075), (0.72, 0.12))  # mean and deviation, right and wrong
    recovery: float = 0.43  # the chance that a list whose top is wrong has the truth further down


ENVIRONMENTS = (
    Conditions(0.0, Masks.SENSIBLE, True),
    Conditions(0.0, Masks.OFF, True),
    Conditions(0.15, Masks.SENSIBLE, True),
    Conditions(0.15, Masks.OFF, True),
    Conditions(0.15, Masks.SENSIBLE, False),
    Conditions(0.3, Masks.SENSIBLE, True, ((0.82, 0.075), (0.76, 0.115)), 0.55),
)
NAMES = tuple(f"{table}-{number}" for table in PYDIAL_RULES for number in range(1, len(ENVIRONMENTS) + 1))

STANDARD = {"volunteers": (0.2, 0.7), "opens": (0.12, 0.56), "relaxes": (0.5, 0.8), "announces": (0.4, 0.6)}
UNFRIENDLY = {"volunteers": (0.0, 0.4), "opens": (0.0, 0.33), "relaxes": (0.2, 0.5), "announces": (0.2, 0.4)}
EVERYONE = {
    **dict.fromkeys(("heeds", "elaborates", "objects", "recalls", "widens", "hangs_up"), (0.0, 0.0)),
    **dict.fromkeys(("corrects", "quits"), (1.0, 1.0)),
    "sidesteps": (0.1, 0.4),
    "presses": (0.4, 0.6),
    "wants_another": (0.02, 0.6),
    "changes": (0.5, 0.5),
    "thanks": (0.02, 0.4),
    "declines": (0.8, 0.9),
    "questions": (0, 3),
    "patience": (4, 6),
}
CONSTRAINTS, MATCHES = 3, (2, 3)

# Calibrated. Each is the same in all 18 tasks.
CALIBRATED_MANNERS: dict[str, float | tuple[float, float]] = {"notices": 1.0, "checks": (0.0, 0.2)}
DOES_NOT_MIND = 0.05
"""The chance that one of a goal's constraints is drawn as "don't care"."""


def pydial_reward(name: str) -> float:
    table, number = name.split("-")
    return PYDIAL_RULES[table][int(number) - 1]


def pydial_folder() -> Path:
    """The folder that `tool.sokhan.pydial` names in the current folder's pyproject.toml, or else `pydial`."""
    project = Path("pyproject.toml")
    try:
        settings = tomllib.loads(project.read_text("utf-8")) if project.is_file() else {}
        return Path(settings.get("tool", {}).get("sokhan", {}).get("pydial", "pydial"))
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{project}: cannot read tool.sokhan.pydial: {error}") from None


def benchmark_world(name: str, data: str | Path | None = None) -> World:
    if name not in NAMES:
        raise InputError(f"there is no benchmark task '{name}'. {suggest(name, NAMES)}")
    table, number = name.split("-")
    environment = ENVIRONMENTS[int(number) - 1]
    task, index, goals = _table(table, Path(data or pydial_folder()).resolve())
    hearings, habits = _hearings(environment), STANDARD if environment.friendly else UNFRIENDLY
    caller = SearchCaller(
        goals,
        Manners.of(**EVERYONE, **CALIBRATED_MANNERS, **habits),
        confusions_of(
            [(hearings, hearings)] * (len(task.slots) + 1), environment.recovery, len(task.columns), goodbyes=0
        ),
    )
    return World(task, Search.of(task, index, environment.masks), caller)


def _hearings(environment: Conditions) -> Hearings:
    if not environment.wrong:
        return Hearings.of_rows([(1.0, True)])
    quantiles = (np.arange(512) + 0.5) / 512
    concentrations = [(mean, mean * (1 - mean) / deviation**2 - 1) for mean, deviation in environment.confidences]
    drawn = [betaincinv(each * mean, each * (1 - mean), quantiles) for mean, each in concentrations]
    right = np.repeat([1.0, 0.0], len(quantiles))
    return Hearings(0.0, np.concatenate(drawn), right * (1 - environment.wrong), (1 - right) * environment.wrong)


@cache
def _table(name: str, data: Path) -> tuple[SearchTask, Index, np.ndarray]:
    rules, database = data / f"{name}-rules.json", data / f"{name}-dbase.db"
    for file in (rules, database):
        if not file.is_file():
            raise InputError(f"{file}: no such file. Copy it from {SOURCE}, and name its folder with --data.")
    columns = read_sheet(database, name, (), "en").columns
    try:
        ontology = json.loads(rules.read_bytes())
        # The rules ask in the task's order, so the most telling slot comes first.
        order = sorted(ontology["system_requestable"], key=lambda slot: -_entropy(columns[slot]))
        slots = {slot: {"values": ontology["informable"][slot]} for slot in order}
        fields = [field for field in ontology["requestable"] if field in columns and field not in {*slots, "name"}]
        task = SearchTask.model_validate(
            {"name": name, "table": {"file": str(database), "name": name}, "slots": slots}
            | {"fields": {field: {} for field in fields}, "actions": ["ask", "ask_again", "confirm", "choose"]}
        )
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{rules}: this is not an ontology from {SOURCE} ({error!s:.200}).") from None
    rows, sizes = read_rows(task), [len(slot.values) for slot in task.slots.values()]
    cells = np.array([rows.codes[slot] for slot in task.slots])
    cells = np.where(cells < np.array(sizes)[:, None], cells, NOTHING)  # "not available" is no value
    return task, Index.of(cells, sizes), _goals(cells, sizes)


def _entropy(cells: Sequence[str]) -> float:
    return float(entr(np.array([*Counter(cells).values()]) / len(cells)).sum())


def _goals(cells: np.ndarray, sizes: list[int]) -> np.ndarray:
    """Every goal that matches few enough rows, as often as drawing until one does would give it."""
    goals, weights = [], []
    for count in range(1, CONSTRAINTS + 1):
        for slots in combinations(range(len(cells)), count):
            ways = len(list(combinations(range(len(cells) - count), CONSTRAINTS - count)))
            chance = np.prod([(1 - DOES_NOT_MIND) / sizes[slot] for slot in slots])
            for values, matches in sorted(Counter(zip(*cells[list(slots)].tolist(), strict=True)).items()):
                if matches in MATCHES and NOTHING not in values:
                    goals.append([dict(zip(slots, values, strict=True)).get(slot, ANY) for slot in range(len(cells))])
                    weights.append(ways * chance * DOES_NOT_MIND ** (CONSTRAINTS - count))
    reached = np.cumsum(weights)
    return np.array(goals, np.int32)[np.searchsorted(reached, (np.arange(GOALS) + 0.5) / GOALS * reached[-1])].T.copy()
