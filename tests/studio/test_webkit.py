"""The studio's main flow in WebKit, which is Safari's engine."""

from tests.studio.running import require_editor
from tests.web.serving import eventually
from tests.web.webkit import webkit

_IN_THE_EDITOR = """
const root = document.querySelector(".editor").shadowRoot;
return root.querySelector(arguments[0])?.textContent;
"""
_ON_THE_TABLE = 'return document.querySelector("iframe").contentDocument.body?.innerText'


def test_a_house_rule_is_written_compared_and_tried(studio, tmp_path):
    require_editor()
    with webkit(tmp_path) as browser:

        def until_shown(selector, words):
            eventually(lambda: words in browser.text(selector))

        browser.call("POST", "/window/rect", width=800, height=800)
        browser.go(f"{studio.link}#new/pig")
        browser.click(".sentence", "Target")
        browser.click(".forms button", "Change this number")
        browser.click(".forms input")
        browser.type("30")
        until_shown(".preview", "It is 30")
        browser.click(".forms .action")
        until_shown(".changes", "It is 30")
        assert "target: 30" in browser.run(_IN_THE_EDITOR, ".cm-content")
        browser.click(".bar button", "What does it change?")
        until_shown(".findings", "Games are shorter")
        browser.click(".findings .shut")
        browser.click(".switch", "Table")
        eventually(lambda: "Roll the die" in (browser.run(_ON_THE_TABLE) or ""))
        browser.click(".bar button", "Play it")
        browser.click("dialog .action")
        until_shown("dialog", "Open it here")
        assert browser.run("return faults") == []
