"""Trains anaphora-large. Run it again with the same arguments to go on after an interruption."""

import argparse
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import torch

import pretrained
import stored
from examples import Examples
from fit import fit, measure
from network import LAYERS, WIDTH, Network
from prune import prune

PROBE = Path(__file__).parent.parent / "tests/fixtures/anaphora/corpus/bakery.knp"
"""A test compares Rust's scores for this document with PyTorch's."""
FURTHER_PACE = 0.4
"""A model that is trained further learns at this share of the rates."""
FURTHER_FIXED_LAYERS = 4
PRUNING_BATCHES = 40


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", help="annotated corpora, as for `kosoado train anaphora`")
    parser.add_argument(
        "--work", type=Path, required=True, help="a folder for the examples, the checkpoint and the model"
    )
    parser.add_argument("--trees", help="the documents as the parser sees them, from `kosoado train parser --trees`")
    parser.add_argument("--labels", help="text with some answers marked, from everyday/prepare.py")
    parser.add_argument("--unlabelled", help="plain text for the teacher to answer, from everyday/unlabelled.py")
    parser.add_argument("--teacher", help="the model whose probabilities on that text are learned")
    parser.add_argument("--start", help="a large model to train further, instead of the pretrained encoder")
    parser.add_argument(
        "--hidden", type=int, choices=range(16, 4 * WIDTH, 16), metavar="N", help="prunes each layer to N hidden units"
    )
    parser.add_argument("--epochs", type=int, default=10, choices=range(1, 1000), metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kosoado", default="kosoado", help="the command, if it is not on PATH")
    return parser.parse_args()


def first_network(examples: Examples, pieces: list[int], start: Path | None) -> Network:
    weights = stored.read(start) if start else pretrained.weights(pieces, LAYERS)
    network = Network(len(pieces), len(examples.features), len(weights["layers.0.widen.bias"]))
    if start:
        # A feature that is new begins at zero, which is the row for padding.
        rows = {feature: row for row, feature in enumerate(examples.start_features, 1)}
        weights["features.weight"] = weights["features.weight"][[0, *(rows.get(one, 0) for one in examples.features)]]
        # The file leaves out the layer for links. Small weights keep its first gradients from undoing the rest.
        weights["links.weight"] = 0.3 * network.links.weight
    network.load_state_dict(weights, strict=False)
    return network


def main() -> None:
    options = arguments()
    work: Path = options.work
    work.mkdir(parents=True, exist_ok=True)
    shared = {name: vars(options)[name] for name in ("seed", "trees", "labels", "unlabelled", "teacher", "start")}
    corpora = [*options.folders, *(f"--{name}={value}" for name, value in shared.items() if value is not None)]

    def run_in_rust(step: str) -> None:
        if subprocess.run(
            [options.kosoado, "train", "encoder", step, *corpora, f"--work={work}"], check=False
        ).returncode:
            sys.exit(1)

    settings = json.dumps([*corpora, f"--epochs={options.epochs}", f"--hidden={options.hidden}"])
    kept = work / "settings.json"
    if kept.exists() and kept.read_text() != settings:
        sys.exit(f"{work} holds a run with other arguments, {kept.read_text()}; choose another folder")
    vocabulary = pretrained.vocabulary()
    if not kept.exists():
        (work / "vocabulary.json").write_text(json.dumps(list(vocabulary.values())))
        shutil.copy(PROBE, work / "probe.knp")
        run_in_rust("examples")
        kept.write_text(settings)

    examples = Examples(work)
    torch.manual_seed(options.seed)
    network = first_network(examples, list(vocabulary), work / "start.onnx" if options.start else None)
    if options.hidden:
        sample = examples.epoch(random.Random(options.seed))[:PRUNING_BATCHES]
        prune(network, [examples.batch(passages) for passages in sample], options.hidden)
    if options.start:
        network.fix_lowest(FURTHER_FIXED_LAYERS)
    fit(network, examples, options.epochs, FURTHER_PACE if options.start else 1, options.seed, work / "checkpoint.pt")

    print(f"averaged: {measure(network, examples)}")
    stored.write(network, work / "encoder.onnx")
    network.load_state_dict(stored.read(work / "encoder.onnx"), strict=False)
    probe = examples.batch(examples.probes)
    scores = network.eval()(probe).second[probe["reaches"][..., 0] > 0].detach()
    (work / "large-scores.json").write_text(json.dumps(scores.double().round(decimals=3).tolist()))
    run_in_rust("pack")


if __name__ == "__main__":
    main()
