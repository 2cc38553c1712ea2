import base64
import json
import struct
import zlib
from html.parser import HTMLParser
from importlib.metadata import version

import numpy as np
import pytest
from sqlalchemy import delete

import tacit
from tacit_api.findings import addresses
from tacit_store.tables.jobs import Job
from tests.experiment.samples import QUICK, reviews
from tests.people import RICH, people_frame
from tests.users import add_user, bearer

MARKUP = '"><script>alert(1)</script>{{ 7 * 7 }}'


def chunk(kind, content):
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))


PNG = b"\x89PNG\r\n\x1a\n" + b"".join(
    [
        chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)),
        chunk(b"IDAT", zlib.compress(b"\0\0")),
        chunk(b"IEND", b""),
    ]
)


def figure(content, title="A figure"):
    return {"title": title, "png": base64.b64encode(content).decode()}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def sections_of(http, finding):
    return {each["title"]: each for each in http.get(f"/findings/{finding.id}").json()["sections"]}


@pytest.fixture
def project(lab, request):
    with tacit.connect(lab.url, lab.token, project=request.node.name[:200]) as project:
        yield project


@pytest.fixture
def study(project):
    study = project.upload_table(people_frame()).study(["wine", "meat"], ["income", "town"])
    study.split("income", edges=[RICH])
    return study


@pytest.fixture
def view(study):
    return study.project(clr=0.3, seed=7, method="pca")


def test_a_finding_outlives_its_jobs_and_its_study(
    deployment, http, project, study, view, tmp_path
):
    (tmp_path / "plot.png").write_bytes(PNG)
    income = people_frame()["income"]
    rich = np.flatnonzero(income >= RICH)
    finding = study.save_finding("Rich", view, rich, figures={"Plot": tmp_path / "plot.png"})
    best = view.explain(rich).embedding_factors.iloc[0]
    score = view.evidence.splits[0].score
    project.report(tmp_path / "before.html")

    study.split("town")
    with deployment.store.transaction() as db:
        db.execute(delete(Job).filter_by(project_id=project.project_id))
    study.delete()

    sections = sections_of(http, finding)
    assert [row[-1] for row in sections["Classes"]["rows"]] == [(income < RICH).sum(), len(rich)]
    assert sections["Why: embedding factors"]["rows"][0][::2] == [best.factor, best.shap]
    assert sections["Evidence"]["rows"][0][2] == score
    settings = dict(sections["Settings"]["rows"])
    assert settings.items() >= {"CLR": "30%", "Seed": "7", "Features": "wine, meat"}.items()
    kept = http.get(f"/findings/{finding.id}").json()
    assert kept["versions"]["numpy"] == version("numpy")
    bits = np.frombuffer(base64.b64decode(kept["state"]["rows"][0]), np.uint8)
    assert np.array_equal(np.flatnonzero(np.unpackbits(bits)), rich)
    assert http.get(f"/figures/{kept['figures'][0]['id']}").content == PNG
    project.report(tmp_path / "after.html")
    assert (tmp_path / "after.html").read_text() == (tmp_path / "before.html").read_text()
    assert project.findings()[0].link is None


def test_a_report_keeps_text_as_text_and_fetches_nothing(http, project, study, view):
    study.classes[0].rename(MARKUP)
    section = {"title": MARKUP, "text": [MARKUP], "columns": [MARKUP, "n"], "rows": [[MARKUP], []]}
    body = {"name": MARKUP, "note": MARKUP, "view": study.project(method="pca").id}
    body |= {"sections": [section], "figures": [figure(PNG + MARKUP.encode(), MARKUP)]}
    assert http.post(f"/studies/{study.id}/findings", json=body).status_code == 201

    reply = http.get(f"/projects/{project.project_id}/report")
    page = Page(reply.text)
    assert page.texts.count(MARKUP) == 7
    assert "script" not in page.tags
    assert [link.partition(",")[0] for link in page.links] == ["data:image/png;base64"]
    assert reply.headers["content-disposition"].startswith("attachment")


def test_findings_are_renamed_chosen_and_deleted(project, study, view, tmp_path):
    first, second, third = (study.save_finding(name, view, note="Seen") for name in "abc")
    first.edit(name="First")
    third.edit(name="Third", note="")
    second.delete()
    assert [(f.name, f.note) for f in project.findings()] == [("First", "Seen"), ("Third", "")]
    project.report(tmp_path / "report.html", [third])
    assert {"First", "Third"} & set(Page((tmp_path / "report.html").read_text()).texts) == {"Third"}
    with pytest.raises(tacit.TacitError, match="no such finding"):
        project.report(tmp_path / "report.html", [second])


def test_what_cannot_be_kept_is_refused(http, project, study, view, people_study):
    evidence = http.post(f"/views/{view.id}/evidence", json={}).json()["id"]
    http.get(f"/jobs/{evidence}?wait=60")
    study.split("town")
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    for change, cause in [
        ({"figures": [figure(svg)]}, "must be a PNG"),
        ({"figures": [figure(PNG + bytes(8 * 2**20))]}, "at most 8 MiB"),
        ({"view": people_study.project(method="pca").id}, "is not about"),
        ({"view": study.project(method="pca").id, "evidence": evidence}, "another tree"),
        ({"view": evidence}, "another kind"),
        ({"note": "\0"}, "note"),
        ({"state": {"q": "\ud800"}}, "state"),
        ({"state": {"clr": float("nan")}}, "state"),
        ({"state": {"deep": json.loads("[" * 250 + "]" * 250)}}, "state"),
        ({"sections": [{"title": "x", "rows": [["\ud800"]]}]}, "sections"),
    ]:
        reply = http.post(
            f"/studies/{study.id}/findings",
            content=json.dumps({"name": "x", "view": view.id} | change),
            headers={"Content-Type": "application/json"},
        )
        assert reply.is_client_error, cause
        assert cause in reply.json()["detail"]
    assert project.findings() == []


def test_a_viewer_sees_an_old_tree_and_changes_nothing(deployment, http, project, study, view):
    finding = study.save_finding("Old", view)
    study.split("town")
    path = f"/studies/{study.id}"
    shared = http.get(path).json()
    viewer = bearer(add_user(deployment, project.project_id, "viewer"))

    edit = http.get(f"/findings/{finding.id}", headers=viewer).json()["state"]["design"]
    edit["version"] = 1
    shown = http.post(f"{path}/previews", json=edit, headers=viewer).json()
    assert shown["study"]["tree"]["split"]["attribute"] == "income"
    body = {"edit": edit, "view": {"clr": 0.3, "seed": 7, "method": "pca"}}
    job = http.post(f"{path}/previews/views", json=body, headers=viewer).json()["id"]
    http.get(f"/jobs/{job}?wait=60")
    assert http.get(f"/views/{job}/points").content == http.get(f"/views/{view.id}/points").content
    assert http.get(path).json() == shared

    again = {"name": "x", "view": view.id}
    assert http.post(f"{path}/findings", json=again, headers=viewer).status_code == 403
    assert http.delete(f"/findings/{finding.id}", headers=viewer).status_code == 403


def test_a_choice_of_model_is_recorded_and_moves_with_its_project(http, project, tmp_path):
    reviews().to_csv(tmp_path / "reviews.csv", index=False)
    corpus = project.upload_corpus(
        tmp_path / "reviews.csv", text="text", label="label", split="split"
    )
    experiment = corpus.experiment()
    experiment.label("good", synonyms=["fine"], antonyms=["bad"])
    _, model = (experiment.train(**QUICK, window=window, seed=5) for window in (2, 3))
    finding = model.save_finding("Wider", "good", final_evaluation=True)

    sections = sections_of(http, finding)
    nearest = model.neighbours("good")["word"].tolist()
    assert [word for _, word, _ in sections["Nearest words"]["rows"]] == nearest
    assert dict(sections["Hyperparameters of the chosen model"]["rows"])["seed"] == "5"
    assert [row[1] for row in sections["Compared models"]["rows"]] == ["2", "3"]
    scores = [row[1:] for row in sections["Scores of the chosen model"]["rows"]]
    assert [model.metrics["accuracy"], model.final_evaluation()["accuracy"]] in scores
    body = {"name": "x", "model": model.id, "figures": [figure(PNG)]}
    stranger = http.post(f"/experiments/{corpus.experiment().id}/findings", json=body)
    assert stranger.status_code == 409
    http.post(f"/experiments/{experiment.id}/findings", json=body)

    project.export(tmp_path / "project.tacit")
    copy = project.import_project(tmp_path / "project.tacit", "Moved findings")
    moved, illustrated = (http.get(f"/findings/{each.id}").json() for each in copy.findings())
    models = http.get(f"/experiments/{moved['experiment_id']}").json()["models"]
    assert moved["state"]["model"] == models[1]["id"] != model.id
    assert moved["sections"] == list(sections.values())
    assert http.get(f"/figures/{illustrated['figures'][0]['id']}").content == PNG


def test_a_user_can_displace_only_their_own_address_parts(deployment, http, project):
    path = f"/projects/{project.project_id}/address-parts"
    viewer = bearer(add_user(deployment, project.project_id, "viewer"))
    owners = http.post(path, json={"text": "small"}).json()["digest"]
    texts = [letter * (addresses.KEPT_BYTES // 8) for letter in "abcdefghai"]
    digests = [http.post(path, json={"text": t}, headers=viewer).json()["digest"] for t in texts]
    assert http.get(f"{path}/{owners}", headers=viewer).text == "small"
    assert [http.get(f"{path}/{each}").status_code for each in digests[:3]] == [200, 404, 200]
