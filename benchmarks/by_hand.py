"""An experiment as one would script it with gensim and scikit-learn: the peer of `experiment`."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors, Word2Vec
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import TSNE
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tacit_engine.arrays import Floats
from tacit_engine.words.retrofit.fitting import PASSES
from tacit_engine.words.retrofit.lexicon import WORDNET_FILE

_WORD = re.compile(r"\w+(?:['-]\w+)*")


class Script:
    def __init__(self, triples: Path, text: Path) -> None:
        self.triples = pd.read_csv(triples, sep="\t").to_numpy().tolist()
        self._text = text
        self.synonyms: defaultdict[str, list[str]] = defaultdict(list)
        scored = {frozenset(triple[:2]) for triple in self.triples}
        for word, other in pd.read_csv(WORDNET_FILE, sep="\t", na_filter=False).to_numpy():
            if {word, other} not in scored:
                self.synonyms[word].append(other)
                self.synonyms[other].append(word)

    def read(self, reviews: Path) -> None:
        """Tokenise into the file that gensim trains fastest from, and count the words."""
        frame = pd.read_csv(reviews)
        frame["tokens"] = [_WORD.findall(t.replace("<br />", " ").lower()) for t in frame.text]
        self._text.write_text("\n".join(map(" ".join, frame.tokens)), encoding="utf-8")
        self._labelled = frame[frame.split == "train"]
        self._counts = frame.tokens.explode().value_counts().to_dict()

    def train(self, architecture: str = "skipgram", **settings: Any) -> KeyedVectors:
        model = Word2Vec(sg=architecture == "skipgram", workers=os.cpu_count(), **settings)
        model.build_vocab_from_freq(self._counts)
        tokens = sum(self._counts.values())
        model.train(corpus_file=str(self._text), total_words=tokens, epochs=model.epochs)
        return model.wv

    def retrofit(self, base: KeyedVectors, retro: float) -> KeyedVectors:
        """Faruqui's loop over the words, with each one's synonyms averaged by NumPy."""
        index, original = base.key_to_index, base.get_normed_vectors()
        known = {
            row: [index[each] for each in self.synonyms[word] if each in index]
            for word, row in index.items()
        }
        moved = original.copy()
        for _ in range(PASSES):
            for row, others in known.items():
                if others:
                    moved[row] = (1 - retro) * original[row] + retro * moved[others].mean(axis=0)
        fitted = KeyedVectors(base.vector_size)
        fitted.add_vectors(base.index_to_key, moved * base.norms[:, None])
        return fitted

    def f_t(self, vectors: KeyedVectors) -> float:
        known = [triple for triple in self.triples if all(word in vectors for word in triple)]
        return fmean(vectors.similarity(a, s) - vectors.similarity(a, n) for a, s, n in known)

    def score(self, vectors: KeyedVectors) -> dict[str, float]:
        index = vectors.key_to_index
        means = [
            vectors.vectors[[index[word] for word in tokens if word in index]].mean(axis=0)
            for tokens in self._labelled.tokens
        ]
        x, x_scored, y, y_scored = train_test_split(
            means, self._labelled.label, test_size=0.2, random_state=0
        )
        classifier = make_pipeline(StandardScaler(), LogisticRegression()).fit(x, y)
        return {"triples": self.f_t(vectors), "accuracy": classifier.score(x_scored, y_scored)}


def heatmap(models: list[KeyedVectors], query: str, k: int) -> list[Floats]:
    words = [word for word, _ in models[0].most_similar(query, topn=k)]
    return [each.cosine_similarities(each[query], each[words]) for each in models]


def layout(vectors: KeyedVectors, query: str, k: int) -> Any:
    words = [word for word, _ in vectors.most_similar(query, topn=k)]
    return TSNE().fit_transform(vectors[[query, *words]])


def shared_neighbours(models: Iterable[KeyedVectors], among: int) -> list[int]:
    """How many of its ten neighbours each of the commonest words has in both of two models."""
    units = (each.get_normed_vectors()[:among] for each in models)
    first, second = (np.argpartition(each @ each.T, -11)[:, -11:].tolist() for each in units)
    return [len({*ours} & {*theirs}) - 1 for ours, theirs in zip(first, second, strict=True)]
