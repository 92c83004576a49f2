"""Whether a turn is a wish for one of a line's tasks, given what the task in hand has made of it."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace

from sokhan.language.acts import Act, ActKind, Hypothesis, Prompt, leading_acts
from sokhan.language.routing.router import NOTHING_MORE, Router
from sokhan.task.line import TASK_SLOT

SURE_WISH = 0.75
"""One that is less sure is confirmed."""
FAINTEST_WISH = 0.3
TAKEN_ALONG = ("inform", "spelt", "said", "invalid", "dontcare", "unfit", "past", "least", "most")
"""What a wish's sentence can tell the task that it asks for."""

_DOUBTFUL = 0.6
_MOST_HYPOTHESES = 5
_WORDS_OF_A_BARE_DROP = 3  # "cancel it" is about the task in hand, though another task may cancel bookings
_REQUESTS = {"yes", "side", "person", "repeat", "help", "restart", "deny", "unsure"}
_NO_ANSWERS = {"opening", "undo", "unknown", "thanks", "book"}
_ABOUT_THIS_TASK: dict[ActKind, ActKind] = {"undo": "opening", "mention": "inform"}
_SPOKEN_FOR = {"undo", "mention", "bye", "drop", "no", "opening"}  # by the wish, whose words they came from


def wish_in(acts: Sequence[Act]) -> Act | None:
    wishes = (act for act in acts if act.kind == "inform" and act.slot == TASK_SLOT and not act.task)
    return max(wishes, key=lambda act: act.confidence, default=None)


def suggested_by(prompt: Prompt) -> str | None:
    """The task that a yes would choose."""
    if prompt.kind == "resume":
        return prompt.about[0]
    return str(prompt.check[TASK_SLOT]) if TASK_SLOT in prompt.check else None


def tasks_meant(acts: Sequence[Act], prompt: Prompt) -> list[str]:
    """Those that the turn's values may be for."""
    wishes = [str(act.value) for act in acts if act.kind == "inform" and act.slot == TASK_SLOT]
    return list(dict.fromkeys(filter(None, [*wishes, suggested_by(prompt)])))


def wished(router: Router, acts: Sequence[Act], hypotheses: Sequence[Hypothesis], prompt: Prompt) -> list[Act]:
    """The acts, with any wish among them. Those that only stood in for it are left out."""
    kinds = {act.kind for act in leading_acts(acts)}
    if not hypotheses or wish_in(acts) or (prompt.task and kinds & _REQUESTS):
        return list(acts)
    likeliest = sorted(hypotheses, key=lambda each: -each.confidence)[:_MOST_HYPOTHESES]
    refused = suggested_by(prompt) if "no" in kinds else None  # "no, not a booking"
    chances = defaultdict[str, float](float)
    for hypothesis in likeliest:
        for name, share in router.chances(hypothesis.text, refused).items():
            chances[name] += share * hypothesis.confidence
    # How sure the recogniser was does not bear on what the words ask for, but only on whether to confirm that.
    heard = sum(each.confidence for each in likeliest)
    ranked = [
        (name, chance)
        for name, chance in sorted(chances.items(), key=lambda each: -each[1])[:2]
        if chance >= FAINTEST_WISH * heard > 0
    ]
    if prompt.task:
        return _within_a_task(router, acts, ranked[:1], likeliest[0].text, prompt)
    if ranked and ranked[0][0] == NOTHING_MORE:
        if router.holds(likeliest[0].text, router.pack.wait) and prompt.kind != "confirm":  # "no, wait"
            return [Act("opening")]
        goodbye = Act("bye", confidence=_DOUBTFUL if prompt.kind == "ask" and "bye" not in kinds else 1.0)
        return [goodbye] if _closes(kinds, ranked[0][1] / heard, prompt) else list(acts)
    return _between_tasks(acts, [(name, chance) for name, chance in ranked if name != NOTHING_MORE], prompt)


def _closes(kinds: Set[str], chance: float, prompt: Prompt) -> bool:
    """Whether words like "that's all" end the call. A no to going back to a task only drops that task."""
    if not (chance >= SURE_WISH or kinds & {"no", "bye"}) or prompt.kind == "confirm":
        return False
    if prompt.kind == "more":
        return kinds <= {"no", "opening", "bye"}
    return kinds <= {"opening", "bye"}


def _between_tasks(acts: Sequence[Act], ranked: list[tuple[str, float]], prompt: Prompt) -> list[Act]:
    kinds = {act.kind for act in leading_acts(acts)}
    if "yes" in kinds:
        ranked = [(name, chance) for name, chance in ranked if name != suggested_by(prompt)]
    leads_on = {"yes"} if prompt.kind == "more" else {"no"} if prompt.check else set()
    if kinds - {"opening", "undo", *leads_on}:
        ranked = [(name, chance) for name, chance in ranked if chance >= SURE_WISH]
    if prompt.kind == "more" and kinds & {"no", "bye"}:  # "no, thanks for the booking"
        ranked = [(name, min(chance, _DOUBTFUL)) for name, chance in ranked]
    if not ranked or "person" in kinds:
        return [act for act in acts if act.kind != "undo"]
    refusal = [Act("no", confidence=ranked[0][1])] * bool("no" in kinds and prompt.check)
    return [*_wishes(ranked), *refusal, *(act for act in acts if act.kind == "side")]


def _within_a_task(
    router: Router, acts: Sequence[Act], ranked: list[tuple[str, float]], text: str, prompt: Prompt
) -> list[Act]:
    """An answer to the question stays one. Whatever else might have been meant for this task is confirmed first."""
    leading = [act for act in leading_acts(acts) if act.kind != "mention"]
    kinds, (name, chance) = {act.kind for act in leading}, ranked[0] if ranked else (NOTHING_MORE, 0.0)
    if name == prompt.task:
        return [replace(act, kind=_ABOUT_THIS_TASK.get(act.kind, act.kind)) for act in acts]
    words = router.words(text)
    answers = any(act.slot in (*prompt.ask, *prompt.check) for act in leading) or ("no" in kinds and bool(prompt.check))
    instead = router.holds(text, router.pack.instead)
    if (
        name == NOTHING_MORE
        or (answers and not instead)
        or (kinds & {"drop", "bye"} and len(words) <= _WORDS_OF_A_BARE_DROP)
    ):
        return list(acts)
    if chance < (_DOUBTFUL if kinds <= _NO_ANSWERS else SURE_WISH):
        return list(acts)
    refuses_the_task = "no" in kinds and not prompt.held and not prompt.yes_or_no
    plain = (kinds <= _NO_ANSWERS and (prompt.kind != "read_back" or "undo" in kinds)) or (
        refuses_the_task and kinds <= _SPOKEN_FOR
    )
    wishes = _wishes([(name, chance if plain else _DOUBTFUL)])
    drops = [Act("drop", confidence=chance)] * (instead or refuses_the_task or "drop" in kinds)
    return [*wishes, *drops, *(act for act in acts if act.kind not in _SPOKEN_FOR)]


def _wishes(ranked: Sequence[tuple[str, float]]) -> list[Act]:
    return [Act("inform", TASK_SLOT, name, min(chance, 1.0)) for name, chance in ranked]
