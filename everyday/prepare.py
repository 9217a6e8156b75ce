"""Prints the labelled everyday text that `kosoado train anaphora --labels` reads. The README names the corpora.

pip install nltk
python everyday/prepare.py CORPORA_FOLDER > labels.jsonl
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import marks
import translations
import treebank
from texts import Text, read_lines

HERE = Path(__file__).parent
WITH_SUBJECT = 0.1
"""Most translated sentences name their subject, and teach little. This share of those is kept."""

TURNS = 40


def translated(corpora: Path) -> Iterator[Text]:
    chance = random.Random(1)
    for number, pair in enumerate(read_lines(corpora / "translated-sentences.jsonl")):
        text = Text(f"translated-{number}")
        translations.label(text, pair["text"], pair["english"], chance)
        if text.labels and (not translations.names_its_subject(text.text) or chance.random() < WITH_SUBJECT):
            yield text
    for meeting in read_lines(corpora / "translated-meetings.jsonl"):
        for first in range(0, len(meeting["sentences"]), TURNS):
            text = Text(f"{meeting['id']}-{first}")
            for turn in meeting["sentences"][first : first + TURNS]:
                translations.label(text, turn["text"], turn["english"], chance)
                text.speakers.append(turn["speaker"])
            yield text


def model_labelled(corpora: Path) -> Iterator[Text]:
    chats = {}
    for chat in read_lines(corpora / "chat.jsonl"):
        lines, speakers = ([turn[key] for turn in chat["sentences"]] for key in ["text", "speaker"])
        chats[str(chat["id"])] = Text("", "\n".join(lines), speakers)
    stories = {story["id"]: Text("", story["text"]) for story in read_lines(corpora / "stories.jsonl")}
    yield from marks.read_labels(HERE / "labels" / "chat.txt", chats)
    yield from marks.read_labels(HERE / "labels" / "stories.txt", stories)
    for file in sorted((HERE / "written").glob("*.txt")):
        # These are few and were written for the cues, so each counts twice.
        yield from 2 * list(marks.read_written(file))


def main(corpora: Path) -> None:
    # WAC already has the style of Wikipedia, with every argument.
    trees = [file for file in sorted((corpora / "persons" / "train").glob("*.psd")) if "wikipedia" not in file.name]
    # People marked these, so they count twice, apart from the Bible, whose style is far from everyday.
    trees += [file for file in trees if "bible" not in file.name]
    for source in [*map(treebank.read, trees), translated(corpora), model_labelled(corpora)]:
        for text in source:
            print(text.to_json())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
