"""The positions that each roll can reach are OpenSpiel's, whose move is two dice at once."""

import re
from random import Random

import pyspiel

import rulekit


def our_position(state):
    """For each player, their men on their points 1 to 24, and on the bar."""
    zones = {zone["id"]: zone for zone in state.full_view()["zones"]}
    owners = [
        [man["fields"]["player"]["seat"] for man in at["pieces"]] for at in zones["points"]["slots"]
    ]
    return tuple(
        (
            *(men.count(seat) for men in owners[:: 1 - 2 * seat]),
            len(zones[f"bar-{letter}"]["pieces"]),
        )
        for seat, letter in enumerate("AB")
    )


def their_position(state):
    bar = re.search(r"Bar:(.*)", str(state))[1]
    return tuple(
        (*(state.board(seat, at) for at in range(24)[:: 2 * seat - 1]), bar.count(letter))
        for seat, letter in enumerate("xo")
    )


def our_ends(state):
    """Each position in which the turn can end, with moves that lead there."""
    ends, seen, pending = {}, set(), [(state, ())]
    while pending:
        at, moves = pending.pop()
        if at.key() in seen:
            continue
        seen.add(at.key())
        if at.over or at.turns > state.turns:
            ends[our_position(at)] = moves
        else:
            for move in at.legal_ids(at.to_move[0]):
                ahead = at.copy()
                ahead.play(at.to_move[0], move)
                pending.append((ahead, (*moves, move)))
    return ends


def their_ends(state):
    if state.is_chance_node() or state.is_terminal():
        return {their_position(state): state}
    halves = {their_position(after): after for after in map(state.child, state.legal_actions())}
    return {position: end for half in halves.values() for position, end in their_ends(half).items()}


def roll(state, dice, opener=None):
    wanted = "".join(map(str, sorted(dice)))
    for outcome in state.legal_actions():
        after = state.child(outcome)
        shown = "".join(sorted(re.search(r"Dice: *(\d\d)", str(after))[1]))
        if shown == wanted and opener in (None, after.current_player()):
            return after
    raise AssertionError(f"OpenSpiel can't roll {dice}")


def rolls(match):
    tosses = (event["pieces"] for event in match.events(None) if event["kind"] == "toss")
    faces = [die["piece"]["fields"]["face"] for toss in tosses for die in toss]
    pairs = list(zip(faces[::2], faces[1::2], strict=True))
    return pairs[next(at for at, (a, b) in enumerate(pairs) if a != b) :]


def compare_a_game(game, seed):
    """Gives how many rolls were compared."""
    match, state, luck = game.start(seed), game.start_state(seed), Random(seed)
    theirs = roll(
        pyspiel.load_game("backgammon").new_initial_state(), rolls(match)[0], *match.to_move
    )
    turn = 1
    while not match.over:
        ours = our_ends(state) if state.turns == turn else {our_position(state): ()}
        ends = their_ends(theirs)
        assert ours.keys() == ends.keys(), str(theirs)
        position = luck.choice(sorted(ours))
        for move in ours[position]:
            for side in (match, state):
                side.play(side.to_move[0], move)
        theirs = ends[position] if match.over else roll(ends[position], rolls(match)[turn])
        turn += 1
    assert list(match.payoffs) == theirs.returns()
    return turn - 1


def test_each_roll_reaches_the_positions_that_it_does_in_openspiel():
    assert compare_a_game(rulekit.load("backgammon"), seed=3) > 30
