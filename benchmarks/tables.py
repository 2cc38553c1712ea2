"""Time the upload and reading of generated tables, in each format.

    python benchmarks/tables.py [SCALE]

At a scale of 5, the long CSV file has 5 million rows and over 2 GB.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

import tacit

RANDOM = np.random.default_rng(0)
WRITERS: dict[str, Callable[[pd.DataFrame, Path], object]] = {
    "csv": lambda frame, path: pyarrow.csv.write_csv(pa.table(frame), path),
    "parquet": lambda frame, path: frame.to_parquet(path),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "xlsx": lambda frame, path: frame.to_excel(path, index=False),
}


def mixed(rows: int, numbers: int) -> pd.DataFrame:
    frame = pd.DataFrame(RANDOM.normal(50, 20, (rows, numbers)).round(5)).add_prefix("x")
    return frame.assign(town=RANDOM.choice(["Köln", "Paris, TX", "Oslo"], rows))


def embeddings(rows: int) -> pd.DataFrame:
    return mixed(rows, 1).assign(v=[*RANDOM.normal(size=(rows, 384)).astype(np.float32)])


def main(scale: float) -> None:
    cases = [
        ("Small", mixed(1_000, 9), ["csv", "xlsx"]),
        ("Medium", mixed(50_000, 19), ["csv", "jsonl", "xlsx"]),
        ("Long", mixed(int(1_000_000 * scale), 49), ["csv", "parquet"]),
        ("Wide", mixed(200, 9_999), ["csv", "parquet"]),
        ("Embeddings", embeddings(20_000), ["parquet", "jsonl"]),
    ]
    print("| Table | Format | MB | Seconds |\n|---|---|---|---|")
    with TemporaryDirectory() as folder, tacit.local(Path(folder, "home"), warm=["ingest"]) as lab:
        lab.upload_table(mixed(10, 2))
        for name, frame, formats in cases:
            for ending in formats:
                WRITERS[ending](frame, path := Path(folder, f"table.{ending}"))
                start = time.perf_counter()
                table = lab.upload_table(path)
                seconds, size = time.perf_counter() - start, path.stat().st_size / 1e6
                shape = f"{table.n_rows:,} × {len(table.columns):,}"
                print(f"| {name}, {shape} | {ending} | {size:,.1f} | {seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
