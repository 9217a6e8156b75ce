"""Dependency trees."""

import json
import reprlib
from dataclasses import field
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._records import Record, record

Relation = Literal["D", "P", "A", "I"]


@record
class Word(Record):
    """A word, with Juman's tags. A tag that does not apply is None."""

    text: str
    lemma: str
    pos: str
    subpos: str | None
    conjugation: str | None
    form: str | None
    start: int
    end: int


@record
class BasePhrase(Record):
    """One content word with its affixes and particles. `head` is an index among the sentence's base phrases, or -1."""

    word_count: int
    head: int
    relation: Relation


@record
class Bunsetsu(Record):
    """One or more base phrases. `head` is an index among the sentence's bunsetsu, or -1 for the root."""

    head: int
    relation: Relation
    words: tuple[Word, ...]
    phrases: tuple[BasePhrase, ...] = field(repr=False)


@record
class Sentence(Record):
    """One sentence. `id` is its name in a file of trees."""

    id: str | None
    speaker: str | None
    bunsetsu: tuple[Bunsetsu, ...]


class Tree:
    """A parsed document, from `parse` or `read_tree`. To correct one, change its `to_dict()` and pass that on."""

    def __init__(self, compiled: _native.Tree) -> None:
        self._compiled = compiled

    @property
    def text(self) -> str:
        """What the offsets point into."""
        return self._compiled.text

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(map(Sentence._from_json, json.loads(self._compiled.to_json())["sentences"]))

    def to_dict(self) -> dict[str, Any]:
        """The tree as plain dicts and lists, which every function that takes a tree also takes."""
        return {"text": self.text, "sentences": [sentence.to_dict() for sentence in self.sentences]}

    def __eq__(self, other: object) -> bool:
        return self._compiled == other._compiled if isinstance(other, Tree) else NotImplemented

    def __reduce__(self) -> tuple[type["Tree"], tuple[_native.Tree]]:
        return Tree, (self._compiled,)

    def __repr__(self) -> str:
        count = self._compiled.sentence_count
        return f"<Tree of {count} sentence{'' if count == 1 else 's'}: {reprlib.repr(self.text)}>"
