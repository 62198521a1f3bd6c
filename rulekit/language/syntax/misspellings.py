"""What to tell an author whose line does not parse."""

import re
import unicodedata
from collections.abc import Collection

from lark import Token

from rulekit.diagnostics import did_you_mean
from rulekit.source.titles import RESERVED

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
_IN_OTHER_WORDS = {
    **dict.fromkeys(("put", "give", "draw", "deal", "place", "discard", "remove"), _FORMS["move"]),
    **dict.fromkeys(("print", "tell", "announce"), _FORMS["say"]),
    **dict.fromkeys(("set", "add", "subtract", "increase"), "NAME = VALUE` or `NAME += NUMBER"),
    **dict.fromkeys(("when", "unless"), _FORMS["if"]),
    "roll": "roll(DIE)",
}
_MISSED_TURN = re.compile(r"\b(skip|miss|lose)e?s? [\w'’ .]*\b(turn|go)\b")
_HOW_TO_WAIT = (
    "put `waits: {per: player, start: false}` under `vars`, and write `PLAYER.waits = true` here. "
    "Then, `before` the rule for a turn, write `if PLAYER.waits:`, "
    "and under it `PLAYER.waits = false` and `return`"
)
_WORDS = ("NAME", "INT", "STRING")
_AFTER_A_PLAYER = {"wins": "win {}", "win": "win {}", "loses": "eliminate {}"}
_SIGNS = {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_CHARACTERS = {
    "'": 'put text in double quotes: "like this"',
    "!": "write `not`, or `!=` for `is not`",
    "&": "write `and`",
    "|": "write `or`",
    ";": "put each statement on a line of its own",
    "{": "a block is marked by a `:` and indented lines, and a list by [square brackets]",
    "…": "write two dots for a range: `1..6`",
    "–": "write a plain `-` for minus, or two dots for a range: `1..6`",
    "—": "write a plain `-` for minus",
    "−": "write a plain `-` for minus",
}


def about_meaning(line: str) -> str | None:
    """For a wish that takes more than one line of rules."""
    return _HOW_TO_WAIT if _MISSED_TURN.search(line[:200]) else None


def about_character(text: str, at: int) -> Advice:
    char = text[at]
    owner = re.search(r"\w+$", text[max(0, at - 80) : at])
    if owner and (thing := re.match(r"['’]s (\w+)", text[at:])):
        return "a rule says whose with a dot", f"write `{owner[0]}.{thing[1]}`"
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
    if sign := _SIGNS.get(char):
        return f"in a rule, `{char}` is written `{sign}`", f"write `{sign}`"
    return f"`{char}` has no meaning in a rule", _CHARACTERS.get(char)


def about_token(
    token: Token, line: list[Token], rest: str, expected: Collection[str], block: bool
) -> tuple[Token, Advice]:
    """The token to blame. `line` came before the unexpected one, and the text `rest` after it."""
    opened: list[Token] = []
    for earlier in line:
        opened += [earlier] if earlier in ("(", "[") else []
        opened = opened[:-1] if earlier in (")", "]") else opened
    is_past_the_line = not token or token == ":" or (line and token.line != line[-1].line)
    if opened and is_past_the_line:
        closer = ")" if opened[-1] == "(" else "]"
        return opened[-1], (f"a `{opened[-1]}` is never closed", f"add the missing `{closer}`")
    if advice := _about_other_languages(token, line, rest, expected):
        return token or line[-1], advice
    if block and len(line) == 1 and line[0].type == "NAME" and token.type in _WORDS:
        return line[0], _about_opening(line[0], token)
    return token if token or not line else line[-1], _about_order(token, line, expected, block)


def _about_other_languages(
    token: Token, line: list[Token], rest: str, expected: Collection[str]
) -> Advice | None:
    """Habits from English, from school and from programming."""
    first, previous = (line[0], line[-1]) if line else ("", "")
    if token == "=" and rest[:1] in ("<", ">"):
        return f"`={rest[0]}` is written the other way round", f"write `{rest[0]}=`"
    if token == "/" and (previous == "/" or rest[:1] == "/"):
        return "`//` has no meaning in a rule", "a comment starts with `#`, and `/` divides"
    if token in ("+", "-") and rest.strip() == token:
        return f"there is no `{token}{token}`", f"write `{token}= 1`"
    if token == "x" and "TIMES" in expected and len(line) > 1:
        return "`x` doesn't multiply", "write `*`"
    if token == "(" and line[-2:-1] == ["."]:
        return f"`.{previous}` takes no brackets", "leave them out"
    if not token and previous == ".":
        return "a line of rules has no full stop", "delete it, or name a field after it"
    if first == "say" and token in ("+", ",") and line[-1].type == "STRING":
        return "texts can't be joined", 'put a value in braces: "like {this}"'
    if first == "move" and token == "from":
        return "`move` needs no `from`", "name the piece and its new place: `move PIECES to PLACE`"
    if first == "move" and len(line) == 2 and previous.isdigit() and token.type == "NAME":
        hint = f"take them from a pile: `move top(PILE, {previous}) to PLACE`"
        return "`move` must know which pieces", hint
    if token == "in" and len(line) == 1 and re.search(r"\b(must|may|race to)\b", rest):
        hint = "write `(q in players where CONDITION) must ACTION`, or `p.others` for all but one"
        return "the players who are asked need brackets round them here", hint
    if previous == "else" and "STRING" in expected:
        return "the reason after `else` is a text", 'put it in double quotes: else "like this"'
    return None


def _about_opening(first: Token, second: Token) -> Advice:
    """A line that begins with two words, and is no statement."""
    hint = "a line can `move`, `say`, set a var with `=`, ask with `must` or `may`, or run a rule"
    if first == "end":
        hint = "`end` alone ends the game, and `return` leaves this rule"
    elif form := _FORMS.get(first) or _IN_OTHER_WORDS.get(first.lower()):
        hint = f"write `{form}`"
    elif form := _AFTER_A_PLAYER.get(second):
        hint = f"write `{form.format(first)}`"
    elif near := did_you_mean(first, _FORMS):
        hint = near
    elif did_you_mean(second, ("must", "may", "race")) or second in ("can", "should"):
        hint = "write `PLAYERS must ACTION`, `PLAYERS may ACTION` or `PLAYERS race to ACTION`"
    return f"no statement begins with `{first} {second}`", hint


def _about_order(token: Token, line: list[Token], expected: Collection[str], block: bool) -> Advice:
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
    if not line:
        return "there is nothing here", "write an expression, or delete the key"
    if line[0] in ("if", "elif", "else", "for", "while", "repeat") or line[0] == "take":
        if "COLON" in expected or (form and "NAME" not in expected and len(line) > 3):
            return "this line needs a `:` at its end", form
    elif "if" in line and "else" not in line:
        return "this `if` has no `else`", "write `A if CONDITION else B`"
    return "this line ends too early", form
