"""Finding a Whisper model, and converting it once."""

import re
from pathlib import Path

import numpy as np

from sokhan.errors import InputError
from sokhan.files.writing import write_atomically
from sokhan.pretrained.store import Family

FORMAT = 2  # of the graphs: raise it when they change, or the cached ones go on being used
WHISPER = Family(
    f"whisper-{FORMAT}", "Whisper", "openai/whisper-base", ("*.json", "model*.safetensors", "model.bin", "merges.txt")
)
_STOCK_NAME = re.compile(r"(?:whisper-)?((?:tiny|base|small|medium)(?:\.en)?|large(?:-v\d)?(?:-turbo)?)")
_NEWEST = {"large": "large-v3", "turbo": "large-v3-turbo"}

source_folder = WHISPER.source_folder


def full_name(name: str) -> str:
    """A folder's absolute path, or a hub name with its owner."""
    stock = _STOCK_NAME.fullmatch(_NEWEST.get(name.removeprefix("whisper-"), name))
    if stock and not (Path(name) / "config.json").is_file():
        return f"openai/whisper-{stock[1]}"
    return WHISPER.full_name(name)


def converted(name: str) -> Path:
    return WHISPER.converted(name, _convert)


def _convert(source: Path, folder: Path, name: str) -> None:
    from sokhan.speech.asr.checkpoints import read_tokenizer, read_weights
    from sokhan.speech.asr.graphs import decoder_graph, encoder_graph

    weights = read_weights(source)
    tokenizer = read_tokenizer(source)
    try:
        for file_name, graph in (("encoder.onnx", encoder_graph), ("decoder.onnx", decoder_graph)):
            with write_atomically(folder / file_name) as file:
                file.write(graph(weights))
        with write_atomically(folder / "arrays.npz") as file:
            embeddings = weights["decoder.embed_tokens.weight"].astype(np.float16)
            np.savez(file, embeddings=embeddings, bands=weights["encoder.conv1.weight"].shape[1])
    except KeyError as missing:
        raise InputError(f"{name}: this is not a Whisper model, as it has no weights named {missing}.") from None
    with write_atomically(folder / "tokenizer.json") as file:  # last, as it marks the folder complete
        file.write(tokenizer.encode())
