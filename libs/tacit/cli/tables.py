"""The commands that read a table."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import tacit
from tacit.study import Method

app = typer.Typer()

File = Annotated[Path, Argument(help="A CSV, TSV or Parquet file.", exists=True, dir_okay=False)]
DateOrder = Annotated[
    Literal["day_first", "month_first"] | None, Option(help="How to read a date like 03/04/2020.")
]
DecimalMark = Annotated[Literal[".", ","] | None, Option(help="How to read a number like 1,234.")]


@app.command()
def inspect(file: File, date_order: DateOrder = None, decimal_mark: DecimalMark = None) -> None:
    """Print a table's shape, column types and statistics as JSON."""
    with _scratch_lab("ingest") as lab:
        table = lab.upload_table(file, date_order=date_order, decimal_mark=decimal_mark)
    columns = [
        {key: value for key, value in column.items() if value not in (None, [])}
        for column in table.profile
    ]
    shape = {"n_rows": table.n_rows, "n_columns": len(columns)}
    report = shape | {"columns": columns, "notes": table.notes}
    typer.echo(json.dumps(report, indent=2, ensure_ascii=False))


@app.command()
def embed(
    file: File,
    features: Annotated[
        list[str] | None,
        Option(
            "--features",
            "-f",
            help="Columns to embed: a name, a list with commas, or a pattern like 'Mnt*'. "
            "By default, the table's measurements.",
        ),
    ] = None,
    split: Annotated[str | None, Option(help="The attribute that defines the classes.")] = None,
    edge: Annotated[list[float] | None, Option(help="Cut the attribute here; repeatable.")] = None,
    groups: Annotated[int | None, Option(help="Let K-means make this many classes.")] = None,
    clr: Annotated[float, Option(min=0, max=1, help="How much the classes count.")] = 0,
    method: Method = "umap",
    seed: int = 0,
    embedding: Annotated[bool, Option(help="Add the embedding's coordinates.")] = False,
    out: Annotated[
        Path | None, Option("--out", "-o", dir_okay=False, help="By default, standard output.")
    ] = None,
    date_order: DateOrder = None,
    decimal_mark: DecimalMark = None,
) -> None:
    """Write each row with its class and its place in the picture, as CSV."""
    if not split and (edge or groups):
        raise typer.BadParameter("--edge and --groups need --split.")
    if out and out.exists() and out.samefile(file):
        raise typer.BadParameter("--out would overwrite the table. Name another file.")
    with _scratch_lab("ingest", "project") as lab, TemporaryDirectory() as folder:
        table = lab.upload_table(file, date_order=date_order, decimal_mark=decimal_mark)
        offered = [each["name"] for each in table.profile if each["role"] == "feature"]
        chosen = _matching(features, table) if features else [c for c in offered if c != split]
        study = table.study(chosen)
        if split:
            study.split(split, edges=edge, groups=groups)
        view = study.project(clr, seed, method)
        remarks = [f"Embedded {view.n_rows:,} of {table.n_rows:,} rows by {len(chosen)} features."]
        remarks += [*view.notes, view.evidence.summary] if split else view.notes
        view.export(out or Path(folder, "out"), embedding=embedding)
        if not out:
            with Path(folder, "out").open(encoding="utf-8-sig", newline="") as written:
                shutil.copyfileobj(written, sys.stdout)
    typer.echo("\n".join(remarks), err=True)


def _matching(wanted: list[str], table: tacit.Table) -> list[str]:
    """The columns that were named. What matches none is kept, for the server to refuse by name."""
    names = []
    for each in wanted:
        if each in table.columns:
            names.append(each)
            continue
        for pattern in map(str.strip, each.split(",")):
            names += [name for name in table.columns if fnmatchcase(name, pattern)] or [pattern]
    return list(dict.fromkeys(names))


@contextmanager
def _scratch_lab(*kinds: str) -> Iterator[tacit.Lab]:
    """The workers for these kinds of job start beside the server, not after it."""
    with TemporaryDirectory() as home, tacit.local(home, warm=list(kinds)) as lab:
        yield lab
