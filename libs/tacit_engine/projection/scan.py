"""The inner loop of the neighbour search: compare queries with blocks of points.

Distances come from differences, not from dot products, which cancel to noise inside a tight
cluster far from the origin. That is the normal case at a high CLR.
"""

from collections.abc import Callable

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from tacit_engine.arrays import Codes, Floats
from tacit_engine.projection.kernels import kernel
from tacit_engine.simd import Code, Pointer, Value, generated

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


@generated
def _measure(
    code: Code,
    queries: Pointer,
    query: Value,
    blocks: Pointer,
    block: Value,
    limit: Value,
    out: Pointer,
) -> Value:
    """Write the squared distances from a query to a block; return a bit for each below `limit`."""
    squares = code.sum(BLOCK)
    with code.loop(queries.width) as dimension:
        coordinates = blocks.row(block * queries.width + dimension).load(BLOCK)
        gaps = coordinates - queries.row(query)[dimension]
        squares.add(gaps * gaps)
    out.store(squares.total)
    return squares.total.below(limit)


_lowest_bit: Callable[..., int] = trailing_zeros
