"""What the tests share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

import kosoado

ROOT = Path(__file__).parents[2]
COMMAND = ROOT / "target/release/kosoado"
TREES = ROOT / "tests/fixtures/trees"

#: 𠮷 and the emoji are one code point and two UTF-16 units each.
STORY = "𠮷田さんは本屋で小説を買った😀。家に帰ってすぐに読んだ🎉🎉。彼は東京に住んでいる。"

LEXICON = """
action delete object: 消す, delete
action move object place|direction amount?: 動かす, move
"""


def circles() -> dict[str, Any]:
    """A red circle, and a blue one to its right."""
    places = {"red": 0, "blue": 300}
    attributes = {colour: {"shape": "circle", "color": colour} for colour in places}
    objects = [{"id": id, "center": [x, 0], "size": [50, 50], "attributes": attributes[id]} for id, x in places.items()]
    return {"objects": objects}


def spans_in(plain: object) -> Iterator[dict[str, Any]]:
    """Every dict with `text`, `start` and `end` in the `to_dict()` of a result."""
    if isinstance(plain, dict):
        if {"text", "start", "end"} <= plain.keys():
            yield plain
        plain = list(plain.values())
    if isinstance(plain, list):
        for item in plain:
            yield from spans_in(item)


def assert_spans_slice(text: str, plain: object, *, at_least: int) -> None:
    spans = list(spans_in(plain))
    assert len(spans) >= at_least
    assert [text[span["start"] : span["end"]] for span in spans] == [span["text"] for span in spans]


@contextmanager
def refused(code: str, cause: str) -> Iterator[None]:
    with pytest.raises(kosoado.KosoadoError, match=re.escape(cause)) as raised:
        yield
    assert raised.value.code == code
