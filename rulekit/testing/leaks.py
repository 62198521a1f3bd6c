"""Deals anew what a seat doesn't know: nothing that it gets at a position may change with it."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from random import Random

from rulekit.diagnostics import Diagnostic, Span
from rulekit.engine.game import Game
from rulekit.engine.labels import player_name
from rulekit.engine.observation.observer import Observer
from rulekit.engine.worlds import World
from rulekit.errors import RuleError
from rulekit.testing.checks import OUR_BUG, Moment
from rulekit.testing.faults import Breach

_DEALS = 3
_REFUSALS = 3
_CHOICES = 3
_EXCHANGES = 500


def _tensor(observer: Observer) -> object:
    numbers = Counter[int]()
    if observer.seat is not None:
        observer.add_tensor(numbers)
    return numbers


_FORMS: dict[str, Callable[[Observer], object]] = {
    "view": Observer.view,
    "observation tensor": _tensor,
    "observation string": Observer.text,
}


def differing_form(one: World, other: World, seat: int | None) -> str | None:
    """The first of the forms in which a seat gets a position that tells two apart."""
    ours, theirs = one.observer(seat), other.observer(seat)
    return next((name for name, form in _FORMS.items() if form(ours) != form(theirs)), None)


def name_of(seat: int | None) -> str:
    return "a spectator" if seat is None else player_name(seat)


def our_leak(game: Game, message: str, span: Span | None = None) -> Breach:
    return Breach("secret", Diagnostic(span or game.rules.span, message, OUR_BUG))


def views_keep_secrets(moment: Moment) -> Breach | None:
    """Covers the view, and the tensor and the string that stand for it."""
    game, luck, world = moment.match.game, moment.luck(), moment.world
    for seat in (*some_seats(game.players, luck), None) if game.box.has_secrets else ():
        other = world.sample(seat, luck)
        if other and (form := differing_form(world, other, seat)):
            return our_leak(game, f"the {form} of {name_of(seat)} gives a secret away")
    return None


def choices_keep_secrets(moment: Moment) -> Breach | None:
    """Covers which moves are legal, what they choose, and the reasons for refusing others."""
    match, world = moment.match, moment.world
    if not match.game.box.has_secrets:
        return None
    game, luck = match.game, moment.luck()
    for seat in match.to_move:
        legal = match.legal_ids(seat)
        refused = _some_refused(world, legal, luck)
        for _ in range(_DEALS):
            other = world.sample(seat, luck)
            if other is None:
                continue
            if other.legal_ids(seat) != legal:
                return _decided_by_secret(game, world, other, seat)
            for number in refused:
                if breach := _told_by_refusal(game, world, other, seat, number):
                    return breach
            for move in map(game.move, luck.sample(legal, min(len(legal), _CHOICES))):
                if world.observer(seat).choices(move) != other.observer(seat).choices(move):
                    message = f"the choices of `{move}` give a secret away to {player_name(seat)}"
                    return our_leak(game, message, game.rules.actions[move.action].span)
    return None


def some_seats(players: int, luck: Random) -> list[int]:
    """Two at a time, so that a crowded table costs no more to check."""
    return sorted(luck.sample(range(players), min(players, 2)))


def _some_refused(world: World, legal: list[int], luck: Random) -> list[int]:
    assert world.question
    offered = luck.choices(world.question.actions, k=_REFUSALS)
    tried = {moves.first + luck.randrange(moves.size) for moves in offered if moves.size}
    return sorted(tried - {*legal})


def _decided_by_secret(game: Game, world: World, other: World, seat: int) -> Breach:
    legal, what, how = world.legal_ids(seat), "a piece", "the hidden pieces were others"
    if any(world.unknown_values(seat)):
        what, how = "something", "the secret vars had other values"
    for exchanged, first, second in islice(world.exchanges(seat), _EXCHANGES):
        if exchanged.legal_ids(seat) != legal:
            other, what, how = exchanged, "a piece", f"{first} and {second} changed places"
            break
    # The `pass` of a `may` has no conditions, and the lowest id.
    move = max({*legal} ^ {*other.legal_ids(seat)})
    is_legal, name = move in legal, player_name(seat)
    message = (
        f"{what} that {name} can't see decides what is legal: `{game.move(move)}` is "
        + ("legal, but would not be" if is_legal else "refused, but would be legal")
        + f" if {how}"
    )
    span = (other if is_legal else world).objection(seat, move)
    hint = "offer the move anyway, and test the piece in `do`"
    return Breach("secret", Diagnostic(span, message, hint))


def _told_by_refusal(
    game: Game, world: World, other: World, seat: int, number: int
) -> Breach | None:
    move = game.move(number)
    here = world.observer(seat).refusal(move).reason
    try:
        there = other.observer(seat).refusal(move).reason
    except RuleError:
        return None
    if here == there:
        return None
    message = (
        f"refusing `{move}` gives a hidden piece away to {player_name(seat)}: "
        f'the reason is "{here}", and with other pieces it would be "{there}"'
    )
    return Breach("secret", Diagnostic(world.objection(seat, number), message))
