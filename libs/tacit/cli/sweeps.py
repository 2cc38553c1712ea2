"""The command that runs a sweep."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from tacit.cli.options import AsJson, HomeFolder, LabUrl, ProjectName, open_lab
from tacit.errors import TacitError
from tacit.home import DEFAULT_HOME

app = typer.Typer()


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
    url: LabUrl = None,
    project: ProjectName = None,
    as_json: AsJson = False,
) -> None:
    """Run a sweep, and print its models' hyperparameters and metrics."""
    settings = _sweep_settings(config)
    named = settings.pop("experiment", None)
    if (corpus and experiment) or not (corpus or experiment or named):
        raise typer.BadParameter("Say where to run it, with either --corpus or --experiment.")
    kinds = ["advance", "trial", *(["read_corpus"] if corpus else [])]
    with open_lab(home, url, project, *kinds) as lab:
        if corpus:
            chosen = lab.upload_corpus(corpus, text=text, label=label, split=split).experiment()
        else:
            chosen = lab.experiment(experiment or named)
        if triples:
            chosen.import_labels(triples)
        models = chosen.sweep(**settings)
        rows = chosen.frame().loc[[model.id for model in models]]
    if as_json:
        typer.echo(rows.reset_index().to_json(orient="records", indent=2, force_ascii=False))
    else:
        fixed = {name for model in models for name in model.hyperparameters} - {*settings["space"]}
        shown = rows.drop(columns=list(fixed), errors="ignore")
        typer.echo(shown.to_string(index=False, float_format="{:.4g}".format))
    typer.echo(f"The models are in the experiment “{chosen.name}” ({chosen.id}).", err=True)


def _sweep_settings(file: Path) -> dict[str, Any]:
    try:
        settings = json.loads(file.read_bytes())
    except ValueError as error:
        raise TacitError(f"{file} is not JSON: {error}.") from None
    if not isinstance(settings, dict) or not isinstance(settings.get("space"), dict):
        raise TacitError(f'{file} lacks a space, as in {{"space": {{"window": [2, 5]}}}}.')
    return settings | {"wait": True}
