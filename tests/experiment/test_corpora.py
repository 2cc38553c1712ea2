import pandas as pd
import pytest

import tacit
from tests.experiment.samples import QUICK, at_rest, reviews, staged


def read(http, corpus):
    return http.get(f"/jobs/{corpus['reading']['id']}", params={"wait": 60}).json()


def test_a_corpus_is_summarised(corpus):
    frame = reviews()
    tokens = frame.text.str.split()
    assert (corpus.n_documents, corpus.n_tokens) == (len(frame), tokens.str.len().sum())
    assert corpus.n_words == tokens.explode().nunique()
    assert corpus.labels == frame.label.value_counts().to_dict()
    assert corpus.preview[0] == tokens[0]


def test_files_folders_and_frames_make_the_same_corpus(lab, tmp_path):
    texts = ["One two three.", "Four<br />five"]
    for name, text in zip("ab", texts, strict=True):
        (tmp_path / f"{name}.txt").write_text(text)
    for source in (sorted(tmp_path.iterdir()), tmp_path, pd.DataFrame({"text": texts})):
        assert lab.upload_corpus(source).preview == [["one", "two", "three"], ["four", "five"]]


def test_a_folders_hidden_files_stay_at_home(lab, tmp_path):
    (folder := tmp_path / "texts/.git").mkdir(parents=True)
    (folder / "config").write_text("password = swordfish")
    (folder.parent / "a.txt").write_text("Out in the open.")
    with tacit.connect(lab.url, lab.token, project="Folder") as own:
        own.upload_corpus(folder.parent)
        own.export(archive := tmp_path / "folder.tacit")
    assert b"Out in the open." in archive.read_bytes()
    assert b"swordfish" not in archive.read_bytes()


def test_an_ambiguous_table_is_read_again_without_a_new_upload(lab, http):
    content = b"first,second\n" + b"one two three four five,six seven eight nine ten\n" * 3
    body = {"uploads": [staged(http, lab, "two.csv", content)]}
    corpus = http.post(f"/projects/{lab.project_id}/corpora", json=body).json()
    assert read(http, corpus)["error"]["columns"] == ["first", "second"]
    route = f"/corpora/{corpus['id']}"
    assert http.post(f"{route}/experiments", json={}).status_code == 409

    read(http, http.post(f"{route}/readings", json={"text": "second"}).json())
    assert lab.corpus(corpus["id"]).preview[0][0] == "six"
    lab.corpus(corpus["id"]).experiment()
    assert http.post(f"{route}/readings", json={"text": "first"}).status_code == 409


def test_an_unreadable_corpus_leaves_nothing_behind(lab, http, reviews_file):
    route = f"/projects/{lab.project_id}/corpora"
    before = http.get(route).json()
    with pytest.raises(tacit.TacitError, match="no column “body”"):
        lab.upload_corpus(reviews_file, text="body")
    assert http.get(route).json() == before


def test_a_corpus_is_not_a_table(lab, http, corpus):
    tables = http.get(f"/projects/{lab.project_id}/tables").json()
    assert corpus.id not in [table["id"] for table in tables]
    assert http.delete(f"/tables/{corpus.id}").status_code == 404
    assert corpus.id in [each.id for each in lab.corpora()]


def test_without_document_labels_the_score_is_f_t_and_deleting_cascades(lab, reviews_file):
    corpus = lab.upload_corpus(reviews_file, text="text")
    experiment = corpus.experiment()
    with pytest.raises(tacit.TacitError, match="nothing to improve"):
        experiment.sweep({"window": [2, 5]}, strategy="bayes")
    model = experiment.train(**QUICK)
    assert list(model.metrics) == ["train_seconds"]
    experiment.label("good", "fine", "bad")
    assert model.metrics["score"] == model.metrics["triples"]

    corpus.delete()
    with pytest.raises(tacit.TacitError, match="no such model"):
        model.neighbours("good")


@pytest.mark.slow
def test_the_example_opens_with_labels_and_ends_with_healthy_models_that_differ(lab, http):
    opened = http.post(f"/projects/{lab.project_id}/experiment-example").json()
    assert (opened["busy"], opened["opening_query"]) == (True, "freedom")
    done = at_rest(http, lab.experiment(opened["id"]))
    assert [sweep["state"] for sweep in done["sweeps"]] == ["finished"]
    assert len(done["models"]) == done["sweeps"][0]["planned"] > 1
    assert (done["triples"]["shared"], done["triples"]["held_out"]) == (74, 18)
    assert {model["health"] for model in done["models"]} == {"ok"}
    assert min(model["metrics"]["accuracy"] for model in done["models"]) > 0.55
    experiment = lab.experiment(opened["id"])
    for metric, cause in [("triples", "epochs"), ("accuracy", "size")]:
        assert experiment.importance(metric).verdict[cause] == "matters"
        assert not experiment.contenders(metric).tied.all()
