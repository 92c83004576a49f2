"""Choosing who hears a task's callers: Whisper, or the user's own recogniser."""

from collections.abc import Callable

from sokhan.language.acts import Hypothesis
from sokhan.language.understanding import Understander
from sokhan.speech.asr.dictation import Dictation
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.own import OwnFunction, OwnRecogniser
from sokhan.speech.sound import Sound
from sokhan.task.conversation import ConversationTask
from sokhan.task.form import FormTask
from sokhan.task.speech import OwnSpeech, Speech

Recogniser = Transcriber | OwnRecogniser


def own_recogniser(speech: Speech, model: str | None) -> OwnSpeech | None:
    """A `model` that is named here comes before the task's own."""
    return None if model else speech.recogniser


def recogniser_for(task: FormTask, model: str | None = None, understander: Understander | None = None) -> Recogniser:
    if own := own_recogniser(task.speech, model):
        return OwnRecogniser(task, own, understander)
    return Transcriber(task, model, understander)


def dictation_for(task: ConversationTask, model: str | None = None) -> Callable[[Sound], Hypothesis]:
    if not (own := own_recogniser(task.speech, model)):
        return Dictation(task.language, model or task.speech.model).hear
    function, context = OwnFunction(own), {"language": task.language, "task": None}
    return lambda sound: next(iter(function.hear(sound, context | {"hints": [], "ask": {}})), Hypothesis("", 0.0))
