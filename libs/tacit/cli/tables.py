"""The commands that read a table."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer
from typer import Argument, Option

import tacit
from tacit import choices
from tacit.cli.options import AsJson, LabUrl, ProjectName, open_lab, print_json

app = typer.Typer()


def _reading(help: str, *names: str) -> Any:
    return Option(*names, help=help, rich_help_panel="Reading the file")


File = Annotated[
    Path,
    Argument(help="A CSV, Excel, Parquet, JSON or NumPy file.", exists=True, dir_okay=False),
]
Sheet = Annotated[str | None, _reading("The sheet to read.")]
Encoding = Annotated[str | None, _reading("Such as utf_8 or cp1250.")]
Separator = Annotated[str | None, _reading("One character, or tab or space.")]
HeaderRow = Annotated[int | None, _reading("The row of column names, from 1; 0 if there is none.")]
AllRows = Annotated[bool, _reading("Keep rows of units, totals and footnotes.", "--all-rows")]
Missing = Annotated[list[str] | None, _reading("A value that means missing; repeatable.")]
Types = Annotated[
    list[str] | None, _reading("COLUMN=number, category, date or text; repeatable.", "--type")
]
DateOrder = Annotated[choices.DateOrder | None, _reading("How to read a date like 03/04/2020.")]
DecimalMark = Annotated[choices.DecimalMark | None, _reading("How to read a number like 1,234.")]


@app.command()
def inspect(
    context: typer.Context,
    file: File,
    sheet: Sheet = None,
    encoding: Encoding = None,
    separator: Separator = None,
    header_row: HeaderRow = None,
    all_rows: AllRows = False,
    missing: Missing = None,
    types: Types = None,
    date_order: DateOrder = None,
    decimal_mark: DecimalMark = None,
    url: LabUrl = None,
    project: ProjectName = None,
    as_json: AsJson = False,
) -> None:
    """Print a table's shape, column types and statistics as JSON.

    Notes on how it was read go to standard error, or with --json into the same document.
    """
    with _uploaded(file, context.params, url, project, "ingest") as table:
        columns = [
            {key: value for key, value in column.items() if value not in (None, [])}
            for column in table.profile
        ]
    report = {"n_rows": table.n_rows, "n_columns": len(columns), "columns": columns}
    print_json(report | table.understood if as_json else report)
    for note in () if as_json else table.notes:
        typer.echo(note, err=True)


@app.command()
def embed(
    context: typer.Context,
    file: File,
    features: Annotated[
        list[str] | None,
        Option(
            "--features",
            "-f",
            help="Columns to embed: a name, a vector's name, a list with commas, or a pattern "
            "like 'Mnt*'. By default, the table's measurements.",
        ),
    ] = None,
    scaling: Annotated[choices.Scaling, Option(help="cosine suits embeddings.")] = "standard",
    split: Annotated[str | None, Option(help="The attribute that defines the classes.")] = None,
    edge: Annotated[list[float] | None, Option(help="Cut the attribute here; repeatable.")] = None,
    groups: Annotated[int | None, Option(help="Let K-means make this many classes.")] = None,
    tree: Annotated[
        Path | None, Option(help="A saved knowledge tree.", exists=True, dir_okay=False)
    ] = None,
    clr: Annotated[float, Option(min=0, max=1, help="How much the classes count.")] = 0,
    method: choices.Method = "umap",
    seed: int = 0,
    embedding: Annotated[bool, Option(help="Add the embedding's coordinates.")] = False,
    out: Annotated[
        Path | None, Option("--out", "-o", dir_okay=False, help="By default, standard output.")
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    separator: Separator = None,
    header_row: HeaderRow = None,
    all_rows: AllRows = False,
    missing: Missing = None,
    types: Types = None,
    date_order: DateOrder = None,
    decimal_mark: DecimalMark = None,
    url: LabUrl = None,
    project: ProjectName = None,
    as_json: AsJson = False,
) -> None:
    """Write each row with its class and its place in the picture, as CSV.

    With --json, print a report instead, which holds the points unless --out takes them.
    """
    from tacit.trees import read_tree

    if not split and (edge or groups):
        raise typer.BadParameter("--edge and --groups need --split.")
    if split and tree:
        raise typer.BadParameter("Give --split or --tree, not both.")
    if out and out.exists() and any(given and out.samefile(given) for given in (file, tree)):
        raise typer.BadParameter("--out would overwrite an input. Name another file.")
    with _uploaded(file, context.params, url, project, "ingest", "project", "export") as table:
        known = read_tree(tree)["attributes"] if tree else [split]
        offered = [each["name"] for each in table.profile if each["role"] == "feature"]
        chosen = _matching(features, table) if features else [c for c in offered if c not in known]
        study = table.study(chosen, scaling=scaling)
        if split:
            study.split(split, edges=edge, groups=groups)
        if tree:
            study.apply_tree(tree)
        view = study.project(clr, seed, method)
        notes = [*table.notes, *view.notes, *([view.evidence.summary] if split or tree else [])]
        report = {"n_rows": view.n_rows, "features": study.features, "notes": notes}
        if out:
            view.export(out, embedding=embedding)
        elif as_json:
            report["points"] = _points(view, embedding=embedding)
        else:
            _print_csv(view, embedding=embedding)
    if as_json:
        print_json(report)
    else:
        done = (
            f"Embedded {view.n_rows:,} of {table.n_rows:,} rows by {len(study.features)} features."
        )
        typer.echo("\n".join([done, *notes]), err=True)


@contextmanager
def _uploaded(
    file: Path, given: dict[str, Any], url: str | None, project: str | None, *kinds: str
) -> Iterator["tacit.Table"]:
    """The table, for the length of a block."""
    options = {name: given[name] for name in choices.ReadOptions.__optional_keys__}
    separator = options["separator"]
    options["separator"] = {"tab": "\t", "\\t": "\t", "space": " "}.get(separator, separator)
    if not all("=" in pair for pair in options["types"] or ()):
        raise typer.BadParameter("Write --type as COLUMN=TYPE, such as zip=category.")
    options["types"] = dict(pair.rsplit("=", 1) for pair in options["types"] or ())
    with TemporaryDirectory() as home, open_lab(Path(home), url, project, *kinds) as lab:
        table = lab.upload_table(file, **options)
        try:
            yield table
        finally:
            table.delete()


def _matching(wanted: list[str], table: "tacit.Table") -> list[str]:
    """The columns that were named. What matches none is kept, for the server to judge."""
    names = []
    for each in wanted:
        for pattern in [each] if each in table.columns else map(str.strip, each.split(",")):
            found = [name for name in table.columns if fnmatchcase(name, pattern)]
            names += found if found and pattern not in table.columns else [pattern]
    return names


def _points(view: "tacit.View", *, embedding: bool) -> list[dict[Any, Any]]:
    frame = view.frame().reset_index(names="row")
    if embedding:
        frame["embedding"] = view.embedding().tolist()
    return frame.to_dict("records")


def _print_csv(view: "tacit.View", *, embedding: bool) -> None:
    with TemporaryDirectory() as folder:
        view.export(path := Path(folder, "out"), embedding=embedding)
        with path.open(encoding="utf-8-sig", newline="") as written:
            shutil.copyfileobj(written, sys.stdout)
