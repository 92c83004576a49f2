"""Understands a turn's N-best list for a task with names, codes or text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sokhan.language.acts import MAX_TEXT_CHARACTERS, Act, Hypothesis, Prompt
from sokhan.language.dictation.evidence import (
    EVIDENCE,
    MOST_READINGS,
    WORTH_READING_BACK,
    decoded,
    heard_inform,
    is_unfinished,
    tries_in,
)
from sokhan.language.dictation.free_text import Parse
from sokhan.language.dictation.name_decoding import Try
from sokhan.language.dictation.name_forms import MAX_NAME_LETTERS, capitalised
from sokhan.language.dictation.sentence import DictatedSentence
from sokhan.language.dictation.slots import DictatedSlots, in_question, known_values, miss, shape
from sokhan.language.dictation.spelling import Spelling
from sokhan.language.dictation.words import Words
from sokhan.task.form import FormTask

_TIE = 0.6  # what a hypothesis counts for, beside the one above it that has the same confidence


class DictationReader:
    def __init__(self, task: FormTask) -> None:
        self.slots = DictatedSlots(task)

    def applies(self, prompt: Prompt) -> bool:
        slots = self.slots
        in_hand = (name for name in slots.digits if name in prompt.ask or name in prompt.check)
        return bool(slots.names or slots.codes or slots.texts or any(in_hand))

    def weighted(self, hypotheses: Sequence[Hypothesis], prompt: Prompt) -> Sequence[Hypothesis]:
        """Letters are decided by votes, so a list with no real scores must still count by its order."""
        slots = self.slots
        if len(hypotheses) < 2 or not any(name in (*slots.names, *slots.codes) for name in in_question(prompt)):
            return hypotheses
        weights: list[float] = []
        for rank, one in enumerate(hypotheses):
            tied = rank and one.confidence == hypotheses[rank - 1].confidence
            weights.append(weights[-1] * max(_TIE, rank / (rank + 1)) if tied else max(one.confidence, 1e-3))
        scale = min(max(sum(one.confidence for one in hypotheses), 1e-3), 0.99) / sum(weights)
        return [Hypothesis(one.text, weight * scale) for one, weight in zip(hypotheses, weights, strict=True)]

    def read(self, text: str, prompt: Prompt, parse: Parse, typed: bool) -> list[Act]:
        """One hypothesis's acts. Unless it was `typed`, a name or a code comes as evidence only."""
        return DictatedSentence(self.slots, text, prompt, parse, typed).acts()

    def settled(self, acts: Sequence[Act], prompt: Prompt) -> list[Act]:
        """A turn's summed acts, with the values that its evidence alone makes likeliest."""
        slots, settled = self.slots, [act for act in acts if act.kind not in EVIDENCE]
        for slot in (*slots.names, *slots.codes, *slots.texts, *slots.digits):
            evidence = [act for act in acts if act.slot == slot and act.kind in EVIDENCE][: 2 * MOST_READINGS]
            informs = [act for act in settled if act.slot == slot and act.kind == "inform"]
            if informs and evidence and evidence[0].confidence < informs[0].confidence < 1:
                continue  # the likelier hypotheses were corrections, or said the value back
            settled += evidence
            if slot in slots.digits or (informs and informs[0].confidence == 1):
                continue
            if evidence and not any(act.slot == slot and act.kind in ("unfit", "invalid") for act in settled):
                settled = [act for act in settled if act not in informs] + list(self._decided(slot, evidence, prompt))
            elif informs and informs[0].confidence >= max(act.confidence for act in acts) / 2:
                best = heard_inform(slot, str(informs[0].value), informs[0].confidence)
                settled = [best if act is informs[0] else act for act in settled]
        return sorted(settled, key=lambda act: -act.confidence)

    def _decided(self, slot: str, evidence: list[Act], prompt: Prompt) -> Iterator[Act]:
        tries, held = tries_in(evidence, slot), known_values(prompt).get(slot)
        heard = min(sum(tries[-1].readings.values()), 1.0)
        if is_unfinished(self.slots, slot, tries[-1].readings):
            return
        before = [Try({str(held): 1.0}, spelt=False)] if held and slot in self.slots.names else []
        value, chance = next(iter(decoded(self.slots, slot, [*before, *tries]).items()), ("", 0))
        if chance >= WORTH_READING_BACK or (value and slot in self.slots.names):
            yield heard_inform(slot, value, chance * heard)
        elif slot in self.slots.codes:
            yield replace(
                miss(self.slots.task.slots[slot], slot, next(iter(tries[-1].readings))), confidence=0.99 * heard
            )

    def value(self, name: str, text: str) -> str | None:
        """The slot's value, if the text is one and nothing more."""
        slot, pack = self.slots.task.slots[name], self.slots.pack
        words = Words(text, pack)
        if not words:
            return None
        if slot.kind == "text":
            return text if len(text := " ".join(text.split())) <= MAX_TEXT_CHARACTERS else None
        if slot.kind == "name":
            is_name = all(word.key.isalpha() for word in words) and len(pack.key(text)) <= MAX_NAME_LETTERS
            return capitalised(words.written(0, len(words)), pack) if is_name else None
        spelling, form = Spelling(words, for_names=False), shape(slot)
        spelt = list(spelling.readings((0, len(words))))[:2] if all(spelling.firm) else []
        as_written = "".join(word.key for word in words).upper()
        readings = [*spelt, as_written] if len(words) > 1 and not text.isupper() else [as_written, *spelt]
        return next(filter(form.takes, map(form.usual, readings)), None)
