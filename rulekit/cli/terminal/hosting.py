"""Runs a game from its first screen to its last words, however it ends."""

from dataclasses import replace

from rich.text import Text

from rulekit.bots.lineup import Lineup
from rulekit.cli.output import plain
from rulekit.cli.terminal import opening
from rulekit.cli.terminal.drawing.blocks import refusal, text
from rulekit.cli.terminal.leaving import SaveDialogue
from rulekit.cli.terminal.lines import Lines
from rulekit.cli.terminal.playing import Play, Quit
from rulekit.cli.terminal.saving import SaveFile
from rulekit.cli.terminal.sitting import Sitting
from rulekit.cli.terminal.watching import Viewpoint, Watch, played_by_bots
from rulekit.engine.match import Match
from rulekit.errors import RulekitError, SaveError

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
    look = opening.look_of(match.game)
    names = opening.seat_names([seat.player for seat in lineup.seats], alone="you")
    course: Sitting | Watch = (
        Sitting(match, lineup, resumed=resumed)
        if len(lineup.bots) < match.game.players
        else Watch(played_by_bots(match, lineup), viewpoint, look)
    )
    lines, fault, last_words = Lines(look, names), None, None
    lines.heading()
    with opening.best_display(match.game, look, names, lines) as display:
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
