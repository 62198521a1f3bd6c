"""Writes to the terminal so that an author's text stays text."""

import json
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from rulekit.diagnostics import Diagnostic, printable
from rulekit.errors import RuleError, RulekitError, RulesetError


def console(*, errors: bool = False) -> Console:
    """It reads no markup or emoji codes. Escape codes must still go through `plain`."""
    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def plain(text: str, style: str = "") -> Text:
    return Text("\n".join(map(printable, text.split("\n"))), style=style)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_diagnostics(diagnostics: Iterable[Diagnostic], to: Console) -> None:
    for number, diagnostic in enumerate(diagnostics):
        colour = "red" if diagnostic.severity == "error" else "yellow"
        text = plain("\n" * bool(number) + str(diagnostic))
        text.highlight_regex(rf"(?<=: ){diagnostic.severity}(?=: )|(?m:^ +\^+$)", f"bold {colour}")
        text.highlight_regex(r"(?m)^hint:", "cyan")
        to.print(text, soft_wrap=True)


def note(text: str) -> None:
    """Something to know, kept out of the result."""
    console(errors=True).print(plain(text, "yellow"), soft_wrap=True)


def complain(error: RulekitError) -> None:
    to = console(errors=True)
    if isinstance(error, RulesetError):
        print_diagnostics(error.diagnostics, to)
    elif isinstance(error, RuleError):
        print_diagnostics([error.diagnostic], to)
    else:
        to.print(
            Text("error: ", "bold red") + plain(str(error), "not bold default"), soft_wrap=True
        )
