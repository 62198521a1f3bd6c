"""Slips that are valid YAML, but would be read as something that the author didn't mean."""

import re
import unicodedata
from collections.abc import Iterator

from rulekit.diagnostics import Diagnostic, Fix, SourceFile, Span
from rulekit.source.nodes import Scalar

QUOTE_IT = "put the whole value in single quotes, '...'"
COLON_IN_TEXT = "`: ` in an unquoted line is read as the start of a new entry"
ADD_BAR = "write `|` after the colon, and indent the lines below it"

_PROSE_KEYS = ("name", "about", "doc", "because")
_ACTION_KEYS = ("doc", "during", "choose", "when", "and_when", "afterwards", "do", "seconds")
_CURLY = re.compile("[“„”«][^“”«»]*[”“»]|[‘‚’][^‘]*[’‘]")
_COMMENT = re.compile("( +)#(.?)")
_COMMA = re.compile(" *,")
_COLON = re.compile("[ \n]*:")
_COLON_AND_LINE = re.compile(" *: *(.*)")
_ODD = "\xa0\u2000-\u200b\u202f\u2060\u3000"
_ODD_SPACE = re.compile(f"[{_ODD}]")
_ODD_LAYOUT = re.compile(
    rf"^[ -]*+(?:[^:#'\"\n]{{1,200}}?(?:: {{0,40}}|(?=[{_ODD}]:)))??([{_ODD}])", re.MULTILINE
)


def holds_statements(path: tuple[str, ...]) -> bool:
    """Whether a block of statements belongs here. An item of a list is `-` in the path."""
    match path:
        case ("rules", _) | ("actions", _, "do") | ("scenarios", _, "given" | "start"):
            return True
        case ("position", "given" | "start") | ("given",):
            return True
        case ("before" | "after", "-", _) | ("pieces", _, "effects", _, _):
            return True
        case ("replace", _, "old" | "new") | ("replace", _, "-", "old" | "new"):
            return True
        case ("before" | "after", name):
            return name != "-"
    return False


def could_be_statement(key: Scalar) -> bool:
    """Whether the first key of a mapping is more likely a line such as `if done:`."""
    return key.text not in _ACTION_KEYS and key.text.count('"') % 2 == 0


def forgotten_bar(key: Scalar) -> Diagnostic:
    message = f"`{key.text}` has several lines of rules, so it needs a `|`"
    hint = f"write `{key.text}: |`, with the lines below it"
    if colon := _COLON_AND_LINE.match(key.span.file.text, key.span.end):
        # A first line that stands beside the key moves under it.
        first = "\n" + " " * (key.span.column + 1) + colon[1] if colon[1] else ""
        fix = Fix(hint, Span(key.span.file, *colon.span()), f": |{first}")
        return Diagnostic(key.span, message).with_hint(fix)
    return Diagnostic(key.span, message, hint)


def missing_colon_hint(line: str) -> str | None:
    """What to do about a line that was meant as `key: value`."""
    line = line[:200]
    if found := re.match(r"([\w().-]+):(\S.*)", line):
        return f"put a space after the colon: `{found[1]}: {found[2]}`"
    if found := re.match(r"(\w+) ?[=;：] ?([^=].*)", line):
        return f"write a plain colon and a space: `{found[1]}: {found[2].strip()}`"
    return None


def odd_space(span: Span) -> Diagnostic:
    name = unicodedata.name(span.text).lower()
    message = f"this is a {name} (U+{ord(span.text):04X}), not an ordinary space"
    hint = "it comes with text copied from a web page or a word processor: type it again"
    return Diagnostic(span, message, hint)


def odd_spaces_in_layout(file: SourceFile) -> Iterator[Span]:
    """Look-alikes of the spaces that indent a line or follow its `key:` or `-`."""
    if _ODD_SPACE.search(file.text):
        for found in _ODD_LAYOUT.finditer(file.text):
            yield Span(file, *found.span(1))


def slip_in_key(key: Scalar) -> Diagnostic | None:
    """For an unquoted key."""
    if key.text.count('"') % 2 and _COLON.match(key.span.file.text, key.span.end):
        colon = Span(key.span.file, key.span.end, key.span.end + 1)
        return Diagnostic(colon, COLON_IN_TEXT, QUOTE_IT)
    return _look_alike(key)


def slip_in_value(value: Scalar, path: tuple[str, ...], in_brackets: bool) -> Diagnostic | None:
    """For an unquoted value."""
    text, file, end = value.text, value.span.file, value.span.end
    open_quote = text.count('"') % 2 == 1
    if in_brackets and (comma := _COMMA.match(file.text, end)):
        if open_quote or text.count("(") > text.count(")"):
            return split_by_comma(Span(file, comma.end() - 1, comma.end()))
    elif text and (comment := _COMMENT.match(file.text, end)):
        span = Span(file, comment.end(1), comment.end(1) + 1)
        message = "` #` starts a comment, so the rest of this line would be lost"
        prose = bool(path) and (path[-1] in _PROSE_KEYS or path[0] == "look")
        unsure = prose and comment[1] == " " and text[-1] not in ".!?"
        hint = f"{QUOTE_IT}; if it is a comment, put two spaces before the `#`"
        if open_quote:
            return Diagnostic(span, message, QUOTE_IT)
        if unsure and comment[2].strip():
            return Diagnostic(span, message, hint)
        if unsure:
            message = "` #` starts a comment, so the rest of this line is left out of the text"
            return Diagnostic(span, message, hint, "warning")
    return _look_alike(value)


def split_by_comma(comma: Span) -> Diagnostic:
    return Diagnostic(comma, "inside `{...}` or `[...]`, a comma ends the value", QUOTE_IT)


def entry_without_colon(key: Scalar, previous: Span | None) -> Diagnostic | None:
    """For a key inside `{...}` that has no value. `previous` is the value before it."""
    file = key.span.file
    if _COLON.match(file.text, key.span.end):
        return None
    hint = missing_colon_hint(key.text)
    if not hint and previous and (comma := _COMMA.match(file.text, previous.end)):
        return split_by_comma(Span(file, comma.end() - 1, comma.end()))
    hint = hint or f"write `key: value`; if the braces are part of a text, {QUOTE_IT}"
    return Diagnostic(key.span, f"`{key.text}` has no value inside these braces", hint)


def _look_alike(scalar: Scalar) -> Diagnostic | None:
    text = scalar.text
    if text.isascii():
        return None
    if _CURLY.fullmatch(text):
        hint = "type straight quotes, \" or ', or leave them out"
        return Diagnostic(scalar.span, "curly quotes don't count as quotes", hint)
    for offset in (0, len(text) - 1):
        if _ODD_SPACE.match(text, offset):
            return odd_space(scalar.span_of(offset, offset + 1))
    return None
