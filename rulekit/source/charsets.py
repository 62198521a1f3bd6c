"""From the bytes that an editor saved to clean text with the same lines and columns."""

import codecs
import re
import unicodedata
from itertools import islice
from pathlib import Path

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Fix, SourceFile, Span, printable
from rulekit.errors import RulekitError, RulesetError, cause_of

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a word processor's document or an archive",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"{\\rtf": "a rich text document",
    b"%PDF-": "a PDF",
}
_SAVE_AS_UTF8 = "save the file as plain text, with the encoding UTF-8"
_UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_TAB_INDENT = re.compile(r"^ *+(\t++)[ \t]*+[^ \t#\n]", re.MULTILINE)
# Composing takes quadratic time in a run of accents, so it is done a stretch at a time.
_ACCENTED = re.compile(r"[\0-\x7f]?[^\0-\x7f]{1,200}")


def read_bytes(path: Path) -> bytes:
    """A file's content, or just enough of it to see that it is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise RulekitError(printable(f"there is no file `{path}`")) from None
    except (OSError, ValueError) as error:
        raise RulekitError(printable(f"can't read `{path}`: {cause_of(error)}")) from None


def decode(content: bytes, name: str, warnings: list[Diagnostic]) -> str:
    _check_size(len(content), name)
    for signature, kind in _DOCUMENTS.items():
        if content.startswith(signature):
            raise _refusal(name, f"this is {kind}, not plain text", _SAVE_AS_UTF8)
    encoding = _declared_encoding(content)
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        guessed = None if encoding else _as_windows_1252(content)
        before = content[: error.start].decode(encoding or "utf-8", "replace")
        text = guessed or content.decode(encoding or "utf-8", "replace")
        start = len(_unify_lines(before))
        span = Span(SourceFile(name, _unify_lines(text)), start, start + 1)
        if guessed is None:
            message = "this character can't be read: the file's encoding is unknown or mixed"
            raise RulesetError([Diagnostic(span, message, _SAVE_AS_UTF8)]) from None
        message = "this file is not UTF-8, so it was read as Windows-1252"
        hint = f"if this letter looks wrong, {_SAVE_AS_UTF8}"
        warnings.append(Diagnostic(span, message, hint, "warning"))
        return guessed


def clean(text: str, name: str) -> SourceFile:
    """Drop the differences that an author can't see, and refuse those that are ambiguous."""
    _check_size(len(text), name)
    lines = _unify_lines(text).rstrip("\x1a").split("\n")
    text = "\n".join(line.rstrip(" \t\xa0") for line in lines)
    if not text.isascii():
        text = _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
    file = SourceFile(name, text.replace("\t", " "))
    if found := _UNREADABLE.search(text):
        message = f"there is an invisible control character here (U+{ord(found[0]):04X})"
        hint = f"delete it, or {_SAVE_AS_UTF8}"
        raise RulesetError([Diagnostic(Span(file, *found.span()), message, hint)])
    # Indentation means nothing in JSON.
    if "\t" in text and not text.lstrip().startswith("{"):
        hint = "indent with spaces: a tab's width differs from one editor to the next"
        tabs = [
            Diagnostic(span, "this line is indented with a tab").with_hint(
                Fix(hint, span, span.text.replace("\t", "  "))
            )
            for tab in islice(_TAB_INDENT.finditer(text), limits.ERRORS_SHOWN)
            for span in [Span(file, *tab.span(1))]
        ]
        if tabs:
            raise RulesetError(tabs)
    return file


def _unify_lines(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in its first letters: every other byte is zero.
    even, odd = content[0:4:2], content[1:4:2]
    if odd == b"\0\0" and all(even):
        return "utf-16-le"
    return "utf-16-be" if even == b"\0\0" and all(odd) else None


def _as_windows_1252(content: bytes) -> str | None:
    """The text, unless it is partly UTF-8, or has whole words in some other alphabet."""
    if not content.decode("utf-8", "ignore").isascii() and not _only_chance_utf8(content):
        return None
    if re.search(rb"[\xc0-\xff]{5}", content):
        return None
    try:
        return content.decode("cp1252")
    except UnicodeDecodeError:
        return None


def _only_chance_utf8(content: bytes) -> bool:
    # `ß“` is valid UTF-8 by chance. Real Western text in UTF-8 has one of these lead bytes.
    return not re.search(rb"[\xc2\xc3][\x80-\xbf]|[\xe2-\xe8\xf0][\x80-\xbf]{2}", content)


def _check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        message = f"this file is larger than the limit of {limits.FILE_BYTES:,} bytes"
        raise _refusal(name, message, "is it the right file? A large game takes about 20,000")


def _refusal(name: str, message: str, hint: str) -> RulesetError:
    return RulesetError([Diagnostic(Span(SourceFile(name, ""), 0, 0), message, hint)])
