"""A match and the people at one keyboard: what each has been told, and who may look now."""

import signal
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.bots.lineup import Lineup
from rulekit.engine.game import Match
from rulekit.engine.moves import Move
from rulekit.engine.observation.formats import (
    Event,
)
from rulekit.engine.state import Standing
from rulekit.errors import UndoError
from rulekit.terminal.draw.marks import Marks, last_chosen
from rulekit.terminal.peeks import Showing, showing
from rulekit.terminal.scene import Scene

_MOST_MARKED = 300


class Sitting:
    def __init__(self, match: Match, lineup: Lineup, *, resumed: bool = False) -> None:
        self.match, self.lineup = match, lineup
        self.people = [seat for seat in range(match.game.players) if seat not in lineup.bots]
        self.holder = self.people[0] if len(self.people) == 1 else None
        """Who has the keyboard, and so whose secrets may be on the screen."""
        self.showings: deque[Showing] = deque()
        self._withheld: dict[int | None, list[Showing]] = {}
        """Secret looks, which wait for their seat's next move: a hand-over now would tell."""
        self._stories: dict[int | None, list[Event]] = {seat: [] for seat in (None, *self.people)}
        self._news_from = dict.fromkeys(self._stories, 0)
        self._unasked: set[int] = set()
        box = match.game.box
        seen_by = {zone.seen_by for zone in box.zones} | {var.seen_by for var in box.vars.values()}
        self._has_secrets = bool(seen_by - {"everyone", "nobody"})
        self._listen(match)
        if resumed:
            self.showings.clear()
            self._withheld.clear()

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    def is_private(self) -> bool:
        """Whether being asked now puts something on the screen that the others must not see."""
        is_hidden = self.match.manner == "sealed" or self.match.is_secret
        return self.is_shared and (self._has_secrets or is_hidden)

    def move_bots(self, first: int) -> None:
        """Moves that nobody is told of go by unshown, or their number and pace would tell."""
        match, seat = self.match, first
        while True:
            told = match.observer(None).moves_told
            self.play(seat, self.lineup.choose(match, seat), unasked=True)
            bots = [each for each in match.to_move if each in self.lineup.bots]
            if not bots or match.manner == "race" or match.observer(None).moves_told != told:
                return
            seat = seat if seat in bots else bots[0]

    def release_looks(self, seat: int) -> bool:
        """Whether any secret look was waiting for a seat that now has the keyboard."""
        waiting = self._withheld.pop(seat, [])
        self.showings += waiting
        return bool(waiting)

    def put_down(self) -> None:
        if self.is_shared:
            self.holder = None

    def play(self, seat: int, move: Move | str, *, unasked: bool = False) -> None:
        before = self.match.state()
        with uninterrupted():
            self.match.play(seat, move)
            if unasked:
                self._unasked.add(len(self.match.history) - 1)
            elif seat in self.people:
                for listener in (seat, None):
                    self._news_from[listener] = len(self._stories[listener])
            self._listen(before)

    def undo(self) -> int:
        """Goes back to before the last move that a person chose, and says whose it was."""
        history = self.match.history
        own = [
            at
            for at, (seat, _) in enumerate(history)
            if seat in self.people and at not in self._unasked
        ]
        if not own:
            raise UndoError("you have made no move to take back")
        with uninterrupted():
            self.match.undo(len(history) - own[-1])
            self._unasked = {at for at in self._unasked if at < own[-1]}
            self._stories = {seat: [*self.match.events(seat)] for seat in self._stories}
            self._news_from = dict.fromkeys(self._stories, 0)
            self.showings.clear()
        return history[own[-1]][0]

    def scene(self, asked: int | None = None) -> Scene:
        """The table for whoever has the keyboard, with the moves of the one who is `asked`."""
        match, story = self.match, self._stories[self.holder]
        marks = Marks(changed=last_chosen(reversed(story)))
        scene = Scene(match.view(self.holder), tuple(story), self._news_from[self.holder], marks)
        if asked is None:
            return replace(scene, is_interlude=self.holder is None and self.is_private())
        legal = match.legal(asked)
        spots = frozenset(
            (spot["place"], spot["position"])
            for move in (legal if len(legal) <= _MOST_MARKED else ())
            for choice in match.choices(asked, move)[:1]
            for spot in choice["spots"]
        )
        return replace(scene, moves=legal, marks=replace(marks, open=spots))

    def _listen(self, before: Standing) -> None:
        match = self.match
        news = {seat: match.events(seat, len(story)) for seat, story in self._stories.items()}
        seen = {}
        for seat, events in news.items():
            self._stories[seat] += events
            self._has_secrets |= [e["text"] for e in events] != [e["text"] for e in news[None]]
            if any(event["kind"] in ("look", "flip") for event in events):
                seen[seat] = showing(seat, events, before.view(seat), match.view(seat))
        public = seen.pop(None, None)
        if public and not self.is_shared:
            own = seen.get(self.holder)
            if own and own.pieces == public.pieces:
                self.showings.append(replace(own, seat=None))
                return
        elif public:
            self.showings.append(public)
        private = [
            own for own in seen.values() if own and not (public and own.pieces == public.pieces)
        ]
        for own in sorted(private, key=lambda own: own.seat != self.holder):
            if self.is_shared and _looks(news[own.seat]) > _looks(news[None]):
                self._withheld.setdefault(own.seat, []).append(own)
            else:
                self.showings.append(own)


def _looks(events: list[Event]) -> int:
    return sum(event["kind"] == "look" for event in events)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back, so that a save never finds half a move."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    earlier = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
    if held:
        raise KeyboardInterrupt
