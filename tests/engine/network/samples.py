"""Tables with known structure, as (features, labels), for the network's and projection's tests."""

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.datasets import load_digits

from tacit_engine.tables.features import feature_matrix

A, B, C, D = range(4)
PURCHASES = ["NumDealsPurchases", "NumWebPurchases", "NumStorePurchases", "NumWebVisitsMonth"]


def prepared(values, scaling="standard"):
    """Rows × columns, as a study would hand them to the network. NaN is a missing value."""
    columns = np.asarray(values, float).T
    table = pa.table({str(i): pa.array(each, from_pandas=True) for i, each in enumerate(columns)})
    return feature_matrix(table, table.column_names, np.arange(table.num_rows), scaling)


def codes(values):
    return np.unique(values, return_inverse=True)[1].astype(np.int32)


def centres(points, labels):
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])


def four_group_values(seed=0):
    rng = np.random.default_rng(seed)
    return np.concatenate([offset + rng.random((250, 5)) for offset in (0, 0.4, 1, 2.2)])


def four_groups(seed=0):
    """The paper's synthetic groups A to D."""
    return prepared(four_group_values(seed)), codes(np.repeat([A, B, C, D], 250))


def digits():
    pixels, digit = load_digits(return_X_y=True)
    return prepared(pixels), codes(digit)


def libras(data):
    frame = pd.read_csv(data / "tables/libras.csv")
    return prepared(frame.drop(columns="class")), codes(frame["class"])


def covid(data):
    frame = pd.read_csv(data / "tables/covid.csv").dropna(subset="continent")
    return prepared(frame.filter(like="per_million_")), codes(frame["continent"])


def customers(data):
    frame = pd.read_csv(data / "tables/marketing_campaign.csv", sep="\t").dropna(subset="Income")
    features = frame[[*frame.filter(like="Mnt"), *PURCHASES]]
    return prepared(features), codes(frame["Income"] >= frame["Income"].median())


def mnist(data, rows=2200):
    with np.load(data / "tables/mnist.npz") as archive:
        pixels, digit = archive["x_test"][:rows], archive["y_test"][:rows]
    return prepared(pixels.reshape(rows, -1)), codes(digit)


def named(name, request):
    """One of the real tables. Only digits is there without the `data` fixture."""
    if name == "digits":
        return digits()
    loaders = {"libras": libras, "covid": covid, "customers": customers, "mnist": mnist}
    return loaders[name](request.getfixturevalue("data"))
