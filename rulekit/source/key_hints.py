"""What to tell an author whose key or value doesn't fit the schema."""

import re
import textwrap
from decimal import Decimal

from rulekit.diagnostics import Fix, Hint, Span, rewrite
from rulekit.source import slips
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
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
    "on_the_table": "zones",
    "settings": "options",
    "sides": "faces",
    "size": "grid",
    **dict.fromkeys(("hex", "hexes", "hexagon"), "hexagons"),
    **dict.fromkeys(("holes", "except", "missing"), "without"),
    **dict.fromkeys(("capacity", "height"), "stack"),
    **dict.fromkeys(("connections", "joins", "routes"), "links"),
    **dict.fromkeys(("vertices", "points"), "corners"),
    "title": "name",
    "value": "default",
    "what_a_player_can_do": "actions",
}
_WHO_SEES = {
    **dict.fromkeys(("all", "players", "all_players", "anyone"), "everyone"),
    **dict.fromkeys(("none", "no_one", "noone", "hidden"), "nobody"),
    **dict.fromkeys(("me", "player", "self"), "owner"),
}
_FORBIDDEN = re.compile(
    r"(?i)false|no|off|never|none|not (?:allowed|permitted|possible)"
    r"|forbidden|banned|disabled|disallowed|removed?|deleted?"
)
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
    if (
        "seen_by" in fault.known
        and word in ("face_up", "open", "face_down", "hidden")
        and isinstance(node, Scalar)
    ):
        is_seen = (word in ("face_up", "open")) == (node.text.lower() in ("yes", "true"))
        entry = Span(key.span.file, key.span.start, max(node.span.end, key.span.end + 1))
        return rewrite(entry, f"seen_by: {'everyone' if is_seen else 'nobody'}")
    if len(fault.path) == 3 and not fault.near and (section := _section_with(word)):
        name = root.section(str(fault.path[0])).entry(str(fault.path[1]))[0]
        return moved(root, str(fault.path[0]), name, section)
    if len(fault.path) > 1:
        return None
    if key.text in load_schema("variant")["properties"]:
        return f"only a variant has `{key.text}`: say which game this one changes with `variant_of`"
    if key.text == "doc":
        return rewrite(key.span, "about", "a whole file describes itself with `about`")
    if key.text in load_schema("ruleset")["definitions"]["action"]["properties"]:
        return f"`{key.text}` belongs to an action: indent it under the action's name"
    is_entry = "(" in key.text or (isinstance(node, Mapping) and node.get("faces"))
    return None if fault.near and not is_entry else _outside_a_section(key, node, root)


def about_value(fault: Fault, key: Scalar | None, node: Node, root: Mapping) -> Hint:
    """For a value of the wrong sort."""
    if (
        isinstance(node, Sequence)
        and key
        and fault.path[:-1] == ("dice",)
        and node.span.text[0] == "["
    ):
        name = "die" if key.text == "faces" else key.text
        entry = Span(key.span.file, key.span.start, node.span.end)
        return rewrite(entry, f"{name}: {{faces: {node.span.text}}}")
    if isinstance(node, Sequence) and key and fault.hint and len(fault.path) == 1:
        lines = _lines_of(key, node)
        return Fix(fault.hint, lines, re.sub(r"(?m)^( *)- ", r"\1  ", lines.text))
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
    if (seer := _WHO_SEES.get(as_name(node.text))) in fault.known:
        return rewrite(node.span, str(seer))
    if fault.keyword != "type":
        return None
    if heading := re.match(r"\w+\([\w, ]*\)(?=\n)", node.span.text):
        line = Span(node.span.file, node.span.start, node.span.start + heading.end())
        return rewrite(line, f"{heading[0]}: |")
    hint = slips.missing_colon_hint(node.text)
    if hint and (parts := re.fullmatch(r"([\w()]+) ?[:=;：] ?(.*)", node.span.text)):
        return Fix(hint, node.span, f"{parts[1]}: {parts[2]}")
    return hint


def _about_entry(section: str, key: Scalar, node: Scalar, root: Mapping) -> Hint:
    """For a plain value where a section wants more."""
    both = Span(key.span.file, key.span.start, max(node.span.end, key.span.end + 1))
    if section == "rules" and (node.value is None or node.value is False):
        hint = f"indent its lines below it, after a `|`; to do nothing, write `{key.text}: return`"
        return Fix(hint, both, f"{key.text}: return")
    if section == "rules":
        return moved(root, section, key, "define" if "(" in key.text else "options")
    if section == "actions" and _FORBIDDEN.fullmatch(node.text.rstrip(".!")):
        return rewrite(both, f"{key.text}: {{when: false}}", "to forbid it, write {}")
    if section == "pieces" and type(node.value) is int:
        return rewrite(
            both, f"{key.text}: {{copies: {node.text}}}", "for so many of each, write {}"
        )
    if section == "zones" and re.fullmatch(r"\d+ *(?:[x×*]|by) *\d+", node.text):
        return rewrite(both, f"{key.text}: {{grid: {node.text}}}")
    if (
        section == "actions"
        and node.value is not None
        and "(" not in key.text
        and "\n" in node.text
    ):
        lines = _lines_of(key, node)
        margin, rest = " " * (key.span.column + 1), lines.text.partition("\n")[2]
        text = f"{margin[2:]}{key.text}:\n{margin}do: |\n{textwrap.indent(rest, '  ')}"
        return Fix("what an action does stands under its `do: |`", lines, text)
    if section == "actions" and "(" in key.text and isinstance(node.value, str):
        return "what an action does stands under its `do: |`; a rule belongs under `rules:`"
    is_a_die = section == "dice" or (section == "pieces" and key.text in ("die", "dice"))
    if is_a_die and (faces := _faces(node.text)):
        return rewrite(both, f"{key.text}: {{faces: {faces}}}")
    return None


def _faces(text: str) -> str | None:
    if ends := re.fullmatch(r"(\d+) *(?:\.\.|-|to) *(\d+)", text):
        return f"{ends[1]}..{ends[2]}"
    listed = re.fullmatch(r"(?:always|only) (\w+)|(\w+(?:, *\w+)+)", text)
    return f"[{listed[1] or listed[2]}]" if listed else None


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
    elif isinstance(node, Sequence):
        section = "enums"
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
