"""Findings as one HTML file, which needs no other and runs nothing."""

import base64
from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tacit_api.findings.schemas import Cell, FindingOut
from tacit_store.blobs import Blobs
from tacit_store.tables.findings import Finding

_DIGITS = 4


def _shown(cell: Cell) -> str:
    match cell:
        case None:
            return "–"
        case bool():
            return "yes" if cell else "no"
        case int():
            return f"{cell:,}"
        case float():
            return f"{cell:,.0f}" if abs(cell) >= 10**_DIGITS else f"{cell:.{_DIGITS}g}"
    return cell


_templates = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["shown"] = _shown


def report(title: str, findings: Sequence[Finding], blobs: Blobs) -> Iterator[str]:
    """The file in pieces, which hold few figures at a time and need no transaction."""
    keys = {figure.id: figure.blob for finding in findings for figure in finding.figures}
    pieces = _templates.get_template("report.html").stream(
        title=title,
        findings=[FindingOut.model_validate(finding) for finding in findings],
        encoded=lambda figure: base64.b64encode(blobs.path(keys[figure.id]).read_bytes()).decode(),
    )
    pieces.enable_buffering(1000)
    return pieces
