"""Storing what callers say as audio, for a task that asks for it. It expires and is erased with its turn."""

from contextlib import suppress

from sqlalchemy import exc, insert, select

from sokhan.call.call import Call
from sokhan.language.acts import is_understood
from sokhan.line.audio.answers import Answer
from sokhan.line.privacy import MASK, privacy_of
from sokhan.line.replies import Reply
from sokhan.line.store.database import Database
from sokhan.line.store.schema import audio, turns
from sokhan.speech.sound import to_wav

_HIGHEST_RATE = 16_000


def keep_audio(db: Database, call: Call, answer: Answer, reply: Reply) -> None:
    """`call` is where it stood before `answer`, and `reply` what that led to."""
    assert answer.sound
    if private := privacy_of(call.line.script).slots:
        this_turn = (turns.c.call == reply["call"]) & (turns.c.number == reply["turn"])
        with db.read() as connection:
            transcript = connection.scalar(select(turns.c.heard).where(this_turn)) or MASK
        # What was not understood may be anything, a private value included.
        if not is_understood(answer.acts) or MASK in transcript or private & {*call.prompt.ask, *call.prompt.check}:
            return
    wav = to_wav(answer.sound.at(min(answer.sound.rate, _HIGHEST_RATE)))
    with suppress(exc.IntegrityError), db.write() as connection:  # the call may just have been erased
        connection.execute(insert(audio).values(call=reply["call"], number=reply["turn"], wav=wav))
