"""How a task is heard and spoken."""

from pydantic import Field

from sokhan.task.backend import FunctionName
from sokhan.task.section import Section, Text


class OwnSpeech(Section):
    function: FunctionName = Field(description="The Python function that is called, as file.py:name.")
    timeout: float = Field(default=5, gt=0, le=15, description="Seconds to wait for it.")


class Speech(Section):
    model: Text | None = Field(default=None, description="A Whisper model's hub name or folder.")
    adaptation: Text | None = Field(default=None, description="A file from `sokhan adapt`, for that model.")
    recogniser: OwnSpeech | None = Field(default=None, description="Your own, in place of Whisper.")
    synthesiser: OwnSpeech | None = Field(default=None, description="Your own, in place of `voice`.")
    voice: Text | None = Field(default=None, description="The synthetic voice that says what is not recorded.")
    recordings: Text | None = Field(default=None, description="The folder of recorded prompts and values.")
    pronounce: dict[Text, Text] = Field(default={}, description="A name, and the spelling that says it properly.")
    keep_audio: bool = Field(default=False, description="Whether what callers say is stored as audio.")
