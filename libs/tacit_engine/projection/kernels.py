"""How the projection's kernels are compiled."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    compiler = numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
    return cast(Function, compiler(function))
