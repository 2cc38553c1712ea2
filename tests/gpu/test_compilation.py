"""The interpreter accepts code that the compiler refuses."""

import json
import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    """From a process of its own, as a Triton that interprets cannot also compile."""
    settings = {"TRITON_INTERPRET": "0", "TRITON_CACHE_DIR": str(tmp_path_factory.mktemp("triton"))}
    command = [sys.executable, "-m", "tests.gpu.compilation"]
    return json.loads(subprocess.check_output(command, env=os.environ | settings))


@pytest.mark.parametrize("name", ["skipgram", "cbow", "layout"])
def test_a_kernel_compiles_for_an_h100_within_any_cards_shared_memory(kernels, name):
    assert ".target sm_90" in kernels[name]["ptx"]
    assert kernels[name]["shared"] <= 48 * 1024


@pytest.mark.parametrize("name", ["skipgram", "cbow"])
def test_word2vec_uses_tensor_cores_and_adds_four_numbers_at_a_time(kernels, name):
    assert "wgmma.mma_async" in kernels[name]["ptx"]
    assert "relaxed.add.v4.f32" in kernels[name]["ptx"]
