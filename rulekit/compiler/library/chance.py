"""Dice and random picks."""

from rulekit import limits
from rulekit.compiler.ir import features, steps, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, Site, lookup
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Value
from rulekit.language.check import coercion
from rulekit.language.check.coercion import quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import Box, Die
from rulekit.language.model.terms import Apply, Term
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake


def _die(kind: Type, box: Box) -> Die:
    return list(box.dice.values())[kind.lo]


class Roll(Builtin):
    """Rolls a die and gives its face. Dice that lie in a zone are rolled where they are."""

    name, forms = "roll", ("roll(DIE)", "roll(DICE)")

    def check(self, use: Use) -> Type:
        use.require_effects("roll")
        if use[0].sort is Sort.DIE:
            return _die(use[0], use.box).faces.type
        is_single = use[0].sort is Sort.PIECE
        if not is_single and use[0].sort not in (Sort.MANY, Sort.PILE, Sort.BOARD):
            raise coercion.mismatch(use.arguments[0], "a die", "declare one under `dice`")
        kinds = [use.box.kinds[kind] for kind in use.several(0, Sort.PIECE).element.members]
        faces = [kind.die_faces.type for kind in kinds if kind.die_faces]
        if len(faces) < len(kinds):
            hint = "keep dice in a zone that `holds` only dice"
            raise Mistake(use.arguments[0].span, "not all of these pieces are dice", hint)
        return faces[0] if is_single and len(faces) == 1 else types.NOTHING

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, subject = frame.out, term.arguments[0]
        if subject.type.sort is not Sort.DIE:
            face = out.local(term.type.lo, *term.type.bounds)
            frame.each(
                subject, lambda die: self._roll_piece(frame, die, subject, face), present=True
            )
            return face
        die = _die(subject.type, frame.box)
        faces = values.fixed_row(die.faces.values)
        side = out.pick(
            len(die.faces.values), Site("roll", term.span, (term.type,), subject=die.name), faces
        )
        with (
            out.into(out.body)
            if Trait.DIE_FACE in frame.unit.rules.traits
            else out.unless(features.PLAYOUT)
        ):
            out.store(frame.layout.dice[die.index], side)
        with out.when(features.EVENTS):
            out.report(
                Site("rolled", term.span, (term.type,), subject=die.name), values.item(faces, side)
            )
        return values.item(faces, side)

    def _roll_piece(self, frame: Frame, die: Expr, subject: Term, face: values.Local) -> None:
        out, die = frame.out, frame.out.hold(die)
        for kind in (frame.box.kinds[index] for index in subject.type.element.members):
            assert kind.die_faces
            faces, site = (
                kind.die_faces.values,
                Site("roll", subject.span, (kind.die_faces.type,), subject=kind.name),
            )
            with out.if_(values.contains(values.fixed_row(kind.pieces), die)):
                side = out.pick(len(faces), site, values.fixed_row(faces))
                out.store(
                    frame.layout.showing[die], lookup([kind.sides.index(f) for f in faces], side)
                )
                out.set(face, lookup(faces, side))
        frame.pieces.conceal(die, frame.layout.where[die])
        with out.when(features.EVENTS):
            out.emit(steps.Emit(Site("tossed", subject.span), (die,)))


class Face(Builtin):
    """What a die showed when it was last rolled; `none` before that."""

    name, forms, receivers = "face", ("DIE.face",), (Sort.DIE,)

    def check(self, use: Use) -> Type:
        use.traits.add(Trait.DIE_FACE)
        kind = _die(use[0], use.box).faces.type
        return kind if kind.sort is Sort.FLAG else kind.or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        die = _die(term.arguments[0].type, frame.box)
        return lookup((term.type.bounds[0], *die.faces.values), frame.layout.dice[die.index] + 1)


class Random(Builtin):
    """Any one item, each as likely as the next. It is a fault if there is none."""

    name, forms = "random", ("random(COLLECTION)",)

    def check(self, use: Use) -> Type:
        use.require_effects("random")
        return use.collection(0, *coercion.SINGLE).sifted.element

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, source = frame.out, term.arguments[0]
        row = frame.row(source)
        count = out.hold(values.length(row))
        hint = "test it first, with `any`"
        out.require(
            count > 0,
            fault(term.span, f"{quoted(source.span)} has nothing to pick from", hint=hint),
        )
        if isinstance(row, values.Range) and count.hi > limits.COLLECTION:
            message = f"`random` can't pick among more than {limits.COLLECTION:,} values"
            out.require(count <= limits.COLLECTION, fault(term.span, message))
        return out.hold(
            values.item(row, out.pick(count, Site("random", term.span, (term.type,)), row))
        )


FUNCTIONS = (Roll(), Random())
FIELDS = (Face(),)
