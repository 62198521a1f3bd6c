"""Cards with titles on a small phone, in a game that has no `look`."""

import json

import pytest
from playwright.sync_api import expect

from rulekit.web.shelf import Shelf
from tests.web.browsing import Browsers, thing
from tests.web.serving import in_thread
from tests.web.test_every_game import SIDEWAYS, UPRIGHT

MARKUP = '<img src=x onerror="alert(1)"> &amp;'
TITLES = ["灯籠流しの夜の大きな祭り", "بوابة المدينة", "Donaudampfschifffahrtskapitän", "<b>Bold"]
TITLES += [f"Guest {letter}" for letter in "ABCDEFGHIJK"]
ROWS = [{"name": title, "cost": at, "text": f"Says {at}."} for at, title in enumerate(TITLES)]
ROWS[3]["text"] = f"{MARKUP}\n{'And so on. ' * 80}The end."
ROWS += [{"name": name, "cost": 99, "text": f"{name} text."} for name in ("Dagger", "Lamp", "Rope")]
STALL = f"""
rulekit: 1
name: Stall
players: 2
pieces:
  cards: {{rows: {json.dumps(ROWS, ensure_ascii=False)}, start: heap}}
zones:
  heap: {{holds: cards}}
  gone: {{holds: cards, seen_by: nobody}}
  hand: {{holds: cards, per: player, seen_by: owner}}
actions:
  lay:
    choose: card in me.hand where card.cost != 5 else "five is too dear"
    do: move card to gone
rules:
  setup: |
    for card in cards where card.cost < 99: move card to players[0].hand
    move first(c in cards where c.name == dagger) to players[1].hand
  play: |
    take turns as p: p must lay
"""


WARES = [{"name": f"Ware {n}", "cost": n, "power": 2, "health": 3, "text": "Hm."} for n in range(8)]
SHOP = f"""
rulekit: 1
name: Shop
players: 2
pieces: {{cards: {{rows: {json.dumps(WARES)}, copies: 12, start: shop}}}}
zones: {{shop: {{holds: cards}}, bag: {{holds: cards, per: player}}}}
actions: {{buy: {{choose: card in shop, do: move card to me.bag}}}}
rules:
  play: |
    repeat 2: players[0] must buy
"""


@pytest.fixture(scope="module")
def stall(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    (folder / "stall.yaml").write_text(STALL, encoding="utf-8")
    (folder / "shop.yaml").write_text(SHOP, encoding="utf-8")
    with in_thread(folder, Shelf([*map(str, folder.glob("*.yaml"))])) as client:
        browsers = Browsers(chromium, client.url)
        yield client, browsers
        browsers.close()
        assert browsers.faults == []


def seated(stall, game="stall", **settings):
    client, browsers = stall
    link = client.table(game, ["human"] * 2)["seats"][0]
    page = browsers.seat(link, **{"viewport": UPRIGHT, **settings})
    first = client.position(link["token"])["at"]
    return page, lambda: client.position(link["token"])["at"] - first


def pressed(page, wish):
    page.locator(f'[data-reader="{wish}"]').tap()


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS])
def test_each_of_fifteen_cards_fits_a_finger_and_a_tap_only_opens_it(stall, viewport):
    page, moves_made = seated(stall, viewport=viewport)
    cards = page.locator(".mine .thing")
    for box in (card.bounding_box() for card in cards.all()):
        assert min(box["width"], box["height"]) >= 43.5
        assert box["y"] + box["height"] <= viewport["height"]
    widths = "all => all.map(each => each.getBBox().width)"
    assert max(page.locator(".mine .brief text").evaluate_all(widths)) <= 94
    cards.first.tap()
    for title in TITLES[:4]:
        expect(page.locator("#reader h2")).to_have_text(title)
        pressed(page, "next")
    pressed(page, "previous")
    expect(page.locator("#reader p")).to_have_text(ROWS[3]["text"])
    expect(page.locator("#reader img, #reader b, #top b:not([data-value])")).to_have_count(0)
    for control in page.locator("#reader button").all():
        expect(control).to_be_in_viewport(ratio=1)
        assert min(control.bounding_box()["width"], control.bounding_box()["height"]) >= 44
    page.keyboard.press("Escape")
    expect(page.locator("#reader *")).to_have_count(0)
    assert moves_made() == 0


def test_the_button_under_a_card_plays_it_and_the_story_opens_it_again(stall):
    page, moves_made = seated(stall)
    page.locator(".mine .thing").nth(5).tap()
    pressed(page, "choose")
    expect(page.locator("#toast")).to_contain_text("ive is too dear")
    page.locator(".mine .thing").nth(5).tap()
    pressed(page, "next")
    expect(page.locator('[data-reader="choose"]')).to_have_text("Lay")
    pressed(page, "choose")
    page.locator("#latest [data-card]").tap()
    expect(page.locator("#reader p")).to_have_text("Says 6.")
    expect(page.locator('[data-reader="choose"]')).to_have_count(0)
    assert moves_made() == 1


def test_a_double_tap_plays_no_card_that_its_button_comes_up_over(stall):
    page, moves_made = seated(stall, is_hasty=True)
    page.wait_for_timeout(400)
    box = page.locator(".mine .thing").last.bounding_box()
    # Both taps come in one task, so that a busy machine can't put time between them.
    is_on_button = page.evaluate(
        """([x, y]) => [0, 1].map(() => {
          const card = document.elementFromPoint(x, y);
          const target = document.querySelector('[data-reader="choose"]') ?? card;
          const where = { bubbles: true, cancelable: true, clientX: x, clientY: y, detail: 1 };
          for (const kind of ["pointerdown", "click"])
            target.dispatchEvent(new PointerEvent(kind, { ...where, pointerType: "touch" }));
          return target !== card || "reader" in target.dataset;
        })""",
        [box["x"] + 20, box["y"] + 20],
    )
    assert is_on_button == [False, True]
    expect(page.locator("#reader h2")).to_have_text(TITLES[-1])
    assert moves_made() == 0


def test_a_card_on_the_table_opens_and_a_hidden_one_does_not(stall):
    page, _ = seated(stall)
    page.locator(".others .thing").tap()
    expect(page.locator("#toast")).not_to_be_empty()
    expect(page.locator("#reader *")).to_have_count(0)
    thing(page, "heap#1").tap()
    expect(page.locator("#reader p")).to_have_text("Rope text.")
    for title in ("Lamp", "Rope"):
        pressed(page, "next")
        expect(page.locator("#reader h2")).to_have_text(title)
    assert "Dagger" not in page.inner_html("#top") + page.inner_html("#reader")


def test_a_shop_hides_no_number_under_its_counts_and_can_be_put_aside(stall):
    page, moves_made = seated(stall, "shop")
    card = page.locator("#tray .thing").first
    count = card.locator(".tally").bounding_box()
    discs = [disc.bounding_box() for disc in card.locator(".brief circle").all()]
    assert len(discs) == 3
    for disc in discs:
        assert disc["x"] + disc["width"] <= count["x"] or disc["y"] >= count["y"] + count["height"]
    page.get_by_role("button", name="See the table").tap()
    expect(page.locator("#tray .thing:visible, #dock .option")).to_have_count(0)
    page.get_by_role("button", name="Back to your choice").tap()
    card.tap()
    pressed(page, "choose")
    expect(page.locator("#tray .tally").first).to_have_text("11")
    assert moves_made() == 1
