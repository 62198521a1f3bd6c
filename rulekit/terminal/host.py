"""Runs a game from its first screen to its last words, however it ends."""

from dataclasses import replace

from rich.text import Text

from rulekit.bots.lineup import Lineup
from rulekit.engine.game import Match
from rulekit.errors import RulekitError, SaveError
from rulekit.terminal import displays
from rulekit.terminal.draw.blocks import refusal, text
from rulekit.terminal.hot_seat import Sitting
from rulekit.terminal.lines import Lines
from rulekit.terminal.output import plain
from rulekit.terminal.play_loop import Play, Quit
from rulekit.terminal.save_file import SaveFile
from rulekit.terminal.save_prompts import SaveDialogue
from rulekit.terminal.spectator import Viewpoint, Watch, played_by_bots

_LAST_EVENTS = 8


def host(
    match: Match,
    lineup: Lineup,
    file: SaveFile,
    viewpoint: Viewpoint,
    speed: float,
    *,
    resumed: bool,
    saves_unasked: bool,
) -> None:
    """A fault in the rules or in a bot is raised again, once the game could be saved."""
    look = displays.look_of(match.game)
    names = displays.seat_names([seat.player for seat in lineup.seats], alone="you")
    course: Sitting | Watch = (
        Sitting(match, lineup, resumed=resumed)
        if len(lineup.bots) < match.game.players
        else Watch(played_by_bots(match, lineup), viewpoint, look)
    )
    lines, fault, last_words = Lines(look, names), None, None
    lines.heading()
    with displays.best_display(match.game, look, names, lines) as display:
        saver = SaveDialogue(display, file, course.scene)
        try:
            if isinstance(course, Watch):
                course.run(display, speed)
            else:
                if not display.is_live:
                    lines.say(text("Type a move or its number, or `help`.", "dim"))
                Play(course, look, display, saver, speed).run()
        except (Quit, KeyboardInterrupt, EOFError):
            pass
        except RulekitError as error:
            fault, match.notes["fault"] = error, str(error)
        if isinstance(course, Sitting):
            course.put_down()
        notice = plain(str(fault), "red") if fault and display.is_live else None
        if fault and not display.is_live:
            notice = text(str(fault).partition("\n")[0], "red")
        if saves_unasked:
            last_words, notice = _save_unasked(file, notice)
        if not last_words and (saves_unasked or not match.over):
            last_words = saver.offer(notice, even_if_saved=bool(fault))
    if display.is_live or match.over:
        most = _LAST_EVENTS if display.is_live and isinstance(course, Sitting) else None
        lines.close(replace(course.scene(), is_interlude=False), most)
    lines.say(last_words)
    if fault:
        raise fault


def _save_unasked(file: SaveFile, notice: Text | None) -> tuple[Text | None, Text | None]:
    """The last words, or else what to say before asking."""
    try:
        return text(file.write(file.suggestion()), "green"), None
    except SaveError as error:
        return None, Text("\n").join(line for line in (notice, refusal(error)) if line)
