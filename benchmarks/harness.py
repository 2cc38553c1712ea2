"""What every benchmark shares: the data folder, timing, peak memory and Markdown tables."""

import argparse
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from inspect import getdoc
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

import psutil

Item = TypeVar("Item")
Row = dict[str, str]
Part = Callable[[], Iterable[Row]]

TACIT = Path(sys.executable).with_name("tacit")
PEER_SECONDS = 5
"""A peer is run again, up to three times in all, until it has taken this long."""


class Timing(NamedTuple):
    seconds: float
    last: Any
    """What the last run returned."""


def report(*parts: Part) -> None:
    """Run the parts that the command line names, or all, and print a table for each."""
    named = {part.__name__: part for part in parts}
    methods = (f"{name}: {getdoc(part)}" for name, part in named.items())
    parser = argparse.ArgumentParser(
        description="\n\n".join([sys.modules["__main__"].__doc__ or "", *methods]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="the default is all of them")
    chosen = parser.parse_args().parts
    if unknown := set(chosen) - set(named):
        parser.error(f"choose among {', '.join(named)}, not {', '.join(unknown)}")
    for name in chosen or named:
        print(f"### {name.replace('_', ' ').capitalize()}\n", flush=True)
        print_table(named[name]())


def print_table(rows: Iterable[Row]) -> None:
    """Each row is printed as it comes, so that a long run shows its progress."""
    for index, row in enumerate(rows):
        lines: list[Iterable[str]] = (
            [row.values()] if index else [row, ["---"] * len(row), row.values()]
        )
        print(*(f"| {' | '.join(cells)} |" for cells in lines), sep="\n", flush=True)
    print(flush=True)


def data(path: str) -> Path:
    """A file among the real data sets."""
    return Path(os.environ.get("TACIT_DATA") or sys.exit("Set TACIT_DATA to the data sets."), path)


def timed(work: Callable[[Item], object], items: Iterable[Item]) -> Timing:
    """The median time of the work, over items that differ enough to defeat stored results."""
    # The other side's threads spin for a while after their last task.
    time.sleep(0.3)
    seconds, result = [], None
    for item in items:
        began = time.perf_counter()
        result = work(item)
        seconds.append(time.perf_counter() - began)
    return Timing(median(seconds), result)


def once(work: Callable[..., object], *arguments: object, **options: object) -> Timing:
    return timed(lambda _: work(*arguments, **options), [None])


def while_cheap(item: Item) -> Iterator[Item]:
    deadline = time.perf_counter() + PEER_SECONDS
    return (item for _ in range(3) if time.perf_counter() < deadline)


def compared(ours: Timing, theirs: Timing, peer: str = "Peer") -> Row:
    ratio = theirs.seconds / ours.seconds
    return {
        "Tacit": duration(ours.seconds),
        peer: duration(theirs.seconds),
        "Speed-up": f"{ratio:.{0 if ratio >= 10 else 1 if ratio >= 1 else 2}f}×",
    }


def duration(seconds: float) -> str:
    amount, unit = (1000 * seconds, "ms") if seconds < 1 else (seconds, "s")
    return f"{amount:.{0 if amount >= 10 else 1}f} {unit}"


def peak_gigabytes() -> float:
    """The largest resident size so far of any process that this one started, with mapped files.

    It needs Linux.
    """
    family = psutil.Process().children(recursive=True)
    status = "".join(Path(f"/proc/{each.pid}/status").read_text() for each in family)
    return max(map(int, re.findall(r"VmHWM:\s*(\d+) kB", status))) * 1024 / 1e9
