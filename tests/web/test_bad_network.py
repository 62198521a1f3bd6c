"""Races and looks in Chromium, over a connection that is slow, silent or cut."""

import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.bad_network import relay_to
from tests.web.browsing import button, tap, until
from tests.web.serving import in_thread

# A look is brief, so the page notes when each begins and ends.
NOTE_LOOKS = """
window.looks = [];
let shown = "";
new MutationObserver(() => {
  const now = document.querySelector("#looks .unseen")?.textContent ?? "";
  if (now === shown) return;
  if (shown) looks.at(-1).seconds = (performance.now() - looks.at(-1).began) / 1000;
  if (now) looks.push({ text: now, began: performance.now() });
  shown = now;
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
# Taps as soon as it sees a race, as no test from outside could on a busy machine.
GRAB_AT_ONCE = """
let grabbed = "";
new MutationObserver(() => {
  const { state, at } = document.body?.dataset ?? {};
  if (state !== "asked" || at === grabbed || !window.socket) return;
  grabbed = at;
  socket.send(JSON.stringify({ type: "move", move: "grab", at: Number(at) }));
}).observe(document, { subtree: true, attributes: true });
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.socket = this; }
};
"""


@contextmanager
def behind_relay(client, browsers):
    with relay_to(client.url) as relay:
        yield relay
        browsers.close()
    # The browser itself complains of a connection that fails.
    browsers.faults[:] = [fault for fault in browsers.faults if "WebSocket connection" not in fault]


@pytest.fixture
def relay(client, browsers):
    with behind_relay(client, browsers) as running:
        yield running


def grabs(client, table):
    view = client.position(table["spectator"]["token"])["view"]
    return [player["vars"]["grabs"] for player in view["players"]]


def finished_looks(page, count):
    until(page, lambda: sum("seconds" in look for look in page.evaluate("looks")) >= count)
    return page.evaluate("looks")


def test_a_slow_connection_gives_a_bot_no_head_start(client, browsers, relay):
    table = client.table("grabbing", ["human", "keen"])
    page = browsers.open("about:blank", script=GRAB_AT_ONCE)
    relay.delay = 0.15
    page.goto(relay.link(table["seats"][0])["url"])
    until(page, lambda: sum(grabs(client, table)) >= 5)
    # The bot's own time is a hundredth of a second.
    assert grabs(client, table)[1] == 0


@pytest.mark.parametrize("how", ["cut", "silent"])
def test_bots_stop_racing_while_a_person_is_out_of_reach(tmp_path, shelf, browsers, how):
    with (
        in_thread(tmp_path, shelf, speed=10, silent_seconds=0.5) as client,
        behind_relay(client, browsers) as relay,
    ):
        table = client.table("grabbing", ["human", "keen"], names=["Ada", ""])
        watcher = browsers.seat(table["spectator"])
        page = browsers.seat(relay.link(table["seats"][0]))
        until(page, lambda: grabs(client, table)[1] > 0)
        relay.is_silent = True
        if how == "cut":
            relay.cut()
        at_once = grabs(client, table)
        expect(watcher.locator("#status")).to_contain_text("Not here just now: Ada")
        time.sleep(0.6)
        before = grabs(client, table)
        # A move may already have been on its way to the disk.
        assert before[1] <= at_once[1] + 1
        relay.cut()
        relay.mend()
        until(page, lambda: grabs(client, table)[1] > before[1])


@pytest.mark.parametrize("how", ["cut", "silent"])
def test_a_look_that_falls_while_offline_is_given_once(client, browsers, relay, how):
    ada, _ = client.table("secrets")["seats"]
    page = browsers.seat(relay.link(ada), script=NOTE_LOOKS)
    relay.is_silent = True
    if how == "cut":
        relay.cut()
    client.play(ada["token"], "spy")
    until(page, lambda: how == "cut" or relay.swallowed)
    relay.cut()
    relay.mend()
    (look,) = finished_looks(page, 1)
    assert look["text"] == "You see: bravo" and look["seconds"] > 1.5
    other = browsers.seat(ada, script=NOTE_LOOKS)
    page.reload()
    page.wait_for_timeout(500)
    assert page.evaluate("looks") == other.evaluate("looks") == []


def test_a_slow_look_is_whole_and_is_not_repeated_when_word_of_it_is_lost(client, browsers, relay):
    ada, _ = client.table("secrets")["seats"]
    page = browsers.seat(relay.link(ada), script=NOTE_LOOKS)
    relay.delay = 0.4
    tap(page, button(page, "spy"))
    until(page, lambda: page.evaluate("looks"))
    relay.cut()
    relay.delay = 0
    relay.mend()
    assert finished_looks(page, 1)[0]["seconds"] > 1.5
    expect(page.locator("#notice")).to_be_empty()
    page.wait_for_timeout(500)
    assert len(page.evaluate("looks")) == 1


def test_a_look_waits_for_a_page_that_is_out_of_sight(client, browsers):
    ada, _ = client.table("secrets")["seats"]
    hiding = "Object.defineProperty(document, 'hidden', { get: () => window.isHidden });"
    page = browsers.seat(ada, script=NOTE_LOOKS + hiding)
    page.evaluate("window.isHidden = true")
    client.play(ada["token"], "spy")
    expect(page.locator("body")).to_have_attribute("data-state", "waiting")
    assert page.evaluate("looks") == []
    page.evaluate("isHidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    assert len(finished_looks(page, 1)) == 1


def test_the_last_to_take_a_first_look_gets_as_long_as_the_first(tmp_path, shelf, browsers):
    with in_thread(tmp_path, shelf, speed=3) as client:
        seats = client.table("kleine-monster", variants=["first-look"])["seats"]
        pages = [browsers.seat(seat, script=NOTE_LOOKS) for seat in seats]
        for seat in seats:
            client.play(seat["token"], "look_at_cards")
        lengths = [finished_looks(page, 1)[0]["seconds"] for page in pages]
        browsers.close()
    assert min(lengths) > 9 * 0.7 / 3 - 0.2


def test_a_socket_that_hangs_while_connecting_is_tried_anew(client, browsers, relay):
    page = browsers.open("about:blank")
    page.clock.install()
    page.goto(relay.link(client.table("counting")["seats"][0])["url"])
    page.wait_for_selector("body[data-state]")
    relay.cut()
    relay.is_silent, relay.is_down = True, False
    until(page, lambda: relay.swallowed)
    relay.mend()
    expect(page.locator("#notice")).to_contain_text("Trying again")
    page.clock.fast_forward(21_000)
    expect(page.locator("#notice")).to_be_empty()


def test_on_one_device_a_look_waits_behind_its_seats_curtain_through_a_reload(client, browsers):
    table = client.table("whispering", names=["Ada", "Ben"], one_device=True)
    page = browsers.open(table["url"], script=NOTE_LOOKS)
    expect(page.locator("#status, #curtain").filter(has_text="Ada")).to_be_visible()
    client.play(table["seats"][0]["token"], "lift")
    for _ in ("as it happened", "after a reload"):
        expect(page.locator("#curtain")).to_contain_text("Pass to Ben")
        assert page.evaluate("looks") == []
        page.reload()
    page.get_by_role("button", name="I am Ben").click()
    assert [look["text"] for look in finished_looks(page, 1)] == ["You see: dragon"]
