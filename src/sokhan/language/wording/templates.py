"""Which prompts exist, and the placeholders that each may use."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sokhan.files.spelling import did_you_mean, suggest
from sokhan.task.problems import Problem

Place = tuple[str | int, ...]

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

_ONE_VALUE = ("value", "phrase", "label")
_TWO_VALUES = ("first", "second", "first_phrase", "second_phrase", "label")
SLOT_PROMPTS = {"ask": ("label",), "confirm": _ONE_VALUE, "echo": _ONE_VALUE, "choose": _TWO_VALUES}
"""A slot may word these for itself."""

FORM_PROMPTS = ("read_back", "judgement", "completed", "pending")
"""These may name any slot, and `summary`."""

_PLAIN = ("failed", "handed_off", "hung_up", "greeting", "not_understood", "help", "restart", "repair", "unsure")
PROMPTS: dict[str, tuple[str, ...]] = {
    **SLOT_PROMPTS,
    "value": ("value", "label"),
    "reference": ("number",),
    "ask_two": ("first", "second"),
    "ask_several": ("labels",),
    **dict.fromkeys(FORM_PROMPTS, ("summary",)),
    **dict.fromkeys((*_PLAIN, "no_person", "left", "refused", "busy", "keypad_answer", "keypad_choice"), ()),
    **dict.fromkeys(("change", "leave", "resumed", "cannot_undo", "nobody_free", "help_alone", "way_out"), ()),
    **dict.fromkeys(("keypad", "keypad_time", "keypad_code"), ("label",)),
    "keypad_option": ("value", "code"),
    **dict.fromkeys(("differ", "in_order"), ("first", "second")),
    "which": ("first_phrase", "second_phrase"),
    "range": ("label", "min", "max"),
    "length": ("label", "length"),
    **dict.fromkeys(("past", "future"), ("label",)),
    "too_early": ("label", "min"),
    "too_late": ("label", "max"),
    **dict.fromkeys(("ask_task", "more", "dropped", "as_before", "left_out", "one_or_more"), ()),
    **dict.fromkeys(("confirm_task", "resume"), ("task",)),
    "choose_task": ("first", "second"),
    **dict.fromkeys(("tasks", "some_tasks"), ("tasks",)),
    "keypad_task": ("task", "code"),
    **dict.fromkeys(("one_moment", "not_accepted", "unavailable", "too_many_tries", "no_answer", "retry"), ()),
    "spelt": ("value", "letters"),
    "so_far": ("value", "label"),
    **dict.fromkeys(("spell", "spell_code", "invalid", "pattern"), ("label",)),
    **dict.fromkeys(("iran_national_id", "iran_mobile", "card"), ()),
    "code_length": ("label", "length"),
    "too_long": ("label", "max"),
    "ask_options": ("question", "options"),
    "ask_optional": ("question",),
    **dict.fromkeys(("ask_yes_no", "ask_which", "ask_wanted", "no_value"), ("label",)),
    "confirm_several": ("phrase",),
    "choose_value": ("first", "second", "label"),
    "yes_no_value": ("value", "label"),
    "other_side": ("value",),
    **dict.fromkeys(("true", "false", "none", "read_back_nothing"), ()),
    **dict.fromkeys(("free_times", "some_free_times"), ("options",)),
    **dict.fromkeys(("go_ahead", "no_other_answer", "take_your_time", "welcome"), ()),
    **dict.fromkeys(("not_understood_typed", "nobody_in", "ask_call_back", "call_back"), ()),
    "opens": ("day", "time"),
    "confirm_call_back": ("value",),
    "fact": ("label", "value"),
    "read_back_task": ("read_back", "task"),
}


def slots_asked_by(name: str) -> list[str]:
    """The slots in a prompt's name such as `ask origin destination`. Empty for any other name."""
    first, *slots = name.replace(",", " ").split() or [""]
    return slots if first == "ask" else []


def placeholders(name: str, slots: Iterable[str]) -> tuple[str, ...]:
    """What the prompt `name` may use. `slots` are all the task's, or the one whose own template this is."""
    if name in FORM_PROMPTS:
        return (*PROMPTS[name], *slots)
    return (*PROMPTS[name], "", *slots) if name in ("confirm", "echo") else PROMPTS[name]


def template_problems(place: Place, variants: Sequence[str], allowed: Sequence[str]) -> Iterator[Problem]:
    named = [name for name in allowed if name]
    for index, template in enumerate(variants):
        for name in dict.fromkeys(PLACEHOLDER.findall(template)):
            if name not in allowed:
                hint = suggest(name, named) if named else "This prompt takes no placeholders."
                yield Problem((*place, index), f"{{{name}}} is not a placeholder here", hint)
        if {"{", "}"} & set(PLACEHOLDER.sub("", template)):
            yield Problem((*place, index), "a brace has no partner", "Write each placeholder as {name}.")


def omissions(place: Place, variants: Sequence[str], needed: Sequence[Sequence[str]]) -> Iterator[Problem]:
    """A caller cannot agree to a value that is not said. Each of `needed` lists the ways to say one."""
    for index, template in enumerate(variants):
        used = set(PLACEHOLDER.findall(template))
        strays = used - {name for ways in needed for name in ways}
        for ways in needed:
            # A misspelt placeholder is reported already.
            misspelt = any(did_you_mean(stray, ways[:1]) for stray in strays)
            if used.isdisjoint(ways) and not misspelt:
                yield Problem((*place, index), f"the caller would not hear {{{ways[0]}}}", f"Add {{{ways[0]}}}.")
