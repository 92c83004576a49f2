"""What a line has learned that its callers want, as the recogniser's biasing takes it."""

from typing import NamedTuple


class Steering(NamedTuple):
    odds: tuple[tuple[str, str | None, float], ...] = ()
    """A slot, a value, and how many times the usual chance it has. None stands for the slot's other values."""
    months: tuple[float, ...] = ()
    """The weight of each month of the language's calendar."""

    def odds_in(self, slot: str) -> dict[str | None, float]:
        return {None: 1.0} | {value: weight for name, value, weight in self.odds if name == slot}


UNSTEERED = Steering()
