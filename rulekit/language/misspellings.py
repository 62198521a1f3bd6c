"""What to tell an author whose line does not parse."""

import re
import unicodedata
from collections.abc import Collection

from lark import Token

from rulekit.diagnostics import did_you_mean
from rulekit.language.syntax import RESERVED

Advice = tuple[str, str | None]

_FORMS = {
    "move": "move PIECES to PLACE",
    "swap": "swap PIECE with PIECE",
    "shuffle": "shuffle ZONE",
    "show": "show PIECES to PLAYERS",
    "say": 'say "some text"',
    "let": "let NAME = VALUE",
    "for": "for NAME in COLLECTION:",
    "while": "while CONDITION:",
    "repeat": "repeat NUMBER:",
    "take": "take turns as NAME:",
    "if": "if CONDITION:",
    "elif": "elif CONDITION:",
    "else": "else:",
    "win": "win PLAYERS",
    "eliminate": "eliminate PLAYER",
}
_CHARACTERS = {
    "'": 'put text in double quotes: "like this"',
    "!": "write `not`, or `!=` for `is not`",
    "&": "write `and`",
    "|": "write `or`",
    ";": "put each statement on a line of its own",
    "{": "a block is marked by a `:` and indented lines, and a list by [square brackets]",
    "×": "write `*` to multiply",
    "÷": "write `/` to divide",
    "≤": "write `<=`",
    "≥": "write `>=`",
    "≠": "write `!=`",
    "…": "write two dots for a range: `1..6`",
    "–": "write a plain `-` for minus, or two dots for a range: `1..6`",
    "—": "write a plain `-` for minus",
    "−": "write a plain `-` for minus",
}


def about_character(char: str) -> Advice:
    if char in "“”„‘’‚«»":
        return "this is a curly quote", 'retype it as a straight one: "'
    if char == '"':
        return "this text has no closing quote", 'end it with " on the same line'
    if char == "\t":
        return "this is a tab", "use spaces instead"
    if char in "\xa0\u202f\u2007":
        return "this is a no-break space", "retype it as an ordinary space"
    if not char.isprintable() or char.isspace():
        name = unicodedata.name(char, f"U+{ord(char):04X}").lower()
        return f"there is an invisible character here ({name})", "delete it"
    return f"`{char}` has no meaning in a rule", _CHARACTERS.get(char)


def about_token(token: Token, line: list[Token], expected: Collection[str], block: bool) -> Advice:
    """`line` holds the tokens of the same line that came before the unexpected one."""
    first, previous = (line[0], line[-1]) if line else ("", "")
    form = f"the form is `{_FORMS[first]}`" if block and first in _FORMS else None
    if token.type == "_INDENT":
        return "this line is indented, but the one above opens no block", (
            "line it up with the one above, or end that one with `:`"
        )
    if "_INDENT" in expected:
        return "a line that ends in `:` needs indented lines under it", (
            "indent what belongs to it by two spaces"
        )
    if token.type in ("_NL", "$END", "_DEDENT"):
        return _about_early_end(line, expected, form)
    if token == "=":
        if previous in ("*", "/"):
            return f"there is no `{previous}=`", f"write it out: `x = x {previous} 2`"
        if "COMPARE" in expected:
            return "`=` sets a value, and can't stand in a condition", "to compare, write `==`"
    if token == "==" and "EQUAL" in expected:
        return "`==` compares, and changes nothing", "to set a value, write `=`"
    if token == "if" and previous == "else" and len(line) == 1:
        return "`else if` is one word here", "write `elif`"
    if token in ("else", "elif") and not line:
        return f"this `{token}` has no `if` before it", "line it up with its `if`"
    if token.type == "COMPARE" and any(earlier.type == "COMPARE" for earlier in line):
        return "comparisons can't be chained", "join them with `and`: `1 < x and x < 5`"
    if token.type == "INT" and previous == "." and line[-2].type == "INT":
        return "numbers in rules are whole", "count in a smaller unit, or write a range as `1..6`"
    if token.type == "STRING":
        return "quoted text can only be said, or be the reason after `else`", (
            f"a symbol needs no quotes: write {token[1:-1]}"
            if re.fullmatch(r'"\w+"', token)
            else form
        )
    if token in RESERVED and "NAME" in expected and previous in (".", "let", "for", "as"):
        return f"`{token}` is a word of the language, so it can't be a name", "choose another name"
    if block and len(line) == 1 and line[0].type == "NAME":
        hint = did_you_mean(first, _FORMS) or (
            "write `PLAYERS must ACTION`, `PLAYERS may ACTION` or `PLAYERS race to ACTION`"
            if did_you_mean(token, ("must", "may", "race")) or token in ("can", "should")
            else f"to run a rule, put its values in brackets: `{first}({token})`"
        )
        return f"no statement begins with `{first} {token}`", form or hint
    if token in ("is", "equals"):
        return f"`{token}` is not a word of the language", "to compare, write `==` or `!=`"
    if token == "then":
        return "`then` is not a word of the language", "end the line with `:` instead"
    if block and len(line) > 1 and token in (*_FORMS, "end") and "_NL" in expected:
        return f"`{token}` can't follow here", (
            "put each statement on a line of its own, in a block that starts with `|`"
        )
    return f"`{token}` can't follow here" if line else f"a line can't begin with `{token}`", form


def _about_early_end(line: list[Token], expected: Collection[str], form: str | None) -> Advice:
    for opener, closer in ("()", "[]"):
        if line.count(opener) > line.count(closer):  # type: ignore[arg-type]
            return f"a `{opener}` is never closed", f"add the missing `{closer}`"
    if not line:
        return "there is nothing here", "write an expression, or delete the key"
    if line[0] in ("if", "elif", "else", "for", "while", "repeat") or line[0] == "take":
        if "COLON" in expected or (form and "NAME" not in expected and len(line) > 3):
            return "this line needs a `:` at its end", form
    elif "if" in line and "else" not in line:
        return "this `if` has no `else`", "write `A if CONDITION else B`"
    return "this line ends too early", form
