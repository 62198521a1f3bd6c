"""Deals anew what a seat doesn't know: nothing that the seat gets may change with it."""

from itertools import islice, permutations
from random import Random

from rulekit.diagnostics import Diagnostic, Span
from rulekit.engine.labels import player_name
from rulekit.engine.observation import refusals, samples
from rulekit.engine.runtime import Runtime
from rulekit.engine.state import Standing, cells_of
from rulekit.errors import RuleError
from rulekit.testing.checks import Moment
from rulekit.testing.faults import Breach

_DEALS = 3
_REFUSALS = 3
_EXCHANGES = 500


def views_keep_secrets(moment: Moment) -> Breach | None:
    match, luck = moment.match, moment.luck()
    runtime = match.game.runtime
    for seat in (*some_seats(match.game.players, luck), None) if runtime.box.has_secrets else ():
        other = redealt(runtime, cells_of(match), seat, luck)
        if other and Standing(runtime, other, ()).view(seat) != match.view(seat):
            who = "a spectator" if seat is None else player_name(seat)
            message = f"what {who} sees of the table gives away a hidden piece"
            return Breach("secret", Diagnostic(runtime.program.rules.span, message))
    return None


def choices_keep_secrets(moment: Moment) -> Breach | None:
    """Covers which moves are legal, and the reasons for refusing others."""
    match = moment.match
    runtime, cells = match.game.runtime, cells_of(match)
    if not runtime.box.has_secrets:
        return None
    luck = moment.luck()
    for seat in match.to_move:
        legal = match.legal_ids(seat)
        refused = _some_refused(runtime, cells, legal, luck)
        for _ in range(_DEALS):
            other = redealt(runtime, cells, seat, luck)
            if other is None:
                continue
            if _listed(runtime, other, seat) != legal:
                return _decided_by_secret(runtime, cells, other, seat)
            for number in refused:
                if breach := _told_by_refusal(runtime, cells, other, seat, number):
                    return breach
    return None


def some_seats(players: int, luck: Random) -> list[int]:
    """Two at a time, so that a crowded table costs no more to check."""
    return sorted(luck.sample(range(players), min(players, 2)))


def redealt(runtime: Runtime, cells: list[int], seat: int | None, luck: Random) -> list[int] | None:
    """None if the rules go wrong in that deal, which may be one that play never reaches."""
    try:
        return samples.redealt(runtime, cells, seat, luck)
    except RuleError:
        return None


def _listed(runtime: Runtime, cells: list[int], seat: int) -> list[int]:
    try:
        return list(runtime.listed(cells, seat))
    except RuleError:
        return []


def _some_refused(runtime: Runtime, cells: list[int], legal: list[int], luck: Random) -> list[int]:
    question = runtime.question(cells)
    assert question
    offered = luck.choices(question.actions, k=_REFUSALS)
    return sorted({moves.first + luck.randrange(moves.size) for moves in offered} - {*legal})


def _objection(runtime: Runtime, cells: list[int], seat: int, move: int) -> Span:
    """The condition that is against a move."""
    try:
        return runtime.explain(cells, seat, move)[0][0].span
    except RuleError as error:
        return error.diagnostic.span


def _decided_by_secret(runtime: Runtime, cells: list[int], other: list[int], seat: int) -> Breach:
    legal, box, how = _listed(runtime, cells, seat), runtime.box, "the hidden pieces were others"
    pairs = permutations(samples.unknown_pieces(runtime, cells, seat), 2)
    for a, b in islice(((a, b) for a, b in pairs if box.kind_of[a] is box.kind_of[b]), _EXCHANGES):
        exchanged = samples.exchanged(runtime, cells, {a: b, b: a})
        if _listed(runtime, exchanged, seat) != legal:
            first, second = (_lying(runtime, cells, piece) for piece in (a, b))
            other, how = exchanged, f"{first} and {second} changed places"
            break
    # The `pass` of a `may` has no conditions, and the lowest id.
    move = max({*legal} ^ {*_listed(runtime, other, seat)})
    is_legal, name = move in legal, player_name(seat)
    message = (
        f"a piece that {name} can't see decides what is legal: `{runtime.moves[move]}` is "
        + ("legal, but would not be" if is_legal else "refused, but would be legal")
        + f" if {how}"
    )
    span = _objection(runtime, other if is_legal else cells, seat, move)
    hint = "offer the move anyway, and test the piece in `do`"
    return Breach("secret", Diagnostic(span, message, hint))


def _lying(runtime: Runtime, cells: list[int], piece: int) -> str:
    layout = runtime.layout
    place = runtime.box.place_names[cells[layout.where.start + piece]]
    return f"the {runtime.wording.face_labels[layout.face(cells, piece)]} in `{place}`"


def _told_by_refusal(
    runtime: Runtime, cells: list[int], other: list[int], seat: int, number: int
) -> Breach | None:
    move = runtime.moves[number]
    here, there = (refusals.refusal(runtime, each, seat, move).reason for each in (cells, other))
    if here == there:
        return None
    message = (
        f"refusing `{move}` gives a hidden piece away to {player_name(seat)}: "
        f'the reason is "{here}", and with other pieces it would be "{there}"'
    )
    return Breach("secret", Diagnostic(_objection(runtime, cells, seat, number), message))
