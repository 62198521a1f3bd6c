"""The lobby in Chromium, used carelessly on a small phone."""

import re

from playwright.sync_api import expect

from tests.web.browsing import until

SMALL = {"viewport": {"width": 375, "height": 553}}


def test_typing_goes_on_undisturbed_while_the_form_is_brought_up_to_date(client, browsers):
    page = browsers.open(f"{client.url}/#game/kleine-monster", **SMALL)
    page.wait_for_selector("#players")
    held = []
    page.route("**/api/previews", lambda route: held.append(route), times=1)
    page.locator("#players").select_option("3")
    page.locator("#name-0").click()
    page.keyboard.type("Ad")
    until(page, lambda: held)
    held[0].continue_()
    page.wait_for_selector("#name-2")
    page.keyboard.type("a\nBen\nCleo\n")
    page.wait_for_timeout(200)
    assert page.url.endswith("#game/kleine-monster")
    page.get_by_role("button", name="Open the table").dblclick()
    expect(page.locator(".invitation h2")).to_have_text(["Ada", "Ben", "Cleo", "A shared screen"])
    assert len(page.evaluate("JSON.parse(localStorage['rulekit.tables'])")) == 1


def test_every_table_is_found_again_and_its_links_can_be_copied(client, browsers):
    page = browsers.open(client.url, permissions=["clipboard-read"], **SMALL)
    for number in range(7):
        page.goto(f"{client.url}/#game/counting")
        page.get_by_label("Name for seat 1").fill(f"Child {number}")
        page.get_by_role("button", name="Open the table").press("Enter")
        page.wait_for_selector(".invitation")
    page.get_by_role("link", name="rulekit").click()
    page.get_by_text("5 more").click()
    page.get_by_role("link", name="Child 0").click()
    page.get_by_role("button", name="Copy the link: Child 0").click()
    guest = browsers.seat({"url": page.evaluate("navigator.clipboard.readText()")}, **SMALL)
    guest.goto(client.url)
    guest.get_by_role("link", name="Child 0").click()
    expect(guest.locator("#status")).to_contain_text("Your turn")


def test_a_game_is_found_by_a_word_and_by_how_many_play(client, browsers):
    page = browsers.open(client.url, **SMALL)
    games = page.locator(".game:visible strong")
    page.get_by_label("Find a game").fill("liars DICE")
    expect(games).to_have_text(["Liar's Dice"])
    page.get_by_label("Find a game").fill("")
    page.get_by_label("How many play").select_option("3")
    expect(games.filter(has_text=re.compile("^(Othello|Pig)$"))).to_have_text(["Pig"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_no_title_is_broken_inside_a_word(client, browsers):
    page = browsers.open(client.url, **SMALL)
    page.wait_for_selector(".games")
    lines = page.locator(".game strong").evaluate_all(
        """titles => titles.map((title) => {
          const range = new Range();
          range.selectNodeContents(title);
          return [title.textContent, range.getClientRects().length];
        })"""
    )
    assert ["Breakthrough", 1] in lines
    assert [title for title, count in lines if count > len(re.split("[ -]", title))] == []


def test_a_failed_request_is_tried_again_by_itself_and_then_by_a_button(client, browsers):
    page = browsers.open(client.url, **SMALL)
    page.wait_for_selector(".games")
    page.route("**/api/games", lambda route: route.abort(), times=4)
    page.get_by_role("link", name="Othello").click()
    expect(page.get_by_role("alert")).to_have_text("The server can't be reached.")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("h1")).to_have_text("Othello")
    assert len(browsers.faults) == 4
    browsers.faults.clear()
