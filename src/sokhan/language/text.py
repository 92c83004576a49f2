"""Text to words, so that the ways of writing one thing come out the same."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

HALF_SPACE = "\u200c"
# Between digits a separator is a word (8:30, 1405/10/12); elsewhere punctuation is only a pause.
_TOKEN = re.compile(r"(?P<word>[^\W\d_]+|\d+|(?<=\d)[-:/.](?=\d))|(?P<question>\?)|[,.;:!\n]")


@dataclass(frozen=True)
class Sentence:
    """`pauses` and `questions` hold the index of the word that follows the punctuation.

    `joins` holds that of a word with no space before it, as the A of 4A. A `guessed` sentence was typed in another
    script, and some of it was not read beyond doubt.
    """

    words: tuple[str, ...]
    pauses: frozenset[int]
    questions: frozenset[int]
    joins: frozenset[int] = frozenset()
    guessed: bool = False

    def split(self, index: int, letters: int) -> "Sentence":
        """With one word made two."""
        word = self.words[index]
        places = self.pauses, self.questions, self.joins
        pauses, questions, joins = (frozenset(at + (at > index) for at in each) for each in places)
        words = (*self.words[:index], word[:letters], word[letters:], *self.words[index + 1 :])
        return Sentence(words, pauses, questions, joins, self.guessed)


class _Characters(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category == "Nd":
            character = str(unicodedata.digit(character))
        elif category in ("Mn", "Cf") and character != HALF_SPACE:
            character = ""
        self[code] = character
        return character


class Normaliser:
    """Folds case, accents and digit sets, then applies a language's own letters and rewrites."""

    def __init__(self, letters: Mapping[str, str], rewrites: Sequence[tuple[str, str]]) -> None:
        self._characters = _Characters({ord(letter): usual for letter, usual in letters.items()})
        self._rewrites = [(re.compile(pattern), replacement) for pattern, replacement in rewrites]

    def sentence(self, text: str) -> Sentence:
        words: list[str] = []
        pauses, questions, joins, end = set(), set(), set(), -1
        for token in _TOKEN.finditer(self._rewritten(text)):
            if token.lastgroup == "word":
                if token.start() == end:
                    joins.add(len(words))
                words.append(token.group())
                end = token.end()
                continue
            pauses.add(len(words))
            if token.lastgroup == "question":
                questions.add(len(words))
        return Sentence(tuple(words), frozenset(pauses), frozenset(questions), frozenset(joins))

    def words(self, text: str) -> tuple[str, ...]:
        return tuple([word for word, _ in _TOKEN.findall(self._rewritten(text)) if word])

    def key(self, text: str) -> str:
        """What two spellings share when they are one name."""
        return "".join(self.words(text))

    def folded(self, text: str) -> str:
        return unicodedata.normalize("NFKD", text).casefold().translate(self._characters)

    def _rewritten(self, text: str) -> str:
        text = self.folded(text)
        for pattern, replacement in self._rewrites:
            if pattern.search(text):  # far quicker than a `sub` that finds nothing
                text = pattern.sub(replacement, text)
        return text
