"""People at browsers, each with a context of their own."""

import json

from playwright.sync_api import expect

from tests.web.serving import PATIENCE

PHONE = {"width": 390, "height": 740}
LIT = "button.lit"
# The table drops a tap that comes too soon, so the page's clock leaps ahead before each one.
UNHURRIED = """(() => {
  const now = performance.now.bind(performance);
  let leapt = 0;
  performance.now = () => now() + leapt;
  for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, () => (leapt += 3000), true);
})();"""

expect.set_options(timeout=PATIENCE * 1000)


class Browsers:
    def __init__(self, chromium, url):
        self.chromium, self.url = chromium, url
        self.faults, self.contexts = [], []

    def open(self, url, *, script=None, is_hasty=False, hears_frames=True, **settings):
        """The page also has `frames_sent`: all that came over its sockets."""
        context = self.chromium.new_context(
            **{"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce", **settings}
        )
        context.set_default_timeout(PATIENCE * 1000)
        self.contexts.append(context)
        page = context.new_page()
        page.frames_sent = []
        if not is_hasty:
            page.add_init_script(UNHURRIED)
        if script:
            page.add_init_script(script)
        page.on("console", lambda note: note.type == "error" and self.faults.append(note.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._note_request)
        if hears_frames:
            page.on(
                "websocket",
                lambda socket: socket.on(
                    "framereceived", lambda text: page.frames_sent.append(json.loads(text))
                ),
            )
        page.goto(url)
        return page

    def seat(self, link, **settings):
        page = self.open(link["url"], **settings)
        page.wait_for_selector("body[data-state]")
        return page

    def close(self):
        for context in self.contexts:
            context.close()

    def _note_request(self, request):
        if not request.url.startswith("http://127.0.0.1:"):
            self.faults.append(f"fetched {request.url}")


def thing(page, name):
    return page.locator(f'[data-thing="{name}"]')


def button(page, name):
    return page.locator(f'[data-button="{name}"]')


def until_asked(page, at):
    page.wait_for_selector(f'body[data-state="asked"][data-at="{at}"]')


def tap(page, locator):
    """A finger on the left edge, which is all that shows of a card in a fan."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.touchscreen.tap(box["x"] + min(box["width"] / 2, 14), box["y"] + box["height"] / 2)


def answers(page):
    return [frame for frame in page.frames_sent if frame["type"] == "answer" and "at" in frame]


def tap_out_a_move(page):
    """Taps what is lit until the server has taken a move."""
    before = len(answers(page))
    for _ in range(10):
        tap(page, page.locator(f"{LIT}:not(.picked):not(.quiet), .action.lit:only-child").first)
        if not button(page, "cancel:").count():
            break
        if page.locator("#dock > .action.lit").count():
            tap(page, page.locator("#dock > .action.lit").first)
            break
    until(page, lambda: len(answers(page)) > before)


def until(page, condition):
    """Playwright hears of frames only while it is waiting."""
    for _ in range(PATIENCE * 50):
        if condition():
            return
        page.wait_for_timeout(20)
    raise AssertionError(f"it never happened; the page says: {page.inner_text('body')}")
