"""Subjects and objects from the trees of the Keyaki Treebank."""

from collections.abc import Iterator
from pathlib import Path

from nltk import Tree

from texts import Answer, Text

SENTENCES = 60
"""A work is cut into texts of this many, so that part of it can be held out."""

EMPTY: dict[str, list[Answer]] = {
    "*speaker*": ["speaker"],
    "*speaker+pro*": ["speaker"],
    "*speaker+hearer*": ["speaker"],
    "*hearer*": ["hearer"],
    "*hearer+pro*": ["hearer"],
    "*pro*": ["other"],
    "*arb*": ["person"],
    "*exp*": ["nothing", "thing"],
}
PREDICATES = {"VB", "ADJI", "ADJN", "NP-PRD"}


def read(file: Path) -> Iterator[Text]:
    trees = list(Tree.fromstring(f"(FILE {file.read_text()})"))
    for first in range(0, len(trees), SENTENCES):
        text = Text(f"{file.stem}-{first}")
        for tree in trees[first : first + SENTENCES]:
            place_words(tree[0], text)
            text.text += "\n"
            label(tree[0], text, None, [])
        yield text


def place_words(node: Tree, text: Text) -> None:
    """Adds the words to the text, and replaces each by the offset of its last character."""
    for index, child in enumerate(node):
        if isinstance(child, Tree):
            place_words(child, text)
        elif not child.startswith("*") and node.label() not in {"CODE", "META"}:
            text.text += child
            node[index] = len(text.text) - 1


def last_word(node: Tree) -> list[Answer]:
    words: list[Answer] = [
        leaf for leaf, tag in node.pos() if isinstance(leaf, int) and tag not in {"P", "PU", "-RRB-"}
    ]
    return words[-1:]


def label(node: Tree, text: Text, noun: Tree | None, governing_subject: list[Answer]) -> None:
    """`noun` is what the nearest relative clause modifies. An adverbial clause with no subject has the governing one."""
    children = [child for child in node if isinstance(child, Tree)]
    arguments: dict[str, list[Answer]] = {}
    marked_with_ga = set()
    for before, child in zip([node, *children], children, strict=False):
        role, leaf = child.label().removeprefix("NP-"), child[0]
        if role not in {"SBJ", "SBJ2", "OB1"}:
            continue
        if isinstance(leaf, Tree):
            arguments[role] = last_word(child)
        elif leaf == "*T*":
            arguments[role] = last_word(noun) if noun else []
        elif leaf in EMPTY:
            arguments[role] = EMPTY[leaf]
        else:
            arguments[role] = last_word(before) if before.label() == "PP" else []
            marked_with_ga |= {role} if leaf == "*が*" else set()

    is_clause = node.label().startswith("IP")
    subject = arguments.get("SBJ", governing_subject if node.label().startswith("IP-ADV") else [])
    predicate = next((last_word(child) for child in children if child.label() in PREDICATES), [])
    if is_clause and subject and predicate and isinstance(predicate[0], int):
        inner = arguments.get("SBJ2") or ("OB1" in marked_with_ga and arguments["OB1"])
        cases = [("ガ", inner), ("ガ２", subject)] if inner else [("ガ", subject)]
        text.labels += [(predicate[0], case, answers) for case, answers in cases]
    for child in children:
        modified = node if child.label().startswith("IP-REL") else noun
        passed_on = subject if is_clause else governing_subject if node.label().startswith("PP") else []
        label(child, text, modified, passed_on)
