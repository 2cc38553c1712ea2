"""Write the values of a workbook or of JSON as text, so that one parser serves every format."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import zip_longest

import pyarrow as pa
from pydantic_core import to_json

from tacit_engine.progress import Progress
from tacit_engine.tables.limits import check_shape


def grid_of(rows: Sequence[Sequence[object]], progress: Progress) -> pa.Table:
    width = max(map(len, rows), default=0)
    check_shape(len(rows) - 1, width)
    columns = []
    for done, values in enumerate(zip_longest(*rows)):
        progress(done / width, "Reading cells")
        columns.append(cells_of(values))
    return pa.table(columns, names=[str(position) for position in range(width)])


def cells_of(values: Iterable[object]) -> pa.StringArray:
    return pa.array([_text(value) for value in values], pa.string())


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case float():
            text = repr(value).removesuffix(".0")
            # A fourth decimal keeps 1.234 from being taken for a thousand and more.
            return f"{text}0" if text[-4:-3] == "." else text
        case None:
            return ""
        case list() | dict():
            return to_json(value).decode()
        case timedelta():
            return f"{_text(value.total_seconds())} s"
    return str(value)
