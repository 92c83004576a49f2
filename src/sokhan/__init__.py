"""Sokhan: a spoken dialogue system that learns from its callers.

    import sokhan

    call = sokhan.ring("ticket").hear("from Tehran to Shiraz")
    print(call.say)

Each name is loaded when it is first used, so importing this costs nothing. Bad input raises `InputError`.
"""

from importlib import import_module
from types import ModuleType

OWN_PROCESS = "SOKHAN_OWN_PROCESS"
"""The environment variable that is 1 where Sokhan may change JAX's settings: in its commands and their workers."""

# The public library: the reference's sections, each with its names by the module that defines them.
# __init__.pyi tells type checkers and editors the same, and a test holds the two together.
_SECTIONS = {
    "Tasks": {
        "inputs": ["load"],
        "library.tasks": ["check", "Checked", "init", "Scaffold"],
        "task.form": ["FormTask"],
        "task.search": ["SearchTask"],
        "task.line": ["LineTask"],
        "task.conversation": ["ConversationTask"],
    },
    "Understanding": {
        "library.understanding": ["understand", "understand_each", "Understood", "score", "Scored"],
        "language.nlu.explaining": ["Reason"],
        "language.understanding": ["Understander"],
        "language.acts": ["Hypothesis", "Act", "Prompt"],
    },
    "Calls": {"api": ["ring"], "call.call": ["Call"], "call.queries": ["Query"]},
    "Testing a line": {"library.testing": ["run_tests", "Tested", "Chat"], "line.testing.playing": ["Played"]},
    "Serving": {
        "library.serving": ["serve", "Listening"],
        "line.line": ["Line"],
        "line.hearing": ["Said"],
        "line.upkeep": ["Upkeep"],
        "library.exporting": ["export_calls"],
        "line.insight.export": ["Exported"],
    },
    "Speech": {
        "library.adapting": ["adapt", "Adapted"],
        "library.transcribing": ["transcribe", "transcribe_each", "Transcript"],
        "library.recordings": ["audit_recordings", "RecordingsAudit", "MissingRecording"],
        "library.spoken_calls": ["simulate_speech", "SpokenCalls"],
    },
    "Simulating": {"api": ["simulate", "LineSummary"], "callers.simulation": ["Summary"]},
    "Learning": {
        "api": ["learn", "Learning"],
        "library.line_learning": ["learn_line", "LineLearning"],
        "library.fitting": ["learn_corpus", "FormFit", "ConversationFit"],
        "learn.saving": ["save_policy", "load_policy", "SavedPolicy"],
    },
    "Corpora": {
        "library.corpora": ["import_corpus", "ImportedCorpus", "synthesise"],
        "corpus.dialogues": ["read_corpus", "write_corpus", "Dialogue", "Turn"],
    },
    "Reuse": {
        "library.reusing": ["reuse", "FormReuse", "ConversationReuse"],
        "reuse.trust": ["Trust"],
        "reuse.method": ["Known", "Reused"],
    },
    "Evaluation": {"library.evaluating": ["evaluate", "FormEvaluation", "ConversationEvaluation"]},
    "Studies": {
        "library.study_files": ["study"],
        "studies.comparison.study": ["StudyReport"],
        "library.comparing": ["compare"],
        "library.reproducing": ["reproduce"],
        "studies.report": ["Report"],
    },
    "Errors": {"errors": ["InputError", "SeveralTasksError"], "task.problems": ["TaskError"]},
}
_HOMES = {name: home for homes in _SECTIONS.values() for home, names in homes.items() for name in names}
_ALSO_PACKAGES = ("learn", "reuse")

__all__ = [*_HOMES, "__version__"]


def __getattr__(name: str) -> object:
    if name in _ALSO_PACKAGES:
        return import_module(f"{__name__}.{name}")
    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    globals()[name] = found = _version() if name == "__version__" else _defined(name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _defined(name: str) -> object:
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def _version() -> str:
    from importlib.metadata import version  # slow to import

    return version(__name__)


class _CallablePackage(ModuleType):
    # Importing a subpackage binds its name here, over any function of that name. So `sokhan.learn` is always the
    # package, whatever was imported first, and calling it calls the function.

    def __call__(self, *arguments: object, **options: object) -> object:
        return self.__wrapped__(*arguments, **options)

    @property
    def __wrapped__(self) -> object:
        """`inspect.signature` follows this."""
        return _defined(self.__name__.rpartition(".")[2])

    @property
    def __doc__(self) -> str | None:
        return self.__wrapped__.__doc__

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """So that it can be sent to a worker process, as a function can."""
        return import_module, (self.__name__,)
