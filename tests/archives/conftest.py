"""A project with something of every kind, in embedded mode, and an empty lab to move it to."""

import base64

import pytest

from tests.deployments import Embedded, Lab
from tests.experiment.samples import QUICK, TRIPLES, client, reviews
from tests.people import RICH, people_frame

PIXEL = base64.b64encode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").decode()


@pytest.fixture(scope="package")
def origin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("origin")
    with Embedded(folder / "home", warm=False) as embedded:
        with embedded.connect(project="Wine & words") as lab, client(lab, lab.token) as http:
            study = lab.upload_table(people_frame()).study(["wine", "meat", "visits"], ["income"])
            study.split("income", edges=[RICH])[0].split("kids")

            experiment = lab.upload_corpus(reviews(), text="text", label="label").experiment()
            for anchor, synonym, antonym in TRIPLES:
                experiment.label(anchor, synonym, antonym)
            pairs = "good fine 9\ngood bad 1\nbig large 8\nbig dull 2\npoor awful 7\n"
            (folder / "pairs.txt").write_text(pairs)
            experiment.add_word_set(folder / "pairs.txt")
            first, _ = experiment.sweep({"retro": [0, 0.5]}, fixed=QUICK)
            tuned = experiment.train(pretrained=first, lockf=0.5, threads=1, **QUICK)
            first.export(folder / "vectors.txt")
            experiment.add_model(folder / "vectors.txt")

            figures = [{"title": "Models", "png": PIXEL}]
            finding = {"name": "Chosen", "model": tuned.id, "figures": figures}
            http.post(f"/experiments/{experiment.id}/findings", json=finding).raise_for_status()
        yield embedded


@pytest.fixture(scope="package")
def archive(origin, tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "work.tacit"
    with origin.connect(project="Wine & words") as lab:
        lab.export(path)
    return path


@pytest.fixture(scope="package")
def other(postgres, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("other"), postgres) as lab:
        lab.add_api()
        lab.add_worker()
        yield lab
