"""The classic games offer the same moves as OpenSpiel's, and end the same way."""

import pytest

import rulekit
from tests.classics.lock_step import play_in_lock_step
from tests.classics.settings import SETTINGS


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_random_games_match_openspiel_at_every_step(setting):
    game = setting.load()
    endings = {play_in_lock_step(game, seed).payoffs for seed in range(setting.games)}
    assert len(endings) > 1


@pytest.mark.parametrize(
    ("name", "rule", "slip"),
    [
        ("kalah", " and opposite(pit).seeds > 0:", ":"),
        ("leduc-poker", "2 if shared.empty else 4", "2 if shared.empty else 2"),
        ("hearts", "penalty_taken(p) > 0", "penalty_taken(p) % 13 > 0"),
        ("hearts", "p.previous if passing == right", "p.next if passing == right"),
    ],
)
def test_a_slip_in_the_rules_is_noticed(name, rule, slip, tmp_path):
    source = rulekit.load(name).source
    assert rule in source
    path = tmp_path / f"{name}.yaml"
    path.write_text(source.replace(rule, slip), encoding="utf-8")
    game = rulekit.load(path)
    with pytest.raises(AssertionError):
        for seed in range(50):
            play_in_lock_step(game, seed)
