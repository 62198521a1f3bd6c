"""`check` warns where a hidden piece is given away, and only there."""

import pytest

from tests.engine.inline import game
from tests.engine.secret_games import HINT, SAFE_LOOK, SAFE_NIGHT, SPIES

TABLE = """
    enums: {ranks: [ace, king, queen, jack]}
    pieces:
      cards: {each: {rank: ranks}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      brow: {holds: cards, per: player, seen_by: others}
      box: {holds: cards, per: ranks, seen_by: nobody}
      piles: {holds: cards, per: ranks}
      row: {holds: cards, line: 4, seen_by: nobody}
    vars:
      memo: {one_of: ranks}
      score: {per: player, start: 0}
      tally: {per: ranks, start: 0}
      holder: {one_of: players}
    define:
      the_ace: first(cards)
      rank_of(c): c.rank
      is_friend(p): p != me
    actions:
      act:
        choose: %s
        when: %s
        do: |
          %s
    rules:
      setup: |
        shuffle deck
        for p in players: move deck.top to p.hand
      play: players[0] must act
      announce(c): say "{c.rank}"
"""


def leaks(rules, players=2):
    return [w for w in game(rules, players).warnings if "gives away" in w.message]


def acting(do="return", choose="c in me.hand", when="true"):
    return TABLE % (choose, when, do.replace("\n", "\n          "))


@pytest.mark.parametrize(
    ("do", "blamed"),
    [
        ('say "{the_ace.owner}"', "the_ace.owner"),
        ('say "{the_ace in me.hand}"', "the_ace in me.hand"),
        ('say "{deck.top == the_ace}"', "deck.top == the_ace"),
        ('say "{index(the_ace, deck)}"', "index(the_ace, deck)"),
        ('say "{sees(me, the_ace)}"', "sees(me, the_ace)"),
        ('say "{c.rank}" to players', "c.rank"),
        ('let r = deck.top.rank\nsay "{r}"', '"{r}"'),
        ('say "{rank_of(c)}"', '"{rank_of(c)}"'),
        ("announce(c)", "c.rank"),
        ('let high = deck.top.rank == ace\nsay "{high}"', '"{high}"'),
        ('let p = first(q in players where the_ace in q.hand)\nsay "{p}"', '"{p}"'),
        ('move c to deck\nsay "{c.rank}"', "c.rank"),
        ('show c to me\nsay "{c.rank}"', "c.rank"),
        ('move c to piles[ace]\nsay "{deck.top.rank}"', "deck.top.rank"),
        ('c.face_up = true\nsay "{deck.top.rank}"', "deck.top.rank"),
        ("move c to box[c.rank]", "move c to box[c.rank]"),
        ("move c to row[index(c.rank)]", "move c to row[index(c.rank)]"),
        ("move deck.top to the_ace.owner.hand", "move deck.top to the_ace.owner.hand"),
        ("memo = c.rank", "memo = c.rank"),
        ("holder = the_ace.owner", "holder = the_ace.owner"),
        ("tally[c.rank] += 1", "tally[c.rank] += 1"),
        ("me.score += index(c.rank)", "me.score += index(c.rank)"),
        ("me.score = -index(c.rank)", "me.score = -index(c.rank)"),
        ("let n = 2 * index(c.rank) + 1\nme.score = n", "me.score = n"),
        (
            "for p in players: p.score -= index(p.hand.top.rank)",
            "p.score -= index(p.hand.top.rank)",
        ),
        ('for x in cards:\n  move x to deck\n  say "Next."', "for x in cards"),
        ("for x in cards:\n  show x to me\n  move x to deck", "for x in cards"),
        (
            "for x in cards:\n  if x.rank == ace: move x to row\n  else: move x to deck",
            "for x in cards",
        ),
    ],
)
def test_a_statement_that_gives_a_piece_away_is_blamed(do, blamed):
    assert [warning.span.text for warning in leaks(acting(do))] == [blamed]


@pytest.mark.parametrize(
    "do",
    [
        'say "{c} and {the_ace}"',
        'say "{the_ace.rank}, {c.owner}, {count(deck)}"',
        'say "{c.rank}" to me',
        'show c to players\nsay "{c.rank}"',
        'show the_ace to players\nsay "{the_ace.owner}"',
        "move c to piles[c.rank]\nannounce(c)",
        'say "{c.rank}"\nmove c to piles[ace]',
        'c.face_up = true\nsay "{c.rank}"',
        'if deck.top.face_up: say "{deck.top.rank}"',
        "memo = c.rank\nmove c to piles[ace]",
        "memo = c.rank\nwin me",
        'let w = first(best(p.hand.top.rank for p in players))\nsay "{w} wins the round."',
        'if c.rank == ace: say "An ace!"',
        "tally[ace] = count(x.rank == ace for x in deck)",
        "for x in deck: me.score += index(x.rank)",
        "let total = 0\nfor x in deck: total += index(x.rank)\nme.score = total",
        "me.score = index(deck.top.rank) + index(c.rank)",
        "me.score += index(c.rank)\nmove c to piles[ace]",
        "for x in cards: move x to deck",
        'for x in cards:\n  move x to piles[ace]\n  say "Next."',
        'for x in me.hand:\n  move x to deck\n  say "Next."',
    ],
)
def test_a_statement_that_keeps_the_secret_or_means_to_tell_is_not(do):
    assert leaks(acting(do)) == []


@pytest.mark.parametrize(
    ("choose", "when", "warns"),
    [
        ("f in me.others", "f.brow.top.rank == ace", False),
        ("f in players where f != me", "f.brow.top.rank == ace", False),
        ("f in players where is_friend(f)", "f.brow.top.rank == ace", False),
        ("f in players", "f == me or f.brow.top.rank == ace", False),
        ("f in players", "not f == me and f.brow.top.rank == ace", False),
        ("c in me.next.brow", "c.rank == ace", False),
        ("c in me.hand", "any(x.rank == c.rank for p in me.others for x in p.brow)", False),
        ("c in me.hand", "the_ace in me.hand", False),
        ("f in players", "f.brow.top.rank == ace", True),
        ("f in me.others", "f.next.brow.top.rank == ace", True),
        ("f in me.others", "f.hand.top.rank == ace", True),
        ("f in me.others", "the_ace in f.hand", True),
        ("f in me.others", "the_ace.owner == f", True),
        ("c in me.brow", "c.rank == ace", True),
        ("c in cards", "c.rank == ace", True),
        ("c in me.hand", 'false else "wait for the {deck.top.rank}"', True),
    ],
)
def test_a_condition_may_read_just_what_its_player_sees(choose, when, warns):
    assert bool(leaks(acting(choose=choose, when=when))) == warns


def test_pieces_may_be_sorted_by_name_before_they_are_shuffled():
    sorting = (
        "for x in cards:\n          if x.rank == ace: move x to row\n          else: move x to deck"
    )
    assert leaks(acting().replace("shuffle deck", f"{sorting}\n        shuffle deck")) == []


def test_a_hint_about_a_hand_that_its_giver_sees_is_no_leak():
    assert game(HINT % "friend.hand.top.told = true").warnings == ()


@pytest.mark.parametrize(
    ("look", "night", "blamed"),
    [
        ("for p in spies: show p.role to spies", SAFE_NIGHT, "show p.role to spies"),
        ("for p in spies: show p.role to players[0]", SAFE_NIGHT, "show p.role to players[0]"),
        (SAFE_LOOK, "spies must kill", "spies must kill"),
        (SAFE_LOOK, "spies race to kill", "spies race to kill"),
        (SAFE_LOOK, "first(spies) may kill", "first(spies) may kill"),
        (SAFE_LOOK, "for p in spies: p must kill", "p must kill"),
        (SAFE_LOOK, "let team = spies\n        team must kill", "team must kill"),
        (SAFE_LOOK, "for p in players:\n          if p in spies: p must kill", "p must kill"),
        (
            SAFE_LOOK,
            "for p in players:\n          if p not in spies: continue\n          p must kill",
            "p must kill",
        ),
        (
            SAFE_LOOK,
            "show players[0].role to players\n        spies must kill",
            "spies must kill",
        ),
    ],
)
def test_a_role_that_is_told_by_who_looks_or_is_asked_is_blamed(look, night, blamed):
    (warning,) = leaks(SPIES % (look, night), 4)
    assert warning.span.text == blamed
    assert "secretly" in warning.hint


@pytest.mark.parametrize("do", ["me.wounds += 1", "show victim.role to me", "me must wait"])
def test_a_secret_move_that_points_at_its_maker_is_blamed(do):
    rules = (SPIES % (SAFE_LOOK, SAFE_NIGHT)).replace("victim.wounds += 1", do)
    assert [warning.span.text for warning in leaks(rules, 4)] == [do]


NIGHT = """
    pieces:
      roles: {each: {side: [good, bad]}, copies: 2, start: bag}
      cards: {each: {rank: 1..9}, start: deck}
    dice:
      cubes: {faces: 1..6, start: cup}
    zones:
      bag: {holds: roles, seen_by: nobody}
      role: {holds: roles, per: player, seen_by: owner}
      graves: {holds: roles}
      deck: {holds: cards, seen_by: nobody}
      discard: {holds: cards}
      hand: {holds: cards, per: player, seen_by: owner}
      front: {holds: cards, per: player}
      cup: {holds: cubes, per: player}
    define:
      spies: p in players where p.role.top.side == bad
    actions:
      act:
        choose: [card in me.hand, victim in me.others]
        do: |
          %s
    rules:
      setup: |
        shuffle bag
        for p in players:
          move bag.top to p.role
          move top(deck, 2) to p.hand
      play: |
        take turns as p:
          spies may act secretly
          if turns == 2: end
"""


def at_night(do):
    return NIGHT % do.replace("\n", "\n          ")


@pytest.mark.parametrize(
    "do",
    [
        "move card to discard",
        "move card to deck",
        "move me.hand to discard",
        "move me.hand.top to victim.hand",
        "let mine = me.hand.pieces\nmove mine to discard",
        "move deck.top to me.front",
        "swap card with deck.top",
        "shuffle me.hand",
        "roll(me.cup)",
        "show card to players",
        "show card to victim",
        "card.face_up = true",
        "eliminate me",
        "up_next = me",
    ],
)
def test_a_secret_move_that_is_seen_to_touch_its_maker_is_blamed(do):
    (warning,) = leaks(at_night(do), 4)
    assert warning.span.text == do.split("\n")[-1] and "`role`" in warning.message


@pytest.mark.parametrize(
    "do",
    [
        "move victim.hand to discard",
        "eliminate victim",
        "show card to victim secretly",
        "move me.role to graves\neliminate me",
        "show me.role to players\nmove card to discard",
        "move card to discard\nwin me",
    ],
)
def test_a_secret_move_may_touch_others_or_unmask_its_maker(do):
    assert leaks(at_night(do), 4) == []


def test_roles_that_all_have_been_shown_may_say_who_is_asked():
    assert leaks(SPIES % ("for p in players: show p.role to players", "spies must kill"), 4) == []
