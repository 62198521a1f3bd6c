"""Checks the effects of pieces, as the statements and terms that an author would write without.

A piece's own effects are a long `if` over its name. Those that hold while it lies in a zone are
the same `if` in a loop over that zone. So no later stage knows of effects.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from rulekit.diagnostics import Span
from rulekit.language.check import coercion, names
from rulekit.language.check.context import Context
from rulekit.language.check.scope import Scope
from rulekit.language.check.signatures import Signature
from rulekit.language.declarations.effects import Effect, Timing
from rulekit.language.declarations.outline import Entry
from rulekit.language.model import terms, types
from rulekit.language.model.box import Domain, Zone
from rulekit.language.model.terms import Binding, Block, Clause, Const, Local, Term
from rulekit.language.model.types import Sort
from rulekit.language.model.walks import parts_of
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Node

Passage = Callable[[Node, Scope], Block]


class _Expressions(Protocol):
    context: Context

    def formula(self, node: Node, scope: Scope, *sorts: Sort) -> Term: ...
    def apply(
        self, builtin: Signature, arguments: list[Term], span: Span, scope: Scope
    ) -> Term: ...


class Effects:
    """Those of one entry. `given` are its parameters; for an action, `me` comes before them."""

    def __init__(self, check: _Expressions, entry: Entry, given: Sequence[Binding]) -> None:
        self._check, self._entry, self._given = check, entry, given
        self._box, self._library = check.context.box, check.context.library

    def own(self, passage: Passage) -> Block:
        """Of the first piece that the rule is given. `me` is the first player."""
        if not (effects := self._timed(Timing.OWN)):
            return ()
        span, given = effects[0].key.span, self._given
        piece = next((b for b in given if b.type.sort in (Sort.PIECE, Sort.UNKNOWN)), None)
        player = next((b for b in given if b.type.sort in (Sort.PLAYER, Sort.UNKNOWN)), None)
        if piece is None:
            message = f"`{self._entry.name}` is given no piece, so this is no piece's own effect"
            raise Mistake(span, message, f"to react to it, write `after {self._entry.heading}`")
        if piece.type.sort is Sort.UNKNOWN:
            # Nothing runs this rule, but its lines are checked.
            unknown = Scope().plus(Binding("this", types.UNKNOWN), Binding("me", types.UNKNOWN))
            return tuple(s for e in effects for s in passage(e.node, self._scope(e, unknown)))
        this = Binding("this", piece.type.present)
        lets = [terms.Let(span, this, Local(this.type, span, piece))]
        if player:
            lets.append(
                terms.Let(span, Binding("me", player.type), Local(player.type, span, player))
            )
        scope = Scope().plus(*(let.binding for let in lets))
        block = (*lets, *self._cases(effects, this, scope, passage))
        if not piece.type.optional:
            return block
        sides = [Local(piece.type, span, piece), Const(types.NONE, span, types.NO_THING)]
        return (terms.If(span, ((self._operate("!=", sides, span), block),), ()),)

    def reactions(self, timing: Timing, scope: Scope, passage: Passage) -> tuple[Block, ...]:
        """`scope` has an action's choices."""
        block = list[terms.AnyStatement]()
        for zone, effects in self._by_zone(timing):
            span = effects[0].key.span
            clauses = self._lying_in(zone, span)
            this, inner = clauses[-1].binding, self._among(clauses, Scope(scope.names))
            body = self._cases(effects, this, inner, passage)
            self._warn_of_telling_questions(zone, body)
            # One that an earlier effect has taken away no longer reacts.
            sides = [Local(this.type, span, this), clauses[-1].source]
            body = (terms.If(span, ((self._operate("in", sides, span), body),), ()),)
            for clause in reversed(clauses):
                body = (terms.For(span, clause.binding, clause.source, body),)
            block += body
        return (tuple(block),) if block else ()

    def added_to(self, value: Term, scope: Scope) -> Term:
        """A define's value with all that pieces add to it. To a flag, `true` can be added."""
        sort = value.type.sort
        for zone, effects in self._by_zone(Timing.ADDED) if sort is not Sort.UNKNOWN else ():
            span = effects[0].key.span
            if sort not in (Sort.NUMBER, Sort.FLAG):
                message = f"`{self._entry.name}` is {value.type}, so nothing can be added to it"
                raise Mistake(span, message, "it must be a number, or a flag")
            sign, total = ("+", "sum") if sort is Sort.NUMBER else ("or", "any")
            nothing = Const(types.number(0, 0) if sort is Sort.NUMBER else types.FLAG, span, 0)
            clauses = self._lying_in(zone, span)
            inner, parts = self._among(clauses, scope), list[Term]()
            for effect in effects:
                own = self._check.formula(effect.node, self._scope(effect, inner), sort)
                test = self._test(effect, clauses[-1].binding, span)
                parts.append(self._operate("if", [own, test, nothing], effect.key.span))
            while parts[1:]:
                # In pairs, so that many effects don't nest deeply.
                pairs = (parts[at : at + 2] for at in range(0, len(parts), 2))
                parts = [self._operate(sign, two, span) if two[1:] else two[0] for two in pairs]
            if coercion.is_unknown(parts[0].type):
                return parts[0]
            most = self._box.capacity(zone) * zone.instances
            each = terms.Comprehension(types.many(parts[0].type, most), span, clauses, parts[0])
            added = self._check.apply(self._library.functions[total], [each], span, scope)
            value = self._operate(sign, [value, added], value.span)
        return value

    def _timed(self, timing: Timing) -> list[Effect]:
        return [effect for effect in self._entry.effects if effect.timing is timing]

    def _by_zone(self, timing: Timing) -> Iterator[tuple[Zone, list[Effect]]]:
        effects = self._timed(timing)
        for name in self._box.spans if effects else ():
            if own := [e for e in effects if any(zone.name == name for zone in e.zones)]:
                self._check.context.used.add(name)
                yield self._box.zone_named[name], own

    def _operate(self, sign: str, arguments: Iterable[Term], span: Span) -> Term:
        return self._check.apply(self._library.operators[sign], [*arguments], span, Scope())

    def _lying_in(self, zone: Zone, span: Span) -> tuple[Clause, ...]:
        """A loop for each key of the zone, and one for `this`. The player in turn is first."""
        clauses, apply = list[Clause](), self._check.apply
        self._check.context.secret_reads += zone.seen_by != "everyone"
        for key in zone.per:
            source: Term = names.values_of(key, span)
            is_owner = key.type.sort is Sort.PLAYER and all(c.binding.name != "me" for c in clauses)
            if is_owner:
                active = apply(self._library.values["active_player"], [], span, Scope())
                none, seat = Const(types.NONE, span, types.NO_THING), Const(key.type, span, 0)
                has_begun = self._operate("!=", [active, none], span)
                first = self._operate("if", [active, has_begun, seat], span)
                source = self._operate("from", [source, first], span)
            clauses.append(Clause(Binding("me" if is_owner else "", key.type), source, None))
        keys = tuple(Local(clause.binding.type, span, clause.binding) for clause in clauses)
        lying: Term = names.keyed(zone, keys, span)
        if zone.shape != "pile":
            lying = apply(self._library.fields["pieces"], [lying], span, Scope())
        lying = coercion.as_collection(lying, self._box)
        return (*clauses, Clause(Binding("this", lying.type.element.kept), lying, None))

    def _among(self, clauses: Sequence[Clause], scope: Scope) -> Scope:
        """`me` is the zone's owner, or else nobody."""
        others = {name: known for name, known in scope.names.items() if name != "me"}
        return replace(scope, names=others).plus(*(c.binding for c in clauses if c.binding.name))

    def _scope(self, effect: Effect, scope: Scope) -> Scope:
        given = zip(effect.parameters, self._given, strict=False)
        own = {name: (b, b.type) for name, b in given if name not in ("this", "me")}
        return replace(scope, names={**scope.names, **own})

    def _test(self, effect: Effect, this: Binding, span: Span) -> Term:
        """All tests of one `span` read the field alike, by which a switch is found."""
        piece, kind = Local(this.type, span, this), effect.kind
        if effect.field in kind.fields:
            field = names.own_field(piece, effect.field, span, self._check.context)
            assert field
            sort = kind.fields[effect.field].type.sort
            value = replace(types.number(effect.value, effect.value), sort=sort)
            value = types.symbols((effect.value,)) if sort is Sort.SYMBOL else value
            test = self._operate("==", [field, Const(value, span, effect.value)], span)
        else:
            test = terms.PieceField(types.FLAG, span, piece, effect.field)
        if not self._is_ambiguous(effect, this):
            return test
        every = names.values_of(Domain(self._box.piece((kind.index,)), kind.pieces), span)
        return self._operate("and", [self._operate("in", [piece, every], span), test], span)

    def _is_ambiguous(self, effect: Effect, this: Binding) -> bool:
        """Whether a piece of another kind could pass for one that has the effect."""
        others = (self._box.kinds[k] for k in this.type.members if k != effect.kind.index)
        return any(
            effect.value in kind.fields[effect.field].values
            if effect.field in kind.fields
            else kind.tags and effect.field not in effect.kind.fields
            for kind in others
        )

    def _cases(self, effects: list[Effect], this: Binding, scope: Scope, passage: Passage) -> Block:
        """First the effect of a piece's name, and then those of its tags and other fields."""
        groups: dict[tuple[int, str], dict[int, Effect]] = {}
        for effect in sorted(effects, key=lambda effect: effect.field != "name"):
            if effect.kind.index in this.type.members:
                groups.setdefault((effect.kind.index, effect.field), {})[effect.value] = effect
        block = []
        for group in groups.values():
            span, branches = next(iter(group.values())).key.span, []
            for effect in group.values():
                body = passage(effect.node, self._scope(effect, scope))
                if effect.timing is not Timing.BEFORE:
                    body = _by_itself(body, effect, self._scope(effect, scope))
                branches.append((self._test(effect, this, span), body))
            block.append(terms.If(span, tuple(branches), ()))
        return tuple(block)

    def _warn_of_telling_questions(self, zone: Zone, block: Block) -> None:
        parts = parts_of(block, into_calls=False) if zone.seen_by != "everyone" else ()
        for ask in (part for part in parts if isinstance(part, terms.Ask) and not part.is_secret):
            message = f"being asked here tells everyone what lies in `{zone.name}`"
            hint = "ask in the rule itself, with `may` and an action that chooses such a piece"
            self._check.context.findings.warn(ask.span, message, hint)


def _by_itself(block: Block, effect: Effect, scope: Scope) -> Block:
    """A `return` leaves this effect, and not those of the other pieces."""
    if not _returns(block):
        return block
    span, given = effect.key.span, tuple(dict.fromkeys(b for b, _ in scope.names.values()))
    routine = terms.Routine(effect.key.text, span, given, body=block)
    return (terms.Run(span, routine, tuple(Local(b.type, span, b) for b in given)),)


def _returns(block: Block) -> bool:
    return any(
        (isinstance(statement, terms.Jump) and statement.word == "return")
        or any(map(_returns, terms.blocks_in(statement)))
        for statement in block
    )
