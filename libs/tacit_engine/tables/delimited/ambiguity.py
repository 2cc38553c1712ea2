"""Choose between two readings of a column, or ask the user to."""

from collections.abc import Mapping, Set

import pyarrow as pa

from tacit_engine.tables.delimited.dialect import Dialect
from tacit_engine.tables.delimited.readings import Convention, Reading, Readings
from tacit_engine.tables.notes import Notes, quoted
from tacit_engine.tables.params import AmbiguityError, ReadOptions

_MEANINGS: dict[Convention | None, tuple[str, str]] = {
    ".": ("decimal_mark", "Decimal point (1,234.5)"),
    ",": ("decimal_mark", "Decimal comma (1.234,5)"),
    "day_first": ("date_order", "Day first (31/12/2020)"),
    "month_first": ("date_order", "Month first (12/31/2020)"),
}
"""The option that selects each convention, and the label of that choice."""


def settle(
    columns: Mapping[str, Readings], options: ReadOptions, dialect: Dialect, notes: Notes
) -> dict[str, pa.Array]:
    """Each column's values: by the user's choice, or else as the file's other columns are read."""
    chosen = {options.decimal_mark, options.date_order}
    shown = {
        each.candidates[0].convention for each in columns.values() if len(each.candidates) == 1
    }
    settled = {}
    for name, readings in columns.items():
        # A file that separates with commas has no other use for a point.
        usual = {"."} if dialect.separator == "," and "." in readings.example else set()
        reading = _only_fit(readings, chosen, shown, usual)
        if reading is None:
            raise _question(name, readings, options)
        for remark in reading.remarks:
            notes.about(name, remark)
        settled[name] = reading.values
    return settled


def _only_fit(readings: Readings, *clues: Set[str | None]) -> Reading | None:
    """The one reading, or the one picked by the first clue that picks just one."""
    if len(readings.candidates) == 1:
        return readings.candidates[0]
    for conventions in clues:
        fitting = [each for each in readings.candidates if each.convention in conventions]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _question(name: str, readings: Readings, options: ReadOptions) -> AmbiguityError:
    choices = []
    for reading in readings.candidates:
        option, label = _MEANINGS[reading.convention]
        choices.append((label, options.model_copy(update={option: reading.convention})))
    doubt = (
        "could have the day or the month first, and no date in the column settles it. "
        "Choose the date order."
        if option == "date_order"
        else "could have a decimal mark or a thousands mark, and no number in the file settles it. "
        "Choose the decimal mark."
    )
    return AmbiguityError(f"In {quoted(name)}, {quoted(readings.example)} {doubt}", choices)
