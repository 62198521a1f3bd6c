"""The save file: one JSON document with the rules, and what happened by its meaning."""

import copy
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rulekit import limits
from rulekit.diagnostics import printable
from rulekit.errors import IllegalMove, RuleError, SaveError, cause_of
from rulekit.source.schema import schema_errors
from rulekit.whole_files import replacement

FORMAT = 1


def written(
    setting: Mapping[str, Any],
    rules: str,
    seed: int,
    stream: int,
    opening: Sequence[str],
    log: list[dict[str, Any]],
    notes: Mapping[str, Any],
) -> dict[str, Any]:
    """The seed and the stream are text, as many JSON readers would round such large numbers."""
    save = {
        "format": FORMAT,
        **setting,
        "seed": str(seed),
        "stream": f"{stream:032x}",
        "opening": list(opening),
        "log": log,
        "rules": rules,
    }
    return save | {"checksum": _checksum(save), "notes": copy.deepcopy(dict(notes))}


def extended(save: Mapping[str, Any], entries: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A save with later moves, each as `Match.last_entry` gave it."""
    require_whole(save)
    log = [{key: value for key, value in entry.items() if key != "stream"} for entry in entries]
    stream = (entries[-1] if entries else save)["stream"]
    longer = {**save, "log": [*save["log"], *log], "stream": stream}
    return longer | {"checksum": _checksum(longer)}


def _checksum(save: Mapping[str, Any]) -> str:
    # Imported here, since it loads OpenSSL and most commands never touch a save.
    import hashlib

    guarded = {key: value for key, value in save.items() if key not in ("checksum", "notes")}
    return hashlib.sha256(json.dumps(guarded, sort_keys=True).encode()).hexdigest()[:16]


def write_file(save: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    try:
        text = json.dumps(save, indent=1, allow_nan=False) + "\n"
    except (TypeError, ValueError) as error:
        raise SaveError(f"the match's notes are not JSON data: {error}") from None
    try:
        with replacement(path) as file:
            file.write(text)
    except (OSError, ValueError) as error:
        raise SaveError(printable(f"can't save to {os.fspath(path)}: {cause_of(error)}")) from None


def read_file(path: str | os.PathLike[str]) -> object:
    try:
        with open(path, "rb") as file:
            data = file.read(limits.SAVE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SaveError(f"it can't be read: {cause_of(error)}") from None
    if len(data) > limits.SAVE_BYTES:
        raise SaveError(f"a save can't be larger than {limits.SAVE_BYTES // 10**6} MB")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SaveError(
            f"it is not a save, or it is damaged: its JSON breaks off at {place}"
        ) from None
    except (ValueError, RecursionError):
        raise SaveError("it is not a save, or it is damaged: it is not JSON text") from None


def validated(save: object) -> Mapping[str, Any]:
    if not isinstance(save, Mapping) or not isinstance(save.get("format"), int):
        raise SaveError("it is not a save: it has no `format`")
    if save["format"] > FORMAT:
        found = f"it has format {save['format']}, from a later rulekit"
        raise SaveError(f"{found}; this one reads format {FORMAT}, so upgrade it")
    if faults := schema_errors(dict(save), "save"):
        raise SaveError(f"it is damaged: {'; '.join(faults[:3])}")
    return save


def require_whole(save: Mapping[str, Any]) -> None:
    if save["checksum"] != _checksum(save):
        raise SaveError("it is damaged: it has been changed since it was written")


def require_same_luck(needed: Sequence[str], saved: Sequence[str]) -> None:
    if len(needed) != len(saved):
        raise IllegalMove(f"it needs {len(needed)} picks of chance, but {len(saved)} are saved")


@contextmanager
def blaming(part: str) -> Iterator[None]:
    try:
        yield
    except (IllegalMove, RuleError) as error:
        cause = error.diagnostic.message if isinstance(error, RuleError) else error.reason
        raise SaveError(printable(f"it is damaged: {part} can't be replayed: {cause}")) from None
