"""Draw k example dialogues, adapt, and count the errors on all the others."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from sokhan.callers.simulation import Progress
from sokhan.corpus.dialogues import Dialogue, action_names, all_turns
from sokhan.corpus.episodes import read_through
from sokhan.learn.from_corpus import learn_from_corpus
from sokhan.learn.imitation import Imitation
from sokhan.learn.saving import SavedPolicy
from sokhan.reuse.clone import clone
from sokhan.reuse.default import default
from sokhan.reuse.method import Known, Method
from sokhan.studies.real_corpora.pairs import Pairs
from sokhan.studies.report import Row
from sokhan.task.conversation import ConversationTask

KS = (1, 2, 4, 8, 16)
CLONE_SETTINGS = [
    Imitation(penalty, previous, earlier)
    for penalty, (previous, earlier) in product(
        [0.003, 0.03, 0.3, 3.0, 30.0], [(0.0, 0.0), (0.3, 0.0), (1.0, 0.0), (0.3, 0.3)]
    )
]
TUNING_DIALOGUES = 96


@dataclass(frozen=True)
class Draw:
    target: Sequence[Dialogue]
    chosen: np.ndarray

    @classmethod
    def of(cls, target: Sequence[Dialogue], k: int, *keys: object) -> "Draw":
        return cls(target, np.random.default_rng(zlib.crc32(repr((k, *keys)).encode())).permutation(len(target))[:k])

    def errors(self, method: Method, saved: SavedPolicy, source: Sequence[Dialogue]) -> tuple[float, float]:
        """On the test turns whose action the examples show, and on all. Methods get numbers for the actions' names."""
        shown = action_names(examples := [self.target[place] for place in self.chosen])
        codes = {action: f"{place:03}" for place, action in enumerate(shown)}
        coded = [
            replace(one, turns=tuple(replace(turn, action=codes[turn.action]) for turn in one.turns))
            for one in examples
        ]
        assert isinstance(saved.task, ConversationTask)
        known = Known(saved.learner.policy, saved.task, source, coded, tuple(codes.values()))
        # Reading the examples too keeps to one compiled shape. They are not counted.
        choices = read_through(method(known).policy, known.task, self.target).probabilities.argmax(axis=1)
        logged = np.array([turn.action for turn in all_turns(self.target)])
        tested = np.repeat(~np.isin(np.arange(len(self.target)), self.chosen), [len(one.turns) for one in self.target])
        wrong = np.array(shown)[choices] != logged
        return float(wrong[tested & np.isin(logged, shown)].mean()), float(wrong[tested].mean())


def commonest_error(draw: Draw) -> float:
    """Of always taking the examples' commonest action, over all test turns."""
    examples = [turn.action for place in draw.chosen for turn in draw.target[place].turns]
    guess = max(sorted(set(examples)), key=examples.count)
    tested = (one for place, one in enumerate(draw.target) if place not in draw.chosen)
    return float(np.mean([turn.action != guess for turn in all_turns(tested)]))


def tune_clone(pairs: Pairs, k: int, draws: int, seed: int) -> Imitation:
    """The settings with the fewest errors on the development corpora. Cloning reads no source, so any will do."""
    source = next(iter(pairs.coarse.values()))[:1]
    saved, _ = learn_from_corpus(source, "source")
    cases = [
        Draw.of(pairs.fine[name][:TUNING_DIALOGUES], k, "tuning", name, number, seed)
        for name in pairs.development
        for number in range(-(-draws * 3 // len(pairs.development)))
    ]
    return min(
        CLONE_SETTINGS,
        key=lambda settings: sum(case.errors(partial(clone, settings=settings), saved, source)[1] for case in cases),
    )


def run(pairs: Pairs, draws: int, seed: int, progress: Progress) -> Iterator[Row]:
    """A row for each pair, k, draw and method."""
    policies = {name: learn_from_corpus(pairs.coarse[name], name, seed=seed)[0] for name in dict(pairs.reported)}
    for k in KS:
        settings = tune_clone(pairs, k, draws, seed)
        methods: dict[str, Callable] = {"default": default, "clone": partial(clone, settings=settings)}
        for (source, target), number in product(pairs.reported, range(draws)):
            draw = Draw.of(pairs.fine[target], k, source, target, number, seed)
            place = {"corpus": pairs.name, "source": source, "target": target, "k": k, "draw": number}
            for name, method in methods.items():
                shown, overall = draw.errors(method, policies[source], pairs.coarse[source])
                figures = {"shown_error": shown, "error": overall, "commonest_error": commonest_error(draw)}
                yield place | {"method": name} | figures | {"settings": _in_words(settings) if name == "clone" else ""}
            progress(1)


def _in_words(settings: Imitation) -> str:
    return f"penalty {settings.penalty:g}, previous {settings.previous:g}, earlier {settings.earlier:g}"
