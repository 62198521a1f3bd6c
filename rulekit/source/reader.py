"""The one strict YAML loader: text in, a tree with positions out. JSON is read as YAML."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from rulekit import limits
from rulekit.diagnostics import Diagnostic, SourceFile, Span
from rulekit.errors import RulesetError
from rulekit.source import slips
from rulekit.source.charsets import clean, decode, read_bytes
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.scalars import mask_surrogates, read_scalar
from rulekit.source.syntax_errors import TOO_DEEP, explain, offset_of, reserved_start
from rulekit.source.writer import dump_data

# Only the parser is used, so no tag can construct anything.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ANCHOR = re.compile(r"&[\w-]+(?:[ \n]+|#.*)*+")


def read_file(path: Path, warnings: list[Diagnostic] | None = None) -> Node:
    warnings = [] if warnings is None else warnings
    return read_text(decode(read_bytes(path), str(path), warnings), str(path), warnings)


def read_text(text: str, name: str = "<text>", warnings: list[Diagnostic] | None = None) -> Node:
    """The tree of a document. Doubts that don't stop the reading are added to `warnings`."""
    builder = _Builder(clean(text, name))
    root = builder.document()
    if warnings is not None:
        warnings.extend(builder.warnings)
    return root


def from_data(data: object, name: str = "<data>") -> Node:
    """The tree of plain Python data. It is written out first, so errors have a line to show."""
    return read_text(dump_data(data, name), name)


def _events(text: str) -> Iterator[Any]:
    loader: Any = _LOADER(text)
    try:
        yield from iter(loader.get_event, None)
    except (ValueError, OverflowError):
        # Without libyaml, PyYAML hands a code past the end of Unicode straight to `chr`.
        raise yaml.MarkedYAMLError(problem="bad escape", problem_mark=loader.get_mark()) from None
    finally:
        loader.dispose()


class _Anchor(NamedTuple):
    node: Node
    span: Span
    values: int
    characters: int
    height: int


class _Builder:
    """Builds the tree from the parser's events, so that limits hold before the work is done."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.masked = mask_surrogates(file.text)
        self.events: Iterator[Any] = _events(self.masked)
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.anchors: dict[str, _Anchor] = {}
        self.aliased: set[str] = set()
        self.verbatim: list[Span] = []
        self.last: Span | None = None
        self.forgot_bar = False
        self.muted = False
        self.values = self.characters = self.aliases = self.deepest = 0

    def document(self) -> Node:
        try:
            root = self._root()
        except yaml.MarkedYAMLError as error:
            found = explain(error, self.file, self.last)
            odd = self._odd_spaces(found.span.line + 1)
            # A slip that was already found is the likelier cause.
            explained = self.forgot_bar or any(e.span.line == found.span.line for e in self.errors)
            raise RulesetError(odd or self.errors + ([] if explained else [found])) from None
        for name, anchor in self.anchors.items():
            if name not in self.aliased and isinstance(anchor.node, Scalar):
                self._note(reserved_start(anchor.span))
        if errors := self._odd_spaces(len(self.file.line_starts)) or self.errors:
            raise RulesetError(errors)
        return root

    def _root(self) -> Node:
        root: Node = Scalar(None, "", Span(self.file, 0, 0))
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self.events), (), None, False)
                if _is_blank(root):
                    root = node
                elif not _is_blank(node):
                    message = "`---` starts a second document, and a file holds only one"
                    raise self._stop(self._span(event), message, "delete this line")
        return root

    def _node(self, event: Any, path: tuple[str, ...], key: Scalar | None, flow: bool) -> Node:
        span = self._span(event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), span, len(path))
        if event.tag is not None:
            raise RulesetError([*self.errors, reserved_start(span)])
        before = self.values, self.characters, self.deepest
        self.deepest = 0
        self._count(span, 1, len(getattr(event, "value", "")), len(path))
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, span)
            if not event.style:
                self._check_plain(node, path, key, flow)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._sequence(span, path, bool(event.flow_style))
        else:
            node = self._mapping(span, path, key, bool(event.flow_style))
        if event.anchor:
            sizes = self.values - before[0], self.characters - before[1], self.deepest - len(path)
            self.anchors[event.anchor] = _Anchor(node, span, *sizes)
        self.deepest = max(self.deepest, before[2])
        return node

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if event.anchor and (mark := _ANCHOR.match(self.file.text, span.start, span.end)):
            span = Span(self.file, mark.end(), span.end)
        scalar = read_scalar(event.value, event.style, span, self.masked)
        self.last = scalar.span
        if event.style:
            self.verbatim.append(scalar.span)
        return scalar

    def _check_plain(
        self, value: Scalar, path: tuple[str, ...], key: Scalar | None, flow: bool
    ) -> None:
        if key and len(value.runs) > 1 and "\n" in value.span.text and slips.holds_statements(path):
            self._forgotten_bar(key)
        else:
            self._note(slips.slip_in_value(value, path, flow))

    def _sequence(self, start: Span, path: tuple[str, ...], flow: bool) -> Sequence:
        items = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self._node(event, (*path, "-"), None, flow))
        return Sequence(tuple(items), self._until(start, event, flow))

    def _mapping(
        self, start: Span, path: tuple[str, ...], owner: Scalar | None, flow: bool
    ) -> Mapping:
        entries: dict[str, tuple[Scalar, Node]] = {}
        muted, previous = self.muted, None
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self._key(event, len(path) + 1)
            first_of_block = not entries and not flow and slips.holds_statements(path)
            if owner and first_of_block and slips.could_be_statement(key):
                self._forgotten_bar(owner)
                self.muted = True
            value = self._node(next(self.events), (*path, key.text), key, flow)
            if flow and _is_blank(value):
                self._note(slips.entry_without_colon(key, previous))
            elif key.text in entries:
                self._note(duplicate(key, entries[key.text][0], key.text))
            entries.setdefault(key.text, (key, value))
            previous = value.span
        self.muted = muted
        return Mapping(_with_inherited(entries), self._until(start, event, flow))

    def _key(self, event: Any, depth: int) -> Scalar:
        span = self._span(event)
        if not isinstance(event, yaml.ScalarEvent):
            message = "a key must be a name, not a list, a mapping or an alias"
            raise self._stop(span, message, f"if this is text, {slips.QUOTE_IT}")
        if event.tag is not None or event.anchor:
            raise RulesetError([*self.errors, reserved_start(span)])
        self._count(span, 1, len(event.value), depth)
        key = self._scalar(event, span)
        if not event.style:
            self._note(slips.slip_in_key(key))
        return key

    def _alias(self, name: str, span: Span, depth: int) -> Node:
        anchor = self.anchors.get(name)
        if anchor is None:
            message = f"`*{name}` repeats a value marked `&{name}`, and there is none before it"
            raise self._stop(span, message, f"if this is text, {slips.QUOTE_IT}")
        self.aliased.add(name)
        self.aliases += 1
        if self.aliases > limits.FILE_ALIASES:
            raise self._stop(span, f"this file has more than {limits.FILE_ALIASES:,} aliases")
        self._count(span, anchor.values, anchor.characters, depth + anchor.height)
        self.last = span
        return anchor.node

    def _count(self, span: Span, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > limits.FILE_NESTING:
            raise self._stop(span, TOO_DEEP)
        if self.values > limits.FILE_VALUES:
            hint = "an alias counts as all that it stands for" if self.aliases else None
            raise self._stop(span, f"this file has more than {limits.FILE_VALUES:,} values", hint)
        if self.characters > limits.FILE_BYTES:
            message = f"aliases make this file longer than {limits.FILE_BYTES:,} characters"
            raise self._stop(span, message)

    def _odd_spaces(self, last_line: int) -> list[Diagnostic]:
        """No-break spaces where YAML wants a space. Inside quotes and blocks they are text."""
        starts = [span.start for span in self.verbatim]

        def is_layout(span: Span) -> bool:
            index = bisect_right(starts, span.start) - 1
            return span.line <= last_line and (index < 0 or self.verbatim[index].end <= span.start)

        found = filter(is_layout, slips.odd_spaces_in_layout(self.file))
        return [slips.odd_space(span) for span in islice(found, limits.ERRORS_SHOWN)]

    def _forgotten_bar(self, key: Scalar) -> None:
        self.forgot_bar = True
        self._note(slips.forgotten_bar(key))

    def _note(self, found: Diagnostic | None) -> None:
        if found and not self.muted:
            kept = self.errors if found.severity == "error" else self.warnings
            if len(kept) < limits.ERRORS_SHOWN:
                kept.append(found)

    def _stop(self, span: Span, message: str, hint: str | None = None) -> RulesetError:
        return RulesetError([*self.errors, Diagnostic(span, message, hint)])

    def _span(self, event: Any) -> Span:
        file = self.file
        return Span(file, offset_of(event.start_mark, file), offset_of(event.end_mark, file))

    def _until(self, start: Span, closing: Any, flow: bool) -> Span:
        end = self._span(closing).end if flow or self.last is None else self.last.end
        self.last = Span(self.file, end, end) if flow else self.last
        return Span(self.file, start.start, max(end, start.start))


def duplicate(key: Scalar, first: Scalar, name: str) -> Diagnostic:
    hint = f"the first is on line {first.span.line}: join the two, or rename one"
    return Diagnostic(key.span, f"`{name}` is given twice", hint)


def _is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None and not node.text


def _with_inherited(entries: dict[str, tuple[Scalar, Node]]) -> tuple[tuple[Scalar, Node], ...]:
    """YAML's `<<: *other` takes over the entries that a mapping doesn't give itself."""
    if "<<" in entries and entries["<<"][0].span.text == "<<":
        key, value = entries.pop("<<")
        for parent in value.items if isinstance(value, Sequence) else (value,):
            if not isinstance(parent, Mapping):
                raise RulesetError([Diagnostic(key.span, "`<<` needs a mapping to copy from")])
            for entry in parent:
                entries.setdefault(entry[0].text, entry)
    return tuple(entries.values())
