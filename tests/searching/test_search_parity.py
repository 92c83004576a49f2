"""A live search makes the decisions that its simulation makes, offers the same rows, and comes to the same score."""

import json
from collections import Counter
from dataclasses import replace

import jax
import numpy as np
import pytest
from searching.buses import DAWN

from sokhan.call.booking import BookingFrame
from sokhan.call.call import Call
from sokhan.call.kinds import compile_task
from sokhan.call.manager import DialogueManager
from sokhan.callers.rollout import record_calls
from sokhan.callers.search.world import search_world
from sokhan.dialogue.form import NOTHING, YES, Event
from sokhan.dialogue.search.answers import FAINT
from sokhan.dialogue.search.domain import Aside, Intent, SearchKind
from sokhan.dialogue.search.matches import ANY
from sokhan.dialogue.search.rules import SearchRules
from sokhan.language.acts import Act
from sokhan.language.checking import load_checked
from sokhan.task import ranges

CALLS = 200
VALUES = {
    "destination": ["Qom", "Shiraz", "Yazd"],
    "company": ["Arrow", "Comet", "Star"],
    "comfort": ["basic", "sleeper"],
    "departs": ["07:00", "09:00", "14:00", "21:00"],
}
PLAIN = SearchRules.usual(len(VALUES))


def _set(part, **settings):
    return replace(part, **{name: np.array([setting], np.float32) for name, setting in settings.items()})


TUNED = replace(
    _set(
        PLAIN,
        confirm_above=0.2,
        confirm_below=0.7,
        choose_within=0.45,
        offer_with=2,
        offer_within=3,
        open_below=1,
        suspects=1,
        vary_from=1,
    ),
    tracker=_set(PLAIN.tracker, accepts=0.35, passes=6, yields=0.3, no_wants_another=0.5, describes=2, strays=0.7),
)
"""Away from the plain rules, within the ranges that the learner searches."""


def load(folder, books):
    """The rows are in no order. Some are sold out, and the last two repeat others."""
    generator = np.random.default_rng(0)
    rows = [[*map(generator.choice, VALUES.values()), f"G{number}", number % 7] for number in range(40)]
    lines = [[*VALUES, "gate", "seats_left"], *rows, *rows[1:3]]
    (folder / "t.csv").write_text("\n".join(",".join(map(str, line)) for line in lines))
    slots = {name: {} for name in VALUES} | {"destination": {"required": True}}
    task = {"name": "t", "timezone": "UTC", "table": "t.csv", "slots": slots, "fields": ["gate", "seats_left"]}
    if books:
        slots["seats"], task["book"] = {"kind": "number", "min": 1, "max": 9, "up_to": "seats_left"}, ["seats"]
    (folder / "task.yaml").write_text(
        json.dumps(task | {"callers": {"errors": "noisy", "answer_flips": 0.2}, "max_turns": 16})
    )
    return load_checked(folder)


def named(ids):
    return {
        name: ranges.ANY if number == ANY else values[number]
        for (name, values), number in zip(VALUES.items(), ids, strict=True)
        if number != NOTHING
    }


def acts_of(heard, columns):
    """Ranked acts that a recogniser could have given for this observation."""
    form = heard.form
    acts = [
        Act("inform", name, value, float(confidences[list(VALUES).index(name)]))
        for ids, confidences in zip(form.values, form.confidences, strict=True)
        for name, value in named(ids).items()
    ]
    if heard.intent:
        acts.append(
            Act("bye" if heard.intent == Intent.BYE else "alternatives", confidence=float(heard.intent_confidence))
        )
    lead = float(form.answer_confidence)
    best = max([lead, *(act.confidence for act in acts)])
    if form.answer:  # its confidence is its lead over the opposite answer
        sure, kinds = max(lead, 0.51 * best), ("yes", "no") if form.answer == YES else ("no", "yes")
        acts += [Act(kinds[0], confidence=sure), *[Act(kinds[1], confidence=sure - lead)] * (sure > lead)]
    sure = best if form.answer or heard.intent or best >= FAINT else 1.0
    return acts + [
        Act("request", name, confidence=sure) for bit, name in enumerate(columns) if heard.questions >> bit & 1
    ]


def check_turn(call, action, index, gates):
    """`gates` has the live row that each simulated one has stood for."""
    if action.kind < Aside.NONE:
        kinds = {Aside.LEAVING_CHECK: ["leave"], Aside.GO_ON: ["go_on"], Aside.BOOKING: ["ask", "read_back"]}
        assert call.prompt.kind in kinds[int(action.kind)]
        assert isinstance(call.frames[-1], BookingFrame) == (action.kind == Aside.BOOKING)
        return
    live = jax.tree.map(lambda leaf: leaf[..., 0], call.decision.action)
    assert len(call.frames) == 1 and (live.choice, live.answers) == (action.choice, action.answers)
    assert live.ask.tolist() == action.ask.tolist() and (live.row == NOTHING) == (action.row == NOTHING)
    assert call.dialogues[0].checked == named(np.where(action.check, action.values, NOTHING))
    if action.row != NOTHING:
        assert named(index.cells[:, action.row]).items() <= call.row.items()
        assert gates.setdefault(int(action.row), call.row["gate"]) == call.row["gate"]


@pytest.mark.parametrize("books", [False, True], ids=["informs", "books"])
def test_a_live_search_makes_the_decisions_of_simulation(tmp_path, books):
    task = load(tmp_path, books)
    world, script, kinds, gates, skipped = search_world(task), compile_task(task), Counter(), {}, 0
    for policy in (PLAIN, TUNED):
        played = record_calls(world.domain, policy, world.caller, np.uint32(7), np.arange(CALLS, dtype=np.int32))
        (episodes, truth), manager = jax.device_get(played), DialogueManager(script, policy)
        for number in range(CALLS):
            call = Call.start(manager, DAWN)
            for step in range(episodes.length[number]):
                action, heard = jax.tree.map(
                    lambda leaf, at=(step, ..., number): leaf[at],
                    (episodes.decisions.action, episodes.observations),
                )
                kinds[int(action.kind)] += 1
                if not action.waits:
                    assert call.done and call.dialogues[0].steps[-1].decision.choice == action.choice
                    continue
                acts = acts_of(heard, task.columns)
                check_turn(call, action, world.domain.index, gates)
                if call.prompt.results.relaxes and call.prompt.ask == ("departs",) and heard.form.answer == YES:
                    skipped += 1  # live, that asks for the nearest time, and simulated rows have no distances
                    break
                if heard.form.event == Event.HANG_UP and not heard.intent:
                    call = call.hang_up()
                elif action.kind == Aside.BOOKING and heard.form.answer:
                    call = call.take([Act("inform", "seats", 1)]) if call.prompt.ask else call.take(acts).accepted()
                else:
                    call = call.take(acts)
            else:
                # Only the simulator knows whether the row was right, so the line takes any that was settled on.
                settled = call.dialogues[0].outcome == "completed"
                assert call.done and call.turns == truth.turns[number]
                assert call.episode().rewards.sum() == truth.score[number] + 20 * (settled - truth.successes[number])
                assert settled or not truth.successes[number] or not heard.intent
    unused = {Aside.GO_ON if books else Aside.BOOKING}
    assert set(kinds) >= {*SearchKind, *Aside} - unused
    assert len(set(gates.values())) == len(gates) > 20 and skipped <= 0.02 * 2 * CALLS
