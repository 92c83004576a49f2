"""How often a free sentence, spoken, is understood as it is when typed. All the audio is synthetic, over μ-law.

    python -m benchmarks.accuracy.spoken_sentences LANGUAGE [SET...] [--tuning] [--voices N] [--model NAME]

The sentences are model-written. `--tuning` takes other sentences and voices, and prints what was heard.
The baseline is the same Whisper with no biasing, whose words go through the same understanding. A clip is
wrong if it gives an act that the typed sentence does not.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated

import typer

from benchmarks.accuracy.recognition import EXAMPLES, STARTED, VOICES
from benchmarks.accuracy.spoken_lines import TUNING_VOICES
from sokhan.language.acts import Act, Hypothesis, Prompt, leading_acts
from sokhan.language.understanding import Meaning
from sokhan.speech.asr.dictation import Dictation
from sokhan.speech.asr.transcriber import Transcriber
from sokhan.speech.sound import through_telephone
from sokhan.speech.tts.synthesis import synthesise
from sokhan.task.form import FormTask
from sokhan.task.line import TASK_SLOT
from sokhan.task.loading import load_task
from sokhan.task.slots import SlotValue

SIDE_REQUESTS = {
    "en": {
        "luggage": ["How much luggage may be brought", "can I bring a suitcase", "how many bags are allowed"],
        "pets": ["Travelling with an animal", "can my dog come", "are pets allowed"],
    },
    "fa": {
        "luggage": ["مقدار بار مجاز", "می‌تونم چمدون بیارم", "چند کیلو بار مجازه"],
        "pets": ["سفر با حیوان", "می‌تونم سگم رو بیارم", "حیوان خانگی مجازه"],
    },
}
# Every other sentence is for tuning, from the first.
SENTENCES = {
    "en": {
        "values": """My sister lives in Shiraz and I want to visit her|We are a family of four
            |I'm stuck in Tehran and need to get home|There will be three of us travelling
            |Two adults, and we would like to leave tomorrow|I have a meeting in Tehran on Friday
            |Our hotel is in Shiraz, so that is where we are heading|The trip should start in Tehran
            |Just me and my wife|I was hoping you could get me to Shiraz
            |Could you find something for next Monday|We would be setting off on Thursday
            |My mother is waiting for me in Tabriz|My daughter has just moved to Mashhad
            |Is there any way to get to Urmia tonight|We are staying with friends in Isfahan until Sunday""",
        "unlisted": """My mother is waiting for me in Lisbon|My daughter has just moved to Chicago
            |I've got to get to church somehow|We are staying with friends in Scotland
            |Is there any way to get to Cairo|I have left my keys in the kitchen""",
        "yeses": """That sounds wonderful, thank you|Yes, that works for me|You've got it all right|Perfect, go ahead
            |Everything is correct|That is exactly what I wanted|Sure, that suits me well|Sounds good to me
            |Yes, I'm happy with that|That would be lovely|Looks fine, please book it|Yep, all of that is right""",
        "refusals": """Yes, but not on that day|Yes, I mean no|Sure, if it's cheap|Okay, I'll think about it
            |Right, that's not what I said|Yes, except for the date|Yeah, maybe later|Correct the date please
            |That's right but don't book it yet|Yes, well, I need to ask my wife|Okay, that's too early|I doubt it""",
        "questions": """Yes, and how much is it?|Yes, how long does it take?|Yes. Is there a toilet?
            |Sure, what's the fare?|Hold on a second|Wait a moment please|Which day was that?
            |How many seats did you say?|Okay, where does it stop?|That's right, can I pay by card?|Is it a direct bus?
            |Let me check my diary""",
        "sides": """Can I take two big suitcases?|Is there a limit on baggage?|I'm travelling with my cat
            |Can I bring my puppy?|How heavy can my bag be?|I have a lot of luggage|Do you allow dogs on board?
            |What about animals?""",
        "wishes": """I've got to get to Shiraz somehow|My plans fell through, so I won't be going
            |Is it expensive to go to Yazd?|Has my reservation gone through?|Something came up and I can't make the trip
            |Could you put me on a bus to Tehran?|I'm wondering whether my seat is confirmed
            |What would I have to pay to reach Tabriz?""",
    },
    "fa": {
        "values": """خواهرم شیراز زندگی می‌کنه، می‌خوام برم پیشش|ما چهار نفر هستیم|الان تهران هستم و باید برگردم
            |سه نفری سفر می‌کنیم|دو نفریم و فردا راه می‌افتیم|جمعه باید برم تهران|مقصد ما شیراز است
            |سفر از تهران شروع میشه""",
        "yeses": """خیلی هم عالی، ممنون|بله، همین خوبه|همه چیز درسته|عالیه، رزرو کنید|دقیقا همین رو می‌خواستم
            |بله، مشکلی نیست|آره، برای من مناسبه|خیلی خوبه، دست شما درد نکنه""",
        "refusals": """بله، ولی اون روز نه|بله، یعنی نه|آره، اگه ارزون باشه|باشه، فکر می‌کنم|درسته ولی فعلا رزرو نکنید
            |بله، به جز تاریخ|آره، شاید بعدا|بله، باید از همسرم بپرسم""",
        "questions": """بله، قیمتش چقدره؟|بله، چقدر طول می‌کشه؟|یه لحظه صبر کنید|چند لحظه اجازه بدید|گفتید چه روزی؟
            |گفتید چند تا صندلی؟|درسته، کجا توقف داره؟|آره، کرایه چنده؟""",
        "sides": """می‌تونم دو تا چمدون بیارم؟|چقدر بار میشه آورد؟|می‌تونم گربه‌م رو بیارم؟|آوردن حیوان مجازه؟""",
        "wishes": """باید هر طور شده برم شیراز|برنامه‌م عوض شد، دیگه نمیرم|تا یزد خیلی گرونه؟|رزروم انجام شده؟
            |کاری پیش اومده، نمی‌تونم بیام|یه جا توی اتوبوس تهران می‌خوام""",
    },
}
LINES = {"en": "coach", "fa": "coach-fa"}
REPLIES = ("yeses", "refusals", "questions")
BOOKS = 0.9  # a yes that is less sure is asked again
_MISSES = ("unsure", "opening", "unknown")


def coach(language: str) -> FormTask:
    """The ticket example with its first 30 cities, and two side requests."""
    task = load_task(EXAMPLES[language]).model_dump(exclude_unset=True)
    for name in ("origin", "destination"):
        task["slots"][name]["values"] = task["slots"][name]["values"][:30]
    sides = {
        name: {"description": description, "examples": examples, "answer": description}
        for name, (description, *examples) in SIDE_REQUESTS[language].items()
    }
    return FormTask.model_validate(task | {"side_requests": sides})


def cases(task: FormTask, name: str, tuning: bool) -> Iterator[tuple[str, Prompt]]:
    """Each sentence, with the question that it answers."""
    prompt = Prompt("ask", (TASK_SLOT,) if task.subtasks else ("origin", "destination"), note="greeting")
    if name in REPLIES:
        first, second = (each.value for each in task.slots["origin"].values[:2])
        held: dict[str, SlotValue] = {"origin": first, "destination": second, "date": "2027-01-05", "seats": 2}
        prompt = Prompt("read_back", check=held, held=held)
    for text in SENTENCES[task.language][name].split("|")[not tuning :: 2]:
        yield text.strip(), prompt


def meant(acts: Sequence[Act]) -> set[Meaning]:
    return {(act.kind, act.slot, act.value) for act in leading_acts(acts) if act.kind not in _MISSES}


def main(
    language: str,
    sets: Annotated[list[str] | None, typer.Argument(help=f"{', '.join(SENTENCES['en'])}. [default: all]")] = None,
    tuning: bool = False,
    voices: Annotated[int, typer.Option(min=1, help="How many voices say each sentence.")] = 4,
    model: str | None = None,
) -> None:
    """Measure recognition on sentences that the grammar does not have."""
    form, line = (Transcriber(task, model) for task in (coach(language), load_task(LINES[language])))
    speakers, plain = (TUNING_VOICES if tuning else VOICES)[language][:voices], Dictation(language, model)
    for name in sets or SENTENCES[language]:
        transcriber, counts = line if name == "wishes" else form, Counter[str]()
        understander = transcriber.understander
        for (text, prompt), voice in product(cases(understander.grammar.task, name, tuning), speakers):
            sound = through_telephone(synthesise(text, voice))
            heard, free = transcriber.hear(sound, prompt, STARTED), plain.hear(sound)
            typed, ours, theirs = (
                meant(understander.understand(each, prompt, STARTED))
                for each in ([Hypothesis(text)], heard[:1], [free])
            )
            counts["clips"] += 1
            for whose, acts in (("", ours), ("baseline ", theirs)):
                counts[f"{whose}as typed"] += acts == typed
                counts[f"{whose}wrong"] += bool(acts - typed)
                counts[f"{whose}false yes"] += ("yes", None, None) in acts - typed
            in_all = understander.understand(heard, prompt, STARTED)
            counts["books"] += any(act.kind == "yes" and not act.value and act.confidence >= BOOKS for act in in_all)
            if tuning:
                print(ours == typed, text, [(each.text, round(each.confidence, 2)) for each in heard[:3]], free.text)
        print(f"{name}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
