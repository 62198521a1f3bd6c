"""The report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

import rulekit
from rulekit.analysis import compare, report, simulate, sweep
from tests.analysis.small_games import ENDINGS

MARKUP = "</title><img src=x onerror=document.title=1> $\\frac{$ 怪物 & co"


@pytest.fixture(scope="module")
def opened():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def open_page(result):
            page, asked = browser.new_page(viewport={"width": 375, "height": 700}), []
            page.route("**/*", lambda route: (asked.append(route.request.url), route.abort()))
            page.set_content(report(result))
            widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
            assert len(widths) >= 3 and all(widths) and not asked
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
            return page

        yield open_page
        browser.close()


def test_the_page_shows_the_figures_and_an_authors_text_as_text(opened):
    text = ENDINGS.replace("name: Endings", f"name: '{MARKUP}'")
    game = rulekit.loads(f"{text}look:\n  labels: {{huge: '{MARKUP.replace('{', '')}'}}\n")
    run = simulate(game, 500, seed=1, backend="python")
    page = opened(run)
    assert page.title() == page.inner_text("h1") == MARKUP
    assert page.locator("img").count() == page.locator("figure").count()
    assert run["seats.0.win_rate"].interval_text in page.inner_text("tr:has-text('Player A')")


def test_a_comparison_leads_with_what_is_real(opened):
    game = rulekit.loads(ENDINGS)
    changed = game.with_settings(options={"sides": 5})
    page = opened(compare(game, changed, 500, seed=1, backend="python"))
    assert page.inner_text("li >> nth=0").startswith("Unfinished games are less common")
    assert page.inner_text("li >> nth=1").startswith("Games are shorter")
    assert "More games are needed" in page.inner_text("main")
    page = opened(sweep(game, {MARKUP: changed, "_same": game}, 500, seed=1, backend="python"))
    assert page.locator("h2").all_inner_texts() == [MARKUP, "_same"]
