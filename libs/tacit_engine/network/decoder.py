"""The decoder f, which reconstructs a row's components from its embedding."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn.functional import elu_

from tacit_engine.progress import Progress

_HIDDEN_UNITS = 32
_SAMPLE_ROWS = 2048
_BATCH_ROWS = 512
_STEPS = 64
_LEARNING_RATE = 0.02


@dataclass(frozen=True)
class Decoder:
    """The identity on the leading components, and a small MLP that predicts the others from them.

    The identity fixes the embedding's scale, so that the CLR trades real distance for class
    agreement. All tensors are coordinates × rows.
    """

    hidden_weights: Tensor
    hidden_bias: Tensor
    output_weights: Tensor

    @classmethod
    def fit(
        cls, components: Tensor, width: int, generator: torch.Generator, progress: Progress
    ) -> Self:
        """Train the MLP, which starts as zero, on a sample of the rows."""
        hidden = _HIDDEN_UNITS if len(components) > width else 0
        initial = (
            torch.randn(hidden, width, generator=generator),
            torch.zeros(hidden, 1),
            torch.zeros(len(components) - width, hidden),
        )
        weights = [each.to(components.device).requires_grad_() for each in initial]
        if hidden:
            chosen = torch.randperm(components.shape[1], generator=generator)[:_SAMPLE_ROWS]
            batches = components[:, chosen].tensor_split(-(-len(chosen) // _BATCH_ROWS), dim=1)
            optimiser = _Adam(weights)
            for step in range(_STEPS):
                progress(step / _STEPS, "Training the decoder")
                batch = batches[step % len(batches)]
                optimiser.step(cls(*weights).loss(batch[:width], batch).mean())
        return cls(*(each.detach() for each in weights))

    @property
    def nbytes(self) -> int:
        return self.hidden_weights.nbytes + self.hidden_bias.nbytes + self.output_weights.nbytes

    def loss(self, embedding: Tensor, components: Tensor) -> Tensor:
        """Each row's squared reconstruction error."""
        decoded = torch.cat([embedding, self.output_weights @ self._hidden(embedding)])
        return (decoded - components).square().sum(dim=0)

    def half_gradient(self, embedding: Tensor, components: Tensor) -> Tensor:
        """Half the gradient of `loss` in the embedding, written out because autograd is slower."""
        width = len(embedding)
        gradient = embedding - components[:width]
        if len(components) > width:
            hidden = self._hidden(embedding)
            error = torch.addmm(components[width:], self.output_weights, hidden, beta=-1)
            slopes = hidden.clamp_(max=0).add_(1)
            gradient.addmm_(self.hidden_weights.T, slopes.mul_(self.output_weights.T @ error))
        return gradient

    def _hidden(self, embedding: Tensor) -> Tensor:
        # ELU's slope is bounded and continuous, so the descent neither diverges nor jumps.
        return elu_(torch.addmm(self.hidden_bias, self.hidden_weights, embedding))


class _Adam:
    """`torch.optim` imports the whole compiler stack, which takes longer than any study's fit."""

    def __init__(self, weights: list[Tensor]) -> None:
        self._weights = weights
        self._means = [torch.zeros_like(each) for each in weights]
        self._squares = [torch.zeros_like(each) for each in weights]
        self._steps = 0

    def step(self, loss: Tensor) -> None:
        gradients = torch.autograd.grad(loss, self._weights)
        self._steps += 1
        rate = _LEARNING_RATE * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weight, gradient, mean, square in zip(
            self._weights, gradients, self._means, self._squares, strict=True
        ):
            mean.lerp_(gradient, 0.1)
            square.lerp_(gradient.square(), 0.01)
            weight.detach().addcdiv_(mean, square.sqrt() + 1e-8, value=-rate)
