"""Tacit's Python client. Start with `local` or `connect`."""

from tacit.corpus import Corpus
from tacit.embedded import local
from tacit.errors import TacitError
from tacit.experiment import Experiment
from tacit.job import Job
from tacit.lab import Lab, connect
from tacit.model import Metrics, Model
from tacit.study import Node, Study
from tacit.sweep import Sweep
from tacit.table import Table
from tacit.view import Evidence, Explanation, View

__all__ = [
    "Corpus",
    "Evidence",
    "Experiment",
    "Explanation",
    "Job",
    "Lab",
    "Metrics",
    "Model",
    "Node",
    "Study",
    "Sweep",
    "Table",
    "TacitError",
    "View",
    "connect",
    "local",
]
