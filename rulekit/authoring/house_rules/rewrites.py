"""Changes lines of a game in the text of a draft. Those of another file are replaced or copied."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.house_rules.consequences import under
from rulekit.authoring.house_rules.short_edits import edits_between
from rulekit.authoring.service import Draft
from rulekit.authoring.yaml_edits import value_at, with_value
from rulekit.diagnostics import Span
from rulekit.errors import BadRequest
from rulekit.language.declarations.outline import Entry
from rulekit.language.syntax.tree import Syntax
from rulekit.source.line_edits import Spliced
from rulekit.source.names import bare_name
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, leaves, to_data
from rulekit.source.reader import read_text

KeyPath = tuple[str, ...]
Extent = tuple[Span, Span]
"""Its first part and its last, which a `replace` may have put in different files."""
Replacement = tuple[Extent, str]

_ADDED_UP = ("before", "after", "and_when")
"""Variants add to these, so they can't replace what another file has there."""
_PLAYED = ("rules", "actions", "define", "pieces", "invariants", "before", "after")
_WITH_BLOCKS = ("if", "for", "while", "repeat", "turns", "suite")
_REASON = re.compile(r'\s+else\s*"[^"]*"\s*$')


def extent(first: Syntax, last: Syntax | None = None) -> Extent:
    last = last or first
    while last.kind in _WITH_BLOCKS:
        last = last[-1]
    return first.span, last.span


def words_in(text: str) -> set[str]:
    return {*re.findall(r"\w+", text)}


def home_of(root: Node, span: Span, path: KeyPath = ()) -> tuple[KeyPath, Node] | None:
    """The keys that lead to the value, or the list of values, in which a span lies."""
    if isinstance(root, Mapping):
        found = (home_of(node, span, (*path, key.text)) for key, node in root)
        return next(filter(None, found), None)
    if isinstance(root, Sequence) and path in (("before",), ("after",)):
        return next(filter(None, (home_of(layer, span, path) for layer in root.items)), None)
    return (path, root) if any(_holds(leaf, span) for leaf in leaves(root)) else None


def can_be_rewritten(draft: Draft, span: Span) -> bool:
    """A variant can't copy lines that use the game's private names."""
    root = draft.checked.assembly.root
    home = home_of(root, span)
    if home is None or draft.owns(span):
        return home is not None
    words = re.findall(r"\w+", " ".join([*home[0], *(leaf.text for leaf in leaves(home[1]))]))
    is_public = {line.text for line in root.lines("private")}.isdisjoint(words)
    return is_public and {*home[0]}.isdisjoint(_ADDED_UP)


def is_played(draft: Draft, span: Span) -> bool:
    """Whether it lies in lines that a form can change, and that are no bot's or example's."""
    home = home_of(draft.checked.assembly.root, span)
    return home is not None and home[0][0] in _PLAYED and can_be_rewritten(draft, span)


def replaced(draft: Draft, replacements: Iterable[Replacement]) -> str:
    """A text with several lines is indented as the line that it goes into. With none, that goes."""
    own, merged = read_text(draft.text, str(draft.path)), draft.checked.assembly.root
    homes: dict[KeyPath, tuple[Node, list[Replacement]]] = {}
    for place, new in replacements:
        home = home_of(merged, place[0])
        if home and draft.owns(place[0]) and not isinstance(home[1], Spliced):
            home = home_of(own, place[0])
        if home is None or not can_be_rewritten(draft, place[0]):
            raise BadRequest("a form can't change this line; change it in its own file")
        homes.setdefault(home[0], (home[1], []))[1].append((place, new))
    text = draft.text
    for path, (node, changes) in homes.items():
        if isinstance(node, Scalar) and (path[0] == "rules" or path[::2] == ("actions", "do")):
            text = _with_statements(draft, text, path, node, str(_rewritten(node, changes)))
        elif path[0] == "actions" and path[-1] in ("when", "choose", "afterwards"):
            text = _with_tests(draft, text, path, node, changes)
        else:
            values = [_rewritten(leaf, changes) for leaf in leaves(node)]
            text = with_value(text, path, values if isinstance(node, Sequence) else values[0])
    return text


def _with_statements(draft: Draft, text: str, path: KeyPath, node: Scalar, lines: str) -> str:
    """Under `replace`, unless all the lines are no longer than that."""
    base = node
    while isinstance(base, Spliced) and draft.owns(base.new.span):
        base = base.base
    edits = edits_between(base.text, lines)
    size = sum(1 + (part or "").count("\n") for edit in edits for part in edit.values())
    if base is node and (draft.owns(node.span) or lines.count("\n") < size):
        return with_value(text, path, lines)
    name = bare_name(path[1])
    key = _key(draft.checked, path[0], name)
    spellings = (key, name, f"{path[0]}.{name}", path[1])
    key = next((k for k in spellings if base is not node and value_at(text, ("replace", k))), key)
    return with_value(text, ("replace", key), edits[0] if len(edits) == 1 else edits)


def _with_tests(
    draft: Draft, text: str, path: KeyPath, node: Node, changes: list[Replacement]
) -> str:
    is_a_copy, values = not draft.owns(node.span), []
    for leaf in leaves(node):
        value = _rewritten(leaf, changes)
        if is_a_copy and isinstance(value, str) and value != leaf.value:
            # The game's reason for a refusal was for the old condition.
            value = _REASON.sub("", value)
        values += [value] * (value != "true")
    text = with_value(text, path, values if values[1:] else next(iter(values), True))
    if is_a_copy and values:
        # This says that the game's own conditions are meant to go.
        text = with_item(text, ("remove",), f"actions.{bare_name(path[1])}.{path[-1]}")
    return text


def _key(game: Annotated, section: str, heading: str) -> str:
    is_ambiguous = bare_name(heading) in game.outline.rules.keys() & game.outline.actions
    return f"{section}." * is_ambiguous + heading


def with_item(text: str, path: KeyPath, item: str) -> str:
    """Under a key that takes one item or a list."""
    old = [to_data(leaf) for leaf in leaves(value_at(text, path)) if leaf.value is not None]
    return with_value(text, path, item if not old else [*dict.fromkeys([*old, item])])


def attached(game: Annotated, text: str, when: str, section: str, entry: Entry, lines: str) -> str:
    """With lines `before` or `after` a rule or an action."""
    path = (when, _key(game, section, entry.heading))
    if isinstance(value_at(text, path[:1]), Sequence):
        raise BadRequest(f"a form can't add to a list under `{when}`; add the lines in the file")
    old = value_at(text, path)
    earlier = old.text.rstrip("\n") + "\n" if isinstance(old, Scalar) and old.text else ""
    return with_value(text, path, f"{earlier}{lines}\n")


def text_at(draft: Draft, place: Extent) -> str:
    """With the indentation of the first line taken off the others."""
    leaf = next(each for each in leaves(draft.checked.assembly.root) if _holds(each, place[0]))
    start, end = _offsets(leaf, place)
    before = leaf.text[:start].rpartition("\n")[2]
    indent = len(before) - len(before.lstrip(" "))
    return re.sub(rf"\n {{0,{indent}}}", "\n", leaf.text[start:end])


def guarded(condition: str, lines: str) -> str:
    return under(f"if {condition}", lines) if condition else lines


def _holds(leaf: Scalar, span: Span) -> bool:
    return leaf.offset_of(span) is not None


def _rewritten(leaf: Scalar, changes: list[Replacement]) -> object:
    own = [(_offsets(leaf, place), new) for place, new in changes if _holds(leaf, place[0])]
    text = leaf.text
    for (start, end), new in sorted(own, reverse=True):
        if not new:
            text = (text[:start].rstrip(" ") + text[end:].partition("\n")[2]).strip(
                "\n"
            ) or "return"
            continue
        text = text[:start].rstrip(" ") + "".join(_laid_out(text, start, new)) + text[end:]
    if not own:
        return leaf.value
    if text.removeprefix("-").isdecimal():
        return int(text)
    return text.rstrip("\n") + "\n" * ("\n" in text)


def _laid_out(text: str, start: int, new: str) -> Iterator[str]:
    """From the last character before `start` that is no space."""
    before = text[:start].rpartition("\n")[2]
    indent = " " * (len(before) - len(before.lstrip(" ")))
    is_a_block = "\n" in new or new.startswith(("if ", "for ", "repeat "))
    if before.rstrip().endswith(":") and is_a_block:
        # It follows a colon, where only one short statement may stand.
        yield "\n" + textwrap.indent(new, indent + "  ")
    else:
        yield before[len(before.rstrip(" ")) :] + new.replace("\n", f"\n{indent}")


def _offsets(leaf: Scalar, place: Extent) -> tuple[int, int]:
    if not leaf.runs:
        return 0, len(leaf.text)
    first, last = place
    at = last.start + len(last.text.rstrip()) - 1
    return leaf.offset_of(first) or 0, (leaf.offset_of(Span(last.file, at, at)) or 0) + 1
