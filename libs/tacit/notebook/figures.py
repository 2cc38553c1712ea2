"""Small SVG charts, on white so that they read in any theme."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

MAX_POINTS = 10_000
"""More would swell the notebook."""

# The web app's, so that a class keeps its colour.
_COLOURS = [
    "#2f6ff1",
    "#fbb900",
    "#d95100",
    "#50ddb8",
    "#8249a8",
    "#ff856b",
    "#057366",
    "#b4c2ff",
    "#90461c",
    "#c483f7",
]
_GREY = "#9498a0"
_SIDE, _MARGIN, _LINE, _COLUMN = 380, 12, 18, 84
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def class_colour(slot: int) -> str:
    return _COLOURS[slot] if slot < len(_COLOURS) else _GREY


def scatter(points: "pd.DataFrame", colours: Mapping[str, str]) -> str:
    """From `label`, `x` and `y`, with a legend of the largest classes."""
    import numpy as np

    counts = points["label"].value_counts()
    shown = points.sample(min(len(points), MAX_POINTS), random_state=0)
    places = shown[["x", "y"]].to_numpy(float) * (1, -1)
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    places = _SIDE / 2 + places * (_SIDE / 2 - _MARGIN) / (np.abs(places).max() or 1)
    width = float(np.clip(200 / len(shown) ** 0.5, 2, 7))
    marks = []
    for label in counts.index:
        dots = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in places[shown["label"] == label])
        marks.append(_path(dots, colours.get(label, _GREY), width))
    for line, (label, count) in enumerate(counts.head(_SIDE // _LINE - 1).items(), 1):
        marks.append(_path(f"M{_SIDE + 8} {line * _LINE}h0", colours.get(str(label), _GREY), 9))
        marks.append(_text(_SIDE + 18, line * _LINE, f"{_short(label, 32)} ({count:,})"))
    return _svg(_SIDE + 270, _SIDE, marks)


def bars(title: str, rows: Sequence[tuple[str, float, str]], colours: Sequence[str] = ()) -> str:
    """Each row is a name, a length and the words after its bar."""
    longest = max((length for _, length, _ in rows), default=0) or 1
    marks = [_text(_MARGIN, _LINE, title, 'font-weight="600"')]
    for index, (name, length, words) in enumerate(rows):
        y, end = (index + 2) * _LINE + 4, 210 + 160 * length / longest
        colour = colours[index] if colours else _COLOURS[0]
        marks += [
            _text(204, y, _short(name, 32), 'text-anchor="end"'),
            f'<path d="M210 {y}H{end:.1f}" stroke="{colour}" stroke-width="12"/>',
            _text(end + 6, y, _short(words, 44)),
        ]
    return _svg(_SIDE + 270, (len(rows) + 3) * _LINE, marks)


def parallel(models: "pd.DataFrame", best: object) -> str:
    """An axis for each column and a line for each row, of which `best` stands out."""
    import numpy as np

    top, bottom = 44, 230
    xs = _COLUMN * (np.arange(len(models.columns)) + 0.5)
    marks, heights = [], []
    for x, (name, column) in zip(xs, models.items(), strict=True):
        shares, low, high = _along_axis(column)
        heights.append(np.nan_to_num(bottom - shares * (bottom - top), nan=bottom + 28))
        marks += [_path(f"M{x} {top}V{bottom}", _GREY, 1)] + [
            _text(x, y, words, 'text-anchor="middle"')
            for y, words in ((14, _short(name, 13)), (top - 10, high), (bottom + 12, low))
        ]
    lines = {
        row: "M" + "L".join(f"{x} {y:.1f}" for x, y in zip(xs, ys, strict=True))
        for row, ys in zip(models.index, np.transpose(heights), strict=True)
    }
    marks += [_path(line, _COLOURS[0], 1) for line in lines.values()]
    if best in lines:
        marks.append(_path(lines[best], _COLOURS[2], 3))
    return _svg(_COLUMN * len(xs), bottom + 40, marks)


def _along_axis(column: "pd.Series[Any]") -> tuple["NDArray[np.float64]", str, str]:
    """Each value's place from 0 to 1, and the words for both ends."""
    import numpy as np

    if column.dtype.kind in "iuf":
        values = column.to_numpy(float)
        ends = f"{np.nanmin(values):.4g}", f"{np.nanmax(values):.4g}"
    else:
        codes, levels = column.factorize(sort=True)
        values, ends = np.where(codes < 0, np.nan, codes), (str(levels[0]), str(levels[-1]))
    low, span = np.nanmin(values), np.nanmax(values) - np.nanmin(values)
    return (values - low) / span if span else values - low + 0.5, *ends


def _path(steps: str, colour: str, width: float) -> str:
    style = 'fill="none" stroke-linecap="round" stroke-opacity=".75"'
    return f'<path d="{steps}" stroke="{colour}" stroke-width="{width:.1f}" {style}/>'


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y + 4}" {style}>{escape(_NOT_XML.sub(" ", words))}</text>'


def _short(name: object, most: int) -> str:
    return words if len(words := str(name)) <= most else f"{words[: most - 1]}…"


def _svg(width: int, height: int, marks: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="system-ui, sans-serif" font-size="11" fill="#1e293b">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(marks)}</svg>'
    )
