"""How the time to open a save grows with the deck, beside the last release.

Each game shuffles a deck and then does one thing with all of it. Loading the rules is not timed.
"""

import json
import sys
import time
from pathlib import Path

SIZES = (520, 5_200)
AFTER_THE_SHUFFLE = {
    "nothing": ["players[0] must draw"],
    "show it": ["show deck to players[0]", "players[0] must draw"],
    "deal it": ["while count(deck) > 1: move deck.top to players[1].hand", "players[0] must draw"],
    "draw it, a move a card": ["take turns as p:", "  if deck.empty: end", "  p must draw"],
}
_RULES = """\
rulekit: 1
name: Deck
players: 2
pieces:
  cards: {each: {rank: 1..13, suit: [a, b, c, d]}, copies: PACKS, start: deck}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
actions:
  draw: {do: move deck.top to me.hand}
rules:
  play: |
    shuffle deck
"""


def _seconds(case: str, cards: int) -> float:
    import rulekit

    lines = "".join(f"    {line}\n" for line in AFTER_THE_SHUFFLE[case])
    game = rulekit.loads(_RULES.replace("PACKS", str(cards // 52)) + lines)
    match = game.start(seed=1)
    while not match.over:
        match.play(match.to_move[0], "draw")
    save, times = match.to_dict(), list[float]()
    while len(times) < 5 and sum(times) < 3:
        began = time.process_time()
        resumed = rulekit.resume(save, game=game)
        times.append(time.process_time() - began)
    assert resumed.full_view() == match.full_view()
    return min(times)


def main() -> None:
    from benchmarks.release import HERE, python_in, released_tree

    sizes = "".join(f"{cards:>8,}" for cards in SIZES)
    print(
        f"{'processor seconds':24}{'now':>8}{sizes}{'ratio':>7}{'release':>11}{sizes}{'ratio':>7}"
    )
    with released_tree() as release:
        for case in AFTER_THE_SHUFFLE:
            row = f"{case:21}"
            for tree in (HERE, release):
                with python_in(tree, "-P", Path(__file__).resolve(), case) as child:
                    small, large = json.loads(child.communicate()[0])
                row += f"{'':11}{small:8.3f}{large:8.3f}{large / small:7.1f}"
            print(row, flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps([_seconds(sys.argv[1], cards) for cards in SIZES]))
    else:
        main()
