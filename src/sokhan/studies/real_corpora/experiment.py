"""`default` beside a tuned `clone` and two simple guesses on every reported pair, and DPRA on the first few."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product

from sokhan.callers.simulation import Progress
from sokhan.learn.conversation.from_corpus import learn_from_corpus
from sokhan.learn.conversation.imitation import Imitation
from sokhan.reuse.clone import clone
from sokhan.reuse.default import default
from sokhan.reuse.method import Method
from sokhan.reuse.methods import METHODS
from sokhan.studies.draws import Draw
from sokhan.studies.real_corpora.pairs import Pairs
from sokhan.studies.report import Row

KS, RECURRENT_KS = (1, 2, 4, 8, 16), (1, 4, 16)
WORDINGS, RECURRENT = "+wordings", "-recurrent"
DPRA = ("dpra-regression", "dpra-mdn", "dpra-regression-tuned")
RECURRENT_PAIRS, RECURRENT_DRAWS = 2, 2
_INPUTS = [
    {},
    {"previous": 0.3, "earlier": 0.3},
    {"last_action": 0.3},
    {"last_action": 1.0, "recent_actions": 2.0},
    {"words": 0.5},
    {"last_action": 1.0, "recent_actions": 2.0, "words": 1.0},
]
CLONE_SETTINGS = [Imitation(penalty, **inputs) for penalty, inputs in product([0.03, 0.3, 3.0, 30.0], _INPUTS)]
TUNING_DIALOGUES, TUNING_DRAWS = 96, 12


def steps(pairs: Pairs) -> int:
    return (
        len(pairs.reported) * len(KS) * pairs.draws
        + len(pairs.reported[:RECURRENT_PAIRS]) * len(RECURRENT_KS) * RECURRENT_DRAWS
    )


def tune_clone(pairs: Pairs, k: int, seed: int) -> Imitation:
    """The settings with the fewest errors on the development corpora. Cloning reads no source, so any will do."""
    source = next(iter(pairs.coarse.values()))[:1]
    saved, _ = learn_from_corpus(source, "source")
    cases = [
        Draw.of(pairs.fine[name][:TUNING_DIALOGUES], k, "tuning", name, number, seed)
        for name in pairs.development
        for number in range(-(-min(3 * pairs.draws, TUNING_DRAWS) // len(pairs.development)))
    ]
    return min(
        CLONE_SETTINGS,
        key=lambda settings: sum(case.errors(partial(clone, settings=settings), saved, source)[1] for case in cases),
    )


def run(pairs: Pairs, seed: int, progress: Progress) -> Iterator[Row]:
    """A row for each pair, k, draw and method."""
    settings = {k: tune_clone(pairs, k, seed) for k in KS}

    def rows(
        learner: str, methods: Mapping[str, Method], reported: Sequence[tuple[str, str]], ks: Sequence[int], draws: int
    ) -> Iterator[Row]:
        policies = {
            name: learn_from_corpus(pairs.coarse[name], name, None, learner, seed)[0] for name in dict(reported)
        }
        for (source, target), k, number in product(reported, ks, range(draws)):
            draw = Draw.of(pairs.fine[target], k, source, target, number, seed)
            place = {"corpus": pairs.name, "source": source, "target": target, "k": k, "draw": number}
            place |= draw.baselines()
            tuned: Method = partial(clone, settings=settings[k])
            for name, method in {"clone": tuned, **methods}.items():
                task = pairs.worded if name.endswith(WORDINGS) else None
                shown, overall = draw.errors(method, policies[source], pairs.coarse[source], task)
                figures = {
                    "shown_error": shown,
                    "error": overall,
                    "settings": _in_words(settings[k]) * (name == "clone"),
                }
                yield place | {"method": name + RECURRENT * (learner == "network")} | figures
            progress(1)

    worded = {f"default{WORDINGS}": default} if pairs.worded else {}
    yield from rows("default", {"default": default, **worded}, pairs.reported, KS, pairs.draws)
    methods = {name: METHODS[name] for name in ("default", *DPRA)}
    yield from rows("network", methods, pairs.reported[:RECURRENT_PAIRS], RECURRENT_KS, RECURRENT_DRAWS)


def _in_words(settings: Imitation) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in vars(settings).items() if value)
