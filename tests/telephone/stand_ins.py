"""A voice, a recogniser and an endpointer for which a sentence is a tone, and a clock that skips the waiting."""

import asyncio
import re
import selectors
from collections import deque

import numpy as np

from sokhan.language.acts import Hypothesis
from sokhan.language.wording.segments import text_of
from sokhan.line.audio.channel import Channel, CutOff, Key, Played
from sokhan.line.audio.workers import Kit
from sokhan.speech.sound import Sound
from sokhan.speech.tts.voice import Piece
from sokhan.speech.vad.endpointing import Ended, Paused, Resumed, Started

RATE = 8000
SENTENCES = [
    "from Tehran to Shiraz", "from Tehran", "to Shiraz", "to Karaj", "yes", "no", "yes but to Karaj",
    "yes from Tehran", "luggage", "refund", "one two three four", "book it", "goodbye", "cancel my ticket", "COUGH",
]  # fmt: skip


def tone(text, seconds=0.4, rate=RATE, level=0.3):
    hertz = 600 + 200 * SENTENCES.index(text)
    return Sound(level * np.sin(np.arange(round(seconds * rate), dtype=np.float32) * 2 * np.pi * hertz / rate), rate)


class ToneTranscriber:
    def __init__(self):
        self.heard = []

    def prepare(self, task, steering):
        pass

    def hear(self, sound, prompt, started, steering):
        size = sound.rate // 20
        blocks = sound.samples[: len(sound.samples) // size * size].reshape(-1, size)
        peaks = np.abs(np.fft.rfft(blocks[blocks.std(axis=1) > 0.05])).argmax(axis=1) * 20
        indices = dict.fromkeys(round((hertz - 600) / 200) for hertz in peaks)
        self.heard.append(text := " ".join(SENTENCES[index] for index in indices if 0 <= index < len(SENTENCES) - 1))
        return [Hypothesis(text, 0.99)] if text else []


class ToneVoice:
    """Hums each sentence, with syllables of uneven loudness."""

    def __init__(self, seconds_a_character):
        self.pace, self.said = seconds_a_character, []

    def say(self, segments):
        for sentence in re.findall(r"[^.?]+[.?]?", text_of(segments)):
            self.said.append(sentence.strip())
            samples = np.arange(round(self.pace * len(sentence) * RATE))
            levels = np.random.default_rng(len(sentence)).uniform(0.05, 0.3, len(samples))[samples // 800]
            yield Piece(sentence, Sound((levels * np.sin(samples * 2 * np.pi * 300 / RATE)).astype(np.float32), RATE))


class LoudnessEndpointer:
    """Pauses after 0.08 s of quiet, and ends after 0.5 s."""

    def __init__(self, rate):
        self.rate, self.size, self.left, self.blocks = rate, rate // 50, np.zeros(0, np.float32), []

    def feed(self, samples):
        self.left, events = np.concatenate([self.left, samples]), []
        while len(self.left) >= self.size:
            block, self.left = self.left[: self.size], self.left[self.size :]
            if block.std() > 0.02:
                events += [Started()] if not self.blocks else [Resumed()] if self.quiet >= 4 else []
                self.blocks, self.quiet = [*self.blocks, block], 0
            elif self.blocks:
                self.blocks, self.quiet = [*self.blocks, block], self.quiet + 1
                if self.quiet == 4:
                    self.sound = Sound(np.concatenate(self.blocks), self.rate)
                    events.append(Paused(self.sound))
                if self.quiet == 25:
                    self.blocks, events = [], [*events, Ended(self.sound)]
        return events


def tone_kit(seconds_a_character):
    return lambda script: Kit(script, ToneTranscriber(), ToneVoice(seconds_a_character), LoudnessEndpointer)


class SkippingLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer. Work for a thread is done in place, after as long as `slowness` gives for its name."""

    def __init__(self):
        self.now, self.slowness = 0.0, {}
        loop = self

        class Skipping(selectors.DefaultSelector):
            def select(self, timeout=None):
                assert timeout is not None and loop.now < 1000, "the call has hung"
                loop.now += timeout
                return []

        super().__init__(Skipping())

    def time(self):
        return self.now

    def run_in_executor(self, executor, work, *arguments):
        def run():
            if not future.cancelled():
                try:
                    future.set_result(work(*arguments))
                except Exception as error:
                    future.set_exception(error)

        future = self.create_future()
        self.call_later(self.slowness.get(getattr(work, "func", work).__name__, 0.001), run)
        return future


class Phone(Channel):
    """The far end, which buffers as Twilio does: its marks come back once played, or at once when it is cleared."""

    def __init__(self, echo=0.0, delay=0.2):
        self.echo, self.behind = echo, deque([np.zeros(160, np.float32)] * round(delay * 50))
        self.queue, self.speech, self.messages = deque(), np.zeros(0, np.float32), deque()
        self.sends_frames = self.plays = self.reads = True
        self.ending, self.clears, self.seconds_played, self.replies = None, 0, 0.0, []
        self.dropped_at = None

    async def incoming(self):
        while not self.ending:
            await asyncio.sleep(0.02)
            while self.plays and self.queue and isinstance(self.queue[0], str):
                self.messages.append(Played(self.queue.popleft()))
            playing = self.queue.popleft() if self.plays and self.queue else np.zeros(0, np.float32)
            self.seconds_played += len(playing) / RATE
            self.behind.append(np.pad(playing, (0, 160 - len(playing))))
            speech, self.speech = self.speech[:160], self.speech[160:]
            while self.messages:
                yield self.messages.popleft()
            frame = np.pad(speech, (0, 160 - len(speech))) + self.echo * self.behind.popleft()
            if self.sends_frames or len(speech):
                yield Sound(frame, RATE)
        if self.ending == "cut off":
            raise CutOff

    async def drop(self):
        self.dropped_at = asyncio.get_running_loop().time()

    async def play(self, samples):
        while not self.reads:
            await asyncio.sleep(1)
        self.queue.extend(np.split(samples, range(160, len(samples), 160)))

    async def mark(self, name):
        self.queue.append(name)

    async def clear(self):
        self.messages.extend(Played(name) for name in self.queue if isinstance(name, str))
        self.queue.clear()
        self.clears += 1

    async def show(self, message):
        if message.keys().isdisjoint(["waiting", "too_soon"]):
            self.replies.append(message.get("reply", message))

    @property
    def reply(self):
        return self.replies[-1]

    async def say(self, text, then=1.0, **how):
        await self.utter(tone(text, **how), then)

    async def utter(self, sound, then=1.0):
        self.speech = sound.samples
        await asyncio.sleep(sound.seconds + then)

    async def press(self, keys, then=0.3):
        for key in keys:
            self.messages.append(Key(key))
            await asyncio.sleep(then)

    async def listen(self):
        """To the end of what the line is saying."""
        await asyncio.sleep(0.1)
        while self.queue and not self.ending:
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.1)

    async def to_read_back(self):
        """Leaves it half a second in."""
        await self.listen()
        await self.say("from Tehran to Shiraz")
        assert self.reply["check"] and not self.reply["ask"]
