"""Lays a rulebook out as plain text or as Markdown."""

import re
from collections.abc import Iterator

from rulekit.authoring.english import joined, wrapped
from rulekit.authoring.rulebook import Item, Rulebook
from rulekit.diagnostics import printable

_MARKUP = re.compile(r"[\\`*\[\]<>#|~&$]|(?<!\w)_|_(?!\w)|__+|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)]")


def as_text(book: Rulebook, width: int = 80) -> str:
    title = printable(book.title)
    lines = [title, "=" * len(title), "", *wrapped(f"{book.about} {book.audience}", width)]
    for section in book.sections:
        lines += ["", section.title, "-" * len(section.title)]
        for at, item in enumerate(section.items):
            lines += [""] if item.title or not at else []
            lines += _text_of(item, width)
    return "\n".join(lines) + "\n"


def _text_of(item: Item, width: int) -> Iterator[str]:
    marks = f" [{joined(item.marks)}]" if item.marks else ""
    if not item.title:
        yield from wrapped(item.text + marks, width, "- ")
        return
    yield printable(item.title + (f" - {item.name}" if _adds_to_title(item) else "") + marks)
    if item.text:
        yield from wrapped(item.text, width, "  ")
    for passage in item.passages:
        label, code = printable(passage.label), list(map(printable, passage.code.split("\n")))
        if label and len(code) == 1 and len(label + code[0]) + 4 <= width:
            yield f"  {label}: {code[0]}"
            continue
        if label:
            yield f"  {label}:"
        yield from (f"    {line}".rstrip() for line in code)


def as_markdown(book: Rulebook) -> str:
    blocks = [f"# {_escaped(book.title)}", _escaped(book.about), book.audience]
    for section in book.sections:
        blocks.append(f"## {section.title}")
        if any(item.passages for item in section.items):
            blocks += [block for item in section.items for block in _in_full(item)]
        else:
            blocks.append("\n".join(map(_bullet, section.items)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _bullet(item: Item) -> str:
    title = f"**{_escaped(item.title)}**{_name(item)}:" if item.title else ""
    return " ".join(filter(None, ["-", title, _escaped(item.text), _marks(item)]))


def _in_full(item: Item) -> Iterator[str]:
    yield f"### {_escaped(item.title)}{_name(item)}"
    yield f"{_escaped(item.text)} {_marks(item)}".strip()
    for passage in item.passages:
        code = "\n".join(map(printable, passage.code.split("\n")))
        fence = _fence(code, 3)
        yield f"{_escaped(passage.label)}:" if passage.label else ""
        yield f"{fence}text\n{code}\n{fence}"


def _name(item: Item) -> str:
    name = printable(item.name)
    fence, pad = _fence(name, 1), " " if "`" in name else ""
    return f" ({fence}{pad}{name}{pad}{fence})" if _adds_to_title(item) else ""


def _marks(item: Item) -> str:
    return f"*({_escaped(joined(item.marks))})*" if item.marks else ""


def _adds_to_title(item: Item) -> bool:
    return re.sub("[-_]", " ", item.name).casefold() != item.title.casefold()


def _fence(code: str, least: int) -> str:
    """Longer than any run of backticks inside, so that the code can't close it."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _escaped(text: str) -> str:
    line = " ".join(printable(text).split())
    return _MARKUP.sub(lambda found: "".join(f"\\{char}" for char in found[0]), line)
