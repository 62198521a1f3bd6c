"""Warns where `let` names a zone, and the name is then read as if it were a copy."""

from dataclasses import dataclass

from rulekit.diagnostics import Span, rewrite
from rulekit.language.model import terms
from rulekit.language.model.terms import Apply, Block, Contents, Let, Local, Statement, Term
from rulekit.language.model.types import Sort
from rulekit.language.model.walks import parts_of
from rulekit.language.syntax.tree import Findings


def warn_of_aliases(block: Block, findings: Findings) -> None:
    """For the `let`s that stand directly in this block."""
    for at, let in enumerate(block):
        if isinstance(let, Let) and let.value.type.sort in (Sort.PILE, Sort.BOARD):
            alias = _Alias(let)
            alias.follow(block[at + 1 :], None)
            if alias.surprise and not let.binding.changes:
                name, zone = let.binding.name, let.value.span.text
                change, read = (span.line for span in alias.surprise)
                message = (
                    f"`{name}` is the zone itself, not a copy, "
                    f"so line {read} finds it as line {change} has left it"
                )
                wording = f"for the pieces that lie there now, write {{}}; else use `{zone}` itself"
                findings.warn(let.span, message, rewrite(let.value.span, f"{zone}.pieces", wording))


@dataclass
class _Alias:
    let: Let
    surprise: tuple[Span, Span] | None = None
    """A line that changes the zone under another name, and a later one that reads it."""

    def follow(self, block: Block, change: Span | None) -> Span | None:
        """The line by which the zone may have changed, once the block has run."""
        for statement in block:
            match statement:
                case terms.If():
                    self._note_reads([test for test, _ in statement.branches], change)
                    ways = (*(body for _, body in statement.branches), statement.otherwise)
                    changes = [self.follow(way, change) for way in ways]
                    change = next(filter(None, changes), None)
                case terms.For() | terms.While() | terms.Turns():
                    if isinstance(statement, terms.For):
                        self._note_reads(statement.source, change)
                    if later := self.follow(statement.body, change):
                        # The next round begins with what this one has changed.
                        self._note_reads([statement.body] * (change is None), later)
                    change = later
                case _:
                    self._note_reads([statement], change)
                    change = change or (statement.span if self._changes(statement) else None)
        return change

    def _note_reads(self, nodes: object, change: Span | None) -> None:
        if not change or self.surprise:
            return
        parts = list(parts_of(nodes, into_calls=False))
        places = [_moves(part)[-1] for part in parts if _moves(part)]
        for part in parts:
            if self._is_named(part) and part not in places:
                assert isinstance(part, Term)
                self.surprise = change, part.span
                return

    def _is_named(self, part: object) -> bool:
        return isinstance(part, Local) and part.binding is self.let.binding

    def _changes(self, statement: Statement) -> bool:
        zones = set(self.let.value.type.zones)
        moves = [_moves(part) for part in parts_of(statement)]
        if not any(map(self._is_named, parts_of(statement, into_calls=False))):
            return any(zones & {*(t.type.item or t.type).zones} for move in moves for t in move)
        # Two such zones change places: `move theirs to mine`, and then `move mine to theirs`.
        wholes = [move[0].zone for move in moves if move and isinstance(move[0], Contents)]
        return any(zones & {*zone.type.zones} and not self._is_named(zone) for zone in wholes)


def _moves(part: object) -> tuple[Term, ...]:
    is_move = isinstance(part, Apply) and part.builtin.name in ("move", "shuffle")
    return part.arguments if is_move and isinstance(part, Apply) else ()
