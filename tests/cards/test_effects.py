"""What each card does by itself. Every effect notes a digit, so `trail` tells their order."""

from pathlib import Path
from textwrap import dedent, indent

import pytest

import rulekit
from rulekit import limits
from tests.cards.sheets import folder  # noqa: F401
from tests.engine.inline import legal, play, var

GAME = """\
rulekit: 1
name: Effects
players: 3
pieces:
  tokens: {{list: [ant], start: box}}
  cards:
    rows: [{{name: Ant, copies: 3, tags: small}}, {{name: Big Bee, size: 2, tags: small}}, Cat, Dog]
    defaults: {{size: 1}}
    start: box
    effects:
{effects}
zones:
  box: {{}}
  shrine: {{}}
  table: {{per: player, holds: cards}}
  hand: {{per: player, seen_by: owner}}
  bench: {{per: player, line: 2}}
vars: {{trail: 0}}
define:
  a: players[0]
  b: players[1]
  c: players[2]
  any_(title): first(x in cards where x.name == title and x in box)
  price(card, p): card.size
  is_safe(p): false
actions:
  nod: {{}}
  bid(most): {{choose: n in 1..most}}
  repeat_one:
    choose: card in me.table
    do: played(card, me)
rules:
  note(n): trail = 10 * trail + n
  knock(p): note(9)
  played(card, p): ''
  play: |
{lines}
"""


def source(effects, lines):
    lines = indent(lines.replace("|", "\n"), "    ")
    return GAME.format(effects=indent(dedent(effects), "      "), lines=lines)


def trail(effects, lines, *moves):
    match = play(rulekit.loads(source(effects, lines)).start(0), *moves)
    assert match.over
    return var(match, "trail")


def lay(*places):
    return "".join(f"move any_({name}) to {zone}|" for name, zone in map(str.split, places))


def test_a_rule_that_effects_name_runs_those_of_the_card_that_it_is_given():
    effects = """
    ant: {played: note(1), gained: note(2)}
    Big Bee: {played: note(this.size + index(me))}
    """
    lines = "played(any_(big_bee), c)|played(any_(cat), a)|gained(any_(ant), a)|played(none_, a)"
    assert trail(effects, lines.replace("none_", "a.table.top")) == 42


def test_a_declared_rule_runs_its_own_lines_first_and_gives_its_other_values():
    effects = "ant: {hit: note(n + index(me))}\ncat: {'hit(q, k, x)': note(k)}"
    text = source(effects, "hit(b, 2, any_(ant))|hit(b, 5, any_(cat))")
    match = rulekit.loads(text + "  hit(p, n, card): note(7)").start(0)
    assert var(match, "trail") == 7375


def test_a_name_goes_before_a_tag_and_return_leaves_one_effect():
    effects = """
    small: {played: note(2)}
    ant:
      played: |
        note(1)
        if trail > 0: return
        note(8)
    """
    assert trail(effects, "played(any_(ant), a)|played(any_(big_bee), a)") == 122


def test_a_piece_of_another_kind_has_not_its_namesakes_effect():
    assert trail("ant: {played: note(1)}", "for x in box: played(x, a)") == 111


def test_an_effect_asks_and_runs_another_cards_effect_and_even_its_own():
    effects = """
    ant: {played: 'if me may nod: note(1)'}
    cat:
      played: |
        me must repeat_one
        note(2)
    """
    lines = lay("ant b.table", "cat b.table") + "played(b.table.top, b)"
    assert trail(effects, lines, "repeat_one cat", "repeat_one ant", "nod") == 122


def test_reactions_go_by_zone_then_from_the_player_in_turn_then_from_the_bottom():
    effects = """
    while in: [table, shrine]
    ant: {after knock: note(1)}
    cat: {while in: table, after knock(q): note(4 + index(me) + index(q))}
    dog: {after knock: note(2)}
    big_bee: {while in: bench, before knock: note(3)}
    """
    laid = lay("cat a.table", "ant a.table", "dog c.table", "ant shrine", "ant b.hand")
    lines = laid + lay("big_bee b.bench") + "take turns as p from b:|  knock(p)|  break"
    assert trail(effects, lines) == 391251
    assert trail(effects, laid + "knock(a)") == 91412


def test_a_card_that_is_taken_away_no_longer_reacts_and_a_new_one_not_yet():
    effects = """
    while in: table
    cat:
      after knock: |
        move me.table.top to box
        move any_(dog) to me.table
        return
    ant: {after knock: note(1)}
    dog: {after knock: note(2)}
    """
    assert trail(effects, lay("cat a.table", "ant a.table", "ant b.table") + "knock(a)") == 91


def test_a_return_before_a_rule_stops_it():
    effects = "dog: {while in: table, before knock(p): 'if p == me: return'}"
    assert trail(effects, lay("dog b.table") + "knock(b)|note(1)|knock(a)") == 19


def test_a_card_reacts_to_an_action_and_to_another_card():
    effects = """
    while in: table
    ant: {played: note(1)}
    cat: {'after bid(p, top)': note(100 * index(p) + 10 * top + n)}
    dog: {'after played(card, p)': 'if p != me: note(card.size + 4)'}
    """
    lines = lay("cat a.table", "dog a.table") + "c must bid(3)|played(any_(ant), b)"
    assert trail(effects, lines, "bid 2") == 23215


def test_cards_add_to_a_number_or_a_flag_while_they_lie_in_a_zone():
    effects = """
    while in: table
    ant: {'add to price(card, p)': 2 if p == me else 0}
    cat: {add to price: -card.size, add to is_safe: p == me}
    """
    noting = "note(price(any_(big_bee), a))|note(count(is_safe(q) for q in players))|"
    laid = lay("ant a.table", "ant a.table", "ant b.table", "cat c.table")
    assert trail(effects, noting + laid + noting + "move c.table to box|" + noting) == 204160


def test_the_values_of_any_field_can_have_effects():
    text = """
    rulekit: 1
    name: Pack
    players: 1
    pieces:
      cards:
        each: {rank: 1..3, suit: [red, blue]}
        start: deck
        effects: {2: {seen(card): total += 10}, red: {seen: total += this.rank}}
    zones: {deck: {}}
    vars: {total: 0}
    rules: {play: 'for card in deck: seen(card)'}
    """
    assert var(rulekit.loads(dedent(text)).start(0), "total") == 26


def test_a_variant_replaces_adds_or_removes_one_effect_of_one_card():
    effects = "Big Bee: {played: note(1), gained: note(2)}\ncat: {played: note(3), gained: note(4)}"
    lines = "for x in cards where x.name != ant:|  played(x, a)|  gained(x, a)"
    Path("game.yaml").write_text(source(effects, lines), "utf-8")
    changes = "{big_bee: {played: note(5)}, Dog: {gained: note(6)}}"
    variant = "rulekit: 1\nvariant_of: game\nremove: pieces.cards.effects.Cat.played\n"
    Path("mine.yaml").write_text(f"{variant}pieces: {{cards: {{effects: {changes}}}}}", "utf-8")
    game = rulekit.load("mine.yaml")
    assert var(game.start(0), "trail") == var(rulekit.loads(game.source).start(0), "trail") == 5246


def test_a_save_resumes_inside_an_effect():
    effects = "ant: {while in: table, after knock: 'if me may bid(2): note(index(me) + 1)'}"
    lines = lay("ant b.table", "ant c.table") + "knock(a)|played(any_(cat), a)"
    match = play(rulekit.loads(source(effects + "\ncat: {played: a must nod}", lines)).start(0))
    match = rulekit.resume(play(match, "bid 1").to_dict())
    assert legal(match, 2) == ["pass", "bid 1", "bid 2"]
    assert var(play(match, "bid 2"), "trail") == 923


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ("big_be: {played: note(1)}", "did you mean `big_bee`"),
        ("cat: {after knock: note(1)}", "add `while in: ZONE`"),
        ("cat: {while in: tabel, after knock: note(1)}", "did you mean `table`"),
        ("cat: {while in: table, played: note(1)}", "this piece has none"),
        ("cat: {while in: table, after knok: note(1)}", "did you mean `knock`"),
        ("cat: {while in: table, 'after knock(p, q)': note(1)}", r"write `knock\(p\)`"),
        ("cat: {while in: table, after knock(me): note(1)}", "its owner"),
        ("cat: {while in: shrine, after knock: note(index(me))}", "`me`"),
        ("cat: {while in: table, add to prise: 1}", "did you mean `price`"),
        ("cat: {while in: table, add to a: 1}", "nothing can be added"),
        ("cat: {while in: table, add to price: true}", "a number is needed"),
        ("cat: {knock: note(1)}", r"write `after knock\(p\)`"),
        ("cat: {gained: note(trial)}", "did you mean `trail`"),
        ("cat:\n  played:\n    note(1)\n    note(2)", r"\|"),
    ],
)
def test_a_slip_in_an_effect_has_a_hint(effects, message):
    lines = "knock(a)|played(any_(ant), a)|note(price(any_(ant), a))"
    with pytest.raises(rulekit.RulesetError, match=message):
        rulekit.loads(source("ant: {played: note(1)}\n" + effects, lines))


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ("cat: {playd: note(1)}", "the rule `playd` is never run did you mean `played`?"),
        ("cat: {while in: hand, after knock: me may nod}", "tells everyone what lies in `hand`"),
    ],
)
def test_an_effect_that_never_runs_or_tells_a_secret_gets_a_warning(effects, message):
    text = source("ant: {played: note(1)}\n" + effects, "knock(a)|played(any_(ant), a)")
    assert any(message in f"{w.message} {w.hint}" for w in rulekit.loads(text).rules.warnings)


def test_hundreds_of_cards_ask_the_same_question_and_each_gets_its_own_answer():
    effect = "played: 'if me may take(this) and me.next may take(this): me.n += this.size'"
    text = dedent("""
    rulekit: 1
    name: Many
    players: 2
    zones: {deck: {}}
    vars: {n: {per: player, start: 0}}
    actions:
      take(card): {choose: k in 1..2, do: 'if k == 2: played(deck.top, me)'}
    rules: {play: 'for card in top(deck, 3): played(card, players[0])'}
    pieces:
      cards:
        start: deck
    """)
    count = limits.QUESTIONS // 2 + 1
    text += f"    rows: [{', '.join(f'{{name: c{n}, size: {n}}}' for n in range(count))}]\n"
    text += "    effects:\n" + "".join(f"      c{n}: {{{effect}}}\n" for n in range(count))
    game = rulekit.loads(text)
    moves = "take 1,pass,take 1,take 2,take 1,take 1,pass"
    match = play(game.start(0), *moves.split(",")[:5])
    match = play(rulekit.resume(match.to_dict(), game=game), *moves.split(",")[5:])
    assert match.over and [var(match, "n", seat) for seat in (0, 1)] == [count - 2, count - 1]
