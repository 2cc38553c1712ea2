"""Tacit's Python client. Start with `local` or `connect`."""

from tacit.embedded import local
from tacit.errors import TacitError
from tacit.job import Job
from tacit.lab import Lab, connect
from tacit.study import Node, Study
from tacit.table import Table
from tacit.view import Evidence, Explanation, View

__all__ = [
    "Evidence",
    "Explanation",
    "Job",
    "Lab",
    "Node",
    "Study",
    "Table",
    "TacitError",
    "View",
    "connect",
    "local",
]
