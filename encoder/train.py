"""Trains anaphora-large. Run it again with the same arguments to go on after an interruption."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

import torch

import pretrained
from examples import Examples
from export import export, round_weights
from fit import fit, measure
from network import LAYERS, Network

PROBE = Path(__file__).parent.parent / "tests/fixtures/anaphora/corpus/bakery.knp"
"""A test compares Rust's scores for this document with PyTorch's."""


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", help="annotated corpora, as for `kosoado train anaphora`")
    parser.add_argument(
        "--work", type=Path, required=True, help="a folder for the examples, the checkpoint and the model"
    )
    parser.add_argument("--trees", help="the documents as the parser sees them, from `kosoado train parser --trees`")
    parser.add_argument("--epochs", type=int, default=10, choices=range(1, 1000), metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kosoado", default="kosoado", help="the command, if it is not on PATH")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    work: Path = options.work
    work.mkdir(parents=True, exist_ok=True)
    corpora = [*options.folders, f"--seed={options.seed}", *([f"--trees={options.trees}"] if options.trees else [])]

    def run_in_rust(step: str) -> None:
        if subprocess.run(
            [options.kosoado, "train", "encoder", step, *corpora, f"--work={work}"], check=False
        ).returncode:
            sys.exit(1)

    settings, kept = json.dumps([*corpora, f"--epochs={options.epochs}"]), work / "settings.json"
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
    network = Network(len(vocabulary), examples.feature_count)
    network.load_state_dict(pretrained.weights(list(vocabulary), LAYERS), strict=False)
    fit(network, examples, options.epochs, options.seed, work / "checkpoint.pt")

    print(f"averaged: {measure(network, examples)}")
    round_weights(network)
    print(f"rounded: {measure(network, examples)}")
    scores = export(network.cpu(), examples.batch(examples.probes), work / "encoder.onnx")
    (work / "large-scores.json").write_text(json.dumps(scores.double().round(decimals=3).tolist()))
    run_in_rust("pack")


if __name__ == "__main__":
    main()
