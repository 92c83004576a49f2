"""What a sentence's pieces say for and against its being a yes. Only the whole sentence can be one."""

from itertools import pairwise

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.negation import said
from sokhan.language.nlu.party import ADDED
from sokhan.language.nlu.signals import COMMANDS
from sokhan.language.nlu.task_grammar import SIDE, TaskGrammar
from sokhan.language.parsing.chart import Chart, Span
from sokhan.language.text import Sentence

AGAINST_YES = {"no", "change", "doubt", "not", "not_before", "cancel", SIDE, *COMMANDS}
_OBJECTING = AGAINST_YES | {"bye"}
_ASKS_TO_AGREE = ("read_back", "confirm", "resume", "retry")  # "fine, that's all" is no yes to "Anything else?"


def chance_of_yes(chunks: list[Chunk], sentence: Sentence, prompt: Prompt, grammar: TaskGrammar, chart: Chart) -> float:
    """1 if the grammar reads it as one, the model's chance if that is sure and nothing objects, and otherwise 0."""
    if sentence.questions or sentence.guessed or any(SIDE in chunk.signals for chunk in chunks):
        return 0.0
    given: list[tuple[str, Span]] = []
    objections: list[Span] = []
    may_guess = prompt.kind in _ASKS_TO_AGREE or any(slot in grammar.answerable for slot in prompt.ask)
    for chunk in chunks:
        span = chunk.start, chunk.end
        if repeats(chunk, prompt):
            given.append(("said_back", span))
            continue
        if chunk.values and prompt.ask:  # "fine" may be a listed answer to the question
            return 0.0
        if any(span in chart.get(rule, ()) for rule in grammar.own_rules):
            if not chunk.signals.isdisjoint(AGAINST_YES):
                return 0.0
            if chunk.signals - {"weak"} in ({"yes"}, {"filler"}):
                given.append(("own_yes" if "yes" in chunk.signals else "own_filler", span))
            may_guess &= chunk.signals <= {"yes", "weak", "filler", "opening"}
        if chunk.denied or chunk.unfit or chunk.set_aside or (said(chunk) and not chunk.by_sound):
            may_guess = False
        elif _objects(chunk):
            objections.append(span)
    listed = [chunk for chunk in chunks if any(isinstance(value, tuple) for value in chunk.values.values())]
    run = [chunk for chunk in chunks if listed and listed[0].start <= chunk.start < listed[-1].end]
    if run and all(repeats(chunk, prompt) or chunk.signals == {"filler"} for chunk in run):  # "a meal and a blanket"
        given.append(("said_back", (run[0].start, run[-1].end)))
    may_guess &= objections != [(0, len(sentence.words))]
    may_guess &= not any("correction" in one.signals and other.values for one, other in pairwise(chunks))  # "make it 2"
    return grammar.assent.chance(sentence, given, objections if may_guess else None)


def repeats(chunk: Chunk, prompt: Prompt) -> bool:
    """ "Next Friday" may be the day that was said back, or may put it right."""
    doubtful = any(slot not in chunk.by_sound for slot, _ in chunk.doubts)
    doubtful |= any(ADDED in groups for groups in chunk.groups.values())  # "yes, and a child" may be one more
    return bool(chunk.values) and chunk.values.items() <= prompt.check.items() and not (chunk.denied or doubtful)


def _objects(chunk: Chunk) -> bool:
    """A weak command, such as the "what" of "that's what I want", counts only on its own."""
    signals = chunk.signals.difference(COMMANDS) if "weak" in chunk.signals else chunk.signals
    return not signals.isdisjoint(_OBJECTING)
