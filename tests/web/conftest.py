import shutil
from contextlib import ExitStack, nullcontext

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import fresh_postgres

PATIENCE_MS = 120_000  # a cold compile cache on a busy machine


@pytest.fixture(scope="module")
def chromium_arguments():
    return []


@pytest.fixture(scope="module")
def browser(chromium_arguments):
    """Not for the whole session, as Playwright keeps an event loop running that other tests would trip on."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=chromium_arguments)


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def either_database(request, tmp_path_factory):
    """An empty one, for `--data`. A module whose server takes it runs once on each kind."""
    with fresh_postgres() if request.param == "postgres" else nullcontext(tmp_path_factory.mktemp("data")) as data:
        yield data


@pytest.fixture
def new_page(browser, server):
    """Opens a browser. The test fails on a script error, a breach of the security policy or a request to elsewhere."""
    faults = []
    with ExitStack() as contexts:

        def new_page():
            context = browser.new_context(base_url=server.url, viewport={"width": 1200, "height": 800})
            page = contexts.enter_context(context).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            page.on("request", lambda request: server.url not in request.url and faults.append(request.url))
            return page

        yield new_page
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
