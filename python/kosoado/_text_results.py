"""What the text functions find. Offsets count code points of the tree's text."""

from dataclasses import field
from typing import Literal

from ._drawing import Picture
from ._records import Record, record

Case = Literal["ガ", "ヲ", "ニ", "ガ２"]
Exophor = Literal["writer", "reader", "person", "thing"]


@record
class Span(Record):
    """Some words of a text: `text[span.start:span.end]`. Its own `text` leaves out any markup among them."""

    text: str
    start: int
    end: int

    def __repr__(self) -> str:
        return f"Span({self.text!r}, {self.start}, {self.end})"


@record
class RunnerUp(Record):
    """An answer that lost. With neither `antecedent` nor `exophor`, it says that there is no such argument."""

    antecedent: Span | None
    exophor: Exophor | None
    probability: float


@record
class Pattern(Record):
    """A learned pattern that matched. A positive `weight` is for the answer, and a negative one against it."""

    pattern: str
    weight: float


@record
class Argument(Record):
    """What fills one case of a predicate: an `antecedent` in the text, or an `exophor` outside it.

    Attributes:
        omitted: True for a zero pronoun.
        person: 1 for whoever says the clause, 2 for whoever they say it to, and 3 for anyone or anything else.
        referent: If the antecedent is a pronoun, the earlier mention that names what it stands for.
        speaker: Who the writer or the reader is, when the tree names its speakers.
        patterns: With the option `explain`, the patterns that weighed most.
    """

    case: Case
    omitted: bool
    antecedent: Span | None
    exophor: Exophor | None
    person: Literal[1, 2, 3]
    referent: Span | None
    speaker: str | None
    probability: float
    runners_up: list[RunnerUp] = field(repr=False)
    patterns: list[Pattern] | None


@record
class SubjectInSentence(Record):
    """The best subject within the sentence, supposing that the subject is omitted."""

    antecedent: Span
    probability: float
    accepted: bool


@record
class Predicate(Record):
    """A predicate with its arguments, in the order ガ, ヲ, ニ, ガ２."""

    predicate: Span
    kind: Literal["verbal", "nominal"]
    arguments: list[Argument]
    subject_in_sentence: SubjectInSentence | None


@record
class Link(Record):
    """A mention that refers back to an earlier one, or to the writer or the reader."""

    mention: Span
    antecedent: Span | None
    exophor: Exophor | None
    probability: float


@record
class Insertion(Record):
    """An omitted argument that is written out `at` an offset. `predicate` is an index into the predicates."""

    at: int
    text: str
    case: Case
    predicate: int


@record
class Replacement(Record):
    """A name in the place of a pronoun. `link` is an index into the links."""

    start: int
    end: int
    text: str
    link: int


@record
class FilledText(Record):
    """A text with what it omits put back. In a notebook, it draws itself."""

    text: str
    insertions: list[Insertion]
    replacements: list[Replacement]
    _picture: Picture | None = field(default=None, repr=False, compare=False)

    def _repr_html_(self) -> str | None:
        return self._picture.to_html() if self._picture else None
