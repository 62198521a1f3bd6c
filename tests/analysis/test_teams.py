"""Teams win together, and the figures report by team and by role."""

import pytest

import rulekit
from rulekit import RulesetError
from rulekit.analysis import compare, simulate
from rulekit.analysis.reports import sentences, sheets
from tests.engine.inline import game, play, start, story

TUG = """
    options: {odds: 1}
    dice: {die: {faces: 1..4}}
    teams:
      reds: p in players where index(p) < 2
      blues: p in players where p not in reds
    roles:
      captains: "[players[0], players[2]]"
      ghosts: nobody
    actions: {pull: {}}
    rules:
      play: |
        eliminate players[1]
        players[0] must pull
        if roll(die) <= odds: win players[0]
        win blues
    look: {labels: {reds: the reds}}
"""


def test_a_winner_takes_the_team_along_also_those_who_are_out():
    match = play(start(TUG.replace("odds: 1", "odds: 4"), 3), "pull")
    assert (match.winners, match.payoffs) == ((0, 1), (1, 1, -1))
    assert match.view(2)["teams"] == match.events(2)[-1]["teams"] == ["reds"]
    assert story(match)[-1] == "Victory for the reds: Player A and Player B!"
    assert match.groups == {"reds": (0, 1), "blues": (2,), "captains": (0, 2), "ghosts": ()}


def test_a_whole_team_that_wins_takes_no_other_along():
    shared = TUG.replace("p not in reds", "index(p) > 0").replace("odds: 1", "odds: 0")
    assert play(start(shared, 3), "pull").winners == (1, 2)


def test_the_figures_give_each_teams_and_each_roles_wins():
    run = simulate(game(TUG, 3), games=400, seed=1, backend="python")
    data = run.to_dict()
    assert data["teams"]["reds"]["win_rate"] == data["seats"][1]["win_rate"]
    assert data["teams"]["reds"]["win_rate"] == pytest.approx(0.25, abs=0.07)
    assert data["roles"]["captains"]["win_rate"] == 0.5
    assert data["roles"]["ghosts"] == {"win_rate": None, "win_rate_ci": None, "games": 0}
    assert any(line.startswith("By team") for line in sentences.findings(run))
    assert {"Team", "Role"} <= {sheet.headings[0] for sheet in sheets.simulation_sheets(run)}


def test_bots_that_play_in_python_are_counted_too():
    run = simulate(game(TUG, 3), games=12, seed=1, seats="mcts", backend="python")
    assert run["teams.blues.win_rate"].value == run["seats.2.win_rate"].value


def test_a_comparison_says_which_team_gains():
    rules = game(TUG, 3)
    changed = rules.with_settings(options={"odds": 3})
    compared = compare(rules, changed, games=200, seed=1, backend="python")
    assert any("Wins of the reds are more common" in each for each in sentences.verdicts(compared))


def test_a_variant_can_change_one_team(tmp_path):
    (tmp_path / "tug.yaml").write_text(game(TUG, 3).source, "utf-8")
    variant = "rulekit: 1\nvariant_of: tug.yaml\nteams: {reds: 'players[0]'}\noptions: {odds: 4}"
    (tmp_path / "alone.yaml").write_text(variant.replace("'players[0]'", "'[players[0]]'"), "utf-8")
    assert play(rulekit.load(tmp_path / "alone.yaml").start(), "pull").winners == (0,)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("ghosts: nobody", "ghosts: 1..3", "player"), ("ghosts:", "reds:", "already taken")],
)
def test_a_mistaken_team_is_named(old, new, message):
    with pytest.raises(RulesetError, match=message):
        game(TUG.replace(old, new), 3)


@pytest.mark.parametrize(
    ("spies", "is_secret"),
    [
        ("p in players where p.role.top.name == spy", True),
        ("p in players where p.is_traitor", True),
        ("p in players where index(p) < 2", False),
    ],
)
def test_a_move_whose_ending_names_a_secret_team_stays_made(spies, is_secret):
    rules = f"""
    pieces: {{cards: {{list: [spy, spy, guard], start: bag}}}}
    zones: {{bag: {{seen_by: nobody}}, role: {{per: player, seen_by: owner}}}}
    vars: {{is_traitor: {{per: player, start: false, seen_by: owner}}}}
    teams: {{spies: {spies}}}
    actions: {{finish: {{do: win me}}}}
    rules:
      play: |
        shuffle bag
        for p in players: move bag.top to p.role
        random(players).is_traitor = true
        players[0] must finish
    """
    match = play(start(rules, 3), "finish")
    if is_secret:
        with pytest.raises(rulekit.RulekitError, match="hidden"):
            match.undo()
    else:
        match.undo()
    assert match.over == is_secret
