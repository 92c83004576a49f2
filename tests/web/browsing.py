"""Steps that the page's tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def sign_in(page, server, view="operator"):
    """By the link that `serve` prints."""
    page.goto(f"/#token={server.token}")
    expect(page.locator("#jobs")).to_be_visible()
    go_to(page, view)


def go_to(page, view):
    page.evaluate("view => { location.hash = view; }", view)


def confirm(page, scope, name):
    """Press a button, and then the one of that name in the dialog that asks whether it is meant."""
    press(scope, name)
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def write(page, text):
    page.fill("#sentence", text)
    page.press("#sentence", "Enter")


def chat(page, *sentences):
    """On the customer's page, each once the one before has its reply."""
    replies = page.locator("#log .bubble.line")
    for text in sentences:
        expect(page.locator("#sentence")).to_be_visible()
        count = replies.count()
        write(page, text)
        expect(replies).to_have_count(count + 1)


def say(page, text, confidence="1"):
    """Type a sentence, and give the line's reply to it."""
    replies = page.locator("#dialogue .bubble.line p")
    expect(page.locator("#sentence")).to_be_enabled()
    count = replies.count()
    page.fill("#confidence", confidence)
    write(page, text)
    expect(replies).to_have_count(count + 1)
    return replies.last


def ring(client, *sentences, headers=None, **start):
    """A call made without the page. Gives its last reply."""
    reply = client.post("/v1/calls", json=start, headers=headers).raise_for_status().json()
    for text in sentences:
        turn = {"turn": reply["turn"], "text": text}
        reply = client.post(f"/v1/calls/{reply['call']}/turns", json=turn, headers=headers).raise_for_status().json()
    return reply


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page.evaluate("document.documentElement.scrollWidth") <= 360


def serious_faults(page):
    """Those that axe finds, in the light and the dark."""
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page).response["violations"]
        found += [
            (each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")
        ]
    return found
