"""The options of the scene functions. One that is None has its default."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from . import _native
from ._errors import KosoadoError, wrong_type
from ._models import Actions, FilePath, ReferenceModel, load_meanings
from ._records import encode_options


class Options(TypedDict, total=False):
    """The keyword arguments of `resolve`, `describe` and `find_expressions`.

    Attributes:
        now: When the expression was begun, in milliseconds. The default is the scene's present.
        speaker: Who is speaking.
        start: Where the expression starts in the latest utterance.
        number: Whether the referent is one object or a set, if that is known.
        scores: Your own fit of a word to each object, from 0 to 1: by word, then by id.
        explain: Adds `explanation` to a resolution.
        language: That of `describe`: "ja", which is the default, "en", or one that a lexicon adds.
        model: Your own words, or a trained model.
        meanings: True to know synonyms, readings and translations, or the path of your own file of meanings.
        paper, domains, pronoun_rule: The conditions of the paper's experiments.
    """

    now: float | None
    speaker: str | None
    start: int | None
    number: Literal["singular", "plural"] | None
    scores: Mapping[str, Mapping[str, float]] | None
    explain: bool | None
    language: str | None
    model: ReferenceModel | None
    meanings: bool | FilePath | None
    paper: bool | None
    domains: Literal["single", "uniform", "linear", "exponential", "weighted"] | None
    pronoun_rule: bool | None


class UnderstandOptions(Options, total=False):
    """The further keyword arguments of `understand`.

    Attributes:
        actions: The actions that your application has.
        actions_only: Leaves other Japanese verbs as unknown words, so that the text models are never loaded.
        words: When some or all of the words were said, in their order: dicts with `text` and `t`.
    """

    actions: Actions | None
    actions_only: bool | None
    words: Sequence[Mapping[str, Any]] | None


CompiledOptions = tuple[bytes, _native.ReferenceModel | None, _native.Meanings | None]
OPTIONS = Options.__optional_keys__
UNDERSTAND_OPTIONS = UnderstandOptions.__optional_keys__


def compiled_options(options: Mapping[str, Any], known: frozenset[str]) -> CompiledOptions:
    """The JSON of a call's options, and its models. `known` has the names that the call takes."""
    if unknown := options.keys() - known:
        names = ", ".join(sorted(known))
        raise KosoadoError("invalid_argument", f"options: there is no option {min(unknown)}; the options are {names}")
    plain = dict(options)
    model, meanings, actions = plain.pop("model", None), plain.pop("meanings", None), plain.pop("actions", None)
    if not isinstance(model, ReferenceModel | None):
        raise wrong_type("options.model", "a ReferenceModel", model)
    if not isinstance(actions, Actions | None):
        raise wrong_type("options.actions", "what Actions.from_lexicon returned", actions)
    return encode_options(plain), model._compiled if model else None, load_meanings(meanings)
