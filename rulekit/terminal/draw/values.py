"""Reads what a value of a view stands for."""

from collections.abc import Mapping
from typing import cast

from rulekit.engine.observation.formats import Piece, PieceValue, PlaceValue, SeatValue, Value


def seat_in(value: Value) -> int | None:
    return cast(SeatValue, value).get("seat") if isinstance(value, dict) else None


def place_in(value: Value) -> str | None:
    return cast(PlaceValue, value).get("place") if isinstance(value, dict) else None


def piece_in(value: Value) -> Piece | None:
    return cast(PieceValue, value).get("piece") if isinstance(value, dict) else None


def fields_of(piece: Piece) -> Mapping[str, Value]:
    return {} if piece["hidden"] is True else piece["fields"]
