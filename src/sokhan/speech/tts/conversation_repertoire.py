"""What a conversation's line says."""

from collections.abc import Iterator

from sokhan.language.acts import Prompt, PromptKind
from sokhan.speech.tts.repertoire import Repertoire
from sokhan.speech.tts.spelling import Speller
from sokhan.task.conversation_line import ConversationLine

_ENDINGS: tuple[PromptKind, ...] = ("failed", "handed_off", "hung_up", "busy", "nobody_free")


class ConversationRepertoire(Repertoire):
    _task: ConversationLine

    def sentences(self) -> Iterator[str]:
        yield from (wording for action in self._task.conversation.actions.values() for wording in action.say)
        for variant in range(self._variants()):
            yield self._prompter.say(Prompt("hung_up", note="not_understood"), variant)
            yield from (self._prompter.say(Prompt(kind), variant) for kind in _ENDINGS)
        yield self._prompter.utter_note("one_moment").text

    def listed_values(self) -> Iterator[tuple[str, bool]]:
        yield from ()

    def figure_words(self, speller: Speller) -> Iterator[str]:
        yield from ()
