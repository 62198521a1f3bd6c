"""Lists the legal moves in as few lines as will do."""

from collections.abc import Container, Sequence
from itertools import groupby

from rich.text import Text

from rulekit.engine.moves import Move
from rulekit.terminal.draw.blocks import Block, filled, in_columns, joined, text, wrapped
from rulekit.terminal.draw.look import Look

Numbered = list[tuple[int, Move]]


def numbered(look: Look, moves: Sequence[Move]) -> Block:
    """One item for each move."""
    return _items(look, list(enumerate(moves, 1)))


def draw_menu(
    look: Look, moves: Sequence[Move], width: int, height: int, only: Container[Move] = ()
) -> Block:
    """With `only`, just those moves, under the numbers that they have in the whole list."""
    listed = [(n, move) for n, move in enumerate(moves, 1) if not only or move in only]
    if len(listed) <= height * width // 8:
        items = _items(look, listed)
        for lines in (in_columns(items, width), filled(items, width, "  ")):
            if len(lines) <= min(height, 3):
                return lines
        if len(lines := _by_action(look, listed, width)) <= height:
            return lines
    lines = _by_first_words(look, listed[: height * width], width)
    if len(lines) <= height:
        return lines
    more = text(f"… {len(listed)} in all: `moves` lists them", "dim")
    return [*lines[: max(height - 1, 0)], more]


def draw_page(page: Sequence[Text], width: int) -> Block:
    """A list of numbered moves goes in columns."""
    if all(line.plain.lstrip().partition(")")[0].isdigit() for line in page):
        return in_columns(page, width)
    return [line for item in page for line in wrapped(item, width, 4)]


def _words(look: Look, words: Sequence[str]) -> Text:
    return joined(text(word, look.word_colour(word)) for word in words)


def _number(number: int, digits: int = 0) -> Text:
    return text(f"{number:>{digits}})", "cyan")


def _items(look: Look, listed: Numbered) -> Block:
    digits = len(str(listed[-1][0])) if listed else 0
    return [joined([_number(n, digits), text(m.action), _words(look, m.words)]) for n, m in listed]


def _by_action(look: Look, listed: Numbered, width: int) -> Block:
    """Each action is named once."""
    lines: Block = []
    for action, group in groupby(listed, key=lambda item: item[1].action):
        own = list(group)
        items = [_number(n) + _words(look, move.words) for n, move in own]
        items = [text(action, "bold"), *items] if own[1:] else _items(look, own)
        lines += filled(items, width, "  ", 2)
    return lines


def _by_first_words(look: Look, listed: Numbered, width: int) -> Block:
    """Moves that differ only in their last word go together, as `a2 b3/c3`, with no numbers."""
    lines: Block = []
    for action, group in groupby((move for _, move in listed), key=lambda move: move.action):
        own, items = list(group), list[Text]()
        if len(own[0].words) == 1 and any("," in move.words[0] for move in own):
            lines += _some_of(look, own, width)
            continue
        for first, moves in groupby(own, key=lambda move: move.words[:-1]):
            endings = [_words(look, move.words[-1:]) for move in moves]
            items += [_words(look, first) + " " + joined(endings, "/")] if first else endings
        lines += filled([text(action, "bold"), *items], width, "  ", 2)
    return lines


def _some_of(look: Look, moves: list[Move], width: int) -> Block:
    """Subsets are told by their items, each of which is named once."""
    subsets = [[] if move.words == ("none",) else move.words[0].split(",") for move in moves]
    sizes = dict.fromkeys(str(pick(map(len, subsets))) for pick in (min, max))
    items = dict.fromkeys(item for subset in subsets for item in subset)
    heading = text(moves[0].action, "bold") + text(f" {' to '.join(sizes)} of these:")
    return filled([heading, *(_words(look, [item]) for item in items)], width, "  ", 2)
