"""Writes docs/library.md from the library itself: `python -m tests.docs.library_page`.

The result of each example is what the engine says for it.
"""

import inspect
from pathlib import Path

from rulekit.compiler.library import standard_library
from tests.language.tiny import told

PAGE = Path(__file__).parents[2] / "docs" / "library.md"
_OPENING = """\
# The library

Every function, field and sign of [the rules language](language.md). Words in capitals stand for
what you put there. A name of your own wins over one of these.

The examples are from a game for three players, with scores of 4, 9 and 4. Its `deck` holds the
cards c1 to c5 from the bottom up, each with that `rank`, and its `discard` is empty. It has a
`board` of 4 by 3 slots, a ring `track` of 5, and the enum `sizes: [small, medium, large]`.

<!-- `python -m tests.docs.library_page` writes this page from rulekit/compiler/library/. -->
"""
_TITLES = {
    "logic": "Conditions",
    "numbers": "Numbers",
    "totals": "Counting and comparing",
    "collections": "Collections",
    "zones": "Pieces and places",
    "players": "Players and turns",
    "geometry": "Boards",
    "lines": "Boards",
    "paths": "Boards",
    "tiles": "Boards",
    "repetition": "Boards",
    "chance": "Chance",
    "effects": "Statements",
}
_EXAMPLES = {
    "A and B": "1 < 2 and 2 < 1",
    "not A": "not deck.empty",
    "A if CONDITION else B": "1 if deck.empty else 2",
    "A == B": "discard.top == none",
    "A < B": "small < large",
    "A + B": "7 / 2; 7 % 2; [1, 2] + [9]",
    "LOW..HIGH": "2..4",
    "abs(NUMBER)": "abs(2 - 5)",
    "VALUE in COLLECTION": "3 in 1..6",
    "COLLECTION[POSITION]": "sizes[0]; track[7]",
    "first(COLLECTION)": "first(c in deck where c.rank > 2)",
    "index(VALUE)": "index(large); index(7, [5, 7])",
    "leading(CONDITION for x in COLLECTION)": "leading(n < 5 for n in [1, 2, 9, 3])",
    "sorted(COLLECTION)": "sorted([3, 1, 2]); sorted(-c.rank for c in deck)",
    "reversed(COLLECTION)": "reversed(sizes)",
    "distinct(COLLECTION)": "distinct(p.score for p in players)",
    "subsets(COLLECTION)": "count(subsets(deck, 2))",
    "count(COLLECTION)": "count(deck); count(c.rank > 3 for c in deck)",
    "any(CONDITION for x in COLLECTION)": "any(p.score > 8 for p in players)",
    "all(CONDITION for x in COLLECTION)": "all(p.score > 8 for p in players)",
    "sum(NUMBER for x in COLLECTION)": "sum(c.rank for c in deck)",
    "min(A, B)": "max(p.score for p in players)",
    "best(VALUE for x in COLLECTION)": "worst(p.score for p in players)",
    "PILE.top": "deck.top; discard.top",
    "top(PILE, NUMBER)": "top(deck, 2)",
    "PLACE.empty": "discard.empty",
    "PLACE.owner": "players[1].hand.owner",
    "PLAYER.next": "players[2].next",
    "step(SLOT, DIRECTION)": "step(board[a1], north, 2); step(board[a1], west)",
    "ray(SLOT, DIRECTION)": "ray(board[a1], north_east)",
    "neighbours(SLOT)": "neighbours(board[a1], straight)",
    "row(GRID, NUMBER)": "column(board, 1)",
    "opposite(DIRECTION)": "opposite(north_east)",
    "between(SLOT, SLOT)": "between(board[a1], board[d1])",
    "group(SLOTS, OPEN)": "group(board[a1], s in board where s.row == 0)",
    "distance(SLOTS, SLOTS)": "distance(board[a1], board[c2])",
    "path(SLOTS, SLOTS)": "path(track[0], track[3])",
    "SLOT.row": "board[d3].column",
}
# The checker itself knows `can`, since its second value is an action.
_CAN = "| `can(PLAYER, ACTION)` | Whether a player has a legal move of an action or a label. | |"


def page():
    library, kinds = standard_library(), {}
    for part in (library.values, library.operators, library.functions, library.fields):
        for entry in part.values():
            kinds.setdefault(type(entry), []).extend(entry.forms)
    assert _EXAMPLES.keys() <= {forms[0] for forms in kinds.values()}
    tables = {title: [] for title in _TITLES.values()}
    for kind, forms in kinds.items():
        module = kind.__module__.rpartition(".")[2]
        tables[_TITLES.get(module, "Collections")].append(_row(kind, forms))
    tables[_TITLES["players"]].append(_CAN)
    heading = "| Written | Means | Example |\n|---|---|---|\n"
    return _OPENING + "".join(
        f"\n## {title}\n\n{heading}" + "".join(f"{row}\n" for row in rows)
        for title, rows in tables.items()
    )


def _row(kind, forms):
    examples = _EXAMPLES[forms[0]].split("; ") if forms[0] in _EXAMPLES else []
    results = told("".join(f'say "{{{example}}}"\n' for example in examples)) if examples else []
    shown = "<br>".join(f"`{e}` is {result}" for e, result in zip(examples, results, strict=True))
    written = "<br>".join(f"`{form}`" for form in forms)
    return f"| {written} | {' '.join(inspect.getdoc(kind).split())} | {shown} |".replace("  ", " ")


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
