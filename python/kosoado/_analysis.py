"""The results of the text functions that know their tree, and so can draw themselves in a notebook."""

import reprlib
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ._drawing import Picture
from ._pictures import link_notes, omission_notes
from ._records import decode_list
from ._text_results import Link, Predicate
from ._tree import Tree


class Predicates(list[Predicate]):
    """A list of the predicates that have arguments. `tree` is the tree that they were found in."""

    def __init__(self, predicates: Iterable[Predicate], tree: Tree) -> None:
        super().__init__(predicates)
        self.tree = tree

    def _repr_html_(self) -> str:
        return Picture(self.tree.text, omission_notes(self.tree, self)).to_html()


class Links(list[Link]):
    """A list of the mentions that refer back. `tree` is the tree that they were found in."""

    def __init__(self, links: Iterable[Link], tree: Tree) -> None:
        super().__init__(links)
        self.tree = tree

    def _repr_html_(self) -> str:
        return Picture(self.tree.text, link_notes(self)).to_html()


class Analysis:
    """A document's `tree`, its `predicates` and its coreference `links`.

    They become Python objects when they are first read. That needs the GIL, so a batch would otherwise wait for it.
    """

    def __init__(self, tree: Tree, predicates: bytes, links: bytes) -> None:
        self.tree = tree
        self._predicates, self._links = predicates, links

    @property
    def text(self) -> str:
        """What the offsets point into."""
        return self.tree.text

    @cached_property
    def predicates(self) -> Predicates:
        """What `zero_anaphora` gives."""
        return Predicates(decode_list(Predicate, self._predicates), self.tree)

    @cached_property
    def links(self) -> Links:
        """What `coreference` gives. A model without coreference gives none."""
        return Links(decode_list(Link, self._links), self.tree)

    def to_dict(self) -> dict[str, Any]:
        """The text, the predicates and the links as plain dicts and lists, for JSON or pandas."""
        predicates, links = [one.to_dict() for one in self.predicates], [one.to_dict() for one in self.links]
        return {"text": self.text, "predicates": predicates, "links": links}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Analysis):
            return NotImplemented
        return (self.tree, self._predicates, self._links) == (other.tree, other._predicates, other._links)

    def __reduce__(self) -> tuple[type["Analysis"], tuple[Tree, bytes, bytes]]:
        return Analysis, (self.tree, self._predicates, self._links)

    def __repr__(self) -> str:
        return f"<Analysis of {reprlib.repr(self.text)}: predicates={len(self.predicates)}, links={len(self.links)}>"

    def _repr_html_(self) -> str:
        return Picture(self.text, omission_notes(self.tree, self.predicates) + link_notes(self.links)).to_html()
