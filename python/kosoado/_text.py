"""The text functions."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from . import _native
from ._analysis import Analysis, Links, Predicates
from ._errors import KosoadoError, wrong_type
from ._models import AnaphoraModelName, FilePath, load_anaphora, load_parser
from ._other_trees import RhoknpDocument, SpacyDoc, TreeLike, compiled_tree
from ._pictures import filled_text_picture
from ._records import decode, decode_list, encode, encode_options
from ._text_results import FilledText, Link, Predicate
from ._tree import Tree

#: Plain text, or the turns of a dialogue, each with its `text` and perhaps a `speaker`.
Unparsed = str | Sequence[Mapping[str, Any]]


def parse(text: Unparsed, *, parser: FilePath | None = None) -> Tree:
    """Finds the sentences, words, phrases and dependencies of Japanese text.

    Args:
        text: Plain text, a transcript, Markdown or subtitles; or a list of dicts with `speaker` and `text`.
        parser: A model file to use instead of the built-in parser.
    """
    if not isinstance(text, str | list | tuple):
        raise wrong_type("text", "a str or a list of turns", text)
    return Tree(_native.parse(text if isinstance(text, str) else encode(text, "turns"), load_parser(parser)))


def read_tree(source: str | TreeLike, format: Literal["knp", "cabocha", "conllu"] | None = None) -> Tree:
    """Reads another parser's result as one document.

    Args:
        source: The text of a KNP, CaboCha or CoNLL-U file; or a spaCy `Doc`, an rhoknp `Document` or a dict.
        format: That of the file. The default is the one that its first lines show.
    """
    if isinstance(source, os.PathLike | bytes):
        raise wrong_type("source", "the text of a file", source)
    return Tree(_native.read_tree(source, format, None) if isinstance(source, str) else compiled_tree(source, "source"))


def zero_anaphora(
    tree: TreeLike,
    *,
    model: AnaphoraModelName = "anaphora",
    runners_up: int | None = None,
    explain: bool = False,
    subject_in_sentence: bool = False,
) -> Predicates:
    """Finds the predicates of a tree and their arguments, spoken or omitted.

    Args:
        tree: From `parse` or `read_tree`; or a spaCy `Doc`, an rhoknp `Document` or a dict.
        model: `"anaphora"`, `"anaphora-paper"` or the path of a model file, such as the large model's.
        runners_up: How many other answers an argument lists at most. The default is 3.
        explain: Adds `patterns` to each argument.
        subject_in_sentence: Adds the field of that name to each predicate.
    """
    compiled, options = compiled_tree(tree), _anaphora_options(runners_up, explain, subject_in_sentence)
    found = _native.zero_anaphora(compiled, load_anaphora(model), options)
    return Predicates(decode_list(Predicate, found), Tree(compiled))


def _anaphora_options(runners_up: int | None, explain: bool, subject_in_sentence: bool) -> bytes:
    return encode_options({"runners_up": runners_up, "explain": explain, "subject_in_sentence": subject_in_sentence})


def coreference(tree: TreeLike, *, model: AnaphoraModelName = "anaphora") -> Links:
    """Finds what pronouns and repeated nouns refer back to. The arguments are those of `zero_anaphora`."""
    compiled = compiled_tree(tree)
    return Links(decode_list(Link, _native.coreference(compiled, load_anaphora(model))), Tree(compiled))


def fill_omissions(
    tree: TreeLike,
    predicates: Iterable[Predicate],
    *,
    all: bool = False,
    brackets: bool = True,
    pronouns: Iterable[Link] = (),
    min_probability: float | None = None,
) -> FilledText:
    """The tree's text with its omitted arguments written out.

    Args:
        predicates: What `zero_anaphora` found in this tree.
        all: Writes every omitted argument of a verbal predicate, and not only those that a reader lacks.
        brackets: Whether what is added stands in square brackets.
        pronouns: What `coreference` found in this tree. With it, pronouns such as 彼 are replaced by names.
        min_probability: Leaves out answers that are less likely. The default is 0.6, or 0 with `all`.
    """
    compiled = compiled_tree(tree)
    predicates, links = _list_of(Predicate, predicates, "predicates"), _list_of(Link, pronouns, "pronouns")
    options = encode_options({"all": all, "brackets": brackets, "pronouns": links, "min_probability": min_probability})
    filled = decode(FilledText, _native.fill_omissions(compiled, encode(predicates, "predicates"), options))
    return replace(filled, _picture=filled_text_picture(compiled.text, filled, predicates, links))


def _list_of(kind: type, items: object, name: str) -> list[Any]:
    if not isinstance(items, Iterable):
        raise wrong_type(name, f"a list of {kind.__name__}", items)
    listed = list(items)
    for index, item in enumerate(listed):
        if not isinstance(item, kind):
            raise wrong_type(f"{name}[{index}]", f"a {kind.__name__}", item)
    return listed


def analyze(
    document: Unparsed | TreeLike,
    *,
    model: AnaphoraModelName = "anaphora",
    parser: FilePath | None = None,
    runners_up: int | None = None,
    explain: bool = False,
    subject_in_sentence: bool = False,
) -> Analysis:
    """Parses a document unless it is a tree, and finds its predicates and its coreference in one pass.

    The options are those of `parse` and `zero_anaphora`.
    """
    options = _anaphora_options(runners_up, explain, subject_in_sentence)
    return _analyze([_source_of(document)], parser, model, options, threads=None)[0]


def analyze_batch(
    documents: Iterable[Unparsed | TreeLike],
    *,
    model: AnaphoraModelName = "anaphora",
    parser: FilePath | None = None,
    runners_up: int | None = None,
    explain: bool = False,
    subject_in_sentence: bool = False,
    threads: int | None = None,
) -> list[Analysis]:
    """`analyze` for each document, on all cores and without the GIL. Ctrl-C stops it between documents.

    Args:
        threads: How many threads to use, from 1 to 255. The default is one for each core.
    """
    # Each of these can be iterated, but not over documents. `columns` is that of a DataFrame.
    if (
        isinstance(documents, str | bytes | Mapping)
        or hasattr(documents, "columns")
        or not isinstance(documents, Iterable)
    ):
        raise wrong_type("documents", "a list or a column of documents", documents)
    sources = []
    for index, document in enumerate(documents):
        try:
            sources.append(_source_of(document))
        except KosoadoError as error:
            raise KosoadoError(error.code, f"documents[{index}]: {error}") from None
    return _analyze(sources, parser, model, _anaphora_options(runners_up, explain, subject_in_sentence), threads)


def _source_of(document: object) -> str | bytes | _native.Tree:
    """A text, the JSON of turns, or a tree."""
    if isinstance(document, str):
        return document
    if isinstance(document, list | tuple):
        return encode(document, "turns")
    if not isinstance(document, Tree | Mapping | SpacyDoc | RhoknpDocument):
        raise wrong_type("document", "a str, a list of turns or a tree", document)
    return compiled_tree(document)


def _analyze(
    sources: list[str | bytes | _native.Tree],
    parser: FilePath | None,
    model: AnaphoraModelName,
    options: bytes,
    threads: int | None,
) -> list[Analysis]:
    answers = _native.analyze_batch(
        sources, load_parser(parser), load_anaphora(model), options, encode(threads, "threads")
    )
    return [Analysis(Tree(tree), predicates, links) for tree, predicates, links in answers]
