"""Looks are owed until a screen says that it has shown them, and are then never sent again."""

from collections.abc import Collection, Sequence

from rulekit.engine.observation.formats import Event, LyingPiece

_MOST_ASTRAY = 13


def among(events: Sequence[Event], seat: int | None) -> list[int]:
    """The indexes of those that show the seat something which the table may not show later."""
    showing = [event for event in events if event["kind"] in ("look", "flip")]
    return [event["index"] for event in showing if seat is not None and _shown(event, seat)]


def late(story: Sequence[Event], seat: int, wanted: Collection[int]) -> list[LyingPiece]:
    """What some looks showed. A piece that may have moved since has no place."""
    in_place: dict[tuple[str, int | None], LyingPiece] = {}
    astray: list[LyingPiece] = []
    face_up: dict[tuple[str, int | None], LyingPiece] = {}
    for event in story:
        for spot in [spot for spot in in_place if _disturbs(event, spot[0])]:
            astray.append({**in_place.pop(spot), "place": "", "position": None})
        face_up = {spot: each for spot, each in face_up.items() if not _disturbs(event, spot[0])}
        # What was turned face up is missed only once it has been turned back.
        for each in _shown(event, seat) if event["index"] in wanted else ():
            (face_up if event["kind"] == "flip" else in_place)[_spot(each)] = each
        if event["kind"] == "flip" and not event["face_up"]:
            turned = [spot for spot in map(_spot, event["pieces"]) if spot in face_up]
            in_place |= {spot: face_up[spot] for spot in turned}
    return [*in_place.values(), *astray[-_MOST_ASTRAY:]]


def _spot(lying: LyingPiece) -> tuple[str, int | None]:
    return lying["place"], lying["position"]


def _shown(event: Event, seat: int) -> list[LyingPiece]:
    if (event["kind"] == "look" and seat in event["seats"]) or (
        event["kind"] == "flip" and event["face_up"]
    ):
        return [each for each in event["pieces"] if not each["piece"]["hidden"]]
    return []


def _disturbs(event: Event, place: str) -> bool:
    if event["kind"] == "moved":
        return any(place in (each["from"], each["to"]) for each in event["pieces"])
    if event["kind"] == "toss":
        return any(place == each["place"] for each in event["pieces"])
    return event["kind"] == "shuffle" and f"{place}-".startswith(f"{event['place']}-")
