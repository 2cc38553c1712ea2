"""Choose one of the tables in a file that holds several."""

from collections.abc import Sequence

from tacit_engine.errors import InputError
from tacit_engine.tables.notes import Notes, all_quoted, quoted


def chosen_sheet(sheets: Sequence[str], wanted: str | None, default: str, notes: Notes) -> str:
    if wanted is not None and wanted not in sheets:
        raise InputError(f"The file has no sheet {quoted(wanted)}. It has {all_quoted(sheets)}.")
    sheet = default if wanted is None else wanted
    notes.facts |= {"sheets": sheets, "sheet": sheet}
    if wanted is None and (others := [name for name in sheets if name != sheet]):
        notes.add(f"Read {quoted(sheet)}. The file also has {all_quoted(others)}.")
    return sheet
