"""Times GiNZA's parse of the documents in a JSON file, on one thread, and prints the figures as JSON."""

import json
import resource
import sys
import time


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


started = time.perf_counter()
import spacy

nlp = spacy.load("ja_ginza")
nlp("猫が鳴いた。")
figures = {"firstAnswer": time.perf_counter() - started, "firstMemory": peak_memory()}

with open(sys.argv[1], encoding="utf-8") as file:
    lines = [line for document in json.load(file) for line in document.splitlines() if line]
started = time.perf_counter()
for _ in nlp.pipe(lines, batch_size=64):
    pass
print(json.dumps({**figures, "seconds": time.perf_counter() - started, "memory": peak_memory()}))
