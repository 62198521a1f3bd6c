"""How soon a game past a limit is refused.

Each refusal is a whole `rulekit check` in a process of its own, beside a game that is fine.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from rulekit import limits

SECONDS, MEGABYTES = 2.0, 200
_HEADING = "rulekit: 1\nname: Large\nplayers: 2-4\n"


def game(play: Iterable[str] = ("end",), sections: str = "", rules: Iterable[str] = ()) -> str:
    lines = ["rules:", "  play: |", *(f"    {line}" for line in play), *(f"  {r}" for r in rules)]
    return _HEADING + sections + "\n" + "\n".join(lines) + "\n"


def _asking(choose: str, times: int = 1) -> str:
    return game(["players[0] must go"] * times, f"actions:\n  go:\n    choose: {choose}")


def _aliases(levels: int) -> str:
    lines = [f"  e{n + 1}: &e{n + 1} [{', '.join([f'*e{n}'] * 9)}]" for n in range(levels)]
    return game(sections="\n".join(["enums:", "  e0: &e0 [a]", *lines]))


def _chain(depth: int, calls: int) -> str:
    """Each rule runs the next one `calls` times."""
    rules = [f"r{n}: |" + f"\n    r{n + 1}()" * calls for n in range(depth)]
    return game(["r0()"], "vars: {x: 0}", [*rules, f"r{depth}: x = (x + 1) % 7"])


def _fanning_defines(depth: int) -> str:
    """Each define is used with ever more different numbers, and is checked for each."""
    lines = [f"  d{n}(a): d{n + 1}(2 * a) + d{n + 1}(2 * a + 1)" for n in range(depth)]
    return game(["x = d0(1)"], "\n".join(["vars: {x: 0}", "define:", *lines, f"  d{depth}(a): x"]))


def _long_lists(depth: int) -> str:
    """A define that gives a collection is written out wherever it is used."""
    lines = [f"  d{n}: d{n + 1} if x > {n} else d{n + 1}" for n in range(depth)]
    return game(
        ["x = count(d0)"], "\n".join(["vars: {x: 0}", "define:", *lines, f"  d{depth}: 0..x"])
    )


def _nested_loops(depth: int) -> str:
    loops = [" " * n + f"for n{n} in 0..x:" for n in range(depth)]
    return game([*loops, " " * depth + "x = 0"], "vars: {x: 0}")


PAST_A_LIMIT: dict[str, Callable[[], str]] = {
    "PLAYERS": lambda: game().replace("2-4", "2-1000000"),
    "PIECES": lambda: game(
        sections="zones: {box: {}}\npieces: {p: {each: {a: 1..9999, b: 1..9999}, start: box}}"
    ),
    "PLACES": lambda: game(sections="zones: {board: {grid: 140x140, per: player}}"),
    "COLLECTION": lambda: game(sections="enums: {many: 1..2000000000}"),
    "STATE_CELLS": lambda: game(sections="enums: {n: 1..90000}\nvars: {x: {per: [n, n]}}"),
    "EXPRESSION_DEPTH": lambda: game(["x = " + "1 + " * 5000 + "1"], "vars: {x: 0}"),
    "CALL_DEPTH": lambda: _chain(limits.CALL_DEPTH + 1, 1),
    "LOOP_DEPTH": lambda: _nested_loops(limits.LOOP_DEPTH + 1),
    "SUBSET": lambda: _asking("some in subsets(1..1000)"),
    "RULE_WORDS": lambda: game(["x = x + 1"] * 70_000, "vars: {x: 0}"),
    "INSTRUCTIONS": lambda: _long_lists(16),
    "REENTRY_DEPTH": lambda: game(["play()"]),
    "CHECKED_TERMS": lambda: _fanning_defines(25),
    "QUESTIONS": lambda: _asking("n in 1..2", limits.QUESTIONS + 1),
    "MOVE_IDS": lambda: _asking("[a in 1..9999, b in 1..9999, c in 1..9999]"),
    "LEGAL_MOVES": lambda: _asking("[a in 1..9999, b in 1..9999]"),
    "STEPS": lambda: game(["while true:", "  x = 1 - x"], "vars: {x: 0}"),
    "FILE_BYTES": lambda: game() + "# padding\n" * limits.FILE_BYTES,
    "FILE_VALUES": lambda: _aliases(30),
    "FILE_NESTING": lambda: game(sections="enums: " + "[" * 100_000),
    "FILE_ALIASES": lambda: game(
        sections=f"enums: {{e: [&a a{', *a' * (limits.FILE_ALIASES + 1)}]}}"
    ),
}
"""A game that breaks each limit, most of them by far."""

ALSO_REFUSED: dict[str, Callable[[], str]] = {
    "thousands of mistakes": lambda: game([f"y{n} = z{n}" for n in range(3_000)]),
    "rules that fan out": lambda: _chain(12, 10),
    "a loop that talks": lambda: game(["while true:", '  say "again"']),
    "a loop that moves": lambda: game(
        ["while true:", "  move box.bottom to box", "  shuffle box"],
        "zones: {box: {}}\npieces: {p: {each: {a: 1..500}, start: box}}",
    ),
    "a search with no end": lambda: _asking("some in subsets(1..1000, 3) where sum(some) < 0"),
}


def many_rules(count: int) -> str:
    """So many rules, each with an action, a var and a define of its own."""
    numbers = range(count)
    sections = [
        "vars:",
        *(f"  v{n}: {{per: player, start: 0}}" for n in numbers),
        "define:",
        *(f"  d{n}(p): p.v{n} * 2 + {n}" for n in numbers),
        "actions:",
        *(
            f"  a{n}: {{choose: k in 1..3, when: d{n}(me) < 9999, do: me.v{n} += k}}"
            for n in numbers
        ),
    ]
    rules = (f"r{n}(p): |\n    p may a{n}\n    if p.v{n} > 5:\n      win p" for n in numbers)
    return game(["take turns as p:", *(f"  r{n}(p)" for n in numbers)], "\n".join(sections), rules)


def _check(path: Path) -> tuple[int, float, float]:
    """The exit code, the processor's seconds, and the most megabytes held."""
    command = [sys.executable, "-m", "rulekit", "check", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    unit = 1 if sys.platform == "darwin" else 1024
    return child.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def main() -> None:
    print(f"{'case':26}{'exit':>5}{'seconds':>9}{'MB':>6}")
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        for name, make in {"a game that is fine": game, **PAST_A_LIMIT, **ALSO_REFUSED}.items():
            path = Path(folder, "large.yaml")
            path.write_text(make(), "utf-8")
            code, seconds, megabytes = _check(path)
            print(f"{name:26}{code:5}{seconds:9.2f}{megabytes:6.0f}", flush=True)
            if make is not game and (code != 1 or seconds > SECONDS or megabytes > MEGABYTES):
                missed.append(name)
    print(f"Not refused within {SECONDS:.0f} s and {MEGABYTES} MB: {', '.join(missed) or 'none'}")


if __name__ == "__main__":
    main()
