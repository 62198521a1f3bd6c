"""A page draws a secret var for who sees it, picks one piece at a time, and names a team's win."""

from playwright.sync_api import expect

from rulekit.web.shelf import Shelf
from tests.engine.inline import ruleset
from tests.web.browsing import Browsers
from tests.web.serving import in_thread

SMUGGLERS = """
    pieces:
      cards: {each: {value: 1..3}, start: hand}
    zones:
      hand: {holds: cards, per: player, seen_by: owner}
      bin: {holds: cards}
    vars:
      code: {per: player, start: [111, 222], seen_by: owner}
    teams: {crew: players}
    actions:
      drop: {choose: some in several(me.hand), do: move some to bin}
    rules:
      play: |
        players[0] must drop
        if count(bin) == 2 and players[0].code > 0: win players[0]
    look: {labels: {crew: the crew}}
"""


def test_a_secret_var_picks_and_a_teams_win_are_drawn(chromium, tmp_path):
    (tmp_path / "smugglers.yaml").write_text(ruleset(SMUGGLERS), encoding="utf-8")
    with in_thread(tmp_path, Shelf([str(tmp_path / "smugglers.yaml")])) as client:
        browsers = Browsers(chromium, client.url)
        mover, other = map(browsers.seat, client.table("smugglers", ["human"] * 2)["seats"])
        for page, own, hidden in ((mover, "111", "222"), (other, "222", "111")):
            expect(page.locator("#top")).to_contain_text(own)
            expect(page.locator("#top")).not_to_contain_text(hidden)
        for count in (1, 2):
            mover.locator("#top .thing.lit:not(.picked)").first.tap()
            expect(mover.locator("#top .thing.picked")).to_have_count(count)
            expect(mover.locator("#top .thing.lit:not(.picked)")).to_have_count(3 - count)
        assert "update" not in [frame["type"] for frame in other.frames_sent]
        mover.locator("#dock").get_by_role("button", name="done").tap()
        expect(other.locator("#dock")).to_contain_text("Victory for the crew!")
        assert browsers.faults == []
        browsers.close()
