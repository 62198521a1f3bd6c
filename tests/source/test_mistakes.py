"""Mistakes that a beginner makes in a file, each with the exact message that it gets."""

import pytest
import yaml

from rulekit.catalogue import Catalogue
from rulekit.errors import RulesetError
from rulekit.source import reader

HEAD = "rulekit: 1\nname: Game\nplayers: 2\n"
GAME = HEAD + "rules:\n  play: end\n"

# The file, then the place, the message and the hint.
MISTAKES = {
    "tab indent": (
        HEAD + "rules:\n\tplay: end\n",
        "5:1",
        "this line is indented with a tab",
        "indent with spaces: a tab's width differs from one editor to the next",
    ),
    "no-break space as indent": (
        HEAD + "rules:\n\xa0\xa0play: end\n",
        "5:1",
        "this is a no-break space (U+00A0), not an ordinary space",
        "it comes with text copied from a web page or a word processor: type it again",
    ),
    "no-break space after a colon": (
        "rulekit: 1\nname:\xa0Game\nplayers: 2\nrules:\n  play: end\n",
        "2:6",
        "this is a no-break space (U+00A0), not an ordinary space",
        "it comes with text copied from a web page or a word processor: type it again",
    ),
    "no-break space before a colon": (
        "rulekit: 1\nname\xa0: Game\nplayers: 2\nrules:\n  play: end\n",
        "2:5",
        "this is a no-break space (U+00A0), not an ordinary space",
        "it comes with text copied from a web page or a word processor: type it again",
    ),
    "no-break space in braces": (
        GAME + "zones:\n  hand: {per: player,\xa0seen_by: owner}\n",
        "7:22",
        "this is a no-break space (U+00A0), not an ordinary space",
        "it comes with text copied from a web page or a word processor: type it again",
    ),
    "curly quotes": (
        GAME + "zones:\n  hand: {seen_by: “owner”}\n",
        "7:19",
        "curly quotes don't count as quotes",
        "type straight quotes, \" or ', or leave them out",
    ),
    "duplicate key": (
        GAME + "name: Other\n",
        "6:1",
        "`name` is given twice",
        "the first is on line 2: join the two, or rename one",
    ),
    "rule twice": (
        GAME + "  turn: end\n  turn(p): end\n",
        "7:3",
        "`turn` is given twice",
        "the first is on line 6: join the two, or rename one",
    ),
    "letter case of a key": (
        "rulekit: 1\nName: Game\nplayers: 2\nrules:\n  play: end\n",
        "2:1",
        "`Name` is not a key of the file",
        "letter case matters: write `name`",
    ),
    "letter case of a value": (
        GAME + "zones:\n  hand: {seen_by: Owner}\n",
        "7:19",
        "`zones.hand.seen_by` must be `everyone`, `owner`, `others` or `nobody`, not `Owner`",
        "letter case matters: write `owner`",
    ),
    "misspelt key": (
        GAME + "zones:\n  hand: {hold: cards}\n",
        "7:10",
        "`hold` is not a key of `zones.hand`",
        "did you mean `holds`?",
    ),
    "unknown key": (
        GAME + "dice:\n  die: {faces: 1..6, weight: 3}\n",
        "7:22",
        "`weight` is not a key of `dice.die`",
        "the keys here are `doc`, `faces`, `copies` and `start`",
    ),
    "colon in a say": (
        HEAD + 'rules:\n  play: say "Score: {score}"\n',
        "5:19",
        "`: ` in an unquoted line is read as the start of a new entry",
        "put the whole value in single quotes, '...', or start a new line",
    ),
    "colon in a doc": (
        GAME + "actions:\n  go:\n    doc: Note: be quick\n",
        "8:14",
        "`: ` in an unquoted line is read as the start of a new entry",
        "put the whole value in single quotes, '...', or start a new line",
    ),
    "colon in a list item": (
        GAME + 'actions:\n  go:\n    when:\n      - ready else "wait: not yet"\n',
        "9:25",
        "`: ` in an unquoted line is read as the start of a new entry",
        "put the whole value in single quotes, '...'",
    ),
    "hash in a say": (
        HEAD + 'rules:\n  play: say "You are #1"\n',
        "5:22",
        "` #` starts a comment, so the rest of this line would be lost",
        "put the whole value in single quotes, '...'",
    ),
    "hash in a doc": (
        GAME + "about: The #1 game\n",
        "6:12",
        "` #` starts a comment, so the rest of this line would be lost",
        "put the whole value in single quotes, '...'; if it is a comment, put two spaces "
        "before the `#`",
    ),
    "hash before a colour": (
        GAME + "look:\n  colours:\n    red: #ff0000\n",
        "8:5",
        "`look.colours.red` must be text, but it is empty",
        "` #` starts a comment: if it is part of the value, put the whole value in single "
        "quotes, '...'",
    ),
    "forgotten bar": (
        HEAD + "rules:\n  play:\n    shuffle deck\n    end\n",
        "5:3",
        "`play` has several lines of rules, so it needs a `|`",
        "write `play: |`, with the lines below it",
    ),
    "forgotten bar before an if": (
        HEAD + "rules:\n  play:\n    if a:\n      end\n    else:\n      end\n    if b:\n      end"
        "\n    else:\n      end\n",
        "5:3",
        "`play` has several lines of rules, so it needs a `|`",
        "write `play: |`, with the lines below it",
    ),
    "forgotten bar with a later if": (
        HEAD + "rules:\n  play:\n    shuffle deck\n    if a:\n      end\n",
        "5:3",
        "`play` has several lines of rules, so it needs a `|`",
        "write `play: |`, with the lines below it",
    ),
    "forgotten bar after an if": (
        GAME + "actions:\n  go:\n    do:\n      if a:\n        end\n      win me\n",
        "8:5",
        "`do` has several lines of rules, so it needs a `|`",
        "write `do: |`, with the lines below it",
    ),
    "block on the line of its key": (
        HEAD + "rules:\n  play: take turns as p:\n    p must go\n",
        "5:24",
        "an unquoted line can't end with a second `:`",
        "write `|` after the colon, and indent the lines below it",
    ),
    "text after the bar": (
        HEAD + "rules:\n  play: | end\n",
        "5:9",
        "nothing may follow `|` on its line",
        "start on the next line, indented",
    ),
    "block not indented": (
        HEAD + "rules:\n  play: |\n  shuffle deck\n  end\n",
        "6:3",
        "this line needs a colon and a space after its key",
        "write `key: value`; if it belongs to the entry above, indent it further",
    ),
    "block line outdented": (
        HEAD + "rules:\n  play: |\n      shuffle deck\n    end\n",
        "7:5",
        "this line doesn't line up with the ones above it",
        "entries that belong together start in the same column; what is inside one is indented",
    ),
    "comment ends a block": (
        HEAD + "rules:\n  play: |\n    shuffle deck\n# deal\n    end\n",
        "8:5",
        "the comment above has ended the block, because it is indented less",
        "indent the comment like the lines round it",
    ),
    "rules as a list": (
        HEAD + "rules:\n  play:\n    - shuffle deck\n    - end\n",
        "5:3",
        "`rules.play` must be one or more lines of rules, not a list",
        "write `|` after the colon, and indent the lines below it, with no `-` before them",
    ),
    "comma in braces": (
        GAME + "options:\n  goal: {default: 3, doc: Points, at least}\n",
        "7:33",
        "inside `{...}` or `[...]`, a comma ends the value",
        "put the whole value in single quotes, '...'",
    ),
    "comma in a call": (
        GAME + "pieces:\n  cards: {copies: min(a, b)}\n",
        "7:24",
        "inside `{...}` or `[...]`, a comma ends the value",
        "put the whole value in single quotes, '...'",
    ),
    "comma in a list": (
        GAME + 'actions:\n  go:\n    when: [ready else "no, wait"]\n',
        "8:26",
        "inside `{...}` or `[...]`, a comma ends the value",
        "put the whole value in single quotes, '...'",
    ),
    "index in braces": (
        GAME + "vars:\n  at: {start: track[0]}\n",
        "7:20",
        "inside `{...}`, an unquoted value can't hold `[`",
        "put the whole value in single quotes, '...'",
    ),
    "no space in braces": (
        GAME + "zones:\n  hand: {holds:cards}\n",
        "7:10",
        "`holds:cards` has no value inside these braces",
        "put a space after the colon: `holds: cards`",
    ),
    "missing comma": (
        GAME + "zones:\n  hand: {holds: cards per: player}\n",
        "7:26",
        "a comma or `}` is missing before this",
        None,
    ),
    "unclosed list": (
        HEAD + "enums:\n  suits: [a, b\nrules:\n  play: end\n",
        "5:10",
        "this `[` is never closed",
        "end it with `]`, and put a comma between its items (see line 6)",
    ),
    "unclosed brace at the end": (
        GAME + "zones:\n  hand: {per: player\n",
        "7:9",
        "this `{` is never closed",
        "end it with `}`",
    ),
    "stray bracket": (
        GAME + "enums:\n  suits: [a, b]]\n",
        "7:16",
        "this `]` closes nothing",
        "delete it",
    ),
    "unclosed quote": (
        GAME + "about: 'Quick\n",
        "6:8",
        "this quote is never closed",
        "add the closing quote",
    ),
    "runaway quote": (
        HEAD + 'about: "Quick\nrules:\n  play: say "Hi"\n',
        "4:8",
        "this quote is not closed on its line",
        "add the closing quote",
    ),
    "text after a quote": (
        GAME + 'about: "Snap" is the call\n',
        "6:15",
        "the value ended at the closing quote, but more follows",
        "put the whole value in single quotes, '...', and write each ' inside it twice",
    ),
    "text after braces": (
        GAME + "look:\n  tell:\n    go: {me} goes\n",
        "8:10",
        "`me` has no value inside these braces",
        "write `key: value`; if the braces are part of a text, put the whole value in single "
        "quotes, '...'",
    ),
    "backslash": (
        GAME + 'about: "C:\\games"\n',
        "6:11",
        'inside "double quotes", a backslash starts a code such as `\\n`',
        "write `\\\\`, or use '...'",
    ),
    "no space after a colon": (
        "rulekit: 1\nname: Game\nplayers:2\nrules:\n  play: end\n",
        "3:1",
        "this line needs a colon and a space after its key",
        "put a space after the colon: `players: 2`",
    ),
    "no space on the first line": (
        "rulekit:1\nname: Game\n",
        "1:1",
        "this line needs a colon and a space after its key",
        "put a space after the colon: `rulekit: 1`",
    ),
    "no space in an only entry": (
        GAME + "options:\n  goal:3\n",
        "7:3",
        "`options` must be a mapping of options, not `goal:3`",
        "put a space after the colon: `goal: 3`",
    ),
    "equals sign": (
        GAME + "vars:\n  a: 1\n  score = 0\n  b: 1\n",
        "8:3",
        "this line needs a colon and a space after its key",
        "write a plain colon and a space: `score: 0`",
    ),
    "missing colon": (
        GAME + "zones:\n  hand\n    per: player\n",
        "7:3",
        "this line needs a colon and a space after its key",
        "write `key: value`; if it belongs to the entry above, indent it further",
    ),
    "indented too far": (
        "rulekit: 1\nname: Game\n  players: 2\nrules:\n  play: end\n",
        "3:3",
        "this line is indented further than the entry above it",
        "entries that belong together start in the same column; what is inside one is indented",
    ),
    "ragged indent": (
        GAME + "zones:\n  hand:\n      per: player\n    seen_by: owner\n",
        "9:5",
        "this line doesn't line up with the ones above it",
        "entries that belong together start in the same column; what is inside one is indented",
    ),
    "section indented": (
        GAME + "zones:\n  hand:\n    vars: {a: 1}\n",
        "8:5",
        "`vars` is not a key of `zones.hand`",
        "`vars` is a section of the file: start it at the left edge",
    ),
    "action key at the edge": (
        GAME + "when: ready\n",
        "6:1",
        "`when` is not a key of the file",
        "`when` belongs to an action: indent it under the action's name",
    ),
    "entries as a list": (
        GAME + "zones:\n  - hand\n",
        "6:1",
        "`zones` must be a mapping of zones, not a list",
        "write each as `name: ...` on a line of its own, indented, with no `-` before it",
    ),
    "list on the line of its key": (
        GAME + "enums:\n  suits: - a\n",
        "7:10",
        "a list with `-` can't start on the line of its key",
        "put each `- item` on a line of its own; for text, put the whole value in single "
        "quotes, '...'",
    ),
    "exclamation mark": (
        GAME + "define:\n  idle: !busy\n",
        "7:9",
        "an unquoted value can't start with `!`",
        "to negate a condition, write `not`; for text, put the whole value in single quotes, '...'",
    ),
    "star": (
        GAME + "about: *very* quick\n",
        "6:8",
        "an unquoted value can't start with `*`",
        "put the whole value in single quotes, '...'",
    ),
    "ampersand": (
        GAME + "about: &friends play\n",
        "6:8",
        "an unquoted value can't start with `&`",
        "put the whole value in single quotes, '...'",
    ),
    "at sign": (
        GAME + "about: @home\n",
        "6:8",
        "an unquoted value can't start with `@`",
        "put the whole value in single quotes, '...'",
    ),
    "markdown fence": (
        "```yaml\nrulekit: 1\n```\n",
        "1:1",
        "this line is a Markdown code fence, not a part of the rules",
        "delete it, and the one at the other end",
    ),
    "second document": (
        GAME + "---\nname: Other\n",
        "6:1",
        "`---` starts a second document, and a file holds only one",
        "delete this line",
    ),
    "empty file": (
        "# nothing yet\n",
        "1:1",
        "this file is empty",
        "a ruleset is made of `key: value` lines, and starts with `rulekit: 1`",
    ),
    "prose": (
        "My game is about monsters.\n",
        "1:1",
        "this file is not a ruleset",
        "a ruleset is made of `key: value` lines, and starts with `rulekit: 1`",
    ),
    "later format": (
        "rulekit: 2\nanything: new\n",
        "1:10",
        "this file is in format 2, and this rulekit reads format 1",
        "it needs a later version of rulekit",
    ),
    "no format": (
        "name: Game\nplayers: 2\nrules:\n  play: end\n",
        "1:1",
        "the file needs `rulekit`",
        "start the file with `rulekit: 1`",
    ),
    "no play rule": (
        HEAD + "rules:\n  setup: end\n",
        "4:1",
        "`rules` needs `play`",
        "`play` is the rule that runs the game",
    ),
    "empty rules": (
        HEAD + "rules:\n",
        "4:1",
        "`rules` must be a mapping with a rule named `play`, but it is empty",
        None,
    ),
    "empty rule": (
        HEAD + "rules:\n  play:\n",
        "5:3",
        "`rules.play` must be one or more lines of rules, but it is empty",
        "indent its lines below it, after a `|`; to do nothing, write `play: return`",
    ),
    "space in a name": (
        GAME + "zones:\n  draw pile:\n",
        "7:3",
        "`draw pile` can't be a name",
        "write `draw_pile`",
    ),
    "hyphen in a name": (
        GAME + "  end-turn: end\n",
        "6:3",
        "`end-turn` can't be a name",
        "write `end_turn`",
    ),
    "option without default": (
        GAME + "options:\n  goal: {one_of: 1..9}\n",
        "7:3",
        "`options.goal` needs `default`",
        "give the value to use unless another is chosen; in a variant, check the option's name",
    ),
    "two shapes": (
        GAME + "zones:\n  track: {line: 4, ring: 4}\n",
        "7:20",
        "`track` can't have both `line` and `ring`",
        "keep one of them",
    ),
    "action as one line": (
        GAME + "actions:\n  go: win me\n",
        "7:7",
        "`actions.go` must be a mapping with keys such as `choose`, `when` and `do`, not `win me`",
        "indent its keys below its name, and put what happens under `do:`",
    ),
    "quoted number": (
        GAME + "max_decisions: '500'\n",
        "6:16",
        "`max_decisions` must be a whole number, not `500`",
        "leave out the quotes",
    ),
    "decimal comma": (
        GAME + "actions:\n  go:\n    seconds: 0,8\n",
        "8:14",
        "`actions.go.seconds` must be a number, not `0,8`",
        "write the number with a point: `0.8`",
    ),
    "players as a list": (
        "rulekit: 1\nname: Game\nplayers: [2, 4]\nrules:\n  play: end\n",
        "3:1",
        "`players` must be a number, or a range such as `2-4`, not a list",
        None,
    ),
    "moves without a list": (
        GAME + "scenarios:\n  it ends:\n    moves: go\n",
        "8:12",
        "`scenarios.it ends.moves` must be a list of moves, not `go`",
        "put square brackets round it",
    ),
    "variant key in a game": (
        GAME + "remove: [rules.play]\n",
        "6:1",
        "`remove` is not a key of the file",
        "only a variant has `remove`: say which game this one changes with `variant_of`",
    ),
    "misspelt variant_of": (
        "rulekit: 1\nvariant-of: game\n",
        "2:1",
        "`variant-of` is not a key of the file",
        "did you mean `variant_of`?",
    ),
    "escape code": (
        GAME + "about: \x1b[31mred\n",
        "6:8",
        "there is an invisible control character here (U+001B)",
        "delete it, or save the file as plain text, with the encoding UTF-8",
    ),
    "code past Unicode": (
        GAME + 'about: "\\Uffffffff"\n',
        "6:9",
        'inside "double quotes", a backslash starts a code such as `\\n`',
        "write `\\\\`, or use '...'",
    ),
    "half a character": (
        GAME + 'about: "\\ud83c"\n',
        "6:9",
        "`\\ud83c` is only half of a character",
        "type the character itself",
    ),
}


@pytest.fixture(params=["CBaseLoader", "BaseLoader"])
def either_parser(request, monkeypatch):
    if not hasattr(yaml, request.param):
        pytest.skip("PyYAML was built without libyaml")
    monkeypatch.setattr(reader, "_LOADER", getattr(yaml, request.param))


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(("text", "place", "message", "hint"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gets_one_message_that_names_its_cause(text, place, message, hint):
    with pytest.raises(RulesetError) as caught:
        Catalogue().assemble_text(text, name="game.yaml")
    found = [(str(each.span), each.message, each.hint) for each in caught.value.diagnostics]
    assert found == [(f"game.yaml:{place}", message, hint)]
