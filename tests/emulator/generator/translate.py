"""Parses AMD's pseudocode by recursive descent, and writes a C function as it goes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from . import values
from .functions import built_in
from .values import BIT, DOUBLE, INTEGER, Place, Type, Untranslatable, Value

_TOKEN = re.compile(
    r"\d+'[A-Z]+"  # a cast, or the type in a declaration
    r"|(?:\d+')?(?:0x[0-9a-f]+|\d+(?:\.\d+)?)[ULF]*"
    r"|WAVE_MODE\.IEEE|\w+|\*\*|<<|>>|<>|&&|\|\||\+:|[-+<>=!]=|\S"
)
_NUMBER = re.compile(r"(?:(\d+)')?(0x[0-9a-f]+|[\d.]+)([ULF]*)")
_LEVELS = ["||", "&&", "|", "^", "&", "== != <>", "< <= > >=", "<< >>", "+ -", "* /", "**"]
_PRECEDENCE = {operator: n for n, level in enumerate(_LEVELS) for operator in level.split()}
_RESULTS = ["D0", "LANE_BIT", "SCC", "EXEC"]
_OPERANDS = _RESULTS + "S0 S1 S2 laneId SIMM16 SIMM32 OPSEL OPSEL_HI NEG".split()
_CONSTANTS = {
    "INF": values.rounded("INFINITY", 64),
    "WAVE_MODE.IEEE": Value("(mode & MODE_IEEE)", BIT),
}


class Library:
    """The C functions written so far. Those with the same text are shared."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str, str], str] = {}

    def define(self, hint: str, result: str, parameters: str, body: str) -> str:
        return self._names.setdefault((result, parameters, body), f"{hint}_{len(self._names)}")

    def source(self) -> str:
        return "\n".join(
            f"{result} {name}({parameters})\n{{\n{body}\n}}\n"
            for (result, parameters, body), name in self._names.items()
        )


class Translator:
    """Translates one instruction, or one call of a lambda in it.

    `other` gives the C function of an instruction that the pseudocode calls by name.
    """

    def __init__(self, library: Library, other: Callable[[str], str], flushes: bool) -> None:
        self._library, self._other, self._flushes = library, other, flushes
        self._tokens: list[str] = []  # those still to read, the next one last
        self._lines: list[str] = []
        self._variables: dict[str, Type] = {}
        self._arrays: dict[str, int] = {}  # the length of each variable that is one
        self._lambdas: dict[str, tuple[list[str], list[str]]] = {}  # parameters and tokens
        self._returned = INTEGER

    def instruction(self, name: str, pseudocode: str) -> str:
        """Returns the name of the C function."""
        self._tokens = _TOKEN.findall(pseudocode)[::-1]
        self._block("")
        return self._library.define(name.lower(), "void", "Lane *lane", self._body([]))

    def _body(self, parameters: list[str]) -> str:
        declarations = [
            f"Value {name}_[{self._arrays[name]}] = {{0}};"
            if name in self._arrays
            else f"Value {name}_ = 0;"
            for name in self._variables
            if name not in parameters
        ]
        return "\n".join(declarations + self._lines)

    # Tokens

    def _peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self) -> str:
        if not self._tokens:
            raise Untranslatable("the text ends early")
        return self._tokens.pop()

    def _accept(self, token: str) -> bool:
        return self._peek() == token and bool(self._take())

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise Untranslatable(f"{self._peek()!r} in place of {token!r}")

    def _until(self, closing: str) -> Value:
        value = self._expression()
        self._expect(closing)
        return value

    def _list(self, closing: str) -> list[Value]:
        items: list[Value] = []
        while not self._accept(closing):
            items.append(self._expression())
            self._accept(",")
        return items

    # Statements

    def _block(self, *ends: str) -> None:
        while self._peek() not in ends:
            if self._accept("if"):
                self._conditional()
            elif self._accept("for"):
                self._loop()
            elif self._accept("declare"):
                self._declaration()
            elif self._accept("break"):
                self._lines.append("break;")
            elif self._accept("return"):
                self._return()
            elif self._tokens[-3:-1] == ["lambda", "="]:
                self._lambda()
            elif not self._accept(";"):
                self._assignment()

    def _conditional(self) -> None:
        opening = "if"
        while opening == "if" or self._accept("elsif"):
            self._lines.append(f"{opening} ({self._until('then').code}) {{")
            self._block("elsif", "else", "endif")
            opening = "} else if"
        if self._accept("else"):
            self._lines.append("} else {")
            self._block("endif")
        self._expect("endif")
        self._lines.append("}")

    def _loop(self) -> None:
        name = self._take()
        self._variables[name] = INTEGER
        self._expect("in")
        first, last = self._until(":").code, self._until("do").code
        self._lines.append(f"for ({name}_ = {first}; {name}_ <= {last}; {name}_++) {{")
        self._block("endfor")
        self._expect("endfor")
        self._lines.append("}")

    def _declaration(self) -> None:
        name = self._take()
        self._expect(":")
        self._variables[name] = self._cast_type(self._take())
        if self._accept("["):
            self._arrays[name] = int(self._until("]").code)

    def _return(self) -> None:
        value = self._expression()
        self._returned = value.type
        self._lines.append(f"return {value.code};")

    def _assignment(self) -> None:
        name = self._peek()
        is_new = name not in self._variables and name not in _OPERANDS
        if is_new:
            if not re.fullmatch(r"[a-z]\w*|[A-Z][a-z]\w*|[A-C]\d?", name):
                raise Untranslatable(f"a write to {name}")  # capitals name the machine's state
            self._variables[name] = Type("u", 64)
        target, operator = self._postfix(), self._take()
        if target.place is None or operator not in ("=", "+=", "-="):
            raise Untranslatable(f"a statement that starts with {name}")
        value = self._expression()
        if operator != "=":
            value = values.binary(operator[0], target, value)
        if target.place.count is None and is_new:
            self._variables[name] = value.type
        elif target.is_float and value.is_float:
            value = values.cast(value, target.type)
        self._lines.append(values.assignment(target.place, value))

    def _lambda(self) -> None:
        """Keeps the tokens, since the types of the parameters are known only at a call."""
        name = self._take()
        del self._tokens[-2:]
        parameters = [token for token in self._parenthesized() if token != ","]
        self._lambdas[name] = parameters, self._parenthesized()

    def _parenthesized(self) -> list[str]:
        self._expect("(")
        tokens: list[str] = []
        while (token := self._take()) != ")" or tokens.count("(") > tokens.count(")"):
            tokens.append(token)
        return tokens

    # Expressions

    def _expression(self) -> Value:
        value = self._binary(0)
        if self._accept("?"):
            return values.choice(value, self._until(":"), self._expression())
        return value

    def _binary(self, lowest: int) -> Value:
        value = self._unary()
        while _PRECEDENCE.get(self._peek(), -1) >= lowest:
            operator = self._take()
            value = values.binary(operator, value, self._binary(_PRECEDENCE[operator] + 1))
        return value

    def _unary(self) -> Value:
        if self._peek() in ("-", "+", "~", "!"):
            return values.unary(self._take(), self._unary())
        return self._postfix()

    def _postfix(self) -> Value:
        value = self._primary()
        while self._peek() in (".", "["):
            value = self._typed(value) if self._take() == "." else self._sliced(value)
        return value

    def _typed(self, value: Value) -> Value:
        """`value.f32` and the like."""
        to, place = Type.named(self._take()), value.place
        code = values.cast(value, to).code
        if to.kind == "f" and not value.is_float and self._flushes:
            code = f"flush_input({code}, {to.width})"
        if place:
            place = replace(place, count=place.count or str(to.width), type=to)
        return Value(code, values.cast(value, to).type, place)

    def _sliced(self, value: Value) -> Value:
        """`value[bit]`, `value[last : first]` or `value[first +: count]`."""
        first, count = self._expression().code, "1"
        if self._accept("+:"):
            count = self._expression().code
        elif self._accept(":"):
            last, first = first, self._expression().code
            known = last.isdigit() and first.isdigit()
            if known and int(last) < int(first):
                self._expect("]")
                return Value(f"reverse_bits({value.code}, {first} + 1)", value.type)
            count = str(int(last) - int(first) + 1) if known else f"{last} - {first} + 1"
        self._expect("]")
        place = value.place and Place(value.place.variable, f"{value.place.first} + {first}", count)
        width = int(count) if count.isdigit() else value.type.width
        return Value(f"bits({value.code}, {first}, {count})", Type("u", width), place)

    def _primary(self) -> Value:
        token = self._take()
        if token == "(":
            return self._until(")")
        if token == "{":
            return values.concatenation(self._list("}"))
        if number := _NUMBER.fullmatch(token):
            return self._number(*number.groups())
        if self._accept("("):
            arguments = self._list(")")
            if "'" in token:
                return values.cast(arguments[0], self._cast_type(token))
            return self._call(token, arguments)
        if token in _OPERANDS:
            place = Place(f"lane->{token}") if token in _RESULTS else None
            return Value(f"lane->{token}", Type("u", 64), place)
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token not in self._variables:
            raise Untranslatable(f"the name {token}")
        code = token + "_"  # apart from C's names
        if token in self._arrays:
            self._expect("[")
            code += f"[{self._until(']').code}]"
        return Value(code, self._variables[token], Place(code))

    @staticmethod
    def _cast_type(token: str) -> Type:
        width, _, letters = token.partition("'")
        return Type.named(letters.lower() + width)

    @staticmethod
    def _number(width: str | None, digits: str, suffix: str) -> Value:
        if "." in digits:
            return values.rounded(digits, int(width or (32 if suffix == "F" else DOUBLE.width)))
        number = int(digits, 0)
        kind = Type("u" if "U" in suffix else "i", int(width or (64 if "L" in suffix else 32)))
        return Value(str(number) if number < 1 << 63 else f"(Value){number}U", kind)

    def _call(self, name: str, arguments: list[Value]) -> Value:
        if name in self._lambdas:
            return self._call_lambda(name, arguments)
        if match := re.fullmatch(r"v_[a-z\d_]*?_([fiu]\d+)(_f32)?", name):
            codes = [argument.code for argument in arguments] + ["0"] * (3 - len(arguments))
            result = Value(f"call({self._other(name.upper())}, {', '.join(codes)})", INTEGER)
            return result if "sad" in name else values.cast(result, Type.named(match[1]))
        return built_in(name, arguments)

    def _call_lambda(self, name: str, arguments: list[Value]) -> Value:
        parameters, tokens = self._lambdas[name]
        inner = Translator(self._library, self._other, self._flushes)
        inner._tokens = (tokens if "return" in tokens else ["return", *tokens])[::-1]
        inner._variables = {p: a.type for p, a in zip(parameters, arguments, strict=True)}
        inner._block("")
        signature = ", ".join(["Lane *lane", *(f"Value {p}_" for p in parameters)])
        function = self._library.define(name.lower(), "Value", signature, inner._body(parameters))
        codes = ", ".join(argument.code for argument in arguments)
        return Value(f"{function}(lane, {codes})", inner._returned)
