"""`review` names what is planted in a game, and nothing in a fair one."""

import json
import pickle
import re
import shlex
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis import ReviewInterrupted, report, review
from rulekit.analysis.reviews import session, studies
from rulekit.analysis.reviews.bench import Bench
from rulekit.analysis.reviews.jobs import Course, Survey, Trial, Trials
from rulekit.analysis.reviews.text import sections
from rulekit.bots.learned import known_weights
from rulekit.bots.training import Trainer
from rulekit.cli.app import main
from rulekit.engine.playouts import why_not_native
from tests.analysis.planted import IN_SMALL_GAMES, JOBS, RACE, WORKSHOP, small, taught
from tests.release import review_keys

pytestmark = pytest.mark.skipif(
    bool(why_not_native(rulekit.load("pig"))), reason="Python plays too few games in the time"
)
LONG = 60
"""Seconds that no review here comes near: each ends when it has settled its questions."""


@pytest.fixture(autouse=True)
def _roughly(monkeypatch):
    monkeypatch.setattr(studies, "_ERROR", 0.008)
    monkeypatch.setattr(studies, "_ROUGH_ERROR", 0.03)
    monkeypatch.setattr(studies, "_SEARCH_ERROR", 1)


@cache
def jobs_review():
    return review(taught(small(JOBS)), LONG, seed=1)


@pytest.mark.parametrize("flaw", IN_SMALL_GAMES.values(), ids=IN_SMALL_GAMES)
def test_a_planted_flaw_is_named(flaw):
    topic = {"seat-edge": "seats", "no-skill": "skill", "runaway": "course", "drags": "course"}
    found = review(taught(flaw.load()), LONG, seed=1, only=topic.get(flaw.kind, "power"))
    assert flaw.is_named_by(found), found.to_dict()


def test_a_fair_game_has_no_finding():
    found = review(taught(small(WORKSHOP)), LONG, seed=1)
    assert (found.findings, found.unsettled, found.doubts) == ((), (), ())


def test_luck_is_all_in_a_game_of_dice_and_nothing_in_one_without_chance():
    assert review(taught(small(RACE), 10), LONG, seed=1, only="seats").luck > 0.98
    assert review(taught(rulekit.load("tic-tac-toe"), 300), LONG, seed=1, only="seats").luck == 0


def test_a_game_without_a_single_decision_is_all_luck():
    game = small(
        RACE.replace("players must throw", "\n          for p in players: p.score += roll(die)")
    )
    found = review(taught(game, 400), LONG, seed=1)
    assert found.luck == 1 and [each.kind for each in found.findings] == ["no-skill"]
    assert "Length" in report(found)


def test_power_is_what_a_bar_costs_and_the_data_has_its_fixed_keys():
    data = json.loads(json.dumps(jobs_review().to_dict()))
    mine, farm = data["power"]
    assert (mine["action"], mine["choice"], farm["action"]) == ("mine", None, "farm")
    # Six rounds of 2 less are 12 behind, which twelve dice make up in 2.2% of games.
    assert mine["ci"][0] - 0.02 < 0.5 - 0.022 < mine["ci"][1] + 0.02
    assert abs(farm["effect"]) < 0.02
    assert [each["kind"] for each in data["findings"]] == ["dominant", "never-worth-it"]
    assert data["ladder"][0]["bot"] == "random" and data["forced"] == 0
    assert data["length"][0]["decisions"]["p90"] == 12


def test_an_example_is_a_game_that_the_choice_won():
    found = jobs_review()
    match = found.example(found.findings[0])
    assert match.over and any(move.action == "mine" for _, move in match.history)


def test_the_order_of_a_deck_that_nobody_has_seen_settles_nothing():
    rules = (
        RACE.replace("dice:", "pieces:")
        .replace("roll(die)", "draw()")
        .replace("die: {faces: 1..6}", "cards: {each: {value: 1..6}, copies: 30, start: deck}")
    )
    rules = rules.replace("throw: {do: me.score += draw()}", "throw: {do: draw(me)}")
    rules += """      setup: shuffle deck
      draw(p): |
        move deck.top to seen
        p.score += seen.top.value
    zones:
      deck: {holds: cards, seen_by: nobody}
      seen: {holds: cards}
"""
    found = review(taught(small(rules), 10), LONG, seed=1, only="course")
    assert not found.findings and 0.1 < found.evidence.settled[1 / 3].value < 0.35


def test_both_back_ends_give_a_job_the_same_figures():
    game, found = small(WORKSHOP), []
    trainer = Trainer(game, 0.01)
    for backend in ("python", "native"):
        bench = Bench(game, backend, 3)
        bench.weights, subject = trainer.weights(), bench.subjects.all[1]
        trials = Trials((Trial(subject, False, False), Trial(subject, True, False)))
        found.append([job.play(bench, range(6)).tally for job in (Survey(), Course(), trials)])
    assert found[0] == found[1]


def test_each_number_of_players_has_its_length_and_a_variant_is_found_for_the_child():
    game = taught(rulekit.load("kleine-monster"), 50)
    assert [table.players for table in review(game, LONG, only="length").tables] == [2, 3, 4]
    entries = session.OtherTables(game, "auto", 1, ())
    plan = [
        each for each in entries.plan(players=False, variants=True) if each[0] in ("", "tranquil")
    ]
    entries.play(plan, float("inf"), float("inf"), 0)
    plain, tranquil = (table.wins(0).value for table in entries.by_variant.values())
    assert plain < 0.03 and 0.18 < tranquil < 0.25


def test_a_strategy_that_outplays_the_bot_takes_its_place_and_the_bot_is_not_trusted():
    game = taught(small(JOBS + "    strategies:\n      miner: {mine: 1}\n"), 1)
    found = review(game, LONG, seed=1)
    assert any("`miner` outplays" in doubt for doubt in found.doubts)
    data = found.to_dict()
    assert data["skilled"] == data["ladder"][-1]["bot"] == "miner" and not data["trusted"]
    assert data["forced"] == 0 and data["power"][0]["action"] == "mine"


def test_with_no_time_it_says_what_is_unsettled():
    found = review(small(WORKSHOP), 0.01, seed=1)
    assert not found.findings and "whether skill matters" in found.unsettled and found.doubts


@pytest.mark.parametrize("calls", [1, 2, 9])
def test_ctrl_c_leaves_what_was_found(calls):
    left = iter(range(calls, -1, -1))

    def progress(_share):
        if not next(left):
            raise KeyboardInterrupt

    with pytest.raises(ReviewInterrupted) as stop:
        review(taught(small(JOBS), 10), LONG, progress=progress, jobs=2)
    found = pickle.loads(pickle.dumps(stop.value)).review
    assert json.dumps(found.to_dict()) and "<h2>Findings</h2>" in report(found)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"only": "mien"}, "did you mean `mine`"),
        ({"only": ""}, "name `length`"),
        ({"seconds": 0}, "`seconds` must be"),
        ({"seconds": float("nan")}, "`seconds` must be"),
        ({"jobs": 0}, "`jobs` must be"),
        ({"seed": "x"}, "`seed` must be"),
    ],
)
def test_a_wrong_argument_is_refused_before_any_game(wrong, words, monkeypatch):
    monkeypatch.setattr(session, "Trainer", None)
    with pytest.raises(rulekit.RulekitError, match=words):
        review(small(JOBS), **wrong)


def test_a_rule_error_is_told_with_its_game():
    game = small(JOBS.replace("4 + roll(die)", "4 / (roll(die) - 1)"))
    with pytest.raises(rulekit.RuleError, match=r"divide|zero"):
        review(game, 1, seed=1)


def test_an_authors_text_stays_text_on_the_page():
    game = taught(small(JOBS.replace("name: Jobs", "name: <b>$x$</b>\n    about: <script>")), 10)
    page = report(review(game, LONG, only="seats"))
    assert "<script>" not in page and "<b>" not in page and "&lt;b&gt;" in page
    assert page.count("<img") == 1


def test_a_findings_command_shows_it_alone_and_its_save_opens(tmp_path, monkeypatch, capsys):
    def run(*words):
        with pytest.raises(SystemExit, match="0"):
            main([str(word) for word in words])
        return capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(session.OtherTables, "plan", lambda *_, **__: [])
    Path("my jobs.yaml").write_text(small(JOBS).source, "utf-8")
    weights = jobs_review().weights
    monkeypatch.setattr(session, "known_weights", lambda _: weights)
    data = json.loads(run("review", "my jobs.yaml", "--json", "--seconds", LONG).out)
    assert not review_keys.lost_from(data)
    first = data["findings"][0]
    assert rulekit.resume(first["save"]).over
    told = run(*shlex.split(first["command"])[1:], "--report", "page.html").out
    assert re.findall(r"(?m)^\d\. `(\w+)`", told) == ["mine"] and "Length" not in told
    assert "What a seat loses" in Path("page.html").read_text("utf-8")


def test_ctrl_c_before_any_game_keeps_an_older_report(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (page := tmp_path / "page.html").write_text("older")
    monkeypatch.setattr(session._Session, "_learn", interrupt)
    with pytest.raises(SystemExit, match="130"):
        main(["review", "pig", "--report", str(page)])
    assert page.read_text() == "older"


def test_a_tie_that_everyone_wins_is_told_and_is_shared_in_the_table_of_variants(tmp_path):
    (path := tmp_path / "ties.yaml").write_text(
        "rulekit: 1\nname: Ties\nplayers: 2\nvars: {score: {per: player, start: 0}}\n"
        "actions: {work: {during: day, do: me.score += 1}, rest: {during: day}}\n"
        "rules:\n  play: |\n    players must day\n    win best(p.score for p in players)\n"
        "strategies: {keen: {work: 1}}\n"
    )
    found = review(taught(rulekit.load(path), 2_000), LONG, seed=1, only="child")
    # The child rests, and so loses, once in twenty games. The others are ties.
    assert found.by_variant[""].wins(0).value == pytest.approx(0.475, abs=0.02)
    told = " ".join(section.text for section in sections(replace(found, topics=studies.TOPICS)))
    assert "end in a tie that everyone wins" in told and "one move in 20 at random" in told


def test_the_same_deals_and_dice_come_again_however_the_players_choose():
    """Choices here shift the stream of luck and the order of the pile, and change nothing else."""
    game = small("""
        rulekit: 1
        name: Fidgets
        players: 2
        dice: {die: {faces: 1..6}, toy: {faces: 1..6}}
        pieces: {cards: {each: {value: 1..9}, start: deck}}
        zones: {deck: {holds: cards, seen_by: nobody}, table: {holds: cards}}
        vars: {score: {per: player, start: 0}, spun: {start: 0}}
        actions:
          gather: {choose: card in table, do: 'move card to deck'}
          spin: {during: wait, do: spun = roll(toy)}
          sit: {during: wait}
        rules:
          play: |
            repeat 3:
              shuffle deck
              for p in players:
                p must wait
                move deck.top to table
                p.score += table.top.value + roll(die)
              while not table.empty: players[0] must gather
            win best(p.score for p in players)
    """)
    assert review(taught(game, 1), LONG, seed=1, only="seats").luck == 1


def test_a_move_that_the_rules_force_is_not_judged_and_is_no_rival():
    """To draw is never wanted but often forced, and to play is just how the game is won."""
    game = small("""
        rulekit: 1
        name: Shedding
        players: 2
        dice: {die: {faces: 1..2}}
        vars: {left: {per: player, start: 4}, fits: {start: false}}
        actions:
          play: {during: turn, when: fits, do: me.left -= 1}
          draw: {during: turn}
        rules:
          play: |
            take turns as p:
              fits = roll(die) == 1
              p must turn
              if p.left == 0: win p
    """)
    found = review(taught(game), LONG, seed=1, only="power")
    assert found.power[0].effect.value > 0.4 and not found.findings


MARKET = """
    rulekit: 1
    name: Market
    players: 2
    options: {house_cost: 5}
    dice: {die: {faces: 1..4}}
    pieces:
      cards:
        start: shop
        rows:
          - {name: hut, copies: 20, cost: 3, points: 3}
          - {name: house, copies: 20, cost: house_cost, points: 5}
          - {name: hall, copies: 20, cost: 7, points: 7}
          - {name: palace, copies: 20, cost: 11, points: 13}
    zones: {shop: {holds: cards}, town: {holds: cards, per: player}}
    vars: {coins: {per: player, start: 0}}
    actions:
      buy:
        choose: card in shop where card.cost <= me.coins
        do: |
          me.coins -= card.cost
          move card to me.town
    rules:
      play: |
        repeat 12:
          for p in players:
            p.coins += roll(die)
            p may buy
        win best(sum(card.points for card in p.town) for p in players)
"""


@pytest.mark.parametrize(("cost", "dominant"), [(5, []), (3, ["buy house"])])
def test_a_card_that_is_too_cheap_is_named_and_the_dearest_is_spared(cost, dominant):
    found = review(taught(small(MARKET, house_cost=cost), 20_000), LONG, seed=1, only="power")
    assert [each.subject for each in found.findings if each.kind == "dominant"] == dominant
    (told,) = (section.text for section in sections(found))
    assert dominant or "`buy palace` is not called dominant, as it comes on offer last" in told


def test_a_game_without_chance_is_not_judged_by_one_line_of_play():
    found = review(taught(small(JOBS.replace(" + roll(die)", ""))), LONG, seed=1, only="seats")
    assert 0.6 < found.evidence.tally["drawn"].mean < 0.9


def test_without_chance_a_strategy_slips_as_often_as_the_bots_that_it_is_set_against():
    text = JOBS.replace(" + roll(die)", "") + "    strategies:\n      miner: {mine: 1}\n"
    found = review(taught(small(text)), LONG, seed=1, only="skill")
    assert found.evidence.skilled == "learned" and not found.doubts
    assert found.evidence.ladder["miner"].value == pytest.approx(0.5, abs=0.03)


def test_idle_moves_at_the_end_are_not_taken_for_a_runaway():
    found = review(taught(small(WORKSHOP, clearing_up=12)), LONG, seed=1, only="course")
    assert found.evidence.settled[1 / 3].value > 0.5
    assert [each.kind for each in found.findings] == ["drags"]


def test_a_long_end_that_settles_little_drags():
    """Each sweep changes the score, and now and then the winner."""
    game = small(
        WORKSHOP.replace("sweep: {}", "sweep: {do: me.score += random(0..1)}"), clearing_up=5
    )
    found = review(taught(game), LONG, seed=1, only="course")
    assert found.evidence.settled[4 / 5].value < 0.92
    assert "drags" in [each.kind for each in found.findings]


def test_a_finding_is_shown_alone_by_the_bot_that_led_to_it(monkeypatch):
    monkeypatch.setattr(session.OtherTables, "plan", lambda *_, **__: [])
    whole, alone, other = (
        review(small(JOBS), 0.3, seed=seed, only=only).weights
        for seed, only in ((71, None), (71, "mine"), (72, "mine"))
    )
    assert whole == alone != other and known_weights(small(JOBS)) is None


def test_games_that_never_end_are_given_no_length():
    game = small(RACE.replace("repeat 8:", "repeat 80:") + "    max_decisions: 20\n")
    (length,) = sections(review(taught(game, 10), LONG, seed=1, only="length"))
    assert length.text.startswith("Most games never end")
