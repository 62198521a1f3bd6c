"""Whether this machine can run the native back end. Importing this needs no llvmlite."""

import re
from functools import cache

from rulekit import extras

OLDEST_LLVMLITE = (0, 45)
"""Before it, LLVM reads no `ptr`."""


def obstacle() -> str | None:
    """One line on why it can't, or None if it can."""
    return extras.missing("fast") or _fault_of_llvmlite()


@cache
def _fault_of_llvmlite() -> str | None:
    try:
        import llvmlite

        # Another package, such as numba, may have brought an older one than `fast` asks for.
        version = tuple(map(int, re.findall(r"\d+", llvmlite.__version__)[:2]))
        if version < OLDEST_LLVMLITE:
            needed = ".".join(map(str, OLDEST_LLVMLITE))
            found = f"llvmlite {llvmlite.__version__} is older than {needed}"
            return f"{found}; {extras.how_to_install('fast')}"
        from llvmlite import binding
    except (ImportError, OSError, AttributeError) as error:
        return f"llvmlite can't be loaded: {' '.join(str(error).split())[:200]}"
    try:
        binding.check_jit_execution()
    except OSError:
        return "this system forbids a program to run code that it has generated"
    return None
