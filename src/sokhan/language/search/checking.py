"""The mistakes in a search task that only its language can reveal."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sokhan.files.spelling import suggest
from sokhan.language.pack import languages
from sokhan.language.prompt_checking import Template, has_lookup, must_be_read_back
from sokhan.language.search.pack import load_search_pack
from sokhan.language.wording.templates import PLACEHOLDER, PROMPTS, slots_asked_by
from sokhan.task.form import FormTask
from sokhan.task.problems import Problem
from sokhan.task.search import SearchTask


def search_problems(
    task: SearchTask, form_problems: Callable[[FormTask], list[Problem]], brought: bool
) -> list[Problem]:
    """`form_problems` checks all that a search has in common with a form. `brought` is as for `prompt_problems`."""
    shared = {name: given for name, given in task.prompts.items() if slots_asked_by(name) or _is_shared(name)}
    parts = {name: getattr(task, name) for name in FormTask.model_fields}
    parts.update(prompts=shared, read_back=())
    found = [each for each in form_problems(FormTask.model_construct(**parts)) if not _is_about_a_cell(each, task)]
    if task.language in languages():
        found += _prompt_problems(task, task.prompts.keys() - shared, brought or has_lookup(task))
    return [*found, *_row_problems(task, brought)]


def _is_shared(name: str) -> bool:
    return name in PROMPTS and name not in ("read_back", "completed")


def _is_about_a_cell(problem: Problem, task: SearchTask) -> bool:
    """A table may spell one name in two ways. A search takes them as the same."""
    match problem.path:
        case ("slots", str(name), "values", int(index)) if name in task.searched:
            return not task.slots[name].values[index].aliases
    return False


def _prompt_problems(task: SearchTask, names: set[str], after_lookup: bool) -> Iterator[Problem]:
    own = load_search_pack(task.language).prompts
    for name in sorted(names):
        if name not in own:
            yield Problem(("prompts", name), f"there is no prompt '{name}'", suggest(name, {**own, **PROMPTS}))
            continue
        allowed = PLACEHOLDER.findall(" ".join(own[name]))
        extra = [*task.slots, *task.fields] if name == "completed" else []
        needed = [(each,) for each in allowed] if name.startswith("read_back") else []
        yield from Template(("prompts", name), task.prompts[name], [*allowed, *extra], needed, after_lookup).problems()


def row_templates(task: SearchTask, brought: bool) -> Iterator[Template]:
    """A sentence about a row must say something of it, and a read-back every slot of the booking too."""
    columns, booked = tuple(task.columns), task.book or ()
    yield Template(("offer",), task.offer, columns, [columns], brought)
    needed = [columns, *((name,) for name in must_be_read_back(task, booked))]
    yield Template(("read_back",), task.read_back, [*columns, *booked], needed, brought or has_lookup(task))
    for name, column in task.columns.items():
        place = ("fields" if name in task.fields else "slots", name, "tell")
        yield Template(place, column.tell, ["", *columns], [("", name)], brought)


def _row_problems(task: SearchTask, brought: bool) -> Iterator[Problem]:
    for template in row_templates(task, brought):
        unknown = [] if template.place[-1] == "tell" else list(replace(template, needed=()).problems())
        yield from unknown or template.problems()
