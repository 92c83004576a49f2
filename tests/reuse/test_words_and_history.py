"""Policies that read the user's words and the system's earlier actions. The dialogues are synthetic."""

import random
from dataclasses import replace

import numpy as np
import pytest

import sokhan
from sokhan.corpus.dialogues import Dialogue, Turn, action_names
from sokhan.corpus.episodes import read_through
from sokhan.learn.conversation.agreement import Agreement
from sokhan.learn.conversation.columns import action_columns, earlier_actions
from sokhan.learn.conversation.from_corpus import learn_from_corpus
from sokhan.learn.saving import policy_bytes, policy_from_bytes
from sokhan.reuse.clone import clone
from sokhan.reuse.default import default
from sokhan.reuse.method import Known, Reused
from sokhan.reuse.suiting import suits_dpra
from sokhan.studies.draws import Draw
from sokhan.studies.policy_reuse import sweep
from sokhan.studies.policy_reuse.protocol import Protocol, source_policy
from sokhan.studies.policy_reuse.variants import TRUE_RELATION, bare
from sokhan.task.conversation import ConversationTask

TOPICS = {
    "price": (["How much is it?", "Is it dear?", "What will I pay?", "And the fee?"], "That costs {} dollars."),
    "hours": (
        ["When do you open?", "Till how late?", "Are you shut at noon?", "And on Sunday?"],
        "We open at {} o'clock.",
    ),
    "place": (["Where are you?", "Which street?", "How do I get there?", "Is it far?"], "We are at {} Mill Road."),
}


def desk(count, seed, coarse=False, topics=tuple(TOPICS), cues=None):
    """Every act is the same, so only the words tell which answer comes."""
    rng = random.Random(seed)

    def turn(topic):
        text, say = rng.choice(TOPICS[topic][0][:cues]), TOPICS[topic][1].format(rng.randint(2, 11))
        return Turn(("question",), "tell" if coarse else topic, text, say=say)

    bye = Turn(("thanks",), "close", "Thanks.", say="Goodbye.")
    return [Dialogue(str(n), (*map(turn, rng.sample(topics, len(topics))), bye)) for n in range(count)]


def knowing(source, examples, task=None):
    saved, _ = learn_from_corpus(source, "source")
    return Known(
        saved.learner.policy,
        saved.task,
        source,
        examples,
        tuple(task.actions if task else action_names(examples)),
        task,
    )


def accuracy(method, known, dialogues):
    return Agreement.of(method(known).policy, known.task, dialogues).accuracy()


@pytest.mark.parametrize("learner", ["imitation", "network"])
def test_a_policy_from_a_corpus_reads_the_users_words_and_never_the_systems(learner):
    saved = policy_from_bytes(policy_bytes(learn_from_corpus(desk(40, 0), "desk", learner=learner)[0]), "p")
    test = desk(10, 1)
    assert sokhan.evaluate(saved, test).accuracy == 1
    silent = [replace(each, turns=tuple(replace(turn, say=None) for turn in each.turns)) for each in test]
    assert np.array_equal(
        *(read_through(saved.learner.policy, saved.task, each).probabilities for each in (test, silent))
    )


def test_a_policy_from_a_corpus_knows_what_it_did_last_as_the_fit_had_it():
    rounds = [
        Dialogue(str(n), tuple(Turn(("ok",) * (at % 2), "abc"[(n + at) % 3]) for at in range(9))) for n in range(12)
    ]
    saved, _ = learn_from_corpus(rounds, "rounds")
    assert sokhan.evaluate(saved, rounds).accuracy > 8 / 9
    rounds[0] = replace(rounds[0], turns=(Turn((), "unheard of"), *rounds[0].turns))
    fitted = earlier_actions(saved.task.acts, rounds, action_columns(list(saved.task.actions), rounds))
    assert np.allclose(read_through(saved.learner.policy, saved.task, rounds).states[:, -fitted.shape[1] :], fitted)


def test_one_example_and_the_systems_sentences_teach_words_that_only_the_source_has():
    known, test = knowing(desk(60, 0, coarse=True), desk(1, 1, cues=1)), desk(20, 2)
    assert accuracy(default, known, test) == 1
    assert accuracy(clone, known, test) < 0.6


def test_a_wording_in_the_task_file_stands_in_for_an_example():
    source = [
        replace(each, turns=tuple(replace(turn, acts=(turn.say[:4],)) for turn in each.turns))
        for each in desk(60, 0, True)
    ]
    examples = [
        Dialogue("e", (Turn(("That",), "price", say="That costs 3 dollars."), Turn(("Good",), "close", say="Bye.")))
    ]
    actions = {"price": {}, "close": {}, "hours": {"say": "The shop opens at nine."}}
    known = knowing(source, examples, ConversationTask(name="desk", actions=actions))
    asked = Dialogue("t", (Turn(("We o",), "hours", "When do you open?"), Turn(("That",), "price", "Is it dear?")))
    assert accuracy(default, known, [asked]) == 1


def test_one_dialogue_shows_that_actions_repeat_even_those_that_it_never_repeats():
    def runs(*actions):
        return Dialogue("d", tuple(Turn((), action) for action in actions))

    known = knowing([runs(*"xxxxxx")] * 3, [runs(*"aaaaaaaabbbbbbbc")])
    assert accuracy(default, known, [runs(*"cccccccccc")]) >= 0.8


def test_the_bigram_and_the_floor_are_worked_out_from_the_examples_alone():
    target = [Dialogue(name, tuple(Turn((), action) for action in name)) for name in ("ababa", "abbc")]
    assert Draw(target, np.array([0])).baselines() == {
        "commonest_error": 0.75,
        "bigram_error": 0.5,
        "unshown_error": 0.25,
    }


def test_reuse_says_when_the_examples_cannot_affect_a_method():
    known = knowing(source := desk(12, 0, coarse=True), examples := desk(2, 1))
    fixed, saved = clone(known), learn_from_corpus(source, "source")[0]

    def sentences(method):
        return " ".join(sokhan.reuse(saved, source=source, target=examples, method=method).trust.sentences())

    assert "hardly affect" in sentences(lambda known: Reused(fixed.policy))
    assert "hardly affect" not in sentences("clone")


def test_the_default_turns_to_dpra_only_for_haphazard_examples():
    def suits(effects, skill):
        tasks = [sweep.varied(name, effects, each) for name, each in (("health", 0.2), ("health-new", skill))]
        source, target = sokhan.synthesise(tasks[0]), sokhan.synthesise(tasks[1])
        return suits_dpra(bare(Protocol(*tasks, source, target, policy, 0).known(24, 0)))

    task = sweep.varied("health", "distinct", 0.2)
    policy = source_policy(task, sokhan.synthesise(task), 0)
    assert (suits("distinct", 0.2), suits("distinct", 0.8), suits("alike", 0.2)) == (True, False, True)


def test_the_sweep_draws_every_method_and_the_true_relation_needs_no_examples(tmp_path, monkeypatch):
    monkeypatch.setattr(sweep, "METHODS", ("clone", TRUE_RELATION))
    monkeypatch.setattr(sweep.Sweep, "cells", lambda self: [("distinct", 0.2, 0)])
    monkeypatch.setattr(sweep, "EFFECTS", ("distinct",))
    rows = sweep.reproduce(sweep.Sweep((0.2,), (1, 4), 1), tmp_path, 0, lambda count: None, 1).rows
    cloned, _, first, second = (row["reward"] for row in rows)
    assert first == second > cloned + 30
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


class Recall:
    """The action that followed the same words in an example."""

    def __init__(self, known):
        self.actions = {turn.text: turn.action for dialogue in known.examples for turn in dialogue.turns}

    def choose(self, earlier, turn):
        assert (turn.action, turn.say, turn.reward) == ("", None, None) and all(each.say for each in earlier)
        return self.actions[turn.text]


class Stubborn(Recall):
    def choose(self, earlier, turn):
        return "price"


def test_compare_takes_a_policy_class_and_shows_it_nothing_of_the_answer(tmp_path):
    source, target = desk(10, 0, coarse=True), desk(12, 1, cues=1)
    old = sokhan.learn_corpus(source).policy
    (row,) = sokhan.compare(old, source, target, tmp_path, methods=[Recall], examples=[6], draws=2).rows
    assert (row["method"], row["error"]) == ("Recall", 0) and row["bigram_error"] > 0.3
    with pytest.raises(sokhan.InputError, match=r"Stubborn\.choose gave 'price', which is not one of known\.actions"):
        sokhan.compare(old, source, target, tmp_path, methods=[Stubborn], examples=[6], draws=2)
    with pytest.raises(sokhan.InputError, match="'compare' takes any"):
        sokhan.reuse(old, source=source, target=target, method=Recall)
