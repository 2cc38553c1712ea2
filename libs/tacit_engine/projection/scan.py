"""The inner loop of the neighbour search: compare queries with blocks of points.

Distances come from differences, not from dot products, which cancel to noise inside a tight
cluster far from the origin. That is the normal case at a high CLR.
"""

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.projection.kernels import kernel
from tacit_engine.simd import Code, Pointer, Sum, Value, generated

BLOCK = 64
"""The points in a block: one LLVM vector, which is split to fit any processor's registers."""
PADDING = np.float32(1e15)
"""The coordinate of a block's empty places. It is finite because kernels assume so."""
KEPT = 16
"""The length of a query's list, which is one vector: the most neighbours that can be asked for."""
UNSEEN = np.float32(1e29)
"""The square that a list starts with."""


@kernel
def scan(
    queries: Floats,
    visits: Codes,
    blocks: Floats,
    members: Floats,
    first_blocks: Codes,
    count: int,
    nearest: Codes,
    squares: Floats,
    measured: Floats,
) -> None:
    """Bring each query's `count` `nearest` members, and their `squares`, up to date.

    `visits` has a line of cells above a line of the queries that probe them. A cell's visits lie
    together, so that each of its blocks is fetched once. `blocks` is blocks × dimensions × BLOCK,
    and a cell's run from its entry in `first_blocks` to the next. `members` names the point in
    each place, as an integer's bits. `measured` is BLOCK floats of scratch.
    """
    first = 0
    while first < visits.shape[1]:
        cell, end = visits[0, first], first
        while end < visits.shape[1] and visits[0, end] == cell:
            end += 1
        for block in range(first_blocks[cell], first_blocks[cell + 1]):
            for visit in range(first, end):
                query = visits[1, visit]
                limit = squares[query, count - 1]
                closer = _measure(queries, query, blocks, block, limit, measured)
                if closer:
                    _insert(squares, nearest, query, closer, measured, members, block)
        first = end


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


@generated
def _insert(
    code: Code,
    squares: Pointer,
    nearest: Pointer,
    query: Value,
    places: Value,
    measured: Pointer,
    members: Pointer,
    block: Value,
) -> None:
    """Insertion sort on whole vectors, since its branches could not be predicted."""
    zeros, one_later = code.sum(KEPT).total, [KEPT, *range(KEPT - 1)]
    lines = squares.row(query), nearest.row(query)
    lists = [Sum(line.load(KEPT)) for line in lines]
    with code.bits(places) as place:
        square, here = measured[place], lists[0].total
        before = here.shuffle(zeros, one_later)
        for kept, new in zip(lists, (square, members.row(block)[place]), strict=True):
            moved = kept.total.shuffle(zeros, one_later).where(before, ">", square, new)
            kept.set(moved.where(here, ">", square, kept.total))
    for line, kept in zip(lines, lists, strict=True):
        line.store(kept.total)
