"""To and from pandas, which is imported only when a frame is wanted."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from tacit.errors import TacitError

if TYPE_CHECKING:
    import pandas as pd


def write_parquet(frame: "pd.DataFrame", path: Path) -> None:
    """Write the columns, and any index that has a name. Rows keep their positions."""
    import pandas as pd
    import pyarrow.parquet

    if not isinstance(frame, pd.DataFrame):
        raise TacitError(f"A table is a path or a pandas DataFrame, not {type(frame).__name__}.")
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = [" ".join(map(str, n)).strip() if isinstance(n, tuple) else str(n) for n in frame]
    columns = [_column(series) for _, series in frame.items()]
    pyarrow.parquet.write_table(pa.table(columns, names), path, write_statistics=False)


def _column(series: "pd.Series[Any]") -> pa.Array:
    try:
        return pa.array(series)
    except (pa.ArrowException, OverflowError):
        # Arrow has no type for a column that mixes numbers and text.
        return pa.array(series.astype("string"))


def frame_of(table: pa.Table) -> "pd.DataFrame":
    frame: pd.DataFrame = table.to_pandas(date_as_object=False)
    return frame


def frame_from(records: Sequence[dict[str, Any]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame.from_records(records, columns=list(columns))
