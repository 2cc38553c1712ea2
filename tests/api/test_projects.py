import tacit
from tests.people import people_frame


def test_projects_keep_their_tables_apart_and_take_them_along(lab, http):
    with tacit.connect(lab.url, lab.token, project="Brief") as brief:
        table = brief.upload_table(people_frame(5))
        assert [each.id for each in brief.tables()] == [table.id]
    assert table.id not in [each.id for each in lab.tables()]
    path = f"/projects/{brief.project_id}"
    assert http.patch(path, json={"name": "<b>x</b>"}).json()["name"] == "<b>x</b>"
    assert http.delete(path).status_code == 204
    assert http.get(f"/tables/{table.id}").status_code == 404
