"""How the entries of a ruleset are named."""

from rulekit.source.titles import field_name, is_plain, slug, with_signs

# Sections whose keys may have parameters, as in `turn(roller)`.
SIGNED_SECTIONS = ("define", "actions", "rules")

# Keys of a component that exclude each other.
ONE_OF_THESE = {
    "zones": ("line", "ring", "grid", "hexagons", "map", "edges", "corners"),
    "pieces": ("each", "list", "rows", "from"),
}

# Among `effects`: where a piece must lie to react.
WHILE_IN = "while in"


def bare_name(key: str) -> str:
    """`turn(roller)` without its parameters."""
    return key.partition("(")[0].strip()


def name_at(parent: tuple[str, ...], key: str) -> str:
    """The name by which a variant reaches `key`, in the mapping at the path `parent`."""
    match parent:
        case ("pieces", _, "effects" | "changes") if key != WHILE_IN:
            return slug(key) if is_plain(key) else with_signs(key)
        case ("pieces", _, "effects", _):
            return " ".join(bare_name(key).split())
        case ("pieces", _, "changes", _) | ("pieces", _, "defaults"):
            return field_name(key)
    signed = len(parent) == 1 and parent[0] in (*SIGNED_SECTIONS, "before", "after")
    return bare_name(key) if signed else key
