"""The classic games, with their defaults and with other options that OpenSpiel has too."""

from dataclasses import dataclass, field

import rulekit


@dataclass(frozen=True)
class Setting:
    name: str
    games: int
    """How many the tests play in lock step."""
    options: dict = field(default_factory=dict)
    players: int | None = None

    def __str__(self):
        players = {"players": self.players} if self.players else {}
        return " ".join([self.name, *(f"{k}={v}" for k, v in (players | self.options).items())])

    def load(self):
        return rulekit.load(self.name, players=self.players, options=self.options)


SETTINGS = (
    Setting("tic-tac-toe", 200),
    Setting("connect-four", 100),
    Setting("connect-four", 100, {"rows": 4, "columns": 4}),
    Setting("connect-four", 100, {"rows": 5, "columns": 3, "connect": 3}),
    Setting("connect-four", 30, {"rows": 7, "columns": 10, "connect": 5}),
    Setting("othello", 50),
    Setting("breakthrough", 15),
    Setting("breakthrough", 30, {"rows": 6, "columns": 3}),
    Setting("breakthrough", 50, {"rows": 5, "columns": 5}),
    Setting("breakthrough", 100, {"rows": 4, "columns": 2}),
    Setting("breakthrough", 8, {"rows": 11, "columns": 9}),
    Setting("kalah", 150),
    Setting("pig", 40),
    Setting("pig", 100, {"target": 7}),
    Setting("pig", 40, {"target": 30}, players=4),
    Setting("kuhn-poker", 200),
    Setting("leduc-poker", 500),
    Setting("liars-dice", 300),
    Setting("liars-dice", 200, {"dice": 2}),
    Setting("liars-dice", 100, {"dice": 5}),
    Setting("goofspiel", 40),
    Setting("goofspiel", 100, {"cards": 4}),
    Setting("goofspiel", 40, {"cards": 2}),
    Setting("goofspiel", 100, {"cards": 5}, players=3),
    Setting("goofspiel", 40, {"cards": 7}, players=4),
    Setting("hex", 10),
    Setting("hex", 40, {"size": 2}),
    Setting("hex", 40, {"size": 5}),
    Setting("go", 10),
    Setting("go", 150, {"size": 2, "komi": 0}),
    Setting("go", 100, {"size": 3, "komi": 1}),
    Setting("go", 40, {"size": 5, "komi": 0}),
    Setting("chess", 4),
    Setting("dots-and-boxes", 30),
    Setting("dots-and-boxes", 30, {"rows": 1, "columns": 2}),
    Setting("dots-and-boxes", 10, {"rows": 5, "columns": 4}),
    Setting("oware", 60),
    Setting("oware", 200, {"houses": 2, "seeds_each": 2}),
    Setting("oware", 100, {"houses": 3, "seeds_each": 5}),
    Setting("checkers", 40),
    Setting("checkers", 30, {"rows": 8, "columns": 5}),
    Setting("checkers", 10, {"rows": 10, "columns": 9}),
    Setting("checkers", 5, {"rows": 12, "columns": 12}),
    Setting("nine-mens-morris", 40),
    Setting("hearts", 10),
    Setting("hearts", 150, {"play_to": 1}),
)
NAMES = tuple(dict.fromkeys(setting.name for setting in SETTINGS))
