"""Pack what `benchmarks.gpu` needs on a host that has no data and no package index.

    TACIT_DATA=/path/to/data python -m benchmarks.gpu.bundle [--python 3.12]

The host brings torch, Triton, Numba, SciPy, scikit-learn, pandas, pyarrow and Matplotlib. There, in
a copy of this repository with its `.bundle` folder:

    sh .bundle/python -m benchmarks.gpu
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import data
from benchmarks.texts import save_imdb

ROOT = Path(__file__).parents[2]
WHEELS = [
    "annotated-types",
    "chardet",
    "gensim",
    "psutil",
    "pydantic",
    "pydantic-core",
    "smart-open",
    "torchdr",
]
SOURCES = ["keopscore", "pykeops"]
"""TorchDR's backend for large tables. Its other one, FAISS for GPUs, is too large to carry."""
DATA = [
    "tables/mnist.npz",
    "words/questions-words.txt",
    "words/triples_train.tsv",
    "words/wordsim353.tsv",
]
LAUNCHER = """set -e
unpacked=$(mktemp -d)
trap 'rm -r "$unpacked"' EXIT
tar -xf .bundle/contents.tar.gz -C "$unpacked"
PYTHONPATH="libs:$unpacked/packages" TACIT_DATA="$unpacked/data" python3 "$@"
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--python", default="3.12", help="the host's version")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        add_data(Path(folder, "data"))
        add_packages(Path(folder, "packages"), options.python)
        archive = Path(shutil.make_archive(str(ROOT / ".bundle" / "contents"), "gztar", folder))
    archive.with_name("python").write_text(LAUNCHER)
    print(f"{archive}: {archive.stat().st_size / 2**20:.0f} MiB")


def add_packages(folder: Path, python: str) -> None:
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    install += [f"--target={folder}", f"--constraint={ROOT / 'constraints.txt'}"]
    platforms = [f"--platform=manylinux{kind}_x86_64" for kind in ("_2_28", "2014", "2010")]
    for_host = [f"--python-version={python}", "--only-binary=:all:", *platforms]
    subprocess.run([*install, *for_host, *WHEELS], check=True)
    subprocess.run([*install, *SOURCES], check=True)
    shutil.rmtree(folder / "gensim" / "test" / "test_data")


def add_data(folder: Path) -> None:
    for name in DATA:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(data(name), folder / name)
    save_imdb(folder)


if __name__ == "__main__":
    main()
