"""Running the encoder."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from sokhan.errors import InputError
from sokhan.language.hurry import take_time
from sokhan.pretrained.store import Family

FORMAT = 1  # of the converted files: raise it when they change, or the cached ones go on being used
BERT = Family(
    f"encoder-{FORMAT}",
    "BERT",
    "sentence-transformers/all-MiniLM-L6-v2",
    ("config.json", "tokenizer.json", "model.safetensors"),
    patience=5,
)
_TOKENS_A_PASS = 96


class Encoder:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer  # most tasks need neither

        from sokhan.pretrained.session import open_session

        self.folder = folder
        try:
            self._session = open_session(folder / "encoder.onnx")
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")  # most are never read
        except Exception as error:  # the libraries' errors share no other base
            raise InputError(f"{folder}: this converted model is damaged ({error}). Delete the folder.") from None

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A row of unit length for each text."""
        take_time()
        readable = (text.encode(errors="replace").decode() for text in texts)  # JSON can hold half a surrogate pair
        passes = _packed([self._tokenizer.encode(text).ids for text in readable])
        vectors = np.concatenate([np.zeros((0, self._embeddings.shape[1]), np.float32), *map(self._run, passes)])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _run(self, sentences: list[list[int]]) -> np.ndarray:
        """The sentences go through as one, with a mask between them, so that none is padded."""
        lengths = [len(tokens) for tokens in sentences]
        owners = np.repeat(np.arange(len(lengths)), lengths)
        inputs = {
            "embedded": self._embeddings[np.concatenate(sentences)].astype(np.float32),
            "positions": np.concatenate([np.arange(length, dtype=np.int64) for length in lengths]),
            "mask": np.where(owners[:, None] == owners, 0, -np.inf).astype(np.float32),
        }
        return np.add.reduceat(self._session.run(None, inputs)[0], np.cumsum([0, *lengths[:-1]]))


def load_encoder(name: str, script: str = "") -> Encoder:
    """From a folder or a hub name. With a Unicode `script`, such as ARABIC, it need know only that and ASCII."""
    converted = partial(BERT.converted, BERT.full_name(name), partial(_convert, script), script)
    folder = converted()
    try:
        return Encoder(folder)
    except InputError:
        shutil.rmtree(folder, ignore_errors=True)  # it is only a cache
        return Encoder(converted())


def _convert(script: str, source: Path, folder: Path, name: str) -> None:
    from sokhan.language.encoder.conversion import convert, read_settings  # ONNX is slow to import

    try:
        BERT.check_architecture(settings := read_settings(source))
        convert(source, settings, folder, script)
    except InputError as error:
        raise InputError(f"{name}: {error}. An encoder's folder holds {', '.join(BERT.files)}.") from None


def _packed(sentences: list[list[int]]) -> Iterator[list[list[int]]]:
    together: list[list[int]] = []
    for tokens in sentences:
        if together and sum(map(len, together)) + len(tokens) > _TOKENS_A_PASS:
            yield together
            together = []
        together.append(tokens)
    if together:
        yield together
