"""Reads the model-labelled marks of `labels/` and `written/`. The README describes their notation."""

import re
from collections.abc import Iterator
from pathlib import Path

from texts import NOT_OMITTED, Answer, Text

LETTERS: dict[str, list[Answer]] = {
    "I": ["speaker"],
    "U": ["hearer"],
    "P": ["person"],
    "T": ["thing", "nothing"],
    "N": ["nothing", "thing"],
}
INLINE = re.compile(r"【([^=】]+)=([^】]+)】|《([^=》]+)=([^》]+)》")
SENTENCE_END = re.compile(r"[。！？\n]|$")
MODIFIED_WITHIN = 8
"""A noun that ends this few characters after a predicate is taken to be the one that it modifies."""

Marks = dict[int, str]
"""By the offset of the marked word's last character."""


def read_written(file: Path) -> Iterator[Text]:
    for number, document in enumerate(file.read_text().strip().split("\n\n")):
        text = Text(f"{file.stem}-{number}", re.sub(r"^[A-Z]: ", "", document, flags=re.MULTILINE))
        text.speakers = re.findall(r"^([A-Z]): ", document, flags=re.MULTILINE)
        predicates: Marks = {}
        anaphors: Marks = {}
        while mark := INLINE.search(text.text):
            word = mark[1] or mark[3]
            text.text = text.text[: mark.start()] + word + text.text[mark.end() :]
            (predicates if mark[1] else anaphors)[mark.start() + len(word) - 1] = mark[2] or mark[4]
        yield with_labels(text, predicates, anaphors)


def read_labels(file: Path, corpus: dict[str, Text]) -> Iterator[Text]:
    for line in file.read_text().splitlines():
        name, start, length, *marks = line.split()
        whole = corpus[name]
        text = Text(f"{file.stem}-{name}-{start}", whole.text[int(start) :][: int(length)], whole.speakers)
        parts = [re.split(r"([=~])", mark, maxsplit=1) for mark in marks]
        predicates, anaphors = ({int(at): answer for at, sign, answer in parts if sign == kind} for kind in "=~")
        yield with_labels(text, predicates, anaphors)


def with_labels(text: Text, predicates: Marks, anaphors: Marks) -> Text:
    for at, word in anaphors.items():
        earlier = [other for other in mentions(text.text, at, word, anaphors) if other < at]
        if word == "N" or earlier:
            text.labels.append((at, None, ["nothing"] if word == "N" else [*earlier]))
    for at, mark in predicates.items():
        subjects, _, omitted_object = mark.removesuffix("!").partition("+")
        inner, _, outer = subjects.partition("/")
        for case, word in [("ガ", inner), ("ガ２", outer), ("ヲ", omitted_object)]:
            if answers := LETTERS.get(word) or mentions(text.text, at, word, anaphors):
                text.labels.append((at, case, [*answers]))
        if not omitted_object:
            text.labels.append((at, "ヲ", NOT_OMITTED))
        if mark.endswith("!"):
            text.labels.append((at, "ニ", ["overt", "nothing"]))
    return text


def mentions(text: str, at: int, word: str, anaphors: Marks) -> list[int]:
    """Where the referent of `word` is mentioned, as seen from `at`. The mention that the label names comes first."""
    found = occurrences(text, at, word)
    if not found:
        return []
    name = anaphors.get(found[0], word)
    is_named = (
        name != "N" and (len(name) > 1 or not "ぁ" <= name <= "ん") and name not in {"こと", "もの", "それ", "これ"}
    )
    if not is_named:
        return found[:1]
    same = [other for other in occurrences(text, at, name) if anaphors.get(other, name) == name]
    return [found[0], *same, *(other for other, named in anaphors.items() if named == name and other != at)]


def occurrences(text: str, at: int, word: str) -> list[int]:
    """The last character of each use of `word` up to the end of the sentence, the likeliest to be meant first."""
    if not word:
        return []
    start = max(text.rfind(mark, 0, at) for mark in "。！？\n") + 1
    end = next(SENTENCE_END.finditer(text, at)).start()

    def rank(last: int) -> tuple[int, bool, int]:
        following = text[last + 1 : last + 2]
        if start <= last < at and following in {"は", "が", "も"}:
            place = 0
        elif at < last <= at + MODIFIED_WITHIN + len(word):
            place = 1
        else:
            place = 2 if last < at else 3
        is_part_of_a_word = "一" <= following <= "鿿" or "ァ" <= following <= "ヶ"
        return place, is_part_of_a_word, abs(last - at)

    ends = (found.end() - 1 for found in re.finditer(re.escape(word), text[:end]))
    return sorted((last for last in ends if last != at), key=rank)
