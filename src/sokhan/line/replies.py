"""What the caller is told, and what the transcript keeps of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sokhan.call.call import Call
from sokhan.call.frame import Done
from sokhan.language.acts import EVIDENCE, Act, Prompt
from sokhan.language.wording.segments import Segment, SystemAct, SystemUtterance
from sokhan.language.wording.system_acts import act, for_each, plain_acts, requests
from sokhan.line.masking import masked_say, masked_speech
from sokhan.line.privacy import privacy_of
from sokhan.task.hand_off import CALL_BACK

Reply = dict[str, Any]
_UNFINISHED = ("handed_off", "failed", "hung_up")


@dataclass(frozen=True)
class Heard:
    """The caller's side of one turn."""

    text: str | None = None
    confidence: float | None = None
    acts: Sequence[Act] = ()
    prompt: Prompt | None = None  # what it answered
    recognised: Mapping[str, object] | None = None  # a recogniser's listed values, before lessons weighed them
    typed: bool = False


def reply_to(call_id: str, number: int, call: Call) -> Reply:
    prompt, going, said = call.prompt, not call.done and not call.submitting, call.utterance
    outcome = "pending" if call.submitting else call.outcome
    told = call.agenda.told or call.finished
    return {
        "call": call_id,
        "turn": number,
        **said.as_json(),
        "ask": list(prompt.ask),
        "check": _plain(prompt.check) if going else {},
        "choices": [*map(_listed, prompt.choices)],
        "keypad": prompt.keypad,
        "offer": prompt.offer if going else None,
        "done": not going,
        "outcome": outcome,
        "result": call.result and _plain(call.result),
        "reference": told and told.reference,
        "known": _known(call) if call.call_back or outcome in _UNFINISHED else None,
        **({"transfer": call.staffed and not call.call_back} if outcome == "handed_off" else {}),
        **(_about_tasks(call) if call.line.script.task.subtasks else {}),
    }


def _known(call: Call) -> dict[str, Any]:
    number = call.call_back and call.call_back.agreed
    return _plain(call.held) | ({CALL_BACK: number} if number else {})


def _about_tasks(call: Call) -> Reply:
    if (finished := call.finished) is None:
        return {"task": call.task, "finished": None}
    told = {"task": finished.task, "outcome": finished.outcome, "result": finished.result and _plain(finished.result)}
    return {"task": call.task, "finished": told | {"reference": finished.reference}}


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """As it is after a trip through JSON, so that a reply equals its stored copy."""
    return {name: _listed(value) for name, value in values.items()}


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def up_to_date(stored: Mapping[str, Any]) -> Reply:
    """Version 0.1.0 stored no segments or acts. Its sentence is free text, and its acts are what its fields show."""
    if "segments" in stored:
        return dict(stored)
    acts = _evident_acts(stored) or (act("message", text=stored["say"]),)
    return {**stored, **SystemUtterance((Segment(stored["say"], "free"),), acts).as_json()}


def _evident_acts(reply: Mapping[str, Any]) -> tuple[SystemAct, ...]:
    if reply["done"]:
        reference = [act("reference", value=reply["reference"])] if reply["reference"] else []
        return *reference, *plain_acts(reply["outcome"])
    offer = [act("offer")] if reply["offer"] and not reply["check"] else []
    checks = for_each("implicit_confirm" if reply["ask"] else "confirm", reply["check"])
    keypad = [act("offer_keypad")] if reply["keypad"] else []
    return *offer, *checks, *requests(reply["ask"], reply["choices"]), *keypad


def transcript_of(call: Call, heard: Heard, reply: Reply) -> dict[str, Any]:
    """The transcript's columns, with private slots masked."""
    privacy, text, acts, said = privacy_of(call.line.script), heard.text, heard.acts, reply["say"]
    if privacy.slots:
        asked, checked = (heard.prompt.ask, heard.prompt.check) if heard.prompt else ((), {})
        text, acts = masked_speech(privacy, text, acts, [*asked, *checked], call.now)
        said = masked_say(privacy, call, reply, heard.acts, checked.items())
    return {
        "heard": text,
        "confidence": heard.confidence,
        "acts": [act.as_json() for act in acts if act.kind not in EVIDENCE],
        "recognised": heard.recognised
        and _plain({k: v for k, v in heard.recognised.items() if k not in privacy.slots}),
        "said": said,
        "asked": list(heard.prompt.ask) if heard.prompt else [],
        "action": _action(call, reply),
        "probability": 1.0 if reply["done"] or call.call_back else call.decision.probability.item(),
    }


def _action(call: Call, reply: Reply) -> str | None:
    """What this turn did. A call's outcome may be that of a task which ended long before."""
    if call.call_back:
        return call.action_name
    if call.prompt.action:
        return call.prompt.action
    if finished := reply.get("finished"):
        return str(finished["outcome"])
    if "finished" in reply and isinstance(leaving := call.stack.next, Done):
        return leaving.outcome
    return reply["outcome"] or call.action_name
