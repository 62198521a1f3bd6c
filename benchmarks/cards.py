"""What it costs to load cards with effects: python -m benchmarks.cards

Each load is in a new process, and runs from the file to the first legal moves. Its peer is the same
game with no titles and one long `if`.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook

from benchmarks.large_games import cards_with_effects, sheet_of, table_of_effects
from benchmarks.playouts import heading, row

CARDS, ROUNDS = 300, 5

_LOAD = """\
import sys, time
import rulekit
rulekit.load("pig")
began = time.process_time()
rulekit.load(sys.argv[1]).start(1).legal(0)
print(time.process_time() - began, time.process_time())
"""


def _write_sheets(folder: Path) -> None:
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(sheet_of(CARDS))
    book = Workbook()
    for cells in sheet_of(CARDS):
        book.worksheets[0].append(cells)
    book.save(folder / "cards.xlsx")


def _seconds(path: Path, text: str) -> tuple[float, ...]:
    path.write_text(text, "utf-8")
    told = subprocess.run([sys.executable, "-c", _LOAD, path], capture_output=True, check=True)
    return tuple(map(float, told.stdout.split()))


def main() -> None:
    games = {
        "No titles, and one long `if`": table_of_effects(CARDS, 3),
        "Effects, from CSV": cards_with_effects(CARDS, "cards.csv"),
        "Effects, from xlsx": cards_with_effects(CARDS, "cards.xlsx"),
        "With 60 reactions and 60 lasting effects too": cards_with_effects(
            CARDS, "cards.csv", lasting=True
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        _write_sheets(Path(folder))
        path = Path(folder) / "game.yaml"
        rounds = [[_seconds(path, text) for text in games.values()] for _ in range(ROUNDS)]
    best = [min(own) for own in zip(*rounds, strict=True)]
    heading(f"{CARDS} cards", "Load, s", "Ratio", "Whole process, s")
    for name, (load, whole) in zip(games, best, strict=True):
        row(name, f"{load:.2f}", f"{load / best[0][0]:.2f}", f"{whole:.2f}")


if __name__ == "__main__":
    main()
