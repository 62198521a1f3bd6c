"""The bots at one table, each with luck of its own."""

from collections.abc import Callable, Sequence
from random import Random

from rulekit.bots.learned import LEARNED, LearnedBot, weights_for
from rulekit.bots.mcts import Effort, MctsBot
from rulekit.bots.seats import HUMAN, Seat
from rulekit.bots.simple import RandomBot, StrategyBot
from rulekit.bots.view import Bot, SeatView
from rulekit.compiler.moves import PASS
from rulekit.compiler.randomness import game_seed
from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.engine.game import Game, Match
from rulekit.engine.moves import Move
from rulekit.engine.playouts import Backend, Policy
from rulekit.engine.state import Standing
from rulekit.errors import RulekitError


def bot_names(game: Game) -> list[str]:
    return list(dict.fromkeys(["random", *game.strategies, "mcts", *game.bots, LEARNED]))


def is_compiled(game: Game, seat: Seat) -> bool:
    """Whether a bot plays inside generated code, as no search and no plugin's bot does."""
    return seat.player in ("random", *game.strategies) or is_learned(game, seat.player)


def policy_of(game: Game, seat: Seat) -> Policy:
    """Of a seat that `is_compiled`, or of a search's guide. For `learned`, this may train."""
    strategy = seat.player if seat.player in game.strategies else None
    weights = weights_for(game) if _plays_by_weights(game, seat.player) else None
    return Policy(strategy, seat.pace, seat.memory, seat.slips, weights)


def _plays_by_weights(game: Game, name: object) -> bool:
    return name == LEARNED and name not in game.strategies


def is_learned(game: Game, name: object) -> bool:
    """An author's own bot of that name comes first."""
    return name == LEARNED and name not in (*game.strategies, *game.rules.outdated, *game.bots)


def needs_weights(game: Game, seat: Seat) -> bool:
    if is_compiled(game, seat):
        return _plays_by_weights(game, seat.player)
    return seat.player == "mcts" and _plays_by_weights(game, seat.parameters.get("guide"))


def make_bot(game: Game, seat: Seat, backend: Backend = "auto") -> Bot:
    name = seat.player
    if is_compiled(game, seat) or name in game.rules.outdated:
        if seat.parameters:
            message = f"`{name}` has no setting `{next(iter(seat.parameters))}`"
            raise RulekitError(printable(f"{message}; it takes `pace`, `memory` and `slips`"))
        if name == "random" and name not in game.strategies:
            return RandomBot()
        if is_learned(game, name):
            return LearnedBot(game)
        game.require_strategy(name)
        return StrategyBot(name)
    if name == "mcts":
        effort = Effort.of(seat.parameters)
        return MctsBot(game, effort, _guide(game, str(effort.guide)), backend)
    if name not in game.bots:
        hint = did_you_mean(name, [HUMAN, *bot_names(game)]) or f"choose {listing(bot_names(game))}"
        raise RulekitError(printable(f"there is no bot `{name}` for {game.title}; {hint}"))
    try:
        bot: Bot = game.bots[name](**seat.parameters)
    except (Exception, SystemExit) as error:
        cause = repr(error) if isinstance(error, SystemExit) else error
        raise RulekitError(printable(f"the bot `{seat}` can't be set up: {cause}")) from error
    return bot


def _guide(game: Game, name: str) -> Callable[[], Policy]:
    known = ["random", *game.strategies, LEARNED]
    if name not in known:
        hint = did_you_mean(name, known) or f"choose {listing(known)}"
        raise RulekitError(printable(f"`{name}` can't be the `guide` of `mcts`; {hint}"))
    return lambda: policy_of(game, Seat(name))


class Lineup:
    """The same seed gives the same choices. A `human` seat has no bot."""

    def __init__(
        self, game: Game, seats: Sequence[Seat], seed: int, backend: Backend = "auto"
    ) -> None:
        self.game, self.seats = game, tuple(seats)
        self.bots = {
            at: make_bot(game, seat, backend)
            for at, seat in enumerate(seats)
            if seat.player != HUMAN
        }
        self._luck = [Random(game_seed(seed, -1 - at)) for at in range(len(seats) + 1)]

    def prepare(self) -> None:
        """Trains and compiles now what the first move would."""
        for bot in self.bots.values():
            if isinstance(bot, MctsBot | LearnedBot):
                bot.prepare()

    def sit_down(self, match: Match) -> None:
        """Makes the match forget for those bots whose memory is limited."""
        for at in self.bots:
            match.limit_memory(at, self.seats[at].memory)

    def next_to_move(self, state: Standing, among: Sequence[int] | None = None) -> int:
        """Where there is no clock, chance picks who is quickest in a race, weighted by pace."""
        seats = among or state.to_move
        if len(seats) == 1 or state.manner != "race":
            return seats[0]
        return self._luck[-1].choices(seats, [self.seats[seat].pace for seat in seats])[0]

    def next_on_one_screen(self, state: Standing) -> int:
        """Where all see who is up, nobody is called on only to make a pass that is a secret."""
        asked = state.to_move
        question = state.view(None)["question"] if state.manner == "race" else None
        if question and not question["optional"]:
            asked = tuple(seat for seat in asked if state.legal_ids(seat) != [PASS])
        return self.next_to_move(state, asked)

    def choose(self, state: Standing, seat: int) -> Move:
        view, slips = SeatView(self.game, state, seat, self._luck[seat]), self.seats[seat].slips
        if len(view.legal) == 1 or (slips and view.random.random() < slips):
            return view.random.choice(view.legal)
        try:
            move = self.bots[seat].choose(view)
        except RulekitError:
            raise
        except (Exception, SystemExit) as error:
            raise RulekitError(
                printable(f"the bot `{self.seats[seat]}` failed: {error!r}")
            ) from error
        if move not in view.legal:
            raise RulekitError(
                printable(f"the bot `{self.seats[seat]}` chose `{move}`, which is not a legal move")
            )
        return move
