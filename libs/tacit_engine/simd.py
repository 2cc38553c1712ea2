"""Write vector code as Python expressions, which emit LLVM instructions as they are evaluated.

Numba vectorises only innermost loops, so it cannot keep a tile of running sums in registers. In a
`generated` function, Python's own loops and lists are unrolled, and `Code.loop` is a real loop.
LLVM's vectors are portable, so nothing here names an instruction set's operations.

Numba's cache watches only the file that a kernel is in. After an edit here, or to code or a
constant that a kernel imports, delete the `__pycache__` beside that kernel.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar, cast

import numba.core.cgutils
from llvmlite import ir
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., object])
Operand: TypeAlias = "Value | float"
Record: TypeAlias = SimpleNamespace
"""A named tuple as generated code sees it."""

LINE = 16
"""The floats in a cache line, and in the widest vector."""

_FLOAT, _INDEX, _INT32 = ir.FloatType(), ir.IntType(64), ir.IntType(32)
# These parts of Numba have no annotations.
cgutils: Any = numba.core.cgutils
types: Any = numba.core.types


@dataclass(frozen=True)
class Value:
    """An int64, a float32 or a vector of float32. A scalar operand is repeated across a vector."""

    builder: Any
    raw: Any

    def __add__(self, other: Operand) -> "Value":
        return self._arithmetic("add", other)

    def __sub__(self, other: Operand) -> "Value":
        return self._arithmetic("sub", other)

    def __rsub__(self, other: float) -> "Value":
        return Value(self.builder, self._like(other)) - self

    def __mul__(self, other: Operand) -> "Value":
        return self._arithmetic("mul", other)

    def __truediv__(self, other: Operand) -> "Value":
        return self._arithmetic("div", other)

    def where(self, left: "Value", comparison: str, right: Operand, otherwise: Operand) -> "Value":
        """This value where the comparison holds, which it never does for NaN."""
        compare = self.builder.icmp_signed if left.raw.type == _INDEX else self.builder.fcmp_ordered
        holds = compare(comparison, left.raw, left._like(right))
        return Value(self.builder, self.builder.select(holds, self.raw, self._like(otherwise)))

    def below(self, limit: Operand) -> "Value":
        """An integer with a bit for each of this vector's 64 lanes, set where it is less."""
        holds = self.builder.fcmp_ordered("<", self.raw, self._like(limit))
        return Value(self.builder, self.builder.bitcast(holds, _INDEX))

    def shuffle(self, other: "Value", lanes: Iterable[int]) -> "Value":
        """The chosen lanes of this vector and the other, laid end to end."""
        chosen = list(lanes)
        mask = ir.VectorType(_INT32, len(chosen))(chosen)
        return Value(self.builder, self.builder.shuffle_vector(self.raw, other.raw, mask))

    def _arithmetic(self, name: str, other: Operand) -> "Value":
        operands = self.raw, self._like(other)
        if self.raw.type == _INDEX:
            return Value(self.builder, getattr(self.builder, name)(*operands))
        # Fusing multiplies with adds is the only liberty taken, so NaN keeps its meaning.
        return Value(self.builder, getattr(self.builder, f"f{name}")(*operands, flags=["contract"]))

    def _like(self, other: Operand) -> Any:
        kind = self.raw.type
        if not isinstance(other, Value):
            return kind(other)
        if other.raw.type == kind:
            return other.raw
        first = Value(self.builder, self.builder.insert_element(kind(None), other.raw, _INT32(0)))
        return first.shuffle(first, [0] * kind.count).raw


@dataclass(frozen=True)
class Pointer:
    """A place in a C-contiguous array."""

    builder: Any
    raw: Any
    width: Value
    """The length of the array's rows."""

    def __add__(self, offset: Value | int) -> "Pointer":
        index = offset.raw if isinstance(offset, Value) else _INDEX(offset)
        return Pointer(self.builder, self.builder.gep(self.raw, [index]), self.width)

    def row(self, number: Value) -> "Pointer":
        return self + number * self.width

    def __getitem__(self, offset: Value | int) -> Value:
        return _scalar(self.builder, self.builder.load((self + offset).raw))

    def load(self, lanes: int) -> Value:
        address = self.builder.bitcast(self.raw, ir.VectorType(_FLOAT, lanes).as_pointer())
        return Value(self.builder, self.builder.load(address, align=4))

    def store(self, vector: Value) -> None:
        address = self.builder.bitcast(self.raw, vector.raw.type.as_pointer())
        self.builder.store(vector.raw, address, align=4)

    def add(self, vector: Value) -> None:
        self.store(self.load(vector.raw.type.count) + vector)

    def prefetch(self) -> None:
        """Start to fetch this cache line, for writing."""
        kind = ir.FunctionType(ir.VoidType(), [self.raw.type, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(self.builder.module, kind, "llvm.prefetch.p0")
        write, nearest_cache, data = _INT32(1), _INT32(3), _INT32(1)
        self.builder.call(function, [self.raw, write, nearest_cache, data])


class Sum:
    """A vector that outlives a loop's iterations. LLVM keeps it in a register."""

    def __init__(self, start: Value) -> None:
        self._builder = start.builder
        self._slot = cgutils.alloca_once_value(start.builder, start.raw)

    @property
    def total(self) -> Value:
        return Value(self._builder, self._builder.load(self._slot))

    def add(self, term: Value) -> None:
        self.set(self.total + term)

    def set(self, total: Value) -> None:
        self._builder.store(total.raw, self._slot)


class Code:
    """The function being written."""

    def __init__(self, context: Any, builder: Any) -> None:
        self._builder = builder
        _triple, _processor, features = context.codegen().magic_tuple()
        self.lanes = 16 if "+avx512f" in features else 8
        """The floats in a vector: one register with AVX-512 or AVX2, and two of Arm's 32."""

    def zeros(self) -> Value:
        return Value(self._builder, ir.VectorType(_FLOAT, self.lanes)(None))

    def sum(self, lanes: int | None = None) -> Sum:
        return Sum(Value(self._builder, ir.VectorType(_FLOAT, lanes or self.lanes)(None)))

    @contextmanager
    def loop(self, stop: Value, step: int = 1) -> Iterator[Value]:
        bounds = _INDEX(0), stop.raw, _INDEX(step)
        with cgutils.for_range_slice(self._builder, *bounds) as (index, _count):
            yield Value(self._builder, index)

    @contextmanager
    def bits(self, mask: Value) -> Iterator[Value]:
        """A loop over the places of an integer's set bits, from the lowest."""
        builder, left = self._builder, Sum(mask)
        with self.loop(Value(builder, builder.ctpop(mask.raw))):
            bits = left.total
            yield Value(builder, builder.cttz(bits.raw, cgutils.true_bit))
            left.set(Value(builder, builder.and_(bits.raw, (bits - 1).raw)))

    def columns(self, array: Pointer) -> AbstractContextManager[Value]:
        """A loop along a row of the array, a vector at a time."""
        return self.loop(array.width, self.lanes)


def kernel(function: Function) -> Function:
    """Compile without `fastmath`, under which a diverging run's NaNs would be undefined."""
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def generated(write: Callable[..., Value | None]) -> Callable[..., Any]:
    """Make `write(code, ...)` callable from a kernel, without its first argument.

    An array arrives as a `Pointer`, a number as a `Value`, and a named tuple as a `Record`.
    If `write` is annotated to return a `Value`, that is an integer.
    """
    returned = types.int64 if write.__annotations__["return"] is Value else types.void

    def emit(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        def wrap(kind: Any, raw: Any) -> Any:
            if isinstance(kind, types.BaseNamedTuple):
                return SimpleNamespace(**dict(zip(kind.fields, wrap_each(kind, raw), strict=True)))
            if isinstance(kind, types.Array):
                array = context.make_array(kind)(context, builder, raw)
                width = builder.extract_value(array.shape, kind.ndim - 1)
                return Pointer(builder, array.data, Value(builder, width))
            return _scalar(builder, raw)

        def wrap_each(kinds: Any, raws: Any) -> Iterator[Any]:
            return map(wrap, kinds, cgutils.unpack_tuple(builder, raws))

        result = write(Code(context, builder), *wrap_each(signature.args[0], packed[0]))
        return result and result.raw

    def declare(_typing: Any, *kinds: Any) -> Any:
        return returned(types.StarArgTuple.from_types(kinds)), emit

    function: Callable[..., Any] = intrinsic(declare)
    return function


def _scalar(builder: Any, raw: Any) -> Value:
    return Value(builder, raw if raw.type == _FLOAT else builder.sext(raw, _INDEX))
