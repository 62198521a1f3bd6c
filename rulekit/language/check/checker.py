"""Checks a whole ruleset, for one number of players and one choice of options."""

from collections.abc import Callable
from collections.abc import Mapping as MappingOf
from dataclasses import replace
from functools import partial

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Span, did_you_mean
from rulekit.errors import RulesetError
from rulekit.language.check import audiences
from rulekit.language.check.blame import with_its_cause
from rulekit.language.check.coercion import unknown
from rulekit.language.check.context import Context, Part
from rulekit.language.check.expressions import Expressions
from rulekit.language.check.placeholders import unfilled
from rulekit.language.check.scope import Scope
from rulekit.language.check.secrecy.leaks import secrecy_of
from rulekit.language.check.signatures import Library
from rulekit.language.check.sizes import require_few_words
from rulekit.language.check.starts import read_starts
from rulekit.language.check.statements import Statements
from rulekit.language.check.unreachable import spared
from rulekit.language.declarations.annotations import Annotations
from rulekit.language.declarations.effects import Timing
from rulekit.language.declarations.lookalikes import with_lookalikes_blamed
from rulekit.language.declarations.outline import Entry, Outline
from rulekit.language.declarations.sections import fields_of, read_box
from rulekit.language.model import types
from rulekit.language.model.box import Box
from rulekit.language.model.terms import (
    Action,
    Binding,
    Block,
    Choosing,
    Payoff,
    Rules,
    Term,
    Values,
)
from rulekit.language.model.traits import AnyTrait
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Findings, Mistake, TooLarge
from rulekit.source.assembly import Assembly
from rulekit.source.nodes import Mapping, Node, Sequence, leaves


def check_rules(
    assembly: Assembly,
    library: Library,
    players: object = None,
    options: MappingOf[str, object] | None = None,
    scenario: Mapping | None = None,
    annotations: Annotations | None = None,
) -> Rules:
    """Raises RulesetError with every mistake that was found. It fills in `annotations` even so."""

    def declared(root: Mapping) -> tuple[Box, set[str], Findings]:
        findings = Findings()
        return *read_box(root, players, options or {}, findings), findings

    def checked(root: Mapping, box: Box, used: set[str], findings: Findings) -> Rules:
        outline, whole = Outline(root, box, findings), replace(assembly, root=root)
        # Other roots are only tried out, for a hint.
        noted = annotations if root is assembly.root else None
        if noted:
            noted.box, noted.outline = box, outline

        def veiling(exposed: frozenset[Span]) -> Rules:
            context = Context(
                box, outline, library, findings, used, exposed=exposed, annotations=noted
            )
            return _Checker(whole, context, scenario).rules()

        rules = veiling(frozenset())
        return veiling(rules.secrecy.exposed) if rules.secrecy.exposed else rules

    require_few_words(assembly.root, scenario)
    # A mistake in the box hides those in the rules, so mending it is judged by the box alone.
    stage: Callable[[Mapping], object] = declared
    try:
        declarations = declared(assembly.root)
        stage = lambda root: checked(root, *declared(root))  # noqa: E731
        return checked(assembly.root, *declarations)
    except RulesetError as error:
        errors = list(error.diagnostics)
        if not isinstance(error, TooLarge):
            errors = with_lookalikes_blamed(assembly.root, errors, stage)
        raise type(error)(with_its_cause(found, assembly) for found in errors) from None


class _Checker:
    def __init__(self, assembly: Assembly, context: Context, scenario: Mapping | None) -> None:
        root = assembly.root
        self.varied = root.span.file if assembly.variants else None
        self.root, self.context, self.is_position = root, context, scenario is None
        self.scenario = root.section("position") if scenario is None else scenario
        self.findings, self.outline = context.findings, context.outline
        self.strategies = {key.text: fields_of(node) for key, node in root.section("strategies")}
        self.expressions = Expressions(context)
        self.statements = Statements(self.expressions, self.strategies)
        self.me = Binding("me", replace(context.box.player, mine=True))

    def rules(self) -> Rules:
        box, root, score = self.context.box, self.root, self.statements.score
        scores = {name: score(name, ["pass"], Scope().plus(self.me)) for name in self.strategies}
        rules = Rules(
            box=box,
            span=root.span,
            starts=tuple(
                s for var in box.vars.values() for s in read_starts(var, self.expressions)
            ),
            main=self._main(),
            actions=self._actions(),
            me=self.me,
            payoff=self._payoff(root.section("payoff")),
            invariants=self._named("invariants", "an invariant", Sort.FLAG),
            metrics=self._named("metrics", "a metric", Sort.NUMBER, Sort.FLAG),
            expectations=tuple(
                self.expressions.formula(node, Scope({}, "`then`"), Sort.FLAG)
                for node in self.scenario.lines("then")
            ),
            onlookers=audiences.onlookers(root, self.expressions),
            teams=audiences.groups(root.section("teams"), self.expressions),
            roles=audiences.groups(root.section("roles"), self.expressions),
            pass_scores={},
            outdated={},
            max_turns=self._fixed(root.scalar("max_turns"), 1),
            max_decisions=self._fixed(root.scalar("max_decisions"), 1)
            or limits.DEFAULT_MAX_DECISIONS,
            pauses=self.scenario.get("start") is not None and not self.is_position,
            traits=self._traits(),
            warnings=(),
        )
        self._check_what_is_unused()
        outdated = self._outdated_strategies()
        self.findings.raise_errors()
        self.findings.warnings += unfilled(
            root.section("look"), box, rules.actions, self.outline.defines
        )
        secrecy = secrecy_of(rules)
        return replace(
            rules,
            pass_scores={name: term for name, term in scores.items() if name not in outdated},
            outdated=outdated,
            warnings=tuple(dict.fromkeys([*self.findings.warnings, *secrecy.warnings])),
            secrecy=secrecy,
        )

    def _traits(self) -> frozenset[AnyTrait]:
        """Once all else has been checked."""
        self.statements.finish_look_aheads()
        return frozenset(self.context.traits)

    def _main(self) -> Block:
        rules, passage = self.outline.rules, self.statements.passage
        runs: dict[str, Block] = {"setup": (), "play": ()}
        with self.findings.catching():
            if "play" not in rules:
                span = next((k.span for k, _ in self.root if k.text == "rules"), self.root.span)
                hint = "add it under `rules`: it says how a game goes, after `setup`"
                raise Mistake(span, "there is no rule `play`", hint)
        for name in runs:
            with self.findings.catching():
                if name in rules:
                    runs[name] = (self.statements.run(rules[name], [], rules[name].key.span),)
        given, start = self.scenario.get("given"), self.scenario.get("start")
        play = passage(start, Scope()) + (runs["play"] if self.is_position or not start else ())
        return runs["setup"] + passage(given, Scope()) + play

    def _actions(self) -> dict[str, Action]:
        offered: dict[str, list[Choosing]] = {}
        for part, _, choosing in self.context.checked:
            if part is Part.EFFECTS and isinstance(choosing, Choosing):
                offered.setdefault(choosing.name, []).append(choosing)
        actions = {}
        for name, entry in self.outline.actions.items():
            with self.findings.catching():
                if name in offered:
                    seconds = entry.fields.scalar("seconds")
                    pause = float(seconds.value or 0) if seconds else 0.0
                    choices = _common_choices(offered[name])
                    actions[name] = Action(
                        name,
                        entry.fields.text("doc"),
                        pause,
                        choices,
                        entry.key.span,
                        entry.parameters,
                        offered[name][0].is_picked,
                    )
        return actions

    def _named(self, section: str, title: str, *sorts: Sort) -> dict[str, Term]:
        return {
            key.text: self.expressions.formula(
                fields_of(node).get("value") or node, Scope({}, title), *sorts
            )
            for key, node in self.root.section(section)
        }

    def _fixed(self, node: Node | None, least: int = types.INT_MIN) -> int | None:
        if node is None:
            return None
        kind = self.expressions.formula(node, Scope({}, "a declaration"), Sort.NUMBER).type
        with self.findings.catching():
            if kind.sort is Sort.NUMBER and kind.lo != kind.hi:
                hint = "use numbers, options and `count(players)`"
                raise Mistake(node.span, "this must be known before play", hint)
            if kind.sort is Sort.NUMBER and kind.lo < least:
                raise Mistake(node.span, f"this must be at least {least}")
        return kind.lo

    def _payoff(self, node: Mapping) -> Payoff:
        written, scope = node.scalar("value"), Scope({}, "`payoff`").plus(self.me)
        value = self.expressions.formula(written, scope, Sort.NUMBER) if written else None
        lo, hi = (value.type.lo, value.type.hi) if value else (-1, 1)
        bounds = node.get("range")
        if isinstance(bounds, Sequence) and len(bounds.items) == 2:
            lo, hi = (self._fixed(end) or 0 for end in bounds.items)
        elif bounds:
            ends = self.expressions.formula(bounds, Scope({}, "a declaration"), Sort.MANY)
            with self.findings.catching():
                if ends.type.sort is Sort.MANY and not isinstance(ends, Values):
                    hint = "write it like `-10..10`"
                    raise Mistake(bounds.span, "this must be a range known before play", hint)
            lo, hi = ends.type.element.lo, ends.type.element.hi
        return Payoff(value, lo, hi, self._fixed(node.scalar("sum")))

    def _check_what_is_unused(self) -> None:
        """What nothing leads to is checked all the same, and is probably a slip."""
        context, outline = self.context, self.outline
        offered = {entry for part, entry, _ in context.checked if part is Part.EFFECTS}
        idle = [
            (entry, f"the action `{name}` is never offered", f"add `PLAYER must {name}` to a rule")
            for name, entry in outline.actions.items()
            if entry not in offered and entry not in context.left_out
        ]
        for name, entry in outline.rules.items():
            if entry not in context.reached:
                missing = {"setup"} - outline.rules.keys()
                missing |= {e.name for e in context.reached if entry.effects and _is_a_cards_own(e)}
                hint = did_you_mean(name, missing) or "run it from another rule"
                idle.append((entry, f"the rule `{name}` is never run", hint))
        for entry, _, _ in idle:
            spared(context, True, partial(self._check_idle, entry))
        in_scenarios = " ".join(leaf.text for leaf in leaves(self.root.section("scenarios")))
        for name, entry in outline.defines.items():
            if entry not in context.reached:
                if name not in context.used and name not in in_scenarios:
                    idle.append((entry, f"`{name}` is never used", "use it, or delete it"))
                spared(context, True, partial(self._check_idle, entry))
        for entry, message, hint in idle:
            if self._is_latest(entry.key.span):
                self.findings.warn(entry.key.span, message, hint)
        for name, span in context.box.spans.items():
            is_idle = name not in context.used and name not in context.box.kind_named
            if is_idle and self._is_latest(span):
                self.findings.warn(span, f"`{name}` is never used", "use it, or delete it")

    def _check_idle(self, entry: Entry) -> None:
        span = entry.key.span
        arguments = [unknown(span) for _ in entry.parameters]
        if entry is self.outline.actions.get(entry.name):
            self.statements.offer(entry, tuple(arguments), span)
        elif entry is self.outline.rules.get(entry.name):
            self.statements.run(entry, arguments, span)
        else:
            self.expressions.define(entry, arguments, span, Scope().plus(self.me))

    def _is_latest(self, span: Span) -> bool:
        """A variant may leave parts of its game unused on purpose."""
        return self.varied is None or span.file != self.varied

    def _outdated_strategies(self) -> dict[str, Diagnostic]:
        outdated = {}
        keys = {key.text: key for key, _ in self.root.section("strategies")}
        for name, scores in self.strategies.items():
            errors = self.statements.strategy_errors[name]
            for key, _ in scores:
                if key.text not in (*self.outline.labels, "pass", "doc"):
                    hint = did_you_mean(key.text, self.outline.labels)
                    errors.append(Diagnostic(key.span, f"there is no action `{key.text}`", hint))
            if errors and self._is_latest(errors[0].span):
                self.findings.errors += errors
            elif errors:
                outdated[name] = errors[0]
                message = f"a variant has outdated the strategy `{name}`: {errors[0].message}"
                self.findings.warn(keys[name].span, message, "give it new scores in the variant")
        return outdated


def _common_choices(choosings: list[Choosing]) -> tuple[tuple[str, Type], ...]:
    choices = []
    for same in zip(*(choosing.choices for choosing in choosings), strict=False):
        kind: Type | None = same[0].source.type
        for choice in same:
            kind = kind and types.join(kind, choice.source.type)
        if kind is None:
            message = "this is a different sort of choice in each place where it is offered"
            raise Mistake(same[0].source.span, message, "write a separate action for each")
        choices.append((same[0].binding.name, kind))
    return tuple(choices)


def _is_a_cards_own(entry: Entry) -> bool:
    return any(effect.timing is Timing.OWN for effect in entry.effects)
