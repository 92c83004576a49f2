"""Actions and events are stored by name, so their numbers in the code may change."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import jax
import pytest
from released import meanings
from released.test_stored_parts import edit_header

import sokhan
from sokhan import api
from sokhan.call import moves
from sokhan.dialogue.conversation.networks import Dense
from sokhan.dialogue.form import NOTHING
from sokhan.dialogue.search.matches import ANY
from sokhan.dialogue.slot_network import SlotNetwork
from sokhan.errors import InputError
from sokhan.language.acts import Act
from sokhan.learn.saving import load_policy, save_policy
from sokhan.line.episode_log import logged_episode, read_episode, upgraded, with_verdict

ROTATED = {
    "dialogue/form.py": [
        ("ASK", "CONFIRM", "ASK_SEVERAL", "KEYPAD"),
        ("SUBMIT", "HAND_OFF"),
        ("ACCEPTED", "REPEAT", "HANG_UP", "REFUSED"),
    ],
    "dialogue/search/domain.py": [("ASK", "CONFIRM", "CHOOSE"), ("ANOTHER", "BYE")],
}


def rotate(source, members):
    """Put each of these members of an enum in the next one's place."""
    before = dict(zip(members[1:] + members[:1], members, strict=True))
    source, count = re.subn(rf"(?m)(?<=^    )({'|'.join(members)})(?= = \d)", lambda found: before[found[1]], source)
    assert count == len(members)
    return source


def alike(one, other):
    (leaves, structure), expected = jax.tree.flatten(one), jax.tree.flatten(other)
    return leaves and (leaves, structure) == (pytest.approx(expected[0], abs=0.001), expected[1])


def test_all_that_is_stored_keeps_its_meaning_when_the_enums_are_reordered(samples, tmp_path):
    meanings.store_again()
    package = shutil.copytree(Path(sokhan.__file__).parent, tmp_path / "reordered" / "sokhan")
    for name, rotations in ROTATED.items():
        for members in rotations:
            (package / name).write_text(rotate((package / name).read_text(), members))
    env = os.environ | {"PYTHONPATH": str(package.parent)}
    ran = subprocess.run([sys.executable, meanings.__file__], env=env, stdout=subprocess.PIPE, check=True)
    reordered, today = json.loads(ran.stdout), meanings.meanings()

    assert reordered["kinds"][:2] == ["KEYPAD", "CONFIRM"]
    assert today["search calls again"] == today["search calls released"]
    assert today["form calls again"] == today["form calls released"]
    assert [name for name, meaning in today.items() if not alike(reordered["meanings"][name], meaning)] == []


@pytest.mark.parametrize("kind", meanings.SPACES)
def test_an_episode_is_stored_with_the_fields_that_the_release_gave_it(samples, kind):
    """A change to these needs a new version, and a step in `upgraded`."""
    manager, stored = meanings.released_line(kind)
    calls = [meanings.replayed(manager, made)[-1] for made in stored["calls"]]
    today = [logged_episode(call) | {"unseen_turns": 0} for call in calls if call.outcome == "completed"]
    today = [{key: part for key, part in lesson.items() if key != "searched"} for lesson in today]
    released = [upgraded(lesson) for lesson in stored["lessons"]]
    assert today and all(
        lesson in released or with_verdict(lesson, False, [False] * 4, True) in released for lesson in today
    )


def test_a_move_and_an_episode_name_their_actions():
    call = api.ring("ticket-paper")
    move = moves.taking([Act("inform", "origin", "Qom", 0.5)])
    call = moves.make(call, move)
    assert moves.noted(move, call) == {
        "version": 2,
        "do": "take",
        "acts": [{"kind": "inform", "slot": "origin", "value": "Qom", "confidence": 0.5}],
        "action": "confirm",
        "slot": "origin",
        "probability": 1.0,
    }
    lesson = logged_episode(call.hang_up())
    assert (lesson["action"]["kind"], lesson["action"]["slot"]) == (["ask", "confirm"], [0, 0])
    assert lesson["observation"]["event"] == ["none", "hang_up"]

    with pytest.raises(InputError, match="a newer Sokhan"):
        moves.make(call, move | {"version": 3})
    with pytest.raises(InputError, match="a newer Sokhan"):
        read_episode(call.operator.script.domain, lesson | {"version": 3})


def test_what_is_stored_by_number_or_place_stays_put():
    assert (NOTHING, ANY) == (-1, 2**30)
    # Adam's moments are flattened in this order.
    assert [field.name for field in fields(SlotNetwork)] == ["slot", "call", "heads", "slot_heads"]
    assert [field.name for field in fields(Dense)] == ["weight", "bias"]


def test_a_policy_with_an_action_that_is_not_known_is_refused(samples):
    save_policy("form.policy", load_policy("form.policy"))
    edit_header(Path("form.policy"), lambda header: header["actions"]["whole"].append("transfer"))
    with pytest.raises(InputError, match=r"its actions are not this Sokhan's \(transfer\)"):
        load_policy("form.policy")
