"""Measures of a picture, by scikit-learn and SciPy."""

from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors


def purity(layout, labels):
    """The share of each point's 10 nearest neighbours that have its label."""
    nearest = NearestNeighbors(n_neighbors=10).fit(layout).kneighbors(return_distance=False)
    return (labels[nearest] == labels[:, None]).mean()


def gap(layout, one, other):
    """The shortest distance between two sets of points, given as masks."""
    return cdist(layout[one], layout[other]).min()
