"""Makes a match's picks, and names each by its meaning so that a save can make it again."""

from collections import deque
from collections.abc import Iterable, Sequence

from rulekit.compiler import randomness
from rulekit.compiler.ir.values import Site
from rulekit.diagnostics import Diagnostic, listing
from rulekit.errors import RuleError
from rulekit.language.model.box import Box


class Dealer:
    """Draws from the stream. For picks of some `kinds`, what is in `script` goes first."""

    def __init__(
        self,
        box: Box,
        stream: int,
        script: Iterable[str] = (),
        kinds: tuple[str, ...] = ("roll", "shuffle", "random"),
    ) -> None:
        self._box, self._kinds = box, kinds
        self.stream, self.script = stream, deque(script)
        self.dealt: list[str] = []

    def __call__(self, site: Site, among: Sequence[int]) -> int:
        kind = site.types[0]
        at, self.stream = randomness.pick(self.stream, len(among))
        if self.script and site.kind in self._kinds:
            wanted, names = self.script.popleft(), [self._box.word(kind, value) for value in among]
            if wanted not in names:
                hint = f"it gives {listing(dict.fromkeys(names))}"
                raise RuleError(Diagnostic(site.span, f"this can't give `{wanted}`", hint))
            at = at if names[at] == wanted else names.index(wanted)
        self.dealt.append(self._box.word(kind, among[at]))
        return at
