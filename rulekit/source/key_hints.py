"""What to tell an author whose key or value doesn't fit the schema."""

import re
from decimal import Decimal

from rulekit.diagnostics import Fix, Hint, Span, rewrite
from rulekit.source import slips
from rulekit.source.nodes import Mapping, Node, Scalar
from rulekit.source.schema import Fault
from rulekit.source.schema_files import load_schema

# The words of `rulekit rules`, and others that come to mind first.
_IN_OTHER_WORDS = {
    **dict.fromkeys(("only_if", "only_when", "if", "condition", "allowed"), "when"),
    **dict.fromkeys(("then", "effect", "does"), "do"),
    **dict.fromkeys(("terms", "term", "definitions"), "define"),
    **dict.fromkeys(("game", "based_on", "for"), "variant_of"),
    **dict.fromkeys(("description", "summary"), "about"),
    **dict.fromkeys(("variables", "counters"), "vars"),
    **dict.fromkeys(("visible", "visible_to", "shown_to"), "seen_by"),
    **dict.fromkeys(("count", "number", "amount"), "copies"),
    **dict.fromkeys(("house_rules", "how_the_game_goes"), "rules"),
    **dict.fromkeys(("delete", "without"), "remove"),
    "always_true": "invariants",
    "at_first": "start",
    "die": "dice",
    "on_the_table": "zones",
    "settings": "options",
    "sides": "faces",
    "size": "grid",
    "title": "name",
    "value": "default",
    "what_a_player_can_do": "actions",
}
_SECTION_OF = {"die": "dice", "piece": "pieces", "zone": "zones", "action": "actions"}


def as_name(title: str) -> str:
    """A heading of the rulebook, such as `Check win - check_win(p)`, as the key it stands for."""
    name, bracket, rest = title.rpartition(" - ")[2].partition("(")
    return re.sub(r"\W+", "_", name.lower()).strip("_") + bracket + rest


def about_name(key: Scalar) -> Hint:
    name = as_name(key.text)
    is_mended = name != key.text and re.fullmatch(r"[^\W\d]\w*(\([\w, ]*\))?", name)
    return rewrite(key.span, name) if is_mended else None


def about_key(fault: Fault, key: Scalar, node: Node, root: Mapping, kind: str) -> Hint:
    """For a key that is not one of those that may stand there."""
    word, sections = as_name(key.text), load_schema(kind)["properties"]
    if key.text in sections and key.text not in ("name", "about"):
        return f"`{key.text}` is a section of the file: start it at the left edge"
    if _IN_OTHER_WORDS.get(word) in fault.known:
        return rewrite(key.span, _IN_OTHER_WORDS[word])
    if len(fault.path) == 3 and not fault.near and (section := _section_with(word)):
        entry = root.section(str(fault.path[0])).entry(str(fault.path[1]))[0]
        return moved(root, str(fault.path[0]), entry, section)
    if len(fault.path) > 1:
        return None
    if key.text in load_schema("variant")["properties"]:
        return f"only a variant has `{key.text}`: say which game this one changes with `variant_of`"
    if key.text == "doc":
        return rewrite(key.span, "about", "a whole file describes itself with `about`")
    if key.text in load_schema("ruleset")["definitions"]["action"]["properties"]:
        return f"`{key.text}` belongs to an action: indent it under the action's name"
    return None if fault.near and "(" not in key.text else _outside_a_section(key, node, root)


def about_value(fault: Fault, key: Scalar | None, node: Node, root: Mapping) -> Hint:
    """For a value of the wrong sort."""
    if not isinstance(node, Scalar):
        written_as_text = isinstance(node, Mapping) and fault.wants_text
        return f"if `: ` is part of the text, {slips.QUOTE_IT}" if written_as_text else None
    if node.value is None and node.span.line_text[node.span.column - 1 :].lstrip()[:1] == "#":
        return f"` #` starts a comment: if it is part of the value, {slips.QUOTE_IT}"
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", node.text) and node.span.text[:1] in ("'", '"'):
        return Fix("leave out the quotes", node.span, node.text)
    if re.fullmatch(r"[0-9]{1,18}(\.0+|(\.[0-9]{1,18})?[eE][-+]?[0-9]{1,2})", node.text):
        plain = format(Decimal(node.text).normalize(), "f")
        return Fix(f"write `{plain}`", node.span, plain)
    if re.fullmatch(r"[0-9]+,[0-9]{1,2}", node.text):
        return f"write the number with a point: `{node.text.replace(',', '.')}`"
    if key and len(fault.path) == 2 and (hint := _about_entry(str(fault.path[0]), key, node, root)):
        return hint
    return slips.missing_colon_hint(node.text) if fault.keyword == "type" else None


def _about_entry(section: str, key: Scalar, node: Scalar, root: Mapping) -> Hint:
    """For a plain value where a section wants more."""
    both = Span(key.span.file, key.span.start, max(node.span.end, key.span.end + 1))
    if section == "rules" and (node.value is None or node.value is False):
        hint = f"indent its lines below it, after a `|`; to do nothing, write `{key.text}: return`"
        return Fix(hint, both, f"{key.text}: return")
    if section == "rules":
        return moved(root, section, key, "define" if "(" in key.text else "options")
    if section == "actions" and node.text.lower() in ("false", "no", "off", "never", "none"):
        return rewrite(both, f"{key.text}: {{when: false}}", "to forbid it, write {}")
    if section == "dice" and re.fullmatch(r"[\w, .]+", node.text):
        return rewrite(both, f"{key.text}: {{faces: {_as_list(node.text)}}}")
    return None


def _as_list(text: str) -> str:
    return f"[{text}]" if "," in text else text


def _section_with(key: str) -> str | None:
    """The one section whose entries have such a key."""
    forms = load_schema("ruleset")["definitions"]
    found = [section for form, section in _SECTION_OF.items() if key in forms[form]["properties"]]
    return found[0] if len(found) == 1 else None


def _outside_a_section(key: Scalar, node: Node, root: Mapping) -> Hint:
    """An entry at the left edge goes under the empty section above it, or one that fits it."""
    lines = _lines_of(key, node)
    indented = re.sub(r"(?m)^(?=.)", "  ", lines.text)
    above, content = next(
        ((k, v) for k, v in reversed(root.entries) if _is_before(k, key)), (key, node)
    )
    if above is not key and isinstance(content, Scalar) and content.value is None:
        return Fix(f"indent it and its lines by two spaces, under `{above.text}:`", lines, indented)
    if isinstance(node, Mapping):
        section = next(filter(None, (_section_with(inner.text) for inner, _ in node)), None)
    elif isinstance(node, Scalar) and ("(" in key.text or "\n" in node.text):
        section = "rules"
    else:
        section = "options" if isinstance(node, Scalar) and isinstance(node.value, int) else None
    if section is None:
        return None
    hint = f"indent it by two spaces, under a line that names its section, such as `{section}:`"
    if root.get(section) and above.text != section:
        return hint
    return Fix(hint, lines, indented if above.text == section else f"{section}:\n{indented}")


def moved(root: Mapping, section: str, key: Scalar, target: str) -> Hint:
    """The advice to put an entry of one section under another."""
    hint = f"`{key.text}` belongs under `{target}:`, not under `{section}:`"
    heading, entries = root.entry(section)[0], root.section(section)
    if len(entries.entries) == 1 and not root.get(target):
        return Fix(hint, heading.span, target)
    file, lines = key.span.file, _lines_of(key, entries.entry(key.text)[1])
    rest = (file.text[: lines.start] + file.text[lines.end + 1 :]).rstrip("\n") + "\n"
    if not root.get(target):
        rest += f"{target}:\n"
    before, found, after = rest.partition(f"\n{target}:\n")
    if not found or lines.text.lstrip() != file.text[key.span.start : lines.end]:
        return hint
    return Fix(hint, Span(file, 0, len(file.text)), f"{before}{found}{lines.text}\n{after}")


def _is_before(first: Scalar, second: Scalar) -> bool:
    return first.span.start < second.span.start


def _lines_of(key: Scalar, node: Node) -> Span:
    file, start = key.span.file, key.span.start - key.span.column + 1
    last = len(file.text[: max(node.span.end, key.span.end)].rstrip())
    return Span(file, start, last + len(file.text[last:].partition("\n")[0]))
