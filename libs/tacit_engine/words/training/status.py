"""What a running training says about itself."""

from tacit_engine.model import Model


class TrainingStatus(Model):
    epoch: int
    """The pass over the corpus that is under way, from 1."""
    words_per_second: float
    """Tokens of the corpus, counted before rare and thinned-out words are dropped."""
    loss: float
    """The recent mean log loss of one yes-or-no prediction. An untrained model has 0.693."""
    seconds_left: float
