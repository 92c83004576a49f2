"""The corpora of the study, and which of them are for development and which for the report."""

from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from sokhan.corpus.dialogues import Dialogue
from sokhan.corpus.sgd import COARSE, SCHEMA_FILE, SgdOptions, read_sgd
from sokhan.corpus.table import TableOptions, read_utterance_table
from sokhan.errors import InputError
from sokhan.task.conversation import ConversationTask, SystemAction

DEVELOPMENT_SERVICES = ("Buses_1", "Buses_2", "Flights_1", "Hotels_1", "Restaurants_1", "Trains_1")
"""`default` was designed on the pairs among these, so none of those is reported."""
REPORTED_TOPICS = ("reducing alcohol consumption", "smoking cessation")
"""The only two with more than 16 dialogues."""
ANNOMI = TableOptions(
    dialogue="transcript_id",
    speaker="interlocutor",
    system=["therapist"],
    act=["client_talk_type"],
    action=["main_therapist_behaviour"],
    utterance="utterance_id",
    text="utterance_text",
)
SUBTYPES = [f"{behaviour}={behaviour}_subtype" for behaviour in ("question", "reflection", "therapist_input")]
_WORDINGS = {  # model-written
    "NOTIFY_FAILURE": "Sorry, I could not do that.",
    "NOTIFY_SUCCESS": "Your booking has been made.",
    "CONFIRM": "Please confirm these details.",
    "OFFER_INTENT": "Would you like to book it?",
    "OFFER": "I found several. How about this one?",
    "REQUEST": "Which day and place do you want?",
    "INFORM": "It costs 20 dollars, and this is the address.",
    "REQ_MORE": "Can I help with anything else?",
    "GOODBYE": "Have a good day.",
}
_WORDED = ConversationTask(name="fine", actions={name: SystemAction(say=(say,)) for name, say in _WORDINGS.items()})


@dataclass(frozen=True)
class Pairs:
    name: str
    coarse: dict[str, list[Dialogue]]
    fine: dict[str, list[Dialogue]]
    development: list[str]  # of `fine`
    reported: list[tuple[str, str]]
    draws: int
    worded: ConversationTask | None = None  # a task file for the fine actions


def sgd_pairs(folder: Path) -> Pairs:
    """The folder has a file for each service, named after it."""
    files = {file.name.partition(".")[0]: file for file in sorted(folder.glob("*.json*")) if file.name != SCHEMA_FILE}
    if not files.keys() > set(DEVELOPMENT_SERVICES):
        raise InputError(
            f"{folder}: the study needs {SCHEMA_FILE} and a file for each service, such as Buses_1.json: "
            f"{', '.join(DEVELOPMENT_SERVICES)} and at least one more."
        )
    fine = {name: read_sgd(file, SgdOptions(schema=folder / SCHEMA_FILE)).dialogues for name, file in files.items()}
    coarse = {name: [coarsened(dialogue) for dialogue in dialogues] for name, dialogues in fine.items()}
    reported = [(old, new) for old, new in permutations(files, 2) if not {old, new} <= set(DEVELOPMENT_SERVICES)]
    return Pairs("Schema-Guided Dialogue", coarse, fine, list(DEVELOPMENT_SERVICES), reported, 5, _WORDED)


def coarsened(dialogue: Dialogue) -> Dialogue:
    return replace(dialogue, turns=tuple(replace(turn, action=COARSE[turn.action]) for turn in dialogue.turns))


def annomi_pairs(folder: Path) -> Pairs:
    """A reported topic's source is every other topic."""
    file = next(iter(sorted(folder.glob("AnnoMI-full.csv*"))), folder / "AnnoMI-full.csv")

    def read(**changes: list[str]) -> list[Dialogue]:
        return read_utterance_table(file, replace(ANNOMI, **changes)).dialogues  # type: ignore[arg-type]

    def outside(dialogues: list[Dialogue], *topics: str) -> list[Dialogue]:
        inside = {dialogue.id for topic in topics for dialogue in fine[topic]}
        return [dialogue for dialogue in dialogues if dialogue.id not in inside]

    fine = {topic: read(subtype=SUBTYPES, where=[f"topic={topic}"]) for topic in REPORTED_TOPICS}
    fine["other topics"], behaviours = outside(read(subtype=SUBTYPES), *REPORTED_TOPICS), read()
    coarse = {f"all but {topic}": outside(behaviours, topic) for topic in REPORTED_TOPICS}
    return Pairs("AnnoMI", coarse, fine, ["other topics"], list(zip(coarse, REPORTED_TOPICS, strict=True)), 20)
