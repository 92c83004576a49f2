"""The mistakes in a task that only its language can reveal."""

from collections.abc import Callable, Container, Iterator
from datetime import UTC, date, datetime
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from sokhan.errors import InputError
from sokhan.files.spelling import did_you_mean, suggest
from sokhan.language.marking import read_marked
from sokhan.language.nlu.signals import SIGNALS
from sokhan.language.nlu.spelling_variants import may_be_twin
from sokhan.language.nlu.task_grammar import ABOUT, SIDE, task_sources
from sokhan.language.nlu.value_tags import UNPLACED
from sokhan.language.pack import Language, languages, load_language
from sokhan.language.parsing.jsgf import MAX_MISTAKES, Mistake, Source, Tagged, Words, tags_in
from sokhan.language.parsing.scope import IMPORTED, TASK, Scope, is_tasks_own
from sokhan.language.prompt_checking import Template, has_lookup, prompt_problems, side_answer
from sokhan.language.search.checking import search_problems
from sokhan.language.search.pack import load_search_pack
from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS, Understander
from sokhan.language.wording.templates import PLACEHOLDER, PROMPTS, slots_asked_by
from sokhan.task.form import NO_ENCODER, FormTask
from sokhan.task.limits import is_within
from sokhan.task.line import LineTask
from sokhan.task.loading import load_task
from sokhan.task.problems import Problem
from sokhan.task.search import SearchTask
from sokhan.task.slots import Slot

MAX_EXAMPLE_CHARACTERS = 300
_QUANTITIES = ("number", "date", "time", "digits")

IsValue = Callable[[str, str], bool]
"""Whether some words are a value of a slot."""


def load_checked(name_or_path: str | Path) -> FormTask:
    """Loads a task, or raises an InputError that lists every mistake with its line."""
    return load_task(name_or_path, check=problems)


def problems(task: FormTask) -> list[Problem]:
    return _line_problems(task) if isinstance(task, LineTask) else _task_problems(task, brought=False)


def brings_facts_to(line: LineTask, name: str) -> bool:
    """Whether a task that leads to this one has a lookup."""
    return any(has_lookup(line.tasks[earlier]) for earlier in line.leading_to(name))


def shared_answers(line: LineTask) -> list[Template]:
    """Those of the line's own side requests, which may use any task's slots and facts."""
    slots = list(dict.fromkeys(slot for task in line.tasks.values() for slot in task.slots))
    after_lookup = any(map(has_lookup, line.tasks.values()))
    return [side_answer(name, request, slots, after_lookup) for name, request in line.side_requests.items()]


def as_judged(task: FormTask, line: LineTask) -> FormTask:
    """Without the line's sentences that it does not have to be able to say."""
    searches = any(isinstance(each, SearchTask) for each in line.tasks.values())
    for_searches = load_search_pack(line.language).prompts if searches and line.language in languages() else {}
    prompts = {
        name: given
        for name, given in task.prompts.items()
        if given != line.prompts.get(name) or _has_use_for(task, name, line, for_searches)
    }
    requests = {
        name: request.model_copy(update={"answer": ()}) if request == line.side_requests.get(name) else request
        for name, request in task.side_requests.items()
    }
    return task.model_copy(update={"prompts": prompts, "side_requests": requests})


def _line_problems(line: LineTask) -> list[Problem]:
    """The line's prompts are judged in its tasks, as they may name those tasks' slots."""
    own = {"slots": {}, "prompts": {name: given for name, given in line.prompts.items() if name == "greeting"}}
    found = _form_problems(as_judged(line, line).model_copy(update=own), brought=False)
    found += [problem for answer in shared_answers(line) for problem in answer.problems()]
    for name, task in line.tasks.items():
        found += [
            each.under("tasks", name) for each in _task_problems(as_judged(task, line), brings_facts_to(line, name))
        ]
    return found


def _has_use_for(task: FormTask, prompt: str, line: LineTask, for_searches: Container[str]) -> bool:
    """False for a prompt of the line's that only some other task of it can say."""
    if slots := set(slots_asked_by(prompt)):
        return slots <= task.slots.keys() or not any(slots <= other.slots.keys() for other in line.tasks.values())
    return prompt in PROMPTS or prompt not in for_searches or isinstance(task, SearchTask)


def _task_problems(task: FormTask, brought: bool) -> list[Problem]:
    if isinstance(task, SearchTask):
        return search_problems(task, partial(_form_problems, brought=brought), brought)
    return _form_problems(task, brought)


def _form_problems(task: FormTask, brought: bool) -> list[Problem]:
    found = [*prompt_problems(task, brought)]
    for name, slot in task.slots.items():
        found += _phrase_problems(name, slot)
    if task.language not in languages():
        return [
            Problem(("language",), f"there is no language '{task.language}'", suggest(task.language, languages())),
            *found,
        ]
    language = load_language(task.language)
    for name, slot in task.slots.items():
        found += _spelling_problems(name, slot, language)
    found += _side_request_problems(task, language)
    if task.grammar is not None or task.examples:
        is_value = _value_test(task)
        found += islice(_example_problems(task, is_value), MAX_MISTAKES)
        found += _grammar_problems(task, language, is_value) if task.grammar is not None else ()
    return found


def _phrase_problems(name: str, slot: Slot) -> Iterator[Problem]:
    for index, phrase in enumerate(slot.phrases):
        if phrase.count("{}") != 1 or phrase.count("{") + phrase.count("}") != 2:
            mended = PLACEHOLDER.sub("{}", phrase) if "{" in phrase else f"{phrase} {{}}"
            example = mended if mended.count("{}") == 1 else "from {}"
            message = f"the phrase '{phrase}' needs exactly one {{}}, where the value goes"
            yield Problem(("slots", name, "phrases", index), message, f'Write it like "{example}".')


def _spelling_problems(name: str, slot: Slot, language: Language) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for index, entry in enumerate(slot.values):
        place = ("slots", name, "values", index)
        for spelling in (entry.value, *entry.aliases):
            key = language.normaliser.key(spelling)
            if not key:
                if spelling != entry.value or not entry.aliases:
                    yield Problem(place, f"'{spelling}' has no words that a caller could say", "Give it in words.")
            elif (owner := owners.setdefault(key, entry.value)) != entry.value:
                if spelling == entry.value and key == language.normaliser.key(owner) and may_be_twin(spelling + owner):
                    continue
                message = f"'{spelling}' cannot be told from a spelling of '{owner}'"
                yield Problem(place, message, "Keep one value, and give it the other spellings as aliases.")


def _side_request_problems(task: FormTask, language: Language) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for name, request in task.side_requests.items():
        for index, phrase in enumerate(request.phrases):
            place = ("side_requests", name, "phrases", index)
            if not (key := language.normaliser.key(phrase)):
                yield Problem(place, f"'{phrase}' has no words that a caller could say", "Give it in words.")
            elif (owner := owners.setdefault(key, name)) != name:
                yield Problem(place, f"'{phrase}' is also a phrase of '{owner}'", "Keep it in one side request.")


def _value_test(task: FormTask) -> IsValue:
    without: dict[str, object] = {"grammar": None, "imports": {}, "examples": (), "encoder": NO_ENCODER}
    plain = cache(lambda: Understander(task.model_copy(update=without)))

    @cache
    def is_value(slot: str, text: str) -> bool:
        if len(text) > MAX_SENTENCE_CHARACTERS:
            return False
        now = datetime.now(UTC)
        return (
            _is_plainly_a_value(task.slots[slot], text, task.language, now)
            or plain().value(slot, text, now) is not None
        )

    return is_value


def _is_plainly_a_value(slot: Slot, text: str, language: str, now: datetime) -> bool:
    """As most marked words are. It spares a line compiling each task's grammar before it can start."""
    if slot.typed(text) is not None or any(
        text.casefold() == name.casefold() for each in slot.values for name in each.aliases
    ):
        return True
    value = _quantities(language).value(slot.kind, text, now) if slot.kind in _QUANTITIES else None
    if value is None or slot.typed(str(value)) is None:
        return False
    return slot.kind != "date" or is_within(date.fromisoformat(str(value)), slot.date_range(now.date()))


@cache
def _quantities(language: str) -> Understander:
    slots = {kind: {"kind": kind} for kind in _QUANTITIES}
    return Understander(FormTask.model_validate({"name": "quantities", "language": language, "slots": slots}))


def _example_problems(task: FormTask, is_value: IsValue) -> Iterator[Problem]:
    for index, example in enumerate(task.examples):
        place, (text, marks) = ("examples", index), read_marked(example)
        if len(text) > MAX_EXAMPLE_CHARACTERS:
            yield Problem(place, f"an example of {len(text):,} characters; the limit is {MAX_EXAMPLE_CHARACTERS}")
        elif "[" in text or "]" in text:
            yield Problem(place, "a bracket marks no value", "Mark one like [Yazd](origin).")
        for slot, words, *_ in marks:
            if slot not in task.slots:
                yield Problem(place, f"there is no slot '{slot}'", suggest(slot, task.slots))
            elif not is_value(slot, words):
                hint = did_you_mean(words, [entry.value for entry in task.slots[slot].values])
                yield Problem(place, f"'{words}' is not a value of {slot}", hint)


def _grammar_problems(task: FormTask, language: Language, is_value: IsValue) -> list[Problem]:
    found: list[Problem] = []
    try:
        sources = task_sources(task, language)
        for name in filter(is_tasks_own, sources):
            source, place = sources[name], ("grammar",) if name == TASK else ("imports", name.removeprefix(IMPORTED))
            every = chain(source.mistakes, Scope(name, sources).mistakes(), _tag_mistakes(task, source, is_value))
            mistakes = sorted(islice(every, max(MAX_MISTAKES - len(found), 0)), key=lambda mistake: mistake.line)
            found += [Problem(place, each.message, each.suggestion, each.line) for each in mistakes]
        if not sources[TASK].mistakes and not any(rule.public for rule in sources[TASK].rules):
            message = "no rule is public, so the grammar would match nothing"
            found.append(Problem(("grammar",), message, "Put 'public' before a rule.", 1))
    except InputError as error:
        found.append(Problem(("grammar",), str(error)))
    return found


def _tag_mistakes(task: FormTask, source: Source, is_value: IsValue) -> Iterator[Mistake]:
    for tag in tags_in(source):
        if _runs_on(tag):
            yield Mistake(tag.line, "a tag runs on into the next", "Is a '}' missing?")
        elif tag.name in task.slots:
            text = tag.value or (tag.item.text if isinstance(tag.item, Words) else "")
            if text and not is_value(tag.name, text):
                hint = did_you_mean(text, [entry.value for entry in task.slots[tag.name].values])
                yield Mistake(tag.line, f"'{text}' is not a value of {tag.name}", hint)
        elif tag.name == SIDE:
            if tag.value not in task.side_requests:
                hint = did_you_mean(tag.value, task.side_requests) or "List it under 'side_requests'."
                yield Mistake(tag.line, f"there is no side request '{tag.value}'", hint)
        elif tag.name == ABOUT:
            if tag.value not in task.slots:
                yield Mistake(tag.line, f"there is no slot '{tag.value}'", suggest(tag.value, task.slots))
        elif tag.name not in (*SIGNALS, UNPLACED) and not _is_foreign(tag):
            holder = next((slot for slot in task.slots if is_value(slot, tag.name)), None)
            values = [entry.value for slot in task.slots.values() for entry in slot.values]
            hint = (
                f"Write {{{holder}={tag.name}}}."
                if holder
                else did_you_mean(tag.name, [*task.slots, *SIGNALS, *values])
            )
            yield Mistake(
                tag.line, f"the tag {{{tag.name}}} names no slot or value", hint or suggest(tag.name, task.slots)
            )


def _runs_on(tag: Tagged) -> bool:
    text = tag.name + tag.value
    return text.count("{") > text.count("}") and any(mark in text.rpartition("{")[0] for mark in "|<")


def _is_foreign(tag: Tagged) -> bool:
    """Empty, or another recogniser's code, and so no slip of the pen. It means nothing here."""
    return "{" in tag.name + tag.value or not tag.name + tag.value
