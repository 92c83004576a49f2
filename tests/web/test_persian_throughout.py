"""Nothing on a Persian page is in Latin letters or digits, and each label and sentence has its Persian."""

import ast
import re
import shutil
from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect
from serving import Server
from web.browsing import chat, fits_a_phone, go_to, press, ring, say, serious_faults, sign_in

import sokhan
from sokhan.line import journal
from sokhan.line.people import hand_offs
from sokhan.line.trials.outcomes import SIGNALS
from sokhan.task.bundled import EXAMPLES

BOOKING = ("بلیت از تهران به شیراز برای فردا میخوام", "نه", "دو نفر", "سارا کریمی", "بله")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(EXAMPLES / "coach-fa", tmp_path_factory.mktemp("coach") / "line")


@pytest.fixture(scope="module")
def server(folder):
    options, env = ("--learner", "rules", "--now", "2027-01-04T12:00"), {"COACH_BOOKINGS": str(folder.parent / "b.db")}
    with Server(folder, folder.parent / "data", *options, env=env) as server:
        yield server


def latin(page):
    """In what is shown, or read out. The bar has the line's own name and the other language's."""
    read_out = "[...document.querySelectorAll('main *')].flatMap(node => [node.ariaLabel, node.placeholder]).join(' ')"
    return re.findall("[A-Za-z0-9]+", page.inner_text("main") + page.evaluate(read_out))


def in_persian(page, *sentences):
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    return page.evaluate("texts => import('/static/server-words.js').then(({ said }) => texts.map(said))", sentences)


def test_the_customers_page(page):
    page.goto("/chat")
    chat(page, *BOOKING)
    expect(page.locator(".finished")).to_contain_text("۱۵ دی ۱۴۰۵")
    assert (latin(page), serious_faults(page), fits_a_phone(page)) == ([], [], True)


def test_every_view_of_the_operators_page(page, server):
    call = ring(server.client, *BOOKING, "نه", caller="09121234567")["call"]
    ring(server.client, BOOKING[0], "قرقره", "اپراتور", caller="+989350001122")
    server.client.post(f"/v1/calls/{call}/verdict", json={"right": False, "wrong_slots": ["origin"]})
    alias = {"task": "book", "slot": "origin", "value": "شیراز", "alias": "شهر گل"}
    server.client.post("/v1/operator/aliases", json=alias).raise_for_status()
    server.client.post("/v1/operator/reload").raise_for_status()
    sign_in(page, server)
    for view, text in {
        "operator": "اپراتور خواست",
        "calls?since=۱۴۰۰/۱/۱": "۰۹۱۲۱۲۳۴۵۶۷",
        "calls?since=دیروز": "تاریخ نیست",
        f"calls/{call}": "نادرست ارزیابی شد",
        "calls/0": "چنین تماسی نیست",
        "problems": "قرقره",
        "learning": "دوباره می‌پرسد",
        "record": "منتقل شد",
        "learn": "شبیه‌سازی",
    }.items():
        go_to(page, view)
        expect(page.locator("main")).to_contain_text(text, use_inner_text=True)
        expect(page.locator("#desk .card:visible > div:empty")).to_have_count(0)
        assert (latin(page), serious_faults(page), fits_a_phone(page)) == ([], [], True), view
    go_to(page, "talk")
    press(page, "تماس با خط")
    say(page, BOOKING[0])
    expect(page.locator("#beliefs")).to_contain_text("شیراز")
    assert (latin(page), serious_faults(page)) == ([], [])


def sentences_in(file):
    """Each whole sentence that a module words, with a figure in its places."""
    tree = ast.parse((Path(sokhan.__file__).parent / file).read_text("utf-8"))
    inner = {id(part) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values}
    inner |= {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in (node for node in ast.walk(tree) if id(node) not in inner):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node] * isinstance(node, ast.Constant)
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "7" for part in parts)
        if re.fullmatch(r"[A-Z][^:]* .*[^7]\.", text):
            yield text


def test_what_the_learner_and_an_edit_tell_the_operator(page):
    files = (
        "line/succession line/task_trainer line/pins line/trials/referee line/trials/alarms reuse/forms reuse/sharing"
    )
    english = [sentence for file in files.split() for sentence in sentences_in(f"{file}.py")]
    english += [f"The callers have changed: {signal} has gone from 0.10 to 0.45." for _, signal in SIGNALS]
    english += [
        "Outcomes have turned: Version 3 scored 1.25 less a call than version 2 (1,200 calls against 90, "
        "standard error 0.31).",
        "The task file was not taken up, as it drops the backend of 'book', the slot 'origin' of 'book', booking. "
        "If that is meant, send POST /v1/operator/reload, or restart the line.",
    ]
    persian = in_persian(page, *english)
    assert len(english) > 30 and "۱٫۲۵" in persian[-2]
    assert [pair for pair in zip(english, persian, strict=True) if re.search("[A-Za-z0-9]|انگلیسی", pair[1])] == []


def test_a_sentence_with_no_persian_is_owned_up_to(page):
    (told,) = in_persian(page, "The edited task was not taken up. /srv/task.yaml:12: a novel mistake. Mend it.")
    assert (
        re.sub("[\u2068\u2069]", "", told)
        == "ویرایش فایل کار اعمال نشد. سطر ۱۲ از task.yaml: شرح کامل در صفحهٔ انگلیسی آمده است."
    )


def test_the_two_languages_have_the_same_labels_with_the_same_places(page):
    page.goto("/")
    load = "file => import(file).then(module => module.default)"
    english, persian = (
        page.evaluate(load, f"/static/{code}.js") | page.evaluate(load, f"/static/shared-{code}.js")
        for code in ("en", "fa")
    )

    def places(labels):
        return {key: sorted(re.findall(r"\{\w+\}", label)) for key, label in labels.items()}

    assert places(english) == places(persian)
    assert {key for key, label in persian.items() if re.search("[A-Za-z0-9]", re.sub(r"\{\w+\}", "", label))} == {
        "locale",
        "direction",
    }
    source = "".join(file.read_text("utf-8") for file in (Path(sokhan.__file__).parent / "line/web/static").iterdir())
    needed = set(re.findall(r'(?:\bt\(|data-text=|data-label=)"([^"]+)"', source))
    needed |= {f"why.{reason}" for reason in get_args(hand_offs.Reason)}
    needed |= {f"handOff.{status}" for status in get_args(hand_offs.Status)}
    needed |= {f"entry.{kind}" for kind in get_args(journal.Kind)}
    assert needed - {".".join(key.split(".")[:2]) for key in english} == set()
