"""What a notebook shows of each kind of result."""

from collections.abc import Iterable, Sequence

from . import _native
from ._drawing import MAX_LENGTH, Picture
from ._layout import Note
from ._records import decode, encode, encode_options
from ._scene_results import Clause, Expression
from ._text_results import FilledText, Insertion, Link, Predicate, Span
from ._tree import Tree


def _range_of(span: Span | None) -> range | None:
    return range(span.start, span.end) if span else None


def omission_notes(tree: Tree, predicates: Iterable[Predicate]) -> list[Note]:
    """Every omitted argument, at the place where `fill_omissions` would write it."""
    # A subject goes before its clause, so a predicate that is past the end may have one that is not.
    near = [one for one in predicates if one.predicate.start < 2 * MAX_LENGTH]
    filled = _native.fill_omissions(tree._compiled, encode(near, "predicates"), encode_options({"all": True}))
    return _insertion_notes(decode(FilledText, filled).insertions, near)


def _insertion_notes(insertions: Iterable[Insertion], predicates: Sequence[Predicate]) -> list[Note]:
    notes = []
    for insertion in insertions:
        predicate = predicates[insertion.predicate]
        argument = next(one for one in predicate.arguments if one.case == insertion.case)
        caption = f"{argument.probability:.0%} {predicate.predicate.text}"
        notes.append(Note(insertion.at, insertion.at, caption, _range_of(argument.antecedent), inserted=insertion.text))
        notes.append(Note(predicate.predicate.start, predicate.predicate.end))
    return notes


def link_notes(links: Iterable[Link]) -> list[Note]:
    notes = []
    for link in links:
        caption = f"{link.probability:.0%} {link.exophor or ''}".strip()
        notes.append(Note(link.mention.start, link.mention.end, caption, _range_of(link.antecedent)))
    return notes


def filled_text_picture(
    text: str, filled: FilledText, predicates: Sequence[Predicate], links: Sequence[Link]
) -> Picture:
    notes = _insertion_notes((one for one in filled.insertions if one.at < MAX_LENGTH), predicates)
    for one in filled.replacements:
        notes.append(Note(one.start, one.end, one.text, _range_of(links[one.link].antecedent)))
    return Picture(text, notes)


def expression_notes(expressions: Iterable[Expression]) -> list[Note]:
    return [Note(one.start, one.end, ", ".join(one.resolution.ids) or "?") for one in expressions]


def clause_notes(clauses: Iterable[Clause]) -> list[Note]:
    notes = []
    for clause in clauses:
        action = f"not {clause.forbidden}" if clause.forbidden else clause.action or ""
        notes.append(Note(clause.predicate.start, clause.predicate.end, action))
        for argument in clause.arguments:
            ids = ", ".join(argument.ids)
            if argument.span:
                notes.append(Note(argument.span.start, argument.span.end, f"{argument.role} {ids}".strip()))
            elif argument.omitted and (ids or argument.gap is not None):
                at = clause.predicate.start if argument.gap is None else argument.gap
                notes.append(Note(at, at, argument.role, inserted=ids or "?"))
    return notes
