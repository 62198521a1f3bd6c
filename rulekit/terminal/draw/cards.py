"""Draws cards that have titles as they are printed: title, fields, tags and text."""

from collections.abc import Iterator

from rulekit.engine.observation.formats import View
from rulekit.look.formats import CardLook
from rulekit.terminal.draw.blocks import Block, joined, text, wrapped
from rulekit.terminal.draw.look import Look


def cards_of(look: Look) -> Iterator[tuple[str, CardLook]]:
    """Each different card in the box, with its kind. That tells nothing of where one lies."""
    for kind, drawn in look.resolved["pieces"].items():
        yield from ((kind, card) for card in drawn["cards"].values())


def printed(look: Look, kind: str, card: CardLook) -> Block:
    name, face = str(card["fields"]["name"]), look.resolved["pieces"][kind]["face"]
    facts = [
        text(look.label(field) + ("" if value is True else f" {look.label(str(value))}"))
        for field, value in card["fields"].items()
        if field != "name" and (value or (type(value) is int and [field] == face[:1]))
    ]
    facts += [text(look.label(tag)) for tag in card["tags"]]
    title = text(f"{look.icon(name)} {card['title']}".strip(), f"bold {look.colour(name)}")
    lines = [text(f"    {line}") for line in card["text"].splitlines() if line.strip()]
    return [joined([title, joined(facts, ", ")], "  "), *lines]


def draw_texts(look: Look, view: View, width: int) -> Block:
    """What the cards in the seat's own hand say, each once."""
    held = {
        (piece["label"], words): look.piece_colour(piece)
        for zone in view["zones"]
        if zone["owner"] == view["seat"] and zone["seen_by"] == "owner" and not view["over"]
        for piece in zone.get("pieces", ())
        if piece["hidden"] is False and (words := " ".join(piece.get("text", "").split()))
    }
    lines = (text(title, tint) + text(f": {words}", "dim") for (title, words), tint in held.items())
    return [part for line in lines for part in wrapped(line, width, 2)]
