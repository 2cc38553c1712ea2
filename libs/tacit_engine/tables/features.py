"""Turn a table's feature columns into the matrix that the knowledge network embeds."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Doubles, Floats, Rows
from tacit_engine.errors import InputError
from tacit_engine.tables.columns import categories, column_of, column_type, numbers, seconds

Scaling: TypeAlias = Literal["standard", "log", "rank", "none", "cosine"]

MAX_LEVELS = 32
"""A category takes at most this many coordinates; its rarest levels share the last one."""
MAX_Z_SCORE = 6.0
"""Uncapped, one odd value in a near-constant column scores √rows and outweighs its whole row."""
_MAX_UNSCALED_RANGE = 1e30
_BLOCK_VALUES = 1 << 16
_SECONDS_PER_DAY = 86_400


def feature_matrix(
    table: pa.Table, features: Sequence[str], rows: Rows, scaling: Scaling
) -> Floats:
    """The centred features of `rows`: len(rows) × d, column-major.

    Numbers and dates come first, one coordinate each and in the order given; the categories'
    one-hot coordinates follow. A missing value becomes its column's mean, which is 0.
    """
    check_features(table, features, scaling)
    if len(rows) == 0:
        raise InputError("There are no rows to embed. Restore a class or a greyed-out bar.")
    if scaling == "cosine":
        return _directions(table, features, rows)

    columns = [column_of(table, name) for name in features]
    measured = [column for column in columns if column_type(column) != "category"]
    one_hot = [_one_hot(each.take(rows)) for each in columns if column_type(each) == "category"]
    matrix = np.empty((len(measured) + sum(map(len, one_hot)), len(rows)), np.float32)
    # Blocks of columns share NumPy's cost per call, and still fit in the cache.
    step = max(1, _BLOCK_VALUES // len(rows))
    for start in range(0, len(measured), step):
        block = np.stack([_values(each, rows, scaling) for each in measured[start : start + step]])
        matrix[start : start + len(block)] = _scaled(block, scaling)
    if one_hot:
        np.concatenate(one_hot, out=matrix[len(measured) :])
    return matrix.T


def check_features(table: pa.Table, features: Sequence[str], scaling: Scaling) -> None:
    if not features:
        raise InputError("A study needs at least one feature. Choose the columns to embed.")
    for name in features:
        kind = column_type(column_of(table, name))
        if kind == "text":
            raise InputError(
                f"“{name}” is free text, so it cannot be a feature. "
                "Choose number, date or category columns."
            )
        if scaling == "cosine" and kind != "number":
            raise InputError(
                f"Cosine distance compares numbers, and “{name}” is a {kind}. "
                "Leave it out, or choose another scaling."
            )


def _directions(table: pa.Table, features: Sequence[str], rows: Rows) -> Floats:
    """Rows of unit length, whose squared distance is twice their cosine distance.

    A row of zeros has no direction, and ends up at the centre.
    """
    columns = [column_of(table, name) for name in features]
    largest = np.zeros(len(rows))
    for column in columns:
        np.maximum(largest, np.abs(_imputed(column, rows)), out=largest)
    # In units of each row's largest value, no square overflows.
    units = np.where(largest > 0, largest, 1)
    matrix = np.empty((len(columns), len(rows)), np.float32)
    for line, column in zip(matrix, columns, strict=True):
        line[:] = _imputed(column, rows) / units
    matrix /= np.where(largest > 0, np.sqrt(np.einsum("ij,ij->j", matrix, matrix)), np.nan)
    _centre(matrix)
    return matrix.T


def _imputed(column: pa.ChunkedArray, rows: Rows) -> Doubles:
    values = _values(column, rows, "none")
    if not column.null_count:
        return values
    present = values[~np.isnan(values)]
    return np.nan_to_num(values, nan=(present / max(1, len(present))).sum())


def _values(column: pa.ChunkedArray, rows: Rows, scaling: Scaling) -> Doubles:
    """A number or date column after its log or rank transform, with NaN where missing."""
    is_date = column_type(column) == "date"
    values = seconds(column) / _SECONDS_PER_DAY if is_date else numbers(column)
    if len(rows) < len(values):
        values = values[rows]
    if scaling == "rank":
        return _ranks(values)
    # A date has no natural zero, so its logarithm would mean nothing.
    return _signed_log(values) if scaling == "log" and not is_date else values


def _ranks(values: Doubles) -> Doubles:
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    mean_ranks = np.cumsum(counts) - counts / 2
    return np.where(np.isnan(values), np.nan, mean_ranks[level])


def _signed_log(values: Doubles) -> Doubles:
    """Logarithmic above the lowest tenth of the magnitudes and linear below, in any unit."""
    magnitudes = np.abs(values)
    magnitudes = magnitudes[magnitudes > 0]
    if len(magnitudes) == 0:
        return values
    tenth = len(magnitudes) // 10
    knee: float = np.partition(magnitudes, tenth)[tenth]
    return np.arcsinh(values / max(knee, magnitudes.max() * 1e-300))


def _scaled(block: Doubles, scaling: Scaling) -> Floats:
    """Impute, centre and scale each line of a columns × rows block, which is overwritten."""
    # Shifting to zero first makes a constant column exactly 0, and an offset harmless.
    # Halving keeps the range of the largest floats finite.
    block *= 1 if scaling == "none" else 0.5
    with np.errstate(over="ignore"):
        block -= np.fmin.reduce(block, axis=1, keepdims=True)
    ranges = np.fmax.reduce(block, axis=1, keepdims=True)
    if scaling != "none":
        block /= np.where(ranges > 0, ranges, 1)
    elif (ranges > _MAX_UNSCALED_RANGE).any():
        raise InputError("Some values are too large to embed unscaled. Choose another scaling.")

    narrow = block.astype(np.float32)
    _centre(narrow)
    if scaling != "none":
        spread = np.sqrt(np.vecdot(narrow, narrow) / narrow.shape[1])[:, None]
        narrow /= np.where(spread > 0, spread, 1)
        narrow.clip(-MAX_Z_SCORE, MAX_Z_SCORE, out=narrow)
        narrow -= narrow.mean(axis=1, keepdims=True)
    return narrow


def _centre(block: Floats) -> None:
    """Subtract each line's mean in place, and put 0 where it has NaN."""
    missing = np.isnan(block)
    if not missing.any():
        block -= block.mean(axis=1, keepdims=True)
        return
    block[missing] = 0
    present = np.count_nonzero(~missing, axis=1, keepdims=True)
    block -= block.sum(axis=1, keepdims=True) / np.maximum(present, 1)
    block[missing] = 0


def _one_hot(column: pa.ChunkedArray) -> Floats:
    """Centred indicators, levels × rows, commonest level first.

    They are not scaled: two levels lie √2 apart, as two rows of a standardised column do on
    average, and a rare level gets no extra weight.
    """
    codes, _ = categories(column)
    present = np.flatnonzero(codes >= 0)
    counts = np.bincount(codes[present], minlength=1)
    coordinate = np.argsort(np.argsort(-counts, kind="stable")).clip(max=MAX_LEVELS - 1)
    levels = int(np.clip(np.count_nonzero(counts), 1, MAX_LEVELS))
    indicators = np.zeros((levels, len(codes)), np.float32)
    indicators[coordinate[codes[present]], present] = 1
    indicators[:, codes < 0] = np.nan
    _centre(indicators)
    return indicators
