"""What the caller's speech or keys amount to, worked out before the line is told. This runs off the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sokhan.call.call import Call
from sokhan.language.acts import Act
from sokhan.language.wording.segments import Segments
from sokhan.line.audio.assent import must_hear, needs_hearing
from sokhan.line.audio.completeness import is_complete, patience
from sokhan.line.audio.dictating import Dictating
from sokhan.line.audio.workers import Kit
from sokhan.line.hearing import Guess, Said, Steered, steering_of, understand
from sokhan.speech.asr.recognisers import Recogniser
from sokhan.speech.sound import Sound
from sokhan.speech.vad.endpointing import PATIENCE


@dataclass(frozen=True)
class Answer:
    said: Said
    text: str | None = None
    confidence: float | None = None
    acts: Sequence[Act] = ()
    needs_hearing: bool = False  # it counts only if the prompt was heard
    likely_reply: Segments | None = None
    sound: Sound | None = None
    patience: float = PATIENCE  # the seconds of quiet after which it is taken
    ahead: int | None = None  # if the likely reply may begin before that: how many of its characters must be heard


def recognised(kit: Kit, call: Call, sound: Sound) -> Answer:
    return weighed(call, transcribed(kit.transcriber_for(call), call, sound), sound)


def transcribed(transcriber: Recogniser | Dictating, call: Call, sound: Sound) -> Said:
    if isinstance(transcriber, Dictating):
        return transcriber.hear(sound)
    hypotheses = transcriber.hear(sound, call.context, call.now, steering_of(call))
    return Steered(heard=[Guess(text=guess.text, confidence=guess.confidence) for guess in hypotheses])


def weighed(call: Call, said: Said, sound: Sound | None = None) -> Answer:
    """The turn is played ahead without the user's own system: nothing is sent to a backend or a function from here."""
    heard = understand(call, said, revised=False)
    after = call.take(heard.acts, heard.typed)
    likely = None if after.submitting or after.query else after.utterance.segments
    answer = Answer(said, heard.text, heard.confidence, heard.acts, needs_hearing(call, heard.acts, after), likely)
    if not sound:
        return answer
    turn = call, heard.text or "", heard.acts, after
    ahead = must_hear(after, likely) if likely and _is_plain(after) and is_complete(*turn) else None
    return replace(answer, sound=sound, patience=patience(*turn), ahead=ahead)


def _is_plain(after: Call) -> bool:
    """Whether its reply is one question, which the task's own function has no say in."""
    is_special = after.done or after.agenda.told or after.prompt.holding or after.prompt.brief
    return not (is_special or after.line.script.understander.own)
