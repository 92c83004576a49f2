"""A conversation task: the user's acts, hidden labels and features, and the system's actions with their rewards."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from sokhan.files.spelling import suggest
from sokhan.task.form import Chance, Reward, readable_format
from sokhan.task.problems import Problem, refuse
from sokhan.task.section import Section, Text, Variants, listed
from sokhan.task.speech import Speech

START = "start"
"""The situation before the user has done anything."""
OTHERWISE = "otherwise"
MAX_ACTIONS = 1_000
MAX_ACTS = 20_000
MAX_TURNS = 5_000
MAX_EXAMPLES = 2_000

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Weights = Annotated[dict[str, Annotated[float, Field(ge=0, le=1_000_000)]], Field(min_length=1)]
Place = tuple[str | int, ...]


def label_text(value: object) -> str:
    """A label's value as a task file writes it, so that 1, 1.0, "1" and true are one value."""
    if isinstance(value, bool | float) and value == int(value):
        return str(int(value))
    return {"true": "1", "false": "0"}.get(str(value), str(value))


LabelValue = Annotated[
    str, BeforeValidator(lambda given: given if isinstance(given, list | dict) else label_text(given))
]


class Situation(Section):
    """A state of the user: what they do, and what is hidden behind it."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    acts: Annotated[tuple[Name, ...], BeforeValidator(listed)] = Field(description="The user's act, or several.")
    labels: dict[str, LabelValue] = Field(default={}, description="The hidden labels' values.")

    def holds(self, acts: Collection[str], labels: Mapping[str, str]) -> bool:
        return set(self.acts) == set(acts) and all(labels.get(name) == value for name, value in self.labels.items())


class SystemAction(Section):
    description: Text | None = Field(default=None, description="What the action does, in a sentence.")
    say: Variants = Field(default=(), max_length=200, description="The line's words for it: one wording, or several.")
    parent: Annotated[tuple[Name, ...], BeforeValidator(listed)] = Field(
        default=(), description="The action of an earlier task that this one refines, or several that it merges."
    )
    ends: bool = Field(default=False, description="Whether the call ends with it.")
    rewards: dict[str, Reward] = Field(default={}, description="What it earns, by situation or act.")

    @model_validator(mode="before")
    @classmethod
    def _from_description(cls, given: Any) -> Any:
        return {"description": given} if given is None or isinstance(given, str) else given


class Move(Section):
    action: Name = Field(description="The action that earned a reward.")
    situation: Name | None = Field(default=None, description="Where it did, if that matters.")
    then: Weights = Field(description="The weights of the user's next situations.")


class Synthetic(Section):
    """A recipe for a made-up corpus."""

    dialogues: int = Field(ge=1, le=10_000, description="How many to make.")
    seed: int = Field(default=0, ge=0, le=2**32 - 1, description="The same seed makes the same corpus.")
    skill: Chance = Field(default=0.8, description="The chance that the system takes a best-paid action.")
    opening: Weights = Field(description="The weights of the user's first situation.")
    rewarded: tuple[Move, ...] = Field(default=(), description="Where the user goes after a positive reward.")
    stay: dict[str, Chance] = Field(default={}, description="After any other reward, the chance of not moving.")
    drift: Weights = Field(description="The weights of the situations that the user otherwise moves to.")
    speaker_spread: float = Field(default=0.3, ge=0, le=100, description="The size of each speaker's own offset.")
    label_shift: float = Field(default=2.7, ge=0, le=100, description="How far a label's value moves the features.")


class Users(Section):
    """The corpus that simulated users are fitted to."""

    corpus: str | None = Field(default=None, description="A corpus file.")
    synthetic: Synthetic | None = Field(default=None, description="A recipe for a made-up corpus.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.corpus and self.synthetic:
            refuse([Problem((), "callers come from a corpus or from a recipe, not both", "Keep one.")])
        return self


class ConversationTask(Section):
    """A task with no slots: the user's acts, the system's actions, and what each action earns."""

    format: Literal[1] = Field(default=1, description="The version of the task file's format.")
    kind: Literal["conversation"] = Field(default="conversation", description="What sets it apart from a form.")
    name: Text = Field(description="The task's name.")
    language: Text = Field(default="en", description="The language that users speak.")
    encoder: Text | None = Field(
        default=None, description="The sentence encoder's hub name or folder, or 'none'. By default, the language's."
    )
    speech: Speech = Field(default=Speech(), description="How the task is heard.")
    acts: tuple[Name, ...] = Field(default=(), max_length=MAX_ACTS, description="What users do.")
    examples: dict[str, Annotated[Variants, Field(min_length=1)]] = Field(
        default={}, description="Sentences for each act, by which a line understands its users."
    )
    labels: dict[str, Annotated[tuple[LabelValue, ...], Field(min_length=1)]] = Field(
        default={}, description="What users hide, with the values of each. No policy sees it."
    )
    features: dict[str, Annotated[int, Field(ge=1, le=100_000)]] = Field(
        default={}, max_length=4, description="The width of each modality, such as visual and acoustic."
    )
    situations: dict[str, Situation] = Field(default={}, description="Every state that a user can be in, by name.")
    actions: dict[str, SystemAction] = Field(min_length=1, max_length=MAX_ACTIONS, description="What the system does.")
    max_turns: int = Field(default=20, ge=1, le=MAX_TURNS, description="The most system turns in a call.")
    callers: Users = Field(default=Users(), description="Where simulated users come from.")

    @property
    def has_rewards(self) -> bool:
        return any(action.rewards for action in self.actions.values())

    def reward(self, action: str, acts: Collection[str], labels: Mapping[str, object]) -> float:
        """The first of the action's rewards, in the order written, that fits what the user did."""
        values = {name: label_text(value) for name, value in labels.items()}
        rewards = self.actions[action].rewards
        for key, reward in rewards.items():
            if self.situations[key].holds(acts, values) if key in self.situations else key in (acts or [START]):
                return reward
        return rewards.get(OTHERWISE, 0.0)

    def without_rewards(self) -> Self:
        actions = {name: action.model_copy(update={"rewards": {}}) for name, action in self.actions.items()}
        return self.without_callers().model_copy(update={"actions": actions})

    def without_callers(self) -> Self:
        return self.model_copy(update={"callers": Users()})

    @model_validator(mode="before")
    @classmethod
    def _readable(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(names := given.get("actions"), list):
            given = given | {"actions": dict.fromkeys(names) if all(isinstance(n, str) for n in names) else names}
        return readable_format(given)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        refuse([*self._act_problems(), *self._situation_problems(), *self._reward_problems(), *self._recipe_problems()])
        return self

    def _act_problems(self) -> Iterator[Problem]:
        seen = set()
        for index, act in enumerate(self.acts):
            if act in seen:
                yield Problem(("acts", index), f"'{act}' is listed twice", "Keep one.")
            seen.add(act)
        for act in self.examples:
            yield from _unknown("act", act, self.acts, ("examples", act))
        if (count := sum(map(len, self.examples.values()))) > MAX_EXAMPLES:
            yield Problem(
                ("examples",), f"there are {count:,}, and the limit is {MAX_EXAMPLES:,}", "Keep those that differ most."
            )

    def _situation_problems(self) -> Iterator[Problem]:
        for name, situation in self.situations.items():
            place = ("situations", name)
            if name in (START, OTHERWISE):
                yield Problem(place, f"'{name}' has a meaning of its own in rewards", "Choose another name.")
            for act in situation.acts:
                yield from _unknown("act", act, self.acts, (*place, "acts"))
            for label, value in situation.labels.items():
                yield from _unknown("label", label, self.labels, (*place, "labels", label))
                yield from _unknown("value", value, self.labels.get(label, [value]), (*place, "labels", label))

    def _reward_problems(self) -> Iterator[Problem]:
        known = [*self.situations, *self.acts, START, OTHERWISE]
        for name, action in self.actions.items():
            for key in action.rewards:
                yield from _unknown("situation or act", key, known, ("actions", name, "rewards", key))

    def _recipe_problems(self) -> Iterator[Problem]:
        if not (recipe := self.callers.synthetic):
            return
        place = ("callers", "synthetic")
        tables: dict[Place, dict[str, float]] = {(*place, "opening"): recipe.opening, (*place, "drift"): recipe.drift}
        for index, move in enumerate(recipe.rewarded):
            tables[(*place, "rewarded", index, "then")] = move.then
            yield from _unknown("action", move.action, self.actions, (*place, "rewarded", index, "action"))
            if move.situation:
                yield from _unknown("situation", move.situation, self.situations, (*place, "rewarded", index))
        for key in recipe.stay:
            yield from _unknown("situation", key, [*self.situations, OTHERWISE], (*place, "stay", key))
        for path, weights in tables.items():
            if not sum(weights.values()):
                yield Problem(path, "every weight is 0", "Give one situation some weight.")
            for key in weights:
                yield from _unknown("situation", key, self.situations, (*path, key))


def _unknown(what: str, name: str, known: Iterable[str], place: Place) -> Iterator[Problem]:
    if name not in (names := list(known)):
        yield Problem(place, f"there is no {what} '{name}'", suggest(name, names) if names else "Declare it first.")
