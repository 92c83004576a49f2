"""A search's decision as a prompt."""

from dataclasses import replace

from sokhan.call.search.state import Searching
from sokhan.dialogue.form import NOTHING, Event
from sokhan.dialogue.search.answers import Question
from sokhan.dialogue.search.domain import SearchKind
from sokhan.language.acts import Note, Prompt, PromptKind, Results
from sokhan.language.wording.hints import with_hint
from sokhan.task.ranges import ANY

_NOTES: dict[int, Note] = {Event.HELP: "help", Event.RESTART: "restart"}
_QUESTIONS: dict[int, PromptKind] = {SearchKind.ASK: "ask", SearchKind.CONFIRM: "confirm", SearchKind.CHOOSE: "choose"}


def decided_prompt(search: Searching) -> Prompt:
    kind, note = search.action.kind.item(), _note(search)
    if kind in _QUESTIONS:
        prompt = _question(search, note)
    elif kind == SearchKind.OPEN:
        prompt = _open_question(search, note)
    elif search.action.row.item() == NOTHING:
        prompt = _nothing(search, search.dialogue.marked(search.action.ask), note)
    else:
        prompt = _row(search, note)
    return with_hint(prompt, search.dialogue.last_acts, search.task.slots)


def again(said: Prompt) -> Prompt:
    """Without what was news the first time."""
    return replace(said, note=None, results=replace(said.results, count=0, verdict=None))


def question_in(prompt: Prompt, aside: bool) -> Question:
    """What a yes or no would answer."""
    match prompt.kind:
        case "ask" if prompt.ask:
            return Question.SLOT
        case "offer":
            return Question.OFFER_AGAIN if aside else Question.OFFER
        case "no_other" if not prompt.ask:
            return Question.OFFER
        case "answer":
            return Question.ANSWER
        case "anything_else":
            return Question.ANYTHING_ELSE
        case "go_on" if aside:
            return Question.GO_ON
    return Question.OTHER


def _question(search: Searching, note: Note | None) -> Prompt:
    dialogue, slots = search.dialogue, search.task.slots
    prompt = dialogue.question(_QUESTIONS)
    ask, asks = prompt.ask, prompt.kind == "ask"
    lists = note == "not_understood" or (search.task.free_time in ask and search.task.free_time not in search.wanted)
    listed = search.finding["options"] if search.finding and lists and asks else {}
    keypad = dialogue.struggling and "keypad" in search.task.actions and (not asks or slots[ask[0]].keyable)
    results = Results(options={name: listed[name] for name in ask if name in listed})
    prompt = replace(prompt, note=note, results=results, keypad=keypad)
    if ask and slots[ask[0]].required and dialogue.named(search.state.query.values).get(ask[0]) == ANY:
        return replace(prompt, note="required", about=ask)
    return prompt


def _open_question(search: Searching, note: Note | None) -> Prompt:
    """Until the caller has answered the question that came with a result, it is that one again."""
    if search.state.settled.item():
        return Prompt("anything_else" if search.row else "go_on", note=note)
    if search.row:
        return Prompt("answer", note=note, offer=search.offer)
    return _nothing(search, (), note) if search.state.told.item() else Prompt("ask", note=note)


def _row(search: Searching, note: Note | None) -> Prompt:
    assert search.finding
    kind, order = search.action.kind.item(), search.enquiry.order
    tell = tuple(name for bit, name in enumerate(search.task.columns) if search.action.answers.item() >> bit & 1)
    is_news = kind == SearchKind.OFFER and not search.state.found.stands.item() and not order
    wanted = search.wanted | {each.column: ANY for each in (order, search.beyond) if each}
    listed = {search.task.free_time} & set(tell)
    times = {name: free for name, free in search.finding["options"].items() if name in listed and len(free) > 1}
    results = Results(wanted, count=search.finding["count"] * is_news, tell=tell, options=times)
    return Prompt("answer" if kind == SearchKind.ANSWER else "offer", note=note, offer=search.offer, results=results)


def _nothing(search: Searching, relax: tuple[str, ...], note: Note | None) -> Prompt:
    """Nothing matches, or nothing else does. The line names a slot whose change would bring rows, if any would."""
    finding, task, wanted = search.finding, search.task, search.wanted
    assert finding
    given = tuple(name for name in task.identifying if name in wanted)
    if search.enquiry.anonymous:
        needed = (*given, *task.identifying)[:1]
        return Prompt("ask", needed, note="required", about=needed)
    freeing = [name for name, count in zip(task.searched, finding["without"], strict=True) if count > finding["count"]]
    loosened = tuple(name for name in relax if name in freeing)
    if finding["count"]:
        if search.beyond and note == "none_beyond":
            return Prompt("no_other", note=note, results=Results({search.beyond.column: str(search.beyond.value)}))
        return Prompt("no_other", loosened, note=note, results=Results(relaxes=bool(loosened)))
    ask = loosened or tuple(freeing[-1:]) or given[-1:]
    amounts = {
        name: value for name, value in search.constraints.extra_values.items() if task.slots[name].up_to and value
    }
    results = Results(
        wanted | amounts,
        search.constraints.unwanted,
        options={name: finding["options"][name] for name in ask if name in finding["options"]},
        relaxes=bool(ask) and ask == relax and ask[0] in freeing,
    )
    return Prompt("no_match", ask, wanted if ask else {}, note=note, results=results)


def _note(search: Searching) -> Note | None:
    form = search.dialogue.form
    if not form.turns.item():
        return "greeting"
    return search.note or _NOTES.get(form.event.item()) or ("not_understood" if form.failures.item() else None)
