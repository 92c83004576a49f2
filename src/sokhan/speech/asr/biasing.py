"""What callers are likely to say: a task's grammar with a chance on every rule, and a sentence rule a question."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sokhan.language.acts import Prompt
from sokhan.language.nlu.task_grammar import ACTS, NAMES, SLOTS, TaskGrammar
from sokhan.language.pack import PATTERNS
from sokhan.speech.asr.heard_language import HeardLanguage
from sokhan.task.slots import Slot

Body = tuple[str, ...]
Options = list[tuple[Body, float]]

UNKNOWN = "*word"
"""Any word at all. The symbols made here begin with a star."""
FILLER = f"{ACTS}.filler"
USUAL_SHARE, OTHER_NAMES_SHARE = 0.9, 0.3
MAX_FORM_WORDS = 4
SKIP_WEIGHT = 4.0  # what is optional is mostly left out
NUMERAL_WEIGHT = 0.3


@dataclass(frozen=True)
class Question:
    """As much of a prompt as changes what is expected."""

    ask: tuple[str, ...]
    check: tuple[str, ...]
    choices: bool  # which values were offered is left to the tracker, or it would count twice
    leaving: bool = False

    @classmethod
    def of(cls, prompt: Prompt | None) -> "Question":
        if prompt is None:
            return cls((), (), False)
        return cls(prompt.ask, tuple(prompt.check), bool(prompt.choices), prompt.kind == "leave")


class Biasing:
    """`rules` has each symbol's bodies, whose chances sum to 1. `lists` has the names that a symbol stands for.

    Any other symbol is `UNKNOWN`, or a quote and some words.
    """

    def __init__(self, grammar: TaskGrammar, heard: HeardLanguage) -> None:
        self._grammar, self._slots, self._unknown = grammar, grammar.task.slots, heard.unknown
        self.rules: dict[str, Options] = {}
        self._forms = heard.spoken_forms
        self._listed: dict[str, str] = {}
        # Steered towards whose rows there are, a near miss would be heard as somebody else's name.
        self.identifying = grammar.task.identifying
        listed = {name: slot for name, slot in self._slots.items() if slot.values and name not in self.identifying}
        self.lists = {f"{NAMES}.{name}": self._names(slot) for name, slot in listed.items()}
        for name, pattern in grammar.language.patterns.items():  # longer numerals are heard as unknown words
            if numerals := [str(number) for number in range(100) if re.fullmatch(pattern, str(number))]:
                self.lists[f"{PATTERNS}.{name}"] = dict.fromkeys(numerals, NUMERAL_WEIGHT / len(numerals))
        self._add_productions(re.compile(f"[{heard.alphabet}\\d]"))
        for name in self.identifying:
            self._define(f"{NAMES}.{name}", [(("*unknowns",), 1)])
        for name, ways in heard.usual.items():
            self._define(f"*{name}", [(_template(way), weight) for way, weight in ways.items()])
        for name, slot in self._slots.items():
            self._add_slot(name, slot)
        self._add_sentence_parts()

    def sentence(self, question: Question) -> str:
        """The symbol for a whole answer."""
        name = f"*answer {question}"
        if name not in self.rules:
            core = self._define(f"{name} core", self._cores(question))
            self._define(name, [(("*lead", core, "*tail"), 1)])
        return name

    def as_listed(self, text: str) -> str:
        """With each name that was heard in one of its spoken forms put as the task lists it."""
        parts = re.split(r"([^\w\u200c]+)", text) if self._listed else [text]
        for start in range(0, len(parts), 2):
            for end in range(min(start + 2 * MAX_FORM_WORDS - 1, len(parts)), start, -2):
                if name := self._listed.get(_key("".join(parts[start:end]))):
                    parts[start:end] = [name] + [""] * (end - start - 1)
                    break
        return "".join(parts)

    def _names(self, slot: Slot) -> dict[str, float]:
        """Each value gets the same chance, however many ways there are to say it."""
        taken = {_key(name) for each in slot.values for name in (each.value, *each.aliases)}
        chances: dict[str, float] = defaultdict(float)
        for each in slot.values:
            forms = [re.sub(pattern, form, each.value) for pattern, form in self._forms]
            forms.append(self._grammar.task.speech.pronounce.get(each.value, each.value))
            forms = [form for form in forms if _key(form) not in taken and len(form.split()) <= MAX_FORM_WORDS]
            self._listed |= {_key(form): each.value for form in forms}
            others = [*each.aliases, *forms]
            chances[each.value] += (1 - OTHER_NAMES_SHARE * bool(others)) / len(slot.values)
            for name in others:
                chances[name] += OTHER_NAMES_SHARE / len(others) / len(slot.values)
        return chances

    def _cores(self, question: Question) -> Iterator[tuple[Body, float]]:
        asked = [slot for slot in question.ask if slot in self._slots]
        checked = [slot for slot in question.check if slot in self._slots]
        for slot in asked:
            yield (f"*said {slot}",), 1 / len(asked)
        if len(asked) > 1:
            yield (f"*said {asked[0]}", *(f"*marked {slot}" for slot in asked[1:])), 1
        if question.choices:
            yield (f"{ACTS}.choice",), 0.15
        yield ("*yes",), 0.01 if asked else 0.45 if checked else 0.3
        yield ("*no",), 0.4 if not asked else 0.1 if checked or question.choices else 0.015
        for slot in checked:
            yield ("*no", "*lead", f"*said {slot}"), (0.05 if asked else 0.2) / len(checked)
        yield ("*bye",), 0.3 if question.leaving else 0.02
        yield ("*anything",), 0.08 if asked or checked or question.leaving else 0.8
        yield ("*unknowns",), self._unknown

    def _add_productions(self, letter: re.Pattern[str]) -> None:
        grammar = self._grammar.grammar
        bodies: dict[str, Options] = defaultdict(list)
        for head, body, cost, _ in grammar.productions:
            written = tuple(f'"{grammar.written[each]}' if each in grammar.terminals else each for each in body)
            if all(letter.search(each) for each in written if each.startswith('"')):  # or it is only ever typed
                bodies[head].append((written, math.exp(-cost) * (1 if body else SKIP_WEIGHT)))
        for head, options in bodies.items():
            # A search that goes from left to right needs `a = a x | y` turned into `a = y x*`.
            if again := [(body[1:], weight) for body, weight in options if body[:1] == (head,)]:
                more = f"*more {head}"
                total = sum(weight for _, weight in again)
                self._define(more, [((), total), *(((*body, more), weight) for body, weight in again)])
                options = [((*body, more), weight) for body, weight in options if body[:1] != (head,)]
            self._define(head, options)

    def _add_slot(self, name: str, slot: Slot) -> None:
        value = f"{SLOTS}.{name}"
        general = (self._grammar.value_rules[name],)
        usual: Body = (f"*{slot.kind}",)
        if slot.kind == "list":
            self._define(value, [(general, 0.95), *((body, 0.05 * p) for body, p in self.rules.get(value, ()))])
        else:
            if slot.kind == "digits":
                self._define("*digits", [(("*digit",), 0.2), (("*digit", "*digits"), 0.8)])
                usual = self._digit_string(slot.length) if slot.length else usual
            self._define(value, [(usual, USUAL_SHARE), (general, 1 - USUAL_SHARE)])
        phrases = [_template(phrase.replace("{}", f" <{value}> ")) for phrase in slot.phrases]
        rules = [rule for rule in self._grammar.phrase_rules if self._reaches(rule, value)]
        marked = [*_sharing(phrases[:1], 0.7), *_sharing(phrases, 0.15), *_sharing(zip(rules), 0.1)]
        self._define(f"*marked {name}", [((value,), 0.1 if phrases else 1), *marked])
        self._define(f"*said {name}", [((value,), 1), ((f"*marked {name}",), 1)])

    def _digit_string(self, length: int) -> Body:
        """One digit at a time, or in any mixture of the groups that the language has."""
        singly = ("*digit",) * length
        groups = {size: f"*group_of_{size}" for size in (2, 3) if f"*group_of_{size}" in self.rules}
        if not groups:
            return singly
        self._define("*grouped 0", [((), 1)])
        for left in range(1, length + 1):
            fitting = [(size, group) for size, group in {1: "*digit", **groups}.items() if size <= left]
            self._define(f"*grouped {left}", [((group, f"*grouped {left - size}"), 1) for size, group in fitting])
        return (self._define(f"*digits {length}", [(singly, 1), ((f"*grouped {length}",), 1)]),)

    def _add_sentence_parts(self) -> None:
        roots = self._grammar.grammar.roots
        unspoken = {*self._grammar.value_rules.values(), *self._grammar.kind_rules}
        phrases = _sharing(((rule,) for rule in roots if rule not in unspoken), 0.25)
        answers = _sharing([("*yes",), ("*no",)], 0.1)
        self._define("*anything", [*_sharing(((f"*said {name}",) for name in self._slots), 0.65), *phrases, *answers])
        self._define("*more", [*_sharing(((f"*marked {name}",) for name in self._slots), 0.75), *phrases])
        self._define("*unknowns", [((UNKNOWN,), 0.4), ((UNKNOWN, "*unknowns"), 0.6)])
        asides = {FILLER: 0.05, "*unknowns": self._unknown}
        for name, parts in (("*lead", {"*before": 0.12}), ("*tail", {"*after": 0.15, "*more": 0.1})):
            self._define(name, [((), 0.8), *(((part, name), weight) for part, weight in (parts | asides).items())])

    def _reaches(self, start: str, goal: str) -> bool:
        seen, stack = {start}, [start]
        while stack and goal not in seen:
            fresh = {symbol for body, _ in self.rules.get(stack.pop(), ()) for symbol in body} - seen
            seen |= fresh
            stack += fresh
        return goal in seen

    def _define(self, head: str, options: Iterable[tuple[Body, float]]) -> str:
        options = list(options)
        total = sum(weight for _, weight in options)
        self.rules[head] = [(body, weight / total) for body, weight in options if weight > 0]
        return head


def _key(name: str) -> str:
    return re.sub(r"[\s\u200c]", "", name.casefold())


def _template(text: str) -> Body:
    """Words, and rules' full names in angle brackets."""
    parts = enumerate(re.split("<([^<>]+)>", text))
    return tuple(part if index % 2 else f'"{part.strip()}' for index, part in parts if part.strip())


def _sharing(bodies: Iterable[Body], weight: float) -> Options:
    bodies = list(bodies)
    return [(body, weight / len(bodies)) for body in bodies]
