"""`sokhan reuse`: carry a policy over to new actions."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, Seed, fields_of, print_json

_LEAST_SHOWN = 0.05


def reuse(
    policy: Annotated[Path, typer.Argument(metavar="POLICY", help="The saved policy to carry over.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where the new policy goes.")],
    source: Annotated[Path | None, typer.Option(metavar="CORPUS", help="Dialogues with the policy's actions.")] = None,
    target: Annotated[Path | None, typer.Option(metavar="CORPUS", help="Examples with the new actions.")] = None,
    task: Annotated[str | None, typer.Option("--task", metavar="TASK", help="The new task, or LINE:NAME.")] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="A method's name, or FILE.py:FUNCTION.")] = "default",
    picture: Annotated[
        Path | None, typer.Option("--heat-map", metavar="PNG", help="Where the heat map goes. [FILE.png]")
    ] = None,
    check: Annotated[
        bool | None, typer.Option(help="Run again with examples held out. [for default and clone]", show_default=False)
    ] = None,
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Carry a policy over to new actions from a few example dialogues, or to a form or a table with other slots."""
    done = sokhan.reuse(
        policy,
        source=source,
        target=target,
        task=task,
        method=method,
        output=output,
        heat_map=picture,
        check=check,
        seed=seed,
    )
    if as_json:
        print_json({"method": method} | fields_of(done, "policy"))
    elif isinstance(done, sokhan.FormReuse):
        print(*done.changes, f"Saved in {output}.", sep="\n")
    else:
        relation = _table(done.relation, done.trust.examples) if done.relation else [f"'{method}' finds no relation."]
        drawn = f", with a heat map in {done.heat_map}" if done.heat_map else ""
        print(*relation, "", *done.trust.sentences(), f"\nSaved in {output}{drawn}.", sep="\n")


def _table(relation: dict[str, dict[str, float]], examples: dict[str, int]) -> list[str]:
    old, new = max(13, *map(len, relation)), max(10, *map(len, examples))
    lines = [f"{'Source action':{old}}  {'New action':{new}}  Share  Examples"]
    for source, shares in relation.items():
        ranked = sorted(shares, key=lambda name: -shares[name])
        heirs = [name for name in ranked if shares[name] >= _LEAST_SHOWN] or ranked[:1]
        for name in heirs:
            first = source if name == heirs[0] else ""
            lines.append(f"{first:{old}}  {name:{new}}  {shares[name]:5.0%}  {examples[name]:8,}")
    return lines
