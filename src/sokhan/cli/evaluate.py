"""`sokhan evaluate`: test a policy on a corpus."""

from pathlib import Path
from typing import Annotated

import typer

import sokhan
from sokhan.cli.common import Json, Seed, fields_of, print_json
from sokhan.cli.progress import progress_bar

_SHOWN_ACTIONS = 20


def evaluate(
    policy: Annotated[Path, typer.Argument(metavar="POLICY", help="A saved policy.")],
    corpus: Annotated[Path, typer.Option(metavar="FILE", help="Dialogues that it did not learn from.")],
    as_json: Json = False,
    seed: Seed = 0,
) -> None:
    """Count how often a policy takes the action that a corpus logged, and on a line's export estimate its score."""
    found = sokhan.evaluate(policy, corpus, progress_bar=progress_bar)
    if as_json:
        print_json(fields_of(found))
    elif isinstance(found, sokhan.FormEvaluation):
        _print_form(found)
    else:
        _print_conversation(found)


def _print_form(found: "sokhan.FormEvaluation") -> None:
    print(f"Replayed {found.turns:,} turns of {found.dialogues:,} calls.")
    if found.logged_score is not None:
        print(f"They scored {found.logged_score:.2f} a call.")
        if found.interval:
            low, high = found.interval
            print(f"The policy would have scored {found.score:.2f} (95% interval {low:.2f} to {high:.2f}).")
    elif found.joint_accuracy is None:
        print("No call is labelled, so the values that the tracker holds cannot be scored.")
    else:
        print(f"Every slot is right after {found.joint_accuracy:.1%} of the {found.labelled_turns:,} labelled turns.")
        print(*(f"{share:8.1%}  {slot}" for slot, share in found.slot_accuracy.items()), sep="\n")
    print(f"The policy would do as the logged line did after {found.accuracy:.1%} of turns.", *found.notes, sep="\n")


def _print_conversation(found: "sokhan.ConversationEvaluation") -> None:
    print(f"Accuracy {found.accuracy:.1%} on {found.turns:,} turns of {found.dialogues:,} dialogues.")
    print(f"Always taking the commonest action gets {found.commonest:.1%}.\n\n   Turns   Right  Logged action")
    for name, row in sorted(found.actions.items(), key=lambda entry: -entry[1]["turns"])[:_SHOWN_ACTIONS]:
        unknown = " (not on its menu)" if name in found.unknown_actions else ""
        print(f"{row['turns']:8,}  {row['accuracy']:6.1%}  {name}{unknown}")
    if found.unknown_acts:
        print(f"\nActs that it does not know were passed over: {', '.join(found.unknown_acts[:_SHOWN_ACTIONS])}.")
