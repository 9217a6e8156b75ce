"""Works out what people mean by 「それ」, by 「右の大きい三角」 and by what they leave unsaid.

>>> tree = parse("太郎は本を買った。家に帰った。")
>>> fill_omissions(tree, zero_anaphora(tree)).text
'太郎は本を買った。[太郎が]家に帰った。'

The default models are built in, and load when they are first used. Offsets count code points, as slices do. Every
refusal is a `KosoadoError`. The manual is docs/python.md in the repository.
"""

from ._analysis import Analysis, Links, Predicates
from ._errors import KosoadoError
from ._models import Actions, ReferenceModel
from ._native import __version__ as __version__
from ._options import Options, UnderstandOptions
from ._scene import Clauses, Dialogue, Expressions, describe, find_expressions, resolve, understand
from ._scene_results import (
    Amount,
    Candidate,
    Clause,
    ClauseArgument,
    Description,
    Direction,
    DomainFactor,
    Explanation,
    Expression,
    Place,
    Resolution,
    SalienceFactor,
    WordFactor,
)
from ._text import analyze, analyze_batch, coreference, fill_omissions, parse, read_tree, zero_anaphora
from ._text_results import (
    Argument,
    FilledText,
    Insertion,
    Link,
    Pattern,
    Predicate,
    Replacement,
    RunnerUp,
    Span,
    SubjectInSentence,
)
from ._tree import BasePhrase, Bunsetsu, Sentence, Tree, Word

__all__ = [
    "Actions",
    "Amount",
    "Analysis",
    "Argument",
    "BasePhrase",
    "Bunsetsu",
    "Candidate",
    "Clause",
    "ClauseArgument",
    "Clauses",
    "Description",
    "Dialogue",
    "Direction",
    "DomainFactor",
    "Explanation",
    "Expression",
    "Expressions",
    "FilledText",
    "Insertion",
    "KosoadoError",
    "Link",
    "Links",
    "Options",
    "Pattern",
    "Place",
    "Predicate",
    "Predicates",
    "ReferenceModel",
    "Replacement",
    "Resolution",
    "RunnerUp",
    "SalienceFactor",
    "Sentence",
    "Span",
    "SubjectInSentence",
    "Tree",
    "UnderstandOptions",
    "Word",
    "WordFactor",
    "analyze",
    "analyze_batch",
    "coreference",
    "describe",
    "fill_omissions",
    "find_expressions",
    "parse",
    "read_tree",
    "resolve",
    "understand",
    "zero_anaphora",
]
