"""The inner loop of the neighbour search: compare queries with blocks of points.

Distances come from differences, not from dot products, which cancel to noise inside a tight
cluster far from the origin. That is the normal case at a high CLR.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from tacit_engine.arrays import Codes, Floats
from tacit_engine.projection.kernels import kernel

BLOCK = 64
"""The points in a block: one LLVM vector, which is split to fit any processor's registers."""
PADDING = np.float32(1e15)
"""The coordinate of a block's empty places. It is finite because kernels assume so."""
_UNSEEN = np.float32(1e29)


@kernel
def scan(
    queries: Floats,
    probes: Codes,
    blocks: Floats,
    members: Codes,
    first_blocks: Codes,
    nearest: Codes,
    squares: Floats,
    measured: Floats,
) -> None:
    """Fill each query's `nearest` members, and their squared distances, from the cells it probes.

    `blocks` is blocks × dimensions × BLOCK, `members` names the point in each place, and a cell's
    blocks run from its entry in `first_blocks` to the next. `measured` is BLOCK floats of scratch.
    """
    last = nearest.shape[1] - 1
    for query in range(len(queries)):
        for rank in range(last + 1):
            squares[query, rank] = _UNSEEN
        for probe in range(probes.shape[1]):
            cell = probes[query, probe]
            for block in range(first_blocks[cell], first_blocks[cell + 1]):
                closer = _measure(queries, query, blocks, block, squares[query, last], measured)
                while closer:
                    place = _lowest_bit(closer)
                    closer &= closer - 1
                    square = measured[place]
                    if square >= squares[query, last]:
                        continue
                    rank = last
                    while rank > 0 and squares[query, rank - 1] > square:
                        squares[query, rank] = squares[query, rank - 1]
                        nearest[query, rank] = nearest[query, rank - 1]
                        rank -= 1
                    squares[query, rank] = square
                    nearest[query, rank] = members[block, place]


def _define_measure(
    _typing: Any, queries: Any, query: Any, blocks: Any, block: Any, limit: Any, out: Any
) -> Any:
    """Write the squared distances from a query to a block; return a bit for each below `limit`.

    Numba vectorises only innermost loops, which would keep the running sums in memory.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        queries, blocks, out = (
            context.make_array(signature.args[index])(context, builder, arguments[index])
            for index in (0, 2, 5)
        )
        query, block, limit = arguments[1], arguments[3], arguments[4]
        vector = ir.VectorType(ir.FloatType(), BLOCK)
        zeros = ir.Constant(ir.VectorType(ir.IntType(32), BLOCK), None)

        def repeated(value: Any) -> Any:
            first = builder.insert_element(vector(None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, zeros)

        def entry(array: Any, kind: Any, index: Any) -> Any:
            start = builder.bitcast(array.data, kind.as_pointer())
            return builder.load(builder.gep(start, [index]), align=4)

        dimensions = builder.extract_value(queries.shape, 1)
        sums = cgutils.alloca_once_value(builder, vector(None))  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, dimensions) as loop:
            in_query = builder.add(builder.mul(query, dimensions), loop.index)
            in_block = builder.add(builder.mul(block, dimensions), loop.index)
            coordinate = repeated(entry(queries, ir.FloatType(), in_query))
            gaps = builder.fsub(coordinate, entry(blocks, vector, in_block))
            squares = builder.fmul(gaps, gaps, flags=["contract"])
            builder.store(builder.fadd(builder.load(sums), squares, flags=["contract"]), sums)
        totals = builder.load(sums)
        builder.store(totals, builder.bitcast(out.data, vector.as_pointer()), align=4)
        below = builder.fcmp_ordered("<", totals, repeated(limit))
        return builder.bitcast(below, ir.IntType(BLOCK))

    return types.int64(queries, types.intp, blocks, types.intp, limit, out), emit


_measure: Callable[..., int] = intrinsic(_define_measure)
_lowest_bit: Callable[..., int] = trailing_zeros
