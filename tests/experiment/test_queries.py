import numpy as np
import pyarrow as pa
import pytest

from tests.experiment.samples import QUICK, exported, reviews


@pytest.fixture(scope="module")
def compared(corpus):
    """An experiment and its two models, of which only the first knows “rare”."""
    experiment = corpus.experiment()
    experiment.label("good", synonyms="rare", antonyms="t3w3")
    experiment.label("good", antonyms="t4w4", held_out=True)
    return experiment, *experiment.sweep({"min_count": [1, 5]}, fixed=QUICK)


def heatmap(http, experiment, active, query="good", **more):
    body = {"query": query, "active": active.id, "k": 3} | more
    return http.post(f"/experiments/{experiment.id}/heatmap", json=body)


def test_heatmap_cells_are_gensims_cosines_and_ranks(http, compared, tmp_path):
    experiment, *models = compared
    found = heatmap(http, experiment, models[1], ranks=True).json()
    words = [column["word"] for column in found["columns"]]
    assert words == [*models[1].neighbours("good", 3).word, "rare", "t3w3"]
    assert found["models"] == [model.id for model in models]
    for model, cosines, ranks in zip(models, found["cosines"], found["ranks"], strict=True):
        vectors = exported(model, tmp_path)
        expected = [vectors.similarity("good", word) if word in vectors else None for word in words]
        assert cosines == pytest.approx(expected, abs=1e-5)
        assert ranks == [vectors.rank("good", word) if word in vectors else None for word in words]
    assert found["cosines"][1][3] is None
    assert (sorted(found["order"]), len(found["merges"])) == ([0, 1], 1)


def test_the_heatmap_leaves_out_hidden_models_and_explains_unknown_words(http, compared):
    experiment, first, second = compared
    http.patch(f"/models/{first.id}", json={"hidden": True})
    rows = heatmap(http, experiment, second).json()["models"]
    http.patch(f"/models/{first.id}", json={"hidden": False})
    assert rows == [second.id]
    assert "Did you mean “lovely”" in heatmap(http, experiment, second, "lovley").json()["detail"]


def test_a_layout_stays_near_its_previous_positions(http, compared):
    route, body = f"/models/{compared[2].id}/layout", {"query": "good", "k": 20}
    first = http.post(route, json=body).json()
    assert first["unknown"] == ["rare"]
    assert [point["label"] for point in first["points"] if point["is_query"]] == ["good"]
    mirrored = {point["label"]: {"x": -point["x"], "y": point["y"]} for point in first["points"]}
    second = http.post(route, json=body | {"previous": mirrored}).json()["points"]
    assert (
        np.corrcoef([[p["x"] for p in points] for points in (first["points"], second)])[0, 1] < -0.8
    )


def test_activations_completions_and_cards(http, compared, tmp_path):
    def get(resource, **query):
        return http.get(f"/models/{compared[2].id}/{resource}", params=query).json()

    strips = get("activations", query="good –bad")
    assert [strip["label"] for strip in strips] == ["good", "bad", "good − bad"]
    unit = exported(compared[2], tmp_path).get_vector("good", norm=True)
    assert strips[0]["values"] == pytest.approx(unit, abs=1e-6)
    assert sorted(get("completions", prefix="L")) == ["large", "little", "lovely"]

    card = get("card", word="Good")
    assert card["count"] == (reviews().text.str.split().explode() == "good").sum()
    assert (card["missing"], card["examples"][0]["word"]) == (None, "good")
    assert "only 2 times" in get("card", word="rare")["missing"]
    assert get("card", word="zebra")["count"] == 0


def test_the_whole_vocabulary_is_laid_out_by_a_job(http, compared):
    job = http.post(f"/models/{compared[2].id}/atlases", json={"limit": 30}).json()
    assert http.get(f"/jobs/{job['id']}", params={"wait": 60}).json()["state"] == "succeeded"
    points = pa.ipc.open_stream(http.get(f"/atlases/{job['id']}").content).read_pandas()
    assert points.word.nunique() == 30
    assert np.mean(points.x**2 + points.y**2) == pytest.approx(1, abs=1e-3)
