import re
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rulekit

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, *arguments, typed=""):
    command = [sys.executable, EXAMPLES / name, *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_text_game_refuses_nonsense_and_plays_to_the_end():
    cells = [f"place {column}{row}\n" for column in "abc" for row in "123"]
    said = run("text_game.py", "tic-tac-toe", "1", typed="jump\n" + "".join(cells))
    assert "No: there is no move `jump`" in said
    assert re.search(r"(wins!|a draw\.)\n$", said)


def test_the_text_game_names_what_a_look_shows():
    said = run("text_game.py", "kleine-monster", "3", typed="peek a1\n" * 5)
    assert re.search(r"Player A .*\. (red|blue|green|yellow)", said)


def test_the_text_game_has_at_most_thirty_lines():
    assert len((EXAMPLES / "text_game.py").read_text("utf-8").splitlines()) <= 30


def test_the_club_plays_its_matches_and_keeps_them_across_a_restart(tmp_path):
    said = run("club.py", tmp_path / "club.db")
    winners = re.findall(r"Match (\d) was won by seat (\d)", said)
    # A save carries its rules, so a club for another game still opens it.
    club = runpy.run_path(EXAMPLES / "club.py")["Club"](rulekit.load("pig"), tmp_path / "club.db")
    assert len(winners) == 4
    for number, seat in winners:
        assert club.look(int(number), 0)["view"]["winners"] == [int(seat)]


@pytest.mark.parametrize(("name", "taken"), [("goofspiel", 2), ("kleine-monster", 1)])
def test_the_club_stores_every_sealed_move_and_one_move_of_a_race(tmp_path, name, taken):
    club = runpy.run_path(EXAMPLES / "club.py")["Club"](rulekit.load(name), tmp_path / "club.db")
    number = club.open(seed=1)

    def play(seat, seen):
        move = "found" if "found" in seen["legal"] else seen["legal"][0]
        try:
            club.play(number, seat, move, seen["view"]["at"])
        except rulekit.TooLate:
            return False
        return True

    looks = [club.look(number, seat) for seat in range(2)]
    with ThreadPoolExecutor() as threads:
        assert sum(threads.map(play, range(2), looks)) == taken
    assert club.look(number, 0)["view"]["at"] > looks[0]["view"]["at"]


def test_the_learner_learns():
    before, after = map(float, re.findall(r": (-?\d\.\d+)", run("learner.py")))
    assert before < 0.45 and after > 0.85
