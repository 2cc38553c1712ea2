"""Exact t-SNE (van der Maaten and Hinton, 2008), for the few hundred words around a query."""

import numpy as np

from tacit_engine.arrays import Floats

ITERATIONS = 300
_EXAGGERATED = 50
_EXAGGERATION = 4
_MOST_PERPLEXITY = 30
_SCALES = [1.5**power for power in range(12)]
_BISECTIONS = 20
_LOG_PRECISIONS = 16.0
"""Each point's precision is sought between e to the minus and plus this."""


def perplexity_for(count: int) -> float:
    """A third of the other points, as t-SNE's usual 30 needs 90 of them."""
    return float(np.clip((count - 1) / 3, 1.5, _MOST_PERPLEXITY))


def affinities(units: Floats) -> Floats:
    """Points × points, symmetric and adding up to 1, for two or more unit vectors."""
    count = len(units)
    others = ~np.eye(count, dtype=bool)
    distances = (2 - 2 * units @ units.T)[others].reshape(count, count - 1)
    distances -= distances.min(axis=1, keepdims=True)
    wanted = np.log(perplexity_for(count))
    log_precision, step = np.zeros(count, np.float32), _LOG_PRECISIONS
    for _ in range(_BISECTIONS):
        energies = distances * np.exp(log_precision)[:, None]
        weights = np.exp(-np.minimum(energies, 50))  # Denormal numbers are slow.
        totals = weights.sum(axis=1)
        entropy = np.log(totals) + np.vecdot(weights, energies) / totals
        step /= 2
        log_precision += np.where(entropy > wanted, step, -step)
    conditional = np.zeros((count, count), np.float32)
    conditional[others] = (weights / totals[:, None]).ravel()
    return (conditional + conditional.T) / np.float32(2 * count)


def settle(attraction: Floats, start: Floats, resume: bool) -> Floats:
    """Minimise the KL divergence by gradient descent, from a `start` with a radius of about 1.

    To `resume` an earlier layout, it skips the early exaggeration that would rearrange it.
    """
    count = len(start)
    points = start * _natural_scale(attraction, start) if resume else start.copy()
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    exaggerated = attraction * _EXAGGERATION
    for iteration in range(ITERATIONS):
        early = iteration < _EXAGGERATED
        gradient = _gradient(exaggerated if early and not resume else attraction, points)
        gains = np.where(velocity * gradient < 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
        rate = count / _EXAGGERATION if early else count
        velocity = (0.5 if early else 0.8) * velocity - rate * gains * gradient
        points += velocity
    return points


def _natural_scale(attraction: Floats, points: Floats) -> float:
    """The magnification at which the points have the least KL divergence."""

    def cost(scale: float) -> float:
        kernel = _kernel(points * scale)
        return float(np.log(kernel.sum() - len(points)) - np.vdot(attraction, np.log(kernel)))

    return min(_SCALES, key=cost)


def _kernel(points: Floats) -> Floats:
    """Student's t of every distance, with ones on the diagonal."""
    x, y = points.T
    kernel: Floats = np.square(x[:, None] - x)
    kernel += np.square(y[:, None] - y)
    kernel += 1
    return np.reciprocal(kernel, out=kernel)


def _gradient(attraction: Floats, points: Floats) -> Floats:
    """A quarter of the KL divergence's gradient."""
    kernel = _kernel(points)
    forces = kernel * (-1 / (kernel.sum() - len(points)))
    forces += attraction
    forces *= kernel
    gradient: Floats = forces.sum(axis=1)[:, None] * points - forces @ points
    return gradient
