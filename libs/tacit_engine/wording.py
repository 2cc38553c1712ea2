"""Numbers and lists as they read in labels and sentences."""

from collections.abc import Sequence

import numpy as np


def exact(value: float) -> str:
    """A boundary or a level, with every digit that it has: 1957, 51k, 51,381.5, 2.5M."""
    size = abs(value)
    if size >= 1e15 or 0 < size < 1e-6:
        return f"{value:.15g}"
    if size >= 1e6 and value % 1e4 == 0:
        return f"{exact(value / 1e6)}M"
    if size >= 1e4 and value % 1e3 == 0:
        return f"{exact(value / 1e3)}k"
    whole, dot, decimals = np.format_float_positional(value + 0.0, 15, trim="-").partition(".")
    # Four digits get no separator, so that years read as years.
    return (f"{int(whole):,}" if size >= 1e4 else whole) + dot + decimals


def rounded(value: float) -> str:
    """A statistic, to three significant digits or a whole number: 0.0123, 44.5, 1957, 51,382."""
    return exact(round(value) if 100 <= abs(value) < 1e15 else float(f"{value:.3g}"))


def listed(items: Sequence[str], conjunction: str = "and", at_most: int = 4) -> str:
    """“a”, “a and b”, “a, b and c”, or “a, b, c and 7 more”."""
    if len(items) > at_most:
        items = [*items[: at_most - 1], f"{len(items) - at_most + 1} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """“1 row”, “2,240 rows”."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
