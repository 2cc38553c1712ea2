import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.spatial.distance import pdist

from tacit_engine.errors import InputError
from tacit_engine.tables.features import feature_matrix
from tacit_engine.tables.profile import profile_table
from tacit_engine.tables.vectors import spelled_out
from tests.engine.tables.files import parquet

MATRIX = np.random.default_rng(0).normal(size=(5, 40)).round(4)
ARRAYS = pd.DataFrame({"stars": [1, 5, 3, 5, 1, 2], "v": [*MATRIX, None]})
LISTS = ARRAYS.assign(v=[*MATRIX.tolist(), None])
SAVED = {
    "parquet": parquet(ARRAYS),
    "fixed lists": parquet(
        pa.table(LISTS).cast(pa.schema({"stars": "i8", "v": pa.list_(pa.float64(), 40)}))
    ),
    "lists in csv": LISTS.to_csv(index=False),
    "arrays in csv": ARRAYS.to_csv(index=False),
    "json lines": LISTS.to_json(orient="records", lines=True),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_column_of_vectors_is_offered_as_the_features(read, saved):
    table, _ = read(SAVED[saved])
    names = spelled_out(["v"], table)
    np.testing.assert_array_equal(table.select(names).to_pandas(), [*MATRIX, [np.nan] * 40])
    roles = {(column.vector, column.role) for column in profile_table(table)}
    assert roles == {(None, "attribute"), ("v", "feature")}


@pytest.mark.parametrize(
    "cells", [["[1, 2]", "[3, 4, 5]"], ["[0.1 0.2 ... 0.9]", "[0.3 0.4 ... 0.8]"]]
)
def test_uneven_or_abridged_vectors_stay_text_with_the_reason(read, cells):
    table, notes = read(pd.DataFrame({"n": [1, 2], "v": cells}).to_csv(index=False))
    assert table["v"].to_pylist() == cells
    assert "differ in length or are cut short" in notes


def cosine(matrix):
    table = pa.table({f"v[{i}]": pa.array(c, from_pandas=True) for i, c in enumerate(matrix.T)})
    return feature_matrix(table, table.column_names, np.arange(len(matrix)), "cosine")


def test_cosine_scaling_gives_scipys_cosine_distances_at_any_length():
    lengths = np.array([[1e-300], [1], [7], [1e30], [1e307]])
    features = cosine(MATRIX * lengths)
    np.testing.assert_allclose(pdist(features, "sqeuclidean") / 2, pdist(MATRIX, "cosine"), 1e-5)
    np.testing.assert_allclose(features.mean(axis=0), 0, atol=1e-6)


def test_zero_and_missing_vectors_get_finite_places():
    assert np.isfinite(cosine(np.vstack([MATRIX, np.zeros(40), np.full(40, np.nan)]))).all()


def test_cosine_distance_takes_only_numbers():
    table = pa.table({"town": pa.array(["a"]).dictionary_encode()})
    with pytest.raises(InputError, match="“town” is a category"):
        feature_matrix(table, ["town"], np.arange(1), "cosine")
