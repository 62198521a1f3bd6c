"""What there is to read during a game."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.terminal.draw.blocks import Block, joined, text
from rulekit.terminal.draw.look import Look

COMMANDS = {
    "help": "this page",
    "moves": "every legal move, with its number",
    "story": "all that has happened so far",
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
        *(_row(name, doc) for name, doc in COMMANDS.items()),
    ]


def _row(name: str, doc: str | None) -> Text:
    return text(f"  {name:<6}", "cyan") + "  " + text((doc or "").strip())
