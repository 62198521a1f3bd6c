"""Whole games and single situations, in Chromium, by touch and by keyboard."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    LIT,
    answers,
    button,
    tap,
    tap_out_a_move,
    thing,
    until,
    until_asked,
)
from tests.web.serving import in_thread
from tests.web.tiny_games import MARKUP

NAMES = ["Ada", "Ben"]

# A look lasts a second, which a busy machine could miss; so the page notes each one down.
NOTE_FACES = """
window.faces = [];
new MutationObserver(() => {
  for (const slot of document.querySelectorAll(".slot.lifted")) {
    faces.push([slot.dataset.thing, slot.querySelector(".piece").dataset.face]);
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
NOTE_TOASTS = """
window.toasts = [];
new MutationObserver(() => toasts.push(document.getElementById("toast")?.textContent))
  .observe(document, { subtree: true, childList: true });
"""


def seated(client, browsers, game, script=NOTE_TOASTS, **setup):
    table = client.table(game, names=NAMES, **setup)
    pages = [browsers.seat(link, script=script) for link in table["seats"]]
    return pages, [link["token"] for link in table["seats"]]


def until_told(page, words):
    until(page, lambda: any(words in (toast or "") for toast in page.evaluate("toasts")))


def peek(page, slot):
    page.evaluate("faces.length = 0")
    tap(page, thing(page, slot))
    until(page, lambda: slot in dict(page.evaluate("faces")))
    return dict(page.evaluate("faces"))[slot]


def slots_of(view):
    (zone,) = (z for z in view["zones"] if z["name"] == "layout" and z["owner"] == view["seat"])
    return [slot["id"] for slot in zone["slots"]]


def test_two_people_play_kleine_monster_to_the_end_with_a_contested_race(client, browsers):
    setup = {"options": {"cards_to_win": 2}, "script": NOTE_FACES + NOTE_TOASTS}
    pages, tokens = seated(client, browsers, "kleine-monster", **setup)

    # Each grab is held on its way out until both have been made.
    for page in pages:
        page.evaluate(
            """() => {
              const send = WebSocket.prototype.send;
              WebSocket.prototype.send = function (text) {
                if (!text.includes("found")) return send.call(this, text);
                WebSocket.prototype.send = send;
                window.release = () => send.call(this, text);
              };
            }"""
        )
    for page in pages:
        tap(page, button(page, "found"))
    for page in pages:
        page.evaluate("release()")
    until_told(pages[1], "Too late: Ada was first.")
    until(pages[1], lambda: any(frame.get("status") == 409 for frame in pages[1].frames_sent))
    until_asked(pages[0], client.position(tokens[0])["at"])
    tap_out_a_move(pages[0])

    page, token = pages[1], tokens[1]
    while not (position := client.position(token))["over"]:
        until_asked(page, position["at"])
        wanted, slots = position["view"]["vars"]["wanted"], slots_of(position["view"])
        found = next((slot for slot in slots if peek(page, slot) == wanted), None)
        tap(page, button(page, "found" if found else "disappeared"))
        until(page, lambda asked=position["at"]: client.position(token)["at"] != asked)
        until_asked(page, at := client.position(token)["at"])
        tap(page, thing(page, found or slots[0]))
        until(page, lambda asked=at: client.position(token)["at"] != asked)
    expect(pages[1].locator(".ending")).to_contain_text("You win!")
    expect(pages[0].locator(".ending")).to_contain_text("Ben wins!")
    for frame in (*pages[0].frames_sent, *pages[1].frames_sent):
        for zone in frame["view"]["zones"] if "view" in frame else ():
            if (zone["name"], zone["owner"]) != ("collected", frame["view"]["seat"]):
                assert "colour" not in json.dumps(zone)

    tap(pages[0], button(pages[0], "rematch:"))
    for page in pages:
        expect(page.locator("#status")).to_contain_text("Be quick!")


def test_a_peeked_card_turns_back_and_is_never_named_again(client, browsers):
    pages, tokens = seated(client, browsers, "kleine-monster", script=NOTE_FACES)
    slot = slots_of(client.position(tokens[0])["view"])[4]
    assert peek(pages[0], slot) in ("red", "blue", "green", "yellow")
    expect(thing(pages[0], slot).locator(".piece")).to_have_attribute("data-face", "?")
    until(pages[1], lambda: pages[1].evaluate("faces"))
    assert dict(pages[1].evaluate("faces")) == {slot: "?"}

    before = len(pages[0].frames_sent)
    for _ in ("as it happened", "after a reload"):
        expect(pages[0].locator("#story li").last).to_have_text("Ada peeks at b2.")
        expect(pages[0].locator("#looks")).to_have_text("")
        pages[0].reload()
    until(pages[0], lambda: "table" in [frame["type"] for frame in pages[0].frames_sent[before:]])
    for frame in pages[0].frames_sent[before:] + pages[1].frames_sent:
        assert '"hidden": false' not in json.dumps(frame)
    assert pages[0].evaluate("faces") == []


def test_a_refused_tap_says_why(client, browsers):
    pages, _ = seated(client, browsers, "connect-four")
    tap(pages[1], thing(pages[1], "board-d1"))
    until_told(pages[1], "It isn't your turn yet.")
    tap(pages[0], thing(pages[0], "board-d6"))
    expect(thing(pages[1], "board-d1")).to_have_attribute("aria-label", "d1: disc Ada")

    pages, _ = seated(client, browsers, "othello")
    expect(pages[0].locator(LIT)).to_have_count(4)
    tap(pages[0], thing(pages[0], "board-d4"))
    until_told(pages[0], "That square is taken.")


def test_a_game_with_no_look_is_played_by_pieces_places_and_buttons(client, browsers):
    table = client.table("plain", names=NAMES)
    page = browsers.seat(table["seats"][0], reduced_motion="no-preference")
    page.get_by_label("pear, can be chosen").first.click()
    page.get_by_label("2: empty, can be chosen").click()
    expect(page.get_by_label("2: pear")).to_be_visible()
    expect(page.get_by_label(re.compile("Ada's stands at"))).to_be_visible()
    for at in range(2):
        page.get_by_label("apple, can be chosen").nth(at).click()
    page.get_by_role("button", name="Share 2").click()
    page.get_by_role("button", name="Ben").click()
    expect(page.get_by_label("Ben's baskets").get_by_label("apple")).to_have_count(2)


def test_a_look_can_put_an_action_on_a_zone_and_pass_for_a_player_who_waits(client, browsers):
    page = browsers.seat(client.table("slapjack", names=NAMES)["seats"][0])
    page.get_by_label("Ada's stack").get_by_role("button").click()

    def own_moves():
        events = (event for frame in page.frames_sent for event in frame.get("events", ()))
        return [event["move"] for event in events if event["kind"] == "move" and event["seat"] == 0]

    until(page, lambda: "pass" in own_moves())
    assert own_moves()[0] == "flip"


def test_a_wrong_look_leaves_the_game_playable(client, browsers):
    page = browsers.seat(client.table("wrong-look")["seats"][0])
    tap_out_a_move(page)
    expect(page.locator("#status")).to_contain_text("Waiting for Player B")


def test_a_look_that_cant_be_drawn_gives_way_to_the_plain_one(client, browsers):
    script = """
    const parse = JSON.parse;
    JSON.parse = (...given) => {
      const data = parse(...given);
      if (data.game) data.game.look.zones = {};
      return data;
    };"""
    page = browsers.seat(client.table("tic-tac-toe")["seats"][0], script=script)
    tap_out_a_move(page)
    expect(page.locator("#status")).to_contain_text("Waiting for Player B")
    assert len(browsers.faults) == 1 and "shown plain" in browsers.faults.pop()


def test_a_game_is_played_by_keyboard(client, browsers):
    page = browsers.seat(client.table("tic-tac-toe", names=NAMES)["seats"][0])
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(thing(page, "board-b2")).to_have_attribute("aria-label", "b2: mark Ada")
    expect(thing(page, "board-b2")).to_be_focused()


@pytest.mark.parametrize(("motion", "is_moving"), [("no-preference", True), ("reduce", False)])
def test_pieces_fly_unless_motion_is_reduced(tmp_path, shelf, browsers, motion, is_moving):
    script = """
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
      animated.push(this.getAttribute("class"));
      return animate.apply(this, given);
    };"""
    with in_thread(tmp_path, shelf, speed=1) as client:
        link = client.table("plain")["seats"][0]
        page = browsers.seat(link, script=script, reduced_motion=motion)
        tap_out_a_move(page)
        until_asked(page, answers(page)[-1]["at"])
        animated = page.evaluate("animated")
        page.close()
    assert ("flying" in animated, bool(animated)) == (is_moving, is_moving)


def test_names_and_an_authors_words_stay_text(client, browsers):
    name = "<b id=bold>Ada</b>"
    page = browsers.seat(client.table("markup", ["human"], names=[name])["seats"][0])
    tap_out_a_move(page)
    expect(page.locator("#story")).to_contain_text(f"{name} chooses to {MARKUP}")
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#rules h2")).to_have_text(MARKUP)
    assert page.locator("#bold, img[src=x], body script").count() == 0
    page.goto(f"{client.url}/#game/markup")
    expect(page.locator("h1")).to_have_text(MARKUP)


def test_a_dropped_connection_resumes_in_place(client, browsers):
    script = """
    const Socket = WebSocket;
    window.WebSocket = class extends Socket {
      constructor(url) { super(url); window.socket = this; }
    };"""
    table = client.table("counting")
    page = browsers.seat(table["seats"][1], script=script)
    page.evaluate("socket.close()")
    client.play(table["seats"][0]["token"], "add 2")
    expect(page.get_by_label("total 2")).to_be_visible()
    tap_out_a_move(page)
    expect(page.get_by_label("total 3")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()


def test_a_dead_link_says_so(client, browsers):
    page = browsers.open(f"{client.url}/table#nonsense")
    expect(page.locator("#notice")).to_contain_text("No table has this link")


def test_on_one_device_a_curtain_hides_each_hand(client, browsers):
    table = client.table("kuhn-poker", names=NAMES, one_device=True)
    page = browsers.open(table["url"])
    for name in NAMES:
        expect(page.locator("#curtain")).to_contain_text(f"Pass to {name}")
        assert page.locator(".piece").count() == 0
        page.get_by_role("button", name=f"I am {name}").click()
        expect(page.locator(".mine h2")).to_contain_text(name)
        expect(page.locator('.piece:not([data-face="?"])')).to_have_count(1)
        tap(page, button(page, "check"))
    expect(page.locator(".ending")).to_contain_text("wins!")


def test_on_one_device_an_open_game_needs_no_curtain(client, browsers):
    page = browsers.seat(client.table("tic-tac-toe", names=NAMES, one_device=True))
    for turn, slot in enumerate(["a1", "b1", "a2", "b2", "a3"]):
        expect(page.locator("#status")).to_contain_text(f"{NAMES[turn % 2]}, your turn")
        tap(page, thing(page, f"board-{slot}"))
    expect(page.locator(".ending")).to_contain_text("Ada wins!")


def test_on_one_device_a_race_goes_to_whoever_chance_picks(client, browsers):
    table = client.table("grabbing", names=NAMES, one_device=True)
    page, first = browsers.seat(table), table["seats"][0]["token"]
    for _ in range(8):
        position = client.position(first)
        until_asked(page, position["at"])
        expect(page.locator("#status")).to_contain_text(
            f"{NAMES[not position['legal']]}, your turn"
        )
        tap_out_a_move(page)


def test_the_lobby_sets_a_game_up_and_invites_its_players(client, browsers):
    page = browsers.open(client.url)
    page.get_by_role("link", name="The Kids of Catan").click()
    page.locator("#variant-free-play").check()
    expect(page.locator("#variant-quick-start")).to_be_disabled()
    expect(page.locator(".variants")).to_contain_text("Can't be played with Free play.")

    page.go_back()
    page.get_by_role("link", name="Kleine Monster").click()
    page.locator("#variant-name-a-colour").check()
    expect(page.locator(".variants")).to_contain_text("Name a colour needs this.")
    page.locator("#option-cards_to_win").select_option("7")
    page.locator("#players").select_option("3")
    page.get_by_label("Who takes seat 3").select_option("searcher")
    page.get_by_label("Name for seat 1").fill("Ada")
    page.get_by_role("button", name="Open the table").click()

    expect(page.locator(".invitation h2")).to_have_text(["Ada", "Player B", "A shared screen"])
    until(
        page,
        lambda: page.get_by_alt_text("QR code for Ada").evaluate("image => image.naturalWidth"),
    )
    watcher = browsers.seat({"url": page.get_by_label("Link for A shared screen").input_value()})
    expect(watcher.locator(".player bdi")).to_have_text(["Ada", "Player B", "Bot C"])
    page.get_by_role("link", name="Play here: Ada").click()
    page.wait_for_selector(LIT)
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#rules")).to_contain_text("Name a colour")
    expect(page.locator("#rules li", has_text="Cards to win").first).to_contain_text("7")
