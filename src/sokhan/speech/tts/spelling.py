"""Numerals, dates and times as the words that say them. Each word in a list here is one recording."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time
from itertools import accumulate, pairwise

from sokhan.language.pack import load_language
from sokhan.language.quantities.calendars import CALENDARS
from sokhan.language.wording.segments import Segment
from sokhan.language.wording.templates import PLACEHOLDER
from sokhan.language.wording.written import time_format
from sokhan.speech.tts.spoken_language import load_spoken_language
from sokhan.task.form import FormTask
from sokhan.task.limits import MAX_NUMBER

LETTER = r"[\w\u0300-\u036f\u064b-\u065f\u0670\u200c]"
"""Also vowel marks and the half-space, which lie inside words."""

_FIGURES = {
    "code": r"(?=[A-Z\d-]{0,40}\d)(?=[A-Z\d-]{0,40}[A-Z])[A-Z\d]{1,40}(?:-[A-Z\d]{1,40}){0,9}",
    "dialled": r"(?:\+\d{1,15}|[0۰]\d{2,15})(?:[ -]\d{2,15}){0,6}|\d{1,15}(?:-\d{1,15}){2,6}",
    "amount": r"(?P<whole>\d{1,3}(?:[,٬]\d{3}){1,3}|\d{1,64})(?:[.٫](?P<fraction>\d{1,64}))?",
}
_CODE = re.compile(r"[A-Za-z\d-]{1,64}")
_RUN = re.compile(r"\d+|[^\W\d_]+")
_FEW = 4  # characters, which need no pause among them


class Speller:
    def __init__(self, task: FormTask) -> None:
        self._language = language = load_language(task.language)
        self._spoken = load_spoken_language(task.language)
        self._comma = language.comma.strip()
        self.periods = [_period(wording) for wording in language.time_formats.values()]
        fields = {"weekday": _any_of(language.weekdays), "month": _any_of(language.months)}
        days = (str(day + 1) for day in range(len(self._spoken.days)))
        native = str.maketrans("0123456789", language.digits)
        fields |= {"day": _any_of(day.translate(native) for day in days), "year": r"\d{4}"}
        parts = PLACEHOLDER.split(language.date_format)
        day = "".join(f"(?P<{part}>{fields[part]})" if i % 2 else re.escape(part) for i, part in enumerate(parts))
        clock = rf"(?P<hour>\d\d?):(?P<minute>\d\d)(?: (?P<period>{_any_of(self.periods)})(?!{LETTER}))?"
        kinds = "|".join(f"(?P<{kind}>{form})" for kind, form in ({"date": day, "time": clock} | _FIGURES).items())
        # A numeral joined to Latin letters, as in "21st", is left to the voice.
        self.figure = re.compile(rf"(?<![A-Za-z\d])(?:{kinds})(?![A-Za-z\d])")
        self._pronounced = {name.lower(): spelling for name, spelling in task.speech.pronounce.items()}
        self._name = re.compile(f"(?<!{LETTER})(?:{_any_of(self._pronounced)})(?!{LETTER})", re.IGNORECASE)

    def spell(self, text: str) -> str:
        """The text as a synthetic voice should be given it."""
        text = self._name.sub(lambda name: self._pronounced.get(name[0].lower(), name[0]), text)
        text = self.figure.sub(lambda figure: " ".join(self.words(figure)), text)
        for pattern, replacement in self._spoken.respellings:
            text = re.sub(pattern, replacement, text)
        return text

    def value(self, segment: Segment) -> list[str]:
        """The words for a figure. Empty for any other segment, and for a reference that is no one code."""
        match segment.kind:
            case "date":
                when, language = date.fromisoformat(str(segment.value)), self._language
                year, month, day = CALENDARS[language.calendar].from_date(when)
                weekday = language.weekdays[when.weekday()]  # which a date of birth goes without
                return self.date(weekday * (weekday in segment.text), day, language.months[month - 1], year)
            case "time":
                clock = time.fromisoformat(str(segment.value))
                wording = time_format(self._language.time_formats, clock)
                hour = (clock.hour % 12 or 12) if "{hour12}" in wording else clock.hour
                return self.time(hour, clock.minute, _period(wording))
            case "code":
                return self.characters(segment.text)
            case "digits" | "reference" if _CODE.fullmatch(segment.text):
                return self.characters(segment.text)
            case "number" if figure := self.figure.fullmatch(segment.text):
                return self.words(figure)
        return []

    def words(self, figure: re.Match[str]) -> list[str]:
        """What `self.figure` found, read in the usual way for its shape."""
        if figure["date"]:
            return self.date(figure["weekday"], int(figure["day"]), figure["month"], int(figure["year"]))
        if figure["time"]:
            return self.time(int(figure["hour"]), int(figure["minute"]), figure["period"])
        if not figure["amount"]:
            return self.characters(figure[0])
        whole = re.sub(r"\D", "", figure["whole"])
        is_string = whole == figure["whole"] and (len(whole) > len(str(MAX_NUMBER)) or _padded(whole))
        words = self.characters(whole) if is_string else self.number(int(whole))
        return [*words, self._spoken.point, *self.characters(figure["fraction"])] if figure["fraction"] else words

    def number(self, number: int) -> list[str]:
        names = self._spoken.numbers
        scale = max((scale for scale in self._spoken.scales if scale <= number), default=0)
        named = max(name for name in names if name <= number)
        if scale and (named < scale or number >= 2 * scale):
            words, rest = [*self.number(number // scale), self._spoken.scales[scale]], number % scale
        else:
            words, rest = [names[named]], number - named
        return [*words[:-1], self._spoken.continued.format(words[-1]), *self.number(rest)] if rest else words

    def characters(self, string: str) -> list[str]:
        """One by one, with a pause after each three, and between a code's letters and its digits."""
        groups = [""]
        for run in _RUN.findall(string):
            if min(len(groups[-1]), len(run)) > 1 and groups[-1][-1].isdecimal() != run.isdecimal():
                groups.append("")
            groups[-1] += run
        said, pauses = "".join(groups), set[int]()
        for start, end in pairwise(accumulate(map(len, groups), initial=0)):
            pauses |= {*range(start + 2, end - 2, 3), end - 1}
        pauses = pauses - {len(said) - 1} if len(said) > _FEW else set()
        return [self._character(each) + self._comma * (place in pauses) for place, each in enumerate(said)]

    def _character(self, character: str) -> str:
        if character.isdecimal():
            return self._spoken.numbers[int(character)]
        return self._spoken.letters.get(character.upper()) or self._spoken.letter.format(character.upper())

    def date(self, weekday: str, day: int, month: str, year: int) -> list[str]:
        names = {"weekday": weekday, "day": self._spoken.days[day - 1], "month": month}
        return [*filter(None, self._filled(self._spoken.date, {"year": year}, names))]

    def time(self, hour: int, minute: int, period: str | None) -> list[str]:
        wording = self._spoken.times[max(start for start in self._spoken.times if start <= minute)]
        words = self._filled(wording, {"hour": hour, "minute": minute}, {})
        return [*words, period.upper()] if period else words  # in small letters, "am" is a verb

    def _filled(self, wording: Sequence[str], numbers: Mapping[str, int], names: Mapping[str, str]) -> list[str]:
        spelt = {f"{{{name}}}": self.number(number) for name, number in numbers.items()}
        return [word for part in wording for word in spelt.get(part) or [part.format(**names)]]


def _period(time_wording: str) -> str:
    return time_wording.partition("{minute}")[2].strip()


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, texts), key=len, reverse=True))) or "(?!)"


def _padded(digits: str) -> bool:
    return len(digits) > 1 and int(digits[0]) == 0
