"""Trees in other forms: dicts, and the documents of spaCy and rhoknp, which are known by their methods alone."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Protocol, runtime_checkable

from . import _native
from ._errors import KosoadoError, wrong_type
from ._records import camel_case, encode
from ._tree import Tree


@runtime_checkable
class SpacyDoc(Protocol):
    """A `Doc` with a Japanese dependency parse, as GiNZA makes it."""

    def has_annotation(self, attr: str) -> bool: ...


@runtime_checkable
class RhoknpDocument(Protocol):
    """A `Document` or a `Sentence` that KNP or KWJA has parsed."""

    def is_knp_required(self) -> bool: ...

    def to_knp(self) -> str: ...


TreeLike = Tree | Mapping[str, Any] | SpacyDoc | RhoknpDocument


def compiled_tree(tree: object, name: str = "tree") -> _native.Tree:
    if isinstance(tree, Tree):
        return tree._compiled
    if isinstance(tree, Mapping):
        return _native.Tree(encode(_json_form(tree), name, "invalid_tree"))
    if isinstance(tree, SpacyDoc):
        return _read_spacy(tree)
    if isinstance(tree, RhoknpDocument):
        if tree.is_knp_required():
            raise KosoadoError("invalid_tree", f"{name}: it has no dependencies; apply KNP or KWJA, or parse its text")
        return _native.read_tree(tree.to_knp(), "knp", None)
    expected = "a tree from parse or read_tree, a dict, a spaCy Doc or an rhoknp Document"
    raise wrong_type(name, expected, tree, "invalid_tree")


#: The lists that lead from a tree to its words and base phrases.
_PARTS = ("sentences", "bunsetsu", "words", "phrases")


def _json_form(part: object, depth: int = 0) -> object:
    """A part of a tree with the crate's names, and without the fields that are None."""
    if not isinstance(part, Mapping) or depth == len(_PARTS):
        return part
    fields = {}
    for name, value in part.items():
        if name in _PARTS and isinstance(value, list | tuple):
            fields[name] = [_json_form(inner, depth + 1) for inner in value]
        elif value is not None:
            fields[camel_case(str(name))] = value
    return fields


def _read_spacy(doc: Any) -> _native.Tree:
    """Through the CoNLL-U that the `ginza` command would write. The offsets are those of `doc.text`."""
    if doc.lang_ != "ja":
        raise KosoadoError("invalid_tree", f'tree: the language of the Doc is "{doc.lang_}", and not "ja"')
    if len(doc) > 0 and not doc.has_annotation("DEP"):
        raise KosoadoError("invalid_tree", "tree: the Doc has no dependencies; run its parser, or parse its text")
    rows = [row for sentence in doc.sents for row in _conllu_rows(sentence, doc.user_data.get("bunsetu_bi_labels"))]
    return _native.read_tree("\n".join(rows), "conllu", doc.text)


def _conllu_rows(sentence: Any, bunsetsu_labels: list[str] | None) -> Iterator[str]:
    """White space is no word in a tree, so what depends on it goes to its head."""
    tokens = [token for token in sentence if token.text.strip()]
    numbers = {token.i: number for number, token in enumerate(tokens, 1)}
    previous = sentence.start - 1
    for token in tokens:
        head = next((numbers[above.i] for above in token.ancestors if above.i in numbers), 0)
        notes = [f"Inf={inflection.replace(';', ',')}" for inflection in token.morph.get("Inflection")]
        if bunsetsu_labels:
            # A bunsetsu may begin with the white space before its first word.
            notes.append(f"BunsetuBILabel={'B' if 'B' in bunsetsu_labels[previous + 1 : token.i + 1] else 'I'}")
        previous = token.i
        tag = token.tag_.replace(",*", "").replace(",", "-")
        words = [token.text, token.lemma_, token.pos_, tag]
        columns = [str(numbers[token.i]), *words, "", str(head), token.dep_.lower(), "", "|".join(notes)]
        yield "\t".join(re.sub(r"[\t\r\n]", "", column) or "_" for column in columns)
