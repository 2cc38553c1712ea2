import numpy as np


def point_sets():
    rng = np.random.default_rng(0)
    return {
        "gaussian": rng.normal(size=(5000, 8)),
        "heavy tails": rng.standard_cauchy(size=(500, 3)),
        "ties and duplicates": rng.integers(6, size=(500, 3)),
        "small clumps": rng.normal(size=(100, 4)).repeat(5, 0) + rng.normal(0, 0.003, (500, 4)),
    }
