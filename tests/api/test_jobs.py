import json

import numpy as np
import pandas as pd
import pytest
from websockets.sync.client import connect

import tacit
from tests.people import people_frame
from tests.users import add_user, bearer


def test_a_websocket_follows_a_job_to_its_end(lab, deployment, people_study):
    with deployment.paused():
        job = people_study.project(seed=101, wait=False)
        url = f"ws{lab.url[4:]}/api/v1/jobs/{job.id}/events"
        socket = connect(url, additional_headers=bearer(lab.token), proxy=None).__enter__()
        first = json.loads(socket.recv())
    with socket:
        *middle, last = map(json.loads, socket)
    assert (first["state"], last["state"], last["result"]["rows"]) == ("queued", "succeeded", 300)
    progress = [event["progress"] for event in (first, *middle, last)]
    assert (progress[0], progress[-1]) == (0, 1)
    assert progress == sorted(progress)


def test_a_cancelled_job_has_no_result_and_a_finished_one_keeps_it(http, deployment, people_study):
    with deployment.paused():
        job = people_study.project(seed=102, wait=False)
        assert http.get(f"/jobs/{job.id}?wait=0.01").json()["state"] == "queued"
        job.cancel()
    view = people_study.project(seed=102)
    with pytest.raises(tacit.TacitError, match="cancelled"):
        job.wait()
    assert http.get(f"/views/{job.id}/points").status_code == 409
    assert http.post(f"/jobs/{view.id}/cancel").json()["state"] == "succeeded"


def test_a_newer_move_supersedes_the_older(http, deployment, people_study):
    path, move = f"/studies/{people_study.id}/views", {"seed": 103, "supersede_key": "slider"}
    with deployment.paused():
        jobs = [http.post(path, json=move | {"clr": clr}).json() for clr in (0.1, 0.2)]
    states = [http.get(f"/jobs/{job['id']}?wait=60").json()["state"] for job in jobs]
    assert states == ["cancelled", "succeeded"]


def test_a_stored_picture_needs_no_worker_and_shows_the_new_names(deployment, people_study):
    bonn, *_ = people_study.split("town")
    before = people_study.project(0.3).frame()
    bonn.rename("Home")
    with deployment.paused():
        job = people_study.project(0.3, wait=False)
        assert job.state == "succeeded"
    after = job.wait().frame()
    assert after[["x", "y"]].equals(before[["x", "y"]])
    assert (after.label == "Home").equals(before.label == "town = Bonn")


def test_deleting_a_table_ends_its_job(lab, deployment):
    table = lab.upload_table(people_frame(11))
    with deployment.paused():
        job = table.study().project(wait=False)
        table.delete()
    with pytest.raises(tacit.TacitError, match="deleted"):
        job.wait()


def test_t_sne_on_too_many_rows_is_refused_without_a_job(lab):
    study = lab.upload_table(pd.DataFrame({"x": np.sin(np.arange(10_001))})).study()
    with pytest.raises(tacit.TacitError, match="at most 10,000 rows"):
        study.project(method="tsne", wait=False)


def test_a_jobs_id_serves_only_its_own_kind(http, people_study):
    assert http.get(f"/exports/{people_study.project().id}").status_code == 404


def test_the_list_says_who_did_what_and_a_cancelled_job_runs_again(
    lab, http, deployment, people_study
):
    viewer = bearer(add_user(deployment, lab.project_id, "viewer", name="curious"))
    listing = f"/projects/{lab.project_id}/jobs"
    with deployment.paused():
        path, move = f"/studies/{people_study.id}/views", {"seed": 104, "supersede_key": "slider"}
        own = http.post(path, json=move).json()["id"]
        theirs = http.post(path, json=move, headers=viewer).json()["id"]
        shown = http.get(listing, params={"state": "queued", "limit": 2}, headers=viewer).json()
        assert http.post(f"/jobs/{own}/cancel", headers=viewer).status_code == 403
        assert http.post(f"/jobs/{own}/retry").status_code == 409
        assert http.post(f"/jobs/{theirs}/cancel", headers=viewer).json()["state"] == "cancelled"
    assert [(job["id"], job["user"], job["may_cancel"]) for job in shown] == [
        (theirs, "curious", True),
        (own, "owner", False),
    ]
    assert (shown[0]["kind"], shown[0]["subject"]) == ("project", "people.csv")
    again = http.post(f"/jobs/{theirs}/retry", headers=viewer).json()["id"]
    assert http.get(f"/jobs/{again}?wait=60").json()["result"]["rows"] == 300
    assert http.get(f"/jobs/{own}?wait=60").json()["state"] == "succeeded"


def test_a_failed_reading_is_retried_only_while_it_is_the_latest(lab, http):
    job = http.post(f"/projects/{lab.project_id}/tables?name=empty.csv", content=b"").json()
    failed = http.get(f"/jobs/{job['id']}?wait=60").json()
    [shown] = http.get(f"/projects/{lab.project_id}/jobs?state=failed&limit=1").json()
    assert (shown["error"], shown["may_retry"]) == (failed["error"], True)
    retries = [http.post(f"/jobs/{job['id']}/retry").status_code for _ in range(2)]
    assert retries == [202, 409]


def test_the_workers_are_listed(http):
    [worker] = (each for each in http.get("/workers").json() if each["alive"])
    assert set(worker["queues"]) == {"interactive", "batch"}
