"""Reads the tensors that `kosoado train encoder examples` wrote, and batches them."""

import itertools
import json
import math
import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

Passage = dict[str, tuple[int, list[int]]]
"""Where each tensor starts in the file, and its shape."""
Batch = dict[str, Tensor]

BATCH_TOKENS = 1400
PADDING = {"token_rows": -1}


class Examples:
    def __init__(self, work: Path) -> None:
        index = json.loads((work / "examples.json").read_bytes())
        self.numbers = np.memmap(work / "examples.bin", dtype="<i2", mode="r")
        self.samples = index["samples"]
        self.held_out: list[Passage] = index["held_out"]
        self.held_out_labelled: list[Passage] = index["held_out_labelled"][::6]
        """A part of it is enough to watch training by."""
        self.probes: list[Passage] = index["probes"]
        self.acceptance_cutoff: float = index["acceptance_cutoff"]
        self.certainty: float = index["certainty"]
        self.features = list(itertools.accumulate(index["features"]))
        """The key of each row of the table of features, after its padding."""
        self.start_features = list(itertools.accumulate(index["start_features"] or []))

    def epoch(self, chance: random.Random) -> list[list[Passage]]:
        """One variant of each sample that is drawn, in batches."""
        passages = []
        for sample in self.samples:
            if chance.random() < sample["share"]:
                (variant,) = chance.choices(sample["variants"], [one["weight"] for one in sample["variants"]])
                passages += variant["passages"]
        batches = by_length(passages, chance)
        chance.shuffle(batches)
        return batches

    def batch(self, passages: list[Passage]) -> Batch:
        """Each tensor of the passages, padded and stacked."""
        batch = {}
        for name in passages[0]:
            places = [passage[name] for passage in passages]
            largest = np.max([shape for _, shape in places], axis=0)
            stacked = np.full((len(passages), *largest), PADDING.get(name, 0), dtype=np.int64)
            for one, (start, shape) in zip(stacked, places, strict=True):
                one[tuple(map(slice, shape))] = self.numbers[start : start + math.prod(shape)].reshape(shape)
            batch[name] = torch.from_numpy(stacked)
        batch["taught"] = batch["taught"] / self.certainty
        return batch


def by_length(passages: list[Passage], chance: random.Random) -> list[list[Passage]]:
    """Batches of passages that are about as long as each other, so that little is padding."""
    batches: list[list[Passage]] = []
    for passage in sorted(passages, key=lambda passage: length(passage) + 2 * chance.random()):
        if not batches or (len(batches[-1]) + 1) * length(passage) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(passage)
    return batches


def length(passage: Passage) -> int:
    return passage["tokens"][1][0]
