"""What the terminal does for one seat tells the others nothing."""

import re

import rulekit
from tests.engine import inline
from tests.engine.secret_games import SAFE_LOOK, SAFE_NIGHT, SNAP, SPIES


def test_a_hint_that_was_told_cannot_be_taken_back(piped):
    typed = ["", "hint B left", "undo", "", "quit", "n"]
    ran = piped("play", "last-ferry", "--seed", "1", "--seats", "human", typed=typed)
    assert "It is heavy." in ran.out
    assert "something hidden has come to light" in ran.out


def test_the_keyboard_is_never_passed_to_a_seat_that_can_only_pass(piped, ruleset):
    game = ruleset(inline.ruleset(SNAP, 3))
    for seed in range(6):
        arguments = "play", game, "--seed", str(seed), "--seats", "human"
        assert "chooses to snap" in piped(*arguments, typed=["", "snap", "", "quit", "n"]).out


def test_the_keyboard_goes_round_alike_whoever_has_a_secret_look(piped, ruleset):
    game = ruleset(inline.ruleset(SPIES % (SAFE_LOOK, SAFE_NIGHT), 4))
    for seed in range(4):
        table = rulekit.load(game).start(seed).full_view()
        spies = [seat for seat in "ABCD" if inline.pile(table, f"role-{seat}") == ["spy"]]
        typed = [line for seat in "ABCD" for line in ("", "kill A" if seat in spies else "pass")]
        ran = piped(
            "play", game, "--seed", str(seed), "--seats", "human", typed=[*typed, "quit", "n"]
        )
        assert re.findall(r"keyboard to Player (.)", ran.out)[:4] == [*"ABCD"]
        assert sorted(set(re.findall(r"Player (.) sees", ran.out))) == spies
