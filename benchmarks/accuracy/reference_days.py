"""The day that a date's labelled words mean, by model-written tables that use none of the language layer."""

import calendar
import re
from datetime import UTC, date, datetime, timedelta

from persiantools import digits
from persiantools.jdatetime import JalaliDate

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
