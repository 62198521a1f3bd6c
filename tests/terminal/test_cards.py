"""Cards with titles, in a game that has no `look`."""

STALL = r"""
rulekit: 1
name: Stall
players: 2
pieces:
  cards:
    rows:
      - {name: Toll Gate, cost: 3, text: "Take [bold]two[/bold].\e[2J\nThen rest.", copies: 14}
      - {name: 灯籠, cost: 1, tags: [light], text: カードを引く。}
      - {name: Dagger, cost: 2, text: Stab in the dark.}
    start: market
zones:
  market: {holds: cards}
  hand: {holds: cards, per: player, seen_by: owner}
actions:
  take: {choose: card in market, do: move card to me.hand}
rules:
  setup: |
    move first(c in cards where c.cost == 1) to players[0].hand
    move first(c in cards where c.cost == 2) to players[1].hand
  play: players[0] must take
"""


def played(piped, ruleset, *typed):
    return piped("play", ruleset(STALL), "--seats", "human,random", typed=[*typed, "quit", "n"]).out


def test_a_card_has_its_cost_and_title_and_in_ones_own_hand_its_text(piped, ruleset):
    shown = played(piped, ruleset)
    assert "[3] Toll Gate ×14" in shown
    assert "灯籠: カードを引く。" in shown
    assert "] Dagger" not in shown and "Stab" not in shown


def test_any_card_is_read_by_a_part_of_its_title_and_its_text_stays_text(piped, ruleset):
    shown = played(piped, ruleset, "cards toll")
    assert "Toll Gate  cost 3" in shown and "Take [bold]two[/bold]." in shown
    assert "    Then rest." in shown
    assert "\x1b" not in shown and "Stab" not in shown
    assert "Stab in the dark." in played(piped, ruleset, "cards")
    assert "No card is called `sword`" in played(piped, ruleset, "cards sword")
