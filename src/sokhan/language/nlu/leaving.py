"""Wishes that are no part of filling the form: to leave, or to cancel or change an earlier booking."""

from sokhan.language.acts import Act, Prompt
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.negation import NEGATIONS
from sokhan.language.nlu.task_grammar import SIDE, TaskGrammar

DOUBTFUL_GOODBYE = 0.5  # which the line checks


def undoing(chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar) -> Act | None:
    """The side request for an earlier booking, or else `undo`. The sentence's values are then that booking's."""
    for chunk in chunks:
        if SIDE in chunk.signals and grammar.side_topics[str(chunk.side_request)] & {"cancel", "amend"}:
            return Act("side", value=chunk.side_request)
    if not (topic := _wish(chunks, prompt, grammar)):
        return None
    requests, topics = grammar.task.side_requests, grammar.side_topics
    # A person who can cancel a booking can also change one.
    fitting = [name for name in requests if topic in topics[name]] or [
        name for name in requests if requests[name].hand_off and topics[name] & {"cancel", "amend"}
    ]
    return Act("side", value=fitting[0]) if fitting else Act("undo")


def _wish(chunks: list[Chunk], prompt: Prompt, grammar: TaskGrammar) -> str | None:
    """Once a booking is under way, "change it" and a bare "cancel it" are about that one."""
    existing = any("existing" in chunk.signals for chunk in chunks)
    slots = grammar.task.slots
    given = any(name not in slots or slots[name].default is None for name in prompt.held)
    under_way = bool(given or prompt.check or prompt.offer) and not existing
    valued = [chunk for chunk in chunks if chunk.values or chunk.options or chunk.about]
    bare = not valued and not any(chunk.skipped or "doubt" in chunk.signals for chunk in chunks)
    for index, chunk in enumerate(chunks):
        if "cancel" in chunk.signals:
            leaves = under_way and bare and "bye" in chunk.signals
            follows = bool(valued) and valued[-1].start >= chunk.end and (under_way or valued[0].end <= chunk.start)
            if not (leaves or (follows and "correction" in chunk.signals)):  # "cancel that, to Yazd"
                return "cancel"
        corrects = any(other.signals & {"no", "correction"} for other in chunks[:index])  # "no, change that"
        if "amend" in chunk.signals and (existing or not (under_way or corrects)):
            return "amend"
    alters = any(chunk.denied or chunk.signals & {"change", "shift", "not"} for chunk in chunks)
    return "amend" if existing and alters else None


def leaving(chunks: list[Chunk], prompt: Prompt) -> Act | None:
    """ "Never mind, make it Friday" goes on, and "okay, bye" may have been meant as a yes, so it is checked."""
    goodbyes = [chunk for chunk in chunks if "bye" in chunk.signals]
    rest = [chunk for chunk in chunks if "bye" not in chunk.signals]
    if not goodbyes or any(((chunk.values or chunk.options) and not chunk.denied) or chunk.about for chunk in rest):
        return None
    if any(chunk.signals & {"restart", "person"} for chunk in rest):
        return None
    firm = [chunk for chunk in goodbyes if "weak" not in chunk.signals]
    understood = not any(chunk.skipped or chunk.signals & {"doubt", "change"} for chunk in rest)
    if not (firm or understood or any(chunk.end - chunk.start > 1 for chunk in goodbyes)):  # a "stop" has other uses
        return None
    agrees = any("yes" in chunk.signals for chunk in rest)
    # "No, don't book that" may only mean that something in it is wrong.
    corrects = any("no" in chunk.signals for chunk in rest) and all(chunk.signals & NEGATIONS for chunk in goodbyes)
    parting = chunks[-1] in firm and chunks[-1].signals == {"bye"}
    sure = firm and (understood or parting) and not (agrees or corrects)
    drops = prompt.task and not any(chunk.signals == {"bye"} for chunk in goodbyes)  # "forget it" ends only the task
    return Act("drop" if drops else "bye", confidence=1.0 if sure else DOUBTFUL_GOODBYE)
