import json
import re
from functools import cache
from random import Random

import pytest

import rulekit
from rulekit.analysis import SimulationError, simulate
from rulekit.bots import learned, training, weight_cache
from rulekit.bots.lineup import Lineup
from rulekit.bots.seats import parse_seats
from rulekit.cli.app import main
from rulekit.compiler.players.scales import TABLE
from rulekit.compiler.randomness import game_seed
from rulekit.engine.learned_moves import learned_move
from rulekit.engine.playouts import Playouts
from rulekit.engine.policies import Bar, Policy, Weights
from rulekit.engine.state import dealt_anew
from rulekit.hooks import hookimpl
from tests.analysis.planted import taught
from tests.bots.small_games import HEAP, SEALED, SHELLS
from tests.conformance.shelf import EFFORT, GAMES

KEPT_SECRET = SHELLS.replace("shell.piece.sort == pea", "shell == spot").replace(
    "  lift:", "  lift(spot):"
)
KEPT_SECRET = KEPT_SECRET.replace(
    "    players[0] must lift",
    "    let spot = first(s in shells where s.piece.sort == pea)\n    players[0] must lift(spot)",
)
SECRET_VAR = SEALED.replace("bid: {per: player, start: 0}", "bid: {start: 0, seen_by: nobody}")
SECRET_VAR = SECRET_VAR.replace("me.bid = n", "win me if n == bid else me.next").partition(
    "rules:"
)[0]
SECRET_VAR += "rules:\n  play: |\n    bid = random(1..3)\n    players[0] must name\n"
LUCK = SECRET_VAR.replace("n == bid", "n == random(1..3)")


@pytest.fixture(autouse=True)
def short_training(monkeypatch, tmp_path):
    monkeypatch.setattr(training, "USUAL_WORK", 0.03)
    monkeypatch.setattr(weight_cache, "_CACHE", weight_cache.Cache(f"weights-{tmp_path.name}"))


@cache
def whims():
    """Weights by which every cue counts, so that a move gives away any cue that differs."""
    luck = Random(1)
    amounts = memoryview(luck.randbytes(2 * TABLE)).cast("h")
    return Weights(tuple(range(TABLE)), tuple(amounts), True, 0)


def choice(game, state, seat=0, written="learned", seed=1):
    return str(Lineup(game, parse_seats(written, game.players), seed).choose(state, seat))


def run(line, capsys, code=0):
    with pytest.raises(SystemExit) as caught:
        main(line.split())
    printed = capsys.readouterr()
    assert caught.value.code == code, printed.err
    return printed


def test_it_teaches_itself_a_game_on_first_use():
    game = rulekit.loads(HEAP)
    wins = simulate(game, 400, seats="learned,random", seed=1)["seats.0.win_rate"]
    assert wins.value > 0.97
    assert choice(game, game.start(1)) == "take 2"


def test_it_learns_from_a_score_that_random_play_never_makes():
    rules = HEAP.replace("if left == 0: win me", "if n > 1 or left == 0: end")
    rules += "payoff: {value: 1 if left == 0 else 0, range: 0..1}\n"
    game = rulekit.loads(rules.replace("players: 2", "players: 1"), options={"size": 25})
    assert simulate(game, 2000, seed=1)["seats.0.payoff_mean"].value == 0
    assert simulate(game, 50, seats="learned", seed=1)["seats.0.payoff_mean"].value > 0.8


def test_both_back_ends_learn_the_same_weights(monkeypatch):
    monkeypatch.setattr(training, "USUAL_WORK", 0.002)
    game = rulekit.load("leduc-poker")
    python, native = (learned.train(game, backend=each)[0] for each in ("python", "native"))
    assert python == native
    assert python.cues


def test_workers_get_the_weights_and_give_the_same_figures(monkeypatch):
    game, seats = rulekit.loads(HEAP), "learned:slips=0.3,mcts:iterations=4:guide=learned"
    learned.use_weights(game, whims())
    for each in ("learned:slips=0.3,random", seats):
        alone, shared = (simulate(game, 60, seats=each, seed=1, jobs=n).to_dict() for n in (1, 2))
        assert alone["seats"] == shared["seats"]
        assert alone["decisions"] == shared["decisions"]


@pytest.mark.parametrize("entry", GAMES, ids=str)
def test_the_moves_that_it_tries_leave_no_trace_and_tell_it_no_secret(entry):
    whole, luck = re.sub(r"(?m)^max_decisions: .*\n", "", entry.fewest().source), Random(1)
    game = rulekit.loads(f"{whole}max_decisions: {30 * EFFORT}\n")
    playouts = Playouts(game, [Policy(weights=whims())] * game.players, "python")
    state = game.start_state(seed := game_seed(1, 0))
    for number, (seat, move) in enumerate(playouts.moves(seed)):
        twin = dealt_anew(state, seat, luck) if game.box.has_secrets and number % 2 else None
        if twin and twin.legal_ids(seat) == state.legal_ids(seat):
            real, imagined = (learned_move(game, whims(), each, seat, 1) for each in (state, twin))
            assert real == imagined
        state.play(seat, move)
    assert state.over


@pytest.mark.parametrize("rules", [SHELLS, KEPT_SECRET, SECRET_VAR, LUCK])
def test_trying_a_move_shows_it_nothing_hidden(rules):
    game = rulekit.loads(rules)
    assert len({learned_move(game, whims(), game.start(deal), 0, 1) for deal in range(12)}) == 1
    wins = simulate(game, 900, seats="learned", seed=1)["seats.0.win_rate"]
    assert wins.interval[0] < 1 / 3 < wins.interval[1]


def test_it_cannot_see_a_sealed_move():
    game, answers = rulekit.loads(SEALED), set()
    for bid in (1, 2, 3):
        (match := game.start(1)).play(0, f"name {bid}")
        answers.add(learned_move(game, whims(), match, 1, 1))
    assert len(answers) == 1


@pytest.mark.parametrize("name", ["kleine-monster", "market-town", "othello"])
def test_both_back_ends_play_the_same_games_by_the_same_weights(name):
    game = rulekit.load(name)
    seats = [Policy(weights=whims(), memory=0.8, slips=0.5), Policy(game.strategies[0])]
    python, native = (Playouts(game, seats, each).run(1, 0, 2) for each in ("python", "native"))
    assert python == native


def test_a_barred_move_is_made_only_when_no_other_is_legal():
    game = rulekit.loads(HEAP)
    one = game.move("take 1").id
    barred = Policy(weights=whims(), bar=Bar(1, 0, 0))
    for size, is_made in ((3, False), (1, True)):
        playouts = Playouts(game.with_settings(options={"size": size}), [barred] * 2, "python")
        assert (playouts.moves(1)[0] == (0, one)) == is_made


def test_a_rule_error_in_a_move_that_it_tries_is_reported_with_that_move():
    game = rulekit.loads(HEAP.replace("left -= n", "left -= n + 0 / (left - n - 5)"))
    learned.use_weights(game, whims())
    with pytest.raises(SimulationError, match=r"by 0|zero") as caught:
        simulate(game, 20, seats="learned", seed=1)
    match = caught.value.match
    assert 5 < match.view(None)["vars"]["left"] <= 8
    assert choice(game, match, match.to_move[0]).startswith("take")


def test_weights_are_kept_as_json_for_their_own_rules_alone():
    weights, path = learned.train(rulekit.loads(HEAP))
    assert json.loads(path.read_bytes()[32:])["amounts"] == list(weights.amounts)
    assert learned.known_weights(rulekit.loads(HEAP.replace("Heap", "Pile"))) == weights
    assert learned.known_weights(rulekit.loads(HEAP.replace("1..3", "1..4"))) is None
    assert learned.known_weights(rulekit.loads(HEAP, options={"size": 9})) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda game, path: path.write_bytes(path.read_bytes()[:-9]),
        lambda game, path: path.write_bytes(b""),
        lambda game, _: weight_cache.keep_weights(game, Weights((TABLE,), (1,), True, 1)),
        lambda game, _: weight_cache.keep_weights(game, Weights((1, 2), ("1", 2), True, 1)),
    ],
)
def test_damaged_weights_are_learnt_again(damage):
    weights, path = learned.train(game := rulekit.loads(HEAP))
    damage(game, path)
    assert learned.known_weights(rulekit.loads(HEAP)) is None
    assert learned.weights_for(rulekit.loads(HEAP)) == weights


def test_an_authors_own_bot_of_that_name_comes_first():
    class Plugin:
        @hookimpl
        def rulekit_bots(self):
            return {"learned": lambda: type("Bot", (), {"choose": lambda _, view: view.legal[0]})()}

    written = rulekit.loads(HEAP + "strategies:\n  learned: {take: n}\n")
    plugged = rulekit.loads(HEAP, plugins=[Plugin()])
    assert [choice(game, game.start(1)) for game in (written, plugged)] == ["take 3", "take 1"]


def test_train_keeps_weights_that_later_commands_use(capsys):
    told = json.loads(run("train tic-tac-toe --seconds 0.2 --json", capsys).out)
    assert learned.known_weights(rulekit.load("tic-tac-toe")).games == told["games"]
    assert "Learning" not in run("simulate tic-tac-toe --seats learned --games 9", capsys).err
    assert "Learning Pig" in run("play pig --seats learned --json", capsys).err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_train_refuses_a_time_that_is_none(seconds, capsys):
    assert "a number above 0" in run(f"train pig --seconds={seconds}", capsys, 1).err


def test_train_says_so_at_once_where_nothing_can_be_kept(capsys, monkeypatch):
    monkeypatch.setenv("RULEKIT_CACHE", "off")
    assert "set RULEKIT_CACHE to a folder" in run("train pig --seconds 900", capsys, 1).err


def test_it_plays_to_win_alone_where_a_tie_is_a_win_for_all():
    """Both win for sure if both rest. To dare against rest wins alone three times in five."""
    game = rulekit.loads(
        "rulekit: 1\nname: Truce\nplayers: 2\ndice: {die: {faces: [-1, -1, 1, 1, 1]}}\n"
        "vars: {score: {per: player, start: 0}}\n"
        "actions: {rest: {during: day}, dare: {during: day, do: me.score += roll(die)}}\n"
        "rules:\n  play: |\n    players must day\n    win best(p.score for p in players)\n"
    )
    playouts = Playouts(game, [Policy(weights=learned.weights_for(taught(game)))] * 2)
    assert {move.action for seed in range(20) for _, move in playouts.match(seed).history} == {
        "dare"
    }
