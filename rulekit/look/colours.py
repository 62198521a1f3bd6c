"""Reads a colour as CSS writes it."""

import re

from prompt_toolkit.styles.named_colors import NAMED_COLORS

_NAMED = {name.lower(): code.lower() for name, code in NAMED_COLORS.items()} | {
    "transparent": "#00000000"
}


def colour_code(written: str) -> str | None:
    """`#rrggbb`, with two more digits if it says how opaque it is; None if it is no colour."""
    code = _NAMED.get(name := written.strip().lower(), name)
    if re.fullmatch("#[0-9a-f]{3,4}", code):
        return "#" + "".join(digit * 2 for digit in code[1:])
    return code if re.fullmatch("#([0-9a-f]{2}){3,4}", code) else None
