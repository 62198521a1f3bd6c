"""Puts a whole prototype together. Pages for both sides come first, so that they pair up."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from pathlib import Path

from rulekit.authoring.paper.boards import Board, boards
from rulekit.authoring.paper.booklet import Booklet
from rulekit.authoring.paper.document import Document, Paper
from rulekit.authoring.paper.painter import Painter, Seat
from rulekit.authoring.paper.pieces import Batch, Piece, batches
from rulekit.authoring.paper.posters import Posters, slot_size
from rulekit.authoring.paper.preface import preface
from rulekit.authoring.paper.score_sheet import add_score_sheet, left_over
from rulekit.authoring.paper.sheets import Sheets
from rulekit.authoring.rulebook import rulebook
from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game
from rulekit.errors import RulekitError
from rulekit.look import look_of
from rulekit.look.formats import PieceForm

MOST_PIECES, MOST_SLOTS = 5_000, 5_000

_WIDTHS: Mapping[PieceForm, tuple[float, float]] = {
    "card": (63, 63),
    "tile": (34, 45),
    "token": (14, 24),
    "figure": (14, 24),
    "die": (16, 16),
}
"""The least and the usual width of a piece, in millimetres."""
_ROOM_IN_A_SLOT: Mapping[PieceForm, float] = {"card": 1.5, "tile": 1}
_USUAL_ROOM, _WIDEST_BARE_SLOT = 1.1, 36
_WITH_NO_PIECES: set[PieceForm] = {"token"}
_LETTERS_OF_A_SCRIPT, _MOST_LETTERS_NAMED = 3, 18
_ON_AN_EDGE = 0.4


@dataclass(frozen=True)
class Part:
    title: str
    pages: range

    def __str__(self) -> str:
        first, last = self.pages[0], self.pages[-1]
        return f"{f'Pages {first}-{last}' if last > first else f'Page {first}'}: {self.title}"


@dataclass(frozen=True)
class Prototype:
    pdf: bytes
    parts: tuple[Part, ...]
    crowded: tuple[Diagnostic, ...]
    """A warning for each piece whose words are printed too small to read."""
    missing_letters: str
    """Some of those that no font has."""


def prototype(game: Game, paper: Paper = "a4", fonts: Sequence[Path] = ()) -> Prototype:
    book, painter = rulebook(game), Painter(look_of(game))
    cut_outs = batches(game, painter.look)
    drawn = boards(game, painter, cut_outs)
    _require_few(sum(len(batch.pieces) for batch in cut_outs), MOST_PIECES, "pieces")
    _require_few(sum(len(board.spots) for board in drawn), MOST_SLOTS, "slots")
    document, parts = Document(book.title, paper, fonts), list[Part]()
    slots = [(board, _slot_size(document, board, cut_outs)) for board in drawn]

    def end_part(title: str) -> None:
        pages = range(parts[-1].pages.stop if parts else 1, document.pdf.page + 1)
        parts.extend([Part(title, pages)] if pages else [])

    sheets = Sheets(document, painter, book.title)
    for has_backs, title in (
        (True, "pieces and their backs, for both sides of the paper (flip on the long edge)"),
        (False, "pieces with one side"),
    ):
        for batch in (each for each in cut_outs if each.has_backs == has_backs):
            sheets.add(batch, _width(game, batch, slots))
        end_part(title)
    posters = Posters(document, painter, book.title, cut_outs)
    for board, slot in slots:
        posters.add(board, slot)
    end_part("boards" if drawn[1:] else "the board")
    on_sheet, unprinted = left_over(game, painter, cut_outs)
    if on_sheet:
        add_score_sheet(document, painter, book.title, game, on_sheet)
    end_part("a score sheet")
    first = preface(game, [*map(str, parts)], cut_outs, drawn, unprinted)
    sections = (first, *(section for section in book.sections if section.key != "aids"))
    seats = [*map(Seat, range(game.players * any(map(_has_colours, cut_outs))))]
    Booklet(document, painter, replace(book, sections=sections)).add(seats)
    end_part("the rules")
    return Prototype(
        bytes(document.pdf.output()),
        tuple(parts),
        tuple(_too_long(game, batch, piece) for batch, piece in sheets.crowded),
        " ".join(_of_each_script(document.missing)[:_MOST_LETTERS_NAMED]),
    )


def _has_colours(batch: Batch) -> bool:
    """Whether only its colour says whose a piece is."""
    piece = batch.pieces[0]
    is_owned = piece.owner is not None and batch.form != "card"
    return is_owned or any(isinstance(value, Seat) for value in piece.fields.values())


def _of_each_script(letters: Iterable[str]) -> list[str]:
    """So that one warning tells of every font that is needed."""
    scripts = groupby(sorted(letters), lambda letter: unicodedata.name(letter, "").split(" ")[0])
    return [letter for _, own in scripts for letter in islice(own, _LETTERS_OF_A_SCRIPT)]


def _require_few(count: int, most: int, things: str) -> None:
    if count > most:
        raise RulekitError(f"this game has {count:,} {things}, and at most {most:,} can be printed")


def _room(form: PieceForm) -> float:
    return _ROOM_IN_A_SLOT.get(form, _USUAL_ROOM)


def _slot_size(document: Document, board: Board, cut_outs: Sequence[Batch]) -> float:
    forms: set[PieceForm] = {batch.form for batch in cut_outs if {*batch.zones} & {*board.zones}}
    least, usual = (
        max(_WIDTHS[form][at] * _room(form) for form in forms or _WITH_NO_PIECES) for at in (0, 1)
    )
    return slot_size(document, board, least, max(usual, _WIDEST_BARE_SLOT))


def _width(game: Game, batch: Batch, slots: Sequence[tuple[Board, float]]) -> float:
    """It fits the smallest slot that it may lie on. On an edge or a corner it takes less."""
    widths, zones = [_WIDTHS[batch.form][1]], [game.box.zone_named[name] for name in batch.zones]
    if batch.form != "card" and any(
        zone.part_of and game.box.zone_named[zone.part_of].grows for zone in zones
    ):
        widths.append(_WIDTHS["tile"][1] * _ON_AN_EDGE)
    for board, slot in slots:
        if shared := {*batch.zones} & {*board.zones}:
            is_part = board.layout and board.zones[0] not in shared and batch.form != "card"
            widths.append(max(slot * _ON_AN_EDGE, 10) if is_part else slot / _room(batch.form))
    return min(widths)


def _too_long(game: Game, batch: Batch, piece: Piece) -> Diagnostic:
    message = f"the words of `{piece.label:.60}` don't fit, so they are printed under 6 points"
    hint = "shorten its title or its text" if piece.print else "give it a shorter label in `look`"
    return Diagnostic(game.box.spans[batch.name], message, hint, "warning")
