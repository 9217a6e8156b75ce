#!/usr/bin/env python3
"""Solves kosoado's networks with pyAgrum (`pip install pyagrum`), a general Bayesian-network library.

  network-oracle.py fixtures KOSOADO > tests/fixtures/pyagrum.jsonl
  network-oracle.py time KOSOADO request.json        milliseconds to build and query that request's network

kosoado supplies P(D), P(X|D), each concept's fit and P(W|C). Table 4 and all inference are done here.
Write the fixtures again after a change to the default weights or to a concept.
"""

import itertools
import json
import math
import random
import subprocess
import sys
import timeit
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyagrum as gum

Json = dict[str, Any]

PIECES = [[(0, 0), (200, 0), (100, 100)]] * 2 + [[(0, 0), (100, 0), (0, 100)]] + [[(0, 0), (100, 0), (50, 50)]] * 2
PIECES += [[(0, 50), (50, 0), (100, 50), (50, 100)], [(0, 0), (100, 0), (150, 50), (50, 50)]]
TEXTS = [
    "それ",
    "これを",
    "右の大きい三角",
    "(もう1つの 三角)",
    "残り",
    "両方",
    "全部",
    "この図形",
    "左の小さい三角",
    "四角",
]
TEXTS += ["他の三角", "その右の三角", "正方形の上の三角", "the two small triangles", "下のピース", "正方形と平行四辺形"]


def tables_of(kosoado: str, requests: list[Json]) -> list[Json]:
    lines = "\n".join(map(json.dumps, requests))
    answers = subprocess.run([kosoado, "resolve", "--tables"], input=lines, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in answers.stdout.splitlines()]


def table_4(fits: np.ndarray) -> np.ndarray:
    """P(C | x, d) as [d, x, c], with ELSE last, from fits as [d, c, x]."""
    rows = np.concatenate([fits, (1 - fits).mean(axis=1, keepdims=True)], axis=1).transpose(0, 2, 1)
    return rows / rows.sum(axis=2, keepdims=True)


def joint(tables: Json, words: list[Json]) -> np.ndarray:
    """P(X, the words) in the network of one reading."""
    network = gum.BayesNet()

    def add(name: str, parents: list[str], table: np.ndarray) -> None:
        network.add(gum.RangeVariable(name, name, 0, table.shape[-1] - 1))
        for parent in reversed(parents):
            network.addArc(parent, name)
        network.cpt(name).fillWith(table.flatten().tolist())

    add("D", [], np.array(tables["domains"]))
    add("X", ["D"], np.array(tables["elements"]))
    for index, word in enumerate(words):
        concepts = table_4(np.array(word["fits"]))
        said = [word["emission"]] * (concepts.shape[-1] - 1) + [word["epsilon"]]
        add(f"C{index}", ["D", "X"], concepts)
        add(f"W{index}", [f"C{index}"], np.array([[chance, 1 - chance] for chance in said]))
    inference = gum.LazyPropagation(network)
    inference.setEvidence({f"W{index}": 0 for index in range(len(words))})
    inference.makeInference()
    evidence = inference.evidenceProbability() if len(tables["readings"]) > 1 else 1
    return inference.posterior("X").toarray() * evidence


def posterior(tables: Json) -> list[tuple[list[str], float]]:
    by_reading = (weight * joint(tables, words) for weight, words in tables["readings"])
    total: np.ndarray = sum(by_reading, start=np.zeros(len(tables["referents"])))
    ranked = sorted(zip(tables["referents"], total / total.sum(), strict=True), key=lambda pair: -pair[1])
    return [(ids, float(f"{share:.12g}")) for ids, share in ranked if share >= 0.9e-4 * ranked[0][1]]


def random_scene(rng: random.Random) -> Json:
    """Pieces on a coarse grid, so that some touch, and a short history."""
    ids = [str(number) for number in range(1, 8)]
    objects = []
    for piece_id, corners in zip(ids, PIECES, strict=True):
        x, y, angle = rng.randrange(0, 700, 50), rng.randrange(0, 400, 50), rng.randrange(4) * math.pi / 2
        cos, sin = round(math.cos(angle)), round(math.sin(angle))
        objects.append(
            {"id": piece_id, "outline": [[x + u * cos - v * sin, y + u * sin + v * cos] for u, v in corners]}
        )
    events, t = [], 0
    for _ in range(rng.randrange(2, 9)):
        t += rng.randrange(500, 9000)
        kind = rng.choice(["mention", "mention", "hover", "operation"])
        event = {"t": t, "type": kind, "ids": rng.sample(ids, rng.choice([1, 1, 2, 3]) if kind == "mention" else 1)}
        events.append(event | ({"action": rng.choice(["move", "release"])} if kind == "operation" else {}))
    return {"objects": objects, "events": events, "now": t + 700}


def conditions() -> Iterator[Json]:
    priors = ["single", "uniform", "linear", "exponential", "weighted"]
    for paper, domains, rule, number in itertools.product(
        [True, False], priors, [True, False], [None, "singular", "plural"]
    ):
        yield {"paper": paper, "domains": domains, "pronounRule": rule} | ({"number": number} if number else {})


def write_fixtures(kosoado: str) -> None:
    rng = random.Random(1)
    every_condition = itertools.cycle(conditions())
    for _ in range(24):
        scene = random_scene(rng)
        requests = [{"scene": scene, "text": rng.choice(TEXTS), "options": next(every_condition)} for _ in range(20)]
        solved = zip(requests, tables_of(kosoado, requests), strict=True)
        queries = [(request["text"], request["options"], posterior(tables)) for request, tables in solved]
        print(json.dumps({"scene": scene, "queries": queries}, ensure_ascii=False, separators=(",", ":")))


def print_time(kosoado: str, request: str) -> None:
    [tables] = tables_of(kosoado, [json.loads(Path(request).read_bytes())])
    [(_, words)] = tables["readings"]
    print(min(timeit.repeat(lambda: joint(tables, words), number=100, repeat=5)) * 10)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fixtures", kosoado]:
            write_fixtures(kosoado)
        case ["time", kosoado, request]:
            print_time(kosoado, request)
        case _:
            sys.exit(__doc__)
