"""A line's stored calls, as a corpus."""

from contextlib import closing
from pathlib import Path

from sokhan.errors import InputError
from sokhan.files.writing import check_writable
from sokhan.line.insight.export import Exported, export_corpus
from sokhan.line.store.database import FILE, Database, Unavailable


def export_calls(data: str | Path, output: str | Path, task: str | None = None) -> Exported:
    """Write a line's ended calls as a corpus, with private slots masked. The line may be serving meanwhile.

    `data` is the line's folder or postgresql:// URL. `output` is gzipped if its name ends in .gz. On a line with
    several tasks, `task` makes a dialogue of each time that a caller went through that one.
    """
    check_writable(output)
    if Path(output).resolve().name.startswith(FILE):
        raise InputError(f"{output}: the corpus would replace a call database. Choose another name.")
    with closing(Database(data)) as db:
        try:
            return export_corpus(db, output, task)
        except Unavailable as error:
            raise InputError(f"{db.name}: the call database cannot be read: {error}") from None
