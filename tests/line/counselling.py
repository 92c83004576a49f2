"""`health` as a file to edit, and an operator who corrects its calls."""

import json

from line.ringing import Caller, ok

from sokhan.studies.policy_reuse.protocol import bundled

SENTENCES = {
    "Accept": "Yes, I will do that.",
    "Reject": "No, I won't.",
    "Question": "Why?",
    "Hesitate": "I am not sure.",
}
OLD, NEW = (bundled(name).model_dump(mode="json", exclude_defaults=True) for name in ("health", "health-new"))
# Names and parents alone, so that only corrections can tell the siblings apart.
SPLIT = {
    name: {key: part for key, part in NEW["actions"][was].items() if key in ("parent", "say", "ends")}
    for name, was in zip(
        ("change", "open", "argue", "reply", "close"),
        ("Offer_Change", "Offer_New", "Framing_Argue", "Framing_Answer", "End_Dialog"),
        strict=True,
    )
}
RIGHT = {None: "open", "Hesitate": "change", "Reject": "argue", "Question": "reply"}


def write_health(folder, split=False, **keys):
    file, actions = folder / "task.yaml", {"actions": SPLIT, "callers": {}} if split else {}
    file.write_text(json.dumps(OLD | actions | keys))
    return file


def action_in(reply):
    return next(act["value"] for act in reply["acts"] if act["act"] == "action")


def talk(client, *acts):
    """The call's id and its actions. The caller then hangs up, unless it has ended."""
    caller = Caller(client)
    actions = [action_in(caller.reply), *(action_in(caller.say(SENTENCES[act])) for act in acts)]
    caller.hang_up()
    return caller.id, actions


def correct(client, call, turn, action):
    return client.post(f"/v1/operator/calls/{call}/corrections", json={"turn": turn, "action": action})


def correct_four_calls(client):
    for acts in (["Question"], ["Hesitate", "Reject"], ["Reject", "Question"], ["Hesitate"]):
        call, _ = talk(client, *acts)
        for turn, act in enumerate([None, *acts], 1):
            ok(correct(client, call, turn, RIGHT[act]))


def knows_the_new_actions(client):
    acts = ["Question", "Reject", "Hesitate", "Question"]
    return talk(client, *acts)[1] == [RIGHT[act] for act in (None, *acts)]
