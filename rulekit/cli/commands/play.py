"""`rulekit play`: a game in the terminal."""

from rulekit.bots.lineup import Lineup
from rulekit.bots.seats import parse_seats
from rulekit.cli import flags
from rulekit.cli.output import console
from rulekit.cli.terminal.drawing.look import Look
from rulekit.cli.terminal.drawing.story import draw_story
from rulekit.cli.terminal.drawing.table import draw_table
from rulekit.errors import IllegalMove


def command(
    game: flags.GameName,
    players: flags.Players = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    plugin: flags.Plugins = None,
    seed: flags.Seed = None,
    seats: flags.Seats = None,
) -> None:
    """Play a game in the terminal, or watch bots play it."""
    loaded = flags.load_game(game, players, variant, settings, plugin, seats)
    others = [(*loaded.strategies, "random")[0]] * (loaded.players - 1)
    match, look, out = loaded.start(seed), Look(loaded.describe()), console()
    lineup = Lineup(loaded, parse_seats(seats or ["human", *others], loaded.players), match.seed)
    lineup.sit_down(match)
    viewer = next((seat for seat in range(loaded.players) if seat not in lineup.bots), None)
    told = 0
    while True:
        events = match.events(viewer, told)
        told += len(events)
        lines = draw_story(look, events, out.width)
        seat = None if match.over else lineup.next_to_move(match)
        if seat not in lineup.bots:
            lines += draw_table(look, match.view(seat), out.width)
        for line in lines:
            out.print(line)
        if seat is None:
            return
        if seat in lineup.bots:
            match.play(seat, lineup.choose(match, seat))
            continue
        moves = {str(number): move for number, move in enumerate(match.legal(seat), 1)}
        out.print("  ".join(f"{number}) {move}" for number, move in moves.items()))
        try:
            typed = input("> ")
            match.play(seat, moves.get(typed, typed))
        except IllegalMove as error:
            out.print(error.reason)
        except (EOFError, KeyboardInterrupt):
            return
