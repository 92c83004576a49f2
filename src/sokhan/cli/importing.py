"""`sokhan import`: turn outside data into a corpus."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sokhan
from sokhan.cli.common import Json, Seed, print_json

_SHOWN_ACTIONS = 20
_GENERAL = ("format_name", "path", "output", "ontology", "task_out", "test_out", "test_share", "as_json", "seed")


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def import_(
    context: typer.Context,
    format_name: Annotated[str, typer.Argument(metavar="FORMAT", help="sgd, dstc, convlab or table.")],
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file, folder or archive to read.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The corpus; gzipped if named .gz.")],
    rename: Annotated[list[str] | None, _option("OLD=NEW", "Rename or merge actions. OLD may hold *.")] = None,
    test_out: Annotated[Path | None, _option("FILE", "Set some dialogues aside here, for testing.")] = None,
    test_share: Annotated[float | None, _option("SHARE", "How many of them. [0.2]")] = None,
    service: Annotated[list[str] | None, _option("NAME", "sgd: keep this service.")] = None,
    coarse: Annotated[bool, typer.Option("--coarse", help="sgd: 4 coarse actions in place of 9 fine ones.")] = False,
    schema: Annotated[Path | None, _option("FILE", "sgd: the schema, if it is not beside the dialogues.")] = None,
    ontology: Annotated[Path | None, _option("FILE", "dstc: the slots and values for --task-out.")] = None,
    task_out: Annotated[Path | None, _option("FILE", "dstc: also write a task. [values: those in the logs]")] = None,
    split: Annotated[list[str] | None, _option("NAME", "convlab: keep this split, such as train.")] = None,
    domain: Annotated[list[str] | None, _option("NAME", "convlab: keep dialogues with this domain.")] = None,
    slots: Annotated[bool, typer.Option("--slots", help="convlab: name acts by slot too, as inform(area).")] = False,
    merge_domains: Annotated[bool, typer.Option("--merge-domains", help="convlab: no domains in the names.")] = False,
    dialogue: Annotated[str | None, _option("COLUMN", "table: the dialogue's name. [dialogue]")] = None,
    speaker: Annotated[str | None, _option("COLUMN", "table: who speaks. [speaker]")] = None,
    system: Annotated[list[str] | None, _option("NAME", "table: the speaker that is the system. [system]")] = None,
    act: Annotated[list[str] | None, _option("COLUMN", "table: the user's acts, split on |. [act]")] = None,
    action: Annotated[list[str] | None, _option("COLUMN", "table: the system's action. [as --act]")] = None,
    subtype: Annotated[list[str] | None, _option("ACTION=COLUMN", "table: split an action by a column.")] = None,
    utterance: Annotated[str | None, _option("COLUMN", "table: its number. Rows that share one vote.")] = None,
    text: Annotated[str | None, _option("COLUMN", "table: the words. [text]")] = None,
    reward: Annotated[str | None, _option("COLUMN", "table: what a system row earned. [reward]")] = None,
    label: Annotated[list[str] | None, _option("COLUMN", "table: a hidden label of the user.")] = None,
    where: Annotated[list[str] | None, _option("COLUMN=VALUE", "table: keep these rows.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="table: join the system's consecutive rows.")] = False,
    openface: Annotated[str | None, _option("COLUMN", "table: the path of an OpenFace CSV.")] = None,
    opensmile: Annotated[
        str | None, _option("COLUMN", "table: the path of an openSMILE ARFF or CSV, or a WAV.")
    ] = None,
    start: Annotated[str | None, _option("COLUMN", "table: when it starts in a longer recording.")] = None,
    end: Annotated[str | None, _option("COLUMN", "table: when it ends in a longer recording.")] = None,
    action_unit: Annotated[list[str] | None, _option("NAME", "table: an OpenFace column, such as AU12_r.")] = None,
    language: Annotated[str | None, _option("CODE", "table: en or fa, for a file that is not Unicode.")] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Turn Schema-Guided Dialogue, DSTC call logs, ConvLab-3 data or a table of utterances into a corpus."""
    options = {name: value for name, value in context.params.items() if value and name not in _GENERAL}
    files = {"ontology": ontology, "task_out": task_out, "test_out": test_out}
    imported = sokhan.import_corpus(format_name, path, output, test_share=test_share, seed=seed, **files | options)
    if as_json:
        actions = imported.actions
        counts = {"dialogues": len(imported.dialogues), "turns": actions.total(), "acts": imported.acts}
        counts |= {"test_dialogues": len(imported.test)} if test_out else {}
        print_json(counts | {"actions": actions, "features": imported.features, "notes": imported.notes})
        return
    _print_counts(imported, output)
    if test_out:
        print(f"Wrote {test_out}: {len(imported.test):,} other dialogues, for testing.")
    if task_out:
        print(f"Wrote {task_out}. Next: sokhan learn {task_out} --corpus {output} -o POLICY")


def _print_counts(imported: "sokhan.ImportedCorpus", output: Path) -> None:
    dialogues, actions, acts = imported.dialogues, imported.actions, imported.acts
    print(f"Wrote {output}: {len(dialogues):,} dialogues, {actions.total():,} turns, {len(acts):,} user acts.")
    for name, width in imported.features.items():
        print(f"{width:,} {name} features a turn.")
    print(*(f"{count:8,}  {name}" for name, count in actions.most_common(_SHOWN_ACTIONS)), sep="\n")
    if len(actions) > _SHOWN_ACTIONS:
        print(f"and {len(actions) - _SHOWN_ACTIONS:,} rarer actions, which --rename can merge.")
    for note in imported.notes:
        print(note)
