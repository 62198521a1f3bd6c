"""The test positions of the Chess Programming Wiki's "Perft Results", and how to count from one."""

import yaml

import rulekit

POSITIONS = {
    "start": (None, [20, 400, 8_902, 197_281]),
    "kiwipete": (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
        [48, 2_039, 97_862],
    ),
    "position 3": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w -", [14, 191, 2_812, 43_238, 674_624]),
    "position 4": (
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq",
        [6, 264, 9_467, 422_333],
    ),
    "position 5": ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ", [44, 1_486, 62_379]),
    "position 6": (
        "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w -",
        [46, 2_079, 89_890],
    ),
}
_RANKS = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
_CORNERS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}


def game_from(fen):
    """The bundled game, with another `setup`. White is to move."""
    chess = rulekit.load("chess")
    if fen is None:
        return chess
    rows, _, rights = fen.split()
    lines = [f"board[{at}].may_castle = {str(k in rights).lower()}" for k, at in _CORNERS.items()]
    for row, text in zip(range(8, 0, -1), rows.split("/"), strict=True):
        squares = "".join("." * int(sign) if sign.isdigit() else sign for sign in text)
        lines += [
            f"move spare(players[{int(sign.islower())}], {_RANKS[sign.lower()]})"
            f" to board[{column}{row}]"
            for column, sign in zip("abcdefgh", squares, strict=True)
            if sign != "."
        ]
    written = yaml.safe_load(chess.source)
    written["rules"]["setup"] = "\n".join(lines)
    return rulekit.loads(yaml.safe_dump(written, sort_keys=False, width=1000))


def sequences(game, depth):
    """How many there are of each length from 1."""
    counts = [0] * depth

    def walk(state, made):
        for seat in state.to_move:
            moves = state.legal_ids(seat)
            counts[made] += len(moves)
            for move in moves if made + 1 < depth else ():
                ahead = state.copy()
                ahead.play(seat, move)
                walk(ahead, made + 1)

    walk(game.start_state(0), 0)
    return counts
