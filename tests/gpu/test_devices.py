from unittest.mock import Mock

import pytest
import torch

from tacit_engine.devices import CPU, Device, find_device, persevere
from tacit_engine.errors import InputError


def with_cards(monkeypatch, count, error=None):
    monkeypatch.setattr(torch, "ones", Mock(return_value=torch.ones(1), side_effect=error))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: count)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: count > 0)


@pytest.mark.parametrize(
    ("wanted", "name"),
    [("auto", "cuda:0"), ("cuda", "cuda:0"), ("cuda:1", "cuda:1"), ("cpu", "cpu")],
)
def test_a_card_is_used_unless_the_cpu_is_asked_for(monkeypatch, wanted, name):
    with_cards(monkeypatch, 2)
    assert find_device(wanted, triton=False) == Device(name)


@pytest.mark.parametrize("cards", [0, 1])
def test_without_a_card_that_works_the_cpu_is_used(monkeypatch, cards):
    with_cards(monkeypatch, cards, RuntimeError("CUDA error: no kernel image is available"))
    assert find_device("auto", triton=True) == CPU


@pytest.mark.parametrize(("cards", "wanted"), [(0, "cuda"), (1, "cuda:1")])
def test_a_missing_card_is_refused_by_name(monkeypatch, cards, wanted):
    with_cards(monkeypatch, cards)
    with pytest.raises(InputError, match=f"told to use {wanted}, .* --device cpu"):
        find_device(wanted, triton=False)


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB."),
        RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
    ],
)
def test_work_goes_on_in_smaller_pieces_and_then_on_the_cpu(gpu, error):
    steps = []

    def work(device):
        steps.append(device)
        if device.is_gpu:
            raise error
        return "done"

    assert persevere(gpu, work, lambda: steps.append("released")) == "done"
    whole, _, smaller, _, last = steps
    assert steps[1::2] == ["released"] * 2
    assert (smaller.name, smaller.triton, smaller.piece < whole.piece) == (gpu.name, True, True)
    assert (last.name, last.triton) == ("cpu", False)


def test_other_errors_are_not_hidden(gpu):
    def work(device):
        raise RuntimeError("CUDA error: an illegal memory access was encountered")

    with pytest.raises(RuntimeError, match="illegal"):
        persevere(gpu, work)
