"""Refuse a table that is too large, before it fills the memory."""

from tacit_engine.errors import InputError
from tacit_engine.tables import params
from tacit_engine.tables.notes import quoted

_MAX_COLUMN_BYTES = 2 * 1024**3
"""Arrow counts the bytes of a column of strings in 32 bits."""
_SMALLER = "Upload a sample of its rows, or only the columns that you need."


def check_file_size(size: int) -> None:
    if size > params.MAX_FILE_BYTES:
        limit = _gigabytes(params.MAX_FILE_BYTES)
        raise InputError(f"The file is larger than the limit of {limit}. {_SMALLER}")


def check_unpacked_size(size: int) -> None:
    if size > params.MAX_UNPACKED_BYTES:
        limit = _gigabytes(params.MAX_UNPACKED_BYTES)
        raise InputError(f"The file unpacks to more than the limit of {limit}. {_SMALLER}")


def check_column_size(name: str, size: int) -> None:
    if size >= _MAX_COLUMN_BYTES:
        limit = _gigabytes(_MAX_COLUMN_BYTES)
        raise InputError(f"{quoted(name)} holds more than the limit of {limit} of text. {_SMALLER}")


def check_shape(rows: int, columns: int) -> None:
    for count, limit, noun in (
        (columns, params.MAX_COLUMNS, "columns"),
        (rows, params.MAX_ROWS, "rows"),
        (rows * columns, params.MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has more than the limit of {limit:,} {noun}. {_SMALLER}")


def _gigabytes(size: int) -> str:
    return f"{size / 1024**3:g} GB"
