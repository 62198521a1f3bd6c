"""Makes terms of expressions as their author wrote them, with the types that the checker found.

The checker folds what is known before play, and drops what can't be reached. Here only a value
is given as it was folded, so that a rulebook says "4 cards". A condition keeps all its parts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat

from rulekit.language.declarations.annotations import Annotations
from rulekit.language.declarations.outline import Entry
from rulekit.language.english.lexicon import is_participle
from rulekit.language.english.nouns import Nouns, is_telling
from rulekit.language.english.phrases import quoted, series
from rulekit.language.model import terms, types
from rulekit.language.model.box import tag_field
from rulekit.language.model.terms import Apply, Binding, Clause, Const, Keyed, Local, Term
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake, Syntax
from rulekit.source.nodes import Scalar

Bound = Mapping[str, Binding]

QUESTIONS = ("must", "may", "race", "may_race")
_SIGNS = {"negation": "not", "member": "in", "not_member": "not in", "range": "..", "minus": "-"}
_CONDITIONS = (*QUESTIONS, "and", "or", "negation", "member", "not_member")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_OVER_ZONES = (
    "count",
    "any",
    "first",
    "last",
    "random",
    "reversed",
    "sorted",
    "subsets",
    "several",
)


class _Function(terms.Operation):
    def __init__(self, name: str) -> None:
        self.name = name


class _Field(_Function):
    receivers = (Sort.UNKNOWN,)


class Written:
    def __init__(self, annotations: Annotations, nouns: Nouns) -> None:
        assert annotations.outline
        self.annotations, self.outline = annotations, annotations.outline
        self._nouns, self._box = nouns, nouns.box
        self._defines: dict[str, tuple[tuple[Binding, ...], Term]] = {}
        self.numbers: list[Syntax] = []
        """Each number that has been met and is known before play, outside of defines."""

    def binding(self, name: str, inside: Syntax | None) -> Binding:
        """For a name that is in reach of `inside`."""
        while inside and inside.kind in ("block", "suite", "condition") and inside.parts:
            inside = inside[0]
        known = self.annotations.names.get(inside, {}).get(name) if inside else None
        return Binding(name, known[1] if known else types.UNKNOWN)

    def define(self, entry: Entry) -> tuple[tuple[Binding, ...], Term]:
        """Its parameters, with `me` last, and its value."""
        if entry.name not in self._defines:
            met = len(self.numbers)
            # One that is never used may be wrong, or lead back to itself.
            self._defines[entry.name] = (), Const(types.FLAG, entry.key.span, 0)
            try:
                syntax = self.outline.syntax(entry.node, "formula")
            except Mistake:
                return self._defines[entry.name]
            names = dict.fromkeys((*entry.parameters, "me"))
            bound = {name: self.binding(name, syntax) for name in names}
            self._defines[entry.name] = (*bound.values(),), self.term(syntax, bound)
            del self.numbers[met:]
        return self._defines[entry.name]

    def collection(self, syntax: Syntax, bound: Bound) -> Term:
        return self._contents(self.term(syntax, bound))

    def term(self, syntax: Syntax, bound: Bound, *, folds: bool = True) -> Term:
        constant = self.annotations.constant(syntax)
        if constant and constant.type.sort is Sort.FLAG:
            folds = False
        elif constant and (folds or self._is_plain(syntax, constant)):
            self.numbers += [syntax] * (constant.type.sort is Sort.NUMBER)
            return constant
        checked = self.annotations.terms.get(syntax)
        kind = checked.type if checked else types.UNKNOWN
        if syntax.kind in _CONDITIONS or (
            syntax.kind == "binary" and syntax[1].word in _COMPARISONS
        ):
            kind = types.FLAG
        return self._rebuilt(syntax, kind, bound, folds)

    def offered(self, syntax: Syntax, bound: Bound) -> terms.Text:
        """What a question asks for, in words that can follow "may"."""
        label = syntax[0].word if syntax.kind in ("name", "call") else ""
        actions = self.outline.labels.get(label, [])
        names = [entry.name for entry in actions] or [label]
        parts: list[str | Term] = [series([quoted(self._nouns.label(n)) for n in names], "or")]
        parameters = actions[0].parameters if actions else ()
        given = [
            (name, term)
            for name, term in self.arguments(parameters, syntax, bound)
            if term.type.sort is not Sort.NONE
        ]
        match given:
            case [(name, piece)] if piece.type.sort is Sort.PIECE and not is_participle(name):
                parts += [" ", piece]
            case [_, *_]:
                parts += [" with ", self.handed(given)]
        return terms.Text(types.NOTHING, syntax.span, tuple(parts))

    def arguments(
        self, parameters: Sequence[str], call: Syntax, bound: Bound
    ) -> list[tuple[str, Term]]:
        """Each with the name of its parameter."""
        names = chain(parameters, repeat(""))
        return [(next(names), self.term(part, bound)) for part in call.parts[1:]]

    def handed(self, given: Sequence[tuple[str, Term]]) -> terms.Text:
        """As in "the card and 2 as the damage". A name is said where it tells something new."""
        items, nouns = [], self._nouns
        for name, term in given:
            noun = nouns.of_binding(name, term.type) if name and is_telling(name) else ""
            own = nouns.of_binding(term.binding.name, term.type) if isinstance(term, Local) else ""
            role = f" for {quoted(noun)}" if term.type.sort is Sort.FLAG else f" as the {noun}"
            is_news = noun not in ("", own, nouns.of_kind(term.type))
            items.append(terms.Text(types.NOTHING, term.span, (term, role * is_news)))
        span = items[0].span
        return terms.Text(types.NOTHING, span, (terms.ListOf(types.UNKNOWN, span, (*items,)),))

    def _hook(self, syntax: Syntax) -> bool | None:
        """The value of a define that is just `true` or `false`, and is there for variants."""
        if syntax.kind == "negation":
            return None if (inner := self._hook(syntax[0])) is None else not inner
        entry = self.outline.defines.get(syntax[0].word if syntax.kind in ("name", "call") else "")
        value = entry.node.value if entry and isinstance(entry.node, Scalar) else None
        return value if entry and isinstance(value, bool) and not entry.effects else None

    def _is_plain(self, syntax: Syntax, constant: Const) -> bool:
        """Whether there is no more to say of it than its value."""
        is_setting = syntax.word in self._box.options or syntax.word in self.outline.defines
        is_word = syntax.kind in ("number", "none", "name") and not is_setting
        return is_word or (syntax.kind == "index" and constant.type.sort is not Sort.NUMBER)

    def _rebuilt(self, syntax: Syntax, kind: Type, bound: Bound, folds: bool) -> Term:
        span = syntax.span

        def term(part: Syntax) -> Term:
            return self.term(part, bound, folds=folds)

        def applied(name: str, *given: Term) -> Term:
            return Apply(kind, span, _Function(name), given)

        match syntax.kind:
            case "number":
                return Const(types.NUMBER, span, int(syntax[0].word[:18]))
            case "true" | "false":
                return Const(types.FLAG, span, syntax.kind == "true")
            case "none":
                return Const(types.NONE, span, types.NO_THING)
            case "name":
                return self._name(syntax, kind, bound)
            case "list":
                return terms.ListOf(kind, span, tuple(map(term, syntax.parts)))
            case "field":
                return self._field(syntax, kind, term(syntax[0]))
            case "index":
                return self._index(syntax, kind, term(syntax[0]), bound)
            case "call":
                return self._call(syntax, kind, bound, folds)
            case "filter":
                clause, inner = self.clause(syntax[0].word, syntax[1], syntax[2], bound)
                item = Local(clause.binding.type, span, clause.binding)
                return terms.Comprehension(kind, span, (clause,), item)
            case "generator":
                clauses, inner = [], bound
                for name, source, test in (each.parts for each in syntax.parts[1:]):
                    clause, inner = self.clause(name.word, source, test, inner)
                    clauses.append(clause)
                return terms.Comprehension(kind, span, tuple(clauses), self.term(syntax[0], inner))
            case "minus":
                return applied("-", Const(types.NUMBER, span, 0), term(syntax[1]))
            case "binary" if kind.sort is Sort.MANY:
                return applied("+", *(self._contents(term(syntax[at])) for at in (0, 2)))
            case "binary":
                return applied(syntax[1].word, term(syntax[0]), term(syntax[2]))
            case "and" | "or":
                idle = syntax.kind == "and"
                parts = [
                    *map(term, [p for p in syntax.parts if self._hook(p) != idle] or syntax.parts)
                ]
                return applied(syntax.kind, *parts) if parts[1:] else parts[0]
            case "conditional":
                return applied("if", *map(term, syntax.parts))
            case "member" | "not_member":
                member, holder = term(syntax[0]), self._contents(term(syntax[1]))
                tagged = self._tagged(member, holder)
                if tagged and syntax.kind == "not_member":
                    return applied("not", tagged)
                return tagged or applied(_SIGNS[syntax.kind], member, holder)
            case question if question in QUESTIONS:
                return applied("may", term(syntax[0]), self.offered(syntax[1], bound))
        return applied(_SIGNS.get(syntax.kind, syntax.kind), *map(term, syntax.parts))

    def clause(self, name: str, source: Syntax, test: Syntax, bound: Bound) -> tuple[Clause, Bound]:
        """`test` may be absent."""
        items = self.collection(source, bound)
        inner = {**bound, name: Binding(name, items.type.element)}
        return Clause(inner[name], items, self.term(test, inner) if test else None), inner

    def _contents(self, zone: Term) -> Term:
        if zone.type.sort is Sort.BOARD:
            return terms.Contents(types.many(self._box.slot(zone.type), 0), zone.span, zone)
        if zone.type.sort is Sort.PILE and (piece := self._box.piece_in(zone.type)):
            return terms.Contents(types.many(piece, 0), zone.span, zone)
        return zone

    def _name(self, syntax: Syntax, kind: Type, bound: Bound) -> Term:
        name, span, checked = syntax.word, syntax.span, self.annotations.terms.get(syntax)
        if name in bound:
            return Local(kind, span, bound[name])
        if (entry := self.outline.defines.get(name)) and not entry.parameters:
            return self._defined(entry, syntax, kind, [], bound)
        if name in self._box.options:
            return terms.Call(kind, span, name, (), (), Const(kind, span, 0))
        owner = self._box.vars.get(name) or self._box.zone_named.get(name)
        if checked and kind.sort is not Sort.UNKNOWN and not isinstance(checked, Local):
            return checked
        if owner:
            return Keyed(kind, span, owner, ())
        return Local(kind, span, Binding(name, kind))

    def _field(self, syntax: Syntax, kind: Type, receiver: Term) -> Term:
        name, checked = syntax[1].word, self.annotations.terms.get(syntax)
        owner = self._box.vars.get(name) or self._box.zone_named.get(name)
        is_printed = any(name in each.fields for each in self._box.kinds)
        if isinstance(checked, terms.PieceField) or (is_printed and kind.sort is Sort.UNKNOWN):
            return terms.PieceField(kind, syntax.span, receiver, name)
        if owner and owner.per and not isinstance(checked, Apply):
            return Keyed(kind, syntax.span, owner, (receiver,))
        return Apply(kind, syntax.span, _Field(name), (receiver,))

    def _index(self, syntax: Syntax, kind: Type, whole: Term, bound: Bound) -> Term:
        checked = self.annotations.terms.get(syntax)
        is_a_slots_name = syntax[1].kind == "name" and syntax[1] not in self.annotations.terms
        if is_a_slots_name and isinstance(checked, Apply):
            key = checked.arguments[1]
        else:
            met, key = len(self.numbers), self.term(syntax[1], bound)
            # A position is no amount that a house rule would change.
            del self.numbers[met:]
        if isinstance(whole, Keyed) and len(whole.keys) < len(whole.owner.per):
            return replace(whole, type=kind, keys=(*whole.keys, key))
        return Apply(kind, syntax.span, _Function("[]"), (whole, key))

    def _call(self, syntax: Syntax, kind: Type, bound: Bound, folds: bool) -> Term:
        name, parts = syntax[0].word, syntax.parts[1:]
        entry = self.outline.defines.get(name)
        if name == "can" and not entry and len(parts) == 2:
            asked = self.term(parts[0], bound), self.offered(parts[1], bound)
            return Apply(types.FLAG, syntax.span, _Function(name), asked)
        given = [self.term(part, bound, folds=folds) for part in parts]
        if entry:
            return self._defined(entry, syntax, kind, given, bound)
        if name in _OVER_ZONES:
            given[:1] = map(self._contents, given[:1])
        if name == "count" and folds and 0 < kind.lo == kind.hi:
            return Const(kind, syntax.span, kind.lo)
        return Apply(kind, syntax.span, _Function(name), tuple(given))

    def _defined(
        self, entry: Entry, syntax: Syntax, kind: Type, given: list[Term], bound: Bound
    ) -> Term:
        parameters, body = self.define(entry)
        if "me" in bound and "me" not in entry.parameters:
            given.append(Local(bound["me"].type, syntax.span, bound["me"]))
        return terms.Call(kind, syntax.span, entry.name, parameters, tuple(given), body)

    def _tagged(self, tag: Term, holder: Term) -> Term | None:
        is_tags = isinstance(holder, Apply) and holder.builtin.name == "tags"
        if isinstance(holder, Apply) and is_tags and isinstance(tag, Const):
            word = tag_field(self._box.word(tag.type, tag.value))
            return terms.PieceField(types.FLAG, holder.span, holder.arguments[0], word)
        return None
