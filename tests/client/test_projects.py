import threading

import pytest

import tacit
from tests.deployments import Lab
from tests.users import add_user


@pytest.fixture(scope="module")
def deployment(postgres, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab"), postgres) as lab:
        lab.add_api()
        yield lab


def test_a_project_is_made_only_when_it_is_used(deployment):
    with tacit.connect(deployment.url, add_user(deployment), project="Later") as lab:
        assert lab.projects() == []
        assert lab.tables() == []
        assert [each.project_name for each in lab.projects()] == ["Later"]
        with pytest.raises(tacit.TacitError, match="You have “Later”"):
            lab.project("Never")


def test_work_never_lands_unasked_in_a_shared_project(deployment):
    name = "editor"
    token = add_user(deployment, name=name)
    with deployment.connect(project="Shared") as shared:
        with tacit.connect(deployment.url, token, project=shared.project_name) as own:
            assert shared.project_id != own.project_id
        shared.share(name, "viewer")
        shared.share(name, "owner")
        assert shared.members() == {"owner": "owner", name: "owner"}
        with tacit.connect(deployment.url, token) as lab:
            assert lab.project_id == lab.projects()[0].project_id == own.project_id
            with pytest.raises(tacit.TacitError, match="several projects"):
                lab.project(shared.project_name)
        shared.share(name, None)
        assert shared.members() == {"owner": "owner"}


def test_a_read_waits_out_a_restart(deployment):
    (api,) = deployment.apis
    with deployment.connect() as lab:
        api.stop()
        (restart := threading.Thread(target=api.start)).start()
        assert lab.tables() == []
        restart.join()
