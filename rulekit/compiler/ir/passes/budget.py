"""Makes loops pay for their rounds, so that a rule which never stops is a fault with a line."""

from rulekit.compiler.ir import features, steps
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.steps import Step
from rulekit.compiler.ir.values import Load
from rulekit.diagnostics import Span

_FREE = (features.KNOWLEDGE, features.FORGETTING, features.COVERAGE)
_COSTS: dict[type[Step], int] = {steps.Emit: 100, steps.Pick: 120, steps.External: 30}
"""What calls out of generated code costs more than the one step of anything else."""
_CHEAP = 3_000
"""A loop that can't cost more is paid for by the loop around it."""


def with_budget(body: list[Step], budget: Load) -> None:
    """A round costs the same whichever features are on, so all code stops at the same line."""
    _charge(body, budget, None)


def _charge(body: list[Step], budget: Load, blamed: Span | None) -> int:
    cost = 0
    for step in body:
        if isinstance(step, steps.Loop):
            cost += _charge_loop(step, budget, blamed)
        elif isinstance(step, steps.When):
            paid = steps.bodies(step) if _is_paid(step.feature) else (step.otherwise,)
            cost += max(_charge(inner, budget, blamed) for inner in paid)
        else:
            inside = (_charge(inner, budget, blamed) for inner in steps.bodies(step))
            cost += _COSTS.get(type(step), 1) + max(inside, default=0)
    return cost


def _is_paid(feature: str) -> bool:
    """The engine's own bookkeeping is bounded by the number of pieces, and comes free."""
    return feature not in _FREE and not feature.startswith(features.LAZY)


def _charge_loop(loop: steps.Loop, budget: Load, blamed: Span | None) -> int:
    rounds = loop.seq.capacity if isinstance(loop, steps.Each) else None
    # An inner loop may be the one that runs out, but the open-ended one around it is the cause.
    is_open = loop.span is not None and (rounds is None or rounds > _CHEAP)
    blamed = loop.span if is_open else blamed
    cost = 1 + _charge(loop.body, budget, blamed)
    if loop.span is None or (rounds is not None and rounds * cost <= _CHEAP):
        return cost * (rounds or 1)
    site = fault(
        blamed or loop.span,
        "this loop goes on too long without a decision",
        hint="make sure that something inside it brings it to an end",
    )
    spent = steps.If([steps.Fail(site)], [], budget < 0)
    loop.body[:0] = [steps.Store(budget, budget - cost), spent]
    return 1
