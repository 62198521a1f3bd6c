"""One side of `benchmarks.beside_release`: a process that does as it is told, line by line.

It is run as a file, on whichever rulekit comes first on the path, so it uses only what both have.
"""

import json
import resource
import sys
import time
import tracemalloc

import rulekit
import rulekit.compiler.backends.native
from rulekit.engine.playouts import Playouts

_SMALLEST = "rulekit: 1\nname: Smallest\nplayers: 1\nrules: {play: end}"


def _megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def compiled(text: str, backend: str) -> dict[str, float]:
    """What it adds to a process that has already compiled the smallest game."""
    Playouts(rulekit.loads(_SMALLEST), backend=backend).prepare()
    before, began = _megabytes(), time.process_time()
    game = rulekit.loads(text)
    loaded = time.process_time()
    Playouts(game, backend=backend).prepare()
    ended = time.process_time()
    return {"all": ended - began, "code": ended - loaded, "megabytes": _megabytes() - before}


def traced_megabytes(text: str) -> float:
    """Exact, where a small game would hide in memory that the process has anyway. It is slow."""
    Playouts(rulekit.loads(_SMALLEST), backend="python").prepare()
    tracemalloc.start()
    Playouts(rulekit.loads(text), backend="python").prepare()
    return tracemalloc.get_traced_memory()[1] / 1e6


def main() -> None:
    ready: dict[tuple[str, str], Playouts] = {}
    for order in map(json.loads, sys.stdin):
        answer: object
        if "traced" in order:
            answer = traced_megabytes(order["traced"])
        elif "text" in order:
            try:
                answer = compiled(order["text"], order["backend"])
            except rulekit.RulesetError:
                answer = None
        else:
            if (key := (order["game"], order["backend"])) not in ready:
                game = rulekit.load(key[0], players=order["players"], options=order["options"])
                ready[key] = Playouts(game, backend=key[1])
                ready[key].prepare()
            began = time.process_time()
            ready[key].run(1, 0, order["count"])
            answer = time.process_time() - began
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
