import pytest

from tacit_engine.devices import find_device


@pytest.fixture(params=["cpu", pytest.param("auto", marks=pytest.mark.gpu, id="gpu")])
def device(request):
    """Holds a GPU, with its Triton kernels, to the same quality as the CPU."""
    found = find_device(request.param, triton=True)
    if request.param == "auto" and not found.is_gpu:
        pytest.skip("needs a CUDA device")
    return found
