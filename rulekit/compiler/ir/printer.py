"""Writes the integer program for people to read."""

from collections.abc import Iterator, Mapping

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Label, Procedure, Step, Stretch
from rulekit.compiler.ir.values import Node, Region, part
from rulekit.diagnostics import printable

_LONGEST_TABLE = 12
_FORMS = {
    "same": "{0}",
    "not": "not {0}",
    "select": "({1} if {0} else {2})",
    "item": "{0}[{1}]",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "length": "length({0})",
    "position": "position({1} in {0})",
    "lowest": "lowest_bit({0})",
}


class Printer:
    """Variables, labels and nameless stretches are numbered as they are met."""

    def __init__(self, regions: Mapping[Region, str], stretches: Mapping[Stretch, str]) -> None:
        self._names: dict[object, str] = {}
        self._names.update(regions.items())
        self._names.update(stretches.items())
        self._counts: dict[str, int] = {}

    def program(self, stretches: Mapping[Stretch, list[Step]]) -> str:
        parts = []
        for stretch, body in stretches.items():
            heading = self._stretch(stretch)
            if isinstance(stretch, Procedure) and not stretch.has_frame:
                heading += f"({self._listed(stretch.parameters)})"
            parts.append("\n".join(map(printable, self._suite(heading, body))))
        return "\n\n".join(parts)

    def _name(self, thing: object, stem: str) -> str:
        if thing not in self._names:
            self._counts[stem] = self._counts.get(stem, 0) + 1
            self._names[thing] = f"{stem}{self._counts[stem]}"
        return self._names[thing]

    def _stretch(self, stretch: Stretch) -> str:
        return self._name(stretch, f"{stretch.name}#" if isinstance(stretch, Procedure) else "S")

    def _label(self, label: Label) -> str:
        return self._name(label, "L")

    def _suite(self, heading: str, body: list[Step]) -> Iterator[str]:
        yield f"{heading}:"
        yield from (f"  {line}" for step in body for line in self._step(step))

    def _step(self, step: Step) -> Iterator[str]:
        match step:
            case steps.If():
                yield from self._suite(f"if {self._value(step.test)}", step.body)
                yield from self._suite("else", step.otherwise) if step.otherwise else ()
            case steps.Switch():
                yield f"switch {self._value(step.index)}:"
                for number, body in enumerate(step.cases):
                    yield from (f"  {line}" for line in self._suite(f"case {number}", body))
            case steps.Each():
                heading = f"for {self._value(step.local)} in {self._value(step.seq)}"
                yield from self._suite(f"{heading} as {self._label(step.label)}", step.body)
            case steps.Loop():
                yield from self._suite(f"loop {self._label(step.label)}", step.body)
            case steps.Block():
                yield from self._suite(f"block {self._label(step.label)}", step.body)
            case _:
                yield self._line(step)

    def _line(self, step: Step) -> str:
        value = self._value
        match step:
            case steps.Set():
                return f"{value(step.local)} = {value(step.value)}"
            case steps.Store():
                return f"{value(step.cell)} = {value(step.value)}"
            case steps.Remove():
                return f"remove {value(step.value)} from {value(step.cell)} to {value(step.last)}"
            case steps.Fill():
                return f"{value(step.buffer)} = {value(step.seq) if step.seq else '[]'}"
            case steps.Put() if step.index:
                return f"{value(step.buffer)}[{value(step.index)}] = {value(step.value)}"
            case steps.Put():
                return f"append {value(step.value)} to {value(step.buffer)}"
            case steps.Pick():
                return f"{value(step.local)} = one of {value(step.count)}, by {step.stream}"
            case steps.External():
                given = self._listed(step.arguments)
                return f"{value(step.local)} = plugin {step.function.name}({given})"
            case steps.Call():
                return f"call {self._stretch(step.procedure)}({self._listed(step.arguments)})"
            case steps.Emit():
                return f"report {step.site.kind}({self._listed(step.values)}) at {step.site.span}"
            case steps.Fail():
                return f"fail at {step.site.span}"
            case steps.Exit():
                return f"exit {self._label(step.label)}"
            case steps.Next():
                return f"next {self._label(step.label)}"
            case steps.Goto():
                return f"goto {self._stretch(step.target)}"
            case steps.Return():
                return "return"
            case steps.Stop():
                return f"stop with {value(step.result)}" if step.result else "stop"
        raise NotImplementedError(f"a pass has left a {type(step).__name__}")

    def _listed(self, nodes: tuple[Node, ...]) -> str:
        return ", ".join(map(self._value, nodes))

    def _value(self, node: Node) -> str:
        """Without the outermost brackets."""
        sign = node.sign if isinstance(node, values.Operation) else "same"
        if sign == "same" and isinstance(node, values.Operation):
            return self._value(part(node))
        return self._operand(node)[1:-1] if _FORMS.get(sign, "(")[0] == "(" else self._operand(node)

    def _operand(self, node: Node) -> str:
        match node:
            case values.Const():
                return str(node.lo)
            case values.Local():
                return self._name(node, "v")
            case values.Buffer():
                return self._name(node, "list")
            case values.Load():
                region = self._name(node.region, "kept")
                return region if node.region.size == 1 else f"{region}[{self._value(part(node))}]"
            case values.Lookup():
                return f"{self._table(node.table)}[{self._value(part(node))}]"
            case values.Checked():
                return f"checked({self._value(part(node))}, {node.lo}, {node.hi})"
            case values.Range():
                return f"range({self._listed(node.parts)})"
            case values.Cells():
                return f"cells({self._name(node.region, 'kept')}, {self._listed(node.parts)})"
            case values.Row() if isinstance(node.parts[0], values.Const):
                return self._table(node.rows[node.parts[0].lo])
            case values.Row():
                return f"{self._name(node.rows, 'table')}[{self._value(part(node))}]"
        assert isinstance(node, values.Operation)
        form = _FORMS.get(node.sign, f"({{0}} {node.sign} {{1}})")
        return form.format(*map(self._operand, node.parts))

    def _table(self, table: tuple[int, ...]) -> str:
        is_short = len(table) <= _LONGEST_TABLE
        return str(list(map(int, table))) if is_short else self._name(table, "table")
