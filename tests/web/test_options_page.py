"""Take-backs, stand-ins, the clock, sound and speech, as a player meets them in Chromium."""

from playwright.sync_api import expect

from tests.web.browsing import until

SMALL = {"viewport": {"width": 375, "height": 553}, "is_hasty": True}
NAMES = ["Ada", "Ben"]
# The test machine has no loudspeaker and no voice, so what would be played is noted.
LISTEN = """
window.notes = 0;
window.spoken = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
speechSynthesis.speak = (words) => words.text && spoken.push(words.text);
"""


def press(page, name, role="button"):
    """Twice, as a child does, and after a pause in which to read it."""
    target = page.get_by_role(role, name=name)
    target.wait_for()
    page.wait_for_timeout(750)
    box = target.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def choose(page, name, role="button"):
    press(page, "More")
    press(page, "Options")
    press(page, name, role)


def steps(client, seat):
    return [p["vars"]["steps"] for p in client.position(seat["token"])["view"]["players"]]


def test_a_take_back_is_asked_for_outlives_a_reload_and_is_granted(client, browsers):
    seats = client.table("stepping", names=NAMES)["seats"]
    ada, ben = (browsers.seat(seat, **SMALL) for seat in seats)
    client.play(seats[0]["token"], "leap")
    choose(ada, "Take a move back")
    expect(ada.locator("#consent")).to_contain_text("Asking Ben")
    ben.reload()
    expect(ben.locator("#consent")).to_contain_text("Ada wants to take a move back.")
    ben.keyboard.press("Enter")
    assert steps(client, seats[0]) == [10, 0]
    press(ben, "Yes")
    expect(ada.locator("#status")).to_contain_text("Your turn")
    expect(ada.locator("#consent")).to_be_hidden()
    expect(ada.locator("#story")).not_to_contain_text("leap")
    assert steps(client, seats[0]) == [0, 0]


def test_on_one_device_the_last_persons_move_is_taken_back(client, browsers):
    table = client.table("stepping", names=NAMES, one_device=True)
    page = browsers.seat(table, **SMALL)
    client.play(table["seats"][0]["token"], "leap")
    choose(page, "Take a move back")
    press(page, "Yes")
    expect(page.locator("#status")).to_contain_text("Ada, your turn")


def test_a_seat_is_handed_to_a_bot_and_taken_back_after_a_reload(client, browsers):
    seats = client.table("stepping", names=NAMES)["seats"]
    ada = browsers.seat(seats[0], **SMALL)
    choose(ada, "Let a bot play for me")
    until(ada, lambda: steps(client, seats[1]) == [10, 0])
    ada.reload()
    press(ada, "Play myself")
    expect(ada.locator("#stand-in")).to_be_hidden()
    client.play(seats[1]["token"], "walk")
    expect(ada.locator("#status")).to_contain_text("Your turn")
    assert steps(client, seats[1]) == [10, 1]


def test_the_clock_goes_on_from_where_it_was_after_a_reload(client, browsers):
    page = browsers.seat(client.table("stepping", ["human", "bold"], clock=600)["seats"][0])
    clock = page.locator("#clock")
    until(page, lambda: "9:00" < clock.text_content() <= "9:58")
    page.reload()
    until(page, clock.text_content)
    assert "9:00" < clock.text_content() <= "9:58"


def test_a_turn_is_told_by_title_and_sound_until_that_is_switched_off(client, browsers):
    ada, ben = client.table("stepping")["seats"]
    page = browsers.seat(ben, script=LISTEN, **SMALL)

    def notes_in_a_round():
        page.locator("#latest").click()
        page.wait_for_timeout(300)
        expect(page).to_have_title("Stepping")
        client.play(ada["token"], "walk")
        expect(page).to_have_title("● Your turn · Stepping")
        client.play(ben["token"], "walk")
        return page.evaluate("notes")

    assert notes_in_a_round() > 0
    choose(page, "Sound", "switch")
    page.reload()
    assert notes_in_a_round() == 0


def test_the_story_and_the_prompt_are_read_aloud_but_no_secret_is(client, browsers):
    ada, _ = client.table("drawing", names=NAMES)["seats"]
    page = browsers.seat(ada, script=LISTEN, **SMALL)
    choose(page, "Read aloud", "switch")
    page.reload()
    until(page, lambda: page.evaluate("spoken"))
    client.play(ada["token"], "draw")
    expect(page.locator("#story")).to_contain_text("dragon")
    until(page, lambda: len(page.evaluate("spoken")) >= 4)
    assert page.evaluate("spoken") == [
        "Your turn. Take the top card.",
        "Ada chooses to draw.",
        "A card goes from the deck to Ada's hand.",
        "Your turn. Take the top card.",
    ]
    choose(page, "Read aloud", "switch")
    client.play(ada["token"], "draw")
    expect(page.locator("body")).to_have_attribute("data-state", "over")
    assert len(page.evaluate("spoken")) == 4
