"""What a YAML scalar means, and where each of its characters stands in the file."""

import re

from yaml.scanner import Scanner

from rulekit.diagnostics import Diagnostic, Span
from rulekit.errors import RulesetError
from rulekit.source.nodes import Scalar

_WORDS = {"true": True, "false": False, "null": None, "": None}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]{1,24})?")
_SURROGATE = re.compile(r"(?<=\\u)[dD](?=[89a-fA-F][0-9a-fA-F]{2})")

# The stretches of a scalar that reach its value whole. Only white space lies between them.
_LINE = re.compile(r"[^ \n][^\n]*")
_STRETCHES = {
    "'": re.compile(r"''|[^' \n][^'\n]*"),
    '"': re.compile(
        r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\(?:x..|u.{4}|U.{8}|.)|[^\\ \n][^\\\n]*", re.DOTALL
    ),
}


def plain_value(text: str) -> str | int | float | bool | None:
    """An unquoted value. Unlike in YAML 1.1, `no`, `010`, `3:1` and dates stay text."""
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if number is None:
        return text
    return float(text) if number[1] else int(text)


def mask_surrogates(text: str) -> str:
    """Text of the same length without the `\\ud83c\\udfb2` of JSON, which libyaml refuses."""
    return _SURROGATE.sub("e", text)


def read_scalar(parsed: str, style: str | None, span: Span, masked: str) -> Scalar:
    """The scalar at `span`, for which the parser found `parsed` in the `masked` file."""
    source, start, end = span.file.text, span.start, span.end
    if style in ("|", ">"):
        span = Span(span.file, start, start + len(span.text.rstrip("\n ")))
        start = source.find("\n", start, end) + 1 or end
    elif style:
        start, end = start + 1, end - 1
    if source[start:end] == parsed:
        text, runs = parsed, [(0, start)]
    else:
        text, runs = _align(parsed, style or "", Span(span.file, start, end), masked)
    return Scalar(text if style else plain_value(text), text, span, tuple(runs))


def _align(parsed: str, style: str, body: Span, masked: str) -> tuple[str, list[tuple[int, int]]]:
    parts: list[str] = []
    runs = [(0, body.start)]
    cursor = length = 0
    for stretch in _STRETCHES.get(style, _LINE).finditer(body.file.text, body.start, body.end):
        written, seen = stretch[0], masked[stretch.start() : stretch.end()]
        escaped = (style, written[0]) in (("'", "'"), ('"', "\\"))
        if escaped:
            seen = _unescape(seen)
            written = _join_surrogates(_unescape(written), Span(body.file, *stretch.span()))
        found = max(cursor, parsed.find(seen, cursor))
        gap = parsed[cursor:found]
        indent = len(gap) - len(gap.rstrip(" ")) if "\n" in gap or not cursor else 0
        length += len(gap)
        if runs[-1][1] - runs[-1][0] != stretch.start() - length:
            runs.append((length - indent, stretch.start() - indent))
        length += len(written)
        if escaped:
            runs.append((length, stretch.end()))
        parts += gap, written
        cursor = found + len(seen)
    return "".join(parts) + parsed[cursor:], runs


def _unescape(escape: str) -> str:
    if escape == "''":
        return "'"
    if escape[1] in Scanner.ESCAPE_CODES:
        return "".join(chr(int(code[1:], 16)) for code in escape.split("\\")[1:])
    return str(Scanner.ESCAPE_REPLACEMENTS.get(escape[1], ""))


def _join_surrogates(text: str, span: Span) -> str:
    try:
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        message = f"`{span.text}` is only half of a character"
        raise RulesetError([Diagnostic(span, message, "type the character itself")]) from None
