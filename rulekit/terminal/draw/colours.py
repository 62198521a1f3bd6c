"""From a ruleset's colours to ones that can be read on a dark or a light terminal."""

from functools import cache

from rulekit.look.colours import colour_code

_OWN = {colour_code(name): name for name in ("red", "green", "yellow", "magenta", "cyan")} | {
    colour_code("blue"): "bright_blue"
}
_DARKEST, _DIMMEST, _PALEST = 70, 150, 215


@cache
def terminal_colour(written: str) -> str:
    """Empty if it is no colour. Black and white become the terminal's own ink."""
    if own := _OWN.get(colour_code(written)):
        return own
    parts = _parts(written)
    if not parts:
        return ""
    if is_pale(written) or max(parts) < _DARKEST:
        return "default"
    lift = max(0, _DIMMEST - max(parts))
    return "#" + bytes(part + lift for part in parts).hex()


def is_pale(written: str) -> bool:
    return min(_parts(written), default=0) > _PALEST


def _parts(written: str) -> bytes:
    """Red, green and blue. A terminal has no use for how opaque it is."""
    return bytes.fromhex((colour_code(written) or "")[1:7])
