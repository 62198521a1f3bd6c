"""How the library's entries are said, by name and number of arguments.

`{0}` is the first argument. An entry that is not here is said by its name.
"""

ONE = {
    ("+", 2): "{0} plus {1}",
    ("-", 2): "{0} minus {1}",
    ("*", 2): "{0} times {1}",
    ("/", 2): "{0} divided by {1} (rounded down)",
    ("%", 2): "what is left when {0} is divided by {1}",
    ("abs", 1): "the size (without its sign) of {0}",
    ("sum", 1): "the total of {0}",
    ("min", 1): "the lowest of {0}",
    ("max", 1): "the highest of {0}",
    ("min", 2): "the lower of {0} and {1}",
    ("max", 2): "the higher of {0} and {1}",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("index", 1): "the position of {0}",
    ("index", 2): "the position of {0} among {1}",
    ("[]", 2): "the one of {0} whose position is {1}",
    ("under", 1): "the underside of {0}",
    ("next", 1): "the player after {0}",
    ("previous", 1): "the player before {0}",
    ("turns", 0): "the number of turns so far",
    ("active_player", 0): "the player whose turn it is",
    ("up_next", 0): "the player who is up next",
    ("nobody", 0): "nobody",
    ("opposite", 1): "the opposite of {0}",
    ("side", 2): "the side of {0} that faces {1}",
    ("side", 3): "the side of {0} that faces {1} when it is turned clockwise by {2}",
    ("repetitions", 1): "the number of turns that have begun with {0} as it is now",
    ("roll", 1): "a roll of {0}",
    ("random", 1): "any one of {0}",
}

SEVERAL = {
    ("..", 2): "{0} to {1}",
    ("from", 2): "{0}, beginning with {1}",
    ("best", 1): "those with the highest of {0}",
    ("worst", 1): "those with the lowest of {0}",
    ("sorted", 1): "{0} (in order)",
    ("reversed", 1): "{0} (in reverse order)",
    ("distinct", 1): "{0} (without repeats)",
    ("subsets", 1): "the sets of any of {0}",
    ("subsets", 2): "the sets of exactly {1} of {0}",
    ("subsets", 3): "the sets of {1} to {2} of {0}",
    ("players", 0): "the players",
    ("winners", 0): "the winners",
    ("to_move", 0): "the players who are asked",
    ("others", 1): "the players other than {0}",
    ("straight", 0): "the straight directions",
    ("rotations", 1): "the ways to turn {0}",
}

CLAIMS = {
    ("==", 2): ("is", "{1}"),
    ("<", 2): ("is", "less than {1}"),
    ("<=", 2): ("is", "at most {1}"),
    (">", 2): ("is", "more than {1}"),
    (">=", 2): ("is", "at least {1}"),
    ("full", 1): ("is", "full"),
    ("can", 2): ("can", "{1}"),
    ("may", 2): ("chooses", "to {1}"),
    ("fits", 2): ("matches", "the tiles around {1}"),
    ("fits", 3): ("matches", "the tiles around {1} when it is turned clockwise by {2}"),
    ("known", 1): ("is", "known"),
    ("sees", 2): ("sees", "{1}"),
}
"""The first argument is the subject."""

AMOUNTS = {"==": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}

ORDERS = {"<": "lower than", "<=": "no higher than", ">": "higher than", ">=": "no lower than"}
"""For symbols."""

OVER_ITEMS = {
    "sum": ("the total {value} of the {items}", "the total, for each {item}, of {value}"),
    "max": ("the highest {value} of the {items}", "the highest, for any {item}, of {value}"),
    "min": ("the lowest {value} of the {items}", "the lowest, for any {item}, of {value}"),
    "best": (
        "the {items} with the highest {value}",
        "the {items} for which {value} {verb} highest",
    ),
    "worst": ("the {items} with the lowest {value}", "the {items} for which {value} {verb} lowest"),
    "sorted": ("the {items} (in order of {value})", "the {items} (in order of {value})"),
    "distinct": (
        "the different {values} among the {items}",
        "the different values, for each {item}, of {value}",
    ),
    "leading": ("", "the {items} (for as long as {value})"),
}
"""For a field of each item, and for any other value."""
EXTREMES = {"best": ("most", "most"), "worst": ("fewest", "least")}
"""For things that are counted, and for stuff."""

OPPOSITES = {"!=": "==", "not in": "in"}
DENIALS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
