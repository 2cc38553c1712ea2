"""Runs jobs: claims one, calls its handler, and saves the outcome."""

import os

# OpenMP reads this once, when torch loads it. Its spinning threads would starve other workers.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
