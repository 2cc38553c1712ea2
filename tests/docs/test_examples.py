"""Run each page's examples in order, in a folder of stand-ins and against a real server."""

import json
import os
import re
import shutil
import subprocess
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection.projector import Projector
from tacit_engine.tables.features import feature_matrix
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.reading import read_corpus
from tacit_engine.words.scoring import metrics
from tacit_engine.words.training.trainer import train
from tests.commands import TACIT
from tests.deployments import Embedded
from tests.docs.pages import PAGES
from tests.docs.stand_ins import customers, write_stand_ins
from tests.lab.servers import program

# These install, start a service or take minutes. Any other shell block must run.
NOT_HERE = re.compile(r"\b(make|pip|apt-get|docker|python -m|tacit (up|api|worker))\b")
SHOWN_ONLY = {"json", "tsv", "yaml", "text"}
A_LAB = "https://tacit.example.org"


def runs(block):
    return block.language == "python" or (
        block.language == "sh" and not NOT_HERE.search(block.code)
    )


WITH_EXAMPLES = [page for page in PAGES.values() if any(map(runs, page.blocks))]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Embedded(tmp_path_factory.mktemp("reader") / ".tacit", warm=False) as server:
        yield server


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    write_stand_ins(folder := tmp_path_factory.mktemp("stand-ins"))
    return folder


@pytest.fixture(scope="module")
def engine(stand_ins):
    """The pages on the engine show a few lines from the middle of its code."""
    table = pa.Table.from_pandas(customers().assign(MntFruits=lambda frame: frame.visits))
    rows = np.arange(len(table))
    features = feature_matrix(table, ["MntWines", "MntFruits"], rows, "standard")
    corpus, _ = read_corpus([("imdb.csv.gz", stand_ins / "imdb.csv.gz")], CorpusOptions())
    parts = (feature_matrix, KnowledgeNetwork, Projector, train, Hyperparameters)
    return (
        vars(metrics)
        | {part.__name__: part for part in parts}
        | {
            "table": table,
            "rows": rows,
            "labels": table["Kidhome"].to_numpy().astype(np.int32),
            "network": KnowledgeNetwork.fit(features),
            "corpus": corpus,
        }
    )


@pytest.fixture
def names(server, stand_ins, tmp_path, monkeypatch):
    """A page's variables. Its reader has the server running in their home."""
    monkeypatch.chdir(shutil.copytree(stand_ins, tmp_path / "work"))
    monkeypatch.delenv("TACIT_HOME", raising=False)
    monkeypatch.setenv("HOME", str(server.home.parent))
    monkeypatch.setenv("PATH", str(TACIT.parent), prepend=os.pathsep)
    monkeypatch.setenv("TACIT_URL", server.url)
    monkeypatch.setenv("TACIT_TOKEN", server.token)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(metrics, "REGISTRY", dict(metrics.REGISTRY))
    yield (names := {})
    if "lab" in names:
        names["lab"].close()


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=str)
def test_the_examples_run(page, server, names, request):
    for block in page.blocks:
        if block.file_name:
            Path(block.file_name).write_text(block.code)
    for language, group in groupby(filter(runs, page.blocks), lambda block: block.language):
        code = ""
        for block in group:  # Each on its own lines, so that errors point into the page.
            code += "\n" * (block.line - code.count("\n")) + block.code.replace(A_LAB, server.url)
        if language == "sh":
            for name in set(re.findall(r"\b(curl|jq)\b", code)):
                program(name)
            strict = "set -euo pipefail; shopt -s inherit_errexit;"
            subprocess.run(["bash", "-c", strict + code, page.path], check=True)
        else:
            if not re.search(r"(?m)^import tacit$", page.text):
                names |= request.getfixturevalue("engine")
            exec(compile(code, page.path, "exec"), names)


@pytest.mark.parametrize("page", PAGES.values(), ids=str)
def test_no_example_escapes_for_want_of_a_language(page):
    for block in page.blocks:
        assert block.language in {"python", "sh", *SHOWN_ONLY}, f"line {block.line}"
        if block.language == "json":
            json.loads(block.code)
