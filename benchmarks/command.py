"""Time each feature of the `tacit` command, from its start to its exit, beside a Python script.

    python -m benchmarks.command

By default a command starts and stops a server of its own. With `--url` it uses one that is running
and warm. A command that takes under two seconds is run three times.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa
import pyarrow.csv

import tacit
from benchmarks.harness import TACIT, Row, Timing, compared, data, duration, once, report
from benchmarks.samples import customers, shifted_digits

_RUN = object()
"""An argument that stands for the number of the run."""
_QUICK_SECONDS = 2
_DESCRIBE = """
import sys, pandas
print(pandas.read_csv(sys.argv[1], sep=sys.argv[2]).describe(include="all").to_json())
"""
_EMBED = """
import sys, pandas, umap
table = pandas.read_csv(sys.argv[1], sep=sys.argv[2])
features = table.filter(regex=f"^{sys.argv[3]}")
table[["x", "y"]] = umap.UMAP().fit_transform((features - features.mean()) / features.std())
table.to_csv(sys.stdout)
"""
_SWEEP = """
import os, sys, gensim, pandas
texts = [gensim.utils.simple_preprocess(text) for text in pandas.read_csv(sys.argv[1]).text]
for window in 2, 5:
    gensim.models.Word2Vec(texts, sg=1, window=window, epochs=1, workers=os.cpu_count())
"""
_ZIP = """
import sys, pathlib, zipfile
with zipfile.ZipFile(sys.argv[2], "w") as archive:
    for file in pathlib.Path(sys.argv[1]).rglob("*"):
        archive.write(file)
"""
_UNZIP = "import sys, zipfile; zipfile.ZipFile(sys.argv[1]).extractall(sys.argv[2])"


def usage() -> Iterator[Row]:
    """`tacit --help`, beside pip's."""
    yield compared(_timed(TACIT, "--help"), _timed(sys.executable, "-m", "pip", "--help"), "pip")


def inspect() -> Iterator[Row]:
    """The peer is pandas' `read_csv` and `describe`, and is told the separator."""
    with _running() as (folder, lab):
        _run(TACIT, "inspect", data("tables/covid.csv"), lab=lab)
        for name, file, separator, _ in _tables(folder, 300_000):
            ours = _both_ways(lab, "inspect", file)
            yield _row(name, ours, _script(_DESCRIBE, file, separator), "pandas")


def embed() -> Iterator[Row]:
    """The peer is pandas and umap-learn, whose kernels are cached as far as it caches them."""
    with _running() as (folder, lab):
        _run(TACIT, "embed", data("tables/libras.csv"), lab=lab)
        for name, file, separator, start in _tables(folder, 20_000):
            ours = _both_ways(lab, "embed", file, "--features", f"{start}*", "--seed", _RUN)
            yield _row(name, ours, _script(_EMBED, file, separator, start), "umap-learn")


def sweep() -> Iterator[Row]:
    """Two skip-gram models of one epoch. The peer is gensim, which measures nothing afterwards."""
    reviews = pd.read_csv(data("corpora/imdb.csv.gz"), nrows=10_000)[["text"]]
    with _running() as (folder, lab):
        config, corpus = folder / "sweep.json", folder / "reviews.csv"
        space = {"architecture": ["skipgram"], "window": [2, 5], "epochs": [1]}
        config.write_text(json.dumps({"space": space}))
        command = ["sweep", config, "--corpus", corpus, "--home", folder / "own"]
        reviews.tail(100).to_csv(corpus, index=False)
        _run(TACIT, *command, lab=lab)
        for count in 1_000, len(reviews):
            reviews.head(count).to_csv(corpus, index=False)
            ours = _both_ways(lab, *command)
            yield _row(f"{count:,} reviews", ours, _script(_SWEEP, corpus), "gensim")


def archives() -> Iterator[Row]:
    """A project of one table. The peer zips and unzips its files, with no checks or compression."""
    with _running() as (folder, lab):
        for name, file, *_ in _tables(folder, 300_000):
            home, archive, plain = folder / name, folder / "work.tacit", folder / "plain.zip"
            with tacit.local(home, project=name, warm=False) as own:
                own.upload_table(file)
            with tacit.connect(lab.url, lab.token, project=name) as shared:
                shared.upload_table(file)
            ours = _both_ways(lab, "export", archive, "--project", name, "--home", home)
            yield _row(f"Export: {name}", ours, _script(_ZIP, home / "blobs", plain), "zipfile")
            ours = _both_ways(lab, "import", archive, "--home", folder / "other")
            yield _row(f"Import: {name}", ours, _script(_UNZIP, plain, folder / "out"), "zipfile")


@contextmanager
def _running() -> Iterator[tuple[Path, tacit.Lab]]:
    with TemporaryDirectory() as folder, tacit.local(Path(folder, "running"), warm=False) as lab:
        yield Path(folder), lab


def _tables(folder: Path, rows: int) -> Iterator[tuple[str, Path, str, str]]:
    """A small and a large CSV file: its name, path and separator, and how its features begin."""
    small, large = customers(), shifted_digits(rows)
    assert isinstance(small.source, Path)
    yield small.name, small.source, "\t", "Mnt"
    pyarrow.csv.write_csv(pa.table(large.source), file := folder / "digits.csv")
    yield large.name, file, ",", "x"


def _both_ways(lab: tacit.Lab, *arguments: object) -> tuple[Timing, Timing]:
    return _timed(TACIT, *arguments), _timed(TACIT, *arguments, lab=lab)


def _script(source: str, *arguments: object) -> Timing:
    return _timed(sys.executable, "-c", source, *arguments)


def _timed(*command: object, lab: tacit.Lab | None = None) -> Timing:
    seconds: list[float] = []
    for run in range(3):
        seconds.append(once(_run, *(run if x is _RUN else x for x in command), lab=lab).seconds)
        if seconds[0] > _QUICK_SECONDS:
            break
    return Timing(median(seconds), None)


def _run(*command: object, lab: tacit.Lab | None) -> None:
    server = {"TACIT_URL": lab.url, "TACIT_TOKEN": lab.token} if lab else {}
    done = subprocess.run(list(map(str, command)), env=os.environ | server, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())


def _row(name: str, ours: tuple[Timing, Timing], theirs: Timing, peer: str) -> Row:
    own, running = (f"{duration(t.seconds)} ({compared(t, theirs)['Speed-up']})" for t in ours)
    return {
        "Input": name,
        peer: duration(theirs.seconds),
        "Own server": own,
        "Running server": running,
    }


if __name__ == "__main__":
    report(usage, inspect, embed, sweep, archives)
