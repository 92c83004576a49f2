"""Encoding no sentence twice."""

import os
import sqlite3
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import lru_cache
from hashlib import sha256

import numpy as np

from sokhan.language.encoder.model import Encoder

_BATCH, _MOST_REMEMBERED = 32, 60_000


class RememberingEncoder:
    """A task file's sentences are kept on disk, so that the next start is quick. What callers say never is."""

    def __init__(self, encoder: Encoder, letters: dict[str, str] | None = None) -> None:
        """`letters` are replaced, where keyboards have two ways to write one."""
        self._encoder, self._letters = encoder, str.maketrans(letters or {})
        self._examples: dict[str, np.ndarray] = {}
        self._corpus: dict[str, np.ndarray] = {}
        self._lock = threading.Lock()
        self._recent = lru_cache(256)(lambda text: self._encode([text])[0])

    def of_sentence(self, text: str) -> np.ndarray:
        return self._examples[text] if text in self._examples else self._recent(text)

    def of_examples(self, texts: Sequence[str]) -> np.ndarray:
        with self._lock:
            for find in (self._read, self._encode_and_write):
                if missing := [text for text in dict.fromkeys(texts) if text not in self._examples]:
                    find(missing)
        return np.array([self._examples[text] for text in texts])

    def of_corpus(self, texts: Sequence[str]) -> np.ndarray:
        """Many callers' sentences, on all cores. They are remembered only in memory."""
        known = self._corpus if len(self._corpus) < _MOST_REMEMBERED else {}
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        if len(missing) > _BATCH:
            batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                known.update(zip(missing, np.concatenate(list(pool.map(self._encode, batches))), strict=True))
            self._corpus = known
        return np.array([known[text] if text in known else self.of_sentence(text) for text in texts])

    def _encode(self, texts: Sequence[str]) -> np.ndarray:
        return self._encoder.encode([text.translate(self._letters) for text in texts])

    def _read(self, texts: Sequence[str]) -> None:
        with suppress(sqlite3.Error), self._database() as database:  # it only saves time
            for text in texts:
                for (stored,) in database.execute("SELECT vector FROM vectors WHERE key = ?", [self._key(text)]):
                    self._examples[text] = np.frombuffer(stored, np.float32)

    def _encode_and_write(self, texts: Sequence[str]) -> None:
        self._examples.update(zip(texts, self._encode(texts), strict=True))
        rows = [(self._key(text), self._examples[text].tobytes()) for text in texts]
        with suppress(sqlite3.Error), self._database() as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def _database(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self._encoder.folder / "examples.db", timeout=1))

    def _key(self, text: str) -> bytes:
        return sha256(text.translate(self._letters).encode(errors="replace")).digest()
