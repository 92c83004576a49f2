"""How well the Let's Go calls are tracked when they are replayed in order, each with what the earlier ones taught.

    python -m benchmarks.accuracy.replayed_words DIR

DIR holds letsgo/. No label is learned from. What that line said back, and the caller agreed to or let pass, stands
for a confirmed booking. The log names no callers, so each call counts as another's.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import typer

from sokhan.corpus.dialogues import Dialogue
from sokhan.corpus.heard import ALTERNATIVES, Asked
from sokhan.corpus.importing import import_corpus
from sokhan.corpus.ontology import logged_values, task_record
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.form import Form
from sokhan.language.acts import Act, leading_acts
from sokhan.language.understanding import best_answer, best_values, ranked
from sokhan.learn.logs import replaying
from sokhan.learn.logs.learning import calibrated
from sokhan.learn.logs.reading import LoggedCall, Reader
from sokhan.learn.vocabulary.bookings import Booking, Exchange
from sokhan.learn.vocabulary.learning import lessons_from
from sokhan.nbest.features import NBest
from sokhan.nbest.vocabulary import Vocabulary
from sokhan.studies.logs.baselines import focus
from sokhan.studies.logs.experiment import Tally, fraction
from sokhan.studies.report import markdown_table
from sokhan.task.form import FormTask
from sokhan.task.slots import SlotValue

SLOTS = ("origin", "destination")
_BETWEEN_LESSONS = 20
_ANY_TIME = datetime.now(UTC)  # the task has no date


def booking(task: FormTask, call: LoggedCall, dialogue: Dialogue) -> Booking:
    """Up to the first fresh start that follows a confirmed place."""
    values, exchanges = dict[str, SlotValue](), list[Exchange]()
    for answer, turn in zip(call.answers, dialogue.turns, strict=True):
        acts, prompt, asked = ranked(answer.merged), answer.prompt, turn.asked or Asked()
        if prompt.note == "restart":
            if not values.keys().isdisjoint(SLOTS):
                break
            values, exchanges = {}, []
        reply = best_answer(leading_acts(acts))
        if reply == "yes" or (asked.ask and acts and (reply != "no" or not prompt.ask)):
            values |= {slot: value for slot, value in asked.check.items() if slot in task.slots}
        top = answer.parsed[0] if answer.parsed else None
        words, confidence = (top.words, top.confidence) if top else ((), 0.0)
        exchanges.append(Exchange(words, confidence, acts, prompt.ask, best_values(leading_acts(acts))))
    return Booking(call.caller, call.caller, task.name, values, exchanges, _ANY_TIME.date())


def with_lessons(call: LoggedCall, vocabulary: Vocabulary, reader: Reader) -> LoggedCall:
    """Each turn as acts alone, weighed as a line would weigh them."""
    answers, held = [], dict[str, SlotValue]()
    for answer in call.answers:
        prompt = answer.prompt
        held = {} if prompt.note == "restart" else held
        acts: Sequence[Act] = vocabulary.reweighed(ranked(answer.merged), replace(prompt, held=held), _ANY_TIME)
        held = held | best_values([act for act in acts if act.confidence > 0.5])
        spoke = answer.given or any(each.words for each in answer.parsed)
        scores = {(act.kind, act.slot, act.value): act.confidence for act in acts}
        answers.append(NBest(prompt, (), scores or {("unknown", None, None): 0.0}) if spoke else answer)
    return replace(call, answers=tuple(answers))


def hits(reader: Reader, tracker: SlotTracker, calls: Sequence[LoggedCall]) -> list[np.ndarray]:
    steps = replaying.Steps.of(reader.task, calls, [reader.rescoring(None)] * len(calls))
    states = replaying.replay_steps(Form.of(reader.task), tracker, steps)
    right = steps.right(replaying.best_values(states))[[list(reader.task.slots).index(slot) for slot in SLOTS]]
    return np.split(right.all(axis=0), steps.lengths.cumsum()[:-1])


def main(folder: Path) -> None:
    dialogues = [one for one in import_corpus("dstc", folder / "letsgo").dialogues if one.labelled]
    task = FormTask.model_validate(task_record("letsgo", logged_values(dialogues), dialogues, folder / "letsgo"))
    reader = Reader(task)
    calls = reader.read(dialogues, task.name)
    bookings = [booking(task, *pair) for pair in zip(calls, dialogues, strict=True)]
    found = {"Focus": [], "Nothing learned": hits(reader, usual := SlotTracker.usual(len(task.slots)), calls)}
    for dialogue in dialogues:
        turns = zip(dialogue.turns, focus(dialogue), strict=True)
        right = [
            [held.get(s, "") in str(turn.labels.get(s, "")).split(ALTERNATIVES) for s in SLOTS] for turn, held in turns
        ]
        found["Focus"].append(np.all(right, axis=1))
    for name, learns_words in (("Confidences", False), ("Confidences and words", True)):
        heard, found[name] = list[LoggedCall](), []
        for start in range(0, len(calls), _BETWEEN_LESSONS):
            vocabulary = Vocabulary(reader.understander, lessons_from(task, bookings[:start]) if learns_words else ())
            past = [replace(call, goals=()) for call in heard]
            tracker = calibrated(reader, past).tracker if past else usual
            heard += [with_lessons(call, vocabulary, reader) for call in calls[start : start + _BETWEEN_LESSONS]]
            found[name] += hits(reader, tracker, heard[start:])
    tallies: dict[str, Tally] = {
        name: [(call.caller, right.sum(), len(right)) for call, right in zip(calls, each, strict=True)]
        for name, each in found.items()
    }
    rows = [
        [
            name,
            f"{100 * fraction(tally)[0]:.1f}",
            "{:+.1f} ± {:.1f}".format(*100 * np.array(fraction(tally, tallies["Focus"]))),
        ]
        for name, tally in tallies.items()
    ]
    print(markdown_table(["Tracker", "Joint accuracy", "Gain on focus"], rows))


if __name__ == "__main__":
    typer.run(main)
