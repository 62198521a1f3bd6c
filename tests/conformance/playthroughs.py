"""One game of each bundled ruleset and variant as text, so that any drift shows in a diff.

To record them again: python -m tests.conformance.playthroughs
"""

import hashlib
import sys
from pathlib import Path

from rulekit.language.model.box import seat_letter
from rulekit.testing.plans import Plan
from tests.conformance.shelf import ENTRIES

FOLDER = Path(__file__).parent / "recorded"
ADVICE = "if the change is meant, record again: python -m tests.conformance.playthroughs"
_SEED, _EVENTS_TOLD, _MOVES_LISTED = 1, 20, 40


def path_of(entry, folder=FOLDER):
    return folder / f"{entry}.txt"


def written(game, entry):
    """The start and the end are written out, and a digest stands for the rest."""
    strategy = next(iter(game.strategies), None)
    match, mover = game.start(_SEED), Plan(_SEED, strategy=strategy).mover()
    moves, digest = [], hashlib.sha256()
    while not match.over:
        seat, move = mover(match)
        legal = [str(each) for each in match.legal(seat)]
        moves.append(f"{seat_letter(seat)} {move} ({len(legal)})")
        digest.update(repr((match.to_move, legal, moves[-1])).encode())
        match.play(seat, move)
    story = [event["text"] for event in match.events(0)]
    digest.update(repr(story).encode())
    if len(story) > _EVENTS_TOLD + 4:
        story[_EVENTS_TOLD:-3] = ["..."]
    listed = moves[:_MOVES_LISTED] + ["..."] * (len(moves) > _MOVES_LISTED)
    lines = [
        f"{entry}: {game.players} players, seed {_SEED}, played by {strategy or 'random'}",
        "\nAs Player A is told it:",
        *(f"  {line}" for line in story),
        "\nThe moves, each with the number that were legal:",
        *("  " + "; ".join(listed[at : at + 4]) for at in range(0, len(listed), 4)),
        f"\n{match.outcome} after {len(moves)} moves and {match.turns} turns: {match.payoffs}",
        *(f"{name}: {value}" for name, value in match.metrics().items()),
        f"digest of all legal moves and events: {digest.hexdigest()[:16]}",
    ]
    return "\n".join(lines) + "\n"


def record(folder):
    folder.mkdir(exist_ok=True)
    for entry in ENTRIES:
        path_of(entry, folder).write_text(written(entry.fewest(), entry), encoding="utf-8")


if __name__ == "__main__":
    if sys.argv[1:]:
        record(Path(sys.argv[1]))
    else:
        record(FOLDER)
        for gone in set(FOLDER.glob("*.txt")) - set(map(path_of, ENTRIES)):
            gone.unlink()
