"""Which of the values or facts that the line holds a question is about.

Every word must be accounted for. The time that is held is no answer to "what time does it arrive?".
"""

from collections.abc import Iterable, Set
from functools import cache

from sokhan.language.acts import Act, Prompt
from sokhan.language.nlu.task_grammar import KIND_RULES, TaskGrammar, label
from sokhan.language.parsing.chart import Budget, Chart
from sokhan.language.questions.clauses import Clause
from sokhan.language.questions.pack import QuestionPack
from sokhan.language.wording.terms import label_for


class Subjects:
    def __init__(self, grammar: TaskGrammar, pack: QuestionPack) -> None:
        self._grammar, self._pack, self._task = grammar, pack, grammar.task
        self._plain = self._words([pack.plain])
        self._alike = [self._words([group]) for group in pack.alike]
        self._of_slot = cache(self._slot_words)

    def asked_in(self, clause: Clause, prompt: Prompt, budget: Budget) -> list[Act]:
        """A `question` for each slot that it may be about, or else a `fact` for each fact."""
        held = {name: value for name, value in (prompt.held | prompt.check).items() if name in self._task.slots}
        if not (prompt.held or held or prompt.facts):
            return []
        sentence, chart = self._grammar.parse(clause.text, True, budget)
        words, fits = sentence.words, dict[str, tuple[int, int]]()
        for name, value in held.items():
            valued = self._value_words(name, chart)
            others = [word for at, word in enumerate(words) if at not in valued]
            known = self._names(name) if clause.kind == "amount" else self._of_slot(name)  # "how much?" is no count
            if self._covers(known, others, may_be_plain=bool(valued)):
                slot = self._task.slots[name]
                cues, asked = (len(self._words(each).intersection(others)) for each in (slot.phrases, slot.ask))
                fits[name] = cues, self._words([str(value)]) <= set(words) if valued else asked
        slots = [Act("question", name) for name, fit in fits.items() if fit == max(fits.values())]
        cells = [Act("question", name) for name in prompt.held if name not in held and self._is_about(name, words)]
        return slots or cells or [Act("fact", value=name) for name in prompt.facts if self._is_about(name, words)]

    def is_the_task(self, text: str) -> bool:
        """Whether it has a word by which the task is known, as "what's the weather like?" may."""
        task = self._task
        own = self._words([task.name, task.description or "", *task.examples])
        return bool(self._words([text]) & own - self._plain - self._grammar.language.ordinary_words)

    def _value_words(self, slot: str, chart: Chart) -> set[int]:
        counts = chart.get(KIND_RULES["number"], ()) if self._grammar.kinds[slot] == "date" else ()  # "for two"
        spans = (span for span in chart.get(self._grammar.value_rules[slot], ()) if span not in counts)
        return {at for span in spans for at in range(*span)}

    def _covers(self, known: Set[str], words: Iterable[str], may_be_plain: bool = False) -> bool:
        forms = [{word, *map(word.removesuffix, self._pack.endings)} for word in words if word not in self._plain]
        telling = [each for each in forms if each & known or not each & self._plain]
        return all(each & known for each in telling) and (bool(telling) or may_be_plain)

    def _names(self, name: str) -> set[str]:
        return self._with_alike(self._words([name, label(name, self._task.slots[name])]))

    def _slot_words(self, name: str) -> set[str]:
        slot = self._task.slots[name]
        words = self._names(name) | self._words([*slot.ask, *slot.phrases, self._pack.kinds.get(slot.kind, "")])
        return words | {word.removesuffix(ending) for word in words - self._plain for ending in self._pack.endings}

    def _is_about(self, name: str, words: Iterable[str]) -> bool:
        """Of a fact or a booked row's column."""
        return self._covers(self._with_alike(self._words([name, label_for(self._task.language, name, "text")])), words)

    def _with_alike(self, words: set[str]) -> set[str]:
        return words.union(*(group for group in self._alike if group & words - self._counting))

    @property
    def _counting(self) -> set[str]:
        """Words such as "number", which many a name has without being about the same thing."""
        return self._words(self._pack.kinds.values())

    def _words(self, texts: Iterable[str]) -> set[str]:
        return set(self._grammar.language.normaliser.words(" | ".join(texts)))
