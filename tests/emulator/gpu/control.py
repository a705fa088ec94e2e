"""Instructions that steer a wave: branches, calls, barriers, traps, modes and clocks."""

from __future__ import annotations

import re
import time
from collections.abc import Callable

from . import alu
from .decode import Instruction
from .errors import Trap, Unsupported
from .operands import scalar
from .wave import EXEC, M32, PRIVATE_BASE, SHARED_BASE, VCC, Pause, Step, Wave, signed

# Every instruction finishes before the next starts, and there are no caches.
_NO_EFFECT = re.compile(
    r"[SVD]S?_NOP|S_(WAIT|DELAY_ALU|CLAUSE|SETPRIO|SET_INST_PREFETCH|[DI]CACHE_|GL1_INV|PREFETCH"
    r"|BARRIER_SIGNAL$)|BUFFER_(WB|INV|GL._INV)|GLOBAL_(WB|INV)"
)
_CONDITIONS: dict[str, Callable[[Wave], object]] = {
    "S_BRANCH": lambda wave: True,
    "S_CBRANCH_SCC0": lambda wave: not wave.state.scc,
    "S_CBRANCH_SCC1": lambda wave: wave.state.scc,
    "S_CBRANCH_VCCZ": lambda wave: not wave.mask(VCC),
    "S_CBRANCH_VCCNZ": lambda wave: wave.mask(VCC),
    "S_CBRANCH_EXECZ": lambda wave: not wave.mask(EXEC),
    "S_CBRANCH_EXECNZ": lambda wave: wave.mask(EXEC),
}
_INTERRUPT, _RELEASE_REGISTERS, _GET_REAL_TIME = 1, 3, 0x83  # messages
_MODE, _WINDOW_BASES, _CYCLES, _CYCLES_HIGH = 1, 15, 29, 30  # hardware registers
_CDNA_PLACE, _RDNA_PLACE, _DIE = 4, 23, 20


def cycles() -> int:
    """The shader's clock, of 1 GHz."""
    return time.monotonic_ns()


def real_time() -> int:
    """The clock that the host can read too, of 100 MHz."""
    return time.monotonic_ns() // 10


def _branch(instruction: Instruction) -> Step:
    taken, distance = _CONDITIONS[instruction.name], 4 * signed(instruction.fields["simm16"], 16)

    def run(wave: Wave) -> None:
        if taken(wave):
            wave.pc += distance

    return run


def _jump(instruction: Instruction) -> Step:
    name, f = instruction.name, instruction.fields

    def run(wave: Wave) -> None:
        following = wave.pc
        if name == "S_CALL_B64":
            wave.pc += 4 * signed(f["simm16"], 16)
        elif name != "S_GETPC_B64":
            wave.pc = wave.get64(f["ssrc0"])
        if name != "S_SETPC_B64":
            wave.set64(f["sdst"], following)

    return run


def _trap(wave: Wave) -> None:
    raise Trap("the kernel trapped")


def _sleep(wave: Wave) -> Pause:
    time.sleep(0.0001)  # it may be waiting for the host, which needs a core
    return Pause.YIELD


def _grid_barrier(instruction: Instruction) -> Step:
    """A wave that must wait runs this instruction again at its next turn."""

    def run(wave: Wave) -> Pause | None:
        grid = wave.grid
        if not wave.awaited_arrivals:
            waves = 1 + wave.row(instruction.fields["addr"])[next(iter(wave.lanes()), 0)]
            wave.awaited_arrivals = (grid.arrivals // waves + 1) * waves
            grid.arrivals += 1
        if grid.arrivals < wave.awaited_arrivals:
            wave.pc -= instruction.size
            return Pause.YIELD
        wave.awaited_arrivals = 0
        return None

    return run


def _set_mode(first: int, count: int, value: Callable[[Wave], int]) -> Step:
    mask = (1 << count) - 1 << first

    def run(wave: Wave) -> None:
        wave.state.mode = wave.state.mode & ~mask | value(wave) << first & mask

    return run


def _readable_registers(instruction_set: str) -> dict[int, Callable[[Wave], int]]:
    registers: dict[int, Callable[[Wave], int]] = {_MODE: lambda wave: wave.state.mode}
    # Every block runs on the first compute unit, so only the wave's own slot is not zero.
    registers[_CDNA_PLACE if "cdna" in instruction_set else _RDNA_PLACE] = lambda wave: wave.number
    if instruction_set == "cdna3":
        registers[_DIE] = lambda wave: 0
    if instruction_set == "rdna4":
        registers[_CYCLES] = lambda wave: cycles() & M32
        registers[_CYCLES_HIGH] = lambda wave: cycles() >> 32
    else:
        registers[_WINDOW_BASES] = lambda wave: SHARED_BASE >> 32 | PRIVATE_BASE >> 48
    if instruction_set == "rdna3":
        registers[_CYCLES] = lambda wave: cycles() % (1 << 20)
    return registers


def _hardware_register(instruction: Instruction) -> Step:
    f = instruction.fields
    register, first, count = f["simm16"] & 63, f["simm16"] >> 6 & 31, (f["simm16"] >> 11) + 1
    readable = _readable_registers(instruction.target.instruction_set)

    def get(wave: Wave) -> None:
        wave.s[f["sdst"]] = readable[register](wave) >> first & (1 << count) - 1

    if instruction.name == "S_GETREG_B32" and register in readable:
        return get
    if instruction.name != "S_GETREG_B32" and register == _MODE:
        return _set_mode(first, count, lambda wave: f.get("literal", wave.s[f["sdst"]]))
    raise Unsupported(f"the hardware register {register}")


def _set_index(wave: Wave, amount: int, operands: int) -> None:
    """Offsets the vector registers of the operands in a mask: three sources, then the target."""
    wave.state.index[:] = [amount * (operands >> slot & 1) for slot in range(4)]


def _relative_move(instruction: Instruction) -> Step:
    """A move with M0 added to the number of its source, its target or both."""
    operands = {"S": 0b0001, "D": 0b1000, "SD": 0b1001}[instruction.name[8:-4]]
    move = alu.step(instruction._replace(name="V_MOV_B32"))

    def run(wave: Wave) -> None:
        _set_index(wave, wave.s[instruction.target.m0], operands)
        move(wave)
        _set_index(wave, 0, 0)

    return run


def _relative_scalar_move(instruction: Instruction) -> Step:
    name, f = instruction.name, instruction.fields
    indexed = "ssrc0" if "MOVRELS" in name else "sdst"

    def run(wave: Wave) -> None:
        fields = f | {indexed: (f[indexed] + wave.s[instruction.target.m0]) % 128}
        alu.step(instruction._replace(name="S_MOV" + name[-4:], fields=fields))(wave)

    return run


def step(instruction: Instruction) -> Step | None:
    f = instruction.fields
    immediate = f.get("simm16", 0)
    match instruction.name:
        case name if name in _CONDITIONS:
            return _branch(instruction)
        case name if _NO_EFFECT.match(name):
            return lambda wave: None
        case "S_GETPC_B64" | "S_SETPC_B64" | "S_SWAPPC_B64" | "S_CALL_B64":
            return _jump(instruction)
        case "S_ENDPGM":
            return lambda wave: Pause.DONE
        case "S_BARRIER" | "S_BARRIER_WAIT":
            return lambda wave: Pause.BARRIER
        case "DS_GWS_BARRIER":
            return _grid_barrier(instruction)
        case "DS_GWS_INIT":  # each arrival repeats the number of waves that this gives
            return lambda wave: None
        case "S_TRAP":
            return _trap
        case "S_SLEEP" | "S_SLEEP_VAR":
            return _sleep
        case "S_SENDMSG" if immediate == _INTERRUPT:
            return lambda wave: wave.memory.wake_host()
        case "S_SENDMSG" if immediate == _RELEASE_REGISTERS:
            return lambda wave: None
        case "S_MEMTIME":
            return lambda wave: wave.set64(f["sdata"], cycles())
        case "S_MEMREALTIME":
            return lambda wave: wave.set64(f["sdata"], real_time())
        case "S_SENDMSG_RTN_B64" if f["ssrc0"] == _GET_REAL_TIME:
            return lambda wave: wave.set64(f["sdst"], real_time())
        case "S_SENDMSG_RTN_B32" if f["ssrc0"] == _GET_REAL_TIME:
            return lambda wave: wave.set32(f["sdst"], real_time())
        case "S_GETREG_B32" | "S_SETREG_B32" | "S_SETREG_IMM32_B32":
            return _hardware_register(instruction)
        case "S_ROUND_MODE":
            return _set_mode(0, 4, lambda wave: immediate)
        case "S_DENORM_MODE":
            return _set_mode(4, 4, lambda wave: immediate)
        case "S_SET_GPR_IDX_ON":
            return lambda w: _set_index(w, scalar(w, instruction, f["ssrc0"]) & 255, f["ssrc1"])
        case "S_SET_GPR_IDX_OFF":
            return lambda wave: _set_index(wave, 0, 0)
        case "V_MOVRELS_B32" | "V_MOVRELD_B32" | "V_MOVRELSD_B32":
            return _relative_move(instruction)
        case "S_MOVRELS_B32" | "S_MOVRELS_B64" | "S_MOVRELD_B32" | "S_MOVRELD_B64":
            return _relative_scalar_move(instruction)
    return None
