"""The labelled sentences that the placer is trained on, each as the answer to some question of some task."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from benchmarks.accuracy import restaurants8k
from benchmarks.accuracy.massive import Half, read_utterances
from benchmarks.accuracy.sgd import Part, Turn, services
from sokhan.language.acts import Prompt
from sokhan.task.slots import SlotValue

WRITTEN = Path(__file__).parent / "sentences"
WRITTEN_VARIANTS = 10
SMALL_TALK = 6  # sentences, in each variant
SLOT_DROPPED, NUMBER_DROPPED = 0.12, 0.3  # so that a value is also seen with no slot to go to
_LEAVING = {"THANK_YOU", "GOODBYE"}
_NO_CHOICE = {*_LEAVING, "NEGATE", "AFFIRM", "REQUEST"}
_MASSIVE_LISTS = {
    "place_name": ("place", "مکان"),
    "person": ("person", "شخص"),
    "relation": ("relative", "نسبت"),
    "event_name": ("event", "رویداد"),
    "food_type": ("food", "غذا"),
    "business_name": ("business", "نام شرکت"),
    "transport_type": ("transport", "وسیله نقلیه"),
    "music_genre": ("genre", "سبک موسیقی"),
    "artist_name": ("artist", "خواننده"),
    "house_place": ("room", "اتاق"),
    "color_type": ("colour", "رنگ"),
    "currency_name": ("currency", "ارز"),
}

Slots = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Said:
    """Its labels are marks in `text`, or else `values`. Those in `repeats` may be taken or left."""

    text: str
    prompt: Prompt
    values: Mapping[str, SlotValue] | None = None
    repeats: Mapping[str, SlotValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Line:
    source: str
    domain: str
    slots: Slots
    sentences: list[Said]


def lines(folder: Path, language: str, draw: random.Random) -> Iterator[Line]:
    yield from _written(language, draw)
    yield from _massive(folder / "massive", language, draw)
    if language == "en":
        yield from _schema_guided(folder, draw)
        yield from _restaurants(folder / "restaurants8k/train.json.gz", draw)


def _schema_guided(folder: Path, draw: random.Random) -> Iterator[Line]:
    for service in (*services(folder, Part.DEVELOPMENT), *services(folder, Part.DEVELOPMENT, fewest_questions=0)):
        # Whoever takes an offer by its name means that name, though SGD labels no value there.
        turns = [turn for turn in service.turns() if "SELECT" not in turn.acts or turn.acts & _LEAVING]
        for variant in range(3):
            slots = service.slots(described=variant != 1, aliases=variant != 2)
            slots = _thinned(slots, draw) if variant else slots
            drawn = draw.sample(turns, min(len(turns), 1500))
            yield Line("SGD", service.domain, slots, [_asked_anew(turn, slots, draw) for turn in drawn])


def _asked_anew(turn: Turn, slots: Slots, draw: random.Random) -> Said:
    """Unlike SGD's system, a line always has a question open, and people often answer another."""
    prompt = draw.choice([turn.prompt, turn.question])
    if not (prompt.ask or prompt.check) and (turn.values or not turn.answers or turn.acts <= _NO_CHOICE):
        prompt = replace(prompt, ask=_any_question(slots, draw))
    elif len(prompt.ask) > 1 and draw.random() < 0.3:
        prompt = replace(prompt, ask=prompt.ask[: draw.randrange(1, len(prompt.ask))])
    return Said(turn.text, prompt, turn.values, turn.prompt.held)


def _written(language: str, draw: random.Random) -> Iterator[Line]:
    small_talk = (WRITTEN / language / "small_talk.txt").read_text("utf-8").splitlines()[1:]
    for file in sorted((WRITTEN / language).glob("*.yaml")):
        line = YAML(typ="safe").load(file)
        for _ in range(WRITTEN_VARIANTS):
            called = {name: draw.choice(slot["called"]) for name, slot in line["slots"].items()}
            keys = {name: key for name, (key, *_) in called.items()}
            keys = keys if len(set(keys.values())) == len(keys) else {name: name for name in keys}
            slots = {
                keys[name]: {part: value for part, value in slot.items() if part != "called"}
                | {part: text for part, text in zip(("label", "description"), called[name][1:], strict=True) if text}
                for name, slot in line["slots"].items()
            }
            sentences = [
                Said(_renamed(text, keys), _question(asked or "", keys, slots, draw))
                for asked, texts in line["sentences"].items()
                for text in texts
            ]
            sentences += [Said(text, _question("", keys, slots, draw)) for text in draw.sample(small_talk, SMALL_TALK)]
            yield Line("written", file.stem, _thinned(slots, draw), sentences)


def _question(asked: str, keys: Mapping[str, str], slots: Slots, draw: random.Random) -> Prompt:
    if asked == "read_back":  # what it said does not matter, so long as it is not what the caller now says
        return draw.choice([Prompt("ask"), *[Prompt("read_back", check=dict.fromkeys(slots, ""))] * 2])
    return Prompt("ask", tuple(keys[name] for name in asked.split()) or _any_question(slots, draw))


def _renamed(text: str, keys: Mapping[str, str]) -> str:
    return re.sub(r"(?<=\]\()\w+", lambda name: keys[name[0]], text)


def _massive(folder: Path, language: str, draw: random.Random) -> Iterator[Line]:
    """A line for each scenario. Its lists hold the words that are labelled there, many of them everyday ones."""
    scenarios = defaultdict(list)
    for utterance in read_utterances(folder, language, Half.EVEN):
        scenarios[utterance.scenario].append(utterance)
    for scenario, utterances in scenarios.items():
        labels = [label for each in utterances for label in each.labels]
        slots: Slots = {"date": {"kind": "date"}, "time": {"kind": "time"}, "seats": {"kind": "number", "max": 20}}
        for name, count in Counter(name for name, _ in labels if name in _MASSIVE_LISTS).items():
            values = {re.sub(r"\W", "", words): words for each, words in labels if each == name and len(words) < 40}
            if count >= 20:
                slots[name] = {"label": _MASSIVE_LISTS[name][language == "fa"], "values": sorted(values.values())}
        sentences = []
        for utterance in utterances:
            text = utterance.text
            for name, words in utterance.labels:
                text = re.sub(
                    rf"(?<!\S){re.escape(words)}(?!\S)", f"[{words}]({name})".replace("\\", ""), text, count=1
                )
            labelled = {name: slots[name] for name, _ in utterance.labels if name in slots}
            sentences.append(Said(text, Prompt("ask", _any_question(labelled, draw))))
        yield Line("MASSIVE", scenario, slots, sentences)


def _restaurants(file: Path, draw: random.Random) -> Iterator[Line]:
    slots = {name: slot for name, slot in restaurants8k.SLOTS.items() if slot["kind"] != "name"}
    sentences = []
    for turn in restaurants8k.read_turns(file, Half.EVEN):
        text = turn.text
        for name, words in sorted(turn.spans.items(), key=lambda span: -len(span[1])):
            text = re.sub(
                rf"(?<![\w\[]){re.escape(words)}(?![\w\]])", f"[{words}]({name})".replace("\\", ""), text, count=1
            )
        sentences.append(Said(text, Prompt("ask", tuple(name for name in turn.asked if name in slots))))
    yield Line("Restaurants-8k", "table", slots, sentences)


def _thinned(slots: Slots, draw: random.Random) -> Slots:
    numbers = [name for name, slot in slots.items() if slot.get("kind") == "number"]
    chances = dict.fromkeys(numbers, NUMBER_DROPPED) if len(numbers) > 1 else {}
    return {name: slot for name, slot in slots.items() if draw.random() > chances.get(name, SLOT_DROPPED)} or slots


def _any_question(slots: Slots, draw: random.Random) -> tuple[str, ...]:
    first = draw.choice([0, draw.randrange(len(slots) or 1)])
    return tuple(slots)[first : first + draw.randrange(3)]
