import base64
import json
import re
import zlib
from html import unescape
from xml.etree import ElementTree

import nbformat
import pandas as pd
from nbclient import NotebookClient

from tacit.notebook import cards
from tacit_engine.row_set import RowSet
from tests.experiment.samples import QUICK, reviews
from tests.people import RICH, people_frame

CELLS = [
    "import tacit\nlab = tacit.local('home', warm=False)",
    "table = lab.upload_table('people.csv', name='<b>People</b>')\n"
    "study = table.study(['wine', 'meat', 'visits'], ['income'])\n"
    f"low, high = study.split('income', edges={RICH})\n"
    "high.rename('<script>Rich')\nstudy",
    "view = study.project(0.3, method='pca')\nview",
    "view.explain(view.frame().label == high.name)",
    "experiment = lab.upload_corpus('reviews.csv').experiment()\n"
    f"models = experiment.sweep({{'window': [2, 5, 8]}}, fixed={QUICK})\nexperiment",
    "models[0]",
    "lab.close()\nexperiment",
]


def pictures(html):
    encoded = re.findall(r"base64,([^\"]+)", html)
    return [ElementTree.fromstring(base64.b64decode(each)) for each in encoded]


def test_results_are_pictures_with_a_link_into_the_app(tmp_path):
    people_frame().to_csv(tmp_path / "people.csv", index=False)
    reviews().to_csv(tmp_path / "reviews.csv", index=False)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, kernel_name="python3").execute(cwd=tmp_path)

    *shown, closed = (cell.outputs[-1].data for cell in notebook.cells[1:])
    study, view, why, experiment, model = (each["text/html"] for each in shown)
    links = [unescape(re.search('href="(.*?)"', each["text/html"])[1]) for each in shown]
    assert [link.split("/")[3] for link in links] == ["studies"] * 3 + ["experiments"] * 2
    assert "clr=30&seed=0&method=pca&design=z." in links[1]
    packed = re.search(r"rows=z\.([\w-]+)", links[2])[1]
    a, b = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert (RowSet(bits=a).rows().tolist(), b) == (
        [*people_frame().query(f"income >= {RICH}").index],
        "",
    )
    assert "Warning" not in nbformat.writes(notebook)
    assert "text/html" not in closed
    assert (tmp_path / "home/token").read_text() not in nbformat.writes(notebook)

    assert "&lt;b&gt;People" in study
    assert "<script>Rich" in pictures(study)[0].itertext()
    (scatter,) = pictures(view)
    assert sum(mark.get("d", "").count("h0") for mark in scatter) == 288 + len(["low", "high"])
    assert [*pictures(why)[0].itertext()][1] == "wine"
    assert {"window", "2", "8", "accuracy"} <= set(pictures(experiment)[0].itertext())
    assert "accuracy" in pictures(model)[0].itertext()


def test_one_model_and_missing_metrics_can_be_drawn():
    models = pd.DataFrame(
        {"name": ["a", "b"], "hs": [True, None], "size": [8, 16], "score": None, "health": "ok"}
    )
    for rows in (models, models[:1], models[1:]):
        (figure,) = cards.experiment("link", "Name", rows).figures
        assert "nan" not in figure
        assert "size" in ElementTree.fromstring(figure).itertext()
