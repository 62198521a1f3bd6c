"""How the library's entries are said, by name and number of arguments.

`{0}` is the first argument. An entry that is not here is said by its name.
"""

ONE = {
    ("+", 2): "{0} plus {1}",
    ("-", 2): "{0} minus {1}",
    ("*", 2): "{0} times {1}",
    ("/", 2): "{0} divided by {1}",
    ("%", 2): "what is left when {0} is divided by {1}",
    ("abs", 1): "{0} without its sign",
    ("sum", 1): "the total of {0}",
    ("min", 1): "the lowest of {0}",
    ("max", 1): "the highest of {0}",
    ("min", 2): "the lower of {0} and {1}",
    ("max", 2): "the higher of {0} and {1}",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("index", 1): "the position of {0}",
    ("index", 2): "the position of {0} among {1}",
    ("[]", 2): "the one at position {1} of {0}",
    ("top", 1): "the top of {0}",
    ("bottom", 1): "the bottom of {0}",
    ("under", 1): "the underside of {0}",
    ("piece", 1): "the piece on {0}",
    ("slot", 1): "the space that {0} is on",
    ("next", 1): "the player after {0}",
    ("previous", 1): "the player before {0}",
    ("turns", 0): "the number of turns so far",
    ("active_player", 0): "the player whose turn it is",
    ("up_next", 0): "the next to play",
    ("nobody", 0): "nobody",
    ("step", 2): "the space {1} on from {0}",
    ("step", 3): "the space reached from {0} by {1} and {2}",
    ("in_a_row", 2): "the longest line of the same {1} through {0}",
    ("row", 2): "row {1} of {0}",
    ("column", 2): "column {1} of {0}",
    ("opposite", 1): "the opposite of {0}",
    ("distance", 2): "the distance from {0} to {1}",
    ("distance", 3): "the distance from {0} to {1} by {2}",
    ("side", 2): "the {1} side of {0}",
    ("roll", 1): "a roll of {0}",
    ("random", 1): "any one of {0}",
}

SEVERAL = {
    ("+", 2): "{0} and {1}",
    ("..", 2): "{0} to {1}",
    ("from", 2): "{0}, beginning with {1}",
    ("best", 1): "those with the highest of {0}",
    ("worst", 1): "those with the lowest of {0}",
    ("sorted", 1): "{0}, in order",
    ("reversed", 1): "{0}, backwards",
    ("distinct", 1): "{0}, without repeats",
    ("subsets", 1): "any of {0}",
    ("subsets", 2): "exactly {1} of {0}",
    ("subsets", 3): "{1} to {2} of {0}",
    ("several", 1): "any of {0}",
    ("several", 2): "exactly {1} of {0}",
    ("several", 3): "{1} to {2} of {0}",
    ("between", 2): "the spaces between {0} and {1}",
    ("group", 2): "the spaces joined to {0} through {1}",
    ("path", 2): "the spaces on the way from {0} to {1}",
    ("frontier", 1): "the empty spaces beside a piece on {0}",
    ("top", 2): "the top {1} of {0}",
    ("pieces", 1): "the pieces on {0}",
    ("players", 0): "the players",
    ("winners", 0): "the winners",
    ("to_move", 0): "the players who are asked",
    ("others", 1): "the players other than {0}",
    ("straight", 0): "the straight directions",
    ("ray", 2): "the spaces from {0} towards {1}",
    ("path", 3): "the shortest way from {0} to {1} by {2}",
    ("rotations", 1): "the ways to turn {0}",
    ("neighbours", 1): "the spaces next to {0}",
    ("neighbours", 2): "the spaces next to {0} in {1}",
    ("row", 2): "the spaces of row {1} of {0}",
    ("column", 2): "the spaces of column {1} of {0}",
}

CLAIMS = {
    ("==", 2): ("is", "{1}"),
    ("<", 2): ("is", "less than {1}"),
    ("<=", 2): ("is", "at most {1}"),
    (">", 2): ("is", "more than {1}"),
    (">=", 2): ("is", "at least {1}"),
    ("full", 1): ("is", "full"),
    ("connected", 2): ("is", "joined to {1}"),
    ("connected", 3): ("is", "joined to {1} by {2}"),
    ("fits", 2): ("is", "a match for the tiles around {1}"),
    ("fits", 3): ("is", "a match for the tiles around {1}, when it is turned by {2}"),
    ("known", 1): ("is", "known"),
    ("sees", 2): ("sees", "{1}"),
}
"""The first argument is the subject."""

BRACKETED = {
    "+": "the sum of {0} and {1}",
    "-": "what remains of {0} less {1}",
    "*": "the product of {0} and {1}",
    "/": "the quotient of {0} and {1}",
}
"""For arithmetic that must be done before the arithmetic around it."""

OPPOSITES = {"!=": "==", "not in": "in"}
DENIALS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
