"""Prints excerpts of plain text for `kosoado train anaphora --unlabelled`. The README names the corpora.

python everyday/unlabelled.py CORPORA_FOLDER > unlabelled.jsonl
"""

import itertools
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from texts import Text, read_lines

CHARACTERS = {"news": 1_300_000, "chat": 700_000, "stories": 600_000}
"""How much of each source is printed. The teacher's time grows with it."""
LENGTHS = (120, 330)
"""An excerpt ends with the sentence that passes a length in this range, so that most are one passage."""
SENTENCE = re.compile(r"(?:「[^」]*」|[^。\n])+[。\n]*")


def excerpts(corpora: Path, source: str, chance: random.Random) -> Iterator[Text]:
    for number, document in enumerate(read_lines(corpora / f"{source}.jsonl")):
        turns = document.get("sentences") or [{"text": one} for one in SENTENCE.findall(document["text"])]
        excerpt, length = Text(f"{source}-{number}-0"), chance.randint(*LENGTHS)
        for count, turn in enumerate(turns, 1):
            if "speaker" in turn:
                excerpt.text += turn["text"].replace("\n", " ") + "\n"
                excerpt.speakers.append(turn["speaker"])
            else:
                excerpt.text += turn["text"]
            if len(excerpt.text) > length:
                yield excerpt
                excerpt, length = Text(f"{source}-{number}-{count}"), chance.randint(*LENGTHS)


def main(corpora: Path) -> None:
    chance = random.Random(1)
    for source, most in CHARACTERS.items():
        texts = list(excerpts(corpora, source, chance))
        chance.shuffle(texts)
        for text, total in zip(texts, itertools.accumulate(len(text.text) for text in texts), strict=True):
            if total <= most:
                print(text.to_json())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
