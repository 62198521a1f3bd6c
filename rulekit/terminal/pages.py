"""What there is to read during a game."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.terminal.draw.blocks import Block, joined, text
from rulekit.terminal.draw.cards import cards_of, printed
from rulekit.terminal.draw.look import Look

COMMANDS = {
    "help": "this page",
    "moves": "every legal move, with its number",
    "story": "all that has happened so far",
    "cards": "what every card says; `cards NAME` shows one",
    "hint": "what a searching bot would do, knowing only what you have seen",
    "undo": "take back your last move, unless luck or a look has come since",
    "save": "save the game; `save FILE` says where",
    "quit": "leave, with an offer to save",
}


def help_page(look: Look, offered: Sequence[str]) -> Block:
    game = look.described
    actions = {
        " ".join([name, *map(str.upper, action["choices"])]): (name in offered, action["doc"])
        for name, action in game["actions"].items()
        if name in offered or name != "pass"
    }
    options = [
        f"{name} = {str(value).lower() if isinstance(value := option['value'], bool) else value}"
        for name, option in game["options"].items()
    ]
    page = [joined([text(game["title"], "bold"), text(game["about"])], ": ")]
    page += [text("Options: " + ", ".join(options), "dim")] if options else []
    for heading, is_now in (("Moves now", True), ("Other moves" if offered else "Moves", False)):
        rows = [_row(form, doc) for form, (now, doc) in actions.items() if now == is_now]
        page += [Text(), text(heading, "bold"), *rows] if rows else []
    return [
        *page,
        Text(),
        text("Type a move's number, its text, or enough of its text to tell it from the others."),
        *(_row(name, COMMANDS[name]) for name in commands_for(look)),
    ]


def commands_for(look: Look) -> list[str]:
    return [name for name in COMMANDS if name != "cards" or any(cards_of(look))]


def cards_page(look: Look, wanted: str) -> Block:
    """The cards whose title or tags have the words that were typed, or else all."""
    words = wanted.casefold().replace("_", " ").split()
    page = []
    for kind, card in cards_of(look):
        known_as = " ".join([card["title"], str(card["fields"]["name"]), *card["tags"]]).casefold()
        if all(word in known_as for word in words):
            page += printed(look, kind, card)
    return page or [text(f"No card is called `{wanted[:40]}`. `cards` shows them all.")]


def _row(name: str, doc: str | None) -> Text:
    return text(f"  {name:<6}", "cyan") + "  " + text((doc or "").strip())
