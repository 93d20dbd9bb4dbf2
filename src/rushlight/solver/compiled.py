"""Compiles loops with Numba. That takes half a second to load, so only heavy work imports this."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., object])

# Threads can run them side by side. They allocate nothing, and so need count no references.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


def kernel(function: _Function) -> _Function:
    try:
        compiled = njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # Numba has nowhere to write its cache, so each run compiles
        compiled = njit(**_OPTIONS)(function)
    return cast(_Function, compiled)


def step(function: _Function) -> _Function:
    """A part of a kernel, which Python never calls."""
    options: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}
    return cast(_Function, njit(**_OPTIONS, **options)(function))
