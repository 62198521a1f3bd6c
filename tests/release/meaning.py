"""What a save must open to. It has names from the rules, and no sentence, label or id."""

from pathlib import Path

SAVES = Path(__file__).parent / "format-1" / "saves"


def standing(match):
    seats = range(match.game.players)
    table = _table(match.full_view())
    return {
        "turns": match.turns,
        "result": [match.outcome, list(match.winners), list(match.payoffs)],
        "legal": [" | ".join(sorted(map(str, match.legal(seat)))) for seat in seats],
        "table": table,
        "seen otherwise": [
            {name: fact for name, fact in _table(match.view(seat)).items() if fact != table[name]}
            for seat in seats
        ],
    }


def _table(view):
    table = {f"die {name}": face for name, face in view["dice"].items()} | _vars("table", view)
    for player in view["players"]:
        table |= {f"seat {player['seat']} is out": player["out"]}
        table |= _vars(f"seat {player['seat']}", player)
    for zone in view["zones"]:
        if "pieces" in zone:
            table[zone["id"]] = " ".join(map(_piece, zone["pieces"]))
        for slot in zone.get("slots", ()):
            table |= {slot["id"]: _piece(slot["piece"])} | _vars(slot["id"], slot)
    return {name: fact for name, fact in table.items() if fact not in (None, "")}


def _vars(name, holder):
    found = {f"{name}.{var}": _value(value) for var, value in holder.get("vars", {}).items()}
    for var, values in holder.get("tables", {}).items():
        found |= {f"{name}.{var}[{key}]": _value(value) for key, value in values.items()}
    return found


def _piece(piece):
    if piece is None or piece["hidden"]:
        return piece and "?"
    return piece["name"] + "".join(f"{var}={fact}" for var, fact in _vars("", piece).items())


def _value(value):
    if not isinstance(value, dict):
        return value
    return _piece(value["piece"]) if "piece" in value else value.get("place", value.get("seat"))
