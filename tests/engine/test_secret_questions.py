"""`secretly` hides who is asked, what they answer, and who looks."""

import json
from collections import defaultdict

import pytest

import rulekit
from rulekit import IllegalMove, RulesetError, UndoError
from rulekit.adapters.recall import Moment
from rulekit.engine import tree
from rulekit.testing import examine
from tests.conformance.backends import assert_same_games
from tests.engine.inline import everything, game, legal, pile, play, start, story, var
from tests.engine.secret_games import SAFE_LOOK, SAFE_NIGHT, SPIES

RULES = SPIES % (SAFE_LOOK, SAFE_NIGHT)


def sides(match):
    roles = [pile(match.full_view(), f"role-{letter}")[0] for letter in "ABCD"]
    return [[at for at, role in enumerate(roles) if role == side] for side in ("spy", "rebel")]


def night(match, victim="A"):
    spies, _ = sides(match)
    return play(match, *((s, f"kill {victim}" if s in spies else "pass") for s in range(4)))


def test_a_rebel_and_a_spectator_get_the_same_whoever_the_spies_are():
    got, teams = defaultdict(set), set()
    for seed in range(30):
        match = start(RULES, 4, seed)
        spies, rebels = sides(match)
        teams.add(tuple(spies))
        views = {seat: match.view(seat) for seat in (*rebels, None)}
        samples = {seat: match.sample(seat, 1).full_view() for seat in views}
        night(match)
        for seat in views:
            told = [views[seat], samples[seat], match.view(seat), match.events(seat)]
            got[seat].add(json.dumps(told))
    assert len(teams) == 6
    assert [len(each) for each in got.values()] == [1] * 5


def test_those_who_are_meant_must_move_and_the_rest_can_only_pass():
    match = start(RULES, 4)
    (spy, _), (rebel, _) = sides(match)
    assert match.to_move == (0, 1, 2, 3)
    assert legal(match, spy) == ["kill A", "kill B", "kill C", "kill D"]
    assert legal(match, rebel) == ["pass"]
    with pytest.raises(IllegalMove, match="this question is not for you, so `pass`"):
        match.play(rebel, "kill A")
    with pytest.raises(IllegalMove, match="you can't pass while you have a move"):
        match.play(spy, "pass")
    assert var(night(match, "C"), "wounds", 2) == 2


def test_a_spy_is_told_its_own_move_and_is_shown_the_other_spy():
    match = night(start(RULES, 4))
    spies, _ = sides(match)
    events = match.events(spies[0])
    assert [event["seat"] for event in events if event["kind"] == "move"] == spies[:1]
    looks = [piece for event in events if event["kind"] == "look" for piece in event["pieces"]]
    assert [look["piece"]["name"] for look in looks] == ["spy", "spy"]
    assert all(sides(match.sample(spies[0], seed))[0] == spies for seed in range(5))
    assert sum(event["kind"] == "move" for event in match.full_events()) == 2


def test_a_solvers_tree_keeps_a_secret_move_from_the_others():
    moment = Moment(game(RULES, 4), tree.root(game(RULES, 4), told=True))
    while moment.node.state is None or moment.node.state.view(0)["question"]["label"] == "kill":
        moment = moment.after(moment.node.branches()[0])
    spies, rebels = sides(moment.node.state)
    assert "action=kill" in moment.recalled(spies[0])
    assert "action=kill" not in moment.recalled(rebels[0])


@pytest.mark.parametrize(
    "asking",
    [
        "spies may kill secretly",
        "first(spies) must kill secretly",
        "players must kill secretly",
        "for q in players: (p in spies where p != q) must kill secretly",
    ],
)
def test_any_way_to_name_the_players_is_sound_and_plays_alike_on_both_back_ends(asking):
    look = "for p in spies: show p.role to spies secretly"
    rules = game(SPIES % (look, asking), 4)
    assert rules.warnings == ()
    assert examine(rules, games=5).fault is None
    assert all(isinstance(row, dict) for row in assert_same_games(rules, None, 5))


def test_a_save_resumes_a_night_and_the_night_cannot_be_taken_back():
    match = night(start(RULES, 4))
    assert everything(rulekit.resume(match.to_dict())) == everything(match)
    with pytest.raises(UndoError):
        match.undo()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SAFE_NIGHT, "spies race to kill secretly", "a race can't be secret"),
        ("victim.wounds += 1", "again", "`again` would tell who has made a secret move"),
        (SAFE_NIGHT, "random(players) must kill secretly", "can't stand in a secret question"),
    ],
)
def test_what_cannot_be_kept_secret_is_refused(old, new, message):
    with pytest.raises(RulesetError, match=message):
        game(RULES.replace(old, new), 4)


def test_secretly_can_still_be_an_authors_own_name():
    rules = """
        vars: {secretly: 0}
        actions:
          sneak: {do: secretly += 1}
        rules:
          play: |
            players[0] must sneak
            say "{secretly}"
    """
    assert "1" in story(play(start(rules), "sneak"))
    named = "actions: {secretly: {}}\nrules: {play: 'players[0] must secretly'}"
    assert legal(start(named), 0) == ["secretly"]
