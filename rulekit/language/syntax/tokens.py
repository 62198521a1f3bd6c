"""Between lexer and parser: indentation, and words that are keywords only in their place."""

from collections.abc import Callable, Iterator

from lark import Token

_OPENERS = frozenset(
    {"while", "repeat", "take", "let", "move", "swap", "shuffle", "show", "say", "eliminate", "win"}
)
_JUMPS = frozenset({"again", "break", "continue", "return", "end"})
_JOINERS = frozenset({"turns", "as", "with", "race"})
_AFTER_A_SUBJECT = frozenset({"=", "+=", "-=", ".", "must", "may"})
_LINE_STARTS = frozenset({"_NL", "_INDENT", "_DEDENT", "COLON"})


class UnevenIndent(Exception):
    def __init__(self, offset: int) -> None:
        self.offset = offset


def in_lines(tokens: list[Token], end: int) -> list[Token]:
    """A block's tokens, with every line ended and every change of indentation marked."""
    result: list[Token] = []
    indents: list[int] = []
    open_brackets = 0
    line_is_new = True
    for token in tokens:
        if token.type == "_NL":
            if not open_brackets and not line_is_new:
                result.append(_marker("_NL", token.start_pos or 0))
                line_is_new = True
            continue
        if line_is_new:
            result.extend(_indentation(indents, token))
            line_is_new = False
        open_brackets += (token in ("(", "[")) - (token in (")", "]") and open_brackets > 0)
        result.append(token)
    end = (result[-1].end_pos or 0) if result else end
    if not line_is_new:
        result.append(_marker("_NL", end))
    return result + [_marker("_DEDENT", end) for _ in indents[1:]]


def with_keywords(tokens: list[Token], accepts: Callable[[str], bool]) -> Iterator[Token]:
    """The tokens one by one. `accepts` says whether the parser could take a type of token next."""
    for at, token in enumerate(tokens):
        keyword = _keyword(tokens, at, accepts) if token.type == "NAME" else None
        yield token.update(type=keyword) if keyword else token


def _marker(kind: str, offset: int) -> Token:
    return Token(kind, "", offset, 1, 1, 1, 1, offset)


def _indentation(indents: list[int], first: Token) -> Iterator[Token]:
    column, offset = first.column or 0, first.start_pos or 0
    if not indents:
        indents.append(column)
    elif column > indents[-1]:
        indents.append(column)
        yield _marker("_INDENT", offset)
    while column < indents[-1] and len(indents) > 1:
        indents.pop()
        yield _marker("_DEDENT", offset)
    if column != indents[-1]:
        raise UnevenIndent(offset)


def _keyword(tokens: list[Token], at: int, accepts: Callable[[str], bool]) -> str | None:
    word, following = tokens[at], tokens[at + 1 : at + 2]
    if not following:
        return None
    after, keyword = following[0], f"_{word.upper()}"
    if word == "secretly" and accepts("SECRETLY") and not accepts("NAME"):
        return "SECRETLY"
    if word in _JOINERS and accepts(keyword):
        return keyword if after == "to" or not accepts("NAME") else None
    if at and tokens[at - 1].type not in _LINE_STARTS:
        return None
    if word in _JUMPS:
        return "JUMP" if after.type == "_NL" and accepts("JUMP") else None
    if word not in _OPENERS or not accepts(keyword) or after in _AFTER_A_SUBJECT:
        return None
    if word == "take":
        return keyword if after == "turns" else None
    is_call = after in ("(", "[") and after.start_pos == word.end_pos
    if after.type == "_NL" or (is_call and word not in ("while", "repeat")):
        return None
    return keyword
