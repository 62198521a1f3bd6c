"""Single situations at the table, with a real finger. `test_every_game` plays whole games."""

import pytest
from playwright.sync_api import expect

from rulekit.web.shelf import Shelf
from tests.web.browsing import LIT, button, tap, thing, until, until_asked
from tests.web.serving import in_thread

NAMES = ["Ada", "Ben"]
SMALL = {"width": 375, "height": 553}
# The page's clock stands still until the test moves it.
HELD_CLOCK = "window.clock = 0; performance.now = () => clock;"

GAMES = {
    "snap": """
rulekit: 1
name: Snap
players: 2
pieces: {cards: {list: [jack], start: stock}}
zones: {stock: {holds: cards, seen_by: nobody}, pile: {holds: cards}}
actions: {flip: {do: move stock.top to pile}, slap: {do: win me}}
rules:
  play: |
    players[0] must flip
    players race to slap
""",
    "field": """
rulekit: 1
name: Field
players: 1
zones: {field: {grid: 15x15}}
vars: {stone: {per: field, one_of: players}}
actions:
  put: {choose: cell in field where cell.stone == none, do: cell.stone = me}
  poke: {choose: cell in field where cell.row == 7 and cell.column == 7, do: win me}
rules:
  play: |
    players[0] must put
    players[0] must poke
""",
    "gifts": """
rulekit: 1
name: Gifts
players: 2
pieces: {cards: {each: {rank: 1..4}, start: hand}}
zones: {hand: {holds: cards, per: player, seen_by: owner}, gift: {holds: cards, per: player}}
actions: {give: {choose: card in me.hand, do: move card to me.gift}}
rules:
  play: |
    repeat 2: players must give
look: {actions: {give: {several: 2, into: gift}}}
""",
    "purse": """
rulekit: 1
name: Purse
players: 2
vars: {coins: {per: player, start: [2, 5]}}
actions:
  earn: {during: turn, choose: amount in 3..4, do: me.coins += amount}
  quit: {during: turn, do: win me.next}
rules:
  play: |
    take turns as p: p must turn
payoff: {value: 100 * me.coins, range: 0..9999}
look:
  score: {of: coins}
  ending: {won: The other has given up.}
  actions: {earn: {shows: coins}, quit: {as: risky}}
""",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("careless")
    for name, text in GAMES.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    with in_thread(folder, Shelf(str(folder / f"{name}.yaml") for name in GAMES)) as running:
        yield running


def labels(page):
    return page.locator(".mine .thing").evaluate_all("all => all.map(each => each.ariaLabel)")


def test_a_control_that_has_just_appeared_waits_to_be_seen(client, browsers):
    ada, ben = client.table("tic-tac-toe")["seats"]
    page = browsers.seat(ben, script=HELD_CLOCK, is_hasty=True)
    page.evaluate("clock += 5000")
    client.play(ada["token"], "place a1")
    page.wait_for_selector(LIT)
    tap(page, thing(page, "board-b2"))
    page.evaluate("clock += 400")
    tap(page, thing(page, "board-c3"))
    expect(page.locator("#latest")).to_have_text("Player B marks c3.")
    expect(page.locator(".touched")).to_have_attribute("data-thing", "board-c3")


def test_what_a_race_is_run_for_can_be_tapped_as_soon_as_it_shows(tmp_path, browsers):
    (rules := tmp_path / "snap.yaml").write_text(GAMES["snap"], encoding="utf-8")
    watch = """new MutationObserver(() => {
      if (document.querySelector('[data-face="jack"]')) window.wasLit ??= Boolean(
        document.querySelector('.lit[data-button="slap"]'));
    }).observe(document, { subtree: true, childList: true, attributes: true });"""
    with in_thread(tmp_path, Shelf([str(rules)]), speed=1) as client:
        ada, ben = client.table("snap")["seats"]
        page = browsers.seat(ben, script=HELD_CLOCK + watch, is_hasty=True)
        client.play(ada["token"], "flip")
        page.wait_for_selector('[data-face="jack"]')
        assert page.evaluate("wasLit")
        tap(page, button(page, "slap"))
        expect(page.locator(".ending")).to_contain_text("You win!")
        page.close()


def test_crowded_slots_are_enlarged_and_a_lone_one_is_hit_from_nearby(client, browsers):
    link = client.table("field", ["human"])["seats"][0]
    page = browsers.seat(link, viewport=SMALL)
    thing(page, "field-c3").tap()
    enlarged = page.locator('#magnifier .lit[data-thing="field-d3"]')
    assert enlarged.bounding_box()["width"] >= 44
    expect(page.locator("#latest")).to_be_empty()
    enlarged.tap()
    expect(page.locator("#latest")).to_contain_text("d3")

    lone = page.locator('.lit[data-thing="field-h8"]').bounding_box()
    assert lone["width"] < 30
    page.touchscreen.tap(lone["x"] + lone["width"] / 2 + 20, lone["y"] + lone["height"] / 2 - 20)
    expect(page.locator(".ending")).to_contain_text("You win!")


def test_cards_to_pass_are_counted_and_can_be_changed_until_confirmed(client, browsers):
    ada, ben = client.table("gifts")["seats"]
    page = browsers.seat(ada)
    for position, count in ((0, 1), (1, 2), (2, 2), (0, 1), (3, 2)):
        tap(page, thing(page, f"hand-A#{position}"))
        expect(button(page, "give")).to_have_text(f"Give {count} of 2")
    assert client.position(ada["token"])["legal"]
    tap(page, button(page, "give"))
    for _ in range(2):
        until(page, lambda: not client.position(ada["token"])["legal"])
        client.play(ben["token"], client.position(ben["token"])["legal"][0])
    expect(page.locator(".ending")).to_be_visible()
    assert labels(page) == ["1", "3", "2", "4"]


def test_after_a_reload_only_the_cards_still_owed_are_asked_for(client, browsers):
    links = client.table("gifts")["seats"]
    for link in links:
        client.play(link["token"], "give 1")
    expect(button(browsers.seat(links[0]), "give")).to_have_text("Give 0 of 1")


def test_a_tap_on_what_lies_beside_ones_pawn_loads_it(client, browsers):
    tokens = (table := client.table("kids-of-catan"))["seats"]
    while True:
        seat = client.position(tokens[0]["token"])["view"]["to_move"][0]
        position = client.position(tokens[seat]["token"])
        if "load front" in position["legal"]:
            break
        client.play(tokens[seat]["token"], position["legal"][0])
    page = browsers.seat(table["seats"][seat], viewport=SMALL)
    slot, pawn = (page.locator(each).bounding_box() for each in (".ring .lit", ".pawn.own"))
    assert abs(slot["x"] - pawn["x"]) < slot["width"] > abs(slot["y"] - pawn["y"])
    page.locator(".ring .lit").tap()
    expect(page.locator("#story")).to_contain_text("loads the front of the cart")


def test_the_result_has_the_games_own_score_and_a_loss_looks_like_one(client, browsers):
    pages = [browsers.seat(link) for link in client.table("purse", names=NAMES)["seats"]]
    expect(pages[0].locator(".gain")).to_have_text(["+3", "+4"])
    tap(pages[0], button(pages[0], "quit"))
    expect(pages[0].locator("#status")).to_contain_text("Are you sure?")
    pages[0].get_by_role("button", name="Yes, quit").tap()
    for page, mood, words in zip(pages, ("lost", "won"), ("Ben wins!", "You win!"), strict=True):
        expect(page.locator(f".ending.{mood} p")).to_have_text(f"{words} The other has given up.")
        expect(page.locator(".scores li")).to_have_text(["Ada2", "Ben5"])
        expect(page.locator(".scores .pip")).to_have_count(7)


def test_free_play_ends_with_no_draw(client, browsers):
    link = client.table("kids-of-catan", variants=["free-play"])["seats"][0]
    client.play(link["token"], "finish")
    expect(browsers.seat(link).locator(".ending.finished")).to_contain_text("All done!")


def test_no_key_reload_or_ending_lifts_the_curtain(client, browsers):
    table = client.table("leduc-poker", names=NAMES, one_device=True)
    page = browsers.open(client.url)
    page.goto(table["url"])
    faces = page.locator('.piece:not([data-face="?"])')

    def lift(name):
        expect(page.locator("#curtain")).to_contain_text(f"Pass to {name}")
        for key in ("Escape", "Escape", "Enter", "Space", "ArrowDown", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#curtain")).to_be_visible()
        assert page.locator(".piece").count() == 0
        page.get_by_role("button", name=f"I am {name}").tap()
        expect(faces).to_have_count(1)

    lift("Ada")
    page.go_back()
    page.go_forward()
    lift("Ada")
    until_asked(page, client.position(table["seats"][0]["token"])["at"])
    tap(page, button(page, "raise"))
    lift("Ben")
    tap(page, button(page, "fold"))
    for _ in ("as it happened", "after a reload"):
        expect(page.locator(".ending")).to_contain_text("Ada wins!")
        expect(faces).to_have_count(0)
        expect(page.locator("#story")).to_contain_text("Ben folds.")
        expect(page.locator("#story")).not_to_contain_text(" of ")
        page.reload()


@pytest.mark.parametrize("viewport", [SMALL, {"width": 740, "height": 330}], ids=["up", "side"])
def test_ones_grid_stays_where_it_is_from_race_to_race(client, browsers, viewport):
    links = client.table("kleine-monster", ["human"], players=3)["seats"]
    page = browsers.seat(links[0], viewport=viewport)
    first = thing(page, "layout-A-b2").bounding_box()
    for seat, call in ((0, "found"), (1, "disappeared"), (0, "disappeared"), (2, "found")):
        token = links[seat]["token"]
        for move in (call, None):
            client.play(token, move or client.position(token)["legal"][0])
            page.wait_for_selector(f'body[data-at="{client.position(token)["at"]}"]')
            assert thing(page, "layout-A-b2").bounding_box() == pytest.approx(first, abs=3)
