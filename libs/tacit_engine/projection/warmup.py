"""Pay the costs of a first call before anyone is waiting for a picture."""

import numpy as np

from tacit_engine.devices import CPU, Device
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection.projector import Projector


def warm_up(device: Device = CPU) -> None:
    """Compile every kernel, or load it from its cache, by projecting a tiny table."""
    features = np.random.default_rng(0).random((64, 4), np.float32)
    labels = np.arange(len(features), dtype=np.int32) % 2
    network = KnowledgeNetwork.fit(features, width=2, device=device)
    Projector(network, "umap", seed=0).project(labels, 0.5)
