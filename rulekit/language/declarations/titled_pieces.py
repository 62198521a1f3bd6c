"""Reads a kind of piece whose `rows` each have a title, as those of a sheet do."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulekit.diagnostics import Span, did_you_mean, listing, longer_names
from rulekit.language.declarations.cells import TICKS, Cells, is_blank, whole
from rulekit.language.declarations.constants import Single
from rulekit.language.declarations.domains import Domains
from rulekit.language.declarations.piece_kinds import COUNTS, require_few
from rulekit.language.model.box import Domain, Kind, Print
from rulekit.language.model.homonyms import told_apart
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Mapping, Node, Scalar, leaves
from rulekit.source.sheets.rows import TOTALS
from rulekit.source.titles import BETWEEN_TAGS, field_name, slug, title_word, with_signs

_NO_FIELDS = ("name", "text", "tags", "copies")
_LIKE_A_TEXT = re.compile(r"(card|rules?|effect|ability|power)_text|description|effects?|ability")
_AFTER_A_DOT = re.compile(r"(?<=[^\s.]\.)\w+")


@dataclass
class _Row:
    cells: dict[str, Scalar]
    """Without the blank ones."""
    title: str
    span: Span
    name: str = ""


def fields_read(root: Mapping) -> set[str]:
    """What stands after a dot anywhere in the rules."""
    sections = [node for key, node in root if key.text not in ("name", "about", "look", "pieces")]
    sections += [k.section("effects") for _, k in root.section("pieces") if isinstance(k, Mapping)]
    texts = (leaf.text for section in sections for leaf in leaves(section))
    return {field for text in texts for field in _AFTER_A_DOT.findall(text)}


class TitledPieces:
    def __init__(self, node: Mapping, read: set[str], domains: Domains, cells: Cells) -> None:
        self._node, self._read, self._domains = node, read, domains
        self._cells, self._findings = cells, cells.findings
        self._keys: dict[str, Scalar] = {}
        """Where each field is first named."""
        counted_by = field_name(node.text("copies"))
        written = [row for key in ("rows", "and_rows") for row in node.several(key)]
        headings = {field_name(k.text) for row in written for k, _ in _entries(row)}
        self._counted_by = counted_by if counted_by in headings else "copies"
        self._rows = list(self._titled(written))

    def kind(self, name: str, earlier: list[Kind], sets: int) -> Kind:
        rows, first = self._rows, earlier[-1].pieces.stop if earlier else 0
        self._findings.raise_errors()
        self._name_rows()
        self._warn_of_rows_that_are_no_pieces()
        prints = self._words()
        self._change_rows()
        counts = self._counts()
        total = first
        for row, count in zip(rows, counts, strict=True):
            require_few(total := total + count * sets, row.cells.get("copies", row).span)
        order = [at for at, count in enumerate(counts) for _ in range(count)] * sets
        fields = {}
        for field, values in self._columns():
            domain = self._domains.of(values, self._keys[field].span)
            fields[field] = Domain(domain.type, tuple(domain.values[at] for at in order))
        tags = [self._tags(row) for row in rows]
        every_tag = list(dict.fromkeys(tag for own in tags for tag in own))
        self._warn_of_joined_tags(tags, set(every_tag))
        printed = [
            Print(
                word, row.title, row.cells["text"].text.strip() if "text" in row.cells else "", own
            )
            for word, row, own in zip(prints, rows, tags, strict=True)
        ]
        return Kind(
            name,
            len(earlier),
            range(first, total),
            fields,
            None,
            prints=tuple(printed[at] for at in order),
            tags=self._domains.of(every_tag, self._node.span) if every_tag else None,
        )

    def _cells_of(self, node: Node) -> dict[str, Scalar]:
        cells: dict[str, Scalar] = {}
        for key, value in _entries(node):
            field = field_name(key.text)
            field = "copies" if field == self._counted_by else field
            if not field or field in cells:
                message = f"`{key.text}` is given twice" if field else "a field needs a name"
                raise Mistake(key.span, message)
            if not isinstance(value, Scalar):
                if field != "tags":
                    raise Mistake(value.span, "only `tags` can be a list", "put a text in quotes")
                text = ", ".join(leaf.text for leaf in leaves(value))
                value = Scalar(text, text, value.span)
            cells[field] = value
            self._keys.setdefault(field, key)
        return cells

    def _titled(self, written: list[Node]) -> Iterator[_Row]:
        for node in written:
            with self._findings.catching():
                cells = self._cells_of(node)
                title = " ".join(cells["name"].text.split()) if "name" in cells else ""
                if not title:
                    hint = "give it one; if it is a note or a total, delete it"
                    raise Mistake(node.span, "this row has no `name`", hint)
                if re.fullmatch(r"\d+\.0", title):
                    title = title.removesuffix(".0")
                filled = {f: c for f, c in cells.items() if f == "name" or not is_blank(c)}
                yield _Row(filled, title, node.span)

    def _name_rows(self) -> None:
        """Titles that differ only in their signs keep them."""
        spellings = {with_signs(row.title): title_word(row.title) for row in self._rows}
        uses = Counter(spellings.values())
        for row in self._rows:
            word = title_word(row.title)
            row.name = self._cells.spelt(with_signs(row.title) if uses[word] > 1 else word)
            self._cells.titles.setdefault(row.name, row.title)

    def _words(self) -> list[str]:
        """Rows that are typed alike are copies. Others of one name are numbered as they come."""
        typed = [(row.name, *sorted(_as_typed(row))) for row in self._rows]
        different = dict.fromkeys(typed)
        words = dict(zip(different, told_apart([key[0] for key in different]), strict=True))
        first: dict[str, int] = {}
        repeats = [
            at
            for at, row in enumerate(self._rows)
            if first.setdefault(row.name, at) != at
            and ("copies" in row.cells or typed[at] != typed[first[row.name]])
        ]
        for at in repeats[:1]:
            row, earlier = self._rows[at], first[self._rows[at].name]
            more = f", and {len(repeats) - 1:,} more names come again" if repeats[1:] else ""
            message = f"`{row.title}` is also the name at {_place(self._rows[earlier].span)}{more}"
            hint = f"both are in the game, as `{words[typed[earlier]]}` and `{words[typed[at]]}`"
            if typed[at] == typed[earlier]:
                hint = "their copies are added up"
            self._findings.warn(row.cells["name"].span, message, hint)
        return [words[key] for key in typed]

    def _named(self, key: Scalar) -> list[_Row]:
        for spelling in (with_signs(key.text), title_word(key.text)):
            found = [row for row in self._rows if spelling in (row.name, with_signs(row.title))]
            if found:
                return found
        if title_word(key.text) in self._domains.constants.absent:
            return []
        hint = did_you_mean(title_word(key.text), {row.name for row in self._rows})
        hint = hint or "to add one, write it under `and_rows`"
        raise Mistake(key.span, f"none of these pieces is named `{key.text}`", hint)

    def _change_rows(self) -> None:
        """Defaults fill the blank cells, `changes` have the last word, and `read_as` reads all."""
        defaults = self._cells_of(self._node.section("defaults"))
        known = {*self._keys, *_NO_FIELDS}
        for field in defaults.keys() - {f for row in self._rows for f in row.cells}:
            if field not in self._read and (hint := did_you_mean(field, known - {*defaults})):
                self._findings.warn(self._keys[field].span, f"no row has `{field}`", hint)
        for row in self._rows:
            row.cells = defaults | row.cells
        for key, change in self._node.section("changes"):
            with self._findings.catching():
                cells = self._cells_of(change)
                for field in cells.keys() - known - self._read:
                    hint = did_you_mean(field, known) or "to add it, give it under `defaults`"
                    if longer := longer_names(field, known):
                        hint = f"did you mean {listing(longer)}?"
                    raise Mistake(self._keys[field].span, f"these pieces have no `{field}`", hint)
                for row in self._named(key):
                    row.cells |= cells
                    if not is_blank(cells.get("name")):
                        row.title = self._cells.titles[row.name] = cells["name"].text.strip()
        readings = {with_signs(key.text): value for key, value in self._node.section("read_as")}
        kept = {"name", "text", "tags", *self._ticked_fields()} if readings else ()
        for row in self._rows if readings else ():
            for field, cell in row.cells.items():
                reading = readings.get(with_signs(cell.text))
                if isinstance(reading, Scalar) and field not in kept:
                    row.cells[field] = replace(reading, span=cell.span)

    def _ticked_fields(self) -> list[str]:
        """Where `X` is also an odd cell among others, `read_as` is for that, and not for ticks."""
        texts: dict[str, set[str]] = {}
        for row in self._rows:
            for field, cell in row.cells.items():
                if field not in ("name", "text", "tags") and not is_blank(cell):
                    texts.setdefault(field, set()).add(with_signs(cell.text))
        odd = {text for column in texts.values() if len(column) > 1 for text in column} & TICKS
        return [field for field, column in texts.items() if len(column) == 1 and column <= odd]

    def _counts(self) -> list[int]:
        copies, usual = self._node.get("copies"), 1
        if isinstance(copies, Scalar) and field_name(copies.text) != self._counted_by:
            if hint := did_you_mean(
                copies.text, self._keys.keys() - {*self._cells.constants.names}
            ):
                raise Mistake(copies.span, f"these pieces have no field `{copies.text}`", hint)
            usual = self._cells.count(copies)
        for key, count in copies if isinstance(copies, Mapping) else ():
            for row in self._named(key):
                row.cells["copies"] = leaves(count)[0]
        counts = []
        for row in self._rows:
            counts.append(usual)
            with self._findings.catching():
                if not is_blank(cell := row.cells.get("copies")) and cell:
                    counts[-1] = self._cells.count(cell)
        return counts

    def _columns(self) -> Iterator[tuple[str, list[Single]]]:
        yield "name", [row.name for row in self._rows]
        for field, key in self._keys.items():
            if field in _NO_FIELDS:
                continue
            cells = [row.cells.get(field) for row in self._rows]
            is_read = field in self._read
            values = self._cells.column(field, cells, is_read)
            are_numbers = any(type(value) is int for value in values)
            if are_numbers and is_read and None in cells:
                row = self._rows[cells.index(None)]
                message = f"`{row.title}` has no `{field}`, so a rule that needs a number will fail"
                hint = f"write `defaults: {{{field}: 0}}`, or `none` if the rules test for that"
                self._findings.warn(row.span, message, hint)
            if (
                COUNTS.fullmatch(field)
                and are_numbers
                and not is_read
                and "copies" not in self._keys
            ):
                message = f"`{field}` is only a field here, so it doesn't say how many there are"
                self._findings.warn(key.span, message, f"to count by it, write `copies: {field}`")
            if _LIKE_A_TEXT.fullmatch(field) and not is_read and "text" not in self._keys:
                self._warn_of_text(key, cells)
            if any(value is not None for value in values):
                yield field, values

    def _warn_of_text(self, key: Scalar, cells: list[Scalar | None]) -> None:
        if any(cell and len(cell.text.split()) > 2 for cell in cells):
            heading = key.span.text
            message = f"`{heading}` is only a field here, so it is not the cards' text"
            hint = f"call it `text`, or write `columns: {{{heading}: text}}` beside `from`"
            self._findings.warn(key.span, message, hint)

    def _tags(self, row: _Row) -> tuple[str, ...]:
        cell = row.cells.get("tags")
        typed = BETWEEN_TAGS.split(cell.text.strip("[]")) if cell and not is_blank(cell) else []
        tags = (tag.strip().strip("'\"") for tag in typed)
        return tuple(dict.fromkeys(self._cells.symbol(tag) for tag in tags if tag))

    def _warn_of_joined_tags(self, tags: list[tuple[str, ...]], known: set[str]) -> None:
        for row, own in zip(self._rows, tags, strict=True):
            for tag in own:
                typed = self._cells.titles[tag]
                if " " in typed and not known.isdisjoint(map(slug, typed.split())):
                    hint = "put commas between tags, or `_` between the words of one"
                    self._findings.warn(row.cells["tags"].span, f"`{typed}` is one tag", hint)
                    return

    def _warn_of_rows_that_are_no_pieces(self) -> None:
        bare = [row for row in self._rows if len(row.cells) == 1]
        is_odd = len(self._keys) > 2 and 3 * len(bare) < len(self._rows)
        suspects = bare[:1] if is_odd and not self._node.get("defaults") else []
        suspects += [row for row in self._rows[-3:] if row.name in TOTALS]
        for row in suspects:
            message = f"`{row.title}` is read as a piece, though it looks like a note or a total"
            self._findings.warn(row.span, message, "if it is none, delete its row")


def _entries(row: Node) -> tuple[tuple[Scalar, Node], ...]:
    """A plain title is short for a row that has only that."""
    return row.entries if isinstance(row, Mapping) else ((Scalar("name", "name", row.span), row),)


def _as_typed(row: _Row) -> Iterator[str]:
    for field, cell in row.cells.items():
        if field not in ("name", "copies"):
            number = whole(cell.text)
            yield f"{field} {cell.text.lower() if number is None else number}"


def _place(span: Span) -> str:
    return f"{span.file.name}:{span.line}"
