"""A game's distinct positions and the ways between them, found one position at a time."""

import marshal
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from math import lcm
from typing import TypeAlias, TypeVar, cast

from rulekit import limits
from rulekit.engine import tree
from rulekit.engine.game import Game
from rulekit.engine.state import Standing
from rulekit.errors import RuleError

START = 0
"""Stands before the first decision. Its ways are the openings that chance can give."""

_Trail: TypeAlias = "tuple[_Trail, str | int] | None"
"""The moves, by id, and the outcomes of chance that lead somewhere, last first."""
_TRAIL_SHOWN = 30
_Shared = TypeVar("_Shared", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Ways:
    """One entry for each move, and for each run of chance that can follow it."""

    targets: tuple[int, ...]
    weights: tuple[int, ...]
    """Out of `total`, under random play."""
    total: int
    asked: tuple[int, ...]
    news: tuple[tuple[bytes, ...], ...]
    """For each way and seat, a digest of what the seat learns. Empty unless that is followed."""


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str
    winners: tuple[int, ...]
    payoffs: tuple[int, ...]


def is_open(game: Game) -> bool:
    """Whether every seat can always tell all that has happened."""
    return not game.box.has_secrets and "sealed" not in game.manners and tree.only_rolls(game)


class PositionGraph:
    """Positions are numbered as they are found. `tick` is called at every step, and may raise."""

    def __init__(self, game: Game, tick: Callable[[], None], *, follows_news: bool) -> None:
        rules = game.rules
        self.follows_news = follows_news
        self.ways: dict[int, Ways] = {}
        self.results: dict[int, Result] = {}
        self._game, self._tick = game, tick
        self._numbers: dict[bytes, int] = {}
        self._waiting: dict[int, tuple[tree.Node, _Trail]] = {}
        self._shared: dict[Hashable, object] = {}
        # The default limit only guards against endless games. An author's own is one of the rules.
        self._counts_decisions = rules.max_decisions != limits.DEFAULT_MAX_DECISIONS

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def is_whole(self) -> bool:
        return START in self.ways and not self._waiting

    def ways_from(self, position: int) -> Ways:
        if position not in self.ways:
            if position == START:
                self.ways[START] = self._ways(
                    tree.root(self._game, told=self.follows_news), None, None
                )
            else:
                node, trail = self._waiting.pop(position)
                self.ways[position] = self._ways(node, node.state, trail)
        return self.ways[position]

    def _ways(self, origin: tree.Node, before: Standing | None, way_here: _Trail) -> Ways:
        targets, chances, news = [], [], []
        for node, state, chance, trail in self._decisions(origin, before, way_here):
            targets.append(self._number(node, state, trail))
            chances.append(chance)
            if self.follows_news:
                news.append(self._news(node, state, before))
        total = lcm(*(below for _, below in chances))
        weights = tuple(above * (total // below) for above, below in chances)
        asked = () if before is None else before.to_move if origin.seat is None else (origin.seat,)
        return Ways(tuple(targets), self._once(weights), total, self._once(asked), tuple(news))

    def _decisions(
        self, origin: tree.Node, before: Standing | None, trail: _Trail
    ) -> Iterator[tuple[tree.Node, Standing, tuple[int, int], _Trail]]:
        """The next decisions and endings. Chance can go on for long, so this doesn't recurse."""
        if origin.state is not None and origin.state is not before:
            yield origin, origin.state, (1, 1), trail
            return
        stack = [(origin, _branches(origin), 1, 1, trail)]
        while stack:
            node, branches, above, below, trail = stack[-1]
            for branch, word, share, among in branches:
                self._tick()
                try:
                    child = node.after(branch)
                except RuleError as error:
                    raise self._placed(error, (trail, word)) from None
                chance = above * share, below * among
                if child.state is None or child.state is before:
                    stack.append((child, _branches(child), *chance, (trail, word)))
                    break
                yield child, child.state, chance, (trail, word)
            else:
                stack.pop()

    def _number(self, node: tree.Node, state: Standing, trail: _Trail) -> int:
        digest = _digest((state.key(), state.decisions * self._counts_decisions))
        if digest not in self._numbers:
            number = self._numbers[digest] = len(self._numbers) + 1
            if state.outcome:
                result = Result(state.outcome, state.winners, state.payoffs)
                self.results[number] = self._once(result)
            elif node.is_told:
                self._waiting[number] = replace(node, records=(), is_told=self.follows_news), trail
            else:
                self._waiting[number] = node, trail
        return self._numbers[digest]

    def _news(self, node: tree.Node, state: Standing, before: Standing | None) -> tuple[bytes, ...]:
        """Counters and dice are left out: they follow from the story, not from the position."""
        if state.over:
            return (b"",) * self._game.players
        news = []
        for seat in range(self._game.players):
            events = [event | {"number": 0} for event in node.events(seat)]
            asked_since = state.at - (before.at if before else 0)
            view = state.view(seat) | {"at": asked_since, "turns": 0, "dice": 0}
            news.append(self._once(_digest((events, view, state.legal_ids(seat)))))
        return tuple(news)

    def _once(self, value: _Shared) -> _Shared:
        return cast(_Shared, self._shared.setdefault(value, value))

    def _placed(self, error: RuleError, trail: _Trail) -> RuleError:
        words: list[str] = []
        while trail and len(words) < _TRAIL_SHOWN:
            trail, word = trail
            words.append(f"({word})" if isinstance(word, str) else str(self._game.move(word)))
        story = f"this happens after: {', '.join(reversed(words + ['...'] * bool(trail)))}"
        hint = error.diagnostic.hint
        return RuleError(replace(error.diagnostic, hint=f"{hint}; {story}" if hint else story))


def _branches(node: tree.Node) -> Iterator[tuple[int, str | int, int, int]]:
    """Each with its word for a trail, and the two halves of its chance."""
    if node.outcomes:
        return ((o.id, o.label, *o.probability.as_integer_ratio()) for o in node.outcomes)
    moves = node.branches()
    return ((move, move, 1, len(moves)) for move in moves)


def _digest(value: object) -> bytes:
    """128 bits stand for a position in a fraction of its room, and never collide in practice."""
    # Version 2 is the last that writes equal values alike, whichever objects hold them.
    return blake2b(marshal.dumps(value, 2), digest_size=16).digest()  # type: ignore[arg-type]
