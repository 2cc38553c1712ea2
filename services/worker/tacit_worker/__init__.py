"""Runs jobs: claims one, calls its handler, and saves the outcome."""

import os

# OpenMP and OpenBLAS read these as they load. Their spinning threads would starve other workers.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "22")  # 2²² cycles, about a millisecond.
