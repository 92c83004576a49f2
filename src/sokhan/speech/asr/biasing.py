"""What callers are likely to say: a task's grammar with a chance on every rule, and a sentence rule a question."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sokhan.language.acts import Prompt
from sokhan.language.dictation.slots import DictatedSlots
from sokhan.language.nlu.task_grammar import ACTS, NAMES, SLOTS, TaskGrammar, label
from sokhan.language.pack import PATTERNS
from sokhan.language.text import HALF_SPACE
from sokhan.speech.asr.heard_language import HeardLanguage
from sokhan.speech.asr.names import load_common_names
from sokhan.speech.asr.rules import UNKNOWN, Body, Options, Rules, sharing
from sokhan.speech.asr.spelling import dictated
from sokhan.speech.asr.steering import UNSTEERED, Steering
from sokhan.speech.asr.wishes import Wishes
from sokhan.task.codes import CHECKS
from sokhan.task.line import TASK_SLOT
from sokhan.task.slots import DICTATED, Slot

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
    closing: bool = False  # as "anything else?" is, which takes a yes, a no or a wish
    spelling: bool = False
    changing: bool = False

    @classmethod
    def of(cls, prompt: Prompt | None) -> "Question":
        if prompt is None or prompt.kind == "change":  # which any slot's name answers, as well as its value
            return cls((), (), False, changing=prompt is not None)
        closing = bool(prompt.ask) and prompt.yes_or_no
        leaving, spelling = prompt.kind == "leave", prompt.note == "spell"
        return cls(prompt.ask, tuple(prompt.check), bool(prompt.choices), leaving, closing, spelling)


class Biasing:
    """`lists` has the names that a symbol stands for. On a line with several tasks, `wishes` are expected too."""

    def __init__(
        self, grammar: TaskGrammar, heard: HeardLanguage, wishes: Wishes | None = None, steering: Steering = UNSTEERED
    ) -> None:
        self._grammar, self._slots, self._unknown = grammar, grammar.task.slots, heard.unknown
        self.rules = Rules()
        self._heard, self._wishes = heard, wishes
        self._listed: dict[str, str] = {}
        self._parts = DictatedSlots(grammar.task).parts
        # Steered towards whose rows there are, a near miss would be heard as somebody else's name.
        self.identifying = grammar.task.identifying
        listed = {name: slot for name, slot in self._slots.items() if slot.values and name not in self.identifying}
        self.lists = {f"{NAMES}.{name}": self._names(slot, steering.odds_in(name)) for name, slot in listed.items()}
        for name, pattern in grammar.language.patterns.items():  # longer numerals are heard as unknown words
            if numerals := [str(number) for number in range(100) if re.fullmatch(pattern, str(number))]:
                self.lists[f"{PATTERNS}.{name}"] = dict.fromkeys(numerals, NUMERAL_WEIGHT / len(numerals))
        common = load_common_names(grammar.task.language) if self._parts else None
        self.lists_names = bool(common)
        if common:
            self.lists |= common.lists
            joined = (name for names in common.lists.values() for name in names if HALF_SPACE in name)
            self._listed = {_key(name): name for name in joined} | self._listed
        named = {word for names in self.lists.values() for name in names for word in name.split()}
        self._own_words = {each for each in heard.heard_as if each in named or each in heard.also_words}
        self._add_productions(re.compile(f"[{heard.alphabet}\\d]"), steering.months)
        for name in self.identifying:
            self.rules.define(f"{NAMES}.{name}", [(("*unknowns",), 1)])
        for name, ways in heard.usual.items():
            self.rules.define(f"*{name}", [(_template(way), weight) for way, weight in ways.items()])
        for name, slot in self._slots.items():
            self._add_slot(name, slot)
        if wishes:
            self.rules |= wishes.rules
            self.lists |= {symbol: self._names(slot, {None: 1.0}) for symbol, slot in wishes.lists.items()}
        if grammar.task.subtasks:
            self.rules.define(f"*said {TASK_SLOT}", [(("*wish",), 1)])
        self._add_sentence_parts()

    def sentence(self, question: Question) -> str:
        """The symbol for a whole answer."""
        name = f"*answer {question}"
        if name not in self.rules:
            core = self.rules.define(f"{name} core", self._cores(question))
            self.rules.define(name, [(("*lead", core, "*tail"), 1)])
        return name

    def piece(self) -> str:
        """The symbol for what is said of a long number in one breath."""
        if "*piece" not in self.rules:
            groups = [((f"*group_of_{size}",), 0.15) for size in (2, 3) if f"*group_of_{size}" in self.rules]
            digits = self.rules.repeated("*piece digits", [(("*digit",), 1), *groups], 0.3)
            joining = [(body, 0.01) for body in (("*and", digits), (digits, "*and")) if "*and" in self.rules]
            self.rules.define("*piece", [((digits,), 1), *joining, (("*unknowns",), self._unknown)])
        return "*piece"

    def as_meant(self, text: str, wants_digits: bool) -> str:
        """With digits in their proper spellings. One that is also a word is a digit only among digits."""
        language, heard_as = self._grammar.language, self._heard.heard_as
        words = re.findall(r"\w+", text)
        numeric = wants_digits and all(
            each in heard_as or language.normaliser.key(each) in language.words_of_numbers for each in words
        )
        meant = {
            each: heard_as[each] for each in words if each in heard_as and (numeric or each not in self._own_words)
        }
        return re.sub(r"\w+", lambda word: meant.get(word[0], word[0]), text) if meant else text

    def as_listed(self, text: str) -> str:
        """With each name that was heard in one of its spoken forms put as the task lists it."""
        parts = re.split(r"([^\w\u200c]+)", text) if self._listed else [text]
        for start in range(0, len(parts), 2):
            for end in range(min(start + 2 * MAX_FORM_WORDS - 1, len(parts)), start, -2):
                if name := self._listed.get(_key("".join(parts[start:end]))):
                    parts[start:end] = [name] + [""] * (end - start - 1)
                    break
        return "".join(parts)

    def _names(self, slot: Slot, odds: Mapping[str | None, float]) -> dict[str, float]:
        """Each value gets a chance by its odds alone, however many ways there are to say it."""
        whole = sum(odds.get(each.value, odds[None]) for each in slot.values)
        taken = {_key(name) for each in slot.values for name in (each.value, *each.aliases)}
        chances: dict[str, float] = defaultdict(float)
        for each in slot.values:
            forms = [re.sub(pattern, form, each.value) for pattern, form in self._heard.spoken_forms]
            forms.append(self._grammar.task.speech.pronounce.get(each.value, each.value))
            forms = [form for form in forms if _key(form) not in taken and len(form.split()) <= MAX_FORM_WORDS]
            self._listed |= {_key(form): each.value for form in forms}
            others, chance = [*each.aliases, *forms], odds.get(each.value, odds[None]) / whole
            chances[each.value] += (1 - OTHER_NAMES_SHARE * bool(others)) * chance
            for name in others:
                chances[name] += OTHER_NAMES_SHARE / len(others) * chance
        return chances

    def _cores(self, question: Question) -> Iterator[tuple[Body, float]]:
        asked = [slot for slot in question.ask if slot in self._slots]
        checked = [slot for slot in question.check if slot in self._slots]
        for slot in asked:
            yield (f"*said {slot}",), 1 / len(asked)
        if len(asked) > 1:
            yield (f"*said {asked[0]}", *(f"*marked {slot}" for slot in asked[1:])), 1
        if any(self._slots[slot].optional for slot in asked):
            yield ("*decline",), 0.5
        if question.spelling:
            yield from (((f"*{self._parts[slot]} name spelt",), 5) for slot in asked if slot in self._parts)
        if question.changing:  # its label keeps a name or a code from passing for any other answer
            names = (name for name, slot in self._slots.items() if slot.kind in ("name", "code"))
            yield from (((f'"{label(name, self._slots[name])}', f"{SLOTS}.{name}"), 0.1) for name in names)
        if question.closing:
            yield from ((("*yes",), 0.2), (("*no",), 0.5), (("*nothing_more",), 0.5), (("*yes", "*wish"), 0.2))
            yield from ((("*bye",), 0.3), (("*thanks", "*bye"), 0.3), (("*nothing_more", "*bye"), 0.2))
        if self._wishes:
            yield from ((("*wish",), 0.05), (("*no", "*wish"), 0.01), (("*drop",), 0.02), (("*drop", "*wish"), 0.005))
        if question.choices:
            yield (f"{ACTS}.choice",), 0.15
        yield ("*yes",), 0.01 if asked else 0.45 if checked else 0.3
        yield ("*no",), 0.4 if not asked else 0.1 if checked or question.choices else 0.015
        for slot in checked:
            yield ("*no", "*lead", f"*said {slot}"), (0.05 if asked else 0.2) / len(checked)
        yield ("*bye",), 0.3 if question.leaving else 0.02
        yield ("*anything",), 0.08 if asked or checked or question.leaving else 0.8
        yield ("*unknowns",), self._unknown

    def _add_productions(self, letter: re.Pattern[str], months: tuple[float, ...]) -> None:
        grammar = self._grammar.grammar
        bodies: dict[str, Options] = defaultdict(list)
        month_rules = "dates.month", f"dates.{self._grammar.language.calendar}_month"
        for head, body, cost, tag in grammar.productions:
            if months and head in month_rules and tag and tag.name == "month":
                cost -= math.log(months[int(tag.value) - 1])
            written = tuple(f'"{grammar.written[each]}' if each in grammar.terminals else each for each in body)
            if all(letter.search(each) for each in written if each.startswith('"')):  # or it is only ever typed
                bodies[head].append((written, math.exp(-cost) * (1 if body else SKIP_WEIGHT)))
        for head, options in bodies.items():
            # A search that goes from left to right needs `a = a x | y` turned into `a = y x*`.
            if again := [(body[1:], weight) for body, weight in options if body[:1] == (head,)]:
                more = f"*more {head}"
                total = sum(weight for _, weight in again)
                self.rules.define(more, [((), total), *(((*body, more), weight) for body, weight in again)])
                options = [((*body, more), weight) for body, weight in options if body[:1] != (head,)]
            self.rules.define(head, options)

    def _add_slot(self, name: str, slot: Slot) -> None:
        value = self.rules.define(f"{SLOTS}.{name}", self._values(name, slot))
        phrases = [_template(phrase.replace("{}", f" <{value}> ")) for phrase in slot.phrases]
        rules = [rule for rule in self._grammar.phrase_rules if self._reaches(rule, value)]
        marked = [*sharing(phrases[:1], 0.7), *sharing(phrases, 0.15), *sharing(zip(rules), 0.1)]
        self.rules.define(f"*marked {name}", [((value,), 0.1 if phrases else 1), *marked])
        self.rules.define(f"*said {name}", [((value,), 1), ((f"*marked {name}",), 1)])
        if slot.several:
            self.rules.define(f"*said {name}", [*self.rules[f"*said {name}"], (("*every",), 0.1)])

    def _values(self, name: str, slot: Slot) -> Options:
        value, usual = f"{SLOTS}.{name}", (f"*{slot.kind}",)
        general = (self._grammar.value_rules.get(name, value),)
        if slot.kind == "yes_no":
            return [(("*yes",), 1), (("*no",), 1), (general, 1)]
        if slot.kind in DICTATED:
            return dictated(self.rules, slot, self._grammar.task.language, self._heard, self._parts.get(name, "whole"))
        if slot.kind == "list":
            more = [((*general, "*and", value), 0.5), ((*general, value), 0.15)] if slot.several else []
            return [(general, 0.95), *((body, 0.05 * p) for body, p in self.rules.get(value, ())), *more]
        length = CHECKS[slot.check].length if slot.check else slot.length
        digits = self._digit_string(length) if length else usual
        return [(digits, USUAL_SHARE), (general, 1 - USUAL_SHARE)]

    def _digit_string(self, length: int) -> Body:
        """One digit at a time, or in any mixture of the groups that the language has."""
        singly = ("*digit",) * length
        groups = {size: f"*group_of_{size}" for size in (2, 3) if f"*group_of_{size}" in self.rules}
        if not groups:
            return singly
        self.rules.define("*grouped 0", [((), 1)])
        for left in range(1, length + 1):
            fitting = [(size, group) for size, group in {1: "*digit", **groups}.items() if size <= left]
            self.rules.define(f"*grouped {left}", [((group, f"*grouped {left - size}"), 1) for size, group in fitting])
        return (self.rules.define(f"*digits {length}", [(singly, 1), ((f"*grouped {length}",), 1)]),)

    def _add_sentence_parts(self) -> None:
        roots = self._grammar.grammar.roots
        unspoken = {*self._grammar.value_rules.values(), *self._grammar.kind_rules}
        phrases = sharing(((rule,) for rule in roots if rule not in unspoken), 0.25)
        answers = sharing([("*yes",), ("*no",)], 0.1)
        # Any sound can pass for a dictated value, so one is expected only where it is asked for or said back.
        names = [name for name, slot in self._slots.items() if slot.kind not in (*DICTATED, "yes_no")]
        self.rules.define("*anything", [*sharing(((f"*said {name}",) for name in names), 0.65), *phrases, *answers])
        self.rules.define("*more", [*sharing(((f"*marked {name}",) for name in names), 0.75), *phrases])
        self.rules.define("*digits", [(("*digit",), 0.2), (("*digit", "*digits"), 0.8)])
        self.rules.define("*unknowns", [((UNKNOWN,), 0.4), ((UNKNOWN, "*unknowns"), 0.6)])
        asides = {FILLER: 0.05, "*unknowns": self._unknown}
        for name, parts in (("*lead", {"*before": 0.12}), ("*tail", {"*after": 0.15, "*more": 0.1})):
            self.rules.define(name, [((), 0.8), *(((part, name), weight) for part, weight in (parts | asides).items())])

    def _reaches(self, start: str, goal: str) -> bool:
        seen, stack = {start}, [start]
        while stack and goal not in seen:
            fresh = {symbol for body, _ in self.rules.get(stack.pop(), ()) for symbol in body} - seen
            seen |= fresh
            stack += fresh
        return goal in seen


def _key(name: str) -> str:
    return re.sub(r"[\s\u200c]", "", name.casefold())


def _template(text: str) -> Body:
    """Words, and rules' full names in angle brackets."""
    parts = enumerate(re.split("<([^<>]+)>", text))
    return tuple(part if index % 2 else f'"{part.strip()}' for index, part in parts if part.strip())
