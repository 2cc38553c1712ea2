"""Give a column of text its type. Every cell counts, not a sample of them."""

from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.assembly import LONG_INTEGERS, category_or_text, narrowed
from tacit_engine.tables.delimited.dates import ANY_DATE, read_dates
from tacit_engine.tables.delimited.numbers import ANY_NUMBER, PHONE_NUMBER, read_numbers
from tacit_engine.tables.delimited.readings import Reading, Readings
from tacit_engine.tables.delimited.strings import (
    NO_NUMBER,
    NO_VALUE,
    all_match,
    is_one_of,
    matching,
    tidied,
)
from tacit_engine.tables.notes import all_quoted, quoted

_BOOLEANS = frozenset({"true", "false"})
_COMPARED_LEVELS = 1_000
_PROBED_CELLS = 10_000
_RARE_REPEATS = 7_000
"""With more distinct cells than this in the probe, finding repeats costs more than it saves."""


def infer(cells: pa.ChunkedArray, *, narrow: bool) -> Readings:
    levels, codes = _levels(cells)
    missing = is_one_of(levels, NO_NUMBER)
    present = levels.filter(pc.invert(missing))
    if len(present) == 0 and is_one_of(levels, NO_VALUE).false_count == 0:
        empty = pa.nulls(len(cells), pa.float64())
        return Readings([Reading(empty, remarks=("no values",))])
    candidates = (read_numbers(present) or read_dates(present)) if len(present) else []
    if not candidates:
        return Readings([_read_labels(levels, codes)])

    remarks = _missing_remarks(levels.filter(missing))
    if missing.true_count:
        absent = np.asarray(missing)
        codes = pa.array(np.cumsum(~absent) - 1, mask=absent).take(codes)
    spread = [
        replace(
            reading,
            values=(narrowed(reading.values) if narrow else reading.values).take(codes),
            remarks=reading.remarks + remarks,
        )
        for reading in candidates
    ]
    if len(candidates) == 1:
        return Readings(spread)
    differ = pc.not_equal(*(reading.values for reading in candidates))
    return Readings(spread, present.filter(differ)[0].as_py())


def _levels(cells: pa.ChunkedArray) -> tuple[pa.StringArray, pa.Int32Array]:
    """The cells to parse, and each row's index into them. Repeats are folded where that pays."""
    if len(cells[:_PROBED_CELLS].unique()) > _RARE_REPEATS:
        every_row = pa.array(np.arange(len(cells), dtype=np.int32))
        return tidied(cells.fill_null("").combine_chunks()), every_row
    encoded = cells.dictionary_encode().combine_chunks()
    return tidied(encoded.dictionary), encoded.indices


def _read_labels(levels: pa.StringArray, codes: pa.Int32Array) -> Reading:
    missing = is_one_of(levels, NO_VALUE)
    remarks: tuple[str, ...] = ()
    is_na = pc.equal(levels, "NA")
    # Beside other two-letter codes, NA is North America or Namibia.
    if is_na.true_count and pc.and_not(matching(levels, "[A-Z]{2}"), is_na).true_count:
        missing = pc.and_not(missing, is_na)
        remarks = ("“NA” read as a code like the others, not as missing",)
    remarks += _missing_remarks(levels.filter(missing))
    present = levels.filter(pc.invert(missing))
    if is_one_of(present, _BOOLEANS).false_count == 0:
        levels = pc.ascii_lower(levels)
    else:
        remarks += _near_duplicates(present)
    values = pc.if_else(missing, None, levels).take(codes)
    return Reading(category_or_text(values), remarks=remarks + _why_text(values, present))


def _missing_remarks(spellings: pa.StringArray) -> tuple[str, ...]:
    written = sorted(set(spellings.unique().to_pylist()) - {""})
    return (f"{all_quoted(written)} read as missing",) if written else ()


def _near_duplicates(levels: pa.StringArray) -> tuple[str, ...]:
    """A warning about “Paris” beside “paris”. Only the user knows whether they are one."""
    first_spelling: dict[str, str] = {}
    for level in levels[:_COMPARED_LEVELS].to_pylist():
        first = first_spelling.setdefault(normalize("NFKC", level).casefold().rstrip("."), level)
        if first != level:
            return (f"{quoted(first)} and {quoted(level)} kept as different values",)
    return ()


def _why_text(values: pa.StringArray, levels: pa.StringArray) -> tuple[str, ...]:
    """What keeps a column that is mostly numbers, or mostly dates, from being read as such."""
    if all_match(levels, PHONE_NUMBER):
        return ("kept as text, because these look like telephone numbers",)
    if all_match(levels, r"[-+]?\d+"):
        padded = matching(levels, r"[-+]?0\d+").true_count
        return ("kept as text, to keep the leading zeros" if padded else LONG_INTEGERS,)
    for pattern, noun in ((ANY_NUMBER, "number"), (ANY_DATE, "date")):
        fits = matching(levels, pattern)
        if pc.is_in(values, levels.filter(fits)).true_count <= pc.count(values).as_py() / 2:
            continue
        strays = levels.filter(pc.and_not(pc.invert(fits), is_one_of(levels, NO_NUMBER)))
        if len(strays):
            return (f"kept as text, because {quoted(strays[0].as_py())} is not a {noun}",)
        return (f"kept as text, because no one way of writing a {noun} fits every cell",)
    return ()
