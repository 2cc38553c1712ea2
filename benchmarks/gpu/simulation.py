"""The GPU's word2vec kernel in plain torch, with its updates as stale as a card makes them.

All programs read their rows before any of them writes, wave after wave.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import torch
from torch import Tensor
from torch.nn.functional import pad, softplus

from tacit_engine.devices import Device
from tacit_engine.words.training import fused
from tacit_engine.words.training.fused import Launch, Rows
from tacit_engine.words.training.pacing import PLACES

_ABSENT = -1
"""The word beyond either end of a batch, and the reach of its window."""


@contextmanager
def simulated_gpu() -> Iterator[Device]:
    """A device on which all of a training but the kernel is the GPU's own code."""
    with patch.object(fused, "descend", descend):
        yield Device("cpu:0", triton=True)


@torch.inference_mode()
def descend(rows: Rows, launch: Launch) -> Tensor:
    window = launch.window
    padded = pad(launch.windows.long(), (window, PLACES), value=_ABSENT)
    words, before, after = padded.unfold(1, PLACES, PLACES - 2 * window).clone()
    for reach in before, after:
        reach[:, :window] = reach[:, -window:] = 0
    offsets = torch.arange(PLACES) - torch.arange(PLACES)[:, None]

    bounds = torch.arange(launch.programs + 1) * len(launch.noise) // launch.programs
    tallies: list[Tensor] = []
    for wave in range(int(bounds.diff().max())):
        tiles = (bounds[:-1] + wave)[bounds.diff() > wave]
        context = (offsets >= -before[tiles, :, None]) & (offsets <= after[tiles, :, None])
        context = (context & (offsets != 0)).float()
        for drawn in launch.noise[tiles].long().unbind(1):
            _step(rows, launch, words[tiles], context, drawn, tallies)
    return tallies[0]


def _step(
    rows: Rows, launch: Launch, words: Tensor, context: Tensor, drawn: Tensor, tallies: list[Tensor]
) -> None:
    """Train a tile for each program. Only the first step of all adds to `tallies`."""
    repeats = (words[..., None] == words[:, None]).sum(dim=2)
    words = words.clamp(min=0)
    targets = torch.cat([words, drawn], dim=1)
    predictors, vectors = (
        torch.embedding(rows.inputs, words),
        torch.embedding(rows.outputs, targets),
    )
    yes = context.mT
    if launch.cbow:
        sizes = context.sum(dim=2)
        predictors = context @ predictors / sizes.clamp(min=1)[..., None]
        yes = sizes.sign().diag_embed()
    no = yes @ (words[..., None] != drawn[:, None]).float() * (launch.negative / drawn.shape[1])
    weights = torch.cat([yes, -no], dim=2)
    margins = predictors @ vectors.mT * weights.sign()
    if not tallies:
        loss = (weights.abs() * softplus(-margins)).sum()
        tallies.append(torch.stack([loss, weights.abs().sum()]))

    input_rates = (rows.input_limits[words] / repeats).clamp(max=launch.rate)
    output_limits = rows.output_limits[targets] / pad(repeats, (0, drawn.shape[1]), value=1)
    errors = margins.neg_().sigmoid_().mul_(weights)
    pulls = context.mT @ (errors @ vectors) if launch.cbow else errors @ vectors
    pulls *= (input_rates * rows.locks[words])[..., None]
    pushes = errors.mT @ predictors
    pushes *= output_limits.clamp(max=launch.rate)[..., None]
    rows.inputs.index_add_(0, words.ravel(), pulls.flatten(end_dim=1))
    rows.outputs.index_add_(0, targets.ravel(), pushes.flatten(end_dim=1))
