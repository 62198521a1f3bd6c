"""`rulekit serve`: the web table."""

import logging
import math
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from rulekit import extras
from rulekit.cli.flags import Plugins
from rulekit.terminal.output import console, note, plain


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME", help="Your own rulesets and variants, to offer too."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Give 0.0.0.0 to let phones on your network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where tables are kept. Default: your data folder."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front of this.")
    ] = None,
    speed: Annotated[
        float,
        typer.Option(metavar="TIMES", min=0.25, max=1000, help="How fast bots and screens move."),
    ] = 1.0,
    plugins: Plugins = None,
) -> None:
    """Play in browsers: on phones, on a shared screen, or on one device."""
    # Not every version of Typer keeps `nan` out of a range.
    if math.isnan(speed):
        raise typer.BadParameter("it must be a number", param_hint="--speed")
    extras.require("web", "`rulekit serve`")
    from rulekit.web import server
    from rulekit.web.addresses import Addresses, checked_url
    from rulekit.web.data_folder import data_folder
    from rulekit.web.limits import Limits
    from rulekit.web.lobby import Hall
    from rulekit.web.routes import application
    from rulekit.web.shelf import Shelf
    from rulekit.web.store import Store
    from rulekit.web.table import House

    url, limits = public_url and checked_url(public_url), Limits()
    shelf = Shelf(files or (), plugins or ())
    for remark in (*shelf.catalogue.skipped, *shelf.served.notes):
        note(str(remark))
    folder = data or data_folder()
    with server.listen(host, port) as listener, closing(Store(folder)) as store:
        addresses = Addresses(host, listener.getsockname()[1], url, server.takes_ipv4(listener))
        lines = [f"The table is at {addresses.for_links()}/", f"Games are kept in {folder}"]
        if addresses.is_private:
            lines.append("Only this computer can reach it. For phones, add --host 0.0.0.0")
        console().print(plain("\n".join([*lines, "Press Ctrl+C to stop."])), soft_wrap=True)
        logging.basicConfig(format="%(message)s")
        app = application(Hall(House(store, limits, speed), shelf), addresses)
        with suppress(KeyboardInterrupt):
            server.run(app, listener, limits)
