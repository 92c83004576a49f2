"""What a negation or a refusal reaches: "not Shiraz", "Friday does not suit me", "don't cancel it"."""

from sokhan.language.acts import Prompt
from sokhan.language.nlu.cover import Chunk
from sokhan.language.nlu.signals import COMMANDS
from sokhan.language.nlu.task_grammar import SIDE
from sokhan.language.text import Sentence
from sokhan.task.slots import SlotValue

MAX_GAP = 2  # unknown words between a negation and what it negates, or beside a yes
NEGATIONS = {"not", "not_before", "without"}
_NEGATABLE = {"yes", "bye", "cancel", SIDE, *COMMANDS}


def negate(chunks: list[Chunk], sentence: Sentence, prompt: Prompt) -> None:
    """Marks the values that are refused. A negation that reaches something is no longer an answer itself."""
    for index, chunk in enumerate(chunks):
        if chunk.values and "not" in chunk.signals:
            chunk.denied = True
            continue
        for step in _directions(chunks, index, sentence, prompt):
            if targets := _negated(chunks, index, step, sentence):
                chunk.signals = {"doubt"}
                for target in targets:
                    if wanted := _put_right(target, sentence, prompt):
                        target.values = wanted
                    elif target.values or target.options or target.about:
                        target.denied = True
                    else:
                        target.signals = {"no"} | target.signals & {"weak"} if "yes" in target.signals else {"doubt"}
                break


def _put_right(chunk: Chunk, sentence: Sentence, prompt: Prompt) -> dict[str, SlotValue]:
    """What is wanted in "not Shiraz, to Yazd", which has the words of a whole journey."""
    if len(chunk.values) < 2 or sentence.pauses.isdisjoint(range(chunk.start + 1, chunk.end)):
        return {}
    held = (prompt.held | prompt.check).values()
    wanted = {slot: value for slot, value in chunk.values.items() if value not in held}
    return wanted if len(wanted) < len(chunk.values) else {}


def _directions(chunks: list[Chunk], index: int, sentence: Sentence, prompt: Prompt) -> list[int]:
    signals = chunks[index].signals
    if "contrast" in signals and _rejects_what_follows(chunks, index, sentence, prompt):
        return [1]
    if "without" in signals and _is_left_out(chunks, index, prompt):
        return [1]
    if "predicate" in signals and index and said(chunks[index - 1]):  # "Friday isn't a good day"
        return [-1, 1]
    return [step for signal, step in (("not_before", -1), ("not", 1)) if signal in signals]


def _is_left_out(chunks: list[Chunk], index: int, prompt: Prompt) -> bool:
    """ "Without" reaches only a name just after it. So does "no", where there is nothing else to say no to."""
    if index + 1 == len(chunks):
        return False
    following = chunks[index + 1]
    names = {slot for slot, value in said(following).items() if isinstance(value, str)}
    if "no" not in chunks[index].signals:
        return bool(names)
    answers = prompt.check or prompt.choices or prompt.offer or any(map(said, chunks[:index]))
    return not (answers or following.values or names.isdisjoint(prompt.ask))


def _rejects_what_follows(chunks: list[Chunk], index: int, sentence: Sentence, prompt: Prompt) -> bool:
    """ "A no B" means A and not B, unless a pause, the rest of the sentence or what the line holds says otherwise."""
    before = next((chunk for chunk in reversed(chunks[:index]) if said(chunk)), None)
    after = next(iter(_negated(chunks, index, 1, sentence)), None)
    if not (before and after) or before.denied or said(before).keys().isdisjoint(said(after)):
        return False
    held = {*prompt.held.values(), *prompt.check.values()}
    if held.isdisjoint(said(before).values()) != held.isdisjoint(said(after).values()):
        return held.isdisjoint(said(before).values())
    return _has_verb(before) or not _has_verb(after)  # in "A no, to B I go" the second value has the clause


def _has_verb(chunk: Chunk) -> bool:
    return any(end < chunk.end for _, end in chunk.spans)


def said(chunk: Chunk) -> dict[str, SlotValue]:
    """Its values, placed or not."""
    return chunk.values or chunk.options


def _negated(chunks: list[Chunk], index: int, step: int, sentence: Sentence) -> list[Chunk]:
    """What a negation reaches, going one way: the nearest thing said, and the values that run on from it."""
    firm_no = "no" in chunks[index].signals and "weak" not in chunks[index].signals
    gap = 0 if firm_no else MAX_GAP
    targets: list[Chunk] = []
    runs_on = False
    for place in range(index + step, len(chunks) if step > 0 else -1, step):
        chunk = chunks[place]
        if (chunk.start if step > 0 else chunk.end) in sentence.pauses:
            break
        if targets:
            if "or" in chunk.signals:
                runs_on = True
                continue
            if not ((runs_on and (chunk.values or chunk.options)) or (not firm_no and _adds_to(chunk, targets))):
                break
            targets.append(chunk)
            runs_on = False
        elif chunk.values or chunk.options or chunk.about:
            targets.append(chunk)
        elif "change" in chunk.signals or (chunk.signals & _NEGATABLE and "correction" not in chunk.signals):
            return [chunk]
        elif chunk.unfit:  # "not yesterday, tomorrow"
            break
        elif chunk.skipped and gap:
            gap -= 1
        elif "filler" not in chunk.signals:
            break
    return targets


def _adds_to(chunk: Chunk, targets: list[Chunk]) -> bool:
    """True of "to B" in "not from A to B", but not of "from B" or "to A", which put it right."""
    return bool(chunk.values) and all(
        target.values
        and not (target.values.keys() & chunk.values or {*target.values.values()} & {*chunk.values.values()})
        for target in targets
    )
