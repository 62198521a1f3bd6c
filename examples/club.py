"""Keeps matches as JSON in SQLite, and serves many threads: python examples/club.py DATABASE

No match stays in memory, so any thread or process can take any request.
"""

import json
import random
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import rulekit


class Club:
    def __init__(self, game, path):
        self.game, self.path = game, path
        with self._database() as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute(
                "CREATE TABLE IF NOT EXISTS matches (id INTEGER PRIMARY KEY, version, save)"
            )

    def open(self, seed=None):
        save = json.dumps(self.game.start(seed).to_dict())
        with self._database() as database:
            return database.execute("INSERT INTO matches VALUES (NULL, 0, ?)", [save]).lastrowid

    def look(self, number, seat):
        """All that may be sent to a player. The save itself holds everyone's secrets."""
        _, match = self._read(number)
        return {"view": match.view(seat), "legal": [str(move) for move in match.legal(seat)]}

    def play(self, number, seat, move, at):
        """Raises IllegalMove, or TooLate if another player has closed the question."""
        while True:
            version, match = self._read(number)
            match.play(seat, move, at=at)
            with self._database() as database:
                stored = database.execute(
                    "UPDATE matches SET save = ?, version = version + 1"
                    " WHERE id = ? AND version = ?",
                    [json.dumps(match.to_dict()), number, version],
                )
            # If another move was stored first, ours is tried again after it.
            if stored.rowcount:
                return

    def _read(self, number):
        with self._database() as database:
            query = "SELECT version, save FROM matches WHERE id = ?"
            version, save = database.execute(query, [number]).fetchone()
        return version, rulekit.resume(json.loads(save), game=self.game)

    @contextmanager
    def _database(self):
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            yield database


def visit(club, number, seat):
    """A guest who plays at random, as soon as asked."""
    while not (seen := club.look(number, seat))["view"]["over"]:
        if seen["legal"]:
            with suppress(rulekit.TooLate):
                club.play(number, seat, random.choice(seen["legal"]), seen["view"]["at"])
        else:
            time.sleep(0.02)


if __name__ == "__main__":
    game = rulekit.load("kleine-monster", players=2, options={"cards_to_win": 1})
    club = Club(game, sys.argv[1] if sys.argv[1:] else "club.db")
    numbers = [club.open() for _ in range(4)]
    guests = [(number, seat) for number in numbers for seat in range(game.players)]
    with ThreadPoolExecutor(len(guests)) as threads:
        list(threads.map(lambda guest: visit(club, *guest), guests))
    for number in numbers:
        print(f"Match {number} was won by seat {club.look(number, 0)['view']['winners'][0]}.")
