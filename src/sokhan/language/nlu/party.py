"""People counted a group at a time: "two adults and a child" is three seats, or two adults and one child."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import ASKED_BONUS, IGNORED_CHARGE, PHRASE_CHARGE, REPLACING, Chunk
from sokhan.language.nlu.placing import GUESS_TRUST
from sokhan.language.nlu.task_grammar import TaskGrammar, label
from sokhan.language.pack import PARTY, load_language
from sokhan.language.parsing.chart import Chart
from sokhan.language.parsing.grammar import Marks
from sokhan.language.quantities.figures import read_number
from sokhan.language.text import Sentence

PARTY_CHARGE = PHRASE_CHARGE + 0.02  # the task's own phrases come first
EVERYONE, ADDED = "person", "added"
_REPLACING = {*REPLACING, "not", "not_before"}
_TAKERS = {"self": ("adult",), "adult": ("adult",), "child": ("child",), "infant": ("infant", "child"), EVERYONE: ()}
"""By who is counted, the groups of slot that may take them apart from the rest."""


def party_pieces(
    grammar: TaskGrammar, sentence: Sentence, chart: Chart, prompt: Prompt, phrases: Sequence[Chunk]
) -> Iterator[Chunk]:
    """A party that cannot be added up is still a piece, so that no part of it passes for the whole."""
    if not (parties := chart.get(PARTY)) or not (slots := number_slots(grammar)):
        return
    for (start, end), (_, marks) in parties.items():
        inside = {slot for each in phrases if start <= each.start and each.end <= end for slot in each.values}
        if len(inside) > 1 and not all(map(slots.get, inside)):  # the task's grammar tells the groups apart
            continue
        if not any(
            mark.tag.name == "child" and mark.tag.value == "0" and mark.start + 1 in sentence.pauses for mark in marks
        ):
            yield from filter(None, [_Party(grammar, slots, prompt, sentence, marks).chunk(start, end)])


def withdraw_parts_of_a_party(chunks: list[Chunk]) -> None:
    """Groups that were said apart, as in "two adults to Yazd, and a child", are no rivals, and neither is the whole."""
    earlier: dict[str, Chunk] = {}
    for chunk in chunks:
        if chunk.signals & _REPLACING:
            earlier = {}
        for slot, groups in chunk.groups.items():
            other = earlier.get(slot)
            adds_on = ADDED in groups and not chunk.values
            restates = other and groups == {EVERYONE} and chunk.values == other.values != {}  # "just me, one person"
            if other and not restates and (adds_on or other.groups.get(slot, groups) - {ADDED} != groups - {ADDED}):
                chunk.withdraw(slot)
                other.withdraw(slot)
        earlier |= dict.fromkeys((*chunk.values, *chunk.options, *chunk.groups), chunk)


class _Party:
    """One run of words that counts people. `slots` are the number slots, each with whom it counts."""

    def __init__(
        self, grammar: TaskGrammar, slots: dict[str, str | None], prompt: Prompt, sentence: Sentence, marks: Marks
    ) -> None:
        self._grammar, self._slots, self._prompt = grammar, slots, prompt
        self._tags = {mark.tag.name for outer in marks for mark in (outer, *outer.inner)}
        members = [mark for mark in marks if mark.tag.name in _TAKERS]
        self._groups = [member.tag.name for member in members]
        self._counts = [int(each.tag.value or read_number(each.inner, sentence.words) or 0) for each in members]
        self._several = len(members) + ("unknown" in self._tags) > 1
        self._joins_on = not self._tags.isdisjoint((ADDED, "escorted"))
        # "With four people" is mostly said of the whole party, and "with four friends" is not.
        self._with_people = "escorted" in self._tags and self._groups == [EVERYONE] and self._counts[0] > 1
        self._only_children = set(self._groups) <= {"child", "infant"}
        # "Three people, two adults and a child" gives the whole first, and "three people and a child" does not.
        order = [mark.tag.name for mark in marks if mark.tag.name in (*_TAKERS, "plus")]
        self._whole_first = "within" in self._tags or (
            self._several and order[:1] == [EVERYONE] and order[1:2] != ["plus"]
        )
        # With no slot for everyone, "two people with a child" is said of the adults.
        linked = len(members) > 1 and members[0].end < members[1].start and "within" not in self._tags
        if linked and EVERYONE not in slots.values() and set(self._groups[1:]) <= {"child", "infant"}:
            self._whole_first = False
        ends = {0, len(sentence.words), *sentence.pauses}
        is_a_clause = self._groups == [EVERYONE] and {members[0].start, members[0].end} <= ends
        is_article = not is_a_clause and any(
            sentence.words[each.start] in grammar.language.articles for each in members
        )
        # A count with a default is never asked for, so "a child" has no other way in. "My daughter" may be anyone.
        self._counts_one = not sentence.questions and all(mark.tag.name != "weak" for mark in marks)
        self._in_passing = not self._several and ("weak" in self._tags or is_article)  # "is a child free?"

    def chunk(self, start: int, end: int) -> Chunk | None:
        counts = self._by_slot()
        wanted = any(slot in self._prompt.ask or slot in self._prompt.check for slot in counts)
        wanted |= self._counts_one and any(str(self._grammar.task.slots[slot].default) == "0" for slot in counts)
        if not self._several and (not counts or (self._in_passing and not wanted and not self._joins_on)):
            return None
        asked = not counts.keys().isdisjoint(self._prompt.ask)
        chunk = Chunk(start, end, score=end - start - PARTY_CHARGE + ASKED_BONUS * asked)
        chunk.trust = GUESS_TRUST if self._with_people else 1.0
        for slot, count in counts.items():
            if count is not None and self._grammar.task.slots[slot].takes_number(count):
                chunk.values[slot] = count
            elif count:
                chunk.unfit = slot
            # "Two tickets, for me and my family" stands, and "two tickets, and one child" does not.
            if count or (any(self._counts) and self._tags.isdisjoint(("unknown", "escorted"))):
                chunk.groups[slot] = frozenset([*self._groups, *self._tags & {ADDED}])
        if not chunk.values:
            chunk.signals = {"filler"} if set(counts.values()) == {0} else {"ignore", "impossible"}
            chunk.score = chunk.score if chunk.unfit else end - start - IGNORED_CHARGE
        return chunk

    def _by_slot(self) -> dict[str, int | None]:
        """None where the words bear on a slot and do not settle it."""
        takers = {group: slot for slot, group in reversed(self._slots.items()) if group}
        if not takers:  # nothing says what the slot counts, but "no children" is an answer
            asked = [slot for slot in self._prompt.ask if slot in self._slots]
            if self._counts == [0]:
                return dict.fromkeys(asked[:1], 0)
            return dict.fromkeys(asked if self._joins_on else ())
        apart: Counter[str] = Counter()
        for group, count in list(zip(self._groups, self._counts, strict=True))[self._whole_first :]:
            fitting = ("adult",) if group == EVERYONE and EVERYONE not in takers else _TAKERS[group]
            if slot := next((takers[each] for each in fitting if each in takers), None):
                apart[slot] += count
        counts: dict[str, int | None] = dict(apart)
        if takers.get("adult") in counts and not self._is_everybody(takers["adult"]):
            counts[takers["adult"]] = None
        if EVERYONE in takers and not (counts and self._only_children):
            counts[takers[EVERYONE]] = self._total() if self._is_everybody(takers[EVERYONE]) else None
        return counts

    def _is_everybody(self, slot: str) -> bool:
        """False of "with two friends", of "and my wife", and of children alone unless they answer the question."""
        if self._with_people:
            return slot not in self._prompt.check and slot not in self._prompt.held
        if "unknown" in self._tags or ("escorted" in self._tags and "self" not in self._groups):
            return False
        if not any(self._counts):
            return True
        held = slot in self._prompt.check or slot in self._prompt.held
        if ADDED in self._tags:
            return not (held or self._only_children or self._in_passing)
        if self._only_children:
            return slot in self._prompt.ask and not (held or self._in_passing)
        return not (held and self._in_passing) or self._groups in ([EVERYONE], ["self"])

    def _total(self) -> int | None:
        if not self._whole_first:
            return sum(self._counts)
        return self._counts[0] if "within" in self._tags or sum(self._counts[1:]) in (0, self._counts[0]) else None


def number_slots(grammar: TaskGrammar) -> dict[str, str | None]:
    """Each with whom it counts, if that is people."""
    task = grammar.task
    return {
        name: _counted(task.language, (name.replace("_", " "), label(name, slot)), slot.phrases, slot.ask)
        for name, slot in task.slots.items()
        if slot.kind == "number" and name not in task.searched
    }


@lru_cache(maxsize=256)
def _counted(code: str, names: tuple[str, ...], phrases: tuple[str, ...], questions: tuple[str, ...]) -> str | None:
    """Told by the slot's name ("adults"), or else its phrases ("{} adults"), or else its question."""
    language = load_language(code)
    context, words_of = language.context, language.normaliser.words
    named = [
        words
        for words in map(words_of, names)
        if all(word in context.people or word in context.counts for word in words)
    ]
    marked = [words_of(phrase.partition("{}")[2])[:2] for phrase in phrases]
    asked = [
        words[end : end + 2]
        for words in map(words_of, questions)
        for start in range(len(words))
        for _, end in context.counting.starting(words, start)
    ]
    for runs in (named, marked, asked):
        if groups := {context.people[word] for run in runs for word in run if word in context.people}:
            apart = groups - {EVERYONE}
            shared = any({context.people.get(word) for word in run} - {None} == {EVERYONE} for run in runs)
            return apart.pop() if len(apart) == 1 and not (shared and runs is marked) else EVERYONE
    return None
