"""Plays one random game in rulekit and in OpenSpiel at once. We deal, and their chance follows."""

from random import Random

import pyspiel

from tests.classics.peers import PEERS, pieces

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = (*range(2, 11), "jack", "queen", "king", "ace")
HEARTS_CARDS = [f"{rank}-{suit}" for rank in RANKS for suit in SUITS]
PASSES = ("Left", "Right", "Across", "No Pass")


def play_in_lock_step(game, seed):
    """Gives our final state. Any difference is an AssertionError."""
    play = _hearts if game.name == "hearts" else _game
    ours = game.start_state(seed)
    play(game, ours, Random(seed))
    assert not ours.broken_invariants()
    return ours


def _legal(ours, seat):
    return sorted(map(str, ours.legal(seat)))


def _game(game, ours, luck):
    peer = PEERS[game.name]
    theirs = pyspiel.load_game(peer.name, peer.parameters(game)).new_initial_state()
    while True:
        while theirs.is_chance_node():
            outcome = peer.chance(ours.full_view(), theirs)
            assert outcome in theirs.legal_actions()
            theirs.apply_action(outcome)
        assert ours.over == theirs.is_terminal()
        if ours.over:
            peer.check_end(ours, theirs)
            return
        together = theirs.is_simultaneous_node()
        seats = range(game.players) if together else [theirs.current_player()]
        assert list(ours.to_move) == list(map(peer.seat, seats))
        actions = []
        for seat in seats:
            offered = {peer.text(theirs, action): action for action in theirs.legal_actions(seat)}
            assert _legal(ours, peer.seat(seat)) == sorted(offered)
            text = luck.choice(sorted(offered))
            ours.play(peer.seat(seat), text)
            actions.append(offered[text])
        if together:
            theirs.apply_actions(actions)
        else:
            theirs.apply_action(actions[0])


def _hearts(game, ours, luck):
    """OpenSpiel's game is one hand, so each of our hands gets a game of its own."""
    scores, hands = [0] * 4, 0
    while max(scores) < game.options["play_to"]:
        theirs = _dealt_hand(ours.full_view(), PASSES[hands % 4])
        if PASSES[hands % 4] != "No Pass":
            _pass_cards(ours, theirs, luck)
        while not theirs.is_terminal():
            seat = theirs.current_player()
            assert ours.to_move == (seat,)
            moves = {str(move).split()[1]: move for move in ours.legal(seat)}
            assert sorted(moves) == _cards(theirs)
            card = luck.choice(sorted(moves))
            ours.play(seat, moves[card])
            theirs.apply_action(HEARTS_CARDS.index(card))
        scores = [score + 26 - paid for score, paid in zip(scores, theirs.returns(), strict=True)]
        assert [player["vars"]["score"] for player in ours.full_view()["players"]] == scores
        hands += 1
    assert list(ours.payoffs) == [-score for score in scores]
    assert list(ours.winners) == [seat for seat in range(4) if scores[seat] == min(scores)]


def _cards(theirs):
    return sorted(HEARTS_CARDS[action] for action in theirs.legal_actions())


def _dealt_hand(view, direction):
    theirs = pyspiel.load_game("hearts").new_initial_state()
    theirs.apply_action(theirs.string_to_action(direction))
    for round_ in zip(*(pieces(view, "hand", seat) for seat in range(4)), strict=True):
        for card in round_:
            theirs.apply_action(HEARTS_CARDS.index(f"{card['rank']}-{card['suit']}"))
    return theirs


def _pass_cards(ours, theirs, luck):
    """Ours all choose at once, three times. Theirs choose three cards each, in turn."""
    choices = []
    for _ in range(3):
        assert ours.to_move == (0, 1, 2, 3)
        for seat in range(4):
            offered = [text.removeprefix("give ") for text in _legal(ours, seat)]
            choices.append((seat, offered, luck.choice(offered)))
            ours.play(seat, f"give {choices[-1][2]}")
    for seat, offered, card in sorted(choices, key=lambda choice: choice[0]):
        assert (theirs.current_player(), _cards(theirs)) == (seat, offered)
        theirs.apply_action(HEARTS_CARDS.index(card))
