"""Finds the choices that turn a tile, so that a screen can show the tile in place of a number."""

from rulekit.engine.game import Game
from rulekit.engine.observation.formats import SeenPiece, View
from rulekit.language.model import terms
from rulekit.language.model.box import Zone
from rulekit.language.model.walks import parts_of
from rulekit.look.formats import Look, TurnChoice


def turn_choices(game: Game) -> dict[str, TurnChoice]:
    """By action: a choice among `rotations`, or one that is given to a tile's `turns` var."""
    turning = {kind.turns for kind in game.box.kinds if kind.turns}
    found: dict[str, TurnChoice] = {}
    for offer in parts_of(game.rules.main) if turning else ():
        if not isinstance(offer, terms.Offer):
            continue
        choices = offer.choosing.choices
        tiles = {
            choice.binding.name: part.arguments[0]
            for choice in choices
            for part in parts_of(choice.source)
            if isinstance(part, terms.Apply) and part.builtin.name == "rotations"
        }
        for part in parts_of(offer.effects.body, into_calls=False):
            match part:
                case terms.Assign(target=terms.Keyed() as target, value=terms.Local() as value):
                    if target.owner.name in turning:
                        tiles.setdefault(value.binding.name, target.keys[0])
        names = [choice.binding.name for choice in choices]
        for name in (name for name in names if name in tiles):
            parts = [*parts_of(tiles[name])]
            chosen = (part.binding.name for part in parts if isinstance(part, terms.Local))
            owners = (part.owner for part in parts if isinstance(part, terms.Keyed))
            found[offer.choosing.name] = {
                "choice": name,
                "tile": next((each for each in chosen if each in names), None),
                "zone": next((each.name for each in owners if isinstance(each, Zone)), None),
            }
    return found


def sides_of(look: Look, tile: SeenPiece, steps: int | None = None) -> dict[str, str]:
    """For each direction, the field that faces it: as the tile lies, or turned so many steps."""
    own = look["pieces"][tile["kind"]]
    ways, turned = own["facings"], tile.get("vars", {}).get(own["turns"] or "")
    steps = steps if steps is not None else turned if isinstance(turned, int) else 0
    return {way: ways[(at - steps) % len(ways)] for at, way in enumerate(ways)}


def tiles_to_turn(look: Look, view: View, turns: TurnChoice) -> list[SeenPiece]:
    """The different tiles that the choice may be about."""
    zones = [zone for zone in view["zones"] if zone["owner"] in (None, *view["to_move"])]
    zones = [zone for zone in zones if zone["name"] == turns["zone"]] or zones
    piled = [piece for zone in zones for piece in zone.get("pieces", ())]
    laid = [slot["piece"] for zone in zones for slot in zone.get("slots", ())]
    tiles = [
        piece
        for piece in piled or laid
        if piece and piece["hidden"] is False and look["pieces"][piece["kind"]]["turns"]
    ]
    return [*{tile["label"]: tile for tile in tiles}.values()] if turns["tile"] else tiles[-1:]
