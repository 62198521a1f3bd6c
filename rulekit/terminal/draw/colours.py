"""From a ruleset's colours to ones that can be read on a dark or a light terminal."""

import re
from functools import cache

from prompt_toolkit.styles.named_colors import NAMED_COLORS

_CSS = {name.lower(): code.lower() for name, code in NAMED_COLORS.items()}
_OWN = {name: name for name in ("red", "green", "yellow", "magenta", "cyan")} | {
    "blue": "bright_blue"
}
_DARKEST, _DIMMEST, _PALEST = 70, 150, 215


@cache
def terminal_colour(written: str) -> str:
    """Empty if it is no colour. Black and white become the terminal's own ink."""
    if own := _OWN.get(written.strip().lower()):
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
    code = _CSS.get(name := written.strip().lower(), name)
    if re.fullmatch("#[0-9a-f]{3}", code):
        code = "#" + "".join(digit * 2 for digit in code[1:])
    return bytes.fromhex(code[1:]) if re.fullmatch("#[0-9a-f]{6}", code) else b""
