"""How soon Tacit is of use after it is started.

    python -m benchmarks.start

The peer is a script that reads the first example's table with pandas and fits it with umap-learn.
It keeps its Numba cache in every row, the very first start's too.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import tacit
from benchmarks.harness import TACIT, Row, Timing, compared, duration, once, report
from tacit.job import Job
from tacit.transport import Transport

Visit = Callable[[str], object]

_RUNS = range(3)
_PEER = """
import sys, pandas, umap
life = pandas.read_csv(sys.argv[1]).filter(like="life_")
umap.UMAP().fit_transform((life - life.mean()) / life.std())
"""
# It says "ready" whenever it has an empty tab, and "drawn" when a link has led to the picture.
_BROWSER = """
import { chromium } from "@playwright/test";
import { createInterface } from "node:readline";
const [executablePath] = process.argv.slice(1);
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
const links = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
for (;;) {
  const page = await browser.newPage();
  console.log("ready");
  const link = await links.next();
  if (link.done) break;
  await page.goto(link.value, { waitUntil: "commit" });
  await page.getByRole("button", { name: "Life expectancy by country" }).click();
  await page.waitForFunction(() => document.querySelector("[aria-label^='Projection of 142']"));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  console.log("drawn");
  await page.close();
}
await browser.close();
"""


def first_picture() -> Iterator[Row]:
    """From spawning `tacit up` on an empty folder to the first example's picture.

    The very first start also has an empty Numba cache. Later ones are the median of three. The
    browser is open already, with nothing cached, and draws without a GPU.
    """
    table = files("tacit_api.examples") / "gapminder.csv"
    peer = once(_python, _PEER, str(table))
    with _browser() as browse:
        for interface, visit in {"REST": _fetch, "Chromium": browse}.items():
            with TemporaryDirectory() as cache:
                first = _start(visit, cache)
                later = median(_start(visit, cache) for _ in _RUNS)
            for start, seconds in {"Very first": first, "Later": later}.items():
                ours = Timing(seconds, None)
                yield {"Start": start, "Through": interface} | compared(ours, peer, "umap-learn")


def client() -> Iterator[Row]:
    """`tacit.local` on an empty folder, beside importing what the peer's script does."""
    peer = once(_python, "import pandas, umap")
    with ExitStack() as folders:
        starts, closes = [], []
        for _ in _RUNS:
            starts.append(once(tacit.local, folders.enter_context(TemporaryDirectory())))
            closes.append(once(starts[-1].last.close))
    start, close = (median(each.seconds for each in runs) for runs in (starts, closes))
    yield compared(Timing(start, None), peer, "Imports") | {"`close`": duration(close)}


def _start(visit: Visit, numba_cache: str) -> float:
    with TemporaryDirectory() as home:
        command = [str(TACIT), "up", "--port", "0", "--home", home]
        settings = os.environ | {"NUMBA_CACHE_DIR": numba_cache}
        began = perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
            try:
                assert server.stdout
                visit(server.stdout.readline().split()[-1])
                return perf_counter() - began
            finally:
                server.terminate()


def _fetch(link: str) -> None:
    """What the web app asks for, when its user clicks the example."""
    url, _, token = link.partition("/sign-in?token=")
    with tacit.connect(url, token) as lab:
        api = Transport(url, token)
        example = api.json("GET", "/examples")[0]
        reading = api.json("POST", f"/projects/{lab.project_id}/examples/{example['slug']}")
        table = Job(api, reading, lambda job: lab.table(job["table_id"])).wait()
        study = table.study(example["features"], example["attributes"])
        study.split(example["split"])
        api.arrow("GET", f"/views/{study.project().id}/points")


@contextmanager
def _browser() -> Iterator[Visit]:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or ""
    with subprocess.Popen(
        ["node", "--input-type=module", "-e", _BROWSER, chromium],
        cwd=Path(__file__).parents[1] / "frontend",
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as node:
        assert node.stdout
        said = node.stdout

        def browse(link: str) -> None:
            print(link, file=node.stdin, flush=True)
            if "drawn\n" not in said:
                sys.exit("The browser drew no picture.")

        said.readline()
        yield browse


def _python(source: str, *arguments: str) -> None:
    subprocess.run([sys.executable, "-W", "ignore", "-c", source, *arguments], check=True)


if __name__ == "__main__":
    report(first_picture, client)
