"""How often a spoken wish, code or name is understood at the first try. All the audio is synthetic, over μ-law.

    python -m benchmarks.accuracy.spoken_lines LANGUAGE [SET...] [--tuning] [--show] [--model NAME]

The sentences are model-written. `--tuning` takes other sentences and voices, and like `--show` prints what was heard.
The baseline is the same Whisper with no biasing, whose words go through the same understanding.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean
from typing import Annotated, Any, NamedTuple

import typer

from benchmarks.accuracy.recognition import EXAMPLES, STARTED, VOICES
from sokhan.language.acts import Act, Prompt
from sokhan.language.text import HALF_SPACE
from sokhan.language.understanding import best_answer, best_values
from sokhan.speech.asr.dictation import Dictation
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import through_telephone
from sokhan.speech.tts.spelling import Speller
from sokhan.speech.tts.synthesis import synthesise
from sokhan.task.line import LineTask
from sokhan.task.loading import load_task

TUNING_VOICES = {"en": ["en_US-john-medium", "espeak:en-us+m3"], "fa": ["espeak:fa+m3", "espeak:fa+f3", "espeak:fa"]}
TASKS = {
    "en": {
        "book": ["Book a coach ticket", "I need a ticket", "two seats to [Shiraz](destination) please"],
        "cancel": ["Cancel a booking", "cancel my ticket", "I can't travel after all"],
        "fares": ["Hear a fare", "how much is a ticket", "what does it cost"],
    },
    "fa": {
        "book": ["رزرو بلیت اتوبوس", "یه بلیت می‌خوام", "دو تا صندلی برای [شیراز](destination) لطفا"],
        "cancel": ["لغو رزرو", "بلیتم رو کنسل کنید", "دیگه نمی‌تونم سفر کنم"],
        "fares": ["پرسیدن قیمت", "قیمت بلیت چنده", "کرایه چقدر میشه"],
    },
}
# Each is its task, its words and any destination. The first five are for tuning.
WISHES = {
    "en": """book:I want a ticket|cancel:Please cancel my booking|fares:How much does it cost?
        |book:Two seats to Yazd:Yazd|cancel:I need to cancel|book:I'd like to book a coach
        |book:Three seats to Tehran please:Tehran|book:Can I get a ticket to Shiraz?:Shiraz
        |book:I need a seat for tomorrow|book:Book me a ticket to Tabriz:Tabriz
        |book:Hello, I need two tickets|cancel:I want to cancel my ticket|cancel:Cancel the booking please
        |cancel:I can't travel on Friday after all|cancel:Could you cancel my trip?|cancel:I'm calling to cancel
        |fares:What is the fare?|fares:How much is it to Mashhad?:Mashhad|fares:What does a ticket cost?
        |fares:Tell me the fare to Kerman:Kerman""",
    "fa": """book:بلیت می‌خواستم|cancel:می‌خوام رزروم رو لغو کنم|fares:قیمتش چقدره|book:دو تا بلیت برای یزد:یزد
        |cancel:لطفاً کنسل کنید|book:می‌خوام بلیت رزرو کنم|book:سه تا صندلی برای تهران:تهران
        |book:یه بلیت برای شیراز می‌خوام:شیراز|book:برای فردا بلیت می‌خوام|book:بلیت اتوبوس به تبریز:تبریز
        |book:سلام، دو تا بلیت لطفاً|cancel:می‌خوام بلیتم رو کنسل کنم|cancel:رزرو را لغو کنید
        |cancel:جمعه نمی‌تونم سفر کنم|cancel:میشه سفرم رو لغو کنید|cancel:برای لغو بلیت زنگ زدم
        |fares:کرایه چنده|fares:قیمت بلیت مشهد چقدره:مشهد|fares:بلیت چقدر میشه|fares:کرایه به کرمان چقدره:کرمان""",
}
DROPS = {"en": ["Forget it", "Oh, never mind", "Forget that"], "fa": ["ولش کن", "بی‌خیال", "ولش کنید"]}
NAMES = {
    "en": """Anna Clark|Peter Novak|Omar Hassan|Julia Stone|Ben Carter|Sarah Miller|David Brown|Emily Watson|James Patel
        |Maria Lopez|Tom Fletcher|Grace Kim|Daniel Evans|Laura Bennett|Ahmed Khan|Helen Price|Mark Sullivan|Nina Rossi
        |George Hill|Alice Turner""",
    "fa": """علی رضایی|مینا کاظمی|حسن نوری|لیلا شریفی|امید فرهادی|سارا محمدی|رضا احمدی|مریم حسینی|محمد کریمی
        |زهرا موسوی|امیر جعفری|نرگس رحیمی|مهدی صادقی|فاطمه اکبری|حمید مرادی|نازنین قاسمی|بهرام یزدانی|پریسا نجفی
        |کامران رستمی|شیرین عباسی""",
}
# Written before any list of names was chosen. They are never used in tuning.
RARER_NAMES = {
    "en": """Fiona Gallagher|Rupert Ainsley|Priya Raman|Colin Whitaker|Imogen Thackeray|Kwame Mensah|Sean Donnelly
        |Beatrix Holloway|Victor Petrov|Naomi Fairbanks|Declan Moss|Yuki Tanaka|Harriet Lowe|Felix Brandt
        |Tessa Quill""",
    "fa": """سیاوش قلی‌زاده|مهسا علی‌پور|فرزاد حسن‌نژاد|الهام توکلیان|بهنام شیرازی|نسرین کیانی|داریوش فرهمند|ترانه بهشتی
        |هوشنگ دولت‌آبادی|گلاره سمندری|ارسلان تنگستانی|ماهرخ پیرنیا|وارطان آوانسیان|روژان کلهر|تهمینه چلاوی""",
}
SETS = "wishes", "changes", "codes", "digits", "names", "rarer", "spelt"
_TUNED_ON = 5


class Case(NamedTuple):
    text: str
    prompt: Prompt
    meant: dict[str, Any]


def coach_line(language: str, pattern: str = "[A-Z]{2}[0-9]{4}") -> LineTask:
    origin = load_task(EXAMPLES[language]).slots["destination"]
    destination = {"values": [each.value for each in origin.values[:30]], "phrases": origin.phrases}
    slots = {
        "book": {"destination": destination, "seats": {"kind": "number", "max": 8}, "passenger": {"kind": "name"}},
        "cancel": {"reference": {"kind": "code", "pattern": pattern}},
        "fares": {"destination": destination},
    }
    tasks = {
        name: {"description": description, "examples": examples, "slots": slots[name]}
        for name, (description, *examples) in TASKS[language].items()
    }
    return LineTask.model_validate({"name": "coach", "language": language, "timezone": "UTC", "tasks": tasks})


def cases(line: LineTask, name: str, tuning: bool) -> Iterator[Case]:
    def share(listed: str) -> list[str]:
        entries = [each.strip() for each in listed.split("|")]
        return entries[:_TUNED_ON] if tuning else entries[_TUNED_ON:]

    wishes = [each.split(":") for each in share(WISHES[line.language])]
    asking = Prompt("ask", ("destination",), task="book", held={"seats": 2})
    in_task = asking, Prompt("confirm", check={"seats": 2}, task="book", held={"seats": 2})
    match name:
        case "wishes":
            for task, text, *city in wishes:
                yield Case(
                    text, Prompt("ask", ("task",)), {"task": task} | dict(zip(["destination"], city, strict=False))
                )
        case "changes":
            changes: list[tuple[str, dict[str, Any]]] = [
                (text, {"task": task}) for task, text, *city in wishes if task != "book" and not city
            ]
            for number, (text, meant) in enumerate(
                [*changes, *((text, {"drop": True}) for text in DROPS[line.language])]
            ):
                yield Case(text, in_task[number % 2], meant)
        case "codes":
            dice = random.Random(tuning)
            for _ in share(NAMES[line.language]):
                code = "".join(dice.choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ", k=2) + dice.choices("0123456789", k=4))
                spelt = " ".join(Speller(line).characters(code))
                yield Case(spelt, Prompt("ask", ("reference",), task="cancel"), {"reference": code})
        case "digits":
            dice, speller = random.Random(tuning), Speller(line)
            for number, _ in enumerate(share(NAMES[line.language])):
                size = number % 3 + 1  # singly, in twos and in threes
                code = "".join(dice.choice("0123456789"[size > 1 and not place % size :]) for place in range(6))
                groups = [" ".join(speller.number(int(code[at : at + size]))) for at in range(0, 6, size)]
                text = speller.spell(", ".join(groups)) if size > 1 else " ".join(speller.characters(code))
                yield Case(text, Prompt("ask", ("reference",), task="cancel"), {"reference": code})
        case "spelt":
            names = share(NAMES[line.language])[:5] + [*map(str.strip, RARER_NAMES[line.language].split("|"))][::3]
            for family in (each.split()[-1] for each in names[: 5 if tuning else None]):
                prompt = Prompt("ask", ("passenger",), task="book", note="spell", about=("passenger",))
                yield Case(" ".join(Speller(line).characters(family)), prompt, {"passenger": family})
        case "rarer":
            for each in map(str.strip, [] if tuning else RARER_NAMES[line.language].split("|")):
                yield Case(each, Prompt("ask", ("passenger",), task="book"), {"passenger": each})
        case "names":
            for each in share(NAMES[line.language]):
                yield Case(each, Prompt("ask", ("passenger",), task="book"), {"passenger": each})


def is_right(acts: list[Act], meant: dict[str, Any]) -> bool:
    found = best_values(acts) | {"drop": any(act.kind in ("drop", "bye") for act in acts)}
    return best_answer(acts) != "yes" and all(_is_same(found.get(slot), meant[slot]) for slot in meant)


def _is_same(found: object, meant: object) -> bool:
    """A half-space may also be written as a space, or as nothing."""
    return bool(re.fullmatch(str(meant).replace(HALF_SPACE, f"[ {HALF_SPACE}]?"), str(found)))


def main(
    language: str,
    sets: Annotated[list[str] | None, typer.Argument(help=f"{', '.join(SETS)}. [default: all]")] = None,
    tuning: bool = False,
    show: bool = False,
    model: str | None = None,
) -> None:
    """Measure recognition on a line with several tasks."""
    voices, plain = (TUNING_VOICES if tuning else VOICES)[language], Dictation(language, model)
    for name in sets or SETS:
        line = coach_line(language, "[0-9]{6}") if name == "digits" else coach_line(language)
        transcriber = Transcriber(line, model)
        counts, confidences = defaultdict[str, int](int), defaultdict[bool, list[float]](list)
        for number, (text, prompt, meant) in enumerate(cases(line, name, tuning)):
            sound = through_telephone(synthesise(text, voices[number % len(voices)]))
            heard, free = transcriber.hear(sound, prompt, STARTED), plain.hear(sound)
            acts, *each = (
                transcriber.understander.understand(n, prompt, STARTED) for n in (heard, *zip(heard), [free])
            )
            confidences[right := is_right(acts, meant)] += [guess.confidence for guess in heard[:1]]
            counts["clips"] += 1
            counts["right"] += right
            counts["right or among the hypotheses"] += right or any(is_right(one, meant) for one in each[:-1])
            counts["wrong at 0.5 or more"] += not right and any(guess.confidence >= 0.5 for guess in heard)
            counts["false yes"] += best_answer(acts) == "yes"
            counts["baseline right"] += is_right(each[-1], meant)
            if tuning or show:
                print(right, text, [(each.text, round(each.confidence, 2)) for each in heard[:4]], free.text, sep=" | ")
        means = [f"{mean(confidences[right]):.2f}" if confidences[right] else "-" for right in (True, False)]
        print(f"{name}: {dict(counts)}; confidence {means[0]} if right and {means[1]} if wrong", flush=True)


if __name__ == "__main__":
    typer.run(main)
