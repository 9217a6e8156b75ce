"""Times the cases of a JSON file through the Python package, and prints milliseconds as JSON.

javascript.js has the same calls and the same method. A call that the package does not have gets null.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import kosoado

Case = dict[str, Any]
Call = Callable[[], object]

ROUND_MS, TOTAL_MS = 25, 300


def once(call: Call, batch: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(batch):
        call()
    return 1000 * (time.perf_counter() - start)


def fastest(call: Call) -> float:
    """The time of one call in the fastest round, of two or more."""
    # Models load when they are first used.
    call()
    spent, batch, rounds = 0.0, 1, list[float]()
    while len(rounds) < 2 or spent < TOTAL_MS:
        elapsed = once(call, batch)
        spent += elapsed
        if elapsed < ROUND_MS:
            batch *= 2
        else:
            rounds.append(elapsed / batch)
    return min(rounds)


def resolving(case: Case) -> Call:
    model = kosoado.ReferenceModel.from_bytes(bytes(case["trained"])) if "trained" in case else None
    dialogue = kosoado.Dialogue(case["scene"], model=model, meanings=case.get("meanings"), **case.get("options", {}))

    def call() -> object:
        for event in case.get("events", []):
            dialogue.push(event)
        return dialogue.resolve(case["text"], **case.get("asked", {}))

    return call


def understanding(case: Case) -> kosoado.UnderstandOptions:
    return {"actions": kosoado.Actions.from_lexicon(case["lexicon"]), "actions_only": "model" not in case}


def parsing(case: Case) -> Call:
    documents = [case["turns"]] if "turns" in case else case["documents"]
    # A tree's sentences become Python objects only when they are read. The other interfaces give them at once.
    return lambda: [kosoado.parse(document).sentences for document in documents]


def anaphora_model(case: Case) -> str | Path:
    name: str = case.get("model", "anaphora")
    return Path(__file__).parents[2] / f"models/{name}.bin" if name == "anaphora-large" else name


def analysing(case: Case) -> Call:
    trees, model = [kosoado.parse(text) for text in case["documents"]], anaphora_model(case)
    return lambda: [kosoado.zero_anaphora(tree, model=model) for tree in trees]


def parsing_and_analysing(case: Case) -> Call:
    model = anaphora_model(case)
    return lambda: [kosoado.zero_anaphora(kosoado.parse(text), model=model) for text in case["documents"]]


def filling(case: Case) -> Call:
    tree = kosoado.parse(case["documents"][0])
    return partial(kosoado.fill_omissions, tree, kosoado.zero_anaphora(tree))


#: Each makes ready, and returns what is timed.
CALLS: dict[str, Callable[[Case], Call]] = {
    "resolve": lambda case: partial(kosoado.resolve, case["text"], case["scene"]),
    "describe": lambda case: partial(kosoado.describe, case["ids"], case["scene"]),
    "findExpressions": lambda case: partial(kosoado.find_expressions, case["text"], case["scene"]),
    "Dialogue.resolve": resolving,
    "Dialogue.push": lambda case: partial(kosoado.Dialogue(case["scene"]).push, case["event"]),
    "Actions.fromLexicon": lambda case: partial(kosoado.Actions.from_lexicon, case["lexicon"]),
    "understand": lambda case: partial(kosoado.understand, case["text"], case["scene"], **understanding(case)),
    "Dialogue.understand": lambda case: partial(
        kosoado.Dialogue(case["scene"], **understanding(case)).understand, case["text"], **case.get("said", {})
    ),
    "ReferenceModel.fromBytes": lambda case: partial(kosoado.ReferenceModel.from_bytes, bytes(case["trained"])),
    "ReferenceModel.fromLexicon": lambda case: partial(kosoado.ReferenceModel.from_lexicon, case["text"]),
    "treeFormat, readTree": lambda case: lambda: kosoado.read_tree(case["text"]).sentences,
    "parse": parsing,
    "zeroAnaphora": analysing,
    "parse, zeroAnaphora": parsing_and_analysing,
    "analyze": parsing_and_analysing,
    "coreference": lambda case: partial(kosoado.coreference, kosoado.parse(case["documents"][0])),
    "fillOmissions": filling,
}
#: What can happen only once in a process.
FIRST_CALLS = {"init, resolve": CALLS["resolve"], "load, parse, zeroAnaphora": parsing_and_analysing}


def time_case(case: Case) -> float | None:
    name = case["call"]
    if name in FIRST_CALLS:
        return once(FIRST_CALLS[name](case))
    return fastest(CALLS[name](case)) if name in CALLS else None


print(json.dumps([time_case(case) for case in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))]))
