"""The files that one load reads, and the names and paths by which they refer to each other."""

import os
from dataclasses import dataclass
from pathlib import Path

from rulekit.catalogue.shelf import SUFFIXES
from rulekit.diagnostics import Diagnostic, Fix, Hint, Span, printable
from rulekit.errors import BadRequest, RulekitError, RulesetError
from rulekit.source.confines import is_in_reach
from rulekit.source.nodes import Mapping, Node
from rulekit.source.reader import read_file
from rulekit.source.validation import is_variant, validate

Reference = str | os.PathLike[str]


@dataclass(frozen=True)
class Document:
    """A ruleset or a variant that fits its schema. One that was given as text has no `path`."""

    name: str
    root: Mapping
    path: Path | None
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def is_variant(self) -> bool:
        return self.root.get("variant_of") is not None

    @property
    def is_signpost(self) -> bool:
        """A variant that says nothing but its game stands for that game, as after a move."""
        return {key.text for key, _ in self.root} == {"rulekit", "variant_of"}

    @property
    def folder(self) -> Path | None:
        return self.path.parent if self.path else None


def open_document(path: Path, as_variant: bool = False) -> Document:
    warnings: list[Diagnostic] = []
    return checked(path.stem, read_file(path, warnings), path, warnings, as_variant)


def checked(
    name: str, root: Node, path: Path | None, warnings: list[Diagnostic], as_variant: bool = False
) -> Document:
    errors = validate(root, "variant" if as_variant or is_variant(root) else "ruleset")
    if errors or not isinstance(root, Mapping):
        raise RulesetError(errors)
    return Document(name, root, path, tuple(warnings))


def is_path(reference: Reference) -> bool:
    if not isinstance(reference, str):
        return True
    return reference.lower().endswith(SUFFIXES) or "/" in reference or os.sep in reference


def find_file(reference: Reference, folder: Path | None, but: Path | None = None) -> Path | None:
    """The file in `folder` that a path or a stem names. `but` is the file that is asking."""
    if folder is None:
        return None
    text = os.fspath(reference)
    if isinstance(reference, str) and not os.path.lexists(folder / text):
        # A file that was written on Windows has its separators.
        text = text.replace("\\", "/")
    if text.startswith("~/"):
        text = os.path.expanduser(text)
    for suffix in ("", *SUFFIXES) if is_path(reference) else (*SUFFIXES, ""):
        path = folder / (text + suffix)
        if os.path.exists(path) and not os.path.isdir(path) and not same_file(path, but):
            return path if is_in_reach(path, SUFFIXES) else None
    return None


def stems(folder: Path | None) -> list[str]:
    try:
        return (
            [p.stem for p in folder.iterdir() if p.suffix in SUFFIXES and is_in_reach(p, SUFFIXES)]
            if folder
            else []
        )
    except (OSError, ValueError):
        return []


def same_file(first: Path | None, second: Path | None) -> bool:
    if first is None or second is None:
        return False
    return os.path.realpath(first) == os.path.realpath(second)


def refusal(span: Span | None, message: str, hint: Hint = None) -> RulekitError:
    """An error at `span` if a file caused it, and without a place if the caller did."""
    if span:
        return RulesetError([Diagnostic(span, message).with_hint(hint)])
    text = hint.hint if isinstance(hint, Fix) else hint
    return BadRequest(printable(message), text and printable(text))
