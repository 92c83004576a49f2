from datetime import UTC, datetime
from functools import cache

import pytest

from sokhan.language.acts import Hypothesis, Prompt, Results
from sokhan.language.checking import load_checked
from sokhan.language.search.pack import load_search_pack
from sokhan.language.search.prompts import prompter_for
from sokhan.language.understanding import Understander
from sokhan.language.wording.templates import PLACEHOLDER

WHEN, OFFER = Prompt("ask", ("departs",)), Prompt("offer", offer={"price": 20})
READ_BACK = Prompt("read_back", check={"seats": 2}, offer={"price": 20})


@cache
def understander(task):
    return Understander(load_checked(task))


def meaning(task, text, prompt):
    acts = understander(task).understand([Hypothesis(text)], prompt, datetime(2027, 1, 2, tzinfo=UTC))
    return "; ".join(
        " ".join(str(part) for part in (act.kind, act.slot, act.value) if part is not None) for act in acts
    )


@pytest.mark.parametrize(
    ("prompt", "text", "acts"),
    [
        (WHEN, "after eight", "inform departs >08:00"),
        (WHEN, "ten after eight", "inform departs 08:10"),
        (WHEN, "before noon", "inform departs <12:00"),
        (WHEN, "before midnight", "inform departs <=23:59"),
        (WHEN, "not before seven", "inform departs >=07:00"),
        (WHEN, "after nine but before two", "inform departs >09:00 <14:00"),
        (WHEN, "between 8 and 10 pm", "inform departs >=20:00 <=22:00"),
        (WHEN, "between 6 and 9 am", "inform departs >=06:00 <=09:00"),
        (WHEN, "from 10 pm to 2 am", "inform departs >=22:00 <=02:00"),
        (WHEN, "in the evening, after eight", "inform departs >20:00 <22:00"),
        (WHEN, "after eight, sorry, after nine", "inform departs >09:00"),
        (WHEN, "around 3", "inform departs ~15:00"),
        (WHEN, "it has to arrive by 8 pm", "inform arrives <=20:00"),
        (WHEN, "after eight, arriving by 9 pm", "inform departs >08:00; inform arrives <=21:00"),
        (OFFER, "I must arrive there at 8 pm", "inform arrives 20:00"),
        (OFFER, "8:30 pm", "inform departs 20:30"),
        (WHEN, "under twenty dollars", "inform price <20"),
        (WHEN, "the earliest", "least departs"),
        (WHEN, "the last one", "most departs"),
        (WHEN, "I don't mind", "dontcare departs"),
        (WHEN, "whenever", "dontcare departs"),
        (WHEN, "I don't care about the company", "dontcare company"),
        (WHEN, "is there anything earlier", "less departs"),
        (WHEN, "what?", "repeat"),
        (OFFER, "how much is it and who runs it", "request price; request company"),
        (OFFER, "yes, but when does it arrive?", "yes with a question; request arrives"),
        (OFFER, "is it a VIP bus?", "request class VIP"),
        (OFFER, "what's the price", "request price"),
        (OFFER, "when does the bus arrive", "request arrives"),
        (OFFER, "the earliest arrival", "least arrives"),
        (OFFER, "never mind, a later one", "no; more departs"),
        (OFFER, "I'd like a VIP bus", "inform class VIP"),
        (OFFER, "anything cheaper?", "less price"),
        (OFFER, "what about an earlier one", "less departs"),
        (OFFER, "and another", "alternatives"),
        (OFFER, "I'll take it", "book"),
        (OFFER, "don't book it", "no; bye"),
        (OFFER, "okay thanks, bye", "bye"),
        (OFFER, "thank you", "thanks"),
        (READ_BACK, "yes, that's all", "unsure"),
        (READ_BACK, "book it", "yes"),
        (READ_BACK, "ok bye", "bye"),
        (READ_BACK, "yes, a later one", "more departs"),
    ],
)
def test_english(prompt, text, acts):
    assert meaning("timetable", text, prompt) == acts


@pytest.mark.parametrize(
    ("prompt", "text", "acts"),
    [
        (WHEN, "بعد از ساعت هشت", "inform departs >08:00"),
        (WHEN, "از ۸ به بعد", "inform departs >=08:00"),
        (WHEN, "بعد از ظهر", "inform departs >=12:00 <18:00"),
        (WHEN, "بین شش تا نه صبح", "inform departs >=06:00 <=09:00"),
        (WHEN, "تا ساعت ۸ شب برسم", "inform arrives <=20:00"),
        (WHEN, "بین سیصد تا پانصد هزار تومان", "inform price >=300000 <=500000"),
        (OFFER, "ساعت ده", "inform departs 10:00"),
        (WHEN, "فرقی نمی‌کنه", "dontcare departs"),
        (WHEN, "اولین اتوبوس", "least departs"),
        (OFFER, "قیمتش چنده؟", "request price"),
        (OFFER, "مال کدوم شرکته؟", "request company"),
        (OFFER, "دیرتر ندارید؟", "more departs"),
        (OFFER, "یکی دیگه", "alternatives"),
        (OFFER, "همینو می‌خوام", "book"),
        (OFFER, "ممنون، خداحافظ", "bye"),
    ],
)
def test_persian(prompt, text, acts):
    assert meaning("timetable-fa", text, prompt) == acts


def test_a_column_of_yes_and_no(tmp_path):
    (tmp_path / "t.csv").write_text("name,area,wifi\nOther Place,north,1\nThe Inn,other,0\nHut,north,n/a\n")
    (tmp_path / "task.yaml").write_text("name: inns\ntable: t.csv\nslots: [area, wifi]")
    assert meaning(tmp_path, "no", Prompt("ask", ("wifi",))) == "inform wifi 0"
    assert meaning(tmp_path, "with wifi", None) == "inform wifi 1"
    assert meaning(tmp_path, "without wifi", None) == "inform wifi 0"
    assert meaning(tmp_path, "does it have wifi?", OFFER) == "request wifi"
    assert meaning(tmp_path, "other", Prompt("ask", ("area",))) == "inform area other"
    say = prompter_for(load_checked(tmp_path)).say
    offer = Prompt("offer", offer={"name": "{area} Inn", "area": "north", "wifi": "1"}, results=Results({"wifi": "1"}))
    assert say(offer) == "There is {area} Inn, with wifi. Would that suit you?"
    unknown = Prompt("answer", offer={"wifi": "n/a"}, results=Results(tell=("wifi",)))
    assert say(unknown) == "I do not have the wifi for that one. Is there anything else?"


def test_both_languages_have_the_same_prompts_and_placeholders():
    def shape(code):
        return {name: set(PLACEHOLDER.findall(" ".join(all))) for name, all in load_search_pack(code).prompts.items()}

    assert shape("en") == shape("fa")
