"""How long a screen dwells on each event. Bots wait as long, so nobody gets a head start."""

from collections.abc import Sequence

from rulekit.engine.observation.formats import Event, FlipEvent, LookEvent

LOOK_SECONDS = 1.6
_TURNING_SECONDS = 0.2
_LONGEST_SECONDS = 7.0
_SECONDS = {"roll": 0.9, "toss": 0.7, "moved": 0.45, "shuffle": 0.15, "say": 0.9, "out": 0.9}
_CHANGES_THE_TABLE = ("moved", "flip", "shuffle", "roll", "toss", "end")


def pauses(events: Sequence[Event], speed: float = 1) -> list[float]:
    """Seconds for each of the events that one move brought about."""
    found = []
    for at, event in enumerate(events):
        if event["kind"] == "look" or (event["kind"] == "flip" and event["face_up"]):
            # What is revealed last can stay on the screen while play goes on.
            is_swept_away = any(later["kind"] in _CHANGES_THE_TABLE for later in events[at + 1 :])
            following = (later["kind"] for later in events[at + 1 : at + 2])
            is_shown_again = event["kind"] == "flip" and "look" in following
            found.append(
                _TURNING_SECONDS if is_shown_again else _look_seconds(event) * is_swept_away
            )
        else:
            found.append(_SECONDS.get(event["kind"], 0.0) + _admiring(events, at))
    squeeze = min(1.0, _LONGEST_SECONDS / (sum(found) or 1))
    return [round(pause * squeeze / speed, 3) for pause in found]


def _look_seconds(event: LookEvent | FlipEvent) -> float:
    return LOOK_SECONDS * (2 if len(event["pieces"]) > 3 else 1)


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
