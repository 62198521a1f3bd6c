"""Writes a playout's steps as one LLVM function that plays a batch of games."""

from collections.abc import Mapping, Sequence

from rulekit.compiler import randomness
from rulekit.compiler.backends.llvm_text import FAULT, FunctionText
from rulekit.compiler.backends.llvm_values import Expressions, is_harmless
from rulekit.compiler.ir import steps
from rulekit.compiler.ir.steps import Label, Step, Stretch
from rulekit.compiler.ir.values import Expr, Load, Seq, part

_HEAD = """
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare i64 @llvm.cttz.i64(i64, i1)
!0 = !{!"branch_weights", i32 100000, i32 1}
define i64 @play(ptr noalias readonly %state, ptr noalias readonly %work, ptr noalias %scratch,
                 ptr noalias %rows, i64 %base, i64 %count, i64 %entry) nounwind {
"""


class BatchWriter:
    """`play` starts each game from `state` at the stretch numbered `entry`, and writes its row.

    It returns how many games it has played, which is fewer than `count` after a fault.
    """

    def __init__(self, stretches: Mapping[Stretch, list[Step]]) -> None:
        self.text = text = FunctionText()
        self._stretches = stretches
        stores = (
            s
            for body in stretches.values()
            for s in steps.walk(body)
            if isinstance(s, steps.Store | steps.Remove)
        )
        self._written = dict.fromkeys(store.cell.region for store in stores)
        self._values = Expressions(text, self._written)
        self._starts = {stretch: text.name() for stretch in stretches}
        self._streams = {"chance": text.variable("i128"), "seats": text.variable("i128")}
        self._labels: dict[Label, tuple[str, str]] = {}

    def module(self, entries: Mapping[int, Stretch], columns: Sequence[Load]) -> str:
        text = self.text
        with text.counting(0, "%count", "next", "done") as game:
            self._begin(game)
            cases = " ".join(f"i64 {n}, label %{self._starts[at]}" for n, at in entries.items())
            text.do(f"switch i64 %entry, label %ended [{cases}]")
            text.label(FAULT)
            text.do(f"ret i64 {game}")
            for stretch, body in self._stretches.items():
                text.label(self._starts[stretch])
                self._steps(body)
                text.do(f"br label %{FAULT}")
            text.label("ended")
            row = text.binary("mul", game, len(columns))
            for at, cell in enumerate(columns):
                target = text.value(
                    f"getelementptr i64, ptr %rows, i64 {text.binary('add', row, at)}"
                )
                text.store(target, self._values.write(cell))
        text.do("ret i64 %count")
        return "\n".join([*text.globals, _HEAD, *text.entry, *text.lines, "}"])

    def _begin(self, game: str) -> None:
        """Seeds the streams as randomness.py does, and lays out the cells that a game changes."""
        text = self.text
        a = self._mix(self._mix(text.binary("add", "%base", game)))
        b = self._mix(a)
        for stream, high, low in (
            ("chance", a, b),
            ("seats", b, text.binary("xor", a, randomness.GOLDEN)),
        ):
            top = text.value(f"shl i128 {self._wide(high)}, 64")
            whole = text.value(f"or i128 {top}, {self._wide(text.binary('or', low, 1))}")
            text.do(f"store i128 {whole}, ptr {self._streams[stream]}")
        for region in self._written:
            source = text.part_of(f"%{region.memory}", region.start, region.size).pointer
            if region.size == 1:
                text.store(self._values.region(region).pointer, text.load(source))
            elif region.size:
                text.copy(self._values.region(region).pointer, source, region.size)

    def _mix(self, value: str) -> str:
        text = self.text
        value = text.binary("add", value, randomness.GOLDEN)
        for shift, factor in zip((30, 27, 31), (*randomness.MIXERS, 1), strict=True):
            value = text.binary(
                "mul", text.binary("xor", value, text.binary("lshr", value, shift)), factor
            )
        return value

    def _wide(self, value: str) -> str:
        return self.text.value(f"zext i64 {value} to i128")

    def _steps(self, body: list[Step]) -> None:
        text, values = self.text, self._values
        for step in body:
            match step:
                case steps.Set():
                    text.store(values.local(step.local), values.write(step.value))
                case steps.Store():
                    self._store(step.cell, step.value)
                case steps.If():
                    self._if(step)
                case steps.Block() | steps.Loop():
                    self._nest(step)
                case steps.Exit() | steps.Next():
                    text.jump(self._labels[step.label][isinstance(step, steps.Exit)])
                case steps.Goto():
                    text.jump(self._starts[step.target])
                case steps.Stop() | steps.Fail():
                    text.jump("ended" if isinstance(step, steps.Stop) else FAULT)
                case steps.Pick():
                    self._pick(step)
                case steps.Remove():
                    self._remove(step)
                case steps.Fill():
                    self._fill(step)
                case steps.Put():
                    self._put(step, "1")
                case _:
                    raise NotImplementedError(f"a playout has no {type(step).__name__}")

    def _if(self, step: steps.If) -> None:
        text, only = self.text, step.body[0] if len(step.body) == 1 and not step.otherwise else None
        if isinstance(only, steps.Put) and not only.index and is_harmless(only.value):
            # Luck makes such branches unpredictable, so it is quicker to write and then count.
            self._put(only, text.value(f"zext i1 {self._values.test(step.test)} to i64"))
            return
        yes, no, after = text.name(), text.name(), text.name()
        self._values.branch(step.test, yes, no)
        text.label(yes)
        self._steps(step.body)
        text.jump(after, no)
        self._steps(step.otherwise)
        text.jump(after, after)

    def _nest(self, step: steps.Block | steps.Loop) -> None:
        text = self.text
        onward, after = self._labels[step.label] = text.name(), text.name()
        if isinstance(step, steps.Each):
            items = self._values.items(step.seq)
            with text.counting(items.start, items.stop, onward, after) as at:
                text.store(self._values.local(step.local), self._values.item(items, at))
                self._steps(step.body)
        else:
            text.jump(onward, onward)
            self._steps(step.body)
            text.jump(onward if isinstance(step, steps.Loop) else after, after)

    def _store(self, cell: Load, value: Expr | Seq) -> None:
        text, array = self.text, self._values.region(cell.region)
        if isinstance(value, Expr):
            written = self._values.write(value)
            text.store(text.address(array, self._values.write(part(cell))), written)
            return
        items, first = self._values.items(value), self._values.write(part(cell))
        shift = text.binary("sub", first, items.start)
        with text.counting(items.start, items.stop, text.name(), text.name()) as at:
            text.store(
                text.address(array, text.binary("add", at, shift)), self._values.item(items, at)
            )

    def _fill(self, step: steps.Fill) -> None:
        text, (array, length) = self.text, self._values.buffer(step.buffer)
        if step.seq is None:
            text.store(length, 0)
            return
        items = self._values.items(step.seq)
        count = text.binary("sub", items.stop, items.start)
        count = text.select(text.compare("sgt", count, 0), count, 0)
        text.require(text.compare("ule", count, step.buffer.capacity))
        with text.counting(0, count, text.name(), text.name()) as at:
            item = self._values.item(items, text.binary("add", items.start, at))
            text.store(text.address(array, at, checked=False), item)
        text.store(length, count)

    def _put(self, step: steps.Put, added: str) -> None:
        text, (array, length) = self.text, self._values.buffer(step.buffer)
        value, at = (
            self._values.write(step.value),
            self._values.write(step.index) if step.index else text.load(length),
        )
        if not step.index:
            longer = text.binary("add", at, added)
            text.require(text.compare("ule", longer, step.buffer.capacity))
            text.store(length, longer)
        text.store(text.address(array, at, checked=bool(step.index)), value)

    def _remove(self, step: steps.Remove) -> None:
        text, array = self.text, self._values.region(step.cell.region)
        first, last = self._values.write(part(step.cell)), self._values.write(part(step.last))
        top, unwanted = text.address(array, last), self._values.write(step.value)
        text.require(text.compare("ule", first, last))
        kept = text.variable()
        text.store(kept, first)
        with text.counting(first, text.binary("add", last, 1), text.name(), text.name()) as at:
            value, to = text.item(array, at, checked=False), text.load(kept)
            text.store(text.address(array, to, checked=False), value)
            text.store(
                kept, text.binary("add", to, text.select(text.compare("ne", value, unwanted), 1, 0))
            )
        text.store(top, -1)

    def _pick(self, step: steps.Pick) -> None:
        text, stream = self.text, self._streams[step.stream]
        count = self._wide(self._values.write(step.count))
        state = text.value(
            f"mul i128 {text.value(f'load i128, ptr {stream}')}, {randomness.MULTIPLIER}"
        )
        text.do(f"store i128 {state}, ptr {stream}")
        low = text.value(
            f"mul i128 {self._wide(text.value(f'trunc i128 {state} to i64'))}, {count}"
        )
        high = text.value(f"mul i128 {text.value(f'lshr i128 {state}, 64')}, {count}")
        scaled = text.value(f"add i128 {high}, {text.value(f'lshr i128 {low}, 64')}")
        picked = text.value(f"trunc i128 {text.value(f'lshr i128 {scaled}, 64')} to i64")
        text.store(self._values.local(step.local), picked)
