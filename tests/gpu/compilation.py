"""Compile what real launches ask for, for an H100 that is not there, and print it as JSON."""

import json
from unittest.mock import Mock, patch

import triton
from triton.backends.compiler import GPUTarget

from tacit_engine.devices import Device
from tacit_engine.projection import warmup as projection
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training import warmup as training
from tacit_engine.words.training.trainer import train
from tests.engine.words.training.samples import corpus_of, topical_documents


def main():
    driver = Mock(**{"get_current_target.return_value": GPUTarget("cuda", 90, 32)})
    triton.runtime.driver.set_active(driver)
    run, kernels = triton.JITFunction.run, {}

    def only_compile(*arguments, **options):
        kernel = run(*arguments, **options | {"warmup": True})
        kernels[kernel.hash] = kernel

    device = Device("cpu:0", triton=True)
    with patch.object(triton.JITFunction, "run", only_compile):
        projection.warm_up(device)
        training.warm_up(device)
        for size, window, alpha in (2, 1, 0.025), (300, 16, 1):
            hyper = Hyperparameters(size=size, window=window, alpha=alpha, negative=window)
            train(corpus_of(topical_documents(100)), hyper, device=device)
    print(json.dumps([(k.name, k.metadata.shared, k.asm["ptx"]) for k in kernels.values()]))


if __name__ == "__main__":
    main()
