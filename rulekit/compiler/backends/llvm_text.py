"""One LLVM function as text: its blocks, its memory and its constant tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

FAULT = "fault"
"""The block to which every rule error and every index out of bounds leads."""
_ON_THE_STACK = 4_000
"""Cells in all; the rest go to scratch memory, as a thread's stack may be small."""


@dataclass(frozen=True)
class Array:
    pointer: str
    size: int
    width: int = 64


class FunctionText:
    """Every value is an i64."""

    def __init__(self) -> None:
        self.entry: list[str] = []
        self.lines: list[str] = []
        self.globals: list[str] = []
        self.scratch_size = 0
        self._stack_size = 0
        self._count = 0
        self._tables: dict[tuple[int, ...], Array] = {}

    def name(self) -> str:
        self._count += 1
        return f"n{self._count}"

    def do(self, instruction: str) -> None:
        self.lines.append(instruction)

    def value(self, instruction: str) -> str:
        name = "%" + self.name()
        self.lines.append(f"{name} = {instruction}")
        return name

    def binary(self, operation: str, a: object, b: object) -> str:
        return self.value(f"{operation} i64 {a}, {b}")

    def compare(self, predicate: str, a: object, b: object) -> str:
        return self.value(f"icmp {predicate} i64 {a}, {b}")

    def select(self, test: str, a: object, b: object) -> str:
        return self.value(f"select i1 {test}, i64 {a}, i64 {b}")

    def label(self, name: str) -> None:
        self.lines.append(f"{name}:")

    def jump(self, target: str, then: str | None = None) -> None:
        """Goes on in the block `then`, or in one that nothing leads to."""
        self.lines += [f"br label %{target}", f"{then or self.name()}:"]

    def branch(self, test: str, yes: str, no: str) -> None:
        self.lines.append(f"br i1 {test}, label %{yes}, label %{no}")

    def require(self, test: str) -> None:
        onward = self.name()
        self.lines += [f"br i1 {test}, label %{onward}, label %{FAULT}, !prof !0", f"{onward}:"]

    def variable(self, kind: str = "i64") -> str:
        name = "%" + self.name()
        self.entry.append(f"{name} = alloca {kind}")
        return name

    def load(self, pointer: str) -> str:
        return self.value(f"load i64, ptr {pointer}")

    def store(self, pointer: str, value: object) -> None:
        self.lines.append(f"store i64 {value}, ptr {pointer}")

    def array(self, size: int) -> Array:
        if size == 1 or self._stack_size + size <= _ON_THE_STACK:
            self._stack_size += size
            return Array(self.variable(f"[{size} x i64]"), size)
        self.scratch_size += size
        return self.part_of("%scratch", self.scratch_size - size, size)

    def part_of(self, pointer: str, start: int, size: int) -> Array:
        name = "%" + self.name()
        self.entry.append(f"{name} = getelementptr inbounds i64, ptr {pointer}, i64 {start}")
        return Array(name, size)

    def table(self, values: tuple[int, ...]) -> Array:
        if values not in self._tables:
            largest = max((value if value >= 0 else ~value for value in values), default=0)
            width = next(bits for bits in (8, 16, 32, 64) if largest.bit_length() < bits)
            table = self._tables[values] = Array("@" + self.name(), len(values), width)
            items = ", ".join(f"i{width} {int(value)}" for value in values)
            self.globals.append(
                f"{table.pointer} = private constant [{table.size} x i{width}] [{items}]"
            )
        return self._tables[values]

    def address(self, array: Array, index: str, *, checked: bool = True) -> str:
        if checked and not (index.isdigit() and int(index) < array.size):
            self.require(self.compare("ult", index, array.size))
        return self.value(
            f"getelementptr inbounds i{array.width}, ptr {array.pointer}, i64 {index}"
        )

    def item(self, array: Array, index: str, *, checked: bool = True) -> str:
        found = self.value(
            f"load i{array.width}, ptr {self.address(array, index, checked=checked)}"
        )
        return found if array.width == 64 else self.value(f"sext i{array.width} {found} to i64")

    def require_inside(self, array: Array, start: str, count: str) -> None:
        self.require(self.compare("ule", start, array.size))
        self.require(self.compare("ule", count, self.binary("sub", array.size, start)))

    def copy(self, target: str, source: str, count: object) -> None:
        size = self.binary("shl", count, 3)
        self.do(
            f"call void @llvm.memmove.p0.p0.i64(ptr {target}, ptr {source}, i64 {size}, i1 false)"
        )

    @contextmanager
    def counting(self, start: object, stop: object, onward: str, after: str) -> Iterator[str]:
        """A loop. A jump to `onward` begins its next round, and one to `after` leaves it."""
        counter, body = self.variable(), self.name()
        self.store(counter, start)
        self.branch(self.compare("slt", start, stop), body, after)
        self.label(body)
        at = self.load(counter)
        yield at
        self.jump(onward, onward)
        following = self.binary("add nsw", at, 1)
        self.store(counter, following)
        self.branch(self.compare("slt", following, stop), body, after)
        self.label(after)
