"""To and from pandas. It and Arrow are imported only when a frame is wanted."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tacit.errors import TacitError

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


def write_table(source: object, path: Path) -> None:
    """Write a pandas DataFrame, a NumPy array, or whatever speaks Arrow, as Polars does."""
    import numpy as np
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet

    if isinstance(source, np.ndarray) and not (source.dtype.hasobject or np.ma.isMA(source)):
        with path.open("wb") as file:
            np.save(file, source)
    elif isinstance(source, np.ndarray | pd.Series | pd.DataFrame):
        write_parquet(pd.DataFrame(source), path)
    elif hasattr(source, "__arrow_c_stream__"):
        pyarrow.parquet.write_table(pa.table(source), path, write_statistics=False)
    else:
        kind = type(source).__name__
        raise TacitError(f"A table is a path, a DataFrame or a NumPy array, not {kind}.")


def write_parquet(frame: "pd.DataFrame", path: Path) -> None:
    """Write the columns, and the index unless it only numbers the rows, which keep their order."""
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet

    if not isinstance(frame, pd.DataFrame):
        raise TacitError(f"A table is a path or a pandas DataFrame, not {type(frame).__name__}.")
    if frame.empty:
        raise TacitError("The DataFrame is empty. A table needs at least one row and one column.")
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    names = [" ".join(map(str, n)).strip() if isinstance(n, tuple) else str(n) for n in frame]
    columns = [_column(series) for _, series in frame.items()]
    pyarrow.parquet.write_table(pa.table(columns, names), path, write_statistics=False)


def _column(series: "pd.Series[Any]") -> "pa.Array":
    import pandas as pd
    import pyarrow as pa

    if isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy())
    # Parquet gives back only strings as categories, and would part an interval into its ends.
    if isinstance(series.dtype, pd.CategoricalDtype | pd.IntervalDtype):
        categorical = series.astype("category").cat
        levels = pa.array([str(level) for level in categorical.categories], pa.string())
        codes = categorical.codes.to_numpy()
        return levels.take(pa.array(codes, mask=codes < 0)).dictionary_encode()
    try:
        return pa.array(series)
    except (pa.ArrowException, OverflowError):
        # Arrow has no type for a column that mixes numbers and text.
        return pa.array(series.astype("string"))


def frame_of(table: "pa.Table") -> "pd.DataFrame":
    """Integers get 64 bits. A large table's travel in fewer, where arithmetic would wrap around."""
    import pyarrow as pa

    fields = [f.with_type(pa.int64()) if pa.types.is_integer(f.type) else f for f in table.schema]
    frame: pd.DataFrame = table.cast(pa.schema(fields)).to_pandas(date_as_object=False)
    return frame


def frame_from(records: Sequence[dict[str, Any]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame({name: [record[name] for record in records] for name in columns})
