"""Whether a turn is a wish for one of a line's tasks, given what the task in hand has made of it."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from math import inf

from sokhan.language.acts import Act, ActKind, Hypothesis, Prompt, leading_acts
from sokhan.language.pack import Language
from sokhan.language.routing.router import NOTHING_MORE, Router
from sokhan.task.line import TASK_SLOT

SURE_WISH = 0.75
"""One that is less sure is confirmed."""
FAINTEST_WISH = 0.3
TAKEN_ALONG = ("inform", "spelt", "said", "invalid", "dontcare", "unfit", "past", "least", "most")
"""What a wish's sentence can tell the task that it asks for."""

_CERTAIN = 0.9  # enough to end the call on "yes, that's all"
_DOUBTFUL, _LIKELIER_THAN_NOT = 0.6, 0.5
_NEAR_TIE = 0.8  # two tasks are offered if the second has this share of the first's chance
_PRIOR_OF_NOTHING_MORE = {"more": 1.0, "ask": -1.0}  # log-odds, by prompt
_PRIOR_OF_THE_TASK_IN_HAND, _PRIOR_OF_AN_ANSWER = 1.5, 4.5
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


def _answers(acts: Sequence[Act], prompt: Prompt) -> bool:
    return any(act.slot in (*prompt.ask, *prompt.check) and act.kind != "mention" for act in acts)


def says_more(text: str, acts: Sequence[Act], language: Language) -> bool:
    """Whether some word is neither the grammar's own nor one of the acts' values."""
    words = language.normaliser.words
    known = words(" ".join(str(act.value) for act in acts if act.value is not None))
    return any(word.isalpha() and word not in language.ordinary_words and word not in known for word in words(text))


def wished(router: Router, acts: Sequence[Act], hypotheses: Sequence[Hypothesis], prompt: Prompt) -> list[Act]:
    """The acts, with any wish among them. Those that only stood in for it are left out."""
    kinds = {act.kind for act in leading_acts(acts)}
    likeliest = sorted(hypotheses, key=lambda each: -each.confidence)[:_MOST_HYPOTHESES]
    if not hypotheses or wish_in(acts) or (prompt.task and _stays_in_the_task(router, acts, likeliest[0].text, prompt)):
        return list(acts)
    # How sure the recogniser was does not bear on what the words ask for, but only on whether to confirm that.
    heard = sum(each.confidence for each in likeliest)
    ranked = _worth_suggesting(router, _chances(router, likeliest, acts, prompt), heard)
    if prompt.task:
        return _within_a_task(router, acts, ranked[:1], likeliest[0].text, prompt)
    if ranked and ranked[0][0] == NOTHING_MORE:
        if router.holds(likeliest[0].text, router.pack.wait) and prompt.kind != "confirm":  # "no, wait"
            return [Act("opening")]
        goodbye = Act("bye", confidence=_DOUBTFUL if prompt.kind == "ask" and "bye" not in kinds else 1.0)
        return [goodbye] if _closes(kinds, ranked[0][1] / heard, prompt) else list(acts)
    return _between_tasks(acts, [(name, chance) for name, chance in ranked if name != NOTHING_MORE], prompt)


def in_place_of_waiting(acts: Sequence[Act], prompt: Prompt, with_any: Callable[[list[Act]], list[Act]]) -> list[Act]:
    """Between tasks, "I need to check my booking" is a wish and no "hold on". Nothing if it is not surely one."""
    if prompt.task or {act.kind for act in leading_acts(acts)} != {"wait"}:
        return []
    wish = wish_in(with_any([]))
    return [wish] if wish and wish.confidence >= SURE_WISH * max(act.confidence for act in acts) else []


def _stays_in_the_task(router: Router, acts: Sequence[Act], text: str, prompt: Prompt) -> bool:
    """Most turns do so plainly, and the router need not read them. An answer to the question stays one."""
    leading = [act for act in leading_acts(acts) if act.kind != "mention"]
    kinds = {act.kind for act in leading}
    if kinds & _REQUESTS or (kinds & {"drop", "bye"} and len(router.words(text)) <= _WORDS_OF_A_BARE_DROP):
        return True
    answers = _answers(leading, prompt) or ("no" in kinds and bool(prompt.check))
    return answers and not router.holds(text, router.pack.instead)


def _refuses_the_task(kinds: Set[str], prompt: Prompt) -> bool:
    """As a no to its very first question does."""
    return "no" in kinds and not prompt.held and not prompt.yes_or_no


def _chances(router: Router, likeliest: Sequence[Hypothesis], acts: Sequence[Act], prompt: Prompt) -> dict[str, float]:
    """The encoder reads only the first hypothesis, and not even that if it is a plain yes or no."""
    text, chances = likeliest[0].text, defaultdict[str, float](float)
    kinds = {act.kind for act in leading_acts(acts)}
    plain = prompt.yes_or_no and kinds & {"yes", "no", "bye"} and router.idle_words.issuperset(router.words(text))
    priors = {NOTHING_MORE: _PRIOR_OF_NOTHING_MORE.get(prompt.kind, 0.0)}
    if prompt.task and not _refuses_the_task(kinds, prompt):
        priors[prompt.task] = (
            _PRIOR_OF_AN_ANSWER if _answers(leading_acts(acts), prompt) else _PRIOR_OF_THE_TASK_IN_HAND
        )
    if "no" in kinds and (refused := suggested_by(prompt)):  # "no, not a booking"
        priors[refused] = -inf
    for rank, hypothesis in enumerate(likeliest):
        readings = [router.chances(hypothesis.text, None if plain else text, priors).tasks]
        if rank:  # it may be a slip of the first, or say something else
            readings.append(router.chances(hypothesis.text, None, priors).tasks)
        for name, share in max(readings, key=lambda each: max(each.values())).items():
            chances[name] += share * hypothesis.confidence
    return chances


def _worth_suggesting(router: Router, chances: dict[str, float], heard: float) -> list[tuple[str, float]]:
    """The likeliest, and the next if it is close. Few examples say little of what a task is not, so it needs more."""
    best = sorted(chances.items(), key=lambda each: -each[1])[:2]
    least = max(FAINTEST_WISH * heard, _NEAR_TIE * best[0][1])
    ranked = [(name, chance) for name, chance in best if chance >= least > 0]
    is_a_guess = best[0][0] in router.thinly_shown and sum(chance for _, chance in ranked) < _LIKELIER_THAN_NOT * heard
    return [] if is_a_guess else ranked


def _closes(kinds: Set[str], chance: float, prompt: Prompt) -> bool:
    """Whether words like "that's all" end the call. A no to going back to a task only drops that task."""
    if not (chance >= SURE_WISH or kinds & {"no", "bye"}) or prompt.kind == "confirm":
        return False
    if prompt.kind == "more":
        return kinds <= {"no", "opening", "bye", *(("yes", "help") if chance >= _CERTAIN else ())}
    return kinds <= {"opening", "bye"}


def _between_tasks(acts: Sequence[Act], ranked: list[tuple[str, float]], prompt: Prompt) -> list[Act]:
    kinds = {act.kind for act in leading_acts(acts)}
    if "yes" in kinds:
        ranked = [(name, chance) for name, chance in ranked if name != suggested_by(prompt)]
    leads_on = {"yes"} if prompt.kind == "more" else {"no"} if prompt.check else set()
    if others := kinds - {"opening", "undo", *leads_on}:  # the grammar has a reading of its own
        least = SURE_WISH if "side" in others or prompt.yes_or_no else _LIKELIER_THAN_NOT
        ranked = [(name, chance) for name, chance in ranked if chance >= least]
    if prompt.kind == "more" and kinds & {"no", "bye"}:  # "no, thanks for the booking"
        ranked = [(name, min(chance, _DOUBTFUL)) for name, chance in ranked]
    if not ranked or "person" in kinds:
        return [act for act in acts if act.kind != "undo"]
    refusal = [Act("no", confidence=ranked[0][1])] * bool("no" in kinds and prompt.check)
    return [*_wishes(ranked), *refusal, *(act for act in acts if act.kind == "side")]


def _within_a_task(
    router: Router, acts: Sequence[Act], ranked: list[tuple[str, float]], text: str, prompt: Prompt
) -> list[Act]:
    """Whatever might have been meant for this task is confirmed first."""
    leading = [act for act in leading_acts(acts) if act.kind != "mention"]
    kinds, (name, chance) = {act.kind for act in leading}, ranked[0] if ranked else (NOTHING_MORE, 0.0)
    if name == prompt.task:
        return [replace(act, kind=_ABOUT_THIS_TASK.get(act.kind, act.kind)) for act in acts]
    instead = router.holds(text, router.pack.instead)
    if name == NOTHING_MORE or chance < (_DOUBTFUL if kinds <= _NO_ANSWERS else SURE_WISH):
        return list(acts)
    refuses_the_task = _refuses_the_task(kinds, prompt)
    plain = (kinds <= _NO_ANSWERS and (prompt.kind != "read_back" or "undo" in kinds)) or (
        refuses_the_task and kinds <= _SPOKEN_FOR
    )
    wishes = _wishes([(name, chance if plain else _DOUBTFUL)])
    drops = [Act("drop", confidence=chance)] * (instead or refuses_the_task or "drop" in kinds)
    return [*wishes, *drops, *(act for act in acts if act.kind not in _SPOKEN_FOR)]


def _wishes(ranked: Sequence[tuple[str, float]]) -> list[Act]:
    return [Act("inform", TASK_SLOT, name, min(chance, 1.0)) for name, chance in ranked]
