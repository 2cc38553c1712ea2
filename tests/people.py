"""A small table with a planted fact: the rich buy more wine and visit less."""

import numpy as np
import pandas as pd
import pyarrow as pa

RICH = 50_000


def people_frame(rows=300):
    """Every 25th income is missing."""
    rng = np.random.default_rng(0)
    income = rng.uniform(10_000, 90_000, rows).round()
    rich = income >= RICH
    income[::25] = np.nan
    return pd.DataFrame(
        {
            "name": [f"person {index}" for index in range(rows)],
            "income": income,
            "kids": rng.integers(0, 3, rows),
            "town": pd.Categorical(rng.choice(["Bonn", "Graz", "Oslo"], rows)),
            "joined": pd.Timestamp("2019-01-01") + pd.to_timedelta(rng.integers(0, 999, rows), "D"),
            "wine": rng.normal(100 + 80 * rich, 15),
            "meat": rng.normal(50, 10, rows),
            "visits": rng.normal(8 - 3 * rich, 1),
        }
    )


def people_arrow():
    return pa.Table.from_pandas(people_frame())
