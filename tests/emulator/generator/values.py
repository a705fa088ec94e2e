"""The typed values of AMD's pseudocode, each with the C expression that computes it.

In C every value is a `Value` (see native/pseudocode.h): an exact integer or the bits of a float.
"""

from __future__ import annotations

import re
from dataclasses import dataclass


class Untranslatable(Exception):
    """The pseudocode is prose, or uses state or a function that the emulator does not model."""


@dataclass(frozen=True)
class Type:
    kind: str  # "u" or "i" for integers, "f" for floats, "bf" for bfloat16
    width: int

    @staticmethod
    def named(name: str) -> Type:
        match = re.fullmatch(r"(bf(?=16)|[uibf])(\d+)", name)
        if not match:
            raise Untranslatable(f"the type {name}")
        return Type("u" if match[1] == "b" else match[1], int(match[2]))

    @property
    def is_signed(self) -> str:
        return "true" if self.kind == "i" else "false"


BIT, INTEGER, SINGLE, DOUBLE = Type("u", 1), Type("i", 32), Type("f", 32), Type("f", 64)


@dataclass(frozen=True)
class Place:
    """Where an assignment goes: a C variable, or `count` of its bits."""

    variable: str
    first: str = "0"
    count: str | None = None
    type: Type | None = None  # if the pseudocode names one


@dataclass(frozen=True)
class Value:
    code: str
    type: Type
    place: Place | None = None

    @property
    def is_float(self) -> bool:
        return self.type.kind == "f"

    @property
    def as_double(self) -> str:
        return f"widen({self.code}, {self.type.width})" if self.is_float else f"(double){self.code}"


def rounded(double: str, width: int) -> Value:
    return Value(f"narrow({double}, {width})", Type("f", width))


def cast(value: Value, to: Type) -> Value:
    """Converts between floats of two widths. Anything else keeps its low bits."""
    if value.is_float and to.kind == "f":
        if value.type == to:
            return Value(value.code, to)
        return Value(f"resize({value.code}, {value.type.width}, {to.width})", to)
    if to.kind == "bf":  # computed as a single
        return Value(f"(bits({value.code}, 0, 16) << 16)", SINGLE)
    if to.width > 127:
        raise Untranslatable(f"an integer of {to.width} bits")
    return Value(f"{'signed_bits' if to.kind == 'i' else 'bits'}({value.code}, 0, {to.width})", to)


def unary(operator: str, value: Value) -> Value:
    if operator == "-" and value.is_float:
        return Value(f"({value.code} ^ (Value)1 << {value.type.width - 1})", value.type)
    return Value(f"({operator}{value.code})", BIT if operator == "!" else value.type)


def binary(operator: str, left: Value, right: Value) -> Value:
    compares = operator in ("==", "!=", "<>", "<", "<=", ">", ">=", "&&", "||")
    if not left.is_float and not right.is_float:
        if operator in ("**", "/"):
            raise Untranslatable(f"{operator} on integers")
        code = f"((Value){left.code} {operator.replace('<>', '!=')} {right.code})"
        return Value(code, BIT if compares else left.type)
    if operator in ("**", "<>"):
        function = "pow" if operator == "**" else "islessgreater"
        code = f"{function}({left.as_double}, {right.as_double})"
    else:
        code = f"({left.as_double} {operator} {right.as_double})"
    if compares:
        return Value(code, BIT)
    return rounded(code, max(side.type.width for side in (left, right) if side.is_float))


def choice(condition: Value, yes: Value, no: Value) -> Value:
    if yes.is_float:
        no = cast(no, yes.type)
    return Value(f"({condition.code} ? {yes.code} : {no.code})", yes.type)


def concatenation(parts: list[Value]) -> Value:
    """The first part is the most significant."""
    code, width = "0", 0
    for part in reversed(parts):
        code = f"with_bits({code}, {width}, {part.type.width}, {part.code})"
        width += part.type.width
    return Value(code, Type("u", width))


def assignment(place: Place, value: Value) -> str:
    code, to = value.code, place.type
    if to and to.kind == "bf":
        code = f"to_bfloat({cast(value, SINGLE).code})"
    elif to and to.kind == "f":
        code = cast(value, to).code
    elif to:
        code = f"(lane->saturates ? saturate({code}, {to.width}, {to.is_signed}) : {code})"
    if place.count:
        code = f"with_bits({place.variable}, {place.first}, {place.count}, {code})"
    return f"{place.variable} = {code};"
