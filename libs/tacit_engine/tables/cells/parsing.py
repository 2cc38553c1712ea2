"""Give columns of text their types. Where one can be read in two ways, choose or ask the user."""

from collections.abc import Set

import pyarrow as pa

from tacit_engine.progress import Progress, silent
from tacit_engine.tables.assembly import LARGE_TABLE_CELLS, Columns
from tacit_engine.tables.cells.dates import may_be_serial_dates
from tacit_engine.tables.cells.inference import infer
from tacit_engine.tables.cells.readings import Convention, Reading, Readings
from tacit_engine.tables.limits import check_shape
from tacit_engine.tables.notes import Notes, quoted
from tacit_engine.tables.parallel import by_column
from tacit_engine.tables.params import AmbiguityError, ReadOptions

_MEANINGS: dict[Convention | None, tuple[str, str]] = {
    ".": ("decimal_mark", "Decimal point (1,234.5)"),
    ",": ("decimal_mark", "Decimal comma (1.234,5)"),
    "day_first": ("date_order", "Day first (31/12/2020)"),
    "month_first": ("date_order", "Month first (12/31/2020)"),
}
"""The option that selects each convention, and the label of that choice."""


def parsed(
    cells: dict[str, pa.ChunkedArray],
    options: ReadOptions,
    notes: Notes,
    progress: Progress = silent,
) -> Columns:
    """Each column is taken out of `cells`, which frees its text as soon as it has a type."""
    names, rows = [*cells], max(map(len, cells.values()), default=0)
    check_shape(rows, len(names))
    narrow = rows * len(names) > LARGE_TABLE_CELLS
    columns = by_column(
        lambda name: infer(name, cells.pop(name), options, narrow=narrow),
        names,
        lambda done: progress(done, "Finding column types"),
    )

    chosen = {options.decimal_mark, options.date_order}
    shown = {
        each.candidates[0].convention for each in columns.values() if len(each.candidates) == 1
    }
    settled = {}
    for name, readings in columns.items():
        # A file that separates with commas, or spaces, is seldom one that groups digits by points.
        is_point = notes.facts.get("separator") in (",", " ") and "." in readings.example
        reading = _only_fit(readings, chosen, shown, {"."} if is_point else set())
        if reading is None:
            raise _question(name, readings, options)
        for remark in reading.remarks:
            notes.about(name, remark)
        if name not in options.types and may_be_serial_dates(name, reading.values):
            notes.about(name, "read as numbers; if they are dates, choose that type")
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
