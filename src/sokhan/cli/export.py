"""`sokhan export`: write a line's stored calls as a corpus."""

from pathlib import Path
from typing import Annotated

import typer

from sokhan.cli.common import Json, Seed, print_json


def export(
    data: Annotated[
        str, typer.Option(metavar="DIR_OR_URL", envvar="SOKHAN_DATA", help="The line's folder or postgresql:// URL.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The corpus; gzipped if named .gz.")],
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Write a line's stored calls as a corpus, with private slots masked."""
    from contextlib import closing
    from dataclasses import asdict

    from sokhan.errors import InputError
    from sokhan.files.writing import check_writable
    from sokhan.line.insight.export import export_corpus
    from sokhan.line.store.database import FILE, Database, Unavailable

    check_writable(output)
    if output.resolve().name.startswith(FILE):
        raise InputError(f"{output}: the corpus would replace a call database. Choose another name.")
    with closing(Database(data)) as db:
        try:
            exported = export_corpus(db, output)
        except Unavailable as error:
            raise InputError(f"{db.name}: the call database cannot be read: {error}") from None
    if as_json:
        print_json(asdict(exported))
        return
    print(f"Wrote {output}: {exported.dialogues:,} dialogues, {exported.turns:,} turns.")
    if exported.left_out:
        print(f"Calls left out as still open, cut short or expired: {exported.left_out:,}.")
