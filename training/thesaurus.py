"""Makes each pack's thesaurus from WordNet, keeping the links that a sentence encoder bears out.

    python -m training.thesaurus /usr/share/wordnet en fa

The folder is that of WordNet 3.0's database, as Debian's wordnet-base installs it. An encoder alone will not do: to it
"large" is as near to "small" as "tiny" is. WordNet alone has too many rare senses. A language other than English gets
the English links, between the words that a multilingual encoder takes for translations.
"""

import argparse
import gzip
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from sokhan.language.encoder import load_encoder
from sokhan.language.pack import load_language
from sokhan.language.thesaurus import FILE, PLAIN
from sokhan.language.vectors import unit
from training.vectors import Rows, spellings
from training.wordnet import WordNet

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
IN_PAIRS = 8000  # a term of two words is kept if both are among so many commonest
TRANSLATED = 30_000  # of the commonest English words
CLOSE, LOOSE = 0.2, 0.08  # the least that a link's strength times its cosine may be
LEAST_COSINE = 0.2
TRANSLATION, NEARLY_AS_GOOD = 0.85, 0.03  # the least cosine of one, and how far it may fall short of the word's best
MOST_TRANSLATIONS = 4  # of an English word, the commonest
SAME_SENSE = 0.5  # the least cosine of two linked translations: "turkey" is a bird, but its translation may be a land

Encode = Callable[[list[str]], Rows]
Links = dict[str, dict[str, bool]]
"""For each term, those that may stand for it, and whether each is close."""


def english_links(wordnet: WordNet, words: Sequence[str], encode: Encode) -> Links:
    common = set(words[:IN_PAIRS])
    pairs = [term for term in wordnet.senses if term.count(" ") == 1 and common.issuperset(term.split())]
    terms = [word for word in words if word in wordnet.senses] + pairs
    vectors = dict(zip(terms, _centred(encode(terms)), strict=True))
    links: Links = defaultdict(dict)
    for term in terms:
        for head, strength in wordnet.links(term).items():
            cosine = float(vectors[term] @ vectors[head]) if head in vectors else 0
            if cosine >= LEAST_COSINE and strength * cosine >= LOOSE and head not in term.split():
                links[head][term] = strength * cosine >= CLOSE
    return links


def translations(english: list[str], vectors: dict[str, Rows], encode: Encode) -> dict[str, list[str]]:
    """For each English word, those of `vectors` that mean it."""
    rows = _centred(encode(english))
    found: dict[str, list[str]] = defaultdict(list)
    for word, row in vectors.items():
        cosines = rows @ row
        for at in np.flatnonzero(cosines >= max(TRANSLATION, cosines.max() - NEARLY_AS_GOOD)):
            if not word.isascii() and len(found[english[at]]) < MOST_TRANSLATIONS:
                found[english[at]].append(word)
    return found


def translated(links: Links, words_for: dict[str, list[str]], vectors: dict[str, Rows]) -> Links:
    """Two words for the same English one are linked too."""
    found: Links = defaultdict(dict)
    for head, own_heads in words_for.items():
        for term, close in (links.get(head, {}) | {head: True}).items():
            for own_head, own_term in product(own_heads, words_for.get(term, ())):
                if own_head != own_term and vectors[own_head] @ vectors[own_term] >= SAME_SENSE:
                    found[own_head][own_term] = close or found[own_head].get(own_term, False)
    return found


def lines(links: Links, plain: set[str]) -> Iterator[str]:
    for head, terms in sorted(links.items()):
        close, loose = ([term for term in terms if terms[term] == wanted] for wanted in (True, False))
        yield f"{head}:{','.join(close)};{','.join(loose)}"
    yield f"{PLAIN}:{','.join(sorted(plain))}"


def write(folder: Path, codes: Sequence[str], encoder: Callable[[str], Encode]) -> None:
    wordnet, words = WordNet(folder), [word for word in spellings(load_language("en")) if word.isalpha()]
    english = english_links(wordnet, words, encoder(ENGLISH_MODEL))
    for code in codes:
        language, links, plain = load_language(code), english, set(filter(wordnet.is_plain, words))
        if code != "en":
            usual, encode = spellings(language), encoder(MULTILINGUAL_MODEL)
            vectors = dict(zip(usual, _centred(encode(list(usual.values()))), strict=True))
            words_for = translations([word for word in words[:TRANSLATED] if word in wordnet.senses], vectors, encode)
            links = translated(english, words_for, vectors)
            plain = {own for word in plain for own in words_for.get(word, ())}
        notice = ["Made by training/thesaurus.py from WordNet.", *wordnet.licence]
        text = "\n".join([*(f"# {line}".strip() for line in notice), *lines(links, plain)])
        (language.folder / FILE).write_bytes(gzip.compress(text.encode(), mtime=0))


def _centred(rows: Rows) -> Rows:
    return unit(rows - rows.mean(axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("languages", nargs="+")
    given = parser.parse_args()
    write(given.wordnet, given.languages, lambda name: load_encoder(name).encode)


if __name__ == "__main__":
    main()
