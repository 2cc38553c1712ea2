"""Read dates, with or without a time of day."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.assembly import date_or_timestamp
from tacit_engine.tables.cells.readings import Convention, Reading
from tacit_engine.tables.cells.strings import all_match, matching

_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d[-.]\d\d[-.]\d\d"
    r"|\d\d?[-. ]*[A-Za-z]{3,9}[-., ]*\d\d(?:\d\d)?|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
)
ANY_DATE = (
    rf"(?P<day>{_DAY})(?:(?:T|,? +)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:\.\d+)?))? ?(?P<half>[AaPp][Mm])?"
    r" ?(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?)?"
)
_FORMATS: dict[Convention | None, tuple[str, ...]] = {
    None: ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y"),
    "day_first": ("%d %m %Y", "%d %m %y"),
    "month_first": ("%m %d %Y", "%m %d %y"),
}
_MICROSECONDS = 1_000_000
_DATE_NAME = re.compile(r"(?i:(?<![a-z])(date|datum|day\b|birth|born)|(ed|[_ ](at|on))$)|Date")
_SERIAL_1970 = 25_569
_SERIAL_DAYS = range(10_000, 60_000)
"""A spreadsheet's numbers for the days from 1927 to 2064."""


def read_dates(cells: pa.StringArray) -> list[Reading]:
    """A reading for each order of day and month under which every cell is a date."""
    if not all_match(cells, ANY_DATE):
        return []
    parts = pc.extract_regex(cells, f"^{ANY_DATE}$")
    days = pc.struct_field(parts, "day").dictionary_encode()
    words = pc.replace_substring_regex(days.dictionary, r"(\d+|[A-Za-z]+)[-/., ]*", r"\1 ")
    words = pc.replace_substring(pc.ascii_lower(words), "sept ", "sep ")
    words = pc.utf8_rtrim_whitespace(words).to_pandas()
    clock, remarks = _time_of_day(parts)

    readings = []
    for order, formats in _FORMATS.items():
        midnights = _midnights(words, _FORMATS[None] + formats if order else formats)
        if midnights.null_count:
            continue
        moments = date_or_timestamp(pc.add(midnights.take(days.indices), clock))
        if order is None:
            return [Reading(moments, remarks=remarks)]
        remark = f"dates read with the {order.replace('_', ' ')}"
        readings.append(Reading(moments, order, (remark, *remarks)))
    if len(readings) == 2 and readings[0].values.equals(readings[1].values):
        return [Reading(readings[0].values, remarks=remarks)]
    return readings


def as_written_dates(cells: pa.StringArray) -> pa.StringArray:
    """For a column that the user calls dates: 20240131, 2024-01, 2024 and 45322 in ISO form."""
    is_serial = matching(cells, r"\d{5}(?:\.\d+)?")
    days = pc.if_else(is_serial, cells, None).cast(pa.float64())
    seconds = pc.round(pc.multiply(pc.subtract(days, _SERIAL_1970), 86_400)).cast(pa.int64())
    cells = pc.coalesce(seconds.cast(pa.timestamp("s")).cast(pa.string()), cells)
    for short, whole in (
        (r"(\d{4})(\d\d)(\d\d)", r"\1-\2-\3"),
        (r"(\d{4})[-/](\d\d?)", r"\1-\2-01"),
        (r"(\d{4})", r"\1-01-01"),
    ):
        cells = pc.replace_substring_regex(cells, f"^{short}$", whole)
    return cells


def may_be_serial_dates(name: str, values: pa.Array) -> bool:
    """Whether a column that is named as a date holds a spreadsheet's day numbers instead."""
    is_number = pa.types.is_integer(values.type) or pa.types.is_floating(values.type)
    if not is_number or not _DATE_NAME.search(name):
        return False
    return all(int(end.as_py() or 0) in _SERIAL_DAYS for end in pc.min_max(values).values())


def _midnights(words: "pd.Series[str]", formats: tuple[str, ...]) -> pa.TimestampArray:
    """Each day by the first format that fits it, or null. Arrow's parser accepts 31 February."""
    found = pa.nulls(len(words), pa.timestamp("us"))
    for spelling in formats:
        parsed = pd.to_datetime(words, format=spelling, errors="coerce")
        found = pc.coalesce(found, pa.array(parsed).cast(found.type))
        if found.null_count == 0:
            break
    return found


def _time_of_day(parts: pa.StructArray) -> tuple[pa.DurationArray, tuple[str, ...]]:
    def number(name: str) -> pa.DoubleArray:
        digits = pc.struct_field(parts, name)
        return pc.if_else(pc.equal(digits, ""), "0", digits).cast(pa.float64())

    hour, minute, second = (
        number(name).to_numpy(zero_copy_only=False) for name in ("hour", "minute", "second")
    )
    half = pc.ascii_lower(pc.struct_field(parts, "half"))
    is_am, is_pm = (pc.equal(half, name).to_numpy(zero_copy_only=False) for name in ("am", "pm"))
    hour = hour + 12 * (is_pm & (hour < 12)) - 12 * (is_am & (hour == 12))

    zones = pc.struct_field(parts, "zone").dictionary_encode()
    offsets = [_minutes_east(zone) for zone in zones.dictionary.to_pylist()]
    remarks: tuple[str, ...] = ()
    if len(set(offsets)) > 1:
        minute = minute - pa.array(offsets).take(zones.indices).to_numpy()
        remarks = ("times in several zones converted to UTC",)
    elif any(offsets):
        remarks = ("times read as written, without their zone",)
    ticks = ((hour * 60 + minute) * 60 + second) * _MICROSECONDS
    return pa.array(ticks.round().astype("timedelta64[us]")), remarks


def _minutes_east(zone: str) -> int:
    if not zone.startswith(("+", "-")):
        return 0
    digits = zone[1:].replace(":", "").ljust(4, "0")
    return int(f"{zone[0]}1") * (60 * int(digits[:2]) + int(digits[2:]))
