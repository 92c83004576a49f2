"""A `text` slot takes what was said, unless that is a plain command."""

from collections.abc import Callable

from sokhan.language.acts import MAX_TEXT_CHARACTERS, Act, Prompt
from sokhan.language.dictation.slots import DictatedSlots, in_question
from sokhan.language.dictation.words import Span, Words

Parse = Callable[[str], list[Act]]

_COMMAND_WORDS = 8
_COMMANDS = {"repeat", "help", "restart", "person", "side"}
_LEAVING = {"bye", "drop", "undo"}


def text_acts(slots: DictatedSlots, words: Words, prompt: Prompt, parse: Parse) -> list[Act] | None:
    """None where the sentence has no text for a slot."""
    pack = words.pack
    asked = next((name for name in in_question(prompt) if name in slots.texts), None)
    for name in slots.texts:
        if (span := _announcement(slots, words, prompt, name)) is not None:
            text, held = words.after(span[1]), str(prompt.check.get(name, ""))
            kept = [act for act in parse(words.written(0, span[0])) if act.slot != name and act.kind != "opening"]
            if pack.key(text) == pack.key(held) and any(act.kind == "yes" for act in kept):
                return [*kept, Act("inform", name, held)]
            return [*(Act("no") if act.kind == "yes" and prompt.check else act for act in kept), _taken(name, text)]
    if not asked or not words:
        return None
    if not prompt.ask:  # "no, leave it by the gate"
        text = words.after(words.past(pack.refusal, 0))
        replaces = words.end_of(pack.refusal, 0) and not _is_ordinary(slots, Words(text, pack))
        return [Act("no"), _taken(asked, text)] if replaces and not _commands(slots, words, parse(text)) else None
    acts = parse(words.text)
    if Act("dontcare", asked) in acts or (slots.task.slots[asked].optional and words.is_only(pack.nothing)):
        return [Act("dontcare", asked)]
    kinds = {act.kind for act in acts}
    corrects = "no" in kinds and any(act.kind in ("inform", "deny") and act.slot in prompt.check for act in acts)
    if _commands(slots, words, acts) or (corrects and words.end_of(pack.refusal, 0)):
        return acts
    beside = [act for act in acts if act.kind == "inform" and act.slot in prompt.ask and act.slot != asked]
    if beside and len(words) <= _COMMAND_WORDS // 2:
        return acts
    if kinds and kinds <= {"yes", "opening"} and words.is_only(pack.lead_in):  # "yes please", to "Any notes?"
        return [Act("opening")]
    return [*beside, _taken(asked, words.text)]


def _announcement(slots: DictatedSlots, words: Words, prompt: Prompt, name: str) -> Span | None:
    """The words that say a slot's text follows, as "the note should be" does. A label alone must open the sentence."""
    pack = words.pack
    first = words.past(f"{pack.refusal}|{pack.lead_in}", 0)
    start, end = next(iter(words.spans(slots.cues[name])), (first, 0))
    if not end:
        end = words.end_of(pack.either(slots.labels(name)), first) or len(words)
        colon = end < len(words) and ":" in words[end].gap
        if not (colon or (name in prompt.check and not words.text.rstrip().endswith(("?", "؟")))):
            return None
    if end == len(words) or (name in prompt.ask and start > first) or words.end_of(pack.approval, end):
        return None
    if (refused := words.end_of(pack.refusal, end)) and refused < len(words) and words[refused].after_pause:
        end = words.past(pack.lead_in, refused)  # "the note is wrong, it should be ..."
    return None if _is_ordinary(slots, Words(words.after(end), pack)) else (start, end)


def _taken(slot: str, text: str) -> Act:
    text = " ".join(text.split())
    return Act("inform", slot, text) if len(text) <= MAX_TEXT_CHARACTERS else Act("unfit", slot)


def _commands(slots: DictatedSlots, words: Words, acts: list[Act]) -> bool:
    """ "I changed my mind" may be the reason for cancelling, and "I need help with the stairs" a note."""
    kinds = {act.kind for act in acts}
    commands = kinds & _COMMANDS or (kinds & _LEAVING and words.spans(words.pack.leaving))
    return bool(commands) and len(words) <= _COMMAND_WORDS and _is_ordinary(slots, words, "side" in kinds)


def _is_ordinary(slots: DictatedSlots, words: Words, of_a_side_request: bool = False) -> bool:
    """Whether it has only the words that callers say on any line."""
    language = words.pack.language
    own = " ".join(phrase for side in slots.task.side_requests.values() for phrase in side.phrases)
    known = {*language.normaliser.words(own), *words.pack.not_names} if of_a_side_request else set()
    return all(word in language.ordinary_words or word in known for word in language.normaliser.words(words.text))
