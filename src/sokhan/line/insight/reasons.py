"""What an open call believes, and the grounds for its latest action."""

from dataclasses import dataclass

from sokhan.call.call import Call
from sokhan.dialogue.form import Event
from sokhan.dialogue.needs import ABSENT, DECLINED, DEFAULT
from sokhan.line.privacy import MASK, privacy_of
from sokhan.task.search import Cell
from sokhan.task.slots import SlotValue

_STANDINGS = {ABSENT: "absent", DECLINED: "declined", DEFAULT: "default"}
_THEIR_OWN_REASONS = ("more", "resume", "retry", "leave", "change")  # prompts that no policy chose
_NOTES_IN_PLACE_OF_A_REASON = ("as_before", "so_far", "spell")


@dataclass(frozen=True)
class Candidate:
    value: str  # as the line says it
    chance: float


@dataclass(frozen=True)
class Belief:
    slot: str
    candidates: list[Candidate]
    confirmed: bool
    standing: str | None = None  # `absent` if it does not apply, `declined`, or `default`


@dataclass(frozen=True)
class Reason:
    """A name, which the page puts into words in its own language, with the slots and the chance that it is about."""

    name: str
    slots: tuple[str, ...] = ()
    chance: float | None = None


def beliefs(call: Call) -> list[Belief]:
    """Of each frame that a policy leads. While a row is being booked, it stands in place of the search's values."""
    script, private = call.operator.script, privacy_of(call.line.script).slots
    row, found = call.row if len(call.dialogues) > 1 else None, {}

    def shown(slot: str, value: Cell | SlotValue) -> str:
        return MASK if slot in private else script.prompter.value(slot, value)

    for frame in call.frames:
        if not (dialogue := frame.dialogue):
            continue
        flags = zip(dialogue.form.confirmed.ravel().tolist(), dialogue.form.best.ravel().tolist(), strict=True)
        for (slot, ranked), (confirmed, top) in zip(frame.beliefs().items(), flags, strict=True):
            if row and slot in row and slot in script.tracked:
                found[slot] = Belief(slot, [Candidate(shown(slot, row[slot]), 1.0)], True)
            elif slot in script.task.slots:
                candidates = [Candidate(shown(slot, value), chance) for value, chance in ranked]
                found[slot] = Belief(slot, candidates, confirmed, _STANDINGS.get(top))
    return list(found.values())


def reasons(call: Call) -> list[Reason]:
    """The facts in the state that the action answers to. A policy weighs them, and gives no argument of its own."""
    if call.done or call.submitting or call.query:
        return []
    if call.call_back:
        return [Reason("call_back")]
    prompt, dialogue = call.prompt, call.dialogues[-1]
    state = dialogue.form
    if prompt.action:
        return [Reason(prompt.note or "action")]
    if prompt.kind in _THEIR_OWN_REASONS:
        return [Reason(prompt.kind)]
    if prompt.note in _NOTES_IN_PLACE_OF_A_REASON:
        return [Reason(prompt.note, prompt.about or tuple(prompt.check))]
    if state.event.item() in (Event.REPEAT, Event.HELP):
        return [Reason("repeat")]
    # From the very beliefs that are shown beside these.
    belief = {each.slot: each.candidates[0].chance for each in beliefs(call) if each.candidates}
    found = [Reason(prompt.note, prompt.about)] if prompt.note and prompt.note != "greeting" else []
    match prompt.kind:
        case "read_back":
            return [*found, Reason("read_back", chance=state.joint.item())]
        case "confirm":
            return [*found, *(Reason("confirm", (slot,), belief.get(slot)) for slot in prompt.check)]
        case "choose":
            return [*found, Reason("choose", prompt.ask)]
        case "offer" | "answer" | "no_match" | "no_other" | "anything_else" | "go_on":
            return [*found, Reason(prompt.kind, prompt.ask)]
    found += [Reason("echo", (slot,), belief.get(slot)) for slot in prompt.check]
    found += [Reason("ask_again", (slot,), belief[slot]) for slot in prompt.ask if slot in belief]
    unknown = tuple(slot for slot in prompt.ask if slot not in belief)
    return [*found, Reason("ask", unknown)] if unknown else found
