"""Removes hidden units of the layers, which take two thirds of the time, by Optimal Brain Surgeon's method.

The unit goes whose output the others can best make up for, and their weights change to do so, by least squares.
"""

from functools import partial

import torch
from torch import Tensor, nn

from examples import Batch
from network import Layer, Network

DAMPING = 1e-3
"""As a share of a unit's mean variance. It keeps a unit that the sample seldom fires from getting huge weights."""


@torch.no_grad()
def prune(network: Network, batches: list[Batch], hidden: int) -> None:
    """Leaves each layer `hidden` units. The batches are a sample of the training text."""
    layers = [layer for layer in network.layers if isinstance(layer, Layer)]
    moments = [torch.zeros(layer.narrow.in_features + 1, layer.narrow.in_features + 1) for layer in layers]
    hooks = [
        layer.narrow.register_forward_pre_hook(partial(add_moments, total))
        for layer, total in zip(layers, moments, strict=True)
    ]
    for batch in batches:
        network.eval()(batch)
    for hook, layer, total in zip(hooks, layers, moments, strict=True):
        hook.remove()
        prune_layer(layer, total.double(), hidden)


def add_moments(total: Tensor, _: nn.Module, inputs: tuple[Tensor]) -> None:
    """The bias counts as a last unit, which is always 1."""
    units = nn.functional.pad(inputs[0].flatten(0, -2), (0, 1), value=1.0)
    total.addmm_(units.T, units)


def prune_layer(layer: Layer, moments: Tensor, hidden: int) -> None:
    count = layer.narrow.in_features
    inverse = torch.linalg.inv(moments + DAMPING * moments.diag()[:-1].mean() * torch.eye(count + 1))
    weights = torch.cat([layer.narrow.weight, layer.narrow.bias[:, None]], 1).double()
    is_kept = torch.ones(count, dtype=torch.bool)
    for _ in range(count - hidden):
        harm = (weights.square().sum(0) / inverse.diag())[:-1]
        unit = int(torch.where(is_kept, harm, torch.inf).argmin())
        share = inverse[unit] / inverse[unit, unit]
        weights.addr_(weights[:, unit].clone(), share, alpha=-1)
        inverse.addr_(inverse[:, unit].clone(), share, alpha=-1)
        is_kept[unit] = False
    wide, width = layer.widen, layer.widen.in_features
    layer.widen, layer.narrow = nn.Linear(width, hidden), nn.Linear(hidden, width)
    layer.widen.load_state_dict({"weight": wide.weight[is_kept], "bias": wide.bias[is_kept]})
    layer.narrow.load_state_dict({"weight": weights[:, :-1][:, is_kept], "bias": weights[:, -1]})
