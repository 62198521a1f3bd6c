"""Finds and opens the sheets that a ruleset or a variant names."""

import os
from collections.abc import Iterable
from pathlib import Path

from rulekit import extras, limits
from rulekit.diagnostics import Diagnostic, Span, did_you_mean, listing
from rulekit.errors import RulesetError, cause_of
from rulekit.source.confines import SHEETS, is_in_reach
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.sheets.grids import Grid, refusal
from rulekit.source.sheets.headings import SEARCHED_ROWS, Headings
from rulekit.source.sheets.rows import rows_of
from rulekit.source.sheets.separated import read_separated
from rulekit.source.sheets.workbooks import SAVE_AS, Workbook
from rulekit.source.titles import slug
from rulekit.source.writer import dump

_BECOMES = {"from": "rows", "and_from": "and_rows"}


class MissingSheet(RulesetError):
    """Who watches a game's files wants to know when `path` appears."""

    path: Path


class Sheets:
    """Those of one game with its variants."""

    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.warnings: list[Diagnostic] = []
        self._named_at: list[Span] = []

    def put_into(self, root: Mapping, folder: Path | None, game: Mapping | None = None) -> Mapping:
        """`root` with rows in place of each file's name. A variant has its `game`'s `columns`."""
        kinds = []
        for name, kind in root.section("pieces"):
            if isinstance(kind, Mapping) and any(map(kind.get, _BECOMES)):
                theirs = (game or root).section("pieces").section(name.text).section("columns")
                columns = Mapping((*theirs, *kind.section("columns")), kind.span)
                kind = self._with_rows(name.text, kind, folder, Headings(columns))
            kinds.append((name, kind))
        if not self.paths or not kinds:
            return root
        pieces = Mapping(tuple(kinds), root.section("pieces").span)
        return Mapping(tuple((k, pieces if k.text == "pieces" else v) for k, v in root), root.span)

    def require_room_in(self, root: Mapping) -> None:
        """Saves and workers get the game as one file, which must be read like any other."""
        if not self.paths:
            return
        if _values(root) > limits.FILE_VALUES:
            excess = f"has more than {limits.FILE_VALUES:,} values, and a filled cell is two"
        elif len(dump(root).encode()) > limits.FILE_BYTES:
            excess = f"is larger than {limits.FILE_BYTES:,} bytes"
        else:
            return
        hint = "leave out the columns that it doesn't need, as in `columns: {Notes: none}`"
        message = f"with its sheets, this game {excess}"
        raise RulesetError([Diagnostic(self._named_at[-1], message, hint)])

    def _with_rows(self, name: str, kind: Mapping, folder: Path | None, top: Headings) -> Mapping:
        entries: dict[str, tuple[Scalar, Node]] = {}
        for key, node in kind:
            if word := _BECOMES.get(key.text):
                assert isinstance(node, Scalar)
                path = _found(node, folder)
                grid = self._grid(path, node, kind.scalar("tab"), name, top)
                self.paths.append(path)
                self._named_at.append(node.span)
                key, node = Scalar(word, word, key.span), rows_of(grid, top, self.warnings)
            if key.text in entries:
                node = Sequence((*_items(entries[key.text][1]), *_items(node)), node.span)
            entries[key.text] = key, node
        return Mapping(tuple(entries.values()), kind.span)

    def _grid(
        self, path: Path, named: Scalar, tab: Scalar | None, kind: str, headings: Headings
    ) -> Grid:
        name = str(path)
        try:
            with path.open("rb") as stream:
                content = stream.read(limits.WORKBOOK_BYTES + 1)
        except OSError as error:
            reason = cause_of(error)
            hint = "if another program has it open, close it there"
            raise refusal(name, f"this file can't be read: {reason}", hint) from None
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise refusal(name, "this is an old kind of workbook, or has a password", SAVE_AS)
        if not content.startswith(b"PK\x03\x04"):
            return read_separated(content, name, headings.rank, self.warnings)
        if len(content) > limits.WORKBOOK_BYTES:
            raise refusal(name, f"this workbook is larger than {limits.WORKBOOK_BYTES:,} bytes")
        if lack := extras.missing("xlsx"):
            message = "a workbook needs the extra `xlsx`, and a CSV file doesn't"
            raise RulesetError([Diagnostic(named.span, message, lack)])
        book = Workbook(content, name)
        return book.grid(self._tab(book, named, tab, kind, headings))

    def _tab(
        self, book: Workbook, named: Scalar, tab: Scalar | None, kind: str, headings: Headings
    ) -> str:
        wanted = slug(tab.text if tab else kind)
        if found := next((title for title in book.tabs if slug(title) == wanted), None):
            return found
        if tab or not book.tabs:
            message = f"this workbook has no tab `{tab.text if tab else kind}`"
            raise RulesetError([Diagnostic((tab or named).span, message, _tabs(book.tabs))])
        shown = [title for title, is_shown in book.tabs.items() if is_shown] or [*book.tabs]
        fitting = [title for title in shown if headings.rank(book.top(title, SEARCHED_ROWS))[0]]
        if fitting[1:]:
            message = f"several tabs could hold these pieces, and only `{fitting[0]}` is read"
            hint = f"name one with `tab:` beside `from`; {_tabs(fitting)}"
            self.warnings.append(Diagnostic(named.span, message, hint, "warning"))
        return (fitting or shown)[0]


def _tabs(titles: Iterable[str]) -> str:
    return f"there is {listing(titles, 'and') or 'none'}"


def _items(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Sequence) else ()


def _values(node: Node) -> int:
    if isinstance(node, Mapping):
        return 1 + sum(1 + _values(value) for _, value in node)
    return 1 + sum(map(_values, _items(node)))


def _found(named: Scalar, folder: Path | None) -> Path:
    def refused(message: str, hint: str | None) -> list[Diagnostic]:
        return [Diagnostic(named.span, message, hint)]

    text = named.text.strip()
    if folder is None:
        hint = "load the ruleset by its path, or write the pieces under `rows`"
        raise RulesetError(refused(f"`{text}` can't be found from rules that are in no file", hint))
    # A ruleset that was written on Windows has its separators.
    path = folder / text.replace("\\", "/").replace("\0", "")
    if "://" in text or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        message = "a sheet must lie in the folder of the file that names it, or in one inside that"
        raise RulesetError(refused(message, "put a copy of it there"))
    if not is_in_reach(path, SHEETS):
        message = f"the studio reads only sheets that end in {listing(SHEETS)}, and no hidden one"
        raise RulesetError(refused(message, "rename it"))
    if not os.path.isfile(path):
        names = next(os.walk(path.parent), ("", [], []))[2]
        beside = [name for name in names if is_in_reach(path.parent / name, SHEETS)]
        near = did_you_mean(path.name, beside) or "its name is read from the folder of this file"
        missing = MissingSheet(refused(f"there is no file `{text}`", near))
        missing.path = path
        raise missing
    return path
