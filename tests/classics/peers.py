"""How each classic game is named, dealt and scored in OpenSpiel."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

import pyspiel

POKER_RANKS = ("jack", "queen", "king")
_MORRIS_ROWS = ("adg", "bdf", "cde", "abcefg", "cde", "bdf", "adg")
MORRIS_POINTS = [
    f"{column}{row}"
    for row, columns in zip("7654321", _MORRIS_ROWS, strict=True)
    for column in columns
]


def pieces(view, zone, owner=None):
    (found,) = (z for z in view["zones"] if (z["name"], z["owner"]) == (zone, owner))
    return [piece["fields"] for piece in found["pieces"]]


def same_payoffs(ours, theirs):
    assert list(ours.payoffs) == theirs.returns()


def same_winners(ours, theirs):
    """With more than two players, OpenSpiel pays in fractions, and we in whole numbers."""
    assert list(ours.winners) == [seat for seat, won in enumerate(theirs.returns()) if won > 0]
    if theirs.num_players() == 2:
        same_payoffs(ours, theirs)


@dataclass(frozen=True)
class Peer:
    name: str
    text: Callable
    """Our words for one of their actions, given their state."""
    parameters: Callable = lambda game: {}
    chance: Callable | None = None
    """Their next outcome of chance, read off our table."""
    check_end: Callable = same_payoffs
    seat: Callable = lambda theirs: theirs
    """Our seat for one of theirs."""


def _square(column, row):
    return f"{ascii_lowercase[column]}{row + 1}"


def _connect_four(state, column):
    lines = str(state).split()
    return f"drop {_square(column, sum(line[column] != '.' for line in lines))}"


def _othello(state, action):
    return "pass" if action == 64 else f"place {_square(action % 8, action // 8)}"


def _breakthrough(state, action):
    """Their first player starts at the top, and ours at the bottom."""
    rows, columns = (state.get_game().get_parameters()[key] for key in ("rows", "columns"))
    square, way = divmod(action // 2, 6)
    row, column = divmod(square, columns)
    assert row < rows
    return f"move {_square(column, row)} {_square(column + way % 3 - 1, row + 1 - way // 3 * 2)}"


def _kuhn(state, action):
    faces_a_bet = 1 in state.history()[2:]
    return (("check", "bet"), ("fold", "call"))[faces_a_bet][action]


def _kuhn_card(view, state):
    return POKER_RANKS.index(pieces(view, "hand", len(state.history()))[0]["rank"])


def _leduc_card(view, state):
    dealt = len(state.history())
    (card,) = pieces(view, "hand", dealt) if dealt < 2 else pieces(view, "shared")
    return 2 * POKER_RANKS.index(card["rank"]) + (card["suit"] == "hearts")


def _liars_dice(state, action):
    word = state.action_to_string(action)
    return "liar" if word == "Liar" else f"bid {word.replace('-', ' ')}"


def _liars_die(view, state):
    dice = pieces(view, "cup", 0) + pieces(view, "cup", 1)
    return dice[len(state.history())]["face"] - 1


def _same_goofspiel_scores(ours, theirs):
    same_winners(ours, theirs)
    (points,) = (line for line in str(theirs).splitlines() if line.startswith("Points:"))
    scores = [player["vars"]["score"] for player in ours.full_view()["players"]]
    assert scores == list(map(int, points.split()[1:]))


def _on_a_board(state, action):
    size = int(state.get_game().num_distinct_actions() ** 0.5)
    return "pass" if action == size * size else f"place {_square(action % size, action // size)}"


def _reversed_payoffs(ours, theirs):
    assert list(ours.payoffs) == theirs.returns()[::-1]


def _chess(state, action):
    move = pyspiel.chess.action_to_move(action, state.board())
    lan = move.to_lan(False, state.board())
    ranks = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
    squares = f"{lan[:2]} {lan[2:4]}"
    return f"promote {squares} {ranks[lan[4]]}" if lan[4:] else f"move {squares}"


def _dots(state, action):
    """Their rows count from the top."""
    way, row, column = state.action_to_string(action)[3:-1].split(",")
    row, column = state.get_game().get_parameters()["num_rows"] - 1 - int(row), int(column)
    if way == "h":
        return f"draw {_square(column, max(row, 0))}_{'n' if row >= 0 else 's'}"
    return f"draw {_square(max(column - 1, 0), row)}_{'e' if column else 'w'}"


def _oware(state, action):
    houses = state.get_game().get_parameters()["num_houses_per_player"]
    return f"sow {state.current_player() * houses + action}"


def _checkers(state, action):
    origin, target = re.findall(r"[a-z][0-9]+", state.action_to_string(action))
    return f"{'move' if abs(ord(origin[0]) - ord(target[0])) == 1 else 'jump'} {origin} {target}"


def _morris(state, action):
    points = [MORRIS_POINTS[int(n)] for n in re.findall(r"\d+", state.action_to_string(action))]
    men = re.search(r"Num men: (.*)", str(state))[1].split()[state.current_player()]
    onward = "fly" if men == "3" else "slide"
    word = onward if points[1:] else "take" if "capture" in str(state).lower() else "place"
    return " ".join([word, *points])


PEERS = {
    "dots-and-boxes": Peer(
        "dots_and_boxes",
        _dots,
        lambda game: {"num_rows": game.options["rows"], "num_cols": game.options["columns"]},
    ),
    "oware": Peer(
        "oware",
        _oware,
        lambda game: {
            "num_houses_per_player": game.options["houses"],
            "num_seeds_per_house": game.options["seeds_each"],
        },
    ),
    "checkers": Peer("checkers", _checkers, lambda game: dict(game.options)),
    "nine-mens-morris": Peer("nine_mens_morris", _morris),
    "hex": Peer("hex", _on_a_board, lambda game: {"board_size": game.options["size"]}),
    "go": Peer(
        "go",
        _on_a_board,
        lambda game: {"board_size": game.options["size"], "komi": game.options["komi"] + 0.5},
    ),
    "chess": Peer("chess", _chess, check_end=_reversed_payoffs, seat=lambda theirs: 1 - theirs),
    "tic-tac-toe": Peer("tic_tac_toe", lambda _, at: f"place {_square(at % 3, at // 3)}"),
    "connect-four": Peer(
        "connect_four",
        _connect_four,
        lambda game: {
            "rows": game.options["rows"],
            "columns": game.options["columns"],
            "x_in_row": game.options["connect"],
        },
    ),
    "othello": Peer("othello", _othello),
    "breakthrough": Peer("breakthrough", _breakthrough, lambda game: dict(game.options)),
    "kalah": Peer("mancala", lambda _, pit: f"sow {'ab'[pit // 7]}{pit % 7}"),
    "pig": Peer(
        "pig",
        lambda _, action: ("roll", "stop")[action],
        lambda game: {
            "players": game.players,
            "winscore": game.options["target"],
            "horizon": 10**4,
        },
        lambda view, _: view["dice"]["die"] - 1,
        same_winners,
    ),
    "kuhn-poker": Peer("kuhn_poker", _kuhn, chance=_kuhn_card),
    "leduc-poker": Peer(
        "leduc_poker", lambda _, action: ("fold", "call", "raise")[action], chance=_leduc_card
    ),
    "liars-dice": Peer(
        "liars_dice", _liars_dice, lambda game: {"numdice": game.options["dice"]}, _liars_die
    ),
    "goofspiel": Peer(
        "goofspiel",
        lambda _, card: f"bid {card + 1}",
        lambda game: {"players": game.players, "num_cards": game.options["cards"]},
        lambda view, _: pieces(view, "on_offer")[0]["points"] - 1,
        _same_goofspiel_scores,
    ),
}
