"""Reduce the features to the principal components that the network reconstructs."""

from collections.abc import Iterator

import torch
from torch import Tensor

from tacit_engine.arrays import Floats
from tacit_engine.errors import InputError
from tacit_engine.progress import Progress

_SPARE_AXES = 16
"""Subspace iteration finds the wanted axes sooner when it carries a few more."""
_ITERATIONS = 3
_ROUGH_ROWS = 5000
_TILE_VALUES = 1 << 21
_STAGE = "Finding the principal components"


def principal_components(
    features: Floats, count: int, generator: torch.Generator, device: str, progress: Progress
) -> Tensor:
    """The scores on at most `count` leading axes: components × rows, with total variance 1."""
    rows, columns = features.shape
    tiles = _CentredTiles(features, device)

    if columns <= count + _SPARE_AXES:
        basis = torch.eye(columns, device=device)
    else:
        basis = torch.randn(count + _SPARE_AXES, columns, generator=generator).to(device)
        for iteration in range(_ITERATIONS):
            image = torch.zeros_like(basis)
            # The last pass sees every row, so a direction that the others skip is still found.
            stride = 1 if iteration == _ITERATIONS - 1 else -(-rows // _ROUGH_ROWS)
            for tile in tiles.every(stride):
                progress(iteration / (_ITERATIONS + 1), _STAGE)
                image.addmm_(basis @ tile, tile.T)
            basis = torch.linalg.qr(image.T).Q.T

    progress(_ITERATIONS / (_ITERATIONS + 1), _STAGE)
    scores = torch.cat([basis @ tile for tile in tiles.every(1)], dim=1)
    variances, axes = torch.linalg.eigh((scores @ scores.T).double() / rows)
    kept = min(count, len(basis))
    variances, axes = variances.flip(0)[:kept], axes.T.flip(0)[:kept].float()

    # An axis has no sign of its own. Its largest loading gives it one, the same on any machine.
    loadings = axes @ basis
    axes *= loadings.gather(1, loadings.abs().argmax(dim=1, keepdim=True)).sign()
    components: Tensor = axes / (float(variances.sum().sqrt()) or 1) @ scores
    return components


class _CentredTiles:
    """The features, centred and within [-1, 1], as columns × rows tiles: never a whole copy."""

    def __init__(self, features: Floats, device: str) -> None:
        self._features = torch.from_numpy(features.T).to(device)
        low, high = self._features.amin(1, keepdim=True), self._features.amax(1, keepdim=True)
        widest = (high - low).max()
        if not widest.isfinite():
            raise InputError("Some features are missing or infinite. Impute or remove them first.")
        self._range = float(widest) or 1
        # The clamp undoes rounding, so that a constant column becomes exactly zero.
        self._mean = self._features.mean(1, keepdim=True).clamp(low, high)

    def every(self, stride: int) -> Iterator[Tensor]:
        """With a stride of n, of every nth row."""
        step = max(1, _TILE_VALUES // len(self._features))
        for tile in torch.split(self._features[:, ::stride], step, dim=1):
            yield (tile - self._mean).div_(self._range)
