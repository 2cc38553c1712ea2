"""A small corpus with planted structure, and independent calculations on exported vectors."""

import httpx
import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.processes import eventually

TONES = {
    "pos": ["good", "fine", "great", "lovely", "superb", "big", "large"],
    "neg": ["bad", "poor", "awful", "dull", "dreadful", "small", "little"],
}
TRIPLES = [("good", "fine", "bad"), ("awful", "dreadful", "lovely")]
QUICK = {"size": 16, "epochs": 8, "sample": 0, "alpha": 0.05}
ENDLESS = {"size": 1024, "epochs": 1000, "window": 50, "negative": 50, "sample": 0}
"""A training that outlasts any test."""


def reviews():
    """Each has a topic's words, and a few that mostly match its label. “rare” occurs twice."""
    random = np.random.default_rng(0)
    rows = []
    for number in range(1000):
        label, other = random.permutation(list(TONES))
        topic = [f"t{number % 11}w{word}" for word in random.integers(12, size=16)]
        tones = [random.choice(TONES[label if random.random() < 0.8 else other]) for _ in range(5)]
        words = random.permutation(topic + tones + ["rare"] * (number < 2))
        rows.append((" ".join(words), label, "test" if number % 4 == 0 else "train"))
    return pd.DataFrame(rows, columns=["text", "label", "split"])


def exported(model, folder):
    model.export(path := folder / f"{model.id}.bin")
    return KeyedVectors.load_word2vec_format(path, binary=True)


def f_t(vectors, triples):
    return np.mean([vectors.similarity(a, s) - vectors.similarity(a, n) for a, s, n in triples])


def f_a(vectors, fitted, scored):
    def means(frame):
        return [vectors.get_mean_vector(text.split(), pre_normalize=False) for text in frame.text]

    classifier = make_pipeline(StandardScaler(), LogisticRegression())
    return classifier.fit(means(fitted), fitted.label).score(means(scored), scored.label)


def validation_split(frame):
    """The documented fifth: every fifth of the training rows, shuffled and ordered by label."""
    train = np.random.default_rng(0).permutation(np.flatnonzero(frame.split == "train"))
    codes = pd.factorize(frame.label)[0]
    fifth = train[np.argsort(codes[train], kind="stable")][4::5]
    return frame.iloc[np.setdiff1d(train, fifth)], frame.iloc[fifth]


def client(lab, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=f"{lab.url}/api/v1", headers=headers, trust_env=False)


def state(http, experiment):
    return http.get(f"/experiments/{experiment.id}").raise_for_status().json()


def at_rest(http, experiment):
    return eventually(lambda: not (now := state(http, experiment))["busy"] and now)


def staged(http, lab, name, content):
    route = f"/projects/{lab.project_id}/uploads"
    return http.post(route, params={"name": name}, content=content).raise_for_status().json()["id"]
