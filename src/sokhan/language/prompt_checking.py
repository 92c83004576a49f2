"""The mistakes in a task's templates: placeholders that nothing could fill, and values that a caller would not hear."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from sokhan.files.spelling import did_you_mean, suggest
from sokhan.language.wording.templates import (
    PLACEHOLDER,
    PROMPTS,
    SLOT_PROMPTS,
    Place,
    omissions,
    placeholders,
    slots_asked_by,
    template_problems,
)
from sokhan.task.form import FormTask, SideRequest
from sokhan.task.problems import Problem

_NEEDED = {
    **dict.fromkeys(("value", "yes_no_value", "other_side", "so_far", "confirm_call_back"), ("value",)),
    **dict.fromkeys(("ask_options", "ask_optional"), ("question",)),
    "reference": ("number",),
    "read_back_task": ("read_back",),
    "choose_value": ("first", "second"),
}


@dataclass(frozen=True)
class Template:
    """The variants of one sentence, with the placeholders that it may use and, of each group in `needed`, must."""

    place: Place
    variants: Sequence[str]
    allowed: Sequence[str] = ()
    needed: Sequence[Sequence[str]] = ()
    after_lookup: bool = False  # so that any other name may be a fact
    slots: Container[str] = ()  # whose names no fact can take

    @property
    def others(self) -> list[str]:
        """The names in it that only a lookup could give a value."""
        names = dict.fromkeys(name for variant in self.variants for name in PLACEHOLDER.findall(variant))
        return [name for name in names if name.isidentifier() and name not in self.allowed and name not in self.slots]

    def problems(self) -> Iterator[Problem]:
        facts = self.others if self.after_lookup else []
        yield from template_problems(self.place, self.variants, [*self.allowed, *facts])
        # A fact must not pass for a misspelling of the value that is left out.
        said = [PLACEHOLDER.sub(lambda found: "" if found[1] in facts else found[0], each) for each in self.variants]
        yield from omissions(self.place, said, self.needed)


def prompt_problems(task: FormTask, brought: bool) -> Iterator[Problem]:
    """`brought` is whether a task that leads to this one has a lookup."""
    for name in task.prompts:
        for slot in slots_asked_by(name):
            if slot not in task.slots:
                yield Problem(("prompts", name), f"there is no slot '{slot}'", suggest(slot, task.slots))
        if not slots_asked_by(name) and name not in PROMPTS:
            yield Problem(("prompts", name), f"there is no prompt '{name}'", suggest(name, PROMPTS))
    first = next((name for name, slot in task.slots.items() if slot.lookup), None)
    for template in templates(task, brought):
        for problem in template.problems():
            early = next((name for name in template.others if problem.message.startswith(f"{{{name}}} ")), None)
            if first and early and not did_you_mean(early, template.allowed):
                hint = f"If it is a fact, this is said before the lookup of '{first}' could bring it."
                problem = replace(problem, suggestion=f"{hint} {problem.suggestion}")
            yield problem


def templates(task: FormTask, brought: bool) -> Iterator[Template]:
    return (replace(template, slots=task.slots) for template in _templates(task, brought))


def _templates(task: FormTask, brought: bool) -> Iterator[Template]:
    def looked_up(*before: str) -> bool:
        return brought or any(task.slots[name].lookup for name in takewhile(lambda n: n not in before, task.slots))

    yield _read_back(("read_back",), task.read_back, task, looked_up())
    for name, variants in task.prompts.items():
        place = ("prompts", name)
        if slots := slots_asked_by(name):
            yield Template(place, variants, after_lookup=looked_up(*slots))
        elif name in ("read_back", "judgement"):
            yield _read_back(place, variants, task, looked_up())
        elif name in SLOT_PROMPTS:  # it is said of the first slot too
            yield _of_a_value(place, name, variants, (), brought)
        elif name in PROMPTS:
            needed = [(each,) for each in _NEEDED.get(name, ())]
            yield Template(place, variants, placeholders(name, task.slots), needed, name != "greeting" and looked_up())
    for name, slot in task.slots.items():
        for prompt in SLOT_PROMPTS:
            after = looked_up(name) or (prompt in ("confirm", "echo") and slot.lookup is not None)
            yield _of_a_value(("slots", name, prompt), prompt, getattr(slot, prompt), (name,), after)
    for name, request in task.side_requests.items():
        yield side_answer(name, request, [*task.slots], looked_up())


def side_answer(name: str, request: SideRequest, slots: Sequence[str], after_lookup: bool) -> Template:
    return Template(("side_requests", name, "answer"), request.answer, slots, (), after_lookup or bool(request.lookup))


def has_lookup(task: FormTask) -> bool:
    return any(slot.lookup for slot in task.slots.values())


def _read_back(place: Place, variants: Sequence[str], task: FormTask, after_lookup: bool) -> Template:
    whole = () if "summary" in task.slots else ("summary",)
    needed = [(name, *whole) for name in must_be_read_back(task, list(task.slots))]
    return Template(place, variants, placeholders("read_back", task.slots), needed, after_lookup)


def must_be_read_back(task: FormTask, names: Sequence[str]) -> list[str]:
    """Those of these slots that a read-back's template has to name. The line adds any of the others that it lacks."""
    deciding = {other for slot in task.slots.values() for other in slot.when if task.slots[other].kind == "yes_no"}
    slots = {name: task.slots[name] for name in names if name not in deciding}
    return [name for name, slot in slots.items() if not any(map(slot.has, ("lookup", "when", "optional", "default")))]


def _of_a_value(place: Place, name: str, variants: Sequence[str], own: Sequence[str], after_lookup: bool) -> Template:
    needed = {"ask": [], "choose": [("first", "first_phrase"), ("second", "second_phrase")]}
    return Template(
        place, variants, placeholders(name, own), needed.get(name, [("value", "phrase", "", *own)]), after_lookup
    )
