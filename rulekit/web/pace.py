"""How long a screen dwells on each event. Bots wait as long, so nobody gets a head start."""

from collections.abc import Sequence

from rulekit.engine.observation.formats import Event

LOOK_SECONDS = 1.6
_SECONDS_PER_PIECE = 0.7
_LONGEST_LOOKS_SECONDS = 21.0
_TURNING_SECONDS = 0.2
_LONGEST_SECONDS = 7.0
_SECONDS = {"roll": 0.9, "toss": 0.7, "moved": 0.45, "shuffle": 0.15, "say": 0.9, "out": 0.9}
_CHANGES_THE_TABLE = ("moved", "flip", "shuffle", "roll", "toss", "end")


def pauses(events: Sequence[Event], speed: float = 1) -> list[float]:
    """Seconds for each of the events that one move brought about."""
    others = [_SECONDS.get(e["kind"], 0.0) + _admiring(events, at) for at, e in enumerate(events)]
    if not any(event["kind"] in ("look", "flip") for event in events):
        return [round(other / speed, 3) for other in _within(others, _LONGEST_SECONDS)]
    looks = [_looking(events, at) for at in range(len(events))]
    # A look is part of the rules, so a long story around it must not shorten it.
    squeezed = _within(looks, _LONGEST_LOOKS_SECONDS), _within(others, _LONGEST_SECONDS)
    return [round((look + other) / speed, 3) for look, other in zip(*squeezed, strict=True)]


def _within(seconds: list[float], most: float) -> list[float]:
    squeeze = min(1.0, most / (sum(seconds) or 1))
    return [each * squeeze for each in seconds]


def _looking(events: Sequence[Event], at: int) -> float:
    """What is revealed last has no pause: it is shown for as long, while play goes on."""
    event = events[at]
    if not (event["kind"] == "look" or (event["kind"] == "flip" and event["face_up"])):
        return 0.0
    later = events[at + 1 :]
    if event["kind"] == "flip" and later and later[0]["kind"] == "look":
        return _TURNING_SECONDS
    is_swept_away = any(
        each["kind"] in _CHANGES_THE_TABLE
        or (each["kind"] == "look" and event["kind"] == "look" and each["seats"] == event["seats"])
        for each in later
    )
    longer = min(len(event["pieces"]) * _SECONDS_PER_PIECE, _LONGEST_SECONDS)
    return max(LOOK_SECONDS, longer) * is_swept_away


def _admiring(events: Sequence[Event], at: int) -> float:
    """A piece that is played and then gathered up at once must first be seen where it fell."""
    first = events[at]
    if first["kind"] != "moved":
        return 0.0
    landed = {each["to"] for each in first["pieces"] if not each["piece"]["hidden"]}
    later = (
        each for event in events[at + 1 :] if event["kind"] == "moved" for each in event["pieces"]
    )
    return 0.7 * any(each["from"] in landed for each in later)
