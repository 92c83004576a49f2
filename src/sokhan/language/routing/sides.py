"""Side requests that are known by their description and examples, where the grammar has found none of their phrases."""

from collections.abc import Sequence

from sokhan.language.acts import Act, Hypothesis, is_unanswerable, leading_acts
from sokhan.language.pack import load_language
from sokhan.language.questions.clauses import Clauses
from sokhan.language.questions.pack import load_questions
from sokhan.language.routing.encoders import encoder_for
from sokhan.language.routing.router import Router, described_sides
from sokhan.language.routing.wishes import says_more
from sokhan.task.form import FormTask

TO_ANSWER, BESIDE_A_VALUE, TO_HAND_OFF = 0.8, 0.95, 0.99
"""The chances that a side request needs. They are higher than a task's, as it is rarer, and nothing confirms it."""
SURELY_HEARD = 0.5

_MOST_QUESTIONS = 2
_NOT_UNDERSTOOD = {"opening", "unknown", "unsure", "undo", "mention", "unfit", "unplaced"}
_BESIDE = {"inform", "no", "help"}  # acts that leave room for one: "I lost my bag in Shiraz"


class SideChooser:
    def __init__(self, task: FormTask, line: Router | None) -> None:
        """`line` is the router of the line that the task is, or is part of."""
        self._task, self._language, self._questions = task, load_language(task.language), load_questions(task.language)
        is_shared = line and line.sides == described_sides(task)
        self._router, self._line = (line, None) if line and is_shared else (Router(task, encoder_for(task)), line)

    def added_to(self, acts: Sequence[Act], hypotheses: Sequence[Hypothesis]) -> list[Act]:
        """The turn's acts with any side request, in place of those that only show that it was not understood.

        Only the likeliest hypothesis is read, as the encoder is slow.
        """
        if not (heard := max(hypotheses, key=lambda each: each.confidence, default=None)):
            return list(acts)
        leading = leading_acts(acts)
        understood = [act for act in leading if not _is_a_miss(act)]
        questions = Clauses(heard.text, self._questions).questions() if any(map(is_unanswerable, leading)) else []
        if len(questions) > 1 or (questions and understood):  # a lone one is better read with its lead-in
            return self._answering(acts, [clause.text for clause in questions[:_MOST_QUESTIONS]], heard)
        if any(act.kind not in _BESIDE or self._is_dictated(act) for act in understood):
            return list(acts)
        if understood and not says_more(heard.text, understood, self._language):
            return list(acts)
        least = BESIDE_A_VALUE if any(act.slot for act in understood) else TO_ANSWER
        if not (name := self._request_in(heard.text, least, heard)):
            return list(acts)
        values = [act for act in acts if act.kind == "inform"]
        return [
            Act("side", value=name, confidence=max([heard.confidence, *(act.confidence for act in values)])),
            *values,
        ]

    def _answering(self, acts: Sequence[Act], questions: Sequence[str], heard: Hypothesis) -> list[Act]:
        """What came with the questions stands, such as a yes or a value."""
        names = dict.fromkeys(filter(None, (self._request_in(each, TO_ANSWER, heard) for each in questions)))
        known, confidence = {act.value for act in acts if act.kind == "side"}, max(act.confidence for act in acts)
        sides = [Act("side", value=name, confidence=confidence) for name in names if name not in known]
        return [*sides, *(act for act in acts if not (sides and _is_a_miss(act)))]

    def _request_in(self, text: str, least: float, heard: Hypothesis) -> str | None:
        """The one that these words make, if it is sure enough to act on."""
        name, chance = next(iter(self._router.chances(text, text).sides.items()))
        hands_off = self._task.side_requests[name].hand_off
        if chance < (TO_HAND_OFF if hands_off else least) or (hands_off and heard.confidence < SURELY_HEARD):
            return None
        asks_for_a_task = self._line and max(self._line.chances(text, text).tasks.values()) > chance
        return None if asks_for_a_task else name

    def _is_dictated(self, act: Act) -> bool:
        """A name or a message may be about anything."""
        slot = self._task.slots.get(act.slot or "")
        return bool(slot and slot.kind in ("name", "text"))


def _is_a_miss(act: Act) -> bool:
    return act.kind in _NOT_UNDERSTOOD or is_unanswerable(act)


def side_chooser(task: FormTask, line: Router | None) -> SideChooser | None:
    """None if no side request is described, so that nothing is loaded."""
    return SideChooser(task, line) if described_sides(task) else None
