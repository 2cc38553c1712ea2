import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from tests.experiment.samples import QUICK, at_rest, reviews
from tests.people import people_frame
from tests.users import add_user, bearer


@contextmanager
def watching(url, project_id, token):
    address = f"ws{url[4:]}/api/v1/projects/{project_id}/events"
    with connect(address, additional_headers=bearer(token), proxy=None) as socket:
        assert "project" in json.loads(socket.recv(60))["changed"]
        yield socket


def hear(socket, *topics):
    """All that is announced until these topics have been."""
    heard = set()
    while not heard.issuperset(topics):
        heard.update(json.loads(socket.recv(60))["changed"])
    return heard


@pytest.fixture
def own(deployment, request):
    with deployment.connect(project=request.node.name) as own:
        yield own


def test_a_member_hears_of_studies_and_of_nothing_in_other_projects(deployment, own, people_study):
    token = add_user(deployment, own.project_id, "viewer")
    with watching(own.url, own.project_id, token) as socket:
        table = own.upload_table(people_frame(30))
        study = table.study()
        hear(socket, "tables", "jobs", "studies", f"study:{study.id}")
        people_study.split("town")
        study.split("town")
        assert hear(socket, f"study:{study.id}") == {"studies", f"study:{study.id}"}
        table.delete()
        hear(socket, "tables", f"study:{study.id}")


def test_a_member_hears_of_labels_models_and_findings(own, http, tmp_path):
    reviews().to_csv(tmp_path / "reviews.csv")
    experiment = own.upload_corpus(tmp_path / "reviews.csv", text="text").experiment()
    model, topic = experiment.train(**QUICK), f"experiment:{experiment.id}"
    at_rest(http, experiment)
    with watching(own.url, own.project_id, own.token) as socket:
        http.patch(f"/models/{model.id}", json={"starred": True}).raise_for_status()
        assert hear(socket, topic) == {topic}
        finding = {"name": "Best", "model": model.id}
        http.post(f"/experiments/{experiment.id}/findings", json=finding).raise_for_status()
        assert hear(socket, "findings") == {"findings"}
        experiment.label("good", synonyms=["fine"])
        hear(socket, topic)


@pytest.mark.parametrize("loss", ["membership", "token", "project"])
def test_the_socket_closes_when_access_ends(deployment, own, http, loss):
    token = add_user(deployment, own.project_id, "viewer")
    me, [credential] = (
        http.get(path, headers=bearer(token)).json() for path in ("/me", "/me/tokens")
    )
    project = f"/projects/{own.project_id}"
    path, by = {
        "membership": (f"{project}/members/{me['id']}", own.token),
        "token": (f"/me/tokens/{credential['id']}", token),
        "project": (project, own.token),
    }[loss]
    with watching(own.url, own.project_id, token) as socket:
        http.delete(path, headers=bearer(by)).raise_for_status()
        # Any change to the project itself has access checked at once.
        http.patch(project, json={"name": "Secret"})
        with pytest.raises(ConnectionClosedError) as closed:
            socket.recv(60)
    assert closed.value.rcvd.code == 1008
