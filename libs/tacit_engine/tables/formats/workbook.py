"""Read a sheet of an Excel or OpenDocument workbook, with calamine."""

from contextlib import suppress
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion
from tacit_engine.tables.assembly import Columns
from tacit_engine.tables.cells.grid import grid_of
from tacit_engine.tables.cells.layout import table_among
from tacit_engine.tables.cells.parsing import parsed
from tacit_engine.tables.formats.sheets import chosen_sheet
from tacit_engine.tables.limits import check_shape
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.params import ReadOptions


def read_workbook(path: Path, options: ReadOptions, notes: Notes, progress: Progress) -> Columns:
    notes.facts["format"] = "workbook"
    progress(0, "Opening the workbook")
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _sheet(workbook, options.sheet, notes)
    except PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without it.") from error
    except CalamineError as error:
        raise InputError(
            f"This file cannot be read as a workbook ({error}). If it is a zip of several files, "
            "upload the table alone. Otherwise, save it again as .xlsx or CSV."
        ) from error
    first_row, first_column = sheet.start or (0, 0)
    check_shape(sheet.total_height, sheet.width)
    # With the empty rows above the data, rows have the numbers that the spreadsheet shows.
    rows = sheet.to_python()
    rows[:0] = [[] for _ in range(first_row)]
    # A merged cell shows its value beside all its rows, but only the first row holds it.
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            if first_row <= top and 0 <= (column := left - first_column) < sheet.width:
                for row in rows[top + 1 : bottom + 1]:
                    row[column] = rows[top][column]
    cells = table_among(grid_of(rows, portion(progress, 0.3, 0.7)), options, notes)
    return parsed(cells, options, notes, portion(progress, 0.7, 1))


def _sheet(workbook: CalamineWorkbook, wanted: str | None, notes: Notes) -> CalamineSheet:
    """By default, the first visible sheet that has more than one row and more than one column."""
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise InputError("The workbook has no sheet of cells. Save the table in one.")
    names = [each.name for each in sheets]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    for name in visible if wanted is None else ():
        sheet = _loaded(workbook, name)
        if sheet.height > 1 and sheet.width > 1:
            chosen_sheet(names, None, name, notes)
            return sheet
    name = chosen_sheet(names, wanted, (visible or names)[0], notes)
    return _loaded(workbook, name)


def _loaded(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    with suppress(MergedCellsNotSupported):
        return workbook.get_sheet_by_name(name, load_merged_cells=True)
    return workbook.get_sheet_by_name(name, load_merged_cells=False)
