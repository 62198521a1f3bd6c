"""`rulekit replay`: watch a save."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rulekit.cli import flags
from rulekit.cli.traces import print_trace
from rulekit.loading import resume
from rulekit.terminal import displays
from rulekit.terminal.lines import Lines
from rulekit.terminal.output import plain, print_json
from rulekit.terminal.spectator import Watch


def command(
    save: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")],
    player: displays.As = None,
    face_up: displays.FaceUp = False,
    speed: displays.Speed = 1.0,
    trace: Annotated[
        bool, typer.Option("--trace", help="Tell each rule line that ran, and what it changed.")
    ] = False,
    plugins: flags.Plugins = None,
    as_json: flags.Json = False,
) -> None:
    """Watch a saved game: as a spectator, as one player, or with every piece face up."""
    match = resume(save, plugins=plugins or ())
    if trace:
        if player is not None:
            raise typer.BadParameter("--trace tells every secret, so it can't go with --as")
        print_trace(match, as_json=as_json)
        return
    viewpoint = displays.viewpoint_of(match.game, player, face_up)
    if as_json:
        print_json(viewpoint.report(match))
        return
    look, names = (
        displays.look_of(match.game),
        displays.seat_names(displays.noted_seats(match) or ()),
    )
    watch = Watch(match.retrace(), viewpoint, look)
    lines = Lines(look, names)
    lines.heading()
    with (
        displays.best_display(match.game, look, names, lines) as display,
        suppress(KeyboardInterrupt, EOFError),
    ):
        watch.run(display, speed)
    lines.close(watch.scene())
    if isinstance(fault := match.notes.get("fault"), str):
        lines.say(plain("The save ends at this fault:", "bold red"))
        lines.say(plain(fault))
    elif not match.over:
        lines.say(plain("This game is not finished; `rulekit play --resume` goes on with it."))
