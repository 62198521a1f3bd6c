"""What the terminal does for one seat tells the others nothing."""

from tests.engine import inline
from tests.engine.secret_games import SNAP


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
