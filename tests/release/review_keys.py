"""The keys of `review --json`. Only a whole review has them all, so its own tests hold these."""

from tests.release.surface import paths

_KEYS = {
    "": """format game variants players options seed seconds games findings trusted doubts
        unsettled looked_at power luck luck_ci skill ladder length seats teams roles course forced
        child child_variants kindest_variant skilled measure""",
    ".findings[]": "kind subject text figure ci only command save",
    ".power[]": "action choice effect ci taken cost_of_taking",
    ".skill": "value ci",
    ".ladder[]": "bot wins ci",
    ".length[]": "players games turns decisions unfinished seats",
    ".length[].turns": "mean p10 p50 p90 most",
    ".seats[]": "seat wins ci",
    ".course[]": "stage settled ci",
    ".child": "wins ci",
}


def lost_from(data):
    promised = {f"{path}.{key}" for path, keys in _KEYS.items() for key in keys.split()}
    return promised - set(paths(data))
