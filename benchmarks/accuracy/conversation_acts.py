"""How well a conversation's examples tell its acts apart, on people's sentences about other things.

    python -m benchmarks.accuracy.conversation_acts DIR SERVICE...

DIR has a file of Schema-Guided Dialogue for each service. A turn that only affirms, negates or requests is taken for
`health`'s Accept, Reject or Question. The baseline is the nearest example by the same sentence encoder.
"""

from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import typer

from sokhan.corpus.dialogues import all_turns
from sokhan.corpus.sgd import SgdOptions, read_sgd
from sokhan.language.acts import Hypothesis
from sokhan.language.routing.encoders import encoder_for
from sokhan.language.understanding import Understander, best_values
from sokhan.studies.policy_reuse.protocol import bundled
from sokhan.studies.report import markdown_table
from sokhan.task.conversation_line import ACT_SLOT, ConversationLine

MEANT = {"AFFIRM": "Accept", "AFFIRM_INTENT": "Accept", "NEGATE_INTENT": "Reject", "REQUEST": "Question"}
_FLAGS = {"NO_INTENT", "SLOT_MISSING", "TRANSACTION"}


def main(folder: Path, services: list[str]) -> None:
    task, sentences = bundled("health"), dict[str, str]()
    for name in services:
        for turn in all_turns(read_sgd(next(folder.glob(f"{name}.json*")), SgdOptions()).dialogues):
            if turn.text and len(acts := set(turn.acts) - _FLAGS) == 1 and (act := acts.pop()) in MEANT:
                sentences[turn.text] = MEANT[act]
    understander, encoder = Understander(ConversationLine.of(task)), encoder_for(task)
    assert encoder
    read = (understander.understand([Hypothesis(text)], None, datetime.now(UTC)) for text in sentences)
    ours, truth = np.array([str(best_values(acts).get(ACT_SLOT)) for acts in read]), np.array([*sentences.values()])
    owners, examples = zip(*((act, text) for act, texts in task.examples.items() for text in texts), strict=True)
    nearest = np.array(owners)[(encoder.of_corpus([*sentences]) @ encoder.of_examples(examples).T).argmax(axis=1)]
    rows = [
        [act, own.sum(), *(f"{share[own].mean():.1%}" for share in (ours == act, ours == "None", nearest == act))]
        for act, own in ((act, truth == act) for act in dict.fromkeys(MEANT.values()))
    ]
    print(markdown_table(["Act", "Sentences", "Right", "No act", "The nearest example"], rows))


if __name__ == "__main__":
    typer.run(main)
