"""Writes a trained network as ONNX."""

import copy
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn


def export(net: nn.Module, side: int, free_axes: dict[int, str], path: Path) -> None:
    plain = copy.deepcopy(net).to(memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
    sample, axes = torch.zeros(1, 3, side, side), {"pictures": free_axes}
    torch.onnx.export(
        plain, (sample,), path, input_names=["pictures"], dynamic_axes=axes, opset_version=13, dynamo=False
    )
    _halve_filters(path)


def _halve_filters(path: Path) -> None:
    """Stores the filters in 16 bits. OpenCV widens them as it loads, so they run no slower."""
    model = onnx.load(path)
    for stored in model.graph.initializer:
        if len(stored.dims) == 4:
            name, half = stored.name, f"{stored.name}.half"
            stored.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored).astype(np.float16), half))
            model.graph.node.insert(0, helper.make_node("Cast", [half], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
