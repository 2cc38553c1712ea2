"""The GPU's code runs on a card if there is one, and otherwise on the host."""

import os
import sys

import pytest
import torch

from tacit_engine.devices import Device

if sys.platform != "linux":  # Triton exists nowhere else.
    collect_ignore_glob = ["test_*_kernel.py", "test_compilation.py"]
elif not torch.cuda.is_available():
    os.environ["TRITON_INTERPRET"] = "1"  # Triton reads this as it is imported.


@pytest.fixture(scope="session")
def gpu():
    return Device("cuda:0" if torch.cuda.is_available() else "cpu:0", triton=True)
