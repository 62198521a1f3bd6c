"""Reads what clients send. Nothing past this module sees a value of the wrong type."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rulekit.diagnostics import listing, printable
from rulekit.web.limits import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    game: str
    variants: tuple[str, ...]
    options: Mapping[str, int | bool | str]
    players: int | None
    seats: tuple[str, ...]
    names: tuple[str, ...]
    one_device: bool
    clock: int | None


def read_object(raw: bytes | str) -> dict[str, Any]:
    try:
        data = json.loads(raw)
        # Half a surrogate pair is valid in JSON, but can't be stored or sent back.
        json.dumps(data, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise Refusal(400, "the message is not JSON text") from None
    if not isinstance(data, dict):
        raise Refusal(400, "the message must be a JSON object")
    return data


def read_setup(data: Mapping[str, Any], *, needs_seats: bool) -> Setup:
    _only(data, "game", "variants", "options", "players", "seats", "names", "one_device", "clock")
    seats = data.get("seats")
    if isinstance(seats, str):
        data = {**data, "seats": seats.split(",")}
    seats = _field(data, "seats", _is_texts, 'a list such as ["human", "random"]', [])
    if needs_seats and not seats:
        raise Refusal(422, '`seats` must be a list such as ["human", "random"]')
    players = _field(data, "players", _is_whole, "a whole number", None)
    return Setup(
        game=_text(data, "game"),
        variants=tuple(_field(data, "variants", _is_texts, "a list of names", [])),
        options=_field(data, "options", _is_options, "an object of numbers, flags and names", {}),
        players=len(seats) if players is None and len(seats) > 1 else players,
        seats=tuple(seats),
        names=tuple(_field(data, "names", _is_texts, "a list of names", [])),
        one_device=_field(data, "one_device", _is_flag, "true or false", False),
        clock=_field(data, "clock", _is_whole, "a whole number of seconds", None),
    )


def take_id(data: dict[str, Any]) -> int | None:
    """Removes the number by which a socket's client tells its answers apart."""
    number = _field(data, "id", _is_whole, "a whole number", None)
    data.pop("id", None)
    return number


def read_move(data: Mapping[str, Any]) -> tuple[str, int | None]:
    _only(data, "move", "at")
    return _text(data, "move"), _field(data, "at", _is_whole, "a whole number", None)


def read_tap(data: Mapping[str, Any]) -> tuple[str | None, list[str], list[str]]:
    """The action if one is chosen, its choices so far, and the words for what was tapped."""
    _only(data, "action", "chosen", "words")
    chosen: list[str] = _field(data, "chosen", _is_texts, "a list of words", [])
    words: list[str] = _field(data, "words", _is_texts, "a list of words", [])
    return _field(data, "action", _is_text, "text", None), chosen[:8], words[:8]


def read_number(data: Mapping[str, Any], key: str) -> int:
    if not _is_whole(number := data.get(key)):
        raise Refusal(422, f"`{key}` must be given, as a whole number")
    return int(number or 0)


def read_flag(data: Mapping[str, Any], key: str) -> bool:
    if not isinstance(flag := data.get(key), bool):
        raise Refusal(422, f"`{key}` must be given, as true or false")
    return flag


def read_looks(data: Mapping[str, Any]) -> tuple[int, set[int]]:
    """The round, and the indexes of some of its events."""
    _only(data, "round", "looks")
    return read_number(data, "round"), {*_field(data, "looks", _is_wholes, "a list of numbers", [])}


def _only(data: Mapping[str, Any], *known: str) -> None:
    for key in data:
        if key not in known:
            keys = listing(known, "and")
            raise Refusal(422, printable(f"`{key[:40]}` can't be given; the keys are {keys}"))


def _field(
    data: Mapping[str, Any], key: str, fits: Callable[[Any], bool], expected: str, default: T
) -> T | Any:
    if data.get(key) is None:
        return default
    if not fits(data[key]):
        raise Refusal(422, f"`{key}` must be {expected}")
    return data[key]


def _text(data: Mapping[str, Any], key: str) -> str:
    if not isinstance(text := data.get(key), str):
        raise Refusal(422, f"`{key}` must be given, as text")
    return text


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _is_whole(value: object) -> bool:
    return type(value) is int and abs(value) < 2**53


def _is_wholes(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_whole, value))


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_options(value: object) -> bool:
    return isinstance(value, dict) and all(
        _is_whole(each) or isinstance(each, bool | str) for each in value.values()
    )
