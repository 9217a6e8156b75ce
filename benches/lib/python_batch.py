"""A whole program that analyses a JSON file of documents. With `read`, it also makes every answer a Python object."""

import json
import sys

import kosoado

with open(sys.argv[1], encoding="utf-8") as file:
    analyses = kosoado.analyze_batch(json.load(file))
if sys.argv[2:] == ["read"]:
    print(sum(len(analysis.predicates) + len(analysis.links) for analysis in analyses))
