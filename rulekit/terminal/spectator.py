"""Shows a game that nobody at the keyboard plays: bots at play, or a save."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulekit.bots.lineup import Lineup
from rulekit.engine.game import Match
from rulekit.engine.observation.formats import (
    Event,
    View,
)
from rulekit.engine.state import Standing
from rulekit.terminal.draw.blocks import text
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.marks import Marks, last_chosen
from rulekit.terminal.hot_seat import uninterrupted
from rulekit.terminal.peeks import showing
from rulekit.terminal.scene import Display, Scene

SECONDS_A_SENTENCE = 0.08
_LONGEST_PAUSE = 1.5
_KEYS = "space pause  ← → step  + - speed  End finish  q quit"


@dataclass(frozen=True)
class Viewpoint:
    """A seat, a spectator, or someone who sees everything."""

    seat: int | None = None
    face_up: bool = False

    def view(self, state: Standing) -> View:
        return state.full_view() if self.face_up else state.view(self.seat)

    def moves(self, state: Standing) -> int:
        return state.decisions if self.face_up else state.observer(self.seat).moves_told

    def events(self, match: Match, since: int) -> list[Event]:
        return match.full_events(since) if self.face_up else match.events(self.seat, since)

    def report(self, match: Match) -> dict[str, object]:
        """The game so far, for `--json`."""
        return {
            "format": 1,
            "game": match.game.name,
            "seats": match.notes.get("seats"),
            "fault": match.notes.get("fault"),
            "events": self.events(match, 0),
            "view": self.view(match),
        }


def played_by_bots(match: Match, lineup: Lineup) -> Iterator[Match]:
    """The match as it is, and again after each move."""
    yield match
    while not match.over:
        seat = lineup.next_to_move(match)
        move = lineup.choose(match, seat)
        with uninterrupted():
            match.play(seat, move)
        yield match


class Watch:
    def __init__(self, steps: Iterator[Match], viewpoint: Viewpoint, look: Look) -> None:
        self._steps, self._viewpoint, self._look = steps, viewpoint, look
        self._story: list[Event] = []
        self._frames: list[tuple[Standing, int]] = []
        """Each position so far, and how much of the story leads to it."""
        self._at = -1
        self._advance()

    def scene(self) -> Scene:
        state, told = self._frames[self._at]
        story, news_from = self._story[:told], self._frames[self._at - 1][1] if self._at else 0
        marks = Marks(changed=last_chosen(reversed(story)))
        return Scene(self._viewpoint.view(state), story, news_from, marks)

    def run(self, display: Display, speed: float) -> None:
        """It waits at the end only if it was paused."""
        is_paused = False
        while True:
            scene = self._with_looks(self.scene())
            pace = "paused" if is_paused else f"speed {speed:g}"
            status = text(f"Move {self._viewpoint.moves(self._frames[self._at][0])}, {pace}", "dim")
            display.show(replace(scene, status=status, keys=_KEYS, takes_keys=True))
            sentences = len(scene.story) - scene.news_from + 5 * bool(scene.glance)
            pause = min(SECONDS_A_SENTENCE * max(sentences, 2), _LONGEST_PAUSE) / speed
            entry = display.read() if is_paused else display.wait(pause)
            match entry.text if entry else None:
                case None if not self._advance():
                    return
                case " " | "enter":
                    is_paused = not is_paused
                case "right":
                    is_paused = True
                    self._advance()
                case "left":
                    is_paused, self._at = True, max(self._at - 1, 0)
                case "home":
                    is_paused, self._at = True, 0
                case "end":
                    while self._advance():
                        pass
                case "+" | "=":
                    speed = min(speed * 2, 1024)
                case "-":
                    speed = max(speed / 2, 1 / 64)
                case "q":
                    return

    def _advance(self) -> bool:
        if self._at + 1 == len(self._frames):
            # A step for a move that nobody is told of would tell of it.
            moves = self._viewpoint.moves
            shown = moves(self._frames[-1][0]) if self._frames else -1
            match = next((each for each in self._steps if moves(each) != shown), None)
            if match is None:
                return False
            self._story += self._viewpoint.events(match, len(self._story))
            self._frames.append((match.state(), len(self._story)))
        self._at += 1
        return True

    def _with_looks(self, scene: Scene) -> Scene:
        news = scene.story[scene.news_from :]
        if not self._at or not any(event["kind"] in ("look", "flip") for event in news):
            return scene
        before = self._viewpoint.view(self._frames[self._at - 1][0])
        seen = showing(self._viewpoint.seat, news, before, scene.view)
        if seen is None or self._viewpoint.face_up:
            return scene
        return replace(
            scene,
            view=seen.view,
            marks=Marks(seen.on_table),
            glance=seen.sentence(self._look),
            looks=seen.sentences(self._look),
        )
