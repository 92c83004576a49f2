"""The baseline that reuses nothing: imitate the examples."""

from sokhan.dialogue.likeliest import likeliest
from sokhan.errors import InputError
from sokhan.learn.conversation.columns import action_columns
from sokhan.learn.conversation.correcting import folds_of
from sokhan.learn.conversation.imitation import Design, Imitation, imitate
from sokhan.regression import on_one_thread
from sokhan.reuse.method import Known, Reused

PLAIN = Imitation(penalty=0.03, features=1.0)
"""The best on the development services of Schema-Guided Dialogue, where any history does harm."""
FULLER = [Imitation(penalty, features=1.0, last_action=1.0, recent_actions=2.0, words=1.0) for penalty in (0.3, 10.0)]
_LEAD = 0.02


def clone(known: Known, settings: Imitation | None = None) -> Reused:
    if not known.examples:
        raise InputError("the method 'clone' needs at least one example dialogue. Give some with --target.")
    return Reused(likeliest(imitate(known.task, known.examples, settings or _chosen(known))))


@on_one_thread
def _chosen(known: Known) -> Imitation:
    """It reads earlier actions and words where that clearly helps on the examples, a stretch held out at a time."""
    taken = action_columns(known.actions, known.examples)
    if not (folds := folds_of(len(taken))):
        return PLAIN

    def accuracy(settings: Imitation) -> float:
        design, right = Design.of(known.task, known.examples, settings, taken), 0.0
        for held in folds:
            scores = design.inputs[held] @ design.fitted(taken, settings.penalty, ~held)
            right += (scores.argmax(axis=1) == taken[held].argmax(axis=1)).sum()
        return right / len(taken) + _LEAD * (settings is PLAIN)

    return max([PLAIN, *FULLER], key=accuracy)
