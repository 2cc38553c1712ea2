"""Read numbers as they are written in any locale, or as a ledger writes them."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.assembly import LARGEST_EXACT_INTEGER
from tacit_engine.tables.cells.readings import Convention, Reading
from tacit_engine.tables.cells.strings import NO_VALUE, all_match, is_one_of, matching
from tacit_engine.tables.notes import quoted
from tacit_engine.tables.vectors import as_vectors

# A leading zero marks a code, such as 00123, so none of these patterns allows one.
_WHOLE = r"(?:0|[1-9]\d*)"
PHONE_NUMBER = r"\+\d[\d ]{8,}"
_CURRENCY = "[$€£¥₹]"
WITH_UNIT = (
    rf"(?P<sign>[-+(]?)(?P<before>{_CURRENCY}?) ?(?P<digits>[-+(]?[.,]?\d(?:[\d.,' ]*\d)?"
    rf"(?:[eE][-+]?\d+)?)(?P<close>[-)]?)(?P<after> ?(?:{_CURRENCY}|%|°[CF]?)| [\pL/]{{1,4}}|)"
    r"(?P<end>\)?)"
)
_PLAIN_OR_BLANK = r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:e-\d\d?)?|"
_NO_VECTOR = NO_VALUE | {"[]", "none"}
_PROBED_CELLS = 8
_OTHER_MARK: dict[Convention, str] = {".": ",", ",": "."}


def _grouped(thousands: str) -> str:
    """Thousands, or lakhs and crores, set apart by the given mark, a space or an apostrophe."""
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    return rf"{in_threes}|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"


def _number(mark: Convention) -> str:
    whole = f"{_WHOLE}|{_grouped(_OTHER_MARK[mark])}"
    return rf"[-+]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d{{1,3}})?"


ANY_NUMBER = "|".join(map(_number, _OTHER_MARK))


def read_numbers(cells: pa.StringArray) -> list[Reading]:
    """A reading for each decimal mark under which every cell is a number."""
    if all_match(cells, r"-?(?:0|[1-9]\d{0,14})"):
        return [Reading(cells.cast(pa.int64()))]
    if all_match(cells, PHONE_NUMBER):
        return []
    if readings := _read_bare(cells, ()):
        return readings
    if not all_match(cells, r"\PL*\p{Nd}.{0,8}"):
        return []
    return _read_bare(*_undressed(cells))


def read_plain_decimals(cells: pa.ChunkedArray) -> pa.Array | None:
    """A short cut for the commonest column: decimals as a program writes them, and blanks."""
    first = cells[:_PROBED_CELLS].to_pylist()
    # Three decimals could be thousands, so some cell has to show that the point is a decimal one.
    if not any(re.fullmatch(r"-?\d+\.(\d\d?|\d{4,})", cell or "") for cell in first):
        return None
    if not pc.all(matching(cells, _PLAIN_OR_BLANK)).as_py():
        return None
    values = pc.if_else(pc.equal(cells, ""), None, cells).cast(pa.float64())
    return _whole_if_possible(values.combine_chunks())


def as_written_numbers(cells: pa.StringArray) -> pa.StringArray:
    """For a column that the user calls numbers: without what would mark the cells as codes."""
    cells = pc.replace_substring(cells, "−", "-")
    return pc.replace_substring_regex(cells, r"^\+?(-?)0*(\d)", r"\1\2")


def read_vectors(cells: pa.ChunkedArray) -> pa.FixedSizeListArray | None:
    """Cells such as “[0.1, 0.2]” or “[0.1 0.2]”, as pandas writes lists and arrays."""
    first = cells[:_PROBED_CELLS].to_pylist()
    if any(cell and cell.strip().lower() not in _NO_VECTOR and "[" not in cell for cell in first):
        return None
    lists = []
    for chunk in cells.chunks:
        text = pc.utf8_trim_whitespace(chunk)
        text = pc.if_else(is_one_of(text, _NO_VECTOR), None, text)
        if pc.and_(pc.starts_with(text, "["), pc.ends_with(text, "]")).false_count:
            return None
        spaced = pc.replace_substring(pc.replace_substring(text, ",", " "), "null", "nan")
        words = pc.ascii_split_whitespace(pc.ascii_trim(spaced, "[] \r\n"))
        try:
            lists.append(words.cast(pa.list_(pa.float64())))
        except pa.ArrowInvalid:
            return None
    vectors = as_vectors(pa.concat_arrays(lists))
    return vectors if vectors is not None and vectors.type.list_size > 1 else None


def _read_bare(cells: pa.StringArray, remarks: tuple[str, ...]) -> list[Reading]:
    readings = []
    for mark, thousands in _OTHER_MARK.items():
        if not all_match(cells, _number(mark)):
            continue
        plain = cells
        for old, new in ((thousands, ""), (" ", ""), ("'", ""), (",", ".")):
            if old.encode() in plain.buffers()[2].to_pybytes():
                plain = pc.replace_substring(plain, old, new)
        values = plain.cast(pa.float64())
        if pc.is_inf(values).true_count or _loses_digits(plain, values):
            return []
        comma = ("read with a decimal comma",) if mark == "," else ()
        readings.append(Reading(_whole_if_possible(values), mark, remarks + comma))
    if len(readings) == 2 and readings[0].values.equals(readings[1].values):
        return [Reading(readings[0].values, remarks=remarks)]
    return readings


def _loses_digits(cells: pa.StringArray, values: pa.DoubleArray) -> bool:
    """Whether these are long ids, which a float would round."""
    return bool(pc.max(pc.abs(values)).as_py() >= LARGEST_EXACT_INTEGER) and all_match(
        cells, r"[-+]?\d+"
    )


def _whole_if_possible(values: pa.DoubleArray) -> pa.Array:
    exact = pc.max(pc.abs(values)).as_py() < LARGEST_EXACT_INTEGER
    return values.cast(pa.int64()) if exact and pc.floor(values).equals(values) else values


def _undressed(cells: pa.StringArray) -> tuple[pa.StringArray, tuple[str, ...]]:
    """The bare numbers in “$1,200”, “12 kg”, “(5)”, “5-” and “−5”, if the cells share one unit."""
    plain = pc.utf8_normalize(cells, "NFKC")
    plain = pc.replace_substring(pc.replace_substring_regex(plain, "[−–]", "-"), "’", "'")
    if not all_match(plain, WITH_UNIT):
        return cells, ()
    parts = pc.extract_regex(plain, f"^{WITH_UNIT}$")

    def joined(*names: str) -> pa.StringArray:
        return pc.binary_join_element_wise(*(pc.struct_field(parts, name) for name in names), "")

    units = {unit.strip() for unit in joined("before", "after").drop_null().unique().to_pylist()}
    # A sign may be left off some cells, but “5” among “3 kg” could be in any unit.
    if len(units - {""}) > 1 or ("" in units and any(re.search(r"\w", unit) for unit in units)):
        return cells, ()
    bare = joined("sign", "digits", "close", "end")
    remarks = [f"read as numbers, without the unit {quoted(unit)}" for unit in units - {""}]
    if matching(bare, r".*[-)]").true_count:
        remarks.append("numbers in brackets or with a closing minus read as negative")
        bare = pc.replace_substring_regex(bare, r"^(?:\((.*)\)|(.*)-)$", r"-\1\2")
    return bare, tuple(remarks)
