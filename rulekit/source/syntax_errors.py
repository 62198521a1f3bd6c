"""A YAML parser's complaint, put into words that name the slip behind it."""

import re

import yaml

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Fix, SourceFile, Span
from rulekit.source.slips import ADD_BAR, COLON_IN_TEXT, QUOTE_IT, missing_colon_hint

_JSON_COMMENT = re.compile(r"^ *(//)", re.MULTILINE)
TOO_DEEP = f"this is nested more than {limits.FILE_NESTING} levels deep"

_LINE_UP = "entries that belong together start in the same column; what is inside one is indented"
_HAS_KEY = re.compile(r":( |$)")


def offset_of(mark: yaml.Mark, file: SourceFile) -> int:
    # Not `mark.index`: versions of libyaml disagree on whether it counts bytes.
    starts = file.line_starts
    return starts[mark.line] + mark.column if mark.line < len(starts) else len(file.text)


def explain(error: yaml.MarkedYAMLError, file: SourceFile, last: Span | None) -> Diagnostic:
    """`last` is the last value that was read. Both of PyYAML's parsers get the same words."""
    problem, context = error.problem or "", error.context or ""
    here = _at(error.problem_mark, file)
    opening = _at(error.context_mark or error.problem_mark, file)
    # Newer versions of libyaml may reach a limit of their own while they look ahead.
    if "nesting" in problem:
        return Diagnostic(here, TOO_DEEP)
    for line in _JSON_COMMENT.finditer(file.text):
        # The parser may read a line or two on before it stumbles.
        if -1 <= here.line - (comment := Span(file, *line.span(1))).line <= 2:
            return Diagnostic(comment, "`//` starts no comment here", "write `#` in its place")
    if "mapping values are not allowed" in problem:
        return _stray_colon(here)
    if "expected ':'" in problem:
        return _no_colon(opening)
    if "escape" in problem or "hex" in problem:
        start = file.text.rfind("\\", 0, here.start + 1)
        message = 'inside "double quotes", a backslash starts a code such as `\\n`'
        return Diagnostic(Span(file, start, start + 1), message, "write `\\\\`, or use '...'")
    if "quoted scalar" in context:
        return Diagnostic(opening, "this quote is never closed", "add the closing quote")
    if "block scalar" in context:
        message = f"nothing may follow `{opening.text}` on its line"
        return Diagnostic(opening, message, "start on the next line, indented")
    if "any token" in problem or re.search("alias|anchor|tag|directive", context):
        return reserved_start(here if "any token" in problem else opening)
    if "entries are not allowed" in problem:
        hint = f"put each `- item` on a line of its own; for text, {QUOTE_IT}"
        return Diagnostic(here, "a list with `-` can't start on the line of its key", hint)
    if last and last.line < here.line and _is_runaway_quote(last, here):
        quote = Span(file, last.start, last.start + 1)
        return Diagnostic(quote, "this quote is not closed on its line", "add the closing quote")
    if "flow" in context and opening.text in ("[", "{"):
        return _in_brackets(opening, here)
    return _out_of_place(here, last)


def reserved_start(span: Span) -> Diagnostic:
    sign = span.text[:1]
    if span.line_text.startswith("```"):
        message = "this line is a Markdown code fence, not a part of the rules"
        return Diagnostic(_whole_line(span), message, "delete it, and the one at the other end")
    hint = f"to negate a condition, write `not`; for text, {QUOTE_IT}" if sign == "!" else QUOTE_IT
    message = f"an unquoted value can't start with {'a backtick' if sign == '`' else f'`{sign}`'}"
    return Diagnostic(Span(span.file, span.start, span.start + 1), message, hint)


def _at(mark: yaml.Mark | None, file: SourceFile) -> Span:
    start = min(offset_of(mark, file), len(file.text)) if mark else 0
    return Span(file, start, start + 1)


def _whole_line(span: Span) -> Span:
    start, line = span.start - span.column + 1, span.line_text
    return Span(span.file, start + len(line) - len(line.lstrip(" ")), start + len(line))


def _is_runaway_quote(last: Span, here: Span) -> bool:
    return last.text[:1] in ("'", '"') and "\n" not in here.file.text[last.end : here.start]


def _stray_colon(colon: Span) -> Diagnostic:
    line = _whole_line(colon)
    if ": " in colon.file.text[line.start : colon.start]:
        key, _, value = line.text.partition(": ")
        if colon.end == line.end:
            fix = Fix(ADD_BAR, line, f"{key}: |\n{' ' * line.column} {value}")
            return Diagnostic(colon, "an unquoted line can't end with a second `:`").with_hint(fix)
        quoted = value.strip().replace("'", "''")
        fix = Fix(f"{QUOTE_IT}, or start a new line", line, f"{key}: '{quoted}'")
        return Diagnostic(colon, COLON_IN_TEXT).with_hint(fix)
    before = colon.file.text[: line.start].rstrip(" \n")
    above = _whole_line(Span(colon.file, len(before), len(before)))
    if above.text and not _HAS_KEY.search(above.text) and above.column <= line.column:
        if above.column < line.column or missing_colon_hint(above.text) or not _continues(above):
            return _no_colon(above)
        return Diagnostic(colon, COLON_IN_TEXT, ADD_BAR)
    return Diagnostic(line, "this line is indented further than the entry above it", _LINE_UP)


def _continues(line: Span) -> bool:
    """Whether a line reads as prose rather than as a key that lost its colon."""
    return line.text.count(" ") > 2


def _no_colon(start: Span) -> Diagnostic:
    line = _whole_line(start)
    hint = missing_colon_hint(line.text) or (
        "write `key: value`; if it belongs to the entry above, indent it further"
    )
    found = Diagnostic(line, "this line needs a colon and a space after its key", hint)
    if entry := re.fullmatch(r"([\w(), ]+?) ?(?::|[=;：] ?)([^=].*)", line.text):
        return found.with_hint(Fix(hint, line, f"{entry[1]}: {entry[2]}"))
    return found


def _in_brackets(opening: Span, here: Span) -> Diagnostic:
    closing = "]" if opening.text == "[" else "}"
    if here.line == opening.line and here.text in ("[", "{"):
        message = f"inside `{opening.text}...{closing}`, an unquoted value can't hold `{here.text}`"
        return Diagnostic(here, message, QUOTE_IT)
    if here.line == opening.line and here.text not in ("]", "}", ""):
        return Diagnostic(here, f"a comma or `{closing}` is missing before this", None)
    hint = f"end it with `{closing}`, and put a comma between its items (see line {here.line})"
    if not here.text or here.line == opening.line:
        hint = f"end it with `{closing}`"
    return Diagnostic(opening, f"this `{opening.text}` is never closed", hint)


def _out_of_place(here: Span, last: Span | None) -> Diagnostic:
    line = _whole_line(here)
    before = here.file.text[line.start : here.start].rstrip(" ")
    if not here.text:
        return Diagnostic(last or here, "the file ends too soon after this", "close its brackets")
    if here.text in ("]", "}"):
        return Diagnostic(here, f"this `{here.text}` closes nothing", "delete it")
    if before.endswith(("'", '"')):
        hint = f"{QUOTE_IT}, and write each ' inside it twice"
        return Diagnostic(here, "the value ended at the closing quote, but more follows", hint)
    if before.endswith(("]", "}")):
        message = f"the value ended at `{before[-1]}`, but more follows"
        return Diagnostic(here, message, f"if the brackets are part of it, {QUOTE_IT}")
    if before:
        return Diagnostic(here, f"`{here.text}` can't stand here", f"for text, {QUOTE_IT}")
    if last and last.text[:1] in ("|", ">") and "#" in here.file.text[last.end : line.start]:
        message = "the comment above has ended the block, because it is indented less"
        return Diagnostic(line, message, "indent the comment like the lines round it")
    return Diagnostic(line, "this line doesn't line up with the ones above it", _LINE_UP)
