from collections import Counter
from types import SimpleNamespace

import pytest

import rulekit
from rulekit.bots.lineup import Lineup, bot_names
from rulekit.bots.seats import Seat, parse_seats
from rulekit.hooks import hookimpl
from tests.tolerances import near_rate

GRAB = """
rulekit: 1
name: Grab
players: 2
actions:
  grab:
    choose: n in 1..4
    do: win me
rules:
  play: players race to grab
strategies:
  greedy: {grab: n}
"""


def lineup_of(game, written):
    return Lineup(game, parse_seats(written, game.players), 1)


def with_bot(choose):
    class Plugin:
        @hookimpl
        def rulekit_bots(self):
            return {"mine": lambda: SimpleNamespace(choose=choose)}

    return rulekit.loads(GRAB, plugins=[Plugin()])


def test_seats_read_back_as_they_are_written():
    written = "human,greedy:pace=2:memory=0.5,mcts:iterations=10:slips=0.25"
    assert ",".join(map(str, parse_seats(written, 3))) == written
    assert parse_seats("random", 2) == (Seat("random"),) * 2


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("", "is not a seat"),
        ("random:pace", "write `pace=VALUE`"),
        ("random:memory=2", "from 0 to 1"),
        ("random:pace=nan", "from 0.001 to 1000"),
        ("random:pace=1:pace=2", "`pace` is given twice"),
        ("greedy:depth=2", "has no setting `depth`"),
        ("gredy", "did you mean `greedy`"),
    ],
)
def test_a_wrong_seat_is_refused_in_words(written, words):
    with pytest.raises(rulekit.RulekitError, match=words):
        lineup_of(rulekit.loads(GRAB), written)


def test_pace_weighs_who_is_first_in_a_race():
    game = rulekit.loads(GRAB)
    lineup, match = lineup_of(game, "random:pace=3,random"), game.start(1)
    firsts = Counter(lineup.next_to_move(match) for _ in range(2000))
    assert firsts[0] / 2000 == near_rate(0.75, 2000)


def test_slips_are_the_share_of_random_moves():
    game = rulekit.loads(GRAB)
    lineup, match = lineup_of(game, "greedy:slips=0.4,greedy"), game.start(1)
    moves = Counter((seat, str(lineup.choose(match, seat))) for seat in (0, 1) * 2000)
    assert moves[0, "grab 4"] / 2000 == near_rate(0.7, 2000) and moves[1, "grab 4"] == 2000


def test_a_plugins_bot_is_offered_beside_the_others():
    game = with_bot(lambda seat_view: seat_view.legal[1])
    assert bot_names(game)[:4] == ["random", "greedy", "mcts", "mine"]
    assert str(lineup_of(game, "mine").choose(game.start(1), 0)) == "grab 2"


@pytest.mark.parametrize(
    ("choose", "words"),
    [(lambda _: 1 / 0, "`mine` failed: ZeroDivisionError"), (lambda _: None, "not a legal move")],
)
def test_a_plugins_bot_that_goes_wrong_is_named(choose, words):
    game = with_bot(choose)
    with pytest.raises(rulekit.RulekitError, match=words):
        lineup_of(game, "mine").choose(game.start(1), 0)
