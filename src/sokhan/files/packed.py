"""Files that may be gzipped or inside a zip archive, and the JSON that they hold."""

import gzip
import io
import re
import zipfile
import zlib
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic_core import from_json

from sokhan.errors import InputError
from sokhan.files.text import MEGABYTE, decode, read_bytes

_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError)


def read_unpacked(path: Path, limit: int, member: str | None = None) -> str:
    content = unpacked_bytes(path, limit, member)
    return decode(content, path) if content else ""


def unpacked_bytes(path: Path, limit: int, member: str | None = None) -> bytes:
    """The content of a plain or gzipped file, or of the one file in a zip archive whose name matches `member`."""
    content = read_bytes(path, limit)
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
        elif member and content.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            found = [name for name in archive.namelist() if fnmatch(PurePosixPath(name).name, member)]
            if len(found) != 1:
                raise InputError(f"{path}: the archive should hold one {member}, and it holds {len(found)}.")
            content = archive.open(found[0]).read(limit + 1)
    except _DAMAGE as error:
        raise InputError(f"{path}: cannot be unpacked ({error}). It may be cut short or damaged.") from None
    if len(content) > limit:
        raise InputError(f"{path}: unpacks to over the limit of {limit // MEGABYTE} MB.")
    return content


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        cause, line, column = re.split(r" at line | column ", str(error))
        raise InputError(
            f"{path}:{first_line + int(line) - 1}: this is not valid JSON ({cause} at column {column})."
        ) from None
