"""What a policy does, as plain data. It runs on the released code and on today's."""

import random
from datetime import UTC, datetime

from sokhan import api
from sokhan.call.call import Call
from sokhan.corpus.dialogues import read_corpus
from sokhan.corpus.episodes import read_through
from sokhan.language.acts import Act
from sokhan.task.form import FormTask

TRIP = {"origin": "Tehran", "destination": "Shiraz"}
MISHEARD = {"origin": "Qom", "destination": "Yazd"}
CALLS, TURNS = 12, 6
STARTED = datetime(2027, 3, 1, 12, tzinfo=UTC)  # before any of the samples' buses has left


def behaviour(saved, corpus):
    """A form's or a search's decisions with set callers, or a conversation's chances on a corpus."""
    if isinstance(saved.task, FormTask):
        operator = api.ring(saved.task, saved).operator
        return [" / ".join(_decisions(operator, seed)) for seed in range(CALLS)]
    chances = read_through(saved.learner.policy, saved.task, read_corpus(corpus)[:2]).probabilities
    return [round(chance, 4) for chance in chances.ravel().tolist()]


def _decisions(operator, seed):
    call, dice = Call.start(operator, STARTED, seed), random.Random(seed)
    for _ in range(TURNS):
        prompt, confidence = call.prompt, 0.2 + 0.8 * dice.random()
        if call.done:
            return
        yield " ".join([call.action_name, *map(str, (prompt.check or prompt.offer or {}).values())])
        if call.submitting:
            return
        if prompt.offer:
            acts = [Act("yes")]
        elif prompt.check and not prompt.ask:
            acts = [Act("yes" if prompt.check.items() <= TRIP.items() else "no")]
        else:
            heard = TRIP if dice.random() < confidence else MISHEARD
            acts = [Act("inform", slot, heard[slot], confidence) for slot in prompt.ask or TRIP]
        call = call.take(acts)
