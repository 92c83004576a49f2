"""However a caller moves between tasks, and whatever the policies do, nothing is submitted without its read-back."""

import random
from collections import Counter
from functools import cache

from routing.office import Talk, office

from sokhan.call.manager import DialogueManager
from sokhan.dialogue.beliefs import SlotTracker
from sokhan.dialogue.form import per_action
from sokhan.dialogue.turn import Policy
from sokhan.language.acts import Act

VALUES = {
    "destination": ["Shiraz", "Yazd"],
    "round_trip": [True, False],
    "returning": ["2027-03-05", "2027-03-06"],
    "day": ["2027-03-05", "2027-03-06"],
    "passenger": ["Sara", "Nima"],
    "name": ["Sara", "Nima"],
    "reference": ["1111", "2222", "1111", "9999"],
}
VERDICTS = [{"do": "accepted", "reference": "1111"}] * 4 + [{"do": "refused", "slots": []}, {"do": "unanswered"}]


class Hasty(Policy):
    """It would submit at every turn, and otherwise read back."""

    tracker: SlotTracker

    def probabilities(self, state, allowed):
        seldom = dict.fromkeys(("ask_several", "echo", "echo_several", "confirm", "choose", "keypad"), 0.1)
        return per_action(ask=10.0 * ~state.known + 0.1, **seldom, read_back=100.0, submit=1e6, hand_off=1e-6)


def hasty_line():
    @cache
    def subtask(name):
        script = office().script.subtask(name)
        return DialogueManager(script, None if script.task.searched else Hasty(SlotTracker.usual(len(script.slots))))

    return DialogueManager(office().script, subtask=subtask)


def random_acts(chance, call):
    def value(slot, task=None):
        return Act("inform", slot, chance.choice(VALUES[slot]), sure, task)

    sure, slots = chance.choice([1, 1, 1, 0.9, 0.6]), call.operator.script.slots
    acts = [value(slot) for slot in call.prompt.ask if slot in VALUES and chance.random() < 0.9]
    acts += [value(slot) for slot in slots if slot in VALUES and chance.random() < 0.04]
    if chance.random() < (0.7 if "task" in call.prompt.ask else 0.12):
        wish = chance.choice(call.line.script.task.offered)
        acts.append(Act("inform", "task", wish, sure))
        acts += [value(slot, wish) for slot in call.line.script.subtask(wish).slots if chance.random() < 0.4]
    others = ["yes"] * 14 + ["no", "no", "drop", "repeat", "restart", "side", "undo"]
    if not acts or chance.random() < 0.2:
        kind = chance.choice(others)
        acts.append(Act(kind, None, "luggage" if kind == "side" else None, sure))
    return acts


def test_each_submission_is_what_that_task_has_just_read_back_and_had_a_yes_to():
    line, submitted, resumed = hasty_line(), Counter(), 0
    for seed in range(40):
        chance, talk = random.Random(seed), Talk(line=line)
        while not talk.call.done and talk.call.turns < 50:
            before, count = talk.call, len(talk.submitted)
            talk.take(acts := random_acts(chance, before), chance.choice(VERDICTS))
            resumed += talk.call.task in before.agenda.parked
            for task, values in talk.submitted[count:]:
                assert (before.task, before.prompt.kind, before.prompt.check) == (task, "read_back", values)
                assert "yes" in [act.kind for act in acts]
                assert ("returning" in values) == values.get("round_trip", False)
                if task == "new_day":
                    assert values["reference"] == before.stack.earlier["move"]["reference"] != "9999"
                submitted[task] += 1
        assert talk.replayed() == talk.reply
    assert min(submitted[task] for task in ("book", "cancel", "move", "new_day")) >= 5 and resumed >= 20
