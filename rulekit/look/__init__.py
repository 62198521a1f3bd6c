"""A ruleset's `look`, worked out once for every screen.

What a screen gets has an entry for each zone, var, action and kind of piece, with every default
filled in, every colour as a code, and nothing that names what the game doesn't have.
"""

from rulekit.look.formats import Look, Pictures
from rulekit.look.resolution import look_of

__all__ = ["Look", "Pictures", "look_of"]
