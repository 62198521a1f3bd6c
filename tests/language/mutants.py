"""Damages a bundled file as a careless edit would, and plays what comes of it."""

import re
from random import Random

import rulekit
from rulekit.authoring.rulebook import rulebook
from rulekit.authoring.rulebook_text import as_markdown, as_text
from rulekit.bundled import bundled_folder
from rulekit.compiler.library import standard_library
from rulekit.testing.scenarios import run_scenario, scenarios_of

FILES = sorted(
    [*bundled_folder("rulesets").glob("*.yaml"), *bundled_folder("plugins").glob("*/*.yaml")]
)
_TOKEN = re.compile(r'"[^"\n]*"|\w+|[<>=!+-]=|\.\.|\S')
_LIBRARY = standard_library()
_NUMBERS = ["0", "1", "2", "3", "7", "-1", "100", "2147483647", "none", "true", "0..3"]
_SIGNS = [*"+-*/%<>", "==", "!=", "<=", "..", "and", "or", "in", "not in", "=", "+="]
_VALUES = [*_LIBRARY.values, "me", "none", "true", "north", "0", "[1, 2]", "players[0]"]
_LINES = ["again", "break", "continue", "return", "end", "win nobody", "eliminate players"]
_CHAIN = re.compile(r"\b[a-z_]\w*(?:\.[a-z_]\w*|\[[^][\n]*\]|\([^()\n]*\))*")


def text_of(path) -> str:
    """A game with a sheet is taken with its rows, as a text has no folder."""
    has_sheet = path.with_suffix(".csv").exists()
    return rulekit.load(path).source if has_sheet else path.read_text("utf-8")


def mutated(text: str, luck: Random, edits: int = 1) -> str:
    lines = text.split("\n")
    for _ in range(edits):
        at = luck.choice(_lines_that_matter(lines))
        lines[at] = luck.choice(_EDITS)(lines[at], lines, luck)
    return "\n".join(lines)


def play_through(text: str, luck: Random, moves: int = 40) -> None:
    """Does what a table would do with the game. Only a RulekitError may come of it."""
    game = rulekit.loads(text)
    if len(game.player_range) > 1 and luck.random() < 0.3:
        game = game.with_settings(game.player_range[-1])
    book = rulebook(game)
    as_text(book), as_markdown(book)
    if names := list(scenarios_of(game)):
        run_scenario(game, luck.choice(names))
    match = game.start(seed=luck.randrange(100))
    while not match.over and match.decisions < moves:
        seat = luck.choice(match.to_move)
        strategy = luck.choice([None, *game.strategies])
        choices = match.preferred(seat, strategy) if strategy else match.legal(seat)
        match.play(seat, str(luck.choice(choices)))
    match.view(0), match.events(0), match.broken_invariants(), match.metrics()
    assert rulekit.resume(match.to_dict(), game=game).key() == match.key()


def _lines_that_matter(lines):
    """Most edits of prose, scenarios and `look` change nothing, so most go elsewhere."""
    chosen, section = [], ""
    for at, line in enumerate(lines):
        section = line.partition(":")[0] if line[:1].isalpha() else section
        is_aside = section in ("scenarios", "look", "about") or re.match(r" *(#|doc:)", line)
        chosen += [at] * (0 if not line.strip() else 1 if is_aside else 12)
    return chosen or [0]


def _replacing(pattern, replacement):
    def edit(line, lines, luck):
        key = re.match(r" *[\w(), ]+: ", line)
        found = list(pattern.finditer(line, key.end() if key and luck.random() < 0.9 else 0))
        if not found:
            return _repeated(line, lines, luck)
        old = luck.choice(found)
        return line[: old.start()] + replacement(old[0], lines, luck) + line[old.end() :]

    return edit


def _borrowed(pattern):
    def borrow(old, lines, luck):
        return luck.choice(pattern.findall(lines[luck.choice(_lines_that_matter(lines))]) or [""])

    return borrow


def _one_of(choices):
    return lambda old, lines, luck: luck.choice(choices)


def _wrapped(old, lines, luck):
    function, other = luck.choice(list(_LIBRARY.functions)), _borrowed(_CHAIN)(old, lines, luck)
    return luck.choice(
        [
            f"{function}({old})",
            f"{function}({old}, {luck.choice([other, *_NUMBERS[:4]])})",
            f"{old}.{luck.choice(list(_LIBRARY.fields))}",
            f"first([{old}, {other}])",
            f"({old} if turns > 1 else {luck.choice([other, 'none'])})",
            f"first(z in [{old}] where turns < 2)",
            f"({old} + {other})",
        ]
    )


def _indent(line):
    return line[: len(line) - len(line.lstrip())]


def _repeated(line, lines, luck):
    return f"{line}\n{line}"


def _preceded(line, lines, luck):
    other = luck.choice([luck.choice(_LINES), lines[luck.choice(_lines_that_matter(lines))]])
    return f"{_indent(line)}{other.strip()}\n{line}"


_EDITS = [
    _repeated,
    _preceded,
    lambda line, lines, luck: "",
    lambda line, lines, luck: luck.choice(["  " + line, line.removeprefix("  ")]),
    _replacing(_TOKEN, _one_of([""])),
    _replacing(_TOKEN, _borrowed(_TOKEN)),
    _replacing(re.compile(r"\b\d+\b"), _one_of(_NUMBERS)),
    _replacing(re.compile(r"(?<= )(?:[<>=!+-]?=|[-+*/%<>]|and|or|in)(?= )"), _one_of(_SIGNS)),
    _replacing(re.compile(r"\b(?:must|may|race to)\b"), _one_of(["must", "may", "may race to"])),
    _replacing(re.compile(r"\w+(?=\()"), _one_of(list(_LIBRARY.functions))),
    _replacing(_CHAIN, _one_of(_VALUES)),
    *[_replacing(_CHAIN, _borrowed(_CHAIN)), _replacing(_CHAIN, _wrapped)] * 2,
]
