"""Taking a number to ring back, when a call is to go to a person and there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from sokhan.language.acts import Act, Prompt, leading_acts
from sokhan.language.understanding import best_answer, best_values
from sokhan.task.hand_off import CALL_BACK

DIGITS = range(7, 16)
"""Of a telephone number, from a local one to the longest that can be dialled."""
MOST_MISSES, MOST_TURNS = 3, 12
_SURE = 0.35  # a wrong number costs only a call, and "yes, please ring me" is a faint yes
_NO_ANSWERS = {"repeat", "wait", "help"}


@dataclass(frozen=True)
class CallBack:
    number: str = ""  # so far, or to be confirmed
    late: bool = False  # the call had ended, and nobody took it
    ending: Literal["call_back", "hung_up"] | None = None
    turns: int = 0
    misses: int = 0
    missed: bool = False  # in the latest turn

    @property
    def prompt(self) -> Prompt:
        if self.ending:
            return Prompt(self.ending)
        missed: Literal["not_understood"] | None = "not_understood" if self.missed else None
        if len(self.number) in DIGITS:
            return Prompt("confirm", check={CALL_BACK: self.number}, note=missed, keypad=self.missed)
        if self.number:
            return Prompt("ask", (CALL_BACK,), note="so_far", about=(CALL_BACK,), unplaced=(self.number,))
        return Prompt("ask", (CALL_BACK,), note=missed, keypad=self.misses > 0)

    @property
    def agreed(self) -> str | None:
        return self.number if self.ending == "call_back" else None

    def take(self, acts: Sequence[Act]) -> Self:
        after = replace(self, turns=self.turns + 1, missed=False)._hearing(leading_acts(acts))
        gives_up = not after.ending and (after.misses >= MOST_MISSES or after.turns >= MOST_TURNS)
        return after.hang_up() if gives_up else after

    def hang_up(self) -> Self:
        return replace(self, ending="hung_up", turns=self.turns + 1)

    def _hearing(self, acts: Sequence[Act]) -> Self:
        digits, answer = str(best_values(acts).get(CALL_BACK, "")), best_answer(acts)
        kinds, is_whole = {act.kind for act in acts}, len(self.number) in DIGITS
        if digits and digits != self.number:
            # People give a number in groups, and its first seven digits may be said back before the rest comes.
            number = digits if len(digits) in DIGITS and self._starts_again(digits, answer) else self.number + digits
            return replace(self, number=number) if len(number) < DIGITS.stop else replace(self, number="")._missing()
        if is_whole and answer == "yes" and acts[0].confidence >= _SURE:
            return replace(self, ending="call_back")
        if "bye" in kinds or (answer == "no" and not self.number):
            return replace(self, ending="hung_up")
        if answer == "no":
            return replace(self, number="")
        return self if kinds and (kinds <= _NO_ANSWERS or answer) else self._missing()

    def _starts_again(self, digits: str, answer: str | None) -> bool:
        """Seven digits after "0912" are its rest, and eleven are the whole number once more."""
        return len(self.number) in DIGITS or answer == "no" or digits.startswith(self.number)

    def _missing(self) -> Self:
        return replace(self, misses=self.misses + 1, missed=True)
