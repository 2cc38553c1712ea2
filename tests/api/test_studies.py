from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tests.people import RICH, people_frame


def columns_in(response):
    assert response.headers["content-type"] == "application/vnd.apache.arrow.stream"
    return pa.ipc.open_stream(response.content).read_all().to_pydict()


def test_of_edits_to_one_version_only_one_is_kept(http, people_study):
    path = f"/studies/{people_study.id}"

    def rename(name):
        return http.patch(path, json={"version": 1, "name": name}).status_code

    with ThreadPoolExecutor(6) as users:
        statuses = list(users.map(rename, "abcdef"))
    assert sorted(statuses) == [200, 409, 409, 409, 409, 409]
    assert http.get(path).json()["name"] == "abcdef"[statuses.index(200)]
    assert http.post(f"{path}/views", json={"version": 1}).status_code == 409


def test_an_earlier_tree_can_be_put_back(http, people_study):
    path = f"/studies/{people_study.id}"
    low, _ = people_study.split("income", edges=[RICH])
    before = http.get(path).json()
    low.delete()
    undone = http.patch(path, json={"version": 3, "tree": before["tree"]}).json()
    assert (undone["version"], undone["nodes"]) == (4, before["nodes"])


def tree(attribute, child_id=1):
    bins = {"kind": "intervals", "edges": [1]}
    children = [{"id": child_id, "bars": [0]}]
    return {"split": {"attribute": attribute, "bins": bins, "children": children}}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"tree": tree("nowhere")}, "no column named “nowhere”"),
        ({"tree": tree("town")}, "number column"),
        ({"tree": tree("kids", child_id=0)}, "its own id"),
        ({"features": []}, "at least one feature"),
        ({"features": ["name"]}, "free text"),
        ({"width": 1}, "width"),
    ],
)
def test_a_refused_edit_changes_nothing(http, people_study, edit, cause):
    path = f"/studies/{people_study.id}"
    before = http.get(path).json()
    problem = http.patch(path, json={"version": 1, "name": "Changed", **edit}).json()
    assert problem["status"] == 422
    assert cause in problem["detail"]
    assert http.get(path).json() == before


def test_text_that_is_not_unicode_is_refused(http, people_study):
    body, headers = r'{"attribute": "\ud800"}', {"Content-Type": "application/json"}
    path = f"/studies/{people_study.id}/nodes/0/bars"
    assert http.post(path, content=body, headers=headers).status_code == 422


def test_bars_can_be_dealt_out_and_greyed(http, people_study):
    edit = {"version": 1, "attribute": "town", "classes": [[0, 2]]}
    root, kept = http.put(f"/studies/{people_study.id}/nodes/0/split", json=edit).json()["nodes"]
    graz = (people_frame().town == "Graz").sum()
    assert (kept["name"], kept["rows"], root["left_out"]) == (
        "town = Bonn or Oslo",
        300 - graz,
        graz,
    )


def test_5000_categories_get_a_search_and_an_other_bar(lab, http):
    shops = [f"shop {number}" for number in range(5000)] * 2 + ["shop 7"]
    study = lab.upload_table(pd.DataFrame({"shop": shops, "x": np.cos(range(10_001))})).study(["x"])
    node = f"/studies/{study.id}/nodes/0"
    chart = http.post(f"{node}/bars", json={"attribute": "shop"}).json()
    assert (chart["labels"][0], chart["labels"][20:]) == ("shop 7", ["other", "missing"])
    assert chart["counts"] == [3, *[2] * 19, 9960, 0]
    found = http.get(f"{node}/levels", params={"attribute": "shop", "text": "OP 4321"}).json()
    assert found == [{"value": "shop 4321", "count": 2}]
    plan = {"attribute": "shop", "binning": {"method": "categories", "values": ["shop 4321"]}}
    assert http.post(f"{node}/bars", json=plan).json()["counts"] == [2, 9999, 0]
    assert study.split("shop")[-1].name == "shop = other"


def test_cells_and_matches_travel_as_arrow(http, people_table):
    path = f"/tables/{people_table.id}"
    cells = http.post(f"{path}/excerpt", json={"columns": ["name"], "rows": [9, 2]})
    assert columns_in(cells) == {"name": ["person 9", "person 2"]}
    assert columns_in(http.get(f"{path}/matches?text=SON 299")) == {"row": [299]}
    for row in (-1, 300, 2**70):
        assert "0 to 299" in http.post(f"{path}/excerpt", json={"rows": [row]}).json()["detail"]


def test_an_ambiguous_file_is_read_again_with_a_choice(lab, http):
    csv = "day,x\n03/04/2020,1\n05/06/2020,2\n"
    job = http.post(f"/projects/{lab.project_id}/tables?name=days", content=csv).json()
    path = f"/tables/{job['table_id']}"
    choices = http.get(f"/jobs/{job['id']}?wait=60").json()["error"]["choices"]
    assert http.get(path).json()["reading"]["error"]["choices"] == choices
    assert http.post(f"{path}/excerpt", json={}).status_code == 409
    [options] = (c["options"] for c in choices if c["options"]["date_order"] == "day_first")
    http.get(f"/jobs/{http.post(f'{path}/readings', json=options).json()['id']}?wait=60")
    assert lab.table(job["table_id"]).frame().day[0] == pd.Timestamp("2020-04-03")
    assert http.get(path).json()["options"] == options


def test_a_downloads_name_cannot_break_its_header(lab, http):
    view = lab.upload_table(people_frame(5), name='../é"; x=y.csv').study().project()
    job = http.post(f"/views/{view.id}/exports", json={}).json()
    http.get(f"/jobs/{job['id']}?wait=60")
    header = http.get(f"/exports/{job['id']}").headers["content-disposition"]
    assert header == "attachment; filename*=utf-8''%C3%A9%22%3B%20x%3Dy-clr0.csv"


def test_no_reply_has_a_field_that_can_only_be_null(http):
    """The web app's generated types cannot express one."""
    for name, schema in http.get("/openapi.json").json()["components"]["schemas"].items():
        for field, kind in schema.get("properties", {}).items():
            assert kind.get("type") != "null", f"{name}.{field}"


def test_a_large_study_is_sketched_from_a_sample(http, lab):
    values = np.arange(200_000)
    study = lab.upload_table(pd.DataFrame({"a": values % 7, "b": values % 2})).study(["a"], ["b"])
    names = np.array([each.name for each in study.split("b", edges=[1])])
    job = http.post(f"/studies/{study.id}/views", json={"sketch": True, "clr": 0.3}).json()
    assert http.get(f"/jobs/{job['id']}?wait=60").json()["result"]["rows"] == 20_000
    points = columns_in(http.get(f"/views/{job['id']}/points"))
    assert points["row"] == sorted(set(points["row"]))
    assert points["label"] == list(names[np.array(points["row"]) % 2])
    assert http.post(f"/views/{job['id']}/exports", json={}).status_code == 404
