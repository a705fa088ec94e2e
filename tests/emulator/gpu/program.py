"""Fetches instructions, and lets the waves of a block take turns."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator

from . import access, alu, control, lanes
from .decode import LONGEST, Instruction, Target, decode
from .errors import Fault, Unsupported
from .matrix import Multiplication
from .memory import Memory
from .wave import Pause, Step, Wave

_TURN = 2000  # instructions; a wave that spins on memory then lets the next one run


def _step(instruction: Instruction) -> Step:
    if special := control.step(instruction) or lanes.step(instruction):
        return special
    if instruction.name.startswith(("V_MFMA_", "V_WMMA_")):
        return Multiplication(instruction)
    if instruction.encoding.startswith(("SOP", "VOP")):
        return alu.step(instruction)
    return access.step(instruction)


class Program:
    """The instructions in memory, each decoded when it is first reached.

    If there is a `counts`, every instruction that a wave runs is counted in it by name.
    """

    def __init__(self, memory: Memory, target: Target, counts: Counter[str] | None) -> None:
        self._memory, self._target, self._counts = memory, target, counts
        self._steps: dict[int, tuple[Step, int]] = {}  # by address, each with the next address

    def _decode(self, address: int) -> Instruction:
        return decode(self._memory.read(address, LONGEST), self._target)

    def _fetch(self, address: int) -> tuple[Step, int]:
        instruction, counts = self._decode(address), self._counts
        step = _step(instruction)

        def counted(wave: Wave) -> Pause | None:
            if counts is not None:
                counts[instruction.name.lower()] += 1
            return step(wave)

        self._steps[address] = step if counts is None else counted, address + instruction.size
        return self._steps[address]

    def _take_turn(self, wave: Wave) -> Pause:
        known, address = self._steps.get, 0
        try:
            for _ in range(_TURN):
                address = wave.pc
                step, wave.pc = known(address) or self._fetch(address)
                if pause := step(wave):
                    return pause
        except (Unsupported, Fault) as error:
            where = f"{self._decode(address).name.lower()} at {address:#x} on {self._target.name}"
            error.args = (f"{where}: {error}".removesuffix(": "),)
            raise
        return Pause.YIELD

    def run(self, waves: list[Wave]) -> Iterator[None]:
        """Runs one block to its end, and yields after each turn of a wave."""
        ready, waiting = deque(waves), deque[Wave]()
        while ready:
            wave = ready.popleft()
            if (pause := self._take_turn(wave)) != Pause.DONE:
                (waiting if pause == Pause.BARRIER else ready).append(wave)
            if not ready:
                ready, waiting = waiting, ready
            yield
