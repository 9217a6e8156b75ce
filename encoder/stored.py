"""The weights as a model file has them: named ONNX tensors, in which each row of a matrix is bytes times one step."""

from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

from network import BIAS_SCALE, NEIGHBOURS, RELATIONS, Network

LEVELS = 63
"""The largest weight of a row becomes this. Half of a byte's range is as accurate as all of it, and compresses better."""
PREFIX = "network."


def write(network: Network, file: Path) -> None:
    tensors = {}
    for name, weight in network.cpu().state_dict().items():
        if name.startswith("links."):
            continue
        if weight.dim() == 1 or "bias" in name:
            tensors[name] = weight
            continue
        matrix, step = name.removesuffix(".weight"), (weight.abs().amax(1, keepdim=True) / LEVELS).clamp(min=1e-12)
        tensors |= {f"{matrix}.step": step, f"{matrix}.multiples": (weight / step).round().to(torch.int8)}
    named = [numpy_helper.from_array(tensor.numpy(), PREFIX + name) for name, tensor in tensors.items()]
    onnx.save(helper.make_model(helper.make_graph([], "weights", [], [], named)), file)


def read(file: Path) -> dict[str, Tensor]:
    """Under the names that `Network` gives them."""
    tensors = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in onnx.load(file).graph.initializer}
    weights = {}
    for full_name, tensor in tensors.items():
        name = full_name.removeprefix(PREFIX)
        if name.endswith(".multiples"):
            weights[name.replace(".multiples", ".weight")] = tensor * tensors[full_name.replace(".multiples", ".step")]
        elif name != full_name and not name.endswith(".step"):
            weights[name] = tensor
        elif tensor.shape == (RELATIONS, NEIGHBOURS):
            # In the first release's files, the exporter scaled this table beforehand and gave it a name of its own.
            weights["neighbour_bias.weight"] = tensor / BIAS_SCALE
    return weights
