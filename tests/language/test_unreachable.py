"""What a variant, an option or the number of players leaves out may still be spoken of."""

import pytest

import rulekit
from tests.authoring.running import run
from tests.conformance.backends import assert_same_games, limited
from tests.language.tiny import said

GAME = """\
rulekit: 1
name: Fair
players: 2-4
options:
  size: 4
  jokers: 2
  spooky: true
  prize: {default: cake, one_of: [cake, kite]}
enums:
  colours: [red, blue, green]
  ghosts: [ghost]
dice:
  die: {faces: [red, blue, monster]}
  lucky: {faces: [1, 2, skull]}
  plain: {faces: 1..6}
  dark: {faces: colours + ghosts if spooky else colours}
pieces:
  cards:
    list: [{colour: red}, {colour: blue}, {colour: rainbow, wild: true}]
    copies: {rainbow: jokers}
    start: deck
  chips: {each: {worth: 1..2}, copies: jokers, start: bag}
zones:
  deck: {holds: cards}
  bag: {holds: chips}
  attic: {holds: cards}
  board: {holds: cards, grid: size x size}
  road: {holds: cards, line: size}
  shelf: {holds: cards, line: [left, middle, right]}
vars:
  wanted: {one_of: colours}
  stock: {per: colours, start: {red: 1, green: 3}}
actions:
  haunt: {do: wanted = green}
rules:
  scare: say "boo"
  play: |
    LINES
    say "done"
"""
NO_MONSTER = "dice: {die: {faces: [red, blue]}}"
NO_GREEN = "enums: {colours: [red, blue]}"


def game(tmp_path, lines, variant="", **options):
    (tmp_path / "fair.yaml").write_text(GAME.replace("LINES", lines.replace("\n", "\n    ")))
    (tmp_path / "ours.yaml").write_text(f"rulekit: 1\nvariant_of: fair.yaml\n{variant}\n")
    return rulekit.load(tmp_path / ("ours.yaml" if variant else "fair.yaml"), options=options)


SPARED = {
    "a face": ('if roll(die) == monster: say "no"', NO_MONSTER, {}),
    "a face in a list": ('if roll(die) in [monster, green]: say "no"', NO_MONSTER, {}),
    "a face that is still a colour": (
        'if roll(die) == blue: say "no"',
        "dice: {die: {faces: [red, monster]}}",
        {},
    ),
    "a die with one face": (
        "let face = roll(die)\nif face != monster: wanted = face",
        "dice: {die: {faces: [monster]}}",
        {},
    ),
    "the else of a die with one face": (
        "let face = roll(die)\nif face == monster: wanted = red\nelse: wanted = face",
        "dice: {die: {faces: [monster]}}",
        {},
    ),
    "the only symbol among numbers": (
        'if roll(lucky) == skull: say "no"',
        "dice: {lucky: {faces: [1, 2]}}",
        {},
    ),
    "a number among symbols": (
        'if roll(lucky) == 2: say "no"',
        "dice: {lucky: {faces: [1, skull]}}",
        {},
    ),
    "a high roll": (
        "if roll(plain) > 4: move deck.top to road[3]",
        "dice: {plain: {faces: [1]}}",
        {"size": 2},
    ),
    "a value of an enum": (
        "if wanted == green: stock[green] += 1",
        NO_GREEN + "\nremove: actions.haunt",
        {},
    ),
    "an action that only a lost value leads to": (
        "if wanted == green: players[0] must haunt",
        NO_GREEN,
        {},
    ),
    "a removed rule": (
        "if roll(die) == monster: scare()",
        NO_MONSTER + "\nremove: rules.scare",
        {},
    ),
    "a removed action": (
        "if spooky: players[0] must haunt",
        "options: {spooky: false}\nremove: actions.haunt",
        {},
    ),
    "a removed zone": (
        "if spooky: move deck.top to attic",
        "options: {spooky: false}\nremove: zones.attic",
        {},
    ),
    "a removed kind of piece": (
        'if jokers > 0: say "{count(chips)} {bag.top.worth}"',
        "options: {jokers: 0}\nremove: pieces.chips",
        {},
    ),
    "a named slot": (
        "if size > 3: move deck.top to shelf[middle]",
        "zones: {shelf: {line: [left, right]}}",
        {"size": 2},
    ),
    "a face that an option drops": ('if roll(dark) == ghost: say "no"', "", {"spooky": False}),
    "a value of an option": (
        'if prize == kite: say "no"',
        "options: {prize: {one_of: [cake]}}",
        {},
    ),
    "a piece with no copies": (
        'if any(c.colour == rainbow or c.wild for c in deck): say "no"',
        "",
        {"jokers": 0},
    ),
    "a kind with no copies": (
        'shuffle bag\nfor chip in bag: say "{chip.worth}"\nif count(chips) > 0: say "no"',
        "",
        {"jokers": 0},
    ),
    "a slot of a smaller grid": ("if size >= 4: move deck.top to board[d4]", "", {"size": 3}),
    "a position, after `and`": ('if size > 3 and road[3].empty: say "no"', "", {"size": 2}),
    "a position, in one of two values": (
        "move deck.top to (road[3] if size > 3 else road[0])",
        "",
        {"size": 2},
    ),
    "a position, after a return": (
        'if size < 4:\n  say "done"\n  return\nmove deck.top to road[3]',
        "",
        {"size": 2},
    ),
    "a position, in a loop": ("for n in 4..size: move deck.top to road[3]", "", {"size": 2}),
    "a seat": ("if count(players) == 4: win players[3]", "players: 2-3", {}),
}


@pytest.mark.parametrize(("lines", "variant", "options"), SPARED.values(), ids=SPARED)
def test_a_line_that_cant_be_reached_is_no_error(tmp_path, lines, variant, options):
    match = game(tmp_path, lines, variant, **options).start(seed=1)
    assert said(match) == ["done"]
    assert said(rulekit.resume(match.to_dict())) == ["done"]


REFUSED = {
    "a misspelt face": ('if roll(die) == monstr: say "no"', NO_MONSTER, {}, "monstr"),
    "a misspelt zone": ("if size > 4: move deck.top to atic", "", {}, "atic"),
    "a misspelt field": (
        "if roll(die) == monster: wanted = deck.top.color",
        NO_MONSTER,
        {},
        "color",
    ),
    "a misspelt slot": ("if size > 4: move deck.top to shelf[lfet]", "", {}, "lfet"),
    "a symbol of another list": ('if wanted == cake: say "no"', NO_MONSTER, {}, "cake"),
    "a lost value that is stored": ("wanted = green", NO_GREEN, {}, "green"),
    "a position that may be reached": (
        "if roll(plain) > 4: move deck.top to road[3]",
        "",
        {"size": 2},
        "3",
    ),
    "a removed rule that may be run": (
        "if roll(die) == monster: scare()",
        "remove: rules.scare",
        {},
        "rules.scare",
    ),
    "a face that the variant misspells": (
        'if roll(die) == monster: say "no"',
        "dice: {die: {faces: [red, blue, monstr]}}",
        {},
        "monstr",
    ),
}


@pytest.mark.parametrize(("lines", "variant", "options", "blamed"), REFUSED.values(), ids=REFUSED)
def test_a_real_mistake_is_still_one(tmp_path, lines, variant, options, blamed):
    with pytest.raises(rulekit.RulesetError) as caught:
        game(tmp_path, lines, variant, **options)
    assert [found.span.text for found in caught.value.diagnostics] == [blamed]


def test_the_die_is_rolled_though_the_answer_is_known(tmp_path):
    lines = 'if roll(die) == monster: wanted = monster\nsay "{die.face != none}"'
    match = game(tmp_path, lines, NO_MONSTER).start(seed=1)
    assert said(match) == said(game(tmp_path, 'say "{true}"').start(seed=1))


@pytest.mark.parametrize("order", [1, -1])
def test_one_variant_may_speak_of_what_another_takes_out(tmp_path, order):
    files = {
        "no-monster": NO_MONSTER,
        "grin": "after: {play: 'if die.face == monster: say \"no\"'}",
    }
    game(tmp_path, "roll(die)")
    for name, text in files.items():
        (tmp_path / f"{name}.yaml").write_text(f"rulekit: 1\nvariant_of: fair.yaml\n{text}\n")
    variants = [tmp_path / f"{name}.yaml" for name in files][::order]
    assert said(rulekit.load(tmp_path / "fair.yaml", variants=variants).start(seed=1)) == ["done"]


NO_JOKERS = """\
rulekit: 1
name: No jokers
players: 2
options: {wild: 0}
pieces: {KINDS}
zones:
  deck: {seen_by: nobody}
  spare: {holds: jokers}
  hand: {per: player, seen_by: owner}
  frame: {holds: jokers, line: 2}
vars:
  uses: {per: jokers, start: 0}
  best_joker: {one_of: jokers}
actions:
  lay: {during: go, choose: card in me.hand, do: move card to deck}
  borrow: {during: go, choose: joker in spare, do: joker.uses += joker.power}
  name: {during: go, choose: joker in jokers, do: best_joker = joker}
  bundle: {during: go, choose: 'some in subsets(spare, 1, 2)', do: move some to me.hand}
rules:
  play: |
    shuffle spare
    shuffle frame
    move spare to deck
    shuffle deck
    for p in players:
      move deck.top to p.hand
      if not spare.empty: spare.top.uses = random(jokers).power
      p must go
    if sum(j.power + j.uses for j in jokers) == 0 and not any(c in jokers for c in deck):
      win players[0]
"""
CARDS = "cards: {each: {rank: 1..3}, start: deck}"
JOKERS = "jokers: {each: {power: 1..2}, copies: wild, start: spare}"


@pytest.mark.parametrize("kinds", [f"{CARDS}, {JOKERS}", f"{JOKERS}, {CARDS}"])
def test_a_kind_with_no_copies_plays_alike_on_both_back_ends(kinds):
    loaded = rulekit.loads(NO_JOKERS.replace("KINDS", kinds))
    results = assert_same_games(loaded, limited(loaded), 3)
    assert [(result["winners"], result["decisions"]) for result in results] == [(1, 2)] * 3


def test_a_kind_with_no_copies_is_in_the_rulebook_and_passes_its_tests(tmp_path):
    file = tmp_path / "plain.yaml"
    file.write_text(NO_JOKERS.replace("KINDS", f"{CARDS}, {JOKERS}"))
    assert "There are none with these settings." in run("rules", str(file)).out
    assert run("test", str(file), "--games", "2").code == 0
