"""`play` and `replay` in a real pseudo-terminal."""

import re
import signal
from pathlib import Path

import rulekit
from tests.terminal.rulesets import BROKEN, HANDS, MARKS, RACE

CTRL_C, CTRL_D, LEFT, RIGHT, HOME = "\x03", "\x04", "\x1b[D", "\x1b[C", "\x1b[H"
CTRL_U = "\x15"
OVER = "The game is over"


def play_to_the_end(screen, choose):
    """`choose` gives a line for the screen, or None while there is nothing to do."""
    while OVER not in (text := screen.until(lambda text: OVER in text or choose(text))):
        screen.press(choose(text))
        now = screen.until(lambda now: now.splitlines()[-1].partition(">")[2].strip())
        screen.press(CTRL_U if OVER in now else "\r")
        screen.until(lambda now: not now.splitlines()[-1].partition(">")[2].strip())
    # Only a line that was begun after the end leaves.
    screen.enter()
    assert screen.finish() == 0
    assert re.search(r"Player . wins!|Player . win!", screen.text)


def test_a_person_plays_the_kids_of_catan_to_the_end(terminal):
    screen = terminal("play", "kids-of-catan", "--seed", "3", "--speed", "1000", "--save", "s.json")

    def choose(text):
        return "Your move" in text and ("2" if re.search(r"\b1\) pass", text) else "1")

    play_to_the_end(screen, choose)
    match = rulekit.resume("s.json")
    assert match.over
    assert {"pick", "load", "build"} <= {move.action for seat, move in match.history if seat == 0}


def test_a_person_plays_kleine_monster_to_the_end_against_the_clock(terminal):
    seats = "human,searcher:pace=8"
    screen = terminal(
        "play", "kleine-monster", "--seed", "1", "--seats", seats, "--set", "cards_to_win=2",
        "--speed", "10", "--save", "s.json",
    )  # fmt: skip
    called = set()

    def choose(text):
        if "Race!" in text and "Player A collects" not in text and not called:
            return "found"
        if "Your move" in text:
            called.add(True)
            return "b2"
        return None

    play_to_the_end(screen, choose)
    history = rulekit.resume("s.json").history
    assert (0, "uncover b2") in [(seat, str(move)) for seat, move in history]
    assert any(seat == 1 and move.action == "peek" for seat, move in history)


def test_bots_act_while_a_line_is_typed_and_leave_it_whole(terminal, ruleset):
    screen = terminal("play", ruleset(RACE), "--seats", "human,tapper:pace=4")
    screen.until("Race!")
    screen.press("gr")
    taps = screen.until("Player A> gr").count("chooses to tap")
    text = screen.until(lambda text: text.count("chooses to tap") >= taps + 2)
    assert text.splitlines()[-1] == "Player A> gr   → grab"
    screen.enter("ab")
    screen.until("Player A has it.")


def test_a_line_begun_in_a_race_that_has_closed_is_too_late(terminal, ruleset):
    screen = terminal("play", ruleset(RACE), "--seats", "human,grabber:pace=0.6")
    screen.until("Race!")
    screen.press("1")
    screen.until("Player B has it.")
    screen.enter()
    assert "wins" not in screen.until("Too late")


def test_a_look_is_shown_once_and_left_nowhere(terminal, ruleset):
    screen = terminal("play", ruleset(HANDS), "--seats", "human,human")
    screen.until("Pass the keyboard to Player A")
    screen.enter()
    screen.until("Your move")
    screen.enter("lift")
    screen.until("Player A sees: heron at left")
    screen.until("Pass the keyboard to Player B")
    assert "heron" not in screen.everything
    screen.enter()
    screen.until("Your move")
    screen.enter("lend")
    assert "heron" not in screen.until("Pass the keyboard to Player A")
    screen.enter()
    screen.until("Player A sees: heron")
    screen.until("Your move")
    screen.enter("story")
    screen.until("Enter goes back")
    assert "heron" not in screen.everything
    screen.press(CTRL_C)
    screen.until("Save the game")
    screen.enter("n")
    assert screen.finish() == 0
    assert not re.search("heron|otter|walrus", screen.everything)


def test_people_who_share_a_keyboard_see_only_their_own_hand(terminal, ruleset):
    screen = terminal("play", ruleset(HANDS), "--seats", "human")
    for player, own, other in (("A", "otter", "walrus"), ("B", "walrus", "otter")):
        screen.until(f"Pass the keyboard to Player {player}")
        assert not re.search("otter|walrus", screen.everything)
        screen.enter()
        assert own in screen.until("Your move")
        assert other not in screen.everything
        # The second Enter comes too soon to be the next player's.
        screen.press("wait\r\r")


def test_a_terminal_that_cannot_be_redrawn_writes_over_a_look(terminal, ruleset):
    screen = terminal("play", ruleset(HANDS), "--seats", "human,random", "--seed", "1", TERM="dumb")
    screen.until("Player A>")
    screen.enter("lift")
    screen.until("sees: heron")
    screen.until("Player B chooses")
    assert "sees: heron" not in screen.everything.partition("Player B chooses")[0]


def test_ctrl_c_offers_a_save_that_resumes(terminal, ruleset):
    screen = terminal("play", ruleset(MARKS), "--speed", "100", rows=30, NO_COLOR="1")
    screen.until("Your move")
    screen.enter("b2")
    screen.until("Player B chooses")
    screen.press("half a line" + CTRL_C)
    screen.until("Save the game as game.json?")
    screen.enter()
    assert screen.finish() == 0
    assert "rulekit play --resume game.json" in screen.text
    assert len(rulekit.resume("game.json").history) == 2
    assert not re.search(r"\x1b\[[\d;]*\b(3[0-8]|9[0-7])\b[\d;]*m", screen.raw)


def test_ctrl_d_offers_a_save_and_ctrl_c_then_declines_it(terminal, ruleset):
    screen = terminal("play", ruleset(MARKS))
    screen.until("Your move")
    screen.press(CTRL_D)
    screen.until("Save the game")
    screen.press(CTRL_C)
    assert screen.finish() == 0
    assert "Not saved" in screen.text
    assert not Path("game.json").exists()


def test_ctrl_c_stops_a_bot_that_thinks_for_ever(terminal):
    screen = terminal(
        "play", "othello", "--seats", "mcts:iterations=1000000,human", "--speed", "99"
    )
    screen.until("is moving")
    screen.press("typing")
    screen.until("> typing")
    screen.press(CTRL_C)
    screen.until("Save the game")
    screen.enter("no")
    assert screen.finish() == 0


def test_a_rule_error_shows_its_line_and_offers_a_save(terminal, ruleset):
    screen = terminal("play", ruleset(BROKEN))
    screen.until("Your move")
    screen.enter("halve")
    screen.until("left 1")
    screen.enter("halve")
    assert 'say "{10 / left}"' in screen.until("Save the game")
    screen.enter("y")
    assert screen.finish() == 1
    assert "game.yaml:11:" in screen.text
    assert len(rulekit.resume("game.json").history) == 1


def test_a_small_window_scrolls_and_a_signal_gives_the_terminal_back(terminal, ruleset):
    screen = terminal("play", ruleset(MARKS), rows=12, columns=40)
    assert "a  b  c" not in screen.until("scroll")
    screen.press("\x1b[B" * 20)
    screen.until("a  b  c")
    screen.child.kill(signal.SIGTERM)
    assert screen.finish() == 128 + signal.SIGTERM
    assert screen.raw.rindex("\x1b[?1049l") > screen.raw.rindex("\x1b[?1049h")


def test_a_replay_is_stepped_with_the_arrow_keys(terminal, ruleset):
    match = rulekit.loads(MARKS).start(1)
    for number, cell in enumerate(["a1", "b1", "a2", "b2", "a3"]):
        match.play(number % 2, f"place {cell}")
    match.save("s.json")
    screen = terminal("replay", "s.json", "--speed", "0.01")
    screen.until("Move 0")
    screen.press(RIGHT * 3)
    assert "place: a2" in screen.until("Move 3, paused")
    screen.press(LEFT)
    assert "place: a2" not in screen.until("Move 2, paused")
    screen.press("+" * 12 + " ")
    assert screen.finish() == 0
    assert "Player A wins!" in screen.everything


def test_bots_alone_play_to_the_end_and_leave_their_story(terminal):
    screen = terminal("play", "tic-tac-toe", "--seats", "random", "--seed", "1", "--speed", "5")
    assert screen.finish() == 0
    assert len(re.findall(r"It is Player .'s turn", screen.everything)) >= 5
    assert re.search("wins!|draw", screen.text)
