"""The two models that Li and Zhou compare: the network, and a supervised autoencoder (SAE)."""

import math

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from tacit_engine.arrays import Codes, Floats
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.tables.features import feature_matrix

HIDDEN_UNITS = 512
"""With 128, it cannot learn CIFAR-10's labels by heart, and loses for that reason alone."""
BATCH_ROWS = 128


def table_of(values: NDArray[np.generic]) -> pa.Table:
    return pa.table({f"x{index}": column.astype(float) for index, column in enumerate(values.T)})


def fitted_network(table: pa.Table, width: int, seed: int) -> KnowledgeNetwork:
    features = feature_matrix(table, table.column_names, np.arange(len(table)), "standard")
    return KnowledgeNetwork.fit(features, width, seed)


def autoencode(
    inputs: Tensor, labels: Codes, clr: float, *, width: int, epochs: int, rate: float, seed: int
) -> Floats:
    """The rows' codes, after minibatch Adam on (1 − CLR)·ℓr + CLR·ℓc with a one-cycle rate."""
    torch.manual_seed(seed)
    inputs = inputs.contiguous()
    rows, columns = inputs.shape
    classes = torch.from_numpy(labels).long()
    encoder, decoder = _perceptron(columns, width), _perceptron(width, columns)
    head = nn.Linear(width, int(classes.max()) + 1)
    optimiser = torch.optim.Adam(nn.ModuleList([encoder, decoder, head]).parameters(), fused=True)
    steps = epochs * math.ceil(rows / BATCH_ROWS)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps)
    # The losses keep the network's scale, and the encoder reads values of about 1.
    scaled = inputs * columns**0.5
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(rows), BATCH_ROWS):
            codes = encoder(scaled[batch])
            reconstruction = (decoder(codes) - inputs[batch]).square().sum() / len(batch)
            loss = (1 - clr) * reconstruction + clr * cross_entropy(head(codes), classes[batch])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return np.asarray(encoder(scaled).detach())


def _perceptron(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, HIDDEN_UNITS), nn.ReLU(), nn.Linear(HIDDEN_UNITS, outputs)
    )
