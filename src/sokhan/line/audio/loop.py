"""The audio loop: one spoken call, from its greeting to its last sentence, on any channel.

All that happens arrives in order on one queue, a hang-up included. So nothing is ever cancelled while the line is
storing a turn or asking the backend: an interruption or a hang-up is simply the next thing in the queue.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sokhan.call.call import Call
from sokhan.language.keypad import keys_complete
from sokhan.language.wording.segments import Segments, segments_of, text_of
from sokhan.line.audio.answers import Answer, recognised, weighed
from sokhan.line.audio.assent import must_hear
from sokhan.line.audio.audio_input import AudioInput, Gone
from sokhan.line.audio.channel import Channel, CutOff, Held, Key, Played, Typed, Typing
from sokhan.line.audio.echo import EchoGate
from sokhan.line.audio.endings import news_of, note_played_out
from sokhan.line.audio.keeping import keep_audio
from sokhan.line.audio.playback import Playback
from sokhan.line.audio.turn_taking import Speech
from sokhan.line.audio.workers import Kit, Workers
from sokhan.line.call_store import OutOfTurn
from sokhan.line.hearing import Said
from sokhan.line.replies import Reply
from sokhan.speech.sound import Sound
from sokhan.speech.vad.endpointing import Started

SILENCE_SECONDS = 6.0
PATIENT_SECONDS = 45.0
"""In place of that, once, after "hold on"."""
HOLD_SECONDS = 300.0
"""How long the line waits for a caller who has it on hold, or from whom no audio comes."""
KEY_SECONDS = 3.0
"""An entry that could go on ends after this long without a key."""
MOMENT_SECONDS = 1.0
"""A turn that takes longer, as one that asks the backend may, gets "one moment"."""
MOST_REPEATS = 2
"""Of one reply, after silence and after interruptions that came to nothing."""
_MOST_KEYS = 64


class _Left(Exception):
    pass


@dataclass(frozen=True)
class _Happening:
    event: object
    heard_turn: int  # how far the caller had heard at that moment


class SpokenCall:
    def __init__(self, workers: Workers, kit: Kit, channel: Channel) -> None:
        self._workers, self._line, self._kit, self._channel = workers, workers.line, kit, channel
        self._queue, echo = asyncio.Queue[_Happening](), EchoGate()
        self._audio_input = AudioInput(channel, echo, kit.endpointer, self._report)
        self._playback = Playback(channel, echo, kit.voice, workers.synthesis, self._report)
        self._gone: Gone | None = None
        self._asked_to_wait = False
        self._put_back: _Happening | None = None

    async def converse(self, reply: Reply) -> None:
        """Carry a call that has just started. However that goes, `end` must follow."""
        self._reply, listening = reply, asyncio.create_task(self._audio_input.listen())
        try:
            await self._playback.send(self._channel.show({"reply": reply}))
            with suppress(_Left):
                while not self._reply["done"]:
                    self._reply = await self._turn(self._reply)
                    await self._end_the_wait()
                await self._say_whole(segments_of(self._reply))
                await self._workers.ask(note_played_out, self._line.db, reply["call"])
        finally:
            self._playback.close()
            listening.cancel()

    async def end(self) -> None:
        """End the line's call if it is still open. Only a caller who hung up teaches the learner."""
        if self._reply["done"] or not self._channel.is_all_of_the_call:
            return
        if not (hung_up := await self._hung_up()):
            await self._channel.drop()  # first, as it may be the database that has hung
        reply = await self._workers.ask(self._line.hang_up, self._reply["call"], not hung_up)
        if hung_up:
            await self._playback.send(self._channel.show({"reply": reply}))

    async def tell(self, segments: Segments) -> None:
        """Say one thing, with no call behind it."""
        listening = asyncio.create_task(self._audio_input.listen(to_speech=False))
        try:
            await self._playback.send(self._channel.show({"busy": text_of(segments)}))
            with suppress(_Left):
                await self._say_whole(segments)
        finally:
            self._playback.close()
            listening.cancel()

    async def _hung_up(self) -> bool:
        return self._gone is not None and not self._gone.cut_off and await self._channel.hung_up()

    async def _turn(self, reply: Reply) -> Reply:
        ask, line, shown = self._workers.ask, self._line, dict[str, Any]()
        try:
            call = await ask(line.call, reply["call"])
            self._workers.prepare(self._kit, call)
            if call.done or (answer := await self._answer(call, reply)) is None:
                if not (call.done or self._channel.is_all_of_the_call):
                    raise _Left
                after = await ask(partial(line.hang_up, silent=True), reply["call"])
            else:
                after = await self._with_one_moment(ask(line.turn, reply["call"], reply["turn"], answer.said), call)
                shown = {"heard": {"text": answer.text, "confidence": answer.confidence}}
                if answer.sound and call.operator.script.task.speech.keep_audio:
                    await ask(keep_audio, line.db, call, answer, after)
        except OutOfTurn:  # it was ended from elsewhere
            after = await ask(line.hang_up, reply["call"])
        await self._playback.send(self._channel.show(shown | {"reply": after}))
        return after

    async def _with_one_moment(self, turn: Awaitable[Reply], call: Call) -> Reply:
        coming = asyncio.ensure_future(turn)
        if not (await asyncio.wait([coming], timeout=MOMENT_SECONDS))[0] and not self._gone:
            self._asked_to_wait = True
            await self._playback.send(self._channel.show({"waiting": True}))
            await self._playback.say(call.operator.script.prompter.utter_note("one_moment").segments)
        return await coming

    async def _end_the_wait(self) -> None:
        """What was said meanwhile, such as "all right", answers nothing."""
        while self._asked_to_wait and (self._playback.busy or not self._queue.empty()):
            await self._next(None)
        self._asked_to_wait = False

    async def _answer(self, call: Call, reply: Reply) -> Answer | None:
        """Say a reply until it is answered. None if the caller stays silent."""

        async def say(segments: Segments) -> None:
            await self._playback.say(segments, reply["turn"], must_hear(call, segments))

        # How a task has ended is played out, and nothing that is said over it is an answer to what follows.
        if news := news_of(call, call.agenda.told and call.finished):
            await self._say_whole(news)
        prompt = segments_of(reply)[len(news) :]
        # "Take your time" and "Shall I go ahead?" lean on the reply before, which may have been cut short.
        follows = self._playback.heard_turn == reply["turn"] - 1
        if call.prompt.holding:
            await self._playback.say(prompt, reply["turn"] if follows else 0)
            prompt = call.question.segments
        elif call.prompt.brief:
            await say(prompt if follows else call.in_full.segments)
            prompt = call.in_full.segments
        else:
            await say(prompt)

        clock, deadline = asyncio.get_running_loop().time, None
        silences, repeats, asked = 0, 0, clock()
        patience = PATIENT_SECONDS if call.prompt.holding else SILENCE_SECONDS
        while True:
            # What is no answer does not put the deadline off, or it could hold the line for ever.
            deadline = None if self._playback.busy else deadline or clock() + patience
            first = await self._next(deadline and deadline - clock())
            match first.event:
                case None if not self._audio_input.has_audio and clock() > asked + HOLD_SECONDS:
                    raise CutOff("no audio came from the caller")
                case None if self._audio_input.has_audio and silences == MOST_REPEATS:
                    return None
                case None:
                    silences, patience = silences + 1 if self._audio_input.has_audio else 0, SILENCE_SECONDS
                    await say(call.question.segments)
                    continue
                case Held(on=False):
                    silences = 0
                    await say(prompt)
                    continue
                case Typing() if clock() < asked + HOLD_SECONDS:
                    silences, patience, deadline = 0, PATIENT_SECONDS, None
                    continue
                case Typed(turn, text) if turn == reply["turn"]:
                    return await self._workers.ask(weighed, call, Said(text=text))
                case Started() | Key() if first.event != Key("#"):  # often pressed after an entry that was complete
                    # Said again, a prompt gives way only to an answer, or noise and echo could stop it for ever.
                    if not repeats:
                        await self._playback.stop()
                    answer, heard_turn = await self._gather(call, first, first.heard_turn == reply["turn"])
                case _:
                    continue
            in_time = heard_turn == reply["turn"]
            if (answer.acts and (in_time or not answer.needs_hearing)) or (in_time and not self._gone):
                return answer
            if answer.acts:
                await self._playback.send(self._channel.show({"too_soon": True}))
            if not self._playback.busy and not self._gone:
                if repeats == MOST_REPEATS:
                    return Answer(Said(heard=[]))
                repeats += 1
                await say(prompt)

    async def _gather(self, call: Call, first: _Happening, in_time: bool) -> tuple[Answer, int]:
        """The speech or keys that have begun, and how far the caller had heard as they began."""
        if not isinstance(first.event, Key):
            spoken = await self._speech(call, in_time)
            if isinstance(spoken, Answer):
                return spoken, first.heard_turn
            first = spoken
        assert isinstance(first.event, Key)
        keys, slots = first.event.key, call.script.task.slots
        clock = asyncio.get_running_loop().time
        deadline = clock() + KEY_SECONDS
        while not keys_complete(keys, call.prompt, slots) and len(keys) < _MOST_KEYS:
            match (await self._next(deadline - clock())).event:
                case Key(key):
                    keys, deadline = keys + key, clock() + KEY_SECONDS
                case None:
                    break
        return await self._workers.ask(weighed, call, Said(keys=keys)), first.heard_turn

    async def _speech(self, call: Call, in_time: bool) -> Answer | _Happening:
        """One answer to all that is said before it is taken. A key takes its place, until its reply has begun."""
        speech = Speech(partial(self._recognise, call), self._playback, in_time)
        try:
            while not (answer := await speech.settled()):
                happening = await self._next(speech.seconds_to_wait)
                if isinstance(happening.event, Key) and happening.event.key != "#":
                    if answer := speech.being_answered:  # the key is for the reply that has begun
                        self._put_back = happening
                        break
                    await speech.go_on()
                    return happening
                await speech.take(happening.event)
        except _Left:
            # "Yes", and the receiver goes down: that is a booking. A caller who was cut off books with a person.
            if not (speech.has_paused and await self._hung_up()):
                raise
            return await speech.last_words()
        return answer

    def _recognise(self, call: Call, sound: Sound, is_a_guess: bool) -> "asyncio.Future[Answer] | None":
        """A guess that the caller has finished is worth only a core that is idle."""
        workers, elsewhere = self._workers, self._kit.hears_elsewhere
        if is_a_guess and (elsewhere or not workers.recognition.has_room):
            return None
        future = (workers.run_elsewhere if elsewhere else workers.recognition.run)(recognised, self._kit, call, sound)
        future.add_done_callback(self._report)
        return future

    async def _say_whole(self, segments: Segments) -> None:
        await self._playback.say(segments)
        while self._playback.busy or self._audio_input.held:
            match (await self._next(HOLD_SECONDS)).event:
                case Held(on=False):
                    await self._playback.say(segments)
                case None:
                    raise CutOff("the caller left the line on hold")

    async def _next(self, seconds: float | None) -> _Happening:
        """Its event is None if nothing happens for so long."""
        if self._gone:
            raise _Left
        if happening := self._put_back:
            self._put_back = None
            return happening
        try:
            async with asyncio.timeout(seconds):
                happening = await self._queue.get()
        except TimeoutError:
            return _Happening(None, 0)
        if isinstance(happening.event, Gone):
            self._gone = happening.event
            raise _Left
        return happening

    def _report(self, event: object) -> None:
        if isinstance(event, Held):
            self._playback.unhear()
        if isinstance(event, Started | Key):  # even while a turn is being stored
            self._playback.take_back_soon()
        if isinstance(event, Played):
            self._playback.played(event.mark)
        else:
            self._queue.put_nowait(_Happening(event, self._playback.heard_turn))
