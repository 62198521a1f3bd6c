"""The course of a game with people in it: asking them, obeying them, and moving the bots."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from time import monotonic
from typing import Any

from rich.text import Text

from rulekit.bots.lineup import Lineup
from rulekit.bots.seats import Seat
from rulekit.errors import IllegalMove, SaveError, TooLate, UndoError
from rulekit.terminal.clock import RaceClock
from rulekit.terminal.draw.blocks import joined, refusal, text
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.marks import Marks
from rulekit.terminal.draw.menu import numbered
from rulekit.terminal.draw.story import sentences
from rulekit.terminal.hot_seat import Sitting
from rulekit.terminal.pages import cards_page, commands_for, help_page
from rulekit.terminal.peeks import Showing
from rulekit.terminal.save_prompts import SaveDialogue
from rulekit.terminal.scene import Display, Entry, Scene
from rulekit.terminal.typed_moves import MoveReader

BOT_PAUSE = 0.6
_OTHER_NAMES = {"?": "help", "exit": "quit", "log": "story", "card": "cards", "read": "cards"}
_LETTERS = {"h": "help", "q": "quit", "u": "undo"}


class Quit(Exception):
    """A person has asked to leave."""


class Play:
    def __init__(
        self, sitting: Sitting, look: Look, display: Display, saver: SaveDialogue, speed: float
    ) -> None:
        self._sitting, self._match, self._lineup = sitting, sitting.match, sitting.lineup
        self._look, self._display, self._saver, self._speed = look, display, saver, speed
        self._clock = RaceClock(self._lineup.seats, Random(self._match.seed))
        self._reader = MoveReader(self._match.game, look.icons)
        self._keys = "  ".join(commands_for(look))
        self._notice: Text | None = None
        self._held: Entry | None = None
        """A line that came early, and waits until its player is free."""
        self._glance: tuple[Showing, float] | None = None
        """A look during a race, and when it ends."""
        self._next: int | None = None

    def run(self) -> None:
        """Returns when the game is over and its players have seen enough."""
        while True:
            try:
                showings = self._sitting.showings
                # What was shown before a race is seen before its clock starts.
                if self._is_clocked() and (self._clock.is_running(self._match.at) or not showings):
                    self._race()
                elif showings:
                    self._present(showings[0])
                elif not self._match.over:
                    self._step()
                elif not self._linger():
                    return
            except (IllegalMove, UndoError, SaveError) as error:
                self._notice = refusal(error)

    def _show(self, asked: int | None = None, **changes: Any) -> Scene:
        scene = replace(self._sitting.scene(asked), notice=self._notice, keys=self._keys)
        scene = replace(scene, **changes)
        self._display.show(scene)
        if not self._display.is_live:
            self._notice = None
        return scene

    def _step(self) -> None:
        match, sitting = self._match, self._sitting
        self._glance = None
        if self._next not in match.to_move:
            # Whoever has the keyboard goes first, which spares a hand-over.
            is_ready = match.manner == "sealed" and sitting.holder in match.to_move
            self._next = sitting.holder if is_ready else self._lineup.next_on_one_screen(match)
        seat = self._next
        assert seat is not None
        legal = match.legal(seat)
        is_automatic = len(legal) == 1 and self._look.actions[legal[0].action]["style"] == "auto"
        if seat in sitting.people and not (is_automatic and match.manner == "single"):
            self._ask(seat)
        else:
            self._move_unasked(seat)

    def _ask(self, seat: int) -> None:
        if not self._sitting.is_private():
            self._sitting.put_down()
        elif not self._hand_over(seat) or self._sitting.release_looks(seat):
            return
        self._show(seat, status=self._question(seat), prompt=self._look.player(seat).plain)
        entry, self._held = self._held or self._display.read(), None
        self._obey(entry, seat)

    def _move_unasked(self, seat: int) -> None:
        self._sitting.put_down()
        status = self._look.player(seat) + text(" is moving…", "dim")
        if self._match.is_secret and self._match.manner == "sealed":
            status = text("The others are choosing in secret…", "dim")
        self._show(status=status)
        entry, self._held = self._held or self._display.wait(BOT_PAUSE / self._speed), None
        if entry and entry.text.strip():
            self._obey(entry, None)
            return
        if seat in self._lineup.bots:
            self._sitting.move_bots(seat)
        else:
            self._sitting.play(seat, self._match.legal(seat)[0], unasked=True)
        self._next = None

    def _hand_over(self, seat: int) -> bool:
        """False if a command came instead."""
        if self._sitting.holder == seat:
            return True
        self._sitting.put_down()
        self._held, name = None, self._look.player(seat)
        status = (
            text("Pass the keyboard to ", "bold") + name + text(". The others look away.", "bold")
        )
        scene = self._show(status=status, prompt=f"{name.plain}, press Enter", is_interlude=True)
        entry = self._display.read()
        if entry.begun_in not in (None, scene) or self._run_command(entry.text.strip(), None):
            return False
        self._sitting.holder, self._notice = seat, None
        return True

    def _present(self, showing: Showing) -> None:
        if showing.seat is None:
            self._sitting.put_down()
        elif not self._hand_over(showing.seat):
            return
        self._sitting.showings.popleft()
        self._glance = None
        self._show(
            story=self._sitting.scene().story[: showing.told],
            view=showing.view,
            marks=Marks(showing.on_table),
            glance=showing.sentence(self._look),
            looks=showing.sentences(self._look),
            keys="Enter goes on",
        )
        entry = self._display.wait(showing.seconds)
        if entry and entry.text.strip() and not self._sitting.is_shared:
            self._held = entry

    def _is_clocked(self) -> bool:
        """People who share a keyboard can't race on it, so then chance says who is next."""
        match, sitting = self._match, self._sitting
        is_ours = not sitting.is_shared and sitting.holder in match.to_move
        return self._display.is_live and match.manner == "race" and is_ours

    def _race(self) -> None:
        match, clock, person = self._match, self._clock, self._sitting.people[0]
        if not clock.is_running(match.at) or (self._glance and self._glance[1] <= monotonic()):
            self._glance = None
        clock.open(match.at)
        if self._sitting.showings:
            showing = self._sitting.showings.popleft()
            self._glance = showing, monotonic() + showing.seconds
        racers = [seat for seat in match.to_move if seat != person or self._held]
        due = min(racers, key=clock.busy_for, default=None)
        if due is not None and clock.busy_for(due) <= 0:
            if due == person and self._held:
                entry, self._held = self._held, None
                self._obey(entry, person)
            else:
                move = self._lineup.choose(match, due)
                self._sitting.play(due, move, unasked=True)
                clock.occupy(due, self._seconds(move.action))
            return
        changes: dict[str, Any] = {}
        waits = [60.0 if due is None else clock.busy_for(due)]
        if self._glance:
            showing, until = self._glance
            changes = {"glance": showing.sentence(self._look), "marks": Marks(showing.on_table)}
            changes["view"] = showing.view
            waits.append(until - monotonic())
        self._show(
            person, status=self._question(person), prompt=self._look.player(person).plain, **changes
        )
        began = monotonic()
        self._held = self._display.wait(max(min(waits), 0)) or self._held
        clock.elapse(monotonic() - began)

    def _linger(self) -> bool:
        self._sitting.put_down()
        if not self._display.is_live:
            return False
        status = text("The game is over. Press Enter to leave.", "bold")
        scene = self._show(status=status, keys="story  save  undo", is_interlude=False)
        self._held, entry = None, self._display.read()
        return self._run_command(entry.text.strip(), None) or entry.begun_in is not scene

    def _question(self, seat: int) -> Text:
        legal = self._match.legal(seat)
        actions = list(dict.fromkeys(move.action for move in legal if move.action != "pass"))
        doc = self._look.described["actions"][actions[0]]["doc"] if len(actions) == 1 else ""
        opening = {
            "race": "Race! Be quick." if self._is_clocked() else "A race, and you are next.",
            "sealed": "Choose in secret.",
        }.get(self._match.manner or "", "Your move.")
        default = self._default(seat)
        enter = text({"": "", "pass": "Enter passes."}.get(default, "Enter plays it."), "dim")
        return joined([text(opening, "bold"), text((doc or "").strip()), enter])

    def _default(self, seat: int) -> str:
        """What an empty line plays."""
        legal = [str(move) for move in self._match.legal(seat)]
        if self._match.manner == "race" and "pass" in legal:
            return "pass"
        return legal[0] if len(legal) == 1 else ""

    def _seconds(self, action: str) -> float:
        return float(self._look.described["actions"][action]["seconds"] or 0)

    def _obey(self, entry: Entry, seat: int | None) -> None:
        match, typed, begun = self._match, entry.text.strip(), entry.begun_in
        self._notice = None
        if self._run_command(typed, seat):
            return
        was_asked = begun is None or (bool(begun.moves) and begun.view["at"] == match.at)
        if not typed and not (was_asked and seat is not None and (typed := self._default(seat))):
            return
        closed = begun.view["question"] if begun and begun.moves and not was_asked else None
        if closed and closed["manner"] == "race":
            raise TooLate(f"too late for `{typed[:40]}`: that race is over")
        if seat is None:
            raise IllegalMove("it is not your move yet")
        was_clocked = self._is_clocked()
        self._sitting.play(seat, self._reader.meant(match.legal(seat), typed))
        self._next = self._glance = None
        if was_clocked:
            self._clock.occupy(seat, self._seconds(match.history[-1][1].action))

    def _run_command(self, typed: str, seat: int | None) -> bool:
        """A game's own move goes first; `/save` is always the command."""
        word, _, rest = typed.partition(" ")
        word, legal = word.casefold(), () if seat is None else self._match.legal(seat)
        if any(word == own.casefold() for move in legal for own in (move.action, *move.words)):
            return False
        if word in _LETTERS and self._reader.fitting(legal, typed):
            return False
        word = word.removeprefix("/")
        commands: dict[str, Callable[[], None]] = {
            "help": lambda: self._read(help_page(self._look, [move.action for move in legal])),
            "moves": lambda: self._list_moves(seat),
            "story": self._tell_story,
            "hint": lambda: self._hint(seat),
            "undo": self._undo,
            "save": lambda: self._save(rest.strip()),
            "quit": self._quit,
        }
        if "cards" in commands_for(self._look):
            commands["cards"] = lambda: self._read(cards_page(self._look, rest.strip()))
        word = (_OTHER_NAMES | _LETTERS).get(word, word)
        if word in commands:
            self._notice = None
            commands[word]()
        return word in commands

    def _read(self, page: list[Text], *, opens_at_end: bool = False) -> None:
        self._show(page=page, opens_at_end=opens_at_end, keys="Enter goes back")
        if self._display.is_live and (entry := self._display.read()).text.strip():
            self._held = Entry(entry.text)

    def _list_moves(self, seat: int | None) -> None:
        if seat is None:
            raise IllegalMove("it is not your move")
        self._read(numbered(self._look, self._match.legal(seat)))

    def _tell_story(self) -> None:
        story = sentences(self._look, self._sitting.scene().story)
        self._read(story or [text("Nothing has happened yet.")], opens_at_end=True)

    def _hint(self, seat: int | None) -> None:
        if seat is None:
            raise IllegalMove("a hint is for when it is your move")
        match = self._match
        if self._display.is_live:
            self._show(seat, status=text("Thinking…", "dim"))
        adviser = Lineup(match.game, [Seat("mcts")] * match.game.players, match.decisions)
        move = adviser.choose(match, seat)
        self._notice = text(f"Hint: {move} (number {match.legal(seat).index(move) + 1})", "green")

    def _undo(self) -> None:
        seat = self._sitting.undo()
        self._clock.stop()
        self._next, self._glance = seat, None
        self._notice = self._look.player(seat) + text("'s last move is taken back.", "green")

    def _save(self, name: str) -> None:
        self._notice = self._saver.save(name)

    def _quit(self) -> None:
        raise Quit
