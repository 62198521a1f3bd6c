"""The native back end: compiles playouts with LLVM, and runs them in batches."""

import ctypes
import time
from array import array
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from rulekit.compiler import randomness
from rulekit.compiler.backends.llvm_steps import BatchWriter
from rulekit.compiler.ir.values import Load
from rulekit.compiler.program import Program

_START = -3
"""The entry for a new game. Any other is the number of the open question."""
_SECONDS_A_CALL = 0.02
"""Python notices Ctrl-C only between calls."""
_LINES_WORTH_TUNING = (2_500, 60_000)
"""Past the first, unrolling gains little and costs much. Past the second, so does any pass."""
_PLAY = ctypes.CFUNCTYPE(
    ctypes.c_int64, *[ctypes.c_void_p] * 4, ctypes.c_uint64, ctypes.c_int64, ctypes.c_int64
)


class NativeCode:
    """Each call has memory of its own, so threads can share it."""

    def __init__(self, program: Program, chosen: Collection[str], columns: Sequence[Load]) -> None:
        stretches = program.specialised(chosen)
        entries = {_START: program.start} | {n: q.resume for n, q in program.questions.items()}
        writer = BatchWriter(stretches)
        self.source = writer.module(entries, columns)
        self._engine = _compiled(self.source)
        self._play = _PLAY(self._engine.get_function_address("play"))
        self._layout, self._width = program.layout, len(columns)
        self._scratch_size = writer.text.scratch_size
        self._batch = 1

    def run(
        self, start: list[int] | None, work: list[int], seed: int, first: int, count: int
    ) -> "array[int]":
        """A row for each game, up to but without the first one that has a fault."""
        entry = start[self._layout.asked.start] if start else _START
        memory = (
            array("q", start or self._layout.state),
            array("q", work),
            _zeros(self._scratch_size),
        )
        rows, base = _zeros(count * self._width), randomness.run_base(seed) + first
        pointers, row = [cells.buffer_info()[0] for cells in memory], rows.buffer_info()[0]
        done = 0
        while done < count:
            wanted, began = min(self._batch, count - done), time.perf_counter()
            played = self._play(*pointers, row + done * self._width * 8, base + done, wanted, entry)
            done += played
            if played < wanted:
                return rows[: done * self._width]
            pace = wanted / max(time.perf_counter() - began, 1e-9)
            self._batch = max(1, min(self._batch * 4, int(pace * _SECONDS_A_CALL)))
        return rows


def _zeros(count: int) -> "array[int]":
    return array("q", [0]) * max(count, 0)


@cache
def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple()


def _compiled(source: str) -> Any:
    features = llvm.get_host_cpu_features().flatten()
    effort = sum(source.count("\n") < lines for lines in _LINES_WORTH_TUNING)
    machine = _target().create_target_machine(llvm.get_host_cpu_name(), features, opt=effort)
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=effort)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
    tuning.loop_unrolling = effort == 2
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine
