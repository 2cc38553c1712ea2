"""The `tacit` command: a thin layer on the client."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import tacit
from tacit.home import DEFAULT_HOME, Home
from tacit.study import Method

app = typer.Typer(
    help="Tell an embedding what you know, and see whether the data agrees.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

File = Annotated[Path, Argument(help="A CSV, TSV or Parquet file.", exists=True, dir_okay=False)]
HomeFolder = Annotated[Path, Option(envvar="TACIT_HOME", help="The folder that keeps your work.")]
DateOrder = Annotated[
    Literal["day_first", "month_first"] | None, Option(help="How to read a date like 03/04/2020.")
]
DecimalMark = Annotated[Literal[".", ","] | None, Option(help="How to read a number like 1,234.")]


@app.command()
def up(
    port: Annotated[
        int | None, Option(min=0, max=65535, help="By default 8470, or any if that is taken.")
    ] = None,
    home: HomeFolder = Path(DEFAULT_HOME),
) -> None:
    """Start the workbench on this machine, and print its sign-in link."""
    from tacit.launcher import serve

    folder = Home(home)

    def announce(url: str) -> None:
        state = "running (Ctrl-C stops it)" if folder.lock.is_locked else "running already"
        typer.echo(f"Tacit is {state}. Open {url}/sign-in?token={folder.token()}")

    serve(folder, port, warm=True, announce=announce)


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


@app.command()
def sweep(
    config: Annotated[
        Path,
        Argument(help="A sweep's JSON, as the web form writes it.", exists=True, dir_okay=False),
    ],
    experiment: Annotated[
        str | None, Option(help="The id of the experiment to run in, instead of the file's.")
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        Option(exists=True, help="Start a new experiment on this file or folder; repeatable."),
    ] = None,
    text: Annotated[str | None, Option(help="The corpus's column of documents.")] = None,
    label: Annotated[str | None, Option(help="The corpus's column of classes.")] = None,
    split: Annotated[str | None, Option(help="The corpus's column of train and test.")] = None,
    triples: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Labelled pairs or triples to add.")
    ] = None,
    home: HomeFolder = Path(DEFAULT_HOME),
) -> None:
    """Run a sweep, and print its models' hyperparameters and metrics as JSON."""
    settings = _sweep_settings(config)
    named = settings.pop("experiment", None)
    if (corpus and experiment) or not (corpus or experiment or named):
        raise typer.BadParameter("Say where to run it, with either --corpus or --experiment.")
    with tacit.local(home, warm=False) as lab:
        if corpus:
            chosen = lab.upload_corpus(corpus, text=text, label=label, split=split).experiment()
        else:
            chosen = lab.experiment(experiment or named)
        if triples:
            chosen.import_labels(triples)
        models = chosen.sweep(**settings)
        rows = chosen.frame().loc[[model.id for model in models]].reset_index()
    typer.echo(rows.to_json(orient="records", indent=2, force_ascii=False))
    typer.echo(f"The models are in the experiment “{chosen.name}” ({chosen.id}).", err=True)


def _sweep_settings(file: Path) -> dict[str, Any]:
    try:
        settings = json.loads(file.read_bytes())
    except ValueError as error:
        raise tacit.TacitError(f"{file} is not JSON: {error}.") from None
    if not isinstance(settings, dict) or not isinstance(settings.get("space"), dict):
        raise tacit.TacitError(f'{file} lacks a space, as in {{"space": {{"window": [2, 5]}}}}.')
    return settings | {"wait": True}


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


def main() -> None:
    try:
        app()
    except (tacit.TacitError, OSError) as error:
        sys.exit(f"Error: {error}")
