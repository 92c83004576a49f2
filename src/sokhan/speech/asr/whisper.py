"""Runs Whisper: a sound is encoded once, and then any sentences are read against it as one tree of tokens."""

import hashlib
import re
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from tokenizers import Tokenizer

from sokhan.errors import InputError
from sokhan.pretrained.session import open_session
from sokhan.speech.asr.abandoning import go_on_if_wanted
from sokhan.speech.asr.graphs import HEAD_WIDTH, vocabulary_graph
from sokhan.speech.asr.models import converted, full_name
from sokhan.speech.sound import TELEPHONE_RATE, Sound

RATE = 16_000
NEAR_FRAMES, FAR_FRAMES = 30, 80  # of silence: those straight after the sound, and those that stand for the rest
_FRAME, _HOP, _POSITIONS = 400, 160, 1500
TOKENS_A_SECOND, MAX_TOKENS = 16, 400  # more than anyone says
RAREST = -12.0  # a habit weaker than this is only noise
FORGETFUL = 2.0
HABIT_BYTES = 100_000_000
THREADS = min(joblib.cpu_count(), 2)  # a second saves a quarter of the time, for a twentieth more work
_HIDDEN = -1e9
_TWO_BYTES = range(0x80, 0x800)  # in UTF-8
_END_IN_ENGLISH_MODELS = 50256
_LOADING = threading.Lock()

Arrays = list[np.ndarray]
"""Keys and values, a pair a decoder layer. Those of a sound come after its frames' log-counts."""
Tokens = tuple[int, ...]


def load_whisper(name: str) -> "Whisper":
    """Shared by all who name the same model."""
    with _LOADING:
        return _loaded(converted(full_name(name)))


@lru_cache(maxsize=3)
def _loaded(folder: Path) -> "Whisper":
    return Whisper(folder)


class Whisper:
    """Any number of threads may use it at once."""

    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder = (
            open_session(folder / f"{part}.onnx", THREADS) for part in ("encoder", "decoder")
        )
        self._inputs = [each.name for each in self._decoder.get_inputs()]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        with np.load(folder / "arrays.npz") as arrays:
            self.embeddings: np.ndarray = arrays["embeddings"]
            self._bands = int(arrays["bands"])
        self.end = self.token("endoftext")
        self.vocabulary = cache(partial(Vocabulary, self))

    @cached_property
    def fingerprint(self) -> str:
        """The same wherever the model is kept."""
        return hashlib.sha256(self.embeddings[:1000].tobytes()).hexdigest()[:16]

    def token(self, name: str) -> int:
        number = self.tokenizer.token_to_id(f"<|{name}|>")
        if number is None or number >= len(self.embeddings):
            raise InputError(f"the speech model has no token <|{name}|>. Is it Whisper, and is the tokenizer its own?")
        return int(number)

    def opening(self, language: str) -> Tokens:
        """The tokens that ask for a transcript."""
        if self.end == _END_IN_ENGLISH_MODELS:
            if language != "en":
                raise InputError(f"the speech model knows only English, and the task's language is '{language}'.")
            return self.token("startoftranscript"), self.token("notimestamps")
        return tuple(map(self.token, ("startoftranscript", language, "transcribe", "notimestamps")))

    def encode(self, sound: Sound, pace: float = 1.0) -> Arrays:
        """Whisper was trained on 30 s, and repeats itself if the silence after a short sound is cut off.

        So a few frames, spread over that silence, stand in for it all: attention counts each as many.
        A `pace` below 1 slows the sound down at the same pitch, as far as 30 s allow.
        """
        samples = sound.at(RATE).samples
        hop = min(max(round(pace * _HOP), len(samples) // (2 * (_POSITIONS - NEAR_FRAMES))), _HOP)
        near = min(len(samples) // (2 * hop) + NEAR_FRAMES, _POSITIONS)
        far = min(FAR_FRAMES, _POSITIONS - near)
        each = (_POSITIONS - near) / far if far else 1
        positions = np.concatenate([np.arange(near), near + ((np.arange(far) + 0.5) * each).astype(int)])
        counts = np.log([1] * near + [each] * far, dtype=np.float32)
        mel = _log_mel(samples, hop, 2 * len(positions), self._bands)
        return [counts, *self._encoder.run(None, {"mel": mel[None], "positions": positions, "counts": counts})]

    def no_past(self) -> Arrays:
        empty = np.zeros((self.embeddings.shape[1] // HEAD_WIDTH, 0, HEAD_WIDTH), np.float32)
        return [empty] * sum(name.startswith("past") for name in self._inputs)

    def decode(
        self, tokens: Sequence[int], positions: np.ndarray, mask: np.ndarray, audio: Arrays, past: Arrays
    ) -> tuple[np.ndarray, Arrays]:
        inputs = self.embeddings[list(tokens)].astype(np.float32), positions, mask, *audio, *past
        states, *longer = self._decoder.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return states, longer


class Vocabulary:
    """The tokens that one language needs, numbered afresh. Leaving out the rest saves up to half of the decoding."""

    def __init__(self, model: Whisper, language: str, alphabet: str, marks: str, pace: float, common: str) -> None:
        """`common` is some everyday words of the language."""
        self.model, self.opening = model, model.opening(language)
        written = re.compile(f"[{alphabet}0-9 {re.escape(marks)}:'-]+")
        texts = model.tokenizer.decode_batch([[token] for token in range(model.end)])
        # The first 256 are single bytes, which can spell anything. Some others end halfway through a letter.
        halves = {chr(letter.encode()[0]) for letter in map(chr, _TWO_BYTES) if written.fullmatch(letter)}
        cut = {token for token, text in enumerate(texts) if text.endswith("\ufffd") and written.fullmatch(text[:-1])}
        cut = {token for token in cut if str(model.tokenizer.id_to_token(token))[-1] in halves}
        kept = [token for token, text in enumerate(texts) if token < 256 or token in cut or written.fullmatch(text)]
        kinds = {token: 2 if not texts[token].strip(marks) else int(texts[token].startswith(" ")) for token in kept}
        kept.sort(key=kinds.__getitem__)  # the insides of words, then their beginnings, then marks and the end
        first_word, first_mark = np.searchsorted(sorted(kinds.values()), [1, 2])
        self._words, self._closers = slice(first_word, first_mark), slice(first_mark, None)
        self.originals = np.array([*kept, model.end])
        self.end = len(kept)
        self.begins_word = np.arange(self.end + 1) >= first_word
        self.closes = np.arange(self.end + 1) >= first_mark
        self.folded = [*(texts[token].casefold().strip(marks) for token in kept), ""]
        self._numbers = {token: (number,) for number, token in enumerate(kept)}
        self._session = open_session(vocabulary_graph(model.embeddings[self.originals]), THREADS)
        murmur = model.encode(_murmur(), pace)
        blank = [np.zeros_like(each) for each in murmur]
        # On a murmur some models, such as turbo, forget the language. Any real word would then seem to be well heard.
        forgets = self._fluency(murmur, common) < self._fluency(blank, common) - FORGETFUL
        self._silence = blank if forgets else murmur
        self._habits: OrderedDict[Tokens, np.ndarray] = OrderedDict()
        self._lock = threading.Lock()
        # Whisper puts a space before its first word too. A model that was tuned by the usual recipe does not.
        first = np.exp(self.silent_tree().following([()])[0])
        self.first_space = " " if first[self._words].sum() > first[:first_word].sum() else ""

    def spell(self, text: str) -> Tokens:
        tokens = self.model.tokenizer.encode(text, add_special_tokens=False).ids
        return tuple(number for token in tokens for number in self._numbers.get(token) or self._bytes(token))

    def text(self, tokens: Sequence[int]) -> str:
        return str(self.model.tokenizer.decode(self.originals[list(tokens)].tolist())).replace("\ufffd", "").strip()

    def chances(self, states: np.ndarray) -> np.ndarray:
        """Logarithms, a row a state."""
        return np.asarray(self._session.run(None, {"states": states})[0])

    def silent_tree(self) -> "Tree":
        return Tree(self, self._silence, 0.0)

    def habits(self, paths: Sequence[Tokens], silent: "Tree") -> list[np.ndarray]:
        """What the model would write after each path if it heard nothing. That never changes, so it is remembered."""
        with self._lock:
            known = {path: self._habits[path] for path in paths if path in self._habits}
        missing = [path for path in paths if path not in known]
        known |= {path: self._of_words(row) for path, row in zip(missing, silent.following(missing), strict=True)}
        with self._lock:
            for path, row in known.items():
                self._habits[path] = row
                self._habits.move_to_end(path)
            while len(self._habits) * len(self.originals) * 2 > HABIT_BYTES:
                self._habits.popitem(last=False)
        return [known[path] for path in paths]

    def _fluency(self, audio: Arrays, words: str) -> float:
        """The mean habit for their tokens."""
        tokens = self.spell(f" {words}")
        rows = Tree(self, audio, 0.0).following([tokens[:place] for place in range(len(tokens))])
        return float(np.mean([float(self._of_words(row)[token]) for row, token in zip(rows, tokens, strict=True)]))

    def _of_words(self, row: np.ndarray) -> np.ndarray:
        """Keeps which word comes and where it ends. Whether another follows is for the sound alone to say."""
        another = np.exp(row[self._words]).sum() + 1e-30
        word_ends = np.log(another + np.exp(row[self._closers]).sum())
        row[self._words] += word_ends - np.log(another)
        row[self._closers] = word_ends
        return row.clip(RAREST).astype(np.float16)

    def _bytes(self, token: int) -> Tokens:
        tokenizer: Any = self.model.tokenizer  # its stubs allow for tokens that it does not have
        return tuple(self._numbers[tokenizer.token_to_id(byte)][0] for byte in tokenizer.id_to_token(token))


class Tree:
    """The sentences read so far against one sound. What they share is computed once."""

    def __init__(self, vocabulary: Vocabulary, audio: Arrays, seconds: float) -> None:
        """`seconds` is how long the speech in the sound lasts."""
        self.seconds, self.most_tokens = seconds, min(round(12 + TOKENS_A_SECOND * seconds), MAX_TOKENS)
        self._vocabulary, self._audio, self._past = vocabulary, audio, vocabulary.model.no_past()
        self._sees: dict[Tokens, list[int]] = {}  # where in the past each path's tokens lie, from the opening on
        self._states: dict[Tokens, np.ndarray] = {}

    @property
    def impression(self) -> np.ndarray:
        """The decoder's state before the first word, once anything has been read."""
        return self._states[self._whole(())]

    def keep(self, paths: Sequence[Tokens]) -> None:
        """Forgets what leads to none of these paths, once that is most of the past, which every pass copies."""
        wholes = [self._whole(path) for path in paths]
        live = {whole[:length] for whole in wholes for length in range(1, len(whole) + 1)} & self._sees.keys()
        if len(live) * 1.5 + 16 < len(self._sees):
            places = {old: new for new, old in enumerate(sorted(self._sees[whole][-1] for whole in live))}
            self._past = [part.take(list(places), axis=1) for part in self._past]
            self._sees = {whole: [places[old] for old in self._sees[whole]] for whole in live}

    def following(self, paths: Sequence[Tokens]) -> np.ndarray:
        """The log-probability of each token after each path, from one pass over what has not been read yet."""
        vocabulary, size = self._vocabulary, self._past[0].shape[1]
        if not paths:
            return np.zeros((0, len(vocabulary.originals)), np.float32)
        go_on_if_wanted()
        wholes = [self._whole(path) for path in paths]
        fresh: list[Tokens] = []
        for whole in wholes:
            read = next((length for length in range(len(whole), 0, -1) if whole[:length] in self._sees), 0)
            for length in range(read, len(whole)):
                self._sees[whole[: length + 1]] = [*self._sees.get(whole[:length], ()), size + len(fresh)]
                fresh.append(whole[: length + 1])
        if fresh:
            mask = np.full((len(fresh), size + len(fresh)), _HIDDEN, np.float32)
            for row, whole in zip(mask, fresh, strict=True):
                row[self._sees[whole]] = 0
            tokens, positions = [whole[-1] for whole in fresh], np.array([len(whole) - 1 for whole in fresh])
            states, self._past = vocabulary.model.decode(tokens, positions, mask, self._audio, self._past)
            self._states |= zip(fresh, states, strict=True)
        return vocabulary.chances(np.array([self._states[whole] for whole in wholes]))

    def _whole(self, path: Tokens) -> Tokens:
        return self._vocabulary.opening + tuple(self._vocabulary.originals[list(path)].tolist())


def _murmur() -> Sound:
    """A second of low noise that swells like four syllables, and says nothing."""
    noise = np.convolve(np.random.default_rng(0).normal(0, 0.05, TELEPHONE_RATE), 0.9 ** np.arange(64), "same")
    return Sound((noise * np.sin(np.linspace(0, 4 * np.pi, TELEPHONE_RATE)) ** 2).astype(np.float32), TELEPHONE_RATE)


def _log_mel(samples: np.ndarray, hop: int, frames: int, bands: int) -> np.ndarray:
    padded = np.pad(samples, (_FRAME // 2, _FRAME))
    pieces = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::hop][:frames]
    power = np.abs(np.fft.rfft(pieces * np.hanning(_FRAME + 1)[:-1].astype(np.float32))) ** 2
    mel = np.zeros((bands, frames), np.float32)
    mel[:, : len(pieces)] = np.einsum("bf,tf->bt", _mel_filters(bands), power)  # BLAS would wake its threads
    level = np.log10(mel.clip(1e-10))
    return np.asarray((level.clip(level.max() - 8) + 4) / 4)


@cache
def _mel_filters(bands: int) -> np.ndarray:
    """Slaney's scale, which is linear to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_FRAME, 1 / RATE)
    triangles = [np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(bands)]
    return (np.array(triangles) * 2 / (edges[2:] - edges[:-2])[:, None]).astype(np.float32)
