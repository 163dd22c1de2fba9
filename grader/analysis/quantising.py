"""A linear layer, as the text of an ONNX node and its numbers, in more or fewer bits."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Node = tuple[str, dict[str, Array]]
Linear = Callable[[str, str, Array, Array], Node]  # from its output's name, and its input's

_BLOCK = 256
_BLOCKS_SINCE = [1, 23]  # of ONNX Runtime


def coarse(name: str, rows: str, weight: Array, bias: Array) -> Node:
    """Seven bits, since with eight the sums overflow on processors that have only AVX2."""
    scale = abs(weight).max(axis=0) / 63
    whole = np.rint(weight / scale).astype(np.int8)
    return (
        f'{name} = com.microsoft.DynamicQuantizeMatMul({rows}, {name}_w, {name}_s, "", {name}_b)',
        {f"{name}_w": whole, f"{name}_s": scale, f"{name}_b": bias},
    )


def fine() -> Linear:
    """DeBERTa-base has a few huge activations, which drown the rest if all share one scale."""
    runtime = [int(each) for each in version("onnxruntime").split(".")[:2]]
    return _in_blocks if runtime >= _BLOCKS_SINCE else _exact  # macOS 12 has no newer one


def _in_blocks(name: str, rows: str, weight: Array, bias: Array) -> Node:
    inputs, outputs = weight.shape
    blocks = weight.T.reshape(outputs, -1, _BLOCK)
    scale = abs(blocks).max(axis=2) / 127
    whole = (np.rint(blocks / scale[..., None]) + 128).astype(np.uint8)
    form = f"K = {inputs}, N = {outputs}, bits = 8, block_size = {_BLOCK}, accuracy_level = 4"
    return (
        f'{name} = com.microsoft.MatMulNBits<{form}>({rows}, {name}_w, {name}_s, "", "", {name}_b)',
        {f"{name}_w": whole, f"{name}_s": scale, f"{name}_b": bias},
    )


def _exact(name: str, rows: str, weight: Array, bias: Array) -> Node:
    return f"{name} = Gemm({rows}, {name}_w, {name}_b)", {f"{name}_w": weight, f"{name}_b": bias}
