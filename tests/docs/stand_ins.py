"""Small files in place of those that the manual's examples name."""

import numpy as np
import pandas as pd

from tests.experiment.samples import reviews
from tests.people import people_frame

_CUSTOMERS = {"income": "Income", "kids": "Kidhome", "wine": "MntWines", "meat": "MntMeatProducts"}
_WORDS = {"dreadful": "ghastly", "lovely": "delightful", "great": "excellent"}
_WORDS |= {"t0w0": "king", "t1w0": "man", "t2w0": "woman"}


def customers():
    return people_frame().rename(columns=_CUSTOMERS).eval("MntWines = 4 * MntWines")


def write_stand_ins(folder):
    for name in ("customers", "january", "february"):
        customers().to_csv(folder / f"{name}.csv", index=False)
    air = pd.DataFrame({"station": [1, 2, 1], "ozone": [31.5, -200, 28.25]})
    air.to_excel(folder / "air.xlsx", sheet_name="2004", index=False)
    vectors = np.random.default_rng(0).normal(size=(len(_WORDS), 8)).round(3)
    pd.DataFrame({"v": list(vectors)}).to_parquet(folder / "sentences.parquet")
    pd.DataFrame(vectors, _WORDS.values()).to_csv(folder / "glove.txt", sep=" ", header=False)
    whole_words = {rf"\b{old}\b": new for old, new in _WORDS.items()}
    reviews().replace(whole_words, regex=True).to_csv(folder / "imdb.csv.gz", index=False)
    (folder / "triples.tsv").write_text("ghastly\tawful\tdelightful\nsuperb\texcellent\tpoor\n")
