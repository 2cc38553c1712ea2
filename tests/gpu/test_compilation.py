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


def test_three_compilations_serve_every_setting(kernels):
    assert [name for name, *_ in kernels] == ["move_batches", "train_tiles", "train_tiles"]


def test_the_kernels_compile_for_an_h100_within_any_cards_shared_memory(kernels):
    assert all(".target sm_90" in code for *_, code in kernels)
    assert max(shared for _, shared, _ in kernels) <= 48 * 1024


def test_word2vec_uses_tensor_cores_and_adds_four_numbers_at_a_time(kernels):
    for *_, code in kernels[1:]:
        assert "wgmma.mma_async" in code
        assert "relaxed.add.v4.f32" in code
