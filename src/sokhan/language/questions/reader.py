"""The step before the grammar. It takes questions out of a sentence, and has the grammar read the rest."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property

from sokhan.language.acts import ASKING, DOUBTING, Act, ActKind, Prompt, is_unanswerable, leading_acts
from sokhan.language.nlu.task_grammar import KIND_RULES, TaskGrammar
from sokhan.language.parsing.chart import Budget
from sokhan.language.questions.clauses import Clause, Clauses
from sokhan.language.questions.pack import load_questions
from sokhan.language.questions.subjects import Subjects
from sokhan.language.routing.wishes import wish_in
from sokhan.task.search import ORDERINGS, SearchTask

Read = Callable[[str], list[Act]]
SideChooser = Callable[[str], Act | None]

ASIDES = ("question", "fact", "wait", "thanks")
UNANSWERABLE = Act("question")
MOST_QUESTIONS = 6
"""In one sentence. Any more are left with the rest, and keep it from being a yes."""

_WORDS_OF_A_REPLY = 3  # such as "no, thank you"
_IDLE = {"unsure", "opening", "thanks", "repeat"}  # what is left of "sorry, ..." or "hello, ..."
_DOUBTFUL = {"seeking", "maybe", "there"}
_COMMANDS = {"repeat", "help", "person"}
_REPLIES = {"yes", "no", "bye", "drop", "restart"}
_ANSWERS: dict[ActKind, ActKind] = {"yes": "yes", "book": "yes", "no": "no"}
_OF_THE_TABLE = {"request", "unknown", "other_day"}
_OTHER_ROWS = {"alternatives", "previous", *ORDERINGS}


class QuestionReader:
    def __init__(self, grammar: TaskGrammar, side_request_in: SideChooser | None = None) -> None:
        self.grammar, self.pack = grammar, load_questions(grammar.task.language)
        self.side_request_in = side_request_in or (lambda text: None)
        self.texts = {name for name, kind in grammar.kinds.items() if kind == "text"}
        self.private = {name for name, slot in grammar.task.slots.items() if slot.private}

    def read(self, text: str, prompt: Prompt, parse: Read, read: Read, budget: Budget) -> list[Act]:
        """One hypothesis's acts. `parse` is the grammar's reading, and `read` has names, codes and text too."""
        clauses = Clauses(text, self.pack)
        if clauses.is_only("hold_on") and not any(act.slot or self._opens(act, prompt) for act in parse(text)):
            return [Act("wait")]
        if self._only_thanks(clauses, text, prompt, parse):
            return [Act("thanks")]
        if prompt.holding and clauses.has("back"):  # "okay" answers "Take your time", and not the question before it
            return [Act("repeat")]
        if not (questions := clauses.questions()[:MOST_QUESTIONS]):
            return read(text)
        turn = _SearchTurn if isinstance(self.grammar.task, SearchTask) else _Turn
        return turn(self, prompt, cache(parse), cache(read), budget).acts(text, clauses, questions)

    def recalled(self, text: str, prompt: Prompt) -> list[Act]:
        """What a sentence asks about a task that is done, if it does no more than that."""
        clauses = Clauses(text, self.pack)
        asked = clauses.questions()[:MOST_QUESTIONS]
        if not asked or len(clauses.without(asked).split()) > _WORDS_OF_A_REPLY:
            return []
        return [act for clause in asked for act in self.subjects.asked_in(clause, prompt, Budget())]

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.grammar, self.pack)

    @staticmethod
    def _opens(act: Act, prompt: Prompt) -> bool:
        """As a first sentence, "I need to check my calendar" is what the call is for."""
        return act.kind == "opening" and prompt.note == "greeting"

    def _only_thanks(self, clauses: Clauses, text: str, prompt: Prompt, parse: Read) -> bool:
        """To "Anything else?" thanks are a no, and to another such question "okay, thanks" may be a yes."""
        if prompt.kind == "more" or isinstance(self.grammar.task, SearchTask) or not clauses.is_only("thanks"):
            return False
        may_agree = prompt.yes_or_no or not set(prompt.ask).isdisjoint(self.grammar.answerable)
        return {act.kind for act in parse(text)} <= ({"unsure"} if may_agree else {"unsure", "yes", "opening"})


class _Turn:
    """A sentence with clauses that have the form of a question."""

    def __init__(self, reader: QuestionReader, prompt: Prompt, parse: Read, read: Read, budget: Budget) -> None:
        self._reader, self._prompt, self._parse, self._read, self._budget = reader, prompt, parse, read, budget
        self._grammar, self._held = reader.grammar, prompt.held | prompt.check
        self._opens = prompt.note == "greeting"
        self._chart = cache(lambda text: self._grammar.parse(text, True, budget)[1])

    def acts(self, text: str, clauses: Clauses, questions: Sequence[Clause]) -> list[Act]:
        if self._reader.texts and any(act.slot in self._reader.texts for act in self._read(text)):
            return self._read(text)  # a note may well be a question
        beside = self._rest(clauses, questions)
        if not (asked := [clause for clause in questions if not self._is_a_wish(clause, beside)]):
            return self._read(text) or [Act("opening")] * self._opens
        rest, answers = self._rest(clauses, asked), [self._answer(clause) for clause in asked]
        # Beside a real question, what only may be one is seldom one more.
        sure = [acts for acts, clause in zip(answers, asked, strict=True) if acts or clause.kind != "maybe"]
        found = [act for acts in sure or answers for act in acts or [UNANSWERABLE]]
        filled = {act.slot for act in rest}
        added = [act for clause in asked for act in self._new_values(clause) if act.slot not in filled]
        return list(dict.fromkeys([*self._hedged(rest, asked), *added, *found]))

    def _hedged(self, acts: Sequence[Act], asked: Sequence[Clause]) -> list[Act]:
        """A yes that came with a question must not add up with a plain one that another hypothesis has."""
        hedge = DOUBTING if self._prompt.kind == "read_back" and any(map(self._has_a_value, asked)) else ASKING
        return [replace(act, kind=_ANSWERS[act.kind], value=hedge) if act.kind in _ANSWERS else act for act in acts]

    def _has_a_value(self, clause: Clause) -> bool:
        return not self._chart(clause.text).keys().isdisjoint(self._grammar.value_rules.values())

    def _rest(self, clauses: Clauses, questions: Sequence[Clause]) -> list[Act]:
        rest = clauses.without(questions)
        is_idle = not rest or any(map(Clauses(rest, self._reader.pack).is_only, ("hold_on", "thanks")))
        read = self._parse if is_idle else self._read  # "hold on" is nobody's name
        return [act for act in read(rest) if act.kind not in _IDLE] if rest else []

    def _is_a_wish(self, clause: Clause, beside: Sequence[Act]) -> bool:
        """Whether the grammar should have it after all."""
        agrees = self._prompt.yes_or_no and any(act.kind in ("yes", "book") for act in beside)
        doubtful = clause.kind in _DOUBTFUL and not (clause.kind == "there" and agrees)
        acts = self._read(clause.text) if doubtful else self._parse(clause.text)
        kinds = {act.kind for act in acts}
        if not doubtful and self._begins_a_name(clause):
            return True
        if "side" in kinds or (not doubtful and self._subjects(clause)):
            return False
        if clause.kind == "seeking" and not self._prompt.yes_or_no:
            return True
        if kinds & _COMMANDS or ("undo" in kinds and not agrees and clause.kind != "check"):
            return True
        if self._is_the_opening(clause, beside):
            wants = clause.kind == "there" or bool(kinds - ({"opening"} if clause.kind == "open" else set()))
            return wants or self._reader.subjects.is_the_task(clause.text)
        if doubtful:
            news = any(act.slot and (act.kind != "inform" or self._held.get(act.slot) != act.value) for act in acts)
            return news or bool(kinds & _REPLIES) or ("opening" in kinds and not self._prompt.yes_or_no)
        return clause.kind == "open" and bool(self._new_values(clause))

    def _is_the_opening(self, clause: Clause, beside: Sequence[Act]) -> bool:
        """ "What's on in Yazd?" may be what the line is there for, and is so if it has just chosen one of its tasks."""
        asks_for_it = self._grammar.task.part_of or clause.kind in ("open", "there", "maybe")
        return self._opens and not beside and bool(asks_for_it)

    def _begins_a_name(self, clause: Clause) -> bool:
        """As a film's title may."""
        chart = self._chart(clause.text)
        lists = (self._grammar.value_rules[name] for name, kind in self._grammar.kinds.items() if kind == "list")
        return any(start == 0 and end > 1 for rule in lists for start, end in chart.get(rule, ()))

    def _new_values(self, clause: Clause) -> list[Act]:
        """Those for slots that have none. "How much for two?" does not say that two are coming."""
        if self._prompt.yes_or_no:
            return []
        informs = [act for act in self._parse(clause.text) if act.kind == "inform" and act.slot not in self._held]
        begun = self._held or self._prompt.ask or self._prompt.offer
        if begun and clause.kind not in ("open", "amount"):  # "will he be playing in Leeds?" can only be an answer
            informs = [act for act in informs if act.slot in self._prompt.ask and not self._subjects(clause)]
        return [act for act in informs if clause.kind == "open" or not isinstance(act.value, int | tuple)]

    def _subjects(self, clause: Clause) -> list[Act]:
        return self._reader.subjects.asked_in(clause, self._prompt, self._budget)

    def _answer(self, clause: Clause) -> list[Act]:
        """What the line can answer it with, if anything."""
        if found := [act for act in self._parse(clause.text) if act.kind == "side"] or self._subjects(clause):
            return found
        if side := self._reader.side_request_in(clause.text):
            return [replace(side, confidence=1.0)]
        return self._secrets(clause)

    def _secrets(self, clause: Clause) -> list[Act]:
        """A question that has a private value is about that slot, so that the transcript hides it."""
        named = (act.slot for act in self._read(clause.text)) if self._reader.private else ()
        return [Act("question", slot) for slot in named if slot in self._reader.private]


class _SearchTurn(_Turn):
    """A search's own grammar reads questions, and until there is a row most of them say what is wanted."""

    def acts(self, text: str, clauses: Clauses, questions: Sequence[Clause]) -> list[Act]:
        whole, prompt = self._read(text), self._prompt
        rest, kinds = self._rest(clauses, questions), {act.kind for act in whole}
        asked = [each for each in questions if each.kind not in _DOUBTFUL or not self._is_a_wish(each, rest)]
        if not asked or kinds & {"undo", "person", "restart", "help"} or kinds == {"repeat"}:
            return whole
        rest = self._rest(clauses, asked)
        held = [act for clause in asked for act in self._subjects(clause) if self._is_not_in_the_row(act)]
        if prompt.kind == "read_back" or (prompt.offer and all(clause.kind == "check" for clause in asked)):
            kept = _OF_THE_TABLE - {"other_day"} | {"side"} | (_OTHER_ROWS if self._seeks(asked) else set())
            found = [act for act in whole if act.kind in kept]
        else:
            answered = {act.kind for act in rest} & {"yes", "no", "book"}
            found = [act for act in whole if act.kind not in {"unsure", *answered} and act not in rest]
        if held and "side" not in kinds:
            found = held
        elif {act.kind for act in found} <= {"unknown"}:
            sides = [side for clause in asked if (side := self._reader.side_request_in(clause.text))]
            # The table's own refusal would pass over a no or a correction.
            corrects = any(act.kind not in ("yes", "book") for act in rest)
            found = [replace(side, confidence=1.0) for side in sides] or [UNANSWERABLE if corrects else Act("unknown")]
        if not any(act.kind in {*_OF_THE_TABLE, *ASIDES, "side"} for act in found):
            return whole
        return list(dict.fromkeys([*self._hedged(rest, asked), *found]))

    def _is_not_in_the_row(self, act: Act) -> bool:
        return act.slot not in self._grammar.task.searched or not self._prompt.offer

    def _seeks(self, asked: Sequence[Clause]) -> bool:
        """True of "what else is there?" and "is that the only one?", and not of "is it cheaper on Friday?"."""
        rules = {*self._grammar.value_rules.values(), KIND_RULES["date"]} - {KIND_RULES["number"]}
        checks = (clause.text for clause in asked if clause.kind == "check")
        return all(rules.isdisjoint(self._chart(text)) for text in checks)


def beside_wishes(acts: Sequence[Act], wished: Callable[[list[Act]], list[Act]]) -> list[Act]:
    """On a line with several tasks, a question that cannot be answered may be a wish for one of them."""
    if any(act.kind in ASIDES[:3] and not is_unanswerable(act) for act in leading_acts(acts)):
        return list(acts)
    asked = [act for act in acts if act.kind == "question"]
    others = wished([act for act in acts if act.kind != "question"])
    return others if wish_in(others) else [*(act for act in others if not asked or act.kind != "bye"), *asked]
