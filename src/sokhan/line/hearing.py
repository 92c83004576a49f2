"""What a turn may bring (an N-best list, typed text or keys), checked and handed to the NLU."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from sokhan.call.call import Call
from sokhan.corpus.dialogues import LARGEST_NUMBER
from sokhan.files.text import storable
from sokhan.language.acts import Act, Hypothesis, leading_acts
from sokhan.language.given_acts import MAX_GIVEN, GivenAct, Receiver
from sokhan.language.own.function import Runner
from sokhan.language.shapes import Sentence, Shape
from sokhan.language.understanding import MAX_HYPOTHESES, best_values, given_scores, merged, ranked, summed
from sokhan.line.replies import Heard
from sokhan.nbest.lessons import teachable
from sokhan.speech.asr.steering import UNSTEERED, Steering
from sokhan.task.slots import SlotValue

Feature = Annotated[float, Field(gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)]


class Guess(Shape):
    """One of a recogniser's hypotheses."""

    text: Sentence | None = None
    acts: Annotated[list[GivenAct], Field(max_length=MAX_GIVEN)] | None = None
    confidence: float = Field(default=1.0, ge=0, le=1)

    @model_validator(mode="after")
    def _text_or_acts(self) -> Self:
        return self._needs_one_of("text", "acts")


class Said(Shape):
    """What a caller did in one turn: a recogniser's N-best list, typed text, or keys."""

    heard: Annotated[list[Guess], Field(max_length=MAX_HYPOTHESES)] | None = None
    text: Sentence | None = Field(default=None, description="Typed, and so taken with confidence 1.")
    keys: Annotated[str, Field(pattern=r"^[0-9*#A-D]*$", max_length=100)] | None = None
    features: dict[Sentence, list[Feature]] = Field(
        default={}, max_length=4, description="In a conversation: the turn's numbers, by modality, such as `visual`."
    )

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        return self._needs_one_of("heard", "text", "keys")

    @property
    def characters(self) -> int:
        """How much there is to parse."""
        values = [text for guess in self.heard or () for act in guess.acts or () for text in act.texts]
        return sum(len(text) for text in (self.text, *(guess.text for guess in self.heard or ()), *values) if text)


class Steered(Said):
    """From the line's own recogniser, which has already leant towards what callers are known to want."""


def steering_of(call: Call) -> Steering:
    return (
        vocabulary.steering(call.now) if (vocabulary := call.operator.vocabulary) and not call.call_back else UNSTEERED
    )


def understand(call: Call, said: Said, runner: Runner | None = None, revised: bool = True) -> Heard:
    """Unless it is `revised`, the task's own function is not asked."""
    if said.keys is not None:
        acts = call.script.understander.keys(said.keys, call.prompt, call.now)
        return Heard(said.keys, 1.0, call.in_time(acts), call.prompt)
    guesses = [Guess(text=said.text)] if said.heard is None else said.heard
    texts = [Hypothesis(guess.text, guess.confidence) for guess in guesses if guess.text is not None]
    sent = [(_ready_made(call, one.acts), one.confidence) for one in guesses if one.acts is not None]
    rescore = said.heard is not None and not call.call_back  # typed text is not misheard
    acts = call.parse(texts, given_scores(_for_task(None, sent)), rescore)
    for task in dict.fromkeys(act.task for own, _ in sent for act in own if act.task):
        scores = merged(summed([([act for act in acts if act.task == task], 1)]), summed(_for_task(task, sent)))
        acts = [*(act for act in acts if act.task != task), *(replace(act, task=task) for act in ranked(scores))]
    if (vocabulary := call.operator.vocabulary) and rescore and isinstance(said, Steered):
        acts = vocabulary.unsteered(acts, call.context, call.now)
    recognised = _listed_values(call, acts) if rescore else None
    if vocabulary and rescore:
        acts = vocabulary.reweighed(acts, call.context, call.now)
    acts = call.revised(acts, texts, runner) if revised else acts
    top = max(guesses, key=lambda guess: guess.confidence, default=Guess(text="", confidence=0))
    acts = call.with_evidence(call.in_time(acts), top.text, said.features)
    return Heard(top.text and storable(top.text), top.confidence, acts, call.prompt, recognised, said.heard is None)


def _listed_values(call: Call, acts: list[Act]) -> dict[str, SlotValue]:
    task = call.operator.script.task
    values = best_values([act for act in leading_acts(acts) if act.kind == "inform" and not act.task])
    return {name: values[name] for name, slot in teachable(task).items() if slot.values and name in values}


def _ready_made(call: Call, given: list[GivenAct]) -> list[Act]:
    if call.call_back:
        return Receiver(call.script.understander, call.prompt, call.now).ready_made(given)
    return Receiver(call.line.script.understander, replace(call.prompt, task=call.task), call.now).ready_made(given)


def _for_task(task: str | None, sent: list[tuple[list[Act], float]]) -> list[tuple[list[Act], float]]:
    return [([act for act in acts if act.task == task], confidence) for acts, confidence in sent]
