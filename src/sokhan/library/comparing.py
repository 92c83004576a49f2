"""Reuse methods side by side, on the user's own corpora."""

from collections.abc import Sequence
from pathlib import Path

from sokhan.api import PolicyLike
from sokhan.corpus.tasks import check_corpus, check_features
from sokhan.errors import InputError
from sokhan.inputs import check_range
from sokhan.library.opening import CorpusLike, conversation, open_corpus, open_saved
from sokhan.library.progress import ProgressBar, no_bar
from sokhan.library.reusing import named_method
from sokhan.reuse.method import AnyMethod
from sokhan.studies.report import Report
from sokhan.studies.reuse_comparison import Comparison


def compare(
    policy: PolicyLike,
    source: CorpusLike,
    target: CorpusLike,
    folder: str | Path,
    *,
    methods: Sequence[str | AnyMethod] | None = None,
    examples: Sequence[int] | None = None,
    draws: int = 10,
    seed: int = 0,
    progress_bar: ProgressBar = no_bar,
) -> Report:
    """Compare reuse methods: each adapts `policy` from a few of the `target` dialogues, and is tested on the others.

    `methods` are as for `reuse`, by default `clone` and `default`, or classes made from a `Known` that have
    `choose(earlier, turn)`. Each is measured against the first. `examples` are the numbers of dialogues to adapt from,
    by default 1, 2, 4 and 8, and `draws` is how often to draw them. The report and its data go in `folder`.
    """
    counts = sorted(set(examples or (1, 2, 4, 8)))
    check_range("examples", counts[0], 1)
    check_range("draws", draws, 2)
    saved, name = open_saved(policy)
    (old, source_name), (new, target_name) = open_corpus(source, "source"), open_corpus(target, "target")
    task = conversation(saved.task, name)
    check_corpus(task, old, source_name)
    check_features(task, new, target_name)
    if counts[-1] >= len(new):
        raise InputError(
            f"{target_name}: {counts[-1]} examples leave none of its {len(new)} to test. Lower --examples."
        )
    named = _by_name([methods] if isinstance(methods, str) else methods or ("clone", "default"))
    with progress_bar("Adapting", len(counts) * draws * len(named)) as progress:
        return Comparison(saved, old, new, named, draws, seed).report(counts, Path(folder), progress)


def _by_name(methods: Sequence[str | AnyMethod]) -> dict[str, AnyMethod]:
    named: dict[str, AnyMethod] = {}
    for method in dict.fromkeys(methods):
        name, function = named_method(method)
        if name in named:
            raise InputError(f"two methods are called '{name}'. Give each function a name of its own.")
        named[name] = function
    return named
