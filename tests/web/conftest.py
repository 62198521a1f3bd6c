import shutil

import pytest
from playwright.sync_api import sync_playwright

from rulekit.web.shelf import Shelf
from tests.web.browsing import Browsers
from tests.web.serving import in_thread
from tests.web.tiny_games import GAMES


@pytest.fixture(scope="session")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for name, text in GAMES.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return Shelf(str(folder / f"{name}.yaml") for name in GAMES)


@pytest.fixture(scope="session")
def client(tmp_path_factory, shelf):
    with in_thread(tmp_path_factory.mktemp("data"), shelf, setup_burst=100_000) as running:
        yield running


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    assert found, "these tests need Chromium on PATH; on Debian: apt-get install chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found)
        yield browser
        browser.close()


@pytest.fixture
def browsers(chromium, client):
    """Any console error, uncaught exception or request to another site fails the test."""
    opened = Browsers(chromium, client.url)
    yield opened
    opened.close()
    assert opened.faults == []
