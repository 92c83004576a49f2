"""Whether callers can ask for each of a line's tasks, judged by its own examples."""

from collections import defaultdict
from collections.abc import Iterator

from sokhan.language.marking import read_marked
from sokhan.language.pack import load_language
from sokhan.language.routing.encoders import find_encoder
from sokhan.language.routing.pack import load_routing_pack
from sokhan.language.routing.router import Router, described_sides
from sokhan.task.form import FormTask
from sokhan.task.line import LineTask
from sokhan.task.problems import Problem

FOLDS = 5
LEAST_STRAYING = 0.2
"""The share of a task's examples that must go to one other task to be worth a warning. Among many, a few always do."""
_LIKELIER_THAN_NOT = 0.5
_PIECE_WORDS = 2  # as "Hi" and "thank you" are, where a comma has split an example


class _Examples:
    """Each task's examples as words, so that capitals, marks and punctuation make no difference."""

    def __init__(self, line: LineTask) -> None:
        self.line, self.words = line, load_language(line.language).normaliser.words
        self.of = {
            name: [self.key(read_marked(each)[0]) for each in line.tasks[name].examples] for name in line.offered
        }
        self.owners = defaultdict[str, dict[str, None]](dict)
        for name, keys in self.of.items():
            for key in keys:
                self.owners[key][name] = None
        self.phrases = {self.key(each): name for name, side in line.side_requests.items() for each in side.phrases}
        self.longest = max((len(phrase.split()) for phrase in self.phrases), default=0)

    def key(self, text: str) -> str:
        return " ".join(self.words(text))

    def side_phrase_in(self, key: str) -> str | None:
        words = key.split()
        spans = (words[start : start + length] for start in range(len(words)) for length in range(1, self.longest + 1))
        return next((phrase for phrase in map(" ".join, spans) if phrase in self.phrases), None)


def routing_mistakes(line: LineTask) -> Iterator[Problem]:
    examples = _Examples(line)
    earlier: dict[frozenset[str], str] = {}
    for name, keys in examples.of.items():
        if not keys:
            continue
        place, phrases = ("tasks", name, "examples"), [examples.side_phrase_in(key) for key in keys]
        if (twin := earlier.setdefault(frozenset(keys), name)) != name:
            message = f"these cannot be told apart from the examples of '{twin}', which are the same"
            yield Problem(place, message, "Give each task sentences that ask for it alone.")
        if all(phrase and line.side_requests[examples.phrases[phrase]].hand_off for phrase in phrases):
            side = examples.phrases[phrases[0] or ""]
            message = f"a caller who says any of these is handed off, by the phrase '{phrases[0]}' of '{side}'"
            yield Problem(place, message, "Remove that phrase, or the side request.")


def encoder_doubts(task: FormTask) -> Iterator[Problem]:
    """Only of one that the file names. The language's own is not fetched just to be checked."""
    if task.encoder and (task.subtasks or described_sides(task)) and (lack := find_encoder(task)[1]):
        yield Problem(("encoder",), lack, "To do without it, write 'encoder: none'.")


def routing_doubts(line: LineTask) -> Iterator[Problem]:
    examples = _Examples(line)
    for name in line.offered:
        if not (line.tasks[name].examples or line.tasks[name].description) and len(line.offered) > 1:
            message = "no task leads to this, and only a caller who says its very name can reach it"
            yield Problem(("tasks", name), message, "Give it a 'description' and 'examples'.")
        yield from _example_doubts(examples, name)
    for (name, other), texts in _straying(examples).items():
        if len(texts) >= LEAST_STRAYING * len(examples.of[name]):
            message = (
                f"these are hard to tell apart from '{other}': when left out, {len(texts):,} of "
                f"{len(examples.of[name]):,} would go there by their spelling, such as '{texts[0]}'"
            )
            yield Problem(("tasks", name, "examples"), message, "Add more that are like it.")


def _example_doubts(examples: _Examples, name: str) -> Iterator[Problem]:
    """One of each kind for each cause, however many examples share it."""
    found: dict[tuple[str, str], tuple[str, str]] = {}
    routing = load_routing_pack(examples.line.language)
    idle = {word for each in (*routing.no_task, *routing.nothing_more) for word in examples.words(each)}
    for text, key in zip(examples.line.tasks[name].examples, examples.of[name], strict=True):
        if (owner := next(iter(examples.owners[key]))) != name:
            message = f"'{text}' is also an example of '{owner}', so it cannot tell the two apart"
            found.setdefault(("task", owner), (message, "Keep it in one task."))
        if phrase := examples.side_phrase_in(key):
            message = f"'{text}' holds '{phrase}', which the side request '{examples.phrases[phrase]}' takes"
            found.setdefault(("side", phrase), (message, "Make that phrase longer, or remove it."))
        if len(key.split()) <= _PIECE_WORDS and idle.issuperset(key.split()):
            hint = 'If a comma has cut it off a longer one, put "quotes" round the whole sentence.'
            found.setdefault(("piece", key), (f"'{text}' is too little to ask for a task", hint))
    return (Problem(("tasks", name, "examples"), *words) for words in found.values())


def _straying(examples: _Examples) -> dict[tuple[str, str], list[str]]:
    """By cross-validation: each task's examples that n-grams which have not seen them give to another task."""
    line, strays = examples.line, defaultdict[tuple[str, str], list[str]](list)
    folds = min(FOLDS, max(map(len, examples.of.values()))) if len(line.offered) > 1 else 0
    for fold in range(folds):
        tasks = {
            name: task.model_copy(
                update={"examples": tuple(each for at, each in enumerate(task.examples) if at % folds != fold)}
            )
            for name, task in line.tasks.items()
        }
        router = Router(line.model_copy(update={"tasks": tasks}), encoder=None)
        for name, keys in examples.of.items():
            for example, key in zip(line.tasks[name].examples[fold::folds], keys[fold::folds], strict=True):
                chances = router.chances(text := read_marked(example)[0], None).tasks
                best = max(chances, key=chances.__getitem__)
                is_another = best in line.tasks and best not in examples.owners[key]
                if is_another and chances[best] > _LIKELIER_THAN_NOT:
                    strays[name, best].append(text)
    return strays
