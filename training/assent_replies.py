"""The replies that the assent model learns from: some made of model-written clauses, and some that people wrote."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.accuracy.sgd import Part, services
from sokhan.language.nlu.assent import Assent
from sokhan.language.pack import load_language
from sokhan.language.parsing.jsgf import Choice, Expansion, Reference, Repeat, Series, Words, read_jsgf
from sokhan.task.form import FormTask

ENDING = ("firm", "mild", "courtesy", "trailing")
AGREEING = (*ENDING, "lead", "link")
SPOILING = ("spoiler", "unfinished", "hollow")
DRAWS = 20_000  # of each kind of clause
SHARES = {"yes": 45, "spoilt": 18, "unfinished": 7, "cut": 9, "jumbled": 8, "hollow": 6, "polite": 4, "mild": 3}
EVERY_SUBJECT = {"en": "film money car taxi event hotel flight bus train restaurant", "fa": "فیلم پول ماشین تاکسی وقت"}

Terms = tuple[str, ...]
Clauses = dict[str, list[Terms]]


class Reply(NamedTuple):
    terms: Terms
    is_yes: bool


@cache
def _assent(language: str) -> Assent:
    task = {
        "name": "a",
        "language": language,
        "description": EVERY_SUBJECT[language],
        "slots": {"n": {"kind": "digits"}},
    }
    return Assent(FormTask.model_validate(task))


@cache
def terms_of(text: str, language: str) -> Terms:
    sentence = load_language(language).normaliser.sentence(text)
    values = [("said_back", (at, at + 1)) for at, word in enumerate(sentence.words) if word == "value"]
    return tuple(_assent(language).terms(sentence, values).values())


def written_clauses(language: str, rng: random.Random) -> Clauses:
    """Draws from each public rule. Those with a word that no yes has are left out, as the model is never asked them."""
    source = read_jsgf((Path(__file__).parent / "replies" / f"{language}.jsgf").read_text("utf-8"))
    rules = {rule.name: rule.expansion for rule in source.rules}

    def draw(node: Expansion) -> Iterator[str]:
        if isinstance(node, Words):
            yield node.text
        elif isinstance(node, Reference):
            yield from draw(rules[node.name])
        elif isinstance(node, Choice):
            yield from draw(rng.choices(node.alternatives, node.weights or None)[0])
        elif isinstance(node, Series | Repeat):
            for item in node.items if isinstance(node, Series) else [node.item] * rng.randint(1, 3):
                yield from draw(item)

    drawn = {
        kind: [terms_of(" ".join(draw(rules[kind])), language) for _ in range(DRAWS * (3 if kind == "firm" else 1))]
        for kind in (*AGREEING, *SPOILING)
    }
    known = {term for kind in AGREEING for terms in drawn[kind] for term in terms}
    no_yes = {*drawn["hollow"], *drawn["courtesy"]}
    drawn["firm"] = [terms for terms in drawn["firm"] if terms not in no_yes]
    return {kind: [terms for terms in clauses if known.issuperset(terms)] for kind, clauses in drawn.items()}


def peoples_replies(data: Path) -> dict[str, list[Reply]]:
    """By domain and each once, as the common ones are the grammar's: yeses to booking, refusals and bare questions."""
    replies: dict[str, dict[Reply, None]] = {}
    for service in services(data, Part.DEVELOPMENT, fewest_questions=0):
        for turn in service.turns():
            confirms = turn.acts == {"AFFIRM"} and "CONFIRM" in turn.answers
            accepts = turn.acts == {"AFFIRM_INTENT"} and turn.text.casefold().startswith("ye")
            is_yes = (confirms or accepts) and "?" not in turn.text
            if is_yes or turn.acts == {"REQUEST"} or "NEGATE" in turn.acts:
                replies.setdefault(service.domain, {})[Reply(terms_of(turn.text, "en"), is_yes)] = None
    return {domain: list(each) for domain, each in replies.items()}


class Writer:
    """Makes replies of clauses. It knows how a yes may end, so that it can break one off."""

    def __init__(self, clauses: Clauses, endings: set[Terms], rng: random.Random) -> None:
        self._clauses, self._endings, self._rng = clauses, endings, rng
        whole = {terms for kind in AGREEING for terms in clauses[kind]}
        words = {term for terms in whole for term in terms}
        self._loose_words = sorted(term for term in words if (term,) not in whole)

    def reply(self) -> Reply:
        rng, clause = self._rng, self._clause
        parts = self._yes()
        match rng.choices([*SHARES], [*SHARES.values()])[0]:
            case "yes":
                return Reply(self._joined(parts), True)
            case "spoilt":
                parts.insert(rng.choice((len(parts), rng.randint(0, len(parts)))), clause("spoiler"))
                parts = parts if rng.random() < 0.85 else [clause("spoiler")]
            case "unfinished":
                parts.append(clause("unfinished"))
            case "cut":
                terms = self._joined(parts)
                cuts = [terms[:at] for at in range(1, len(terms)) if not self._may_end(terms[:at])]
                return Reply(rng.choice(cuts), False) if cuts else self.reply()
            case "jumbled":  # so that words in an order that it has never met count against a yes
                parts.insert(rng.randint(0, len(parts)), tuple(rng.choices(self._loose_words, k=rng.randint(2, 4))))
            case "hollow":
                parts = [clause("hollow"), *[clause("courtesy")] * (rng.random() < 0.3)]
            case "polite":
                parts = [clause(kind) for kind in rng.choices(("courtesy", "trailing"), (3, 1), k=rng.randint(1, 2))]
                parts = [terms for terms in parts if {"<value>", "<verb>"}.isdisjoint(terms)] or [clause("lead")]
            case "mild":
                parts = [clause("mild"), *[clause("courtesy")] * (rng.random() < 0.3), clause("trailing")]
                if parts[-1] == ("<please>",) or "<verb>" in parts[-1]:
                    return self.reply()
        return Reply(self._joined(parts), False)

    def _yes(self) -> list[Terms]:
        rng, clause = self._rng, self._clause
        if rng.random() < 0.12:
            return (
                rng.sample([clause("mild"), clause(rng.choice(("mild", "courtesy")))], 2)
                if rng.random() < 0.7
                else [clause("mild")]
            )
        more = rng.choices(("firm", "mild", "courtesy"), (5, 2, 3), k=rng.choices(range(4), (3, 5, 3, 1))[0])
        parts = [clause(kind) for kind in rng.sample(["firm", *more], len(more) + 1)]
        return [("<yes>",)] * (rng.random() < 0.35) + parts + [clause("trailing")] * (rng.random() < 0.15)

    def _clause(self, kind: str) -> Terms:
        return self._rng.choice(self._clauses[kind])

    def _joined(self, parts: Sequence[Terms]) -> Terms:
        terms: Terms = ()
        for part in parts:
            terms += self._clause("link" if terms else "lead") * (self._rng.random() < 0.08) + part
        return terms

    def _may_end(self, terms: Terms) -> bool:
        return terms[-2:] in self._endings or terms[-1:] in self._endings
