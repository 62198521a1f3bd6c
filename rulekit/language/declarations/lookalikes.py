"""Words that look like numbers or flags: `"30"`, `1,000`, `False`, `no`.

They are symbols, and a game may mean them so, as in `[yes, no, maybe]`. So none is read as
anything else. Where one is probably a slip it gets a warning, and where the rules are wrong
with the symbol and right with what it looks like, it takes the blame for their errors.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from rulekit.diagnostics import Diagnostic
from rulekit.errors import RulekitError, RulesetError
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, leaves
from rulekit.source.scalars import plain_value

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("none", "null", "~")
_NUMBER = re.compile(r"([-+−–]?)(\d{1,10}|\d{1,3}(?:[,_'’]\d{3}){1,3})(?:\.0{1,2})?")
_FORMULA = re.compile(r"-?\w+(?:[-+*/%]\w+)*")
_MOST_TRIED = 12


def flag_or_number(text: str) -> bool | int | None:
    """What a word looks like."""
    if number := _NUMBER.fullmatch(text.strip()):
        return int(re.sub(r"\D", "", number[2])) * (1 if number[1] in "+" else -1)
    return _FLAGS.get(text.strip().lower())


@dataclass(frozen=True)
class _Doubt:
    """Values that go together, such as one field of some pieces, and how to write each."""

    meant: tuple[tuple[Scalar, str], ...]
    is_likely: bool

    def diagnostic(self) -> Diagnostic:
        (first, meant), others = self.meant[0], len(self.meant) - 1
        is_flag = meant in ("true", "false")
        noun = "a flag" if is_flag else "`none`" if meant == "none" else "a number"
        if first.text == meant:
            message = f"the quotes make `{first.span.text}` a word, not {noun}"
        else:
            message = f"`{first.text}` is read as a word, not as {noun}"
        rest = f", and likewise for the {others:,} more like it here" if others else ""
        return Diagnostic(first.span, message, f"write `{meant}`{rest}", "warning")


def lookalike_warnings(root: Mapping) -> list[Diagnostic]:
    return [doubt.diagnostic() for doubt in _doubts(root) if doubt.is_likely]


def with_lookalikes_blamed(
    root: Mapping,
    errors: Collection[Diagnostic],
    check: Callable[[Mapping], object],
) -> list[Diagnostic]:
    """The errors, with their cause in place of those that a look-alike has caused."""
    doubts, causes = list(_doubts(root)), list[_Doubt]()
    likely = [doubt for doubt in doubts if doubt.is_likely]
    # First all at once, since one line may need several.
    for tried in [likely] * (len(likely) > 1) + [[doubt] for doubt in doubts[:_MOST_TRIED]]:
        if errors and tried[0] not in causes:
            left: Collection[Diagnostic] = ()
            try:
                check(_rewritten(root, [*causes, *tried]))
            except RulesetError as error:
                left = error.diagnostics
            except RulekitError:
                # A setting that was chosen needs the word as it is.
                continue
            if _is_progress(errors, left):
                errors, causes = left, causes + tried
    return [*errors, *(replace(doubt.diagnostic(), severity="error") for doubt in causes)]


def _is_progress(before: Collection[Diagnostic], after: Collection[Diagnostic]) -> bool:
    def lines(errors: Iterable[Diagnostic]) -> set[tuple[str, int]]:
        return {(error.span.file.name, error.span.line) for error in errors}

    is_one_gone = {error.span for error in before} - {error.span for error in after}
    return bool(is_one_gone) and lines(after) <= lines(before)


def _rewritten(root: Mapping, doubts: Iterable[_Doubt]) -> Mapping:
    meant = {id(value): text for doubt in doubts for value, text in doubt.meant}

    def in_mapping(node: Mapping) -> Mapping:
        return Mapping(tuple((key, in_node(value)) for key, value in node), node.span)

    def in_node(node: Node) -> Node:
        if isinstance(node, Scalar):
            text = meant.get(id(node))
            return Scalar(plain_value(text), text, node.span) if text else node
        if isinstance(node, Sequence):
            return Sequence(tuple(map(in_node, node.items)), node.span)
        return in_mapping(node)

    return in_mapping(root)


def _doubts(root: Mapping) -> Iterator[_Doubt]:
    options = {key.text for key, _ in root.section("options")}
    constants = options | {key.text for key, _ in root.section("define")}

    def doubt(values: Iterable[Scalar], is_alone: bool = False) -> Iterator[_Doubt]:
        given = [value for value in values if value.value is not None and value.text != "none"]
        words = [v for v in given if isinstance(v.value, str) and v.text not in options]
        meant = [(word, text) for word in words if (text := _meant(word.text, constants))]
        if meant and len(meant) == len(words):
            is_mixed = len(words) < len(given)
            yield _Doubt(tuple(meant), is_alone or is_mixed or any(map(_is_odd_word, words)))

    for _, option in root.section("options"):
        default, one_of = _part(option, "default") or option, _part(option, "one_of")
        if one_of is None:
            yield from doubt(leaves(default), is_alone=True)
        elif isinstance(one_of, Sequence):
            # A default is read as the choice that it names, so it only changes along with that.
            choices = leaves(one_of)
            along = [v for v in leaves(default) if any(v.value == c.value for c in choices)]
            yield from doubt(choices + along)
    for _, enum in root.section("enums"):
        yield from doubt(_listed(enum))
    for _, die in root.section("dice"):
        yield from doubt(_listed(_part(die, "faces")))
    for _, kind in root.section("pieces"):
        for _, values in kind.section("each") if isinstance(kind, Mapping) else ():
            yield from doubt(_listed(values))
        for name, column in columns(kind).items():
            blank = [v for v in column if v.text.lower() in _NOTHING and v.value is not None]
            if name != "name" and (odd := [(v, "none") for v in blank if v.text != "none"]):
                yield _Doubt(tuple(odd), is_likely=True)
            yield from doubt(value for value in column if value.text.lower() not in _NOTHING)
    for _, var in root.section("vars"):
        starts = leaves(_part(var, "start") if isinstance(var, Mapping) else var)
        if one_of := _part(var, "one_of"):
            yield from doubt(_listed(one_of) and _listed(one_of) + starts)
        else:
            # Such a start is a formula, in which a number may be written in any way.
            flags = (v for v in starts if v.text.lower() in _FLAGS and v.text not in constants)
            yield from doubt(flags, is_alone=True)


def columns(kind: Node) -> dict[str, list[Scalar]]:
    """For each field in a kind's `list`, its values in the rows that have one."""
    found: dict[str, list[Scalar]] = {}
    for row in kind.several("list") if isinstance(kind, Mapping) else ():
        cells = [(k.text, v) for k, v in row] if isinstance(row, Mapping) else [("name", row)]
        for name, value in cells:
            found.setdefault(name, []).extend(leaves(value))
    return found


def _meant(text: str, constants: Collection[str]) -> str | None:
    if (value := flag_or_number(text)) is not None:
        return str(value).lower()
    names = [word for word in re.findall(r"\w+", text) if not word.isdigit()]
    is_formula = _FORMULA.fullmatch(text) and names and all(name in constants for name in names)
    return f"({text})" if is_formula else None


def _is_odd_word(word: Scalar) -> bool:
    """`yes` and `007` make good symbols. `True` and `"7"` hardly do."""
    return word.text.lower() in ("true", "false") or type(plain_value(word.text)) is int


def _part(node: Node, key: str) -> Node | None:
    return node.get(key) if isinstance(node, Mapping) else None


def _listed(node: Node | None) -> list[Scalar]:
    return leaves(node) if isinstance(node, Sequence) else []
