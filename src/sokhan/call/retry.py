"""The frame that offers to try a failed lookup again. The task beneath it keeps all that the caller has said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sokhan.call.dialogue_state import MISSES_BEFORE_HELP
from sokhan.call.frame import Done, Frame, Interruption, Push
from sokhan.call.leaving import check_leaving, goodbye_in
from sokhan.dialogue.search.answers import SURE_GOODBYE
from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.language.understanding import best_answer

_ANSWERS = ("yes", "no", "unsure", "book", "thanks")


@dataclass(frozen=True)
class RetryCheck(Frame):
    slots: tuple[str, ...] = ()  # the one that was being looked up, which the caller may as well say again
    misses: int = 0
    agreed: bool = False
    ends: Interruption | None = None

    def take(self, acts: Sequence[Act]) -> Frame:
        leading = leading_acts(acts)
        kinds, answer = {act.kind for act in leading} - set(_ANSWERS), best_answer(leading)
        if kinds == {"repeat"} and answer != "no":  # "once more" may mean the lookup, and trying it does no harm
            kinds, answer = set(), "yes"
        if (goodbye := goodbye_in(acts)) is not None:
            return self.end("leave") if goodbye >= SURE_GOODBYE else check_leaving(self)
        if "person" in kinds or (answer == "no" and not kinds):
            return self.end("hand_off")
        if kinds and kinds <= {"repeat", "help"}:
            return replace(self, remark="unavailable")
        if not leading and self.misses + 1 < MISSES_BEFORE_HELP:
            return replace(self, remark="not_understood", misses=self.misses + 1)
        # A yes or no was about trying again, so it must not reach a read-back.
        rest = [act for act in acts if act.kind not in _ANSWERS and kinds]
        return replace(self, agreed=answer == "yes" and not kinds).finished(Done(acts=rest))

    def end(self, how: Interruption) -> Frame:
        return replace(self, ends=how).finished(Done())

    def _next(self) -> Prompt:
        return Prompt("retry", self.slots)


def offering_retry(frame: Frame, slots: tuple[str, ...]) -> Frame:
    """Only a plain yes goes on to submit what the caller had agreed to."""

    def answered(check: RetryCheck) -> Frame:
        if check.ends:
            return frame.cut_short(check.ends)
        return frame if check.agreed else frame.reconsidering()

    return frame.awaiting(Push(RetryCheck(slots)), answered)
