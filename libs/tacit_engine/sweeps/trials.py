"""What a sampler is told about the trials so far."""

from typing import Literal

from tacit_engine.model import Model
from tacit_engine.words.hyperparameters import Hyperparameters


class Trial(Model):
    hyperparameters: Hyperparameters
    state: Literal["pending", "done", "failed"]
    value: float | None = None
    """To maximise. A finished trial without one, such as an unhealthy model, is the worst."""

    @property
    def merit(self) -> float | None:
        return self.value if self.state == "done" else None


def training_of(hyperparameters: Hyperparameters) -> Hyperparameters:
    """Trials that differ only in `retro` share one training."""
    return hyperparameters.model_copy(update={"retro": 0.0})
