"""Reads who sees a zone or a var: one of four words, or a condition that is checked later."""

import re

from rulekit.diagnostics import respell
from rulekit.language.model.box import SOME
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Mapping

WORDS = ("everyone", "owner", "others", "nobody")
_NAMING_SECTIONS = ("define", "teams", "roles", "vars", "options")
_OF_THE_LIBRARY = ("players", "winners", "over")
_JOINERS = frozenset({"and", "or", "not", "in", "if"})


def read_seen_by(root: Mapping, name: str, fields: Mapping, *, has_owner: bool) -> str:
    node = fields.scalar("seen_by")
    if node is None:
        return "everyone"
    text = canonical(node.text.strip())
    if text in ("owner", "others") and not has_owner:
        message = f"`{name}` has no owner, so it can't be seen by `{text}`"
        raise Mistake(node.span, message, "add `per: player`")
    if text in WORDS:
        return text
    names = [canonical(key.text) for part in _NAMING_SECTIONS for key, _ in root.section(part)]
    is_prose = re.fullmatch(r"[\w ]*", text) and _JOINERS.isdisjoint(text.split())
    if is_prose and text not in (*names, *_OF_THE_LIBRARY):
        raise Mistake(
            node.span,
            "`seen_by` must be `everyone`, `owner`, `others`, `nobody` or a condition, "
            f"not `{text[:40]}`",
            respell(node.span, text, [*WORDS, *names])
            or "a condition says whether `viewer` sees it, as in `viewer == owner or owner.out`",
        )
    return SOME
