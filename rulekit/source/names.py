"""How the entries of a ruleset are named."""

# Sections whose keys may have parameters, as in `turn(roller)`.
SIGNED_SECTIONS = ("define", "actions", "rules")

# Keys of a component that exclude each other.
ONE_OF_THESE = {"zones": ("line", "ring", "grid"), "pieces": ("each", "list")}


def bare_name(key: str) -> str:
    """`turn(roller)` without its parameters."""
    return key.partition("(")[0].strip()


def name_at(parent: tuple[str, ...], key: str) -> str:
    """The name by which a variant reaches `key`, in the mapping at the path `parent`."""
    signed = len(parent) == 1 and parent[0] in (*SIGNED_SECTIONS, "before", "after")
    return bare_name(key) if signed else key
