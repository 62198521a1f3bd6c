"""`play` and `replay` through pipes."""

import json
import re
from pathlib import Path

import pytest

import rulekit
from tests.terminal.rulesets import BROKEN, HANDS, MARKS, RACE

QUIT = ("quit", "n")


def moves_in(path):
    return [str(move) for _, move in rulekit.resume(path).history]


@pytest.mark.parametrize("game", ["kids-of-catan", "kleine-monster"])
def test_bots_alone_tell_a_whole_game_in_plain_lines(piped, game):
    strategy = rulekit.load(game).strategies[0]
    arguments = "play", game, "--players", "4", "--seats", strategy, "--seed", "5"
    ran = piped(*arguments)
    assert ran.code == 0
    assert re.search(r"Player . wins?!", ran.out)
    assert "\x1b" not in ran.out
    assert piped(*arguments).out == ran.out


def test_the_other_seats_get_the_first_strategy_or_random(piped, ruleset):
    piped("play", ruleset(RACE), "--save", "race.json", typed=["quit"])
    piped("play", ruleset(MARKS), "--save", "marks.json", typed=["quit"])
    assert rulekit.resume("race.json").notes["seats"] == ["human", "tapper"]
    assert rulekit.resume("marks.json").notes["seats"] == ["human", "random"]


def test_a_refusal_gives_its_reason_and_changes_nothing(piped, ruleset):
    typed = ["a1", "a1", "z9", "99", "b", "", "quit"]
    ran = piped("play", ruleset(MARKS), "--seats", "human", "--save", "s.json", typed=typed)
    for reason in (
        "That square is taken",
        "`z9` is no cell",
        "from 1 to 29",
        "could be `place b1`",
    ):
        assert reason in ran.out
    assert moves_in("s.json") == ["place a1"]


def test_help_has_the_docs_and_moves_lists_them_all(piped, ruleset):
    ran = piped("play", ruleset(MARKS), typed=["help", "moves", *QUIT])
    assert "place CELL  Mark a free square." in ran.out
    assert "30) place c10" in ran.out


def test_undo_goes_back_over_the_bots_to_your_own_move(piped, ruleset):
    typed = ["undo", "a1", "1", "undo", "quit"]
    ran = piped("play", ruleset(MARKS), "--seed", "1", "--save", "s.json", typed=typed)
    assert "no move to take back" in ran.out
    assert len(moves_in("s.json")) == 2


def test_undo_says_why_it_stops_at_a_look(piped, ruleset):
    typed = ["", "lift", "undo", *QUIT]
    ran = piped("play", ruleset(HANDS), "--seats", "human", typed=typed)
    assert "something hidden has come to light" in ran.out


def test_undo_passes_over_a_move_that_was_played_unasked(piped, ruleset):
    text = MARKS.replace("      p must place\n", "      p must place\n      p must nod\n")
    text = text.replace("actions:\n", 'actions:\n  nod: {do: say "Yes."}\n')
    game = ruleset(text + "look: {actions: {nod: {as: auto}}}\n")
    piped("play", game, "--seats", "human", "--save", "s.json", typed=["a1", "b1", "undo", "quit"])
    assert moves_in("s.json") == ["place a1", "nod"]


def test_a_hint_finds_the_winning_move_and_plays_nothing(piped):
    typed = ["a1", "b1", "a2", "b2", "hint", "quit"]
    ran = piped("play", "tic-tac-toe", "--seats", "human", "--save", "s.json", typed=typed)
    assert "Hint: place a3" in ran.out
    assert len(moves_in("s.json")) == 4


def test_a_games_own_move_goes_before_a_command_of_that_name(piped, ruleset):
    typed = ["save a1", "/save s.json", "quit"]
    piped("play", ruleset(MARKS.replace("place", "save")), "--seats", "human", typed=typed)
    assert moves_in("s.json") == ["save a1"]


def test_a_sealed_choice_gets_a_hand_over_and_an_open_game_none(piped, ruleset):
    sealed = MARKS.replace("p must place", "players must place")
    assert "Pass the keyboard" in piped("play", ruleset(sealed), "--seats", "human", typed=QUIT).out
    assert "Pass the" not in piped("play", ruleset(MARKS), "--seats", "human", typed=QUIT).out


def test_a_resumed_game_keeps_its_seats_and_its_file(piped, ruleset):
    seats = "random:pace=2,human"
    piped("play", ruleset(MARKS), "--seats", seats, "--seed", "1", typed=["1", "quit", "s.json"])
    ran = piped("play", "--resume", "s.json", typed=["1", "save", "quit"])
    assert "Player B>" in ran.out
    assert "Replace it" not in ran.out
    assert rulekit.resume("s.json").notes["seats"] == seats.split(",")
    assert len(moves_in("s.json")) == 5


def test_a_look_at_several_pieces_of_a_pile_names_them_all(piped, ruleset):
    text = HANDS.replace("move stock.top to shelf[left]", "move stock.top to players[1].hand")
    game = ruleset(text.replace("show shelf.pieces to me\n", "show me.next.hand to me\n"))
    ran = piped("play", game, "--seats", "human", typed=["", "lift", *QUIT])
    assert re.search("sees: (walrus, heron|heron, walrus)", ran.out)


@pytest.mark.parametrize("seats", ["random", "human,random", "human,human"])
def test_a_pipe_gets_what_a_look_shows_right_after_the_look(piped, seats):
    ran = piped("play", "pairs", "--seats", seats, "--seed", "1", typed=["1", "1", *QUIT])
    lines = ran.out.splitlines()
    looks = [at for at, line in enumerate(lines) if "Everyone gets a look" in line]
    assert looks and all(lines[at + 1].startswith("  Everyone sees: ") for at in looks)
    assert all(lines[at + 1].count(" at ") == 2 for at in looks)
    before = [lines[at - 1] for at, line in enumerate(lines) if "Everyone sees" in line]
    assert all("gets a look" in line or "turns over" in line for line in before)


def test_a_look_is_not_shown_again_after_a_resume(piped, ruleset):
    typed = ["", "lift", "quit", "s.json"]
    assert "heron" in piped("play", ruleset(HANDS), "--seats", "human", typed=typed).out
    typed = ["", "wait", "", "story", *QUIT]
    ran = piped("play", "--resume", "s.json", typed=typed)
    assert "otter" in ran.out
    assert "heron" not in ran.out


@pytest.mark.parametrize("is_a_save", [False, True])
def test_a_save_never_replaces_another_file_unasked(piped, ruleset, is_a_save):
    other = json.dumps(rulekit.loads(MARKS).start(9).to_dict()) if is_a_save else "precious"
    Path("game.json").write_text(other)
    game = ruleset(MARKS)
    assert piped("play", game, "--save", "game.json").code == 1
    piped("play", game, typed=["save game.json", "", "save", "quit"])
    assert Path("game.json").read_text() == other
    assert moves_in("game-2.json") == []
    piped("play", game, "--seats", "human", typed=["a1", "save game.json", "y", "quit"])
    assert moves_in("game.json") == ["place a1"]


def test_a_save_that_fails_is_offered_again(piped, ruleset):
    ran = piped("play", ruleset(MARKS), typed=["quit", "no/such/place", "temporary", "s.json"])
    assert ran.out.count("Can't save to") == 2
    assert moves_in("s.json") == []


def test_the_end_of_input_loses_nothing_and_litters_nothing(piped, ruleset, folder):
    ran = piped("play", ruleset(MARKS), "--seats", "human", typed=["a1"])
    assert ran.code == 0
    assert moves_in(ran.out.split()[-1]) == ["place a1"]
    assert not list(folder.glob("*.json"))


def test_a_fault_is_saved_and_told_at_the_end_of_the_replay(piped, ruleset):
    ran = piped("play", ruleset(BROKEN), "--seats", "random", "--save", "s.json")
    assert ran.code == 1
    assert "game.yaml:11:" in ran.err
    ending = piped("replay", "s.json").out.partition("ends at this fault")[2]
    assert 'say "{10 / left}"' in ending


@pytest.mark.parametrize(
    ("flags", "seen"),
    [((), set()), (("--as", "b"), {"walrus"}), (("--face-up",), {"otter", "walrus", "heron"})],
)
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_replay_shows_what_its_viewpoint_sees(piped, flags, seen, form):
    match = rulekit.loads(HANDS).start(1)
    match.play(0, "lift")
    match.play(1, "finish")
    match.save("s.json")
    ran = piped("replay", "s.json", *flags, *form)
    assert set(re.findall("otter|walrus|heron", ran.out)) == seen
    assert "Player B wins!" in ran.out


def test_json_is_the_story_and_the_last_view(piped):
    report = json.loads(piped("play", "tic-tac-toe", "--seats", "random", "--json").out)
    assert report["view"]["over"]
    assert report["events"][-1]["kind"] == "end"


@pytest.mark.parametrize("seats", [7, "human", ["human"], [1, 2], None])
def test_notes_from_another_program_are_no_obstacle(piped, seats):
    match = rulekit.loads(MARKS).start(1)
    match.notes.update(seats=seats, fault={"not": "text"})
    match.save("s.json")
    assert piped("replay", "s.json").code == 0
    assert "Player A>" in piped("play", "--resume", "s.json", typed=QUIT).out


def test_an_authors_text_stays_text(piped, ruleset):
    sly = r'"[red]x[/] :smile: \e[2J\e]0;t\a"'
    text = HANDS.replace("name: Hands", f"name: {sly}\nabout: {sly}")
    text = text.replace("  lift:\n", f"  lift:\n    doc: {sly}\n")
    text += f"look:\n  labels: {{otter: {sly}, hand: {sly}}}\n  icons: {{heron: {sly}}}\n"
    text += f"  tell: {{lift: {sly}}}\n"
    typed = ["", "help", "\x1b[2J", "lift", *QUIT]
    ran = piped("play", ruleset(text), "--seats", "human", typed=typed)
    assert ran.out.count("[red]x[/] :smile:") >= 6
    assert not re.search("[\x1b\a]", ran.out)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("play", 2, "name a game"),
        ("play pig --resume s.json", 2, "its own game"),
        ("play pig --speed 0", 2, "0.01"),
        ("play pig --face-up", 2, "no human"),
        ("play pig --seats random --as Z", 2, "no player"),
        ("play pig --seats human,nobody", 1, "no bot `nobody`"),
        ("play pig --save no/such/place", 1, "can't save"),
        ("play --resume missing.json", 1, "missing.json"),
        ("replay missing.json", 1, "missing.json"),
    ],
)
def test_wrong_usage_is_explained(piped, arguments, code, said):
    ran = piped(*arguments.split())
    assert ran.code == code
    assert said in ran.err
