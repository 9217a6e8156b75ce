"""A text with labels, as `kosoado train anaphora --labels` reads it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Answer = int | str
"""The offset of a character of the right phrase, or a name such as "speaker"."""

NOT_OMITTED: list[Answer] = ["overt", "nothing", "thing"]


@dataclass
class Text:
    id: str
    text: str = ""
    speakers: list[str] = field(default_factory=list)
    labels: list[tuple[int, str | None, list[Answer]]] = field(default_factory=list)
    """The offset of a predicate or a mention, its case or `None` for coreference, and the right answers."""

    def to_json(self) -> str:
        wide = [at for at, character in enumerate(self.text) if ord(character) > 0xFFFF]

        def in_utf16(answer: Answer) -> Answer:
            return answer + sum(at < answer for at in wide) if isinstance(answer, int) else answer

        labels = [
            {"at": in_utf16(at), "case": case, "answers": [in_utf16(answer) for answer in answers]}
            for at, case, answers in self.labels
        ]
        return json.dumps(vars(self) | {"labels": labels}, ensure_ascii=False)


def read_lines(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_text().splitlines()]
