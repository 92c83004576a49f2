"""The mistakes in a task that only its language can reveal."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from sokhan.files.spelling import did_you_mean, suggest
from sokhan.language.jsgf import Mistake, Source, Tagged, Words, walk
from sokhan.language.pack import Language, languages, load_language
from sokhan.language.pieces import SIGNALS
from sokhan.language.scope import naming_mistakes
from sokhan.language.task_grammar import ABOUT, SIDE, TASK, task_sources
from sokhan.language.templates import PLACEHOLDER, PROMPTS, SLOT_PROMPTS, placeholders, slots_asked_by
from sokhan.language.understanding import MAX_SENTENCE_CHARACTERS, Understander
from sokhan.task.form import FormTask, Slot
from sokhan.task.loading import load_task
from sokhan.task.problems import Problem

Place = tuple[str | int, ...]


def load_checked(name_or_path: str | Path) -> FormTask:
    """Loads a task, or raises an InputError that lists every mistake with its line."""
    return load_task(name_or_path, check=problems)


def problems(task: FormTask) -> list[Problem]:
    found = [*_prompt_problems(task)]
    for name, slot in task.slots.items():
        found += _slot_problems(name, slot)
    if task.language not in languages():
        return [
            Problem(("language",), f"there is no language '{task.language}'", suggest(task.language, languages())),
            *found,
        ]
    language = load_language(task.language)
    for name, slot in task.slots.items():
        found += _spelling_problems(name, slot, language)
    found += _side_request_problems(task, language)
    if task.grammar is not None:
        mistakes = sorted(_grammar_mistakes(task, language), key=lambda mistake: mistake.line)
        found += [Problem(("grammar",), each.message, each.suggestion, each.line) for each in mistakes]
    return found


def _prompt_problems(task: FormTask) -> Iterator[Problem]:
    yield from _read_back_problems(("read_back",), task.read_back, task)
    for name, variants in task.prompts.items():
        place = ("prompts", name)
        if slots := slots_asked_by(name):
            for slot in slots:
                if slot not in task.slots:
                    yield Problem(place, f"there is no slot '{slot}'", suggest(slot, task.slots))
            yield from _template_problems(place, variants, ())
        elif name in ("read_back", "judgement"):
            yield from _read_back_problems(place, variants, task)
        elif name in SLOT_PROMPTS:
            yield from _value_prompt_problems(place, name, variants, ())
        elif name in PROMPTS:
            yield from _template_problems(place, variants, placeholders(name, task.slots))
            if name in ("value", "reference"):
                yield from _omissions(place, variants, [PROMPTS[name][:1]])
        else:
            yield Problem(place, f"there is no prompt '{name}'", suggest(name, PROMPTS))


def _read_back_problems(place: Place, variants: Sequence[str], task: FormTask) -> Iterator[Problem]:
    yield from _template_problems(place, variants, placeholders("read_back", task.slots))
    whole = () if "summary" in task.slots else ("summary",)
    yield from _omissions(place, variants, [(slot, *whole) for slot in task.slots])


def _slot_problems(name: str, slot: Slot) -> Iterator[Problem]:
    for prompt in SLOT_PROMPTS:
        yield from _value_prompt_problems(("slots", name, prompt), prompt, getattr(slot, prompt), (name,))
    for index, phrase in enumerate(slot.phrases):
        if phrase.count("{}") != 1 or phrase.count("{") + phrase.count("}") != 2:
            mended = PLACEHOLDER.sub("{}", phrase) if "{" in phrase else f"{phrase} {{}}"
            example = mended if mended.count("{}") == 1 else "from {}"
            message = f"the phrase '{phrase}' needs exactly one {{}}, where the value goes"
            yield Problem(("slots", name, "phrases", index), message, f'Write it like "{example}".')


def _value_prompt_problems(place: Place, name: str, variants: Sequence[str], own: Sequence[str]) -> Iterator[Problem]:
    yield from _template_problems(place, variants, placeholders(name, own))
    if name == "choose":
        yield from _omissions(place, variants, [("first", "first_phrase"), ("second", "second_phrase")])
    elif name != "ask":
        yield from _omissions(place, variants, [("value", "phrase", "", *own)])


def _template_problems(place: Place, variants: Sequence[str], allowed: Sequence[str]) -> Iterator[Problem]:
    named = [name for name in allowed if name]
    for index, template in enumerate(variants):
        for name in dict.fromkeys(PLACEHOLDER.findall(template)):
            if name not in allowed:
                hint = suggest(name, named) if named else "This prompt takes no placeholders."
                yield Problem((*place, index), f"{{{name}}} is not a placeholder here", hint)
        if {"{", "}"} & set(PLACEHOLDER.sub("", template)):
            yield Problem((*place, index), "a brace has no partner", "Write each placeholder as {name}.")


def _omissions(place: Place, variants: Sequence[str], needed: Sequence[Sequence[str]]) -> Iterator[Problem]:
    """A caller cannot agree to a value that is not said. Each of `needed` lists the ways to say one."""
    for index, template in enumerate(variants):
        used = set(PLACEHOLDER.findall(template))
        strays = used - {name for ways in needed for name in ways}
        for ways in needed:
            # A misspelt placeholder is reported already.
            misspelt = any(did_you_mean(stray, ways[:1]) for stray in strays)
            if used.isdisjoint(ways) and not misspelt:
                yield Problem((*place, index), f"the caller would not hear {{{ways[0]}}}", f"Add {{{ways[0]}}}.")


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
                message = f"'{spelling}' cannot be told from a spelling of '{owner}'"
                yield Problem(place, message, "Keep one value, and give it the other spellings as aliases.")


def _side_request_problems(task: FormTask, language: Language) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for name, request in task.side_requests.items():
        yield from _template_problems(("side_requests", name, "answer"), request.answer, ())
        for index, phrase in enumerate(request.phrases):
            place = ("side_requests", name, "phrases", index)
            if not (key := language.normaliser.key(phrase)):
                yield Problem(place, f"'{phrase}' has no words that a caller could say", "Give it in words.")
            elif (owner := owners.setdefault(key, name)) != name:
                yield Problem(place, f"'{phrase}' is also a phrase of '{owner}'", "Keep it in one side request.")


def _grammar_mistakes(task: FormTask, language: Language) -> Iterator[Mistake]:
    sources = task_sources(task, language)
    own = sources[TASK]
    yield from own.mistakes
    yield from naming_mistakes(TASK, sources)
    if not own.mistakes and not any(rule.public for rule in own.rules):
        yield Mistake(1, "no rule is public, so the grammar would match nothing", "Put 'public' before a rule.")
    yield from _tag_mistakes(task, own)


def _tag_mistakes(task: FormTask, source: Source) -> Iterator[Mistake]:
    tags = [node for rule in source.rules for node, _ in walk(rule.expansion) if isinstance(node, Tagged)]
    plain = Understander(task.model_copy(update={"grammar": None}))

    def is_value(slot: str, text: str) -> bool:
        return len(text) <= MAX_SENTENCE_CHARACTERS and plain.value(slot, text, datetime.now(UTC)) is not None

    for tag in tags:
        if tag.name in task.slots:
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
        elif tag.name not in SIGNALS:
            holder = next((slot for slot in task.slots if is_value(slot, tag.name)), None)
            hint = f"Write {{{holder}={tag.name}}}." if holder else did_you_mean(tag.name, [*task.slots, *SIGNALS])
            yield Mistake(tag.line, f"the tag {{{tag.name}}} names no slot", hint or suggest(tag.name, task.slots))
