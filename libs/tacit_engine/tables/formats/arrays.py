"""Read NumPy's files: a row of the table for each entry along an array's first axis."""

import math
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.lib.format import read_array
from numpy.typing import NDArray

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress
from tacit_engine.tables.assembly import Columns, distinct_names
from tacit_engine.tables.conversion import converted
from tacit_engine.tables.formats.sheets import chosen_sheet
from tacit_engine.tables.limits import check_shape
from tacit_engine.tables.notes import Notes, all_quoted, quoted
from tacit_engine.tables.params import ReadOptions


def read_npy(path: Path, notes: Notes) -> Columns:
    with _explained():
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    return _columns({"x": np.atleast_1d(array)}, notes)


def read_npz(
    archive: zipfile.ZipFile, options: ReadOptions, notes: Notes, progress: Progress
) -> Columns:
    """Arrays of one length make a sheet, as x_train and y_train do."""
    members = archive.namelist()
    if {"format.npy", "shape.npy", "data.npy"} <= set(members):
        raise InputError("This file holds a sparse matrix. Save its .toarray() with numpy.save.")
    by_length: dict[int, dict[str, NDArray[Any]]] = defaultdict(dict)
    for done, member in enumerate(members):
        progress(done / len(members), "Reading arrays")
        with _explained(), archive.open(member) as file:
            array = np.atleast_1d(read_array(file, allow_pickle=False))
        by_length[len(array)][member.removesuffix(".npy")] = array
    sheets = {", ".join(arrays): arrays for _, arrays in sorted(by_length.items(), reverse=True)}
    return _columns(
        sheets[chosen_sheet([*sheets], options.sheet, next(iter(sheets)), notes)], notes
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError, OSError, RuntimeError, SyntaxError, TokenError) as error:
        if "object" in str(error).lower():
            raise InputError(
                "An array holds Python objects, which are never unpickled because that can run "
                "code. Convert it with .astype(float) or .astype(str), and save it again."
            ) from error
        raise InputError("The NumPy file is damaged or cut short. Save it again.") from error


def _columns(arrays: Mapping[str, NDArray[Any]], notes: Notes) -> Columns:
    notes.facts["format"] = "numpy"
    named = [
        (field or name, array[field] if field else array)
        for name, array in arrays.items()
        for field in array.dtype.names or [""]
    ]
    check_shape(len(named[0][1]), sum(math.prod(array.shape[1:]) for _, array in named))
    if empty := [name for name, array in named if array.size == 0]:
        raise InputError(f"There are no values in {all_quoted(empty)}. Save the data again.")
    names = distinct_names([name for name, _ in named], notes)
    columns: Columns = {}
    for name, (_, array) in zip(names, named, strict=True):
        try:
            columns |= {key: converted(key, part, notes) for key, part in _parts(name, array)}
        except pa.ArrowException as error:
            raise InputError(
                f"{quoted(name)} holds values of the type {array.dtype}, which no column has. "
                "Convert them to floats or strings."
            ) from error
    return columns


def _parts(name: str, array: NDArray[Any]) -> list[tuple[str, pa.Array]]:
    """A matrix of numbers is one column of vectors. Images and the like are flattened."""
    matrix = array.astype(array.dtype.newbyteorder("="), copy=False).reshape(len(array), -1)
    width = matrix.shape[1]
    if width == 1:
        return [(name, pa.array(matrix[:, 0]))]
    if matrix.dtype.kind not in "biuf":
        return [(f"{name} {number}", pa.array(cells)) for number, cells in enumerate(matrix.T, 1)]
    values = matrix.ravel().view(np.uint8) if matrix.dtype.kind == "b" else matrix.ravel()
    return [(name, pa.FixedSizeListArray.from_arrays(values, width))]
