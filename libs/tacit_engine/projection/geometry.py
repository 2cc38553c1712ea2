"""Small operations on sets of points, which are always points × dimensions."""

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Codes, Doubles, Floats


def group_means(points: Floats, groups: Codes) -> Floats:
    """Groups × dimensions, for groups that are numbered without gaps."""
    shares = (1 / np.bincount(groups)).astype(np.float32)[groups]
    means: Floats = sparse.csc_array((shares, groups, np.arange(len(groups) + 1))) @ points
    return means


def principal_plane(points: Floats) -> Floats:
    """The scores on the two leading principal axes; zeros for an axis that does not exist."""
    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, :-3:-1]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.pad(centred @ axes, ((0, 0), (0, 2 - axes.shape[1])))


def standardised(layout: Floats) -> Floats:
    """Centred, with a root-mean-square radius of 1 unless all the points coincide."""
    centred = layout - layout.mean(axis=0, dtype=np.float64)
    radius = np.sqrt(np.square(centred).sum() / len(layout))
    return np.asarray(centred / (radius or 1), np.float32)


def aligned(layout: Floats | Doubles, reference: Floats) -> Floats:
    """A centred layout, turned or mirrored to lie closest to `reference` (Procrustes)."""
    left, _, right = np.linalg.svd(layout.T @ reference)
    return np.asarray(layout @ (left @ right), np.float32)
