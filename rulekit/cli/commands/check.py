"""`rulekit check`: all that is wrong with a game, or probably a slip."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rulekit import limits
from rulekit.authoring.check import Report, check
from rulekit.authoring.english import for_players, joined
from rulekit.authoring.file_watch import stamps, wait_for_change
from rulekit.authoring.repair import Repair, with_fixes
from rulekit.catalogue.shelf import SUFFIXES
from rulekit.cli import flags
from rulekit.diagnostics import Diagnostic, counted
from rulekit.errors import RulekitError
from rulekit.terminal.output import complain, console, note, plain, print_diagnostics, print_json

_MOST_LINES = 40


def command(
    game: flags.GameName,
    players: Annotated[
        int | None,
        typer.Option("--players", metavar="N", help="Check for this many only. Default: for all."),
    ] = None,
    variants: flags.Variants = None,
    settings: flags.Settings = None,
    plugins: flags.Plugins = None,
    seed: flags.Seed = None,
    as_json: flags.Json = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Check again whenever one of its files is saved.")
    ] = False,
) -> None:
    """Find the mistakes in a game or a variant, and play a few trial games."""
    options = flags.options_of(settings)

    def run() -> Report:
        try:
            catalogue = flags.open_catalogue(plugins)
        except RulekitError as error:
            return Report(refusal=error)
        return check(catalogue, game, variants or (), players, options, seed or 0)

    if watch:
        with suppress(KeyboardInterrupt):
            _watch(run, [game, *(variants or ()), *(plugins or ())], as_json)
        return
    report = run()
    if as_json:
        print_json(report.to_dict())
    else:
        _show(report)
    raise typer.Exit(1 if report.errors else 0)


def _watch(run: Callable[[], Report], names: list[str], as_json: bool) -> None:
    # A file that is missing, or too broken to load, is watched too.
    paths = {Path(name + suffix) for name in names for suffix in ("", *SUFFIXES)}
    while True:
        before = stamps(paths)
        report = run()
        paths |= {*report.files, *(Path(found.span.file.name) for found in report.diagnostics)}
        seen = stamps(paths) | before
        if as_json:
            print(json.dumps(report.to_dict()), flush=True)
        else:
            console().clear()
            _show(report)
            note(f"Checked at {time.strftime('%H:%M:%S')}. Waiting for a change; Ctrl-C stops.")
        wait_for_change(seen)


def _show(report: Report) -> None:
    errors = console(errors=True)
    by_weight = sorted(report.diagnostics, key=lambda found: found.severity != "error")
    shown = by_weight[: limits.ERRORS_SHOWN]
    print_diagnostics(shown, errors)
    if report.refusal:
        complain(report.refusal)
        return
    if shown:
        tally = ((report.errors, "error"), (report.warnings, "warning"))
        total = joined(counted(number, noun) for number, noun in tally if number)
        cut = f"; the first {len(shown)} are shown" if len(shown) < len(by_weight) else ""
        errors.print(f"\n{total}{cut}.")
    if report.repair:
        _show_repair(report.repair, report.diagnostics)
    if not report.errors:
        console().print(plain(_verdict(report), "green"), soft_wrap=True)


def _show_repair(repair: Repair, diagnostics: Sequence[Diagnostic]) -> None:
    """Only where it tells more than the hints above."""
    if repair.text == with_fixes(repair.file, diagnostics):
        return
    lines = [f"\nThese hints, and those that would come next, lead to this in {repair.file.name}:"]
    lines += [f"{number:>4} | {line}" for number, line in repair.changed_lines[:_MOST_LINES]]
    errors = console(errors=True)
    for line in lines:
        errors.print(plain(line), soft_wrap=True)
    if repair.left:
        errors.print("\nThat still leaves:\n")
        print_diagnostics(repair.left[: limits.ERRORS_SHOWN], errors)


def _verdict(report: Report) -> str:
    title = f"{report.title} with {joined(report.variants)}" if report.variants else report.title
    games = counted(report.playouts, "trial game")
    return f"{title} is OK for {for_players(report.players)}: no errors in the rules or in {games}."
