"""What one rulebook says that another doesn't."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher

from rulekit.authoring.plain_game import LEAD
from rulekit.authoring.rulebook import Item, Rulebook
from rulekit.studio.formats import Difference, DifferentLine

_NOT_RULES = ("variants", "scenarios", "aids")
_ALIKE = 0.7


def differences(
    old: Rulebook, new: Rulebook, dropped: Collection[tuple[str, ...]] = ()
) -> list[Difference]:
    """`dropped` has the path of each rule and action that play no longer reaches."""
    before, after = _items(old), _items(new)
    found: list[Difference] = []
    for key, item in {**before, **after}.items():
        lines = [*_lines(_told(before.get(key)), _told(after.get(key)))]
        if key in after and item.path in dropped:
            # Its lines are no longer checked, so their words can differ though they don't.
            lines = [{"text": "This never happens any more.", "depth": 0, "state": "new"}]
        if lines:
            found.append({"title": item.title or key[0], "lines": lines})
    return found


def _items(book: Rulebook) -> dict[tuple[str, ...], Item]:
    return {
        (section.title, *(item.path or [item.text])): item
        for section in book.sections
        if section.key not in _NOT_RULES
        for item in section.items
    }


def _told(item: Item | None) -> list[tuple[str, int]]:
    """Each sentence with its depth."""
    if item is None:
        return []
    text = [(item.text.replace(LEAD, ""), 0)] * bool(item.text)
    return [*text, *((each.text, each.depth) for each in item.sentences)]


def _lines(old: list[tuple[str, int]], new: list[tuple[str, int]]) -> Iterator[DifferentLine]:
    shown: set[int] = set()
    for how, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if how == "equal":
            continue
        for at in _headings(new, first, (new[first] if first < last else old[start])[1]):
            if at not in shown:
                shown.add(at)
                yield {"text": new[at][0], "depth": new[at][1], "state": "same"}
        for text, depth in old[start:end]:
            if not _is_reworded(text, " ".join(other for other, _ in new[first:last])):
                yield {"text": text, "depth": depth, "state": "gone"}
        shown.update(range(first, last))
        for text, depth in new[first:last]:
            yield {"text": text, "depth": depth, "state": "new"}


def _headings(told: list[tuple[str, int]], position: int, depth: int) -> list[int]:
    """Those that a sentence of this depth would stand under, the outermost first."""
    found: list[int] = []
    for at in reversed(range(position)):
        if told[at][1] < depth:
            found, depth = [at, *found], told[at][1]
    return found


def _is_reworded(old: str, new: str) -> bool:
    was, now = (re.findall(r"\w+", text.lower()) for text in (old, new))
    kept = sum(block.size for block in SequenceMatcher(None, was, now).get_matching_blocks())
    return kept >= _ALIKE * len(was)
