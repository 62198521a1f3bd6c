"""Gives the secret vars that a seat doesn't know values that they might have had.

A var's range says little about what play puts into it. So the values come from random games, which
are the same for every sample: from a moment with the same question that best fits what is known.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from rulekit.compiler import randomness
from rulekit.compiler.layout import CHANCE, SEATS, Layout
from rulekit.engine.runtime import STEP, Runtime
from rulekit.errors import RuleError

_GAMES, _MOVES_OF_A_GAME, _MOVES = 60, 400, 4_000
_TRIED = 24

_Rows = dict[int, list[tuple[int, ...]]]
"""For each question, what all the secret vars held at such moments."""


def unknown_cells(layout: Layout, cells: list[int], seat: int | None) -> Iterator[int]:
    """A spectator knows what all the players do."""
    wanted = layout.box.everyone if seat is None else 1 << seat
    for name, secret in layout.secret_vars.items():
        masks = zip(cells[secret.sight.cells], cells[secret.know.cells], strict=True)
        for cell, (sight, know) in enumerate(masks, layout.vars[name].start):
            if (know | (0 if seat is None else sight)) & wanted != wanted:
                yield cell


def draw_anew(runtime: Runtime, cells: list[int], seat: int | None, luck: Random) -> None:
    layout = runtime.layout
    unknown = set(unknown_cells(layout, cells, seat))
    if not unknown:
        return
    places = _secret_cells(layout)
    rows: _Rows = runtime.made_once(_met_in_play, lambda: _met_in_play(runtime))
    first = tuple(layout.state[cell] for cell in places)
    tried = luck.choices(rows.get(cells[layout.asked.start]) or [first], k=_TRIED)
    known = [(at, cells[cell]) for at, cell in enumerate(places) if cell not in unknown]
    row = max(tried, key=lambda row: sum(row[at] == value for at, value in known))
    for cell, value in zip(places, row, strict=True):
        if cell in unknown:
            cells[cell] = value


def _secret_cells(layout: Layout) -> list[int]:
    regions = (layout.vars[name] for name in layout.secret_vars)
    return [cell for region in regions for cell in range(region.start, region.start + region.size)]


def _met_in_play(runtime: Runtime) -> _Rows:
    layout, luck, moves = runtime.layout, Random(0), 0
    places, rows = _secret_cells(layout), _Rows()
    for seed in range(_GAMES):
        work = layout.work.copy()
        work[CHANCE], work[SEATS] = randomness.streams(seed)
        with suppress(RuleError):
            cells = runtime.begin(STEP, work)
            for _ in range(min(_MOVES_OF_A_GAME, _MOVES - moves)):
                row = tuple(cells[cell] for cell in places)
                rows.setdefault(cells[layout.asked.start], []).append(row)
                waiting = runtime.waiting(cells)
                if not waiting or not (legal := runtime.listed(cells, waiting[0])):
                    break
                runtime.advance(STEP, cells, work, waiting[0], luck.choice(legal))
                moves += 1
    return rows
