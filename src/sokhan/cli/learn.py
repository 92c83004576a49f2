"""`sokhan learn`: learn on line from simulated callers, or off line from a corpus."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import ErrorsOption, Json, Seed, TaskName, chosen, fields_of, print_json
from sokhan.cli.progress import progress_bar

_BAR = 40
_JSON_KEYS = {"rescores": "ear"}


def learn(
    task: Annotated[
        str | None, typer.Argument(metavar="[TASK]", help="A task file, its folder, or a bundled example's name.")
    ] = None,
    name: TaskName = None,
    corpus: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Learn from these dialogues. The task may then be left out.")
    ] = None,
    calls: Annotated[int, typer.Option(min=1, metavar="N", help="How many calls each run learns from.")] = 200,
    learner: Annotated[str | None, typer.Option(metavar="NAME", help="Which learner. [default: default]")] = None,
    errors: ErrorsOption = None,
    runs: Annotated[int, typer.Option(min=1, metavar="R", help="Independent runs to average over.")] = 1,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save the first run's policy.")
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on learning from a saved policy.")] = None,
    setting: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=NUMBER", help="A learner's setting, such as gamma=0.8.")
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Learn from simulated callers, with the learning curve and the policy in words, or from a corpus."""
    if resume and (learner or setting):
        raise sokhan.InputError(
            "--resume goes on with the saved learner and its settings, so leave out --learner and --set"
        )
    if name and not task:
        raise sokhan.InputError(f"--task chooses among a line's tasks, so name the line too: sokhan learn LINE:{name}")
    task, learner = task and chosen(task, name), learner or "default"
    if corpus:
        if errors or resume or setting or runs > 1:
            raise sokhan.InputError("--errors, --runs, --resume and --set are for simulated callers, not for --corpus")
        fit = sokhan.learn_corpus(corpus, task, learner=learner, output=output, seed=seed, progress_bar=progress_bar)
        _print_fit(fit, output, as_json)
        return
    if not task:
        raise sokhan.InputError("name a task to learn from its simulated callers, or give dialogues with --corpus")
    with progress_bar("Learning", calls * runs) as progress:
        given = task, calls, learner, errors, runs, seed, resume, _settings(setting or []), progress, output
        try:
            learning: sokhan.Learning | sokhan.LineLearning = sokhan.learn(*given)
        except sokhan.SeveralTasksError:
            learning = sokhan.learn_line(*given)
    if as_json:
        print_json({"calls": calls, "runs": runs, **_figures(learning)})
    else:
        print(*_report(learning), *([f"\nSaved in {output}."] if output else []), sep="\n")


def _figures(learning: "sokhan.Learning | sokhan.LineLearning") -> dict[str, object]:
    figures = {key: getattr(learning, key) for key in ("score", "interval", "best_score", "success")}
    if isinstance(learning, sokhan.Learning):
        return figures | {"curve": learning.curve(), "policy": learning.words()}
    return figures | {"tasks": {name: _figures(each) for name, each in learning.tasks.items()}}


def _settings(given: list[str]) -> dict[str, float]:
    try:
        return {name.strip(): float(number) for name, number in (entry.split("=") for entry in given)}
    except ValueError:
        raise sokhan.InputError(f"--set takes NAME=NUMBER, not {' '.join(given)}") from None


def _report(learning: "sokhan.Learning | sokhan.LineLearning") -> list[str]:
    if not isinstance(learning, sokhan.Learning):
        tasks = [line for name, each in learning.tasks.items() for line in (f"The task '{name}'", *_report(each), "")]
        return [*tasks, f"All tasks: score while learning {learning.score:.2f}, success {learning.success:.1%}"]
    curve = learning.curve()
    low, high = min(0.0, *(score for _, score in curve)), max(0.0, *(score for _, score in curve))
    lines, start = [f"{'Simulated calls':>17}  Score"], 1
    for end, score in curve:
        lines.append(
            f"{f'{start:,}-{end:,}':>17} {score:6.2f}  {'█' * round(_BAR * (score - low) / (high - low or 1))}"
        )
        start = end + 1
    spread = f" ± {learning.interval:.2f}" if learning.interval is not None else ""
    best = (
        f" (best possible with known error rates: {learning.best_score:.2f})" if learning.best_score is not None else ""
    )
    lines += ["", f"Score while learning {learning.score:.2f}{spread}{best}, success {learning.success:.1%}", ""]
    return lines + learning.words()


def _print_fit(fit: "sokhan.FormFit | sokhan.ConversationFit", output: Path | None, as_json: bool) -> None:
    if as_json:
        print_json({_JSON_KEYS.get(name, name): value for name, value in fields_of(fit, "policy").items()})
        return
    lines = _form_report(fit) if isinstance(fit, sokhan.FormFit) else _conversation_report(fit)
    print(*lines, f"Saved in {output}." if output else "Add -o FILE to keep it.", sep="\n")


def _form_report(fit: "sokhan.FormFit") -> list[str]:
    lines = [f"Learned from {fit.turns:,} turns of {fit.dialogues:,} calls, {fit.labelled:,} of them labelled.", ""]
    rows = (f"{row['missed']:8.1%}{row['wrong']:8.1%}  {name}" for name, row in fit.slots.items())
    lines += ["  Missed   Wrong  Slot", *rows, ""]
    if fit.rescores:
        lines.append("It also learned what the recogniser's words stand for, and how far to trust each value.")
    if (right := fit.training_joint_accuracy) is not None:
        lines.append(f"Every slot is right after {right:.1%} of turns. 'sokhan evaluate' tests other calls.")
    return lines + fit.notes


def _conversation_report(fit: "sokhan.ConversationFit") -> list[str]:
    corpus = f"{fit.turns:,} turns of {fit.dialogues:,} dialogues"
    return [
        f"Learned {len(fit.actions):,} actions from {corpus} ({fit.learner}).",
        f"It takes the logged action on {fit.training_accuracy:.1%} of them. "
        "'sokhan evaluate' tests it on other dialogues.",
    ]
