"""The likeliest codes, given every try at one. Ranked hypotheses and tries add up, position by position."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from sokhan.language.dictation.channel import support
from sokhan.language.dictation.pack import DictationPack
from sokhan.language.dictation.spelling import Readings, likeliest
from sokhan.task.codes import Shape
from sokhan.task.patterns import Pattern, State

CLEAR = 0.9
"""A reading that is so sure is never mended into another code."""
_CHANGE_OF_MIND, _NOISE, _UNEXPLORED = 0.03, 0.002, 0.02
_VOTE, _A_SYMBOL_MORE = 0.7, 2.0
_BEAM, _SEEDS_A_TRY, _ROUNDS, _NEARBY, _MOST_CANDIDATES = 8, 4, 2, 2, 400
_SKIPPED, _OPEN_ENDED, _MOST_TOO_MANY = 0.02, 20, 4


def decode_code(shape: Shape, tries: Sequence[Readings], refused: Collection[str], pack: DictationPack) -> Readings:
    """Codes with their chances. `tries` is oldest first, and each reading's weight is its confidence."""
    latest = tries[-1]
    top = next(iter(latest))
    if len(top) > shape.pattern.lengths[-1] + _MOST_TOO_MANY:
        return {}
    if latest[top] >= CLEAR and (shape.check or (len(tries) == 1 and top not in refused)):
        return {top: latest[top]} if shape.takes(top) and top not in refused else {}
    tries = [_by_position(readings) for readings in tries]
    if shape.check:  # one in ten wrong numbers passes, so no digit is tried that was not heard in its place
        pool = {*(reading for each in tries for reading in each), *_crossed(top, tries)}
        return _chances({code for code in pool if shape.takes(code)}, shape, tries, refused, pack)
    seeds = [reading for each in tries for reading in list(each)[:_SEEDS_A_TRY]]
    pool = {code for seed in seeds for code in _fitted(seed, shape.pattern, pack)}
    leaders = [*likeliest(_chances(pool, shape, tries, (), pack), 2), *(next(iter(each)) for each in tries)]
    found: Readings = {}
    for _ in range(_ROUNDS):
        near = {code for leader in dict.fromkeys(leaders) for code in _neighbours(leader, seeds, pack)}
        found = _chances(pool | set(filter(shape.takes, near - pool)), shape, tries, refused, pack)
        if not found or (best := next(iter(found))) in leaders:
            break
        pool, leaders = set(likeliest(found, 30)), [best]
    if not found:
        return {}
    # A symbol that was never heard must not look certain for want of rivals.
    rivals = filter(shape.takes, _unheard_rivals(next(iter(found)), tries, shape.pattern))
    return _chances({*likeliest(found, 30), *rivals}, shape, tries, refused, pack)


def _by_position(readings: Readings) -> Readings:
    """Hypotheses that each err in another place outvote one another, so most of their weight goes to a vote."""
    length = len(next(iter(readings)))
    voters = {reading: weight for reading, weight in readings.items() if len(reading) == length}
    voted = {"": (total := sum(voters.values()))}
    for at in range(length):
        votes = _votes(voters.items(), at)
        grown = {
            code + symbol: weight * vote / total for code, weight in voted.items() for symbol, vote in votes.items()
        }
        voted = likeliest(grown, _SEEDS_A_TRY)
    # A longer reading has more to explain, which must not make it count for more.
    found = {each: weight * _A_SYMBOL_MORE ** (min(length - len(each), 1)) for each, weight in readings.items()}
    found |= {each: (1 - _VOTE) * voters.get(each, 0) + _VOTE * voted.get(each, 0) for each in (*voters, *voted)}
    return likeliest(found, len(readings) + 2)


def _votes(readings: Iterable[tuple[str, float]], at: int) -> Readings:
    votes: Readings = {}
    for reading, weight in readings:
        votes[reading[at]] = votes.get(reading[at], 0) + weight
    return votes


def _chances(
    pool: set[str], shape: Shape, tries: Sequence[Readings], refused: Collection[str], pack: DictationPack
) -> Readings:
    """Bayes' rule, a try at a time, allowing that the caller has moved on to another code."""
    if not (codes := sorted(pool.difference(refused))[:_MOST_CANDIDATES]):
        return {}
    prior = np.array([_prior(shape.pattern, code) for code in codes])
    belief = prior
    for index, readings in enumerate(tries):
        belief = (belief + _CHANGE_OF_MIND * prior * bool(index)) * (support(codes, readings, pack.confusions) + _NOISE)
        belief /= belief.sum() + _UNEXPLORED * (_CHANGE_OF_MIND if index else 1)
    return likeliest(dict(zip(codes, belief.tolist(), strict=True)), len(codes))


@lru_cache(maxsize=8192)
def _prior(pattern: Pattern, code: str) -> float:
    """Each symbol that may come next is as likely as another."""
    chance, state = 1.0, pattern.start
    for symbol in code:
        moves = pattern.moves(state)
        chance, state = chance / len(moves), moves[symbol]
    return chance


def _fitted(reading: str, pattern: Pattern, pack: DictationPack) -> list[str]:
    """The codes nearest to a reading, by a beam search that may swap like symbols and pass over others."""
    beam: dict[str, tuple[float, State]] = {"": (1.0, pattern.start)}
    for heard in reading:
        ways = {**pack.confusions.get(heard, {}), heard: 1.0}
        grown = {code: (weight * _SKIPPED, state) for code, (weight, state) in beam.items()}
        for code, (weight, state) in beam.items():
            moves = pattern.moves(state)
            for symbol, chance in ways.items():
                if symbol in moves and weight * chance > grown.get(code + symbol, (0,))[0]:
                    grown[code + symbol] = weight * chance, moves[symbol]
        beam = dict(sorted(grown.items(), key=lambda entry: -entry[1][0])[: 3 * _BEAM])
    return [code for code in beam if pattern.matches(code)][:_BEAM]


def _neighbours(code: str, readings: Iterable[str], pack: DictationPack) -> Iterator[str]:
    """One edit away, by a symbol that sounds like the one there or was heard near there."""
    for at in range(len(code) + 1):
        nearby = {symbol for each in readings for symbol in each[max(at - _NEARBY, 0) : at + _NEARBY]}
        yield code[:at] + code[at + 1 :]
        yield from (code[:at] + symbol + code[at:] for symbol in nearby)
        for symbol in nearby.union(pack.confusions.get(code[at : at + 1], ())):
            yield code[:at] + symbol + code[at + 1 :]


def _unheard_rivals(code: str, tries: Sequence[Readings], pattern: Pattern) -> Iterator[str]:
    if not any(len(reading) >= len(code) for each in tries for reading in list(each)[:1]):
        for at in range(min(len(code), _OPEN_ENDED)):
            yield from (code[:at] + symbol + code[at + 1 :] for symbol in pattern.symbols)


def _crossed(top: str, tries: Sequence[Readings]) -> Iterator[str]:
    """The top reading with one place as another reading had it, and the vote of all at each place."""
    rivals = [(reading, weight) for each in tries for reading, weight in each.items() if len(reading) == len(top)]
    voted = ""
    for at in range(len(top)):
        votes = _votes(rivals, at)
        yield from (top[:at] + symbol + top[at + 1 :] for symbol in votes)
        voted += max(votes, key=votes.__getitem__)
    yield voted
