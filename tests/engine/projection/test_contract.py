"""What every projection method promises."""

from typing import get_args

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import pdist

from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection.methods import Method
from tacit_engine.projection.projector import Projector
from tests.engine.network.samples import codes, four_group_values, prepared
from tests.engine.projection.scores import purity

VALUES = four_group_values()[::8]
GROUPS = codes(np.arange(1000)[::8] // 250)


METHODS = [
    pytest.param(name, marks=[pytest.mark.slow] * (name == "umap-learn"))
    for name in get_args(Method)
]


@pytest.fixture(params=METHODS)
def method(request):
    return request.param


@pytest.fixture
def projector_of(method):
    def build(values, scaling="standard"):
        return Projector(KnowledgeNetwork.fit(prepared(values, scaling)), method, seed=0)

    return build


def places(layout):
    return len(np.unique(layout, axis=0))


@pytest.mark.parametrize("clr", [0, 0.4, 1])
def test_a_layout_is_centred_with_unit_radius(projector_of, clr):
    layout = projector_of(VALUES).project(GROUPS, clr)
    assert (layout.shape, layout.dtype) == ((len(VALUES), 2), np.float32)
    np.testing.assert_allclose(layout.mean(axis=0), 0, atol=1e-5)
    assert np.square(layout).sum(axis=1).mean() == pytest.approx(1, abs=1e-4)


def test_knowledge_separates_classes_that_the_features_mix(projector_of):
    projector, labels = projector_of(VALUES), codes(np.arange(len(VALUES)) % 2)
    assert purity(projector.project(labels, 0), labels) < 0.6
    assert purity(projector.project(labels, 0.6), labels) > 0.98


def test_labels_have_no_effect_at_clr_0(projector_of):
    expected = projector_of(VALUES).project(GROUPS, 0)
    np.testing.assert_array_equal(projector_of(VALUES).project(GROUPS[::-1] % 2, 0), expected)


def test_a_layout_does_not_depend_on_history(projector_of):
    used = projector_of(VALUES)
    used.project(GROUPS % 2, 0.8)
    used.project(GROUPS, 0)[:] = 0
    np.testing.assert_array_equal(
        used.project(GROUPS, 0.3), projector_of(VALUES).project(GROUPS, 0.3)
    )


def test_no_turn_or_mirror_would_bring_a_layout_closer_to_clr_0(projector_of):
    projector = projector_of(VALUES)
    turn, _ = orthogonal_procrustes(projector.project(GROUPS, 0.5), projector.project(GROUPS, 0))
    np.testing.assert_allclose(turn, np.eye(2), atol=1e-3)


@pytest.mark.parametrize("clr", [0, 0.5])
@pytest.mark.parametrize("rows", [1, 2, 3, 4, 5, 16])
def test_a_handful_of_rows_makes_a_picture(projector_of, rows, clr):
    layout = projector_of(VALUES[:rows]).project(codes(np.arange(rows) % 2), clr)
    assert np.isfinite(layout).all()
    assert places(layout) == rows


def test_a_class_of_one_row_has_a_position(projector_of):
    labels = GROUPS.copy()
    labels[0] = 4
    assert np.isfinite(projector_of(VALUES).project(labels, 0.7)).all()


def test_a_single_class_gives_the_picture_of_clr_0(projector_of):
    projector, labels = projector_of(VALUES), np.zeros_like(GROUPS)
    np.testing.assert_array_equal(projector.project(labels, 0.7), projector.project(labels, 0))


@pytest.mark.parametrize("clr", [0, 0.5])
def test_seven_distinct_rows_make_seven_places(projector_of, clr):
    kinds = np.random.default_rng(0).integers(7, size=10_000)
    layout = projector_of(VALUES[::18][kinds]).project(codes(kinds % 2), clr)
    assert places(layout) == places(np.column_stack([layout, kinds])) == 7
    assert pdist(np.unique(layout, axis=0)).min() > 0.05


def test_identical_rows_share_a_place_only_within_a_class(projector_of):
    projector, labels = projector_of(np.ones((40, 3))), codes(np.arange(40) % 5)
    assert not projector.project(labels, 0).any()
    layout = projector.project(labels, 0.5)
    assert np.isfinite(layout).all()
    assert places(layout) == places(np.column_stack([layout, labels])) > 1


@pytest.mark.parametrize("clr", [0, 1])
def test_tight_distant_clusters_stay_whole(projector_of, clr):
    rng = np.random.default_rng(0)
    labels = codes(np.arange(200) % 8)
    values = 1000 * rng.normal(size=(8, 6))[labels] + 0.01 * rng.normal(size=(200, 6))
    layout = projector_of(values).project(labels, clr)
    assert np.isfinite(layout).all()
    assert purity(layout, labels) == 1


@pytest.mark.parametrize("scaling", ["standard", "none"])
def test_a_large_offset_does_not_change_the_picture(projector_of, scaling):
    values = np.round(VALUES * 2**20) / 2**20  # So that adding the offset itself rounds nothing.
    shifted = projector_of(values + 1e7, scaling).project(GROUPS, 0.3)
    np.testing.assert_array_equal(shifted, projector_of(values, scaling).project(GROUPS, 0.3))


def test_constant_and_empty_columns_do_no_harm(projector_of):
    values = np.column_stack([VALUES, np.full(len(VALUES), 7), np.full(len(VALUES), np.nan)])
    layout = projector_of(values).project(GROUPS, 0.5)
    assert np.isfinite(layout).all()
    assert purity(layout, GROUPS) > 0.95


def test_one_feature_is_enough(projector_of):
    layout = projector_of(VALUES[:, :1]).project(GROUPS, 0)
    assert purity(layout, GROUPS == 3) > 0.95


def test_progress_only_rises(projector_of):
    fractions = []
    projector_of(VALUES).project(GROUPS, 0.3, lambda fraction, stage: fractions.append(fraction))
    assert len(fractions) >= 4
    assert [0, *fractions, 1] == sorted([0, *fractions, 1])


@pytest.mark.parametrize("when", [0.05, 0.55])
def test_a_cancelled_projection_leaves_no_trace(projector_of, when):
    def cancel(fraction, stage):
        if fraction >= when:
            raise TimeoutError

    projector = projector_of(VALUES)
    with pytest.raises(TimeoutError):
        projector.project(GROUPS, 0.3, cancel)
    expected = projector_of(VALUES).project(GROUPS, 0.3)
    np.testing.assert_array_equal(projector.project(GROUPS, 0.3), expected)
