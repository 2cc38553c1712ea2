"""A server of its own, with a second user who has a project of their own."""

import hashlib
import re

import pytest
from sqlalchemy import select

import tacit
from tacit_api.projects.service import create_project
from tacit_store import upkeep
from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_store.tables import Credential, Upload, User
from tests.experiment.samples import QUICK, client, staged, state


def valid_requests(schema, ids, values):
    """One for every route that takes any of the ids, with the values that it requires."""
    for path, methods in schema["paths"].items():
        names = set(re.findall(r"{(\w+)}", path))
        if not names or not names <= ids.keys():
            continue
        for method, operation in methods.items():
            required = [each for each in operation["parameters"] if each["required"]]
            query = {
                each["name"]: values[each["name"]] for each in required if each["in"] == "query"
            }
            named = re.search(r"schemas/([\w-]+)", str(operation.get("requestBody")))
            fields = schema["components"]["schemas"][named[1]].get("required", []) if named else []
            body = {name: values[name] for name in fields}
            yield method, path.removeprefix("/api/v1").format(**ids), query, body


@pytest.fixture(scope="module")
def server(tmp_path_factory, reviews_file):
    home = tmp_path_factory.mktemp("private")
    with tacit.local(home, warm=False) as lab:
        store = Store(Settings.embedded(home).model_copy(update={"blob_grace_seconds": 0}))
        with store.transaction() as db:
            db.add(user := User(name="second"))
            db.flush()
            create_project(db, user.id, "Theirs")
            db.add(
                Credential(user_id=user.id, kind="token", digest=hashlib.sha256(b"2").hexdigest())
            )
        experiment = lab.upload_corpus(reviews_file).experiment()
        experiment.label("good", "fine", "bad")
        (home / "pairs").write_text("good fine 9\ngood bad 1\nbig small 2\n")
        experiment.add_word_set(home / "pairs")
        (model,) = experiment.sweep({"retro": [0.5]}, fixed=QUICK)
        yield lab, store, experiment, model


def test_another_user_finds_nothing(server, reviews_file):
    lab, _, experiment, model = server
    with client(lab, lab.token) as owner, client(lab, "2") as other:
        now, upload = state(owner, experiment), staged(owner, lab, "a.txt", b"good fine bad")
        ids = {
            "project_id": lab.project_id,
            "corpus_id": now["corpus_id"],
            "experiment_id": experiment.id,
            "model_id": model.id,
            "job_id": now["models"][0]["job_id"],
            **{f"{name}_id": now[f"{name}s"][0]["id"] for name in ("sweep", "label", "word_set")},
        }
        values = {
            "upload": upload,
            "uploads": [upload],
            "labels": [{"anchor": "a", "word": "b", "kind": "c"}],
            "space": {"window": [2]},
            "active": model.id,
        } | dict.fromkeys(["name", "query", "prefix", "word", "column"], "good")
        requests = list(valid_requests(owner.get("/openapi.json").json(), ids, values))
        assert len(requests) > 45
        for method, path, query, body in requests:
            assert other.request(method, path, params=query, json=body).status_code == 404, path

        with tacit.connect(lab.url, "2") as theirs:
            stolen = other.post(
                f"/projects/{theirs.project_id}/corpora", json={"uploads": [upload]}
            )
            assert stolen.status_code == 404
            own = theirs.upload_corpus(reviews_file).experiment()
            for borrowed in ("pretrained", "variation_of"):
                with pytest.raises(tacit.TacitError, match="no such model"):
                    own.train(**QUICK, **{borrowed: model})


def test_clean_up_keeps_what_is_used_and_frees_a_deleted_model(server):
    _, store, experiment, _ = server
    model = experiment.train(**QUICK, seed=9, retro=0.5)
    with store.transaction() as db:
        for upload in db.scalars(select(Upload)):
            upload.created_at = 0
    upkeep.collect_garbage(store)
    with store.transaction() as db:
        assert {upload.dataset_id is None for upload in db.scalars(select(Upload))} == {False}
    folder = store.blobs.path("any").parent
    before = set(folder.iterdir())
    model.delete()
    upkeep.collect_garbage(store)
    assert len(before - set(folder.iterdir())) == 2
    experiment.use_lexicon("none")
    assert experiment.frame().pairs.notna().all()
