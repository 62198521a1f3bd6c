"""WebKit, the engine of every browser on an iPhone, driven by WebDriver on a screen of its own."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.web.serving import PATIENCE, eventually

_NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
"""
_MIDDLE = """
const found = [...document.querySelectorAll(arguments[0])].find((each) =>
  each.textContent.includes(arguments[1]) && each.getClientRects().length);
if (!found) return null;
found.scrollIntoView({ block: "center" });
const { x, y, width, height } = found.getBoundingClientRect();
const point = [Math.round(x + Math.min(width / 2, 14)), Math.round(y + height / 2)];
return found.contains(document.elementFromPoint(...point)) ? point : null;
"""


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, ""
        self._session = "/" + self.call("POST", "", capabilities={})["sessionId"]

    def call(self, method, path, **body):
        url = f"/session{self._session}{path}"
        answer = self._http.request(method, url, json=body if method == "POST" else None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.call("POST", "/execute/sync", script=script, args=arguments)

    def go(self, url):
        self.call("POST", "/url", url=url)
        self.note_faults()

    def note_faults(self):
        self.run(_NOTE_FAULTS)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def click(self, selector, text=""):
        """A real click, once the element is there and nothing covers it."""
        x, y = eventually(lambda: self.run(_MIDDLE, selector, text))
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
        ]
        self.call("POST", "/actions", actions=[{"type": "pointer", "id": "1", "actions": steps}])

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.call("POST", "/actions", actions=[{"type": "key", "id": "2", "actions": steps}])


@contextmanager
def _running(command, **settings):
    """In a group of its own, so that the browser that a driver starts ends with it."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet | settings) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(home):
    assert shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), (
        "this test needs WebKit; on Debian: apt-get install webkit2gtk-driver xvfb"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x800x24", "-nolisten", "tcp"]
        screen = stack.enter_context(_running(command, stdout=subprocess.PIPE, text=True))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], env=environment))
        http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
        stack.enter_context(http)

        def is_up():
            with suppress(httpx.TransportError):
                return http.get("/status").is_success

        eventually(is_up)
        browser = WebKit(http)
        stack.callback(browser.call, "DELETE", "")
        yield browser
