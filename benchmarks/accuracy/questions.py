"""Questions in Schema-Guided Dialogue: a yes that comes with one, and values that are only asked about.

    python -m benchmarks.accuracy.questions DATA [--part held-out] [--spoken] [--show N]

DATA holds sgd/ and sgd-more/. `--spoken` takes out capitals and punctuation, as a recogniser may. The baseline cuts off
every sentence that ends in a question mark, and has the same grammar read the rest.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.accuracy.sgd import NOW, Part, Turn, services
from sokhan.language.acts import Act, Hypothesis, Prompt
from sokhan.language.understanding import Understander, best_answer, best_values

METHODS = ("grammar alone", "question marks", "clauses")
_MARKED = re.compile(r"[^.!?,]*\?")
_PUNCTUATION = re.compile(r"[,.!?;](?!\d)")

Reading = Callable[[str, Prompt], list[Act]]


class _NoClauses:
    def read(self, text: str, prompt: Prompt, parse: object, read: Callable[[str], list[Act]], *_: object) -> list[Act]:
        return read(text)


def readings(understander: Understander) -> dict[str, Reading]:
    reader = understander.questions

    def understood(questions: object, text: str, prompt: Prompt) -> list[Act]:
        understander.questions = questions  # type: ignore[assignment]
        return understander.parse([Hypothesis(text)], prompt, NOW)

    def by_marks(text: str, prompt: Prompt) -> list[Act]:
        rest = _MARKED.sub("", text).strip(" ,")
        return [*understood(_NoClauses(), rest, prompt), *[Act("question")] * ("?" in text)]

    return {
        "grammar alone": lambda text, prompt: understood(_NoClauses(), text, prompt),
        "question marks": by_marks,
        "clauses": lambda text, prompt: understood(reader, text, prompt),
    }


def verdicts(turn: Turn, acts: Sequence[Act], alone: Sequence[Act]) -> Iterator[tuple[str, bool]]:
    """The measures that this turn counts for. `alone` is what the grammar makes of the whole sentence."""
    values, asks = best_values(acts), any(act.kind == "question" for act in acts)
    if "REQUEST" in turn.acts:
        yield "questions that are found", asks
        yield "questions that give a new value", bool(values.items() - turn.prompt.held.items() - turn.values.items())
        if "AFFIRM" in turn.acts and turn.prompt.kind == "read_back":
            yield "yeses with a question, read as both", asks and best_answer(acts) == "yes"
            yield "yeses with a question, read as a no", best_answer(acts) == "no"
    elif turn.values:
        if found := turn.values.items() & best_values(alone).items():
            yield "informing turns that lose a value", bool(found - values.items())
        yield "informing turns taken for a question", asks
    elif "AFFIRM" in turn.acts:
        yield "plain yeses taken for a question", asks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", type=Part, choices=list(Part), default=Part.DEVELOPMENT)
    parser.add_argument("--spoken", action="store_true")
    parser.add_argument("--asking", action="store_true", help="give only the context that `understand --asking` does")
    parser.add_argument("--every", type=int, default=1, help="score one turn in so many")
    parser.add_argument("--show", type=int, default=0, help="print so many of each service's mistakes")
    options = parser.parse_args()
    hits, totals = Counter[tuple[str, str]](), Counter[str]()
    # With every slot that users give, so that there are values to be asked about.
    for service in services(options.data, options.part, fewest_questions=0):
        read, shown = readings(Understander(service.task())), Counter[str]()
        for labelled in list(service.turns())[:: options.every]:
            turn = labelled._replace(prompt=labelled.question) if options.asking else labelled
            if not (turn.values or turn.acts & {"REQUEST", "AFFIRM"}):
                continue
            text = _PUNCTUATION.sub(" ", turn.text).lower() if options.spoken else turn.text
            acts = {method: read[method](text, turn.prompt) for method in METHODS}
            for method in METHODS:
                for measure, hit in verdicts(turn, acts[method], acts[METHODS[0]]):
                    hits[measure, method] += hit
                    totals[measure] += method == METHODS[0]
                    if method == METHODS[-1] and hit != measure.endswith(("found", "both")):
                        shown[measure] += 1
                        if shown[measure] <= options.show:
                            print(f"{service.name}: {measure}: {text}")
    print("| | Turns |", " | ".join(METHODS), "|\n|---|---|---|---|---|")
    for measure, total in sorted(totals.items()):
        print(f"| {measure} | {total} |", " | ".join(f"{hits[measure, each] / total:.1%}" for each in METHODS), "|")


if __name__ == "__main__":
    main()
