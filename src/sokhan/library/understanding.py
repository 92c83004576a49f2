"""NLU on its own: what sentences mean to a task, outside any call."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Self

from sokhan.errors import InputError
from sokhan.inputs import Moment, TaskLike, asked_of, name_of, open_task, start_of_call
from sokhan.language.acts import Act, ActKind, Hypothesis, Prompt
from sokhan.language.asking import meant_by
from sokhan.language.nlu.explaining import Reason, explaining
from sokhan.language.sentences import Score, score_file
from sokhan.language.understanding import Understander, best_answer
from sokhan.task.bundled import find_task
from sokhan.task.form import FormTask
from sokhan.task.side_files import SENTENCES
from sokhan.task.slots import SlotValue


@dataclass(frozen=True)
class Understood:
    """What a sentence means: each slot's likeliest value, "yes" or "no" if it has one, and all its acts, ranked.

    On a line with several tasks, `task` is the one that it asks for, even if the line would confirm that first, or else
    the one in hand. `slots` are that task's. `why` tells how each value came to its slot, or why it came to none.
    """

    text: str
    slots: dict[str, SlotValue]
    answer: ActKind | None
    acts: list[Act]
    task: str | None = None
    why: list[Reason] = field(default_factory=list)


@dataclass(frozen=True)
class _Context:
    """All that a sentence's meaning depends on besides its words."""

    task: FormTask
    understander: Understander
    prompt: Prompt | None
    started: datetime

    @classmethod
    def of(cls, task: TaskLike, asking: str | Sequence[str], in_hand: str | None, started: Moment) -> Self:
        form = open_task(task)
        prompt, understander = asked_of(form, asking, name_of(task, form.name), in_hand), Understander(form)
        return cls(form, understander, prompt, start_of_call(started, understander.timezone))

    def understand(self, text: str) -> Understood:
        with explaining() as readings:
            acts = self.understander.understand([Hypothesis(text)], self.prompt, self.started)
        name, slots = meant_by(self.task, acts, self.prompt)
        answer = best_answer([act for act in acts if not act.task])
        return Understood(text, slots, answer, acts, name, readings.reasons(acts))


def understand(
    task: TaskLike, text: str, *, asking: str | Sequence[str] = (), in_hand: str | None = None, started: Moment = None
) -> Understood:
    """What a sentence means to a form, a search or a line, just as a call would take it.

    `asking` names the slot or slots that the line has just asked for. `started` is the call's start, from which
    "tomorrow" is counted. This builds the task's grammar each time, so for many sentences use `understand_each`.

    On a line, `in_hand` is the task that asked. A slot can also be `TASK.SLOT`, or bare if only one task has it.
    """
    return _Context.of(task, asking, in_hand, started).understand(text)


def understand_each(
    task: TaskLike,
    texts: Iterable[str],
    *,
    asking: str | Sequence[str] = (),
    in_hand: str | None = None,
    started: Moment = None,
    source: str = "the sentences",
) -> Iterator[Understood]:
    """As `understand`, for each sentence in turn as it comes. An error names `source` and the sentence's line."""
    if isinstance(texts, str):
        raise InputError("understand_each takes many sentences. For one, use understand.")
    context = _Context.of(task, asking, in_hand, started)

    def understood(line: int, text: str) -> Understood:
        try:
            return context.understand(text)
        except InputError as error:
            raise InputError(f"{source}, line {line}: {error}") from None

    return (understood(line, text) for line, text in enumerate(texts, 1))


@dataclass(kw_only=True)
class Scored(Score):
    """How a task understood a file of labelled sentences: how many are wholly right, each slot's counts, the misses."""

    file: Path


def score(task: TaskLike, sentences: str | Path | None = None) -> Scored:
    """Score a form, a search or a line on a file of labelled sentences: by default, those beside its own file."""
    if sentences:
        file = Path(sentences)
    elif isinstance(task, str | Path):
        file = SENTENCES.beside(find_task(task))
    else:
        raise InputError(f"the task '{task.name}' was not given as a file, so name the sentences to score it on")
    return Scored(**vars(score_file(open_task(task), file)), file=file)
