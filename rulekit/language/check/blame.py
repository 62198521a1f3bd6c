"""Moves an error that shows in the game's own file to the line of a variant that caused it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.diagnostics import Diagnostic, SourceFile, Span, rewrite
from rulekit.language.declarations.outline import Entry
from rulekit.language.syntax.tree import Findings
from rulekit.source.assembly import Assembly


def with_its_cause(error: Diagnostic, assembly: Assembly) -> Diagnostic:
    """If a name is missing because a variant has removed or misspelt it, that is the mistake."""
    name = error.span.text.partition("(")[0]
    for doubt in assembly.warnings:
        if doubt.fix and doubt.fix.text == name and doubt.span.file != error.span.file:
            return replace(doubt, severity="error")
        # An entry in the wrong section takes a name of the game, and is not meant to be renamed.
        if doubt.span == error.span and doubt.fix and not error.fix:
            return error.with_hint(doubt.fix)
    for change in assembly.changes:
        is_removed = change.how == "removed" and change.path[1:] == (name,)
        if is_removed and change.span.file != error.span.file:
            message = f"`{name}` is removed here, but is still used at {error.span}"
            return Diagnostic(change.span, message, "replace what uses it too, or keep it")
    return error


@contextmanager
def on_the_caller(entry: Entry, call: Span, game: SourceFile, findings: Findings) -> Iterator[None]:
    """A rule of the game that can't use a variant's values is not to blame for them."""
    known = len(findings.errors)
    yield
    if call.file == game or not entry.parameters:
        return
    inside = [e for e in findings.errors[known:] if e.span.file == game and _is_about(e, entry)]
    if not inside:
        return
    message = f"`{entry.name}` can't use what it is given here: {inside[0].message}"
    calls = re.finditer(rf"\b{re.escape(entry.name)}\((?:[^()\n]|\([^()\n]*\))*\)(?!:)", game.text)
    example = next((found[0] for found in calls), entry.heading)
    error = Diagnostic(call, message, f"give it values as the game does in `{example}`")
    if several := re.fullmatch(r"\w+\((players|\w+\.others)\)", call.line_text.strip()):
        error = error.with_hint(rewrite(call, f"for each in {several[1]}: {entry.name}(each)"))
    findings.errors[known:] = [*(e for e in findings.errors[known:] if e not in inside), error]
    if findings.misfits.issuperset(inside):
        findings.misfits.add(error)


def _is_about(error: Diagnostic, entry: Entry) -> bool:
    return not set(re.findall(r"\w+", error.span.line_text)).isdisjoint(entry.parameters)
