"""What the sections that say what is in the box come to."""

import pytest

import rulekit
from tests.language.tiny import said

MEANINGS = {
    "each makes every combination": (
        "pieces: {p: {each: {a: 1..3, b: [x, y]}, copies: 2, start: box}}",
        "{count(p)} {count(q.a == 3 and q.b == x for q in box)}",
        "12 2",
    ),
    "copies by value leaves one of the rest": (
        "pieces: {p: {each: {a: [x, y, z]}, copies: {x: 4, z: 0}, start: box}}",
        "{count(p)} {count(q.a == y for q in p)}",
        "5 1",
    ),
    "a plain word in a list is a name": (
        "pieces: {p: {list: [x, {name: y, cost: 2}], start: box}}",
        "{box.bottom.name} {box.bottom.cost} {box.top.cost}",
        "x none 2",
    ),
    "each player gets a full set": (
        "pieces: {p: {each: {a: 1..3}, start: own}}",
        "{count(p)} {sum(q.a for q in players[2].own)}",
        "9 6",
    ),
    "a field says whose a piece is": (
        "pieces: {p: {each: {side: players}, copies: 2, start: own}}",
        "{count(p)} {players[1].own.top.side}",
        "6 Player B",
    ),
    "counts are worked out from options and players": (
        "options: {n: 4}\npieces: {p: {copies: n * count(players) - 1, start: box}}",
        "{count(box)}",
        "11",
    ),
    "a var starts at zero, or at none": (
        "vars: {a: {per: player}, b: {one_of: 1..3}, c: {one_of: 1..3, start: 2}, d: false}",
        "{players[0].a} {b} {c} {d}",
        "0 none 2 false",
    ),
    "a start may be a list or a mapping": (
        "enums: {e: [x, y]}\nvars: {a: {per: e, start: [4, 5]}, b: {per: e, start: {y: 7}}}",
        "{a[x]} {a[y]} {b[x]} {b[y]}",
        "4 5 0 7",
    ),
    "a piece can carry a var": (
        "pieces: {p: {copies: 2, start: box}}\nvars: {hurt: {per: p, start: [1, 2]}}",
        "{box.bottom.hurt} {box.top.hurt}",
        "1 2",
    ),
    "numbers among symbols are symbols in their order": (
        "enums: {ranks: [9, 2, jack]}\nvars: {r: {one_of: ranks, start: 2}}",
        "{r == 2} {r > 9} {r < jack} {index(r)}",
        "true true true 1",
    ),
    "words that YAML would convert are symbols": (
        "enums: {e: [no, off, yes]}\nvars: {a: {one_of: e, start: off}}",
        "{a} {a == no} {e}",
        "off false no, off and yes",
    ),
}


@pytest.mark.parametrize("behaviour", MEANINGS)
def test_a_declaration_means_what_the_reference_says(behaviour):
    sections, text, wanted = MEANINGS[behaviour]
    game = rulekit.loads(
        "rulekit: 1\nname: Box\nplayers: 3\nzones: {box: {}, own: {per: player}}\n"
        f'{sections}\nrules:\n  play: say "{text}"\n'
    )
    assert said(game.start(seed=0)) == [wanted]
