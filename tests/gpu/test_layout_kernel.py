import numpy as np

from tacit_engine.devices import CPU
from tacit_engine.progress import silent
from tacit_engine.projection import forces, layout
from tacit_engine.projection.forces import EDGES, LANES, Batches, Stage
from tacit_engine.projection.fused import GpuMover
from tacit_engine.projection.graph import fuzzy_graph
from tacit_engine.projection.islands import within
from tacit_engine.projection.neighbours import nearest_neighbours


def test_each_epoch_equals_the_cpus(gpu):
    rng = np.random.default_rng(0)
    sizes = np.array([LANES, 5, 1], np.int32)
    shape, points = (len(sizes), EDGES, LANES), sizes.sum()
    batches = Batches(
        starts=sizes.cumsum(dtype=np.int32) - sizes,
        sizes=sizes,
        ends=rng.integers(points, size=shape, dtype=np.int32),
        weights=rng.random(shape, np.float32) * (rng.random(shape) < 0.7),
        moments=np.zeros((len(sizes), 3, LANES), np.float32),
    )
    expected = rng.normal(0, 3, (points, 2)).astype(np.float32)
    mover = GpuMover(batches, expected, gpu)
    for settings in (2, 0.03, 0.5), (1, 0.2, 0.1), (0.1, 0.2, 0.01):
        negatives = rng.integers(points, size=(len(sizes), 32), dtype=np.int32)
        stage = Stage(*np.array(settings, np.float32))
        forces.move(batches, negatives, expected.copy(), expected, stage)
        mover.move(negatives, stage)
        np.testing.assert_allclose(mover.positions, expected, atol=1e-3)


def test_a_short_layout_of_two_islands_equals_the_cpus(gpu, monkeypatch):
    monkeypatch.setattr(layout, "_EPOCHS", 3)
    points = np.random.default_rng(0).normal(size=(200, 4)).astype(np.float32)
    islands = (points[:, 0] > 0).astype(np.int32)
    graph = within(fuzzy_graph(nearest_neighbours(points, 14, np.random.default_rng(0))), islands)
    start = 4 * points[:, :2]
    expected, found = (
        layout.optimise(graph, islands, start, np.random.default_rng(0), silent, device)
        for device in (CPU, gpu)
    )
    assert abs(expected - start).mean() > 0.5
    np.testing.assert_allclose(found, expected, atol=1e-2)
