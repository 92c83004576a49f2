"""What a sentence means in a search: a form's acts, and questions, alternatives and "I don't mind"."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from itertools import pairwise
from typing import cast

from sokhan.language.acts import Act, ActKind, Prompt
from sokhan.language.nlu.chunking import Chunk, Chunker
from sokhan.language.nlu.leaving import undoing
from sokhan.language.nlu.meaning import acts_of
from sokhan.language.nlu.task_grammar import ABOUT
from sokhan.language.parsing.chart import Budget
from sokhan.language.placer.placer import Placer
from sokhan.language.search.days import day_acts
from sokhan.language.search.grammar import NAME, SearchGrammar
from sokhan.language.search.questions import as_checked, ends_by_checking, set_aside_strange_questions
from sokhan.language.search.ranges import join_ranges, place_quantities, range_chunks, turned_round
from sokhan.language.search.wish import MOVES, Wish, uncovered, wish_pieces
from sokhan.language.text import Sentence
from sokhan.task.search import ORDERINGS

_YES_OR_NO = ("confirm", "read_back")


def search_acts(
    grammar: SearchGrammar,
    placer: Placer,
    text: str,
    prompt: Prompt,
    today: date,
    budget: Budget | None = None,
    now: datetime | None = None,
) -> list[Act]:
    finder = Chunker(grammar, text, as_checked(grammar, text, prompt), today, budget=budget, now=now)
    chunks, sentence = _chunks(grammar, placer, finder, prompt), finder.sentence
    days = day_acts(grammar, finder, chunks, today)
    strange = set_aside_strange_questions(grammar, chunks, sentence, prompt)
    reader = _Reader(grammar, chunks, sentence, prompt)
    own = reader.wishes()
    acts = [turned_round(act, grammar.task) for act in acts_of(chunks, sentence, prompt, grammar, finder.chart)]
    if grammar.task.book is None and any("cancel" in chunk.signals for chunk in chunks):
        acts = [undoing(chunks, Prompt("ask"), grammar) or Act("undo")]  # no booking is ever under way to be meant
    if Act("undo") in acts:
        return [Act("undo")]
    acts = [*reader.settled(acts, own), *own]
    acts += days if Act("other_day") in days else [Act("unknown")] * strange
    verified = {act.slot for act in acts if act.kind == "request" and act.value is not None}
    acts = [act for act in dict.fromkeys(acts) if act.slot not in verified or act.value is not None]
    if any(act.kind in ("bye", "drop") for act in acts):
        acts = [act for act in acts if act.kind not in ("yes", "book")]
    if sure := [act for act in acts if act.kind != "unsure"] or acts:
        return sure
    if reader.says("take") and not prompt.offer and prompt.kind not in _YES_OR_NO:  # "I'd like to book"
        return [Act("book")]
    return days or [Act("thanks")] * (reader.all_understood and reader.says("thanks"))


def _chunks(grammar: SearchGrammar, placer: Placer, finder: Chunker, prompt: Prompt) -> list[Chunk]:
    words, wishes = finder.sentence.words, list(wish_pieces(grammar, finder, prompt))
    cover = finder.chunks(placer, [*wishes, *range_chunks(grammar, finder, prompt)])
    chunks = [part for chunk in cover for part in uncovered(chunk, wishes)]
    place_quantities(chunks, grammar, words, prompt)
    join_ranges(chunks, grammar.task)
    names = {wish.start: wish for wish in wishes if wish.deed == NAME}
    for place, chunk in enumerate(chunks):
        numbers = [name for name, value in (chunk.options | chunk.values).items() if isinstance(value, int)]
        for name in grammar.task.searched.keys() & numbers:
            if name in chunk.options and name not in prompt.ask:  # a bare "two" is no price, unless that was asked
                chunk.withdraw(name)
            elif chunk.start in names and grammar.counted.intersection(words[chunk.end : chunk.end + 1]):
                chunks[place] = replace(names[chunk.start], end=chunk.end)  # "price, one ticket"
    return chunks


class _Reader:
    """Settles what each wish does, and leaves the pieces for a form to read."""

    def __init__(self, grammar: SearchGrammar, chunks: list[Chunk], sentence: Sentence, prompt: Prompt) -> None:
        self._grammar, self._chunks, self._sentence, self._prompt = grammar, chunks, sentence, prompt
        self._searched = grammar.task.searched
        self.all_understood = not any(chunk.skipped for chunk in chunks)
        self._wishes = [
            chunk for chunk in chunks if isinstance(chunk, Wish) and (self.all_understood or not chunk.weak)
        ]
        self._valued = {name for chunk in chunks for name in (*chunk.values, *chunk.options)}
        self._names = [wish for wish in self._wishes if wish.deed == NAME]
        checks = self.says("checking") or ends_by_checking(grammar, chunks, sentence)
        self._checks = checks and prompt.offer is not None
        self._asks_what = any(
            wish.deed in ("request", "question") and wish.end == other.start and wish.end not in sentence.pauses
            for wish, other in pairwise(self._wishes)
            if other.deed == "checking"
        )

    def says(self, deed: str) -> bool:
        return any(wish.deed == deed for wish in self._wishes)

    def wishes(self) -> list[Act]:
        # The "anything" of "anything earlier?" is no indifference.
        seeks = any(wish.deed in (*ORDERINGS, *MOVES, "request") for wish in self._wishes)
        indifferent = [wish for wish in self._wishes if wish.deed == "dontcare" and not (wish.weak and seeks)]
        acts = [act for wish in indifferent for act in self._indifference(wish)]
        for wish in self._wishes:
            if wish.deed in ORDERINGS and not self._is_negated(wish):
                acts.append(Act(cast(ActKind, wish.deed), self._column_of(wish)))
            elif wish.deed in MOVES and not self._is_negated(wish):
                acts.append(Act(cast(ActKind, wish.deed)))
            elif wish.deed == "other":
                acts += self._other(wish)
            elif wish.deed == "request":
                acts.append(Act("request", self._column_of(wish)))
            elif wish.deed == "describe" and self._prompt.offer:
                acts.append(Act("request"))
        acts += self._asked_columns({act.slot for act in acts if act.kind != "request"})
        if any(act.kind == "request" and act.slot for act in acts):
            acts = [act for act in acts if act != Act("request")]
        return acts

    def settled(self, acts: list[Act], own: list[Act]) -> Iterator[Act]:
        """The form's acts, as they stand in a search."""
        asked = (
            self._grammar.flags.get(self._prompt.ask[0], {}) if self._prompt.kind == "ask" and self._prompt.ask else {}
        )
        for act in acts:
            if act.kind in ("inform", "unplaced", "deny") and self._checks and act.slot in self._searched:
                # "Is it in the north?" has a yes or a no. "Is it not?" and "when is it in the north?" have none.
                value = act.value if act.kind == "inform" and not self._asks_what else None
                yield Act("request", act.slot, value, act.confidence)
            elif act.kind in ("bye", "drop"):
                yield from self._leaving(act, own)
            elif act.kind == "deny" and act.slot in self._grammar.flags and act.value is not None:
                others = [value for value in self._grammar.flags[act.slot].values() if value != act.value]
                yield Act("inform", act.slot, others[0], act.confidence) if others else act
            elif act.kind in ("yes", "no") and (act.kind == "yes") in asked and not own:
                yield Act("inform", self._prompt.ask[0], asked[act.kind == "yes"], act.confidence)
            elif act.kind == "yes" and self.says("take") and self._prompt.kind not in _YES_OR_NO:
                yield Act("book", confidence=act.confidence)
            elif act.kind not in ("repeat", "help", "opening") or not own:  # "sorry, what price was that again?"
                yield act

    def _leaving(self, bye: Act, own: list[Act]) -> Iterator[Act]:
        """ "Never mind, a later one" stays. "Okay, bye" could be meant as a yes only where values were said back."""
        if all(act.kind == "request" for act in own):
            parts = any(chunk.signals == {"bye"} for chunk in self._chunks[-2:]) and self.all_understood
            yield Act("bye") if parts and self._prompt.kind not in _YES_OR_NO else bye

    def _indifference(self, wish: Wish) -> list[Act]:
        """It is about the column that it names, or those named beside it, or else the one in question."""
        beside = [] if wish.columns else [name for name in self._names if self._is_beside(name, wish)]
        named = [name.columns for name in ([wish] if wish.columns else beside)]
        for name in beside:
            self._names.remove(name)
        slots = [next((name for name in columns if name in self._searched), None) for columns in named]
        if not named:
            in_question = self._prompt.ask or (self._prompt.check if self._prompt.kind == "confirm" else ())
            slots = [name for name in in_question if name in self._searched and name not in self._valued]
            if not self._prompt.ask and not slots and not self._valued and not self._prompt.check:
                return [Act("dontcare")]
        return [Act("dontcare", name) for name in slots if name and name not in self._valued]

    def _other(self, wish: Wish) -> list[Act]:
        """ "Another company" rules out that of the row on offer, and "another time" frees the time."""
        name, row = next((each for each in wish.columns if each in self._searched), None), self._prompt.offer or {}
        if name is None or name in self._valued:
            return [Act("alternatives")]
        if name not in row:
            return [Act("dontcare", name)] if self._prompt.results.relaxes else [Act("request", name)]
        if self._searched[name].kind != "list":
            return [Act("dontcare", name), Act("alternatives")]
        return [Act("deny", name, str(row[name]))]

    def _is_beside(self, name: Wish, wish: Wish) -> bool:
        between = range(min(name.end, wish.end), max(name.start, wish.start) + 1)
        asks = any(other.deed == "question" and other.start in between for other in self._wishes)
        return not (asks and name.start > wish.start and between[0] in self._sentence.pauses) and not (
            self._valued.intersection(name.columns)
        )

    def _column_of(self, wish: Wish) -> str:
        """ "The lowest price" and "when does the bus arrive" name their column."""
        columns = self._grammar.task.columns
        kind = columns[wish.columns[0]].kind
        is_general = kind in ("time", "date") and wish.end - wish.start <= 2
        fitting = [name for name in columns if name in wish.columns or (is_general and columns[name].kind == kind)]
        named = [column for name in self._names for column in name.columns if column in fitting]
        return next(iter(named), wish.columns[0])

    def _is_negated(self, wish: Wish) -> bool:
        before = [chunk for chunk in self._chunks if chunk.end <= wish.start and "filler" not in chunk.signals]
        after = [chunk for chunk in self._chunks if chunk.start == wish.end and wish.end not in self._sentence.pauses]
        unbroken = before and self._sentence.pauses.isdisjoint(range(before[-1].end, wish.start + 1))
        negated = bool(unbroken and "not" in before[-1].signals) or any(
            "not_before" in chunk.signals for chunk in after
        )
        return negated and not self._sentence.questions  # "isn't there a later one?"

    def _asked_columns(self, spent: set[str | None]) -> Iterator[Act]:
        """Naming a column asks for it, unless it only goes with a value, or is a slot that is to change."""
        signals = set().union(*(chunk.signals for chunk in self._chunks if not isinstance(chunk, Wish)))
        asks = self._checks or self.says("question") or bool(self._sentence.questions)
        for name in self._names:
            column = name.columns[0]
            slot = next((each for each in name.columns if each in self._searched), None)
            if slot and True in self._grammar.flags.get(slot, {}) and not self._checks:
                name.values, name.signals = {slot: self._grammar.flags[slot][True]}, set()
                name.denied = any(wish.deed == "without" and wish.end == name.start for wish in self._wishes)
            elif spent.intersection(name.columns):
                continue
            elif self._valued.intersection(name.columns):
                name.about = slot  # helps to place a bare value
            elif slot and ("change" in signals or (signals & {"no", "not", "not_before"} and not asks)):
                name.about, name.signals = slot, {ABOUT}
            elif (
                slot != column
                or self._follows_unknown(name)
                or ((asks or self._prompt.offer) and not (self._valued and not self.says("question")))
            ):
                name.signals = {"doubt"}
                yield Act("request", column)

    def _follows_unknown(self, name: Wish) -> bool:
        """ "Welsh food", where the table has none, is answered with what it does have."""
        return not self._valued and any(chunk.skipped and chunk.end == name.start for chunk in self._chunks)
