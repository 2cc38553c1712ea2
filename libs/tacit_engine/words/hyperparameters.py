"""word2vec's hyperparameters. This one declaration drives validation, sweeps, forms and axes."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from tacit_engine.model import AS_TYPED, Model

Scale = Literal["linear", "log", "category"]


def _declare(default: object, scale: Scale, usual: list[Any], help: str, **limits: Any) -> Any:
    extra: dict[str, Any] = {"scale": scale, "usual": usual}
    return Field(default, description=help, json_schema_extra=extra, **limits)


class Hyperparameters(Model):
    architecture: Annotated[Literal["skipgram", "cbow"], AS_TYPED] = _declare(
        "skipgram",
        "category",
        ["skipgram", "cbow"],
        "Predict the context from a word (skip-gram), or a word from its context (CBOW).",
    )
    size: int = _declare(
        100, "log", [50, 100, 200], "The length of a word's vector.", ge=2, le=1024
    )
    window: int = _declare(
        5, "linear", [2, 5, 10], "How many words on each side count as context.", ge=1, le=50
    )
    alpha: float = _declare(
        0.025, "log", [0.01, 0.025, 0.1], "The learning rate at the start.", gt=0, le=10
    )
    negative: int = _declare(
        5, "linear", [2, 5, 15], "Noise words drawn for each prediction; 0 for none.", ge=0, le=50
    )
    hs: bool = _declare(False, "category", [False, True], "Train with hierarchical softmax.")
    sample: float = _declare(
        1e-3,
        "log",
        [1e-5, 1e-4, 1e-3],
        "Words above this frequency are thinned out; 0 keeps them all.",
        ge=0,
        lt=1,
    )
    min_count: int = _declare(
        5, "log", [2, 5, 20], "Rarer words are left out.", ge=1, le=1_000_000_000
    )
    epochs: int = _declare(5, "linear", [1, 3, 5], "Passes over the corpus.", ge=1, le=1000)
    seed: int = _declare(0, "category", [0, 1, 2], "Fixes the random choices.", ge=0, lt=2**31)
    lockf: float = _declare(
        1.0,
        "linear",
        [0, 0.5, 1],
        "How freely the words of a pretrained model move: 0 is frozen, 1 is free.",
        ge=0,
        le=1,
    )
    retro: float = _declare(
        0.0,
        "linear",
        [0, 0.5, 0.75],
        "How far each word is pulled toward its synonyms after training.",
        ge=0,
        le=1,
    )

    @model_validator(mode="after")
    def _learns_something(self) -> Self:
        if self.negative == 0 and not self.hs:
            raise ValueError("negative=0 with hs off would learn nothing, so change one of them")
        return self
