import pytest

import rulekit
from rulekit.engine.state import cells_of
from rulekit.testing import assert_sound, examine
from rulekit.testing.checks import Moment, pieces_are_conserved
from rulekit.testing.leaks import views_keep_secrets
from tests.engine import inline
from tests.testing.seeded import DRAW, FAULTS, SOUND, lines

OPTIONS = """
    options:
      size: {default: 5, one_of: 1..50}
      mode: {default: calm, one_of: [calm, wild]}
      quick: false
      open_ended: 7
    actions:
      go: {do: win me}
    rules:
      play: players[0] must go
"""
RARELY_USED = """
    vars: {n: 0}
    actions:
      go: {during: act, do: n += 1}
      fly:
        during: act
        when: n == 9
        do: n = 0
    rules:
      play: |
        players[0] must act
        if n == 2:
          say "Two."
"""
LONG = """
    vars: {n: 0}
    actions:
      go: {do: n += 1}
    rules:
      play: |
        take turns as p:
          p must go
          if n == %d: win p
"""


def tried(report, name):
    return {dict(setting.options).get(name) for setting in report.settings}


def test_every_player_count_and_each_options_ends_are_played():
    report = examine(inline.game(OPTIONS, "2-5"), games=30)
    assert {setting.players for setting in report.settings} == {2, 3, 4, 5}
    assert tried(report, "size") >= {None, 1, 50}
    assert tried(report, "mode") == {None, "wild"}
    assert tried(report, "quick") == {None, True}
    assert tried(report, "open_ended") == {None}
    assert any(len(setting.options) > 1 for setting in report.settings)


def test_what_is_kept_or_was_set_stays_as_it_is():
    game = inline.game(OPTIONS, "2-5").with_settings(3, {"size": 9})
    report = examine(game, games=10, keep=["players", "mode"])
    assert {setting.players for setting in report.settings} == {3}
    assert (tried(report, "size"), tried(report, "mode")) == ({9}, {None})
    assert tried(report, "quick") == {None, True}


def test_a_misspelt_name_to_keep_is_refused():
    with pytest.raises(rulekit.RulekitError, match="did you mean `size`"):
        examine(inline.game(OPTIONS), keep=["sise"])


def test_the_same_seed_gives_the_same_report_and_another_seed_another():
    game = rulekit.loads(SOUND)
    first, again, other = (examine(game, games=15, seed=seed).to_dict() for seed in (4, 4, 5))
    assert first == again
    assert first["moves"] != other["moves"]


def test_actions_and_lines_that_never_ran_are_named():
    report = examine(inline.game(RARELY_USED), games=5)
    assert report.passed
    assert report.unused_actions == ("fly",)
    assert [span.text for span in report.unused_lines] == ["n = 0", 'say "Two."']


def test_a_line_that_only_a_scenario_runs_counts_as_run():
    scenario = "    scenarios:\n      flying: {given: n = 9, moves: [fly]}\n"
    report = examine(inline.game(RARELY_USED + scenario), games=5)
    assert report.unused_actions == ()
    assert [span.text for span in report.unused_lines] == ['say "Two."']


def test_a_long_game_is_not_taken_for_an_endless_one():
    report = examine(inline.game(LONG % 5000), games=1)
    assert (report.fault, report.unfinished) == (None, 1)


def test_max_turns_is_an_end_but_max_decisions_is_not():
    assert examine(inline.game(LONG % -1 + "    max_turns: 20"), games=2).passed
    assert examine(inline.game(LONG % -1 + "    max_decisions: 20")).fault.kind == "endless"


def test_a_fault_before_the_first_decision_has_a_seed_but_no_match():
    text = SOUND.replace("setup: shuffle deck", "setup: memo = 6 / (roll(die) - 3)")
    fault = examine(rulekit.loads(text)).fault
    assert (fault.kind, fault.match, fault.moves) == ("rule error", None, ())
    with pytest.raises(rulekit.RuleError, match="divides by zero"):
        rulekit.loads(text, players=fault.setting.players).start(fault.seed)


@pytest.mark.parametrize(
    "statements",
    [
        ["show deck.top to players", "memo = deck.top.rank"],
        ["memo = count(c in me.hand where c.rank > 3)"],
        ['say "It is a {deck.top.rank}." to me'],
        ["memo = roll(die)"],
    ],
)
def test_what_rules_tell_on_purpose_is_no_leak(statements):
    text = SOUND.replace(DRAW, lines("do", *statements, "move deck.top to me.hand"))
    assert examine(rulekit.loads(text), games=15, keep=["goal"]).fault is None


def test_a_value_that_follows_from_the_open_pieces_is_no_leak():
    rules = """
        pieces:
          cards: {each: {rank: 1..2}, start: deck}
        zones:
          deck: {holds: cards, seen_by: nobody}
          table: {holds: cards}
        vars: {rest: 0}
        actions:
          wait: {}
        rules:
          play: |
            shuffle deck
            move deck.top to table
            rest = 3 - table.top.rank
            players[0] must wait
    """
    assert examine(inline.game(rules), games=5).fault is None


def test_a_piece_in_two_places_is_noticed():
    match = rulekit.loads(SOUND).start(0)
    moment = Moment(match, None, None)
    assert pieces_are_conserved(moment) is None
    first = match.game.runtime.layout.cells.start
    cells_of(match)[first] = cells_of(match)[first + 1]
    assert pieces_are_conserved(moment).kind == "pieces"


def test_a_view_that_shows_a_hidden_piece_is_noticed(monkeypatch):
    moment = Moment(rulekit.loads(SOUND).start(0), None, None)
    assert views_keep_secrets(moment) is None
    monkeypatch.setattr("rulekit.engine.observation.sight.Sight.is_among", lambda *_: True)
    assert "Player A" in views_keep_secrets(moment).diagnostic.message


def test_assert_sound_tells_the_game_that_goes_wrong():
    with pytest.raises(AssertionError) as caught:
        assert_sound(FAULTS["a dead end"].game())
    assert "it goes wrong after 1 move." in str(caught.value)
    assert "  It is Player A's turn." in str(caught.value)
    assert "Then Player A plays `climb`:" in str(caught.value)
