import re

import pytest

import tacit
from tests.experiment.samples import QUICK, client, staged, state
from tests.users import add_user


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


@pytest.fixture
def model(experiment, tmp_path):
    (tmp_path / "pairs").write_text("good fine 9\ngood bad 1\nbig small 2\n")
    experiment.add_word_set(tmp_path / "pairs")
    return experiment.sweep({"retro": [0.5]}, fixed=QUICK)[0]


@pytest.fixture
def requests(lab, http, experiment, model):
    now, upload = state(http, experiment), staged(http, lab, "a.txt", b"good fine bad")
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
    return list(valid_requests(http.get("/openapi.json").json(), ids, values))


def statuses(lab, token, requests):
    with client(lab, token) as http:
        return {
            (method, path): http.request(method, path, params=query, json=body).status_code
            for method, path, query, body in requests
        }


def test_another_user_finds_nothing(lab, lab_home, requests):
    found = statuses(lab, add_user(lab_home), requests)
    assert len(found) > 45
    assert found == dict.fromkeys(found, 404)


def test_a_viewer_can_read_and_ask_but_changes_nothing(lab, lab_home, requests):
    found = statuses(lab, add_user(lab_home, lab.project_id, "viewer"), requests)
    writes = {key: status for key, status in found.items() if key[0] != "get" and status != 403}
    asked = {path.rpartition("/")[2] for _, path in writes}
    assert asked == {"heatmap", "layout", "atlases", "evaluations", "exports", "sweep-estimates"}
    assert set(writes.values()) == {200, 202}


def test_another_user_cannot_borrow_uploads_or_models(lab, lab_home, http, model, reviews_file):
    token = add_user(lab_home)
    with tacit.connect(lab.url, token) as theirs, client(lab, token) as other:
        body = {"uploads": [staged(http, lab, "a.txt", b"some words")]}
        assert other.post(f"/projects/{theirs.project_id}/corpora", json=body).status_code == 404
        own = theirs.upload_corpus(reviews_file).experiment()
        for borrowed in ("pretrained", "variation_of"):
            with pytest.raises(tacit.TacitError, match="no such model"):
                own.train(**QUICK, **{borrowed: model})
