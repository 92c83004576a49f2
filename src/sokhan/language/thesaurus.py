"""Which words may stand for which, as "salmon" may for "fish". Two of a kind, such as "large" and "small", do not.

training/thesaurus.py makes a pack's file, whose lines have the form `term:close,close;loose,loose`.
"""

import gzip
from functools import cache, lru_cache

from sokhan.language.pack import COMMON_CENTIBELS, Language, load_language
from sokhan.language.vectors import load_vectors

FILE = "thesaurus.txt.gz"
PLAIN = "*"  # heads the line of the words that are more than names
SAME_WORD = 0.6  # the least cosine of a word and its stem, as "card" is no form of "car"
SLIGHT, FUNCTION_WORD, VERY_COMMON = 250, 320, 380  # centibels

Term = tuple[str, ...]


class Thesaurus:
    """A language whose pack has none knows no links, and takes any common word for plain."""

    def __init__(self, language: Language) -> None:
        self._language, self.vectors, file = language, load_vectors(language), language.folder / FILE
        lines = gzip.decompress(file.read_bytes()).decode().splitlines() if file.exists() else []
        self._links = dict(line.split(":") for line in lines if line[0] != "#")
        self._plain = frozenset(self._links.pop(PLAIN).split(",")) if lines else language.common_words
        self._noun_endings = {"", *language.item_endings, *language.name_suffixes}
        self.forms = lru_cache(maxsize=8192)(self._forms)

    def standing_for(self, term: Term) -> dict[Term, bool]:
        """Each term that may, with whether it is close."""
        found: dict[Term, bool] = {}
        for form in reversed(self.forms(term)):
            found[form] = self.is_same_noun(term, form)
            if found[form]:  # "checking" is a thing of its own, so what stands for "check" does not for it
                close, _, loose = self._links.get(" ".join(form), "").partition(";")
                for terms, is_close in ((loose, False), (close, True)):
                    found |= {tuple(each.split()): is_close for each in terms.split(",") if each}
        return found

    def is_same_noun(self, term: Term, form: Term) -> bool:
        """Of one of a term's forms. "Matches" is "match" in another number, and "matching" is another word."""
        return term[-1].removeprefix(form[-1]) in self._noun_endings

    def is_category(self, term: Term) -> bool:
        """Whether it is a word for a kind of thing, and not just a name."""
        return any(" ".join(form) in self._links for form in self.forms(term)) or all(map(self.is_plain, term))

    def is_plain(self, word: str) -> bool:
        """Whether it is more than a name."""
        return self.rarity(word) < VERY_COMMON or any(form in self._plain for (form,) in self.forms((word,)))

    def is_slight(self, word: str) -> bool:
        """Whether it is a word such as "the" or "of", which tells no name from another."""
        return self.rarity(word) < SLIGHT

    def rarity(self, word: str) -> int:
        return self._language.centibels.get(word, COMMON_CENTIBELS)

    def nearness(self, word: str, term: Term) -> float:
        """The cosine with the nearest of the term's words."""
        rows = self.vectors.of((word, *term))
        return float((rows[1:] @ rows[0]).max())

    def _forms(self, term: Term) -> tuple[Term, ...]:
        """Itself, and itself with its last word uninflected."""
        *rest, last = term
        stems = (stem for stem in self.vectors.stems(last) if self.nearness(last, (stem,)) >= SAME_WORD)
        return term, *((*rest, stem) for stem in stems)


@cache
def load_thesaurus(code: str) -> Thesaurus:
    return Thesaurus(load_language(code))
