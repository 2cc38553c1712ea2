"""Compile the kernels for an H100, which needs no GPU, and print what came of it as JSON."""

import json

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from tacit_engine.projection.fused import move_batches
from tacit_engine.words.training.fused import LAUNCH, train_tiles

TYPES = {
    "*i32": "windows noise starts sizes ends negatives",
    "fp32": "rate noise_weight repulsion softening",
    "i32": "width tiles passes window length",
}


def compiled(kernel, options, **constants):
    types = {name: kind for kind, names in TYPES.items() for name in names.split()}
    types |= dict.fromkeys(constants, "constexpr")
    signature = {name: types.get(name, "*fp32") for name in kernel.arg_names}
    # A launch finds out the same: torch aligns its arrays, and rows are padded to 16 numbers.
    aligned = {
        (index,): [["tt.divisibility", 16]]
        for index, (name, kind) in enumerate(signature.items())
        if kind.startswith("*") or name == "width"
    }
    source = ASTSource(kernel, signature, constants, aligned)
    result = triton.compile(source, GPUTarget("cuda", 90, 32), options)
    return {"ptx": result.asm["ptx"], "shared": result.metadata.shared}


if __name__ == "__main__":
    kernels = {
        "skipgram": compiled(train_tiles, LAUNCH, cbow=False),
        "cbow": compiled(train_tiles, LAUNCH, cbow=True),
        "layout": compiled(move_batches, {}, samples=32),
    }
    print(json.dumps(kernels))
