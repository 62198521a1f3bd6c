"""How well the bots play: against `random`, with less memory, and against OpenSpiel's MCTSBot.

python -m benchmarks.search [peer] [random] [memory] [--games N] [--seconds S]
"""

import argparse
import time
from collections import Counter

import rulekit
from rulekit.analysis import Figure, simulate
from rulekit.analysis.stats.intervals import rate_interval
from rulekit.analysis.stats.spreads import Spread
from rulekit.bots.lineup import Lineup
from rulekit.bots.seats import parse_seats

SEED = 1
AGAINST_RANDOM = {"tic-tac-toe": 400, "connect-four": 80, "leduc-poker": 400, "hearts": 16}
OPTIONS = {"hearts": {"play_to": 1}}
"""A single hand."""


def against_random(games: int | None) -> None:
    print("mcts:iterations=1000 against random, changing seats")
    for name, usual in AGAINST_RANDOM.items():
        game = rulekit.load(name, options=OPTIONS.get(name))
        seats = ["mcts:iterations=1000", *["random"] * (game.players - 1)]
        run = simulate(game, games or usual, seats=seats, rotate=True, seed=SEED, jobs=2)
        wins, rivals, payoff, theirs = (
            run[f"bots.{at}.{key}"] for key in ("win_rate", "payoff_mean") for at in (0, 1)
        )
        print(
            f"  {name:13} {run.games:4} games: wins {_told(wins)}, random {_told(rivals)}; "
            f"payoff {_told(payoff)}, random {_told(theirs)}"
        )


def with_less_memory() -> None:
    print("searcher at Kleine Monster, 20,000 games each, changing seats")
    game = rulekit.load("kleine-monster")
    tables = ["searcher,random"]
    tables += [f"searcher:memory={memory},searcher" for memory in (0.9, 0.75, 0.5, 0.25, 0)]
    for seats in tables:
        wins = simulate(game, 20_000, seats=seats, rotate=True, seed=SEED)["bots.0.win_rate"]
        print(f"  {seats:32} the first wins {_told(wins)}")


class Peer:
    """OpenSpiel's C++ MCTSBot with its solver on. A clock sets its count of simulations."""

    def __init__(self, exploration: float, rollouts: int) -> None:
        import pyspiel

        self._pyspiel, self._exploration, self._rollouts = pyspiel, exploration, rollouts
        self.game = pyspiel.load_game("connect_four")
        self._rates: dict[int, float] = {}
        """Simulations a second, as last measured at each move number."""

    def choose(self, state, seconds: float, seed: int) -> int:
        pyspiel, number = self._pyspiel, state.move_number()
        rate = self._rates.get(number) or self._rates.get(number - 2, 50_000 / self._rollouts)
        evaluator = pyspiel.RandomRolloutEvaluator(self._rollouts, seed)
        simulations = max(10, round(rate * seconds))
        bot = pyspiel.MCTSBot(
            self.game, evaluator, self._exploration, simulations, 1000, True, seed, False
        )
        began = time.thread_time()
        root = bot.mcts_search(state)
        if root.explore_count == simulations:
            self._rates[number] = simulations / (time.thread_time() - began)
        return root.best_child().action


def against_peer(games: int, seconds: float, exploration: float, rollouts: int, ours: str) -> None:
    game, peer = rulekit.load("connect-four"), Peer(exploration, rollouts)
    seats = parse_seats(f"{ours}:seconds={seconds}", 2)
    Lineup(game, seats, SEED).choose(game.start(SEED), 0)  # Compiles the rollouts.
    results, spent, moves = Counter(), Counter(), Counter()
    for number in range(games):
        seat, lineup = number % 2, Lineup(game, seats, SEED + number)
        match, state = game.start_state(SEED), peer.game.new_initial_state()
        while not match.over:
            mover, began = match.to_move[0], time.thread_time()
            if mover == seat:
                column = _column(lineup.choose(match, seat))
            else:
                column = peer.choose(state, seconds, SEED + number * 50 + match.decisions)
            spent[mover == seat] += time.thread_time() - began
            moves[mover == seat] += 1
            match.play(mover, next(m for m in match.legal(mover) if _column(m) == column))
            state.apply_action(column)
        assert state.is_terminal() and state.returns() == list(match.payoffs)
        results[match.payoffs[seat]] += 1
    low, high = rate_interval(Spread.of(+Counter({1: results[1], 0: games - results[1]})))
    print(
        f"  uct_c={exploration:.2f}, {rollouts} rollouts: won {results[1]}, drew {results[0]}, "
        f"lost {results[-1]}: wins {results[1] / games:.0%} ({low:.0%} to {high:.0%}); "
        f"ms a move: ours {1000 * spent[True] / moves[True]:.1f}, "
        f"theirs {1000 * spent[False] / moves[False]:.1f}"
    )


def _told(figure: Figure) -> str:
    return f"{figure.value_text} ({figure.interval_text or 'every game'})"


def _column(move: rulekit.Move) -> int:
    return ord(move.words[0][0]) - ord("a")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="peer, random or memory; default: all")
    parser.add_argument("--games", type=int, help="for each match")
    parser.add_argument("--seconds", type=float, default=0.02, help="a move, against the peer")
    asked = parser.parse_args()
    parts = asked.parts or ["peer", "random", "memory"]
    if unknown := set(parts) - {"peer", "random", "memory"}:
        parser.error(f"there is no part {min(unknown)}")
    if "peer" in parts:
        print(f"mcts against MCTSBot at Connect Four, {asked.seconds} s of processor time a move")
        for exploration, rollouts in ((2.0, 1), (1.0, 1)):
            against_peer(asked.games or 100, asked.seconds, exploration, rollouts, "mcts")
    if "random" in parts:
        against_random(asked.games)
    if "memory" in parts:
        with_less_memory()


if __name__ == "__main__":
    main()
