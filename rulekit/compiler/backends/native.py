"""The native back end: compiles playouts with LLVM, and runs them in batches."""

import ctypes
from array import array
from collections.abc import Collection, Sequence
from functools import cache, partial
from typing import Any

import llvmlite.binding as llvm

from rulekit.compiler import randomness
from rulekit.compiler.backends import interrupts
from rulekit.compiler.backends.llvm_pieces import Plan
from rulekit.compiler.backends.llvm_steps import BatchWriter
from rulekit.compiler.collector import collector_paused
from rulekit.compiler.ir.values import Load
from rulekit.compiler.program import Program

_START = -3
"""The entry for a new game. Any other is the number of the open question."""
_WORTH_UNROLLING = 2_500
"""Lines. Past so many, it gains little and costs much."""
_WORTH_GOOD_CODE = 15_000
"""A plan's size. Past it, generating code quickly saves more than the slower play costs."""
_PLAY = ctypes.CFUNCTYPE(
    ctypes.c_int64, *[ctypes.c_void_p] * 4, ctypes.c_uint64, *[ctypes.c_int64] * 4
)


class NativeCode:
    """Each call has memory of its own, so threads can share it."""

    def __init__(self, program: Program, chosen: Collection[str], columns: Sequence[Load]) -> None:
        with collector_paused():
            writer = BatchWriter(program, chosen)
        entries = {_START: program.start} | {n: q.resume for n, q in program.questions.items()}
        self.source = writer.module(entries, columns)
        self._engine = interrupts.in_background(partial(_compiled, self.source, writer.plan))
        self._play = _PLAY(self._engine.get_function_address("play"))
        self._layout, self._width = program.layout, len(columns)
        self._scratch_size = writer.text.scratch_size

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
        pointers = [cells.buffer_info()[0] for cells in (*memory, rows)]
        with interrupts.listening() as (listener, patience):
            played = self._play(*pointers, base, count, entry, listener, patience)
        return rows if played == count else rows[: played * self._width]


def _zeros(count: int) -> "array[int]":
    return array("q", [0]) * max(count, 0)


@cache
def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple()


def _compiled(source: str, plan: Plan) -> Any:
    effort = (plan.size <= _WORTH_GOOD_CODE) + (source.count("\n") < _WORTH_UNROLLING)
    features = llvm.get_host_cpu_features().flatten()
    machine = _target().create_target_machine(llvm.get_host_cpu_name(), features, opt=effort)
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=effort)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
    tuning.loop_unrolling = effort == 2
    builder = llvm.create_pass_builder(machine, tuning)
    if plan.is_whole:
        passes = builder.getModulePassManager()
    else:
        # The other passes would gain about a tenth, and take several times as long as these.
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
    passes.run(module, builder)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine
