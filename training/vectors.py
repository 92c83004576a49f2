"""Distils a sentence encoder into a language's static word vectors, and writes them to its pack.

python -m training.vectors en sentence-transformers/all-MiniLM-L6-v2
python -m training.vectors fa sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 --spread
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import wordfreq
from numpy.typing import NDArray
from safetensors.numpy import save_file

from sokhan.language.encoder import load_encoder
from sokhan.language.pack import Language, load_language
from sokhan.language.vectors import DIMENSIONS, FILE, SHORTEST_STEM, Ending, WordVectors, unit

CANDIDATES, KEPT = 40_000, 19_000  # words
ALWAYS_KEPT = 4000  # a rarer word gives up its row if its stem's is nearly the same
NEARLY_THE_SAME = 0.75  # cosine
LONGEST_ENDING, FEWEST_USES, ALIKE = 4, 25, 0.68  # an ending leaves so many words so alike, as a median, to their stems
LEAN, LEANING = 0.8, 200  # the commonest word's lean, and the rank at which it has halved

Rows = NDArray[np.float32]


def spellings(language: Language) -> dict[str, str]:
    """Each word as the normaliser writes it, commonest first, with the usual spelling that the encoder should see."""
    frequencies: dict[str, float] = defaultdict(float)
    usual: dict[str, str] = {}
    for written, frequency in wordfreq.get_frequency_dict(language.folder.name).items():
        words = language.normaliser.words(written)
        for word in filter(str.isalpha, words):
            frequencies[word] += frequency
            if len(words) == 1:
                usual.setdefault(word, written)
    ranked = sorted(frequencies, key=lambda word: -frequencies[word])[:CANDIDATES]
    figures = [*map(str, range(101)), "1000", *(f"0{digit}" for digit in range(10)), *"-:/."]
    ranked[ALWAYS_KEPT - len(figures) : ALWAYS_KEPT - len(figures)] = figures
    return {word: usual.get(word, word) for word in ranked}


def reduced(rows: Rows) -> Rows:
    """Centred and on the principal axes. Common words weigh more, so that "from" and "to" stay apart."""
    weights = 1 / np.sqrt(np.arange(len(rows)) + 50)
    centred = rows - np.average(rows, axis=0, weights=weights)
    _, axes = np.linalg.eigh((centred.T * weights) @ centred)
    return unit((centred @ axes[:, ::-1][:, :DIMENSIONS]).astype(np.float32))


def spread(rows: Rows) -> Rows:
    """For an encoder that gives all words of little meaning nearly one vector, as the multilingual one does.

    The axes are evened out, and each of the commonest words leans in a direction of its own.
    """
    rows = unit(rows / rows.std(axis=0) ** 0.75)
    own = unit(np.random.default_rng(0).standard_normal(rows.shape, np.float32))
    lean = LEAN / (1 + np.arange(len(rows), dtype=np.float32) / LEANING)
    return unit((rows + own * lean[:, None]).astype(np.float32))


def endings(words: Sequence[str], rows: Rows) -> list[Ending]:
    """Those that many words take with little change of meaning, commonest first."""
    by_start: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for rank, word in enumerate(words[:KEPT]):
        by_start[word].append(("", rank))
        by_start[word[:-1]].append((word[-1], rank))
    cosines: dict[Ending, list[float]] = defaultdict(list)
    for word, row in zip(words, rows, strict=True):
        for cut in range(1, min(LONGEST_ENDING, len(word) - SHORTEST_STEM) + 1):
            for restored, rank in by_start.get(word[:-cut], ()):
                if not restored or (cut > 1 and restored != word[-cut]):
                    cosines[word[-cut:], restored].append(float(row @ rows[rank]))
    kept = [ending for ending, each in cosines.items() if len(each) >= FEWEST_USES and np.median(each) >= ALIKE]
    return sorted(kept, key=lambda ending: (bool(ending[1]), -len(cosines[ending])))


def kept_ranks(words: Sequence[str], rows: Rows, inflections: Sequence[Ending]) -> list[int]:
    kept = WordVectors((), np.zeros((0, DIMENSIONS), np.int8), inflections)
    for rank, word in enumerate(words):
        stem = next(kept.stems(word), None)
        if rank < ALWAYS_KEPT or stem is None or rows[rank] @ rows[kept.ranks[stem]] < NEARLY_THE_SAME:
            kept.ranks[word] = rank
    return list(kept.ranks.values())[:KEPT]


def distil(language: Language, encode: Callable[[list[str]], Rows], model: str, spreads: bool) -> None:
    written = spellings(language)
    words, texts = list(written), list(written.values())
    rows = reduced(encode(texts))
    in_pack = ((ending, "") for ending in (*language.item_endings, *language.name_suffixes))
    inflections = list(dict.fromkeys([*endings(words, rows), *in_pack]))
    rows = spread(rows) if spreads else rows
    ranks = kept_ranks(words, rows, inflections)
    table = np.round(127 * rows[ranks] / np.abs(rows[ranks]).max(axis=1, keepdims=True)).astype(np.int8)
    listed = np.frombuffer(" ".join(words[rank] for rank in ranks).encode(), np.uint8)
    metadata = {
        "endings": json.dumps(inflections, ensure_ascii=False),
        "credit": f"Distilled from {model} (Apache-2.0), for words from wordfreq by Robyn Speer (CC BY-SA 4.0)",
        "licence": "CC BY-SA 4.0",
    }
    save_file({"table": table, "words": listed}, language.folder / FILE, metadata)
    print(f"{len(ranks):,} rows for the {ranks[-1] + 1:,} commonest words, with {len(inflections)} endings")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language")
    parser.add_argument("model", help="the sentence encoder's name or folder")
    parser.add_argument("--spread", action="store_true", help="push the commonest words apart")
    arguments = parser.parse_args()
    distil(load_language(arguments.language), load_encoder(arguments.model).encode, arguments.model, arguments.spread)


if __name__ == "__main__":
    main()
