"""Where a cursor stands in a file, judged by indentation alone: the YAML may be broken."""

import re
from dataclasses import dataclass

from rulekit.authoring.service.drafts import Draft, Position, Range
from rulekit.language.syntax.parser import canonical

NAME = r"[^\W\d]\w*"
_KEY = re.compile(r"""\s*(?:- +)?(['"]?)([^\s#'"{\[-][^:#]*?)\1:(?: +|$)""")
_OPENS_A_BLOCK = re.compile(r": +(?:&\S+ +)?[|>][-+0-9]* *(?:#.*)?$")
_IN_BRACES = re.compile(r"""'[^']*'|"[^"]*"|\([^()]*\)|[{}\[\],]|([\w ]+(?:\([\w, ]*\))?): """)
_BINDS = re.compile(rf"\b(?:for|let|as) +({NAME})|(?:choose:|-|\(|\[|,) *({NAME}) +in\b")
_PROSE = ("doc", "about", "name", "text", "because")


@dataclass(frozen=True)
class Cursor:
    path: tuple[str, ...]
    """The keys that lead here. At a key, it doesn't have that one."""
    is_at_a_key: bool
    is_in_a_block: bool
    before: str
    """What stands on the line ahead of the word, from the start of the value."""
    word: str
    range: Range
    """Of the word, which may be empty."""
    entry_line: int
    """Where the rule, the action or the like begins."""

    @property
    def is_in_prose(self) -> bool:
        is_quoted = self.before.count('"') % 2 and self.before.rfind("{") <= self.before.rfind("}")
        is_a_comment = re.search(r"(?:^|\s)#", re.sub(r'"[^"]*"', "", self.before))
        is_text = not self.is_at_a_key and self.path[-1:] and self.path[-1] in _PROSE
        return bool(is_quoted or is_a_comment or is_text)

    @property
    def holds_statements(self) -> bool:
        match self.path:
            case ("rules" | "before" | "after", _) | ("actions", _, "do"):
                return not self.is_at_a_key
            case ("scenarios", _, "given" | "start") | ("replace", _, "old" | "new"):
                return not self.is_at_a_key
            case ("pieces", _, "effects", _, key):
                return not self.is_at_a_key and not key.startswith(("add to", "while in"))
        return False


def cursor_at(draft: Draft, at: Position) -> Cursor:
    at = draft.clamped(at)
    line = draft.lines[at.line]
    start = at.column - len(re.split(r"\W", line[: at.column])[-1])
    end = at.column + len(re.split(r"\W", line[at.column :])[0])
    word, place = (
        canonical(line[start:end]),
        Range(Position(at.line, start), Position(at.line, end)),
    )
    path, entry_line, before = list[str](), at.line, line[:start]
    for number in _ancestors(draft.lines, at.line, min(_indent(line), start)):
        if key := _KEY.match(draft.lines[number]):
            path.append(key[2].strip())
            entry_line = number if len(path) in (2, 4) else entry_line
            if _OPENS_A_BLOCK.search(draft.lines[number]):
                return Cursor(tuple(path), False, True, before.lstrip(), word, place, entry_line)
    if len(path) == 1:
        entry_line = at.line
    key = _KEY.match(before)
    if key is None:
        is_an_item = before.lstrip().startswith("- ")
        value = before.lstrip().removeprefix("- ")
        return Cursor(tuple(path), not is_an_item, False, value, word, place, entry_line)
    path.append(key[2].strip())
    value, is_at_a_key = before[key.end() :], False
    if value.startswith("{"):
        inner, value, is_at_a_key = _in_braces(value)
        path += inner
    return Cursor(tuple(path), is_at_a_key, False, value.lstrip("'"), word, place, entry_line)


def bound_names(draft: Draft, cursor: Cursor) -> dict[str, Range]:
    """The parameters, choices, items and `let`s of the entry, with where each is given."""
    found: dict[str, Range] = {}
    for number in range(cursor.entry_line, cursor.range.start.line + 1):
        line = draft.lines[number]
        spans = [m.span(m.lastindex or 0) for m in _BINDS.finditer(line)]
        if (key := _KEY.match(line)) and (number == cursor.entry_line or not cursor.is_in_a_block):
            brackets = re.compile(NAME).finditer(line, line.find("(") + 1, key.end())
            spans += [name.span() for name in brackets] if "(" in key[2] else []
        for start, end in spans:
            found[canonical(line[start:end])] = Range(
                Position(number, start), Position(number, end)
            )
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _ancestors(lines: list[str], number: int, indent: int) -> list[int]:
    """The lines that this one is indented under, the outermost first."""
    found = []
    # An item of a list may stand as far left as its key.
    indent += lines[number].lstrip().startswith("- ")
    for earlier in range(number - 1, -1, -1):
        text = lines[earlier].lstrip()
        if text and not text.startswith(("#", "- ")) and _indent(lines[earlier]) < indent:
            found.append(earlier)
            indent = _indent(lines[earlier])
    return found[::-1]


def _in_braces(text: str) -> tuple[list[str], str, bool]:
    """The keys that are open at the end of `{a: {b: c`, what follows them, and if a key is due."""
    keys: list[str | None] = []
    brackets, rest = list[str](), 0
    for token in _IN_BRACES.finditer(text):
        is_in_braces = brackets[-1:] == ["{"]
        if token[0] in "{[":
            brackets.append(token[0])
            keys += [None] * (token[0] == "{")
        elif token[0] in "}]" and brackets:
            del keys[len(keys) - (brackets.pop() == "{") :]
        elif token[0] == "," and is_in_braces:
            keys[-1] = None
        elif token[1] and is_in_braces and keys[-1] is None:
            keys[-1] = token[1].strip()
        else:
            continue
        rest = token.end()
    return [key for key in keys if key], text[rest:].lstrip(), keys[-1:] == [None]
