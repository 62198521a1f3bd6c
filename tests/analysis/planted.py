"""Games with a flaw planted in them, and one that is built to be fair."""

from contextlib import suppress
from dataclasses import dataclass, field
from textwrap import dedent

import rulekit
from rulekit.bots.learned import use_weights
from rulekit.bots.training import Trainer

WORKSHOP = """
    rulekit: 1
    name: Workshop
    players: 2
    options:
      head_start: {default: 0, one_of: 0..20}
      bonus: {default: 0, one_of: 0..9}
      clearing_up: {default: 0, one_of: 0..40}
      saw_gives: {default: 3, one_of: 0..9}
      plane_gives: {default: 3, one_of: 0..9}
      good_day: {default: 2, one_of: 0..9}
    enums:
      tools: [saw, drill, file, plane]
    dice:
      die: {faces: 1..6}
    vars:
      score: {per: player, start: 0}
      best_today: {one_of: tools}
    define:
      gives(tool): saw_gives if tool == saw else plane_gives if tool == plane else 3
    actions:
      use:
        choose: tool in tools
        do: me.score += roll(die) + gives(tool) + (good_day if tool == best_today else 0)
      sweep: {}
    rules:
      play: |
        players[0].score = head_start
        repeat 9:
          best_today = random(tools)
          players must use
          for p in players where p.score > p.next.score: p.score += bonus
        repeat clearing_up: players must sweep
        if players[0].score == players[1].score: end
        win best(p.score for p in players)
"""
"""As it stands it is fair: the seats are alike, and each tool is the best one on some days."""
RACE = """
    rulekit: 1
    name: Race
    players: 2
    dice:
      die: {faces: 1..6}
    vars:
      score: {per: player, start: 0}
    actions:
      throw: {do: me.score += roll(die)}
    rules:
      play: |
        repeat 8: players must throw
        if players[0].score == players[1].score: end
        win best(p.score for p in players)
"""
EXACT = """
    rulekit: 1
    name: Exact
    players: 2
    dice:
      die: {faces: 1..6}
      big: {faces: 1..20}
    vars:
      score: {per: player, start: 0}
    actions:
      walk: {during: turn, do: 'go(me, 3)'}
      run: {during: turn, do: 'go(me, roll(die))'}
    rules:
      play: |
        take turns as p: p must turn
      go(p, steps): |
        if p.score < 18: p.score += steps
        elif roll(big) == 20: win p
"""
JOBS = """
    rulekit: 1
    name: Jobs
    players: 2
    dice:
      die: {faces: 1..6}
    vars:
      score: {per: player, start: 0}
    actions:
      farm: {during: work, do: me.score += 2 + roll(die)}
      mine: {during: work, do: me.score += 4 + roll(die)}
    rules:
      play: |
        repeat 6: players must work
        if players[0].score == players[1].score: end
        win best(p.score for p in players)
"""


def small(text, **options):
    return rulekit.loads(dedent(text), options=options)


class _EnoughLessons(Exception):
    pass


def taught(game, games=6_000):
    """Trained for so many games, however busy the machine is."""
    trainer = Trainer(game, 600, daring=0.4)

    def stop(_share):
        if trainer._play.games >= games:
            raise _EnoughLessons

    with suppress(_EnoughLessons):
        trainer.run(stop)
    use_weights(game, trainer.weights())
    return game


@dataclass(frozen=True)
class Flaw:
    """A small game with some options, or a bundled one with an edit."""

    game: str
    kind: str
    subject: str = ""
    options: dict = field(default_factory=dict)
    edit: tuple[str, str] | None = None

    def load(self):
        if "\n" in self.game:
            return small(self.game, **self.options)
        source = rulekit.load(self.game).source
        if self.edit:
            assert self.edit[0] in source
            source = source.replace(*self.edit, 1)
        return rulekit.loads(source, options=self.options)

    def is_named_by(self, review):
        return any(
            each.kind == self.kind and self.subject in each.subject for each in review.findings
        )


IN_SMALL_GAMES = {
    "a tool that gives too much": Flaw(WORKSHOP, "dominant", "use saw", {"saw_gives": 6}),
    "a useless tool": Flaw(WORKSHOP, "never-worth-it", "use plane", {"plane_gives": 0}),
    "an action that is always better": Flaw(JOBS, "dominant", "mine"),
    "a head start": Flaw(WORKSHOP, "seat-edge", "Player A", {"head_start": 2}),
    "a bonus for the leader": Flaw(WORKSHOP, "runaway", options={"bonus": 2}),
    "moves after the last score": Flaw(WORKSHOP, "drags", options={"clearing_up": 4}),
    "a long wait for the last roll": Flaw(EXACT, "drags"),
    "tools that are all alike": Flaw(WORKSHOP, "no-skill", options={"good_day": 0}),
}
IN_BUNDLED_GAMES = {
    "a cheap dragon": Flaw("duel", "dominant", "ash_dragon", edit=("cost: 8\n", "cost: 1\n")),
    "a feeble bear": Flaw(
        "duel", "never-worth-it", "cave_bear", edit=("power: 5, health: 6", "power: 0, health: 1")
    ),
    "a second wizard with too few cards": Flaw(
        "duel", "seat-edge", "Player A", edit=("top(deck, 4)", "top(deck, 1)")
    ),
    "a cheap sovereign": Flaw(
        "market-town", "dominant", "sovereign", edit=("cost: 6\n", "cost: 3\n")
    ),
    "a fair day that gives nothing": Flaw(
        "market-town",
        "never-worth-it",
        "fair_day",
        edit=("coins: 2\n        draws: 1\n        plays: 1\n        buys: 1\n", "coins: 0\n"),
    ),
}
