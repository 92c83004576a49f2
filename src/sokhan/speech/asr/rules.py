"""A grammar with a chance on every rule."""

from collections.abc import Iterable

Body = tuple[str, ...]
"""Its symbols are rules, lists, `UNKNOWN`, or a quote and some words. Those that ASR makes begin with a star."""
Options = list[tuple[Body, float]]

UNKNOWN = "*word"
"""Any word at all."""


class Rules(dict[str, Options]):
    """Each symbol's bodies, whose chances sum to 1."""

    def define(self, head: str, options: Iterable[tuple[Body, float]]) -> str:
        self[head] = scaled(((body, weight) for body, weight in options if weight > 0), 1)
        return head

    def repeated(self, head: str, options: Options, again: float) -> str:
        """One or more of the options."""
        more = self.define(f"{head} more", [((), 1 - again), ((head,), again)])
        return self.define(head, [((self.define(f"{head} once", options), more), 1)])


def sharing(bodies: Iterable[Body], weight: float) -> Options:
    return scaled(((body, 1) for body in bodies), weight)


def scaled(options: Iterable[tuple[Body, float]], weight: float) -> Options:
    options = list(options)
    total = sum(share for _, share in options)
    return [(body, weight * share / total) for body, share in options]
