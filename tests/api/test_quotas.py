import json
from http.client import HTTPConnection

import pytest

import tacit
from tacit_store import upkeep
from tacit_store.blobs import size_of
from tests.experiment.samples import QUICK, client, reviews
from tests.users import add_user, bearer

QUOTA = 1_000_000


@pytest.fixture
def own(deployment):
    with tacit.connect(deployment.url, add_user(deployment, quota_bytes=QUOTA)) as own:
        yield own


@pytest.fixture
def http(own):
    with client(own, own.token) as http:
        yield http


@pytest.fixture
def corpus(own, tmp_path):
    reviews().to_csv(tmp_path / "reviews.csv")
    return own.upload_corpus(tmp_path / "reviews.csv", text="text")


def used(http):
    return http.get("/me/storage").json()["used_bytes"]


def named(deployment):
    with deployment.store.transaction() as db:
        return upkeep.named_blobs(db)


@pytest.mark.parametrize("path", ["/projects/{}/tables", "/projects/{}/uploads", "/archives"])
def test_a_file_past_the_quota_is_refused_before_it_is_sent(own, path):
    connection = HTTPConnection(own.url.removeprefix("http://"), timeout=60)
    headers = bearer(own.token) | {"Content-Length": str(2 * QUOTA)}
    connection.request("POST", f"/api/v1{path.format(own.project_id)}?name=x", headers=headers)
    problem = json.load(connection.getresponse())
    connection.close()
    assert problem["status"] == 413
    assert "needs 2 MB, and your storage quota of 1 MB has 1 MB left" in problem["detail"]


def test_an_editors_files_count_for_the_owner_even_without_a_stated_length(deployment, own, http):
    editor = bearer(add_user(deployment, own.project_id, "editor"))
    path = f"/projects/{own.project_id}/uploads?name=x"
    http.post(path, content=bytes(QUOTA - 10), headers=editor).raise_for_status()
    refused = http.post(path, content=[b"12345678", b"90!"], headers=editor)
    assert refused.status_code == 413
    assert "project owner" in refused.json()["detail"]
    assert http.post(f"/projects/{own.project_id}/examples/gapminder").status_code == 413
    assert used(http) == QUOTA - 10
    assert http.get("/me/storage", headers=editor).json()["used_bytes"] == 0
    room = f"/projects/{own.project_id}/room"
    assert [http.get(room, params={"size": size}).status_code for size in (10, 11)] == [204, 413]
    http.delete(path).raise_for_status()
    assert used(http) == 0


def test_being_made_an_owner_takes_no_room_until_a_project_that_fits_is_handed_over(
    deployment, http
):
    heir = http.get("/me").json()["name"]
    with (
        tacit.connect(deployment.url, add_user(deployment)) as giver,
        client(giver, giver.token) as theirs,
    ):
        name = theirs.get("/me").json()["name"]
        uploads = f"/projects/{giver.project_id}/uploads?name=x"
        giver.share(heir, "owner")
        theirs.post(uploads, content=bytes(QUOTA + 1)).raise_for_status()
        assert (used(theirs), used(http)) == (QUOTA + 1, 0)
        for role in ("editor", None):
            with pytest.raises(tacit.TacitError, match="no room"):
                giver.share(name, role)
        theirs.delete(uploads).raise_for_status()
        theirs.post(uploads, content=bytes(QUOTA)).raise_for_status()
        giver.share(name, "editor")
        assert (used(theirs), used(http)) == (0, QUOTA)


def test_unfinished_work_reserves_its_room(deployment, http, corpus):
    here, before = f"/experiments/{corpus.experiment().id}", used(http)
    sweep = {"space": {"window": [2, 3]}, "fixed": {"size": 400}}
    size = http.post(f"{here}/sweep-estimates", json=sweep).json()["bytes"]
    assert size + before < QUOTA < 2 * size + before
    with deployment.paused():
        first, second = (http.post(f"{here}/sweeps", json=sweep) for _ in range(2))
        model = http.post(f"{here}/models", json={"hyperparameters": {"size": 1000}})
        assert [each.status_code for each in (first, second, model)] == [202, 413, 413]
        assert used(http) == before + size
        http.post(f"/sweeps/{first.json()['id']}/cancel")
    assert used(http) == before


def test_deleting_leaves_no_row_that_names_the_files(deployment, http, corpus, tmp_path):
    before, others = used(http), named(deployment)
    model = corpus.experiment().train(**QUICK, seed=20_731)
    model.export(tmp_path / "vectors.bin")
    added = named(deployment) - others
    assert used(http) + (tmp_path / "vectors.bin").stat().st_size == before + sum(
        map(size_of, added)
    )
    model.delete()
    assert not added & named(deployment)
    corpus.delete()
    assert used(http) == 0
