"""The main flow in WebKit: from the lobby, through a curtain and a take-back, to the result."""

import time

from tests.web.serving import eventually
from tests.web.webkit import webkit

ENTER = "\ue007"


def press(browser, selector, text=""):
    """After long enough for the page to believe that the tap is meant."""
    eventually(lambda: browser.run("return document.querySelector(arguments[0])", selector))
    time.sleep(0.8)
    browser.click(selector, text)


def sit_down(browser, url, title, *ticks):
    browser.go(url)
    browser.click(".game", title)
    browser.click("#name-0")
    browser.type(f"Ada{ENTER}Ben{ENTER}")
    for tick in ticks:
        browser.click(tick)
    browser.click(".action", "Open the table")
    eventually(lambda: browser.text(".invitation"))
    assert browser.run("return faults") == []
    browser.click(".invitation a", "Play here")
    eventually(lambda: browser.text("#status") or browser.text("#curtain"))
    browser.note_faults()


def test_games_are_set_up_and_played_to_the_end(tmp_path, client):
    with webkit(tmp_path) as browser:
        browser.call("POST", "/window/rect", width=375, height=600)

        def until_shown(selector, words):
            eventually(lambda: words in browser.text(selector))

        sit_down(browser, client.url, "Tic", "#one-device")
        press(browser, '[data-thing="board-c3"].lit')
        until_shown("#status", "Ben, your turn")
        for control in ("#unfold", "#open-options", '[data-meaning*="Take"]', "#consent .yes"):
            press(browser, control)
        for turn, slot in enumerate(["a1", "b1", "a2", "b2", "a3"]):
            until_shown("#status", f"{('Ada', 'Ben')[turn % 2]}, your turn")
            press(browser, f'[data-thing="board-{slot}"].lit')
        until_shown("#status", "Ada wins")
        assert browser.run("return faults") == []

        sit_down(browser, client.url, "Kuhn", "#one-device")
        for name in ("Ada", "Ben"):
            until_shown("#curtain", f"Pass to {name}")
            assert browser.run("return document.querySelectorAll('.piece').length") == 0
            press(browser, "#curtain button")
            press(browser, '[data-button="check"].lit')
        until_shown("#status", "wins")
        assert browser.run("return faults") == []

        sit_down(browser, client.url, "Kleine Monster")
        press(browser, "[data-thing].lit")
        until_shown("#story", "Ada peeks")
        spilt = (
            "const { scrollWidth, clientWidth } = document.body; return scrollWidth - clientWidth"
        )
        assert (browser.run("return faults"), browser.run(spilt)) == ([], 0)
