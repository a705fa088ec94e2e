"""What each atomic instruction stores, given the old bytes and its operands."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

from .errors import Unsupported
from .formats import pack, unpack

Update = Callable[[bytes, bytes, bytes], bytes]  # of the old value, the operand and the second one

_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "ADD": operator.add,
    "SUB": operator.sub,
    "RSUB": lambda old, x: x - old,
    "CSUB": lambda old, x: max(old - x, 0),
    "SUB_CLAMP": lambda old, x: max(old - x, 0),
    "COND_SUB": lambda old, x: old - x if old >= x else old,
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
    "MIN": lambda old, x: x if x < old or math.isnan(old) else old,
    "MAX": lambda old, x: x if x > old or math.isnan(old) else old,
    "INC": lambda old, x: 0 if old >= x else old + 1,
    "DEC": lambda old, x: x if old == 0 or old > x else old - 1,
    **dict.fromkeys(("SWAP", "WRXCHG", "STOREXCHG"), lambda old, x: x),
}


def update(verb: str, kind: str) -> Update:
    """`kind` is a format such as "U32". A packed operand holds several of them."""
    if verb in ("CMPSWAP", "CMPSTORE"):
        return lambda old, new, seen: new if unpack(kind, old) == unpack(kind, seen) else old
    if verb == "CMPST":  # its operands are the other way round
        return lambda old, seen, new: new if unpack(kind, old) == unpack(kind, seen) else old
    if verb not in _OPERATIONS:
        raise Unsupported
    operation = _OPERATIONS[verb]
    return lambda old, x, _: pack(kind, map(operation, unpack(kind, old), unpack(kind, x)))
