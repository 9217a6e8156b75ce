"""Rounds the weights to bytes, and writes the network as an ONNX graph for one passage."""

from pathlib import Path

import torch
from onnxscript import optimizer
from torch import Tensor, nn

from examples import Batch
from network import Network

LEVELS = 63
"""The largest weight of a row becomes this. Half of a byte's range is as accurate as all of it, and compresses better."""

AXES = {
    "tokens": ["tokens"],
    "token_rows": ["tokens"],
    "token_features": ["tokens"],
    "row_tokens": ["rows"],
    "row_features": ["rows"],
    "vectors": ["rows"],
    "relations": ["rows", "rows"],
    "sites": ["sites"],
    "reaches": ["sites", "rows"],
    "pair_features": ["sites", "rows"],
}
"""The inputs, each with those of its axes that vary."""


class Rounded(nn.Module):
    """A matrix whose rows are each bytes times one step."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        step = (weight.detach().abs().amax(1, keepdim=True) / LEVELS).clamp(min=1e-12)
        self.step = nn.Buffer(step)
        self.multiples = nn.Buffer((weight.detach() / step).round().to(torch.int8))


class RoundedLinear(Rounded):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__(linear.weight)
        self.bias = linear.bias

    def forward(self, values: Tensor) -> Tensor:
        # The runtime works this matrix out once, as it loads the graph.
        return values @ (self.multiples.float() * self.step).T + self.bias


class RoundedEmbedding(Rounded):
    def forward(self, numbers: Tensor) -> Tensor:
        if self.multiples.shape[1] < 128:
            return nn.functional.embedding(numbers, self.multiples.float() * self.step)
        # A wide table is large and is read little, so it stays bytes.
        return nn.functional.embedding(numbers, self.multiples).float() * nn.functional.embedding(numbers, self.step)


def round_weights(module: nn.Module) -> None:
    for name, part in module.named_children():
        if isinstance(part, nn.Linear):
            setattr(module, name, RoundedLinear(part))
        elif type(part) is nn.Embedding:
            setattr(module, name, RoundedEmbedding(part.weight))
        else:
            round_weights(part)


class OnePassage(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Batch) -> Tensor:
        return self.network({name: tensor[None] for name, tensor in inputs.items()}).second[0]


@torch.no_grad()
def export(network: Network, probe: Batch, file: Path) -> Tensor:
    """Returns PyTorch's scores for each pair of the probe, which is a batch of one passage."""
    model, inputs = OnePassage(network).eval(), {name: probe[name][0] for name in AXES}
    shapes = {"inputs": {name: dict(enumerate(axes)) for name, axes in AXES.items()}}
    program = torch.onnx.export(
        model,
        kwargs={"inputs": inputs},
        input_names=list(AXES),
        output_names=["scores"],
        dynamic_shapes=shapes,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    # With no limit, the bytes would be multiplied out.
    optimizer.optimize(program.model, input_size_limit=256)
    for node in program.model.graph.all_nodes():
        # These name the trainer's files and folders.
        node.metadata_props.clear()
    program.save(file, external_data=False)
    return model(inputs)[inputs["reaches"][..., 0] > 0]
