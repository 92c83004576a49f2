"""What the caller's speech or keys amount to, worked out before the line is told. This runs off the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass

from sokhan.call.call import Call
from sokhan.language.acts import Act
from sokhan.language.wording.segments import Segments
from sokhan.line.audio.assent import needs_hearing
from sokhan.line.audio.dictating import Dictating
from sokhan.line.audio.workers import Kit
from sokhan.line.hearing import Guess, Said, Steered, steering_of, understand
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import Sound


@dataclass(frozen=True)
class Answer:
    said: Said
    text: str | None = None
    confidence: float | None = None
    acts: Sequence[Act] = ()
    needs_hearing: bool = False  # it counts only if the prompt was heard
    likely_reply: Segments | None = None
    sound: Sound | None = None


def recognised(kit: Kit, call: Call, sound: Sound) -> Answer:
    return weighed(call, transcribed(kit.transcriber_for(call), call, sound), sound)


def transcribed(transcriber: Transcriber | Dictating, call: Call, sound: Sound) -> Said:
    if isinstance(transcriber, Dictating):
        return transcriber.hear(sound)
    hypotheses = transcriber.hear(sound, call.context, call.now, steering_of(call))
    return Steered(heard=[Guess(text=guess.text, confidence=guess.confidence) for guess in hypotheses])


def weighed(call: Call, said: Said, sound: Sound | None = None) -> Answer:
    """The turn is played ahead without the user's own system: nothing is sent to a backend or a function from here."""
    heard = understand(call, said, revised=False)
    after = call.take(heard.acts, heard.typed)
    likely = None if after.submitting or after.query else after.utterance.segments
    return Answer(said, heard.text, heard.confidence, heard.acts, needs_hearing(call, heard.acts, after), likely, sound)
