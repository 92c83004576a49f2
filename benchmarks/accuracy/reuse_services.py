"""Reuse between Schema-Guided Dialogue's other services, many of which lack some of each other's actions.

    python -m benchmarks.accuracy.reuse_services DIR

Each service is the source of the fifth after it. The errors of every other pair were read, and mended `default`.
"""

from functools import partial
from pathlib import Path

import numpy as np
import typer

from sokhan.corpus.sgd import SCHEMA_FILE, SgdOptions, read_sgd
from sokhan.learn.conversation.from_corpus import learn_from_corpus
from sokhan.reuse.clone import PLAIN, clone
from sokhan.reuse.default import default
from sokhan.studies.draws import Draw
from sokhan.studies.real_corpora.pairs import coarsened
from sokhan.studies.report import markdown_table

DIALOGUES, DRAWS, KS = 80, 3, (1, 2, 4, 16)
METHODS = {"clone": partial(clone, settings=PLAIN), "default": default}


def main(folder: Path) -> None:
    options, files = SgdOptions(schema=folder / SCHEMA_FILE), sorted(folder.glob("*.json.gz"))
    fine = {file.name.partition(".")[0]: read_sgd(file, options).dialogues[:DIALOGUES] for file in files}
    names, errors = list(fine), []
    for source, target in zip(names, names[5:] + names[:5], strict=True):
        coarse = [*map(coarsened, fine[source])]
        saved, _ = learn_from_corpus(coarse, source)
        draws = [[Draw.of(fine[target], k, source, target, number) for number in range(DRAWS)] for k in KS]
        errors.append(
            [[[draw.errors(each, saved, coarse)[1] for draw in at_k] for at_k in draws] for each in METHODS.values()]
        )
    rows = [
        [pairs, f"`{name}`", *(f"{100 * share:.1f}" for share in shares)]
        for pairs, own in (("Read", errors[::2]), ("Not read", errors[1::2]))
        for name, shares in zip(METHODS, np.mean(own, axis=(0, 3)), strict=True)
    ]
    print(markdown_table(["Pairs", "Method", *(f"k = {k}" for k in KS)], rows))


if __name__ == "__main__":
    typer.run(main)
