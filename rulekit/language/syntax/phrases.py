"""Turns a line that is written in plain English into the rule that it stands for.

Each pattern matches only what the grammar refuses, mostly two words in a row. No type is known
here: `next player` becomes `player.next`, and the checker then asks who `player` is.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from rulekit.diagnostics import nearest
from rulekit.language.syntax.tree import NUMBER_WORDS
from rulekit.source.titles import RESERVED

_LONGEST_LINE = 200
_OPENERS = (
    *("if", "elif", "else", "for", "while", "repeat", "take", "let"),
    *("move", "swap", "shuffle", "show", "say", "win", "eliminate"),
)
_LINKS = ("is", "are", "has", "have", "with", "then", "of", "into", "onto", "does", "equals")
_NOT_A_NAME = "|".join(sorted({*RESERVED, *_OPENERS, *_LINKS}))
_WORD = rf"(?<![\w.])(?!(?:{_NOT_A_NAME})\b)[^\W\d]\w*+"
_PARTS = {
    "WORD": _WORD,
    "VALUE": _WORD + r"(?:\.\w++|\[[^\[\]]*+\]|\((?:[^()]|\([^()]*+\))*+\))*+",
    "AMOUNT": rf"\b(?:[0-9]++|an?|another|{'|'.join(NUMBER_WORDS)})\b",
    "START": "(?:^|(?<=: ))",
    "GIVE": "(?:move|put|give|draw|deal|place|take|return|add|send|pass)",
    "EVERYONE": "(?:every ?(?:one|body)|(?:each|every) player|all players)",
}
_COMMAND = "START(VALUE) (VALUE)$"
_DISCARD = "START(?:[Dd]iscard|[Tt]hrow away) (?!.* (?:to|if) )(.+?)[.!]?$"
_TEST = "(VALUE) is (not )?(WORD)"
_SOME = r"(?:(VALUE) (loses) )?(?:(AMOUNT) )?\b(SYMBOL)s?\b"
_SOME += r"(?: (?!back)WORD)?(?: from (?:the )?(VALUE))?"
_PLAYER = r"(?:p|me|player|roller|players\[\d\])(?:\.next|\.previous)?"
_ORDINALS = ("first", "second", "third", "fourth")
_COMPARISONS = {
    "(?:at least|(?:more|greater) than or equal to)": ">=",
    "(?:at most|no more than|less than or equal to)": "<=",
    "(?:(?:more|greater|bigger|higher) than|above)": ">",
    "(?:(?:less|fewer|smaller|lower) than|below)": "<",
    "(?:exactly|equal to|same as)": "==",
}

Rewrite = str | Callable[[re.Match[str]], str]


@dataclass(frozen=True)
class Vocabulary:
    """The game's own words."""

    names: Mapping[str, str] = field(default_factory=dict)
    """By their labels too, in lower case and with `_` for a space."""
    rules: Collection[str] = ()
    actions: Collection[str] = ()
    tests: Collection[str] = ()
    """The defines that take one value."""
    supplies: Mapping[str, str] = field(default_factory=dict)
    """For each symbol that is printed on pieces, the zone in which they start."""
    discard: str = ""
    """The pile that `discard` moves to, if the game has one of such a name."""


def reworded(line: str, words: Vocabulary, is_statement: bool, opens_block: bool) -> str:
    """The line with every known turn of phrase replaced. It may still not parse."""
    if len(line) > _LONGEST_LINE:
        return line
    texts: list[str] = []

    def hide(text: re.Match[str]) -> str:
        texts.append(text[0])
        return f'"{len(texts) - 1}"'

    code, sign, comment = re.sub(r'"[^"]*"', hide, _with_quotes(line)).partition(" #")
    code = _with_names(code.split(), words)
    code = re.sub(_spelt_out(_TEST), lambda found: _test(found, words), code)
    if is_statement and (symbols := [re.escape(s) for s in words.supplies if s in code]):
        some = _spelt_out(_SOME).replace("SYMBOL", "|".join(symbols))
        code = re.sub(some, lambda found: _some(found, words), code)
    if is_statement and words.discard and "discard" not in words.rules:
        code = re.sub(_spelt_out(_DISCARD), rf"move \1 to {words.discard}", code)
    for pattern, rewrite in _compiled(is_statement):
        code = pattern.sub(rewrite, code)
    if is_statement:
        code = re.sub(_spelt_out(_COMMAND), lambda found: _command(found, words), code)
    if opens_block and not code.endswith(":"):
        code += ":"
    return re.sub(r'"([0-9]+)"', lambda found: texts[int(found[1])], code + sign + comment)


def _with_names(words: list[str], known: Vocabulary) -> str:
    """Joins the words of a name that the rulebook shows with spaces, as in `cards to win`."""
    code = " ".join(words)
    for name in sorted((name for name in known.names if "_" in name), key=len, reverse=True):
        if (spaced := name.replace("_", " ")) in code.lower():
            code = re.sub(rf"(?i)\b{re.escape(spaced)}\b", known.names[name], code)
    return code


def _test(found: re.Match[str], known: Vocabulary) -> str:
    return f"{found[2] or ''}{found[3]}({found[1]})" if found[3] in known.tests else found[0]


def _some(found: re.Match[str], known: Vocabulary) -> str:
    """`a wood from p.cart` is not just any piece from there."""
    loser, _, amount, word, source = found.groups()
    is_owned = re.search(
        r"\b(?:has|have|is|not|rolls|rolled|than|least|most) $", found.string[: found.start()]
    )
    if not (amount or source) or is_owned:
        return found[0]
    if _number(amount or "1") > 1:
        # This never parses, so no hint offers just any two pieces.
        return "?"
    piece = f"first({source or loser or known.supplies[word]}.{word})"
    return f"move {piece} to {known.supplies[word]}" if loser else piece


def _command(found: re.Match[str], known: Vocabulary) -> str:
    """`unload p` and `p unloads` run a rule, and `p loads` asks for an action."""
    first, second = found[1], found[2]
    if first in known.rules:
        return f"{first}({second})"
    for verb in (second, second.removesuffix("s"), second.removesuffix("es")):
        if verb in known.actions:
            return f"{first} must {verb}"
        if verb in known.rules and first != "end":
            return f"{verb}({first})"
    return found[0]


def _with_quotes(line: str) -> str:
    """What is said comes first, so that no other pattern touches its words."""
    line = re.sub("[“”„«»]", '"', line)
    if branch := re.fullmatch(
        r'(?i)((?:if|elif|else|otherwise)\b[^"]*?(?::|,| then) )(say\b.*)', line
    ):
        return _with_quotes(branch[1]) + _with_quotes(branch[2])
    line = re.sub(r"(?i)^(?:say|print|announce|shout)\b:? ?(?:\((.*)\)$)?", r"say \1", line)
    if '"' not in line:
        line = re.sub(r"(?<!\w)['‘]([^'‘’]*(?:['’]\w[^'‘’]*)*)['’](?!\w)", r'"\1"', line)
    if line.startswith("say ") and '"' not in line:
        return f'say "{line[4:].strip()}"'
    if joined := re.fullmatch(r'say ((?:"[^"]*"|[\w.]+)(?: ?[+,] ?(?:"[^"]*"|[\w.]+))+)', line):
        parts = re.findall(r'"([^"]*)"|([\w.]+)', joined[1])
        return 'say "' + "".join(f"{{{value}}}" if value else text for text, value in parts) + '"'
    if line.count('"') % 2:
        return line + '"'
    if re.match(r'(?:.*: )?say "|.* else "', line):
        return line
    return re.sub(r'"(\w+)"', r"\1", line)


@cache
def _compiled(is_statement: bool) -> tuple[tuple[re.Pattern[str], Rewrite], ...]:
    table = [*_signs(), *(_openings() if is_statement else _values()), *_nouns(), *_conditions()]
    table += _statements() if is_statement else ()
    return tuple((re.compile(_spelt_out(pattern)), rewrite) for pattern, rewrite in table)


def _spelt_out(pattern: str) -> str:
    return re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern)


def _number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBER_WORDS.get(word, 1)


def _top(amount: str, pile: str) -> str:
    return f"{pile}.top" if _number(amount) == 1 else f"top({pile}, {_number(amount)})"


def _plural(noun: str) -> str:
    return noun.removesuffix("s") + "s"


def _signs() -> Iterator[tuple[str, Rewrite]]:
    yield r"[.!;]$", ""
    yield r" ?(?:&&?) ?", " and "
    yield r" ?(?:\|\|?) ?", " or "
    yield r"=>|≥", ">="
    yield r"=<|≤", "<="
    yield r"<>|≠|=/=|!==", "!="
    yield r"===", "=="
    yield r"!(?=[\w(])", "not "
    yield r"×|(?<=[0-9] )x(?= \w)|(?<=[\w)] )x(?= [0-9])", "*"
    yield r"\b(?:AND|OR|NOT|IN|TO|IS|THEN|MUST|MAY)\b(?= )", lambda found: found[0].lower()
    yield r"(?<=\w)['’]s (?=\w)", "."
    yield r"\b(is|does|has|do)n['’]?t\b", r"\1 not"


def _openings() -> Iterator[tuple[str, Rewrite]]:
    yield r"^[A-Z][A-Za-z]+(?= [\w(\"]|:$)", lambda found: found[0].lower()
    yield r"^(WORD) (?=[\w\"])", _respelt_opener
    yield r"^(?:otherwise|else),? if\b|^else?if\b", "elif"
    yield r"^(?:otherwise|or else|if not)(?=:|$)", "else"
    yield r"^(?:otherwise|else),? (?=\w)", "else: "
    yield r"^(?:when|whenever|only if) ", "if "
    yield r"^unless (.*?):?$", r"if not (\1):"
    yield r"^(?:then|and|also) (?=\w)", ""
    yield r"^((?:el)?if .*?),? then:?$", r"\1:"
    yield r"^((?:el)?if [^:]*?)(?:,? then|,(?![^(\[]*[)\]])) (?=\w)", r"\1: "
    yield r"^(?!(?:el)?if\b)([^:]+) if ((?:(?! else )[^:])+)$", r"if \2: \1"
    yield r"START(?:only|just) (?=(?:the )?VALUE (?:may|must|can|is allowed to) )", ""
    yield r"^for EVERYONE(?=:|$)", "for player in players"
    yield r"^for (?:each|every|all) (?=WORD in )", "for "
    yield r"^(?:repeat|do) (.+?) times\b", r"repeat \1"
    yield r"^(?:(?:repeat|do) )?twice\b", "repeat 2"


def _values() -> Iterator[tuple[str, Rewrite]]:
    """A define or a condition that is written like a rule."""
    yield r"\b(?:return|always) (?=\w)", ""
    yield r"(?i)^(?:only )?(?:if|when) ((?:(?! then | else |: ).)*?):?$", r"\1"
    yield (
        r"(?i)^if (.+?)(?:,? then|[:,]) (.+?),? (?:(?:else|otherwise) if|elif) ",
        r"\2 if \1 else if ",
    )
    yield (
        r"(?i)(?:^|(?<= else ))if (.+?)(?:,? then|[:,]) (.+?),? (?:else|otherwise):? ",
        r"\2 if \1 else ",
    )
    yield r",? otherwise ", " else "


def _respelt_opener(found: re.Match[str]) -> str:
    # A short word is near too much: `hide` is no slip for `while`.
    near = nearest(found[1], _OPENERS)
    is_slip = near and len(near) > 2 and near[0] == found[1][0] and len(found[1]) <= len(near) + 1
    is_subject = re.match(r"(?:must|may|race|in)\b", found.string[found.end() :])
    return f"{near if is_slip and not is_subject else found[1]} "


def _nouns() -> Iterator[tuple[str, Rewrite]]:
    yield r"\b[Pp]layer ([A-Z])\b", lambda found: f"players[{ord(found[1]) - ord('A')}]"
    yield (
        r"\b[Pp]layer ((?!an?\b)AMOUNT)",
        lambda found: f"players[{max(_number(found[1]), 1) - 1}]",
    )
    yield r"(?<![\w.])(?:the|their|his|her|your|its|this|that) (?=WORD)", ""
    yield r"(?<![\w.])my (?=WORD)", "me."
    yield (
        rf"\b({'|'.join(_ORDINALS)}) player\b",
        lambda found: f"players[{_ORDINALS.index(found[1])}]",
    )
    yield r"\blast player\b", "last(players)"
    yield r"\b(next|previous) player\b", r"player.\1"
    yield r"\b(?:(?:all )?other players|every(?:one|body) else)\b", "player.others"
    yield r"\b(?:current|same) player\b", "player"
    yield r"\b(top|bottom)(?: WORD)? (?:of|from) (VALUE)", r"\2.\1"
    yield r"\b(first|last|random) WORD (?:of|from|in|on) (VALUE)", r"\1(\2.pieces)"
    yield r"\ban? (?=random\()", ""
    yield r"\b(?:number|count|amount) of (?:WORD (?:in|on) )?(VALUE)", r"count(\1)"
    yield r"(?<!all )(WORD) of (VALUE)", r"\2.\1"
    yield r"\.(\w+)\(\)", r".\1"


def _conditions() -> Iterator[tuple[str, Rewrite]]:
    yield r"(AMOUNT) or more\b", r"at least \1"
    yield r"(AMOUNT) or (?:less|fewer)\b", r"at most \1"
    yield r"(VALUE) (?:rolls|rolled|throws|threw) (?:an? )?(?!again)(?=\w)", "die.face is "
    yield r"(VALUE) shows (?:an? )?(?=\w)", r"\1 is "
    yield r"(VALUE) (?:does not have|has not|has no)(?: any| an?)? (WORD)", r"\2 not in \1"
    yield r"there (?:is|are) no WORD (?:left )?(?:in|on) (VALUE)", r"\1.empty"
    yield r"there (?:is|are) (.*?AMOUNT) (?:WORD (?:left )?(?:in|on) )?(VALUE)", r"count(\2) is \1"
    yield r"(VALUE) has most (WORD)", r"\1 in best(count(x.\2) for x in players)"
    yield r"(VALUE) has (?:fewest|least) (WORD)", r"\1 in best(-count(x.\2) for x in players)"
    for words, sign in _COMPARISONS.items():
        yield rf"(VALUE) has {words} (AMOUNT) (WORD)", _counted(sign)
        yield rf" (?:is |are |==? |equals )?{words} (?=\w)", f" {sign} "
    yield r"(VALUE) (?:has|have|contains|holds) (?:an? |any |some )?(WORD)(?! WORD)", r"\2 in \1"
    yield r"(VALUE) has (AMOUNT) (WORD)", _counted(">=")
    yield r"(VALUE) (?:is |are )?not (empty|full|out)\b", r"not \1.\2"
    yield r"(VALUE) (?:is|are) (empty|full|out)\b", r"\1.\2"
    yield r"(VALUE) is (even|odd)\b", lambda found: f"{found[1]} % 2 == {int(found[2] == 'odd')}"
    yield r" is (?=(?:not )?in |[<>=!])", " "
    yield r" (?:is not|does not equal|not ==?) (?:an? (?=WORD|[0-9]))?", " != "
    yield r" (?:is|equals) (?:an? (?=WORD|[0-9]))?", " == "
    # Where it sets something, `_statements` turns it back.
    yield r"(?<![-+<>=!])=(?!=)", "=="


def _counted(sign: str) -> Rewrite:
    return lambda found: f"count({found[1]}.{found[3]}) {sign} {_number(found[2])}"


def _statements() -> Iterator[tuple[str, Rewrite]]:
    yield r"START((?:let |set )?VALUE) ?== ?", r"\1 = "
    yield r"START(?:do nothing|nothing happens|skip (?:this|it))$", "return"
    yield r"START(?:game (?:ends|over)|end game)$", "end"
    yield (
        r"START(?:(VALUE) )?(?:(?:may|can|must) )?(?:(?:rolls?|goes|go|plays?) again"
        r"|(?:gets?|takes?|has) (?:another|an extra) (?:turn|go|roll))$",
        lambda found: f"up_next = {found[1] or 'player'}",
    )
    yield (
        r"START(?:skip player\.next|player\.next (?:misses|skips|loses) (?:an? )?(?:turn|go))$",
        "up_next = up_next.next",
    )
    yield r"START(?:VALUE rolls|roll) (?:an? )?(VALUE)$", r"roll(\1)"
    yield r"START(VALUE) wins?(?: game)?$", r"win \1"
    yield r"START(VALUE)(?: loses(?: game)?|\.out)$", r"eliminate \1"
    yield r"START(VALUE)(?: ?\+\+)$", r"\1 += 1"
    yield r"START(VALUE) (?:= ?)?([-+]) ?([0-9]+)$", _update
    yield r"START(VALUE)(?: ?--)$", r"\1 -= 1"
    yield r"START(VALUE) ?([*/])== ?(\w+)$", r"\1 = \1 \2 \3"
    yield r"STARTset (VALUE) (?:to|=) ", r"\1 = "
    yield r"STARTadd (AMOUNT) to (VALUE)$", lambda found: f"{found[2]} += {_number(found[1])}"
    yield r"START(?:subtract|take) ([0-9]+) from (VALUE)$", r"\2 -= \1"
    yield r"STARTincrease (VALUE) by ", r"\1 += "
    yield r"START(?:decrease|reduce) (VALUE) by ", r"\1 -= "
    yield r"STARTEVERYONE (?=gets|takes|draws|loses)", "for player in players: player "
    yield r"EVERYONE", "players"
    yield r"START(VALUE) gets (AMOUNT) points?$", lambda at: f"{at[1]}.points += {_number(at[2])}"
    yield r"START(VALUE) loses (AMOUNT) points?$", lambda at: f"{at[1]}.points -= {_number(at[2])}"
    yield from _moves()
    yield r"START(VALUE) secretly (must|may|can) (.+)$", r"\1 \2 \3 secretly"
    yield r"START(VALUE) (must|may|can) secretly (.+)$", r"\1 \2 \3 secretly"
    yield r"STARTsecretly (show .+|VALUE (?:must|may) .+)$", r"\1 secretly"
    yield r"STARTreveal (VALUE)$", r"show \1 to players"
    yield r"STARTreveal (?=VALUE to )", "show "
    yield r"START(VALUE) (?:can|is allowed to) (?=WORD)", r"\1 may "
    yield r"START(VALUE) (?:should|has to|have to|needs to) (?=WORD)", r"\1 must "
    yield r"START(VALUE) races? (?:to )?(?=WORD)", r"\1 race to "
    yield r"(?<= )(must|may) (WORD) (?!secretly$)(VALUE)$", r"\1 \2(\3)"
    yield r"(?<= )(must|may) (WORD)(?: at| up)? (?:an?|one) WORD$", r"\1 \2"
    yield r"START(?:VALUE says )?(?=\"[0-9]+\"$)", "say "
    yield r"STARTshuffle all (?=WORD)", "shuffle "


def _update(found: re.Match[str]) -> str:
    is_negative_number = found[2] == "-" and "=" in found[0]
    return found[0] if is_negative_number else f"{found[1]} {found[2]}= {found[3]}"


def _moves() -> Iterator[tuple[str, Rewrite]]:
    """Where no pile is named, the pieces' own name stands in, and the checker asks which pile."""
    some = r"(AMOUNT)(?: (?:extra|more|free|new))? (WORD)"
    yield r" (?:back )?(?:to|into|onto|on top of) (?=\w)", " to "
    yield r"(?<=\w) back (?:in|on) (?=\w)", " to "
    yield r"START(put|place) (.+) (?:in|on) (?=VALUE$)", r"\1 \2 to "
    yield r"START(?:draw|steal) (?!.* to )", "player takes "
    yield r"STARTtake (?!turns\b)(?!.* to )(.+)$", r"move \1 to supply"
    yield r"START(?:empty|clear) (VALUE)$", r"move \1.pieces to supply"
    yield r"START(VALUE) (?:gets|takes|draws|receives|wins|steals) (.+)$", r"move \2 to \1"
    yield rf"STARTgive (VALUE) ({some}.*|first\(.*)$", r"move \2 to \1"
    yield (
        rf"START(VALUE) (?:loses|returns|puts back|gives back|gives|puts) {some}"
        r"(?: back)?(?: to (VALUE))?$",
        lambda at: f"move {_top(at[2], f'{at[1]}.{_plural(at[3])}')} to {at[4] or _plural(at[3])}",
    )
    yield (
        r"STARTGIVE (?:all(?: WORD)?|everything) (?:from|in|of) (VALUE) to ",
        r"move \1.pieces to ",
    )
    yield r"START(?:discard|remove|put away) (?!.* to )(.+)$", r"move \1 to supply"
    yield r"START(?:put|give|move) (.+) back$", r"move \1 to supply"
    yield (
        rf"STARTGIVE {some} from ({_PLAYER}) to ",
        lambda at: f"move {_top(at[1], f'{at[3]}.{_plural(at[2])}')} to ",
    )
    yield rf"STARTGIVE {some} from (VALUE) to ", lambda at: f"move {_top(at[1], at[3])} to "
    yield rf"STARTGIVE {some} to ", lambda at: f"move {_top(at[1], _plural(at[2]))} to "
    yield r"STARTGIVE (VALUE)(?: from VALUE)? to ", r"move \1 to "
    yield r"START(?:swap|exchange) (VALUE) (?:and|for|with) ", r"swap \1 with "
