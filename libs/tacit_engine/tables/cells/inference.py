"""Give a column of text its type. Every cell counts, not a sample of them."""

from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.errors import InputError
from tacit_engine.tables.assembly import LONG_INTEGERS, category_or_text, narrowed
from tacit_engine.tables.cells.dates import ANY_DATE, as_written_dates, read_dates
from tacit_engine.tables.cells.numbers import (
    ANY_NUMBER,
    PHONE_NUMBER,
    WITH_UNIT,
    as_written_numbers,
    read_numbers,
    read_plain_decimals,
    read_vectors,
)
from tacit_engine.tables.cells.readings import Reading, Readings
from tacit_engine.tables.cells.strings import (
    NO_NUMBER,
    NO_VALUE,
    all_match,
    is_one_of,
    matching,
    tidied,
)
from tacit_engine.tables.limits import check_column_size
from tacit_engine.tables.notes import all_quoted, quoted
from tacit_engine.tables.params import ReadOptions
from tacit_engine.wording import counted

_BOOLEANS = frozenset({"true", "false"})
_COMPARED_LEVELS = 1_000
_PROBED_CELLS = 10_000
_RARE_REPEATS = 7_000
"""With more distinct cells than this in the probe, finding repeats costs more than it saves."""


def infer(name: str, cells: pa.ChunkedArray, options: ReadOptions, *, narrow: bool) -> Readings:
    wanted = options.types.get(name)
    if wanted is None and (vectors := read_vectors(cells)) is not None:
        return Readings([Reading(vectors)])
    if wanted is None and (values := read_plain_decimals(cells)) is not None:
        return Readings([Reading(narrowed(values) if narrow else values, ".")])
    check_column_size(name, cells.nbytes)
    levels, codes = _levels(cells)
    declared = pc.is_in(levels, pa.array(options.missing, pa.string()))
    remarks = _missing_remarks(levels.filter(declared))
    if remarks:
        levels = pc.if_else(declared, "", levels)
    if wanted == "text":
        as_typed = pc.if_else(pc.equal(levels, ""), None, levels)
        return Readings([Reading(as_typed.take(codes), remarks=remarks)])
    if wanted is None and is_one_of(levels, NO_VALUE).false_count == 0:
        empty = pa.nulls(len(cells), pa.float64())
        return Readings([Reading(empty, remarks=("no values", *remarks))])

    missing = is_one_of(levels, NO_NUMBER)
    present = levels.filter(pc.invert(missing))
    spellings = _missing_remarks(levels.filter(missing))
    if wanted in ("number", "date"):
        candidates, fits = _forced(name, levels, wanted)
        unfit = pc.invert(pc.or_(fits, missing))
        if unfit.true_count:
            lost = counted(unfit.take(codes).true_count, "cell")
            example = quoted(levels.filter(unfit)[0].as_py())
            remarks += (f"{lost} with no {wanted}, such as {example}, read as missing",)
        missing, present = pc.invert(fits), levels.filter(fits)
    elif (
        wanted
        or not len(present)
        or not (candidates := read_numbers(present) or read_dates(present))
    ):
        labels = _read_labels(levels, codes, as_category=wanted is not None)
        return Readings([replace(labels, remarks=remarks + labels.remarks)])

    if missing.true_count:
        absent = np.asarray(missing)
        codes = pa.array(np.cumsum(~absent) - 1, mask=absent).take(codes)
    spread = [
        replace(
            reading,
            values=(narrowed(reading.values) if narrow else reading.values).take(codes),
            remarks=reading.remarks + spellings + remarks,
        )
        for reading in candidates
    ]
    if len(candidates) == 1:
        return Readings(spread)
    differ = pc.not_equal(*(reading.values for reading in candidates))
    return Readings(spread, present.filter(differ)[0].as_py())


def _forced(name: str, levels: pa.StringArray, kind: str) -> tuple[list[Reading], pa.BooleanArray]:
    """The readings of as many cells as can be numbers, or dates, and which cells those are."""
    if kind == "number":
        cells, read, patterns = as_written_numbers(levels), read_numbers, [WITH_UNIT, ANY_NUMBER]
    else:
        cells, read, patterns = as_written_dates(levels), read_dates, [ANY_DATE]
    for pattern in patterns:
        fits = matching(cells, pattern)
        if fits.true_count and (candidates := read(cells.filter(fits))):
            return candidates, fits
    raise InputError(
        f"{quoted(name)} cannot be read as {kind}s, because no one way of writing a {kind} "
        "fits its cells exactly. Choose another type, or correct the file."
    )


def _levels(cells: pa.ChunkedArray) -> tuple[pa.StringArray, pa.Int32Array]:
    """The cells to parse, and each row's index into them. Repeats are folded where that pays."""
    if len(cells[:_PROBED_CELLS].unique()) > _RARE_REPEATS:
        every_row = pa.array(np.arange(len(cells), dtype=np.int32))
        return tidied(cells.fill_null("").combine_chunks()), every_row
    encoded = cells.dictionary_encode().combine_chunks()
    return tidied(encoded.dictionary), encoded.indices


def _read_labels(levels: pa.StringArray, codes: pa.Int32Array, *, as_category: bool) -> Reading:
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
    values = pc.if_else(missing, None, pc.replace_substring(levels, "\r\n", "\n")).take(codes)
    if as_category:
        return Reading(values.dictionary_encode(), remarks=remarks)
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
    if all_match(levels, r"\[[-+\d.,eE\s]*\]"):
        return ("kept as text, because the lists differ in length or are cut short by “...”",)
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
