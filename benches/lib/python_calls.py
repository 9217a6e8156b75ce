"""Times the Python package's functions on the inputs in a JSON file, and prints the rows of a table as JSON."""

import json
import sys
import time
import timeit
from functools import partial

started = time.perf_counter()
import kosoado

kosoado.analyze("猫が鳴いた。")
rows = [("`import`, then `analyze`", "The first answer", time.perf_counter() - started)]


def measure(name, label, call):
    """The fastest of three rounds, after warming up."""
    timer = timeit.Timer(call)
    count, _ = timer.autorange()
    rows.append((f"`{name}`", label, min(timer.repeat(3, count)) / count))


with open(sys.argv[1], encoding="utf-8") as file:
    given = json.load(file)

for label, text in given["texts"].items():
    tree = kosoado.parse(text)
    measure("parse", label, partial(kosoado.parse, text))
    measure("parse(…).sentences", label, lambda text=text: kosoado.parse(text).sentences)
    measure("zero_anaphora", label, partial(kosoado.zero_anaphora, tree))
    measure("coreference", label, partial(kosoado.coreference, tree))
    measure("fill_omissions", label, partial(kosoado.fill_omissions, tree, kosoado.zero_anaphora(tree)))

expression, utterance = "右の大きい三角", "それを正方形の隣に置いて、小さい三角を回して。"
actions = kosoado.Actions.from_lexicon(given["lexicon"])
for label, scene in given["scenes"].items():
    dialogue = kosoado.Dialogue(scene, actions=actions)
    measure("resolve", label, partial(kosoado.resolve, expression, scene))
    measure("Dialogue.resolve", label, partial(dialogue.resolve, expression))
    measure("Dialogue.describe", label, partial(dialogue.describe, [scene["objects"][3]["id"]]))
    measure("Dialogue.find_expressions", label, partial(dialogue.find_expressions, utterance))
    measure("Dialogue.understand", label, partial(dialogue.understand, utterance))
    measure("Dialogue.push", label, partial(dialogue.push, {"t": 1e6, "type": "pointer", "x": 500, "y": 350}))

print(json.dumps(rows))
