"""How often the bundled lines find the date in ATIS's requests and in MASSIVE's.

    python -m benchmarks.accuracy.dates ATIS_DIR MASSIVE_DIR [--seen] [--misses]

The sets label a date's words and not its day. The reference days are model-labelled: the tables here work them out from
those words, with none of the language layer. `--seen` reads the parts that the grammars were written from.
"""

import calendar
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from persiantools import digits
from persiantools.jdatetime import JalaliDate

from benchmarks.accuracy.atis import EXAMPLES, read_requests
from benchmarks.accuracy.massive import Half, read_utterances
from sokhan.language.acts import Hypothesis
from sokhan.language.checking import load_checked
from sokhan.language.understanding import Understander, best_values
from sokhan.task.slots import SlotValue

STARTED = datetime(2027, 1, 6, 9, tzinfo=UTC)  # a Wednesday
TODAY = STARTED.date()
COMING = [TODAY + timedelta(days) for days in range(4 * 366)]
CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty"""
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
NUMBERS = {word: n for words in (CARDINALS, ORDINALS) for n, word in enumerate(words.split(), 1)}
NUMBERS |= {"thirty": 30, "thirtieth": 30}
MONTHS = {name.lower(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names)}
WEEKDAYS = {name.lower(): n for n, name in enumerate(calendar.day_name)}
PERSIAN_DAYS = {"اول": 1, "سوم": 3, "بیستوسوم": 23} | {
    word.replace(" ", "") + ending: n
    for n in range(1, 32)
    for word in (digits.to_word(n), str(n))
    for ending in ("", "م", "ام")
}
JALALI_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر ابان اذر دی بهمن اسفند"
GREGORIAN_MONTHS = "ژانویه فوریه مارس|مارچ اوریل|اپریل مه ژوین|جون ژوییه|جولای اوت|اگوست سپتامبر اکتبر نوامبر دسامبر"
PERSIAN_WEEKDAYS = "دوشنبه سهشنبه چهارشنبه پنجشنبه جمعه شنبه یکشنبه"
NEAR = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2, "yesterday": -1}
NEAR |= {"امروز": 0, "امشب": 0, "فردا": 1, "پسفردا": 2, "دیروز": -1}


class Case(NamedTuple):
    text: str
    day: date | None  # None where the tables make no one day of the labelled words


def english_day(words: str) -> date | None:
    """A weekday, "next" or not, is the first after today. A day of a month is its next, whatever weekday is said."""
    words = re.sub(r"\b(the|of|next)\b|'s\b|(?<=day)s\b|(?<=tomorrow)s\b", " ", words)
    if (plain := " ".join(words.split())) in NEAR:
        return TODAY + timedelta(NEAR[plain])
    found = dict.fromkeys(("day", "month", "year"), 0)
    weekdays = []
    for word in words.split():
        if word in NUMBERS and (not found["day"] or (found["day"] in (20, 30) and NUMBERS[word] < 10)):
            found["day"] += NUMBERS[word]
        elif word in MONTHS and not found["month"]:
            found["month"] = MONTHS[word]
        elif re.fullmatch(r"\d{4}", word):
            found["year"] = int(word)
        elif word in WEEKDAYS:
            weekdays.append(WEEKDAYS[word])
        else:
            return None
    if not found["day"]:
        alone = len(weekdays) == 1 and not any(found.values())
        return next(day for day in COMING[1:] if day.weekday() == weekdays[0]) if alone else None
    if found["year"] and found["month"]:
        return date(found["year"], found["month"], found["day"])
    return next((day for day in COMING if day.day == found["day"] and found["month"] in (0, day.month)), None)


def persian_day(words: str) -> date | None:
    plain = digits.fa_to_en(words).translate(str.maketrans("آئ", "ای", " \u200c"))
    plain = re.sub(r"^روز(های)?|(ها|ی?(اینده|بعدی?|اتی)|(?<=فردا)ی)$", "", plain)
    if plain in NEAR:
        return TODAY + timedelta(NEAR[plain])
    if plain in (weekdays := PERSIAN_WEEKDAYS.split()):
        return next(day for day in COMING[1:] if day.weekday() == weekdays.index(plain))
    plain = re.sub(f"^({'|'.join(weekdays)})", "", plain)
    for month, name in enumerate(GREGORIAN_MONTHS.split(), 1):
        if (said := re.fullmatch(rf"(.+?)(?:{name})(\d{{4}})?", plain)) and (number := PERSIAN_DAYS.get(said[1])):
            coming = (day for day in COMING if (day.month, day.day) == (month, number))
            return date(int(said[2]), month, number) if said[2] else next(coming, None)
    for month, name in enumerate(["", *JALALI_MONTHS.split()]):
        if plain.endswith(name) and (number := PERSIAN_DAYS.get(plain.removesuffix(name))):
            days = ((day, JalaliDate(day)) for day in COMING)
            return next((day for day, own in days if own.day == number and month in (0, own.month)), None)
    return None


READERS = {"en": english_day, "fa": persian_day}


def atis_cases(folder: Path, language: str, split: str) -> Iterator[Case]:
    """Requests with a date of departure and no other."""
    for request in read_requests(folder / language / split):
        dated = [(tag, words) for tag, words in request.runs if "_date." in tag]
        if dated and all(tag.startswith("depart_date.") for tag, _ in dated):
            once = len(dict(dated)) == len(dated)
            yield Case(request.text, READERS[language](" ".join(words for _, words in dated)) if once else None)


def massive_cases(folder: Path, language: str, half: Half, scenario: str | None) -> Iterator[Case]:
    """Sentences with one labelled date."""
    for each in read_utterances(folder, language, half):
        dated = [words for slot, words in each.labels if slot == "date"]
        if len(dated) == 1 and scenario in (None, each.scenario):
            yield Case(each.text, READERS[language](dated[0]))


class Miss(NamedTuple):
    text: str
    day: date
    got: SlotValue | None
    unwanted: bool  # the line read it as a wish to cancel, or as a day that does not suit


def missed(language: str, cases: list[Case]) -> list[Miss]:
    """The cases with a reference day that is not the likeliest date, with no question asked."""
    task = load_checked(EXAMPLES[language])
    any_day = task.slots["date"].model_copy(update={"min": date.min})  # the sets have "yesterday" and 1992
    understander, misses = Understander(task.model_copy(update={"slots": task.slots | {"date": any_day}})), []
    for text, day in cases:
        acts = understander.understand([Hypothesis(text)], None, STARTED) if day else []
        if day and (got := best_values(acts).get("date")) != str(day):
            misses.append(Miss(text, day, got, got is None and any(act.kind in ("side", "deny") for act in acts)))
    return misses


def main(
    atis: Path,
    massive: Path,
    seen: Annotated[bool, typer.Option("--seen", help="ATIS's train part and MASSIVE's even ids.")] = False,
    misses: Annotated[bool, typer.Option("--misses", help="List the sentences that came out wrong.")] = False,
) -> None:
    """Measure dates in each language."""
    split, half = ("train", Half.EVEN) if seen else ("dev", Half.ODD)
    for language in EXAMPLES:
        sets = {
            f"ATIS {split}": list(atis_cases(atis, language, split)),
            f"MASSIVE transport, {half} ids": list(massive_cases(massive, language, half, "transport")),
            f"MASSIVE, {half} ids": list(massive_cases(massive, language, half, None)),
        }
        for name, cases in sets.items():
            wrong, days = missed(language, cases), sum(case.day is not None for case in cases)
            right = days - len(wrong)
            print(f"{language} {name}: {right} of {days} ({right / max(days, 1):.1%}), of {len(cases)} with a date")
            print(f"  {sum(miss.unwanted for miss in wrong)} of the misses were read as cancelled or refused")
            for miss in wrong if misses else ():
                print(*miss, sep="\t")


if __name__ == "__main__":
    typer.run(main)
