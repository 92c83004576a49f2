"""A study's runs: each is one method on one task under one seed."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from sokhan.callers.plain import PlainCaller, bridged
from sokhan.callers.rollout import Caller
from sokhan.callers.search.benchmark import NAMES
from sokhan.callers.simulation import Summary
from sokhan.errors import InputError
from sokhan.learn.environment import Environment
from sokhan.learn.learner import Learner
from sokhan.learn.practice import practise
from sokhan.learn.saving import SavedPolicy
from sokhan.reuse.forms import carry_over
from sokhan.studies.comparison.outside import check_call, find, is_outside, seed_globals, source_digest
from sokhan.studies.comparison.study_file import UNLIKE, StudyFile, StudyMethod, StudyTask
from sokhan.studies.comparison.text_callers import TextCaller, TextCalls
from sokhan.studies.logbook import Job, Json, digest
from sokhan.studies.protocol import Seeds, score, train
from sokhan.task.bundled import EXAMPLES, example_names
from sokhan.task.form import ERROR_PRESETS, FormTask

AnyCaller = Caller | TextCalls


@dataclass(frozen=True)
class Run:
    """It holds the tasks' arrays, so a worker needs none of their files."""

    task: StudyTask
    method: StudyMethod
    environment: Environment
    source: Environment | None
    stops: tuple[int, ...]
    test_calls: int
    folder: Path

    def perform(self, seed: int) -> Json:
        with ExitStack() as stack:
            named = {"": self.task.caller} | self.task.test_callers
            made = {name: self._caller(reference, seed, stack) for name, reference in named.items() if reference}
            own = made.pop("", self.environment.caller)
            # Trained on the user's callers, the task's own are the ones that are unlike them.
            others = {UNLIKE: self.environment.caller if self.task.caller else self.environment.unlike} | made
            learner = self.start(seed)
            route = self._compiled if isinstance(learner, Learner) else self._plain
            curve, elsewhere, calls = route(own, learner, others, seed)
        tests = {name: asdict(summary) for name, summary in elsewhere.items()}
        return {"curve": [asdict(summary) for summary in curve], "others": tests, "calls_taken": calls}

    def start(self, seed: int) -> Any:
        environment, name, settings = self.source or self.environment, self.method.learner, self.method.settings
        if not is_outside(name):
            for key, value in settings.items():
                if not isinstance(value, int | float):
                    raise InputError(f"the setting '{key}' must be a number, not '{value}'")
            return environment.learner(name, seed, **settings)
        if self.source:
            raise InputError("'reuse' is for Sokhan's own learners")
        make = find(name, self.folder)
        seed_globals(seed)
        return make(environment.task, seed, **settings)

    def _compiled(
        self, own: AnyCaller, learner: Learner, others: dict[str, AnyCaller], seed: int
    ) -> tuple[list[Summary], dict[str, Summary], int]:
        if self.source:
            source, calls = self.source, self.method.reuse_calls
            if calls:
                learner = practise(source.domain, learner, source.caller, calls, Seeds.of(seed).source).learner
            learner = self.carried(learner)
        domain, stops, curve = self.environment.domain, self.stops, []

        def tested(stage: Learner, who: AnyCaller) -> Summary:
            if isinstance(who, TextCalls):
                return who.score(stage.policy, self.test_calls, seed)
            return score(domain, stage.policy, who, self.test_calls, seed)

        stages = (
            own.train(learner, stops, seed) if isinstance(own, TextCalls) else train(domain, learner, own, stops, seed)
        )
        for stage in stages:
            curve.append(tested(stage, own))
        return curve, {name: tested(stage, who) for name, who in others.items()}, int(stage.calls) - int(learner.calls)

    def carried(self, learner: Learner) -> Learner:
        assert self.source
        if not isinstance(self.source.task, FormTask) or not isinstance(self.environment.task, FormTask):
            raise InputError("'reuse' is for forms and searches. For conversations, see 'sokhan reuse'")
        return carry_over(SavedPolicy(self.source.task, learner), self.environment.task, self.environment.domain)[
            0
        ].learner

    def _plain(
        self, own: AnyCaller, agent: Any, others: dict[str, AnyCaller], seed: int
    ) -> tuple[list[Summary], dict[str, Summary], int]:
        from sokhan.studies.comparison.agents import Agent, score_agent, train_agent  # they need Gymnasium

        if not isinstance(agent, Agent):
            raise InputError(f"{self.method.learner}: a learner has learn(env) and act(observation, mask)")
        simulated = {name: who for name, who in others.items() if isinstance(who, Caller)}
        if not isinstance(own, Caller) or len(simulated) < len(others):
            raise InputError(f"{self.method.learner}: a learner on a Gymnasium environment cannot meet callers in text")
        environment = replace(self.environment, caller=own)
        curve, calls = train_agent(environment, agent, self.stops, self.test_calls, seed)
        return (
            curve,
            {name: score_agent(environment, agent, who, self.test_calls, seed) for name, who in simulated.items()},
            calls,
        )

    def _caller(self, reference: str, seed: int, stack: ExitStack) -> AnyCaller:
        environment, make = self.environment, find(reference, self.folder)
        seed_globals(seed)
        caller = make(environment.task, environment.domain, environment.caller)
        if isinstance(caller, Caller):
            return caller
        if isinstance(caller, TextCaller):
            if self.task.task in NAMES:
                raise InputError(f"{reference}: the benchmark task {self.task.task} has no words to speak in")
            return TextCalls(environment.task, caller, reference)
        if not isinstance(caller, PlainCaller):
            raise InputError(
                f"{reference}: a caller has start(rng) and step(state, action, rng), "
                "or to speak in text start(rng), answer(state, reply, rng) and judge(state, result)"
            )
        return stack.enter_context(
            bridged(caller, reference, environment.domain, environment.tracker, environment.caller)
        )


def plan_jobs(file: StudyFile, data: Path | None, first_seed: int = 0) -> dict[tuple[str, str, int], Job]:
    """By task, method and seed. All that the file names is opened here, so that a mistake is told before any run."""
    study, folder, runs = file.study, file.folder, {}
    open_environment, code = cache(partial(_open, folder, data)), cache(partial(source_digest, folder=folder))

    @contextmanager
    def at(*keys: str | int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise file.refusal(keys, error) from None

    for task_place, task in enumerate(study.tasks):
        with at("tasks", task_place):
            environment, arrays = open_environment(task.task, task.errors)
            callers = {name: code(name) for name in [task.caller, *task.test_callers.values()] if name}
            for reference in callers:
                check_call(reference, folder, "task, domain, usual", {})
        for place, method in enumerate(study.methods):
            with at("methods", place):
                source, source_arrays = open_environment(method.reuse, None) if method.reuse else (None, None)
                run = Run(task, method, environment, source, study.calls, study.test_calls, folder)
                learner_code = code(method.learner) if is_outside(method.learner) else None
                if learner_code:
                    check_call(method.learner, folder, "task, seed", method.settings)
                if learner_code is None or source:
                    learner = run.start(0)
                    if source:
                        run.carried(learner)
            # Names that only the report uses are left out, so that renaming runs nothing again.
            about = {
                "task": task.model_dump(exclude={"name"}) | {"content": arrays, "code": callers},
                "method": method.model_dump(exclude={"name", "against"})
                | {"source": source_arrays, "code": learner_code},
                "calls": study.calls,
                "test_calls": study.test_calls,
            }
            runs[task.label, method.label] = run, about
    return {
        (*labels, seed): Job(about | {"seed": seed}, partial(run.perform, seed))
        for seed in range(first_seed, first_seed + study.seeds)
        for labels, (run, about) in runs.items()
    }


def _open(folder: Path, data: Path | None, name: str, errors: str | None) -> tuple[Environment, str]:
    """Files are found from the study file's folder, wherever the command is run."""
    beside, line = folder / name, name.partition(":")[0]
    if line in example_names() and not (folder / line).exists():
        beside = EXAMPLES / name
    is_file = errors and errors not in ERROR_PRESETS and not re.fullmatch(r"[\d.eE+-]+", errors)
    environment = Environment.of(
        name if name in NAMES else beside, folder / errors if errors and is_file else errors, data
    )
    return environment, digest(environment.domain, environment.caller, environment.task.model_dump_json())
