"""What the scene functions find. Offsets count code points of the utterance."""

from dataclasses import field
from typing import Literal

from ._records import Record, record
from ._text_results import Case, Span

Point = tuple[float, float]


@record
class Candidate(Record):
    """An object or a set, with its probability."""

    ids: list[str]
    probability: float


@record
class WordFactor(Record):
    """What one word says: its concepts, and its fit from 0 to 1 to each of the resolution's candidates."""

    text: str
    concepts: list[str]
    fits: list[float]


@record
class DomainFactor(Record):
    """A set within which the speaker may be telling the referent apart."""

    ids: list[str]
    focus: list[str]
    origin: Literal["base", "contact", "mention", "gesture", "complement", "pair", "words"]
    salience: float
    prior: float
    posterior: float


@record
class SalienceFactor(Record):
    """How likely an object is to be meant before any word is heard."""

    id: str
    probability: float
    features: list[str]


@record
class Explanation(Record):
    """The factors of the network, for the likeliest reading. `graph` is that reading as a REX-graph."""

    graph: str
    words: list[WordFactor]
    domains: list[DomainFactor]
    salience: list[SalienceFactor]


@record
class Resolution(Record):
    """What an expression refers to: one object, a set, or no `ids` when nothing fits."""

    ids: list[str]
    probability: float
    candidates: list[Candidate] = field(repr=False)
    unknown_words: list[str]
    explanation: Explanation | None


@record
class Description(Record):
    """An expression for some objects, and the probability with which `resolve` takes it back to them."""

    text: str
    probability: float


@record
class Expression(Record):
    """A referring expression within an utterance."""

    text: str
    start: int
    end: int
    tags: list[str]
    resolution: Resolution


@record
class Place(Record):
    """Where something is to go. The landmark is the argument's `ids`."""

    relation: Literal["touching", "near", "toward", "away", "between", "on", "in", "until"] | None
    side: Point | None
    name: str | None
    point: Point | None


@record
class Direction(Record):
    """Which way to go or to turn. y grows downwards."""

    vector: Point | None
    spin: Literal["clockwise", "anticlockwise"] | None


@record
class Amount(Record):
    """How much: a `size` for words such as "a bit", or a `number` of some `unit`."""

    size: Literal["tiny", "little", "lot"] | None
    number: float | None
    unit: str | None


@record
class ClauseArgument(Record):
    """What fills one role of a clause. `gap` is the offset at which an omitted object would stand."""

    role: str
    case: Case | None
    omitted: bool
    span: Span | None
    ids: list[str]
    probability: float
    candidates: list[Candidate] = field(repr=False)
    gap: int | None
    place: Place | None
    direction: Direction | None
    amount: Amount | None
    value: str | None


@record
class Clause(Record):
    """One thing to do, which is its `action`, or not to do, which is `forbidden`."""

    predicate: Span
    action: str | None
    forbidden: str | None
    arguments: list[ClauseArgument]
    unknown_words: list[str]
